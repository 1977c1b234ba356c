//! Rope physics for 2D games.

mod math;
mod params;
mod scene;

pub use math::{Area, Vec2};
pub use params::{Collide, Overrides, ParamError, Physics, Solver, Spring, Stability, Value};
pub use scene::{
    Action, Anchor, Colour, Driver, Invalid, Keys, Look, NodeRef, Obstacle, Player, Preset, Rope, Scene, Shape, Take,
    Walls, Weight,
};
