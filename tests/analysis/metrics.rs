//! Each metric against a closed form. Where a rate of 600 Hz or more is asked for, it keeps the
//! solver's own error well under the tolerance, so that it is the metric that is tested.

use std::f64::consts::{PI, TAU};

use ropelab::analysis::Metric::*;
use ropelab::analysis::{Progress, Recorder, run};
use ropelab::{Preset, RopeId, World};

use crate::{G, assert_near, bridge, measured, one_link};

/// Let go at its rest length, a mass on a spring overshoots to twice its static extension m·g/k.
fn dropped_on_a_spring(more: &str) -> Preset {
    one_link((0.0, 100.0), &format!("spring_equilibrium=100 stiffness=40 step_hz=1000 {more}"))
}

fn with_take(mut preset: Preset, actions: &str) -> Preset {
    preset.take = Some(ron::from_str(&format!("(seconds: 1.0, actions: [{actions}])")).unwrap());
    preset
}

#[test]
fn stretch_and_tension_are_those_at_the_bottom_of_a_bounce() {
    assert_near(measured(&dropped_on_a_spring(""), 2.0, MaxStretchPercent), 2.0 * G / 40.0, 1e-3);
    assert_near(measured(&dropped_on_a_spring(""), 2.0, MaxTension), 2.0 * 9.81, 1e-3);
}

#[test]
fn energy_is_the_sum_of_its_parts_and_friction_takes_the_kinetic_part() {
    let text = "(physics: (node_mass: 2, air_friction: 1, gravity: 0, step_hz: 600),
        scene: (ropes: [(path: [(0, 0)], velocity: (300, 0))]))";
    let coasting = Preset::from_ron(text).unwrap();
    assert_near(measured(&coasting, 1.0, EnergyStart), 9.0, 1e-12);
    assert_near(measured(&coasting, 1.0, EnergyEnd), 9.0 * (-1.0_f64).exp(), 1e-3);

    let mut raised = one_link((0.0, 150.0), "spring_equilibrium=100 stiffness=40");
    raised.scene.walls.floor = Some(400.0);
    assert_near(measured(&raised, 0.0, EnergyStart), 9.81 * (4.0 + 2.5) + 0.5 * 40.0 * 0.25, 1e-9);
}

#[test]
fn a_spring_tears_once_as_it_passes_its_static_extension_a_quarter_period_in() {
    let weak = dropped_on_a_spring(&format!("tear_distance={}", 100.0 + G / 40.0));
    assert_eq!(measured(&weak, 1.0, Tears), Some(1.0));
    assert_near(measured(&weak, 1.0, TearTime), 0.5 * PI / 40.0_f64.sqrt(), 5e-3);
    // What is torn no longer counts as stretched.
    assert!(measured(&weak, 1.0, MaxStretchPercent).unwrap() < 1.01 * G / 40.0);
}

#[test]
fn a_cut_is_not_a_tear() {
    let cut = with_take(dropped_on_a_spring(""), "(0.2, Cut(from: (-9.0, 50.0), to: (9.0, 50.0)))");
    assert_eq!(measured(&cut, 1.0, Tears), Some(0.0));
    assert!(measured(&cut, 1.0, MaxTension).unwrap() < 9.81, "the take was not played");
}

#[test]
fn sag_is_that_of_a_catenary() {
    // Its length is 2a·sinh(span/2a), and its sag a·(cosh(span/2a) − 1).
    let a = (0..200).fold(300.0, |a: f64, _| 400.0 / (500.0 / a).asinh());
    assert_near(measured(&bridge(100), 10.0, Sag), a * ((400.0 / a).cosh() - 1.0), 5e-3);
}

#[test]
fn a_torn_rope_has_no_sag() {
    let mut preset = bridge(20);
    preset.physics.tear_force = Some(1e-3);
    assert!(measured(&preset, 0.0, Sag).is_some());
    assert_eq!(measured(&preset, 2.0, Sag), None);
}

#[test]
fn sag_is_measured_straight_down_from_a_sloping_line() {
    let sag_of =
        |path: &str| measured(&Preset::from_ron(&format!("(scene: (ropes: [(path: {path})]))")).unwrap(), 0.0, Sag);
    assert_eq!(sag_of("[(0, 0), (25, 70), (100, 100)]"), Some(45.0));
    assert_eq!(sag_of("[(0, 0), (50, -70), (100, 0)]"), Some(0.0));
    assert_eq!(sag_of("[(0, 0), (0.5, 50), (3, 100)]"), Some(0.0));
    assert_eq!(sag_of("[(0, 0), (0, 150), (0, 100)]"), Some(50.0));
    assert_eq!(sag_of("[(0, 0)]"), None);
}

#[test]
fn a_pendulums_period_grows_with_its_swing_as_the_elliptic_integral_says() {
    for degrees in [2.0_f64, 30.0, 60.0, 89.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let pendulum = one_link((200.0 * sin, 200.0 * cos), "spring_equilibrium=200 stiffness=1e7 step_hz=600");
        let half = (0.5 * degrees.to_radians()).cos();
        let mean = (0..8).fold((1.0, half), |(a, b): (f64, f64), _| (0.5 * (a + b), (a * b).sqrt())).0;
        assert_near(measured(&pendulum, 5.5, Period), TAU * (200.0 / G).sqrt() / mean, 1e-3);
    }
}

#[test]
fn a_vertical_bounce_has_the_period_of_its_spring_with_or_without_friction() {
    for friction in [0.0_f64, 0.5, 2.0] {
        let period = TAU / (40.0 - 0.25 * friction * friction).sqrt();
        assert_near(measured(&dropped_on_a_spring(&format!("air_friction={friction}")), 8.0, Period), period, 2e-3);
    }
}

#[test]
fn a_hanging_chain_swings_at_the_first_zero_of_bessels_function() {
    let text = "(physics: (spring_equilibrium: 4, stiffness: 1e6, air_friction: 0, step_hz: 240), scene: (
        ropes: [(path: [(0, 0), (20, 399.5)], nodes: 101)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]))";
    // Its nodes make it half a link longer than the continuous chain.
    let period = 2.0 * TAU / 2.404_825_6 * (402.0 / G).sqrt();
    assert_near(measured(&Preset::from_ron(text).unwrap(), 20.0, Period), period, 5e-3);
}

#[test]
fn the_period_is_that_of_the_free_swing_after_a_drag() {
    let resting = one_link((0.0, 200.0), "spring_equilibrium=200 stiffness=1e7 step_hz=600");
    let drag = "(0.0, Point(to: (0.0, 200.0))), (0.0, Grab(rope: 0, along: 1.0)),
        (0.0, Point(to: (12.0, 199.64), seconds: 1.0)), (3.0, Release(velocity: Some((0.0, 0.0))))";
    assert_near(measured(&with_take(resting, drag), 9.0, Period), TAU * (200.0 / G).sqrt(), 2e-3);
}

#[test]
fn a_creeping_spring_settles_when_its_exponential_reaches_a_pixel() {
    // The slow root of m·s² + c·s + k = 0, and the share of the first 50 px that it carries.
    let creeping = one_link((150.0, 0.0), "spring_equilibrium=100 stiffness=40 air_friction=41 gravity=0 step_hz=600");
    let (rate, share) = (1.0, 40.0 / 39.0);
    assert_near(measured(&creeping, 20.0, SettleTime), (50.0_f64 * share).ln() / rate, 1e-3);
    assert_eq!(measured(&creeping, 20.0, Period), None);
    assert_eq!(measured(&creeping, 2.0, SettleTime), None);
}

#[test]
fn a_damped_bounce_settles_when_it_last_leaves_the_pixel() {
    let (decay, turn) = (0.5_f64, 39.75_f64.sqrt());
    let offset = |t: f64| G / 40.0 * (-decay * t).exp() * ((turn * t).cos() + decay / turn * (turn * t).sin());
    let last = (0..30_000).map(|step| f64::from(step) / 1000.0).rfind(|&t| offset(t).abs() > 1.0).unwrap();
    assert_near(measured(&dropped_on_a_spring("air_friction=1"), 30.0, SettleTime), last, 1e-3);
}

#[test]
fn settle_time_and_period_are_the_same_at_any_scale() {
    let bouncing = |scale: f64| {
        let physics =
            format!("pixels_per_metre={} gravity={} spring_equilibrium={}", 100.0 * scale, G * scale, 100.0 * scale);
        one_link((0.0, 100.0 * scale), &format!("{physics} stiffness=40 air_friction=1"))
    };
    for (scale, metric) in [1e-4, 0.01, 100.0].into_iter().flat_map(|scale| [(scale, SettleTime), (scale, Period)]) {
        assert_near(measured(&bouncing(scale), 30.0, metric), measured(&bouncing(1.0), 30.0, metric).unwrap(), 1e-3);
    }
}

#[test]
fn a_swing_has_not_settled_even_where_it_turns() {
    let pendulum = one_link((8.0, 799.96), "spring_equilibrium=800 stiffness=1e7");
    for tenths in 5..120 {
        assert_eq!(measured(&pendulum, 3.0 + f64::from(tenths) / 10.0, SettleTime), None, "{tenths}");
    }
}

#[test]
fn what_does_not_apply_is_none() {
    let still = one_link((20.0, 0.0), "gravity=0");
    assert_eq!([SettleTime, Period, TearTime].map(|metric| measured(&still, 2.0, metric)), [Some(0.0), None, None]);
    assert_eq!(measured(&one_link((20.0, 0.0), "spring_equilibrium=0"), 1.0, MaxStretchPercent), None);
    assert_eq!(measured(&one_link((20.0, 0.0), "solver=Follow"), 1.0, MaxTension), None);
    let empty = Preset::from_ron("(scene: ())").unwrap();
    assert_eq!([MaxTension, Sag, Period, SettleTime].map(|metric| measured(&empty, 1.0, metric)), [None; 4]);
}

#[test]
fn a_recorder_fed_by_hand_agrees_with_a_run_and_outlives_its_rope() {
    let preset = dropped_on_a_spring("air_friction=1");
    let mut world = World::new(&preset).unwrap();
    let mut recorder = Recorder::new(&world, preset.scene.watched());
    for _ in 0..3000 {
        world.step().unwrap();
        recorder.record(&world);
    }
    let run = run(&preset, 3.0, &Progress::new()).unwrap();
    assert_eq!((recorder.metrics(&world), world.hash()), (run.metrics, run.hash));

    world.remove_rope(RopeId::new(0)).unwrap();
    world.step().unwrap();
    recorder.record(&world);
    assert_eq!(recorder.metrics(&world).get(Sag), None);
}

#[test]
fn the_work_less_the_losses_is_the_change_in_energy() {
    for name in ["waves", "obstacle-course", "crane"] {
        let metrics = run(&Preset::built_in(name).unwrap(), 1.0, &Progress::new()).unwrap().metrics;
        let of = |key: &str| metrics.get(key.parse().unwrap()).unwrap();
        let lost: f64 =
            ["air", "damping", "contacts", "tears", "solver"].map(|to| of(&format!("lost_to_{to}"))).iter().sum();
        assert!(of("lost_to_air") > 0.0, "{name}");
        assert!((of("energy_start") + of("work_done") - lost - of("energy_end")).abs() < 1e-6, "{name}: {metrics:?}");
    }
}
