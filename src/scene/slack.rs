//! The starting path of a rope that has slack between two points.
//!
//! It is a parabola, lowered from the straight line between the points until it is long enough. Each point stops
//! where it meets the level. Slack that is left when nothing can go lower lies in waves on top of the level.

use super::level::Level;
use super::path::{length_of, without_collinear};
use crate::math::Vec2;

/// The level is probed about this often along the straight line, in px, and within these bounds in all.
const PROBE_SPACING: f64 = 2.0;
const PROBES: (f64, f64) = (64.0, 512.0);
/// A probe that runs along a surface stops after this many steps.
const MAX_PROBE_STEPS: usize = 256;
/// The length of a wave of spare rope, in links.
const WAVE_LINKS: f64 = 8.0;

pub(crate) struct Slack {
    pub from: Vec2,
    pub to: Vec2,
    pub length: f64,
    /// The unit vector along which the rope sags.
    pub sag: Vec2,
    /// The rope's radius, and the length of one link.
    pub radius: f64,
    pub link: f64,
}

/// A parabola from 0 to 0 that is 1 at half way.
fn arch(height: f64, share: f64) -> f64 {
    4.0 * height * share * (1.0 - share)
}

impl Slack {
    /// A rope that meets nothing is laid in `pieces` straight pieces. One that is too short to sag is straight.
    pub fn path(&self, level: &Level, pieces: usize) -> Vec<Vec2> {
        let span = self.from.distance(self.to);
        if self.length <= span {
            return vec![self.from, self.to];
        }
        let free_sag = self.fit(pieces, |sag, _, share| arch(sag, share));
        let probes = (span / PROBE_SPACING).clamp(PROBES.0, PROBES.1) as usize;
        // The margin covers a corner that lies between two probes.
        let margin = 1.5 * self.radius + span.max(self.link) / probes as f64;
        let room = self.room_below(level, probes, margin);
        if (1..probes).all(|probe| arch(free_sag, probe as f64 / probes as f64) <= room[probe]) {
            return self.curve(pieces, |_, share| arch(free_sag, share));
        }
        let lowered = |sag, probe: usize, share| arch(sag, share).min(room[probe]);
        let sag = self.fit(probes, lowered);
        let resting = self.curve(probes, |probe, share| lowered(sag, probe, share));
        if sag < self.length {
            return without_collinear(&resting);
        }
        let headroom: Vec<_> = resting.iter().map(|&at| self.travel(level, at, -self.sag, margin)).collect();
        let waves = (span / (WAVE_LINKS * self.link)).round().clamp(1.0, probes as f64 / 8.0).floor();
        let heaped = |height, probe: usize, share: f64| {
            lowered(sag, probe, share) - arch(height, (waves * share).fract()).min(headroom[probe])
        };
        let height = self.fit(probes, heaped);
        without_collinear(&self.curve(probes, |probe, share| heaped(height, probe, share)))
    }

    /// `depth` says how far below the straight line a point is, given its number and its share of the way along.
    fn curve(&self, pieces: usize, depth: impl Fn(usize, f64) -> f64) -> Vec<Vec2> {
        let inner = (1..pieces).map(|point| {
            let share = point as f64 / pieces as f64;
            self.from.lerp(self.to, share) + self.sag * depth(point, share)
        });
        [self.from].into_iter().chain(inner).chain([self.to]).collect()
    }

    /// Finds the size of `depth` at which the curve is as long as the rope. It is at most the rope's length.
    fn fit(&self, pieces: usize, depth: impl Fn(f64, usize, f64) -> f64) -> f64 {
        let (mut short, mut long) = (0.0, self.length);
        for _ in 0..60 {
            let size = 0.5 * (short + long);
            let length = length_of(&self.curve(pieces, |point, share| depth(size, point, share)));
            *(if length < self.length { &mut short } else { &mut long }) = size;
        }
        long
    }

    /// How far each point of the straight line can be lowered. Where the line runs through a solid, the point has to
    /// rise over it, and its room is below 0. That does not apply to a solid in which the rope ends.
    fn room_below(&self, level: &Level, probes: usize, margin: f64) -> Vec<f64> {
        let line = self.curve(probes, |_, _| 0.0);
        let line: Vec<_> = line.into_iter().map(|at| (at, level.clearance(at).distance)).collect();
        let mut room = Vec::with_capacity(line.len());
        for run in line.chunk_by(|a, b| (a.1 < margin) == (b.1 < margin)) {
            let is_at_an_end = room.is_empty() || room.len() + run.len() == line.len();
            let is_crossing = !is_at_an_end && run.iter().any(|&(_, distance)| distance < 0.0);
            room.extend(run.iter().map(|&(at, distance)| {
                if is_crossing {
                    return -self.way_out(level, at, -self.sag, margin).unwrap_or(0.0);
                }
                let buried = if distance < -margin { self.way_out(level, at, self.sag, margin) } else { None };
                buried.map_or_else(
                    || self.travel(level, at, self.sag, margin),
                    |buried| buried + self.travel(level, at + self.sag * buried, self.sag, margin),
                )
            }));
        }
        room
    }

    /// How far a point can go before it closes to about `margin` of a surface. It may leave one that it starts near.
    fn travel(&self, level: &Level, from: Vec2, heading: Vec2, margin: f64) -> f64 {
        let (mut gone, mut distance) = (0.0, level.clearance(from).distance);
        for _ in 0..MAX_PROBE_STEPS {
            let next = self.length.min(gone + (distance - margin).max(0.5 * margin));
            let ahead = level.clearance(from + heading * next).distance;
            if next == gone || ahead < (0.75 * margin).min(distance - 1e-9) {
                break;
            }
            (gone, distance) = (next, ahead);
        }
        gone
    }

    /// How far a point must go to be clear of the level, unless that is further than the rope is long.
    fn way_out(&self, level: &Level, from: Vec2, heading: Vec2, margin: f64) -> Option<f64> {
        let mut gone = 0.0;
        for _ in 0..MAX_PROBE_STEPS {
            let distance = level.clearance(from + heading * gone).distance;
            if distance >= 0.75 * margin {
                return (gone <= self.length).then_some(gone);
            }
            gone += margin - distance;
        }
        None
    }
}
