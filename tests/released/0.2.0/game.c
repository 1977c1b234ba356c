#include <stdio.h>
#include <stdlib.h>

#include "grappling_swing_preset.h"
#include "ropelab.h"

static void check(RopelabStatus status) {
    if (status == ROPELAB_STATUS_OK) return;
    fprintf(stderr, "%s\n", ropelab_last_error());
    exit(EXIT_FAILURE);
}

int main(void) {
    const double mass = 70, gravity = 981, seconds = 1.0 / 60; // The gravity and the step are the preset's.
    RopelabVec2 hook = {0, 0}, position = {-200, 200}, velocity = {0, 0}, impulse;
    RopelabWorld *world;
    uint32_t rope, anchor, grip;
    size_t nodes;
    check(ropelab_world_new(grappling_swing_preset, ROPELAB_EMPTY, &world)); // The tuning, without the scene.
    check(ropelab_rope_add_slack(world, hook, position, 0, NULL, &rope));
    check(ropelab_anchor_add(world, hook, rope, 0, &anchor));
    check(ropelab_rope_points(world, rope, NULL, 0, &nodes));
    check(ropelab_weight_add(world, mass, 0, rope, (uint32_t)nodes - 1, &grip));

    for (int step = 0; step < 120; step++) {
        check(ropelab_weight_set_body(world, grip, mass, position, velocity));
        check(ropelab_advance(world, seconds));
        check(ropelab_weight_body_impulse(world, grip, &impulse));
        velocity.x += impulse.x / mass;
        velocity.y += impulse.y / mass + gravity * seconds;
        position.x += velocity.x * seconds;
        position.y += velocity.y * seconds;
        printf("%.1f %.1f\n", position.x, position.y); // Draw the player, and a line through ropelab_rope_path.
    }
    check(ropelab_weight_remove(world, grip)); // Lets go.
    check(ropelab_world_free(world));
}
