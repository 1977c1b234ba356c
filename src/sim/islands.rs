//! Finds which strands might touch in the coming step, and so must be solved together.

use super::strand::Strand;
use super::surroundings::Surroundings;
use super::tree::BoxTree;
use crate::math::Area;
use crate::params::Solver;

/// In px, beyond what speed alone could cover. It allows for a whip-crack within the step.
const SPARE_REACH: f64 = 16.0;

#[derive(Debug, Default)]
pub(super) struct Islands {
    areas: Vec<Area>,
    tree: BoxTree,
    /// Union-find: each strand's way toward the lowest-numbered strand of its island.
    parents: Vec<usize>,
    /// The coupled strands, island after island.
    order: Vec<usize>,
}

impl Islands {
    /// Finds the islands, and marks their strands as coupled.
    pub fn find(&mut self, strands: &mut [Strand], around: &Surroundings) {
        self.order.clear();
        // Strands that are not ropes come last, and the player's box may also ride on a rope.
        let any_bodies = strands.last().is_some_and(|last| last.rope_id().is_none());
        if !around.self_collision && !any_bodies && strands.iter().all(|strand| strand.hull.is_none()) {
            return;
        }
        self.areas.clear();
        self.areas.extend(strands.iter().map(|strand| reach_of(strand, around)));
        self.parents.clear();
        self.parents.extend(0..strands.len());
        self.tree.build(strands.len(), |i| self.areas[i]);
        for i in 0..strands.len() {
            if !around.self_collision && strands[i].rope_id().is_some() && strands[i].hull.is_none() {
                continue;
            }
            self.tree.near(self.areas[i], |j| {
                let (a, b) = (root(&mut self.parents, i), root(&mut self.parents, j));
                self.parents[a.max(b)] = a.min(b);
                if i != j {
                    (strands[i].coupled, strands[j].coupled) = (true, true);
                }
            });
        }
        for i in (0..strands.len()).filter(|&i| strands[i].coupled) {
            self.parents[i] = root(&mut self.parents, i);
            self.order.push(i);
        }
        self.order.sort_unstable_by_key(|&i| (self.parents[i], i));
    }

    pub fn groups(&self) -> impl Iterator<Item = &[usize]> {
        self.order.chunk_by(|&a, &b| self.parents[a] == self.parents[b])
    }
}

fn root(parents: &mut [usize], mut strand: usize) -> usize {
    while parents[strand] != strand {
        parents[strand] = parents[parents[strand]];
        strand = parents[strand];
    }
    strand
}

/// Everywhere that a strand could get to in this step, or nowhere if it touches no other.
fn reach_of(strand: &Strand, around: &Surroundings) -> Area {
    if strand.physics.solver == Solver::Follow || strand.glides {
        return Area::EMPTY;
    }
    if let Some(area) = strand.asleep {
        return area.grown(SPARE_REACH);
    }
    let speed = strand.nodes.iter().map(|node| node.velocity.dot(node.velocity)).fold(0.0, f64::max).sqrt();
    let pins = strand.pins.iter().map(|pin| (pin.node, pin.to));
    let held = pins.chain(strand.pulls.iter().map(|pull| (pull.node, pull.target.to)));
    let dragged = held.map(|(node, to)| to.distance(strand.nodes[node].at)).fold(0.0, f64::max);
    let coasting = (speed + around.gravity.length() * around.seconds) * around.seconds;
    strand.area().grown(2.0 * coasting + dragged + SPARE_REACH)
}
