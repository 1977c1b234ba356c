//! Ropes of a link or two, as a game's grappling hook or lift often is. Their bends are far from any node.

use std::f64::consts::PI;

use ropelab::{ObstacleId, World};

use crate::support::*;

const CABLE: &str = "stiffness: 1e6, spring_damping: 2000, node_mass: 1e-3";

/// One link of 1,000 px goes up from the left, over a thin peg at the origin, and down to the right.
fn tent(rate: &str, more: &str) -> World {
    let scene = format!(
        "ropes: [(path: [(-300, 400), (0, -4), (300, 400)], nodes: 2)], obstacles: [(shape: Circle(radius: 1))],
        anchors: [(at: (-300, 400), holds: (rope: 0, node: 0)), (at: (300, 400), holds: (rope: 0, node: 1))], {more}"
    );
    world(&format!("{rate}, gravity: 0, stiffness: 1e4, spring_equilibrium: 1000"), &scene)
}

#[test]
fn a_peg_that_rises_wakes_the_link_that_is_bent_round_it() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (144, 1)]) {
        let mut world = tent(&rate, "");
        world.run(2.0);
        assert!(world.first().is_asleep());
        let before = world.top_tension();
        for rise in 1..=10 {
            world.move_obstacle(ObstacleId::new(0), (0.0, -f64::from(rise)), 0.0).unwrap();
            world.step().unwrap();
        }
        let lengthening = 2.0 * (410f64.hypot(300.0) - 500.0);
        misses.percent(&rate, world.top_tension() - before, 1e4 * lengthening / 100.0, 1.0);
    }
}

#[test]
fn a_ball_does_not_pass_through_a_link_beside_its_bend() {
    for rate in rates(&[(60, 1), (144, 1)]) {
        let mut world = tent(&rate, "weights: [(mass: 0.1, radius: 10, at: (-200, 80), velocity: (100, 0))]");
        world.watch(3.0, |world| {
            let ball = world.weight(WEIGHT).unwrap().position;
            assert!(ball.y < 0.0 || ball.x < -0.75 * ball.y, "{rate}: {ball:?}");
        });
    }
}

#[test]
fn a_lift_on_two_wheels_accelerates_as_atwoods_machine() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (240, 1)]) {
        for links in [1, 2] {
            let physics = format!("{rate}, {CABLE}, spring_equilibrium: {}", (1600.0 + 22.0 * PI) / f64::from(links));
            let scene = format!(
                "ropes: [(path: [(-222, 600), (-222, -22), (222, -22), (222, 600)], nodes: {})],
                weights: [(mass: 4, radius: 0, holds: (rope: 0, node: 0)), (mass: 6, radius: 0, holds: (rope: 0, node: {links}))],
                bodies: [(shape: Circle(radius: 20), mass: 1, at: (-200, 0)), (shape: Circle(radius: 20), mass: 1, at: (200, 0))],
                attachments: [(a: Body(body: 0), b: World(at: (-200, 0))), (a: Body(body: 1), b: World(at: (200, 0)))]",
                links + 1
            );
            let mut world = world(&physics, &scene);
            world.run(2.0);
            misses.percent((&rate, links), world.tip().y - 600.0, 0.5 * 0.2 * G * 4.0, 1.0);
        }
    }
}

#[test]
fn a_wheel_in_the_bight_of_one_link_hangs_half_its_weight_on_each_side() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (240, 1)]) {
        let scene = "ropes: [(path: [(0, 0), (0, 522), (44, 522), (44, 0)], nodes: 2)],
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (44, 0), holds: (rope: 0, node: 1))],
            bodies: [(shape: Circle(radius: 20), mass: 10, at: (22, 500))]";
        let mut world = world(&format!("{rate}, {CABLE}, spring_equilibrium: {}", 1000.0 + 22.0 * PI), scene);
        world.run(3.0);
        misses.percent(&rate, world.top_tension(), 0.5 * 10.0 * G / 100.0, 1.0);
    }
}

#[test]
fn a_tetherball_keeps_its_speed_as_it_winds_round_its_post() {
    let mut misses = Misses::default();
    for rate in rates(&[(240, 1)]) {
        let scene = "ropes: [(path: [(0, -22), (500, -22)], nodes: 2, velocity: (0, 400))],
            anchors: [(at: (0, -22), holds: (rope: 0, node: 0))], obstacles: [(shape: Circle(radius: 20))],"
            .to_owned()
            + &weight_on(1, 1.0);
        let mut world = world(&format!("{rate}, {CABLE}, gravity: 0, spring_equilibrium: 500"), &scene);
        world.run(10.0);
        // The free length l falls as l² = L² − 2·R·v·t.
        let free = (500.0 * 500.0 - 2.0 * 22.0 * 400.0 * 10.0_f64).sqrt();
        misses.percent((&rate, "radius"), world.tip().length(), free.hypot(22.0), 2.0);
        misses.percent((&rate, "speed"), world.top_speed(), 400.0, 1.0);
    }
}

#[test]
fn a_load_is_reeled_up_over_a_ledge_at_the_speed_of_the_reel() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (240, 1)]) {
        for reeling in ["Scale", "Spool"] {
            let scene = "ropes: [(path: [(-500, -2), (2, -2), (2, 600)], nodes: 2)],
                anchors: [(at: (-500, -2), holds: (rope: 0, node: 0))],
                obstacles: [(shape: Rect(size: (400, 40)), at: (-200, 20))],"
                .to_owned()
                + &weight_on(1, 70.0);
            let physics =
                format!("{rate}, {CABLE}, surface_friction: 0.3, spring_equilibrium: 1103, reeling: {reeling}");
            let mut world = world(&physics, &scene);
            world.reel(ROPE, -100.0).unwrap();
            world.run(1.0);
            let from = world.tip().y;
            world.run(3.0);
            misses.percent((&rate, reeling), from - world.tip().y, 300.0, 1.0);
        }
    }
}

#[test]
fn a_link_that_one_peg_holds_back_is_also_laid_round_the_next_in_its_way() {
    // Both pegs are above the chord. The path goes over the high one and under the low one.
    let scene = "ropes: [(path: [(0, 0), (100, -320), (120, 0), (400, 0)], nodes: 2)],
        obstacles: [(shape: Circle(radius: 1), at: (100, -300)), (shape: Circle(radius: 1), at: (200, -50))]";
    let world = world("gravity: 0, radius: 0", scene);
    let taut = 100f64.hypot(300.0) + 100f64.hypot(250.0) + 200f64.hypot(50.0);
    assert_percent(world.length(), taut, 1.0);
}

#[test]
fn a_tear_is_reported_on_the_link_as_it_is_bent() {
    let mut world = tent("substeps: 1", "");
    world.cut(ROPE, 0).unwrap();
    world.step().unwrap();
    let [ropelab::Event::Torn { at, .. }] = world.events() else { panic!("{:?}", world.events()) };
    assert_below(at.length(), 4.0);
}

#[test]
fn a_wheel_that_lands_in_the_bight_of_a_link_does_not_press_it_through_the_ground() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (240, 1)]) {
        for ground in ["walls: (floor: 560)", "obstacles: [(shape: Rect(size: (900, 20)), at: (0, 570))]"] {
            // The link is so soft that it could stretch right down.
            let scene = format!(
                "ropes: [(path: [(0, 0), (0, 526), (52, 526), (52, 0)], nodes: 2)], {ground},
                anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (52, 0), holds: (rope: 0, node: 1))],
                bodies: [(shape: Circle(radius: 20), mass: 10, at: (26, 500))]"
            );
            let mut world = world(&format!("{rate}, radius: 6, stiffness: 10, spring_equilibrium: 1000"), &scene);
            let lowest = world.record(2.0, |world| most(world.first().path().map(|point| point.y)));
            misses.within((&rate, ground), most(lowest), 559.8, 0.2);
        }
    }
}

#[test]
fn a_presets_rope_is_laid_round_the_peg_that_its_path_goes_over() {
    let tuning = "gravity: 0, stiffness: 1e4, spring_equilibrium: 1000";
    let rope = "ropes: [(path: [(0, 0), (300, -404), (600, 0)], nodes: 2)],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (600, 0), holds: (rope: 0, node: 1))]";
    let mut world = world(tuning, "obstacles: [(shape: Circle(radius: 1))]");
    world.add_preset_rope(&preset(tuning, rope), 0, ropelab::Root::at((-300.0, 400.0))).unwrap();
    world.run(1.0);
    assert_percent(world.length(), 1000.0, 1.0);
}
