//! `solver: Portable` in a world. `src/sim/portable/tests` holds the solver itself to closed forms.

use ropelab::{Event, Preset, Solver, Vec2, World};

fn preset(text: &str) -> Preset {
    Preset::from_ron(text).unwrap()
}

fn points(world: &World) -> Vec<Vec2> {
    world.ropes().flat_map(|rope| rope.nodes().map(|node| node.position)).collect()
}

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step().unwrap());
}

/// The greatest distance in 2 s between a preset's nodes on `Implicit` and on `Portable`.
fn furthest_apart(tuned: &Preset) -> f64 {
    let [mut a, mut b] = [tuned, &tuned.as_portable()].map(|preset| World::new(preset).unwrap());
    let gaps = (0..120).flat_map(|_| {
        run(&mut a, 1);
        run(&mut b, 1);
        points(&a).into_iter().zip(points(&b)).map(|(a, b)| a.distance(b)).collect::<Vec<_>>()
    });
    gaps.fold(0.0, f64::max)
}

const ROOT: &str = "(at: (0, 0), holds: (rope: 0, node: 0)";

#[test]
fn a_free_rope_agrees_with_implicit_to_the_eye() {
    let swaying = "driver: Sine(amplitude: (30, 0), period: 1.5)";
    let curves =
        "curves: (node_mass: [(0, 2), (1, 0.5)], air_friction: [(0.2, 1), (0.7, 3)], shape_hz: [(0, 1), (1, 0.5)])";
    for (physics, rest, anchor, more) in [
        ("", "Straight", "", ""),
        ("spring: Elastic, spring_damping: 3, stiffness: 800", "Straight", "", ""),
        (
            "stiffness: 1e6",
            "Straight",
            "",
            "weights: [(mass: 50, holds: (rope: 0, node: 15), drag: 2, gravity_scale: 0.5)]",
        ),
        ("wind: 100, gust: 300, gravity_scale: 0.3", "Straight", "", ""),
        ("bend_stiffness: 30", "Drawn", "clamps: true, angle: 20, mirrored: true", ""),
        (&format!("shape_hz: 1.5, {curves}"), "Drawn", swaying, ""),
        ("shape_hz: 1, inherit_motion: 0.6", "Drawn", swaying, ""),
        ("pixels_per_metre: 32, gravity: 314, substeps: 3, step_hz: 60", "Straight", swaying, ""),
    ] {
        // A heavy load that is caught and a tip that cracks are shocks, which only `Fine` keeps alive.
        let has_a_shock = !more.is_empty() || physics.contains("substeps");
        for (accuracy, px) in [("Fast", 0.5), ("Fine", 2.0)].into_iter().take(if has_a_shock { 1 } else { 2 }) {
            let rope = format!("(path: [(0, 0), (60, 120), (100, 280)], nodes: 16, rest: {rest})");
            let scene = format!("ropes: [{rope}], anchors: [{ROOT}, {anchor})], {more}");
            let apart =
                furthest_apart(&preset(&format!("(physics: (accuracy: {accuracy}, {physics}), scene: ({scene}))")));
            assert!(apart < px, "{apart} px with {accuracy}, {physics}");
        }
    }
}

#[test]
fn a_rope_rests_on_a_wall_and_an_obstacle_and_sleeps_until_one_moves() {
    let scene = "walls: (floor: 100), obstacles: [(shape: Rect(size: (60, 40)), at: (100, 80))],
        ropes: [(path: [(-50, 0), (250, 0)], nodes: 21)]";
    let physics = "solver: Portable, surface_friction: 0.8, air_friction: 0.2, bounce_percent: 0";
    let mut world = World::new(&preset(&format!("(physics: ({physics}), scene: ({scene}))"))).unwrap();
    run(&mut world, 600);
    let nodes = points(&world);
    assert!((nodes[0].y - 98.0).abs() < 0.1 && (nodes[10].y - 58.0).abs() < 1.0, "{nodes:?}");
    assert!(world.ropes().all(|rope| rope.is_asleep()) && world.effort().solves == 0);

    let block = world.obstacles().next().unwrap().id;
    for step in 1..=30 {
        world.move_obstacle(block, (100.0, 80.0 - f64::from(step)), 0.0).unwrap();
        run(&mut world, 1);
    }
    assert!((points(&world)[10].y - 28.0).abs() < 1.0, "{:?}", points(&world));
}

#[test]
fn a_tear_is_reported_once() {
    let scene = format!(
        "ropes: [(path: [(0, 0), (0, 200)], nodes: 11)], anchors: [{ROOT})], weights: [(mass: 10, holds: (rope: 0, node: 10))]"
    );
    let mut world =
        World::new(&preset(&format!("(physics: (solver: Portable, tear_force: 50), scene: ({scene}))"))).unwrap();
    let events: Vec<Event> = (0..60)
        .flat_map(|_| {
            run(&mut world, 1);
            world.events().to_vec()
        })
        .collect();
    assert!(matches!(events[..], [Event::Torn { cause: ropelab::TearCause::Force, .. }]), "{events:?}");
}

#[test]
fn every_built_in_preset_runs_on_it_and_gives_the_same_bits_after_a_save_and_a_snapshot() {
    for name in Preset::built_in_names() {
        let preset = Preset::built_in(name).unwrap().as_portable();
        assert_eq!(preset.physics.solver, Solver::Portable);
        let mut world = World::new(&preset).unwrap();
        preset.take.iter().for_each(|take| world.play(take).unwrap());
        run(&mut world, 40);
        let (snapshot, mut loaded) = (world.snapshot(), World::from_bytes(&world.to_bytes()).unwrap());
        run(&mut world, 20);
        run(&mut loaded, 20);
        let hash = world.hash();
        world.restore(&snapshot);
        run(&mut world, 20);
        assert_eq!([loaded.hash(), world.hash()], [hash; 2], "{name}");
    }
}
