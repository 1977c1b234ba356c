//! The calls for bodies that turn.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{MAX_BODIES, RigidBody, RigidBodyId, Shape, needs_implicit};
use crate::sim::dynamics::{Body, BodyId, ObjectId, Rigid, TURN};
use crate::sim::error::{SimError, check_room, sane_point, within};
use crate::sim::space::Space;

/// The largest angular impulse, in kg·px²/s.
const MAX_ANGULAR_IMPULSE: f64 = 1e18;

/// A body after the latest step. Angles are degrees from +x toward +y, and count whole turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidBodyState<'a> {
    /// Its id.
    pub id: RigidBodyId,
    /// Its outline.
    pub shape: &'a Shape,
    /// Where its shape's origin is.
    pub position: Vec2,
    /// How far it is turned.
    pub angle: f64,
    /// Where to draw its shape's origin.
    pub point: Vec2,
    /// The angle at which to draw it.
    pub drawn_angle: f64,
    /// Where its centre of mass is.
    pub centre: Vec2,
    /// The velocity of its centre of mass, in px/s.
    pub velocity: Vec2,
    /// In degrees a second.
    pub spin: f64,
    /// In kg.
    pub mass: f64,
    /// Its moment of inertia about its centre of mass, in kg·px².
    pub inertia: f64,
    /// Whether it has come to rest, and costs next to nothing until something disturbs it.
    pub asleep: bool,
}

impl RigidBodyState<'_> {
    /// Where a point of its shape's frame is in the world.
    pub fn to_world(&self, local: impl Into<Vec2>) -> Vec2 {
        self.position + local.into().rotated(Vec2::from_degrees(self.angle))
    }

    /// Where a point of the world is in its shape's frame.
    pub fn to_local(&self, point: impl Into<Vec2>) -> Vec2 {
        (point.into() - self.position).rotated(Vec2::from_degrees(-self.angle))
    }
}

impl World {
    /// Adds a body that moves and turns under forces. Every rope's solver must be `Implicit`.
    pub fn add_rigid_body(&mut self, body: &RigidBody) -> Result<RigidBodyId, SimError> {
        body.validate().map_err(|fault| fault.under("body"))?;
        check_room("bodies", self.space.objects.rigid_bodies().len(), MAX_BODIES)?;
        self.space.objects.ropes.iter().try_for_each(|rope| needs_implicit("bodies", rope.physics.solver))?;
        let id = RigidBodyId::new(self.space.next_ids.rigid_body);
        self.space.insert_rigid_body(id, body);
        Ok(id)
    }

    /// Removes a body.
    pub fn remove_rigid_body(&mut self, body: RigidBodyId) -> Result<(), SimError> {
        let Space { objects, attachments, .. } = &mut self.space;
        attachments.remove_all_on(objects, ObjectId::Body(BodyId::Rigid(body)));
        objects.bodies.remove(BodyId::Rigid(body)).ok_or(SimError::NoSuchBody(body))?;
        objects.wake_all();
        Ok(())
    }

    /// Strikes a body with an impulse in kg·px/s, at a point of the world. Off its centre of mass, that spins it too.
    pub fn push_rigid_body(
        &mut self,
        body: RigidBodyId,
        impulse: impl Into<Vec2>,
        at: impl Into<Vec2>,
    ) -> Result<(), SimError> {
        let (impulse, at) = (sane_point("impulse", impulse)?, sane_point("at", at)?);
        let arm = at - self.space.objects.rigid_body(body)?.0.centre().at;
        self.strike(body, impulse, arm.cross(impulse))
    }

    /// Gives a body an angular impulse in kg·px²/s, from +x toward +y. Over its inertia, that is radians a second.
    pub fn spin_rigid_body(&mut self, body: RigidBodyId, angular_impulse: f64) -> Result<(), SimError> {
        let angular = within("angular_impulse", angular_impulse, -MAX_ANGULAR_IMPULSE, MAX_ANGULAR_IMPULSE)?;
        self.strike(body, Vec2::ZERO, angular)
    }

    /// Gives a body an impulse through its centre of mass, and an angular impulse in kg·px²/s.
    fn strike(&mut self, id: RigidBodyId, impulse: Vec2, angular: f64) -> Result<(), SimError> {
        let ((body, rigid), seconds) = (self.space.objects.rigid_body(id)?, self.step_seconds());
        let changes = [(0, impulse / body.mass), (TURN, Vec2::new(angular / (body.mass * rigid.gyration), 0.0))];
        self.space.objects.strike(ObjectId::Body(BodyId::Rigid(id)), changes, seconds);
        Ok(())
    }

    /// One body.
    pub fn rigid_body(&self, body: RigidBodyId) -> Result<RigidBodyState<'_>, SimError> {
        Ok(self.rigid_body_state(body, self.space.objects.rigid_body(body)?))
    }

    /// Every body, oldest first.
    pub fn rigid_bodies(&self) -> impl Iterator<Item = RigidBodyState<'_>> + Clone {
        self.space.objects.rigid_bodies().iter().filter_map(|body| match body.id {
            BodyId::Rigid(id) => Some(self.rigid_body_state(id, (body, body.rigid()?))),
            _ => None,
        })
    }

    fn rigid_body_state<'a>(&self, id: RigidBodyId, (body, rigid): (&Body, &'a Rigid)) -> RigidBodyState<'a> {
        let [centre, turn] = body.nodes;
        let drawn = self.drawing.nodes_of(body);
        RigidBodyState {
            id,
            shape: &rigid.shape,
            position: rigid.frame([centre.at, turn.at]).place(-rigid.centroid),
            angle: rigid.angle(turn.at).to_degrees(),
            point: rigid.frame(drawn).place(-rigid.centroid),
            drawn_angle: rigid.angle(drawn[1]).to_degrees(),
            centre: centre.at,
            velocity: centre.velocity,
            spin: rigid.angle(turn.velocity).to_degrees(),
            mass: body.mass,
            inertia: body.mass * rigid.gyration * rigid.gyration,
            asleep: body.state.sleep.asleep.is_some(),
        }
    }
}
