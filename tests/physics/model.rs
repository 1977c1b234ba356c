//! Springs, gravity, drag, walls and tearing.

use std::f64::consts::PI;

use ropelab::{Action, SimError, Vec2, World};

use crate::support::*;

#[test]
fn a_hanging_rope_extends_by_the_weight_below_each_link() {
    for (links, mass, k) in [(20, 0.05, 100.0), (7, 1.0, 2500.0), (60, 0.01, 1e5)] {
        for hz in [30, 60, 240] {
            let physics = format!("node_mass: {mass}, stiffness: {k}, air_friction: {}, step_hz: {hz}", 4.0 * mass);
            let mut world = world(&physics, &hung((0.0, 20.0 * links as f64), links));
            world.run(12.0);
            let n = links as f64;
            assert_percent(world.tip().y - 20.0 * n, mass * G * n * (n + 1.0) / (2.0 * k), 0.1);
        }
    }
}

#[test]
fn every_force_solver_agrees_on_a_hanging_rope() {
    for solver in ["Classic, substeps: 4", "Verlet, substeps: 4, iterations: 20"] {
        let mut world = world(&format!("solver: {solver}, stiffness: 100, air_friction: 0.2"), &hung((0.0, 200.0), 10));
        world.run(10.0);
        assert_percent(world.tip().y - 200.0, 0.05 * G * 55.0 / 100.0, 0.1);
        assert_percent(world.first().link(0).unwrap().tension, 10.0 * 0.05 * 9.81, 0.1);
    }
}

#[test]
fn a_heavy_load_stretches_a_light_rope_only_as_its_stiffness_says() {
    let physics = "node_mass: 0.01, stiffness: 1e6, spring_equilibrium: 10, spring_damping: 1e5";
    let mut world = world(physics, &(hung((0.0, 500.0), 50) + &weight_on(50, 100.0)));
    world.run(5.0);
    let expected = (100.0 * 50.0 + 0.01 * 50.0 * 51.0 / 2.0) * G / 1e6;
    assert_within(expected, 4.92, 0.005);
    assert_percent(world.tip().y - 500.0, expected, 0.1);
}

#[test]
fn a_slack_rope_settles_into_a_catenary_and_stays() {
    let scene = "ropes: [(path: [(0, 0), (400, 300), (800, 0)], nodes: 101)],".to_owned() + &both_ends(800.0, 100);
    let mut world = world("stiffness: 1e7, spring_equilibrium: 10, air_friction: 0.15", &scene);
    world.run(15.0);
    // The catenary a·cosh(x/a) has length 2a·sinh(span/2a).
    let a = (0..200).fold(300.0_f64, |a, _| 400.0 / (500.0 / a).asinh());
    let sag = a * ((400.0 / a).cosh() - 1.0);
    assert_within(sag, 265.4, 0.05);
    assert_percent(world.node(50).position.y, sag, 0.5);
    let settled = world.positions();
    world.watch(10.0, |world| assert_below(furthest_apart(&settled, &world.positions()), 0.01));
}

#[test]
fn a_pendulum_keeps_its_period_and_its_energy() {
    let angle = PI / 6.0;
    let scene = hung((200.0 * angle.sin(), 200.0 * angle.cos()), 20) + &weight_on(20, 50.0);
    let mut world = world("node_mass: 0.001, stiffness: 1e7, spring_equilibrium: 10", &scene);
    let start = world.energy().total();
    let swing = world.record(10.0, |world| world.tip().x);
    let expected = 2.0 * PI * (200.0 / G).sqrt() * (1.0 + angle.powi(2) / 16.0 + 11.0 * angle.powi(4) / 3072.0);
    assert_within(expected, 2.886, 0.001);
    assert_percent(period(&swing) / 60.0, expected, 0.5);
    assert_below(start - world.energy().total(), 0.02 * 50.0 * 9.81 * 2.0 * (1.0 - angle.cos()));
}

/// 5 m, 1 kg and 50 links, released level.
fn swing(physics: &str, load: &str) -> World {
    let physics = format!("node_mass: 0.02, stiffness: 1e7, spring_equilibrium: 10, {physics}");
    world(&physics, &(hung((500.0, 0.0), 50) + load))
}

#[test]
fn the_wrecking_ball_holds_its_length_and_its_energy() {
    let mut world = swing("", &weight_on(50, 100.0));
    let (start, mut near_bottom) = (world.energy().total(), Vec::new());
    world.watch(10.0, |world| {
        assert_below(world.length(), 505.0);
        assert_below(world.energy().total(), start + 1e-3);
        if world.tip().x.abs() < 50.0 {
            near_bottom.push(world.first().link(25).unwrap().tension);
        }
    });
    assert_below(start - world.energy().total(), 0.02 * 100.5 * 9.81 * 5.0);
    // Falling from level gives v² = 2gL, so the rope bears three times the weight.
    assert_percent(near_bottom.iter().sum::<f64>() / near_bottom.len() as f64, 3.0 * 100.3 * 9.81, 2.0);
}

#[test]
fn a_swinging_chain_reports_its_true_tension_and_does_not_tear() {
    let mut world = swing("tear_force: 100", "");
    let tensions = world.record(10.0, World::top_tension);
    assert!(world.first().links().all(|link| link.intact));
    // There is no closed form for the peak, which comes as the tip whips round.
    assert_percent(most(tensions), 44.0, 15.0);
}

#[test]
fn a_falling_node_reaches_terminal_speed_and_the_speed_of_the_wind() {
    for solver in ["Implicit", "Classic", "Verlet"] {
        let physics = format!("solver: {solver}, node_mass: 0.3, stiffness: 1, air_friction: 0.6, wind: -120");
        let mut world = world(&physics, &rope((0.0, 0.0), (0.0, 0.0), 0));
        world.run(8.0);
        assert_percent(world.node(0).velocity.y, 0.3 * G / 0.6, 0.01);
        assert_percent(world.node(0).velocity.x, -120.0, 0.01);
    }
}

/// 200 links of 10 px under 25,000 kg·px/s², with smooth bumps of (node, height) that start at rest.
fn taut_string(bumps: &[(f64, f64)]) -> World {
    let height = |i: f64| bumps.iter().map(|(at, height)| height * (-((i - at) / 8.0).powi(2)).exp()).sum::<f64>();
    let path: Vec<_> = (0..=200).map(|i| format!("({}, {})", 10 * i, height(f64::from(i)))).collect();
    let scene = format!("ropes: [(path: [{}])], {}", path.join(","), both_ends(2000.0, 200));
    world("gravity: 0, node_mass: 1, stiffness: 5000, spring_equilibrium: 5", &scene)
}

/// In nodes a second.
fn pulse_speed() -> f64 {
    (5000.0 * (10.0 - 5.0) * 10.0 / 1.0_f64).sqrt() / 10.0
}

/// The (node, height) that is furthest from level, among some nodes.
fn crest(world: &World, nodes: std::ops::Range<usize>) -> (f64, f64) {
    let heights = nodes.map(|i| (i as f64, world.node(i).position.y));
    heights.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap()
}

#[test]
fn a_pulse_travels_at_the_wave_speed_and_returns_inverted() {
    let mut world = taut_string(&[(100.0, 4.0)]);
    world.run(1.2);
    let (node, height) = crest(&world, 100..200);
    assert_percent((node - 100.0) / 1.2, pulse_speed(), 5.0);
    assert_percent(height, 2.0, 10.0);
    world.run(150.0 / pulse_speed() - 1.2);
    let (node, height) = crest(&world, 100..200);
    assert_within(node, 150.0, 5.0);
    assert_percent(height, -2.0, 15.0);
}

#[test]
fn pulses_add_and_opposite_ones_cancel_as_they_pass() {
    let meet = |second: f64| {
        let mut world = taut_string(&[(60.0, 4.0), (140.0, second)]);
        world.run(40.0 / pulse_speed());
        world
    };
    assert_percent(crest(&meet(4.0), 80..121).1, 4.0, 5.0);
    let mut opposite = meet(-4.0);
    // The step rounds and disperses each pulse a little, so they do not match exactly.
    assert_below(crest(&opposite, 80..121).1.abs(), 0.3);
    opposite.run(20.0 / pulse_speed());
    assert_percent(crest(&opposite, 110..135).1, 2.0, 10.0);
}

#[test]
fn a_dropped_rope_rises_by_the_square_of_its_bounce() {
    for (percent, rise) in [(100.0, 100.0), (50.0, 25.0), (80.0, 64.0), (0.0, 0.0)] {
        for floor in ["walls: (floor: 102)", "obstacles: [(shape: Rect(size: (900, 40)), at: (100, 122))]"] {
            let mut world = world(&format!("bounce_percent: {percent}"), &(rope((0.0, 0.0), (200.0, 0.0), 10) + floor));
            let heights = world.record(10.0, |world| 100.0 - world.node(5).position.y);
            assert_within(most(heights[30..80].iter().copied()), rise, 3.0);
            assert_below(most(heights.iter().copied()), 100.0);
            assert_below(-least(heights), 0.011);
            if percent < 100.0 {
                let rested = world.positions();
                assert_within(rested[5].y, 100.0, 1e-3);
                world.watch(5.0, |world| assert_below(furthest_apart(&rested, &world.positions()), 1e-6));
            }
        }
    }
}

#[test]
fn short_links_push_out_as_springs_and_stay_put_as_elastic() {
    for solver in ["Implicit", "Classic", "Verlet"] {
        for end in [50.0, 99.0] {
            let after = |spring: &str| {
                let physics =
                    format!("solver: {solver}, gravity: 0, stiffness: 10, air_friction: 0.3, spring: {spring}");
                let mut world = world(&physics, &rope((0.0, 0.0), (end, 0.0), 5));
                world.run(8.0);
                world.length()
            };
            assert_percent(after("Spring"), 100.0, 0.01);
            assert_within(after("Elastic"), end, 1e-9);
        }
    }
}

#[test]
fn a_link_of_no_length_opens_under_its_load() {
    for solver in ["Implicit", "Classic", "Verlet"] {
        let physics = format!("solver: {solver}, spring_equilibrium: 0, stiffness: 100, node_mass: 1, air_friction: 5");
        let mut world = world(&physics, &hung((0.0, 0.0), 1));
        world.run(8.0);
        assert_within(world.tip().distance(Vec2::new(0.0, G / 100.0)), 0.0, 1e-3);
    }
}

#[test]
fn a_damped_link_creeps_back_with_time_constant_damping_over_stiffness() {
    let mut world = world("gravity: 0, node_mass: 1, stiffness: 100, spring_damping: 500", &hung((60.0, 0.0), 1));
    world.run(5.0);
    assert_percent(world.length() - 20.0, 40.0 / 1.0_f64.exp(), 0.5);
}

#[test]
fn link_damping_does_not_slow_a_swing() {
    let mut world = swing("spring_damping: 1e6", &weight_on(50, 100.0));
    let start = world.energy().total();
    world.run(10.0);
    assert_below(start - world.energy().total(), 0.02 * 100.5 * 9.81 * 5.0);
}

/// Eases gravity on under a loaded rope whose top link will bear `share` of the limit.
fn tears_under_load(solver: &str, stiffness: f64, by_force: bool, share: f64) -> Vec<usize> {
    let pull = (10.0 + 10.0 * 0.05) * G / share;
    let limit = if by_force {
        format!("tear_force: {}", pull / 100.0)
    } else {
        format!("tear_distance: {}", 20.0 + pull / stiffness)
    };
    let physics = format!("solver: {solver}, gravity: 0, stiffness: {stiffness}, spring_damping: 5, {limit}");
    let mut world = world(&physics, &(hung((0.0, 200.0), 10) + &weight_on(10, 10.0)));
    let (mut tuning, mut tears) = (*world.physics(), Vec::new());
    for step in 0..=1200 {
        tuning.gravity = G * (0.5 - 0.5 * (PI * f64::from(step) / 1200.0).cos());
        world.set_physics(&tuning).unwrap();
        tears.extend(world.tears(1.0 / 60.0));
    }
    tears.extend(world.tears(3.0));
    tears
}

#[test]
fn a_rope_holds_just_under_its_limit_and_snaps_once_just_over_it() {
    let tunings = [("Implicit", 1e3), ("Implicit", 1e7), ("Classic, substeps: 16", 1e3), ("Verlet, substeps: 16", 1e3)];
    for (solver, stiffness) in tunings {
        for by_force in [false, true] {
            assert_eq!(tears_under_load(solver, stiffness, by_force, 0.98), [0; 0], "{solver} {stiffness}");
            assert_eq!(tears_under_load(solver, stiffness, by_force, 1.02), [0], "{solver} {stiffness}");
        }
    }
}

#[test]
fn a_weak_rope_does_not_stop_a_falling_weight_before_it_tears() {
    let scene = "ropes: [(path: [(0, 0), (0, 200)], nodes: 11, velocity: (0, 1000))],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],";
    let mut world = world("gravity: 0, stiffness: 1e7, tear_force: 100", &(scene.to_owned() + &weight_on(10, 100.0)));
    assert_eq!(world.tears(0.5), [0]);
    assert_percent(world.node(10).velocity.y, 1000.0, 1.0);
}

#[test]
fn classic_is_exactly_the_textbook_formula() {
    let (k, mass, drag, damping, rest, h, floor) = (1.0, 0.1, 0.03, 0.02, 20.0, 1.0 / 50.0, 150.0);
    let physics = format!(
        "solver: Classic, step_hz: 50, stiffness: {k}, node_mass: {mass}, air_friction: {drag}, spring_damping: {damping},
         bounce_percent: 70, radius: 0"
    );
    let mut world = world(&physics, &(hung((120.0, 30.0), 5) + &format!("walls: (floor: {floor})")));
    let (mut x, mut v, mut bounces) = (world.positions(), [Vec2::ZERO; 6], 0);
    for _ in 0..100 {
        let mut force = v.map(|v| Vec2::new(0.0, mass * G) - v * drag);
        for i in 0..5 {
            let n = (x[i + 1] - x[i]) / x[i].distance(x[i + 1]);
            let pull = n * (k * (x[i].distance(x[i + 1]) - rest) + damping * n.dot(v[i + 1] - v[i]));
            (force[i], force[i + 1]) = (force[i] + pull, force[i + 1] - pull);
        }
        for i in 1..6 {
            v[i] += force[i] / mass * h;
            x[i] += v[i] * h;
            if x[i].y > floor {
                (x[i].y, v[i].y, bounces) = (floor, -0.7 * v[i].y, bounces + 1);
            }
        }
        world.step().unwrap();
        assert_below(furthest_apart(&x, &world.positions()), 1e-9);
    }
    assert!(bounces > 0);
}

#[test]
fn classic_diverges_exactly_past_its_stated_limit_and_names_the_cure() {
    for walls in ["", "walls: (left: -500, right: 500, floor: 900, ceiling: -100)"] {
        // With no friction the limit is k = m/h² = 180.
        let with = |k: f64| world(&format!("solver: Classic, stiffness: {k}"), &(hung((0.0, 800.0), 40) + walls));
        let mut calm = with(170.0);
        assert!(calm.physics().stability().unwrap().is_stable());
        calm.run(10.0);

        let mut wild = with(190.0);
        assert_eq!(wild.physics().stability().unwrap().substeps_needed, Some(2));
        let error = (0..600).find_map(|_| wild.step().err()).unwrap();
        assert!(matches!(error, SimError::Diverged { .. }));
        assert!(error.to_string().contains("raise `substeps` to 2"), "{error}");
        let stopped = wild.hash();
        assert_below(wild.length(), 2000.0);
        assert_eq!((wild.step(), wild.hash()), (Err(error), stopped));

        let mut cured = *wild.physics();
        cured.substeps = 2;
        wild.set_physics(&cured).unwrap();
        wild.run(5.0);
    }
}

#[test]
fn a_clamped_stiff_rope_droops_as_a_cantilever() {
    for solver in ["Implicit", "Classic, substeps: 200", "Verlet, substeps: 50"] {
        let anchors = "anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (20, 0), holds: (rope: 0, node: 1))]";
        let physics = format!("solver: {solver}, bend_stiffness: 200, air_friction: 0.6, stiffness: 1e5");
        let mut world = world(&physics, &(rope((0.0, 0.0), (140.0, 0.0), 7) + anchors));
        world.run(3.0);
        // The joint with n nodes beyond it turns by m·g·l·n(n + 1)/2B, which lowers the tip by n·l times that.
        let droop: f64 = (1..=6).map(f64::from).map(|n| 0.05 * G * 20.0 * n * (n + 1.0) / 2.0 / 200e4 * n * 20.0).sum();
        assert_percent(world.tip().y, droop, 1.0);
    }
}

#[test]
fn energy_is_shown_by_kind_and_a_hanging_rope_has_none_below_zero() {
    let mut world = world("stiffness: 30, air_friction: 0.1", &(hung((400.0, 0.0), 20) + &weight_on(20, 0.5)));
    world.doing(Action::Pluck { rope: 0, along: 0.5, velocity: Vec2::new(0.0, 300.0) });
    world.watch(10.0, |world| {
        assert!(world.first().energies().all(|energy| energy.gravitational >= 0.0));
        let springs: f64 = world.first().links().map(|link| link.tension * link.tension / (2.0 * 30.0)).sum();
        assert_percent(world.energy().spring, springs, 1e-6);
    });
}
