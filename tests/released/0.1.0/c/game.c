// A game that makes every call of release 1's header. It prints "passed", or says which line failed.

#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "ropelab.h"
#include "swing_preset.h"

static void require(bool holds, int line) {
    if (holds) return;
    fprintf(stderr, "game.c:%d failed. The last error was: %s\n", line, ropelab_last_error());
    exit(1);
}

#define CHECK(condition) require(condition, __LINE__)
#define OK(call) CHECK((call) == ROPELAB_STATUS_OK)
#define NEAR(found, wanted, within) CHECK(fabs((found) - (wanted)) <= (within))

static const char MOON[] = "(physics: (node_mass: 0.1, air_friction: 0.5, stiffness: 100000, gravity: 162))";

static RopelabVec2 xy(double x, double y) { return (RopelabVec2){x, y}; }

static RopelabWorld *start(uint32_t flags) {
    RopelabWorld *world = NULL;
    OK(ropelab_world_new(swing_preset, flags, &world));
    return world;
}

static void run(RopelabWorld *world, int seconds) {
    for (int step = 0; step < 60 * seconds; step++) OK(ropelab_step(world));
}

static RopelabVec2 weight_point(const RopelabWorld *world, uint32_t weight) {
    RopelabVec2 point;
    OK(ropelab_weight_point(world, weight, &point));
    return point;
}

static double top_tension(const RopelabWorld *world) {
    RopelabLink links[10];
    size_t count;
    OK(ropelab_rope_links(world, 0, links, 10, &count));
    return links[0].tension;
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

// The game allocates these, and has these numbers compiled in.
static void layout(void) {
    CHECK(sizeof(RopelabVec2) == 16 && sizeof(RopelabLink) == 32 && sizeof(RopelabPlace) == 40);
    CHECK(sizeof(RopelabClock) == 24 && sizeof(RopelabTear) == 40);
    CHECK(ROPELAB_Y_UP == 1 && ROPELAB_EMPTY == 2 && ROPELAB_PLAY_TAKE == 4);
    CHECK(ROPELAB_STATUS_INTERNAL == 6 && ROPELAB_CAUSE_CRUSHED == 3);
}

static void hang_reel_and_cut(void) {
    RopelabWorld *world = start(0);
    size_t count;
    run(world, 2);
    // A struct that had grown would write over what follows it.
    struct { RopelabClock clock; uint64_t after; } timed = {.after = 7};
    OK(ropelab_clock(world, &timed.clock));
    CHECK(timed.clock.steps == 120 && timed.after == 7);
    NEAR(timed.clock.time, 2, 1e-9);
    NEAR(timed.clock.step_seconds, 1.0 / 60, 1e-12);

    RopelabVec2 points[11], force;
    OK(ropelab_rope_points(world, 0, NULL, 0, &count));
    CHECK(count == 11 && ropelab_rope_points(world, 0, points, 3, &count) == ROPELAB_STATUS_RANGE);
    OK(ropelab_rope_points(world, 0, points, 11, &count));
    NEAR(points[10].x, 0, 1);
    NEAR(points[10].y, 200, 1);
    RopelabLink links[10];
    OK(ropelab_rope_links(world, 0, links, 10, &count));
    CHECK(count == 10 && links[9].intact && links[9].rest_length == 20);
    NEAR(links[9].length, 20, 0.1);
    // The top link carries 2 kg and ten nodes of 0.1 kg.
    NEAR(links[0].tension, 3 * 9.81, 1);
    OK(ropelab_anchor_force(world, 0, &force));
    NEAR(force.y, 30, 2);
    struct { RopelabPlace place; uint64_t after; } found = {.after = 7};
    OK(ropelab_nearest(world, xy(30, 100), &found.place));
    CHECK(found.place.rope == 0 && found.after == 7);
    NEAR(found.place.at.y, 100, 1);
    NEAR(found.place.along, 0.5, 0.01);
    NEAR(found.place.distance, 30, 1);

    OK(ropelab_rope_set_load(world, 0, 0.5, 3));
    run(world, 2);
    NEAR(top_tension(world), 6 * 9.81, 2);
    OK(ropelab_rope_set_load(world, 0, 0.5, 0));
    OK(ropelab_rope_reel(world, 0, -50));
    run(world, 1);
    OK(ropelab_rope_reel(world, 0, 0));
    NEAR(weight_point(world, 0).y, 150, 5);

    RopelabTear tears[2];
    OK(ropelab_rope_cut(world, 0, 4));
    OK(ropelab_cut_across(world, xy(800, 50), xy(1300, 50), &count));
    CHECK(count == 1);
    OK(ropelab_step(world));
    OK(ropelab_tears(world, tears, 2, &count));
    CHECK(count == 2 && tears[0].rope == 0 && tears[0].link == 4 && tears[1].rope == 1);
    CHECK(tears[0].cause == ROPELAB_CAUSE_CUT && tears[1].cause == ROPELAB_CAUSE_CUT);
    NEAR(tears[0].at.y, 67.5, 5);
    NEAR(tears[0].time, 5, 0.05);
    OK(ropelab_set_walls(world, -INFINITY, INFINITY, 400, -INFINITY));
    run(world, 5);
    NEAR(weight_point(world, 0).y, 392, 10);
    OK(ropelab_world_free(world));
    CHECK(ropelab_step(world) == ROPELAB_STATUS_STALE);
}

static void build_a_level(void) {
    RopelabWorld *world = start(ROPELAB_EMPTY);
    uint32_t bridge, line, hand, post, lamp, shelves[3], balls[3], ropes[2];
    size_t count;
    OK(ropelab_rope_add(world, xy(0, 0), xy(200, 0), 240, NULL, &bridge));
    OK(ropelab_anchor_add(world, xy(0, 0), bridge, 0, &hand));
    OK(ropelab_anchor_add(world, xy(200, 0), bridge, 12, &post));
    OK(ropelab_weight_add(world, 1, 5, bridge, 6, &lamp));
    OK(ropelab_rope_add_slack(world, xy(-900, 0), xy(-800, 0), 0.2, MOON, &line));
    OK(ropelab_rope_points(world, line, NULL, 0, &count));
    CHECK(count == 7);
    OK(ropelab_ropes(world, ropes, 2, &count));
    CHECK(count == 2 && ropes[0] == bridge && ropes[1] == line);

    const RopelabVec2 corners[] = {{-50, -10}, {50, -10}, {0, 30}};
    OK(ropelab_obstacle_add_rect(world, xy(500, 40), xy(20, 100), 90, &shelves[0]));
    OK(ropelab_obstacle_add_polygon(world, xy(700, 40), corners, 3, &shelves[1]));
    OK(ropelab_obstacle_add_circle(world, xy(2000, 10030), 10000, &shelves[2]));
    const double xs[] = {500, 700, 2000};
    for (int i = 0; i < 3; i++) OK(ropelab_weight_add_loose(world, 1, 10, xy(xs[i], 0), &balls[i]));
    run(world, 3);
    NEAR(weight_point(world, lamp).x, 100, 5);
    NEAR(weight_point(world, lamp).y, 65, 10);
    for (int i = 0; i < 3; i++) NEAR(weight_point(world, balls[i]).y, 20, 1);
    RopelabVec2 force, points[13];
    OK(ropelab_obstacle_force(world, shelves[0], &force));
    NEAR(force.y, 9.81, 1);

    for (int frame = 1; frame <= 60; frame++) {
        OK(ropelab_anchor_move(world, hand, xy(frame, 0)));
        OK(ropelab_obstacle_move(world, shelves[0], xy(500, 40 - frame), 90));
        OK(ropelab_advance(world, 1.0 / 60));
    }
    NEAR(weight_point(world, balls[0]).y, -40, 5);
    OK(ropelab_rope_teleport(world, bridge, xy(0, -1000)));
    OK(ropelab_rope_points(world, bridge, points, 13, &count));
    NEAR(points[0].x, 60, 2);
    NEAR(points[0].y, -1000, 2);

    OK(ropelab_anchor_remove(world, post));
    OK(ropelab_weight_remove(world, lamp));
    OK(ropelab_obstacle_remove(world, shelves[0]));
    OK(ropelab_rope_remove(world, bridge));
    CHECK(ropelab_anchor_force(world, post, &force) == ROPELAB_STATUS_STALE);
    CHECK(ropelab_weight_point(world, lamp, &force) == ROPELAB_STATUS_STALE);
    CHECK(ropelab_obstacle_force(world, shelves[0], &force) == ROPELAB_STATUS_STALE);
    CHECK(ropelab_rope_cut(world, bridge, 0) == ROPELAB_STATUS_STALE);
    OK(ropelab_world_free(world));
}

static void strike_and_rewind(void) {
    RopelabWorld *world = start(0);
    RopelabSnapshot *snapshot = NULL;
    uint64_t first, rewound, second;
    OK(ropelab_rope_apply_impulse(world, 0, 1, xy(400, 0)));
    OK(ropelab_snapshot_new(world, &snapshot));
    for (int step = 0; step < 6; step++) OK(ropelab_step(world));
    NEAR(weight_point(world, 0).x, 16, 6);
    OK(ropelab_hash(world, &first));
    OK(ropelab_restore(world, snapshot));
    OK(ropelab_hash(world, &rewound));
    for (int step = 0; step < 6; step++) OK(ropelab_step(world));
    OK(ropelab_hash(world, &second));
    CHECK(first == second && first != rewound);
    OK(ropelab_snapshot_free(snapshot));
    OK(ropelab_world_free(world));
}

static void carry_a_body_with_y_up(void) {
    RopelabWorld *world = start(ROPELAB_Y_UP);
    double height = -200, speed = 0;
    for (int step = 0; step < 120; step++) {
        RopelabVec2 impulse;
        OK(ropelab_weight_set_body(world, 0, 5, xy(0, height), xy(0, speed)));
        OK(ropelab_step(world));
        OK(ropelab_weight_body_impulse(world, 0, &impulse));
        speed += impulse.y / 5 - 981.0 / 60;
        height += speed / 60;
    }
    NEAR(height, -200, 5);
    OK(ropelab_world_free(world));
}

static void retune(void) {
    RopelabWorld *world = start(0);
    OK(ropelab_retune(world, MOON));
    run(world, 2);
    NEAR(top_tension(world), 3 * 1.62, 0.5);
    OK(ropelab_set(world, "gravity", "500"));
    run(world, 2);
    NEAR(top_tension(world), 3 * 5.0, 0.5);

    write_file("live.ron", swing_preset);
    OK(ropelab_watch(world, "live.ron"));
    write_file("saved.ron", MOON);
    CHECK(rename("saved.ron", "live.ron") == 0);
    for (int tries = 0; fabs(top_tension(world) - 3 * 1.62) > 0.5; tries++) {
        bool retuned;
        CHECK(tries < 3000);
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
        OK(ropelab_poll(world, &retuned));
        if (retuned) run(world, 2);
    }
    OK(ropelab_world_free(world));
}

static RopelabCause first_tear(const char *preset, uint32_t flags) {
    RopelabWorld *world = NULL;
    RopelabTear tears[20];
    size_t count = 0;
    OK(ropelab_world_new(preset, flags, &world));
    for (int step = 0; count == 0; step++) {
        CHECK(step < 600);
        OK(ropelab_step(world));
        OK(ropelab_tears(world, tears, 20, &count));
    }
    OK(ropelab_world_free(world));
    return tears[0].cause;
}

static void things_go_wrong(void) {
    CHECK(first_tear("(physics: (stiffness: 100, tear_distance: Some(21)))", 0) == ROPELAB_CAUSE_DISTANCE);
    CHECK(first_tear("(physics: (tear_force: Some(5)))", 0) == ROPELAB_CAUSE_FORCE);
    const char *scissors = "(take: Some((seconds: 1, actions: [(0.5, Cut(from: (-9, 50), to: (9, 50)))])))";
    CHECK(first_tear(scissors, ROPELAB_PLAY_TAKE) == ROPELAB_CAUSE_CUT);

    RopelabWorld *world = NULL;
    CHECK(ropelab_world_new("(physics: (gravty: 1))", 0, &world) == ROPELAB_STATUS_PRESET);
    CHECK(strstr(ropelab_last_error(), "gravty") != NULL);
    world = start(0);
    CHECK(ropelab_hash(world, NULL) == ROPELAB_STATUS_NULL);
    CHECK(ropelab_anchor_move(world, 0, xy(NAN, 0)) == ROPELAB_STATUS_RANGE);
    OK(ropelab_set(world, "solver", "Classic"));
    OK(ropelab_set(world, "stiffness", "1e8"));
    RopelabStatus status = ROPELAB_STATUS_OK;
    for (int step = 0; step < 600 && status == ROPELAB_STATUS_OK; step++) status = ropelab_step(world);
    CHECK(status == ROPELAB_STATUS_DIVERGED);
    OK(ropelab_world_free(world));
}

int main(void) {
    layout();
    hang_reel_and_cut();
    build_a_level();
    strike_and_rewind();
    carry_a_body_with_y_up();
    retune();
    things_go_wrong();
    puts("passed");
    return 0;
}
