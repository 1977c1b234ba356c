//! Bodies that turn, and attachments.

use std::mem::MaybeUninit;

use super::boundary::{Failure, Outcome, give, give_list, read_points};
use super::handles::{on_world, with_unit};
use super::rig_types::*;
use super::types::*;
use super::unit::{Unit, newtons};
use crate::scene::limits::MAX_CORNERS;
use crate::scene::{Attachment, AttachmentId, End, RigidBody, RigidBodyId, Shape};
use crate::sim::{BreakCause, Event, Impulse, TurningBody, World};

fn add_body(world: &mut World, unit: Unit, shape: Shape, pose: RopelabPose, mass: f64, drag: f64) -> Outcome<u32> {
    Ok(world
        .add_rigid_body(&RigidBody { angle: pose.angle, drag, ..RigidBody::new(shape, mass, unit.vector_in(pose.at)) })?
        .get())
}

/// Adds a round body that moves and turns under forces. `drag` is its air friction in kg/s.
/// Every rope's solver must be Implicit.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_add_circle(
    world: *mut RopelabWorld,
    pose: RopelabPose,
    radius: f64,
    mass: f64,
    drag: f64,
    body: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(body, || add_body(world, unit, Shape::Circle { radius: unit.length_in(radius) }, pose, mass, drag))
    })
}

/// As ropelab_body_add_circle, for a rectangle with its centre at the pose.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_add_rect(
    world: *mut RopelabWorld,
    pose: RopelabPose,
    size: RopelabVec2,
    mass: f64,
    drag: f64,
    body: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(body, || add_body(world, unit, Shape::Rect { size: unit.vector_in(size) }, pose, mass, drag))
    })
}

/// As ropelab_body_add_circle, for a bar with round ends, whose centres are `length` apart along its x.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_add_capsule(
    world: *mut RopelabWorld,
    pose: RopelabPose,
    radius: f64,
    length: f64,
    mass: f64,
    drag: f64,
    body: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(body, || {
            add_body(
                world,
                unit,
                Shape::Capsule { radius: unit.length_in(radius), length: unit.length_in(length) },
                pose,
                mass,
                drag,
            )
        })
    })
}

/// As ropelab_body_add_circle, for a convex outline whose corners are given about the pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_body_add_polygon(
    world: *mut RopelabWorld,
    pose: RopelabPose,
    corners: *const RopelabVec2,
    count: usize,
    mass: f64,
    drag: f64,
    body: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        // SAFETY: the header's rules for pointers.
        let points = unsafe { read_points("corners", corners, count, MAX_CORNERS, unit) }?;
        give(body, || add_body(world, unit, Shape::Polygon { points }, pose, mass, drag))
    })
}

/// Removes a body, and its attachments.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_remove(world: *mut RopelabWorld, body: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.remove_rigid_body(RigidBodyId::new(body))?))
}

/// Lists the bodies, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_bodies(
    world: *const RopelabWorld,
    bodies: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| unsafe {
        give_list(world.rigid_bodies().map(|body| body.id.get()), bodies, capacity, count)
    })
}

/// Where to draw a body, so that it meets the ropes as they are drawn.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_pose(
    world: *const RopelabWorld,
    body: u32,
    pose: Option<&mut MaybeUninit<RopelabPose>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let body = world.rigid_body(RigidBodyId::new(body))?;
        give(pose, || Ok(unit.pose_out(body.point, body.drawn_angle)))
    })
}

/// A body after the latest step.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_state(
    world: *const RopelabWorld,
    body: u32,
    state: Option<&mut MaybeUninit<RopelabBodyState>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let body = world.rigid_body(RigidBodyId::new(body))?;
        give(state, || {
            Ok(RopelabBodyState {
                pose: unit.pose_out(body.position, body.angle),
                centre: unit.vector_out(body.centre),
                velocity: unit.vector_out(body.velocity),
                spin: body.spin,
                mass: body.mass,
                inertia: unit.squared().length_out(body.inertia),
                asleep: body.asleep,
            })
        })
    })
}

/// Strikes a body with an impulse in kg*px/s, at a point of the world. Off its centre of mass, that spins it too.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_push(
    world: *mut RopelabWorld,
    body: u32,
    impulse: RopelabVec2,
    at: RopelabVec2,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        Ok(world.push_rigid_body(RigidBodyId::new(body), unit.vector_in(impulse), unit.vector_in(at))?)
    })
}

/// Gives a body an angular impulse in kg*px*px/s, from +x toward +y. Over its inertia, that is radians a second.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_spin(world: *mut RopelabWorld, body: u32, impulse: f64) -> RopelabStatus {
    with_unit(
        world,
        |world, unit| Ok(world.spin_rigid_body(RigidBodyId::new(body), unit.squared().length_in(impulse))?),
    )
}

/// Makes a body stand for the game's own in the next step or advance, so that ropes can be attached to it anywhere.
/// Use it as ropelab_weight_set_body, with ropelab_body_impulse for the answer. `centre` and `velocity` are of the
/// centre of mass, `inertia` is about that in kg*px*px, and `spin` is in degrees a second.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_hand_in(
    world: *mut RopelabWorld,
    body: u32,
    mass: f64,
    inertia: f64,
    centre: RopelabPose,
    velocity: RopelabVec2,
    spin: f64,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let [at, velocity] = [centre.at, velocity].map(|vector| unit.vector_in(vector));
        let own = TurningBody::new(mass, unit.squared().length_in(inertia), at, velocity, centre.angle, spin);
        Ok(world.set_rigid_body(RigidBodyId::new(body), own)?)
    })
}

/// All that acted on a body that was handed in, but for gravity, in the latest step or advance.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_impulse(
    world: *const RopelabWorld,
    body: u32,
    impulse: Option<&mut MaybeUninit<RopelabImpulse>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let Impulse { linear, angular } = world.rigid_body_impulse(RigidBodyId::new(body))?;
        give(impulse, || {
            Ok(RopelabImpulse { linear: unit.vector_out(linear), angular: unit.squared().length_out(angular) })
        })
    })
}

fn read_end(name: &str, RopelabEndpoint { at, along, kind, id, node }: RopelabEndpoint, unit: Unit) -> Outcome<End> {
    let (id, at) = (id as usize, unit.vector_in(at));
    let ends = [End::Node { rope: id, node: node as usize }, End::Body { body: id, at }, End::World { at }];
    let end = ends.into_iter().chain([End::Slide { rope: id, along }]).find(|&end| plain_end(end, unit).kind == kind);
    end.ok_or_else(|| Failure(RopelabStatus::Range, format!("{name}.kind is {kind}, which is no kind of end")))
}

fn plain_end(end: End, unit: Unit) -> RopelabEndpoint {
    let zero = RopelabVec2 { x: 0.0, y: 0.0 };
    let (kind, id, node, along, at) = match end {
        End::Node { rope, node } => (RopelabEndKind::Node, rope, node, 0.0, zero),
        End::Body { body, at } => (RopelabEndKind::Body, body, 0, 0.0, unit.vector_out(at)),
        End::World { at } => (RopelabEndKind::World, 0, 0, 0.0, unit.vector_out(at)),
        End::Slide { rope, along } => (RopelabEndKind::Slide, rope, 0, along, zero),
    };
    RopelabEndpoint { at, along, kind: kind as u32, id: id as u32, node: node as u32 }
}

fn read_attachment(a: RopelabEndpoint, b: RopelabEndpoint, strength: f64, unit: Unit) -> Outcome<Attachment> {
    let break_force = (strength != f64::INFINITY).then_some(strength);
    Ok(Attachment { break_force, ..Attachment::new(read_end("a", a, unit)?, read_end("b", b, unit)?) })
}

/// Joins two ends, and draws them together gently if they are apart. It breaks above a force of `strength`, which
/// may be infinite. `friction` is for a slide, and is otherwise 0. Any rope that it names must be Implicit.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_attachment_add(
    world: *mut RopelabWorld,
    a: RopelabEndpoint,
    b: RopelabEndpoint,
    strength: f64,
    friction: f64,
    id: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let listed = Attachment { friction, ..read_attachment(a, b, strength, unit)? };
        give(id, || Ok(world.add_attachment(&listed)?.get()))
    })
}

/// As ropelab_attachment_add, for a hinge with limits or damping. It joins a body to another or to a fixed point.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_hinge_add(
    world: *mut RopelabWorld,
    a: RopelabEndpoint,
    b: RopelabEndpoint,
    strength: f64,
    hinge: RopelabHinge,
    id: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let limits = Some((hinge.low, hinge.high)).filter(|&limits| limits != (f64::NEG_INFINITY, f64::INFINITY));
        let listed = Attachment { limits, damping: hinge.damping, ..read_attachment(a, b, strength, unit)? };
        give(id, || Ok(world.add_attachment(&listed)?.get()))
    })
}

/// Parts an attachment, which ropelab_breaks does not report, and forgets it.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_attachment_remove(world: *mut RopelabWorld, attachment: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.remove_attachment(AttachmentId::new(attachment))?))
}

/// Lists the attachments, oldest first. One that has broken stays until it is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_attachments(
    world: *const RopelabWorld,
    attachments: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| unsafe {
        give_list(world.attachments().map(|attachment| attachment.id.get()), attachments, capacity, count)
    })
}

/// An attachment after the latest step.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_attachment_state(
    world: *const RopelabWorld,
    attachment: u32,
    state: Option<&mut MaybeUninit<RopelabAttachmentState>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let attachment = world.attachment(AttachmentId::new(attachment))?;
        let [a, b] = [attachment.a, attachment.b].map(|end| plain_end(end, unit));
        let [point_a, point_b] = attachment.points.map(|point| unit.vector_out(point));
        let (force, intact) = (newtons(attachment.force), attachment.intact);
        give(state, || Ok(RopelabAttachmentState { a, b, point_a, point_b, force, intact }))
    })
}

/// Lists the attachments that broke or came off in the latest step or advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_breaks(
    world: *const RopelabWorld,
    breaks: *mut RopelabBreakage,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    with_unit(world, |world, unit| unsafe {
        give_list(world.events().iter().filter_map(|event| breakage(event, unit)), breaks, capacity, count)
    })
}

fn breakage(event: &Event, unit: Unit) -> Option<RopelabBreakage> {
    let Event::Broke { attachment, at, time, cause } = *event else { return None };
    Some(RopelabBreakage {
        at: unit.vector_out(at),
        time,
        attachment: attachment.get(),
        came_off: cause == BreakCause::CameOff,
    })
}
