//! What can be done with a body, or with any one point mass.

use std::collections::BTreeMap;

use super::storage::{Seat, Space, check_room};
use crate::math::Vec2;
use crate::scene::{MAX_PARTS, NodeId, Weight, WeightId};
use crate::sim::dynamics::{Body, BodyId, BodyKind, BodyShape, Holder, Node};
use crate::sim::error::SimError;
use crate::sim::tolerance::{CLEAR_OF_ROPE, Scale};

impl Space {
    /// Adds a weight at a point, or on a node if it `holds` one.
    pub fn add_weight(&mut self, weight: &Weight, holds: Option<NodeId>) -> Result<WeightId, SimError> {
        weight.validate().map_err(|fault| fault.under("weight"))?;
        let players = usize::from(self.body(BodyId::Player).is_some());
        check_room("weights", self.bodies.len() - self.rigid_bodies().len() - players, MAX_PARTS)?;
        let id = WeightId::new(self.next_ids.weight);
        self.insert_weight(id, weight, holds)?;
        Ok(id)
    }

    /// Adds a valid weight under an id that has not been used. It holds `holds`, and not what `weight` says.
    pub fn insert_weight(&mut self, id: WeightId, weight: &Weight, holds: Option<NodeId>) -> Result<(), SimError> {
        let centre = Node::new(weight.at.unwrap_or_default(), weight.velocity);
        let shape = BodyShape::Circle { radius: weight.radius };
        let body = Body::new(BodyId::Weight(id), BodyKind::Dynamic, shape, weight.mass, centre, &self.physics);
        self.insert_body(body.with_drag(weight.drag, &self.physics), holds)?;
        self.next_ids.weight = id.get().saturating_add(1);
        Ok(())
    }

    /// Starts each node that carries a weight at that weight's velocity. Several on one node share their momentum.
    pub fn launch_carried_weights(&mut self) {
        let mut launches: BTreeMap<Seat, (Vec2, f64)> = BTreeMap::new();
        for body in self.bodies.iter().filter(|body| body.kind == BodyKind::Carried) {
            // A weight with no velocity of its own moves with its rope.
            if body.centre().velocity != Vec2::ZERO {
                let (momentum, mass) = launches.entry(self.seat_of(body)).or_default();
                (*momentum, *mass) = (*momentum + body.centre().velocity * body.mass, *mass + body.mass);
            }
        }
        for (seat, (momentum, mass)) in launches {
            if let Some(object) = self.object_mut(seat.object) {
                let node = &mut object.nodes[seat.node];
                (node.velocity, node.velocity_before) = (momentum / mass, momentum / mass);
            }
        }
    }

    pub fn insert_body(&mut self, body: Body, holds: Option<NodeId>) -> Result<(), SimError> {
        holds.map(|node| self.rope_with(node)).transpose()?;
        let holder = Holder::Body(body.id);
        self.bodies.insert(body);
        holds.map_or(Ok(()), |node| self.attach(holder, node))
    }

    /// Hangs a loose weight on a node.
    pub fn pick_up(&mut self, weight: WeightId, node: NodeId) -> Result<(), SimError> {
        self.attach(Holder::Body(BodyId::Weight(weight)), node)?;
        self.weigh_changed_ropes();
        self.wake_all();
        Ok(())
    }

    pub fn remove_weight(&mut self, weight: WeightId) -> Result<(), SimError> {
        self.bodies.remove(BodyId::Weight(weight)).ok_or(SimError::NoSuchWeight(weight))?;
        match self.detach(Holder::Body(BodyId::Weight(weight))) {
            Some(held) => self.weigh_rope(held.rope),
            None => self.wake_all(),
        }
        Ok(())
    }

    /// Sets the friction coefficient of a body that is a box.
    pub fn set_box_friction(&mut self, id: BodyId, coefficient: f64) {
        let Some(Body { shape: BodyShape::Box { friction, .. }, .. }) = self.bodies.find_mut(id) else { return };
        *friction = coefficient;
        let seat = self.body(id).map(|body| self.seat_of(body));
        if let Some(object) = seat.and_then(|seat| self.object_mut(seat.object)) {
            object.state.bulk.box_collider.iter_mut().for_each(|collider| collider.friction = coefficient);
        }
    }

    /// Changes a velocity suddenly.
    pub fn set_velocity(&mut self, seat: Seat, velocity: Vec2) {
        if let Some(object) = self.object_mut(seat.object) {
            object.nodes[seat.node].velocity = velocity;
            object.state.disturb();
        }
    }

    /// Adds to a velocity smoothly. It is for small pushes that come every step.
    pub fn nudge(&mut self, seat: Seat, change: Vec2) {
        self.object_mut(seat.object).into_iter().for_each(|mut object| object.nudge(seat.node, change));
    }

    /// Says that the forces on a point mass are about to change suddenly.
    pub fn disturb(&mut self, seat: Seat) {
        self.object_mut(seat.object).into_iter().for_each(|object| object.state.disturb());
    }

    /// Makes each dropped weight or body solid to its rope again, once they are clear of each other.
    pub fn end_drops(&mut self) {
        let is_held = self.player_hold().is_some();
        for body in self.bodies.iter_mut().filter(|body| !(is_held && body.id == BodyId::Player)) {
            let rope = body.ignores.and_then(|rope| self.ropes.find(rope));
            let touching = rope.filter(|rope| {
                let extent = body.box_at(0).map_or(body.centre().radius, |collider| collider.corners[0].length());
                rope.nearest(body.centre().at).2
                    < body.state.bulk.extent.unwrap_or(extent)
                        + rope.physics.radius
                        + Scale::of(&rope.physics).px(CLEAR_OF_ROPE)
            });
            body.ignores = touching.map(|rope| rope.id);
        }
    }
}
