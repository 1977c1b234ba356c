//! The engine's calls that say where to draw a rope.
//!
//! A script may move the points first, to meet a body that Godot draws, so the other calls take them back.

use ::godot::prelude::*;

use super::engine::RopelabEngine;
use super::pictures::Look;
use super::vectors::vector;
use crate::math::Vec2;
use crate::sim::{RopeView, Strip};

impl RopelabEngine {
    /// A rope, with points that a script has given for its nodes.
    fn view_with(&self, rope: u32, points: &PackedVector2Array) -> Option<(RopeView<'_>, Vec<Vec2>)> {
        let rope = self.view(rope).filter(|rope| rope.node_count() == points.len())?;
        Some((rope, points.as_slice().iter().map(|&point| self.local(point)).collect()))
    }

    fn packed(&self, points: &[Vec2]) -> PackedVector2Array {
        points.iter().map(|&point| self.global(point)).collect::<Vec<_>>().into()
    }
}

#[godot_api(secondary)]
impl RopelabEngine {
    #[func]
    fn get_points(&self, rope: u32, fraction: f64) -> PackedVector2Array {
        let mut points = Vec::new();
        self.view(rope).inspect(|&rope| self.frames.fill(rope, fraction, &mut points));
        self.packed(&points)
    }

    /// The line through each piece of a rope, with its bends.
    #[func]
    fn get_lines(&self, rope: u32, points: PackedVector2Array) -> Array<PackedVector2Array> {
        let (mut lines, mut line) = (Array::new(), Vec::with_capacity(points.len()));
        let Some(rope) = self.view(rope) else { return lines };
        for (node, &point) in points.as_slice().iter().enumerate() {
            line.push(point);
            if rope.link(node).is_some_and(|link| link.intact) {
                line.extend(rope.link_path(node).map(|bend| self.global(bend)));
            } else {
                lines.push(&PackedVector2Array::from(std::mem::take(&mut line)));
            }
        }
        lines
    }

    #[func]
    fn get_strip(&self, rope: u32, points: PackedVector2Array, look: Gd<Object>) -> VarDictionary {
        let mut strip = Strip::default();
        self.view_with(rope, &points).inspect(|(rope, points)| Look::of(&look).lay(*rope, points, &mut strip));
        let uvs: PackedVector2Array = strip.uvs.iter().copied().map(vector).collect::<Vec<_>>().into();
        let indices: PackedInt32Array = strip.indices.iter().map(|&corner| corner as i32).collect::<Vec<_>>().into();
        vdict! { "positions" => &self.packed(&strip.positions), "uvs" => &uvs, "indices" => &indices }
    }

    #[func]
    fn get_pose(&self, rope: u32, points: PackedVector2Array, along: f64) -> Transform2D {
        let pose = self.view_with(rope, &points).map(|(rope, points)| rope.drawn_as(&points, 0.0).pose_at(along));
        pose.map(|pose| self.pose(pose.point, pose.angle)).unwrap_or_default()
    }
}
