//! Makes a body's turn node stand for its angle: the node has only an x, and feels no gravity or wind.

use super::constraint::{Constraint, Island};
use super::energy_budget::EnergyBudget;
use super::matrix::{Matrix, Row};
use super::trial::Trial;
use crate::sim::dynamics::{Member, Object, TURN};

/// A stiffness beside which every other is lost in rounding. It takes an unknown out of the system.
const LOCKED: f64 = 1e100;

/// A light thing may lie under all the rest, so every contact is made stiff enough for this share of the island's
/// mass. With a tenth of it a stack of heavy and light crates rocks. More makes a heap slower to solve.
const BORNE_SHARE: f64 = 0.2;
/// A large heap is wide and not tall, so that mass counts as no more than this many of its heaviest object.
const MAX_BORNE_OBJECTS: f64 = 16.0;

/// A corner is swept along the chord of its arc, so a substep should turn it by no more than this many radians.
/// One that turns it twice as far is refused.
const SWEPT_TURN: f64 = 0.4;
const MAX_SUBSTEPS: f64 = 64.0;

/// The substeps that an object needs in a step, so that its spin does not take it through anything.
pub fn substeps_for_spin(object: Object, seconds: f64) -> u32 {
    let spin = object.rigid().filter(|rigid| !rigid.is_round()).map(|rigid| rigid.angle(object.nodes()[TURN].velocity));
    spin.map_or(1, |spin| (spin.abs() * seconds / SWEPT_TURN).ceil().min(MAX_SUBSTEPS) as u32)
}

/// The turn nodes, numbered within the island.
#[derive(Debug, Default)]
pub struct Turning(Vec<usize>);

impl Constraint for Turning {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.0.clear();
        for (member, object) in island.iter().filter(|(_, object)| object.state().turns()) {
            let force = &mut trial.points[member.first + TURN].force;
            let wind = if object.state().inputs.ambient.is_empty() { island.context.wind.x } else { 0.0 };
            (force.x, force.y) = (force.x - wind * object.physics().air_friction, 0.0);
            self.0.push(member.first + TURN);
        }
        let mass = || {
            let masses = || island.iter().map(|(_, object)| object.state().bulk.total_mass);
            masses().sum::<f64>().min(MAX_BORNE_OBJECTS * masses().fold(0.0, f64::max))
        };
        let rate = trial.timing.rate;
        trial.min_contact_stiffness = if self.0.is_empty() { 0.0 } else { BORNE_SHARE * mass() * rate * rate };
    }

    fn assemble(&self, _: &Trial, matrix: &mut Matrix) {
        self.0.iter().for_each(|&node| matrix.rows[node].diagonal.yy = LOCKED);
    }

    fn correct(&mut self, _: &[Row<f64>], trial: &mut Trial, _: bool) {
        self.0.iter().for_each(|&node| trial.points[node].at.y = 0.0);
    }

    fn check(&mut self, island: &Island, trial: &mut Trial) -> bool {
        let is_swept = |&node: &usize| {
            let rigid = island.objects.get(Member::of(island.members, node).object).rigid();
            rigid.is_none_or(|rigid| rigid.is_round() || rigid.angle(trial.travel(node)).abs() <= 2.0 * SWEPT_TURN)
        };
        !island.may_touch() || self.0.iter().all(is_swept)
    }

    fn account(&self, _: &Trial, _: &mut EnergyBudget) {}
}
