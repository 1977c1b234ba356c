//! The panels that find numbers for you: Sweep and Tune.

mod answer;
mod choice;
mod form;
mod map;
mod matching;
mod subject;
mod sweep;
mod targets;
#[cfg(all(test, feature = "gui-tests"))]
mod tests;
mod tune;
mod wording;

pub use subject::{run_length, show};
pub use sweep::SweepPanel;
pub use tune::TunePanel;
#[cfg(target_family = "wasm")]
pub use {
    matching::{ErrorTask, FitTask},
    sweep::SweepTask,
    targets::MeasureTask,
    tune::TuneTask,
};
