//! The bent links' part in each stage of a solve.

use super::{Wraps, is_wheel, ropes};
use crate::sim::constraints::constraint::{Constraint, Island};
use crate::sim::constraints::energy_budget::{EnergyBudget, Losses, WORK_MARGIN};
use crate::sim::constraints::link::BENT_LENGTH_TOLERANCE;
use crate::sim::constraints::matrix::{Matrix, Row};
use crate::sim::constraints::route::{TrialBend, places_of};
use crate::sim::constraints::slide::Move;
use crate::sim::constraints::trial::Trial;
use crate::sim::dynamics::{Bend, Flow, Fold, Member, Objects};

impl Constraint for Wraps {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.seconds = island.substep.seconds;
        self.routes.start.clear();
        self.folds.clear();
        self.excess.clear();
        self.near.clear();
        trial.wheels.clear();
        if ropes(island).next().is_some() {
            let wheels = island.iter().filter(|&(_, object)| is_wheel(island, object));
            trial.wheels.extend(wheels.map(|(member, _)| member.clone()));
        }
        let is_free = ropes(island).all(|(_, rope)| rope.state.is_free());
        if !is_free {
            trial.sweep(island.objects, island.members);
            ropes(island).for_each(|(member, rope)| self.read(island, member, rope, trial));
        }
        self.committed.clone_from(&self.routes.start);
        self.restart(trial);
        if !is_free && Self::has_corners(island, trial) {
            self.predict(island, trial);
            self.trace(island, trial);
        }
    }

    fn prepare(&mut self, _: &Island, trial: &mut Trial) {
        for wrap in &mut self.wraps {
            let span = &mut trial.spans[wrap.link];
            wrap.span = *span;
            (span.intact, span.taut) = (0.0, 0.0);
        }
    }

    fn assemble(&self, _: &Trial, matrix: &mut Matrix) {
        self.wraps.iter().for_each(|wrap| wrap.assemble(&self.terms, matrix));
    }

    fn review(&mut self, correction: &[Row<f64>], trial: &Trial, _: bool) -> bool {
        self.wraps.iter_mut().fold(true, |settled, wrap| wrap.review(&self.terms, correction, trial.leniency) & settled)
    }

    fn correct(&mut self, correction: &[Row<f64>], trial: &mut Trial, may_release: bool) {
        self.settled = true;
        self.displaced.clear();
        self.moves.clear();
        for wrap in &self.wraps {
            let (span, settled) =
                wrap.corrected(&self.terms, correction, may_release, trial.points[wrap.link].mass * trial.negligible);
            (trial.spans[wrap.link], self.settled) = (span, self.settled && settled);
            self.moves.extend([0, 1].map(|end| Move {
                node: wrap.link + end,
                forward: end == 0,
                moved: correction[wrap.link + end].value.plain(),
                wheel_moved: wrap.wheel_move(end, correction),
            }));
        }
    }

    fn check(&mut self, island: &Island, trial: &mut Trial) -> bool {
        if !Self::has_corners(island, trial) {
            return true;
        }
        let mut holds = self.carry_round(island, trial) & self.settled;
        self.trace(island, trial);
        for link in self.displaced.iter().copied().chain(self.wraps.iter().map(|wrap| wrap.link)) {
            let span = &mut trial.spans[link];
            let tolerance = span.length.max(trial.short_link) * BENT_LENGTH_TOLERANCE;
            if span.taut > 0.0 {
                holds &= (span.length - span.rest - span.stretch).abs() <= tolerance;
            } else {
                span.stretch = span.length - span.rest;
                if span.stretch - span.neutral > tolerance {
                    (span.taut, holds) = (1.0, false);
                }
            }
        }
        holds && self.find_lost(island, trial).is_empty()
    }

    /// Enters the work done by moving obstacles and anchors, and by bends and folds that grow.
    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        for wrap in &self.wraps {
            let span = &trial.spans[wrap.link];
            let tension = span.tension.abs().max(wrap.stiffness * (span.stretch_from - span.neutral));
            let forced = [0, 1].map(|end| trial.forced_travel(wrap.link + end).length());
            let mut pulled = forced[0] + forced[1];
            for bend in &self.routes.current[places_of(&self.routes.current, wrap.link)] {
                let turn = &bend.bend.turn;
                budget.excuse(WORK_MARGIN * tension * bend.growth().abs());
                if bend.wheel.is_some() {
                    continue;
                }
                pulled += bend.drift().dot(turn.incoming.0 - turn.outgoing.0).max(0.0);
                budget.work +=
                    WORK_MARGIN * wrap.friction().abs() * (bend.drift().length() + (bend.spin * turn.radius).abs());
            }
            budget.work += WORK_MARGIN * (tension + wrap.friction().abs()) * pulled;
        }
        for (fold, opened) in &self.folds {
            budget.excuse(WORK_MARGIN * opened * (-trial.spans[fold.link].tension).max(0.0));
        }
    }

    fn add_losses(&self, _: &Island, _: &Trial, losses: &mut Losses) {
        losses.friction += self.wraps.iter().map(|wrap| (wrap.friction() * wrap.slip).abs()).sum::<f64>();
    }

    fn measure(&self, _: &Island, _: &Trial, flow: &mut Flow) {
        for wrap in &self.wraps {
            let bends = &self.routes.current[places_of(&self.routes.current, wrap.link)];
            let friction = wrap.friction_law.applied;
            flow.contacts -= friction * wrap.slip;
            flow.work += wrap.tension * bends.iter().map(TrialBend::growth).sum::<f64>();
            for trial @ TrialBend { bend: Bend { turn, .. }, .. } in bends.iter().filter(|it| it.wheel.is_none()) {
                let (pushed, along) = (turn.incoming.0 - turn.outgoing.0, (turn.incoming.0 + turn.outgoing.0) * 0.5);
                let dragged = (trial.spin * turn.radius + along.dot(trial.drift())) / bends.len() as f64;
                flow.work += wrap.tension * pushed.dot(trial.drift()) + friction * dragged;
            }
        }
    }

    fn commit(&self, objects: &mut Objects, members: &[Member]) {
        let is_lost = |link: usize| self.routes.lost.binary_search(&link).is_ok();
        for member in members {
            let state = objects.get_mut(member.object).state;
            state.path.bends.retain(|bend| is_lost(member.first + bend.link));
            state.path.folds.clear();
        }
        for wrap in self.wraps.iter().filter(|wrap| !is_lost(wrap.link)) {
            let (member, bends) =
                (Member::of(members, wrap.link), &self.routes.current[places_of(&self.routes.current, wrap.link)]);
            // The tension changes evenly from bend to bend, by as much as friction takes.
            let tension = |passed: usize| wrap.tension + wrap.friction() * (0.5 - passed as f64 / bends.len() as f64);
            let all = &mut objects.get_mut(member.object).state.path.bends;
            let place = all.partition_point(|bend| member.first + bend.link < wrap.link);
            all.splice(
                place..place,
                bends.iter().enumerate().map(|(i, trial_bend @ &TrialBend { bend, .. })| Bend {
                    link: wrap.link - member.first,
                    force: bend.turn.outgoing.0 * tension(i + 1) - bend.turn.incoming.0 * tension(i),
                    friction: wrap.friction(),
                    speed: (wrap.slip + trial_bend.spin * bend.turn.radius) / self.seconds,
                    friction_used: wrap.friction_law.used(),
                    ..bend
                }),
            );
        }
        for (fold, _) in self.folds.iter().filter(|(fold, _)| fold.shortfall > 0.0) {
            let member = Member::of(members, fold.link);
            objects.get_mut(member.object).state.path.folds.push(Fold { link: fold.link - member.first, ..*fold });
        }
    }

    /// Also takes back every slide round a corner.
    fn forget_forces(&mut self, trial: &mut Trial) {
        trial.detours.clear();
        self.restart(trial);
    }
}
