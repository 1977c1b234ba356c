//! The simulation. It touches no file, clock or terminal.
//!
//! A step uses only `+ − × ÷ √` and `libm`, in a fixed order, so its results are the same bits on
//! every platform. Inside, lengths are px and forces kg·px/s²; views turn them into N and J.

mod bending;
mod contact;
mod driver;
mod error;
mod event;
mod explicit;
mod ids;
mod implicit;
mod islands;
mod solid;
mod stepper;
mod strand;
mod surroundings;
mod tree;
mod world;

pub use error::SimError;
pub use event::{Effort, Event, TearCause};
pub use ids::{AnchorId, NodeId, ObstacleId, RopeId, WeightId};
pub use world::{
    AnchorState, Body, Energy, LinkState, NodeState, ObstacleState, PlayerState, RopeLength, RopePoint, RopeView,
    Snapshot, WeightState, World,
};
