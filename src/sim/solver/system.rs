//! The equations of one island, for one try at a substep.

use std::ops::ControlFlow;

use super::accuracy::{Measure, Outcome, energy_to_break};
use super::band::Band;
use super::end_body;
use super::integrator;
use super::metering;
use super::newton::{self, Equations};
use super::restitution::Restitution;
use super::sparse::Sparse;
use super::tridiagonal::Tridiagonal;
use crate::sim::collision::When;
use crate::sim::constraints::{
    Constraint, Constraints, Contact, Crossings, EnergyBudget, Island, Leniency, Links, Losses, Matrix, Timing, Totals,
    Trial, WorkBudget, work,
};
use crate::sim::dynamics::{Flow, Member, Objects};
use crate::sim::tolerance::{ROUNDING, SHORT_LINK, SLIGHT_OVERLAP};

/// Solves in one Newton iteration, to find which contacts press, and how many of the last may let nothing go. The
/// guesses for a pile of bodies that turn go round in circles more readily.
const GUESSES: (usize, usize) = (6, 1);
const BODY_GUESSES: (usize, usize) = (8, 3);
/// A try starts no new iteration after this many solves.
const MAX_SOLVES: u64 = 24;

/// The unknowns of an island, and room to work on them. It is kept so that a step allocates nothing.
#[derive(Debug, Default)]
pub struct System {
    pub trial: Trial,
    /// One for each member.
    pub links: Vec<Links<f64>>,
    pub totals: Vec<Totals<f64>>,
    pub constraints: Constraints,
    pub crossings: Crossings,
    matrix: Matrix,
    sparse: Sparse,
    tridiagonal: Tridiagonal,
    band: Band<f64>,
    restitution: Restitution,
}

impl System {
    /// Makes room for an island, for a substep that has this much work left.
    pub fn reset(&mut self, members: &[Member], work: WorkBudget) {
        let nodes = members.last().map_or(0, |last| last.nodes().end);
        self.trial.work = work;
        self.trial.points.resize(nodes, Default::default());
        self.trial.spans.resize(nodes, Default::default());
        self.matrix.rows.resize(nodes, Default::default());
        members.iter().for_each(|member| self.trial.spans[member.links().end] = Default::default());
        self.sparse.reset();
    }

    /// Reads the objects and makes the first guess. `ratio` is BDF2's w.
    pub fn begin(&mut self, island: &Island, ratio: f64) {
        self.begin_with(island, integrator::timing(island.substep, ratio));
    }

    /// The same for holding back.
    pub fn begin_placing(&mut self, island: &Island) {
        self.trial.is_placed = true;
        self.begin(island, 0.0);
        self.trial.is_placed = false;
        self.constraints.forget_forces(&mut self.trial);
    }

    /// The same, for any timing.
    pub fn begin_with(&mut self, island: &Island, timing: Timing<f64>) {
        let trial = &mut self.trial;
        trial.timing = timing;
        trial.leniency = Leniency::default();
        trial.holds.clear();
        trial.motion.nodes.clear();
        trial.detours.clear();
        trial.rods.clear();
        trial.eye_points.clear();
        (trial.scale, trial.gravity) = (island.context.scale, island.context.gravity);
        trial.short_link = island.context.scale.px(SHORT_LINK);
        trial.negligible = island.context.negligible_acceleration();
        trial.unnoticed =
            (4.0 * trial.negligible * timing.seconds * timing.seconds).max(100.0 * trial.scale.px(ROUNDING));
        trial.work.spend_on_try(trial.points.len());
        self.links.clear();
        for (member, object) in island.iter() {
            let (points, spans) = (&mut trial.points[member.nodes()], &mut trial.spans[member.links()]);
            self.links.push(integrator::predict([object], island.when(), &trial.timing, points, spans));
        }
        self.constraints.begin(island, trial);
    }

    /// See [`Links::overlook_errors`].
    pub fn overlook_errors(&mut self, island: &Island, share: f64) {
        if share == 0.0 {
            return;
        }
        let Trial { points, spans, .. } = &mut self.trial;
        for ((member, object), links) in island.iter().zip(&self.links) {
            let rest_from = object.rest_at(island.substep.from);
            links.overlook_errors(&points[member.nodes()], &mut spans[member.links()], rest_from, share);
        }
        self.constraints.shapes.overlook_errors(island, &mut self.trial, share);
        self.constraints.head_links.overlook_errors(&mut self.trial, share);
        self.constraints.wraps.overlook_errors(&mut self.trial, share);
        self.constraints.rig.overlook_errors(&mut self.trial, share);
    }

    /// Iterates from the current guess, and says whether it converged with nothing passed through.
    pub fn converge(&mut self, island: &Island) -> bool {
        let bodies_turn = island.iter().any(|(_, object)| object.state().turns());
        let earlier_solves = self.trial.work.solves;
        newton::converge(&mut Attempt {
            system: self,
            island,
            earlier_solves,
            bodies_turn,
            settled: false,
            links_hold: false,
        }) && !self.has_crossed(island)
    }

    /// Contacts are exact while all moves are straight, and then this need not look.
    fn has_crossed(&mut self, island: &Island) -> bool {
        let Self { trial, constraints: Constraints { contacts, wraps, .. }, crossings, .. } = self;
        let is_straight = !wraps.any_bent() && trial.detours.is_empty() && trial.eye_points.is_empty();
        (!is_straight || contacts.any_from_impact())
            && !trial.motion.nodes.is_empty()
            && crossings.find_new(island, trial, wraps).next().is_some()
    }

    fn assemble_and_solve(&mut self, island: &Island, struggling: bool) {
        let (trial, matrix) = (&mut self.trial, &mut self.matrix);
        trial.work.spend_on_solves(1, trial.points.len());
        let rows = self.constraints.contacts.list.len() + self.constraints.rig.count() + trial.bent_links.len();
        trial.work.spent += work::ROW * rows;
        for (member, links) in island.members.iter().zip(&self.links) {
            let (points, spans) = (&trial.points[member.nodes()], &mut trial.spans[member.links()]);
            links.assemble(points, spans, &mut matrix.rows[member.nodes()], struggling);
        }
        matrix.entries.clear();
        matrix.skews.clear();
        matrix.wide.clear();
        self.constraints.assemble(trial, matrix);
        if matrix.entries.is_empty() && !matrix.wide.is_empty() {
            matrix.wide.iter_mut().zip(&matrix.skews).for_each(|(wide, skew)| wide.skew += skew);
            return self.band.solve(&mut matrix.rows, &matrix.wide);
        }
        matrix.spread_wide();
        let ends_in_a_turn =
            |last: &Member| last.nodes().end == matrix.rows.len() && island.objects.get(last.object).state().turns();
        if matrix.entries.is_empty() {
            self.tridiagonal.solve(&mut matrix.rows, &matrix.skews);
        } else if island.members.last().is_some_and(ends_in_a_turn) && end_body::fits(matrix) {
            end_body::solve(&mut self.tridiagonal, matrix);
        } else {
            let products = self.sparse.solve(matrix, |likely| self.constraints.contacts.add_likely_couplings(likely));
            trial.work.spent += products / work::PRODUCTS_PER_UNIT;
        }
    }

    /// Adds up the energy budget of the current result.
    pub fn audit(&mut self, island: &Island) -> EnergyBudget {
        let (trial, mut budget) = (&self.trial, EnergyBudget::default());
        self.totals.clear();
        for ((member, object), links) in island.iter().zip(&self.links) {
            let (points, spans) = (&trial.points[member.nodes()], &trial.spans[member.links()]);
            let totals = integrator::totals(&trial.timing, links, island.context.gravity, points, spans);
            budget.enter(object, totals, points, spans, 0, island.when());
            self.totals.push(totals);
        }
        self.constraints.account(trial, &mut budget);
        budget
    }

    /// What the current result lost. The integrator's part and that of the air and dampers need a measure.
    pub fn losses(&self, island: &Island, measure: Option<Measure<f64>>) -> Losses {
        let (trial, mut losses) = (&self.trial, Losses::default());
        for (measure, (member, object)) in island.iter().filter_map(|member| Some((measure?, member))) {
            let (points, spans) = (&trial.points[member.nodes()], &trial.spans[member.links()]);
            let [integrator, friction] = measure.losses([object], &trial.timing, points, spans);
            (losses.integrator, losses.friction) = (losses.integrator + integrator, losses.friction + friction);
        }
        self.constraints.add_losses(island, trial, &mut losses);
        losses
    }

    /// Call it after [`Self::audit`].
    pub fn outcome(&self, island: &Island, measure: Measure<f64>) -> Outcome {
        let strength = self.constraints.rig.strength(island);
        let to_break =
            island.iter().zip(&self.totals).map(|((_, it), totals)| energy_to_break(it, totals.top_tension, strength));
        Outcome {
            losses: self.losses(island, Some(measure)),
            free_energy: self.totals.iter().map(|totals| totals.free_energy).sum(),
            energy_to_break: to_break.fold(f64::INFINITY, f64::min),
        }
    }

    /// Makes the current result the objects' state.
    pub fn commit(
        &mut self,
        objects: &mut Objects,
        members: &[Member],
        when @ When { context, substep }: When,
        mut budget: EnergyBudget,
    ) {
        self.remove_wall_errors();
        let mut flow = Flow::default();
        if objects.get(members[0].object).state().flow.is_some() {
            self.constraints.measure(&Island { objects, members, context, substep }, &self.trial, &mut flow);
            members.iter().for_each(|member| metering::before_commit(objects, member.object, substep));
        }
        let (trial, contacts) = (&self.trial, &mut self.constraints.contacts.list);
        let is_touching = contacts.iter().any(Contact::is_live) || !trial.bent_links.is_empty();
        for (member, totals) in members.iter().zip(&self.totals) {
            let mut object = objects.get_mut(member.object);
            let (points, spans) = (&trial.points[member.nodes()], &trial.spans[member.links()]);
            integrator::commit(&mut object, &trial.timing, points, spans, 0);
            object.state.sleep.note_calm(totals.top_speed_squared, substep.seconds, context.scale);
            if is_touching {
                object.state.sleep.note_rest(object.nodes, totals.top_speed_squared, substep.seconds, context.scale);
            }
        }
        let impact = self.restitution.apply(contacts, objects, members, context, trial.timing, budget.spare());
        budget.gain += impact.unwrap_or(0.0);
        if let Some(gain) = impact {
            flow += Flow { work: self.restitution.work, contacts: self.restitution.work - gain, ..Flow::default() };
        }
        let is_sudden = impact.is_some() || self.constraints.are_struck(trial);
        for member in members {
            let state = objects.get_mut(member.object).state;
            state.warm.headroom = 0.0;
            if is_sudden {
                state.disturb();
            }
        }
        objects.get_mut(members[0].object).state.warm.headroom = budget.headroom_left();
        self.constraints.commit(objects, members);
        metering::enter(objects, members[0].object, |_| flow);
        members.iter().for_each(|member| metering::after_commit(objects, member.object, when));
    }

    /// Puts nodes that the solve left a hair inside a wall exactly on it.
    fn remove_wall_errors(&mut self) {
        let contacts = &self.constraints.contacts.list;
        // Beside an obstacle even this small a move might go through it.
        if !self.trial.bent_links.is_empty() || !contacts.iter().all(|it| it.key.1.is_wall() && !it.turns) {
            return;
        }
        let is_slight =
            |it: &&Contact| !it.is_easing() && (-self.trial.scale.px(SLIGHT_OVERLAP)..0.0).contains(&it.value.x);
        for contact in contacts.iter().filter(is_slight) {
            let (point, shift) =
                (&mut self.trial.points[contact.first_node()], contact.separation.normal * -contact.value.x);
            (point.at, point.base) = (point.at + shift.into(), point.base + shift.into());
        }
    }
}

struct Attempt<'a> {
    system: &'a mut System,
    island: &'a Island<'a>,
    /// The substep's solves before this try.
    earlier_solves: u64,
    bodies_turn: bool,
    /// The latest correction agreed with what the constraints had assumed.
    settled: bool,
    links_hold: bool,
}

impl Equations for Attempt<'_> {
    /// Solves again and again until it is known which contacts press and which slide. A correction made on a
    /// wrong guess would send Newton's method far astray.
    fn solve(&mut self, struggling: bool) {
        let system = &mut *self.system;
        system.constraints.prepare(self.island, &mut system.trial);
        let (guesses, closing) = if self.bodies_turn { BODY_GUESSES } else { GUESSES };
        for guess in 0..guesses {
            system.assemble_and_solve(self.island, struggling);
            system.trial.leniency = Leniency::after(system.trial.work.solves - self.earlier_solves, self.bodies_turn);
            self.settled = system.constraints.review(&system.matrix.rows, &system.trial, guess + closing < guesses);
            if self.settled || system.trial.work.is_exhausted() {
                return;
            }
        }
    }

    fn correct(&mut self, may_release: bool) {
        let System { trial, links, matrix, constraints, .. } = self.system;
        self.links_hold = true;
        for (member, links) in self.island.members.iter().zip(links) {
            let (points, spans) = (&mut trial.points[member.nodes()], &mut trial.spans[member.links()]);
            self.links_hold &= links.correct(&matrix.rows[member.nodes()], points, spans, may_release) <= 0.0;
        }
        constraints.correct(&matrix.rows, trial, may_release);
    }

    fn judge(&mut self, iteration: usize) -> ControlFlow<bool> {
        let system = &mut *self.system;
        if self.island.may_touch() && !system.trial.points.iter().all(|point| point.at.plain().is_finite()) {
            return ControlFlow::Break(false);
        }
        let work = &system.trial.work;
        let is_last = work.solves >= self.earlier_solves + MAX_SOLVES || work.is_exhausted();
        let may_converge = self.links_hold && (self.settled || iteration > 0);
        if is_last && !may_converge {
            return ControlFlow::Break(false);
        }
        let converged = system.constraints.check(self.island, &mut system.trial) && may_converge;
        if converged || is_last || system.trial.work.is_exhausted() {
            return ControlFlow::Break(converged);
        }
        ControlFlow::Continue(())
    }
}
