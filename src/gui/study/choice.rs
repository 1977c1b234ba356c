//! Using the result of a sweep or a search, and saying when it is out of date.

use eframe::egui::Ui;

use super::wording::in_labels;
use crate::analysis::{Study, is_of_tuning};
use crate::document::Content;
use crate::gui::pending::PendingAction;
use crate::gui::request::Request;
use crate::gui::widgets::{Tone, banner};
use crate::params::Value;
use crate::scene::{Key, Preset, Scene};

/// What a user picked in one of the panels.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// Make this the selected tuning, in one undo step. The values are those that were set in it.
    Apply(Preset, Vec<(Key, Value)>),
    Variant {
        name: String,
        preset: Preset,
    },
    /// The values no longer fit the preset, for this reason.
    Refused(String),
    /// Ask where to put this text.
    Save {
        name: &'static str,
        extension: &'static str,
        text: String,
    },
}

impl Choice {
    /// `slot` is that of the selected tuning.
    pub fn into_request(self, slot: usize) -> Request {
        match self {
            Self::Apply(preset, values) => {
                let apply = move |content: &mut Content| {
                    // A fit may have moved the recording.
                    content.preset.scene.recording.clone_from(&preset.scene.recording);
                    // Every variant takes its scene from the preset's.
                    content.preset.set_all(values.into_iter().filter(|&(key, _)| !is_of_tuning(key, &preset)))?;
                    *content.tuning_mut(slot) = preset;
                    Ok(())
                };
                Request::Edit("Apply a tuning".to_owned(), Box::new(apply))
            }
            Self::Variant { name, preset } => Request::Pin(name, Box::new(preset)),
            Self::Refused(why) => Request::Refuse(why),
            Self::Save { name, extension, text } => {
                Request::Ask(PendingAction::Write { name: name.to_owned(), extension, bytes: text.into_bytes() })
            }
        }
    }
}

/// The selected tuning with values from an earlier study, or why it cannot take them. Edits made since are kept.
pub fn with_values(studied: &Study, selected: &Study, values: &[(Key, Value)]) -> Result<Preset, String> {
    let mut start = selected.clone();
    // A length also lays the rope out, so starting from what was studied gives exactly what was run.
    if still_holds(studied, selected, &Vec::from_iter(values.iter().map(|&(key, _)| key))) {
        let Scene { view, backdrop, level, grid, recording, .. } = start.preset.scene;
        start.preset.scene = Scene { view, backdrop, level, grid, recording, ..studied.preset.scene.clone() };
        start.preset.physics = studied.preset.physics;
    }
    start.with_values(values.iter().copied()).map_err(|error| in_labels(&error.to_string()))
}

pub fn is_in_use(preset: &Preset, values: &[(Key, Value)]) -> bool {
    values.iter().all(|&(key, value)| key.get(preset) == Ok(value))
}

/// Whether two presets differ only in what no run reads, such as a name or a picture.
pub fn run_alike(a: &Preset, b: &Preset) -> bool {
    a.physics == b.physics && a.scene.runs_like(&b.scene) && a.take == b.take
}

/// Whether `selected` is the tuning that was studied, apart from the values of the `varied` keys.
fn still_holds(studied: &Study, selected: &Study, varied: &[Key]) -> bool {
    if studied.shares_scene != selected.shares_scene && varied.iter().any(|key| key.spec().key == "length") {
        return false;
    }
    let now = &selected.preset;
    let values = varied.iter().filter_map(|&key| Some((key, key.get(now).ok()?)));
    run_alike(&studied.preset, now) || studied.with_values(values).is_ok_and(|preset| run_alike(&preset, now))
}

/// Warns if a result is out of date. `kind` is "sweep", "search" or "fit". Call it outside the scrolled area, to stay in view.
pub fn warn_if_stale(ui: &mut Ui, kind: &str, studied: &Study, selected: &Study, varied: &[Key]) {
    let changed = if !still_holds(studied, selected, varied) {
        "The tuning or its scene"
    } else if studied.seconds != selected.seconds {
        "The length of a run"
    } else {
        return;
    };
    banner(ui, Tone::Warning, &format!("{changed} has changed since this {kind}. Run it again."), &[]);
}
