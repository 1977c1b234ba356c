//! Bodies against ropes.

use ropelab::{AnchorId, Vec2, World};

use crate::bodies::body;
use crate::body_contacts::{SHAPES, is_inside, rain};
use crate::support::*;

/// A rope from the origin to 400 px right of it, which sags by about 120 px.
fn hammock(links: usize) -> (String, String) {
    let physics = format!("spring_equilibrium: {}, node_mass: {}", 467.0 / links as f64, 1.0 / links as f64);
    let rope = format!("ropes: [(path: [(0, 0), (200, 120), (400, 0)], nodes: {})],", links + 1);
    (physics, rope + &both_ends(400.0, links))
}

fn no_link_is_inside(world: &World) -> bool {
    let nodes = world.positions();
    let mut points = nodes.windows(2).flat_map(|ends| (0..8).map(|i| ends[0].lerp(ends[1], f64::from(i) / 8.0)));
    points.all(|point| world.rigid_bodies().all(|body| !is_inside(world, body.id, point)))
}

#[test]
fn a_light_rope_catches_any_body_and_bears_its_weight() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (240, 1)]) {
        for (shape, (mass, links)) in SHAPES.iter().flat_map(|it| [(0.5, 7), (20.0, 20), (1000.0, 40)].map(|m| (it, m)))
        {
            let (rope, scene) = hammock(links);
            let physics = format!(
                "{rate}, {rope}, stiffness: {}, spring_damping: {}, surface_friction: 0.5, air_friction: {}",
                2e4 * (mass + 1.0),
                50.0 * mass,
                3.0 / links as f64
            );
            let listed =
                format!("bodies: [(shape: {shape}, mass: {mass}, at: (190, 0), angle: 10, drag: {})]", 2.0 * mass);
            let (mut world, case) = (world(&physics, &(scene + &listed)), (&rate, shape, mass));
            world.watch(6.0, |world| {
                assert!(no_link_is_inside(world), "{case:?}");
            });
            let borne: f64 = [0, 1].map(|id| world.anchor(AnchorId::new(id)).unwrap().force.y).iter().sum();
            misses.percent(case, borne, 9.81 * (mass + 1.0 + 1.0 / links as f64), 2.0);
        }
    }
}

#[test]
fn a_fast_body_does_not_pass_through_a_thin_rope() {
    for (shape, links) in SHAPES.iter().flat_map(|shape| [1, 4, 40].map(|links| (shape, links))) {
        for (speed, spin) in [(2e3, 0.0), (2e4, 0.0), (3e3, 2e3)] {
            let physics =
                format!("gravity: 0, radius: 0, stiffness: 1e8, spring_equilibrium: {}", 400.0 / links as f64);
            let listed = format!(
                "bodies: [(shape: {shape}, mass: 2, at: (205, -100), angle: 30, velocity: (0, {speed}), spin: {spin})]"
            );
            let mut world =
                world(&physics, &(rope((0.0, 0.0), (400.0, 0.0), links) + &both_ends(400.0, links) + &listed));
            world.watch(0.3, |world| {
                let case = (shape, links, speed, world.time());
                assert!(no_link_is_inside(world) && world.first().links().all(|link| link.intact), "{case:?}");
                assert!(body(world).centre.y < 100.0 || (body(world).centre.x - 200.0).abs() > 200.0, "{case:?}");
            });
        }
    }
}

#[test]
fn a_disc_rolls_and_a_crate_slides_down_a_taut_wire() {
    let (mut misses, (sin, cos)) = (Misses::default(), 20_f64.to_radians().sin_cos());
    for rate in rates(&[(60, 1), (240, 1)]) {
        for (shape, grip, acceleration) in [(SHAPES[0], 0.5, sin * 2.0 / 3.0), (SHAPES[1], 0.1, sin - 0.1 * cos)] {
            let physics = format!("{rate}, spring_equilibrium: 20, stiffness: 1e6, surface_friction: {grip}");
            let (end, at) = (Vec2::new(cos, sin) * 1000.0, Vec2::new(cos, sin) * 100.0 + Vec2::new(sin, -cos) * 22.0);
            let scene = format!(
                "{} anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: ({}, {}), holds: (rope: 0, node: 40))],
                bodies: [(shape: {shape}, mass: 10, at: ({}, {}), angle: 20)]",
                rope((0.0, 0.0), end.into(), 40),
                end.x,
                end.y,
                at.x,
                at.y
            );
            let mut world = world(&physics, &scene);
            world.run(2.0);
            misses.percent((&rate, shape), body(&world).velocity.length(), 2.0 * G * acceleration, 3.0);
        }
    }
}

#[test]
fn a_rope_under_a_heavy_crate_stays_between_it_and_the_floor() {
    for floor in ["walls: (floor: 0),", "obstacles: [(shape: Rect(size: (900, 50)), at: (0, 25))],"] {
        let listed = format!("bodies: [(shape: {}, mass: 1000, at: (3, -100))]", SHAPES[1]);
        let scene = format!("{floor} {} {listed}", rope((-200.0, -2.0), (200.0, -2.0), 20));
        let mut world = world("surface_friction: 0.5", &scene);
        assert!(world.tears(4.0).is_empty());
        assert_within(body(&world).position.y, -24.0, 0.1);
        assert!(body(&world).asleep);
    }
}

#[test]
fn a_rope_that_starts_through_a_body_is_eased_out_of_it() {
    for (shape, links) in SHAPES.iter().flat_map(|shape| [3, 40].map(|links| (shape, links))) {
        let physics = format!("gravity: 0, air_friction: 0.1, spring_equilibrium: {}", 400.0 / links as f64);
        let listed = format!("bodies: [(shape: {shape}, mass: 2, at: (200, -9))]");
        let mut world = world(&physics, &(rope((0.0, 0.0), (400.0, 0.0), links) + &both_ends(400.0, links) + &listed));
        world.run(1.0);
        assert!(no_link_is_inside(&world), "{shape} {links}");
        // They part at 100 px/s, and the taut rope then springs straight.
        assert_below(body(&world).velocity.length(), 150.0);
    }
}

#[test]
fn a_dozen_bodies_stay_in_a_sling() {
    for (rate, seed) in [("step_hz: 60", 1), ("step_hz: 60", 2), ("accuracy: Fine", 3)] {
        let sling = "ropes: [(path: [(-220, -400), (-220, 0), (220, 0), (220, -400)], nodes: 63)],
            anchors: [(at: (-220, -400), holds: (rope: 0, node: 0)), (at: (220, -400), holds: (rope: 0, node: 62))],";
        let physics = format!("{rate}, stiffness: 1e6, spring_damping: 100, surface_friction: 0.4, air_friction: 0.05");
        let mut world = world(&physics, &format!("{sling} {}", rain(12, seed)));
        let start = world.energy().total();
        world.watch(5.0, |world| {
            assert!(no_link_is_inside(world) && world.energy().total() <= start + 1.0, "{rate} {}", world.time());
        });
        assert!(world.rigid_bodies().all(|body| body.centre.y < 200.0), "{rate}");
    }
}

#[test]
fn a_rope_over_a_hinged_wheel_turns_it_as_in_atwoods_machine() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (240, 1)]) {
        for (links, wheel) in [(1, 6.0), (3, 2.0), (50, 6.0), (100, 0.5), (200, 6.0)] {
            let arc: String = (0..=60)
                .map(|i| f64::from(3 * i).to_radians().sin_cos())
                .map(|(sin, cos)| format!("({}, {}),", -42.4 * cos, -42.4 * sin))
                .collect();
            let length = 800.0 + 42.4 * std::f64::consts::PI;
            let physics = format!(
                "{rate}, stiffness: 1e6, spring_damping: 100, node_mass: 1e-3, surface_friction: 1, spring_equilibrium: {}",
                length / links as f64
            );
            let scene = format!(
                "ropes: [(path: [(-42.4, 400), {arc} (42.4, 400)], nodes: {})],
                weights: [(mass: 4, radius: 0, holds: (rope: 0, node: 0)), (mass: 6, radius: 0, holds: (rope: 0, node: {links}))],
                bodies: [(shape: Circle(radius: 40), mass: {wheel})], attachments: [(a: Body(body: 0), b: World(at: (0, 0)))]",
                links + 1
            );
            let mut world = world(&physics, &scene);
            world.run(1.5);
            // The rope's centre line runs at 42 px, so the wheel counts as a mass of I/42².
            let speed = 1.5 * G * 2.0 / (10.0 + 0.5 * wheel * (40.0_f64 / 42.0).powi(2) + 1e-3 * links as f64);
            misses.percent((&rate, links), world.tip().y - 400.0, 0.5 * speed * 1.5, 3.0);
            misses.percent((&rate, links, "rim"), body(&world).spin.to_radians() * 42.0, speed, 3.0);
        }
    }
}

#[test]
fn a_rope_that_is_tied_inside_a_body_leaves_it_alone_and_so_does_one_that_has_let_go() {
    for (shape, links) in SHAPES[..3].iter().flat_map(|shape| [4, 40].map(|links| (shape, links))) {
        let physics = format!("stiffness: 1e6, air_friction: 0.1, spring_equilibrium: {}", 200.0 / links as f64);
        let scene = format!(
            "{} bodies: [(shape: {shape}, mass: 10, at: (0, 200), angle: 25, drag: 20)],
            attachments: [(a: Node(rope: 0, node: {links}), b: Body(body: 0))]",
            hung((0.0, 200.0), links)
        );
        let mut world = world(&physics, &scene);
        world.run(1.0);
        world.remove_attachment(ropelab::AttachmentId::new(0)).unwrap();
        world.run(1.0);
        assert_within(body(&world).angle, 25.0, 1e-6);
        assert_within(body(&world).position.x, 0.0, 1e-6);
        assert!(body(&world).position.y > 400.0);
    }
}

#[test]
fn a_bridge_of_hinged_planks_bears_a_heavy_crate() {
    for rate in rates(&[(60, 1), (240, 1)]) {
        // Ten planks of 50 px hang in a V.
        let joint = |i: i32| Vec2::new(48.0 * f64::from(i), 14.0 * f64::from(i.min(10 - i)));
        let plank = |i: i32| {
            let (at, along) = (joint(i).lerp(joint(i + 1), 0.5), joint(i + 1) - joint(i));
            let angle = along.y.atan2(along.x).to_degrees();
            format!("(shape: Rect(size: (48, 6)), mass: 1, drag: 2, at: ({}, {}), angle: {angle}),", at.x, at.y)
        };
        let hinge = |i: i32| {
            let end = |body: i32, x: i32| match body {
                0..10 => format!("Body(body: {body}, at: ({x}, 0))"),
                _ => format!("World(at: ({}, 0))", joint(i).x),
            };
            format!("(a: {}, b: {}),", end(i - 1, 25), end(i, -25))
        };
        let (planks, hinges): (String, String) = ((0..10).map(plank).collect(), (0..=10).map(hinge).collect());
        let load = format!("(shape: {}, mass: 300, drag: 600, at: (170, -40))", SHAPES[1]);
        let mut world = world(
            &format!("{rate}, surface_friction: 0.8"),
            &format!("bodies: [{planks} {load}], attachments: [{hinges}]"),
        );
        world.watch(6.0, |world| assert_eq!(world.effort().last_resorts, 0, "{rate}"));
        let force = |id| world.attachment(ropelab::AttachmentId::new(id)).unwrap().force.y;
        assert_percent(force(10) - force(0), 310.0 * 9.81, 2.0);
    }
}
