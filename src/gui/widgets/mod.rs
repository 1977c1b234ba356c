//! The controls that every panel is built from.

mod number;
mod param_row;
mod path;
mod rail;

use eframe::egui::{
    Align, Align2, Button, Color32, ComboBox, Frame, Label, Layout, Margin, Rect, Response, RichText, Role, Sense,
    Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

pub use number::{number, short};
pub use param_row::{Change, ParamRow};
pub use path::{Browse, path_field, typed_path};
pub use rail::{held_at, nudges};

use super::icons::Icon;
use super::theme::{BAR, BODY, CORNER, Palette, ROW};

/// The width of the column of labels.
const LABEL: f32 = 92.0;

/// Marks the widget that has the keyboard.
pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, CORNER, Stroke::new(1.0, Palette::of(ui).accent), StrokeKind::Inside);
    }
}

/// Paints the ground of something that can be picked, and gives the colour for what lies on it.
pub fn ground(ui: &Ui, response: &Response, selected: bool) -> Color32 {
    let palette = Palette::of(ui);
    if selected || response.hovered() {
        ui.painter().rect_filled(response.rect, CORNER, if selected { palette.selected() } else { palette.raised });
    }
    focus_ring(ui, response);
    if selected || response.hovered() { palette.strong } else { palette.text }
}

/// A square button. `label` is for screen readers; the caller adds any tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ROW, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, label));
    let ink = ground(ui, &response, selected);
    let ink = match icon {
        Icon::RECORD | Icon::STOP => Palette::of(ui).error,
        _ if selected => Palette::of(ui).accent,
        _ => ink,
    };
    icon.paint(ui.painter(), rect.center(), ink);
    response
}

/// The one button of a panel that does its main job.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let palette = Palette::of(ui);
    ui.add(Button::new(RichText::new(text).color(palette.on_accent)).fill(palette.accent))
}

/// A line of the given height whose contents run from the left and never widen the panel.
pub fn strip<R>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    within(ui, rect, contents)
}

/// Lays contents out from the left of a rectangle, without moving the cursor.
pub fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center))))
}

/// Lays contents out from the right of what is left of a line.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// A label, and controls in the column beside it.
pub fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW - ui.spacing().item_spacing.y));
    let (left, right) = rect.split_left_right_at_x(rect.left() + LABEL);
    within(ui, left, |ui| ui.add(Label::new(label).truncate()));
    within(ui, right, |ui| ui.push_id(label, controls).inner)
}

/// A heading that folds away what is under it.
pub fn section(ui: &mut Ui, title: &str, open_at_first: bool, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    let id = ui.make_persistent_id(title);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let response = ui.interact(rect.expand2(vec2(4.0, 0.0)), id, Sense::click());
    let open = ui.data_mut(|data| data.get_persisted(id)).unwrap_or(open_at_first) != response.clicked();
    ui.data_mut(|data| data.insert_persisted(id, open));
    response.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, open, title));
    ground(ui, &response, false);
    let arrow = if open { Icon::OPEN } else { Icon::CLOSED };
    arrow.paint(ui.painter(), rect.left_center() + vec2(4.0, 0.0), palette.weak);
    ui.painter().text(rect.left_center() + vec2(15.0, 0.0), Align2::LEFT_CENTER, title, BODY, palette.strong);
    if open {
        ui.push_id(title, contents);
        ui.add_space(2.0);
    }
}

/// A bar of tabs, with a line under the one that is open.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, open: &mut T, tabs: &[(T, &str)]) {
    let palette = Palette::of(ui);
    strip(ui, BAR, |ui| {
        let bar = ui.max_rect();
        ui.painter().hline(bar.x_range().expand(20.0), bar.bottom() - 0.5, Stroke::new(1.0, palette.line));
        ui.spacing_mut().item_spacing.x = 16.0;
        for &(tab, title) in tabs {
            let text = ui.painter().layout_no_wrap(title.to_owned(), BODY, Color32::PLACEHOLDER);
            let (id, rect) = ui.allocate_space(vec2(text.size().x, BAR));
            let response = ui.interact(rect.expand2(vec2(6.0, -3.0)), id, Sense::click());
            if response.clicked() {
                *open = tab;
            }
            response.widget_info(|| WidgetInfo::selected(Role::Tab, true, *open == tab, title));
            let ink = if *open == tab || response.hovered() { palette.strong } else { palette.weak };
            ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
            if *open == tab {
                ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(2.0, palette.accent));
            }
            focus_ring(ui, &response);
        }
    });
}

/// A few options side by side, across the width that is left. True if one was newly picked.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, picked: &mut T, options: &[(T, &str)]) -> bool {
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), 20.0));
    ui.painter().rect_filled(rect, CORNER, Palette::of(ui).raised);
    let (before, width) = (*picked, rect.width() / options.len() as f32);
    for (index, &(option, title)) in options.iter().enumerate() {
        let cell = Rect::from_min_size(pos2(rect.left() + width * index as f32, rect.top()), vec2(width, 20.0));
        let response = ui.interact(cell, id.with(index), Sense::click());
        if response.clicked() {
            *picked = option;
        }
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), before == option, title));
        let ink = ground(ui, &response, before == option);
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, title, BODY, ink);
    }
    *picked != before
}

/// A drop-down list across the width that is left. True if an option was newly picked.
pub fn choice<T: Clone + PartialEq>(ui: &mut Ui, name: &str, picked: &mut T, options: &[(T, impl AsRef<str>)]) -> bool {
    let before = picked.clone();
    let shown = options.iter().find(|(option, _)| option == picked).map_or("", |(_, title)| title.as_ref());
    let list = ComboBox::from_id_salt(name).width(ui.available_width()).truncate().selected_text(shown);
    let list = list.icon(|ui, rect, _, _| Icon::OPEN.paint(ui.painter(), rect.center(), Palette::of(ui).weak));
    let shown = list.show_ui(ui, |ui| {
        // A click between two options would only close the list.
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 22.0);
        for (option, title) in options {
            ui.selectable_value(picked, option.clone(), title.as_ref());
        }
    });
    shown.response.accessible_name(name);
    *picked != before
}

/// An on-off switch.
pub fn switch(ui: &mut Ui, name: &str, on: &mut bool) -> Response {
    let palette = Palette::of(ui);
    let (rect, mut response) = ui.allocate_exact_size(vec2(26.0, 18.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *on, name));
    let (fill, knob, side) =
        if *on { (palette.accent, palette.canvas, 6.0) } else { (palette.hover, palette.weak, -6.0) };
    ui.painter().rect_filled(rect.shrink2(vec2(0.0, 2.0)), 7.0, fill);
    ui.painter().circle_filled(rect.center() + vec2(side, 0.0), 5.0, knob);
    focus_ring(ui, &response);
    response
}

/// A dot in a variant's or a curve's colour.
pub fn swatch(ui: &mut Ui, colour: Color32) {
    let (_, rect) = ui.allocate_space(vec2(10.0, 10.0));
    ui.painter().circle_filled(rect.center(), 4.5, colour);
}

/// Quiet, wrapped text: a caption, or what to do in an empty panel.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap())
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

/// A message in a tinted box, with any buttons under it. Gives the place of the one that was clicked.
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
    let shown = frame.show(ui, |ui| {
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
    });
    icon.paint(ui.painter(), shown.response.rect.min + vec2(16.0, 16.0), colour);
    clicked
}

/// An upright line between two groups of a bar.
pub fn divider(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(9.0, 16.0));
    ui.painter().vline(rect.center().x, rect.y_range(), Stroke::new(1.0, Palette::of(ui).hover));
}
