//! The player's box.

use ropelab::{Action, Keys, Vec2, World};

use crate::support::*;

/// Holds the keys for a heading, such as (1, −1) for right and up.
fn hold(world: &mut World, (x, y): (i32, i32)) {
    let mut keys = Keys::default();
    (keys.left, keys.right, keys.up, keys.down) = (x < 0, x > 0, y < 0, y > 0);
    world.doing(Action::Keys(keys));
}

fn at(world: &World) -> Vec2 {
    world.player().unwrap().position
}

#[test]
fn it_stops_flush_against_an_obstacle_from_any_side_at_any_speed() {
    for (shape, half) in [("Rect(size: (100, 100))", 50.0), ("Rect(size: (1, 1))", 0.5), ("Circle(radius: 30)", 30.0)] {
        for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            for speed in [37, 240, 20_000] {
                let player = format!("player: (at: ({}, {}), size: (20, 20), speed: {speed})", -x * 101, -y * 101);
                let mut world = world("", &format!("obstacles: [(shape: {shape})], {player}"));
                hold(&mut world, (x, y));
                world.run(3.0);
                let gap = at(&world).dot(Vec2::new(-f64::from(x), -f64::from(y))) - half - 10.0;
                assert!((0.0..=0.1).contains(&gap), "{shape} from ({x}, {y}) at {speed}: {gap}");
                hold(&mut world, (-x, -y));
                let from = at(&world);
                world.run(0.5);
                assert_percent(at(&world).distance(from), 0.5 * f64::from(speed), 0.01);
            }
        }
    }
}

fn tiles() -> String {
    let tiles: Vec<_> = (0..30).map(|i| format!("(shape: Rect(size: (32, 32)), at: ({}, 16))", 32 * i)).collect();
    format!("obstacles: [{}],", tiles.join(","))
}

#[test]
fn it_slides_along_a_floor_of_tiles_without_catching() {
    let mut gliding = world("", &(tiles() + "player: (at: (0, -30), size: (20, 40), speed: 300)"));
    hold(&mut gliding, (1, 1));
    gliding.run(3.0);
    assert_within(at(&gliding).x, 3.0 * 300.0 * 0.5_f64.sqrt(), 0.5);
    assert_within(at(&gliding).y, -20.05, 0.05);

    let mut walking = world("", &(tiles() + "player: (at: (0, -30), size: (20, 40), speed: 250, mass: 70)"));
    walking.run(0.5);
    hold(&mut walking, (1, 0));
    walking.run(0.3);
    walking.watch(3.0, |world| assert_percent(world.player().unwrap().velocity.x, 250.0, 1.0));
}

#[test]
fn with_a_mass_it_jumps_as_high_as_its_speed_says_and_only_from_the_ground() {
    let mut world = world("", "walls: (floor: 20), player: (size: (20, 40), mass: 70, jump: 400)");
    world.run(0.2);
    hold(&mut world, (0, -1));
    assert_percent(most(world.record(3.0, |world| -at(world).y)), 400.0 * 400.0 / (2.0 * G), 2.0);
}

#[test]
fn a_rope_tied_to_it_is_towed() {
    let mut world =
        world("", &(rope((0.0, 0.0), (-100.0, 0.0), 5) + "player: (speed: 200, holds: (rope: 0, node: 0))"));
    hold(&mut world, (1, 0));
    world.watch(1.0, |world| assert_eq!(world.node(0).position, at(world)));
    assert_within(at(&world).x, 200.0, 1e-6);
}

#[test]
fn it_walks_across_a_rope_bridge_and_stands_still_on_it() {
    let mut world = World::new(&ropelab::Preset::built_in("rope-bridge").unwrap()).unwrap();
    world.run(0.5);
    hold(&mut world, (1, 0));
    world.run(1.2);
    hold(&mut world, (0, 0));
    world.run(1.5);
    let (stood, along) = (at(&world), world.nearest(at(&world)).unwrap().along);
    world.run(2.0);
    assert!(stood.x.abs() < 250.0 && stood.y > 0.0, "{stood:?}");
    // The bridge still bobs, but the player does not slide.
    assert_within(world.nearest(at(&world)).unwrap().along, along, 0.002);
    hold(&mut world, (1, 0));
    world.watch(3.5, |world| assert_below(at(world).y, 80.0));
    assert!(at(&world).x > 320.0, "{:?}", at(&world));
}

#[test]
fn it_swings_from_a_rope_as_a_pendulum_and_climbs_it() {
    let scene = hung((20.0, 199.0), 10) + "player: (at: (20, 199), mass: 70, speed: 100, holds: (rope: 0, node: 10))";
    let mut world = world("stiffness: 1e7", &scene);
    let swing = world.record(10.0, |world| at(world).x);
    assert_percent(period(&swing) / 60.0, std::f64::consts::TAU * (200.0 / G).sqrt(), 0.5);
    hold(&mut world, (0, -1));
    world.run(1.0);
    assert_within(at(&world).length(), 150.0, 0.5);
}

/// The player of 28 by 40 px on the ground at y = 0, with something of a height whose near side is at x = `edge`.
fn before_a_step(rate: &str, kind: &str, height: f64, edge: f64, speed: f64) -> World {
    let (middle, top) = (edge + 1000.0_f64.copysign(edge), -height);
    let block = format!("shape: Rect(size: (2000, 20)), at: ({middle}, {})", top + 10.0);
    let step = match kind {
        "block" => format!("obstacles: [({block})]"),
        "log" => format!("obstacles: [(shape: Capsule(radius: 10, length: 1980), at: ({middle}, {}))]", top + 10.0),
        _ => format!("bodies: [(shape: Rect(size: (2000, {height})), mass: 5000, at: ({middle}, {}))]", 0.5 * top),
    };
    let player = format!("player: (at: (0, -20), size: (28, 40), mass: 70, speed: {speed})");
    let mut world = world(&format!("{rate}, surface_friction: 0.7"), &format!("walls: (floor: 0), {step}, {player}"));
    world.run(0.2);
    hold(&mut world, (edge.signum() as i32, 0));
    world
}

#[test]
fn it_walks_on_over_a_step_under_a_fifth_of_its_height_and_stops_at_a_higher_one() {
    let mut misses = Misses::default();
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        for kind in ["block", "log", "body"] {
            // It comes at a run, or starts against the step.
            for (edge, speed) in [(100.0_f64, 240.0), (-61.0, 60.0), (14.1, 240.0), (-14.1, 30.0)] {
                // A round edge is a slope, which may throw a brisk walker.
                for height in [0.5, 3.0, 7.8] {
                    let case = (&rate, kind, height, edge, speed);
                    let mut world = before_a_step(&rate, kind, height, edge, speed);
                    let highest = most(world.record(2.0, |world| -20.0 - at(world).y));
                    // Its run-up costs 0.05 s and a few steps, and a start against the step costs the hop too.
                    let lost = if edge.abs() < 20.0 { 0.25 } else { 0.15 };
                    misses.within(case, at(&world).x.abs() / speed, 2.0, lost);
                    misses.within(case, -20.0 - at(&world).y, height, 0.2);
                    misses.within(case, highest, height, if kind == "log" { 15.0 } else { 5.0 });
                }
                // A higher log is a slope, up which a run-up carries it.
                if kind == "log" {
                    continue;
                }
                let mut world = before_a_step(&rate, kind, 9.5, edge, speed);
                world.run(2.0);
                misses.within((&rate, kind, edge), at(&world).x.abs(), edge.abs() - 14.0, 0.5);
                misses.within((&rate, kind, edge), at(&world).y, -20.0, 0.2);
            }
        }
    }
}

#[test]
fn it_walks_up_a_steep_slope_however_slow_it_is() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (144, 1)]) {
        for (speed, slope) in [(20.0, 0.5), (20.0, 1.9), (240.0, 1.9)] {
            let hill =
                format!("obstacles: [(shape: Polygon(points: [(20, 0), (2020, {}), (2020, 0)]))]", -2000.0 * slope);
            let player = format!("player: (at: (0, -20), size: (28, 40), mass: 70, speed: {speed})");
            let mut world =
                world(&format!("{rate}, bounce_percent: 0"), &format!("walls: (floor: 0), {hill}, {player}"));
            hold(&mut world, (1, 0));
            world.run(2.0);
            let from = at(&world).x;
            world.run(2.0);
            misses.percent((&rate, speed, slope), at(&world).x - from, 2.0 * speed, 10.0);
        }
    }
}

#[test]
fn it_takes_stairs_but_does_not_hop_at_a_cliff_or_a_low_gap() {
    let stair = |i| format!("(shape: Rect(size: (2000, 6)), at: ({}, {})),", 1050 + 25 * i, -3 - 6 * i);
    let cliff = "(shape: Polygon(points: [(50, 0), (80, -100), (200, 0)]))".to_owned();
    let gap = stair(0) + "(shape: Rect(size: (400, 10)), at: (200, -48))";
    for rate in rates(&[(60, 1), (144, 1)]) {
        for (level, top) in [((0..10).map(stair).collect(), 60.0), (cliff.clone(), 0.0), (gap.clone(), 0.0)] {
            let player = "player: (at: (0, -20), size: (28, 40), mass: 70, speed: 100)";
            let mut world = world(&rate, &format!("walls: (floor: 0), obstacles: [{level}], {player}"));
            hold(&mut world, (1, 0));
            world.run(4.0);
            world.watch(1.0, |world| assert_within(-20.0 - at(world).y, top, 0.2));
        }
    }
}

#[test]
fn it_walks_over_a_bridge_of_hinged_planks_that_tilt_under_it() {
    let plank = |i| format!("(shape: Rect(size: (70, 12)), mass: 1, at: ({}, 6)),", 35 + 70 * i);
    let hinge = |i| format!("(a: Body(body: {i}, at: (35, 0)), b: Body(body: {}, at: (-35, 0))),", i + 1);
    let scene = format!(
        "obstacles: [(shape: Rect(size: (400, 200)), at: (-200, 100)), (shape: Rect(size: (2000, 200)), at: (1350, 100))],
         bodies: [{}], player: (at: (-100, -20), size: (28, 40), mass: 70),
         attachments: [{} (a: Body(body: 0, at: (-35, 0)), b: World(at: (0, 6))), (a: Body(body: 4, at: (35, 0)), b: World(at: (350, 6)))]",
        (0..5).map(plank).collect::<String>(),
        (0..4).map(hinge).collect::<String>()
    );
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        let mut world = world(&rate, &scene);
        hold(&mut world, (1, 0));
        world.run(3.0);
        assert!(at(&world).x > 450.0, "{rate}: {:?}", at(&world));
    }
}

#[test]
fn it_reels_itself_over_a_hill() {
    let scene = "ropes: [(path: [(450, -10), (0, -151.2), (-450, -20.1)], nodes: 51)],
                 anchors: [(at: (450, -10), holds: (rope: 0, node: 0))],
                 obstacles: [(shape: Polyline(points: [(-600, 0), (-300, 0), (0, -150), (300, 0), (600, 0)]))],
                 player: (at: (-450, -20.1), mass: 70, speed: 240, holds: (rope: 0, node: 50))";
    let line = "node_mass: 0.01, spring_equilibrium: 18.807, stiffness: 1e6, spring_damping: 500, radius: 1";
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        for reeling in ["Spool", "Scale"] {
            let mut world = world(&format!("{rate}, {line}, reeling: {reeling}"), scene);
            hold(&mut world, (0, -1));
            world.run(2.5);
            // With no friction, the line bears only a part of its 687 N.
            let pulls = world.record(1.0, |world| world.top_tension());
            assert_below(pulls.iter().sum::<f64>() / pulls.len() as f64, 687.0);
            world.run(1.5);
            assert!(at(&world).x > 50.0, "{rate}, {reeling}: {:?}", at(&world));
        }
    }
}

#[test]
fn vines_that_rest_on_it_fall_asleep() {
    let mut misses = Misses::default();
    for rate in rates(&[(30, 1), (60, 1), (144, 1)]) {
        for walk in [0.17, 0.2, 0.27] {
            let mut world = world(
                &format!("{rate}, node_mass: 0.02, air_friction: 0.025, spring_equilibrium: 11, stiffness: 5000, radius: 3"),
                "walls: (floor: 230), ropes: [(path: [(0, 0), (0, 220)], nodes: 21), (path: [(20, 0), (20, 220)], nodes: 21)],
                 anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (20, 0), holds: (rope: 1, node: 0))],
                 player: (at: (-40, 200), size: (28, 60), speed: 300, mass: 70)",
            );
            world.run(0.5);
            hold(&mut world, (1, 0));
            world.run(walk);
            hold(&mut world, (0, 0));
            world.run(25.0);
            assert!(world.tip().x > 5.0, "the vine is pushed aside");
            let solves = world.record(1.0, |world| world.effort().solves as f64);
            misses.within((&rate, walk, world.top_speed()), most(solves), 0.0, 0.0);
        }
    }
}
