//! The solver by itself, through the calls that a game makes. `tests/physics/portable.rs` runs it in a `World`.

mod abuse;

use super::{Obstacle, Rope, Tuning, World};

const G: f64 = 981.0;

fn frictionless() -> Tuning {
    Tuning { air_friction: 0.0, bounce_percent: 0.0, ..Tuning::new() }
}

fn line(tuning: Tuning, from: [f64; 2], to: [f64; 2], nodes: usize) -> Rope {
    let along = |axis: usize| -> Vec<f64> {
        (0..nodes).map(|i| from[axis] + (to[axis] - from[axis]) * i as f64 / (nodes - 1) as f64).collect()
    };
    let spring_equilibrium = (to[0] - from[0]).hypot(to[1] - from[1]) / (nodes - 1) as f64;
    Rope::new(Tuning { spring_equilibrium, ..tuning }, &along(0), &along(1))
}

fn pinned(mut rope: Rope) -> Rope {
    rope.pin(0, rope.x[0], rope.y[0]);
    rope
}

fn thrown(mut rope: Rope, vx: f64, vy: f64) -> Rope {
    (0..rope.count).for_each(|node| rope.add_velocity(node, vx, vy));
    rope
}

fn world(rope: Rope, obstacles: impl IntoIterator<Item = Obstacle>) -> World {
    World { ropes: vec![rope], obstacles: obstacles.into_iter().collect(), ..World::new(60.0) }
}

fn run(world: &mut World, seconds: f64) -> &Rope {
    (0..(seconds * world.step_hz).round() as usize).for_each(|_| world.step());
    &world.ropes[0]
}

fn block(left: f64, top: f64, right: f64, bottom: f64) -> Obstacle {
    Obstacle::new(&[left, right, right, left], &[top, top, bottom, bottom], 0.0, true)
}

fn slab(degrees: f64) -> Obstacle {
    let mut slab = block(-2000.0, 0.0, 2000.0, 100.0);
    slab.move_to(0.0, 0.0, degrees.to_radians().cos(), degrees.to_radians().sin());
    slab.stop();
    slab
}

fn turned([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, share: f64) {
    assert!((found - wanted).abs() <= share * wanted.abs(), "{found} is not within {share} of {wanted}");
}

/// The mean time between the moments when a reading rises through zero.
fn period(world: &mut World, seconds: f64, read: impl Fn(&Rope) -> f64) -> f64 {
    let mut crossings = Vec::new();
    while world.steps < seconds * world.step_hz {
        let before = read(&world.ropes[0]);
        world.step();
        let after = read(&world.ropes[0]);
        crossings.extend((before < 0.0 && after >= 0.0).then(|| world.steps + before / (before - after)));
    }
    (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f64 / world.step_hz
}

#[test]
fn a_pendulum_has_its_period_at_any_step_rate() {
    for (length, step_hz) in [(100.0, 60.0), (400.0, 30.0), (400.0, 240.0)] {
        let rope = pinned(line(frictionless(), [0.0; 2], turned([0.0, length], 10.0), 2));
        let found = period(&mut World { step_hz, ..world(rope, []) }, 10.0, |rope| rope.x[1]);
        let wanted = std::f64::consts::TAU * (length / G).sqrt() * (1.0 + 10_f64.to_radians().powi(2) / 16.0);
        assert_near(found, wanted, 0.002);
    }
}

#[test]
fn a_hanging_rope_stretches_by_its_load_and_then_sleeps() {
    for is_elastic in [false, true] {
        let tuning = Tuning { stiffness: 500.0, air_friction: 1.0, is_elastic, spring_damping: 2.0, ..frictionless() };
        let mut rope = pinned(line(tuning, [0.0; 2], [0.0, 200.0], 11));
        rope.set_weight(10, 0.5, 0.0, 0.0);
        let mut world = world(rope, []);
        let rope = run(&mut world, 8.0);
        assert_near(rope.y[10] - 200.0, G * (0.05 * 55.0 + 0.5 * 10.0) / 500.0, 0.001);
        assert_near(rope.tension[0], G, 0.001);
        assert!(rope.is_asleep && rope.solves == 0);
    }
}

#[test]
fn a_clamped_rod_droops_as_the_elastica_does() {
    for (load, drop_over_reach) in [(1.0, 0.1246), (10.0, 1.067)] {
        // EI = B·l, and the last node stands for half a link.
        let (links, link) = (40.0, 0.025);
        let bend_stiffness = 0.05 / link * 9.81 / load / link;
        let tuning = Tuning { bend_stiffness, air_friction: 0.3, stiffness: 1e7, ..frictionless() };
        let mut rope = pinned(line(tuning, [0.0; 2], [100.0 * link * links, 0.0], 41));
        rope.set_weight(40, -0.025, 0.0, 0.0);
        rope.is_clamped = true;
        let mut world = world(rope, []);
        let rope = run(&mut world, 8.0);
        assert_near(rope.y[40] / rope.x[40], drop_over_reach, 0.01);
    }
}

#[test]
fn shape_hz_is_the_slowest_sway_at_any_node_count() {
    for nodes in [4, 51] {
        let tuning = Tuning { gravity: 0.0, shape_hz: 1.0, shape_damping: 0.0, ..frictionless() };
        let mut rope = pinned(line(tuning, [0.0; 2], [200.0, 0.0], nodes));
        let mode = |node: usize| (node as f64 * std::f64::consts::PI / (2 * nodes - 1) as f64).sin();
        (1..nodes).for_each(|node| rope.add_velocity(node, 0.0, 5.0 * mode(node)));
        assert_near(period(&mut world(rope, []), 5.0, |rope| rope.y[nodes - 1]), 1.0, 0.01);
    }
}

#[test]
fn a_curl_comes_back_turned_and_mirrored() {
    let (xs, ys) = ([0.0, -8.0, -14.0, -16.0, -12.0], [0.0, 1.0, 6.0, 14.0, 20.0]);
    for (shape_hz, bend_stiffness) in [(3.0, 0.0), (0.0, 2.0)] {
        let tuning =
            Tuning { gravity: 0.0, shape_hz, bend_stiffness, rests_as_drawn: true, air_friction: 0.5, ..Tuning::new() };
        let mut world = world(pinned(thrown(Rope::new(tuning, &xs, &ys), 200.0, 0.0)), []);
        world.ropes[0].is_clamped = true;
        for (degrees, mirrored) in [(0.0_f64, false), (40.0, false), (40.0, true)] {
            world.ropes[0].turn_root(degrees.to_radians().cos(), degrees.to_radians().sin(), mirrored);
            let rope = run(&mut world, if mirrored { 0.05 } else { 4.0 });
            let [x, y] = turned([if mirrored { -xs[4] } else { xs[4] }, ys[4]], degrees);
            assert!((rope.x[4] - x).hypot(rope.y[4] - y) < 0.05, "{} {} at {degrees}", rope.x[4], rope.y[4]);
        }
    }
}

#[test]
fn an_inherited_dash_and_a_respawn_leave_the_rope_hanging() {
    for tuning in [Tuning { inherit_motion: 1.0, ..Tuning::new() }, Tuning { teleport_distance: 20.0, ..Tuning::new() }]
    {
        let mut world = world(pinned(line(tuning, [0.0; 2], [0.0, 100.0], 6)), []);
        for step in 1..20 {
            world.ropes[0].pin(0, 30.0 * f64::from(step), 0.0);
            world.step();
            assert_near(world.ropes[0].x[5], 30.0 * f64::from(step), 1e-6);
        }
    }
}

#[test]
fn an_overloaded_rope_snaps_once() {
    let mut rope = pinned(line(Tuning { tear_force: 50.0, ..frictionless() }, [0.0; 2], [0.0, 200.0], 11));
    rope.set_weight(10, 10.0, 0.0, 0.0);
    let mut world = world(rope, []);
    assert_eq!(run(&mut world, 2.0).intact.iter().filter(|&&intact| intact).count(), 9);
}

#[test]
fn a_dropped_rope_rises_to_the_square_of_its_bounce() {
    for bounce_percent in [50.0, 90.0] {
        let rope = line(Tuning { bounce_percent, ..frictionless() }, [0.0, -402.0], [20.0, -402.0], 2);
        let mut world = world(rope, [slab(0.0)]);
        run(&mut world, 1.0);
        let height = (0..60).map(|_| -run(&mut world, 1.0 / 60.0).y[0] - 2.0).fold(0.0, f64::max);
        assert_near(height, 400.0 * (bounce_percent / 100.0).powi(2), 0.01);
    }
}

#[test]
fn grip_holds_on_a_slope_or_slows_the_slide() {
    let (sin, cos) = 30_f64.to_radians().sin_cos();
    for substeps in [1, 64] {
        for surface_friction in [0.0, 0.3, 0.95 * sin / cos, 1.05 * sin / cos] {
            let tuning = Tuning { surface_friction, substeps, ..frictionless() };
            let rope = line(tuning, turned([0.0, -2.0], 30.0), turned([80.0, -2.0], 30.0), 5);
            let mut world = world(rope, [slab(30.0)]);
            let (x, speed) = (run(&mut world, 0.5).x[0], world.ropes[0].vx[0] / cos);
            let rope = run(&mut world, 1.0);
            if surface_friction > sin / cos {
                assert!((rope.x[0] - x).abs() < 0.01 && rope.is_asleep);
            } else {
                assert_near(rope.vx[0] / cos - speed, G * (sin - surface_friction * cos), 0.005);
            }
        }
    }
}

#[test]
fn a_rope_of_any_radius_skids_over_tiles_as_over_one_slab() {
    for radius in [0.0, 0.02, 2.0] {
        let rope = line(Tuning { surface_friction: 0.1, radius, ..frictionless() }, [5.0, -radius], [65.0, -radius], 4);
        let tiles = (0..16).map(|tile| block(32.0 * f64::from(tile), 0.0, 32.0 * f64::from(tile + 1), 32.0));
        assert_near(run(&mut world(thrown(rope, 400.0, 0.0), tiles), 1.0).x[0] - 5.0, 400.0 - 0.05 * G, 0.01);
    }
}

/// Two loads on a rope over a wheel of radius 60.
fn atwood(surface_friction: f64, loads: [f64; 2]) -> World {
    let (arc, link) = (std::f64::consts::PI * 62.0, (300.0 + std::f64::consts::PI * 62.0) / 50.0);
    let place = |node: u8| {
        let past = f64::from(node) * link - 150.0;
        let [x, y] = turned([-62.0, 0.0], 180.0 * (past / arc).clamp(0.0, 1.0));
        (x, y + (-past).max(past - arc).max(0.0))
    };
    let (xs, ys): (Vec<f64>, Vec<f64>) = (0..=50).map(place).unzip();
    let tuning =
        Tuning { node_mass: 0.004, spring_damping: 0.5, spring_equilibrium: link, surface_friction, ..frictionless() };
    let mut rope = Rope::new(tuning, &xs, &ys);
    rope.set_weight(0, loads[0], 0.0, 0.0);
    rope.set_weight(50, loads[1], 0.0, 0.0);
    world(rope, [Obstacle::new(&[0.0], &[0.0], 60.0, false)])
}

#[test]
fn atwoods_machine_runs_at_its_rate() {
    let mut world = atwood(0.0, [0.2, 0.3]);
    let rope = run(&mut world, 1.0);
    // The rope's own weight moves to the heavy side as it runs, so the travel is a cosh and not a parabola.
    let per_px = 2.0 * 0.004 / rope.tuning.spring_equilibrium;
    let rate = (G * per_px / (0.5 + 51.0 * 0.004)).sqrt();
    assert_near((rope.y[50] - rope.y[0]) / 2.0, 0.1 / per_px * (rate.cosh() - 1.0), 0.01);
}

#[test]
fn a_capstan_holds_up_to_its_ratio() {
    let ratio = (0.3 * std::f64::consts::PI).exp();
    for (share, holds) in [(0.85, true), (1.15, false)] {
        let mut world = atwood(0.3, [1.0, share * ratio]);
        // Drag stills the bounce of the loads.
        (world.ropes[0].drag[0], world.ropes[0].drag[50]) = (20.0, 20.0);
        let before = run(&mut world, 0.7).y[50];
        let slid = run(&mut world, 0.3).y[50] - before;
        assert_eq!(slid < 0.05, holds, "{slid} px at {share} of the ratio");
    }
}

#[test]
fn a_buried_rope_comes_out_by_the_nearest_side_and_is_not_launched() {
    let mut world = world(line(Tuning { gravity: 0.0, ..frictionless() }, [0.0, 8.0], [80.0, 8.0], 5), [slab(0.0)]);
    let rope = run(&mut world, 2.0);
    assert!(rope.y[2] < -1.99 && rope.vy[2].abs() < 2.0, "{} at {}", rope.y[2], rope.vy[2]);
}

#[test]
fn a_thin_peg_stops_a_fast_rope_and_a_fast_peg_takes_a_rope_along() {
    for speed in [300.0, 3000.0, 10_000.0] {
        for peg_moves in [false, true] {
            let rope = line(Tuning { gravity: 0.0, ..frictionless() }, [-207.0, 0.0], [193.0, 0.0], 21);
            let rope = thrown(rope, 0.0, if peg_moves { 0.0 } else { speed });
            let mut world = world(rope, [Obstacle::new(&[0.0], &[20.0], 1.0, false)]);
            while world.steps / 60.0 * speed < 150.0 {
                let up = if peg_moves { (world.steps + 1.0) / 60.0 * speed } else { 0.0 };
                world.obstacles[0].move_to(0.0, -up, 1.0, 0.0);
                world.step();
            }
            let highest = world.ropes[0].y.iter().copied().fold(f64::INFINITY, f64::min);
            assert!(highest < world.obstacles[0].y[0], "{speed} px/s, {peg_moves}: {highest}");
        }
    }
}

#[test]
fn a_soft_obstacle_bends_grass_and_lets_it_go() {
    for speed in [60.0, 600.0, 4000.0] {
        let tuning = Tuning { shape_hz: 3.0, gravity_scale: 0.0, ..Tuning::new() };
        let mut foot = Obstacle::new(&[-40.0], &[-20.0], 10.0, false);
        foot.is_soft = true;
        let mut world = world(pinned(line(tuning, [0.0; 2], [0.0, -30.0], 5)), [foot]);
        let mut bent = 0.0_f64;
        while world.obstacles[0].x[0] < 60.0 || world.steps < 20.0 {
            world.obstacles[0].move_to(world.steps / 60.0 * speed, 0.0, 1.0, 0.0);
            bent = bent.max(run(&mut world, 1.0 / 60.0).x[4].abs());
        }
        assert!(bent > 3.0 && run(&mut world, 2.0).x[4].abs() < 0.1, "{bent} px at {speed} px/s");
    }
}

#[test]
fn reeling_a_load_round_a_corner_is_cheap_and_keeps_out() {
    let xs: Vec<f64> = (0..21).map(|i| (f64::from(i) * 20.0 - 198.0).min(2.0)).collect();
    let ys: Vec<f64> = (0..21).map(|i| (f64::from(i) * 20.0 - 202.0).max(-2.0)).collect();
    let mut rope = pinned(Rope::new(Tuning { stiffness: 1e5, ..Tuning::new() }, &xs, &ys));
    rope.set_weight(20, 10.0, 0.0, 0.0);
    rope.reel_speed = -100.0;
    let (mut world, mut solves) = (world(rope, [block(-400.0, 0.0, 0.0, 400.0)]), 0);
    for _ in 0..110 {
        let rope = run(&mut world, 1.0 / 60.0);
        solves = rope.solves.max(solves);
        assert!(!rope.was_held_back && (0..21).all(|i| rope.x[i] > 0.0 || rope.y[i] < 0.0));
    }
    assert!(world.ropes[0].y[20] < 40.0 && solves < 60, "{} px, {solves} solves", world.ropes[0].y[20]);
}
