//! The one budget of work that an island has for a substep. Work is counted and never timed, so that every machine
//! gives the same result.
//!
//! One unit is what one node of a free rope costs in one solve. Each cost is roughly what a profile shows.

use crate::sim::substep::Substep;

/// A solve, whatever its size.
const SOLVE: usize = 60;
/// Each contact, knot or eye in a solve.
pub const ROW: usize = 2;
/// Block products in a factoring, for each unit.
pub const PRODUCTS_PER_UNIT: usize = 3;
/// Each node and each pair in a search.
pub const SEARCH: usize = 3;
/// Measuring a pair.
pub const MEASUREMENT: usize = 4;
/// Following a link round its bends.
pub const TRACE: usize = 15;

/// The work that a step may take. A substep that has spent its share, or this much for each node if that is more, is
/// finished in one part.
const MAX_WORK: usize = 36_000;
const MAX_WORK_PER_NODE: usize = 300;
/// A weight or a body has several contacts, and counts as this many nodes more.
const NODES_PER_BODY: usize = 8;
/// That last part may take this share more, and holding it back as much again.
const LAST_PART: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct WorkBudget {
    /// The island's size in nodes.
    pub size: usize,
    share_of_step: f64,
    /// So far: units of work, linear solves, and tries at a stage.
    pub spent: usize,
    pub solves: u64,
    pub tries: usize,
}

impl WorkBudget {
    pub fn new(nodes: usize, bodies: usize, substep: Substep) -> Self {
        Self { size: nodes + NODES_PER_BODY * bodies, share_of_step: substep.to - substep.from, ..Self::default() }
    }

    /// Counts the start of a try at a stage.
    pub fn spend_on_try(&mut self, nodes: usize) {
        (self.tries, self.spent) = (self.tries + 1, self.spent + nodes);
    }

    /// Counts solves, apart from their contacts and attachments.
    pub fn spend_on_solves(&mut self, solves: u64, nodes: usize) {
        (self.solves, self.spent) = (self.solves + solves, self.spent + solves as usize * (SOLVE + nodes));
    }

    /// The substep's share of some work that a whole step may take.
    pub fn share_of(&self, work: usize) -> usize {
        (work as f64 * self.share_of_step) as usize
    }

    pub fn limit(&self) -> usize {
        self.share_of(MAX_WORK).max(MAX_WORK_PER_NODE * self.size)
    }

    /// Whether the substep may be cut no further.
    pub fn is_spent(&self) -> bool {
        self.spent > self.limit()
    }

    /// The count of work past which a part that has just failed is held back in full. What the last part took beyond
    /// its own share is taken off.
    pub fn limit_for_holding_back(&self) -> usize {
        let limit = self.limit() as f64;
        ((self.spent as f64).min((1.0 + LAST_PART) * limit) + LAST_PART * limit) as usize
    }

    /// Whether even its last part must stop.
    pub fn is_exhausted(&self) -> bool {
        self.spent as f64 > (1.0 + LAST_PART) * self.limit() as f64
    }
}
