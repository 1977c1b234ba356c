//! The unit in which a step's cost is counted, so that its budget is the same on every machine.
//!
//! One unit is what one node of a free rope costs in one solve. Each figure is roughly what a profile shows.

/// A solve, whatever its size.
pub const SOLVE: usize = 60;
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
