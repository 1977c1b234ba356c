//! The pointer, frame rates, and changes made while a rope moves.

use ropelab::{Action, AnchorId, Physics, Value, Vec2, World};

use crate::support::*;

const STIFF: &str = "stiffness: 1e7, spring_equilibrium: 10, node_mass: 0.05";
const GRAB_TIP: Action = Action::Grab { rope: 0, along: 1.0 };

#[test]
fn a_stiff_rope_pulled_too_far_is_straight_and_still() {
    let mut world = world(STIFF, &hung((0.0, 200.0), 20));
    world.doing(GRAB_TIP);
    world.drag((240.0, 180.0), 0.3);
    world.run(1.0);
    let held = world.positions();
    assert!(held.iter().all(|at| (at.x * 0.6 - at.y * 0.8).abs() < 0.5), "{held:?}");
    assert_within(world.length(), 200.0, 1.0);
    world.watch(2.0, |world| assert_below(furthest_apart(&held, &world.positions()), 0.01));
    // It has stored nothing to be flung with.
    world.doing(Action::Release { velocity: None });
    assert_below(most(world.record(0.1, World::top_speed)), 150.0);
}

#[test]
fn a_rope_that_can_tear_does_when_pulled_too_far() {
    for limit in ["tear_distance: 14", "tear_force: 500", "tear_force: 1e5"] {
        let mut world = world(&format!("{STIFF}, {limit}"), &hung((0.0, 200.0), 20));
        world.doing(GRAB_TIP);
        world.doing(Action::Point { to: Vec2::new(0.0, 300.0), seconds: 0.5 });
        assert_eq!(world.tears(1.5).len(), 1, "{limit}");
    }
}

#[test]
fn a_node_let_go_keeps_the_velocity_of_the_pointer() {
    for solver in ["Implicit", "Classic", "Verlet"] {
        let mut world = world(&format!("solver: {solver}, gravity: 0, stiffness: 1"), &rope((0.0, 0.0), (0.0, 0.0), 0));
        world.doing(GRAB_TIP);
        world.drag((300.0, -150.0), 0.5);
        assert_below(world.tip().distance(Vec2::new(300.0, -150.0)), 0.1);
        world.doing(Action::Release { velocity: None });
        world.run(0.5);
        assert_below(world.node(0).velocity.distance(Vec2::new(600.0, -300.0)), 1e-6);
    }
}

#[test]
fn the_pointer_cannot_drag_a_rope_through_an_obstacle() {
    let mut world =
        world(STIFF, &(hung((0.0, 200.0), 20) + "obstacles: [(shape: Rect(size: (1, 2000)), at: (50, 0))]"));
    world.doing(GRAB_TIP);
    world.doing(Action::Point { to: Vec2::new(400.0, 100.0), seconds: 0.05 });
    world.watch(1.0, |world| assert_below(most(world.positions().iter().map(|at| at.x)), 49.5));
}

#[test]
fn a_rope_too_short_for_its_anchors_is_straight_and_calm() {
    for end in [100.0, 500.0] {
        let mut world = world(STIFF, &(rope((0.0, 0.0), (end, 0.0), 10) + &both_ends(500.0, 10)));
        world.watch(3.0, |world| {
            assert!(world.positions().iter().all(|at| at.y.abs() < 0.01));
            assert_below(world.top_speed(), 1.0);
        });
    }
}

fn swinging() -> World {
    world("stiffness: 500", &(hung((400.0, 0.0), 20) + "walls: (left: -200, floor: 380)"))
}

#[test]
fn the_frame_rate_changes_no_state() {
    let mut reference = swinging();
    let mut hashes = vec![reference.hash()];
    reference.watch(4.0, |world| hashes.push(world.hash()));
    for frame in [1.0 / 30.0, 1.0 / 144.0, 0.25 / 60.0, 2.0] {
        let mut world = swinging();
        while world.steps() < 200 {
            let steps = world.advance(frame).unwrap();
            assert!(steps <= 15, "catching up is capped");
            assert_eq!(world.hash(), hashes[world.steps() as usize]);
        }
    }
    let mut world = swinging();
    assert!((0..600).all(|_| world.advance(1.0 / 60.0) == Ok(1)));
}

#[test]
fn drawn_points_move_evenly_at_any_frame_rate() {
    let mut world = world("gravity: 0", "ropes: [(path: [(0, 0)], velocity: (144, 0))]");
    world.advance(0.1).unwrap();
    let mut last = world.first().points().next().unwrap().x;
    for _ in 0..100 {
        world.advance(1.0 / 144.0).unwrap();
        let x = world.first().points().next().unwrap().x;
        assert_within(x - std::mem::replace(&mut last, x), 1.0, 1e-6);
    }
}

#[test]
fn keeping_the_feel_keeps_length_mass_stretch_sag_and_period() {
    let tuning = "stiffness: 300, node_mass: 0.1, spring_equilibrium: 40, tear_distance: 90, air_friction";
    let both = |friction: f64, scene: &str, measure: &dyn Fn(&mut World) -> f64| {
        let coarse = preset(&format!("{tuning}: {friction}"), scene);
        let mut fine = coarse.clone();
        fine.set_node_count_keeping_feel(0, 40).unwrap();
        assert_percent(fine.physics.node_mass * 40.0, 1.0, 1e-9);
        assert_percent(fine.physics.spring_equilibrium * 39.0, 360.0, 1e-9);
        assert_percent(fine.physics.tear_distance.unwrap() * 39.0, 810.0, 1e-9);
        let [coarse, fine] = [coarse, fine].map(|preset| measure(&mut World::new(&preset).unwrap()));
        assert_percent(fine, coarse, 3.0);
    };
    both(0.3, &hung((0.0, 360.0), 9), &|world| world.record(10.0, |world| world.length() - 360.0)[599]);
    let slack = "ropes: [(path: [(0, 0), (150, 100), (300, 0)], nodes: 10)],".to_owned() + &both_ends(300.0, 9);
    both(0.3, &slack, &|world| world.record(10.0, |world| most(world.positions().iter().map(|at| at.y)))[599]);
    both(0.0, &hung((40.0, 370.0), 9), &|world| {
        period(&world.record(20.0, |world| world.positions().iter().map(|at| at.x).sum()))
    });
}

#[test]
fn a_teleported_rope_keeps_its_shape_and_speed() {
    let mut stayed = world(&format!("{STIFF}, tear_force: 200"), &(hung((200.0, 0.0), 20) + &weight_on(20, 2.0)));
    stayed.run(0.5);
    let (mut moved, offset) = (stayed.clone(), Vec2::new(10_000.0, -300.0));
    moved.teleport_rope(ROPE, offset).unwrap();
    stayed.run(1.0);
    assert_eq!(moved.tears(1.0), [0; 0]);
    let back: Vec<_> = moved.positions().iter().map(|&at| at - offset).collect();
    assert_below(furthest_apart(&stayed.positions(), &back), 1e-4);
    assert_eq!(moved.anchor(AnchorId::new(0)).unwrap().position, offset);
}

#[test]
fn reeling_a_pendulum_in_widens_its_swing() {
    let (sin, cos) = 5.0_f64.to_radians().sin_cos();
    let scene = hung((200.0 * sin, 200.0 * cos), 20) + &weight_on(20, 50.0);
    let mut world = world("stiffness: 1e7, spring_equilibrium: 10, node_mass: 0.001", &scene);
    world.reel(ROPE, -5.0).unwrap();
    world.run(20.0);
    world.reel(ROPE, 0.0).unwrap();
    assert_within(world.length(), 100.0, 0.2);
    // Energy over frequency is an adiabatic invariant, so the angle goes as length to the power −3/4.
    let widest = most(world.record(3.0, |world| world.tip().x.atan2(world.tip().y).to_degrees()));
    assert_percent(widest, 5.0 * 2.0_f64.powf(0.75), 2.0);
}

/// The lowest and highest value that a numeric key takes.
fn ends_of(key: &str) -> Vec<f64> {
    let candidates = [-1e5, 0.0, 1e-4, 1e-3, 0.01, 1.0, 2.0, 10.0, 100.0, 1e3, 1024.0, 2e3, 1e4, 1e5, 1e6, 1e8];
    let valid: Vec<_> = candidates.into_iter().filter(|&value| Physics::default().set(key, value).is_ok()).collect();
    valid.first().into_iter().chain(valid.last()).copied().collect()
}

#[test]
fn any_slider_can_be_thrown_from_end_to_end() {
    let scene = hung((200.0, 0.0), 10)
        + "walls: (left: -300, right: 300, floor: 260), obstacles: [(shape: Circle(radius: 20), at: (-90, 120))]";
    for key in Physics::keys().filter(|key| !key.starts_with("tear") && !ends_of(key).is_empty()) {
        let mut world = world("air_friction: 0.1, surface_friction: 0.3", &scene);
        let usual = *world.physics();
        for value in ends_of(key).into_iter().cycle().take(4) {
            let mut thrown = usual;
            thrown.set(key, Value::Number(value)).unwrap();
            world.set_physics(&thrown).unwrap();
            (0..12).for_each(|_| world.step().unwrap());
            assert!(world.energy().total().is_finite(), "{key} at {value}");
        }
        world.set_physics(&usual).unwrap();
        world.run(15.0);
        assert!(
            world.top_speed() < 1.0 && world.length() < 210.0,
            "{key}: {} px/s, {} px",
            world.top_speed(),
            world.length()
        );
    }
}
