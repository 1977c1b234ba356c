//! The same bits in every build, with or without vector lanes and threads.

use ropelab::{Anchor, Driver, NodeRef, Preset, Rope, Scene, Spring, Vec2, Weight, World};

use crate::support::*;

/// One of many unlike ropes that fall, whip, tear and strike things.
fn add_rope(scene: &mut Scene, number: u32) {
    let (place, x) = (scene.ropes.len(), f64::from(number % 40) * 30.0 - 600.0);
    let mut rope = Rope::between((x, 0.0), (x + 240.0, -f64::from(number % 7) * 3.0), 13);
    rope.physics.stiffness = Some([300.0, 1e5, 1e7][number as usize % 3]);
    rope.physics.spring = number.is_multiple_of(5).then_some(Spring::Elastic);
    rope.physics.tear_force = number.is_multiple_of(11).then_some(Some(30.0));
    scene.ropes.push(rope);
    let mut anchor = Anchor::holding((x, 0.0), NodeRef::new(place, 0));
    anchor.driver = number.is_multiple_of(4).then(|| Driver::path([(0.0, (x, 0.0)), (1.0, (x - 200.0, 30.0))]));
    scene.anchors.push(anchor);
    if number.is_multiple_of(2) {
        scene.weights.push(Weight::holding(2.0, 2.0, NodeRef::new(place, 12)));
    }
}

/// The world after three seconds, and how many substeps ran in vector lanes.
fn crowd(numbers: std::ops::Range<u32>) -> (World, u64) {
    let things = "walls: (floor: 262), obstacles: [(shape: Circle(radius: 25), at: (-300, 150)),
        (shape: Rect(size: (120, 6)), at: (200, 170), driver: Spin(rate: 200))]";
    let mut preset: Preset = preset("air_friction: 0.005, surface_friction: 0.3", things);
    numbers.for_each(|number| add_rope(&mut preset.scene, number));
    let mut world = World::new(&preset).unwrap();
    let mut in_lanes = 0;
    world.watch(3.0, |world| in_lanes += world.effort().in_lanes);
    (world, in_lanes)
}

#[test]
fn a_rope_in_a_vector_lane_gets_the_same_bits_as_alone() {
    let bits = |rope: ropelab::RopeView| -> Vec<_> {
        rope.nodes()
            .flat_map(|node| [node.position, node.velocity])
            .map(|Vec2 { x, y }| [x.to_bits(), y.to_bits()])
            .collect()
    };
    let (together, in_lanes) = crowd(0..44);
    // Ropes that are near the floor or an obstacle leave their lanes.
    assert!(in_lanes > 44 * together.steps() / 4, "only {in_lanes} substeps ran in lanes");
    for (number, rope) in (0..).zip(together.ropes()) {
        let (alone, in_lanes) = crowd(number..number + 1);
        assert_eq!((bits(rope), in_lanes), (bits(alone.first()), 0), "rope {number}");
    }
}

#[test]
fn a_plain_rope_gets_the_same_bits_as_from_the_general_solve() {
    // Self collision sends a rope through the general solve, and in this time it does not meet itself.
    let [plain, general] = [false, true].map(|on| {
        let mut world = world(&format!("self_collision: {on}, radius: 0.5"), &hung((300.0, 100.0), 15));
        world.run(1.0);
        world.hash()
    });
    assert_eq!(plain, general);
}

/// These change whenever the arithmetic of a step does, and must not change for any other reason.
#[test]
fn chaotic_scenes_end_on_their_pinned_hashes() {
    // More ropes than one batch, so that the `threads` feature shares them out.
    let crowd = crowd(0..300).0.hash();
    // Bending, self collision, loose weights, seeded drivers and the other solvers.
    let scene = "walls: (floor: 200, left: -150, right: 150),
        ropes: [(path: [(-100, 0), (100, -150), (-90, -300)], nodes: 26),
            (path: [(900, 0), (1000, 0)], nodes: 6, physics: (solver: Verlet), driver: Walk(speed: 90, every: 0.2)),
            (path: [(-140, -900), (-40, -900)], nodes: 6, physics: (solver: Classic, substeps: 16))],
        weights: [(mass: 2, radius: 15, at: (0, -400)), (mass: 1, radius: 9, at: (10, -450))],
        obstacles: [(shape: Rect(size: (60, 8)), at: (0, 100), driver: All([Spin(rate: 100), Sine(amplitude: (40, 0), period: 1)]))]";
    let mut medley = world("self_collision: true, bend_stiffness: 0.05, surface_friction: 0.4, radius: 4", scene);
    medley.run(3.0);
    assert_eq!(format!("{crowd:016x} {:016x}", medley.hash()), "c9cde3ce80b3772f 89d5f8ff488b7215");
}
