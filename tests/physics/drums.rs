//! Ropes that are tied to the rim of a round body, and wound on it.

use crate::support::*;

const LINE: &str = "node_mass: 0.0005, bounce_percent: 0, stiffness: 1e6, spring_damping: 500, radius: 1";
/// The drum is hinged at the origin, and the rope's centre line runs 40 px from it.
const TIED: &str =
    "(a: Body(body: 0), b: World(at: (0, 0))), (a: Node(rope: 0, node: 0), b: Body(body: 0, at: (40, 0)))";

#[test]
fn a_turning_drum_winds_a_rope_on_at_the_speed_of_its_rim() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (60, 4), (144, 1)]) {
        let scene = format!(
            "ropes: [(path: [(40, 0), (40, 600)], nodes: 31, velocity: (0, -251.327))], {}
             bodies: [(shape: Circle(radius: 39), mass: 200, spin: -360)], attachments: [{TIED}]",
            weight_on(30, 1.0)
        );
        let mut world = world(&format!("{rate}, {LINE}, surface_friction: 0.5"), &scene);
        world.run(2.0);
        // The load's weight slows the drum, whose inertia at the rope is that of 95 kg.
        let rise = 2.0 * 251.327 - 0.5 * G / 96.0 * 4.0;
        misses.percent(&rate, 600.0 - world.tip().y, rise, 2.0);
    }
}

#[test]
fn two_turns_stay_on_a_locked_drum() {
    let turns = (0..=192).map(|i| (3.75 * f64::from(i)).to_radians().sin_cos());
    let path: String = turns.map(|(sin, cos)| format!("({}, {}), ", 40.0 * cos, 40.0 * sin)).collect();
    let (length, mut misses) = (2.0 * std::f64::consts::TAU * 40.0 + 200.0, Misses::default());
    for rate in rates(&[(60, 1), (60, 8)]) {
        for (links, friction) in [(120, 0.5), (120, 0.0), (35, 0.5)] {
            let scene = format!(
                "ropes: [(path: [{path} (40, 200)], nodes: {})], {} bodies: [(shape: Circle(radius: 39), mass: 10)],
                 attachments: [{TIED}, (a: Body(body: 0, at: (20, 0)), b: World(at: (20, 0)))]",
                links + 1,
                weight_on(links, 1.0)
            );
            let link = length / links as f64;
            let mut world =
                world(&format!("{rate}, {LINE}, surface_friction: {friction}, spring_equilibrium: {link}"), &scene);
            world.run(1.0);
            misses.within((&rate, links, friction), world.tip().y, 200.0, 0.01 * length);
        }
    }
}
