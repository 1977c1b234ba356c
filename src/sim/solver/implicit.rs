//! The `Implicit` solver: takes an island through a substep, in the [`Parts`] that it needs.
//!
//! A part is tried with BDF2. If that does not converge, passes through something or makes energy, it is tried with
//! backward Euler, then as two halves, and in the end is left to [`HoldBack`].
//!
//! With `accuracy: Fine`, a substep that loses too much energy so is taken again by [`TrBdf2`].

use super::accuracy::{Measure, Outcome};
use super::crushing::crush;
use super::free_ropes::{FreeRopes, Progress};
use super::hold_back::HoldBack;
use super::integrator::step_ratio;
use super::parts::{Method, Parts, is_any_fine, is_fine};
use super::pin_path::bow_pins;
use super::system::System;
use super::tr_bdf2::TrBdf2;
use crate::sim::collision::When;
use crate::sim::constraints::{Break, EnergyBudget, Island, WorkBudget};
use crate::sim::dynamics::{Member, Objects};
use crate::sim::event::{Effort, Event, TearCause};
use crate::sim::substep::Substep;

/// Among contacts, backward Euler seldom converges where BDF2 did not. So it is not tried then, on a part that is
/// longer than this share of a substep.
const HALVE_FIRST_SHARE: f64 = 0.3;
/// Tears in one substep of one island. Any more wait for the next.
const MAX_TEARS: u32 = 4;
/// `Fine` halves the part in which a link tears until its tension changes by less than this share in it.
const TEAR_PRECISION: f64 = 0.02;

/// A link that the current result would tear.
#[derive(Clone, Copy)]
struct Overload {
    /// The rope's index among the objects.
    rope: usize,
    link: usize,
    /// The link's index within the island.
    span: usize,
    cause: TearCause,
    tension: f64,
}

/// What gives way first under the current result.
#[derive(Clone, Copy)]
enum Failure {
    Link(Overload),
    Attachment(Break),
}

/// The solver's working memory, and what it has to report.
#[derive(Debug, Default)]
pub struct Implicit {
    members: Vec<Member>,
    system: System,
    free_ropes: FreeRopes,
    in_lanes: Vec<Progress>,
    tr_bdf2: TrBdf2,
    hold_back: HoldBack,
    tears_left: u32,
    pub events: Vec<Event>,
    pub effort: Effort,
}

impl Implicit {
    /// Advances an island by one substep.
    pub fn substep(&mut self, objects: &mut Objects, island: &[usize], when: When) {
        if when.substep.from == 0.0 && is_any_fine(island.iter().map(|&object| objects.get(object))) {
            island.iter().for_each(|&object| bow_pins(objects.get_mut(object)));
        }
        let nodes = Member::line_up(&mut self.members, objects, island);
        let bodies = island.iter().filter(|&&object| object >= objects.ropes.len()).count();
        let mut parts = Parts::new(objects, &self.members, when);
        let work = self.take_parts(objects, &mut parts, WorkBudget::new(nodes, bodies, when.substep), when);
        island.iter().for_each(|&object| objects.get_mut(object).state.warm.plan = parts.plan);
        self.effort.add(Effort { solves: work.solves, most_solves: work.solves, ..Effort::default() });
    }

    /// Advances objects that fit a lane and have equal node counts, side by side. Any that meets
    /// trouble goes on by itself, so the result is the same as without lanes.
    pub fn substep_lanes(&mut self, objects: &mut Objects, chosen: &[usize], when: When) {
        if when.substep.from == 0.0 && is_fine(objects.get(chosen[0])) {
            chosen.iter().for_each(|&object| bow_pins(objects.get_mut(object)));
        }
        let mut in_lanes = std::mem::take(&mut self.in_lanes);
        in_lanes.clear();
        in_lanes.extend(chosen.iter().map(|&object| Progress::new(objects, object, when)));
        self.free_ropes.advance(objects, &mut in_lanes, when);
        for Progress { member, parts, work, .. } in &mut in_lanes {
            let is_done = parts.current().is_none();
            if !is_done {
                Member::line_up(&mut self.members, objects, &[member.object]);
                *work = self.take_parts(objects, parts, *work, when);
            }
            objects.get_mut(member.object).state.warm.plan = parts.plan;
            let (solves, in_lanes) = (work.solves, u64::from(is_done && chosen.len() > 1));
            self.effort.add(Effort { solves, most_solves: solves, last_resorts: 0, in_lanes });
        }
        self.in_lanes = in_lanes;
    }

    /// Takes the members through whatever parts are left, and returns the budget as that leaves it.
    fn take_parts(&mut self, objects: &mut Objects, parts: &mut Parts, work: WorkBudget, when: When) -> WorkBudget {
        self.system.reset(&self.members, work);
        self.tears_left = MAX_TEARS;
        while let Some(substep) = parts.current() {
            if parts.method == Method::TrBdf2 {
                self.try_two_stages(objects, When { substep, ..when }, parts);
            } else {
                self.try_one_stage(objects, When { substep, ..when }, parts);
            }
        }
        self.system.trial.work
    }

    /// Takes the current part, or else changes something for another try.
    fn try_one_stage(&mut self, objects: &mut Objects, when: When, parts: &mut Parts) {
        let (system, island) = (&mut self.system, Island::new(objects, &self.members, when));
        let is_on_trial = parts.method == Method::Bdf2OnTrial;
        let Some((budget, ratio)) = attempt(system, &island, parts) else {
            let work = &system.trial.work;
            if !((is_on_trial && parts.refine(&Outcome::UNKNOWN, true, work)) || parts.retry(work)) {
                self.effort.last_resorts += 1;
                self.hold_back.finish(system, objects, &self.members, when, &mut self.events);
                parts.skip(&system.trial.work);
            }
            return;
        };
        let failure = failure(system, &island).filter(|_| self.tears_left > 0);
        if is_on_trial {
            let outcome = system.outcome(&island, Measure::of_one_stage(ratio));
            if parts.rejects(&outcome, failure.is_some(), &system.trial.work) {
                return;
            }
        }
        match failure {
            // The worst link or attachment gives way, and the part is taken again without it.
            Some(failure) => self.give_way(objects, failure, when),
            None => {
                system.commit(objects, &self.members, when, budget);
                parts.advance(&system.trial.work);
                self.pass_tensions(objects, when.substep);
            }
        }
    }

    /// Likewise.
    fn try_two_stages(&mut self, objects: &mut Objects, when: When, parts: &mut Parts) {
        let Self { members, system, tr_bdf2, tears_left, .. } = self;
        let Some(stages) = tr_bdf2.solve(system, objects, members, when, parts.overlooked()) else {
            tr_bdf2.start.restore(objects, members);
            _ = parts.refine(&Outcome::UNKNOWN, true, &system.trial.work) || parts.retry(&system.trial.work);
            return;
        };
        let island = Island::new(objects, members, When { substep: stages.second, ..when });
        let failure = failure(system, &island).filter(|_| *tears_left > 0);
        let is_sudden = failure.is_some_and(|failure| match failure {
            Failure::Link(Overload { span, tension, .. }) => {
                (tension - tr_bdf2.start.links[span].tension).abs() > TEAR_PRECISION * tension.abs()
            }
            // Its rise is that of the second stage only.
            Failure::Attachment(Break { rise, .. }) => rise.abs() > 0.5 * TEAR_PRECISION,
        });
        let is_too_long = parts.rejects(&stages.outcome, is_sudden, &system.trial.work);
        if !is_too_long && stages.budget.balances() && failure.is_none() {
            parts.advance_finely(&stages.outcome, &system.trial.work);
            tr_bdf2.commit(system, objects, members, when, &stages, parts.ends_with_bdf2_next());
            return self.pass_tensions(objects, when.substep);
        }
        tr_bdf2.start.restore(objects, members);
        if is_too_long {
        } else if let Some(failure) = failure.filter(|_| stages.budget.balances()) {
            self.give_way(objects, failure, when);
        } else if stages.restarted {
            _ = parts.refine(&Outcome::UNKNOWN, true, &system.trial.work) || parts.retry(&system.trial.work);
        } else {
            // The trapezoid rule made energy, which backward Euler does not.
            members.iter().for_each(|member| objects.get_mut(member.object).state.warm.smooth_seconds = 0.0);
        }
    }

    fn give_way(&mut self, objects: &mut Objects, failure: Failure, when: When) {
        match failure {
            Failure::Link(Overload { rope, link, cause: TearCause::Crushed, .. }) => {
                crush(&mut objects.ropes[rope], link, when, &mut self.events);
            }
            Failure::Link(Overload { rope, link, cause, tension, .. }) => {
                objects.ropes[rope].state.pass_tension(tension);
                objects.ropes[rope].tear(link, cause, when.end_time(), &mut self.events);
            }
            Failure::Attachment(Break { attachment, cause, .. }) => {
                objects.break_attachment(attachment, cause, when.end_time(), &mut self.events)
            }
        }
        self.tears_left -= 1;
    }

    /// Keeps the peak of the tensions that were just committed, unless they are the step's last.
    fn pass_tensions(&self, objects: &mut Objects, substep: Substep) {
        if substep.to < 1.0 {
            self.members.iter().for_each(|member| objects.get_mut(member.object).pass_tensions());
        }
    }
}

/// Tries BDF2 if the past was smooth, and then backward Euler. Returns the budget and the step ratio of the try that
/// succeeded.
fn attempt(system: &mut System, island: &Island, parts: &Parts) -> Option<(EnergyBudget, f64)> {
    let mut pasts = island.iter().map(|(_, object)| object.state().warm.smooth_seconds);
    let past = pasts.next().filter(|&first| pasts.all(|other| other == first)).unwrap_or(0.0);
    let ratio = if system.trial.work.is_spent() { 0.0 } else { step_ratio(past, island.substep) };
    let converges = |system: &mut System, ratio| {
        system.begin(island, ratio);
        system.overlook_errors(island, parts.overlooked());
        system.converge(island)
    };
    let audited = |system: &mut System| Some(system.audit(island)).filter(EnergyBudget::balances);
    if ratio > 0.0 {
        if !converges(system, ratio) {
            let halves_first = parts.share() > HALVE_FIRST_SHARE && system.constraints.contacts.any_pressed();
            if halves_first || system.trial.work.is_exhausted() {
                return None;
            }
        } else if !system.constraints.are_struck(&system.trial)
            && let Some(budget) = audited(system)
        {
            return Some((budget, ratio));
        }
    }
    Some((converges(system, 0.0).then(|| audited(system))??, 0.0))
}

/// Of a link and an attachment that are both over their limits, the one that is further over.
fn failure(system: &System, island: &Island) -> Option<Failure> {
    let (link, attachment) = (overloaded(system, island), system.constraints.rig.worst(island));
    let link_load = |Overload { rope, cause, tension, .. }| {
        if cause == TearCause::Crushed { f64::INFINITY } else { tension / island.objects.ropes[rope].strength() }
    };
    let attachment = attachment.filter(|attachment| link.is_none_or(|link| attachment.load > link_load(link)));
    attachment.map(Failure::Attachment).or(link.map(Failure::Link))
}

fn overloaded(system: &System, island: &Island) -> Option<Overload> {
    if let Some(link) = system.constraints.wraps.crushed_link(island) {
        let member = Member::of(island.members, link);
        return Some(Overload {
            rope: member.object,
            link: link - member.first,
            span: link,
            cause: TearCause::Crushed,
            tension: system.trial.spans[link].tension,
        });
    }
    island.iter().zip(&system.links).zip(&system.totals).find_map(|(((member, object), links), totals)| {
        let rope =
            object.as_rope().filter(|rope| rope.may_tear(links.rest + totals.top_stretch, totals.top_tension))?;
        let spans = &system.trial.spans[member.links()];
        let whole_stretch = |link: usize| spans[link].stretch / rope.share_of(link, island.substep.to);
        let state_of = |link: usize| (links.rest + whole_stretch(link), spans[link].tension);
        let (link, cause) = rope.overloaded(island.when().end_time(), state_of)?;
        Some(Overload { rope: member.object, link, span: member.first + link, cause, tension: spans[link].tension })
    })
}
