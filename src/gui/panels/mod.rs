//! The docked panels round the canvas.

mod compare;
mod driver;
mod fields;
mod gallery;
mod inspector;
mod menus;
mod notices;
mod parameters;
mod table;
mod transport;

use eframe::egui::{ScrollArea, Ui, UiBuilder, vec2};

pub use compare::Compare;
pub use gallery::Gallery;
pub use menus::{menu_bar, shortcut_sheet};
pub use notices::Notices;
pub use parameters::sidebar;
pub use transport::{SPEEDS, transport};

use super::theme::{MARGIN, ROW};

/// Gives the rest of a panel to its contents, which can then never change the panel's size.
pub fn rest_of(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(ui.available_size());
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect)));
}

/// Scrolls the rest of a panel, with the bar in the margin and not over the contents.
pub fn scrolled(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(ui.available_size());
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.expand2(vec2(MARGIN.into(), 0.0))));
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
