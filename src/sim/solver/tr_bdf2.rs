//! TR-BDF2, the integrator of `accuracy: Fine` (Bank and others, 1985; Hosea and Shampine, 1996).
//!
//! A time h is crossed in two stages, which meet at the share `γ = 2 − √2`. Each is an ordinary solve in the
//! form that `integrator.rs` gives, with `τ = γh/2`, and each is committed:
//!
//! ```text
//! the trapezoid rule    x̂ = x₀ + τv₀          v̂ = v₀ + τa₀
//! BDF2                  x̂ = x₁ + b(x₁ − x₀)   v̂ = v₁ + b(v₁ − v₀)      b = (√2 − 1)/2
//! ```
//!
//! a₀ is the acceleration that the last solve ended with. After a sudden change there is none, and the first stage
//! is backward Euler.

use std::f64::consts::SQRT_2;

use super::accuracy::{Measure, Outcome};
use super::checkpoint::Checkpoint;
use super::integrator;
use super::system::System;
use crate::math::Vec2;
use crate::params::Spring;
use crate::sim::collision::When;
use crate::sim::constraints::{EnergyBudget, Island, Losses, Timing};
use crate::sim::dynamics::{Member, ObjectMut, Objects};
use crate::sim::substep::Substep;

const GAMMA: f64 = 2.0 - SQRT_2;

/// Both stages, of which the first is committed and the second is still the system's trial.
pub struct Stages {
    /// The second stage's share of the step.
    pub second: Substep,
    /// Whether the first was backward Euler.
    pub restarted: bool,
    /// Of the two together.
    pub budget: EnergyBudget,
    pub outcome: Outcome,
}

impl Stages {
    /// Takes what the second stage gave, and adds what the first did.
    pub fn after(mut self, first_budget: EnergyBudget, first_losses: Losses) -> Self {
        // The second stage must take back any energy that the first made.
        self.budget.gain += (-first_budget.spare()).max(0.0);
        let losses = &mut self.outcome.losses;
        losses.integrator += first_losses.integrator;
        losses.impacts += first_losses.impacts;
        losses.landings += first_losses.landings;
        losses.friction /= 1.0 - GAMMA;
        self
    }
}

/// The two stages of a part.
pub fn split(when: When) -> [When; 2] {
    when.substep.split(GAMMA).map(|substep| When { substep, ..when })
}

pub fn is_smooth(objects: &Objects, members: &[Member]) -> bool {
    members.iter().all(|member| objects.get(member.object).state().warm.smooth_seconds > 0.0)
}

/// Makes the members ready for the first stage. Returns its timing, and the measure of its own loss if it has any.
pub fn begin(
    objects: &mut Objects,
    members: &[Member],
    first: Substep,
    restarts: bool,
) -> (Timing<f64>, Option<Measure<f64>>) {
    if restarts {
        return (integrator::timing(first, 0.0), Some(Measure::of_one_stage(0.0)));
    }
    members.iter().for_each(|member| look_back(objects, member, first));
    (Timing { seconds: first.seconds, carry: 1.0, rate: 2.0 / first.seconds }, None)
}

#[derive(Debug, Default)]
pub struct TrBdf2 {
    pub start: Checkpoint,
    /// The nodes whose velocity an eye turned in the first stage, each with the change.
    kicks: Vec<(usize, Vec2)>,
}

impl TrBdf2 {
    /// Solves both stages, or returns `None` if either does not converge. [`Self::commit`] or restoring `start`
    /// must follow. See `Links::overlook_errors` for `overlooked`.
    pub fn solve(
        &mut self,
        system: &mut System,
        objects: &mut Objects,
        members: &[Member],
        when: When,
        overlooked: f64,
    ) -> Option<Stages> {
        self.start.save(objects, members);
        let [first, second] = split(when);
        let stage = |system: &mut System, objects: &Objects, when: When, timing| {
            let island = Island::new(objects, members, when);
            system.begin_with(&island, timing);
            system.overlook_errors(&island, overlooked);
            system.converge(&island).then(|| system.audit(&island))
        };

        let mut restarted = !is_smooth(objects, members);
        let (first_budget, first_losses) = loop {
            let (timing, measure) = begin(objects, members, first.substep, restarted);
            let budget = stage(system, objects, first, timing)?;
            let losses = system.losses(&Island::new(objects, members, first), measure);
            system.commit(objects, members, first, budget);
            if restarted || is_smooth(objects, members) {
                break (budget, losses);
            }
            // The trapezoid rule would turn an impact into a bounce of its own.
            self.start.restore(objects, members);
            restarted = true;
        };

        self.kicks.clear();
        self.kicks.extend(system.constraints.rig.kicks());

        let ratio = if is_smooth(objects, members) { second.substep.seconds / first.substep.seconds } else { 0.0 };
        let mut budget = stage(system, objects, second, integrator::timing(second.substep, ratio))?;
        if ratio > 0.0 && system.constraints.are_struck(&system.trial) {
            budget = stage(system, objects, second, integrator::timing(second.substep, 0.0))?;
        }
        let outcome = system.outcome(&Island::new(objects, members, second), Measure::of_two_stages());
        Some(Stages { second: second.substep, restarted, budget, outcome }.after(first_budget, first_losses))
    }

    /// Commits the second stage.
    pub fn commit(
        &self,
        system: &mut System,
        objects: &mut Objects,
        members: &[Member],
        when: When,
        stages: &Stages,
        next_is_bdf2: bool,
    ) {
        system.commit(objects, members, When { substep: stages.second, ..when }, stages.budget);
        let timing @ Timing { seconds, carry, rate } = system.trial.timing;
        // An eye's turn is no acceleration, so a node counts as having started with it.
        let mut kicks = self.kicks.iter().copied().chain(system.constraints.rig.kicks()).peekable();
        let keeps_start = next_is_bdf2 && kicks.peek().is_none();
        leave_past(objects, members, &self.start, timing, keeps_start.then_some(when.substep.seconds));
        for (node, kick) in kicks {
            let member = Member::of(members, node);
            objects.get_mut(member.object).nodes[node - member.first].velocity_before -=
                kick * (carry * rate * seconds);
        }
    }
}

/// After the second stage, which had this timing, leaves each node with the past that the next part needs. For TR-BDF2
/// that is its acceleration, as the slope from its earlier velocity. For BDF2 it is its state at the start of this
/// part, whose length is then given.
pub fn leave_past(
    objects: &mut Objects,
    members: &[Member],
    start: &Checkpoint,
    timing: Timing<f64>,
    for_bdf2: Option<f64>,
) {
    let Timing { seconds, carry, rate } = timing;
    for member in members {
        let ObjectMut { nodes, links, state } = objects.get_mut(member.object);
        for (node, start) in nodes.iter_mut().zip(&start.nodes[member.nodes()]) {
            let heading = node.velocity_before + (node.velocity_before - start.velocity) * carry;
            node.velocity_before = node.velocity - (node.velocity - heading) * (rate * seconds);
            if for_bdf2.is_some() {
                (node.before, node.velocity_before) = (start.at, start.velocity);
            }
        }
        if let Some(seconds) = for_bdf2
            && state.warm.smooth_seconds > 0.0
        {
            state.warm.smooth_seconds = seconds;
            for (link, start) in links.iter_mut().zip(&start.links[member.links()]) {
                link.stretch_before = start.stretch;
            }
        }
    }
}

/// Puts an object's past on the tangent to its motion, τ ago. With `b = 1` the integrator then gives the
/// trapezoid rule.
fn look_back(objects: &mut Objects, member: &Member, first: Substep) {
    let tau = 0.5 * first.seconds;
    let physics = objects.get(member.object).physics();
    let (stiffness, damping, elastic) = (physics.stiffness, physics.spring_damping, physics.spring == Spring::Elastic);
    let rope = objects.get(member.object).as_rope();
    // The stop, and the share of a whole link now and τ from now: for the head link, and for every other.
    let kinds = [0, 1].map(|link| {
        let shares = [0.0, 0.5].map(|time| rope.map_or(1.0, |rope| rope.share_of(link, first.at(time))));
        (rope.and_then(|rope| rope.stop(link, first.from)), shares)
    });
    let ObjectMut { nodes, links, state } = objects.get_mut(member.object);
    let share = tau / state.warm.smooth_seconds;
    for node in nodes {
        node.before = node.at - node.velocity * tau;
        node.velocity_before = node.velocity.lerp(node.velocity_before, share);
    }
    // Only a damper reads a link's past, and its part of the tension gives the rate of stretching.
    if damping > 0.0 {
        for (i, link) in links.iter_mut().enumerate() {
            let (stop, [share, share_ahead]) = kinds[i.min(1)];
            let stretch = if elastic { link.stretch.max(0.0) } else { link.stretch };
            let is_stopped = stop.is_some_and(|stop| stop.depth(stretch) > 0.0);
            let damper = if is_stopped { 0.0 } else { link.tension * share - stiffness * stretch };
            link.stretch_before = stretch * (2.0 - share_ahead / share) - damper * (tau / damping);
        }
    }
}
