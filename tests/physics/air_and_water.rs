//! Gusts, `gravity_scale`, zones and soft obstacles.

use ropelab::{Physics, RigidBodyId, Root, Vec2, World, ZoneId};

use crate::support::*;

/// Its surface is at y = 0.
const POOL: &str = "zones: [(shape: Rect(size: (2000, 600)), at: (0, 300), density: 1, drag: 4)],";

fn air(keys: &str) -> World {
    world(&format!("gust: 80, gust_seconds: 2, gust_size: 300, {keys}"), "ropes: []")
}

#[test]
fn the_wind_wavers_by_the_gust_about_its_mean_and_gusts_travel_downwind() {
    for (wind, downwind) in [(50.0, 1.0), (-50.0, -1.0)] {
        let mut samples = [Vec::new(), Vec::new()];
        air(&format!("wind: {wind}")).watch(200.0, |world| {
            samples
                .iter_mut()
                .zip([0.0, 30.0])
                .for_each(|(at, x)| at.push(world.wind_at((x * downwind, 7.0)).x - wind));
        });
        let [here, there] = samples;
        assert_within(here.iter().sum::<f64>() / here.len() as f64, 0.0, 1.0);
        assert_within(most(here.iter().map(|it| it.abs())), 75.0, 5.0);
        assert_within(period(&here) / 60.0, 2.6, 0.7);
        assert_below(most(here.windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs())), 0.2);
        // A tenth of a gust further on, the same wind comes about a tenth of a gust's time later.
        let mismatch = |lag: usize| here.iter().zip(&there[lag..]).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
        assert_eq!((0..40).min_by(|&a, &b| mismatch(a).total_cmp(&mismatch(b))).map(|lag| lag / 3), Some(4));
    }
}

#[test]
fn a_light_thing_moves_with_the_air_and_a_sleeping_rope_wakes_for_a_gust() {
    let leaf = "ropes: [], weights: [(mass: 0.001, at: (0, 0), drag: 1, gravity_scale: 0)]";
    let mut blown = world("wind: 30, gust: 100", leaf);
    blown.run(0.2);
    let lag = blown.record(5.0, |world| {
        let leaf = world.weight(WEIGHT).unwrap();
        leaf.velocity.distance(world.wind_at(leaf.position))
    });
    assert_below(most(lag), 5.0);

    let mut world = world("air_friction: 0.3", &hung((0.0, 100.0), 5));
    world.run(10.0);
    assert!(world.first().is_asleep());
    let mut physics: Physics = *world.physics();
    physics.gust = 100.0;
    world.set_physics(&physics).unwrap();
    assert!(most(world.record(3.0, |world| world.tip().x.abs())) > 10.0);
}

#[test]
fn gravity_scale_scales_the_fall_and_the_energy_of_ropes_weights_and_bodies() {
    let things = rope((0.0, 0.0), (40.0, 0.0), 2)
        + "weights: [(mass: 2, at: (300, 0), gravity_scale: -0.5)],
           bodies: [(shape: Rect(size: (20, 10)), mass: 3, at: (600, 0), gravity_scale: 2)]";
    let mut world = world("gravity_scale: 0.25, accuracy: Fine", &things);
    world.measure_energy_flow();
    let before = world.energy().total();
    world.run(1.0);
    let body = world.rigid_body(RigidBodyId::new(0)).unwrap();
    let speeds = [world.node(1).velocity.y, world.weight(WEIGHT).unwrap().velocity.y, body.velocity.y];
    speeds.into_iter().zip([0.25, -0.5, 2.0]).for_each(|(speed, scale)| assert_percent(speed, scale * G, 1e-6));
    assert_within(world.energy().total(), before, 0.01 * world.energy().kinetic);
    assert_within(world.energy_flow().unwrap().work_done, 0.0, 1e-6);

    let balloon = hung((0.0, -100.0), 5) + "weights: [(mass: 1, holds: (rope: 0, node: 5), gravity_scale: -2)]";
    let mut world = crate::support::world("spring_damping: 20", &balloon);
    world.run(3.0);
    assert_percent(world.anchor(ANCHOR).unwrap().force.y, (6.0 * 0.05 - 2.0) * 9.81, 0.1);
}

#[test]
fn things_float_with_the_share_of_them_under_that_their_density_says() {
    let mut misses = Misses::default();
    for (density, rate) in [0.5, 0.2, 0.02, 0.9]
        .into_iter()
        .flat_map(|it| rates(&[(30, 1), (60, 4)]).into_iter().map(move |rate| (it, rate)))
    {
        let things = rope((-700.0, -30.0), (-600.0, -30.0), 5)
            + &format!(
                "weights: [(mass: 2, radius: 10, at: (-300, 40), relative_density: {density})],
                bodies: [(shape: Rect(size: (120, 20)), mass: 5, at: (0, -50), angle: 25, relative_density: {density})],
                player: (at: (400, -40), size: (20, 40), mass: 60, relative_density: {density}), {POOL}"
            );
        let mut world = world(&format!("relative_density: {density}, radius: 2, {rate}"), &things);
        world.run(if density < 0.1 { 60.0 } else { 15.0 });
        let (plank, case) = (world.rigid_body(RigidBodyId::new(0)).unwrap(), (density, &rate));
        misses.within((case, "plank"), 0.5 + plank.position.y / 20.0, density, 0.005);
        misses.within((case, "its angle"), (plank.angle + 90.0).rem_euclid(180.0), 90.0, 0.2);
        misses.within((case, "rope"), 0.5 + world.node(2).position.y / 4.0, density, 0.005);
        misses.within((case, "player"), 0.5 + world.player().unwrap().position.y / 40.0, density, 0.005);
        let half_angle = (-world.weight(WEIGHT).unwrap().position.y / 10.0).acos();
        let segment = (half_angle - half_angle.sin() * half_angle.cos()) / std::f64::consts::PI;
        misses.within((case, "ball"), segment, density, 0.005);
    }
}

#[test]
fn a_light_rope_hangs_in_the_air_and_lies_along_the_surface() {
    for accuracy in ACCURACIES {
        let scene =
            rope((0.0, -100.0), (400.0, -100.0), 20) + "anchors: [(at: (0, -100), holds: (rope: 0, node: 0))]," + POOL;
        let mut world = world(&format!("relative_density: 0.5, air_friction: 0.02, {accuracy}"), &scene);
        world.run(20.0);
        assert!(world.node(2).position.y < -55.0);
        assert_below(most(world.positions()[9..].iter().map(|at| at.y.abs())), 0.2);
    }
}

#[test]
fn a_zone_of_any_shape_drags_what_is_inside_it_toward_its_flow_at_its_rate() {
    let shapes = [
        "Circle(radius: 400)",
        "Capsule(radius: 400, length: 50)",
        "Polygon(points: [(-400, 400), (0, 300), (400, 400), (400, -400), (-400, -400)])",
    ];
    for shape in shapes {
        let things = rope((0.0, 0.0), (0.0, 40.0), 2)
            + &format!(
                "weights: [(mass: 2, at: (50, -90)), (mass: 2, at: (900, 0))],
                bodies: [(shape: Capsule(radius: 5, length: 20), mass: 3, at: (0, -150), spin: 100)],
                zones: [(shape: {shape}, angle: 10, drag: 2, flow: (100, 0))]"
            );
        let mut world = world("gravity: 0, step_hz: 240", &things);
        world.run(1.0);
        let body = world.rigid_body(RigidBodyId::new(0)).unwrap();
        for speed in
            [world.node(0).velocity.x, world.weight(WEIGHT).unwrap().velocity.x, body.velocity.x, 100.0 - body.spin]
        {
            assert_percent(speed, 100.0 * (1.0 - (-2.0_f64).exp()), 0.1);
        }
        assert_eq!(world.weights().nth(1).unwrap().velocity, Vec2::ZERO);
    }
}

#[test]
fn a_float_sleeps_and_follows_a_tide_and_falls_when_the_pool_is_gone() {
    let mut world = world(
        "",
        &(rope((0.0, 0.0), (60.0, 0.0), 3).replace("nodes", "physics: (relative_density: 0.5), nodes") + POOL),
    );
    world.run(5.0);
    assert!(world.first().is_asleep());
    let id = ZoneId::new(0);
    let mut zone = world.zone(id).unwrap().clone();
    zone.at.y -= 25.0;
    world.set_zone(id, &zone).unwrap();
    world.run(8.0);
    assert_within(world.tip().y, -25.0, 0.01);
    world.remove_zone(id).unwrap();
    world.run(1.0);
    assert!(world.tip().y > 400.0 && world.set_zone(id, &zone).is_err());
    assert_eq!(world.add_zone(&zone), Ok(ZoneId::new(1)));
}

#[test]
fn a_soft_obstacle_bends_every_blade_at_any_speed_and_all_are_back_in_two_seconds() {
    for (speed, accuracy) in
        [15.0, 120.0, 900.0, 20_000.0].into_iter().flat_map(|it| ACCURACIES.map(|accuracy| (it, accuracy)))
    {
        let keys = format!("shape_hz: 4, node_mass: 0.001, radius: 0.5, tear_force: 3, gravity_scale: 0.1, {accuracy}");
        let blade = preset(&keys, &strand("(0, -4), (0, -8), (1, -12), (2, -16)"));
        let seconds = 90.0 / speed;
        let foot = format!("driver: Path(keys: [(0, (-30, -8)), ({seconds}, (60, -8))])");
        let mut world = world(
            &keys,
            &format!("ropes: [], obstacles: [(shape: Capsule(radius: 5, length: 8), angle: 90, soft: true, {foot})]"),
        );
        for i in 0..6 {
            world.add_preset_rope(&blade, 0, Root::at((f64::from(i) * 5.3, 0.0))).unwrap();
        }
        world.settle().unwrap();
        let tips = |world: &World| Vec::from_iter(world.ropes().map(|rope| rope.node(4).unwrap().position));
        let (at_rest, mut bent) = (tips(&world), [0.0_f64; 6]);
        world.watch(seconds + 2.0, |world| {
            assert!(world.events().is_empty());
            bent.iter_mut()
                .zip(tips(world))
                .zip(&at_rest)
                .for_each(|((bent, tip), rest)| *bent = bent.max(tip.x - rest.x));
        });
        assert!(least(bent) > 2.0, "{speed}: {bent:?}");
        assert_below(furthest_apart(&tips(&world), &at_rest), 0.05);
    }
}

#[test]
fn a_soft_obstacle_parts_a_sleeping_vine_and_lets_it_slip_past() {
    let walker = "obstacles: [(shape: Rect(size: (20, 40)), soft: true, driver: Path(keys: [(8, (-60, 150)), (12, (300, 150))]))]";
    let mut world = world("air_friction: 0.2, accuracy: Fine", &(hung((0.0, 200.0), 10) + walker));
    world.run(8.0);
    assert!(world.first().is_asleep() && world.obstacles().all(|it| it.soft));
    let (mut carried, mut tension) = (0.0_f64, 0.0_f64);
    world.watch(10.0, |world| (carried, tension) = (carried.max(world.tip().x), tension.max(world.top_tension())));
    assert!((20.0..200.0).contains(&carried), "{carried}");
    assert_below(tension, 5.0 * 0.5 * 9.81);
    assert_within(world.tip().x, 0.0, 0.5);
}

#[test]
fn a_strand_that_inherits_all_motion_lies_on_a_running_soft_shoulder_as_on_a_still_one() {
    for rate in rates(&[(60, 1), (144, 1)]) {
        let [still, running] = [0.0, 300.0].map(|speed| {
            let driver = format!("driver: Velocity(velocity: ({speed}, 0))");
            let scene = format!(
                "ropes: [(path: [(0, 0), (0, 100)], nodes: 6)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0), {driver})],
                obstacles: [(shape: Circle(radius: 25), at: (-10, 60), soft: true, {driver})]"
            );
            let mut world = world(&format!("{rate}, inherit_motion: 1, air_friction: 0.5"), &scene);
            world.run(8.0);
            world.tip() - world.anchors().next().unwrap().position
        });
        assert!(still.x > 5.0, "the shoulder does not reach it");
        assert_below(running.distance(still), 0.1);
    }
}
