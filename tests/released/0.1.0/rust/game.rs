//! Small games. They assert what any right simulation gives, and no exact result.

use ropelab::{
    Action, AnchorId, Body, Event, Keys, Obstacle, Overrides, Player, Rope, RopeId, RopeLength, Shape, SimError, Solver,
    Take, TearCause, Vec2, WeightId, World,
};

use super::{assert_near, swing};

const ROPE: RopeId = RopeId::new(0);

fn wait(world: &mut World, seconds: u32) {
    (0..60 * seconds).for_each(|_| world.step().unwrap());
}

fn tip(world: &World) -> Vec2 {
    world.rope(ROPE).unwrap().node(10).unwrap().position
}

#[test]
fn a_weight_hangs_is_reeled_in_and_is_cut_down() -> Result<(), SimError> {
    let mut world = World::new(&swing())?;
    wait(&mut world, 2);
    assert_eq!(world.steps(), 120);
    assert_near(world.time(), 2.0, 1e-9);
    assert_near(tip(&world).y, 200.0, 1.0);
    // The top link carries 2 kg and ten nodes of 0.1 kg.
    assert_near(world.rope(ROPE)?.link(0).unwrap().tension, 3.0 * 9.81, 1.0);
    assert_near(world.anchor(AnchorId::new(0))?.force.y, 30.0, 2.0);
    assert_near(world.anchor(AnchorId::new(1))?.position.x, 1100.0, 0.01);

    world.reel(ROPE, -50.0)?;
    wait(&mut world, 1);
    world.reel(ROPE, 0.0)?;
    assert_near(world.weight(WeightId::new(0))?.position.y, 150.0, 5.0);

    world.cut(ROPE, 4)?;
    world.step()?;
    assert!(world.events().iter().any(|event| {
        matches!(event, Event::Torn { rope: ROPE, link: 4, cause: TearCause::Cut, .. })
    }));
    wait(&mut world, 5);
    assert_near(world.weight(WeightId::new(0))?.position.y, 592.0, 10.0);
    Ok(())
}

#[test]
fn a_level_is_built_and_taken_down() -> Result<(), SimError> {
    let mut world = World::empty(&swing().physics)?;
    let rope = world.add_rope_between((0.0, 0.0), (200.0, 0.0), RopeLength::Pixels(240.0), &Overrides::default())?;
    assert_eq!((rope, world.rope(rope)?.node_count()), (ROPE, 13));
    let left = world.add_anchor((0.0, 0.0), Some(rope.node(0)))?;
    world.add_anchor((200.0, 0.0), Some(rope.node(12)))?;
    let shelf = world.add_obstacle(&Obstacle::new(Shape::Rect { size: Vec2::new(100.0, 20.0) }, (500.0, 40.0)))?;
    let ball = world.add_loose_weight(1.0, 10.0, (500.0, 0.0))?;
    wait(&mut world, 3);
    assert_near(world.nearest((100.0, 500.0)).unwrap().along, 0.5, 0.05);
    assert_near(world.weight(ball)?.position.y, 20.0, 1.0);
    assert_near(world.obstacle_force(shelf)?.y, 9.81, 1.0);
    assert_eq!([world.ropes().count(), world.anchors().count(), world.weights().count()], [1, 2, 1]);

    assert!(matches!(world.cut(rope, 99), Err(SimError::NoSuchLink { link: 99, .. })));
    assert_eq!(world.add_weight(1.0, 1.0, rope.node(99)), Err(SimError::NoSuchNode(rope.node(99))));
    assert!(matches!(world.move_anchor(left, (f64::NAN, 0.0)), Err(SimError::Invalid(_))));
    world.remove_rope(rope)?;
    assert_eq!(world.anchor(left)?.holds, None);
    world.remove_anchor(left)?;
    world.remove_weight(ball)?;
    world.remove_obstacle(shelf)?;
    assert_eq!(world.rope(rope).err(), Some(SimError::NoSuchRope(rope)));
    assert_eq!(world.anchor(left).err(), Some(SimError::NoSuchAnchor(left)));
    assert_eq!(world.weight(ball).err(), Some(SimError::NoSuchWeight(ball)));
    assert_eq!(world.obstacle(shelf).err(), Some(SimError::NoSuchObstacle(shelf)));
    assert_ne!(world.add_rope(&Rope::between((0.0, 0.0), (20.0, 0.0), 2))?, rope);
    Ok(())
}

#[test]
fn the_pointer_drags_and_a_snapshot_replays_it() -> Result<(), SimError> {
    let mut take = Take::default();
    take.seconds = 1.0;
    take.actions = vec![
        (0.0, Action::Point { to: Vec2::new(0.0, 200.0), seconds: 0.0 }),
        (0.1, Action::Grab { rope: 0, along: 1.0 }),
        (0.1, Action::Point { to: Vec2::new(120.0, 100.0), seconds: 0.5 }),
    ];
    let mut world = World::new(&swing())?;
    world.play(&take)?;
    let start = world.snapshot();
    wait(&mut world, 1);
    assert_eq!((world.held(), world.pointer()), (Some(ROPE.node(10)), Some(Vec2::new(120.0, 100.0))));
    assert_near(tip(&world).distance(Vec2::new(120.0, 100.0)), 0.0, 5.0);
    let hash = world.hash();
    world.restore(&start);
    assert_ne!(world.hash(), hash);
    wait(&mut world, 1);
    assert_eq!(world.hash(), hash);
    world.act(&Action::Release { velocity: None })?;
    assert_eq!(world.held(), None);
    Ok(())
}

#[test]
fn keys_steer_the_player() -> Result<(), SimError> {
    let (mut preset, mut player, mut keys) = (swing(), Player::default(), Keys::default());
    (player.at, keys.right) = (Vec2::new(300.0, 300.0), true);
    preset.scene.player = Some(player);
    let mut world = World::new(&preset)?;
    world.act(&Action::Keys(keys))?;
    wait(&mut world, 1);
    assert_near(world.player().unwrap().position.x, 540.0, 30.0);
    Ok(())
}

#[test]
fn a_rope_holds_up_the_games_own_body_with_y_up() -> Result<(), SimError> {
    let mut world = World::new_y_up(&swing())?;
    let mut body = Body::new(5.0, (0.0, -200.0), Vec2::ZERO);
    for _ in 0..120 {
        world.set_body(WeightId::new(0), body)?;
        world.step()?;
        body.velocity += world.body_impulse(WeightId::new(0))? / body.mass + Vec2::new(0.0, -981.0 / 60.0);
        body.position += body.velocity / 60.0;
    }
    assert_near(body.position.y, -200.0, 5.0);
    Ok(())
}

#[test]
fn an_unstable_tuning_is_an_error() {
    let mut preset = swing();
    (preset.physics.solver, preset.physics.stiffness) = (Solver::Classic, 1e8);
    let mut world = World::new(&preset).unwrap();
    assert!(matches!((0..600).find_map(|_| world.step().err()), Some(SimError::Diverged { .. })));
}
