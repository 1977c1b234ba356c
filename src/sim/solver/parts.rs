//! Step control: the parts into which an island's substep is cut, and the one budget of work that they share.
//!
//! A substep is cut for two reasons: a part that cannot be solved is halved, and with `accuracy: Fine` so is one that
//! loses too much energy to the integrator.

use super::accuracy::Outcome;
use crate::params::Accuracy;
use crate::sim::collision::{StepContext, When};
use crate::sim::constraints::WorkBudget;
use crate::sim::dynamics::{Member, Object, Objects, Plan};
use crate::sim::substep::Substep;
use crate::sim::tolerance::TREMOR_SPEED;

/// The share of its kinetic and spring energy that a part of [`USUAL_SECONDS`] may lose, which is 2% in 10 s.
const TOLERANCE: f64 = 3e-5;
const USUAL_SECONDS: f64 = 1.0 / 60.0;
/// Shorter parts cost more, so they may lose more, up to this. It gives a vibration 16 parts a period, and a
/// sixteenth of it would double the cost of quick motion.
const MAX_TOLERANCE: f64 = 2e-4;
/// The integrator may also lose these multiples of what contacts took, and of what other friction took.
const CONTACT_SHARE: f64 = 3.0;
const FRICTION_SHARE: f64 = 0.1;
/// A rope that keeps landing, as one that piles up does, is jolted in the steps between as well. So it may lose this
/// multiple of the mean that landings took over about this time.
const LANDING_SHARE: f64 = 10.0;
const LANDING_SECONDS: f64 = 0.25;
/// A load that is let go pulls with twice its weight, though on a stiff rope it hardly moves. So [`TREMOR_SPEED`]
/// counts for only this much in the substep after a sudden change.
const TREMOR_AFTER_A_CHANGE: f64 = 0.1;
/// BDF2 is kept for substep after substep, so it counts for only this much there too.
const TREMOR_IN_ONE_STAGE: f64 = 0.1;
/// BDF2 loses this many times as much of a slow vibration as TR-BDF2 does in the same time.
const BDF2_OVER_TR_BDF2: f64 = 64.0;
/// A part that is this far over its tolerance holds a shock, which may take this share of the work by itself.
const SHOCK_ERROR: f64 = 16.0;
const SHOCK_SHARE: f64 = 0.6;
/// The shortest part that is taken for accuracy, and the shortest that is taken to converge, as shares of a substep.
const MIN_FINE_SHARE: f64 = 1.0 / 16384.0;
const MIN_SHARE: f64 = 1.0 / 128.0;

/// The work that a step may spend on accuracy, in all or for each node, and the most solves in a substep, which a
/// shock doubles. A shock that may tear something has half of the whole budget.
const FINE_WORK: usize = 12_000;
const FINE_WORK_PER_NODE: usize = 24;
const MAX_FINE_SOLVES: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// One stage a part, as `Fast` always takes.
    Bdf2,
    /// The same for the whole substep, which `Fine` keeps only if it loses little enough.
    Bdf2OnTrial,
    TrBdf2,
}

/// What is left of a substep, and the number of equal parts in which it is to be crossed.
#[derive(Debug)]
pub struct Parts {
    pub method: Method,
    left: Substep,
    count: u32,
    whole_seconds: f64,
    /// The energy of a tremor that is not worth following.
    tremor: f64,
    in_a_shock: bool,
    may_break: bool,
    /// The shortest part that could not be solved, as a share of the substep.
    failed_share: f64,
    /// For the next substep.
    pub plan: Plan,
}

pub fn is_fine(object: Object) -> bool {
    object.physics().accuracy == Accuracy::Fine
}

/// An island's ropes decide for it. Its bodies have only the world's tuning, which counts where there is no rope.
#[inline(always)]
pub fn is_any_fine<'a>(mut island: impl Iterator<Item = Object<'a>> + Clone) -> bool {
    let has_a_rope = island.clone().any(|object| object.as_rope().is_some());
    island.any(|object| is_fine(object) && object.as_rope().is_some() == has_a_rope)
}

fn fourth_root(number: f64) -> f64 {
    number.sqrt().sqrt()
}

impl Parts {
    #[inline(always)]
    pub fn new(objects: &Objects, members: &[Member], When { context, substep }: When) -> Self {
        let all = || members.iter().map(|member| objects.get(member.object));
        let plan = all().map(|object| object.state().warm.plan).reduce(Plan::merged).unwrap_or_default();
        let (method, count) = match plan {
            Plan { safe_parts: 2.., .. } => (Method::Bdf2, plan.safe_parts.min((1.0 / MIN_SHARE) as u32)),
            _ if !is_any_fine(all()) => (Method::Bdf2, 1),
            Plan { fine_parts: 0, .. } => (Method::Bdf2OnTrial, 1),
            _ => (Method::TrBdf2, plan.fine_parts.min((1.0 / MIN_FINE_SHARE) as u32)),
        };
        Self {
            method,
            left: substep,
            count,
            whole_seconds: substep.seconds,
            tremor: if method == Method::Bdf2 { 0.0 } else { tremor(all(), context) },
            in_a_shock: u64::from(plan.fine_parts) > MAX_FINE_SOLVES,
            may_break: false,
            failed_share: 1.0,
            plan: Plan { fine_parts: 0, safe_parts: plan.safe_parts / 2, ..plan },
        }
    }

    /// The part to take now, if any is left.
    #[inline(always)]
    pub fn current(&self) -> Option<Substep> {
        match self.count {
            0 => None,
            1 => Some(self.left),
            count => Some(self.left.split(1.0 / f64::from(count))[0]),
        }
    }

    /// The current part's share of the substep.
    pub fn share(&self) -> f64 {
        self.left.seconds / (f64::from(self.count) * self.whole_seconds)
    }

    /// The share of the links' length errors that the current part leaves. Mending the rest then takes the same force
    /// in a short part as in a whole substep.
    pub fn overlooked(&self) -> f64 {
        1.0 - self.share() * self.share()
    }

    /// The energy that the current part may lose to a method. Beside an impact that takes more it is not worth saving,
    /// unless it would have torn something.
    fn allowed_loss(&self, outcome: &Outcome, method: Method) -> f64 {
        let (Outcome { losses, free_energy, energy_to_break }, length) =
            (*outcome, self.share() * self.whole_seconds / USUAL_SECONDS);
        let (tolerance, tremor) = match method {
            Method::TrBdf2 => ((TOLERANCE / length).min(MAX_TOLERANCE), self.tremor),
            _ => (TOLERANCE * length, self.tremor * TREMOR_IN_ONE_STAGE),
        };
        let landings = LANDING_SHARE * self.plan.landing_power * length * USUAL_SECONDS;
        let beside = (CONTACT_SHARE * losses.impacts).max(landings) + FRICTION_SHARE * losses.friction;
        tremor + (tolerance * free_energy + beside).min(energy_to_break)
    }

    /// What the current part lost to the integrator, over what it may lose.
    fn error(&self, outcome: &Outcome) -> f64 {
        outcome.losses.integrator / self.allowed_loss(outcome, self.method)
    }

    /// Says whether the current part must be taken again for accuracy's sake, and if so [`Self::refine`]s it.
    pub fn rejects(&mut self, outcome: &Outcome, is_sudden: bool, work: &WorkBudget) -> bool {
        let rejects = (self.error(outcome) > 1.0 || is_sudden) && self.refine(outcome, is_sudden, work);
        if !rejects {
            let energy = self.plan.landing_power * LANDING_SECONDS + outcome.losses.landings;
            self.plan.landing_power = energy / (LANDING_SECONDS + self.share() * self.whole_seconds);
        }
        rejects
    }

    /// Cuts the rest more finely and takes it by TR-BDF2, if there is work left for that. `is_sudden` says that the
    /// part tears something, or could not be solved.
    pub fn refine(&mut self, outcome: &Outcome, is_sudden: bool, work: &WorkBudget) -> bool {
        self.may_break |=
            outcome.losses.integrator >= outcome.energy_to_break || (is_sudden && outcome.energy_to_break.is_finite());
        let is_first = self.method == Method::Bdf2OnTrial;
        let error = outcome.losses.integrator / self.allowed_loss(outcome, Method::TrBdf2);
        let error = if is_first { error / BDF2_OVER_TR_BDF2 } else { error };
        self.in_a_shock |= is_sudden || error > SHOCK_ERROR;
        let factor = match (is_first, is_sudden) {
            (true, false) => fourth_root(2.0 * error).ceil().clamp(1.0, 4.0) as u32,
            _ => 2,
        };
        let affordable = self.affordable(work);
        let count = (factor * self.count).min(affordable);
        let helps = if is_first { self.uniform_parts(work, 0) >= 2 && count > 0 } else { count > self.count };
        let refines = helps && self.share() >= 2.0 * MIN_FINE_SHARE;
        if refines {
            (self.method, self.count) = (Method::TrBdf2, count);
        }
        refines
    }

    /// Halves a part that could not be solved, unless it is short already. Once the budget is spent, the rest is
    /// one part. Says whether there is a new part to try.
    pub fn retry(&mut self, work: &WorkBudget) -> bool {
        let was = (self.method, self.count);
        self.failed_share = self.failed_share.min(self.share());
        if work.is_spent() {
            self.count = 1;
        } else if self.method != Method::TrBdf2 && self.share() >= 2.0 * MIN_SHARE {
            self.count *= 2;
        } else if self.share() < MIN_SHARE {
            self.count = (f64::from(self.count) * self.share() / MIN_SHARE).ceil() as u32;
        }
        self.method = Method::Bdf2;
        was.0 == Method::TrBdf2 || was.1 != self.count
    }

    /// Moves past a part that was held back. The next substep starts with shorter parts than any that failed here,
    /// or it would spend its budget on the same failures, and the island would never get free.
    pub fn skip(&mut self, work: &WorkBudget) {
        self.plan.safe_parts = (2.0 / self.failed_share).min(1.0 / MIN_SHARE) as u32;
        self.advance(work);
    }

    /// Moves past a part that took one stage. The rest are twice as long, which is as fast as BDF2 can grow.
    #[inline(always)]
    pub fn advance(&mut self, work: &WorkBudget) {
        self.move_on();
        self.count = if work.is_spent() { self.count.min(1) } else { self.count.div_ceil(2) };
        self.plan.fine_parts = 0;
    }

    /// Moves past a part of TR-BDF2. The rest grow as far as its error allows, which goes with length to the fourth
    /// power, and as far as the work that is left demands.
    pub fn advance_finely(&mut self, outcome: &Outcome, work: &WorkBudget) {
        let (error, share) = (self.error(outcome), self.share());
        let shrinking = fourth_root(1.5 * error).clamp(0.25, 2.0);
        let is_smooth = BDF2_OVER_TR_BDF2 * outcome.losses.integrator < 0.5 * self.allowed_loss(outcome, Method::Bdf2);
        let (wanted, uniform) = ((shrinking / share).ceil() as u32, self.uniform_parts(work, 0));
        self.plan.fine_parts = if (is_smooth && share == 1.0) || uniform < 2 {
            0
        } else if self.in_a_shock && error <= 1.0 {
            wanted
        } else {
            wanted.min(uniform)
        };
        self.move_on();
        if self.count > 0 {
            let wanted = (f64::from(self.count) * shrinking.min(1.0)).ceil() as u32;
            self.count = wanted.min(self.affordable(work)).max(1);
        }
    }

    /// Whether the substep is over, and the next will try one stage.
    pub fn ends_with_bdf2_next(&self) -> bool {
        self.count == 0 && self.plan.fine_parts == 0
    }

    fn move_on(&mut self) {
        if self.count > 1 {
            self.left = self.left.split(1.0 / f64::from(self.count))[1];
        }
        self.count -= 1;
    }

    /// The work that accuracy may take.
    fn fine_work(&self, work: &WorkBudget) -> usize {
        let solves = MAX_FINE_SOLVES as usize * if self.in_a_shock { 2 } else { 1 };
        let by_solves = work.spent / work.solves.max(1) as usize * solves;
        if self.may_break {
            work.limit() / 2
        } else {
            work.share_of(FINE_WORK.max(FINE_WORK_PER_NODE * work.size)).min(by_solves)
        }
    }

    /// How many parts that would pay for, after some has been spent.
    fn uniform_parts(&self, work: &WorkBudget, spent: usize) -> u32 {
        let part = 2 * work.spent / work.tries.max(1);
        (self.fine_work(work).saturating_sub(spent) / part.max(1)).min(u32::MAX as usize) as u32
    }

    /// The most parts that the rest may be cut into. Those of a shock soon grow again, so they may start very short.
    fn affordable(&self, work: &WorkBudget) -> u32 {
        let spent = work.spent;
        if self.in_a_shock && (spent as f64) < SHOCK_SHARE * self.fine_work(work) as f64 {
            u32::MAX
        } else {
            self.uniform_parts(work, spent)
        }
    }
}

fn tremor<'a>(objects: impl Iterator<Item = Object<'a>> + Clone, context: &StepContext) -> f64 {
    // Every impact is a sudden change too, and a rope that lands has one in every step.
    let changed = objects.clone().all(|object| object.state().warm.smooth_seconds == 0.0 && object.state().is_free());
    let speed = context.scale.px(TREMOR_SPEED) * if changed { TREMOR_AFTER_A_CHANGE } else { 1.0 };
    0.5 * objects.map(|object| object.state().bulk.total_mass).sum::<f64>() * speed * speed
}
