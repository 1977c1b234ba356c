//! The grid that is drawn behind the scene, and that things snap to.

use crate::analysis::round_step;
use crate::gui::widgets::Units;
use crate::math::Vec2;
use crate::scene::Scene;

/// About how wide a cell is that follows the zoom, and the least width at which lines are drawn, in points.
const CELL_POINTS: (f64, f64) = (44.0, 8.0);

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub origin: Vec2,
    /// In px.
    pub cell: f64,
}

impl Grid {
    /// The scene's own grid, or else one whose cell is a round number of the unit that is shown.
    pub fn of(scene: &Scene, zoom: f64, units: Units) -> Self {
        let unit = units.factor("px");
        let origin = scene.level.as_ref().map_or(Vec2::ZERO, |level| level.at);
        match scene.grid {
            Some(cell) => Self { origin, cell },
            None => Self { origin: Vec2::ZERO, cell: unit * round_step(CELL_POINTS.0 / zoom / unit) },
        }
    }

    /// With every other line left out, as often as it takes to tell them apart.
    pub fn thinned(self, zoom: f64) -> Self {
        Self { cell: self.cell * (CELL_POINTS.1 / (self.cell * zoom)).log2().ceil().max(0.0).exp2(), ..self }
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        let cells = (point - self.origin) / self.cell;
        self.origin + Vec2::new(cells.x.round(), cells.y.round()) * self.cell
    }
}
