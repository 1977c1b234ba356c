//! The player on a rope: climbing it, and riding a slide.

use ropelab::{Action, Keys, PlayerState, Preset, Vec2, World};

use crate::support::*;

const RATES: &[(u32, u32)] = &[(30, 1), (60, 1), (60, 3), (144, 1)];
const ROPE_KEYS: &str = "stiffness: 1e6, spring_damping: 5000, air_friction: 0.02";
/// It starts and stops climbing at 5 m/s², so at 100 px/s it lags by this many px, and then makes them up.
const LAG: f64 = 100.0 * 100.0 / (2.0 * 500.0);

/// Holds up, down below 0, or neither.
fn climb(world: &mut World, way: i32) {
    let mut keys = Keys::default();
    (keys.up, keys.down) = (way > 0, way < 0);
    world.doing(Action::Keys(keys));
}

fn player(world: &World) -> PlayerState {
    world.player().unwrap()
}

/// A player of 70 kg that climbs at 100 px/s.
fn hanging(at: (f64, f64), node: usize, on_rope: &str) -> String {
    format!("player: (at: {at:?}, mass: 70, speed: 200, holds: (rope: 0, node: {node}), on_rope: {on_rope}),")
}

#[test]
fn it_climbs_a_hanging_rope_steadily_and_the_rope_stays_as_long_as_it_was() {
    let mut misses = Misses::default();
    for rate in rates(RATES) {
        for (links, node, on_rope, link) in
            [(30, 20, "Tied", "Spring"), (6, 4, "Tied", "Elastic"), (75, 50, "Climbing", "Spring")]
        {
            let physics = format!(
                "{rate}, spring: {link}, spring_equilibrium: {}, stiffness: {links}e5, spring_damping: {links}e3",
                600 / links
            );
            let mut world = world(&physics, &(hung((0.0, 600.0), links) + &hanging((0.0, 400.0), node, on_rope)));
            world.run(1.0);
            let (tip, case) = (world.tip().y, (&rate, links));
            for way in [1, -1] {
                let from = player(&world).position.y;
                climb(&mut world, way);
                world.run(1.5);
                let weight = (70.0 + 0.05 * (links + 1) as f64) * G / 100.0;
                let (mut speed_error, mut weight_error) = (0.0, 0.0);
                world.watch(1.5, |world| {
                    assert_eq!(world.effort().last_resorts, 0);
                    // The 3 m that it climbs stretch by 0.35 px under its weight.
                    assert_within(world.tip().y, tip, 0.5);
                    speed_error = most([speed_error, (player(world).velocity.y + 100.0 * f64::from(way)).abs()]);
                    weight_error = most([weight_error, (world.anchors().next().unwrap().force.y / weight - 1.0).abs()]);
                });
                misses.within((case, way, "speed"), speed_error, 0.0, 3.0);
                misses.within((case, way, "weight"), weight_error, 0.0, 0.1);
                climb(&mut world, 0);
                world.run(1.0);
                misses.percent((case, way, "distance"), from - player(&world).position.y, 300.0 * f64::from(way), 1.0);
                world.first().links().for_each(|link| assert_eq!(link.rest_length, (600 / links) as f64));
            }
        }
    }
}

#[test]
fn up_is_up_whichever_end_is_the_head_and_at_any_scale() {
    for rate in rates(&[(60, 1)]) {
        for metre in [1.0, 100.0, 3000.0] {
            let physics = format!(
                "{ROPE_KEYS}, {rate}, pixels_per_metre: {metre}, gravity: {}, spring_equilibrium: {}, radius: 0",
                9.81 * metre,
                0.2 * metre
            );
            let scene = format!(
                "{} anchors: [(at: (0, 0), holds: (rope: 0, node: 20))], player: (at: (0, {}), size: ({metre}, {metre}),
                mass: 70, speed: {}, holds: (rope: 0, node: 0), on_rope: Climbing)",
                rope((0.0, 4.0 * metre), (0.0, 0.0), 20),
                4.0 * metre,
                2.0 * metre
            );
            for (mut world, down) in
                [(World::new(&preset(&physics, &scene)), 1.0), (World::new_y_up(&preset(&physics, &scene)), -1.0)]
                    .map(|(world, down)| (world.unwrap(), down))
            {
                climb(&mut world, 1);
                world.run(2.0);
                assert_within(down * player(&world).position.y / metre, 2.0 + LAG / 100.0, 0.02);
            }
        }
    }
}

#[test]
fn it_swings_as_a_pendulum_as_long_as_the_rope_above_it() {
    for rate in rates(&[(60, 1)]) {
        let scene = hung((30.0, 398.9), 20) + &hanging((22.5, 299.2), 15, "Climbing");
        let mut world = world(&format!("stiffness: 1e7, spring_damping: 1e4, node_mass: 0.005, {rate}"), &scene);
        climb(&mut world, 1);
        world.run(0.9);
        climb(&mut world, 0);
        world.run(0.5);
        assert_within(player(&world).position.length(), 210.0, 0.5);
        let swing = world.record(10.0, |world| player(world).position.x);
        assert_percent(period(&swing) / 60.0, std::f64::consts::TAU * (210.0 / G).sqrt(), 1.0);
    }
}

#[test]
fn it_stops_at_the_ends_and_at_a_tear_and_passes_a_weight() {
    for rate in rates(&[(60, 1)]) {
        let scene = hung((0.0, 300.0), 15) + &hanging((0.0, 200.0), 10, "Tied") + &weight_on(6, 1.0);
        let mut world = world(&format!("{ROPE_KEYS}, {rate}"), &scene);
        for (way, cut, along) in [(1, None, 0.0), (-1, None, 1.0), (1, None, 0.0), (-1, Some(12), 0.8)] {
            cut.into_iter().for_each(|link| world.cut(ROPE, link).unwrap());
            climb(&mut world, 0);
            world.run(0.3);
            climb(&mut world, way);
            world.run(4.0);
            assert_within(player(&world).along.unwrap(), along, 1e-9);
            assert_within(player(&world).position.length(), 300.0 * along, 2.0);
        }
    }
}

#[test]
fn a_ceiling_stops_it_without_straining_the_rope() {
    for rate in rates(&[(60, 1)]) {
        let scene = hung((0.0, 300.0), 15) + &hanging((0.0, 200.0), 10, "Tied");
        let ledge = "obstacles: [(shape: Rect(size: (100, 20)), at: (58, 90))]";
        let mut world = world(&format!("{ROPE_KEYS}, {rate}"), &(scene + ledge));
        climb(&mut world, 1);
        world.run(2.0);
        world.watch(2.0, |world| {
            assert_within(player(world).position.y, 120.0, 0.5);
            assert_below(world.top_tension(), 3.0 * 70.0 * G / 100.0);
        });
    }
}

#[test]
fn it_takes_hold_of_a_rope_within_reach_and_keeps_its_speed_when_it_lets_go() {
    for rate in rates(&[(60, 1)]) {
        for (x, reaches) in [(30.0, true), (40.0, false)] {
            let scene = hung((0.0, 300.0), 15) + &format!("player: (at: ({x}, 210), mass: 70)");
            let mut world = world(&format!("{ROPE_KEYS}, {rate}"), &scene);
            world.doing(Action::HoldRope);
            world.run(0.8);
            assert_eq!(player(&world).along.is_some(), reaches);
            assert_eq!(world.attachments().count(), 0);
            if reaches {
                assert_within(player(&world).position.length(), 210.0, 2.0);
                let before = player(&world).velocity;
                assert!(before.length() > 20.0);
                world.doing(Action::LetGo);
                world.run(0.5);
                assert_below(player(&world).velocity.distance(before + Vec2::new(0.0, 0.5 * G)), 0.1);
            }
        }
    }
}

#[test]
fn it_rides_a_zip_line_as_fast_as_its_fall_says_and_stops_at_the_end() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (144, 1)]) {
        let scene = rope((0.0, 0.0), (1200.0, 350.0), 25)
            + "anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (1200, 350), holds: (rope: 0, node: 25))],"
            + &hanging((48.0, 14.0), 1, "Riding");
        let mut world = world(&format!("{rate}, stiffness: 1e6, spring_damping: 500, spring_equilibrium: 48"), &scene);
        while player(&world).position.x < 900.0 {
            world.step().unwrap();
            assert_below(world.time(), 5.0);
        }
        let PlayerState { position, velocity, rides, .. } = player(&world);
        assert!(rides);
        misses.percent(&rate, velocity.length(), (2.0 * G * (position.y - 14.0)).sqrt(), 5.0);
        // It passes the end by no more than its energy could stretch the line: v·√(m/k).
        let overrun = (2.0 * G * 350.0 * 70.0 * 25.0 / 1e6).sqrt();
        misses.within((&rate, "end"), most(world.record(1.0, |world| player(world).position.x)), 1200.0, overrun);
        assert!(player(&world).rides);
    }
}

#[test]
fn it_falls_when_the_link_that_it_is_on_is_cut_and_no_attachment_is_said_to_break() {
    for action in [Action::HoldRope, Action::RideRope] {
        let scene = rope((0.0, 0.0), (400.0, 0.0), 5) + &both_ends(400.0, 5) + "player: (at: (200, 0), mass: 70)";
        let mut world = world(&format!("{ROPE_KEYS}, spring_equilibrium: 80"), &scene);
        world.doing(action);
        world.run(0.5);
        assert_within(player(&world).along.unwrap(), 0.5, 0.01);
        world.cut(ROPE, 2).unwrap();
        world.step().unwrap();
        assert_eq!((player(&world).holds, world.events().len()), (None, 1));
    }
}

#[test]
fn it_keeps_its_place_on_a_rope_that_is_wound_in() {
    for rate in rates(&[(60, 1)]) {
        let scene = hung((0.0, 400.0), 20) + &hanging((0.0, 300.0), 15, "Climbing");
        let mut world = world(&format!("{ROPE_KEYS}, {rate}, reeling: Spool"), &scene);
        world.reel(ROPE, -70.0).unwrap();
        world.watch(3.0, |world| assert_within(world.tip().distance(player(world).position), 100.0, 0.1));
        assert_within(player(&world).position.y, 90.0, 0.5);
    }
}

#[test]
fn a_saved_take_climbs_as_the_calls_do() {
    let mut preset = preset(ROPE_KEYS, &(hung((0.0, 300.0), 15) + "player: (at: (20, 250), mass: 70)"));
    let mut by_hand = World::new(&preset).unwrap();
    let take = "(take: (actions: [(0, HoldRope), (0.5, Keys(up: true)), (1.5, LetGo)]))";
    preset.take = Preset::from_ron(take).unwrap().take;
    let saved = Preset::from_ron(&preset.to_ron()).unwrap();
    let mut played = World::new(&saved).unwrap();
    played.play(saved.take.as_ref().unwrap()).unwrap();
    played.run(2.0);

    by_hand.doing(Action::HoldRope);
    by_hand.run(0.5);
    climb(&mut by_hand, 1);
    by_hand.run(1.0);
    assert_below(player(&by_hand).position.length(), 150.0);
    by_hand.doing(Action::LetGo);
    by_hand.run(0.5);
    assert_eq!(played.hash(), by_hand.hash());
}

#[test]
fn what_cannot_hold_a_rope_says_why() {
    let refusal = |physics: &str, player: &str| {
        world(physics, &(hung((0.0, 300.0), 15) + player)).act(&Action::HoldRope).unwrap_err().to_string()
    };
    assert!(refusal("", "player: (at: (0, 100))").contains("have a mass"));
    assert!(
        refusal("solver: Verlet", "player: (at: (0, 100), mass: 70)").contains("climbing and riding need Implicit")
    );
    for (physics, mass, why) in [("", "None", "needs a `mass`"), ("solver: Classic", "70", "need Implicit")] {
        let player = format!("player: (mass: {mass}, holds: (rope: 0, node: 1), on_rope: Riding)");
        let text = format!("(physics: ({physics}), scene: ({} {player}))", hung((0.0, 300.0), 15));
        assert!(Preset::from_ron(&text).unwrap_err().to_string().contains(why));
    }
}
