//! The Scene tab's rows for the user's own game: its level, its grid and a recording.

use std::path::Path;

use eframe::egui::{Button, Ui};

use super::fields::{self, POSITIVE, optional};
use crate::gui::commands::Command;
use crate::gui::request::{Cx, Request};
use crate::gui::widgets::{quantity, row};

/// The cell of a grid that has just been switched on, in px.
const FIRST_CELL: f64 = 16.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let scene = &cx.document.preset().scene;
    row(ui, "Level", |ui| {
        let has_level = scene.level.is_some() || scene.obstacles.iter().any(|obstacle| obstacle.imported);
        if has_level && ui.button("Remove").accessible_name("Remove the level").clicked() {
            cx.change("Remove the level", |content| content.remove_level());
        }
        let Some(level) = &scene.level else { return Command::ImportLevel.button(ui, cx, "Import…") };
        let name = Path::new(&level.path).file_name().unwrap_or_default().to_string_lossy();
        let again = ui.add(Button::new(name).truncate()).accessible_name("Import the level again");
        if again.on_hover_text("Read it again, pick other layers, or move it.").clicked() {
            cx.ask(Request::ImportAgain(cx.document.folder().unwrap_or(Path::new("")).join(&level.path)));
        }
    });
    let mut grid = scene.grid;
    optional(ui, "Fixed grid", &mut grid, FIRST_CELL, |ui, cell| {
        quantity(ui, "Grid cell", cell, POSITIVE, "px");
        fields::unit(ui, "px");
        Command::Snap.button(ui, cx, "Snap");
    });
    if grid != scene.grid {
        cx.change_scene("Change the grid", move |scene| scene.grid = grid);
    }
    row(ui, "Recording", |ui| {
        if scene.recording.is_some() && ui.button("Remove").accessible_name("Remove the recording").clicked() {
            cx.change_scene("Remove the recording", |scene| scene.recording = None);
        }
        let name = scene.recording.as_ref().map_or("Load a CSV…", |recording| &recording.name);
        if ui.add(Button::new(name).truncate()).accessible_name("Load a recording").clicked() {
            cx.ask(Command::LoadRecording);
        }
    });
}
