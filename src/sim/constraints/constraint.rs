//! What the Newton loop asks of a kind of constraint.

use super::energy_budget::{EnergyBudget, Losses};
use super::matrix::{Matrix, Row};
use super::trial::Trial;
use crate::sim::collision::{StepContext, When};
use crate::sim::dynamics::{Flow, Member, Node, Object, Objects};
use crate::sim::substep::Substep;

/// The ropes and bodies that are solved as one system, during one substep.
#[derive(Clone, Copy)]
pub struct Island<'a> {
    pub objects: &'a Objects<'a>,
    pub members: &'a [Member],
    pub context: &'a StepContext<'a>,
    pub substep: Substep,
}

impl<'a> Island<'a> {
    pub fn new(objects: &'a Objects<'a>, members: &'a [Member], When { context, substep }: When<'a>) -> Self {
        Self { objects, members, context, substep }
    }

    pub fn when(&self) -> When<'a> {
        When { context: self.context, substep: self.substep }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a Member, Object<'a>)> + use<'a> {
        let objects = self.objects;
        self.members.iter().map(move |member| (member, objects.get(member.object)))
    }

    /// A node as it is at the start of the substep.
    #[inline]
    pub fn node(&self, node: usize, trial: &Trial) -> &'a Node {
        let known = trial.motion.nodes.get(node).map(|motion| &self.members[motion.member]);
        let member = known.unwrap_or_else(|| Member::of(self.members, node));
        &self.objects.get(member.object).nodes()[node - member.first]
    }

    /// Whether there is anything at all for it to collide with.
    pub fn may_touch(&self) -> bool {
        !self.context.is_empty() || self.members.len() > 1 || self.context.self_collision
    }
}

/// Every constraint of one kind in an island. The calls come in the order of their declaration.
pub trait Constraint {
    /// Starts a try at a substep: finds the constraints of this kind.
    fn begin(&mut self, island: &Island, trial: &mut Trial);

    /// Starts a Newton iteration.
    fn prepare(&mut self, _island: &Island, _trial: &mut Trial) {}

    /// Adds forces and stiffnesses to the linear system.
    fn assemble(&self, trial: &Trial, matrix: &mut Matrix);

    /// Says whether a solved correction agrees with what [`Self::assemble`] assumed, such as which contacts
    /// press. If not, changes the assumptions for another solve. The last guesses are not given `may_release`.
    fn review(&mut self, _correction: &[Row<f64>], _trial: &Trial, _may_release: bool) -> bool {
        true
    }

    /// Takes a correction, which has just been added to the nodes.
    fn correct(&mut self, _correction: &[Row<f64>], _trial: &mut Trial, _may_release: bool) {}

    /// Ends a Newton iteration, once the nodes have moved. Says whether the constraints now hold.
    fn check(&mut self, _island: &Island, _trial: &mut Trial) -> bool {
        true
    }

    /// Enters the energy that the constraints store, and the work that was done through them.
    fn account(&self, trial: &Trial, budget: &mut EnergyBudget);

    /// Adds roughly what impacts and friction took, beside which `Fine` judges the integrator's own loss.
    fn add_losses(&self, _island: &Island, _trial: &Trial, _losses: &mut Losses) {}

    /// Adds the work that was done through the constraints, and the energy that they took. Unlike
    /// [`Self::account`], which gives a bound, it gives the best estimate, and is called only if someone asks.
    fn measure(&self, _island: &Island, _trial: &Trial, _flow: &mut Flow) {}

    /// Leaves in the objects what the next substep starts from.
    fn commit(&self, _objects: &mut Objects, _members: &[Member]) {}

    /// Drops the forces that only a solve can find, because holding back places the nodes without one.
    fn forget_forces(&mut self, _trial: &mut Trial) {}
}
