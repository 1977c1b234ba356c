//! A step allocates nothing once it is warm. This has a binary to itself, since it counts every allocation.

use std::alloc::System;

use ropelab::{Preset, World};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Working memory grows until a scene has had its most contacts at once, which the first 10 s include.
#[test]
fn steps_stop_allocating() {
    for name in Preset::built_in_names() {
        let mut world = World::new(&Preset::built_in(name).unwrap()).unwrap();
        (0..600).for_each(|_| world.step().unwrap());
        let region = Region::new(ALLOCATOR);
        (0..120).for_each(|_| world.step().unwrap());
        assert_eq!((region.change().allocations, region.change().reallocations), (0, 0), "{name}");
    }
}
