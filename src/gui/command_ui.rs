//! Commands as buttons and menu items: when each is enabled or ticked, and how it is shown.

use eframe::egui::{Button, Response, RichText, Ui};

use super::commands::Command;
use super::icons::Icon;
use super::request::Cx;
use super::session::Source;
use super::widgets::{icon_button, menu_item};
use crate::document::{Item, MAX_VARIANTS};

impl Command {
    pub fn is_enabled(self, cx: &Cx) -> bool {
        let (document, session) = (cx.document, cx.session);
        match self {
            Self::Undo => document.undo_label().is_some() || session.can_undo(document.depth()),
            Self::Redo => document.redo_label().is_some() || session.can_redo(document.depth()),
            Self::Delete | Self::DeleteRig => cx.view.selection.is_some(),
            Self::Duplicate => {
                cx.selected().is_some_and(|it| it.index().is_some() && !matches!(it, Item::Attachment(_)))
            }
            Self::DuplicateRig => cx.selected().is_some_and(|item| item.index().is_some()),
            Self::Loop | Self::DeleteTake => document.preset().take.is_some() && session.source() != Source::Recording,
            Self::Pin | Self::LoadVariant => document.content().variants.len() < MAX_VARIANTS,
            Self::Dash | Self::HoldRope | Self::RideRope => document.preset().scene.player.is_some(),
            Self::DropWeights => !document.preset().scene.weights.is_empty(),
            _ => true,
        }
    }

    /// Whether it is something that is switched on.
    fn is_on(self, cx: &Cx) -> bool {
        let settings = &cx.view.settings;
        match self {
            Self::Record => cx.session.source() == Source::Recording,
            Self::Loop => cx.session.looping,
            Self::SideBySide => settings.side_by_side,
            Self::XRay => cx.view.x_ray,
            Self::Strain => settings.strain,
            Self::Metres => settings.metres,
            Self::Grid => settings.grid,
            Self::Snap => settings.snap,
            Self::Wind => settings.wind,
            Self::ShowDock => settings.show_dock,
            Self::ShowPlots => settings.show_plots,
            Self::Tool(tool) => cx.view.tool == tool,
            _ => false,
        }
    }

    /// Adds the tooltip, and asks for the command if the button was clicked.
    fn finish(self, response: Response, cx: &mut Cx) {
        let response = response.on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(self.entry().label).strong());
                ui.weak(self.keys(ui));
            });
        });
        if response.clicked() {
            cx.ask(self);
        }
    }

    pub fn icon_button(self, ui: &mut Ui, cx: &mut Cx, icon: Icon) {
        let button = |ui: &mut Ui| icon_button(ui, icon, self.entry().label, self.is_on(cx));
        self.finish(ui.add_enabled(self.is_enabled(cx), button), cx);
    }

    pub fn button(self, ui: &mut Ui, cx: &mut Cx, text: &str) {
        self.finish(ui.add_enabled(self.is_enabled(cx), Button::new(text).selected(self.is_on(cx))), cx);
    }

    pub fn menu_item(self, ui: &mut Ui, cx: &mut Cx) {
        let depth = cx.document.depth();
        let what = match self {
            Self::Undo if !cx.session.can_undo(depth) => cx.document.undo_label(),
            Self::Redo if !cx.session.can_redo(depth) => cx.document.redo_label(),
            _ => None,
        };
        let label = self.entry().label;
        let label = what.map_or_else(|| label.to_owned(), |what| format!("{label} {}", what.to_lowercase()));
        if menu_item(ui, &label, &self.keys(ui), self.is_enabled(cx), self.is_on(cx)).clicked() {
            cx.ask(self);
        }
    }
}
