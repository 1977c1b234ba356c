//! A hand's pull on a node or a point of a body: a damped spring so stiff that the node seems pinned, but whose force is
//! limited. So a pointer dragged too far leaves a stiff rope straight and still, and does not load
//! it with energy or drag it through an obstacle.

use super::constraint::{Constraint, Island};
use super::energy_budget::{EnergyBudget, WORK_MARGIN};
use super::matrix::{Matrix, Row};
use super::point::BodyPoint;
use super::trial::Trial;
use crate::math::Vec2;
use crate::sim::collision::{Term, apply};
use crate::sim::dynamics::{Flow, Object, Rope};
use crate::sim::tolerance::{CONTACT_ERROR, PULL_GIVE, PULL_STRENGTH, Scale};

/// The hand can always pull this many times as hard as it takes to tear the rope.
const OVER_TEAR: f64 = 3.0;

#[derive(Debug, Default)]
pub struct Pulls(Vec<Spring>);

#[derive(Clone, Copy, Debug)]
struct Spring {
    /// Numbered within the island.
    node: usize,
    stiffness: f64,
    /// Where spring and damper together would have the node.
    goal: Vec2,
    on_body: Option<BodyHold>,
}

/// A hold on a body that turns, as the latest solve saw it.
#[derive(Clone, Copy, Debug)]
struct BodyHold {
    point: BodyPoint,
    terms: [Term; 2],
    /// Where the point is, but for the curve of its latest move.
    expected: Vec2,
    force: Vec2,
}

impl Spring {
    fn force(&self, trial: &Trial) -> Vec2 {
        (self.goal - self.on_body.map_or(trial.points[self.node].at.plain(), |hold| hold.expected)) * self.stiffness
    }

    fn travel(&self, trial: &Trial) -> Vec2 {
        self.on_body.map_or(trial.travel(self.node), |hold| hold.expected - hold.point.place(trial, |node| node.from))
    }
}

/// The greatest force with which a hand pulls an object, where `mass` is all that it moves.
pub fn force_limit(object: Object, mass: f64) -> f64 {
    let to_tear = object.as_rope().filter(|rope| !rope.links.is_empty()).map(Rope::strength);
    (Scale::of(object.physics()).px(PULL_STRENGTH) * mass)
        .max(OVER_TEAR * to_tear.filter(|force| force.is_finite()).unwrap_or(0.0))
}

/// The mass of an object, or of its whole rig if it is attached to anything.
fn rig_mass(island: &Island, object: Object) -> f64 {
    let is_rigged = |object: Object| !object.state().inputs.attached.is_empty();
    let rig = island.iter().filter(|&(_, other)| is_rigged(other)).map(|(_, other)| other.state().bulk.total_mass);
    if is_rigged(object) { rig.sum() } else { object.state().bulk.total_mass }
}

impl Constraint for Pulls {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.0.clear();
        let substep = island.substep;
        for (member, object) in island.iter() {
            for pull in &object.state().inputs.pulls {
                let (node, target) = (member.first + pull.node, pull.target.between(substep.from, substep.to));
                let (point, limit) = (&trial.points[node], force_limit(object, rig_mass(island, object)));
                let held = object.rigid().map(|rigid| BodyPoint::new(node, rigid, pull.at));
                let [from, base] = held.map_or([point.from.plain(), point.base.plain()], |held| {
                    [held.place(trial, |node| node.from), held.place(trial, |node| node.base)]
                });
                let on_body =
                    held.map(|point| BodyHold { point, terms: point.terms(trial), expected: from, force: Vec2::ZERO });
                let coasting = base + target.travel() / (substep.seconds * trial.timing.rate);
                let stiffness = 2.0 * limit / target.to.distance(from).max(island.context.scale.px(PULL_GIVE));
                self.0.push(Spring { node, stiffness, goal: target.to.lerp(coasting, 0.5), on_body });
                trial.holds.push((node, stiffness));
            }
        }
    }

    fn prepare(&mut self, _: &Island, trial: &mut Trial) {
        for hold in self.0.iter_mut().filter_map(|spring| spring.on_body.as_mut()) {
            (hold.terms, hold.expected) = (hold.point.terms(trial), hold.point.at(trial));
        }
    }

    fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
        for spring in &self.0 {
            if let Some(hold) = &spring.on_body {
                matrix.add_spring(&hold.terms, spring.force(trial), Vec2::new(spring.stiffness, spring.stiffness));
                hold.point.add_turning_stiffness(trial, matrix, hold.force);
                continue;
            }
            let row = &mut matrix.rows[spring.node];
            row.diagonal = row.diagonal.plus_diagonal(spring.stiffness);
            row.value = row.value + spring.force(trial).into();
        }
    }

    fn correct(&mut self, correction: &[Row<f64>], _: &mut Trial, _: bool) {
        for Spring { goal, stiffness, on_body, .. } in &mut self.0 {
            let Some(hold) = on_body else { continue };
            hold.expected += apply(&hold.terms, |node| correction[node].value.plain());
            hold.force = (*goal - hold.expected) * *stiffness;
        }
    }

    fn check(&mut self, island: &Island, trial: &mut Trial) -> bool {
        let mut holds = self.0.iter().filter_map(|spring| spring.on_body.as_ref());
        holds.all(|hold| hold.expected.distance(hold.point.at(trial)) <= island.context.scale.px(CONTACT_ERROR))
    }

    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        let work = |spring: &Spring| spring.force(trial).dot(spring.travel(trial)).max(0.0);
        budget.work += WORK_MARGIN * self.0.iter().map(work).sum::<f64>();
    }

    fn measure(&self, island: &Island, trial: &Trial, flow: &mut Flow) {
        for spring in &self.0 {
            let mean_velocity =
                |node| (island.node(node, trial).velocity + trial.velocity(node)) * (0.5 * trial.points[node].free);
            let velocity = spring.on_body.map_or(mean_velocity(spring.node), |hold| apply(&hold.terms, mean_velocity));
            flow.work += spring.force(trial).dot(velocity) * trial.timing.seconds;
        }
    }

    fn forget_forces(&mut self, _: &mut Trial) {
        self.0.clear();
    }
}
