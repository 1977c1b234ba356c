//! The public face of the simulation: a space and its controls, behind the calls that a game makes.

mod attachments;
mod body;
mod build;
mod drawing;
#[cfg(feature = "gui")]
mod edit;
mod energy;
#[cfg(feature = "godot")]
mod exceptions;
mod forces;
mod grabbing;
mod input;
mod parts;
mod rigid_bodies;
mod ropes;
mod saving;
mod state;
mod stepping;
mod strands;
mod strip;
#[cfg(feature = "godot")]
mod transfer;
mod view;
mod zones;

pub use attachments::AttachmentState;
pub use body::{Body, Impulse, TurningBody};
pub use energy::{Energy, EnergyFlow};
pub use rigid_bodies::RigidBodyState;
pub use ropes::RopeLength;
pub use saving::LoadError;
pub use state::{AnchorState, LinkState, NodeState, ObstacleState, PlayerState, WeightState};
pub use stepping::{Snapshot, World};
pub use strands::Root;
pub use strip::{RopePose, Strip, StripStyle};
pub use view::RopeView;
