//! Bending stiffness. [`joint`] has the model, which is linear in the positions.

use super::constraint::{Constraint, Island};
use super::energy_budget::{EnergyBudget, WORK_MARGIN};
use super::matrix::Matrix;
use super::trial::Trial;
use crate::math::Block;
use crate::sim::dynamics::joint::{self, kink};

/// Each joint's node, numbered within the island, and its κ.
#[derive(Debug, Default)]
pub struct Bending(Vec<(usize, f64)>);

impl Constraint for Bending {
    fn begin(&mut self, island: &Island, _: &mut Trial) {
        self.0.clear();
        for (member, rope) in island.iter().filter_map(|(member, object)| Some((member, object.as_rope()?))) {
            self.0.extend(rope.joints().map(|joint| (member.first + joint, rope.physics.kink_stiffness())));
        }
    }

    fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
        for &(joint, stiffness) in &self.0 {
            let force = kink(joint, |node| trial.points[node].at.plain()) * stiffness;
            for (node, weight) in joint::terms(joint) {
                let row = &mut matrix.rows[node];
                row.value = row.value - (force * weight).into();
                row.diagonal = row.diagonal.plus_diagonal(stiffness * weight * weight);
                for (other, other_weight) in joint::terms(joint).filter(|&(other, _)| other < node) {
                    let block = Block::default().plus_diagonal(stiffness * weight * other_weight);
                    matrix.add_coupling([node, other], block, 0.0);
                }
            }
        }
    }

    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        for &(joint, stiffness) in &self.0 {
            let before = kink(joint, |node| trial.points[node].from.plain());
            let now = kink(joint, |node| trial.points[node].at.plain());
            let forced = kink(joint, |node| trial.forced_travel(node));
            budget.gain += 0.5 * stiffness * (now - before).dot(now + before);
            budget.work += WORK_MARGIN * stiffness * before.dot(forced).max(now.dot(forced)).max(0.0);
            budget.allow_for(0.5 * stiffness * now.dot(now), stiffness);
        }
    }
}
