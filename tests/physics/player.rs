//! The player's box.

use ropelab::{Action, Keys, Vec2, World};

use crate::support::*;

/// Holds the keys for a heading, such as (1, −1) for right and up.
fn hold(world: &mut World, (x, y): (i32, i32)) {
    let mut keys = Keys::default();
    (keys.left, keys.right, keys.up, keys.down) = (x < 0, x > 0, y < 0, y > 0);
    world.doing(Action::Keys(keys));
}

fn at(world: &World) -> Vec2 {
    world.player().unwrap().position
}

#[test]
fn it_stops_flush_against_an_obstacle_from_any_side_at_any_speed() {
    for (shape, half) in [("Rect(size: (100, 100))", 50.0), ("Rect(size: (1, 1))", 0.5), ("Circle(radius: 30)", 30.0)] {
        for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            for speed in [37, 240, 20_000] {
                let player = format!("player: (at: ({}, {}), size: (20, 20), speed: {speed})", -x * 101, -y * 101);
                let mut world = world("", &format!("obstacles: [(shape: {shape})], {player}"));
                hold(&mut world, (x, y));
                world.run(3.0);
                let gap = at(&world).dot(Vec2::new(-f64::from(x), -f64::from(y))) - half - 10.0;
                assert!((0.0..=0.1).contains(&gap), "{shape} from ({x}, {y}) at {speed}: {gap}");
                hold(&mut world, (-x, -y));
                let from = at(&world);
                world.run(0.5);
                assert_percent(at(&world).distance(from), 0.5 * f64::from(speed), 0.01);
            }
        }
    }
}

fn tiles() -> String {
    let tiles: Vec<_> = (0..30).map(|i| format!("(shape: Rect(size: (32, 32)), at: ({}, 16))", 32 * i)).collect();
    format!("obstacles: [{}],", tiles.join(","))
}

#[test]
fn it_slides_along_a_floor_of_tiles_without_catching() {
    let mut gliding = world("", &(tiles() + "player: (at: (0, -30), size: (20, 40), speed: 300)"));
    hold(&mut gliding, (1, 1));
    gliding.run(3.0);
    assert_within(at(&gliding).x, 3.0 * 300.0 * 0.5_f64.sqrt(), 0.5);
    assert_within(at(&gliding).y, -20.05, 0.05);

    let mut walking = world("", &(tiles() + "player: (at: (0, -30), size: (20, 40), speed: 250, mass: 70)"));
    walking.run(0.5);
    hold(&mut walking, (1, 0));
    walking.run(0.3);
    walking.watch(3.0, |world| assert_percent(world.player().unwrap().velocity.x, 250.0, 1.0));
}

#[test]
fn with_a_mass_it_jumps_as_high_as_its_speed_says_and_only_from_the_ground() {
    let mut world = world("", "walls: (floor: 20), player: (size: (20, 40), mass: 70, jump: 400)");
    world.run(0.2);
    hold(&mut world, (0, -1));
    assert_percent(most(world.record(3.0, |world| -at(world).y)), 400.0 * 400.0 / (2.0 * G), 2.0);
}

#[test]
fn a_rope_tied_to_it_is_towed() {
    let mut world =
        world("", &(rope((0.0, 0.0), (-100.0, 0.0), 5) + "player: (speed: 200, holds: (rope: 0, node: 0))"));
    hold(&mut world, (1, 0));
    world.watch(1.0, |world| assert_eq!(world.node(0).position, at(world)));
    assert_within(at(&world).x, 200.0, 1e-6);
}

#[test]
fn it_walks_across_a_rope_bridge_and_stands_still_on_it() {
    let mut world = World::new(&ropelab::Preset::built_in("rope-bridge").unwrap()).unwrap();
    world.run(0.5);
    hold(&mut world, (1, 0));
    world.run(1.2);
    hold(&mut world, (0, 0));
    world.run(1.5);
    let (stood, along) = (at(&world), world.nearest(at(&world)).unwrap().along);
    world.run(2.0);
    assert!(stood.x.abs() < 250.0 && stood.y > 0.0, "{stood:?}");
    // The bridge still bobs, but the player does not slide.
    assert_within(world.nearest(at(&world)).unwrap().along, along, 0.002);
    hold(&mut world, (1, 0));
    world.watch(3.5, |world| assert_below(at(world).y, 80.0));
    assert!(at(&world).x > 320.0, "{:?}", at(&world));
}

#[test]
fn it_swings_from_a_rope_as_a_pendulum_and_climbs_it() {
    let scene = hung((20.0, 199.0), 10) + "player: (at: (20, 199), mass: 70, speed: 100, holds: (rope: 0, node: 10))";
    let mut world = world("stiffness: 1e7", &scene);
    let swing = world.record(10.0, |world| at(world).x);
    assert_percent(period(&swing) / 60.0, std::f64::consts::TAU * (200.0 / G).sqrt(), 0.5);
    hold(&mut world, (0, -1));
    world.run(1.0);
    assert_within(at(&world).length(), 150.0, 0.5);
}
