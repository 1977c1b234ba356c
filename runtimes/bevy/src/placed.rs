//! An entity's rope or obstacle as it stands in a world. Only a change is passed on, so that ropes can sleep.

use bevy_math::{DAffine2, DVec2};
use ropelab::{AnchorId, NodeId, Obstacle, ObstacleId, Preset, Root, RopeId, Shape, SimError, WeightId, World};

use crate::components::{Rope, RopeObstacle};
use crate::frames::{frame_of, root_of};

pub struct PlacedRope {
    pub id: RopeId,
    /// Its place in the preset.
    pub index: usize,
    root: Root,
    /// The anchors that follow the entity, each with its pose in the entity's frame.
    anchors: Vec<(AnchorId, DAffine2)>,
    weights: Vec<WeightId>,
    /// The anchor of a `RopeEnd`, and where it was last sent.
    end: Option<(AnchorId, DVec2)>,
}

impl PlacedRope {
    pub fn add(world: &mut World, preset: &Preset, rope: &Rope, frame: DAffine2) -> Result<Self, SimError> {
        let root = root_of(frame, 0.0);
        let (id, _) = world.add_preset_rope(preset, rope.index, root)?;
        let is_its_own = |holds: Option<NodeId>| holds.is_some_and(|node| node.rope == id);
        let anchors = world.anchors().filter(|anchor| is_its_own(anchor.holds)).map(|anchor| {
            let pose = Root { at: anchor.position, angle: anchor.angle, mirrored: anchor.mirrored };
            (anchor.id, frame_of(root).inverse() * frame_of(pose))
        });
        let weights = world.weights().filter(|weight| is_its_own(weight.holds)).map(|weight| weight.id).collect();
        Ok(Self { id, index: rope.index, root, anchors: anchors.collect(), weights, end: None })
    }

    pub fn follow(&mut self, world: &mut World, frame: DAffine2) -> Result<(), SimError> {
        let root = root_of(frame, self.root.angle);
        if std::mem::replace(&mut self.root, root) == root {
            return Ok(());
        }
        for &(anchor, local) in &self.anchors {
            let pose = root_of(frame_of(root) * local, world.anchor(anchor)?.angle);
            world.move_anchor(anchor, pose.at)?;
            world.turn_anchor(anchor, pose.angle, pose.mirrored)?;
        }
        Ok(())
    }

    /// Holds the last node at a point, or lets it go. It takes the place of the preset's own anchor on that node.
    pub fn hold_end(&mut self, world: &mut World, at: Option<DVec2>) -> Result<(), SimError> {
        match (self.end, at) {
            (None, Some(at)) => {
                let last = self.id.node(world.rope(self.id)?.node_count() - 1);
                let holds_it = |&mut (anchor, _): &mut _| world.anchor(anchor).is_ok_and(|it| it.holds == Some(last));
                let own = self.anchors.extract_if(.., holds_it).next();
                let anchor = own.map_or_else(|| world.add_anchor(at, Some(last)), |(anchor, _)| Ok(anchor))?;
                self.end = Some((anchor, at));
                world.move_anchor(anchor, at)
            }
            (Some((anchor, was)), Some(at)) if was != at => {
                self.end = Some((anchor, at));
                world.move_anchor(anchor, at)
            }
            (Some((anchor, _)), None) => {
                self.end = None;
                world.remove_anchor(anchor)
            }
            _ => Ok(()),
        }
    }

    /// The game may have removed any part already, through the world itself.
    pub fn remove(self, world: &mut World) {
        let anchors = self.anchors.iter().map(|&(anchor, _)| anchor).chain(self.end.map(|(anchor, _)| anchor));
        anchors.for_each(|anchor| drop(world.remove_anchor(anchor)));
        self.weights.iter().for_each(|&weight| drop(world.remove_weight(weight)));
        world.remove_rope(self.id).ok();
    }
}

/// Brings a new rope to rest. It cannot tear on the way, since its end may have far to go to its `RopeEnd`.
pub fn settle(world: &mut World, rope: RopeId) -> Result<(), SimError> {
    let material = world.rope(rope)?.physics().material();
    let mut unbreakable = material;
    (unbreakable.tear_force, unbreakable.tear_distance) = (Some(None), Some(None));
    world.set_material(rope, &unbreakable)?;
    let settled = world.settle_rope(rope);
    world.set_material(rope, &material).and(settled)
}

pub struct PlacedObstacle {
    /// `None` if the world refused it.
    pub id: Option<ObstacleId>,
    pub root: Root,
}

impl PlacedObstacle {
    pub fn add(world: &mut World, obstacle: &RopeObstacle, root: Root) -> Result<ObstacleId, SimError> {
        let mut added = Obstacle::new(obstacle.shape.clone(), root.at);
        (added.angle, added.soft) = (root.angle, obstacle.soft);
        if let Shape::Polygon { points } | Shape::Polyline { points } = &mut added.shape {
            let x_sign = if root.mirrored { -1.0 } else { 1.0 };
            points.iter_mut().for_each(|point| *point = (point.x * x_sign, -point.y).into());
        }
        world.add_obstacle(&added)
    }

    pub fn follow(&mut self, world: &mut World, root: Root) -> Result<(), SimError> {
        let has_moved = std::mem::replace(&mut self.root, root) != root;
        self.id.filter(|_| has_moved).map_or(Ok(()), |id| world.move_obstacle(id, root.at, root.angle))
    }

    pub fn remove(&self, world: &mut World) {
        self.id.map(|id| world.remove_obstacle(id));
    }
}
