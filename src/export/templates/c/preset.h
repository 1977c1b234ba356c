// A rope tuned in ropelab, for ropelab_world_new. To change it, change the preset and export again.

#ifndef __GUARD__
#define __GUARD__

static const char __NAME__[] =
    __TEXT__;

#endif
