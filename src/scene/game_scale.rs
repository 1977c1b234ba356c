//! Rescaling as the commands and the window ask for it: by factors, or by what the game has.

use super::limits::POSITIVE;
use super::validate::number;
use super::{Invalid, Preset, Scene};

/// A preset's tile, in metres. It suits the built-in presets, whose player is about a tile high.
const TILE_METRES: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    /// So many times as large.
    Factor(f64),
    /// The side of a tile in px, in the preset and in the game.
    Tiles { from: f64, to: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pace {
    /// So many times as slow.
    Factor(f64),
    /// Whatever gives the game's gravity, in px/s².
    Gravity(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameScale {
    pub size: Size,
    pub pace: Pace,
    /// Leaves what came from the game as it is: `preview_only` obstacles, the level's art, the grid and a recording.
    pub keeps_level: bool,
}

impl Preset {
    /// The side in px of what stands for a tile, unless the user knows better.
    pub(crate) fn tile_size(&self) -> f64 {
        // With a level, the grid is the game's and says nothing of the ropes.
        let grid = self.scene.grid.filter(|_| self.scene.level.is_none());
        grid.unwrap_or(TILE_METRES * self.physics.pixels_per_metre)
    }
}

impl GameScale {
    /// How many times as large and as slow it makes a preset.
    pub fn factors(self, preset: &Preset) -> Result<(f64, f64), Invalid> {
        let size = match self.size {
            Size::Factor(size) => number("size", size, POSITIVE).map(|()| size)?,
            Size::Tiles { from, to } => {
                number("tile", from, POSITIVE).and(number("tile", to, POSITIVE)).map(|()| to / from)?
            }
        };
        match self.pace {
            Pace::Factor(time) => Ok((size, time)),
            Pace::Gravity(gravity) => Ok((size, preset.time_for_gravity(size, gravity)?)),
        }
    }

    pub fn apply_to(self, preset: &Preset) -> Result<Preset, Invalid> {
        let (size, time) = self.factors(preset)?;
        let mut new = preset.rescaled(size, time)?;
        if self.keeps_level {
            let level = new.scene.obstacles.iter_mut().zip(&preset.scene.obstacles).filter(|(_, old)| old.preview_only);
            level.for_each(|(obstacle, old)| obstacle.clone_from(old));
            let Scene { backdrop, level, grid, recording, .. } = preset.scene.clone();
            new.scene = Scene { backdrop, level, grid, recording, ..new.scene };
        }
        Ok(new)
    }
}
