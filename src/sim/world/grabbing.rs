//! A game's mouse or finger, which holds things with the limited force of the workbench's pointer.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{MAX_COORDINATE, NodeId};
use crate::sim::dynamics::{Body, BodyId};
use crate::sim::error::{SimError, sane_point, within};
use crate::sim::saved::Grip;

impl World {
    /// Puts the pointer at a point, and takes hold of the nearest weight, body or rope whose surface is within `reach`.
    /// Says whether there was one. It lets go of what it held before.
    ///
    /// The pointer pulls with at most 200 times the weight of what it holds, or three times a rope's tear force if that
    /// is more. So a rope that is dragged too far stays straight and still, where an anchor would stretch it without
    /// limit. With `Classic` and `Verlet` the node is pinned, and there is no limit.
    ///
    /// Unlike [`Action::Grab`](crate::Action::Grab), it neither takes a node off an anchor nor hooks it on one.
    pub fn grab(&mut self, at: impl Into<Vec2>, reach: f64) -> Result<bool, SimError> {
        let (at, reach) = (sane_point("at", at)?, within("reach", reach, 0.0, MAX_COORDINATE)?);
        let on_rope = self.space.objects.nearest(at).and_then(|place| {
            let rope = self.space.objects.rope(place.rope).ok()?;
            let grip = Grip::Node { node: rope.id.node(rope.node_along(place.along)), armed: false };
            Some((grip, (place.distance - rope.physics.radius).max(0.0)))
        });
        // A body wins a tie with its rope.
        let candidates =
            self.space.objects.bodies.iter().rev().filter_map(|body| self.grip_on(body, at)).chain(on_rope);
        let nearest = candidates.filter(|&(_, distance)| distance <= reach).min_by(|a, b| a.1.total_cmp(&b.1));
        self.controls.pointer.take_hold(&mut self.space, nearest.map_or(Grip::Open, |(grip, _)| grip), at);
        Ok(nearest.is_some())
    }

    /// As [`World::grab`], for a node that the game has chosen. The node is drawn to the pointer.
    pub fn grab_node(&mut self, node: NodeId, at: impl Into<Vec2>) -> Result<(), SimError> {
        let at = sane_point("at", at)?;
        self.rope(node.rope)?.node(node.node).ok_or(SimError::NoSuchNode(node))?;
        self.controls.pointer.take_hold(&mut self.space, Grip::Node { node, armed: false }, at);
        Ok(())
    }

    /// Says where the pointer is at the end of the next step or frame. Drivers that follow the pointer follow this.
    pub fn move_pointer(&mut self, to: impl Into<Vec2>) -> Result<(), SimError> {
        self.controls.pointer.frame_goal = Some(sane_point("to", to)?);
        Ok(())
    }

    /// Lets go of the held rope, weight or body, which keeps its velocity.
    pub fn let_go(&mut self) {
        self.controls.pointer.let_go(&mut self.space);
    }

    /// How the pointer would hold a weight or a body, and how far a point is outside that.
    fn grip_on(&self, body: &Body, point: Vec2) -> Option<(Grip, f64)> {
        match body.id {
            BodyId::Weight(weight) => {
                let centre = self.space.objects.node_at(body.seat()).at;
                Some((Grip::Weight(weight), (point.distance(centre) - body.radius()).max(0.0)))
            }
            BodyId::Rigid(id) => {
                let at = self.rigid_body(id).ok()?.to_local(point);
                Some((Grip::Body { body: id, at }, body.rigid()?.distance_to(at)))
            }
            BodyId::Player => None,
        }
    }
}
