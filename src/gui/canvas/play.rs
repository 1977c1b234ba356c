//! The tools that play with the running scene. They only send actions, so all that they do can be recorded.

use std::collections::VecDeque;

use eframe::egui::{Align2, Stroke, vec2};

use super::Touch;
use super::figure::{Figure, Spot};
use super::scenery::Brush;
use super::tool::Tool;
use crate::gui::request::{Cx, Request};
use crate::gui::theme::NUMBER;
use crate::math::Vec2;
use crate::scene::Action;

/// How near a rope the pointer must be, in points.
pub const REACH: f64 = 18.0;
/// A throw takes the pointer's mean velocity over this many seconds.
const THROW_SECONDS: f64 = 0.06;
/// The speed of a pluck made with a click, in px/s, and that added by each pixel of a drag.
const PLUCK: (f64, f64) = (700.0, 10.0);
/// Reeling speed in px/s for each pixel dragged.
const REEL: f64 = 2.0;

pub enum Play {
    /// With the times and places that the pointer has lately passed.
    Hold(VecDeque<(f64, Vec2)>),
    Cut(Vec<Vec2>),
    Pluck(Spot),
    Reel {
        rope: usize,
        from: Vec2,
        speed: f64,
    },
}

/// The nearest place on the rope of any variant on show.
pub fn nearest(figures: &[&Figure], at: Vec2, reach: f64) -> Option<Spot> {
    figures.iter().filter_map(|figure| figure.spot(at, reach)).min_by(|a, b| a.gap.total_cmp(&b.gap))
}

impl Play {
    pub fn press(tool: Tool, touch: Touch, figures: &[&Figure], cx: &mut Cx) -> Option<Self> {
        let Touch { at, zoom, time, .. } = touch;
        let spot =
            nearest(figures, at, if matches!(tool, Tool::Reel | Tool::Tie) { f64::INFINITY } else { REACH / zoom });
        let (play, action) = match tool {
            Tool::Grab => {
                let weight = figures.iter().find_map(|figure| figure.weight_at(at, 4.0 / zoom));
                let grab = spot.map(|spot| Action::Grab { rope: spot.node.rope, along: spot.along });
                let action = weight.map(|weight| Action::GrabWeight { weight }).or(grab).unwrap_or(Action::Press);
                (Some(Self::Hold([(time, at)].into())), Some(action))
            }
            Tool::Cut => (Some(Self::Cut(vec![at])), None),
            Tool::Pluck => (Some(Self::Pluck(spot?)), None),
            Tool::Reel => (Some(Self::Reel { rope: spot?.node.rope, from: at, speed: 0.0 }), None),
            _ => {
                let tied = cx.session.tied_rope();
                (None, Some(Action::Tie { rope: tied.or(spot.map(|spot| spot.node.rope))?, tied: tied.is_none() }))
            }
        };
        cx.ask(Request::Begin);
        if let Some(action) = action {
            cx.ask(Action::Point { to: at, seconds: 0.0 });
            cx.ask(action);
        }
        play
    }

    pub fn drag(&mut self, Touch { at, zoom, time, .. }: Touch, cx: &mut Cx) {
        match self {
            Self::Hold(trail) => {
                trail.push_back((time, at));
                while trail.len() > 2 && trail[1].0 <= time - THROW_SECONDS {
                    trail.pop_front();
                }
                cx.ask(Request::Point(at));
            }
            Self::Cut(trail) => {
                if let Some(&from) = trail.last().filter(|from| from.distance(at) * zoom > 3.0) {
                    cx.ask(Action::Cut { from, to: at });
                    trail.push(at);
                }
            }
            Self::Pluck(_) => {}
            Self::Reel { rope, from, speed } => {
                let wanted = ((at.y - from.y) * REEL).round();
                if std::mem::replace(speed, wanted) != wanted {
                    cx.ask(Action::Reel { rope: *rope, speed: wanted });
                }
            }
        }
    }

    /// `finished` is false when the gesture was called off.
    pub fn release(self, Touch { at, zoom, time, .. }: Touch, finished: bool, figures: &[&Figure], cx: &mut Cx) {
        match self {
            Self::Hold(trail) => {
                let (then, there) = trail[0];
                let moving = finished && time > then;
                let velocity = if moving { (at - there) / ((time - then) * cx.session.speed) } else { Vec2::ZERO };
                cx.ask(Action::Release { velocity: Some(Vec2::new(velocity.x.round(), velocity.y.round())) });
            }
            Self::Cut(trail) if finished && trail.len() == 1 => {
                if let Some(spot) = nearest(figures, at, REACH / zoom) {
                    let across = spot.heading.perp() * (REACH / zoom);
                    // Just short of the spot, since a cut through a node itself might part both its links.
                    let middle = spot.at - spot.heading * 0.01;
                    cx.ask(Action::Cut { from: middle - across, to: middle + across });
                }
            }
            Self::Pluck(spot) if finished => {
                let pull = at - spot.at;
                let across = spot.heading.perp() * if spot.heading.x > 0.0 { -1.0 } else { 1.0 };
                let velocity = if pull.length() * zoom > 1.5 * REACH { pull * PLUCK.1 } else { across * PLUCK.0 };
                cx.ask(Action::Pluck { rope: spot.node.rope, along: spot.along, velocity });
            }
            Self::Reel { rope, .. } => cx.ask(Action::Reel { rope, speed: 0.0 }),
            Self::Cut(_) | Self::Pluck(_) => {}
        }
    }

    pub fn paint(&self, brush: &Brush, at: Vec2) {
        let accent = brush.palette.accent;
        match self {
            Self::Hold(_) => brush.ring(at, 9.0, accent),
            Self::Cut(trail) => brush.dashed(trail.iter().rev().take(40).copied(), brush.palette.error),
            Self::Pluck(spot) => {
                brush.painter.arrow(brush.at(spot.at), brush.at(at) - brush.at(spot.at), Stroke::new(1.5, accent))
            }
            Self::Reel { from, speed, .. } => {
                brush.dashed([*from, Vec2::new(from.x, at.y)], accent);
                let text = format!("{} {} px/s", if *speed < 0.0 { "in" } else { "out" }, speed.abs());
                brush.painter.text(brush.at(at) + vec2(14.0, 0.0), Align2::LEFT_CENTER, text, NUMBER, accent);
            }
        }
    }
}
