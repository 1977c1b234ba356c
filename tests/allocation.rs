//! A step allocates nothing once it is warm. This has a binary to itself, since it counts every allocation.

use std::alloc::System;

use ropelab::{AnchorId, Body, Obstacle, Preset, RopeId, Shape, Strip, StripStyle, World};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// One test, since two would count each other's allocations.
#[test]
fn a_warm_world_allocates_nothing() {
    steps_stop_allocating();
    frames_stop_allocating();
}

/// Working memory grows until a scene has had its most contacts at once, which the first 10 s include.
fn steps_stop_allocating() {
    for name in Preset::built_in_names() {
        let mut world = World::new(&Preset::built_in(name).unwrap()).unwrap();
        (0..600).for_each(|_| world.step().unwrap());
        let region = Region::new(ALLOCATOR);
        (0..120).for_each(|_| world.step().unwrap());
        assert_eq!((region.change().allocations, region.change().reallocations), (0, 0), "{name}");
    }
}

fn frames_stop_allocating() {
    let (mut world, rope) = (World::new(&Preset::default()).unwrap(), RopeId::new(0));
    let weight = world.add_weight(5.0, 0.0, rope.node(20)).unwrap();
    let peg = world.add_obstacle(&Obstacle::new(Shape::Circle { radius: 10.0 }, (500.0, 0.0))).unwrap();
    let (style, mut strip) = (StripStyle { smoothing: 4, ..StripStyle::default() }, Strip::default());
    let mut play = |frame: u32| {
        let (sway, body) = ((f64::from(frame) / 50.0).sin(), world.weight(weight).unwrap());
        world.move_anchor(AnchorId::new(0), (20.0 * sway, 0.0)).unwrap();
        world.move_obstacle(peg, (500.0, 20.0 * sway), 0.0).unwrap();
        world.set_load(rope, 0.5 + 0.2 * sway, 1.0).unwrap();
        world.set_body(weight, Body::new(5.0, body.point, body.velocity)).unwrap();
        world.advance(1.0 / 144.0).unwrap();
        assert!(world.rope(rope).unwrap().points().all(|point| point.is_finite()));
        world.rope(rope).unwrap().strip(&style, &mut strip);
    };
    (0..600).for_each(&mut play);
    let region = Region::new(ALLOCATOR);
    (600..1200).for_each(play);
    assert_eq!((region.change().allocations, region.change().reallocations), (0, 0));
}
