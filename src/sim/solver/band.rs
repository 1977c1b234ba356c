//! Solves a chain whose nodes are each coupled to two on either side, as bending couples them.
//!
//! It is block Gaussian elimination in one pass from the first node to the last and one pass back, for one chain or
//! for four in vector lanes. Each 2 × 2 pivot is factored for the reason that `tridiagonal.rs` gives.

use crate::math::{Block, Real, Vector};
use crate::sim::constraints::{Row, Wide};

/// An eliminated row: how its x and its y follow the moves of the next two nodes.
#[derive(Clone, Copy, Debug, Default)]
struct Factors<R> {
    near: [Vector<R>; 2],
    far: [Vector<R>; 2],
    lower: R,
}

/// Working memory.
#[derive(Debug, Default)]
pub struct Band<R>(Vec<Factors<R>>);

/// `Σ gainᵀ·upper` over a pivot's two rows, where the result is known to be symmetric.
#[inline(always)]
fn symmetric<R: Real>([p, q]: [Vector<R>; 2], [a, b]: [Vector<R>; 2]) -> Block<R> {
    Block { xx: p.x * a.x + q.x * b.x, xy: p.x * a.y + q.x * b.y, yy: p.y * a.y + q.y * b.y }
}

impl<R: Real> Band<R> {
    /// Solves in place.
    #[inline(always)]
    pub fn solve(&mut self, rows: &mut [Row<R>], wide: &[Wide<R>]) {
        self.0.resize(rows.len(), Factors::default());
        let zero = R::default();
        // What the rows so far leave for the next two, and for the coupling between those.
        let (mut lost, mut passed) = ([Block::<R>::default(); 2], [Vector::<R>::default(); 2]);
        let mut fill = [Vector::<R>::default(); 2];
        for ((row, &Wide { skew, far }), factors) in rows.iter_mut().zip(wide).zip(&mut self.0) {
            let (a, b, d) = (row.diagonal.xx - lost[0].xx, row.diagonal.xy - lost[0].xy, row.diagonal.yy - lost[0].yy);
            let (first, second) = (row.free / a, row.free * a / (a * d - b * b));
            let lower = b * first;
            // Both couplings have the sign that `Row::coupling` has, and their second row is taken through L.
            let reduced = |x: Vector<R>, y: Vector<R>| [x, y - x * lower];
            let Block { xx, xy, yy } = row.coupling;
            let near = reduced(Vector { x: xx, y: xy + skew } + fill[0], Vector { x: xy - skew, y: yy } + fill[1]);
            let far = reduced(Vector { x: zero - far.x, y: far.y }, Vector { x: zero - far.y, y: zero - far.x });
            let (near_gain, far_gain) = ([near[0] * first, near[1] * second], [far[0] * first, far[1] * second]);
            let force = row.value + passed[0];
            let force_second = force.y - lower * force.x;
            row.value = Vector { x: force.x * first, y: force_second * second };
            *factors = Factors { near: near_gain, far: far_gain, lower };
            lost = [lost[1] + symmetric(near_gain, near), symmetric(far_gain, far)];
            passed = [
                passed[1] + (near_gain[0] * force.x + near_gain[1] * force_second),
                far_gain[0] * force.x + far_gain[1] * force_second,
            ];
            fill =
                [far[0] * near_gain[0].x + far[1] * near_gain[1].x, far[0] * near_gain[0].y + far[1] * near_gain[1].y];
        }
        let (mut next, mut beyond) = (Vector::default(), Vector::default());
        for (row, Factors { near, far, lower }) in rows.iter_mut().zip(&self.0).rev() {
            let y = (row.value.y + far[1].dot(beyond)) + near[1].dot(next);
            let x = (row.value.x + far[0].dot(beyond)) + near[0].dot(next) - *lower * y;
            (row.value, beyond, next) = (Vector { x, y }, next, Vector { x, y });
        }
    }
}
