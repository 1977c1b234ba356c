//! The head link of a rope that spools. At a share r of a whole link's length, it is 1/r times as stiff.
//!
//! It is only given another `rest` and `taut`, and is solved as any other link, straight or bent.

use super::constraint::{Constraint, Island};
use super::energy_budget::{EnergyBudget, WORK_MARGIN};
use super::matrix::Matrix;
use super::trial::Trial;
use crate::params::Spring;

#[derive(Clone, Copy, Debug)]
struct HeadLink {
    /// Numbered within the island.
    link: usize,
    /// r, at the end of the substep.
    share: f64,
    /// How much longer than a whole link it is at the start of the substep, and at the end.
    extra: [f64; 2],
    /// That of a whole link.
    stiffness: f64,
    /// The least stretch that acts.
    min_stretch: f64,
    tension_before: f64,
}

#[derive(Debug, Default)]
pub struct HeadLinks(Vec<HeadLink>);

impl HeadLinks {
    /// Goes with `Links::overlook_errors`, which takes every link to be whole.
    pub fn overlook_errors(&self, trial: &mut Trial, share: f64) {
        self.0.iter().for_each(|head| trial.spans[head.link].rest -= head.extra[0] * share);
    }
}

impl Constraint for HeadLinks {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.0.clear();
        let times = [island.substep.from, island.substep.to];
        for (member, object) in island.iter() {
            let Some(rope) = object.as_rope().filter(|rope| rope.has_odd_head_link() && rope.is_linked(0)) else {
                continue;
            };
            let extra = times.map(|time| rope.rest_at(time) * (rope.share_of(0, time) - 1.0));
            let [from, share] = times.map(|time| rope.share_of(0, time));
            let span = &mut trial.spans[member.first];
            span.rest += extra[1];
            // The damper resists a change of strain, and not the stretch that comes and goes with the rope itself.
            span.neutral *= share / (share - (share - from) / (trial.timing.seconds * trial.timing.rate));
            self.0.push(HeadLink {
                link: member.first,
                share,
                extra,
                stiffness: rope.physics.stiffness,
                min_stretch: if rope.physics.spring == Spring::Elastic { 0.0 } else { f64::NEG_INFINITY },
                tension_before: rope.links[0].tension,
            });
        }
    }

    fn prepare(&mut self, _: &Island, trial: &mut Trial) {
        for head in &self.0 {
            let span = &mut trial.spans[head.link];
            if span.taut > 0.0 {
                span.taut = 1.0 / head.share;
            }
        }
    }

    fn assemble(&self, _: &Trial, _: &mut Matrix) {}

    /// Enters what the link stores beyond what a whole one would, and the work of the spool.
    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        for head in &self.0 {
            let (span, stiffness) = (&trial.spans[head.link], head.stiffness / head.share);
            let [before, now] = [span.stretch_from, span.stretch].map(|stretch| stretch.max(head.min_stretch));
            budget.gain += 0.5 * (stiffness - head.stiffness) * (now - before) * (now + before);
            budget.allow_for(0.5 * stiffness * now * now, stiffness);
            let taken_in = head.extra[0] - head.extra[1];
            budget.work += WORK_MARGIN * (taken_in * head.tension_before).max(taken_in * span.tension).max(0.0);
        }
    }
}
