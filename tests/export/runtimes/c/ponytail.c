// Plays the game of ponytail.rs.

#include <inttypes.h>
#include <math.h>

#include "proof.h"

static void show_strip(const RopelabWorld *world, uint32_t rope, RopelabStripStyle style) {
    size_t corners = 0, places = 0;
    OK(ropelab_rope_strip(world, rope, style, NULL, 0, &corners, NULL, 0, &places));
    RopelabVertex *vertices = malloc(corners * sizeof *vertices);
    uint32_t *indices = malloc(places * sizeof *indices);
    EXPECT(ropelab_rope_strip(world, rope, style, vertices, corners - 1, &corners, indices, places, &places) ==
           ROPELAB_STATUS_RANGE);
    OK(ropelab_rope_strip(world, rope, style, vertices, corners, &corners, indices, places, &places));
    double sum = 0, index_sum = 0;
    for (const RopelabVertex *it = vertices; it < vertices + corners; it++)
        sum += it->x + 2.0 * it->y + 3.0 * it->u + 5.0 * it->v;
    for (size_t i = 0; i < places; i++) index_sum += indices[i];
    show(sum), show(index_sum);
    free(vertices), free(indices);
}

static void refusals(RopelabWorld *world, const char *preset, uint32_t removed_zone) {
    const RopelabVec2 backward[] = {{1, 1}, {0, 1}};
    RopelabPose found;
    size_t count = 0;
    uint32_t id = 0;
    EXPECT(ropelab_rope_add_preset(world, preset, 2, pose(0, 0, 0), false, &id) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_rope_add_preset(world, preset, 0, pose(0, 0, NAN), false, &id) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_rope_set(world, 0, "gravity", "5") == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_rope_set_curve(world, 0, "radius", backward, 2) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_rope_set_curve(world, 0, "stiffness", NULL, 0) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_rope_pose(world, 0, NAN, &found) == ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_rope_strip(world, 0, (RopelabStripStyle){.smoothing = 99}, NULL, 0, &count, NULL, 0, &count) ==
           ROPELAB_STATUS_RANGE);
    EXPECT(ropelab_zone_set(world, removed_zone, pose(0, 0, 0), (RopelabFluid){0}) == ROPELAB_STATUS_STALE);
    EXPECT(ropelab_zone_add_circle(world, pose(0, 0, 0), 5, (RopelabFluid){.drag = -1}, &id) == ROPELAB_STATUS_RANGE);
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    const char *preset = arguments[1];
    const RopelabFluid water = {1, 4, {20, 0}}, draught = {0, 6, {0, -200}};
    const RopelabVec2 taper[] = {{0, 2}, {1, 0.5}}, wedge[] = {{-20, 0}, {20, 0}, {0, -40}};
    RopelabWorld *world = NULL;
    RopelabPose tip;
    uint32_t hair, blade, head, ground, legs, pool, fan, door, other;
    OK(ropelab_world_new(preset, ROPELAB_EMPTY, &world));
    OK(ropelab_rope_add_preset(world, preset, 0, pose(100, 50, 10), false, &hair));
    OK(ropelab_rope_add_preset(world, preset, 1, pose(160, 100, 0), true, &blade));
    OK(ropelab_rope_root(world, hair, &head));
    OK(ropelab_rope_root(world, blade, &ground));
    OK(ropelab_rope_set(world, blade, "shape_hz", "2"));
    OK(ropelab_rope_set_curve(world, blade, "node_mass", taper, 2));
    OK(ropelab_obstacle_add_circle(world, vec(100, 88), 8, &legs));
    OK(ropelab_obstacle_set_soft(world, legs, true));
    OK(ropelab_zone_add_rect(world, pose(210, 70, 5), vec(60, 80), water, &pool));
    OK(ropelab_zone_add_circle(world, pose(120, 60, 0), 20, draught, &fan));
    OK(ropelab_zone_add_polygon(world, pose(160, 100, 0), wedge, 3, water, &other));
    OK(ropelab_rope_settle(world, blade));
    OK(ropelab_rope_pose(world, blade, 1, &tip));
    show(tip.at.x);
    OK(ropelab_settle(world));
    OK(ropelab_body_add_rect(world, pose(400, 0, 0), vec(40, 4), 2, 0, &door));
    const RopelabEndpoint post = {.kind = ROPELAB_END_KIND_WORLD, .at = {380, 0}};
    OK(ropelab_hinge_add(world, post, on(door, -20, 0), INFINITY, (RopelabHinge){-10, 30, 0.01}, &other));

    for (int frame = 0; frame < 100; frame++) {
        double x = 220 - 2 * abs(frame - 60);
        OK(ropelab_anchor_move(world, head, vec(x, 50)));
        OK(ropelab_anchor_turn(world, head, frame % 10, frame > 60));
        OK(ropelab_obstacle_move(world, legs, vec(x, 88), 0));
        if (frame == 70) {
            OK(ropelab_zone_set(world, pool, pose(200, 60, 0), draught));
            OK(ropelab_zone_remove(world, fan));
        }
        OK(ropelab_advance(world, 1.0 / 50));
    }
    refusals(world, preset, fan);

    RopelabAnchorState root;
    RopelabBodyState swung;
    RopelabVec2 wind;
    double radius;
    OK(ropelab_rope_pose(world, hair, 1, &tip));
    OK(ropelab_rope_radius(world, hair, 0.5, &radius));
    OK(ropelab_wind_at(world, vec(30, 40), &wind));
    OK(ropelab_anchor_state(world, head, &root));
    OK(ropelab_body_state(world, door, &swung));
    EXPECT(root.holds && root.clamps && root.mirrored && root.rope == hair && root.node == 0);
    show(tip.at.x), show(tip.at.y), show(tip.angle), show(radius), show(wind.x);
    show(root.pose.at.x), show(root.pose.angle), show(swung.pose.angle);
    show_strip(world, hair, (RopelabStripStyle){0});
    show_strip(world, hair, (RopelabStripStyle){2, 6, 4, true});
    show_strip(world, hair, (RopelabStripStyle){0});
    RopelabStatus (*lists[])(const RopelabWorld *, uint32_t *, size_t, size_t *) = {
        ropelab_anchors, ropelab_weights, ropelab_obstacles, ropelab_zones};
    for (int i = 0; i < 4; i++) {
        size_t listed = 0;
        OK(lists[i](world, NULL, 0, &listed));
        show((double)listed);
    }

    uint64_t hash;
    OK(ropelab_anchor_clamp(world, ground, false));
    OK(ropelab_rope_set_material(world, blade, NULL));
    OK(ropelab_rope_set_material(world, hair, "(physics: (node_mass: 0.2))"));
    for (int step = 0; step < 5; step++) OK(ropelab_step(world));
    OK(ropelab_hash(world, &hash));
    printf("\n%016" PRIx64 "\n", hash);
    OK(ropelab_world_free(world));
}
