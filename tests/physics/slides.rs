//! Eyes, pulleys and zip lines against closed forms.

use ropelab::{AttachmentId, BreakCause, End, RigidBodyId, Vec2, WeightId, World};

use crate::attachments::breaks;
use crate::support::*;

const BODY: RigidBodyId = RigidBodyId::new(0);
const SLIDE: AttachmentId = AttachmentId::new(0);

fn along(world: &World) -> f64 {
    let End::Slide { along, .. } = world.attachment(SLIDE).unwrap().a else { panic!("end a slides") };
    along
}

/// A light, stiff rope of this length.
fn cord(rate: &str, length: f64, links: usize) -> String {
    let count = links as f64;
    format!(
        "{rate}, spring_equilibrium: {}, stiffness: {}, spring_damping: {}, node_mass: {}, radius: 1",
        length / count,
        2e5 * count,
        200.0 * count,
        0.02 / count
    )
}

/// Two weights that hang 300 px below an eye at the origin, the first at the rope's head.
fn atwood(physics: &str, links: usize, [first, second]: [f64; 2], friction: f64) -> World {
    world(
        physics,
        &format!(
            "ropes: [(path: [(0, 300), (0, 0), (0, 300)], nodes: {})],
             weights: [(mass: {first}, radius: 0, holds: (rope: 0, node: 0)),
                       (mass: {second}, radius: 0, holds: (rope: 0, node: {links}))],
             attachments: [(a: Slide(rope: 0, along: 0.5), b: World(at: (0, 0)), friction: {friction})]",
            links + 1
        ),
    )
}

#[test]
fn two_weights_through_an_eye_accelerate_as_in_atwoods_machine() {
    let mut misses = Misses::default();
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        for (links, friction) in [(1, 0.0), (7, 0.0), (30, 0.0), (200, 0.0), (30, 0.1)] {
            let mut world = atwood(&cord(&rate, 600.0, links), links, [6.0, 3.0], friction);
            let solves = world.record(1.2, |world| world.effort().solves as f64);
            assert_below(
                solves.iter().sum::<f64>() / solves.len() as f64,
                if rate.contains("Fine") { 4.0 } else { 1.5 },
            );
            // The tension on the heavy side is e^μπ times that on the light side.
            let ratio = (friction * std::f64::consts::PI).exp();
            let acceleration = G * (6.0 - 3.0 * ratio) / (6.0 + 3.0 * ratio);
            let (case, weight) = ((&rate, links, friction), world.weight(WEIGHT).unwrap());
            misses.percent(case, weight.velocity.y, acceleration * 1.2, 2.0);
            misses.percent(case, weight.position.y - 300.0, 0.5 * acceleration * 1.2 * 1.2, 2.0);
            misses.percent(case, along(&world), weight.position.y / 600.0, 0.2);
            let tensions = 6.0 * (G - acceleration) + 3.0 * (G + acceleration);
            misses.percent(case, world.attachment(SLIDE).unwrap().force.y, tensions / 100.0, 5.0);
        }
    }
}

#[test]
fn a_heavy_chain_runs_through_an_eye_without_losing_energy() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (240, 1)]) {
        let physics = format!("{rate}, spring_equilibrium: 10, stiffness: 1e7, spring_damping: 1e3, node_mass: 0.1");
        let mut world = atwood(&physics, 60, [4.0, 2.0], 0.0);
        world.run(1.3);
        // 2 kg more hangs on one side, and 0.02 kg more for each px that the chain has run.
        let weight = world.weight(WEIGHT).unwrap();
        let run = weight.position.y - 300.0;
        misses.percent(&rate, weight.velocity.y, (2.0 * G * (2.0 * run + 0.01 * run * run) / 12.1).sqrt(), 2.0);
    }
}

#[test]
fn friction_in_an_eye_holds_up_to_the_capstan_ratio() {
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        let limit = (0.3 * std::f64::consts::PI).exp();
        let mut held = atwood(&cord(&rate, 600.0, 31), 31, [0.9 * limit, 1.0], 0.3);
        held.run(1.0);
        let before = along(&held);
        held.run(5.0);
        assert_within(600.0 * (along(&held) - before), 0.0, 0.01);
        assert!(held.first().is_asleep(), "{rate}");
    }
}

#[test]
fn the_end_of_a_rope_stops_at_an_eye() {
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        let mut world = atwood(&cord(&rate, 600.0, 30), 30, [6.0, 3.0], 0.0);
        world.watch(5.0, |world| assert!(world.weight(WEIGHT).unwrap().position.y < 610.0, "{rate}"));
        assert_below(world.weight(WeightId::new(1)).unwrap().position.length(), 0.01);
        assert_percent(world.attachment(SLIDE).unwrap().force.y, 9.02 * G / 100.0, 1.0);
    }
}

#[test]
fn a_tackle_of_two_slides_halves_the_travel_and_the_pull() {
    let mut misses = Misses::default();
    for (rate, links) in rates(&[(30, 1), (60, 1), (240, 1)]).iter().flat_map(|rate| [(rate, 14), (rate, 45)]) {
        // From a fixed end down to the block, up to an eye, and down to the hauling weight.
        let mut world = world(
            &cord(rate, 900.0, links),
            &format!(
                "ropes: [(path: [(0, 0), (0, 400), (0, 0), (0, 100)], nodes: {})],
                 anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
                 weights: [(mass: 8, radius: 0, holds: (rope: 0, node: {links}))],
                 bodies: [(shape: Circle(radius: 5), mass: 10, at: (0, 400))],
                 attachments: [(a: Slide(rope: 0, along: {}), b: Body(body: 0)),
                               (a: Slide(rope: 0, along: {}), b: World(at: (0, 0)))]",
                links + 1,
                4.0 / 9.0,
                8.0 / 9.0
            ),
        );
        world.run(1.0);
        let acceleration = G * (2.0 * 8.0 - 10.0) / (4.0 * 8.0 + 10.0);
        let block = world.rigid_body(BODY).unwrap();
        misses.percent((rate, links), -block.velocity.y, acceleration, 2.0);
        misses.percent((rate, links), 400.0 - block.position.y, 0.5 * acceleration, 2.0);
        misses.percent((rate, links), world.tip().y - 100.0, 2.0 * (400.0 - block.position.y), 0.5);
    }
}

/// A trolley of 70 kg at the top of a taut line that falls by 200 px in 600.
fn zip_line(rate: &str, links: usize, friction: f64) -> World {
    let count = links as f64;
    world(
        &format!(
            "{rate}, spring_equilibrium: {}, stiffness: {}, spring_damping: {}, node_mass: {}",
            0.99 * 600_f64.hypot(200.0) / count,
            5e5 * count,
            100.0 * count,
            1.0 / count
        ),
        &format!(
            "{} anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (600, 200), holds: (rope: 0, node: {links}))],
             bodies: [(shape: Circle(radius: 10), mass: 70, at: (30, 10))],
             attachments: [(a: Slide(rope: 0, along: 0.05), b: Body(body: 0), friction: {friction})]",
            rope((0.0, 0.0), (600.0, 200.0), links)
        ),
    )
}

#[test]
fn a_trolley_on_a_zip_line_falls_freely_along_it_and_stops_at_the_end() {
    let mut misses = Misses::default();
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        for (links, friction) in [(1, 0.0), (10, 0.0), (30, 0.0), (150, 0.0), (30, 0.2)] {
            let (mut world, case) = (zip_line(&rate, links, friction), (&rate, links, friction));
            let (mut fastest, mut furthest) = (0.0_f64, 0.0_f64);
            world.watch(5.0, |world| {
                let body = world.rigid_body(BODY).unwrap();
                (fastest, furthest) = (fastest.max(body.velocity.length()), furthest.max(body.position.x));
                assert_eq!(world.effort().last_resorts, 0, "{case:?}");
            });
            // Friction takes μ·mg for each px across.
            misses.percent(case, fastest, (2.0 * G * (190.0 - friction * 570.0)).sqrt(), 5.0);
            misses.within(case, furthest, 600.0, 0.1);
            misses.within(case, world.rigid_body(BODY).unwrap().position.distance(Vec2::new(600.0, 200.0)), 0.0, 0.1);
            misses.within(case, along(&world), 1.0, 1e-4);
        }
    }
}

#[test]
fn a_slide_comes_off_at_a_tear_and_keeps_its_speed() {
    for rate in rates(&[(60, 1), (240, 1)]) {
        // A ring falls down a hanging rope that is cut below it.
        let mut world = world(
            &cord(&rate, 600.0, 30),
            &format!(
                "{} bodies: [(shape: Circle(radius: 5), mass: 2, at: (0, 30))],
                 attachments: [(a: Slide(rope: 0, along: 0.05), b: Body(body: 0))]",
                hung((0.0, 600.0), 30)
            ),
        );
        let mut under_it = world.clone();
        world.cut(ROPE, 10).unwrap();
        assert_eq!(breaks(&mut world, 0.5), []);
        assert_eq!(breaks(&mut world, 0.2), [(0, BreakCause::CameOff)]);
        assert_percent(world.rigid_body(BODY).unwrap().velocity.y, 0.7 * G, 1.0);

        under_it.cut(ROPE, 1).unwrap();
        assert_eq!(breaks(&mut under_it, 0.1), [(0, BreakCause::CameOff)]);
    }
}

#[test]
fn an_eye_that_breaks_does_not_throw_its_rope() {
    for rate in rates(&[(60, 1)]) {
        let mut preset = preset(
            &cord(&rate, 600.0, 5),
            "ropes: [(path: [(-60, 294), (0, 0), (60, 294)], nodes: 6)],
             attachments: [(a: Slide(rope: 0, along: 0.5), b: World(at: (0, 0)))]",
        );
        preset.scene.attachments[0].break_force = Some(0.05);
        let mut world = World::new(&preset).unwrap();
        assert_eq!(breaks(&mut world, 0.2), [(0, BreakCause::Force)]);
        // It falls, and opens out at 1 m/s.
        assert_below(world.top_speed(), 0.2 * G + 200.0);
    }
}

#[test]
fn rings_on_a_slack_line_gather_at_its_lowest_point_and_rest() {
    for rate in rates(&[(60, 1), (144, 1)]) {
        let ring =
            |rope: usize, along: f64| format!("(a: Slide(rope: 0, along: {along}), b: Node(rope: {rope}, node: 0))");
        let ball = |x: f64| format!("(path: [({x}, 100)], physics: (node_mass: 2, air_friction: 4))");
        let mut world = world(
            &format!("{}, air_friction: 0.01", cord(&rate, 500.0, 25)),
            &format!(
                "ropes: [(path: [(0, 0), (75, 100), (325, 100), (400, 0)], nodes: 26), {}, {}, {}],
                 {} attachments: [{}, {}, {}]",
                ball(75.0),
                ball(150.0),
                ball(325.0),
                both_ends(400.0, 25),
                ring(1, 0.25),
                ring(2, 0.4),
                ring(3, 0.75)
            ),
        );
        world.watch(15.0, |world| {
            assert_eq!(world.effort().last_resorts, 0, "{rate}");
        });
        assert_below(most(world.attachments().map(|ring| ring.positions[1].distance(Vec2::new(200.0, 150.0)))), 1.0);
        assert!(world.first().is_asleep(), "{rate}");
    }
}

#[test]
fn two_ropes_hooked_through_each_other_share_one_point() {
    for rate in rates(&[(60, 1), (144, 1)]) {
        // A sling with a weight on each end, over a slack line.
        let mut world = world(
            &format!("{}, air_friction: 0.3", cord(&rate, 500.0, 25)),
            &format!(
                "ropes: [(path: [(0, 0), (200, 150), (400, 0)], nodes: 26), (path: [(130, 390), (200, 150), (200, 400)], nodes: 26)],
                 {} weights: [(mass: 3, radius: 0, holds: (rope: 1, node: 0)), (mass: 3, radius: 0, holds: (rope: 1, node: 25))],
                 attachments: [(a: Slide(rope: 0, along: 0.5), b: Slide(rope: 1, along: 0.5))]",
                both_ends(400.0, 25)
            ),
        );
        world.run(12.0);
        let state = world.attachment(SLIDE).unwrap();
        assert!(state.positions.iter().all(|at| at.distance(Vec2::new(200.0, 150.0)) < 1.0), "{rate}: {state:?}");
        assert_percent(-state.force.y, 6.02 * G / 100.0, 1.0);
    }
}

#[test]
fn a_slide_stops_at_a_knot() {
    for rate in rates(&[(60, 1), (144, 1)]) {
        let mut world = world(
            &format!("{}, air_friction: 0.01", cord(&rate, 400.0, 20)),
            &format!(
                "{} bodies: [(shape: Circle(radius: 5), mass: 2, at: (0, 30)), (shape: Circle(radius: 5), mass: 1, at: (-30, 200), drag: 2)],
                 attachments: [(a: Slide(rope: 0, along: 0.075), b: Body(body: 0)), (a: Node(rope: 0, node: 10), b: Body(body: 1, at: (30, 0)))]",
                hung((0.0, 400.0), 20)
            ),
        );
        world.run(6.0);
        assert_within(along(&world), 0.5, 1e-3);
    }
}

#[test]
fn a_run_with_slides_goes_on_from_a_snapshot_bit_for_bit() {
    for rate in rates(&[(60, 1)]) {
        let mut world = zip_line(&rate, 30, 0.05);
        world.run(0.7);
        let mut copy = world.clone();
        let kept = world.snapshot();
        world.run(1.0);
        world.restore(&kept);
        [&mut world, &mut copy].into_iter().for_each(|world| world.run(1.5));
        assert_eq!(world.hash(), copy.hash());
    }
}

#[test]
fn a_winch_hauls_through_an_eye_at_any_distance_from_it() {
    let mut misses = Misses::default();
    for (rate, reach) in rates(&[(60, 1), (144, 1)]).iter().flat_map(|rate| [(rate, 100.0), (rate, 13.0)]) {
        let mut world = world(
            &format!("{}, reeling: Spool, stretch_limit_percent: 5", cord(rate, 400.0, 20)),
            &format!(
                "ropes: [(path: [({}, 0), (0, 0), (0, {drop})], nodes: 21)],
                 anchors: [(at: ({0}, 0), holds: (rope: 0, node: 0))],
                 bodies: [(shape: Circle(radius: 5), mass: 10, at: (0, {drop}))],
                 attachments: [(a: Slide(rope: 0, along: {}), b: World(at: (0, 0))),
                               (a: Node(rope: 0, node: 20), b: Body(body: 0))]",
                -reach,
                reach / 400.0,
                drop = 400.0 - reach
            ),
        );
        for (speed, seconds, length) in [(-50.0, 4.0, 200.0), (50.0, 8.0, 600.0)] {
            world.reel(ROPE, speed).unwrap();
            world.run(seconds);
            let load = world.rigid_body(BODY).unwrap();
            misses.within((rate, reach), load.position.distance(Vec2::new(0.0, length - reach)), 0.0, 1.0);
            misses.percent((rate, reach), load.velocity.y, speed, 5.0);
            misses.percent((rate, reach), along(&world), reach / length, 1.0);
        }
    }
}

#[test]
fn an_end_that_stops_in_a_pulley_gives_the_true_peak_at_any_substep_count() {
    let scene = "ropes: [(path: [(-100, 300), (-100, 0), (100, 0), (100, 300)], nodes: 41)],
                 weights: [(mass: 2, radius: 1, holds: (rope: 0, node: 0)), (mass: 3, radius: 1, holds: (rope: 0, node: 40))],
                 attachments: [(a: Slide(rope: 0, along: 0.375), b: World(at: (-100, 0))),
                               (a: Slide(rope: 0, along: 0.625), b: World(at: (100, 0)))]";
    // After 3 m at g/5, the rope's 25 kN/m and 50 N·s/m stop 3 kg. Its pull then is that of a damped vibration.
    let (g, speed) = (G / 100.0, (2.0 * G / 500.0 * 3.0).sqrt());
    let (decay, turning) = (50.0 / 6.0_f64, (25e3 / 3.0 - (50.0 / 6.0_f64).powi(2)).sqrt());
    let pull = |t: f64| {
        let (cosine, sine) = (50.0 * speed - 0.6 * g, (25e3 * speed - decay * 50.0 * speed) / turning);
        3.0 * g + (-decay * t).exp() * (cosine * (turning * t).cos() + sine * (turning * t).sin())
    };
    let peak = most((0..300).map(|i| pull(1e-4 * f64::from(i))));
    for (hz, substeps) in [(60, 1), (60, 2), (60, 5), (60, 32)] {
        let keys =
            "accuracy: Fine, node_mass: 0.001, bounce_percent: 0, stiffness: 1e6, spring_damping: 2000, radius: 1";
        let mut strong = world(&format!("{keys}, step_hz: {hz}, substeps: {substeps}"), scene);
        assert_percent(most(strong.record(2.2, |world| world.first().peak_tension().unwrap())), peak, 5.0);
        for (share, tears) in [(0.95, true), (1.05, false)] {
            let keys = format!("{keys}, step_hz: {hz}, substeps: {substeps}, tear_force: {}", share * peak);
            assert_eq!(!world(&keys, scene).tears(2.2).is_empty(), tears, "{keys}");
        }
    }
}

#[test]
fn nodes_pass_through_a_very_light_pulley_with_no_spike() {
    let mut misses = Misses::default();
    for (mass, held_by) in
        [1.0, 0.01, 1e-4].into_iter().flat_map(|mass| [(mass, "World(at: (0, 0))"), (mass, "Node(rope: 1, node: 5)")])
    {
        let mut world = world(
            "accuracy: Fine, node_mass: 0.02, stiffness: 1e6, spring_damping: 2000, radius: 1",
            &format!(
                "ropes: [(path: [(0, 300), (0, 0), (0, 300)], nodes: 31), (path: [(0, -100), (0, 0)], nodes: 6)],
                 anchors: [(at: (0, -100), holds: (rope: 1, node: 0))], bodies: [(shape: Circle(radius: 2), mass: {mass})],
                 weights: [(mass: 2, radius: 0, holds: (rope: 0, node: 0)), (mass: 3, radius: 0, holds: (rope: 0, node: 30))],
                 attachments: [(a: Slide(rope: 0, along: 0.5), b: Body(body: 0)), (a: Body(body: 0), b: {held_by})]"
            ),
        );
        world.run(0.5);
        // Atwood's tension, with half of the rope's 0.6 kg on each side.
        let peak = most(world.record(1.0, |world| world.first().peak_tension().unwrap()));
        misses.percent((mass, held_by), peak, 2.0 * 2.3 * 3.3 / 5.6 * G / 100.0, 30.0);
    }
}
