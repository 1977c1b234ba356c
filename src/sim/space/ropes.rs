//! Adds, places and cuts ropes.

use super::objects::{Jump, ObjectStore};
use super::storage::Space;
use crate::math::{Vec2, segments_cross};
use crate::scene::{self, NodeId, RopeId, interpolate};
use crate::sim::dynamics::{BodyKind, Holder, Node, ObjectId, Rope};
use crate::sim::error::{SimError, sane_point};
use crate::sim::event::TearCause;
use crate::sim::saved::RestShape;

/// A place on a rope.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RopePoint {
    /// The rope.
    pub rope: RopeId,
    /// How far along it, from 0 at node 0 to 1 at the last node.
    pub along: f64,
    /// Where that is.
    pub at: Vec2,
    /// How far it is from the point that was asked about.
    pub distance: f64,
}

impl Space {
    /// Adds a valid rope under an id that has not been used.
    pub fn insert_rope(&mut self, id: RopeId, listed: &scene::Rope) {
        let positions = listed.start_positions();
        let rest_shape = RestShape::of(listed, &positions);
        let nodes = positions.into_iter().map(|at| Node::new(at, listed.velocity)).collect();
        let same = self.objects.ropes.last().map(|last| &last.overrides).filter(|last| ***last == listed.physics);
        let overrides = same.cloned().unwrap_or_else(|| listed.physics.into());
        let mut rope = Rope::new(id, nodes, rest_shape, &self.physics, overrides);
        listed.breaks.iter().for_each(|&link| rope.part(link));
        self.objects.node_count += rope.nodes.len();
        self.next_ids.rope = id.get().saturating_add(1);
        self.objects.ropes.insert(rope);
        self.objects.weigh_rope(id);
    }

    /// Fixes the level from which heights count, where no rope will hang below it: each one's lowest point,
    /// plus its length, plus the stretch of a bungee jump. That is rounded up to a multiple of the length,
    /// so that similar tunings share it.
    pub fn set_datum(&mut self) {
        let down = self.level.down * if self.physics.gravity < 0.0 { -1.0 } else { 1.0 };
        let depths = self.objects.iter().map(|object| {
            let lowest = object.places().iter().map(|node| node.at.y * down).fold(f64::NEG_INFINITY, f64::max);
            let Some(rope) = object.as_rope() else { return lowest };
            let links = rope.links.len() as f64;
            let length = (0..rope.links.len()).map(|i| rope.length_of(i)).sum::<f64>().max(links * rope.rest());
            let hanging = rope.state.bulk.total_mass * self.physics.gravity.abs() * links / rope.physics.stiffness;
            let needed = length + 2.0 * hanging + (4.0 * hanging * length).sqrt();
            lowest + if length > 0.0 { (needed / length).ceil() * length } else { needed }
        });
        self.level.datum = depths.reduce(f64::max).unwrap_or(0.0) * down;
    }

    pub fn cut_across(&mut self, from: Vec2, to: Vec2) -> Result<usize, SimError> {
        let (from, to) = (sane_point("from", from)?, sane_point("to", to)?);
        let (time, earlier) = (self.time(), self.events.len());
        for rope in self.objects.ropes.iter_mut() {
            for link in 0..rope.links.len() {
                if rope.line_of(link).zip(rope.line_of(link).skip(1)).any(|(a, b)| segments_cross(from, to, a, b)) {
                    rope.tear(link, TearCause::Cut, time, &mut self.events);
                }
            }
        }
        Ok(self.events.len() - earlier)
    }
}

impl ObjectStore {
    /// Puts nodes at rest on the points that hold them. The moves are spread along each rope, so that
    /// no one link starts with all of the difference.
    pub fn bring_ropes_to(&mut self, mut holds: Vec<(NodeId, Vec2)>) {
        holds.sort_by_key(|(held, _)| (held.rope, held.node));
        for holds in holds.chunk_by(|a, b| a.0.rope == b.0.rope) {
            let Ok(rope) = self.rope_mut(holds[0].0.rope) else { continue };
            let offset = |&(held, at): &(NodeId, Vec2)| (held.node as f64, at - rope.nodes[held.node].at);
            let offsets: Vec<_> = holds.iter().map(offset).collect();
            rope.nodes.iter_mut().enumerate().for_each(|(i, node)| node.shift(interpolate(&offsets, i as f64)));
            for &(held, at) in holds {
                rope.nodes[held.node] = Node::new(at, Vec2::ZERO);
            }
            rope.measure_links();
            self.weigh_rope(holds[0].0.rope);
        }
    }

    /// Moves a rope, and leaves its anchors where they are.
    pub fn teleport_nodes(&mut self, id: RopeId, offset: Vec2) {
        self.ropes.find_mut(id).into_iter().for_each(|rope| rope.teleport(offset));
        self.jumps.push(Jump { rope: id, offset, stops: false });
    }

    pub fn reel(&mut self, id: RopeId, speed: f64) -> Result<(), SimError> {
        let rope = self.rope_mut(id)?;
        scene::check_reel_speed(speed, &rope.physics)?;
        if std::mem::replace(&mut rope.reel.speed, speed) != speed {
            rope.state.sleep.wake();
        }
        Ok(())
    }

    pub fn nearest(&self, point: Vec2) -> Option<RopePoint> {
        self.nearest_of(point, |_| true)
    }

    /// The same, among the ropes that are `wanted`.
    pub fn nearest_of(&self, point: Vec2, wanted: impl Fn(&Rope) -> bool) -> Option<RopePoint> {
        let point = sane_point("point", point).ok()?;
        let places = self.ropes.iter().filter(|rope| wanted(rope)).map(|rope| {
            let (along, at, distance) = rope.nearest(point);
            RopePoint { rope: rope.id, along, at, distance }
        });
        places.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Adds to the velocity of each node that is not pinned.
    pub fn add_velocities(&mut self, id: RopeId, change_at: impl Fn(usize) -> Vec2) -> Result<(), SimError> {
        let rope = self.rope_mut(id)?;
        rope.nodes.iter_mut().enumerate().for_each(|(i, node)| node.velocity += change_at(i) * node.free);
        rope.state.disturb();
        Ok(())
    }

    /// Moves a body, or a rope with the anchors that hold it, and keeps its speed.
    pub fn teleport(&mut self, object: ObjectId, offset: Vec2) {
        match object {
            ObjectId::Rope(id) => {
                let Some(rope) = self.ropes.find_mut(id) else { return };
                rope.teleport(offset);
                for &holder in &rope.holders {
                    match holder {
                        Holder::Anchor(id) => self.anchors.find_mut(id).into_iter().for_each(|it| it.shift(offset)),
                        Holder::Body(id) => {
                            let leader = self.bodies.find_mut(id).filter(|body| body.kind == BodyKind::Kinematic);
                            leader.into_iter().for_each(|body| body.nodes[0].shift(offset));
                        }
                    }
                }
            }
            ObjectId::Body(id) => {
                let Some(body) = self.bodies.find_mut(id) else { return };
                body.nodes[0].shift(offset);
                body.state.warm.clear_contacts();
                body.state.sleep.wake();
            }
        }
    }
}
