//! The simulation. It touches no file, clock or terminal.
//!
//! A step uses only `+ − × ÷ √` and `libm`, in a fixed order, so its results are the same bits on
//! every platform. Inside, lengths are px and forces kg·px/s²; views turn them into N and J.
//!
//! Each module imports only from those above it in this list.

mod error;
mod event;
mod substep;
mod tolerance;

pub(crate) mod portable;

mod air;

mod saved;

mod dynamics;

mod collision;

mod constraints;

mod solver;

mod space;

mod control;

mod world;

#[cfg(feature = "godot")]
pub(crate) use dynamics::Climate;
pub use error::SimError;
pub use event::{BreakCause, Effort, Event, TearCause};
pub use space::RopePoint;
pub use world::{
    AnchorState, AttachmentState, Body, Energy, EnergyFlow, Impulse, LinkState, LoadError, NodeState, ObstacleState,
    PlayerState, RigidBodyState, Root, RopeLength, RopePose, RopeView, Snapshot, Strip, StripStyle, TurningBody,
    WeightState, World,
};

pub use crate::scene::{AnchorId, NodeId, ObstacleId, RopeId, WeightId};
