//! Stores the ropes, bodies and anchors, and looks them up by id.

use serde::{Deserialize, Serialize};

use crate::math::{BoundingBox, Vec2};
use crate::params::Solver;
use crate::scene::{AnchorId, NodeId, RigidBodyId, RopeId, WeightId, needs_implicit};
use crate::sim::dynamics::{
    Anchor, Attachment, Body, BodyId, BodyKind, CachedContact, Node, Object, ObjectId, ObjectMut, Objects, Rigid, Rope,
    Seat, Store,
};
use crate::sim::error::SimError;
use crate::sim::tolerance::{SMOOTH_ACCELERATION, Scale};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ObjectStore {
    pub ropes: Store<Rope>,
    /// The weights, then the bodies that turn, each oldest first; and then the player.
    pub bodies: Store<Body>,
    pub anchors: Store<Anchor>,
    /// Over all ropes.
    #[serde(skip)]
    pub node_count: usize,
    /// Ropes that have gained or lost a mass since they were last weighed as a whole.
    pub(super) unweighed: Vec<RopeId>,
    /// Some object may be asleep: there has been a step since all were woken.
    pub(super) may_sleep: bool,
    /// The next step brings along whatever hangs from these by attachments.
    #[serde(default)]
    pub(super) jumps: Vec<Jump>,
}

/// A rope that has been put somewhere else by its anchor or its driver.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Jump {
    pub rope: RopeId,
    pub offset: Vec2,
    /// It was left at rest.
    pub stops: bool,
}

impl ObjectStore {
    /// The solver's view of the objects.
    pub(super) fn with<'a>(&'a mut self, attachments: &'a mut [Attachment]) -> Objects<'a> {
        Objects { ropes: &mut self.ropes, bodies: &mut self.bodies, attachments }
    }

    pub fn rope(&self, rope: RopeId) -> Result<&Rope, SimError> {
        self.ropes.find(rope).ok_or(SimError::NoSuchRope(rope))
    }

    pub fn rope_mut(&mut self, rope: RopeId) -> Result<&mut Rope, SimError> {
        self.ropes.find_mut(rope).ok_or(SimError::NoSuchRope(rope))
    }

    /// The rope that a node is on, if there is such a node.
    pub fn rope_with(&mut self, node: NodeId) -> Result<&mut Rope, SimError> {
        let rope = self.rope_mut(node.rope)?;
        if node.node < rope.nodes.len() { Ok(rope) } else { Err(SimError::NoSuchNode(node)) }
    }

    pub fn body(&self, body: BodyId) -> Option<&Body> {
        self.bodies.find(body)
    }

    pub fn weight(&self, weight: WeightId) -> Result<&Body, SimError> {
        self.body(BodyId::Weight(weight)).ok_or(SimError::NoSuchWeight(weight))
    }

    pub fn anchor(&self, anchor: AnchorId) -> Result<&Anchor, SimError> {
        self.anchors.find(anchor).ok_or(SimError::NoSuchAnchor(anchor))
    }

    /// The bodies that turn, oldest first.
    pub fn rigid_bodies(&self) -> &[Body] {
        let from = self.bodies.partition_point(|body| matches!(body.id, BodyId::Weight(_)));
        &self.bodies[from..self.bodies.partition_point(|body| body.id < BodyId::Player)]
    }

    pub fn rigid_body(&self, id: RigidBodyId) -> Result<(&Body, &Rigid), SimError> {
        let body = self.body(BodyId::Rigid(id));
        body.and_then(|body| Some((body, body.rigid()?))).ok_or(SimError::NoSuchBody(id))
    }

    /// Refuses any solver but `Implicit` if there are bodies that turn.
    pub fn check_solver(&self, solver: Solver) -> Result<(), SimError> {
        if self.rigid_bodies().is_empty() { Ok(()) } else { Ok(needs_implicit("bodies", solver)?) }
    }

    /// The ropes, and then the bodies that no rope carries.
    pub fn iter(&self) -> impl Iterator<Item = Object<'_>> + Clone {
        let loose = self.bodies.iter().filter(|body| body.kind != BodyKind::Carried);
        self.ropes.iter().map(Object::Rope).chain(loose.map(Object::Body))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = ObjectMut<'_>> {
        self.ropes.iter_mut().map(ObjectMut::from).chain(self.bodies.iter_mut().map(ObjectMut::from))
    }

    pub fn get(&self, object: ObjectId) -> Option<Object<'_>> {
        match object {
            ObjectId::Rope(rope) => self.ropes.find(rope).map(Object::Rope),
            ObjectId::Body(body) => self.bodies.find(body).map(Object::Body),
        }
    }

    pub fn get_mut(&mut self, object: ObjectId) -> Option<ObjectMut<'_>> {
        match object {
            ObjectId::Rope(rope) => self.ropes.find_mut(rope).map(ObjectMut::from),
            ObjectId::Body(body) => self.bodies.find_mut(body).map(ObjectMut::from),
        }
    }

    /// The node of a seat. It is all zeros if the object has been removed.
    pub fn node_at(&self, seat: Seat) -> Node {
        self.get(seat.object).map(|object| object.nodes()[seat.node]).unwrap_or_default()
    }

    pub fn has_seat(&self, Seat { object, node }: Seat) -> bool {
        self.get(object).is_some_and(|object| node < object.nodes().len())
    }

    pub fn position_of(&self, attachment: &Attachment, end: usize) -> Vec2 {
        attachment.position(end, attachment.ends[end].object().and_then(|object| self.get(object)))
    }

    /// Every contact at the end of the latest step.
    pub fn contacts(&self) -> impl Iterator<Item = &CachedContact> {
        self.iter().flat_map(|object| &object.state().warm.contacts)
    }

    /// Wakes every object, since any may have been resting on something that has just changed.
    pub fn wake_all(&mut self) {
        if std::mem::take(&mut self.may_sleep) {
            self.iter_mut().for_each(|object| object.state.sleep.wake());
        }
    }

    /// Wakes the objects that are in an area that has just changed.
    pub fn wake_near(&mut self, area: BoundingBox) {
        if !self.may_sleep {
            return;
        }
        self.iter_mut()
            .filter(|object| object.state.sleep.asleep.is_some_and(|bounds| bounds.overlaps(area)))
            .for_each(|object| object.state.sleep.wake());
    }

    /// Wakes the objects that were pulled in the latest step. A target that jumps shows no motion to wake them.
    pub fn wake_pulled(&mut self) {
        self.iter_mut()
            .filter(|object| !object.state.inputs.pulls.is_empty())
            .for_each(|object| object.state.sleep.wake());
    }

    /// Changes a velocity suddenly.
    pub fn set_velocity(&mut self, seat: Seat, velocity: Vec2) {
        if let Some(object) = self.get_mut(seat.object) {
            object.nodes[seat.node].velocity = velocity;
            object.state.disturb();
        }
    }

    /// Adds to a velocity and keeps the integrator's history. Use it for small changes in every step.
    pub fn nudge(&mut self, seat: Seat, change: Vec2) {
        self.get_mut(seat.object).into_iter().for_each(|mut object| object.nudge(seat.node, change));
    }

    /// Adds to the velocities of two nodes. A small impulse is a nudge, so one in every step damps nothing.
    pub fn strike(&mut self, object: ObjectId, changes: [(usize, Vec2); 2], step_seconds: f64) {
        let Some(&physics) = self.get(object).map(Object::physics) else { return };
        let Some(mut object) = self.get_mut(object) else { return };
        let small = Scale::of(&physics).px(SMOOTH_ACCELERATION) * step_seconds * object.state.bulk.total_mass;
        let impulse: f64 = changes.iter().map(|&(node, change)| object.nodes[node].mass * change.length()).sum();
        if physics.solver.is_implicit() && impulse <= small {
            changes.into_iter().for_each(|(node, change)| object.nudge(node, change));
        } else {
            changes.into_iter().for_each(|(node, change)| object.nodes[node].velocity += change);
            object.state.disturb();
        }
    }

    /// Says that the forces on a point mass are about to change suddenly.
    pub fn disturb(&mut self, seat: Seat) {
        self.get_mut(seat.object).into_iter().for_each(|object| object.state.disturb());
    }
}
