//! A rope bends round a corner or a peg of any size, and slides there as a continuous one would.

use std::f64::consts::{FRAC_PI_2, PI};

use ropelab::{AnchorId, Obstacle, ObstacleId, Shape, Vec2, WeightId, World};

use crate::support::*;

const LIGHT: &str = "node_mass: 0.0002, bounce_percent: 0";

/// A rope of so many links along a path, with a stiffness of 2·10⁵ N over its length.
fn laid(path: &[Vec2], links: usize) -> (String, String) {
    let link = path.windows(2).map(|ends| ends[0].distance(ends[1])).sum::<f64>() / links as f64;
    let points: Vec<_> = path.iter().map(|point| format!("({}, {})", point.x, point.y)).collect();
    (
        format!("{LIGHT}, spring_equilibrium: {link}, stiffness: {}", 2e7 / link),
        format!("ropes: [(path: [{}], nodes: {})],", points.join(","), links + 1),
    )
}

/// An arc about the origin, from the left, over the top.
fn arc(radius: f64, from: f64, to: f64) -> impl Iterator<Item = Vec2> {
    (0..=48)
        .map(move |i| from + (to - from) * f64::from(i) / 48.0)
        .map(move |angle| Vec2::new(-angle.cos(), -angle.sin()) * radius)
}

/// Weights of 1 kg and `heavy` kg that hang over a peg.
fn over_a_peg(peg: f64, radius: f64, links: usize, heavy: f64, physics: &str) -> World {
    let reach = peg + radius.max(0.05);
    let path: Vec<_> =
        [Vec2::new(-reach, 387.0)].into_iter().chain(arc(reach, 0.0, PI)).chain([Vec2::new(reach, 400.0)]).collect();
    let (material, rope) = laid(&path, links);
    world(
        &format!("{material}, radius: {radius}, {physics}"),
        &format!(
            "{rope} obstacles: [(shape: Circle(radius: {peg}), at: (0, 0))],
             weights: [(mass: {heavy}, radius: 0, holds: (rope: 0, node: 0)), (mass: 1, radius: 0, holds: (rope: 0, node: {links}))]"
        ),
    )
}

#[test]
fn two_weights_over_a_peg_of_any_size_accelerate_as_an_atwood_machine() {
    let mut misses = Misses::default();
    for rate in rates(&[(30, 1), (60, 1), (60, 8)]) {
        for (peg, radius) in [(0.5, 0.0), (5.0, 1.0), (2.0, 4.0), (60.0, 2.0)] {
            for (links, grip) in [(3, 0.0), (40, 0.0), (120, 0.0), (7, 0.05), (40, 0.08)] {
                let physics = format!("spring_damping: {}, surface_friction: {grip}, {rate}", 100 * links);
                let mut world = over_a_peg(peg, radius, links, 1.5, &physics);
                world.run(1.0);
                // The tension on the heavy side is e^μπ times that on the light one.
                let light = (grip * PI).exp();
                let speed = world.weight(WEIGHT).unwrap().velocity.y;
                misses.percent((&rate, peg, radius, links, grip), speed, G * (1.5 - light) / (1.5 + light), 10.0);
            }
        }
    }
}

#[test]
fn a_peg_holds_as_the_capstan_equation_says_and_bears_both_weights() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (60, 16)]) {
        for (peg, radius, links) in [(0.5, 0.0, 10), (5.0, 1.0, 40), (60.0, 2.0, 40)] {
            let physics = format!("surface_friction: 0.3, spring_damping: 2000, {rate}");
            let heavy = 0.9 * (0.3 * PI).exp();
            let mut world = over_a_peg(peg, radius, links, heavy, &physics);
            world.run(2.0);
            let before = world.weight(WEIGHT).unwrap().position.y;
            world.run(2.0);
            let case = (&rate, peg);
            misses.within(case, world.weight(WEIGHT).unwrap().position.y, before, 0.05);
            misses.percent(case, world.obstacle_force(ObstacleId::new(0)).unwrap().y, (heavy + 1.0) * 9.81, 2.0);
        }
    }
}

#[test]
fn a_load_hauled_over_a_square_edge_rises_steadily() {
    let mut misses = Misses::default();
    for rate in rates(&[(30, 1), (60, 1), (144, 1), (60, 8)]) {
        for (radius, links, speed, grip) in [
            (2.0, 30, 50.0, 0.0),
            (0.0, 30, 50.0, 0.0),
            (2.0, 4, 150.0, 0.0),
            (5.0, 150, 100.0, 0.0),
            (1.0, 12, 100.0, 0.3),
            (2.0, 60, -30.0, 0.2),
        ] {
            let reach = f64::max(radius, 0.05);
            let ends = [Vec2::new(-200.0, -reach), Vec2::new(reach, 400.0)];
            let path: Vec<_> = [ends[0]].into_iter().chain(arc(reach, FRAC_PI_2, PI)).chain([ends[1]]).collect();
            let (material, rope) = laid(&path, links);
            let mut world = world(
                &format!(
                    "{material}, spring_damping: {}, radius: {radius}, surface_friction: {grip}, {rate}",
                    800 * links
                ),
                &format!(
                    "{rope} {} anchors: [(at: (-200, -{reach}), holds: (rope: 0, node: 0))],
                     obstacles: [(shape: Rect(size: (1000, 1000)), at: (-500, 500))]",
                    weight_on(links, 20.0)
                ),
            );
            let (mut rates, mut tensions) = (Vec::new(), Vec::new());
            while world.time() < 3.0 {
                // It speeds up evenly for a second.
                let time = world.time() + world.step_seconds();
                let hauled = speed * if time < 1.0 { time * time / 2.0 } else { time - 0.5 };
                world.move_anchor(AnchorId::new(0), (-200.0 - hauled, -reach)).unwrap();
                world.step().unwrap();
                if time > 1.5 {
                    rates.push(-world.weight(WEIGHT).unwrap().velocity.y);
                    tensions.push(world.anchor(AnchorId::new(0)).unwrap().force.x);
                }
            }
            let (case, tension) =
                ((&rate, radius, links, speed), 196.2 * (grip * FRAC_PI_2 * f64::signum(speed)).exp());
            for extreme in [least, most] {
                misses.percent(case, extreme(rates.clone()), speed, 15.0);
                misses.percent(case, extreme(tensions.clone()), tension, 15.0);
            }
        }
    }
}

#[test]
fn a_rope_that_falls_across_a_peg_is_drawn_round_it_and_keeps_its_length() {
    for shape in [
        "Circle(radius: 4)",
        "Rect(size: (6, 30))",
        "Capsule(radius: 2, length: 5)",
        "Polyline(points: [(0, 0), (0, 90)])",
    ] {
        let mut world = world(
            "stiffness: 1e6, spring_equilibrium: 60, air_friction: 0.3, radius: 1, surface_friction: 0.5",
            &format!("{} obstacles: [(shape: {shape}, at: (0, 0))]", rope((-90.0, -30.0), (90.0, -30.0), 3)),
        );
        world.run(4.0);
        let path: Vec<_> = world.first().path().collect();
        assert_percent(path.windows(2).map(|ends| ends[0].distance(ends[1])).sum(), 180.0, 0.5);
        assert_percent(world.length(), 180.0, 0.1);
        assert!(world.node(1).position.distance(world.node(2).position) < 15.0, "{shape}: the middle link is folded");
        assert!(least(world.first().link_path(1).map(|point| point.y)) < -0.9, "{shape}: it is drawn over the top");

        // With the peg gone the link opens out, and throws nothing.
        world.remove_obstacle(ObstacleId::new(0)).unwrap();
        let sideways = world.record(0.5, |world| most(world.first().nodes().map(|node| node.velocity.x.abs())));
        assert_below(most(sideways), 150.0);
    }
}

#[test]
fn a_turning_peg_drags_a_rope_at_the_speed_of_its_rim() {
    for (peg, links) in [(4.0, 10), (40.0, 40)] {
        let mut world = over_a_peg(peg, 1.0, links, 1.0, "surface_friction: 0.5");
        let spin = 40.0 / (peg + 1.0);
        while world.time() < 2.0 {
            world.move_obstacle(ObstacleId::new(0), (0.0, 0.0), (spin * world.time()).to_degrees()).unwrap();
            world.step().unwrap();
        }
        assert_percent(world.weight(WeightId::new(1)).unwrap().velocity.y, 40.0, 3.0);
    }
}

#[test]
fn a_polyline_is_solid_from_both_sides_and_as_smooth_as_the_curve_that_it_follows() {
    // A weight rolls from the rim of a bowl to its bottom, and reaches √(2gh).
    for points in [200, 100_000] {
        let bowl = (0..points)
            .map(|i| PI * f64::from(i) / f64::from(points - 1))
            .map(|angle| Vec2::new(angle.cos(), angle.sin()) * 200.0);
        for (gravity, start) in [(G, (-190.0, 0.0)), (-G, (0.0, 400.0))] {
            let mut preset = preset(
                &format!("gravity: {gravity}, bounce_percent: 0, substeps: 4"),
                &format!("weights: [(mass: 1, radius: 10, at: {start:?})]"),
            );
            preset.scene.obstacles.push(Obstacle::new(Shape::Polyline { points: bowl.clone().collect() }, (0.0, 0.0)));
            let mut world = World::new(&preset).unwrap();
            let top_speed = most(world.record(0.9, |world| world.weight(WEIGHT).unwrap().velocity.length()));
            if gravity > 0.0 {
                assert_percent(top_speed, (2.0 * G * 190.0).sqrt(), 3.0);
            } else {
                assert!(world.weight(WEIGHT).unwrap().position.length() > 209.9, "it stays under the bowl");
            }
        }
    }
}

#[test]
fn a_cut_meets_a_bent_link_where_it_is_drawn() {
    for rate in rates(&[(60, 1), (240, 1)]) {
        let mut world = world(
            &format!("{rate}, spring_equilibrium: 280, stiffness: 1e4"),
            &format!(
                "ropes: [(path: [(0, 0), (100, -102), (200, 0)], nodes: 2)], {} obstacles: [(shape: Circle(radius: 5), at: (100, -92))]",
                both_ends(200.0, 1)
            ),
        );
        world.run(0.5);
        assert_eq!(world.cut_across((50.0, -10.0), (50.0, 10.0)), Ok(0));
        assert_eq!(world.cut_across((50.0, -60.0), (50.0, -40.0)), Ok(1));
    }
}

#[test]
fn a_peg_that_is_made_soft_lets_a_load_through_and_holds_again_once_it_is_solid() {
    let (mut world, peg) = (over_a_peg(5.0, 1.0, 10, 1.0, "spring_damping: 1000"), ObstacleId::new(0));
    world.set_obstacle_soft(peg, true).unwrap();
    world.set_obstacle_soft(peg, false).unwrap();
    world.run(1.0);
    assert_below(world.weight(WEIGHT).unwrap().velocity.y.abs(), 0.02 * G);
    world.set_obstacle_soft(peg, true).unwrap();
    world.run(1.0);
    assert_percent(world.weight(WEIGHT).unwrap().velocity.y, G, 5.0);
    assert!(world.obstacle(peg).unwrap().soft && world.first().path().count() == 11);
}

#[test]
fn a_rope_with_no_bounce_lands_dead_on_a_circle_of_any_size() {
    for accuracy in ACCURACIES {
        for (radius, half) in [(100.0, 5.0), (500.0, 30.0), (2000.0, 50.0), (2000.0, 100.0), (20_000.0, 300.0)] {
            let circle = format!("obstacles: [(shape: Circle(radius: {radius}), at: (0, {}))]", radius + 100.0);
            let physics = format!("{accuracy}, bounce_percent: 0, air_friction: 0, spring_equilibrium: {}", 2.0 * half);
            let mut world = world(&physics, &(rope((-half, 0.0), (half, 0.0), 1) + &circle));
            let depths = world.record(1.0, |world| world.tip().y);
            let rebound = most(depths.iter().enumerate().map(|(step, y)| most(depths[..=step].iter().copied()) - y));
            assert!(rebound < 0.5, "{accuracy}, radius {radius}, half a link of {half}: it rose by {rebound} px");
        }
    }
}
