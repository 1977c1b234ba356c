// What the games that are played against Rust share.

#include <stdio.h>
#include <stdlib.h>

#include "ropelab.h"

#define OK(call) expect((call) == ROPELAB_STATUS_OK, __LINE__)
#define EXPECT(truth) expect(truth, __LINE__)

static void expect(bool holds, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, ropelab_last_error());
        exit(1);
    }
}

static void show(double number) { printf("%.17g ", number); }

static RopelabVec2 vec(double x, double y) { return (RopelabVec2){x, y}; }

static RopelabPose pose(double x, double y, double angle) { return (RopelabPose){{x, y}, angle}; }

static RopelabEndpoint on(uint32_t body, double x, double y) {
    return (RopelabEndpoint){.kind = ROPELAB_END_KIND_BODY, .id = body, .at = {x, y}};
}
