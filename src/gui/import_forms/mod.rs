//! What the dialogs for importing a level and loading a recording hold and show.

mod level;
mod recording;

pub use level::LevelForm;
pub use recording::RecordingForm;
