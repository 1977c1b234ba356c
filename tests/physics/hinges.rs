//! A hinge's damper and its limits.

use ropelab::{RigidBodyId, World};

use crate::support::*;

fn angle_of(world: &World, body: u32) -> f64 {
    world.rigid_body(RigidBodyId::new(body)).unwrap().angle
}

#[test]
fn a_damper_slows_a_wheel_at_its_textbook_rate_and_shares_the_spin_of_two() {
    let wheel = |spin: f64| format!("(shape: Circle(radius: 50), mass: 4, spin: {spin})");
    for (rate, scale) in [("accuracy: Fine", 100.0), ("step_hz: 240", 100.0), ("step_hz: 240", 25.0)] {
        let (keys, inertia) =
            (format!("gravity: 0, pixels_per_metre: {scale}, {rate}"), 2.0 * (50.0_f64 / scale).powi(2));
        let hinge = |other: &str| format!("attachments: [(a: {other}, b: Body(body: 0), damping: {})]", 0.8 * inertia);
        let mut alone = world(&keys, &format!("ropes: [], bodies: [{}], {}", wheel(300.0), hinge("World(at: (0, 0))")));
        alone.measure_energy_flow();
        let energy = alone.energy().kinetic;
        alone.run(2.0);
        assert_percent(alone.rigid_bodies().next().unwrap().spin, 300.0 * (-1.6_f64).exp(), 0.5);
        assert_percent(alone.energy_flow().unwrap().lost_to_damping, energy * (1.0 - (-3.2_f64).exp()), 2.0);

        let mut pair =
            world(&keys, &format!("ropes: [], bodies: [{}, {}], {}", wheel(300.0), wheel(0.0), hinge("Body(body: 1)")));
        pair.run(1.0);
        let spins = Vec::from_iter(pair.rigid_bodies().map(|body| body.spin));
        assert_percent(spins[0] + spins[1], 300.0, 1e-6);
        assert_percent(spins[0] - spins[1], 300.0 * (-1.6_f64).exp(), 0.5);
    }
}

#[test]
fn a_hinge_stops_at_its_limit_and_stays_there_under_any_load() {
    for (rate, mass) in rates(&[(30, 1), (60, 1), (240, 1)]).iter().flat_map(|rate| [0.1, 500.0].map(|it| (rate, it))) {
        for (gravity, limit, down) in [(G, 30.0, 1.0), (-G, -15.0, 1.0), (G, 30.0, -1.0)] {
            let scene = format!(
                "ropes: [], bodies: [(shape: Rect(size: (100, 6)), mass: 1, at: (50, 0)), (shape: Rect(size: (100, 6)), mass: {mass}, at: (150, 0))],
                attachments: [(a: World(at: (0, 0)), b: Body(body: 0, at: (-50, 0)), limits: (-15, 30)),
                    (a: Body(body: 0, at: (50, 0)), b: Body(body: 1, at: (-50, 0)), limits: (-15, 30))]"
            );
            let listed = preset(&format!("gravity: {gravity}, {rate}"), &scene);
            let mut world = if down > 0.0 { World::new(&listed) } else { World::new_y_up(&listed) }.unwrap();
            let furthest = most(world.record(4.0, |world| angle_of(world, 0) * down / limit));
            assert_within(furthest, 1.0, 0.02);
            assert_within(angle_of(&world, 0) * down, limit, 0.05);
            assert_within(angle_of(&world, 1) * down, 2.0 * limit, 0.1);
        }
    }
}
