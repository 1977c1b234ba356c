//! What is shared by the targets that run this crate's own engine.

use super::unsupported::{Feature, Notes};
use crate::scene::Preset;

/// `play` says how the target's language starts the take, `steer` how it passes on the keys, and `point` how it passes
/// on the mouse.
pub(super) fn notes(preset: &Preset, play: &str, steer: &str, point: &str) -> Notes {
    let mut notes = Notes::default();
    notes.lacks_pictures(preset);
    notes.lacks_variants(preset);
    for (feature, sentence) in [
        (Feature::Look, "The look is not drawn for you: the engine gives points, and the game draws them.".into()),
        (Feature::Take, format!("`ropelab run` plays the recorded take, but a new world does not until {play}.")),
        (Feature::Player, format!("No keys steer the player box: {steer}.")),
        (Feature::Pointer, format!("No mouse moves the pointer: pass its position to `{point}`.")),
    ] {
        notes.lacks(preset, feature, sentence);
    }
    notes
}
