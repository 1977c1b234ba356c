//! What the engine keeps in order to draw and to watch the ropes that no script is tending.

use std::collections::BTreeMap;

use ::godot::prelude::*;

use crate::math::Vec2;
use crate::scene::RopeId;
use crate::sim::{RopeView, Strip, StripStyle};

#[derive(Default)]
pub struct Resting {
    /// The ropes, and the global rectangle within which they may move.
    pub watches: BTreeMap<i64, (Vec<RopeId>, Rect2)>,
    pub pictures: BTreeMap<i64, Picture>,
    /// Working memory for one rope, and for one picture.
    pub points: Vec<Vec2>,
    pub strip: Strip,
    pub positions: Vec<Vector2>,
    pub uvs: Vec<Vector2>,
    pub indices: Vec<i32>,
}

/// A canvas item that shows some ropes and nothing else.
pub struct Picture {
    pub ropes: Vec<RopeId>,
    pub item: Rid,
    pub to_local: Transform2D,
    pub look: Look,
    pub colours: PackedColorArray,
    pub texture: Rid,
    /// Keeps the texture from being freed.
    pub _owner: Gd<RefCounted>,
    /// It is drawn between physics frames.
    pub is_smooth: bool,
    /// The first frame that it does not yet show in full.
    pub owed_from: u64,
}

/// The numbers of a `core/look.gd`.
pub struct Look {
    /// In px, where the rope's radius curve is 1.
    width: f64,
    style: StripStyle,
}

impl Look {
    pub fn of(look: &Gd<Object>) -> Self {
        let style = StripStyle {
            tile_length: Some(look.get("tile_length").to()),
            smoothing: look.get("smoothing").to(),
            whole_pixels: look.get("whole_pixels").to(),
            ..StripStyle::default()
        };
        Self { width: look.get("width").to(), style }
    }

    pub fn lay(&self, rope: RopeView, points: &[Vec2], strip: &mut Strip) {
        rope.drawn_as(points, self.width / 2.0).strip(&self.style, strip);
    }
}
