//! Knots against closed forms, and how attachments are made and broken.

use ropelab::{
    Attachment, AttachmentId, BreakCause, End, Event, Preset, RigidBodyId, Rope, RopeId, Solver, Vec2, World,
};

use crate::support::*;

pub const BODY: RigidBodyId = RigidBodyId::new(0);
/// Gravity in m/s².
pub const G_METRES: f64 = G / 100.0;

pub fn force(world: &World, attachment: u32) -> Vec2 {
    world.attachment(AttachmentId::new(attachment)).unwrap().force
}

fn gap(world: &World, attachment: u32) -> f64 {
    let [a, b] = world.attachment(AttachmentId::new(attachment)).unwrap().positions;
    a.distance(b)
}

fn fastest(world: &World) -> f64 {
    let nodes = world.ropes().flat_map(|rope| rope.nodes()).map(|node| node.velocity.length());
    most(nodes.chain(world.rigid_bodies().map(|body| body.velocity.length())))
}

/// The attachments that break in so many seconds.
pub fn breaks(world: &mut World, seconds: f64) -> Vec<(u32, BreakCause)> {
    let mut broken = Vec::new();
    world.watch(seconds, |world| {
        broken.extend(world.events().iter().filter_map(|event| match *event {
            Event::Broke { attachment, cause, .. } => Some((attachment.get(), cause)),
            _ => None,
        }));
    });
    broken
}

#[test]
fn a_knot_to_the_world_or_between_two_halves_changes_nothing_in_a_swing() {
    for rate in rates(&[(30, 1), (60, 1), (240, 2)]) {
        let physics = format!("{rate}, stiffness: 1e5, spring_damping: 20, spring_equilibrium: 20, node_mass: 0.02");
        let mut whole = world(&physics, &(hung((120.0, 160.0), 10) + &weight_on(10, 2.0)));
        let mut tied = world(
            &physics,
            "ropes: [(path: [(60, 80), (120, 160)], nodes: 6), (path: [(0, 0), (60, 80)], nodes: 6)],
             weights: [(mass: 2, radius: 0, holds: (rope: 0, node: 5))],
             attachments: [(a: World(at: (0, 0)), b: Node(rope: 1, node: 0)),
                           (a: Node(rope: 1, node: 5), b: Node(rope: 0, node: 0))]",
        );
        // The knot has two nodes' mass.
        whole.add_weight(0.02, 0.0, ROPE.node(5)).unwrap();
        whole.run(3.0);
        tied.watch(3.0, |world| assert_below(gap(world, 0).max(gap(world, 1)), 1e-3));
        assert_below(whole.tip().distance(tied.tip()), 0.2);
    }
}

#[test]
fn three_ropes_at_a_knot_or_a_body_balance_the_weight_as_they_are_cut() {
    let ropes = "ropes: [(path: [(-120, -160), (0, 0)], nodes: 11), (path: [(160, -120), (0, 0)], nodes: 11),
                         (path: [(0, -200), (0, 0)], nodes: 11)],
        anchors: [(at: (-120, -160), holds: (rope: 0, node: 0)), (at: (160, -120), holds: (rope: 1, node: 0)),
                  (at: (0, -200), holds: (rope: 2, node: 0))],";
    let knot = "weights: [(mass: 20, radius: 4, holds: (rope: 0, node: 10))],
        attachments: [(a: Node(rope: 1, node: 10), b: Node(rope: 0, node: 10)),
                      (a: Node(rope: 2, node: 10), b: Node(rope: 0, node: 10))]";
    let ends = [0, 1, 2].map(|rope| format!("(a: Node(rope: {rope}, node: 10), b: Body(body: 0, at: (0, -10)))"));
    let body = format!(
        "bodies: [(shape: Rect(size: (30, 20)), mass: 20, at: (0, 10), drag: 60)], attachments: [{}]",
        ends.join(",")
    );
    let mut misses = Misses::default();
    for (rate, joint) in rates(&[(60, 1), (144, 1)]).iter().flat_map(|rate| [(rate, knot), (rate, &body)]) {
        let physics = format!(
            "{rate}, stiffness: 1e5, spring_damping: 200, spring_equilibrium: 20, node_mass: 0.001, air_friction: 4,
             self_collision: true, radius: 2"
        );
        let mut world = world(&physics, &format!("{ropes} {joint}"));
        for cut in [None, Some(2), Some(1)] {
            cut.into_iter().for_each(|rope| world.cut(RopeId::new(rope), 9).unwrap());
            world.run(14.0);
            let pulls = world.ropes().map(|rope| {
                let along = rope.node(9).unwrap().position - rope.node(10).unwrap().position;
                along * (rope.link(9).unwrap().tension / along.length())
            });
            let total = pulls.fold(Vec2::ZERO, |sum, pull| sum + pull);
            misses.within((rate, cut), total.distance(Vec2::new(0.0, -20.0 * G_METRES)), 0.0, 0.01 * 20.0 * G_METRES);
        }
    }
}

#[test]
fn a_load_eased_on_holds_at_98_percent_of_the_break_force_and_breaks_at_102() {
    for (rate, share) in rates(&[(30, 1), (60, 1), (240, 1)]).iter().flat_map(|rate| [(rate, 0.98), (rate, 1.02)]) {
        let mut world = world(
            &format!("{rate}, gravity: 0, stiffness: 1e5, spring_damping: 500, spring_equilibrium: 20, node_mass: 0.1"),
            &format!(
                "{} {} attachments: [(a: World(at: (0, 0)), b: Node(rope: 0, node: 0), break_force: {})]",
                rope((0.0, 0.0), (0.0, 100.0), 5),
                weight_on(5, 9.4),
                10.0 * G_METRES / share
            ),
        );
        let mut broken = Vec::new();
        for tenth in 1..=40 {
            let mut physics = *world.physics();
            physics.gravity = G * (1.0 - (1.0 - f64::from(tenth.min(30)) / 30.0).powi(2));
            world.set_physics(&physics).unwrap();
            broken.extend(breaks(&mut world, 0.1));
        }
        let state = world.attachment(AttachmentId::new(0)).unwrap();
        if share < 1.0 {
            assert!(broken.is_empty() && state.intact, "{rate}");
        } else {
            assert_eq!(
                (broken, state.intact, state.force),
                (vec![(0, BreakCause::Force)], false, Vec2::ZERO),
                "{rate}"
            );
            assert!(world.node(0).position.y > 100.0);
        }
    }
}

#[test]
fn the_weaker_of_a_knot_and_its_rope_gives_way_and_the_load_falls_on() {
    for (rate, knot) in rates(&[(60, 1)]).iter().flat_map(|rate| [(rate, 300.0), (rate, 900.0)]) {
        let mut world = world(
            &format!(
                "{rate}, stiffness: 1e6, spring_equilibrium: 100, node_mass: 0.01, spring: Elastic, tear_force: 600"
            ),
            &format!(
                "{} bodies: [(shape: Circle(radius: 5), mass: 20, at: (0, 50))],
                 attachments: [(a: Node(rope: 0, node: 1), b: Body(body: 0), break_force: {knot})]",
                hung((0.0, 50.0), 1)
            ),
        );
        let broken = breaks(&mut world, 1.0);
        assert_eq!((broken.len() == 1, world.first().link(0).unwrap().intact), (knot < 600.0, knot < 600.0), "{rate}");
        assert_percent(world.rigid_body(BODY).unwrap().velocity.y, G, 2.0);
    }
}

#[test]
fn ends_that_start_apart_are_drawn_together_without_a_launch() {
    for (rate, mass) in rates(&[(30, 1), (60, 1), (480, 1)]).iter().flat_map(|rate| [(rate, 0.1), (rate, 500.0)]) {
        let mut world = world(
            &format!("{rate}, stiffness: 1e7, spring_damping: 1e3, spring_equilibrium: 20, node_mass: 0.02"),
            &format!(
                "{} bodies: [(shape: Circle(radius: 10), mass: {mass}, at: (0, 200))],
                 attachments: [(a: Node(rope: 0, node: 5), b: Body(body: 0))]",
                hung((0.0, 100.0), 5)
            ),
        );
        // They close at 1 m/s. The rope rings as it takes the weight, and as 4 m/s² more comes and goes.
        let ringing = (G + 2.0 * 400.0) / (1e7_f64 / 5.0 / mass).sqrt();
        world.watch(1.5, |world| assert_below(fastest(world), 100.0 + ringing + 400.0 * world.step_seconds()));
        world.watch(1.0, |world| assert_below(gap(world, 0), 1e-3));
        assert_below(fastest(&world), 1.0 + ringing);
    }
}

#[test]
fn a_stiff_rope_is_stretched_as_far_as_its_knots_need() {
    let mut world = world(
        "gravity: 0, stiffness: 1e6, spring_equilibrium: 20, node_mass: 0.01",
        &format!("{} attachments: [(a: Node(rope: 0, node: 10), b: World(at: (220, 0)))]", hung((200.0, 0.0), 10)),
    );
    world.run(3.0);
    assert_below(gap(&world, 0), 0.01);
    assert_percent(-force(&world, 0).x, 1e6 * 0.02, 0.5);
}

#[test]
fn repeated_attachments_share_a_load_and_contradictory_ones_come_to_rest() {
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        let physics = format!("{rate}, stiffness: 1e5, spring_equilibrium: 20, node_mass: 0.1, air_friction: 0.5");
        let rope = rope((0.0, 0.0), (0.0, 100.0), 5);
        let to = |x: f64| format!("(a: World(at: ({x}, 0)), b: Node(rope: 0, node: 0))");
        let mut repeated = world(&physics, &format!("{rope} attachments: [{0}, {0}, {0}]", to(0.0)));
        repeated.run(3.0);
        (0..3).for_each(|i| assert_percent(-force(&repeated, i).y, 0.2 * G_METRES, 0.5));

        let hinge = |at: f64, x: f64| format!("(a: World(at: ({x}, 0)), b: Body(body: 0, at: ({at}, 0)))");
        let plank = "bodies: [(shape: Rect(size: (100, 10)), mass: 3, drag: 3)]";
        for scene in [
            format!("{rope} attachments: [{}, {}]", to(0.0), to(50.0)),
            format!("{rope} attachments: [{}, {}]", to(-40.0), to(50.0)),
            format!("{rope} attachments: [{}, {}]", to(0.0), to(0.05)),
            format!("{} attachments: [{}]", hung((0.0, 100.0), 5), to(30.0)),
            format!("{plank}, attachments: [{}, {}]", hinge(-50.0, -80.0), hinge(50.0, 80.0)),
            format!("{plank}, attachments: [{}, {}]", hinge(-50.0, -20.0), hinge(50.0, 20.0)),
        ] {
            let mut world = world(&physics, &scene);
            world.watch(10.0, |world| {
                assert!(fastest(world) < 150.0 && world.effort().last_resorts == 0, "{rate} {scene}");
            });
            assert!(fastest(&world) < 0.1 && force(&world, 0).length() < 1e4, "{rate} {scene}: {}", fastest(&world));
        }
    }
}

#[test]
fn a_knot_on_the_ceiling_or_in_an_obstacle_holds_as_an_anchor_does() {
    for level in ["walls: (ceiling: 0)", "obstacles: [(shape: Rect(size: (100, 30)), at: (0, 0))]"] {
        let mut world = world(
            "stiffness: 1e5, spring_equilibrium: 25, node_mass: 0.1, air_friction: 0.5, radius: 4",
            &format!(
                "{} {level}, attachments: [(a: World(at: (0, 0)), b: Node(rope: 0, node: 0))]",
                rope((0.0, 0.0), (0.0, 100.0), 4)
            ),
        );
        world.run(3.0);
        assert_percent(-force(&world, 0).y, 0.5 * G_METRES, 0.1);
        assert!(world.first().is_asleep());
    }
}

#[test]
fn a_loop_on_a_peg_stays_closed_and_a_belt_runs_at_the_speed_of_its_wheels() {
    // Half a circle about each wheel, from the top of the left one.
    let (radius, links) = (42.0, 48);
    let arc = |x: f64, from: f64| {
        (0..=24)
            .map(move |i| (from + 7.5 * f64::from(i)).to_radians())
            .map(move |a| (x + radius * a.cos(), radius * a.sin()))
    };
    let path: Vec<_> = [(-100.0, -radius)].into_iter().chain(arc(100.0, -90.0)).chain(arc(-100.0, 90.0)).collect();
    let around = 400.0 + std::f64::consts::TAU * radius;
    let belt = format!(
        "ropes: [(path: {path:?}, nodes: {})], attachments: [(a: Node(rope: 0, node: 0), b: Node(rope: 0, node: {links}))],",
        links + 1
    );
    for rate in rates(&[(60, 1), (144, 1)]) {
        let physics = format!(
            "{rate}, stiffness: 2e4, spring_damping: 20, spring_equilibrium: {}, node_mass: 0.02, radius: 2,
             surface_friction: 1, self_collision: true",
            0.98 * around / f64::from(links)
        );
        let wheel = |x| format!("(shape: Circle(radius: 40), at: ({x}, 0), driver: Spin(rate: 120))");
        let mut driven = world(&physics, &format!("{belt} obstacles: [{}, {}]", wheel(-100), wheel(100)));
        driven.run(1.0);
        let speeds = driven.record(8.0, |world| world.node(0).velocity.length());
        // The middle of the belt is its own radius outside the rim.
        assert_percent(speeds.iter().sum::<f64>() / speeds.len() as f64, radius * 120_f64.to_radians(), 3.0);
        assert_below(gap(&driven, 0), 1e-3);

        let peg = "obstacles: [(shape: Circle(radius: 10), at: (0, -10))]";
        let mut hung = world(&format!("{physics}, air_friction: 0.05"), &format!("{belt} {peg}"));
        hung.watch(6.0, |world| assert_below(gap(world, 0), 1e-3));
        assert_within(least(hung.first().path().map(|point| point.y)), -22.0, 0.5);
    }
}

/// A square net of 12 ropes each way, which hangs by its top corners and its bottom corners.
fn net(physics: &str) -> Preset {
    let at = |i: usize| 30.0 * i as f64;
    let across = (0..12).map(|i| format!("(path: [(0, {0}), (330, {0})], nodes: 12)", at(i)));
    let down = (0..12).map(|i| format!("(path: [({0}, 0), ({0}, 330)], nodes: 12)", at(i)));
    let knots = (0..144).map(|i| {
        format!("(a: Node(rope: {}, node: {}), b: Node(rope: {}, node: {}))", i / 12, i % 12, 12 + i % 12, i / 12)
    });
    preset(
        &format!(
            "{physics}, stiffness: 1e5, spring_damping: 20, spring_equilibrium: 30, node_mass: 0.02, air_friction: 0.02"
        ),
        &format!(
            "ropes: [{}], attachments: [{}], weights: [(mass: 5, radius: 25, at: (150, -100))],
             anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (330, 0), holds: (rope: 0, node: 11))]",
            across.chain(down).collect::<Vec<_>>().join(","),
            knots.collect::<Vec<_>>().join(",")
        ),
    )
}

#[test]
fn a_net_catches_a_ball_in_few_solves() {
    let (mut world, mut solves) = (World::new(&net("step_hz: 60")).unwrap(), 0);
    world.watch(4.0, |world| {
        solves += world.effort().solves;
        assert_below(most((0..144).map(|knot| gap(world, knot))), 0.01);
    });
    assert_below(world.weight(WEIGHT).unwrap().position.y, 30.0);
    assert_below(solves as f64 / 240.0, 4.0);
}

#[test]
fn a_game_adds_reads_and_removes_attachments() {
    let physics = "stiffness: 1e5, spring_equilibrium: 20, node_mass: 0.1, air_friction: 0.5";
    let ropes = "ropes: [(path: [(0, 0), (0, 100)], nodes: 6), (path: [(0, 0), (0, 100)], nodes: 6)],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]";
    let mut world = world(physics, ropes);
    let node = |rope, node| End::Node { rope, node };
    for (b, cause) in [
        (node(2, 0), "no rope 2"),
        (node(1, 6), "no node 6"),
        (node(usize::MAX, 0), "no rope"),
        (node(0, 0), "to itself"),
        (End::Body { body: 0, at: Vec2::ZERO }, "no body 0"),
        (End::World { at: Vec2::new(f64::NAN, 0.0) }, "attachment.b.at"),
    ] {
        let error = world.add_attachment(&Attachment::new(node(0, 0), b)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let knot = world.add_attachment(&Attachment::new(node(0, 0), node(1, 0))).unwrap();
    world.run(3.0);
    assert_eq!((world.attachments().count(), world.attachment(knot).unwrap().b), (1, node(1, 0)));
    assert_percent(world.anchors().next().unwrap().force.y, 1.2 * G_METRES, 0.1);
    assert!(world.ropes().all(|rope| rope.is_asleep()));

    let mut classic = *world.physics();
    classic.solver = Solver::Classic;
    assert!(world.set_physics(&classic).unwrap_err().to_string().contains("attachments need Implicit"));

    let kept = world.snapshot();
    world.remove_attachment(knot).unwrap();
    assert!(world.remove_attachment(knot).is_err());
    world.run(0.5);
    assert!(world.rope(RopeId::new(1)).unwrap().node(0).unwrap().position.y > 20.0);
    world.restore(&kept);
    world.remove_rope(ROPE).unwrap();
    assert_eq!(world.attachments().count(), 0);
    world.run(0.5);
    assert!(world.rope(RopeId::new(1)).unwrap().node(0).unwrap().position.y > 20.0);
}

#[test]
fn removing_one_attachment_leaves_the_load_of_another_on_its_anchor() {
    let mut world = world(
        "stiffness: 1e5",
        "ropes: [(path: [(0, 0)], nodes: 1)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
        bodies: [(shape: Circle(radius: 5), mass: 1, at: (90, 0)), (shape: Circle(radius: 5), mass: 3, at: (0, 20))],
        attachments: [(a: World(at: (90, 0)), b: Body(body: 0, at: (0, 0))),
            (a: Node(rope: 0, node: 0), b: Body(body: 1, at: (0, -20)))]",
    );
    world.run(0.5);
    let load = |world: &World| world.anchors().next().unwrap().force.y;
    let before = load(&world);
    assert!(before > 3.0 * G / 100.0, "{before}");
    world.remove_attachment(ropelab::AttachmentId::new(0)).unwrap();
    assert_eq!(load(&world), before);
}

#[test]
fn only_an_attached_rope_needs_implicit_and_loses_its_lane() {
    let text = |solver: &str| {
        let plain = ["(path: [(0, 0), (100, 0)], nodes: 6)"; 4].join(",");
        format!(
            "(physics: (accuracy: Fast),
              scene: (ropes: [(path: [(0, 0), (100, 0)], nodes: 6, physics: (solver: {solver})), {plain}],
              attachments: [(a: World(at: (0, 0)), b: Node(rope: 0, node: 0))]))"
        )
    };
    for solver in ["Classic", "Verlet", "Follow"] {
        let error = Preset::from_ron(&text(solver)).unwrap_err();
        assert!(
            error.cause().contains(&format!("ropes[0].physics.solver: is {solver}, but attachments need Implicit"))
        );
    }
    let mut world = World::new(&Preset::from_ron(&text("Implicit")).unwrap()).unwrap();
    world.step().unwrap();
    assert_eq!(world.effort().in_lanes, 4);
}

#[test]
fn a_very_large_net_falls_as_fast_as_a_stone() {
    let (side, at) = (90, |x: usize, y: usize| Vec2::new(x as f64, y as f64) * 20.0);
    let mut net = preset("stiffness: 1e6", "");
    net.scene.ropes.extend((0..side).map(|y| Rope::between(at(0, y), at(side - 1, y), side)));
    net.scene.ropes.extend((0..side).map(|x| Rope::between(at(x, 0), at(x, side - 1), side)));
    let knot = |x, y| Attachment::new(End::Node { rope: y, node: x }, End::Node { rope: side + x, node: y });
    net.scene.attachments.extend((0..side * side).map(|i| knot(i % side, i / side)));
    let mut world = World::new(&net).unwrap();
    world.run(2.0 / 60.0);
    assert_percent(world.top_speed(), G * 2.0 / 60.0, 0.1);
}
