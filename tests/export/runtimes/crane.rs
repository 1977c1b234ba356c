//! A short game with a crane, a zip line and a climber, which makes every call on rigs. Each wrapper plays it too,
//! and must read the same numbers as this does through the Rust API.

use ropelab::{
    Action, Attachment, End, Event, Keys, Preset, RigidBody, RigidBodyId, RigidBodyState, RopeId, Shape, SimError,
    TurningBody, Vec2, World,
};

/// The crane's rope, the zip line and the rope to climb.
pub const LEVEL: &str = "(physics: (stiffness: 1e6, spring_damping: 500), scene: (
    ropes: [
        (path: [(0, 0), (0, 200)], nodes: 11), (path: [(300, 0), (700, 100)], nodes: 21),
        (path: [(-300, 0), (-300, 200)], nodes: 11),
    ],
    anchors: [
        (at: (0, 0), holds: (rope: 0, node: 0)), (at: (300, 0), holds: (rope: 1, node: 0)),
        (at: (700, 100), holds: (rope: 1, node: 20)), (at: (-300, 0), holds: (rope: 2, node: 0)),
    ],
    player: (at: (-290, 170), mass: 70)))";

fn add_body(
    world: &mut World,
    shape: Shape,
    (x, y, angle): (f64, f64, f64),
    mass: f64,
) -> Result<RigidBodyId, SimError> {
    let mut body = RigidBody::new(shape, mass, (x, y));
    (body.angle, body.drag) = (angle, 0.5);
    world.add_rigid_body(&body)
}

/// The numbers that were read, and the final hash.
pub fn play() -> Result<(Vec<f64>, u64), Box<dyn std::error::Error>> {
    let mut world = World::new(&Preset::from_ron(LEVEL)?)?;
    let mut physics = *world.physics();
    physics.set_text("reeling", "Spool")?;
    physics.set_text("stretch_limit_percent", "0.1")?;
    world.set_physics(&physics)?;
    let (hoist, line, mut read) = (RopeId::new(0), RopeId::new(1), Vec::new());

    let load = add_body(&mut world, Shape::Rect { size: Vec2::new(40.0, 30.0) }, (10.0, 215.0, 5.0), 200.0)?;
    let trolley = add_body(&mut world, Shape::Capsule { radius: 5.0, length: 20.0 }, (340.0, 20.0, 0.0), 5.0)?;
    let lamp = add_body(&mut world, Shape::Circle { radius: 10.0 }, (150.0, -100.0, 0.0), 2.0)?;
    let points = [(0.0, 0.0), (30.0, 0.0), (0.0, 20.0)].map(Vec2::from).into();
    let wedge = add_body(&mut world, Shape::Polygon { points }, (200.0, -900.0, 0.0), 3.0)?;
    let on = |body, x: f64, y: f64| End::body(body, (x, y));
    let hook = world.add_attachment(&Attachment::new(End::node(hoist.node(10)), on(load, -10.0, -15.0)))?;
    let mut eye = Attachment::new(End::slide(line, 0.1), on(trolley, 0.0, -10.0));
    eye.friction = 0.05;
    let eye = world.add_attachment(&eye)?;
    let mut nail = Attachment::new(End::world((150.0, -120.0)), on(lamp, 0.0, -20.0));
    nail.break_force = Some(5.0);
    let nail = world.add_attachment(&nail)?;

    world.push_rigid_body(wedge, (300.0, 0.0), (200.0, -890.0))?;
    world.spin_rigid_body(wedge, 500.0)?;
    world.set_numbered_load(line, 3, 0.5, 4.0)?;
    world.set_numbered_load(line, 4, 0.7, 6.0)?;
    world.reel(hoist, -50.0)?;
    world.set_node_force(line.node(15), (3.0, -20.0))?;
    world.set_rigid_body_force(wedge, (2.0, -1.0), 0.05)?;
    let ball = world.add_loose_weight(1.0, 5.0, (-900.0, 0.0))?;
    world.set_weight_force(ball, (-4.0, 0.0))?;
    world.set_side_gravity(20.0)?;
    assert!(!world.grab((0.0, -500.0), 10.0)? && world.grab((660.0, 92.0), 10.0)?);
    world.move_pointer((660.0, 95.0))?;
    world.act(&Action::HoldRope)?;
    let mut keys = Keys::default();
    (keys.left, keys.up) = (true, true);
    world.act(&Action::Keys(keys))?;
    for _ in 0..60 {
        world.step()?;
        for event in world.events() {
            if let Event::Broke { attachment, at, time, .. } = *event {
                read.extend([attachment.get().into(), time, at.x]);
            }
        }
    }
    world.set_blend(0.5)?;

    let (load, turned) = (world.rigid_body(load)?, world.rigid_body(wedge)?);
    read.extend([load.point.y, load.drawn_angle, turned.position.x, turned.angle, turned.centre.y, turned.velocity.x]);
    read.extend([turned.spin, turned.mass, turned.inertia, world.rope(hoist)?.nodes_paid_out() as f64]);
    let (hook, eye) = (world.attachment(hook)?, world.attachment(eye)?);
    let (End::Node { node, .. }, End::Slide { along, .. }, End::Body { at, .. }) = (hook.a, eye.a, eye.b) else {
        return Err("an end has changed its kind".into());
    };
    read.extend([node as f64, along, at.y, hook.force.y, eye.points[0].x, eye.points[1].y]);
    let player = world.player().ok_or("no player")?;
    read.extend([player.point.y, player.velocity.x, player.size.y, player.along.ok_or("no hold")?]);

    world.let_go();
    world.act(&Action::RideRope)?;
    (0..5).try_for_each(|_| world.step())?;
    world.act(&Action::LetGo)?;
    world.remove_rigid_body(wedge)?;
    world.remove_attachment(nail)?;
    (0..5).try_for_each(|_| world.step())?;
    let RigidBodyState { centre, velocity, angle, .. } = world.rigid_body(trolley)?;
    world.set_rigid_body(trolley, TurningBody::new(6.0, 300.0, centre, velocity, angle, 90.0))?;
    world.step()?;
    let impulse = world.rigid_body_impulse(trolley)?;
    read.extend([impulse.linear.x, impulse.linear.y, impulse.angular]);
    read.extend([world.rigid_bodies().count() as f64, world.attachments().count() as f64]);
    Ok((read, world.hash()))
}
