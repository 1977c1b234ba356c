//! Where each rope was drawn in the last two physics frames, so that Godot can draw between them.

use std::collections::BTreeMap;

use crate::math::Vec2;
use crate::scene::RopeId;
use crate::sim::{RopeView, World};

#[derive(Default)]
pub struct Frames {
    ropes: BTreeMap<RopeId, Drawn>,
    /// Counts frames, from 1.
    count: u64,
}

struct Drawn {
    before: Vec<Vec2>,
    latest: Vec<Vec2>,
    /// The last frame in which either changed.
    changed_in: u64,
}

impl Frames {
    /// Records a new frame.
    pub fn push(&mut self, world: &World) {
        self.count += 1;
        for rope in world.ropes() {
            let Some(drawn) = self.ropes.get_mut(&rope.id()) else {
                let latest: Vec<_> = rope.points().collect();
                self.ropes.insert(rope.id(), Drawn { before: latest.clone(), latest, changed_in: self.count });
                continue;
            };
            let was_left_out = drawn.changed_in + 1 < self.count;
            if rope.is_asleep() && (was_left_out || drawn.before == drawn.latest) {
                continue;
            }
            std::mem::swap(&mut drawn.before, &mut drawn.latest);
            drawn.latest.clear();
            drawn.latest.extend(rope.points());
            drawn.changed_in = self.count;
            if rope.physics().teleport_distance.is_some_and(|far| drawn.latest[0].distance(drawn.before[0]) > far) {
                drawn.before.clone_from(&drawn.latest);
            }
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether a rope has moved in a frame or after it.
    pub fn has_changed_since(&self, rope: RopeId, frame: u64) -> bool {
        self.ropes.get(&rope).is_none_or(|drawn| drawn.changed_in >= frame)
    }

    /// For a rope that is gone, or that must not be seen to travel from where it was.
    pub fn forget(&mut self, rope: RopeId) {
        self.ropes.remove(&rope);
    }

    /// Refills `points` with each node, a fraction of the way from the frame before to the latest.
    pub fn fill(&self, rope: RopeView, fraction: f64, points: &mut Vec<Vec2>) {
        points.clear();
        let drawn = self.ropes.get(&rope.id()).filter(|drawn| drawn.latest.len() == rope.node_count());
        let Some(Drawn { before, latest, .. }) = drawn else { return points.extend(rope.points()) };
        points.extend(latest);
        if fraction < 1.0 {
            // A spool adds and removes nodes just after the head.
            let pairs = points[1..].iter_mut().rev().zip(before[1..].iter().rev());
            pairs.for_each(|(point, before)| *point = before.lerp(*point, fraction));
            points[0] = before[0].lerp(points[0], fraction);
        }
    }
}
