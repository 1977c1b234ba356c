//! Where obstacles abut or overlap and move as one, the buried parts of their outlines give no contact.

use super::context::StepContext;
use super::obstacle::{Obstacle, Obstacles};
use crate::math::Vec2;
use crate::scene::ObstacleId;
use crate::sim::tolerance::{SEAM, Scale};

/// How far a probe along a surface leans off it, so that rounding cannot decide which side it is on.
const LEAN: f64 = 1e-3;

/// Looks just beside one obstacle's outline for any other.
#[derive(Clone, Copy)]
pub struct Seams<'a> {
    obstacles: &'a Obstacles,
    obstacle: ObstacleId,
    /// When, as a share of the step.
    time: f64,
    scale: Scale,
}

impl<'a> Seams<'a> {
    /// `None` if the obstacle is the only one.
    #[inline]
    pub fn new(context: &StepContext<'a>, obstacle: ObstacleId, time: f64) -> Option<Self> {
        let StepContext { obstacles, scale, .. } = *context;
        (obstacles.list().len() > 1).then_some(Self { obstacles, obstacle, time, scale })
    }

    fn probe(&self, surface: Vec2, direction: Vec2) -> bool {
        // One that is only passing by covers nothing, since it could push a rope through the gap.
        let moves_along = |other: &Obstacle| {
            let own =
                self.obstacles.list().find(self.obstacle).map_or(Vec2::ZERO, |own| own.travel_at(surface, self.time));
            own.distance(other.travel_at(surface, self.time)) <= self.scale.px(SEAM)
        };
        let point = surface + direction * self.scale.px(SEAM);
        self.obstacles.any_contains(point, self.time, |other| other.id != self.obstacle && moves_along(other))
    }

    /// Whether a place on a face is covered.
    pub fn bury_face(&self, surface: Vec2, normal: Vec2) -> bool {
        self.probe(surface, normal)
    }

    /// Whether another surface rises toward a node from the corner that it touches, and so is nearer to it.
    pub fn bury_corner(&self, surface: Vec2, normal: Vec2) -> bool {
        [normal.perp(), -normal.perp()].into_iter().any(|across| self.probe(surface, across + normal * LEAN))
    }

    /// Whether a corner no longer sticks out, because another obstacle carries one of its edges straight on,
    /// or others cover both.
    pub fn flatten(&self, obstacle: &Obstacle, corner: usize, at: Vec2) -> bool {
        let edges =
            obstacle.contour.corners().edges_at(corner).map(|edge| obstacle.turned(edge, self.time).direction());
        let [Some(into), Some(out)] = edges else { return false };
        let carried_on = || self.probe(at, into + into.perp() * LEAN) || self.probe(at, out.perp() * LEAN - out);
        let covered = || self.probe(at, -into - into.perp() * LEAN) && self.probe(at, out - out.perp() * LEAN);
        carried_on() || covered()
    }
}
