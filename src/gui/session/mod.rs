//! The simulation behind the window: one world for each variant, all on one clock and one script.
//!
//! Every input is given a time and added to the script, and only the script acts on the worlds.
//! That is why variants get the same input, and why rewinding and takes are exact.

mod background;
mod gestures;
mod history;
mod input;
mod moments;
mod playback;
mod run;
mod sample;
mod script;
mod state;
mod step;

pub use background::BackgroundRun;
pub use history::HISTORY;
pub use playback::{Session, Source};
pub use run::Run;
pub use sample::Sample;
#[cfg(target_family = "wasm")]
pub use step::StepTask;
pub use step::is_heavy;
