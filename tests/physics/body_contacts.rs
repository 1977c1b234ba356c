//! Bodies against walls, obstacles, weights, the player and each other.

use ropelab::{Action, Keys, ObstacleId, RigidBodyId, Vec2, World};

use crate::bodies::body;
use crate::support::*;

const RATES: [(u32, u32); 3] = [(30, 1), (60, 1), (240, 1)];
/// Three ways to have a floor at y = 0.
const FLOORS: [&str; 3] = [
    "walls: (floor: 0),",
    "obstacles: [(shape: Rect(size: (9000, 50)), at: (0, 25))],",
    "obstacles: [(shape: Polyline(points: [(-4000, 0), (7, 0), (100, 0), (4000, 0)]))],",
];
/// Each is 40 px high.
pub const SHAPES: [&str; 4] = [
    "Circle(radius: 20)",
    "Rect(size: (60, 40))",
    "Capsule(radius: 20, length: 50)",
    "Polygon(points: [(-30, 20), (-10, -20), (10, -20), (30, 20)])",
];

/// A slope that falls to the right through the origin, and a body that rests on it there with its centre so high.
fn on_slope(degrees: f64, shape: &str, height: f64) -> String {
    let (sin, cos) = degrees.to_radians().sin_cos();
    format!(
        "obstacles: [(shape: Rect(size: (4000, 20)), at: ({}, {}), angle: {degrees})],
        bodies: [(shape: {shape}, mass: 7, at: ({}, {}), angle: {degrees})]",
        -10.0 * sin,
        10.0 * cos,
        height * sin,
        -height * cos
    )
}

#[test]
fn every_shape_bounces_flat_to_its_share_of_the_height_and_then_sleeps_on_the_floor() {
    let mut misses = Misses::default();
    for rate in rates(&RATES[1..]) {
        for (floor, shape) in FLOORS.iter().flat_map(|floor| SHAPES.map(|shape| (floor, shape))) {
            let scene = format!("{floor} bodies: [(shape: {shape}, mass: 5, at: (0, -320))]");
            let (mut world, case) =
                (world(&format!("{rate}, bounce_percent: 60, surface_friction: 0.4"), &scene), (&rate, floor, shape));
            let heights = world.record(1.6, |world| -20.0 - body(world).position.y);
            // It lands after 0.78 s. The bounce is put off to the end of that step, which does not change its height.
            misses.percent(case, most(heights[heights.len() / 2..].iter().copied()), 0.36 * 300.0, 2.0);
            misses.within(case, least(heights).min(0.0), 0.0, 0.02);
            world.run(6.0);
            misses.within(case, body(&world).position.distance(Vec2::new(0.0, -20.0)), 0.0, 0.5);
            misses.within(case, body(&world).position.y, -20.0, 0.02);
            assert!(body(&world).asleep, "{case:?}");
        }
    }
}

#[test]
fn a_crate_holds_or_slides_on_a_slope_as_its_grip_says() {
    let (mut misses, (sin, cos)) = (Misses::default(), 25_f64.to_radians().sin_cos());
    for rate in rates(&RATES) {
        for grip in [0.0, 0.3, 0.5] {
            let mut world = world(&format!("{rate}, surface_friction: {grip}"), &on_slope(25.0, SHAPES[1], 20.0));
            let start = body(&world).position;
            world.run(1.5);
            let acceleration = G * (sin - grip * cos).max(0.0);
            misses.within(
                (&rate, grip),
                body(&world).velocity.length(),
                1.5 * acceleration,
                0.02 * acceleration + 0.01,
            );
            misses.within((&rate, grip), body(&world).angle, 25.0, 0.05);
            if acceleration == 0.0 {
                misses.within((&rate, grip), body(&world).position.distance(start), 0.0, 0.2);
                let settled = body(&world).position;
                world.run(1.0);
                misses.within((&rate, grip), body(&world).position.distance(settled), 0.0, 0.002);
            }
        }
    }
}

#[test]
fn a_tall_crate_topples_once_its_centre_is_past_its_corner() {
    // That is at atan(20/60) = 18.4°.
    for rate in rates(&RATES) {
        for (degrees, topples) in [(17.5, false), (19.5, true)] {
            let scene = on_slope(degrees, "Rect(size: (20, 60))", 30.0);
            let mut world = world(&format!("{rate}, surface_friction: 1, bounce_percent: 0"), &scene);
            world.run(3.0);
            assert_within(body(&world).angle, degrees + if topples { 90.0 } else { 0.0 }, 0.1);
        }
    }
}

#[test]
fn a_disc_rolls_down_a_slope_with_two_thirds_of_the_acceleration() {
    let mut misses = Misses::default();
    for rate in rates(&RATES) {
        for radius in [3.0, 40.0] {
            let scene = on_slope(20.0, &format!("Circle(radius: {radius})"), radius);
            let mut world = world(&format!("{rate}, surface_friction: 0.5"), &scene);
            world.run(2.0);
            let speed = 2.0 * G * 20_f64.to_radians().sin() * 2.0 / 3.0;
            misses.percent((&rate, radius), body(&world).velocity.length(), speed, 1.0);
            misses.percent((&rate, radius), body(&world).spin.to_radians() * radius, speed, 1.0);
        }
    }
}

#[test]
fn a_disc_that_lands_skidding_rolls_on_at_two_thirds_of_its_speed() {
    let mut misses = Misses::default();
    for rate in rates(&RATES) {
        for floor in FLOORS {
            let scene =
                format!("{floor} bodies: [(shape: Circle(radius: 20), mass: 5, at: (0, -90), velocity: (600, 0))]");
            let mut world = world(&format!("{rate}, surface_friction: 0.3"), &scene);
            world.run(3.0);
            misses.percent((&rate, floor), body(&world).velocity.x, 400.0, 1.0);
        }
    }
}

#[test]
fn a_crate_slides_over_tiles_as_over_one_floor() {
    let tiles: String = (-2..30).map(|i| format!("(shape: Rect(size: (25, 25)), at: ({}, 12.5)),", 25 * i)).collect();
    for rate in rates(&RATES) {
        let scene = format!(
            "obstacles: [{tiles}], bodies: [(shape: {}, mass: 5, at: (0, -20), velocity: (600, 0))]",
            SHAPES[1]
        );
        let mut world = world(&format!("{rate}, surface_friction: 0.3"), &scene);
        world.run(1.0);
        assert_percent(body(&world).velocity.x, 600.0 - 0.3 * G, 2.0);
    }
}

#[test]
fn a_blow_off_centre_keeps_both_momenta_and_parts_at_the_bounce() {
    let mut misses = Misses::default();
    for rate in rates(&RATES[1..]) {
        for (mass, as_weight) in [(0.01, false), (3.0, false), (3.0, true), (1000.0, false)] {
            let plank = "(shape: Rect(size: (10, 200)), mass: 2)";
            let ball = format!("mass: {mass}, at: (-52, 60), velocity: (200, 0)");
            let scene = match as_weight {
                true => format!("bodies: [{plank}], weights: [(radius: 10, {ball})]"),
                false => format!("bodies: [{plank}, (shape: Circle(radius: 10), {ball})]"),
            };
            let mut world = world(&format!("{rate}, gravity: 0, bounce_percent: 80"), &scene);
            world.run(0.25);
            let (plank, case) = (body(&world), (&rate, mass, as_weight));
            let impulse = 1.8 * 200.0 / (1.0 / mass + 1.0 / 2.0 + 60.0 * 60.0 / plank.inertia);
            let ball = world.weights().map(|it| it.velocity).chain(world.rigid_bodies().skip(1).map(|it| it.velocity));
            misses.percent(case, ball.map(|it| mass * it.x).sum::<f64>() + 2.0 * plank.velocity.x, mass * 200.0, 1e-6);
            misses.percent(case, 2.0 * plank.velocity.x, impulse, 2.0);
            misses.percent(case, plank.inertia * plank.spin.to_radians(), -60.0 * impulse, 2.0);
        }
    }
}

#[test]
fn a_stack_stands_and_weighs_what_it_should_whatever_the_masses() {
    for rate in rates(&RATES) {
        for masses in [[5.0; 5], [0.1, 1000.0, 0.1, 1.0, 1000.0]] {
            let listed = |(i, mass)| format!("(shape: Rect(size: (60, 40)), mass: {mass}, at: (0, {})),", -20 - 40 * i);
            let scene = format!("{} bodies: [{}]", FLOORS[1], (0..).zip(masses).map(listed).collect::<String>());
            let mut world = world(&format!("{rate}, surface_friction: 0.5"), &scene);
            world.watch(4.0, |world| assert_eq!(world.effort().last_resorts, 0));
            let top = world.rigid_body(RigidBodyId::new(4)).unwrap();
            assert!(top.position.distance(Vec2::new(0.0, -180.0)) < 0.2 && top.asleep, "{rate} {masses:?} {top:?}");
            assert_percent(world.obstacle_force(ObstacleId::new(0)).unwrap().y, 9.81 * masses.iter().sum::<f64>(), 1.0);
        }
    }
}

#[test]
fn nothing_is_too_fast_or_too_thin() {
    let line = "obstacles: [(shape: Polyline(points: [(300, -9000), (300, 9000)]))],";
    let blade = "(shape: Rect(size: (0.5, 4000)), mass: 1e6, at: (300, 0))";
    for shape in SHAPES.into_iter().chain(["Rect(size: (100, 0.5))"]) {
        for (speed, spin) in [(3e3, 0.0), (1e5, 0.0), (2e4, 5e3), (500.0, -3e4)] {
            let shot = format!("(shape: {shape}, mass: 1, angle: 20, velocity: ({speed}, 0), spin: {spin})");
            for scene in [format!("{line} bodies: [{shot}]"), format!("bodies: [{shot}, {blade}]")] {
                let mut world = world("gravity: 0, surface_friction: 0.2", &scene);
                let energy = world.energy().total();
                world.watch(0.7, |world| assert!(body(world).centre.x < 300.5, "{scene}"));
                assert!(world.energy().total() <= energy * (1.0 + 1e-6), "{scene}");
            }
        }
    }
}

#[test]
fn a_crate_tumbles_alike_at_any_scale() {
    let tumble = |s: f64| {
        let physics =
            format!("pixels_per_metre: {}, gravity: {}, surface_friction: 0.6, bounce_percent: 20", 100.0 * s, G * s);
        let scene = format!(
            "obstacles: [(shape: Rect(size: ({}, {})), at: (0, {}))],
            bodies: [(shape: Rect(size: ({}, {})), mass: 5, at: (0, {}), angle: 30, velocity: ({}, 0))]",
            900.0 * s,
            50.0 * s,
            25.0 * s,
            60.0 * s,
            40.0 * s,
            -90.0 * s,
            150.0 * s
        );
        let mut world = world(&physics, &scene);
        world.run(4.0);
        assert!(body(&world).asleep, "{s}");
        body(&world).to_world((30.0 * s, 0.0)) / s
    };
    for scale in [1e-4, 0.01, 100.0] {
        assert_below(tumble(scale).distance(tumble(1.0)), 0.1);
    }
}

#[test]
fn a_plank_balances_on_a_peg_and_a_lift_and_a_wheel_move_what_rests_on_them() {
    for rate in rates(&RATES) {
        let physics = format!("{rate}, surface_friction: 0.8");
        let pegs = "obstacles: [(shape: Circle(radius: 5), at: (-30, 10)), (shape: Polygon(points: [(0, 0), (9, 20), (-9, 20)]), at: (90, 5))],";
        let mut world = world(&physics, &format!("{pegs} bodies: [(shape: Rect(size: (200, 10)), mass: 8)]"));
        world.run(2.0);
        let borne = [0, 1].map(|peg| world.obstacle_force(ObstacleId::new(peg)).unwrap().y);
        assert_percent(borne[0], 0.75 * 8.0 * 9.81, 1.0);
        assert_percent(borne[1], 0.25 * 8.0 * 9.81, 1.0);

        let mut world = crate::support::world(
            &physics,
            &format!("{} bodies: [(shape: {}, mass: 8, at: (0, -20))]", FLOORS[1], SHAPES[1]),
        );
        while world.time() < 1.0 {
            let moved = 100.0 * (world.time() + world.step_seconds()).powi(2);
            world.move_obstacle(ObstacleId::new(0), (0.5 * moved, 25.0 - moved), 0.0).unwrap();
            world.step().unwrap();
            assert_below(body(&world).position.distance(Vec2::new(0.5 * moved, -20.0 - moved)), 0.5);
        }

        // A disc in the valley between two wheels turns with their rims.
        let wheel = |x| format!("(shape: Circle(radius: 30), at: ({x}, 0), driver: Spin(rate: 90))");
        let disc = "bodies: [(shape: Circle(radius: 20), mass: 2, at: (0, -30))]";
        let mut world = crate::support::world(&physics, &format!("obstacles: [{}, {}], {disc}", wheel(-40), wheel(40)));
        world.run(2.0);
        assert_percent(body(&world).spin, -90.0 * 30.0 / 20.0, 1.0);
    }
}

#[test]
fn what_starts_overlapped_is_eased_apart_and_not_thrown() {
    let others = [
        "walls: (floor: 3), bodies: [_]",
        "obstacles: [(shape: Rect(size: (400, 300)), at: (0, 100))], bodies: [_]",
        "obstacles: [(shape: Polyline(points: [(-400, 5), (400, 5)]))], bodies: [_]",
        "obstacles: [(shape: Circle(radius: 3), at: (2, 9))], bodies: [_]",
        "weights: [(mass: 1, radius: 5, at: (0, 3))], bodies: [_]",
        "bodies: [_, _]",
        "bodies: [_, (shape: Rect(size: (200, 4)), mass: 50, angle: 60)]",
    ];
    for rate in rates(&RATES[1..]) {
        for (other, shape) in others.iter().flat_map(|other| SHAPES.map(|shape| (other, shape))) {
            let scene = other.replace('_', &format!("(shape: {shape}, mass: 5)"));
            let mut world = world(&format!("{rate}, gravity: 0, surface_friction: 0.5"), &scene);
            world.run(2.0);
            let (mine, theirs) = (body(&world), world.rigid_bodies().nth(1));
            let from = theirs.map(|it| it.position).or(world.weights().next().map(|it| it.position));
            assert!(mine.position.distance(from.unwrap_or_default()) > 12.0, "{rate} {scene} {mine:?}");
            // They part at 100 px/s or more. What is left is the spin of being pushed off centre, and the slip along with it.
            assert!(mine.velocity.length() < 30.0 && mine.spin.abs() < 90.0, "{rate} {scene} {mine:?}");
        }
    }
}

#[test]
fn the_player_stands_on_a_crate_and_pushes_another() {
    let scene = "walls: (floor: 0), player: (at: (0, -70), size: (20, 40), mass: 70, speed: 200),
        bodies: [(shape: Rect(size: (60, 40)), mass: 5, at: (0, -20)), (shape: Rect(size: (60, 50)), mass: 5, at: (200, -25))]";
    let mut world = world("surface_friction: 0.3", scene);
    world.run(1.0);
    assert_within(world.player().unwrap().position.y, -60.0, 0.1);
    let mut keys = Keys::default();
    keys.right = true;
    world.doing(Action::Keys(keys));
    world.run(3.0);
    let (player, pushed) = (world.player().unwrap().position, world.rigid_bodies().last().unwrap().position);
    assert!(player.x > 400.0, "{player:?}");
    assert_within(pushed.x - player.x, 40.0, 1.0);
}

/// Bodies of every shape and many masses, thrown into a room that is 400 px wide.
pub fn rain(count: usize, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let listed = |i: usize| {
        let (shape, mass) = (SHAPES[random.usize(..4)], 10_f64.powf(3.0 * random.f64() - 1.0));
        let (x, y) = (100.0 * (i % 4) as f64 - 150.0, -100.0 * (1 + i / 4) as f64);
        let [angle, spin, speed] = [(); 3].map(|()| random.i32(-300..300));
        format!(
            "(shape: {shape}, mass: {mass}, at: ({x}, {y}), angle: {angle}, spin: {spin}, velocity: ({speed}, 0), drag: {}),",
            0.2 * mass
        )
    };
    format!("bodies: [{}],", (0..count).map(listed).collect::<String>())
}

/// Whether a point is more than a tenth of a pixel inside one of [`SHAPES`].
pub fn is_inside(world: &World, id: RigidBodyId, point: Vec2) -> bool {
    let body = world.rigid_body(id).unwrap();
    let Vec2 { x, y } = body.to_local(point);
    match body.shape {
        ropelab::Shape::Circle { .. } => x.hypot(y) < 19.9,
        ropelab::Shape::Rect { .. } => x.abs() < 29.9 && y.abs() < 19.9,
        ropelab::Shape::Capsule { .. } => (x.abs() - 25.0).max(0.0).hypot(y) < 19.9,
        _ => y.abs() < 19.9 && x.abs() < 19.88 + 0.5 * y,
    }
}

#[test]
fn a_heap_of_thirty_never_gains_energy_and_settles_with_nothing_inside_another() {
    for (rate, seed) in [("step_hz: 60", 1), ("step_hz: 60", 2), ("accuracy: Fine", 3)] {
        let scene = format!("walls: (floor: 0, left: -200, right: 200), {}", rain(30, seed));
        let mut world = world(&format!("{rate}, surface_friction: 0.4, bounce_percent: 30"), &scene);
        let (start, mut troubled) = (world.energy().total(), 0);
        world.watch(8.0, |world| {
            assert!(world.energy().total() <= start);
            troubled += u64::from(world.effort().last_resorts > 0);
        });
        // The crash of 100 kg on to a pile of 100 g bodies can use up a step's solves.
        assert!(troubled <= world.steps() / 100, "{rate}: {troubled} steps needed a last resort");
        assert_below(world.energy().kinetic, 1e-5 * start);
        for (x, y) in (-220_i32..220).flat_map(|x| (-400..20).map(move |y| (x, y))).step_by(7) {
            let point = Vec2::new(x.into(), y.into());
            let covers = world.rigid_bodies().filter(|it| is_inside(&world, it.id, point)).count();
            assert!(covers <= usize::from(y < 0 && x.abs() < 200), "{rate} {point:?}");
        }
    }
}

#[test]
fn a_pile_of_a_hundred_and_fifty_crates_settles_within_the_budget() {
    let crates: String = (0..150)
        .map(|i| {
            let (x, y) = (42 * (i % 15), -30 - 45 * (i / 15));
            format!("(shape: Rect(size: (32, 32)), mass: 20, at: ({x}, {y}), angle: {}),", 7 * i % 15)
        })
        .collect();
    let scene = format!("walls: (floor: 0, left: -25, right: 630), bodies: [{crates}]");
    let mut world = world("accuracy: Fine, surface_friction: 0.5, bounce_percent: 10", &scene);
    assert_below(world.record(10.0, |world| world.effort().last_resorts as f64).iter().sum(), 3.0);
    // A pile that is shaken by its own errors takes 30 solves a step and more.
    assert_below(world.record(2.0, |world| world.effort().solves as f64).iter().sum::<f64>() / 120.0, 8.0);
}
