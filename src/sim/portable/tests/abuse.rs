//! Random levels and tunings, and ropes that are handled roughly.

use super::*;

/// A number between two others, evenly in its logarithm.
fn between(dice: &mut fastrand::Rng, low: f64, high: f64) -> f64 {
    low * (high / low).powf(dice.f64())
}

#[test]
fn a_rope_that_swings_through_a_level_keeps_out_of_it_and_gains_no_energy() {
    for seed in 0..24 {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let (stiffness, node_mass) = (between(dice, 1e3, 1e7), between(dice, 0.01, 0.2));
        let tuning =
            Tuning { stiffness, node_mass, surface_friction: dice.f64(), is_elastic: dice.bool(), ..Tuning::new() };
        let mut rope = pinned(line(tuning, [0.0; 2], [400.0, 0.0], dice.usize(10..30)));
        rope.set_weight(rope.count - 1, between(dice, 0.01, 50.0), 8.0, 0.0);
        let mut block_at = |x: f64| block(x, 60.0 + 100.0 * dice.f64(), x + between(dice, 2.0, 60.0), 220.0);
        let mut world = world(rope, [-150.0, 20.0, 190.0].map(&mut block_at));
        for _ in 0..180 {
            world.step();
            let rope = &world.ropes[0];
            let energy = |i: usize| rope.mass[i] * (0.5 * rope.vx[i].hypot(rope.vy[i]).powi(2) - G * rope.y[i]);
            assert!(
                (0..rope.count).map(energy).sum::<f64>() < 0.01 * rope.mass.iter().sum::<f64>() * G * 400.0,
                "seed {seed}"
            );
            for (link, tenth) in (0..rope.count - 1).flat_map(|link| (0..10).map(move |tenth| (link, tenth))) {
                let [x, y] =
                    [&rope.x, &rope.y].map(|it| it[link] + (it[link + 1] - it[link]) * f64::from(tenth) / 10.0);
                let holds = |it: &Obstacle| it.left < x && x < it.right && it.top < y && y < it.bottom;
                assert!(!world.obstacles.iter().any(holds), "seed {seed}");
            }
        }
    }
}

#[test]
fn no_tuning_blows_up_under_abuse() {
    for seed in 0..40 {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let mut maybe = |low, high| if dice.bool() { between(dice, low, high) } else { 0.0 };
        let tuning = Tuning {
            stiffness: 1e-3 + maybe(1.0, 1e8),
            node_mass: 1e-4 + maybe(1e-3, 1e4),
            spring_damping: maybe(0.01, 1e6),
            bend_stiffness: maybe(1e-3, 1e4),
            surface_friction: maybe(0.01, 2.0),
            radius: maybe(0.01, 100.0),
            gravity: maybe(100.0, 1e5),
            shape_hz: maybe(0.1, 30.0),
            ..Tuning::new()
        };
        let level = [block(-1e9, 350.0, 1e9, 1e9), Obstacle::new(&[100.0], &[50.0], maybe(0.1, 80.0), false)];
        let mut world = world(pinned(line(tuning, [0.0; 2], [400.0, 0.0], 8)), level);
        for step in 0..60 {
            if step % 17 == 0 {
                world.ropes[0].pin(0, 2000.0 * (dice.f64() - 0.5), -500.0 * dice.f64());
                world.ropes[0].pull(7, 1000.0 * (dice.f64() - 0.5), 500.0 * dice.f64());
            }
            world.obstacles[1].move_to(0.0, 8.0 * f64::from(step), 1.0, 0.0);
            let rope = run(&mut world, 1.0 / 60.0);
            assert!(rope.x.iter().chain(&rope.y).all(|it| it.abs() < 1e6) && rope.solves <= 160, "seed {seed}");
        }
    }
}

/// The first link that crosses an edge of the level.
fn link_in_the_level(world: &World) -> Option<usize> {
    let rope = &world.ropes[0];
    let side = |[a, b]: [[f64; 2]; 2], it: [f64; 2]| (b[0] - a[0]) * (it[1] - a[1]) - (b[1] - a[1]) * (it[0] - a[0]);
    let parts = |line: [[f64; 2]; 2], ends: [[f64; 2]; 2]| side(line, ends[0]) * side(line, ends[1]) < 0.0;
    (0..rope.count - 1).find(|&i| {
        let link = [i, i + 1].map(|node| [rope.x[node], rope.y[node]]);
        world.obstacles.iter().any(|it| {
            let edge = |b: usize| [b.checked_sub(1).unwrap_or(it.before_first), b].map(|k| [it.x[k], it.y[k]]);
            (0..it.x.len()).map(edge).any(|edge| parts(edge, link) && parts(link, edge))
        })
    })
}

/// A block, a spike, a line or a wheel, at any angle.
fn any_obstacle(dice: &mut fastrand::Rng, x: f64) -> Obstacle {
    let (w, h) = (between(dice, 1.0, 40.0), between(dice, 8.0, 40.0));
    let mut obstacle = match dice.u8(0..4) {
        0 => block(-w, -h, w, h),
        1 => Obstacle::new(&[-w, w, 0.0], &[h, h, -h], 0.0, true),
        2 => Obstacle::new(&[0.0, 0.0], &[-h, h], 0.0, false),
        _ => Obstacle::new(&[0.0], &[0.0], w, false),
    };
    let (sin, cos) = (std::f64::consts::TAU * dice.f64()).sin_cos();
    obstacle.move_to(x, 80.0 + 120.0 * dice.f64(), cos, sin);
    obstacle.stop();
    obstacle
}

/// `ROPELAB_FUZZ_CASES` sets the count of scenes.
#[test]
fn a_rope_that_is_dragged_hard_round_corners_never_enters_one() {
    let cases = std::env::var("ROPELAB_FUZZ_CASES").map_or(120, |count| count.parse().unwrap());
    for seed in 0..cases {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let tuning = Tuning {
            stiffness: between(dice, 1e3, 1e7),
            node_mass: between(dice, 0.01, 0.2),
            radius: between(dice, 0.3, 5.0),
            surface_friction: (2.0 * dice.f64() - 1.0).max(0.0),
            is_elastic: dice.bool(),
            ..Tuning::new()
        };
        let rope = line(tuning, [-200.0, 0.0], [200.0, 0.0], dice.usize(8..30));
        let mut rope = if dice.bool() { pinned(rope) } else { rope };
        rope.set_weight(dice.usize(..rope.count), between(dice, 0.01, 20.0), 8.0, 0.0);
        // With few solves it is often held back, which must keep it out too.
        rope.max_solves = if dice.bool() { 100 } else { 12 };
        let (tip, mut hand, mut stride) = (rope.count - 1, [200.0, 0.0], [0.0; 2]);
        let mut world = world(rope, [-240.0, -80.0, 80.0, 240.0].map(|x| any_obstacle(dice, x)));
        for step in 0..240 {
            if step % 20 == 0 {
                stride = [(700.0 * (dice.f64() - 0.5) - hand[0]) / 20.0, (450.0 * dice.f64() - hand[1]) / 20.0];
            }
            hand = [hand[0] + stride[0], hand[1] + stride[1]];
            world.ropes[0].pull(tip, hand[0], hand[1]);
            world.step();
            assert_eq!(link_in_the_level(&world), None, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_link_that_is_laid_across_a_corner_is_not_held_there() {
    for (corner, across) in [(0.0, 1.0), (100.0, -1.0)] {
        let (from, to) = ([corner - 25.0 * across, 35.0], [corner + 35.0 * across, -25.0]);
        let rope = line(Tuning { gravity: 0.0, ..frictionless() }, from, to, 4);
        let mut world = world(thrown(rope, -100.0 * across, -100.0), [block(0.0, 0.0, 100.0, 100.0)]);
        assert_eq!(link_in_the_level(&world), Some(1));
        let rope = run(&mut world, 1.0);
        assert!(rope.y[1].max(rope.y[2]) < -30.0, "{:?}", rope.y);
    }
}

#[test]
fn a_rope_that_starts_right_on_a_line_rests_on_it() {
    for (gravity, xs) in [(G, [-100.0, 200.0]), (G, [200.0, -100.0]), (-G, [-100.0, 200.0])] {
        let rope = line(Tuning { gravity, ..frictionless() }, [0.0; 2], [80.0, 0.0], 5);
        let mut world = world(rope, [Obstacle::new(&xs, &[0.0; 2], 0.0, false)]);
        assert_near(run(&mut world, 1.0).y[2], -2.0 * gravity.signum(), 0.05);
    }
}
