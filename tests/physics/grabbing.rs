//! A game's mouse.

use ropelab::{AnchorId, RigidBodyId, Vec2, World};

use crate::support::*;

/// A lamp of 2 kg on a stiff rope of 200 px and 0.55 kg.
fn lamp(keys: &str) -> World {
    let keys = format!("stiffness: 1e6, spring: Elastic, spring_equilibrium: 20, {keys}");
    world(&keys, &(hung((0.0, 200.0), 10) + &weight_on(10, 2.0)))
}

/// The middle is taken 70 px past its reach. An anchor would pull with 140 kN.
#[test]
fn a_rope_that_is_dragged_too_far_bears_only_the_limit() {
    for keys in rates(&[(30, 1), (60, 1), (240, 1)]) {
        let mut world = lamp(&keys);
        assert!(world.grab((3.0, 100.0), 5.0).unwrap());
        for frame in 1..=288 {
            world
                .move_pointer(Vec2::new(0.0, 100.0).lerp(Vec2::new(170.0, 0.0), (f64::from(frame) / 58.0).min(1.0)))
                .unwrap();
            world.advance(1.0 / 144.0).unwrap();
            // A load that comes on at once peaks at twice its size.
            assert_below(world.top_tension(), 2.0 * 2000.0 * 2.55);
        }
        assert_percent(world.first().link(2).unwrap().tension, 2000.0 * 2.55, 1.0);
        assert_below(world.node(5).position.distance(Vec2::new(100.0, 0.0)), 4.0);
    }
}

#[test]
fn a_steady_hand_is_steady_at_any_frame_rate_and_throws_at_its_speed() {
    for frame_hz in [24, 60, 144] {
        let mut world = world("gravity: 0", "weights: [(mass: 1, radius: 10, at: (0, 0))]");
        assert!(world.grab((0.0, 0.0), 0.0).unwrap());
        for frame in 1..=frame_hz {
            world.move_pointer((300.0 * f64::from(frame) / f64::from(frame_hz), 0.0)).unwrap();
            world.advance(1.0 / f64::from(frame_hz)).unwrap();
            if frame > frame_hz / 2 {
                assert_percent(world.weight(WEIGHT).unwrap().velocity.x, 300.0, 0.1);
            }
        }
        world.let_go();
        world.run(1.0);
        assert_percent(world.weight(WEIGHT).unwrap().position.x, 600.0, 0.1);
    }
}

#[test]
fn the_nearest_thing_within_reach_is_taken() {
    let body = "bodies: [(shape: Rect(size: (60, 20)), mass: 4, at: (200, 0), angle: 90)]";
    let mut world = world("gravity: 0, radius: 2", &(hung((0.0, 200.0), 10) + body));
    assert!(!world.grab((13.0, 100.0), 10.0).unwrap() && world.held().is_none());
    assert!(world.grab((11.0, 104.0), 10.0).unwrap());
    assert_eq!(world.held(), Some(ROPE.node(5)));
    assert!(!world.grab((225.0, 0.0), 10.0).unwrap() && world.held().is_none());
    assert!(world.grab((f64::NAN, 0.0), 10.0).is_err() && world.grab((0.0, 0.0), -1.0).is_err());

    assert!(world.grab((200.0, 25.0), 0.0).unwrap());
    world.move_pointer((240.0, 60.0)).unwrap();
    world.run(1.0);
    let held = world.rigid_body(RigidBodyId::new(0)).unwrap().to_world((25.0, 0.0));
    assert_below(held.distance(Vec2::new(240.0, 60.0)), 0.5);
}

#[test]
fn a_games_anchors_are_neither_unhooked_nor_hooked() {
    let mut world = lamp("");
    let hook = world.add_anchor((100.0, 100.0), None).unwrap();
    for (from, to) in [((0.0, 0.0), (50.0, 0.0)), ((0.0, 200.0), (100.0, 100.0))] {
        assert!(world.grab(from, 5.0).unwrap());
        world.run(0.1);
        world.move_pointer(to).unwrap();
        world.run(0.5);
    }
    let holds = [AnchorId::new(0), hook].map(|anchor| world.anchor(anchor).unwrap().holds);
    assert_eq!((holds, world.node(0).position), ([Some(ROPE.node(0)), None], Vec2::ZERO));
}
