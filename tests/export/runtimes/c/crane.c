// Plays the game of crane.rs.

#include <math.h>

#include "proof.h"

static void run(RopelabWorld *world, int steps) {
    for (int step = 0; step < steps; step++) {
        RopelabBreakage breaks[4];
        size_t count = 0;
        OK(ropelab_step(world));
        OK(ropelab_breaks(world, breaks, 4, &count));
        for (size_t i = 0; i < count; i++) {
            EXPECT(!breaks[i].came_off);
            show(breaks[i].attachment), show(breaks[i].time), show(breaks[i].at.x);
        }
    }
}

static void refusals(RopelabWorld *world, uint32_t removed) {
    const RopelabVec2 dented[] = {{0, 0}, {30, 0}, {5, 5}, {0, 30}};
    const RopelabEndpoint fixed = {.kind = ROPELAB_END_KIND_WORLD}, unknown = {.kind = 4};
    RopelabBodyState state;
    uint32_t id = 0;
    EXPECT(ropelab_body_state(world, removed, &state) == ROPELAB_STATUS_STALE);
    EXPECT(ropelab_body_state(world, 0, NULL) == ROPELAB_STATUS_NULL);
    EXPECT(ropelab_body_add_polygon(world, pose(0, 0, 0), dented, 4, 1, 0, &id) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_body_add_circle(world, pose(0, 0, 0), 5, NAN, 0, &id) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_attachment_add(world, fixed, on(removed, 0, 0), INFINITY, 0, &id) == ROPELAB_STATUS_STALE);
    EXPECT(ropelab_attachment_add(world, unknown, on(0, 0, 0), INFINITY, 0, &id) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_attachment_add(world, fixed, on(0, 0, 0), NAN, 0, &id) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_attachment_add(world, fixed, on(0, 0, 0), INFINITY, 0, NULL) == ROPELAB_STATUS_NULL);
    EXPECT(ropelab_attachment_remove(world, UINT32_MAX) == ROPELAB_STATUS_STALE);
    EXPECT(ropelab_set(world, "solver", "Classic") == ROPELAB_STATUS_RANGE);

    RopelabWorld *bare = NULL;
    OK(ropelab_world_new("()", 0, &bare));
    EXPECT(ropelab_player_hold(bare) == ROPELAB_STATUS_STALE);
    OK(ropelab_world_free(bare));
}

int main(int argc, char **argv) {
    RopelabWorld *world = NULL;
    EXPECT(argc == 2);
    OK(ropelab_world_new(argv[1], 0, &world));
    OK(ropelab_set(world, "reeling", "Spool"));
    OK(ropelab_set(world, "stretch_limit_percent", "0.1"));

    const RopelabVec2 corners[] = {{0, 0}, {30, 0}, {0, 20}};
    uint32_t load, trolley, lamp, wedge, hook, eye, nail;
    OK(ropelab_body_add_rect(world, pose(10, 215, 5), vec(40, 30), 200, 0.5, &load));
    OK(ropelab_body_add_capsule(world, pose(340, 20, 0), 5, 20, 5, 0.5, &trolley));
    OK(ropelab_body_add_circle(world, pose(150, -100, 0), 10, 2, 0.5, &lamp));
    OK(ropelab_body_add_polygon(world, pose(200, -900, 0), corners, 3, 3, 0.5, &wedge));
    const RopelabEndpoint tail = {.kind = ROPELAB_END_KIND_NODE, .id = 0, .node = 10};
    const RopelabEndpoint slide = {.kind = ROPELAB_END_KIND_SLIDE, .id = 1, .along = 0.1};
    const RopelabEndpoint wall = {.kind = ROPELAB_END_KIND_WORLD, .at = {150, -120}};
    OK(ropelab_attachment_add(world, tail, on(load, -10, -15), INFINITY, 0, &hook));
    OK(ropelab_attachment_add(world, slide, on(trolley, 0, -10), INFINITY, 0.05, &eye));
    OK(ropelab_attachment_add(world, wall, on(lamp, 0, -20), 5, 0, &nail));

    OK(ropelab_body_push(world, wedge, vec(300, 0), vec(200, -890)));
    OK(ropelab_body_spin(world, wedge, 500));
    OK(ropelab_rope_set_numbered_load(world, 1, 3, 0.5, 4));
    OK(ropelab_rope_set_numbered_load(world, 1, 4, 0.7, 6));
    OK(ropelab_rope_reel(world, 0, -50));
    uint32_t ball;
    bool holds_air, holds;
    OK(ropelab_rope_set_force(world, 1, 15, vec(3, -20)));
    OK(ropelab_body_set_force(world, wedge, vec(2, -1), 0.05));
    OK(ropelab_weight_add_loose(world, 1, 5, vec(-900, 0), &ball));
    OK(ropelab_weight_set_force(world, ball, vec(-4, 0)));
    OK(ropelab_set_side_gravity(world, 20));
    OK(ropelab_grab(world, vec(0, -500), 10, &holds_air));
    OK(ropelab_grab(world, vec(660, 92), 10, &holds));
    EXPECT(holds && !holds_air);
    OK(ropelab_move_pointer(world, vec(660, 95)));
    OK(ropelab_player_hold(world));
    OK(ropelab_player_steer(world, -1, 1));
    run(world, 60);
    OK(ropelab_set_blend(world, 0.5));

    RopelabPose drawn;
    RopelabBodyState turned;
    int32_t paid_out;
    OK(ropelab_body_pose(world, load, &drawn));
    OK(ropelab_body_state(world, wedge, &turned));
    OK(ropelab_rope_nodes_paid_out(world, 0, &paid_out));
    show(drawn.at.y), show(drawn.angle), show(turned.pose.at.x), show(turned.pose.angle), show(turned.centre.y);
    show(turned.velocity.x), show(turned.spin), show(turned.mass), show(turned.inertia), show(paid_out);
    RopelabAttachmentState hooked, slid, broken;
    OK(ropelab_attachment_state(world, hook, &hooked));
    OK(ropelab_attachment_state(world, eye, &slid));
    OK(ropelab_attachment_state(world, nail, &broken));
    EXPECT(hooked.intact && !broken.intact && slid.a.kind == ROPELAB_END_KIND_SLIDE && slid.b.id == trolley);
    show(hooked.a.node), show(slid.a.along), show(slid.b.at.y), show(hooked.force.y);
    show(slid.point_a.x), show(slid.point_b.y);
    RopelabPlayerState player;
    OK(ropelab_player_state(world, &player));
    EXPECT(player.holds && !player.rides && player.rope == 2);
    show(player.point.y), show(player.velocity.x), show(player.size.y), show(player.along);

    OK(ropelab_let_go(world));
    OK(ropelab_player_ride(world));
    run(world, 5);
    OK(ropelab_player_state(world, &player));
    EXPECT(player.rides);
    OK(ropelab_player_let_go(world));
    OK(ropelab_body_remove(world, wedge));
    OK(ropelab_attachment_remove(world, nail));
    refusals(world, wedge);
    run(world, 5);
    RopelabImpulse impulse;
    OK(ropelab_body_state(world, trolley, &turned));
    const RopelabPose centre = {turned.centre, turned.pose.angle};
    OK(ropelab_body_hand_in(world, trolley, 6, 300, centre, turned.velocity, 90));
    run(world, 1);
    OK(ropelab_body_impulse(world, trolley, &impulse));
    show(impulse.linear.x), show(impulse.linear.y), show(impulse.angular);
    size_t bodies, attachments;
    uint64_t hash;
    OK(ropelab_bodies(world, NULL, 0, &bodies));
    OK(ropelab_attachments(world, NULL, 0, &attachments));
    OK(ropelab_hash(world, &hash));
    printf("%zu %zu\n%016llx\n", bodies, attachments, (unsigned long long)hash);
    OK(ropelab_world_free(world));
    return 0;
}
