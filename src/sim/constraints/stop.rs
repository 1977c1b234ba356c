//! Links that have reached `stretch_limit_percent`. [`Stop`] has the model.
//!
//! With stiffness K, damping D and substep h, a stop adds `K′·(s − s₁)` to its link's tension, where `K′ = K + D/h`.
//! Beside the link's own `k′·(s − s₀)`, that is one spring:
//!
//! ```text
//! T = (k′ + K′)·(s − (k′s₀ + K′s₁)/(k′ + K′))
//! ```
//!
//! So a stopped link is only given another `taut` and `neutral`, and is solved as any other, straight or bent.

use super::constraint::{Constraint, Island};
use super::energy_budget::{EnergyBudget, WORK_MARGIN};
use super::matrix::{Matrix, Row};
use super::trial::{Trial, TrialLink};
use crate::sim::dynamics::{Flow, Stop};
use crate::sim::tolerance::GENTLE_SPEED;

#[derive(Clone, Copy, Debug)]
struct Limited {
    /// Numbered within the island.
    link: usize,
    /// At the start of the substep, and at its end.
    stops: [Stop; 2],
    /// K′
    stiffness: f64,
    /// s₁
    slack_at: f64,
    /// The link's `taut` and `neutral` off the stop, and on it.
    springs: [(f64, f64); 2],
    /// How much it stretched in the substep before.
    stretched: f64,
    is_stopped: bool,
}

impl Limited {
    /// How much further it must stretch for the stop to pull.
    fn room(&self, spans: &[TrialLink<f64>]) -> f64 {
        self.slack_at - spans[self.link].stretch
    }
}

#[derive(Debug, Default)]
pub struct Stops {
    /// Every intact link that has a stop, in order.
    links: Vec<Limited>,
    /// How far [`GENTLE_SPEED`] goes in the substep.
    gentle: f64,
    may_release: bool,
}

impl Stops {
    /// Whether links are running into their stops, or have only just. BDF2 would turn that into a bounce.
    pub fn are_struck(&self, trial: &Trial) -> bool {
        let stretching = |limited: &Limited| {
            let span = &trial.spans[limited.link];
            let reeled = limited.stops[1].stretch - limited.stops[0].stretch;
            ((span.stretch - span.stretch_from).max(limited.stretched) - reeled).max(0.0)
        };
        self.links.iter().filter(|limited| limited.is_stopped).map(stretching).sum::<f64>() > self.gentle
    }

    /// Stops each link that has gone too far, and then the links after it that this overshoot will use up. Finding
    /// those one solve at a time would take a solve a link.
    fn catch<'a>(links: impl Iterator<Item = &'a mut Limited>, spans: &[TrialLink<f64>]) -> bool {
        let (mut overshoot, mut last, mut caught) = (0.0, 0_usize, false);
        for limited in links {
            if limited.link.abs_diff(std::mem::replace(&mut last, limited.link)) > 1 {
                overshoot = 0.0;
            }
            overshoot = f64::max(0.0, overshoot - limited.room(spans));
            if !limited.is_stopped && overshoot > 0.0 {
                (limited.is_stopped, caught) = (true, true);
            }
        }
        caught
    }
}

impl Constraint for Stops {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        let substep = island.substep;
        self.links.clear();
        self.gentle = island.context.scale.px(GENTLE_SPEED) * substep.seconds;
        for (member, rope) in island.iter().filter_map(|(member, object)| Some((member, object.as_rope()?))) {
            if rope.physics.stretch_limit_percent.is_none() {
                continue;
            }
            let own_stiffness = rope.physics.stiffness + rope.physics.spring_damping * trial.timing.rate;
            for (i, link) in rope.links.iter().enumerate().filter(|(_, link)| link.intact) {
                let [Some(before), Some(stop)] = [substep.from, substep.to].map(|at| rope.stop(i, at)) else {
                    continue;
                };
                let depth = before.depth(link.stretch);
                let stiffness = stop.stiffness * (1.0 + Stop::DAMPING_SECONDS / substep.seconds);
                let slack_at = stop.stretch + depth - depth.min(stop.give) * stop.stiffness / stiffness;
                let (own, added) = (1.0 / rope.share_of(i, substep.to), stiffness / own_stiffness);
                let neutral = trial.spans[member.first + i].neutral;
                self.links.push(Limited {
                    link: member.first + i,
                    stops: [before, stop],
                    stiffness,
                    slack_at,
                    springs: [(own, neutral), (own + added, slack_at + (neutral - slack_at) * own / (own + added))],
                    stretched: link.stretch - link.stretch_before,
                    is_stopped: depth > 0.0,
                });
            }
        }
    }

    fn prepare(&mut self, _: &Island, trial: &mut Trial) {
        for limited in &self.links {
            let span = &mut trial.spans[limited.link];
            if limited.is_stopped || span.taut > 0.0 {
                (span.taut, span.neutral) = limited.springs[usize::from(limited.is_stopped)];
            }
        }
    }

    fn assemble(&self, _: &Trial, _: &mut Matrix) {}

    fn correct(&mut self, _: &[Row<f64>], _: &mut Trial, may_release: bool) {
        self.may_release = may_release;
    }

    fn check(&mut self, _: &Island, trial: &mut Trial) -> bool {
        let mut holds = true;
        for limited in self.links.iter_mut().filter(|limited| limited.is_stopped) {
            let force = limited.stiffness * limited.room(&trial.spans);
            if self.may_release && force > trial.points[limited.link].mass * trial.negligible {
                let span = &mut trial.spans[limited.link];
                (span.taut, span.neutral) = limited.springs[0];
                (span.tension, limited.is_stopped, holds) = (span.tension.max(0.0), false, false);
            }
        }
        holds
            & !Self::catch(self.links.iter_mut(), &trial.spans)
            & !Self::catch(self.links.iter_mut().rev(), &trial.spans)
    }

    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        for &Limited { link, stops: [before, stop], stiffness, .. } in &self.links {
            let span = &trial.spans[link];
            let energies = [before.energy(span.stretch_from), stop.energy(span.stretch)];
            if energies != [0.0; 2] {
                budget.gain += energies[1] - energies[0];
                budget.work += WORK_MARGIN * span.tension.max(0.0) * (before.stretch - stop.stretch).max(0.0);
                budget.allow_for(energies[1], stiffness);
            }
        }
    }

    /// A stop takes its impulse times the link's mean rate of stretching, less what it stores.
    fn measure(&self, _: &Island, trial: &Trial, flow: &mut Flow) {
        for limited in self.links.iter().filter(|limited| limited.is_stopped) {
            let (span, [before, stop]) = (&trial.spans[limited.link], limited.stops);
            let stretched =
                0.5 * (limited.stretched + span.stretch - span.stretch_from) - (stop.stretch - before.stretch);
            let stored = stop.energy(span.stretch) - before.energy(span.stretch_from);
            flow.damping += (-limited.stiffness * limited.room(&trial.spans) * stretched - stored).max(0.0);
        }
    }

    fn forget_forces(&mut self, _: &mut Trial) {
        self.links.iter_mut().for_each(|limited| limited.is_stopped = false);
    }
}
