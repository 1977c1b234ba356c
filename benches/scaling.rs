//! How time and memory grow with nodes, obstacles and piles: `cargo bench --no-default-features --bench scaling`.

use std::alloc::System;
use std::time::Instant;

use ropelab::{Anchor, Driver, NodeRef, Obstacle, Physics, Preset, Rope, Scene, Shape, Vec2, World};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Steps `warm` times unmeasured, and then prints the mean of `steps` more and the memory held.
fn measure(label: &str, preset: &Preset, warm: u32, steps: u32) {
    let region = Region::new(ALLOCATOR);
    let mut world = World::new(preset).expect("the scene is valid");
    let mut step = || world.step().map(|()| world.effort().solves).expect("Implicit never diverges");
    (0..warm).for_each(|_| _ = step());
    let started = Instant::now();
    let solves: u64 = (0..steps).map(|_| step()).sum();
    let micros = started.elapsed().as_secs_f64() * 1e6 / f64::from(steps);
    let nodes = preset.scene.ropes.iter().map(Rope::node_count).sum::<usize>() as f64;
    let bytes = (region.change().bytes_allocated - region.change().bytes_deallocated) as f64;
    let solves = solves as f64 / f64::from(steps) / preset.scene.ropes.len() as f64;
    println!(
        "{label:<36}{micros:>10.1} µs {:>8.1} ns a node {solves:>5.1} solves {:>6.0} B a node",
        micros * 1e3 / nodes,
        bytes / nodes
    );
}

/// Ropes of 10 px links from anchors at the origin, let go along a heading.
fn hung(ropes: usize, nodes: usize, heading: Vec2) -> Preset {
    let (mut physics, mut scene) = (Physics::default(), Scene::default());
    (physics.spring_equilibrium, physics.stiffness, physics.node_mass) = (10.0, 1e7, 0.02);
    for rope in 0..ropes {
        scene.ropes.push(Rope::between(Vec2::ZERO, heading * (10.0 * (nodes - 1) as f64), nodes));
        scene.anchors.push(Anchor::holding(Vec2::ZERO, NodeRef::new(rope, 0)));
    }
    Preset::new(physics, scene)
}

/// A rope lowered into a well at 150 px/s, and how many steps that takes.
fn pile(nodes: usize) -> (Preset, u32) {
    let (length, mut preset) = (10.0 * nodes as f64, hung(1, nodes, Vec2::new(0.0, 1.0)));
    let Preset { physics, scene, .. } = &mut preset;
    (physics.self_collision, physics.radius, physics.surface_friction) = (true, 3.0, 0.5);
    (physics.stiffness, physics.air_friction, physics.bounce_percent) = (1e5, 0.04, 0.0);
    (scene.walls.floor, scene.walls.left, scene.walls.right) = (Some(length + 10.0), Some(-60.0), Some(60.0));
    scene.ropes[0].velocity = Vec2::new(5.0, 0.0);
    let lowered = 0.9 * length;
    scene.anchors[0].driver = Some(Driver::path([(0.0, (0.0, 0.0)), (lowered / 150.0, (0.0, lowered))]));
    (preset, (lowered / 150.0 * 60.0) as u32)
}

fn main() {
    let level = Vec2::new(1.0, 0.0);
    for nodes in [1_000, 10_000, 100_000] {
        measure(&format!("one rope of {nodes} nodes"), &hung(1, nodes, level), 1, 120);
    }
    for nodes in [1_000, 10_000, 100_000] {
        measure(&format!("{nodes} nodes in ropes of 50"), &hung(nodes / 50, 50, level), 1, 120);
    }
    measure("10000 nodes in ropes of 50, asleep", &hung(200, 50, Vec2::new(0.0, 1.0)), 300, 600);
    for count in [10, 100, 1_000, 10_000] {
        let mut preset = hung(1, 100, level);
        let peg = |i: u32| {
            Obstacle::new(
                Shape::Circle { radius: 12.0 },
                (f64::from(i % 10 * 110 + i / 10 % 40 * 2000), f64::from(150 + i / 400 * 2000)),
            )
        };
        preset.scene.obstacles.extend((0..count).map(peg));
        measure(&format!("100 nodes on 10 of {count} obstacles"), &preset, 1, 240);
    }
    for nodes in [100, 200, 400, 800] {
        let (preset, steps) = pile(nodes);
        measure(&format!("a pile of {nodes} nodes, as it forms"), &preset, 1, steps);
    }
}
