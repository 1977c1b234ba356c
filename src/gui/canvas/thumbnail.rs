//! A small, still picture of a preset, a moment after it starts.

use std::time::Duration;

use eframe::egui::{Rect, Stroke, Ui};

use super::ropes::{Style, paint_ropes};
use super::scenery::Brush;
use crate::gui::figure::Figure;
use crate::gui::session::is_heavy;
use crate::gui::theme::Palette;
use crate::gui::view::{Projection, initial_area};
use crate::math::Area;
use crate::platform::clock::Stopwatch;
use crate::scene::Preset;
use crate::sim::World;

/// How long the scene runs first, so that ropes hang and swing as they will when it is opened.
const SECONDS: f64 = 0.6;
/// The most real time spent on that. A heavy scene is drawn at an earlier moment.
const TIME_LIMIT: Duration = Duration::from_millis(100);

/// How many of each kind of thing, and how many links of a rope, are worth drawing this small.
const MOST_THINGS: usize = 64;

pub struct Thumbnail {
    preset: Preset,
    figure: Figure,
    area: Area,
}

/// A preset that is being run for its thumbnail, a step at a time.
pub struct Posing {
    preset: Preset,
    world: World,
    spent: Duration,
}

impl Posing {
    pub fn new(preset: &Preset) -> Option<Self> {
        let mut world = World::new(preset).ok()?;
        if let Some(take) = &preset.take {
            world.play(take).ok()?;
        }
        Some(Self { preset: Preset { take: None, ..preset.clone() }, world, spent: Duration::ZERO })
    }

    /// False once there is no more to do.
    pub fn step(&mut self) -> bool {
        let started = Stopwatch::start();
        let is_wanted = self.world.time() < SECONDS && self.spent < TIME_LIMIT && !is_heavy(&self.world);
        let stepped = is_wanted && self.world.step().is_ok();
        self.spent += started.elapsed();
        stepped
    }
}

impl Thumbnail {
    pub fn of(Posing { preset, mut world, .. }: Posing) -> Option<Self> {
        world.set_blend(1.0).ok()?;
        let mut figure = Figure::of(&world);
        figure.ropes.truncate(MOST_THINGS);
        figure.anchors.truncate(MOST_THINGS);
        figure.weights.truncate(MOST_THINGS);
        figure.bodies.truncate(MOST_THINGS);
        figure.obstacles.truncate(MOST_THINGS);
        figure.zones.truncate(MOST_THINGS);
        for rope in figure.ropes.iter_mut().filter(|rope| rope.links.len() > MOST_THINGS) {
            let stride = rope.links.len().div_ceil(MOST_THINGS);
            rope.bends.clear();
            rope.points = rope.points.iter().copied().step_by(stride).collect();
            rope.links = rope.links.iter().copied().step_by(stride).take(rope.points.len() - 1).collect();
        }
        let area =
            if figure.ropes.is_empty() && figure.bodies.is_empty() { initial_area(&preset) } else { figure.bounds() };
        Some(Self { preset, figure, area })
    }

    pub fn paint(&self, ui: &Ui, rect: Rect) {
        let Self { preset, figure, area } = self;
        let brush = Brush {
            painter: &ui.painter_at(rect),
            projection: Projection::fitting(*area, rect, 4.0),
            palette: Palette::of(ui),
        };
        let Palette { solid, outline, text, accent, .. } = *brush.palette;
        brush.zones(figure);
        figure.obstacles.iter().for_each(|body| brush.body(body, solid, Stroke::new(0.8, outline)));
        paint_ropes(&brush, figure, (preset, &figure.ids), None, false, |_| Style::Sketch);
        figure.weights.iter().chain(&figure.bodies).for_each(|it| brush.body(&it.0, text, Stroke::NONE));
        figure.player.iter().for_each(|player| brush.body(player, accent, Stroke::new(1.0, accent)));
        for at in figure.joints.iter().filter_map(|joint| joint.fixed).take(MOST_THINGS) {
            brush.painter.circle_filled(brush.at(at), 1.4, brush.palette.strong);
        }
        brush.anchors(figure, 1.4, |_| true);
    }
}
