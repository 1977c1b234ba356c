//! What a world is, in the form that every later release reads.
//!
//! The names of these types' fields and variants are a file format: none may change, and a new field needs
//! `#[serde(default)]`. They hold no type of the solver, which is why this module lies below all of it. The types
//! that they borrow from presets and from [`Event`](super::Event) are as lasting as those.
//!
//! Lengths are px, times are seconds, forces are newtons, and angles are degrees from +x toward +y.

mod controls;
mod format_1;
mod pack;
mod strands;
mod things;
mod unpack;
mod world;

pub use controls::{
    Controls, Costume, Driver, Gait, Goal, Grip, Guide, LoadGoal, Playback, Player, Pointer, SpriteRoot, Stance,
};
pub use format_1::FormatOne;
pub use pack::pack;
pub use strands::{Buoyancy, Hinge, Mount, RestShape};
pub use things::{
    Anchor, Attachment, Bend, Body, End, EnergyFlow, Eye, Forces, Hold, Joint, Load, Motion, NextIds, Obstacle,
    PlayerBox, Rope, Slide, Solid, Things, Weight,
};
pub use unpack::unpack;
pub use world::State;
