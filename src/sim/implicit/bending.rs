//! Bending stiffness in the implicit solve.
//!
//! A joint stores `B·θ²/2`, so it pushes its nodes with `−B·θ·∇θ` and adds `B·∇θ·∇θᵀ` to the matrix.
//! As with a link's stretch, the angle that the solve arrives at is the one that is kept.

use super::band::Band;
use super::chain::Point;
use super::ledger::{Ledger, WORK_MARGIN};
use super::tridiagonal::Row;
use crate::sim::contact::Member;
use crate::sim::joint::Joint;
use crate::sim::strand::Strand;

/// How far a joint's angle may be from the solver's own, in radians.
const ANGLE_TOLERANCE: f64 = 0.002;

#[derive(Clone, Copy, Debug)]
struct Bend {
    /// The joint's node, numbered within the group.
    node: usize,
    stiffness: f64,
    joint: Joint,
    angle: f64,
    angle_from: f64,
}

#[derive(Debug, Default)]
pub(super) struct Bends(Vec<Bend>);

fn joint_at(points: &[Point<f64>], node: usize) -> Joint {
    Joint::new([node - 1, node, node + 1].map(|i| points[i].at.plain()))
}

impl Bends {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn begin(&mut self, strands: &[Strand], members: &[Member], points: &[Point<f64>]) {
        self.0.clear();
        for member in members {
            let strand = &strands[member.strand];
            let stiffness = strand.physics.bend_in_pixels();
            if stiffness > 0.0 {
                self.0.extend((0..member.count).filter(|&i| strand.is_joint(i)).map(|i| {
                    let (node, angle) = (member.first + i, strand.links[i].bend);
                    Bend { node, stiffness, joint: joint_at(points, node), angle, angle_from: angle }
                }));
            }
        }
    }

    pub fn assemble(&self, rows: &mut [Row<f64>], band: &mut Band) {
        for &Bend { node, stiffness, joint, .. } in &self.0 {
            for (row, gradient) in rows[node - 1..].iter_mut().zip(joint.gradient) {
                row.value = row.value - (gradient * (stiffness * joint.angle)).into();
            }
            band.add_outer(node - 1, joint.gradient, stiffness);
        }
    }

    /// Follows the solved correction, and says whether every joint has converged.
    pub fn correct(&mut self, rows: &[Row<f64>], points: &[Point<f64>]) -> bool {
        let mut converged = true;
        for bend in &mut self.0 {
            let turns = rows[bend.node - 1..].iter().zip(bend.joint.gradient);
            bend.angle = bend.joint.angle + turns.map(|(row, gradient)| gradient.dot(row.value.plain())).sum::<f64>();
            bend.joint = joint_at(points, bend.node);
            converged &= (bend.joint.angle - bend.angle).abs() <= ANGLE_TOLERANCE;
        }
        converged
    }

    /// Takes the angles from where the nodes are, in place of a solve.
    pub fn remeasure(&mut self, points: &[Point<f64>]) {
        for bend in &mut self.0 {
            let start = Joint::new([bend.node - 1, bend.node, bend.node + 1].map(|i| points[i].from.plain()));
            bend.joint = joint_at(points, bend.node);
            bend.angle = bend.joint.angle + (bend.angle_from - start.angle);
        }
    }

    pub fn enter(&self, points: &[Point<f64>], ledger: &mut Ledger) {
        for &Bend { node, stiffness, joint, angle, angle_from } in &self.0 {
            ledger.gain += 0.5 * stiffness * (angle - angle_from) * (angle + angle_from);
            ledger.allow_for(0.5 * stiffness * angle * angle, stiffness);
            let moment = stiffness * angle.abs().max(angle_from.abs());
            for (point, gradient) in
                points[node - 1..].iter().zip(joint.gradient).filter(|(point, _)| point.free == 0.0)
            {
                ledger.work += WORK_MARGIN * moment * gradient.length() * point.travel().plain().length();
            }
        }
    }

    pub fn commit(&self, strands: &mut [Strand], members: &[Member]) {
        for bend in &self.0 {
            let member = Member::of(members, bend.node);
            strands[member.strand].links[bend.node - member.first].bend = bend.angle;
        }
    }
}
