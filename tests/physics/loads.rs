//! Loads that rest on a rope.

use ropelab::World;

use crate::support::*;

/// The weight in kg on each end of a taut bridge, less that of the bridge.
fn borne(world: &World) -> [f64; 2] {
    let masses: Vec<_> = world.anchors().map(|anchor| anchor.force.y * 100.0 / G - 21.0 * 0.05 / 2.0).collect();
    [masses[0], masses[1]]
}

#[test]
fn the_ends_of_a_bridge_share_several_loads_by_the_lever_rule_as_they_come_move_and_go() {
    let solvers = ["solver: Classic, substeps: 200", "solver: Verlet, substeps: 200"].map(String::from);
    for keys in rates(&[(30, 1), (60, 1), (144, 2)]).into_iter().chain(solvers) {
        let physics = format!("{keys}, stiffness: 1e5, spring_equilibrium: 19, air_friction: 5");
        let mut world = world(&physics, &(rope((0.0, 0.0), (400.0, 0.0), 20) + &both_ends(400.0, 20)));
        let mut loads = [(0, 0.0, 0.0), (7, 0.0, 0.0), (u32::MAX, 0.0, 0.0)];
        for (which, along, mass) in [(0, 0.13, 4.0), (1, 0.71, 6.0), (2, 0.72, 2.0), (1, 0.4, 6.0), (0, 0.5, 0.0)] {
            loads[which] = (loads[which].0, along, mass);
            match loads[which].0 {
                0 => world.set_load(ROPE, along, mass).unwrap(),
                number => world.set_numbered_load(ROPE, number, along, mass).unwrap(),
            }
            world.run(3.0);
            let on_the_right: f64 = loads.iter().map(|(_, along, mass)| along * mass).sum();
            let total: f64 = loads.iter().map(|(_, _, mass)| mass).sum();
            assert_within(borne(&world)[0], total - on_the_right, 0.01 * total);
            assert_within(borne(&world)[1], on_the_right, 0.01 * total);
        }
    }
}

#[test]
fn a_load_that_runs_along_a_shivering_rope_keeps_its_momentum_and_makes_no_energy() {
    for keys in rates(&[(30, 1), (60, 1), (144, 2)]) {
        for (links, seconds) in [(8, 2.0), (20, 0.5), (50, 1.0)] {
            let physics = format!("{keys}, gravity: 0, air_friction: 0, spring_equilibrium: {}", 400 / links);
            let mut world = world(&physics, &rope((0.0, 0.0), (400.0, 0.0), links));
            world.set_load(ROPE, 0.0, 70.0).unwrap();
            world.step().unwrap();
            for node in 2..=links {
                let speed = if node % 2 == 0 { 300.0 } else { -200.0 };
                world.apply_impulse(ROPE, node as f64 / links as f64, (0.0, 0.05 * speed)).unwrap();
            }
            let momentum = |world: &World| 0.05 * world.first().nodes().map(|node| node.velocity.y).sum::<f64>();
            let (start, energy) = (momentum(&world), world.energy().total());
            let steps = (seconds * world.physics().step_hz) as u32;
            for step in 1..=steps {
                world.set_load(ROPE, f64::from(step) / f64::from(steps), 70.0).unwrap();
                world.step().unwrap();
                assert_below(world.energy().total(), energy);
            }
            assert_percent(momentum(&world) + 70.0 * world.node(links).velocity.y, start, 1.0);
        }
    }
}
