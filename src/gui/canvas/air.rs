//! Painting what moves or lifts a rope without touching it: the wind, and zones.
//!
//! Motion is shown by streaks. Each is a function of the world's time alone, so they pause and rewind with it.

use eframe::egui::{Color32, Stroke};

use super::scenery::Brush;
use crate::gui::figure::{Figure, ZoneFigure};
use crate::math::{Area, Vec2};
use crate::sim::World;

/// The least distance between streaks, in points.
const SPACING: f64 = 34.0;
/// The length of a streak in the strongest wind, in points.
const LENGTH: f64 = 30.0;
/// The share of that length that a streak of a zone's flow has.
const FLOW_SHARE: f64 = 0.6;
/// The most rows, and the most columns, of streaks.
const MAX_CELLS: usize = 120;
/// With more zones than this, their flow is not drawn.
const MAX_FLOWING_ZONES: usize = 32;

impl Brush<'_> {
    /// Points that are scattered evenly over an area, and that all move by `drift`.
    fn scatter(&self, area: Area, drift: Vec2) -> impl Iterator<Item = Vec2> + use<> {
        // A power of two, so that the points stay where they are during most of a zoom.
        let spacing = (SPACING / self.projection.zoom).log2().ceil().exp2();
        let cells = move |from: f64, to: f64| ((from / spacing).floor() as i64..=(to / spacing) as i64).take(MAX_CELLS);
        let (min, max) = (area.min - drift, area.max - drift);
        cells(min.y, max.y).flat_map(move |row| {
            cells(min.x, max.x).map(move |column| {
                // Multiples of irrational numbers put each point at its own place in its cell.
                let (x, y) = (column as f64, row as f64);
                let within = Vec2::new((0.618_034 * y).rem_euclid(1.0), (0.414_214 * x + 0.2 * y).rem_euclid(1.0));
                drift + (Vec2::new(x, y) + within) * spacing
            })
        })
    }

    fn tail_of(&self, head: Vec2, share: Vec2) -> Vec2 {
        head - share * (LENGTH / self.projection.zoom)
    }

    /// `share` is a velocity over the greatest that is shown. A faster streak is longer and brighter.
    fn streak(&self, at: Vec2, share: Vec2, ink: Color32) {
        let tail = self.tail_of(at, share);
        let ink = ink.gamma_multiply(share.dot(share).min(1.0) as f32);
        self.painter.line_segment([self.at(tail), self.at(at)], Stroke::new(1.0, ink.gamma_multiply(0.6)));
        self.painter.line_segment([self.at(at.lerp(tail, 0.3)), self.at(at)], Stroke::new(1.3, ink));
    }

    /// The streaks drift with the mean wind, and a gust passes through them as a bright band.
    pub fn wind(&self, world: &World) {
        let physics = world.physics();
        let strongest = physics.wind.abs() + physics.gust;
        if strongest > 0.0 {
            // A steady wind is the same everywhere, so it needs to catch the eye less.
            let ink = self.palette.outline.gamma_multiply(if physics.gust > 0.0 { 1.0 } else { 0.5 });
            let points = self.scatter(self.projection.area(), Vec2::new(physics.wind * world.time(), 0.0));
            let room = Brush { painter: &self.painter.with_clip_rect(self.room(world.walls())), ..*self };
            points.for_each(|at| room.streak(at, world.wind_at(at) / strongest, ink));
        }
    }

    fn zone_colour(&self, zone: &ZoneFigure) -> Color32 {
        if zone.is_liquid { self.palette.water } else { self.palette.weak }
    }

    pub fn zones(&self, figure: &Figure) {
        for zone in &figure.zones {
            let ink = self.zone_colour(zone);
            self.body(&zone.body, ink.gamma_multiply(0.14), Stroke::new(1.0, ink.gamma_multiply(0.6)));
        }
    }

    pub fn flows(&self, figure: &Figure, time: f64) {
        if figure.zones.len() > MAX_FLOWING_ZONES {
            return;
        }
        let view = self.projection.area();
        for zone in &figure.zones {
            let (Some(heading), Area { min, max }) = (zone.flow.direction(), zone.body.bounds()) else { continue };
            let seen = Area {
                min: Vec2::new(min.x.max(view.min.x), min.y.max(view.min.y)),
                max: Vec2::new(max.x.min(view.max.x), max.y.min(view.max.y)),
            };
            let share = heading * FLOW_SHARE;
            let fits = |&at: &Vec2| [at, self.tail_of(at, share)].iter().all(|&end| zone.body.distance_to(end) == 0.0);
            self.scatter(seen, zone.flow * time)
                .filter(fits)
                .for_each(|at| self.streak(at, share, self.zone_colour(zone)));
        }
    }
}
