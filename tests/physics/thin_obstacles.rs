//! Random ropes thrown at random thin obstacles.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ropelab::Vec2;

use crate::contacts::turns_about;
use crate::support::*;

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    /// The rope's ends are anchored, so the turns that it makes about an obstacle change only if it
    /// passes through, and then by a whole one.
    #[test]
    fn no_link_ever_crosses(
        links in 3..30_usize,
        slack in 0.0..300.0_f64,
        stiffness_power in 2.0..8.0_f64,
        elastic: bool,
        radius in 0.0..3.0_f64,
        friction in 0.0..1.0_f64,
        velocity in (-3000.0..3000.0_f64, 0.0..8000.0_f64),
        obstacles in prop::collection::vec((-200.0..200.0_f64, 45.0..200.0_f64, 0.2..2.0_f64, 0.0..180.0_f64, 0..3_u8), 1..5),
    ) {
        let shapes: Vec<_> = obstacles.iter().map(|&(x, y, thin, angle, kind)| {
            let shape = match kind {
                0 => format!("Circle(radius: {thin})"),
                1 => format!("Rect(size: (80, {thin}))"),
                _ => format!("Polygon(points: [(-40, -{thin}), (40, 0), (-40, {thin})])"),
            };
            format!("(shape: {shape}, at: ({x}, {y}), angle: {angle})")
        }).collect();
        let scene = format!(
            "ropes: [(path: [(-300, 0), (0, -{slack}), (300, 0)], nodes: {}, velocity: {velocity:?})], obstacles: [{}],
             anchors: [(at: (-300, 0), holds: (rope: 0, node: 0)), (at: (300, 0), holds: (rope: 0, node: {links}))]",
            links + 1, shapes.join(","),
        );
        let physics = format!(
            "stiffness: {}, spring_equilibrium: {}, radius: {radius}, surface_friction: {friction}, spring: {}",
            10.0_f64.powf(stiffness_power), 2.0 * slack.hypot(300.0) / links as f64, if elastic { "Elastic" } else { "Spring" },
        );
        let mut world = world(&physics, &scene);
        let centres: Vec<_> = obstacles.iter().map(|&(x, y, ..)| Vec2::new(x, y)).collect();
        let start: Vec<_> = centres.iter().map(|&centre| turns_about(&world, centre)).collect();
        for _ in 0..60 {
            world.step().unwrap();
            prop_assert_eq!(world.events(), []);
            for (&centre, turns) in centres.iter().zip(&start) {
                prop_assert!((turns_about(&world, centre) - turns).abs() < 1e-6, "crossed at {} s", world.time());
            }
        }
    }
}
