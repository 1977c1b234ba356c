//! Ways in which a link could get past an obstacle without running into it.

use ropelab::{Event, ObstacleId, TearCause, Vec2, World};

use crate::support::*;

/// The height at which the first rope passes x.
fn height_at(world: &World, x: f64) -> f64 {
    let path: Vec<Vec2> = world.first().path().collect();
    let piece = path.windows(2).find(|ends| ends[0].x <= x && x < ends[1].x).expect("the rope spans x");
    piece[0].lerp(piece[1], (x - piece[0].x) / (piece[1].x - piece[0].x)).y
}

/// A soft, stretched link between free nodes at x = ±100, which is laid over a peg 60 px above them.
fn tent(obstacles: &str) -> World {
    let scene = format!(
        "ropes: [(path: [(-216.6, 0), (-100, 0), (0, -66), (100, 0), (216.6, 0)], nodes: 4)], obstacles: [{obstacles}],
         anchors: [(at: (-216.6, 0), holds: (rope: 0, node: 0)), (at: (216.6, 0), holds: (rope: 0, node: 3))]"
    );
    world("gravity: 0, spring_equilibrium: 100, stiffness: 500, air_friction: 1, radius: 1, tear_force: 1e6", &scene)
}

const PEG: &str = "(shape: Circle(radius: 4), at: (0, -60))";

#[test]
fn a_link_that_loses_its_peg_catches_on_the_next() {
    let mut world = tent(&format!("{PEG}, (shape: Circle(radius: 4), at: (0, -50))"));
    world.run(1.0);
    assert_within(height_at(&world, 0.0), -65.0, 0.2);
    world.remove_obstacle(ObstacleId::new(0)).unwrap();
    world.run(3.0);
    assert_within(height_at(&world, 0.0), -55.0, 0.2);
}

#[test]
fn a_bend_that_is_carried_into_a_thin_obstacle_is_crushed_and_does_not_go_through() {
    let rising =
        "(shape: Circle(radius: 20), at: (0, -40), driver: Path(keys: [(0, (0, -40)), (1, (0, -40)), (2, (0, -65))]))";
    let mut world = tent(&format!("{rising}, (shape: Polyline(points: [(-60, -75), (60, -75)]))"));
    let mut crushed = false;
    world.watch(2.5, |world| {
        crushed |= world.events().iter().any(|event| matches!(event, Event::Torn { cause: TearCause::Crushed, .. }));
        assert!(crushed || height_at(world, 0.0) > -75.0, "through at {} s", world.time());
    });
    assert!(crushed);
}

#[test]
fn a_node_that_enters_a_capsule_beside_a_seam_is_stopped() {
    // In one step it would go in before the box, and end under it.
    let scene = "ropes: [(path: [(-20, -35)], nodes: 1, velocity: (2400, 1500))],
        obstacles: [(shape: Capsule(radius: 30, length: 200)), (shape: Rect(size: (60, 8)), at: (35, -30))]";
    let mut world = world("gravity: 0, air_friction: 0, bounce_percent: 0, radius: 1", scene);
    world.watch(0.2, |world| assert_below(world.node(0).position.y, -30.0));
}

#[test]
fn a_thick_link_does_not_swing_through_a_corner_that_its_anchor_touches() {
    let scene = "ropes: [(path: [(0, 0), (100, -10)], nodes: 2)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
        obstacles: [(shape: Circle(radius: 1), at: (12, 3))]";
    let mut world = world("spring_equilibrium: 100.5, stiffness: 1e5, radius: 15, bend_stiffness: 1000", scene);
    world.watch(1.0, |world| assert_below(height_at(world, 12.0), 3.0));
}
