// The C game that `run` times.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ropelab.h"
#include "vine_preset.h"

enum { MAX_ROPES = 1000, ROOM = 1000 };

static void check(RopelabStatus status) {
    if (status == ROPELAB_STATUS_OK) return;
    fprintf(stderr, "%s\n", ropelab_last_error());
    exit(EXIT_FAILURE);
}

int main(void) {
    const int count = atoi(getenv("ROPES")), frames = atoi(getenv("FRAMES"));
    const bool isLine = strcmp(getenv("DRAW"), "line") == 0, isStrip = strcmp(getenv("DRAW"), "strip") == 0;
    static uint32_t ropes[MAX_ROPES], indices[ROOM];
    static RopelabVec2 path[ROOM];
    static RopelabPiece pieces[ROOM];
    static RopelabVertex vertices[ROOM];
    const RopelabStripStyle style = {0};
    RopelabWorld *world;
    size_t listed;
    check(ropelab_world_new(vine_preset, ROPELAB_EMPTY, &world));
    for (int i = 0; i < count; i++) {
        check(ropelab_rope_add_preset(world, vine_preset, 0, (RopelabPose){{30.0 * i, 0}, 0}, false, &ropes[i]));
    }
    for (int frame = 0; frame < frames; frame++) {
        check(ropelab_advance(world, 1.0 / 60));
        for (int i = 0; i < count; i++) {
            if (isLine) {
                check(ropelab_rope_path(world, ropes[i], path, ROOM, &listed));
                check(ropelab_rope_pieces(world, ropes[i], pieces, ROOM, &listed));
            } else if (isStrip) {
                check(ropelab_rope_strip(world, ropes[i], style, vertices, ROOM, &listed, indices, ROOM, &listed));
            }
        }
    }
    check(ropelab_world_free(world));
}
