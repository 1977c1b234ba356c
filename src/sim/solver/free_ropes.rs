//! Takes ropes that touch nothing through the [`Parts`] of a substep, in [`Lanes`].
//!
//! Ropes that want the same part take it together. A rope that comes near anything, does not converge or may tear is
//! left at the start of that part, for the general solve to go on from.

use std::array::from_fn;
use std::slice::from_ref;

use super::accuracy::Measure;
use super::checkpoint::Checkpoint;
use super::integrator::{step_ratio, timing};
use super::lanes::{LANES, Lanes, Request, Solved};
use super::parts::{Method, Parts};
use super::tr_bdf2::{self, Stages};
use crate::sim::collision::When;
use crate::sim::constraints::WorkBudget;
use crate::sim::dynamics::{Member, Objects};
use crate::sim::substep::Substep;

/// How far one rope or weight has got through a substep.
#[derive(Debug)]
pub struct Progress {
    pub member: Member,
    pub parts: Parts,
    pub work: WorkBudget,
    /// Whether it may take its next part in a lane.
    is_free: bool,
}

impl Progress {
    #[inline(always)]
    pub fn new(objects: &Objects, object: usize, when: When) -> Self {
        let member = Member::alone(objects, object);
        Self {
            parts: Parts::new(objects, from_ref(&member), when),
            work: WorkBudget::new(member.count, usize::from(object >= objects.ropes.len()), when.substep),
            is_free: objects.get(object).state().is_free(),
            member,
        }
    }

    /// The part that it wants to take by TR-BDF2.
    fn fine_part(&self) -> Option<Substep> {
        self.parts.current().filter(|_| self.is_free && self.parts.method == Method::TrBdf2)
    }

    fn spend_on(&mut self, solved: &Solved) {
        self.work.spend_on_try(self.member.count);
        self.work.spend_on_solves(solved.solves, self.member.count);
    }
}

/// Working memory.
#[derive(Debug, Default)]
pub struct FreeRopes {
    lanes: Lanes,
    starts: [Checkpoint; LANES],
}

impl FreeRopes {
    /// Takes up to [`LANES`] objects that are alike.
    pub fn advance(&mut self, objects: &mut Objects, ropes: &mut [Progress], when: When) {
        self.try_one_stage(objects, ropes, when);
        // The rope that is furthest behind goes first, so that others may join it when it has caught up.
        while let Some(substep) = ropes.iter().filter_map(Progress::fine_part).min_by(|a, b| a.from.total_cmp(&b.from))
        {
            self.try_two_stages(objects, ropes, When { substep, ..when });
        }
    }

    /// For the ropes that try the whole substep by BDF2.
    fn try_one_stage(&mut self, objects: &mut Objects, ropes: &mut [Progress], when: When) {
        let requests = from_fn(|lane| {
            let is_whole = |parts: &Parts| parts.method != Method::TrBdf2 && parts.current() == Some(when.substep);
            let rope = ropes.get(lane).filter(|rope| rope.is_free && is_whole(&rope.parts))?;
            let ratio = step_ratio(objects.get(rope.member.object).state().warm.smooth_seconds, when.substep);
            let measure = (rope.parts.method == Method::Bdf2OnTrial).then(|| Measure::of_one_stage(ratio));
            Some(Request { object: rope.member.object, timing: timing(when.substep, ratio), measure })
        });
        self.lanes.solve(objects, &requests, when, 0.0, &mut |lane, solved| {
            if solved.may_tear || !solved.budget.balances() {
                return None;
            }
            let rope = &mut ropes[lane];
            rope.spend_on(&solved);
            if rope.parts.method == Method::Bdf2OnTrial && rope.parts.rejects(&solved.outcome, false, &rope.work) {
                return None;
            }
            rope.parts.advance(&rope.work);
            Some(solved.budget)
        });
        if when.substep.to < 1.0 {
            let done = ropes.iter().filter(|rope| rope.parts.current().is_none());
            done.for_each(|rope| objects.get_mut(rope.member.object).pass_tensions());
        }
    }

    /// For the ropes that want this part.
    fn try_two_stages(&mut self, objects: &mut Objects, ropes: &mut [Progress], when: When) {
        let ([first, second], mut overlooked) = (tr_bdf2::split(when), 0.0);
        let requests = from_fn(|lane| {
            let rope = ropes.get_mut(lane).filter(|rope| rope.fine_part() == Some(when.substep))?;
            (rope.is_free, overlooked) = (false, rope.parts.overlooked());
            let members = from_ref(&rope.member);
            self.starts[lane].save(objects, members);
            let restarts = !tr_bdf2::is_smooth(objects, members);
            let (timing, measure) = tr_bdf2::begin(objects, members, first.substep, restarts);
            Some(Request { object: rope.member.object, timing, measure })
        });
        let mut firsts = [None; LANES];
        self.lanes
            .solve(objects, &requests, first, overlooked, &mut |lane, solved| Some(firsts[lane].insert(solved).budget));

        let timing = timing(second.substep, second.substep.seconds / first.substep.seconds);
        let seconds = from_fn(|lane| {
            let request = requests[lane].filter(|_| firsts[lane].is_some())?;
            Some(Request { timing, measure: Some(Measure::of_two_stages()), ..request })
        });
        let mut is_taken = [false; LANES];
        self.lanes.solve(objects, &seconds, second, overlooked, &mut |lane, solved| {
            let (rope, earlier) = (&mut ropes[lane], firsts[lane].as_ref()?);
            let (restarted, Solved { budget, outcome, .. }) = (requests[lane]?.measure.is_some(), solved);
            let stages = Stages { second: second.substep, restarted, budget, outcome };
            let Stages { budget, outcome, .. } = stages.after(earlier.budget, earlier.outcome.losses);
            if solved.may_tear || !budget.balances() {
                return None;
            }
            rope.spend_on(earlier);
            rope.spend_on(&solved);
            rope.is_free = true;
            if rope.parts.rejects(&outcome, false, &rope.work) {
                return None;
            }
            rope.parts.advance_finely(&outcome, &rope.work);
            is_taken[lane] = true;
            Some(budget)
        });

        for (lane, rope) in ropes.iter().enumerate().filter(|&(lane, _)| requests[lane].is_some()) {
            let (members, start) = (from_ref(&rope.member), &self.starts[lane]);
            if !is_taken[lane] {
                start.restore(objects, members);
                continue;
            }
            let for_bdf2 = rope.parts.ends_with_bdf2_next().then_some(when.substep.seconds);
            tr_bdf2::leave_past(objects, members, start, timing, for_bdf2);
            if when.substep.to < 1.0 {
                objects.get_mut(rope.member.object).pass_tensions();
            }
        }
    }
}
