//! Godot's vectors to ours, and back.

use ::godot::prelude::*;

use crate::math::Vec2;

pub fn vec2(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x.into(), vector.y.into())
}

pub fn vector(Vec2 { x, y }: Vec2) -> Vector2 {
    Vector2::new(x as real, y as real)
}
