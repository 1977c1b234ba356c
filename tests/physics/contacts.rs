//! Obstacles, friction, loose weights and self collision.

use ropelab::{AnchorId, Event, ObstacleId, TearCause, Vec2, World};

use crate::support::*;

const PEG: &str = "(shape: Circle(radius: 1), at: (0, 100))";
const BLADE: &str = "(shape: Rect(size: (1, 600)), at: (0, 400))";
const STIFF: &str = "stiffness: 1e6, node_mass: 0.02";

/// Whether the first rope crosses the upright line through a point an odd number of times above it.
fn passes_over(world: &World, point: Vec2) -> bool {
    let positions = world.positions();
    let crossings = positions.windows(2).filter(|ends| {
        let (a, b) = (ends[0] - point, ends[1] - point);
        (a.x > 0.0) != (b.x > 0.0) && a.lerp(b, a.x / (a.x - b.x)).y < 0.0
    });
    crossings.count() % 2 == 1
}

/// How far the first rope goes round a point from end to end, clockwise on screen.
pub fn turns_about(world: &World, point: Vec2) -> f64 {
    let seen: Vec<_> = world.first().path().map(|at| at - point).collect();
    let angles =
        seen.windows(2).map(|ends| (ends[0].x * ends[1].y - ends[0].y * ends[1].x).atan2(ends[0].dot(ends[1])));
    angles.sum::<f64>() / std::f64::consts::TAU
}

fn dropped_on(obstacle: &str, physics: &str, speed: f64) -> World {
    let scene = format!(
        "ropes: [(path: [(-220, 0), (220, 0)], nodes: 12, velocity: (0, {speed}))], obstacles: [{obstacle}],
         weights: [(mass: 1, radius: 0, holds: (rope: 0, node: 0)), (mass: 1, radius: 0, holds: (rope: 0, node: 11))]"
    );
    world(&format!("spring_equilibrium: 40, air_friction: 0.02, {physics}"), &scene)
}

#[test]
fn links_catch_on_a_thin_peg_or_blade_that_nodes_miss() {
    for obstacle in [PEG, BLADE] {
        for speed in [0.0, 300.0, 1000.0, 5000.0, 20_000.0] {
            for radius in [0, 2] {
                let mut world = dropped_on(
                    obstacle,
                    &format!("{STIFF}, radius: {radius}, surface_friction: 0.3, bounce_percent: 0"),
                    speed,
                );
                // At speed its ends wind round the peg, so count turns. Passing through would undo one.
                world.watch(2.0, |world| {
                    assert!(turns_about(world, Vec2::new(0.0, 100.0)) > 0.0, "{obstacle} at {speed}")
                });
                assert!(world.first().links().all(|link| link.intact));
            }
            let mut world = dropped_on(obstacle, &format!("{STIFF}, collide: Nodes"), speed);
            world.run(1.5);
            assert!(world.positions().iter().all(|at| at.y > 150.0));
        }
    }
}

#[test]
fn the_explicit_solvers_catch_on_a_peg_too() {
    for solver in ["Classic", "Verlet"] {
        let physics =
            format!("solver: {solver}, substeps: 16, stiffness: 2000, spring_damping: 2, surface_friction: 0.3");
        dropped_on(PEG, &physics, 300.0).watch(3.0, |world| assert!(passes_over(world, Vec2::new(0.0, 100.0))));
    }
}

#[test]
fn a_fast_thin_obstacle_carries_a_rope_along() {
    for shape in ["Circle(radius: 1)", "Rect(size: (30, 1))"] {
        let driver = "Path(keys: [(0, (-100, 130)), (0.15, (200, 130))])";
        let scene =
            hung((0.0, 600.0), 15) + &format!("obstacles: [(shape: {shape}, at: (-100, 130), driver: {driver})]");
        let mut world = world(&format!("{STIFF}, spring_equilibrium: 40"), &scene);
        world.watch(0.15, |world| {
            // Seen from the side, the rope must cross the obstacle's level once, ahead of it.
            let (centre, positions) =
                (world.obstacle(ObstacleId::new(0)).unwrap().position, world.first().path().collect::<Vec<_>>());
            let ahead = positions.windows(2).filter(|ends| {
                let (a, b) = (ends[0] - centre, ends[1] - centre);
                (a.y > 0.0) != (b.y > 0.0) && a.lerp(b, a.y / (a.y - b.y)).x > 0.0
            });
            assert_eq!(ahead.count() % 2, 1, "{shape} at {centre:?}");
        });
        assert!(most(world.positions().iter().map(|at| at.x)) > 200.0);
        assert!(world.first().links().all(|link| link.intact));
    }
}

/// A light rope over a round peg at the origin, with 3 kg on the right and 1 kg on the left.
fn pulley(radius: f64, physics: &str) -> World {
    let arc = (0..=64).map(|i| std::f64::consts::PI * f64::from(i) / 64.0);
    let arc: Vec<_> =
        arc.map(|angle| format!("({}, {})", -(radius + 2.5) * angle.cos(), -(radius + 2.5) * angle.sin())).collect();
    let (side, length) = (radius + 2.5, 1000.0 + std::f64::consts::PI * (radius + 2.5));
    let scene = format!(
        "ropes: [(path: [(-{side}, 500), {}, ({side}, 500)], nodes: 101)], obstacles: [(shape: Circle(radius: {radius}))],
         weights: [(mass: 1, radius: 0, holds: (rope: 0, node: 0)), (mass: 3, radius: 0, holds: (rope: 0, node: 100))]",
        arc.join(",")
    );
    world(&format!("stiffness: 1e6, node_mass: 1e-4, spring_equilibrium: {}, {physics}", length / 100.0), &scene)
}

#[test]
fn unequal_weights_over_a_smooth_peg_accelerate_as_atwood_found() {
    for radius in [20.0, 40.0, 80.0] {
        let mut world = pulley(radius, "");
        world.run(0.2);
        let early = world.node(100).velocity.y;
        world.run(0.8);
        assert_percent((world.node(100).velocity.y - early) / 0.8, G * (3.0 - 1.0) / (3.0 + 1.0), 5.0);
    }
}

#[test]
fn friction_over_a_peg_holds_as_the_capstan_equation_says() {
    // Half a turn holds a ratio of e^(μπ), which is 3 at μ = 0.35.
    let mut held = pulley(40.0, "surface_friction: 0.42");
    held.run(2.0);
    assert_within(held.tip().y, 500.0, 5.0);
    assert_percent(held.obstacle_force(ObstacleId::new(0)).unwrap().y, 4.01 * 9.81, 1.0);
    let mut slipping = pulley(40.0, "surface_friction: 0.28");
    slipping.run(1.5);
    assert!(slipping.tip().y > 550.0);
}

#[test]
fn a_rope_on_a_slope_stays_or_slides_as_coulomb_says() {
    let (sin, cos) = 20.0_f64.to_radians().sin_cos();
    let on_slope = |along: f64| (along * cos + 22.0 * sin, along * sin - 22.0 * cos);
    let scene =
        rope(on_slope(-900.0), on_slope(-700.0), 10) + "obstacles: [(shape: Rect(size: (2000, 40)), angle: 20)]";

    let mut rough = world("surface_friction: 0.5", &scene);
    let start = rough.positions();
    rough.watch(10.0, |world| assert_below(furthest_apart(&start, &world.positions()), 0.05));

    let mut smooth = world("surface_friction: 0.2", &scene);
    smooth.run(2.0);
    assert_percent(smooth.node(5).velocity.length() / 2.0, G * (sin - 0.2 * cos), 1.0);
}

#[test]
fn a_ball_bounces_along_the_true_normal() {
    for (obstacle, top) in [("Circle(radius: 48), at: (0, 0)", 50.0), ("Rect(size: (96, 96)), angle: 45", 50.0)] {
        let aim = top * 0.5_f64.sqrt();
        let scene = format!("ropes: [(path: [({aim}, -200)], velocity: (0, 700))], obstacles: [(shape: {obstacle})]");
        let mut world = world("gravity: 0, bounce_percent: 100", &scene);
        world.run(0.5);
        assert_below(world.node(0).velocity.distance(Vec2::new(700.0, 0.0)), 7.0);
    }
}

#[test]
fn a_concave_polygon_holds_a_rope_in_its_hollow() {
    let cup = "(-100, 0), (-90, 0), (0, 120), (90, 0), (100, 0), (0, 130)";
    let reversed = "(0, 130), (100, 0), (90, 0), (0, 120), (-90, 0), (-100, 0)";
    for points in [cup, reversed] {
        let scene =
            rope((-40.0, -100.0), (40.0, -90.0), 8) + &format!("obstacles: [(shape: Polygon(points: [{points}]))]");
        let mut world = world("spring_equilibrium: 10, air_friction: 0.05", &scene);
        world.run(6.0);
        assert!(world.positions().iter().all(|at| at.y > 60.0 && at.y < 120.0 - at.x.abs() * 4.0 / 3.0));
        assert_below(world.top_speed(), 1.0);
    }
}

/// 5 kg of stiff rope, 2% longer than its 600 px span.
fn bridge(weight: &str, physics: &str) -> World {
    let scene = format!(
        "ropes: [(path: [(0, 0), (300, 60), (600, 0)], nodes: 41)], {} weights: [{weight}]",
        both_ends(600.0, 40)
    );
    let link = 300.0_f64.hypot(60.0) / 20.0;
    world(&format!("node_mass: {}, spring_equilibrium: {link}, {physics}", 5.0 / 41.0), &scene)
}

#[test]
fn the_anchors_of_a_bridge_bear_it_and_its_load() {
    let mut world =
        bridge("(mass: 80, radius: 20, at: (60, -20))", "stiffness: 1e7, air_friction: 2, surface_friction: 0.1");
    let on_top = |world: &World| {
        let ball = world.weight(WEIGHT).unwrap().position;
        assert!(!passes_over(world, ball) && world.nearest(ball).unwrap().distance > 21.0, "{ball:?}");
    };
    world.watch(20.0, on_top);
    let borne: f64 = (0..2).map(|anchor| world.anchor(AnchorId::new(anchor)).unwrap().force.y).sum();
    assert_percent(borne, 85.0 * 9.81, 1.0);
}

#[test]
fn a_pushed_weight_rides_a_bridge_from_end_to_end() {
    let mut world = bridge("(mass: 80, radius: 20, at: (30, -17), velocity: (250, 50))", "stiffness: 1e7");
    let mut furthest = 0.0_f64;
    while furthest < 570.0 {
        world.step().unwrap();
        let ball = world.weight(WEIGHT).unwrap().position;
        assert!(!passes_over(&world, ball) && world.time() < 5.0, "{ball:?}");
        furthest = furthest.max(ball.x);
    }
}

#[test]
fn an_explicit_bridge_carries_a_loose_weight_too() {
    for solver in ["Classic", "Verlet"] {
        let physics = format!("solver: {solver}, substeps: 16, stiffness: 2e4, spring_damping: 5, air_friction: 0.5");
        let mut world = bridge("(mass: 10, radius: 20, at: (250, -20))", &physics);
        world.watch(5.0, |world| assert!(!passes_over(world, world.weight(WEIGHT).unwrap().position)));
    }
}

#[test]
fn a_small_fast_weight_never_crosses_a_taut_rope() {
    for x in [300.0, 307.0, 320.0, 150.0] {
        for stiffness in [1e4, 1e7] {
            let ball = format!("weights: [(mass: 5, radius: 5, at: ({x}, -100), velocity: (0, 2000))]");
            let scene = rope((0.0, 0.0), (600.0, 0.0), 30) + &both_ends(600.0, 30) + &ball;
            let mut world = world(&format!("stiffness: {stiffness}, spring_equilibrium: 19.9"), &scene);
            world.watch(1.0, |world| {
                assert!(!passes_over(world, world.weight(WEIGHT).unwrap().position), "{x} {stiffness}")
            });
            assert!(world.first().links().all(|link| link.intact));
        }
    }
}

#[test]
fn loose_weights_bounce_off_each_other_and_keep_their_momentum() {
    let balls = "weights: [(mass: 2, radius: 10, at: (0, 0), velocity: (600, 0)), (mass: 2, radius: 10, at: (103, 0))]";
    let mut world = world("gravity: 0, bounce_percent: 100", balls);
    world.run(1.0);
    let speeds: Vec<_> = world.weights().map(|weight| weight.velocity.x).collect();
    assert_within(speeds[0], 0.0, 0.5);
    assert_within(speeds[1], 600.0, 0.5);
}

#[test]
fn a_rope_inside_an_obstacle_leaves_by_the_nearest_side_without_being_launched() {
    for shape in ["Rect(size: (400, 200))", "Circle(radius: 100)", "Rect(size: (110, 200))"] {
        for solver in ["Implicit", "Verlet"] {
            let scene = rope((-100.0, -70.0), (100.0, -70.0), 10) + &format!("obstacles: [(shape: {shape})]");
            let mut world = world(&format!("solver: {solver}, stiffness: 1e6, surface_friction: 1"), &scene);
            let heights = world.record(1.0, |world| -world.node(5).position.y);
            assert_within(heights[59], 102.0, 1.5);
            // Thrown clear in one step, it would rise by metres.
            assert_below(most(heights), 110.0);
        }
    }
}

#[test]
fn a_rope_lowered_onto_a_floor_piles_up_and_comes_to_rest() {
    let scene = "ropes: [(path: [(0, -620), (6, -20)], nodes: 61)], walls: (floor: 0, left: -45, right: 45),
        anchors: [(at: (0, -620), holds: (rope: 0, node: 0), driver: Path(keys: [(0, (0, -620)), (6, (0, -70))]))]";
    let physics = "self_collision: true, spring_equilibrium: 10, radius: 3, stiffness: 1e5, surface_friction: 0.5, air_friction: 0.1";
    let mut world = world(physics, scene);
    world.run(15.0);
    assert_below(world.top_speed(), 0.1);
    let at = world.positions();
    for i in 0..at.len() {
        assert!((i + 3..at.len()).all(|j| at[i].distance(at[j]) > 5.5), "node {i} is inside another");
    }
    // 530 px of rope, 6 px thick, cannot lie lower than this in a 90 px well.
    assert!(least(at[8..].iter().map(|at| at.y)) < -30.0);
}

#[test]
fn one_rope_hangs_on_another() {
    let scene = "ropes: [(path: [(0, 0), (400, 0)], nodes: 21), (path: [(150, -40), (250, -40)], nodes: 6)],"
        .to_owned()
        + &both_ends(400.0, 20);
    for (self_collision, caught) in [(true, true), (false, false)] {
        let mut world =
            world(&format!("self_collision: {self_collision}, air_friction: 0.1, surface_friction: 0.4"), &scene);
        world.run(4.0);
        assert_eq!(world.ropes().nth(1).unwrap().nodes().all(|node| node.position.y < 60.0), caught);
    }
}

#[test]
fn a_crushed_rope_tears_where_it_is_caught() {
    for below in ["walls: (floor: 0), obstacles: [", "obstacles: [(shape: Rect(size: (900, 40)), at: (0, 20)),"] {
        let press = "(shape: Rect(size: (50, 50)), at: (0, -60), driver: Path(keys: [(0, (0, -60)), (1, (0, -10))]))]";
        let mut world = world(
            "surface_friction: 0.5, tear_force: 1e6",
            &format!("{}{below}{press}", rope((-200.0, -2.0), (200.0, -2.0), 20)),
        );
        let mut crushed = Vec::new();
        world.watch(2.0, |world| {
            assert_below(world.effort().most_solves as f64, 1000.0);
            assert!(world.positions().iter().all(|at| at.y < 40.0 && at.y > -300.0));
            crushed.extend(world.events().iter().filter_map(|event| match *event {
                Event::Torn { at, cause: TearCause::Crushed, .. } => Some(at.x),
                _ => None,
            }));
        });
        assert!(!crushed.is_empty() && crushed.iter().all(|x| x.abs() < 45.0), "{crushed:?}");
    }
}
