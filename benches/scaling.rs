//! How time and memory grow with nodes, obstacles and contacts:
//! `cargo bench --no-default-features --bench scaling -- [ropes] [pegs] [piles] [contacts] [rigs] [gallery]
//! [strands] [dragged] [knot] [adding]`.

#[path = "support/timing.rs"]
mod timing;

use std::alloc::System;
use std::f64::consts::TAU;
use std::time::Instant;

use ropelab::{
    Action, Anchor, Attachment, Driver, End, NodeId, NodeRef, Obstacle, Physics, Preset, Rest, RigidBody, Rope, RopeId,
    Scene, Shape, SimError, Vec2, Weight, World,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use timing::{Timing, time_steps};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const LEVEL: Vec2 = Vec2::new(1.0, 0.0);

/// Steps `warm` times unmeasured. Then prints the mean and the worst of `steps` more, and the memory held.
/// A loose weight counts as a node.
fn measure(label: &str, preset: &Preset, warm: u32, steps: u32) {
    let step = |world: &mut World| world.step().map(|()| world.effort().solves).expect("the scene does not diverge");
    let warmed = || {
        let mut world = World::new(preset).expect("the scene is valid");
        (0..warm).for_each(|_| _ = step(&mut world));
        world
    };
    let region = Region::new(ALLOCATOR);
    let mut world = warmed();
    let solves = (0..steps).map(|_| step(&mut world)).sum::<u64>() as f64 / f64::from(steps);
    let bytes = (region.change().bytes_allocated - region.change().bytes_deallocated) as f64;
    drop(world);
    let Timing { mean, worst } = time_steps(steps, (2, 0.2), || {
        let mut world = warmed();
        move || _ = step(&mut world)
    });
    let Scene { ropes, weights, .. } = &preset.scene;
    let loose = weights.iter().filter(|weight| weight.holds.is_none()).count();
    let nodes = (ropes.iter().map(Rope::node_count).sum::<usize>() + loose).max(1) as f64;
    let (nanos, solves) = (mean * 1e3 / nodes, solves / ropes.len().max(1) as f64);
    println!("{label:<36}{mean:>11.1}{worst:>11.1}{nanos:>11.1}{solves:>15.1}{:>14.0}", bytes / nodes);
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

/// An empty scene, with the tuning that the contact scenes share.
fn rough(link_length: f64, surface_friction: f64) -> Preset {
    let mut physics = Physics::default();
    (physics.spring_equilibrium, physics.surface_friction) = (link_length, surface_friction);
    (physics.node_mass, physics.stiffness, physics.radius) = (0.05, 1e6, 2.0);
    (physics.air_friction, physics.bounce_percent) = (0.02, 0.0);
    Preset::new(physics, Scene::default())
}

/// Rows of weights from a corner upward, with every other row set off to one side.
fn stack(corner: Vec2, (columns, rows): (u32, u32), radius: f64) -> impl Iterator<Item = Weight> {
    (0..columns * rows).map(move |i| {
        let (column, row) = (f64::from(i % columns), i / columns);
        let offset = Vec2::new(2.2 * column + 0.6 * f64::from(row % 2), -2.2 * f64::from(row));
        Weight::loose(1.0, radius, corner + offset * radius)
    })
}

/// Five rows of weights settle between two walls. They are listed in no order, as a game's would be.
fn heap(columns: u32) -> Preset {
    let mut preset = rough(20.0, 0.3);
    (preset.physics.air_friction, preset.physics.bounce_percent) = (0.0, 20.0);
    let Scene { weights, walls, .. } = &mut preset.scene;
    weights.extend(stack(Vec2::new(8.0, -8.0), (columns, 5), 5.0));
    fastrand::Rng::with_seed(1).shuffle(weights);
    (walls.floor, walls.left, walls.right) = (Some(0.0), Some(0.0), Some(11.0 * f64::from(columns) + 9.0));
    preset
}

/// 112 weights fall on a slack bridge.
fn balls_on_a_bridge() -> Preset {
    let mut preset = rough(16.2, 0.3);
    let mut bridge = Rope::along([(0.0, 0.0), (300.0, 120.0), (600.0, 0.0)]);
    bridge.nodes = Some(41);
    let Scene { ropes, anchors, weights, .. } = &mut preset.scene;
    ropes.push(bridge);
    anchors.extend([(0.0, 0), (600.0, 40)].map(|(x, node)| Anchor::holding((x, 0.0), NodeRef::new(0, node))));
    weights.extend(stack(Vec2::new(160.0, -20.0), (16, 7), 8.0));
    preset
}

/// A rope with 2 kg on each end falls over a shape at the origin.
fn draped(shape: Shape) -> Preset {
    let mut preset = rough(10.0, 0.5);
    preset.scene.ropes.push(Rope::between((-250.0, -130.0), (250.0, -130.0), 51));
    preset.scene.weights.extend([0, 50].map(|node| Weight::holding(2.0, 1.0, NodeRef::new(0, node))));
    preset.scene.obstacles.push(Obstacle::new(shape, Vec2::ZERO));
    preset
}

/// A box presses a fine rope into the floor, and rubs along it.
fn pinch() -> Preset {
    let mut preset = rough(2.0, 0.5);
    let mut press = Obstacle::new(Shape::Rect { size: Vec2::new(120.0, 100.0) }, (200.0, -120.0));
    press.driver = Some(Driver::path([(0.0, (200.0, -120.0)), (0.5, (200.0, -53.5)), (2.0, (320.0, -53.5))]));
    preset.scene.obstacles.push(press);
    preset.scene.ropes.push(Rope::between((0.0, -2.0), (400.0, -2.0), 201));
    (preset.scene.walls.floor, preset.physics.air_friction) = (Some(0.0), 0.0);
    preset
}

fn ropes() {
    for nodes in [1_000, 10_000, 100_000] {
        measure(&format!("one rope of {nodes} nodes"), &hung(1, nodes, LEVEL), 1, 120);
    }
    for nodes in [1_000, 10_000, 100_000] {
        measure(&format!("{nodes} nodes in ropes of 50"), &hung(nodes / 50, 50, LEVEL), 1, 120);
    }
    measure("10000 nodes in ropes of 50, asleep", &hung(200, 50, Vec2::new(0.0, 1.0)), 300, 600);
}

fn pegs() {
    for count in [10, 100, 1_000, 10_000] {
        let mut preset = hung(1, 100, LEVEL);
        let peg = |i: u32| {
            Obstacle::new(
                Shape::Circle { radius: 12.0 },
                (f64::from(i % 10 * 110 + i / 10 % 40 * 2000), f64::from(150 + i / 400 * 2000)),
            )
        };
        preset.scene.obstacles.extend((0..count).map(peg));
        measure(&format!("100 nodes on 10 of {count} obstacles"), &preset, 1, 240);
        let world = &World::new(&preset).expect("the scene is valid");
        println!("{:<36}{:>11.1}", "  a snapshot", time_steps(1, (20, 0.0), || || drop(world.snapshot())).mean);
    }
}

fn piles() {
    for nodes in [100, 200, 400, 800] {
        let (preset, steps) = pile(nodes);
        measure(&format!("a pile of {nodes} nodes, as it forms"), &preset, 1, steps);
    }
}

fn contacts() {
    for columns in [8, 80, 800] {
        measure(&format!("a heap of 5 × {columns} weights"), &heap(columns), 0, 45);
    }
    measure("112 weights on a bridge", &balls_on_a_bridge(), 0, 150);
    measure("draped on a circle", &draped(Shape::Circle { radius: 100.0 }), 0, 120);
    let corner = |i: u32| TAU * f64::from(i) / 1000.0;
    let points = (0..1000).map(corner).map(|angle| Vec2::new(angle.cos(), angle.sin()) * 100.0).collect();
    measure("draped on a polygon of 1000 points", &draped(Shape::Polygon { points }), 0, 120);
    measure("pinched against the floor", &pinch(), 0, 120);
}

/// Columns of five crates drop between two walls.
fn crates(columns: u32) -> Preset {
    let mut preset = rough(20.0, 0.5);
    preset.scene.bodies.extend(
        stack(Vec2::new(25.0, -25.0), (columns, 5), 20.0)
            .filter_map(|place| Some(RigidBody::new(Shape::Rect { size: Vec2::new(32.0, 32.0) }, 20.0, place.at?))),
    );
    let walls = &mut preset.scene.walls;
    (walls.floor, walls.left, walls.right) = (Some(0.0), Some(0.0), Some(44.0 * f64::from(columns) + 20.0));
    preset
}

/// A square net that hangs by two corners.
fn net(side: usize) -> Preset {
    let (mut preset, at) = (rough(10.0, 0.0), |x: usize, y: usize| Vec2::new(x as f64, y as f64) * 10.0);
    let Scene { ropes, anchors, attachments, .. } = &mut preset.scene;
    ropes.extend((0..side).map(|y| Rope::between(at(0, y), at(side - 1, y), side)));
    ropes.extend((0..side).map(|x| Rope::between(at(x, 0), at(x, side - 1), side)));
    let knot = |x, y| Attachment::new(End::Node { rope: y, node: x }, End::Node { rope: side + x, node: y });
    attachments.extend((0..side * side).map(|i| knot(i % side, i / side)));
    anchors.extend([0, side - 1].map(|x| Anchor::holding(at(x, 0), NodeRef::new(0, x))));
    preset
}

fn rigs() {
    for columns in [3, 30, 300] {
        measure(&format!("5 × {columns} crates"), &crates(columns), 0, 60);
    }
    for side in [12, 38, 120] {
        measure(&format!("a net of {side} × {side} knots"), &net(side), 0, 20);
    }
}

/// Blades of four links, 3 px apart, in gusts.
fn meadow(blades: usize) -> Preset {
    let (mut physics, mut scene) = (Physics::default(), Scene::default());
    (physics.shape_hz, physics.node_mass, physics.air_friction) = (3.0, 0.002, 0.004);
    (physics.wind, physics.gust, physics.gravity_scale) = (30.0, 80.0, 0.2);
    for blade in 0..blades {
        let root = Vec2::new(3.0 * blade as f64, 0.0);
        let lean = (blade % 7) as f64 - 3.0;
        let mut rope = Rope::along((0..5).map(f64::from).map(|i| root + Vec2::new(0.1 * lean * i * i, -5.0 * i)));
        rope.rest = Rest::Drawn;
        scene.ropes.push(rope);
        scene.anchors.push(Anchor::holding(root, NodeRef::new(blade, 0)));
    }
    Preset::new(physics, scene)
}

fn strands() {
    for blades in [100, 1_000, 10_000] {
        measure(&format!("{blades} blades in gusts"), &meadow(blades), 120, 120);
    }
    let mut walked = meadow(1_000);
    let mut walker = Obstacle::new(Shape::Capsule { radius: 6.0, length: 12.0 }, (0.0, -10.0));
    (walker.soft, walker.driver) = (true, Some(Driver::path([(0.0, (0.0, -10.0)), (10.0, (1200.0, -10.0))])));
    walked.scene.obstacles.push(walker);
    measure("  1000, and one who runs through", &walked, 120, 120);
    for (ropes, nodes) in [(1, 50), (1, 1_000), (200, 50)] {
        for bend_stiffness in [0.0, 0.01] {
            let mut preset = hung(ropes, nodes, LEVEL);
            preset.physics.bend_stiffness = bend_stiffness;
            let what = if bend_stiffness > 0.0 { "bending" } else { "free" };
            measure(&format!("{ropes} × {nodes} nodes, {what}"), &preset, 1, 60);
        }
    }
}

/// Each built-in preset is grabbed, dragged about and thrown, four times in 8 s.
fn dragged() {
    for (name, preset) in Preset::built_in_names().filter_map(|name| Some((name, Preset::built_in(name)?))) {
        let Timing { mean, worst } = time_steps(480, (3, 0.0), || {
            let mut world = World::new(&preset).expect("the scene is valid");
            let (mut rng, ropes) = (fastrand::Rng::with_seed(1), preset.scene.ropes.len());
            move || {
                let to = Vec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 800.0;
                let action = match world.steps() % 120 {
                    10 => Some(Action::Grab { rope: rng.usize(..ropes), along: rng.f64() }),
                    11 | 30 | 50 => Some(Action::Point { to, seconds: 0.3 }),
                    66 => Some(Action::Release { velocity: Some(to * 4.0) }),
                    _ => None,
                };
                action.iter().for_each(|action| world.act(action).expect("the action is valid"));
                // An explicit solver may diverge, and then stays where it is.
                _ = world.step();
            }
        });
        println!("{:<36}{mean:>11.1}{worst:>11.1}", format!("{name}, dragged"));
    }
}

/// The first 10 s of each built-in preset.
fn gallery() {
    for (name, preset) in Preset::built_in_names().filter_map(|name| Some((name, Preset::built_in(name)?))) {
        measure(name, &preset, 0, (10.0 * preset.physics.step_hz) as u32);
    }
}

/// The most nodes that a scene may have, all overlapping.
fn knot() {
    let mut preset = rough(20.0, 0.3);
    (preset.physics.self_collision, preset.physics.radius) = (true, 30.0);
    preset.scene.ropes.push(Rope::between((0.0, 0.0), (3.0, 0.0), 250_000));
    measure("250000 nodes packed into 3 px", &preset, 0, 1);
}

/// Prints the time that each of so many calls takes, in a world that starts with one rope.
fn add_one_by_one(things: &str, count: u32, add: fn(&mut World, Vec2) -> Result<(), SimError>) {
    let mut world = World::new(&Preset::default()).expect("the scene is valid");
    let started = Instant::now();
    (0..count).try_for_each(|i| add(&mut world, Vec2::new(50.0 * f64::from(i), 0.0))).expect("there is room");
    let label = format!("adding {count} {things}");
    println!("{label:<36}{:>10.2} µs each", started.elapsed().as_secs_f64() * 1e6 / f64::from(count));
}

fn adding() {
    const END: NodeId = RopeId::new(0).node(20);
    for count in [1_000, 10_000, 100_000] {
        add_one_by_one("ropes", count, |world, at| {
            world.add_rope(&Rope::between(at, at + Vec2::new(0.0, 20.0), 2)).map(drop)
        });
        add_one_by_one("anchors", count, |world, at| world.add_anchor(at, Some(END)).map(drop));
        add_one_by_one("hung weights", count, |world, _| world.add_weight(1.0, 5.0, END).map(drop));
        add_one_by_one("loose weights", count, |world, at| world.add_loose_weight(1.0, 5.0, at).map(drop));
        add_one_by_one("obstacles", count / 10, |world, at| {
            world.add_obstacle(&Obstacle::new(Shape::Circle { radius: 5.0 }, at)).map(drop)
        });
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); 10] = [
        ("ropes", ropes),
        ("pegs", pegs),
        ("piles", piles),
        ("contacts", contacts),
        ("rigs", rigs),
        ("strands", strands),
        ("gallery", gallery),
        ("dragged", dragged),
        ("knot", knot),
        ("adding", adding),
    ];
    println!("{:>47}{:>11}{:>11}{:>15}{:>14}", "mean µs", "worst µs", "ns a node", "solves a rope", "bytes a node");
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
