//! The tools, and the bar from which they are picked.

use eframe::egui::{CursorIcon, Ui};

use crate::gui::commands::Command;
use crate::gui::icons::Icon;
use crate::gui::request::Cx;
use crate::gui::widgets::{divider, from_right};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Grab,
    Cut,
    Pluck,
    Reel,
    Tie,
    Select,
    Rope,
    Anchor,
    Weight,
    Circle,
    Box,
    Polygon,
    Wall,
    Player,
}

/// Each hint fits on one line of the smallest window.
const TOOLS: [(Tool, Icon, &str); 14] = [
    (Tool::Grab, Icon::GRAB, "Drag and throw. Cross an anchor to hook on, or empty-handed to unhook."),
    (Tool::Cut, Icon::CUT, "Drag across a rope, or click on it, to cut it."),
    (Tool::Pluck, Icon::PLUCK, "Click a rope to send a pulse, or drag from it to aim a harder one."),
    (Tool::Reel, Icon::REEL, "Drag up and hold to reel the nearest rope in, or down to let it out."),
    (Tool::Tie, Icon::TIE, "Click to tie the nearest rope’s head to the pointer, and again to untie it."),
    (Tool::Select, Icon::SELECT, "Click to select and drag to move. The handles resize and turn."),
    (Tool::Rope, Icon::ROPE, "Drag to draw; Shift keeps it straight. End on a hook or weight to tie on."),
    (Tool::Anchor, Icon::ANCHOR, "Click a rope to pin it there, or empty space to add a hook."),
    (Tool::Weight, Icon::WEIGHT, "Click a rope to hang a weight on it, or empty space to add a loose one."),
    (Tool::Circle, Icon::CIRCLE, "Drag out from the centre to add a round obstacle."),
    (Tool::Box, Icon::BOX, "Drag from corner to corner to add a box."),
    (Tool::Polygon, Icon::POLYGON, "Click each corner. Click the first again, or press Enter, to close it."),
    (Tool::Wall, Icon::WALL, "Click toward an edge of the view to put a wall, floor or ceiling there."),
    (Tool::Player, Icon::PLAYER, "Click to place the player, on a rope to tie them to it. Arrow keys steer."),
];

impl Tool {
    /// Whether it edits the preset's scene, and does not play with the running one.
    pub fn builds(self) -> bool {
        !matches!(self, Self::Grab | Self::Cut | Self::Pluck | Self::Reel | Self::Tie)
    }

    pub(super) fn hint(self) -> &'static str {
        TOOLS.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.2)
    }

    pub(super) fn cursor(self, over_something: bool, pressed: bool) -> CursorIcon {
        match self {
            Self::Grab if pressed => CursorIcon::Grabbing,
            Self::Grab if over_something => CursorIcon::Grab,
            Self::Reel => CursorIcon::ResizeVertical,
            Self::Grab | Self::Tie | Self::Select => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        }
    }
}

pub(super) fn toolbar(ui: &mut Ui, cx: &mut Cx) {
    ui.spacing_mut().item_spacing.x = ((ui.available_width() - 17.0 * 24.0 - 9.0) / 18.0).clamp(0.0, 3.0).floor();
    let roomy = ui.available_width() >= 17.0 * 24.0 + 9.0;
    for (tool, icon, _) in TOOLS {
        if tool == Tool::Select {
            divider(ui);
        }
        Command::Tool(tool).icon_button(ui, cx, icon);
    }
    if roomy {
        from_right(ui, |ui| {
            Command::Fit.icon_button(ui, cx, Icon::FIT);
            Command::XRay.icon_button(ui, cx, Icon::SPRING);
            Command::Strain.icon_button(ui, cx, Icon::GAUGE);
        });
    }
}
