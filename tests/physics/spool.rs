//! `reeling: Spool`.

use ropelab::{Action, Overrides, Reeling, Vec2, World};

use crate::support::*;

const RATES: &[(u32, u32)] = &[(30, 1), (60, 1), (60, 3), (144, 1)];
/// A cable of 0.25 kg/m, whatever the length of its links.
const CABLE: &str = "reeling: Spool, stiffness: 1e6, spring_damping: 5000";

fn rest_length(world: &World) -> f64 {
    world.first().links().map(|link| link.rest_length).sum()
}

fn load(world: &World) -> Vec2 {
    world.weight(WEIGHT).unwrap().position
}

/// Changes the reeling speed evenly over a second.
fn change_speed(world: &mut World, from: f64, to: f64) {
    let steps = world.physics().step_hz;
    for step in 0..steps as u32 {
        world.reel(ROPE, from + (to - from) * (f64::from(step) + 0.5) / steps).unwrap();
        world.step().unwrap();
    }
    world.reel(ROPE, to).unwrap();
}

#[test]
fn it_winds_ten_metres_in_to_thirty_centimetres_and_out_to_twenty() {
    let mut misses = Misses::default();
    for rate in rates(RATES) {
        for (links, link) in [(50, "Spring"), (20, "Elastic")] {
            let spacing = 1000.0 / links as f64;
            let physics = format!(
                "{CABLE}, {rate}, spring: {link}, spring_equilibrium: {spacing}, node_mass: {}",
                spacing / 400.0
            );
            let mut world = world(&physics, &(hung((0.0, 1000.0), links) + &weight_on(links, 10.0)));
            world.run(0.5);
            for (speed, seconds, length) in [(-194.0, 5.0, 30.0), (197.0, 10.0, 2000.0)] {
                // A sudden start or stop would throw the load off an `Elastic` rope, so that one is eased.
                let eases = link == "Elastic";
                change_speed(&mut world, if eases { 0.0 } else { speed }, speed);
                world.run(0.5);
                let (mut speed_error, mut length_error, mut mass_error) = (0.0, 0.0, 0.0);
                world.watch(seconds - 1.5, |world| {
                    assert_eq!(world.effort().last_resorts, 0);
                    speed_error = most([speed_error, (world.weight(WEIGHT).unwrap().velocity.y / speed - 1.0).abs()]);
                    let lengths: Vec<_> = world.first().links().map(|link| link.length / spacing).collect();
                    assert!((0.49..1.51).contains(&lengths[0]), "{}", lengths[0]);
                    length_error = most(lengths[1..].iter().map(|length| (length - 1.0).abs()).chain([length_error]));
                    // The anchor bears the load, its own node, and the rope that is out.
                    let weight = (10.0 + (spacing + rest_length(world)) / 400.0) * G / 100.0;
                    mass_error = most([mass_error, (world.anchors().next().unwrap().force.y / weight - 1.0).abs()]);
                });
                let case = (&rate, links, speed);
                misses.within((case, "speed"), speed_error, 0.0, 0.005);
                misses.within((case, "links"), length_error, 0.0, 0.002);
                misses.within((case, "weight"), mass_error, 0.0, 0.02);
                change_speed(&mut world, if eases { speed } else { 0.0 }, 0.0);
                misses.percent((case, "length"), load(&world).y, length, 0.1);
            }
        }
    }
}

#[test]
fn a_soft_rope_stretches_in_proportion_to_what_is_out() {
    for rate in rates(&[(60, 1)]) {
        // 10 kg stretches it by a fifth, so the load rises a fifth faster than the spool turns.
        let physics = format!("reeling: Spool, {rate}, stiffness: 2452.5, spring_damping: 300, node_mass: 1e-3");
        let mut world = world(&physics, &(hung((0.0, 240.0), 10) + &weight_on(10, 10.0)));
        world.reel(ROPE, -30.0).unwrap();
        world.run(2.5);
        world.watch(3.5, |world| {
            assert_percent(load(world).y, 1.2 * rest_length(world), 0.5);
            assert_percent(world.weight(WEIGHT).unwrap().velocity.y, -36.0, 2.0);
        });
    }
}

#[test]
fn a_swing_keeps_its_angular_momentum_as_it_is_wound_in_at_any_scale() {
    for rate in rates(&[(120, 1)]) {
        for metre in [1.0, 100.0, 5000.0] {
            let physics = format!(
                "{CABLE}, {rate}, gravity: 0, node_mass: 1e-3, pixels_per_metre: {metre}, spring_equilibrium: {}",
                0.2 * metre
            );
            let mut world = world(&physics, &(hung((4.0 * metre, 0.0), 20) + &weight_on(20, 10.0)));
            world.apply_impulse(ROPE, 1.0, (0.0, 10.0 * metre)).unwrap();
            world.run(1.0);
            world.reel(ROPE, -0.5 * metre).unwrap();
            world.run(4.0);
            let weight = world.weight(WEIGHT).unwrap();
            assert_percent(weight.position.length(), 2.0 * metre, 0.3);
            assert_percent(
                weight.position.x * weight.velocity.y - weight.position.y * weight.velocity.x,
                4.0 * metre * metre,
                1.0,
            );
        }
    }
}

#[test]
fn what_is_attached_keeps_its_place_and_stops_the_spool_at_the_head() {
    for rate in rates(&[(60, 1)]) {
        let mut world = world(&format!("{CABLE}, {rate}"), &(hung((0.0, 400.0), 20) + &weight_on(12, 2.0)));
        for (speed, depth) in [(100.0, 540.0), (-100.0, 240.0), (-100.0, 0.4), (100.0, 300.4)] {
            world.reel(ROPE, speed).unwrap();
            world.watch(3.0, |world| {
                let held = world.weight(WEIGHT).unwrap().holds.unwrap().node;
                assert_eq!((held + 9, Some(held)), (world.first().node_count(), world.first().node_that_was(12)));
            });
            assert_within(load(&world).length(), depth, 0.1);
        }
        assert_eq!(world.first().nodes_paid_out(), 3);
    }
}

#[test]
fn the_pointer_keeps_hold_of_the_same_node() {
    let mut world = world(&format!("{CABLE}, spring: Elastic"), &hung((0.0, 400.0), 20));
    world.doing(Action::Grab { rope: 0, along: 0.5 });
    world.reel(ROPE, 100.0).unwrap();
    world.run(1.0);
    assert_eq!(world.held(), Some(ROPE.node(15)));
    assert_within(world.node(15).position.y, 200.0, 0.1);
    assert_within(world.tip().y, 400.0, 0.2);
}

#[test]
fn a_bare_line_goes_all_the_way_in_at_any_speed_and_comes_out_again() {
    for rate in rates(&[(60, 1)]) {
        for speed in [150.0, 4000.0, 64.0 * 20.0 * 60.0] {
            let mut world =
                world(&format!("{CABLE}, {rate}, spring: Elastic, air_friction: 0.1"), &hung((300.0, 0.0), 15));
            world.reel(ROPE, -speed).unwrap();
            world.run(4.0);
            assert_eq!(world.first().node_count(), 2);
            assert_below(world.tip().length(), 1.0);
            world.reel(ROPE, 100.0).unwrap();
            world.run(2.0);
            assert_within(rest_length(&world), 200.4, 2.0);
            assert_below(world.tip().length(), 201.0);
        }
    }
}

#[test]
fn a_winch_close_to_a_pulley_or_an_edge_hauls_steadily_both_ways() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1)]) {
        for reach in [18.0, 30.0, 100.0] {
            for (shape, at) in [("Circle(radius: 8)", (-10.0, 10.0)), ("Rect(size: (400, 100))", (-202.0, 52.0))] {
                let scene = format!(
                    "ropes: [(path: [(-{reach}, 0), (0, 0), (0, {})], nodes: 16)], {}
                    anchors: [(at: (-{reach}, 0), holds: (rope: 0, node: 0))], obstacles: [(shape: {shape}, at: {at:?})]",
                    300.0 - reach,
                    weight_on(15, 20.0)
                );
                let mut world = world(&format!("{CABLE}, {rate}, node_mass: 0.01, air_friction: 0.05"), &scene);
                world.run(1.0);
                for speed in [-50.0, 50.0] {
                    let from = load(&world).y;
                    world.reel(ROPE, speed).unwrap();
                    world.run(0.5);
                    let speeds = world.record(2.0, |world| world.weight(WEIGHT).unwrap().velocity.y);
                    let case = (&rate, reach, shape, speed);
                    misses.percent((case, "slowest"), least(speeds.iter().copied()), speed, 15.0);
                    misses.percent((case, "fastest"), most(speeds), speed, 15.0);
                    misses.percent((case, "travel"), load(&world).y - from, 2.5 * speed, 1.0);
                    misses.within((case, "side"), load(&world).x, 0.0, 2.0);
                    world.reel(ROPE, 0.0).unwrap();
                    world.run(0.5);
                }
            }
        }
    }
}

#[test]
fn the_head_link_tears_and_stops_at_the_same_strain_as_the_rest() {
    for (limit, stretched) in [("tear_distance: 24.5", 1.2), ("stretch_limit_percent: 10", 1.1)] {
        let physics = format!("reeling: Spool, stiffness: 2452.5, spring_damping: 2000, node_mass: 1e-3, {limit}");
        let mut world = world(&physics, &(hung((0.0, 200.0 * stretched), 10) + &weight_on(10, 10.0)));
        world.reel(ROPE, 5.0).unwrap();
        assert!(world.tears(5.0).is_empty());
        world.watch(4.0, |world| assert_percent(world.length(), stretched * rest_length(world), 1.0));
    }
}

#[test]
fn a_rope_that_stops_spooling_keeps_its_length() {
    let mut world = world(CABLE, &(hung((0.0, 200.0), 10) + &weight_on(10, 1.0)));
    world.reel(ROPE, 47.0).unwrap();
    world.run(1.0);
    world.reel(ROPE, 0.0).unwrap();
    let mut material = Overrides::default();
    material.reeling = Some(Reeling::Scale);
    world.set_material(ROPE, &material).unwrap();
    world.run(2.0);
    assert_within(load(&world).y, 247.0, 0.1);
    world.first().links().for_each(|link| assert_percent(link.length, 247.0 / 12.0, 0.1));
}

#[test]
fn a_winch_whose_load_jams_stalls_and_can_still_pay_out() {
    let scene = hung((0.0, 400.0), 20)
        + "bodies: [(shape: Rect(size: (40, 40)), mass: 5, at: (0, 420))],
           attachments: [(a: Node(rope: 0, node: 20), b: Body(body: 0, at: (0, -20)))],
           obstacles: [(shape: Rect(size: (100, 20)), at: (-58, 200)), (shape: Rect(size: (100, 20)), at: (58, 200))]";
    let mut misses = Misses::default();
    for rate in rates(RATES).iter().flat_map(|rate| ["Spool", "Scale"].map(|way| format!("{rate}, reeling: {way}"))) {
        let mut world = world(&format!("{}, {rate}, node_mass: 0.05", CABLE.replace("reeling: Spool,", "")), &scene);
        world.reel(ROPE, -100.0).unwrap();
        world.run(4.0);
        // A hand pulls with 2,000 m/s² on the crate and the rope that is still out.
        let (held, limit) = (rest_length(&world), 2000.0 * (5.0 + 0.05 * world.first().node_count() as f64));
        misses.percent(&rate, most(world.record(2.0, |world| world.top_tension())), limit, 3.0);
        misses.within(&rate, rest_length(&world), held, 0.1);
        misses.within(&rate, world.tip().y, 210.0, 0.5);
        world.reel(ROPE, 100.0).unwrap();
        world.run(1.0);
        misses.within(&rate, rest_length(&world), held + 100.0, 0.1);
    }
}

#[test]
fn a_speed_of_over_64_links_a_step_is_refused_in_a_call_and_in_a_take() {
    let mut preset = preset(CABLE, &hung((0.0, 200.0), 10));
    for speed in [1e9, -76_801.0] {
        let error = World::new(&preset).unwrap().reel(ROPE, speed).unwrap_err().to_string();
        assert!(error.contains("speed") && error.contains("76800 px/s"), "{error}");
    }
    let take =
        "(take: (seconds: 1, actions: [(0, Reel(rope: 0, speed: 1e9))]), scene: (ropes: [(path: [(0, 0), (0, 9)])]))";
    preset.take = ropelab::Preset::from_ron(take).unwrap().take;
    let error = preset.validate().unwrap_err().to_string();
    assert!(error.contains("take") && error.contains("64 links a step"), "{error}");
}

#[test]
fn a_winch_inside_a_body_pulls_steadily() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (144, 1)]) {
        for radius in [12, 15, 25, 35] {
            let scene = rope((0.0, 0.0), (0.0, 400.0), 20)
                + &weight_on(20, 10.0)
                + &format!(
                    "bodies: [(shape: Circle(radius: {radius}), mass: 30)],
                     attachments: [(a: Body(body: 0), b: World(at: (0, 0))), (a: Node(rope: 0, node: 0), b: Body(body: 0))]"
                );
            let mut world = world(&format!("{CABLE}, {rate}, node_mass: 0.01, radius: 1"), &scene);
            change_speed(&mut world, 0.0, -50.0);
            world.run(1.0);
            let peak = most(world.record(3.0, |world| world.first().peak_tension().unwrap()));
            misses.percent((&rate, radius), peak, 10.2 * G / 100.0, 10.0);
        }
    }
}
