//! A strand on a character: inherited motion, teleports, placing and settling.

use ropelab::{Preset, Root, Vec2, World};

use crate::shapes::CURL;
use crate::support::*;

const HAIR: [&str; 2] = ["shape_hz: 2, air_friction: 0.1", "air_friction: 0.1"];

fn shape(world: &World) -> Vec<Vec2> {
    world.positions().iter().map(|&at| at - world.node(0).position).collect()
}

fn settled(keys: &str, scene: &str) -> World {
    let mut world = world(keys, &(strand(CURL) + scene));
    world.settle().unwrap();
    world
}

/// How far the rope gets from its shape while a game runs, dashes and stops, at a frame rate.
fn disturbance(world: &mut World, frame_rate: f64) -> f64 {
    let (at_rest, mut at) = (shape(world), Vec2::ZERO);
    most((0..(1.5 * frame_rate) as u32).map(|frame| {
        let speed = [120.0, 120.0, 1500.0, -200.0, 0.0, 0.0][(4.0 * f64::from(frame) / frame_rate) as usize];
        at += Vec2::new(speed, -0.3 * speed) / frame_rate;
        world.move_anchor(ANCHOR, at).unwrap();
        world.advance(1.0 / frame_rate).unwrap();
        furthest_apart(&shape(world), &at_rest)
    }))
}

#[test]
fn a_dash_disturbs_a_rope_by_the_share_of_it_that_is_not_inherited() {
    for (keys, accuracy) in HAIR.into_iter().flat_map(|keys| ACCURACIES.map(|accuracy| (keys, accuracy))) {
        for frame_rate in [30.0, 60.0, 144.0] {
            let [none, most, all] = [0.0, 0.98, 1.0].map(|share| {
                disturbance(&mut settled(&format!("{keys}, {accuracy}, inherit_motion: {share}"), ""), frame_rate)
            });
            assert!(
                none > 30.0 && (1.0..0.5 * none).contains(&most) && all < 0.1,
                "{keys} {accuracy}: {none} {most} {all}"
            );
        }
    }
}

#[test]
fn an_inherited_move_does_not_carry_a_rope_through_a_thin_wall() {
    let mut world = settled("inherit_motion: 1", "obstacles: [(shape: Polyline(points: [(50, 30), (50, 200)]))]");
    for step in 1..=4 {
        world.move_anchor(ANCHOR, (20.0 * f64::from(step), 0.0)).unwrap();
        world.step().unwrap();
        assert!(world.positions().iter().all(|at| at.x < 50.0 || at.y < 30.0));
    }
}

#[test]
fn a_respawn_takes_the_rope_along_at_rest_and_is_never_drawn_stretched() {
    let solvers = ["accuracy: Fast", "accuracy: Fine", "solver: Verlet"];
    for (keys, solver) in HAIR.into_iter().flat_map(|keys| solvers.map(|solver| (keys, solver))) {
        for frame_rate in [25.0, 60.0, 170.0] {
            let mut world = settled(&format!("{keys}, {solver}, teleport_distance: 50"), "");
            let at_rest = shape(&world);
            for frame in 0..40 {
                let root = Vec2::new(f64::from(frame / 7) * 90.0, 0.0);
                world.move_anchor(ANCHOR, root).unwrap();
                world.advance(1.0 / frame_rate).unwrap();
                let drawn = Vec::from_iter(world.first().points().map(|at| at - root));
                assert_below(furthest_apart(&drawn, &at_rest), 0.2);
            }
        }
    }
    let jumping = strand(CURL).replace("clamps", "driver: Path(keys: [(0.5, (0, 0)), (0.5, (900, 0))]), clamps");
    let mut world = world("shape_hz: 2, gravity: 0, teleport_distance: 50", &jumping);
    let drawn = shape(&world);
    assert_below(most(world.record(1.0, |world| furthest_apart(&shape(world), &drawn))), 1e-6);
    assert_eq!(world.node(0).position.x, 900.0);
}

#[test]
fn a_sprite_that_flips_its_root_to_its_other_side_does_not_whip_its_hair() {
    let mut world = settled("shape_hz: 3, accuracy: Fine", "");
    let mirrored = Vec::from_iter(shape(&world).iter().map(|at| Vec2::new(-at.x, at.y)));
    world.move_anchor(ANCHOR, (9.0, 0.0)).unwrap();
    world.turn_anchor(ANCHOR, 0.0, true).unwrap();
    for _ in 0..20 {
        world.advance(1.0 / 30.0).unwrap();
        assert_below(furthest_apart(&shape(&world), &mirrored), 0.05);
    }
    // A plain rope has no side to be on, so it stays where it swings.
    let mut plain = crate::support::world("", &hung((100.0, 0.0), 5));
    plain.turn_anchor(ANCHOR, 0.0, true).unwrap();
    assert_eq!(plain.tip().x, 100.0);
}

#[test]
fn a_driver_that_faces_its_way_keeps_a_tail_behind() {
    let pacing = strand(CURL).replace("clamps", "driver: All([Sine(amplitude: (60, 0), period: 4), Face]), clamps");
    let mut world = world("shape_hz: 4, gravity: 0", &pacing);
    for ahead in [1.0, -1.0, 1.0] {
        world.run(0.5);
        assert_within(world.node(3).position.x - world.node(0).position.x, -25.0 * ahead, 1.0);
        world.run(1.5);
    }
}

#[test]
fn a_turn_is_inherited_too() {
    let mut world = settled("gravity: 0, shape_hz: 1, inherit_motion: 1", "");
    world.turn_anchor(ANCHOR, 90.0, false).unwrap();
    assert_below(most(world.record(0.5, |world| world.tip().distance(Vec2::new(-33.0, -6.0)))), 1e-6);
}

#[test]
fn settling_finds_the_rest_of_a_rope_with_no_friction_and_takes_no_time() {
    let bridge = rope((0.0, 0.0), (300.0, 0.0), 20) + &both_ends(300.0, 20) + &weight_on(7, 3.0);
    let draped = hung((300.0, 0.0), 15) + "obstacles: [(shape: Circle(radius: 30), at: (60, 60))]";
    for (scene, accuracy) in [&bridge, &draped].into_iter().flat_map(|scene| ACCURACIES.map(|it| (scene, it))) {
        let mut damped = world("air_friction: 0.4", scene);
        damped.run(40.0);
        for alone in [false, true] {
            let mut world = world(accuracy, scene);
            if alone { world.settle_rope(ROPE) } else { world.settle() }.unwrap();
            assert_eq!((world.time(), world.steps(), world.top_speed()), (0.0, 0, 0.0));
            assert_below(most(world.record(2.0, |world| furthest_apart(&world.positions(), &damped.positions()))), 0.3);
        }
    }
}

#[test]
fn a_presets_rope_moves_at_any_pose_as_it_does_in_its_preset() {
    let keys = "shape_hz: 2, bend_stiffness: 0.05, curves: (node_mass: [(0, 1), (1, 0.3)]), accuracy: Fine";
    let listed: Preset = preset(keys, &(strand(CURL).replace("clamps", "angle: 25, clamps") + &weight_on(6, 0.1)));
    let mut original = World::new(&listed).unwrap();
    original.run(1.0);
    for (mirrored, y_up) in [(false, false), (true, false), (true, true)] {
        let physics = ropelab::Physics::default();
        let mut world = if y_up { World::empty_y_up(&physics) } else { World::empty(&physics) }.unwrap();
        let root = Root { mirrored, ..Root::at((400.0, -70.0)) };
        assert_eq!(world.add_preset_rope(&listed, 0, root).unwrap(), (ROPE, Some(ANCHOR)));
        world.run(1.0);
        let sign = |flips: bool| if flips { -1.0 } else { 1.0 };
        let expected =
            Vec::from_iter(shape(&original).iter().map(|at| Vec2::new(at.x * sign(mirrored), at.y * sign(y_up))));
        assert_below(furthest_apart(&shape(&world), &expected), 1e-3);
    }
    let error = original.add_preset_rope(&listed, 1, Root::default()).unwrap_err();
    assert_eq!(error.to_string(), "rope: is 1, but the preset has 1 ropes");
}
