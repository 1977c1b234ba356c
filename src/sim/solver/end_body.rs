//! The linear solve for a rope with one body tied to its tail.
//!
//! The rows are the rope's nodes, the body's centre and its turn node. Only the knot's coupling of the turn node to the
//! rope's tail is outside the band. Eliminating the turn node first leaves a block-tridiagonal system.

use super::tridiagonal::Tridiagonal;
use crate::math::{Block, Vec2};
use crate::sim::constraints::{Entry, Matrix};

/// Whether every entry couples the last row, which must be a turn node, to the last but two.
pub fn fits(matrix: &Matrix) -> bool {
    let count = matrix.rows.len();
    count >= 3 && matrix.entries.iter().all(|entry| entry.nodes == [count - 1, count - 3])
}

/// Solves in place.
pub fn solve(tridiagonal: &mut Tridiagonal, Matrix { rows, entries, skews, .. }: &mut Matrix) {
    let (tail, centre, turn) = (rows.len() - 3, rows.len() - 2, rows.len() - 1);
    skews.resize(rows.len(), 0.0);
    // A turn node has only an x, so one row of each of its blocks counts.
    let first_row = |block: Block<f64>, skew: f64| Vec2::new(block.xx, block.xy - skew);
    let to_centre = -first_row(rows[centre].coupling, skews[centre]);
    let to_tail = entries.drain(..).fold(Vec2::ZERO, |sum, Entry { block, skew, .. }| sum + first_row(block, skew));

    let (give, torque) = (rows[turn].free / rows[turn].diagonal.xx, rows[turn].value.x);
    for (row, coupling) in [(tail, to_tail), (centre, to_centre)] {
        rows[row].diagonal = rows[row].diagonal + Block::new(coupling.into(), -give, 0.0);
        rows[row].value = rows[row].value - (coupling * (give * torque)).into();
    }
    let (a, b) = (to_centre * give, to_tail);
    rows[tail].coupling = rows[tail].coupling + Block::symmetric_product(a, b);
    skews[tail] += 0.5 * b.cross(a);

    tridiagonal.solve(&mut rows[..turn], skews);
    let resisted = to_tail.dot(rows[tail].value.plain()) + to_centre.dot(rows[centre].value.plain());
    rows[turn].value = Vec2::new(give * (torque - resisted), 0.0).into();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::constraints::Row;
    use crate::sim::solver::sparse::Sparse;

    #[test]
    fn it_agrees_with_the_general_solve() {
        let block = |xx, xy, yy| Block { xx, xy, yy };
        let matrix = || {
            let row = |node: usize| Row {
                diagonal: block(9.0, 0.5, if node == 5 { 1e100 } else { 8.0 }),
                coupling: block(1.0, 0.3, 0.7),
                value: Vec2::new(node as f64 - 2.0, 1.0).into(),
                free: 1.0,
            };
            let entry = |nodes, skew| Entry { nodes, block: block(-1.2, 0.4, 0.6), skew, vital: true };
            let entries = vec![entry([5, 3], -0.5), entry([5, 3], 0.7)];
            Matrix { rows: (0..6).map(row).collect(), entries, skews: vec![0.1; 6], wide: vec![] }
        };
        let (mut general, mut special) = (matrix(), matrix());
        assert!(fits(&special));
        Sparse::default().solve(&mut general, |_| {});
        solve(&mut Tridiagonal::default(), &mut special);
        for (a, b) in general.rows.iter().zip(&special.rows) {
            assert!(a.value.plain().distance(b.value.plain()) < 1e-12, "{a:?} {b:?}");
        }
    }
}
