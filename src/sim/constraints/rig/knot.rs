//! An attachment whose ends do not slide: a knot or a hinge.
//!
//! It is a spring of no length, far stiffer than anything near it. With the gap g from end a to end b:
//!
//! ```text
//! force on b = −K·(g − offset)
//! ```
//!
//! So repeated attachments share their load evenly. The offset is 0 once the ends have met, and shrinks until then.
//! If that would take too much force, K is made just so stiff that an end which cannot come at all is pulled with the
//! greatest force that is allowed, and the offset waits for it.

use super::place::{Layout, Place};
use crate::math::Vec2;
use crate::sim::collision::{Jacobian, Term, apply};
use crate::sim::constraints::constraint::Island;
use crate::sim::constraints::energy_budget::{EnergyBudget, WORK_MARGIN};
use crate::sim::constraints::matrix::{Matrix, Row};
use crate::sim::constraints::trial::Trial;
use crate::sim::dynamics::Draw;
use crate::sim::tolerance::{EASE_ACCELERATION, JOINT_ERROR};

/// Ends are drawn together with at most [`EASE_ACCELERATION`] and this many times gravity, on all of the island;
const DRAW_GRAVITIES: f64 = 3.0;
/// and this many times its greatest tension, so that a rope is stretched as far as it must be.
const DRAW_TENSIONS: f64 = 4.0;
/// An end that takes this share of that force is stuck.
const STUCK: f64 = 0.9;

#[derive(Clone, Copy, Debug)]
pub struct Knot {
    /// Its place among the attachments.
    pub attachment: usize,
    places: [Place; 2],
    /// Of g.
    jacobian: Jacobian<4>,
    /// K
    stiffness: f64,
    /// While the ends are drawn together: the greatest force, and the K that gives it.
    limit: Option<(f64, f64)>,
    /// It has that K.
    is_soft: bool,
    /// At the end of the substep.
    draw: Draw,
    /// The offset, with any error that is overlooked.
    target: Vec2,
    /// g at the start, and how far that was from what the last solve gave.
    gap_from: Vec2,
    error_from: Vec2,
    /// g as the latest solve has it.
    gap: Vec2,
    force_from: Vec2,
    pub force: Vec2,
}

impl Knot {
    pub fn new(index: usize, places: [Place; 2], layout: &Layout, island: &Island, trial: &Trial) -> Self {
        let (attachment, scale, seconds) =
            (&island.objects.attachments[index], island.context.scale, island.substep.seconds);
        let (force, draw) = (attachment.force, attachment.draw.after(seconds, scale));
        let gap_from = places[1].start(trial) - places[0].start(trial);
        let mut knot = Self {
            attachment: index,
            places,
            jacobian: Jacobian::default(),
            stiffness: layout.stiffness(trial, places),
            limit: None,
            is_soft: false,
            draw,
            target: draw.offset,
            gap_from,
            error_from: gap_from - attachment.draw.offset,
            gap: gap_from,
            force_from: force,
            force,
        };
        knot.error_from += force / knot.stiffness;
        if !attachment.draw.is_done() {
            let tension = trial.spans.iter().map(|span| span.tension).fold(0.0, f64::max);
            let acceleration = scale.px(EASE_ACCELERATION) + DRAW_GRAVITIES * island.context.gravity.length();
            let max = layout.mass * acceleration + DRAW_TENSIONS * tension;
            knot.limit = Some((max, knot.stiffness.min(max / draw.offset.distance(attachment.draw.offset))));
            if attachment.draw.is_held_back {
                knot.soften();
            }
        }
        knot
    }

    fn soften(&mut self) {
        (self.stiffness, self.is_soft) = (self.limit.map_or(self.stiffness, |(_, soft)| soft), true);
    }

    /// See `Links::overlook_errors`.
    pub fn overlook_errors(&mut self, share: f64) {
        self.target += self.error_from * share;
    }

    fn force_at(&self, gap: Vec2) -> Vec2 {
        (self.target - gap) * self.stiffness
    }

    fn measured_gap(&self, trial: &Trial) -> Vec2 {
        self.places[1].at(trial) - self.places[0].at(trial)
    }

    pub fn prepare(&mut self, trial: &Trial) {
        let [a, b] = [self.places[0].linearise(trial), self.places[1].linearise(trial)];
        (self.jacobian, self.gap) = (a.terms_to(&b, Term::WORLD[0]), b.at - a.at);
    }

    pub fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
        matrix.add_spring(&self.jacobian, self.force_at(self.gap), Vec2::new(self.stiffness, self.stiffness));
        self.places[0].add_turning_stiffness(trial, matrix, -self.force);
        self.places[1].add_turning_stiffness(trial, matrix, self.force);
    }

    fn gap_after(&self, correction: &[Row<f64>]) -> Vec2 {
        self.gap + apply(&self.jacobian, |node| correction[node].value.plain())
    }

    /// Says whether a correction keeps to the limit on its force.
    pub fn review(&mut self, correction: &[Row<f64>]) -> bool {
        let is_over = |(max, _)| self.force_at(self.gap_after(correction)).length() > max;
        let softens = !self.is_soft && self.limit.is_some_and(is_over);
        if softens {
            self.soften();
        }
        !softens
    }

    pub fn correct(&mut self, correction: &[Row<f64>]) {
        self.gap = self.gap_after(correction);
        self.force = self.force_at(self.gap);
    }

    /// Whether the gap is as the solve has it. A point of a body moves along a curve, which a solve takes as straight.
    pub fn holds(&self, island: &Island, trial: &Trial) -> bool {
        self.measured_gap(trial).distance(self.gap) <= island.context.scale.px(JOINT_ERROR)
    }

    /// Enters the work of closing the gap, and of any anchor that drags an end.
    pub fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        let change = self.measured_gap(trial) - self.gap_from;
        let work = WORK_MARGIN * self.force.dot(change).max(self.force_from.dot(change)).max(0.0);
        if self.limit.is_some() {
            budget.work += work;
        } else {
            budget.excuse(work);
        }
        let dragged = self.places[0].forced_travel(trial) + self.places[1].forced_travel(trial);
        budget.work += WORK_MARGIN * self.force.length().max(self.force_from.length()) * dragged;
    }

    /// The best estimate of that work.
    pub fn work(&self, trial: &Trial) -> f64 {
        let closed = if self.limit.is_some() { self.measured_gap(trial) - self.gap_from } else { Vec2::ZERO };
        let forced = self.places[1].forced_move(trial) - self.places[0].forced_move(trial);
        0.5 * (self.force + self.force_from).dot(closed - forced)
    }

    /// How far apart the next substep is to take the ends to be, after this one's `seconds`.
    pub fn draw_left(&self, seconds: f64) -> Draw {
        let Some((max, _)) = self.limit.filter(|_| self.is_soft) else { return self.draw };
        let speed = ((self.gap_from.length() - self.gap.length()) / seconds).clamp(0.0, self.draw.speed);
        Draw { offset: self.gap, speed, is_held_back: self.force.length() > STUCK * max }
    }
}
