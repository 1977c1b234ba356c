//! Which tuning is studied, and for how long. Compare, Sweep and Tune all take both from here.

use eframe::egui::{Ui, vec2};

use super::choice::Choice;
use super::form::weak;
use crate::analysis::Study;
use crate::gui::commands::Command;
use crate::gui::request::Cx;
use crate::gui::theme::{Palette, ROW};
use crate::gui::widgets::{choice, quantity, strip, swatch};

const MIN_SECONDS: f64 = 0.1;
const MAX_SECONDS: f64 = 3600.0;
/// The room that the length of a run takes beside the list of tunings.
const LENGTH_WIDTH: f32 = 140.0;

/// Shows Sweep or Tune under a row that names the selected tuning and the length of a run, and carries out its choice.
pub fn show(ui: &mut Ui, cx: &mut Cx, panel: impl FnOnce(&mut Ui, &Study) -> Option<Choice>) {
    let content = cx.document.content();
    if content.variants.is_empty() {
        run_length(ui, cx);
    } else {
        strip(ui, ROW, |ui| {
            swatch(ui, Palette::of(ui).nth(cx.view.slot));
            let slots: Vec<_> = content.slots().map(|(slot, name, _)| (slot, name)).collect();
            let size = vec2(ui.available_width() - LENGTH_WIDTH, 20.0);
            ui.allocate_ui(size, |ui| choice(ui, "Variant to study", &mut cx.view.slot, &slots));
            ui.label("runs for");
            seconds_field(ui, cx);
            weak(ui, "s");
        });
    }
    let (slot, seconds) = (cx.view.slot, cx.view.run_seconds(&content.preset));
    let study = Study { shares_scene: !content.variants.is_empty(), ..Study::new(content.tuning(slot), seconds) };
    if let Some(choice) = panel(ui, &study) {
        // A run can be compared with a recording only from its start.
        let restarts =
            study.preset.scene.recording.is_some() && matches!(choice, Choice::Apply(..) | Choice::Variant { .. });
        cx.ask(choice.into_request(slot));
        cx.requests.extend(restarts.then(|| Command::Reset.into()));
    }
}

/// A row that shows and sets the length of a run.
pub fn run_length(ui: &mut Ui, cx: &mut Cx) {
    strip(ui, ROW, |ui| {
        ui.label("Each run lasts");
        seconds_field(ui, cx);
        weak(ui, if cx.document.preset().take.is_some() { "s, with the take" } else { "s" });
    });
}

fn seconds_field(ui: &mut Ui, cx: &mut Cx) {
    let preset = cx.document.preset();
    let least = preset.take.as_ref().map_or(0.0, |take| take.seconds).max(MIN_SECONDS);
    let mut seconds = cx.view.run_seconds(preset);
    let field = quantity(ui, "Seconds of each run", &mut seconds, least..=MAX_SECONDS.max(least), "s");
    if field.on_hover_text("Compare, Sweep and Tune all use this. A take is always played to its end.").changed() {
        cx.view.settings.measure_seconds = seconds;
    }
}
