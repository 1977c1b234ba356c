//! The calls that a game makes.

use ropelab::{AnchorId, Body, Obstacle, ObstacleId, Overrides, Physics, Preset, RopeId, RopeLength, Shape};
use ropelab::{SimError, Vec2, World};

use crate::support::*;

/// A slack bridge from (0, 0) to (400, 0), in thick air so that it settles soon.
fn bridge() -> (World, [AnchorId; 2]) {
    let mut world =
        World::empty(&preset("air_friction: 0.4, stiffness: 1e6, spring_damping: 1e5", "").physics).unwrap();
    let rope =
        world.add_rope_between((0.0, 0.0), (400.0, 0.0), RopeLength::Slack(0.12), &Overrides::default()).unwrap();
    let last = world.rope(rope).unwrap().node_count() - 1;
    let anchors = [(0.0, 0), (400.0, last)].map(|(x, node)| world.add_anchor((x, 0.0), Some(rope.node(node))).unwrap());
    (world, anchors)
}

#[test]
fn a_rope_between_two_points_has_the_asked_length_and_starts_near_rest() {
    let (mut world, _) = bridge();
    assert_eq!(world.first().node_count(), 23);
    assert_below(most(world.record(3.0, World::top_speed)), 40.0);
    assert_percent(world.length(), 448.0, 0.01);
}

#[test]
fn a_load_is_borne_by_the_anchors_as_the_lever_rule_says() {
    let (mut world, anchors) = bridge();
    let place = world.nearest((100.0, 300.0)).unwrap();
    world.set_load(place.rope, 0.25, 200.0).unwrap();
    world.run(20.0);
    let [left, right] = anchors.map(|anchor| world.anchor(anchor).unwrap().force.y);
    let x = world.node(5).position.lerp(world.node(6).position, 0.5).x;
    assert_percent(left + right, (200.0 + 23.0 * 0.05) * 9.81, 0.5);
    assert_percent(right, 200.0 * 9.81 * x / 400.0, 2.0);
}

#[test]
fn an_impulse_gives_a_free_rope_its_momentum() {
    let mut world = world("gravity: 0", &rope((0.0, 0.0), (200.0, 0.0), 10));
    world.apply_impulse(ROPE, 0.37, (3.0, -11.0)).unwrap();
    world.run(1.0);
    let momentum = world.first().nodes().fold(Vec2::ZERO, |sum, node| sum + node.velocity * 0.05);
    assert_below(momentum.distance(Vec2::new(3.0, -11.0)), 1e-6);
}

#[test]
fn ropes_of_different_presets_share_a_world_and_keep_their_names() {
    let (mut world, _) = bridge();
    let soft = preset("stiffness: 50, air_friction: 0.3, solver: Verlet, iterations: 40", "").physics;
    let added =
        world.add_rope_between((900.0, 0.0), (900.0, 100.0), RopeLength::Pixels(100.0), &soft.material()).unwrap();
    world.add_anchor((900.0, 0.0), Some(added.node(0))).unwrap();
    world.remove_rope(ROPE).unwrap();
    world.run(5.0);
    assert_percent(world.rope(added).unwrap().node(5).unwrap().position.y - 100.0, 0.05 * G * 15.0 / 50.0, 0.5);
    assert_eq!(world.rope(ROPE).err(), Some(SimError::NoSuchRope(ROPE)));
    assert!(world.anchors().take(2).all(|anchor| anchor.holds.is_none()));
}

#[test]
fn a_sleeping_rope_costs_no_solve_and_wakes_for_anything_that_matters() {
    let (mut asleep, anchors) = bridge();
    let paddle = asleep.add_obstacle(&Obstacle::new(Shape::Circle { radius: 10.0 }, (200.0, 300.0))).unwrap();
    asleep.run(15.0);
    assert!(asleep.first().is_asleep());
    assert_eq!(asleep.effort().solves, 0);
    let mut windy = *asleep.physics();
    windy.wind = 500.0;
    type Change<'a> = &'a dyn Fn(&mut World) -> Result<(), SimError>;
    let changes: [Change; 9] = [
        &|world| world.move_anchor(anchors[0], (20.0, 0.0)),
        &|world| world.remove_anchor(anchors[1]),
        &|world| world.move_obstacle(paddle, (200.0, 0.0), 0.0),
        &|world| world.set_physics(&windy),
        &|world| world.cut(ROPE, 4),
        &|world| world.reel(ROPE, -20.0),
        &|world| world.add_loose_weight(5.0, 10.0, (120.0, 0.0)).map(drop),
        &|world| world.add_weight(5.0, 10.0, ROPE.node(4)).map(drop),
        &|world| world.apply_impulse(ROPE, 0.3, (0.0, -100.0)),
    ];
    for (i, change) in changes.into_iter().enumerate() {
        let mut world = asleep.clone();
        change(&mut world).unwrap();
        let moved = world.record(1.0, |world| furthest_apart(&asleep.positions(), &world.positions()));
        assert!(most(moved) > 2.0, "change {i} did not wake it");
    }
}

#[test]
fn a_y_up_world_is_the_mirror_image() {
    let scene = hung((300.0, -50.0), 15)
        + "walls: (floor: 260), obstacles: [(shape: Polygon(points: [(0, 0), (60, 10), (10, 50)]), at: (-100, 150), angle: 25)]";
    let preset = preset("air_friction: 0.05, stiffness: 900", &scene);
    let (mut down, mut up) = (World::new(&preset).unwrap(), World::new_y_up(&preset).unwrap());
    down.run(1.5);
    up.run(1.5);
    let mirrored: Vec<_> = up.positions().iter().map(|at| Vec2::new(at.x, -at.y)).collect();
    assert_below(furthest_apart(&down.positions(), &mirrored), 0.01);
    assert_percent(up.energy().total(), down.energy().total(), 0.01);
}

#[test]
fn a_restored_world_repeats_itself_bit_for_bit() {
    for name in Preset::built_in_names() {
        let mut world = World::new(&Preset::built_in(name).unwrap()).unwrap();
        world.run(1.0);
        let snapshot = world.snapshot();
        let mut fresh = world.clone();
        world.run(1.0);
        let first = world.hash();
        world.restore(&snapshot);
        world.run(1.0);
        fresh.run(1.0);
        assert_eq!([world.hash(), fresh.hash()], [first; 2], "{name}");
    }
}

#[test]
fn bad_arguments_are_refused_by_name_and_change_nothing() {
    let (mut world, [anchor, _]) = bridge();
    let weight = world.add_weight(1.0, 0.0, ROPE.node(3)).unwrap();
    let mut untouched = world.clone();
    let mut massless = Physics::default();
    massless.node_mass = 0.0;
    let plain = Overrides::default();
    let refusals = [
        (world.advance(f64::NAN).map(drop), "seconds: is NaN"),
        (world.advance(-1.0).map(drop), "seconds: is -1"),
        (world.move_anchor(anchor, (f64::INFINITY, 0.0)), "to: is inf"),
        (world.move_anchor(AnchorId::new(9), (0.0, 0.0)), "no anchor 9"),
        (world.move_obstacle(ObstacleId::new(0), (0.0, 0.0), 0.0), "no obstacle 0"),
        (world.add_anchor((0.0, 0.0), Some(ROPE.node(23))).map(drop), "rope 0 has no node 23"),
        (world.add_weight(-1.0, 0.0, ROPE.node(0)).map(drop), "weight.mass"),
        (world.cut(ROPE, 22), "rope 0 has no link 22"),
        (world.reel(RopeId::new(7), 1.0), "no rope 7"),
        (world.set_load(ROPE, 1.5, 1.0), "along: is 1.5"),
        (world.set_physics(&massless), "physics.node_mass"),
        (world.set_body(weight, Body::new(1.0, (0.0, f64::NAN), Vec2::ZERO)), "position: is NaN"),
        (
            world.add_rope_between((0.0, 0.0), (1.0, 0.0), RopeLength::Pixels(1e9), &plain).map(drop),
            "the limit is 250000",
        ),
    ];
    for (result, expected) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    world.run(0.5);
    untouched.run(0.5);
    assert_eq!(world.hash(), untouched.hash());
}

#[test]
fn every_built_in_preset_is_calm_and_easy_to_solve() {
    for name in Preset::built_in_names() {
        let mut world = World::new(&Preset::built_in(name).unwrap()).unwrap();
        world.watch(6.0, |world| {
            assert_eq!((world.events(), world.effort().last_resorts), (&[][..], 0), "{name}");
            assert!(world.positions().iter().all(|at| at.length() < 2500.0), "{name}");
        });
    }
}

#[test]
fn a_preset_in_metres_moves_as_it_does_in_pixels() {
    for name in ropelab::Preset::built_in_names() {
        let preset = ropelab::Preset::built_in(name).unwrap();
        let [mut pixels, mut metres] = [&preset, &preset.in_metres()].map(|preset| World::new(preset).unwrap());
        // Short enough that no scene has had time to be chaotic.
        while pixels.time() < 0.2 {
            [&mut pixels, &mut metres].into_iter().for_each(|world| world.step().unwrap());
        }
        let points = |world: &World| world.ropes().flat_map(|rope| rope.points()).collect::<Vec<_>>();
        for (px, m) in points(&pixels).into_iter().zip(points(&metres)) {
            assert!((px / preset.physics.pixels_per_metre).distance(m) < 1e-3, "{name}: {px:?} px, {m:?} m");
        }
    }
}

#[test]
#[cfg(all(feature = "glam", feature = "mint"))]
fn calls_take_and_give_the_vectors_of_glam_and_mint() {
    let mut world = World::new(&Preset::default()).unwrap();
    let first = world.add_anchor(glam::Vec2::new(1.5, -2.0), None).unwrap();
    let second = world.add_anchor(mint::Point2 { x: 3.0_f64, y: 0.1 }, None).unwrap();
    let [first, second] = [first, second].map(|anchor| world.anchor(anchor).unwrap().position);
    assert_eq!(mint::Vector2::<f32>::from(first), mint::Vector2 { x: 1.5, y: -2.0 });
    assert_eq!(glam::DVec2::from(second), glam::DVec2::new(3.0, 0.1));
}
