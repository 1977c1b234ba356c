//! Stores ropes, bodies, anchors and obstacles, and steps them.
//!
//! A [`Space`] is made of the [`level`], the [`objects`], their [`attachments`] and the [`inputs`] from outside. It knows
//! nothing of drivers, the pointer, the keys or takes, which act on it as a game does.

mod ambient;
mod attachments;
mod bodies;
mod brushing;
#[cfg(feature = "gui")]
mod carry_over;
mod coupling;
mod draping;
mod energy;
mod floating;
mod ground;
mod holding;
mod inputs;
mod joining;
mod jumps;
mod level;
mod loading;
mod loads;
mod objects;
mod player_hold;
mod portable_level;
mod portable_ropes;
mod portable_twins;
mod restoring;
mod roots;
mod ropes;
mod saving;
mod settling;
mod spooling;
mod step;
mod storage;

pub use attachments::PLAYER_HOLD;
pub use coupling::HandedBody;
pub use ground::Ground;
pub use inputs::ForceTarget;
pub use joining::id_number;
pub use player_hold::Hold;
pub use ropes::RopePoint;
pub use storage::Space;
