//! Where the energy goes. In each scene a closed form gives one item, and little may be left for the solver.

use std::ops::Range;

use ropelab::{Action, EnergyFlow, Preset, World};

use crate::support::*;

const GRAVITY: f64 = G / 100.0;
const STIFF: &str = "stiffness: 1e6, spring_damping: 2000, node_mass: 0.001";

fn flow_over(seconds: f64, mut world: World, begin: impl FnOnce(&mut World)) -> (EnergyFlow, World) {
    world.measure_energy_flow();
    begin(&mut world);
    world.run(seconds);
    (world.energy_flow().unwrap(), world)
}

/// Checks one item against its closed form at several rates, to a share of it that also bounds the solver's part.
fn check(
    physics: &str,
    scene: &str,
    seconds: Range<f64>,
    tolerance: f64,
    item: impl Fn(EnergyFlow, &World) -> (f64, f64),
) {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (144, 1), (30, 8)]) {
        let mut world = world(&format!("{rate}, {physics}"), scene);
        world.run(seconds.start);
        let (flow, world) = flow_over(seconds.end - seconds.start, world, |_| {});
        let (measured, expected) = item(flow, &world);
        misses.within(format!("{rate}: {flow:.3?}"), measured / expected, 1.0, tolerance);
        misses.within(format!("{rate}, solver: {flow:.3?}"), flow.lost_to_solver / expected, 0.0, tolerance);
    }
}

fn height_gained(world: &World, from: f64) -> f64 {
    (from - world.weight(WEIGHT).unwrap().position.y) / 100.0
}

#[test]
fn air_takes_all_of_a_swing() {
    let scene = hung((60.0, 80.0), 1) + "weights: [(mass: 2, holds: (rope: 0, node: 1), drag: 2)]";
    let physics = format!("{STIFF}, spring_equilibrium: 100");
    check(&physics, &scene, 0.0..10.0, 0.02, |flow, _| (flow.lost_to_air, 2.0 * GRAVITY * 0.2));
}

#[test]
fn a_damper_takes_half_of_the_fall_of_a_load_on_a_spring() {
    let (scene, sag) = (hung((0.0, 20.0), 1) + &weight_on(1, 2.0), 2.0 * GRAVITY / 50.0);
    let physics = "stiffness: 50, spring_damping: 4, node_mass: 0.001";
    for solver in ["Implicit", "Verlet", "Classic"] {
        // The explicit solvers are of first order, so they get short steps.
        let substeps = if solver == "Implicit" { "" } else { ", physics: (substeps: 32)" };
        let scene = scene.replace("nodes: 2", &format!("nodes: 2{substeps}"));
        let physics = format!("{physics}, solver: {solver}");
        check(&physics, &scene, 0.0..8.0, 0.03, |flow, _| (flow.lost_to_damping, GRAVITY * sag));
    }
}

#[test]
fn a_floor_takes_all_of_a_bouncing_ball_or_crate_and_of_a_skid() {
    let floor = "walls: (floor: 0),";
    for thing in [
        "weights: [(mass: 3, radius: 10, at: (0, -410))]",
        "bodies: [(shape: Rect(size: (30, 20)), mass: 3, at: (0, -410))]",
    ] {
        check("bounce_percent: 50", &(floor.to_owned() + thing), 0.0..5.0, 0.05, |flow, _| {
            (flow.lost_to_contacts, 3.0 * GRAVITY * 4.0)
        });
    }
    let skid = floor.to_owned() + "weights: [(mass: 3, radius: 10, at: (0, -10), velocity: (500, 0))]";
    check("surface_friction: 0.5", &skid, 0.0..2.0, 0.02, |flow, _| (flow.lost_to_contacts, 0.5 * 3.0 * 25.0));
}

#[test]
fn what_lifts_a_load_does_the_work_of_its_weight() {
    let rises = |from: f64| format!("Path(keys: [(0, (0, {from})), (0.5, (0, {from})), (4.5, (0, {}))])", from - 100.0);
    let by_anchor = rope((0.0, 0.0), (0.0, 100.0), 5)
        + &format!("anchors: [(at: (0, 0), holds: (rope: 0, node: 0), driver: {})],", rises(0.0))
        + &weight_on(5, 10.0);
    let by_lift = format!(
        "weights: [(mass: 10, radius: 10, at: (0, 100))],
         obstacles: [(shape: Rect(size: (100, 20)), at: (0, 120), driver: {})]",
        rises(120.0)
    );
    // The rope's middle is pushed up between an anchor and its load, so the load rises twice as far.
    let by_peg = format!(
        "ropes: [(path: [(-10, 300), (-10, 0), (10, 0), (10, 100)], nodes: 22)], {}
         anchors: [(at: (-10, 300), holds: (rope: 0, node: 0))],
         obstacles: [(shape: Circle(radius: 7.9), at: (0, 10), driver: {})]",
        weight_on(21, 10.0),
        rises(10.0)
    );
    let by_knot = rope((0.0, 0.0), (0.0, 0.0), 0)
        + &format!("anchors: [(at: (0, 0), holds: (rope: 0, node: 0), driver: {})],", rises(0.0))
        + "bodies: [(shape: Circle(radius: 5), mass: 10)], attachments: [(a: Node(rope: 0, node: 0), b: Body(body: 0))]";
    let physics = format!("{STIFF}, surface_friction: 0, bounce_percent: 0");
    for (scene, metres) in [(by_anchor, 1.0), (by_lift, 1.0), (by_peg, 2.0), (by_knot, 1.0)] {
        check(&physics, &scene, 0.4..5.0, 0.03, |flow, _| (flow.work_done, 10.0 * GRAVITY * metres));
    }
}

#[test]
fn so_do_a_winch_and_the_pointer() {
    let mut misses = Misses::default();
    let scene = hung((0.0, 400.0), 20) + &weight_on(20, 10.0);
    let reel = |world: &mut World| world.reel(ROPE, -50.0).unwrap();
    let lift = |world: &mut World| {
        world.doing(Action::Point { to: (0.0, 0.0).into(), seconds: 0.0 });
        world.doing(Action::Grab { rope: 0, along: 0.0 });
        world.doing(Action::Point { to: (0.0, -200.0).into(), seconds: 4.0 });
    };
    for rate in rates(&[(60, 1), (144, 2)]) {
        for (reeling, begin) in [("Scale", &reel as &dyn Fn(&mut World)), ("Spool", &reel), ("Scale", &lift)] {
            let (flow, world) = flow_over(4.0, world(&format!("{rate}, {STIFF}, reeling: {reeling}"), &scene), begin);
            let lifted = 10.0 * GRAVITY * height_gained(&world, 400.0);
            misses.within(format!("{rate}, {reeling}: {flow:?}"), lifted, 10.0 * GRAVITY * 2.0, 4.0);
            misses.within(format!("{rate}, {reeling}: {flow:?}"), flow.work_done / lifted, 1.0, 0.03);
        }
    }
}

#[test]
fn wind_gives_twice_what_the_thing_that_it_carries_off_keeps() {
    let scene = "weights: [(mass: 2, at: (0, 0), drag: 2)]";
    check("gravity: 0, wind: 300", scene, 0.0..8.0, 0.02, |flow, _| (flow.work_done, 2.0 * 9.0));
    check("gravity: 0, wind: 300", scene, 0.0..8.0, 0.02, |flow, _| (flow.lost_to_air, 9.0));
}

#[test]
fn friction_on_a_peg_or_in_an_eye_takes_the_difference_of_the_tensions() {
    let (heavy, light, ratio) = (6.0, 1.0, (0.3 * std::f64::consts::PI).exp());
    let acceleration = GRAVITY * (heavy - ratio * light) / (heavy + ratio * light);
    let weights = format!(
        "weights: [(mass: {heavy}, radius: 0, holds: (rope: 0, node: 0)), (mass: {light}, radius: 0, holds: (rope: 0, node: 41))],"
    );
    let eye = "ropes: [(path: [(-1, 400), (0, 0), (1, 420)], nodes: 42)],
        attachments: [(a: Slide(rope: 0, along: 0.4878), b: World(at: (0, 0)), friction: 0.3)]";
    let peg = "ropes: [(path: [(-10, 400), (-10, 0), (10, 0), (10, 400)], nodes: 42)],
        obstacles: [(shape: Circle(radius: 7.9), at: (0, 10))]";
    // A node gets round this peg in a few steps, and slips further than the chords that are measured.
    for (over, tolerance) in [(eye, 0.05), (peg, 0.15)] {
        let physics = format!("{STIFF}, surface_friction: 0.3");
        check(&physics, &(weights.clone() + over), 0.3..1.0, tolerance, |flow, world| {
            let speed = world.weight(WEIGHT).unwrap().velocity.y / 100.0;
            let slid = 0.7 * (speed - 0.35 * acceleration);
            (flow.lost_to_contacts, (ratio - 1.0) * light * (GRAVITY + acceleration) * slid)
        });
    }
}

#[test]
fn a_cut_takes_what_its_link_held_and_retuning_is_work() {
    let scene = rope((0.0, 0.0), (50.0, 0.0), 1) + &both_ends(50.0, 1);
    let mut world = world("gravity: 0, stiffness: 1000", &scene);
    world.run(0.1);
    let held = 0.5 * 1000.0 * 0.3 * 0.3;
    let (flow, _) = flow_over(0.1, world, |world| {
        let mut physics = *world.physics();
        physics.stiffness *= 3.0;
        world.set_physics(&physics).unwrap();
        world.run(0.1);
        world.cut_across((25.0, -10.0), (25.0, 10.0)).unwrap();
    });
    let mut misses = Misses::default();
    misses.within("work", flow.work_done, 2.0 * held, 1e-6);
    misses.within("tears", flow.lost_to_tears, 3.0 * held, 1e-6);
    misses.within("solver", flow.lost_to_solver, 0.0, 1e-6);
}

#[test]
fn with_no_force_to_blame_the_loss_is_the_solvers() {
    let scene = hung((0.0, 40.0), 1) + &weight_on(1, 1.0);
    let (flow, _) = flow_over(10.0, world("gravity: 0, stiffness: 630, spring_damping: 0", &scene), |_| {});
    let others = [flow.work_done, flow.lost_to_air, flow.lost_to_damping, flow.lost_to_contacts, flow.lost_to_tears];
    assert_below(most(others.map(f64::abs)), 1e-9);
    // A 4 Hz spring loses nearly all of its 0.5·k·s² with `Fast`.
    Misses::default().within("solver", flow.lost_to_solver / (0.5 * 630.0 * 0.04), 1.0, 0.01);
}

#[test]
fn measuring_changes_no_built_in_preset_and_finds_no_force_that_makes_energy() {
    for name in Preset::built_in_names() {
        let mut plain = World::new(&Preset::built_in(name).unwrap()).unwrap();
        let (_, mut measured) = flow_over(1.0, plain.clone(), |_| {});
        plain.run(1.0);
        assert_eq!(measured.hash(), plain.hash(), "{name}");
        assert_eq!(plain.energy_flow(), None);
        for more_seconds in [0.0, 4.0] {
            measured.run(more_seconds);
            let flow = measured.energy_flow().unwrap();
            let losses = [flow.lost_to_air, flow.lost_to_damping, flow.lost_to_contacts, flow.lost_to_tears];
            let moved = losses.iter().sum::<f64>()
                + flow.work_done.abs()
                + flow.lost_to_solver.abs()
                + measured.energy().kinetic;
            assert!(losses.iter().all(|&loss| loss >= -0.02 * moved), "{name}: {flow:?}");
        }
    }
}

/// No loss is below 0 or above the sum of them all, by more than 5% of that sum.
fn check_shares(misses: &mut Misses, case: &str, flow: EnergyFlow) {
    let losses =
        [flow.lost_to_air, flow.lost_to_damping, flow.lost_to_contacts, flow.lost_to_tears, flow.lost_to_solver];
    let total: f64 = losses.iter().sum();
    losses.iter().for_each(|loss| misses.within(format!("{case}: {losses:.2?}"), loss / total, 0.5, 0.55));
}

#[test]
fn no_material_has_a_loss_below_nothing_or_above_the_total() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (144, 1)]) {
        for material in ["Hemp", "Nylon", "Steel", "Chain", "Bungee", "FishingLine"] {
            let mut preset = preset(&format!("{rate}, spring_equilibrium: 16"), &hung((300.0, 115.0), 20));
            preset.set_text("ropes.0.material", material).unwrap();
            let (flow, _) = flow_over(5.0, World::new(&preset).unwrap(), |_| {});
            check_shares(&mut misses, &format!("{rate}, {material}"), flow);
        }
    }
}

#[test]
fn the_wheels_of_a_belt_do_the_work_that_the_air_takes() {
    let mut misses = Misses::default();
    for rate in [60.0, 144.0] {
        let mut preset = Preset::built_in("belt-drive").unwrap();
        preset.physics.step_hz = rate;
        preset.scene.bodies.clear();
        let mut world = World::new(&preset).unwrap();
        world.run(1.0);
        let (flow, _) = flow_over(5.0, world, |_| {});
        // 61 nodes go at the speed of a rim of 53 px. The spans still flutter a little, which the air also takes.
        let drag = 61.0 * 0.01 * (0.53 * 100f64.to_radians()).powi(2) * 5.0;
        misses.within(format!("{rate}: {flow:.3?}"), flow.lost_to_air / drag, 1.0, 0.05);
        misses.within(format!("{rate}, solver: {flow:.3?}"), flow.lost_to_solver / drag, 0.0, 0.05);
    }
}

#[test]
fn water_takes_the_energy_of_a_crate_that_drops_into_it() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (144, 1), (240, 1)]) {
        for (density, height) in [(0.45, 70.0), (0.2, 40.0), (0.8, 150.0)] {
            let scene = format!(
                "bodies: [(shape: Rect(size: (70, 40)), mass: 1.5, at: (0, -{height}), relative_density: {density})],
                zones: [(shape: Rect(size: (900, 600)), at: (0, 300), density: 1, drag: 3)]"
            );
            let (flow, _) = flow_over(15.0, world(&rate, &scene), |_| {});
            check_shares(&mut misses, &format!("{rate}, density {density}"), flow);
            // It ends with its centre this far down, and has lifted the water that it displaces by half its draught.
            let (weight, draught) = (1.5 * GRAVITY, 0.4 * density);
            let released = weight * (height / 100.0 + draught - 0.2) - weight * 0.5 * draught;
            let lost = flow.lost_to_air + flow.lost_to_solver;
            misses.within(format!("{rate}, density {density}: {flow:.2?}"), lost / released, 1.0, 0.1);
        }
    }
}

#[test]
fn the_energy_of_a_throw_is_work() {
    let (scene, mut misses) = (hung((0.0, 200.0), 10) + &weight_on(10, 10.0), Misses::default());
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        for (to, seconds) in [((150.0, 50.0), 0.1), ((150.0, 50.0), 0.05), ((-60.0, 150.0), 0.3), ((0.0, 100.0), 0.1)] {
            let (flow, _) = flow_over(0.8, world(&format!("{rate}, air_friction: 0.02"), &scene), |world| {
                world.drag((0.0, 200.0), 0.0);
                world.doing(Action::GrabWeight { weight: 0 });
                world.run(0.1);
                world.drag(to, seconds);
                world.doing(Action::Release { velocity: None });
            });
            check_shares(&mut misses, &format!("{rate}, {to:?} in {seconds}"), flow);
        }
    }
}

#[test]
fn a_trolley_that_hits_the_end_of_its_cable_loses_its_energy_to_the_blow_however_taut_the_cable() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (144, 1), (30, 8)]) {
        for rest in [99.9, 99.0, 90.0] {
            let physics = format!("{rate}, {STIFF}, gravity: 0, spring_equilibrium: {rest}");
            let scene = "ropes: [(path: [(0, 0), (400, 0)], nodes: 5)],
                anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (400, 0), holds: (rope: 0, node: 4))],
                bodies: [(shape: Circle(radius: 5), mass: 10, at: (340, 0), velocity: (230, 0))],
                attachments: [(a: Slide(rope: 0, along: 0.85), b: Body(body: 0, at: (0, 0)))]";
            let (flow, world) = flow_over(1.0, world(&physics, scene), |_| {});
            // Where the cable is slackest, the trolley comes away with a little of its speed.
            let (case, brought) = (format!("{rate}, {rest} px: {flow:.3?}"), 0.5 * 10.0 * 2.3 * 2.3);
            misses.within(case.clone(), flow.lost_to_contacts / brought, 1.0, 0.05);
            // The stop is 1,000 times as stiff as a link, and its give is not counted as stored.
            misses.within(case, flow.lost_to_solver, 0.0, 0.01 * brought + 1e-3 * world.energy().spring);
        }
    }
}
