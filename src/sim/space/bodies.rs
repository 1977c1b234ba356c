//! Adds weights, anchors, obstacles and bodies that turn.

use super::objects::ObjectStore;
use super::storage::Space;
use crate::math::{Pose, Vec2};
use crate::scene::{AnchorId, NodeId, ObstacleId, RigidBody, RigidBodyId, Shape, Weight, WeightId};
use crate::sim::collision::Obstacle;
use crate::sim::dynamics::{Anchor, Body, BodyId, BodyKind, BodyShape, Holder, Node};
use crate::sim::error::SimError;
use crate::sim::saved::{Buoyancy, Mount};
use crate::sim::tolerance::{CLEAR_OF_ROPE, FLATNESS, Scale};

impl Space {
    /// Adds a valid weight under an id that has not been used. It holds `holds`, and not what `weight` says.
    pub fn insert_weight(&mut self, id: WeightId, weight: &Weight, holds: Option<NodeId>) -> Result<(), SimError> {
        let centre = Node::new(weight.at.unwrap_or_default(), weight.velocity);
        let shape = BodyShape::Circle { radius: weight.radius };
        let body = Body::new(BodyId::Weight(id), BodyKind::Dynamic, shape, weight.mass, centre, &self.physics);
        let buoyancy = Buoyancy { gravity_scale: weight.gravity_scale, relative_density: weight.relative_density };
        self.objects.insert_body(body.with_drag(weight.drag, &self.physics).with_buoyancy(buoyancy), holds)?;
        self.next_ids.weight = id.get().saturating_add(1);
        Ok(())
    }

    /// Adds an anchor under an id that has not been used.
    pub fn insert_anchor(
        &mut self,
        id: AnchorId,
        at: Vec2,
        mount: Mount,
        holds: Option<NodeId>,
    ) -> Result<(), SimError> {
        holds.map(|node| self.objects.rope_with(node)).transpose()?;
        self.objects.anchors.insert(Anchor::new(id, at, mount));
        self.next_ids.anchor = id.get().saturating_add(1);
        holds.map_or(Ok(()), |node| self.objects.attach(Holder::Anchor(id), node))
    }

    /// Adds a valid body under an id that has not been used.
    pub fn insert_rigid_body(&mut self, id: RigidBodyId, listed: &RigidBody) {
        self.objects.bodies.insert(Body::turning(id, listed, &self.physics));
        self.next_ids.rigid_body = id.get().saturating_add(1);
    }

    /// Adds an obstacle under an id that has not been used.
    pub fn insert_obstacle(&mut self, id: ObstacleId, shape: &Shape, pose: Pose, soft: bool) {
        let obstacle = Obstacle::new(id, shape, pose, Scale::of(&self.physics).px(FLATNESS));
        self.objects.wake_near(obstacle.swept);
        self.level.obstacles_mut(soft).list_mut().insert(obstacle);
        self.next_ids.obstacle = id.get().saturating_add(1);
    }

    /// Makes each dropped weight or body solid to its rope again, once they are clear of each other.
    pub fn end_drops(&mut self) {
        let is_held = self.player_hold().is_some();
        for body in self.objects.bodies.iter_mut().filter(|body| !(is_held && body.id == BodyId::Player)) {
            let rope = body.ignores.and_then(|rope| self.objects.ropes.find(rope));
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

impl ObjectStore {
    pub fn insert_body(&mut self, body: Body, holds: Option<NodeId>) -> Result<(), SimError> {
        holds.map(|node| self.rope_with(node)).transpose()?;
        let holder = Holder::Body(body.id);
        self.bodies.insert(body);
        holds.map_or(Ok(()), |node| self.attach(holder, node))
    }

    /// Sets the friction coefficient of a body that is a box.
    pub fn set_box_friction(&mut self, id: BodyId, coefficient: f64) {
        let Some(Body { shape: BodyShape::Box { friction, .. }, .. }) = self.bodies.find_mut(id) else { return };
        *friction = coefficient;
        let seat = self.body(id).map(|body| body.seat());
        if let Some(object) = seat.and_then(|seat| self.get_mut(seat.object)) {
            object.state.bulk.box_collider.iter_mut().for_each(|collider| collider.friction = coefficient);
        }
    }
}
