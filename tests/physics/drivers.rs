//! The path of each driver part, and the `Follow` solver.

use std::f64::consts::TAU;

use ropelab::{Action, AnchorId, ObstacleId, Vec2, World};

use crate::support::*;

const BOX: &str = "area: (min: (-100, -50), max: (100, 50))";

fn driven(driver: &str) -> World {
    world("", &format!("anchors: [(at: (0, 0), driver: {driver})]"))
}

fn at(world: &World) -> Vec2 {
    world.anchor(AnchorId::new(0)).unwrap().position
}

fn path_of(mut world: World, seconds: f64) -> Vec<Vec2> {
    let mut path = Vec::new();
    world.watch(seconds, |world| path.push(at(world)));
    path
}

fn point_at(world: &mut World, x: f64, y: f64) {
    world.doing(Action::Point { to: Vec2::new(x, y), seconds: 0.0 });
}

#[track_caller]
fn assert_follows(mut world: World, seconds: f64, tolerance: f64, expected: impl Fn(f64) -> (f64, f64)) {
    world.watch(seconds, |world| assert_below(at(world).distance(expected(world.time()).into()), tolerance));
}

#[test]
fn a_path_joins_its_keys_and_then_stays() {
    let world = driven("Path(keys: [(0.5, (0, 0)), (2, (300, 0)), (3, (300, -80))])");
    assert_follows(world, 4.0, 1e-9, |t| (200.0 * (t - 0.5).clamp(0.0, 1.5), -80.0 * (t - 2.0).clamp(0.0, 1.0)));
}

#[test]
fn pointer_drivers_stick_approach_and_ease() {
    let toward = |driver: &str| {
        let mut world = driven(driver);
        world.run(0.5);
        assert_eq!(at(&world), Vec2::ZERO, "it waits for a pointer");
        point_at(&mut world, 300.0, 0.0);
        world
    };
    assert_follows(toward("Pointer"), 1.0, 1e-9, |_| (300.0, 0.0));
    assert_follows(toward("Approach(speed: 200)"), 2.0, 1e-9, |t| ((200.0 * (t - 0.5)).min(300.0), 0.0));
    for hz in [30.0, 60.0, 240.0] {
        let mut world = toward("Ease(share: 0.1)");
        let mut physics = *world.physics();
        physics.step_hz = hz;
        world.set_physics(&physics).unwrap();
        assert_follows(world, 1.0, 1e-9, |t| (300.0 * (1.0 - 0.9_f64.powf(60.0 * (t - 0.5))), 0.0));
    }
}

#[test]
fn velocity_gravity_and_friction_compose() {
    assert_follows(driven("Velocity(velocity: (30, -40))"), 2.0, 1e-9, |t| (30.0 * t, -40.0 * t));
    let thrown = driven("All([Velocity(velocity: (30, -400)), Gravity(acceleration: (0, 500))])");
    assert_follows(thrown, 2.0, 1e-9, |t| (30.0 * t, -400.0 * t + 250.0 * t * t));
    let slowed = driven("All([Velocity(velocity: (200, 0)), Friction(rate: 2)])");
    assert_follows(slowed, 3.0, 0.02, |t| (100.0 * (1.0 - (-2.0 * t).exp()), 0.0));
}

#[test]
fn two_sines_make_a_circle() {
    let world = driven("All([Sine(amplitude: (50, 0), period: 2), Sine(amplitude: (0, 50), period: 2, phase: 90)])");
    assert_follows(world, 4.0, 1e-9, |t| (50.0 * (TAU * t / 2.0).sin(), 50.0 * ((TAU * t / 2.0).cos() - 1.0)));
}

#[test]
fn a_spinning_obstacle_turns_evenly_and_bats_a_rope() {
    let paddle = "obstacles: [(shape: Rect(size: (200, 4)), at: (-60, 150), angle: -90, driver: Spin(rate: 90))]";
    let mut world = world("air_friction: 0.1", &(hung((0.0, 300.0), 15) + paddle));
    world.run(1.0);
    assert_within(world.obstacle(ObstacleId::new(0)).unwrap().angle, 0.0, 1e-9);
    assert_within(most(world.positions().iter().map(|at| at.x)), 45.0, 10.0);
}

#[test]
fn edges_stop_wrap_or_bounce() {
    let moving = |rule: &str| driven(&format!("All([Velocity(velocity: (120, 0)), Edges({BOX}, rule: {rule})])"));
    assert_follows(moving("Stop"), 2.0, 1e-9, |t| ((120.0 * t).min(100.0), 0.0));
    let wrapped = path_of(moving("Wrap"), 2.0);
    assert_within(wrapped[119].x, 240.0 - 200.0, 1e-9);
    let bounced = path_of(moving("Bounce(loss_percent: 25)"), 2.0);
    assert_within(most(bounced.iter().map(|at| at.x)), 100.0, 1e-9);
    assert_within((bounced[119].x - bounced[118].x) * 60.0, -90.0, 1e-9);
}

#[test]
fn jumps_and_walks_are_random_but_repeat_with_their_seed() {
    let jumps = |seed: u32| path_of(driven(&format!("Jump(every: 0.5, {BOX}, seed: {seed})")), 20.0);
    let mut places = jumps(1);
    assert!(places == jumps(1) && places != jumps(2));
    places.dedup();
    assert_eq!(places.len(), 41);
    assert!(places.iter().all(|at| at.x.abs() <= 100.0 && at.y.abs() <= 50.0));
    assert!(most(places.iter().map(|at| at.x)) > 70.0 && least(places.iter().map(|at| at.x)) < -70.0);

    let walk = |seed: u32| path_of(driven(&format!("Walk(speed: 90, every: 0.25, seed: {seed})")), 5.0);
    assert!(walk(1) == walk(1) && walk(1) != walk(2));
    let strides: Vec<_> = walk(1).windows(2).map(|pair| pair[1] - pair[0]).collect();
    strides.iter().for_each(|stride| assert_within(stride.length(), 1.5, 1e-9));
    assert_eq!(strides.windows(2).filter(|pair| pair[0].distance(pair[1]) > 1e-6).count(), 19);
}

#[test]
fn a_rope_jumps_with_its_anchor() {
    let scene = rope((0.0, 0.0), (0.0, 100.0), 5)
        + &format!("anchors: [(at: (0, 0), holds: (rope: 0, node: 0), driver: Jump(every: 0.2, {BOX}))]");
    let mut world = world("stiffness: 1e6, tear_force: 10", &scene);
    assert_eq!(world.tears(2.0), [0; 0]);
    assert_below(world.tip().distance(at(&world) + Vec2::new(0.0, 100.0)), 0.01);
}

#[test]
fn a_jump_takes_along_a_body_that_hangs_from_the_rope() {
    let scene = format!(
        "ropes: [(path: [(0, 0), (0, 100)], nodes: 6)], bodies: [(shape: Circle(radius: 8), mass: 1, at: (0, 110))],
        attachments: [(a: Node(rope: 0, node: 5), b: Body(body: 0, at: (0, -10)))],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0), driver: Jump(every: 0.2, {BOX}))]"
    );
    let mut world = world("stiffness: 1e6", &scene);
    let from_below = |world: &World| {
        world.rigid_body(ropelab::RigidBodyId::new(0)).unwrap().position.distance(at(world) + Vec2::new(0.0, 110.0))
    };
    assert_below(most(world.record(2.0, from_below)), 0.1);
    assert_ne!(at(&world), Vec2::ZERO);
}

#[test]
fn a_kick_comes_once_each_time_the_pointer_enters() {
    let mut world = driven("All([Kick(speed: 100, radius: 500), Friction(rate: 10)])");
    for kick in [true, false, true] {
        let from = at(&world);
        point_at(&mut world, if kick { 0.0 } else { 900.0 }, 0.0);
        world.run(2.0);
        assert_within(at(&world).distance(from), if kick { 100.0 / 10.0 } else { 0.0 }, 0.05);
    }
}

#[test]
fn a_swing_has_the_period_of_a_constant_pull_and_rests_in_its_dead_zone() {
    let free = path_of(driven("Swing(centre: (100, 0), pull: 200)"), 20.0);
    let offsets: Vec<_> = free.iter().map(|at| at.x - 100.0).collect();
    assert_percent(period(&offsets) / 60.0, 4.0 * (2.0 * 100.0_f64 / 200.0).sqrt(), 0.5);
    assert_percent(most(offsets[900..].iter().copied()), 100.0, 0.5);

    let damped = path_of(driven("Swing(centre: (100, 0), pull: 200, friction: 1, dead_zone: 5)"), 20.0);
    assert_within(damped[1100].x, 100.0, 5.0);
    assert_eq!(damped[1100], damped[1199]);
}

fn balls(physics: &str, count: usize) -> World {
    world(&format!("solver: Follow, {physics}"), &rope((0.0, 0.0), (-20.0 * (count - 1) as f64, 0.0), count - 1))
}

#[test]
fn a_following_ball_closes_its_share_of_the_excess_and_a_near_one_stays() {
    let mut world = balls("follow_lag: 4, follow_distance: 30", 2);
    point_at(&mut world, 130.0, 0.0);
    world.step().unwrap();
    assert_eq!(world.positions(), [Vec2::new(25.0, 0.0), Vec2::new(-20.0 + 25.0 / 4.0, 0.0)]);
    world.run(3.0);
    assert_below(furthest_apart(&world.positions(), &[Vec2::new(100.0, 0.0), Vec2::new(80.0, 0.0)]), 1e-6);
    let rested = world.positions();
    point_at(&mut world, 90.0, 20.0);
    world.run(1.0);
    assert_below(furthest_apart(&rested, &world.positions()), 1e-6);
}

#[test]
fn following_balls_never_stay_overlapped() {
    let mut world = balls("radius: 15, spring_equilibrium: 0", 20);
    point_at(&mut world, 0.0, 0.0);
    for corner in [(-300.0, 5.0), (-200.0, 60.0), (-250.0, -40.0), (-240.0, 0.0), (100.0, 3.0)] {
        world.drag(corner, 0.4);
        let at = world.positions();
        let nearest = least((0..20).flat_map(|i| (0..i).map(move |j| (i, j))).map(|(i, j)| at[i].distance(at[j])));
        assert!(nearest >= 30.0 - 0.1, "{nearest}");
    }
}
