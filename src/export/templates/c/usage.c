// In a checkout of ropelab, build target/release/libropelab.so (.dylib, ropelab.dll), and link with -lropelab:
//     __BUILD__
#include "ropelab.h"
#include "__NAME__.h"

RopelabWorld *world = NULL;
if (ropelab_world_new(__NAME__, 0, &world) != ROPELAB_STATUS_OK) puts(ropelab_last_error());

// Each frame:
RopelabVec2 points[__NODES__];
size_t count = 0;
ropelab_advance(world, frame_seconds);
ropelab_rope_points(world, 0, points, __NODES__, &count);

// At the end:
ropelab_world_free(world);
