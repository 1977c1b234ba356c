//! Picking a level's solid layers, and where it goes.

use std::path::{Path, PathBuf};

use eframe::egui::{ScrollArea, Ui};

use crate::document::{Content, Item, Side};
use crate::gui::storage::{GivenFiles, read_import};
use crate::gui::view::initial_area;
use crate::gui::widgets::{Tone, Units, banner, choice, note, quantity, row};
use crate::import::{ImportError, Imported, Map, find_open_place, is_beside, is_buried};
use crate::math::Vec2;
use crate::scene::limits::{ANY, POSITIVE};
use crate::scene::{Invalid, LevelFile, Preset, Scene, Walls};

/// A level with more layers than this lists only the first.
const MAX_LISTED: usize = 500;

pub struct LevelForm {
    pub path: PathBuf,
    /// In a browser, the files that came with it. None is stored until the level is imported.
    pub given: GivenFiles,
    map: Map,
    layer_names: Vec<String>,
    level: LevelFile,
    solids: Result<Imported, ImportError>,
    is_buried: bool,
    /// Whether the walls and obstacles that the scene came with are deleted.
    clears_scene: bool,
}

impl LevelForm {
    /// `level` has the choices to start from. With `is_new`, a level that would bury the ropes, or lie beside them, is moved.
    pub fn new(
        path: &Path,
        given: GivenFiles,
        mut level: LevelFile,
        is_new: bool,
        preset: &Preset,
    ) -> Result<Self, ImportError> {
        let read = |path: &Path| read_import(&given, path);
        // The room that was picked last time may have been renamed since.
        let map =
            Map::open(path, &level.room, &read).or_else(|error| match std::mem::take(&mut level.room).is_empty() {
                true => Err(error),
                false => Map::open(path, "", &read),
            })?;
        level.layers = map.pick_layers(&level.layers);
        let (layer_names, solids) = (map.layer_names(), map.solids(&level.layers, level.scale));
        if let (Err(error), []) = (&solids, &layer_names[..]) {
            return Err(error.clone());
        }
        let mut form = Self {
            path: path.to_owned(),
            given,
            map,
            layer_names,
            level,
            solids,
            is_buried: false,
            clears_scene: false,
        };
        form.check_place(&preset.scene);
        if is_new && (form.is_buried || form.solids.as_ref().is_ok_and(|solids| is_beside(&preset.scene, solids))) {
            form.place_round_ropes(preset);
        }
        Ok(form)
    }

    fn check_place(&mut self, scene: &Scene) {
        self.is_buried = self.solids.as_ref().is_ok_and(|solids| is_buried(scene, solids, self.level.at));
    }

    fn place_round_ropes(&mut self, preset: &Preset) {
        let bare = Scene { obstacles: Vec::new(), walls: Walls::default(), view: None, ..preset.scene.clone() };
        let room = initial_area(&Preset::new(preset.physics, bare));
        self.level.at =
            self.solids.as_ref().map_or(self.level.at, |solids| find_open_place(&preset.scene, solids, room));
        self.check_place(&preset.scene);
    }

    /// False while it cannot be imported.
    pub fn show(&mut self, ui: &mut Ui, preset: &Preset) -> bool {
        let before = self.level.clone();
        self.fields(ui, preset);
        if self.level.room != before.room {
            match Map::open(&self.path, &self.level.room, &|path| read_import(&self.given, path)) {
                Ok(map) => {
                    (self.level.layers, self.layer_names) = (map.pick_layers(&self.level.layers), map.layer_names());
                    self.solids = map.solids(&self.level.layers, self.level.scale);
                    self.map = map;
                }
                Err(error) => self.solids = Err(error),
            }
        } else if (&self.level.layers, self.level.scale) != (&before.layers, before.scale) {
            self.solids = self.map.solids(&self.level.layers, self.level.scale);
        }
        if self.level != before {
            self.check_place(&preset.scene);
        }
        match &self.solids {
            Ok(_) if self.is_buried => {
                banner(ui, Tone::Warning, "A rope or its load would start inside the level.", &[]);
            }
            Ok(solids) => {
                let count = solids.obstacles.len();
                let plural = if count == 1 { "" } else { "s" };
                note(ui, format!("It makes {count} obstacle{plural}, which an export to an engine leaves out."));
            }
            Err(error) => {
                banner(ui, Tone::Error, &error.cause, &[]);
            }
        }
        self.solids.is_ok()
    }

    fn fields(&mut self, ui: &mut Ui, preset: &Preset) {
        if self.map.rooms.len() > 1 {
            let rooms = self.map.rooms.iter().map(|room| (room.clone(), room.as_str()));
            let rooms = Vec::from_iter([(String::new(), "All of them")].into_iter().chain(rooms));
            row(ui, "Level", |ui| choice(ui, "Level of the project", &mut self.level.room, &rooms));
        }
        ScrollArea::vertical().max_height(ui.content_rect().height() / 4.0).show(ui, |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing.y = 2.0;
            for name in self.layer_names.iter().take(MAX_LISTED) {
                let mut is_solid = self.level.layers.contains(name);
                if ui.checkbox(&mut is_solid, if name.is_empty() { "(no name)" } else { name }).changed() {
                    self.level.layers.retain(|other| other != name);
                    self.level.layers.extend(is_solid.then(|| name.clone()));
                }
            }
        });
        let unit = Units::of(ui).name("px");
        row(ui, "One pixel is", |ui| {
            quantity(ui, "Level’s scale", &mut self.level.scale, POSITIVE, "px");
            note(ui, unit);
        });
        row(ui, "Origin", |ui| {
            quantity(ui, "Level’s origin x", &mut self.level.at.x, ANY, "px");
            quantity(ui, "Level’s origin y", &mut self.level.at.y, ANY, "px");
            note(ui, unit);
        });
        row(ui, "", |ui| {
            if ui
                .button("Round the ropes")
                .on_hover_text("Move the level so that the ropes hang in the open.")
                .clicked()
            {
                self.place_round_ropes(preset);
            }
            if ui.button("At 0, 0").on_hover_text("Keep the game’s own coordinates.").clicked() {
                self.level.at = Vec2::ZERO;
            }
        });
        if preset.scene.walls != Walls::default() || preset.scene.obstacles.iter().any(|it| !it.imported) {
            ui.checkbox(&mut self.clears_scene, "Delete the scene’s own walls and obstacles");
        }
    }

    /// Puts the level in place of any earlier one.
    pub fn apply(&self, content: &mut Content) -> Result<(), Invalid> {
        let Ok(solids) = &self.solids else { return Ok(()) };
        content.remove_level();
        if self.clears_scene {
            let obstacles = (0..content.preset.scene.obstacles.len()).map(Item::Obstacle);
            content.remove_all(obstacles.chain(Side::ALL.map(Item::Wall)));
        }
        solids.add_to(&mut content.preset.scene, self.level.clone())
    }
}
