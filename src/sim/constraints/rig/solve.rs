//! Takes an island's attachments through the Newton loop, and finds the one that breaks.

use super::knot::Knot;
use super::place::Layout;
use super::slides::Slides;
use crate::math::Vec2;
use crate::sim::constraints::constraint::{Constraint, Island};
use crate::sim::constraints::energy_budget::{EnergyBudget, Losses};
use crate::sim::constraints::matrix::{Matrix, Row};
use crate::sim::constraints::trial::Trial;
use crate::sim::dynamics::{Flow, Member, Objects};
use crate::sim::event::BreakCause;

/// An attachment that the current result would break.
#[derive(Clone, Copy, Debug)]
pub struct Break {
    /// Its place among the attachments.
    pub attachment: usize,
    pub cause: BreakCause,
    /// Its force over its limit.
    pub load: f64,
    /// The share of that force which has come on since the last commit.
    pub rise: f64,
}

#[derive(Debug, Default)]
pub struct Rig {
    layout: Layout,
    knots: Vec<Knot>,
    slides: Slides,
    /// The substep's length.
    seconds: f64,
    /// Whether the forces come from a solve.
    is_solved: bool,
}

impl Rig {
    /// See `Links::overlook_errors`.
    pub fn overlook_errors(&mut self, trial: &mut Trial, share: f64) {
        self.knots.iter_mut().for_each(|knot| knot.overlook_errors(share));
        self.slides.overlook_errors(trial, share);
    }

    /// See `Links::remeasure`.
    pub fn remeasure(&mut self, island: &Island, trial: &mut Trial) {
        self.slides.remeasure(island, trial);
    }

    /// Each node whose velocity was turned by passing through an eye, with the change.
    pub fn kicks(&self) -> impl Iterator<Item = (usize, Vec2)> {
        self.slides.passing.kicks.iter().map(|kick| (kick.node, kick.velocity))
    }

    /// The least force that breaks any attachment.
    pub fn strength(&self, island: &Island) -> f64 {
        let all =
            self.knots.iter().map(|knot| knot.attachment).chain(self.slides.eyes.iter().map(|eye| eye.attachment));
        let newtons =
            all.filter_map(|index| island.objects.attachments[index].break_force).fold(f64::INFINITY, f64::min);
        newtons * island.objects.get(island.members[0].object).physics().pixels_per_metre
    }

    /// Its knots and eyes.
    pub fn count(&self) -> usize {
        self.knots.len() + self.slides.eyes.len()
    }

    /// A slide that has reached a tear, or else the attachment that is furthest over its limit.
    pub fn worst(&self, island: &Island) -> Option<Break> {
        if let Some(eye) = self.slides.at_a_tear(island) {
            return Some(Break {
                attachment: eye.attachment,
                cause: BreakCause::CameOff,
                load: f64::INFINITY,
                rise: 0.0,
            });
        }
        let of_knots = self.knots.iter().map(|knot| (knot.attachment, knot.force));
        let forces = of_knots.chain(self.slides.eyes.iter().map(|eye| (eye.attachment, eye.force())));
        let overloaded = forces.filter_map(|(index, force)| {
            let (attachment, physics) = (&island.objects.attachments[index], island.iter().next()?.1.physics());
            let load = force.length() / (attachment.break_force? * physics.pixels_per_metre);
            let rise = 1.0 - attachment.force.length() / force.length();
            (load > 1.0).then_some(Break { attachment: index, cause: BreakCause::Force, load, rise })
        });
        overloaded.reduce(|worst, other| if other.load > worst.load { other } else { worst })
    }
}

impl Constraint for Rig {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.knots.clear();
        self.slides.clear();
        // The last try's rings.
        trial.points.truncate(trial.spans.len());
        if island.iter().all(|(_, object)| object.state().inputs.attached.is_empty()) {
            return;
        }
        (self.seconds, self.is_solved) = (island.substep.seconds, true);
        self.layout.read(island);
        for attached in island.iter().flat_map(|(_, object)| &object.state().inputs.attached) {
            let attachment = &island.objects.attachments[attached.attachment];
            let is_first_seen = attached.end == 0 || attachment.ends[0].object().is_none();
            if is_first_seen
                && attachment.intact
                && let [Some(a), Some(b)] = attachment.ends.map(|end| self.layout.place(island, end))
            {
                self.knots.push(Knot::new(attached.attachment, [a, b], &self.layout, island, trial));
            }
        }
        self.slides.begin(&self.layout, island, trial);
    }

    fn prepare(&mut self, island: &Island, trial: &mut Trial) {
        self.knots.iter_mut().for_each(|knot| knot.prepare(trial));
        self.slides.prepare(island, trial);
    }

    fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
        matrix.rows.truncate(trial.spans.len());
        self.slides.assemble(trial, matrix);
        self.knots.iter().for_each(|knot| knot.assemble(trial, matrix));
    }

    fn review(&mut self, correction: &[Row<f64>], _: &Trial, may_release: bool) -> bool {
        self.knots
            .iter_mut()
            .fold(self.slides.review(correction, may_release), |all, knot| knot.review(correction) & all)
    }

    fn correct(&mut self, correction: &[Row<f64>], trial: &mut Trial, may_release: bool) {
        self.knots.iter_mut().for_each(|knot| knot.correct(correction));
        self.slides.correct(correction, trial, may_release);
    }

    fn check(&mut self, island: &Island, trial: &mut Trial) -> bool {
        self.slides.check(island, trial) && self.knots.iter().all(|knot| knot.holds(island, trial))
    }

    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        self.knots.iter().for_each(|knot| knot.account(trial, budget));
        self.slides.account(trial, budget);
    }

    fn add_losses(&self, island: &Island, trial: &Trial, losses: &mut Losses) {
        losses.integrator += self.slides.shock_loss(island, trial);
        losses.impacts += self.slides.impact_loss(trial);
        losses.friction += self.slides.friction_loss().abs();
    }

    fn measure(&self, island: &Island, trial: &Trial, flow: &mut Flow) {
        if self.is_solved {
            flow.work += self.knots.iter().map(|knot| knot.work(trial)).sum::<f64>();
            self.slides.measure_flow(island, trial, flow);
        }
    }

    fn commit(&self, objects: &mut Objects, members: &[Member]) {
        if self.is_solved {
            for knot in &self.knots {
                let attachment = &mut objects.attachments[knot.attachment];
                (attachment.force, attachment.draw) = (knot.force, knot.draw_left(self.seconds));
            }
        }
        self.slides.commit(objects, members, self.seconds);
    }

    fn forget_forces(&mut self, trial: &mut Trial) {
        self.is_solved = false;
        self.slides.forget_passes(trial);
    }
}
