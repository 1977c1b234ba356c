//! Rope physics for 2D games: the runtime behind the ropelab workbench.
//!
//! Tune a rope in the workbench, save it as a [`Preset`], and a [`World`] in your game behaves the same.
//! Lengths are pixels, times seconds and masses kilograms. y points down, unless you ask for
//! [`World::empty_y_up`].
//!
//! ```
//! use ropelab::{Overrides, Preset, RopeLength, World};
//!
//! # fn draw_line(_: impl Iterator<Item = ropelab::Vec2>) {}
//! # let frames = (0..100).map(|frame| (1.0 / 144.0, (f64::from(frame), 0.0)));
//! let preset = Preset::load("presets/games/grappling-swing.ron")?;
//! let mut world = World::empty(&preset.physics)?;
//! let rope = world.add_rope_between((0.0, 0.0), (300.0, 0.0), RopeLength::Slack(0.2), &Overrides::default())?;
//! let hand = world.add_anchor((0.0, 0.0), Some(rope.node(0)))?;
//!
//! for (frame_seconds, hand_position) in frames {
//!     world.move_anchor(hand, hand_position)?;
//!     world.advance(frame_seconds)?;
//!     draw_line(world.rope(rope)?.path());
//! }
//! # assert!(world.rope(rope)?.points().last().is_some_and(|tip| tip.y > 100.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game should turn the default features off, which leaves the simulation and the preset reader.
//!
//! | Feature | Adds |
//! |---|---|
//! | `live` | reloading a preset when the workbench saves it |
//! | `threads` | stepping separate ropes on every core, with the same results |
//! | `glam`, `mint` | conversions to and from those crates' vectors, so that calls take them as they are |
//! | `analysis` | metrics, comparisons, sweeps and tuning |
//! | `export` | code and data for game engines |
//! | `capi` | the C interface |
//! | `godot` | the native extension of the Godot add-on |
//! | `cli`, `gui` | the `ropelab` program's commands, and its window |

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
#[cfg(feature = "godot")]
mod godot;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod gui;
#[cfg(feature = "program")]
mod import;
#[cfg(all(feature = "program", not(target_family = "wasm")))]
mod library;
#[cfg(feature = "live")]
pub mod live;
#[cfg(feature = "program")]
mod picture;
#[cfg(feature = "gui")]
mod platform;
#[cfg(any(feature = "capi", feature = "godot"))]
mod resident;
#[cfg(feature = "program")]
mod sheet;
#[cfg(any(feature = "capi", all(feature = "program", not(target_family = "wasm"))))]
mod stamp;

pub use math::{Area, Vec2};
pub use params::{
    Accuracy, Collide, Curve, Curves, Overrides, ParamError, Physics, PhysicsChanges, Reeling, Solver, Spring,
    Stability, Value,
};
pub use preset::PresetError;
pub use scene::{
    Action, Anchor, Animation, Animations, Attachment, AttachmentId, Backdrop, Colour, Driver, End, Invalid, Keys,
    LevelFile, Look, NodeRef, Obstacle, OnRope, Player, Preset, Recording, Rest, RigidBody, RigidBodyId, Rope, Scene,
    Shape, Sprite, Take, Variant, VariantRope, Walls, Weight, Zone, ZoneId,
};
pub use sim::{
    AnchorId, AnchorState, AttachmentState, Body, BreakCause, Effort, Energy, EnergyFlow, Event, Impulse, LinkState,
    LoadError, NodeId, NodeState, ObstacleId, ObstacleState, PlayerState, RigidBodyState, Root, RopeId, RopeLength,
    RopePoint, RopePose, RopeView, SimError, Snapshot, Strip, StripStyle, TearCause, TurningBody, WeightId,
    WeightState, World,
};
