//! Hooks, weights, scissors, keys and takes.

use ropelab::{Action, AnchorId, Event, Keys, Take, TearCause, Vec2, World};

use crate::support::*;

const GRAB_TIP: Action = Action::Grab { rope: 0, along: 1.0 };

fn hanging_with(rest: &str) -> World {
    world("air_friction: 0.2", &(rope((0.0, 0.0), (0.0, 200.0), 10) + rest))
}

#[test]
fn a_rope_dragged_over_an_anchor_is_hooked_until_an_empty_hand_frees_it() {
    let mut world = hanging_with("anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (120, 80))]");
    let hook = AnchorId::new(1);
    world.doing(GRAB_TIP);
    world.drag((180.0, 20.0), 0.5);
    world.doing(Action::Release { velocity: None });
    world.run(1.0);
    assert_eq!((world.anchor(hook).unwrap().holds, world.tip()), (Some(ROPE.node(10)), Vec2::new(120.0, 80.0)));

    world.drag((60.0, 140.0), 0.1);
    assert!(world.anchor(hook).unwrap().holds.is_some(), "the button was up");
    world.doing(Action::Press);
    world.drag((180.0, 20.0), 0.05);
    world.run(4.0);
    assert_eq!(world.anchor(hook).unwrap().holds, None);
    assert_within(world.tip().x, 0.0, 1.0);
}

#[test]
fn a_weight_is_picked_up_carried_and_dropped() {
    let scene = "anchors: [(at: (0, 0), holds: (rope: 0, node: 0))], walls: (floor: 400),
        weights: [(mass: 3, radius: 15, at: (100, 100))], obstacles: [(shape: Rect(size: (10, 10)), at: (100, 120))]";
    let mut world = hanging_with(scene);
    world.doing(GRAB_TIP);
    world.drag((20.0, 100.0), 0.3);
    world.drag((90.0, 90.0), 0.3);
    assert_eq!(world.weight(WEIGHT).unwrap().holds, Some(ROPE.node(10)));
    world.drag((0.0, 200.0), 0.5);
    world.doing(Action::Release { velocity: Some(Vec2::ZERO) });
    world.run(20.0);
    assert_percent(world.anchor(AnchorId::new(0)).unwrap().force.y, 3.55 * 9.81, 1.0);

    world.doing(Action::DropWeights);
    world.step().unwrap();
    assert!(matches!(world.events(), [Event::Dropped { weight: WEIGHT, .. }]));
    world.run(5.0);
    assert_within(world.weight(WEIGHT).unwrap().position.y, 385.0, 0.01);
}

#[test]
fn a_loose_weight_can_be_thrown() {
    let mut world = world("gravity: 0", "weights: [(mass: 50, radius: 10, at: (0, 0))]");
    world.doing(Action::GrabWeight { weight: 0 });
    world.drag((200.0, 0.0), 0.5);
    world.doing(Action::Release { velocity: None });
    world.run(1.0);
    assert_within(world.weight(WEIGHT).unwrap().position.x, 600.0, 1.0);
}

#[test]
fn scissors_cut_only_what_they_cross() {
    let mut world = world("", &hung((0.0, 200.0), 10));
    assert_eq!(world.cut_across((5.0, 50.0), (50.0, 50.0)), Ok(0));
    world.doing(Action::Cut { from: Vec2::new(-5.0, 50.0), to: Vec2::new(5.0, 50.0) });
    world.step().unwrap();
    assert!(matches!(world.events(), [Event::Torn { link: 2, cause: TearCause::Cut, .. }]));
    assert_eq!(world.tears(1.0), [0; 0]);
    assert!(world.node(2).position.y < 41.0 && world.node(3).position.y > 500.0);
}

#[test]
fn a_tied_head_follows_the_pointer_with_no_button() {
    let mut world = hanging_with("anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]");
    world.doing(Action::Point { to: Vec2::ZERO, seconds: 0.0 });
    world.doing(Action::Tie { rope: 0, tied: true });
    world.drag((300.0, -100.0), 0.5);
    world.run(5.0);
    assert_below(world.node(0).position.distance(Vec2::new(300.0, -100.0)), 0.01);
}

#[test]
fn the_no_gravity_key_floats_a_rope_only_while_it_is_held() {
    let (mut world, mut keys) = (world("", &rope((0.0, 0.0), (100.0, 0.0), 5)), Keys::default());
    keys.no_gravity = true;
    world.doing(Action::Keys(keys));
    world.run(2.0);
    assert_eq!(world.tip().y, 0.0);
    world.doing(Action::Keys(Keys::default()));
    world.run(1.0);
    assert_percent(world.node(0).velocity.y, G, 0.01);
}

fn yank() -> Take {
    let mut take = Take::default();
    take.actions = vec![
        (0.1, GRAB_TIP),
        (0.1, Action::Point { to: Vec2::new(150.0, 100.0), seconds: 0.3 }),
        (0.4, Action::Release { velocity: None }),
    ];
    take
}

#[test]
fn a_take_replays_exactly_what_was_done_live() {
    let start = world("stiffness: 300", &hung((0.0, 200.0), 10));
    let (mut live, mut replay) = (start.clone(), start);
    for (time, action) in yank().actions {
        live.run(time - live.time());
        live.doing(action);
    }
    live.run(1.6);
    replay.play(&yank()).unwrap();
    replay.run(2.0);
    assert_eq!(live.hash(), replay.hash());
    assert!(replay.top_speed() > 10.0);
}

#[test]
fn a_take_is_the_same_gesture_at_every_step_rate() {
    let after = |hz: u32| {
        let mut world = world(&format!("stiffness: 300, air_friction: 0.1, step_hz: {hz}"), &hung((0.0, 200.0), 10));
        world.play(&yank()).unwrap();
        world.run(0.3);
        world.tip()
    };
    assert_below(furthest_apart(&[after(30), after(60)], &[after(240); 2]), 0.5);
}
