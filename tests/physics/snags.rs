//! Moving obstacles that catch a rope and leave it no way out.

use ropelab::Vec2;

use crate::support::*;

#[test]
fn a_door_that_shuts_on_a_rope_tears_it_only_if_it_has_a_limit() {
    let scene = rope((-100.0, -2.0), (100.0, -2.0), 10)
        + "obstacles: [(shape: Rect(size: (400, 32)), at: (0, 16)), (shape: Rect(size: (32, 64)), at: (0, -96),
                        driver: Path(keys: [(0.5, (0, -96)), (1.5, (0, -32)), (2.5, (0, -32)), (3.5, (0, -96))]))]";
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        let mut whole = world(&rate, &scene);
        assert!(whole.tears(4.0).is_empty(), "{rate}");
        assert!(whole.first().passes_through().is_empty(), "{rate}");
        whole.positions().iter().for_each(|at| assert_within(at.y, -2.0, 0.2));
        assert_percent(whole.length(), 200.0, 1.0);
        assert!(!world(&format!("{rate}, tear_force: 1000"), &scene).tears(4.0).is_empty(), "{rate}");
    }
}

#[test]
fn something_driven_passes_a_blade_that_cannot_get_clear_and_leaves_it_behind() {
    let keys = "gravity: 900, pixels_per_metre: 16, node_mass: 0.02, air_friction: 0.05, spring_equilibrium: 2.5,
                stiffness: 5000, bend_stiffness: 3, radius: 0.5, bounce_percent: 0";
    let mut misses = Misses::default();
    for rate in rates(&[(30, 1), (60, 1), (240, 1)]) {
        // A heavy rig that is far away makes no difference.
        let rig = "bodies: [(shape: Circle(radius: 9), mass: 1e5, at: (0, 900))],
            attachments: [(a: Body(body: 0), b: World(at: (0, 900))), (a: Node(rope: 0, node: 0), b: World(at: (0, 0)))],";
        for (speed, more) in [(30.0, ""), (90.0, ""), (400.0, ""), (90.0, rig)] {
            let scene = rope((0.0, 0.0), (0.0, -10.0), 4)
                + more
                + &format!(
                    "anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (0, -2.5), holds: (rope: 0, node: 1))],
                     obstacles: [(shape: Rect(size: (8, 14)), at: (-38, -6), driver: Velocity(velocity: ({speed}, 0)))]"
                );
            let mut world = world(&format!("{rate}, {keys}"), &scene);
            let longest = most(world.record(4.0, |world| world.length()));
            assert!(world.first().links().all(|link| link.intact) && world.first().passes_through().is_empty());
            misses.within((&rate, speed), longest, 10.0, 10.0 + 3.0 * speed * world.step_seconds());
            misses.within((&rate, speed), world.length(), 10.0, 0.2);
            misses.within((&rate, speed), world.tip().distance(Vec2::ZERO), 0.0, 10.2);
        }
    }
}
