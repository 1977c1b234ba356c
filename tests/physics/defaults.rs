//! What a file gets when it says no more than it must.

use ropelab::{Preset, Vec2, World};

use crate::support::*;

fn plain(physics: &str, scene: &str) -> World {
    World::new(&Preset::from_ron(&format!("(physics: ({physics}), scene: ({scene}))")).unwrap()).unwrap()
}

#[test]
fn a_rope_with_only_a_path_hangs_that_long() {
    for links in [3, 15, 60] {
        let mut world = plain("stiffness: 1e7", &hung((0.0, 300.0), links));
        let lowest = most(world.record(2.0, |world| world.tip().y));
        assert_within(lowest, 300.0, 0.1);
    }
}

#[test]
fn a_caught_load_has_its_true_peak_and_tears_a_weaker_rope() {
    // 10 kg falls freely for 1 m on ten links of 1e7 N/m: F = mg + √((mg)² + 2·k·mg·h).
    let scene = hung((0.0, 100.0), 10) + &weight_on(10, 10.0);
    let rope = "spring_equilibrium: 20, node_mass: 0.001, air_friction: 0, stiffness: 1e7, spring: Elastic";
    let peak = most(plain(rope, &scene).record(0.6, |world| world.first().peak_tension().unwrap()));
    let weight = 10.0 * G / 100.0;
    assert_percent(peak, weight + (weight * weight + 2.0 * 1e6 * weight).sqrt(), 5.0);
    assert!(!plain(&format!("{rope}, tear_force: 8000"), &scene).tears(0.6).is_empty());
}

#[test]
fn a_held_weight_starts_with_its_velocity() {
    let weight = |mass, speed| format!("(mass: {mass}, velocity: ({speed}, 0), holds: (rope: 0, node: 10)),");
    for (weights, speed) in [(weight(10, 300), 300.0), (weight(10, 300) + &weight(30, 100), 150.0)] {
        let scene = hung((0.0, 200.0), 10) + &format!("weights: [{weights}]");
        let mut world = plain("node_mass: 0.001, air_friction: 0, stiffness: 1e6", &scene);
        assert_eq!(world.weight(WEIGHT).unwrap().velocity, Vec2::new(speed, 0.0));
        // It swings up by v²/2g.
        let rise = 200.0 - least(world.record(1.0, |world| world.tip().y));
        assert_percent(rise, speed * speed / (2.0 * G), 3.0);
    }
}

#[test]
fn weights_on_two_ropes_knock() {
    // Equal balls that keep half of their closing speed leave with a quarter and three quarters of it.
    let scene = "ropes: [(path: [(0, 0), (-120, 160)], nodes: 2), (path: [(40, 0), (40, 200)], nodes: 2)],
                 anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (40, 0), holds: (rope: 1, node: 0))],
                 weights: [(mass: 5, radius: 20, holds: (rope: 0, node: 1)), (mass: 5, radius: 20, holds: (rope: 1, node: 1))]";
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (240, 1)]) {
        let keys =
            "spring_equilibrium: 200, node_mass: 0.001, stiffness: 1e6, spring_damping: 2000, bounce_percent: 50";
        let mut world = world(&format!("{rate}, {keys}"), scene);
        let struck = |world: &World| world.weight(ropelab::WeightId::new(1)).unwrap().position.y;
        misses.percent(&rate, 200.0 - least(world.record(1.8, struck)), 40.0 * 0.75 * 0.75, 5.0);
    }
}
