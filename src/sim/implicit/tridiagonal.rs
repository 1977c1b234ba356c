//! Solves a chain's block-tridiagonal system exactly, in one pass down and one pass back.

use super::real::{Block, Real, Vector};

/// One node's equation: `−coupling₋₁·Δ₋₁ + diagonal·Δ − coupling·Δ₊₁ = value`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row<R> {
    pub diagonal: Block<R>,
    /// With the next node.
    pub coupling: Block<R>,
    /// The unbalanced force; and after the solve, the node's move Δ.
    pub value: Vector<R>,
    /// 1, or 0 for a node that must not move.
    pub free: R,
}

/// Block Gaussian elimination.
///
/// Each 2 × 2 pivot is factored as `L·D·Lᵀ` and not inverted. A link can be 10¹⁰ times stiffer than
/// its node is heavy, and an explicit inverse would square that ratio and round the mass away.
pub(super) fn solve<R: Real>(rows: &mut [Row<R>]) {
    let (mut lost, mut passed) = (Block::<R>::default(), Vector::<R>::default());
    for row in rows.iter_mut() {
        let (a, b, d) = (row.diagonal.xx - lost.xx, row.diagonal.xy - lost.xy, row.diagonal.yy - lost.yy);
        let first = row.free / a;
        let second = row.free * a / (a * d - b * b);
        let lower = b * first;
        let upper_first = Vector { x: row.coupling.xx, y: row.coupling.xy };
        let upper_second = Vector { x: row.coupling.xy, y: row.coupling.yy } - upper_first * lower;
        let (gain_first, gain_second) = (upper_first * first, upper_second * second);
        lost = Block {
            xx: gain_first.x * upper_first.x + gain_second.x * upper_second.x,
            xy: gain_first.x * upper_first.y + gain_second.x * upper_second.y,
            yy: gain_first.y * upper_first.y + gain_second.y * upper_second.y,
        };
        let force = row.value + passed;
        let force_second = force.y - lower * force.x;
        passed = gain_first * force.x + gain_second * force_second;
        // The row has served its purpose, so it keeps the factors for the way back.
        row.diagonal = Block { xx: gain_first.x, xy: gain_first.y, yy: lower };
        row.coupling = Block { xx: gain_second.x, xy: gain_second.y, yy: lower };
        row.value = Vector { x: force.x * first, y: force_second * second };
    }
    let mut next = Vector::<R>::default();
    for row in rows.iter_mut().rev() {
        let y = row.value.y + row.coupling.xx * next.x + row.coupling.xy * next.y;
        let x = row.value.x + row.diagonal.xx * next.x + row.diagonal.xy * next.y - row.diagonal.yy * y;
        next = Vector { x, y };
        row.value = next;
    }
}
