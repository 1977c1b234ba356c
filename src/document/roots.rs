//! The anchor at the root of a rope, which turns and mirrors the shape in which the rope was drawn.

use crate::math::Vec2;
use crate::scene::{Anchor, NodeRef, Preset, Rest, Scene};

/// The index of the anchor that holds a rope's first node.
pub fn root_of(scene: &Scene, rope: usize) -> Option<usize> {
    scene.anchors.iter().position(|anchor| anchor.holds == Some(NodeRef::new(rope, 0)))
}

/// The index of the rope whose root an anchor is.
pub fn rooted_rope(anchor: &Anchor) -> Option<usize> {
    anchor.holds.filter(|held| held.node == 0).map(|held| held.rope)
}

/// Whether a rope's path is a shape or a direction to which it returns, and not only where it starts.
pub fn has_rest_shape(preset: &Preset, rope: usize) -> bool {
    let (scene, spec) = (&preset.scene, &preset.scene.ropes[rope]);
    spec.rest == Rest::Drawn
        || spec.physics.shape_hz.unwrap_or(preset.physics.shape_hz) > 0.0
        || scene.anchors.iter().any(|anchor| anchor.clamps && anchor.holds.is_some_and(|held| held.rope == rope))
}

/// How a root turns its rope's path.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct RootTurn {
    angle: f64,
    mirrored: bool,
}

impl RootTurn {
    pub fn of(scene: &Scene, rope: usize) -> Self {
        root_of(scene, rope).map_or_else(Self::default, |root| Self::by(&scene.anchors[root]))
    }

    pub fn by(root: &Anchor) -> Self {
        Self { angle: root.angle, mirrored: root.mirrored }
    }

    fn mirror(self, vector: Vec2) -> Vec2 {
        if self.mirrored { vector.mirrored() } else { vector }
    }

    /// A drawn path, turned about its first point.
    pub fn path(self, path: &[Vec2]) -> Vec<Vec2> {
        let turn = Vec2::from_degrees(self.angle);
        path.iter().map(|&point| path[0] + self.mirror(point - path[0]).rotated(turn)).collect()
    }

    pub fn drawn_from_world(self, vector: Vec2) -> Vec2 {
        self.mirror(vector.rotated(Vec2::from_degrees(-self.angle)))
    }
}

/// A rope's path as its root has turned and mirrored it.
pub fn turned_path(scene: &Scene, rope: usize) -> Vec<Vec2> {
    RootTurn::of(scene, rope).path(&scene.ropes[rope].path)
}
