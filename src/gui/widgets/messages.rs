//! Notes and banners.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, FontSelection, Frame, Label, Margin, Response, RichText, Sense, Stroke, Ui, UiBuilder, vec2,
};

use crate::gui::icons::Icon;
use crate::gui::theme::{BODY, CORNER, Palette, code_font};

/// Quiet, wrapped text: a caption, or what to do in an empty panel.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap())
}

/// A note in which a name between backticks is set as code.
pub fn note_with_code(ui: &mut Ui, text: &str) {
    let mut job = LayoutJob::default();
    for (place, part) in text.split('`').enumerate() {
        let part = RichText::new(part).small().weak();
        let part = if place % 2 == 1 { part.font(code_font()) } else { part };
        part.append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    ui.add(Label::new(job).wrap());
}

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Info,
    Warning,
    Error,
}

/// Errors are worded to follow "error: ". One that starts with a plain word, and not a path or a key, gets a capital.
fn as_sentence(text: &str) -> String {
    let mut text = text.to_owned();
    if text.split(' ').next().is_some_and(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        text[..1].make_ascii_uppercase();
    }
    text
}

/// A message in a tinted box, with any buttons under it. Returns the index of the one that was clicked.
pub fn banner(ui: &mut Ui, tone: Tone, text: &str, buttons: &[&str]) -> Option<usize> {
    let palette = Palette::of(ui);
    let (icon, colour) = match tone {
        Tone::Info => (Icon::INFO, palette.accent),
        Tone::Warning => (Icon::WARNING, palette.warning),
        Tone::Error => (Icon::WARNING, palette.error),
    };
    let frame = Frame::new()
        .fill(palette.panel.lerp_to_gamma(colour, 0.08))
        .stroke(Stroke::new(1.0, palette.panel.lerp_to_gamma(colour, 0.35)))
        .corner_radius(CORNER)
        .inner_margin(Margin { left: 30, right: 8, top: 5, bottom: 5 });
    let mut clicked = None;
    let contents = |ui: &mut Ui| {
        ui.take_available_width();
        ui.visuals_mut().widgets.inactive.weak_bg_fill = palette.panel.lerp_to_gamma(colour, 0.22);
        let text = RichText::new(as_sentence(text)).color(palette.strong);
        let mut show_buttons = |ui: &mut Ui| {
            for (index, &button) in buttons.iter().enumerate() {
                clicked = ui.button(button).clicked().then_some(index).or(clicked);
            }
        };
        let width = |text: &str| ui.painter().layout_no_wrap(text.to_owned(), BODY, colour).size().x;
        if width(text.text()) + buttons.iter().map(|button| width(button) + 24.0).sum::<f32>() < ui.available_width() {
            ui.horizontal(|ui| {
                ui.label(text);
                show_buttons(ui);
            });
        } else {
            ui.add_space(2.5);
            ui.add(Label::new(text).wrap());
            if !buttons.is_empty() {
                ui.horizontal_wrapped(show_buttons);
            }
        }
    };
    // It senses drags, so that a press on it does not reach the canvas below.
    let shown = ui.scope_builder(UiBuilder::new().sense(Sense::DRAG), |ui| frame.show(ui, contents));
    icon.paint(ui.painter(), shown.response.rect.min + vec2(16.0, 16.0), colour);
    clicked
}
