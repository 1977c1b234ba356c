//! Winches that slip, and reeling that stops at a length.

use ropelab::World;

use crate::support::*;

const WINCH: &str = "reeling: Spool, node_mass: 0.001, stiffness: 1e6, spring_damping: 300";

fn rest_length(world: &World) -> f64 {
    world.first().links().map(|link| link.rest_length).sum()
}

#[test]
fn a_load_above_the_winchs_force_falls_against_that_force_reeling_or_not() {
    let mut misses = Misses::default();
    for (rate, speed) in rates(&[(30, 1), (60, 1), (120, 3)]).iter().flat_map(|rate| [0.0, -80.0].map(|it| (rate, it)))
    {
        for more in ["", "spring: Elastic, stretch_limit_percent: 2, tear_force: 60,"] {
            let mut world = world(
                &format!("{WINCH}, reel_force: 50, {more} {rate}"),
                &(hung((0.0, 100.0), 5) + &weight_on(5, 10.0)),
            );
            world.reel(ROPE, speed).unwrap();
            let [early, late] = [(); 2].map(|()| {
                world.run(0.5);
                world.weight(WEIGHT).unwrap().velocity.y
            });
            misses.percent((rate, speed, more), (late - early) / 0.5, 481.0, 1.0);
            misses.percent((rate, speed, more), world.first().link(0).unwrap().tension, 50.0, 0.2);
            misses.percent((rate, speed, more), rest_length(&world), world.tip().y, 0.3);
        }
    }
}

#[test]
fn a_lighter_load_is_held_and_lifted_and_a_jammed_one_stalls_the_winch_at_its_force() {
    for accuracy in ACCURACIES {
        let keys = format!("{WINCH}, reel_force: 150, {accuracy}");
        let mut world = world(&keys, &(hung((0.0, 200.0), 10) + &weight_on(10, 5.0)));
        world.run(2.0);
        assert_within(rest_length(&world), 200.0, 1e-9);
        world.reel(ROPE, -50.0).unwrap();
        world.run(2.0);
        assert_percent(world.weight(WEIGHT).unwrap().velocity.y, -50.0, 1.0);

        let mut jammed = crate::support::world(&keys, &(rope((0.0, 0.0), (200.0, 0.0), 10) + &both_ends(200.0, 10)));
        jammed.reel(ROPE, -100.0).unwrap();
        jammed.run(3.0);
        assert_percent(jammed.top_tension(), 150.0, 1.0);
        assert_within(rest_length(&jammed), 200.0 - 10.0 * 150.0 / 1e4, 0.02);
    }
}

#[test]
fn a_slipping_winch_brakes_a_fall_over_the_distance_that_its_work_says_and_counts_that_as_lost() {
    let thrown =
        hung((0.0, 100.0), 5) + "weights: [(mass: 10, radius: 0, holds: (rope: 0, node: 5), velocity: (0, 400))]";
    let mut world = world(&format!("{WINCH}, reel_force: 200, accuracy: Fine"), &thrown);
    world.measure_energy_flow();
    world.run(2.0);
    let metres = 0.5 * 10.0 * 16.0 / (200.0 - 98.1);
    assert_percent(rest_length(&world) - 100.0, 100.0 * metres, 2.0);
    assert_percent(world.energy_flow().unwrap().lost_to_damping, 200.0 * metres, 3.0);
}

#[test]
fn reeling_and_slipping_stop_at_the_least_and_the_greatest_length() {
    for keys in ["reeling: Scale", "reeling: Spool", "solver: Verlet"] {
        let mut world =
            world(&format!("{keys}, min_length: 53, max_length: 171, air_friction: 0.1"), &hung((0.0, 100.0), 5));
        for (speed, length) in [(-130.0, 53.0), (130.0, 171.0), (-130.0, 53.0)] {
            world.reel(ROPE, speed).unwrap();
            world.run(2.0);
            assert_within(rest_length(&world), length, 0.05);
        }
    }
    for accuracy in ACCURACIES {
        let keys = format!("{WINCH}, reel_force: 50, max_length: 171, {accuracy}");
        let mut world = world(&keys, &(hung((0.0, 100.0), 5) + &weight_on(5, 10.0)));
        assert_below(most(world.record(6.0, rest_length)), 171.0 + 1e-6);
        assert_within(rest_length(&world), 171.0, 1e-6);
    }
}
