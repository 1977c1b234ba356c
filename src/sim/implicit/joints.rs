//! [`bending`] in the implicit solve.

use super::chain::Point;
use super::ledger::{Ledger, WORK_MARGIN};
use super::real::Block;
use super::skyline::Tie;
use super::tridiagonal::Row;
use crate::sim::bending::{self, kink};
use crate::sim::contact::Member;
use crate::sim::strand::Strand;

/// Each joint's node, numbered within the group, and its κ.
#[derive(Debug, Default)]
pub(super) struct Joints(Vec<(usize, f64)>);

impl Joints {
    pub fn begin(&mut self, strands: &[Strand], members: &[Member]) {
        self.0.clear();
        for member in members {
            let strand = &strands[member.strand];
            self.0.extend(strand.joints().map(|joint| (member.first + joint, strand.physics.kink_stiffness())));
        }
    }

    pub fn assemble(&self, points: &[Point<f64>], rows: &mut [Row<f64>], ties: &mut Vec<Tie>) {
        for &(joint, stiffness) in &self.0 {
            let force = kink(joint, |node| points[node].at.plain()) * stiffness;
            for (node, weight) in bending::terms(joint) {
                rows[node].value = rows[node].value - (force * weight).into();
                for (other, other_weight) in bending::terms(joint).filter(|&(other, _)| other <= node) {
                    let block = Block::default().plus_diagonal(stiffness * weight * other_weight);
                    ties.push(Tie { nodes: [node, other], block, vital: true });
                }
            }
        }
    }

    pub fn enter(&self, points: &[Point<f64>], ledger: &mut Ledger) {
        for &(joint, stiffness) in &self.0 {
            let (before, now) =
                (kink(joint, |node| points[node].from.plain()), kink(joint, |node| points[node].at.plain()));
            let forced = kink(joint, |node| points[node].travel().plain() * (1.0 - points[node].free));
            ledger.gain += 0.5 * stiffness * (now - before).dot(now + before);
            ledger.work += WORK_MARGIN * stiffness * before.dot(forced).max(now.dot(forced)).max(0.0);
            ledger.allow_for(0.5 * stiffness * now.dot(now), stiffness);
        }
    }
}
