//! Rigs under a game's hands, in other units, and beside other solvers.

use ropelab::{Action, AttachmentId, Keys, Preset, RigidBodyId, RopeId, Vec2, World};

use crate::attachments::{BODY, G_METRES, force};
use crate::support::*;

/// A rope from a fixed point down to a block, up through an eye with friction, and on to a swinging weight.
fn tackle(scale: f64, origin: f64) -> Preset {
    let at = |x: f64, y: f64| format!("({}, {})", origin + x * scale, origin + y * scale);
    preset(
        &format!(
            "pixels_per_metre: {}, gravity: {}, spring_equilibrium: {}, radius: {scale}, stiffness: 1e6,
             spring_damping: 500, node_mass: 0.01, air_friction: 0.02",
            100.0 * scale,
            G * scale,
            20.0 * scale
        ),
        &format!(
            "ropes: [(path: [{top}, {block}, {eye}, {}], nodes: 36)],
             weights: [(mass: 6, radius: 0, holds: (rope: 0, node: 35))],
             bodies: [(shape: Circle(radius: {}), mass: 10, at: {block})],
             attachments: [(a: World(at: {top}), b: Node(rope: 0, node: 0)), (a: Slide(rope: 0, along: {}), b: Body(body: 0)),
                           (a: Slide(rope: 0, along: {}), b: World(at: {eye}), friction: 0.02)]",
            at(260.0, 160.0),
            5.0 * scale,
            2.5 / 7.0,
            5.0 / 7.0,
            top = at(0.0, 0.0),
            block = at(70.0, 240.0),
            eye = at(140.0, 0.0)
        ),
    )
}

fn block_after_a_second(mut world: World) -> Vec2 {
    world.run(1.0);
    world.rigid_body(BODY).unwrap().position
}

#[test]
fn a_rig_runs_alike_at_any_scale_far_from_the_origin_and_with_y_up() {
    let usual = block_after_a_second(World::new(&tackle(1.0, 0.0)).unwrap());
    assert!(usual.y < 230.0, "the block is raised");
    for (scale, origin) in [(1e-3, 0.0), (100.0, 0.0), (1.0, 1e7)] {
        let found = block_after_a_second(World::new(&tackle(scale, origin)).unwrap());
        assert_below(usual.distance((found - Vec2::new(origin, origin)) / scale), 0.1);
    }
    let mirrored = block_after_a_second(World::new_y_up(&tackle(1.0, 0.0)).unwrap());
    assert_below(usual.distance(Vec2::new(mirrored.x, -mirrored.y)), 0.1);
}

#[test]
fn a_teleport_takes_the_whole_rig() {
    let (mut stayed, offset) = (World::new(&tackle(1.0, 0.0)).unwrap(), Vec2::new(5000.0, -300.0));
    stayed.run(0.3);
    let mut moved = stayed.clone();
    moved.teleport_rope(ROPE, offset).unwrap();
    assert_below(block_after_a_second(moved).distance(block_after_a_second(stayed) + offset), 0.01);
}

/// A lantern hangs from a knot between two ropes. The second has an anchor only if `is_slung`.
fn lantern(physics: &str, is_slung: bool) -> World {
    let second = if is_slung { "(at: (60, 0), holds: (rope: 1, node: 0))" } else { "" };
    let scene = format!(
        "ropes: [(path: [(0, 0), (30, 40)], nodes: 6), (path: [(60, 0), (30, 40)], nodes: 6)],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), {second}], bodies: [(shape: Circle(radius: 8), mass: 1, at: (30, 50))],
        attachments: [(a: Node(rope: 0, node: 5), b: Node(rope: 1, node: 5)), (a: Node(rope: 0, node: 5), b: Body(body: 0, at: (0, -10)))]"
    );
    let mut world = world(&format!("{physics}, spring_equilibrium: 10, stiffness: 1e5, air_friction: 0.5"), &scene);
    world.run(20.0);
    world
}

/// The furthest that the lantern gets from a point in the next half second.
fn strays_from(mut world: World, point: Vec2) -> f64 {
    most(world.record(0.5, |world| world.rigid_body(BODY).unwrap().position.distance(point)))
}

#[test]
fn a_teleport_takes_the_goals_of_every_anchor_of_the_rig() {
    let (mut world, offset) = (lantern("substeps: 1", true), Vec2::new(900.0, 0.0));
    world.move_anchor(ropelab::AnchorId::new(1), (60.0, 0.0)).unwrap();
    let hung_at = world.rigid_body(BODY).unwrap().position;
    world.teleport_rope(ROPE, offset).unwrap();
    assert_below(strays_from(world, hung_at + offset), 0.5);
}

#[test]
fn a_respawn_takes_along_what_hangs_from_the_rope() {
    for (accuracy, is_slung) in [("Fast", false), ("Fine", false), ("Fine", true)] {
        let mut world = lantern(&format!("accuracy: {accuracy}, teleport_distance: 50"), is_slung);
        let (hung_at, offset) = (world.rigid_body(BODY).unwrap().position, Vec2::new(900.0, -200.0));
        for anchor in Vec::from_iter(world.anchors()) {
            world.move_anchor(anchor.id, anchor.position + offset).unwrap();
        }
        assert_below(strays_from(world, hung_at + offset), 0.5);
    }
}

/// Respawns a rope's root and the game's body that hangs from it, in each order.
fn respawned_both_ways(world: World, offset: Vec2, hand_in: impl Fn(&mut World)) -> [World; 2] {
    let (mut root_first, mut body_first) = (world.clone(), world);
    hand_in(&mut body_first);
    for world in [&mut root_first, &mut body_first] {
        world.move_anchor(ropelab::AnchorId::new(0), offset).unwrap();
    }
    hand_in(&mut root_first);
    [root_first, body_first]
}

#[test]
fn a_respawn_does_not_move_again_a_body_that_the_game_has_moved() {
    let (hung, offset) = (lantern("teleport_distance: 50", false), Vec2::new(900.0, -200.0));
    let body = hung.rigid_body(BODY).unwrap();
    let moved = ropelab::TurningBody::new(1.0, 32.0, body.position + offset, Vec2::ZERO, body.angle, 0.0);
    for world in respawned_both_ways(hung, offset, |world| world.set_rigid_body(BODY, moved).unwrap()) {
        assert_below(strays_from(world, moved.centre), 0.5);
    }

    let scene = "ropes: [(path: [(0, 0), (0, 100)], nodes: 6)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
        weights: [(mass: 1, holds: (rope: 0, node: 5))]";
    let (hung, end) = (world("teleport_distance: 50, stiffness: 1e5", scene), offset + Vec2::new(0.0, 100.0));
    let moved = ropelab::Body::new(1.0, end, Vec2::ZERO);
    for mut world in respawned_both_ways(hung, offset, |it| it.set_body(ropelab::WeightId::new(0), moved).unwrap()) {
        assert_below(most(world.record(0.5, |world| world.first().points().last().unwrap().distance(end))), 0.5);
    }
}

#[test]
fn the_pointer_on_a_light_rope_lifts_the_crate_that_is_tied_to_it() {
    let mut world = world(
        "stiffness: 1e7, spring_damping: 1e4, spring_equilibrium: 20, node_mass: 0.01",
        &format!(
            "{} walls: (floor: 140), bodies: [(shape: Rect(size: (40, 40)), mass: 1000, at: (0, 120))],
             attachments: [(a: Node(rope: 0, node: 5), b: Body(body: 0, at: (0, -20)))]",
            rope((0.0, 0.0), (0.0, 100.0), 5)
        ),
    );
    world.drag((0.0, 0.0), 0.0);
    world.doing(Action::Grab { rope: 0, along: 0.0 });
    world.drag((0.0, -100.0), 2.0);
    world.run(1.0);
    assert_within(world.rigid_body(BODY).unwrap().position.y, 20.0, 1.0);
}

#[test]
fn a_knot_holds_while_its_ropes_touch_one_of_another_solver() {
    let mut world = world(
        "stiffness: 1e5, spring_equilibrium: 20, node_mass: 0.1, air_friction: 0.5, self_collision: true",
        "ropes: [(path: [(0, 0), (0, 100)], nodes: 6), (path: [(8, 0), (8, 200)], nodes: 11, physics: (solver: Verlet)),
                 (path: [(0, 100), (0, 200)], nodes: 6)],
         anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (8, 0), holds: (rope: 1, node: 0))],
         attachments: [(a: Node(rope: 0, node: 5), b: Node(rope: 2, node: 0))]",
    );
    world.run(3.0);
    assert_percent(-force(&world, 0).y, 0.6 * G_METRES, 1.0);
    assert_within(world.rope(RopeId::new(2)).unwrap().node(0).unwrap().position.y, 100.0, 0.1);
}

#[test]
fn a_moving_anchor_tows_through_a_knot_and_breaks_it_when_it_must() {
    for rate in rates(&[(60, 1), (240, 1)]) {
        let mut world = world(
            &format!("{rate}, gravity: 0, stiffness: 1e3, spring_equilibrium: 20, node_mass: 0.01, spring_damping: 5"),
            &format!(
                "{} anchors: [(at: (0, 0), holds: (rope: 0, node: 0), driver: Velocity(velocity: (-10, 0)))],
                 attachments: [(a: Node(rope: 0, node: 5), b: World(at: (100, 0)), break_force: 40)]",
                rope((0.0, 0.0), (100.0, 0.0), 5)
            ),
        );
        // The rope's 200 N/m reaches 40 N after 20 px.
        let held = world.record(3.0, |world| f64::from(world.attachment(AttachmentId::new(0)).unwrap().intact));
        assert_within(held.iter().sum::<f64>() * world.step_seconds(), 2.0, 0.03);
    }
}

#[test]
fn the_player_walks_across_the_built_in_plank_bridge() {
    let mut preset = Preset::built_in("plank-bridge").unwrap();
    preset.scene.bodies.pop();
    let (mut world, mut keys) = (World::new(&preset).unwrap(), Keys::default());
    keys.right = true;
    world.doing(Action::Keys(keys));
    world.watch(8.0, |world| assert_below(world.player().unwrap().position.y, 100.0));
    assert!(world.player().unwrap().position.x > 320.0, "{:?}", world.player());
}

#[test]
fn one_ball_in_sends_one_ball_out_of_the_built_in_cradle() {
    let mut world = World::new(&Preset::built_in("newtons-cradle").unwrap()).unwrap();
    let swing = |world: &World, ball: u32| {
        world.rigid_body(RigidBodyId::new(ball)).unwrap().position.x - 51.0 * (f64::from(ball) - 2.0)
    };
    let (drawn_back, mut furthest) = (-swing(&world, 0), [0.0_f64; 5]);
    world.watch(2.2, |world| {
        (0..5).for_each(|ball| furthest[ball as usize] = furthest[ball as usize].max(swing(world, ball)))
    });
    assert_percent(furthest[4], drawn_back, 2.0);
    assert_below(most(furthest[..4].iter().copied()), 0.02 * drawn_back);
}
