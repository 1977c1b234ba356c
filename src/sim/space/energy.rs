//! The energy of a space's objects, and the account of its gains and losses.

use super::storage::Space;
use crate::sim::dynamics::{BodyId, BodyKind, EnergyAccount, Flow, Object, Rope};

impl Space {
    fn joules(&self) -> f64 {
        1.0 / (self.physics.pixels_per_metre * self.physics.pixels_per_metre)
    }

    /// Each node's kinetic, gravitational and spring energy, in J.
    pub fn energies<'a>(&self, object: Object<'a>) -> impl ExactSizeIterator<Item = [f64; 3]> + Clone + use<'a> {
        let (joules, level, gravity) = (self.joules(), self.level.ground_level(), self.gravity().y);
        let places = object.places().len();
        object.nodes().iter().enumerate().map(move |(i, node)| {
            let kinetic = 0.5 * node.mass * node.velocity.dot(node.velocity);
            let gravitational = if i < places {
                (node.mass + object.state().bulk.extra_weights.get(i).unwrap_or(&0.0)) * gravity * (level - node.at.y)
            } else {
                0.0
            };
            [kinetic, gravitational, object.as_rope().map_or(0.0, |rope| rope.stored_at(i))].map(|part| part * joules)
        })
    }

    /// Everything that has energy of its own.
    pub fn objects_with_energy(&self) -> impl Iterator<Item = Object<'_>> {
        let includes_bodies = !self.is_only_a_character();
        let counts = move |object: &Object| includes_bodies || object.as_rope().is_some();
        self.objects.iter().filter(|object| object.kind() == BodyKind::Dynamic).filter(counts)
    }

    /// Whether there is nothing but the player and strands that it wears. The player then only moves their roots, as a
    /// driver does, and its own energy would hide theirs.
    fn is_only_a_character(&self) -> bool {
        let (ropes, bodies) = (&self.objects.ropes, &self.objects.bodies);
        bodies.len() == 1
            && !ropes.is_empty()
            && ropes.iter().all(|rope| rope.is_worn)
            && bodies[0].id == BodyId::Player
    }

    /// The sum of [`Self::energies`]. It is found twice a step, so it does not go node by node.
    fn total_energy(&self) -> f64 {
        let (level, gravity) = (self.level.ground_level(), self.gravity().y);
        let of_object = |object: Object| {
            let kinetic: f64 = object.nodes().iter().map(|node| node.mass * node.velocity.dot(node.velocity)).sum();
            let height: f64 = object.places().iter().map(|node| node.mass * (level - node.at.y)).sum();
            let extra = object.state().bulk.extra_weights.iter().zip(object.nodes());
            let height = extra.fold(height, |sum, (extra, node)| sum + extra * (level - node.at.y));
            0.5 * kinetic + gravity * height + object.as_rope().map_or(0.0, Rope::stored)
        };
        self.objects_with_energy().map(of_object).sum::<f64>() * self.joules()
    }

    /// Starts the account afresh.
    pub fn open_energy_account(&mut self) {
        let energy = self.total_energy();
        self.energy_account = Some(EnergyAccount { at_start: energy, after_solve: energy, flow: Flow::default() });
        self.restart_flows();
    }

    fn restart_flows(&mut self) {
        self.objects.ropes.iter_mut().for_each(|rope| rope.state.flow = Some(Flow::default()));
        let includes_bodies = !self.is_only_a_character();
        for body in self.objects.bodies.iter_mut() {
            body.state.flow = (includes_bodies && body.kind == BodyKind::Dynamic).then(Flow::default);
        }
    }

    /// The sum of the objects' flows since those were restarted, in J.
    fn uncollected_flow(&self) -> Flow {
        let (mut sum, joules) = (Flow::default(), self.joules());
        self.objects.iter().filter_map(|object| object.state().flow).for_each(|flow| sum += flow);
        let [work, air, damping, contacts, tears] =
            [sum.work, sum.air, sum.damping, sum.contacts, sum.tears].map(|part| part * joules);
        Flow { work, air, damping, contacts, tears }
    }

    /// The account up to now, and the energy now. Between solves, every change but a cut counts as work.
    pub fn energy_account(&self) -> Option<(EnergyAccount, f64)> {
        let mut account = self.energy_account?;
        let (energy, cuts) = (self.total_energy(), self.uncollected_flow());
        account.flow += Flow { work: energy - account.after_solve + cuts.tears, ..cuts };
        Some((account, energy))
    }

    pub(super) fn account_before_solve(&mut self) {
        if let Some((account, energy)) = self.energy_account() {
            self.energy_account = Some(EnergyAccount { after_solve: energy, ..account });
            self.restart_flows();
        }
    }

    /// Whether the account is open, and a hand pulled on something in the latest step.
    pub(super) fn accounts_for_a_pull(&self) -> bool {
        self.energy_account.is_some() && self.objects.iter().any(|object| !object.state().inputs.pulls.is_empty())
    }

    /// A hand's force changes too quickly to be measured well at the ends of each stage,
    /// and the integrator carries it into the step after. So what appears then is the hand's work.
    pub(super) fn account_after_solve(&mut self, was_pulled: bool) {
        if let Some(mut account) = self.energy_account {
            let (mut flow, energy) = (self.uncollected_flow(), self.total_energy());
            flow.work -= self.work_of_extra_weight() * self.joules();
            if was_pulled || self.accounts_for_a_pull() {
                let losses = flow.air + flow.damping + flow.contacts + flow.tears;
                flow.work = flow.work.max(energy - account.after_solve + losses);
            }
            account.flow += flow;
            self.energy_account = Some(EnergyAccount { after_solve: energy, ..account });
            self.restart_flows();
        }
    }
}
