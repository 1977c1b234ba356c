//! The bar from which tools are picked, and the kinds of the tool that is in hand.

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Frame, Rect, RichText, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2};

use crate::gui::commands::Command;
use crate::gui::icons::Icon;
use crate::gui::request::Cx;
use crate::gui::theme::{CORNER, Palette, ROW};
use crate::gui::view::{TOOLS, Tool};
use crate::gui::widgets::{divider, from_right, icon_button, segmented};

/// The width of each of a tool's kinds, in points.
const KIND_WIDTH: f32 = 70.0;

/// On a screen too narrow for every tool, a finger scrolls it.
pub(super) fn toolbar(ui: &mut Ui, cx: &mut Cx) {
    let area = ScrollArea::horizontal().id_salt("Tools").scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
    area.show(ui, |ui| buttons(ui, cx));
}

fn buttons(ui: &mut Ui, cx: &mut Cx) {
    let buttons = TOOLS.len() as f32 + 3.0;
    let spare = ui.available_width() - buttons * 24.0 - 9.0;
    ui.spacing_mut().item_spacing.x = (spare / (buttons + 1.0)).clamp(0.0, 3.0).floor();
    for (tool, icon) in TOOLS {
        if tool == Tool::Select {
            divider(ui);
        }
        if tool.kinds().is_empty() {
            Command::Tool(tool).icon_button(ui, cx, icon);
        } else {
            family_button(ui, tool, icon, cx);
        }
    }
    from_right(ui, |ui| {
        let views = [(Command::Fit, Icon::FIT), (Command::XRay, Icon::SPRING), (Command::Strain, Icon::GAUGE)];
        for (command, icon) in views.into_iter().take((ui.available_width() / ROW) as usize) {
            command.icon_button(ui, cx, icon);
        }
    });
}

/// The one button for every kind of a tool.
fn family_button(ui: &mut Ui, tool: Tool, icon: Icon, cx: &mut Cx) {
    // A button that was called only "Rope" could be taken for the section of that name.
    let name = if tool.draws_rope() { Command::Tool(tool).entry().label.to_owned() } else { tool.family() };
    let is_on = tool.kinds() == cx.view.tool.kinds();
    let button = icon_button(ui, icon, &name, is_on).on_hover_ui(|ui| {
        ui.label(RichText::new(&name).strong());
        for &(kind, _) in tool.kinds() {
            ui.horizontal(|ui| {
                ui.label(Command::Tool(kind).entry().label);
                ui.weak(Command::Tool(kind).keys(ui));
            });
        }
    });
    if button.clicked() && !is_on {
        cx.ask(Command::Tool(tool));
    }
}

/// Offers the kinds of the tool that is in hand, in the top left corner of the canvas.
pub(super) fn kinds(ui: &mut Ui, canvas: Rect, cx: &mut Cx) {
    let (mut tool, palette) = (cx.view.tool, Palette::of(ui));
    let kinds = tool.kinds();
    if kinds.is_empty() {
        return;
    }
    let rect = Rect::from_min_size(canvas.min + vec2(6.0, 6.0), vec2(KIND_WIDTH * kinds.len() as f32 + 8.0, 28.0));
    // It senses the pointer, so that a click on its frame does not reach the canvas.
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("Kinds").max_rect(rect).sense(Sense::DRAG));
    let frame = Frame::new().fill(palette.panel).stroke(Stroke::new(1.0, palette.line));
    if frame.corner_radius(CORNER).inner_margin(3).show(ui, |ui| segmented(ui, &mut tool, kinds)).inner {
        cx.ask(Command::Tool(tool));
    }
}
