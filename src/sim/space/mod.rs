//! Stores ropes, bodies, anchors and obstacles, and steps them.
//!
//! A [`Space`] knows nothing of drivers, the pointer, the keys or takes. Those use its methods, as a game does.

mod anchors;
mod attachments;
mod bodies;
#[cfg(feature = "gui")]
mod carry_over;
mod coupling;
mod draping;
mod energy;
mod forces;
mod level;
mod loading;
mod player_hold;
mod restoring;
mod rigging;
mod rigid_bodies;
mod ropes;
mod saving;
mod spooling;
mod step;
mod storage;
#[cfg(feature = "godot")]
mod transfer;

pub use player_hold::{Hold, PLAYER_HOLD};
pub use ropes::{RopeLength, RopePoint};
pub use storage::{Seat, Space};
