//! `accuracy: Fine` keeps quick motion and finds the peak of a shock, whatever the step rate and the scale.

use std::f64::consts::TAU;

use ropelab::{Accuracy, Action, Body, Event, Preset, Vec2, World};

use crate::support::*;

/// (steps a second, px a metre)
const SETTINGS: [(f64, f64); 5] = [(60.0, 100.0), (30.0, 1.0), (45.0, 32.0), (144.0, 5000.0), (500.0, 0.05)];
const GRAVITY: f64 = G / 100.0;

fn fine(physics: &str, scene: &str) -> World {
    world(&format!("accuracy: Fine, {physics}"), scene)
}

/// The keys that put a scene at some step rate and scale, with gravity in m/s².
fn setting((hz, metre): (f64, f64), gravity: f64) -> String {
    format!("step_hz: {hz}, pixels_per_metre: {metre}, gravity: {}, radius: {},", gravity * metre, 0.02 * metre)
}

/// The share of some energy that is lost in 10 s. None may be gained on the way.
fn lost_in_ten_seconds(mut world: World, joules: f64) -> f64 {
    let start = world.energy().total();
    let energies = world.record(10.0, |world| world.energy().total());
    assert_below(most(energies.iter().copied()) - start, 1e-6 * joules);
    (start - energies[energies.len() - 1]) / joules
}

fn peak(world: &World) -> f64 {
    world.first().peak_tension().unwrap_or(0.0)
}

/// A mass on a 1 m spring, let go 0.3 m out. Returns the world and its energy.
fn spring(at @ (_, metre): (f64, f64), hertz: f64, mass: f64) -> (World, f64) {
    let stiffness = mass * (TAU * hertz).powi(2);
    let physics =
        format!("{} node_mass: {mass}, stiffness: {stiffness}, spring_equilibrium: {metre}", setting(at, 0.0));
    (fine(&physics, &hung((0.0, 1.3 * metre), 1)), 0.5 * stiffness * 0.3 * 0.3)
}

#[test]
fn a_spring_keeps_its_energy_and_its_period() {
    for (at, mass) in SETTINGS.into_iter().zip([1.0, 0.001, 50.0, 3.0, 900.0]) {
        for (hertz, most_lost) in [(2.0, 0.02), (4.0, 0.2)] {
            let (world, joules) = spring(at, hertz, mass);
            assert_below(lost_in_ten_seconds(world, joules), most_lost);
        }
        let stretches = spring(at, 7.0, mass).0.record(3.0, |world| world.tip().y - at.1);
        assert_percent(period(&stretches) / at.0, 1.0 / 7.0, 3.0);
    }
}

#[test]
fn a_whirl_keeps_its_speed() {
    for at @ (_, metre) in SETTINGS {
        for (links, mass) in [(1, 1.0), (8, 20.0)] {
            let physics = format!(
                "{} node_mass: {mass}, stiffness: 1e7, spring_equilibrium: {}",
                setting(at, 0.0),
                metre / f64::from(links)
            );
            let mut world = fine(&physics, &hung((0.0, metre), links as usize));
            for node in 1..=links {
                let along = f64::from(node) / f64::from(links);
                world.apply_impulse(ROPE, along, (mass * 10.0 * metre * along, 0.0)).unwrap();
            }
            let joules = world.energy().kinetic;
            assert_below(lost_in_ten_seconds(world, joules), 0.03);
        }
    }
}

#[test]
fn a_chain_let_go_level_keeps_its_energy_as_its_tip_cracks() {
    for (at @ (_, metre), links) in SETTINGS.into_iter().zip([50, 50, 20, 35]) {
        // 5 m and 1 kg, whose centre can fall by half its length.
        let (mass, link) = (1.0 / f64::from(links), 5.0 * metre / f64::from(links));
        let physics = format!("{} node_mass: {mass}, stiffness: 1e7, spring_equilibrium: {link}", setting(at, GRAVITY));
        let world = fine(&physics, &hung((5.0 * metre, 0.0), links as usize));
        assert_below(lost_in_ten_seconds(world, GRAVITY * 2.5), 0.2);
    }
}

/// A mass that falls some metres before a light rope of 2 m catches it.
fn fall(at @ (_, metre): (f64, f64), (mass, stiffness, height, links): (f64, f64, f64, usize), more: &str) -> World {
    let (link, each) = (2.0 * metre / links as f64, stiffness * links as f64);
    let physics = format!(
        "{} node_mass: 1e-4, spring: Elastic, stiffness: {each}, spring_equilibrium: {link}, {more}",
        setting(at, GRAVITY)
    );
    fine(&physics, &(hung((0.0, (2.0 - height) * metre), links) + &weight_on(links, mass)))
}

#[test]
fn a_caught_mass_peaks_and_tears_as_its_energy_says() {
    // (kg, N/m of the whole rope, m fallen, links)
    let falls = [
        (10.0, 1e6, 0.96, 1),
        (10.0, 1e6, 1.0, 1),
        (10.0, 1e6, 1.04, 1),
        (10.0, 1e6, 0.0, 1),
        (1.0, 1e8, 0.5, 1),
        (70.0, 2e3, 1.5, 1),
        (20.0, 2e5, 0.46, 4),
        (500.0, 1e5, 0.02, 20),
    ];
    for (at, case @ (mass, stiffness, height, _)) in SETTINGS.into_iter().flat_map(|at| falls.map(|case| (at, case))) {
        let weight = mass * GRAVITY;
        let exact = weight + (weight * weight + 2.0 * weight * stiffness * height).sqrt();
        println!("{at:?} {case:?}");
        assert_percent(most(fall(at, case, "").record(1.0, peak)), exact, 5.0);
        assert_eq!(fall(at, case, &format!("tear_force: {}", 1.1 * exact)).tears(1.0), [0; 0]);

        let mut weak = fall(at, case, &format!("tear_force: {}", 0.9 * exact));
        let greatest = most(weak.record(1.0, peak));
        assert!(weak.first().links().any(|link| !link.intact));
        assert!(greatest >= 0.9 * exact, "it must have borne what tore it, but bore {greatest} N");
        // A longer rope's pieces fly back, and may snap taut harder still.
        if case.3 == 1 {
            assert_percent(greatest, 0.9 * exact, 3.0);
        }
    }
}

#[test]
fn every_solver_reports_the_peak_between_its_substeps_and_as_it_tears() {
    // 1 kg meets a 1e5 N/m link at 3 m/s. That lasts 0.01 s, so it is over before the first step is.
    let exact = 3.0 * 1e5_f64.sqrt();
    let scene =
        "ropes: [(path: [(0, 0), (0, 100)], velocity: (0, 300))], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]";
    for solver in ["Implicit", "Classic", "Verlet"] {
        let physics = format!(
            "solver: {solver}, substeps: 256, gravity: 0, node_mass: 1, stiffness: 1e5, spring: Elastic, spring_equilibrium: 100,"
        );
        let mut strong = world(&physics, scene);
        strong.step().unwrap();
        assert_eq!(strong.top_tension(), 0.0, "{solver}");
        assert_percent(peak(&strong), exact, 3.0);
        strong.step().unwrap();
        assert_eq!(peak(&strong), 0.0, "{solver}");

        let mut weak = world(&(physics + "tear_force: 500"), scene);
        weak.step().unwrap();
        assert!(matches!(weak.events(), [Event::Torn { .. }]), "{solver}");
        assert_within(peak(&weak), 510.0, 10.0);
    }
}

#[test]
fn drag_and_damping_take_what_they_should_and_cost_no_more() {
    // A 2 Hz spring's energy fades as e^(−ct/m), whichever of the two c is. After whole periods none of it is in transit.
    for physics in ["air_friction: 0.4", "spring_damping: 0.4"] {
        let spring = format!("gravity: 0, node_mass: 1, spring_equilibrium: 100, stiffness: {}", (2.0 * TAU).powi(2));
        let mut world = fine(&format!("{spring}, {physics}"), &hung((0.0, 130.0), 1));
        let start = world.energy().total();
        let solves = world.record(5.0, |world| world.effort().solves as f64);
        assert_percent(world.energy().total(), start * (-0.4_f64 * 5.0).exp(), 1.0);
        assert_eq!(most(solves[1..].iter().copied()), 2.0, "{physics}");
    }
}

#[test]
fn a_calm_rope_takes_one_solve_a_step_and_then_sleeps() {
    let mut world = fine("air_friction: 0.1", &hung((136.8, 375.9), 20));
    world.run(2.0);
    assert_eq!(most(world.record(5.0, |world| world.effort().solves as f64)), 1.0);
    world.run(20.0);
    assert!(world.first().is_asleep());
}

#[test]
fn a_smoothly_moving_anchor_gives_no_false_shocks() {
    // 10 kg on a stiff link follows a 1 Hz swing of 0.1 m, so it needs m(g + Aω²) at the most and m(g − Aω²) at the least.
    let (weight, swing) = (10.0 * GRAVITY, 10.0 * 0.1 * TAU * TAU);
    let scene = rope((0.0, 0.0), (0.0, 200.0), 1)
        + "anchors: [(at: (0, 0), holds: (rope: 0, node: 0), driver: Sine(amplitude: (0, 10), period: 1))]";
    for hz in [50, 60, 144] {
        let mut world = fine(
            &format!("step_hz: {hz}, node_mass: 10, spring_equilibrium: 200, stiffness: 1e7, spring_damping: 2000"),
            &scene,
        );
        world.run(1.0);
        assert_percent(most(world.record(2.0, peak)), weight + swing, 5.0);
        assert_within(least(world.record(2.0, |world| world.top_tension())), weight - swing, 0.05 * (weight + swing));
    }
}

#[test]
fn a_steady_reel_or_hand_lifts_with_the_weight() {
    let (physics, scene) = ("node_mass: 0.001, stiffness: 1e6, spring_damping: 5000", weight_on(20, 5.0));
    let mut reeled = fine(physics, &(hung((0.0, 400.0), 20) + &scene));
    reeled.doing(Action::Reel { rope: 0, speed: -100.0 });
    let mut led = fine(physics, &(rope((0.0, 0.0), (0.0, 400.0), 20) + &scene));
    led.doing(Action::Point { to: Vec2::ZERO, seconds: 0.0 });
    led.doing(Action::Grab { rope: 0, along: 0.0 });
    led.doing(Action::Point { to: Vec2::new(0.0, -300.0), seconds: 3.0 });
    for mut world in [reeled, led] {
        world.run(1.0);
        for tension in world.record(1.0, peak) {
            assert_percent(tension, 5.02 * GRAVITY, 1.0);
        }
        assert_percent(world.node(20).velocity.y, -100.0, 1.0);
    }
}

#[test]
fn a_body_that_a_game_hands_in_bounces_as_a_weight_does() {
    let (mass, stiffness) = (5.0, 5.0 * (2.0 * TAU).powi(2));
    let physics = format!("node_mass: 1e-4, spring_equilibrium: 100, stiffness: {stiffness}");
    let mut world = fine(&physics, &(hung((0.0, 100.0), 1) + &weight_on(1, mass)));
    let (mut at, mut velocity, mut depths) = (Vec2::new(0.0, 100.0), Vec2::ZERO, Vec::new());
    for _ in 0..600 {
        world.set_body(WEIGHT, Body::new(mass, at, velocity)).unwrap();
        world.step().unwrap();
        velocity += world.body_impulse(WEIGHT).unwrap() / mass + Vec2::new(0.0, G / 60.0);
        at += velocity / 60.0;
        depths.push(at.y - 100.0);
    }
    // Let go at rest length, it goes down to 2mg/k, and still does in the tenth second.
    assert_percent(most(depths[540..].iter().copied()), 2.0 * mass * G / stiffness, 2.0);
}

#[test]
fn a_bent_rod_rings_on() {
    // One free node beside two that are clamped: a spring of B/l², here at 3 Hz.
    let bend = (3.0 * TAU).powi(2) * 0.2 * 0.2;
    let scene = "ropes: [(path: [(0, 0), (20, 0), (40, 0)], velocity: (0, 20))],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (20, 0), holds: (rope: 0, node: 1))]";
    let mut world = fine(&format!("gravity: 0, node_mass: 1, stiffness: 1e6, bend_stiffness: {bend}"), scene);
    let sways = world.record(5.0, |world| world.tip().y);
    assert_percent(period(&sways) / 60.0, 1.0 / 3.0, 1.0);
    assert_percent(most(sways[240..].iter().copied()), 20.0 / (3.0 * TAU), 5.0);
}

#[test]
fn contacts_bounce_grip_and_make_no_energy() {
    for hz in [30, 60, 144] {
        for bounce in [0.0, 0.5, 0.9] {
            let physics = format!("step_hz: {hz}, bounce_percent: {}", 100.0 * bounce);
            let mut ball = fine(&physics, "walls: (floor: 210), weights: [(mass: 1, radius: 10, at: (0, 0))]");
            ball.run((400.0 / G).sqrt() + 0.06);
            let highest = most(ball.record(1.0, |world| 200.0 - world.weight(WEIGHT).unwrap().position.y));
            assert_within(highest, 200.0 * bounce * bounce, 6.0);
        }

        // Friction stops a slide in v²/2μg.
        let skid = "walls: (floor: 2), ropes: [(path: [(-200, 0), (0, 0)], nodes: 11, velocity: (400, 0))]";
        let mut skid = fine(&format!("step_hz: {hz}, surface_friction: 0.5"), skid);
        skid.run(2.0);
        assert_percent(skid.tip().x, 400.0 * 400.0 / G, 2.0);

        let pegs = "walls: (floor: 300), obstacles: [(shape: Circle(radius: 3), at: (90, 80)), (shape: Rect(size: (60, 2)), at: (260, 150))],";
        let mut dropped =
            fine(&format!("step_hz: {hz}, surface_friction: 0.3"), &(rope((0.0, 0.0), (400.0, 0.0), 20) + pegs));
        let start = dropped.energy().total();
        dropped.watch(4.0, |world| {
            assert_below(world.energy().total(), start * (1.0 + 1e-6));
            assert!(world.effort().most_solves <= 1000 && world.effort().last_resorts == 0);
        });
    }
}

#[test]
fn one_fine_rope_leaves_the_others_fast() {
    let mut alone: Preset = preset("", &hung((400.0, 0.0), 20));
    alone.scene.ropes.push(alone.scene.ropes[0].clone());
    let mut mixed = alone.clone();
    mixed.scene.ropes[1].physics.accuracy = Some(Accuracy::Fine);
    let [mut alone, mut mixed] = [alone, mixed].map(|preset| World::new(&preset).unwrap());
    alone.run(2.0);
    mixed.run(2.0);
    assert_eq!(alone.positions(), mixed.positions());
    assert_ne!(alone.hash(), mixed.hash());
}

#[test]
fn a_rope_in_a_lane_gets_the_same_bits_as_in_the_full_solver() {
    let ropes = (0..9).map(|i| {
        let (x, damping, angle) = (1000 * i, i % 3 * 20, 0.15 * f64::from(i));
        let (dx, dy) = (f64::from(x) + 200.0 * angle.sin(), 200.0 * angle.cos());
        let driver = format!("Sine(amplitude: ({}, 0), period: 2)", i % 2 * 20);
        (
            format!("(path: [({x}, 0), ({dx}, {dy})], nodes: 11, physics: (spring_damping: {damping})),"),
            format!("(at: ({x}, 0), holds: (rope: {i}, node: 0), driver: {driver}),"),
        )
    });
    let (ropes, anchors): (String, String) = ropes.unzip();
    // Self collision keeps ropes out of lanes, and these never touch.
    let [(fast_path, in_lanes), (full, none)] = [false, true].map(|self_collision| {
        let physics = format!("air_friction: 0.02, self_collision: {self_collision}");
        let mut world = fine(&physics, &format!("ropes: [{ropes}], anchors: [{anchors}]"));
        let in_lanes: f64 = world.record(3.0, |world| world.effort().in_lanes as f64).iter().sum();
        (world.ropes().flat_map(|rope| rope.nodes()).map(|node| node.position).collect::<Vec<_>>(), in_lanes)
    });
    assert!(in_lanes > 300.0 && none == 0.0, "{in_lanes} and {none} substeps ran in lanes");
    assert_eq!(fast_path, full);
}

#[test]
fn the_fishing_line_holds_as_it_is_reeled_and_parts_when_it_is_pulled() {
    let mut world = World::new(&Preset::built_in("fishing-line").unwrap()).unwrap();
    for speed in [0.0, -100.0, 100.0, 0.0] {
        world.doing(Action::Reel { rope: 0, speed });
        assert_eq!(world.tears(2.0), [0; 0]);
    }
    world.doing(Action::Point { to: world.tip(), seconds: 0.0 });
    world.doing(Action::Grab { rope: 0, along: 1.0 });
    world.doing(Action::Point { to: Vec2::new(0.0, 150.0), seconds: 0.5 });
    assert_eq!(world.tears(0.5), [0; 0]);
    world.doing(Action::Point { to: Vec2::new(400.0, 300.0), seconds: 1.0 });
    assert_eq!(world.tears(1.0).len(), 1);
}

#[test]
fn the_bungee_jumper_clears_the_ground() {
    let preset = Preset::built_in("bungee").unwrap();
    let lowest = most(World::new(&preset).unwrap().record(5.0, |world| world.tip().y));
    assert_below(lowest + preset.scene.weights[0].radius, preset.scene.walls.floor.unwrap() - 1.0);
}
