//! Messages: what is wrong and how to fix it, and what has just happened.

use eframe::egui::{Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::tuning::{set_value, stability_fix};
use crate::gui::commands::Command;
use crate::gui::request::{Cx, Request};
use crate::gui::session::Source;
use crate::gui::widgets::{Tone, Units, banner};
use crate::params::{Param, Solver};
use crate::preset::Concern;

/// How long an informative message stays, in seconds.
const INFO_SECONDS: f64 = 4.0;

struct Message {
    tone: Tone,
    text: String,
    since: Option<f64>,
    /// Whether it says why an edit was not made.
    is_refusal: bool,
}

#[derive(Default)]
pub struct Notices {
    message: Option<Message>,
    /// How tall the messages were in the last frame.
    height: f32,
}

impl Notices {
    /// An error or a warning stays until it is dismissed.
    pub fn tell(&mut self, tone: Tone, text: impl Into<String>) {
        self.message = Some(Message { tone, text: text.into(), since: None, is_refusal: false });
    }

    /// Says why an edit was not made, until the next edit that is.
    pub fn refuse(&mut self, why: String) {
        self.message = Some(Message {
            tone: Tone::Error,
            text: format!("Nothing was changed. {why}"),
            since: None,
            is_refusal: true,
        });
    }

    pub fn forget_refusal(&mut self) {
        self.message.take_if(|message| message.is_refusal);
    }

    pub fn clear(&mut self) {
        self.message = None;
    }

    /// Lays the messages along the bottom of the canvas, since ropes hang from the top.
    pub fn show(&mut self, ui: &mut Ui, canvas: Rect, cx: &mut Cx) {
        let width = (canvas.width() - 16.0).min(460.0);
        let corner = canvas.center_bottom() - vec2(width / 2.0, self.height + 6.0);
        let column = Rect::from_min_size(corner, vec2(width, canvas.height()));
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("Notices").max_rect(column));
        ui.shrink_clip_rect(canvas);
        if cx.session.source() == Source::Recording {
            if banner(ui, Tone::Info, "Recording. Grab, throw, cut or steer, and then stop.", &["Stop"]).is_some() {
                cx.ask(Command::Record);
            }
        } else if cx.session.is_changed_by_tools() {
            let buttons = [("Keep in the preset", Command::KeepScene), ("Put it back", Command::Reset)];
            if let Some(button) = banner(ui, Tone::Info, "You have changed the scene.", &buttons.map(|it| it.0)) {
                cx.ask(buttons[button].1);
            }
        }
        super::overload::show(ui, cx);
        self.show_message(ui);
        if std::mem::replace(&mut self.height, ui.min_rect().height()) != self.height {
            ui.request_repaint();
        }
    }

    fn show_message(&mut self, ui: &mut Ui) {
        let Some(Message { tone, text, since, .. }) = &mut self.message else { return };
        let age = ui.time() - *since.get_or_insert(ui.time());
        let over = if *tone == Tone::Info {
            ui.request_repaint_after_secs((INFO_SECONDS - age).max(0.0) as f32);
            banner(ui, *tone, text, &[]);
            age >= INFO_SECONDS
        } else {
            banner(ui, *tone, text, &["Dismiss"]).is_some()
        };
        if over {
            self.message = None;
            ui.request_repaint();
        }
    }
}

/// Shows what is wrong in a band of its own, which covers nothing, and takes no room while all is well.
pub fn warnings(ui: &mut Ui, cx: &mut Cx, changed_on_disk: &mut Option<String>) {
    let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing);
    let band = ScrollArea::vertical().id_salt("Warnings").min_scrolled_height(0.0);
    band.max_height(0.35 * ui.available_height()).show(ui, |ui| {
        ui.spacing_mut().item_spacing = spacing;
        if let Some(text) = changed_on_disk {
            let answer = banner(ui, Tone::Warning, text, &["Load the file", "Keep mine"]);
            answer.filter(|&button| button == 0).into_iter().for_each(|_| cx.ask(Request::Reload));
            changed_on_disk.take_if(|_| answer.is_some());
        }
        tuning_warnings(ui, cx);
    });
    ui.spacing_mut().item_spacing = spacing;
}

/// Shows at most one warning or failure for each variant.
fn tuning_warnings(ui: &mut Ui, cx: &mut Cx) {
    let content = cx.document.content();
    for (slot, name, preset) in content.slots() {
        let warning = preset.warnings().into_iter().next();
        let mut whose = if content.variants.is_empty() { String::new() } else { format!("{name}: ") };
        let rope = warning.and_then(|warning| warning.rope);
        let physics = rope.map_or(preset.physics, |rope| preset.physics.with(&preset.scene.ropes[rope].physics));
        let (remedy, key, value) = stability_fix(&physics);
        if let Some(failure) = cx.session.run(slot).failure() {
            let unstable = warning.is_some_and(|warning| matches!(warning.concern, Concern::Unstable(_)));
            let buttons = ["Start again", &remedy];
            match banner(ui, Tone::Error, &format!("{whose}{failure}"), &buttons[..1 + usize::from(unstable)]) {
                Some(0) => cx.ask(Command::Reset),
                Some(_) => set_value(cx, slot, rope, key, Some(value)),
                None => {}
            }
            continue;
        }
        whose.extend(rope.map(|rope| format!("Rope {rope}: ")));
        match warning.map(|warning| warning.concern) {
            Some(Concern::Unstable(stability)) => {
                let waits = !cx.view.run_unstable;
                let so = if waits { "It would blow up, so it is waiting." } else { "It will blow up." };
                let text =
                    format!("{whose}Classic is unstable here, at {:.0}% of its limit. {so}", 100.0 * stability.load);
                match banner(ui, Tone::Warning, &text, &[&remedy, "Run anyway"][..1 + usize::from(waits)]) {
                    Some(0) => set_value(cx, slot, rope, key, Some(value)),
                    Some(_) => cx.view.run_unstable = true,
                    None => {}
                }
            }
            Some(Concern::TearsAtRest { tear_distance, equilibrium }) => {
                let [tear, rest] = [tear_distance, equilibrium].map(|length| Units::of(ui).text(length, "px"));
                let text = format!(
                    "{whose}Links tear at rest: the tear distance of {tear} is not above the equilibrium of {rest}."
                );
                banner(ui, Tone::Warning, &text, &[]);
            }
            Some(Concern::NeedsImplicit { key, solver }) => {
                let label = Param::find(key).map_or(key, |param| param.label);
                let text = format!("{whose}{label} needs the Implicit solver, so it does nothing with {solver:?}.");
                if banner(ui, Tone::Warning, &text, &["Use Implicit"]).is_some() {
                    set_value(cx, slot, rope, "solver", Some(Solver::Implicit.into()));
                }
            }
            Some(Concern::NotPortable { part }) => {
                banner(ui, Tone::Warning, &format!("A Portable rope does not feel {part}."), &[]);
            }
            Some(Concern::Ignored { .. }) => {
                // Variants share the scene, so it is said once.
                if let Some(warning) = warning.filter(|_| slot == 0) {
                    banner(ui, Tone::Warning, &format!("{warning}."), &[]);
                }
            }
            None => {}
        }
    }
}
