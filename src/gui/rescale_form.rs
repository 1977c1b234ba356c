//! The fields of the dialog Rescale to my game.

use std::ops::RangeInclusive;

use eframe::egui::Ui;

use super::widgets::{Tone, banner, note, quantity, row, segmented, short, switch};
use crate::params::Physics;
use crate::scene::limits::{ANY, POSITIVE};
use crate::scene::{GameScale, Pace, Preset, Scene, Size};

const USUAL_TILE: f64 = 16.0;

pub struct RescaleForm {
    is_by_factors: bool,
    /// The side of a tile in the preset, and in the game.
    tiles: (f64, f64),
    /// The game's. Until it is typed, the pace stays as it is.
    gravity: Option<f64>,
    /// Size and time.
    factors: (f64, f64),
    /// `None` if there is no level.
    keeps_level: Option<bool>,
    /// The preset's tuning alone, which is quick to rescale in every frame.
    tuning: Preset,
}

fn field(ui: &mut Ui, label: &str, value: &mut f64, range: RangeInclusive<f64>, unit: &str, help: &str) {
    row(ui, label, |ui| {
        // Always in pixels, since the length of a metre is what is about to change.
        quantity(ui, label, value, range, "");
        ui.weak(format!("{unit}{help}"));
    });
}

impl RescaleForm {
    pub fn new(preset: &Preset) -> Self {
        Self {
            is_by_factors: false,
            tiles: (preset.tile_size(), preset.scene.grid.unwrap_or(USUAL_TILE)),
            gravity: None,
            factors: (1.0, 1.0),
            keeps_level: preset.scene.obstacles.iter().any(|obstacle| obstacle.preview_only).then_some(true),
            tuning: Preset::new(preset.physics, Scene::default()),
        }
    }

    pub fn scale(&self) -> GameScale {
        let (size, pace) = match (self.is_by_factors, self.tiles) {
            (true, _) => (Size::Factor(self.factors.0), Pace::Factor(self.factors.1)),
            (false, (from, to)) => (Size::Tiles { from, to }, self.gravity.map_or(Pace::Factor(1.0), Pace::Gravity)),
        };
        GameScale { size, pace, keeps_level: self.keeps_level == Some(true) }
    }

    /// Shows the fields and what they come to. False if that is out of range.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        segmented(ui, &mut self.is_by_factors, &[(false, "Tiles and gravity"), (true, "Size and pace")]);
        if self.is_by_factors {
            field(ui, "Size", &mut self.factors.0, POSITIVE, "", "times as large");
            field(ui, "Time", &mut self.factors.1, POSITIVE, "", "times as slow");
        } else {
            field(ui, "Your tile", &mut self.tiles.1, POSITIVE, "px", "");
            field(ui, "A tile here", &mut self.tiles.0, POSITIVE, "px", ", which becomes one of yours");
            if self.tuning.physics.gravity != 0.0 {
                let shown = self.gravity.unwrap_or(self.tuning.physics.gravity * self.tiles.1 / self.tiles.0);
                let mut gravity = shown;
                field(ui, "Your gravity", &mut gravity, ANY, "px/s²", ", which sets the pace");
                self.gravity = (gravity != shown).then_some(gravity).or(self.gravity);
            }
        }
        if let Some(keeps_level) = &mut self.keeps_level {
            row(ui, "Keep the level", |ui| {
                switch(ui, "Keep the level", keeps_level);
                ui.weak("as it is, at your game’s size");
            });
        }
        let scale = self.scale();
        match scale.factors(&self.tuning).and_then(|factors| Ok((factors, scale.apply_to(&self.tuning)?))) {
            Ok(((size, time), Preset { physics: Physics { gravity, step_hz, .. }, .. })) => {
                let [size, time, gravity, rate] = [size, time, gravity, step_hz].map(short);
                note(
                    ui,
                    format!("Size × {size}, time × {time}: gravity is {gravity} px/s², at {rate} steps a second."),
                );
                true
            }
            Err(fault) => {
                banner(ui, Tone::Error, &fault.to_string(), &[]);
                false
            }
        }
    }
}
