//! Rows, columns and scrolling areas that never change the size of their panel.

use eframe::egui::{Align, IdSalt, Label, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::swipe::scroll_before_controls;
use crate::gui::theme::{MARGIN, ROW};

/// The width of the column of labels.
pub const LABEL: f32 = 92.0;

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

/// Gives the rest of a panel to its contents, which can then never change the panel's size.
pub fn rest_of(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(ui.available_size());
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect)));
}

/// Scrolls the rest of a panel, with the bar in the margin and not over the contents.
pub fn scrolled(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(ui.available_size());
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.expand2(vec2(MARGIN.into(), 0.0))));
    scroll_before_controls(ui, ui.make_persistent_id(IdSalt::new(name)));
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        eframe::egui::Frame::new().inner_margin(eframe::egui::Margin::symmetric(MARGIN, 3)).show(ui, |ui| {
            ui.take_available_width();
            contents(ui);
            reveal_focus(ui);
        });
    });
}

/// Scrolls to a control that has just been given the keyboard, if this column has cut it off.
fn reveal_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
    if let Some(control) = focused.filter(|control| control.gained_focus() && control.layer_id == ui.layer_id())
        && control.interact_rect.y_range() != control.rect.y_range()
        && ui.max_rect().x_range().contains(control.rect.center().x)
    {
        ui.scroll_to_rect(control.rect.expand2(vec2(0.0, ROW)), None);
    }
}
