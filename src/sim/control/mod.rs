//! Controls act on a [`Space`](super::space::Space) from outside, as a game would: drivers, the pointer, the
//! player's keys, takes, and the goals that a game sets between frames.
//!
//! They run inside the world's step so that a take replays exactly, and so that each of several compared
//! worlds answers the same gesture in its own way.

mod climbing;
mod controls;
mod costume;
mod driver;
mod footing;
mod guides;
mod playback;
mod player;
mod pointer;
mod saving;

pub use controls::Controls;
pub use guides::Guides;
pub use player::PlayerController;
