//! Belts on wheels.

use std::f64::consts::PI;

use crate::support::*;

#[test]
fn a_taut_belt_shares_one_wheels_spin_with_another() {
    let mut misses = Misses::default();
    let half_turn = |x: f64, from: f64| -> String {
        let point = |(sin, cos): (f64, f64)| format!("({}, {}),", x + 40.0 * sin, -40.0 * cos);
        (0..=24).map(|i| point((from + PI * f64::from(i) / 24.0).sin_cos())).collect()
    };
    let path = format!("[(100, -40), {} {} (100, -40)]", half_turn(200.0, 0.0), half_turn(0.0, PI));
    for rate in rates(&[(60, 1), (60, 4)]) {
        for links in [20, 80, 320] {
            let (rest, per_link) = (0.98 * (400.0 + 80.0 * PI) / f64::from(links), f64::from(links));
            let physics = format!(
                "{rate}, gravity: 0, radius: 1, surface_friction: 0.8, spring_equilibrium: {rest},
                 node_mass: {}, stiffness: {}, spring_damping: {}",
                0.08 / per_link,
                1250.0 * per_link,
                0.6 * per_link
            );
            let scene = format!(
                "ropes: [(path: {path}, nodes: {})],
                 bodies: [(shape: Circle(radius: 39), mass: 10, spin: 360), (shape: Circle(radius: 39), mass: 10, at: (200, 0))],
                 attachments: [(a: Body(body: 0), b: World(at: (0, 0))), (a: Body(body: 1), b: World(at: (200, 0))),
                    (a: Node(rope: 0, node: 0), b: Node(rope: 0, node: {links}))]",
                links + 1
            );
            let mut world = world(&physics, &scene);
            world.run(0.5);
            // Momentum along the belt is kept. The belt is a spring, so the wheels still swing about their mean.
            let wheel = 0.5 * 10.0 * (39.0_f64 / 40.0).powi(2);
            for body in 0..2 {
                let spins = world.clone().record(1.0, |world| world.rigid_bodies().nth(body).unwrap().spin);
                let mean = spins.iter().sum::<f64>() / spins.len() as f64;
                misses.percent((&rate, links), mean, 360.0 * wheel / (2.0 * wheel + 0.08), 3.5);
            }
        }
    }
}

#[test]
fn a_rope_can_be_laid_over_a_wheel_just_after_its_axle_is_removed() {
    let scene = "bodies: [(shape: Circle(radius: 20), mass: 1, at: (0, 0))],
        attachments: [(a: Body(body: 0, at: (0, 0)), b: World(at: (0, 0)))]";
    let mut world = world("spring_equilibrium: 150", scene);
    world.run(0.1);
    world.remove_attachment(ropelab::AttachmentId::new(0)).unwrap();
    let mut rope = ropelab::Rope::along([(-60.0, 30.0), (0.0, -60.0), (60.0, 30.0)]);
    rope.nodes = Some(2);
    let rope = world.add_rope(&rope).unwrap();
    assert!(world.rope(rope).unwrap().path().any(|point| point.y < -20.0), "its one link goes over the wheel");
}
