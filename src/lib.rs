//! Rope physics for 2D games.

mod math;
mod params;
mod preset;
mod scene;
mod sim;

#[cfg(feature = "analysis")]
pub mod analysis;
#[cfg(feature = "capi")]
mod capi;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "gui")]
mod document;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "gui")]
mod gui;
#[cfg(feature = "live")]
pub mod live;

pub use math::{Area, Vec2};
pub use params::{Collide, Overrides, ParamError, Physics, Solver, Spring, Stability, Value};
pub use preset::*;
pub use scene::{
    Action, Anchor, Colour, Driver, Invalid, Keys, Look, NodeRef, Obstacle, Player, Preset, Rope, Scene, Shape, Take,
    Walls, Weight,
};
pub use sim::*;
