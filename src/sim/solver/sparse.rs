//! The linear solve for systems that do not fit a block-tridiagonal.
//!
//! Bending couples each node to two on either side, and a contact between two moving things couples nodes that
//! are far apart. The matrix is factored as `L·D·Lᵀ` in an [`Ordering`] that keeps it sparse, so time and memory
//! follow the contacts and not how the nodes are numbered.
//!
//! A knot in which everything touches everything has no such order. Some of its entries are then left out of the
//! factors, and a few rounds of conjugate gradients put them back. Cutting those short slows it as friction would.

use std::ops::{Mul, Sub};

use super::ordering::{Limits, Ordering, refill};
use crate::math::{Block, Vec2};
use crate::sim::constraints::{Edge, Entry, Matrix, Row};

/// What the factors may cost for each node. A system counts as having at least [`MIN_NODES`].
const BLOCKS_PER_NODE: usize = 40;
const WORK_PER_NODE: usize = 1500;
const MIN_NODES: usize = 256;
/// A flat net of n nodes needs up to this times `n·√n` of work. It may have that too, for as long as the list of
/// products fits in about half a gigabyte.
const NET_WORK: usize = 30;
const MAX_NET_WORK: usize = 250_000_000;
/// Rounds of conjugate gradients. More lets a knot slide more freely, and costs time in proportion.
const MAX_ROUNDS: usize = 16;

/// Which entries go into the factors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Factored {
    #[default]
    All,
    Vital,
    /// Those along a rope, which always fit.
    Band,
}

impl Factored {
    fn has(self, entry: &Entry) -> bool {
        self == Self::All || entry.nodes[0] - entry.nodes[1] <= 2 || (self == Self::Vital && entry.vital)
    }
}

/// A block of the matrix, as the force on the later node when the earlier moves along x, and along y.
type Coupling = [Vec2; 2];

/// A block on the diagonal, factored as `L·D·Lᵀ` for the reason that the tridiagonal solve gives.
#[derive(Clone, Copy, Debug, Default)]
struct Pivot {
    lower: f64,
    /// 1/D, or 0 for a node that is not free, which takes it out of the system.
    inverse: Vec2,
}

impl Pivot {
    /// Takes the x and the y of a force, or of two side by side, and returns the move that the block alone would give.
    #[inline(always)]
    fn divide<T: Copy + Sub<Output = T> + Mul<f64, Output = T>>(self, [x, y]: [T; 2]) -> [T; 2] {
        let y = (y - x * self.lower) * self.inverse.y;
        [x * self.inverse.x - y * self.lower, y]
    }
}

/// Working memory. Its lists are in the order of elimination.
#[derive(Debug, Default)]
pub struct Sparse {
    ordering: Ordering,
    /// The node count and the edges that were last ordered, if that succeeded.
    ordered: (usize, Vec<Edge>),
    edges: Vec<Edge>,
    /// What the ordering is for, once this substep has chosen one.
    factored: Option<Factored>,
    pivots: Vec<Pivot>,
    /// One for each of the ordering's `later`. Factoring divides each by its column's pivot.
    couplings: Vec<Coupling>,
    /// Solution, residual, preconditioned residual, search direction, factors × direction, matrix × direction.
    vectors: [Vec<Vec2>; 6],
}

impl Sparse {
    /// Starts a substep. An order is reused for as long as it has room for the entries, but only within one
    /// substep: it decides the rounding, which must not depend on what was solved before.
    pub fn reset(&mut self) {
        self.factored = None;
    }

    /// Solves in place, and returns about how many block products that took. It leaves only the entries that could
    /// not be factored. `add_likely` lists couplings that later solves may have, so that the order has room for them.
    pub fn solve(&mut self, matrix: &mut Matrix, add_likely: impl Fn(&mut Vec<Edge>)) -> usize {
        let mut passes = 1;
        // A row goes when the ring between two slides breaks.
        let reusable = self.factored.filter(|_| self.ordering.nodes.len() == matrix.rows.len());
        if reusable.and_then(|factored| self.fill(matrix, factored)).is_none() {
            let factored = self.order(matrix, add_likely);
            (self.factored, passes) = (Some(factored), 3);
            let filled = self.fill(matrix, factored);
            debug_assert!(filled.is_some(), "an ordering has room for what it was made from");
        }
        let Matrix { rows, entries, .. } = matrix;
        entries.retain(|entry| self.factored.is_some_and(|factored| !factored.has(entry)));
        let [solution, residual, ..] = &mut self.vectors;
        solution.clear();
        let in_order = self.ordering.nodes.iter().map(|&node| &rows[node as usize]);
        solution.extend(in_order.map(|row| row.value.plain() * row.free));
        if entries.is_empty() {
            self.factor(rows);
            substitute_back(&self.ordering, &self.couplings, &mut self.vectors[0]);
        } else {
            residual.clone_from(solution);
            self.factor(rows);
            self.conjugate_gradients(entries);
        }
        for (&node, &moved) in self.ordering.nodes.iter().zip(&self.vectors[0]) {
            rows[node as usize].value = moved.into();
        }
        let rounds = if entries.is_empty() { 0 } else { MAX_ROUNDS };
        let blocks = self.ordering.later.len() - rows.len();
        passes * self.ordering.targets.len() + (1 + rounds) * blocks + rounds * entries.len()
    }

    /// Finds an ordering for as many of the entries as will fit.
    fn order(&mut self, matrix: &Matrix, add_likely: impl Fn(&mut Vec<Edge>)) -> Factored {
        let (count, size) = (matrix.rows.len(), matrix.rows.len().max(MIN_NODES));
        let net_work = (NET_WORK * size.isqrt()).saturating_mul(size).min(MAX_NET_WORK);
        let mut factored = self.factored.unwrap_or_default();
        loop {
            self.edges.clear();
            let along = (1..count).filter(|&node| along_rope(matrix, node - 1).is_some()).map(|node| [node, node - 1]);
            let across = matrix.entries.iter().filter(|entry| factored.has(entry)).map(|entry| entry.nodes);
            self.edges.extend(along.chain(across).map(Edge::new));
            if factored == Factored::All {
                add_likely(&mut self.edges);
            }
            // The same couplings give the same order, however they are listed.
            self.edges.sort_unstable();
            self.edges.dedup();
            if (count, &self.edges) == (self.ordered.0, &self.ordered.1) {
                return factored;
            }
            let limits = match factored {
                Factored::Band => Limits { blocks: usize::MAX, work: usize::MAX },
                _ => Limits { blocks: BLOCKS_PER_NODE * size, work: (WORK_PER_NODE * size).max(net_work) },
            };
            if self.ordering.find(count, &self.edges, limits) {
                // What fits only without the limits must not pass for having kept to them.
                self.ordered.0 = if factored == Factored::Band { 0 } else { count };
                self.ordered.1.clone_from(&self.edges);
                return factored;
            }
            self.ordered.0 = 0;
            factored = if factored == Factored::All { Factored::Vital } else { Factored::Band };
        }
    }

    /// Copies the matrix in, unless the ordering has no place for some block.
    fn fill(&mut self, matrix: &Matrix, factored: Factored) -> Option<()> {
        let Self { ordering, couplings, .. } = self;
        refill(couplings, ordering.later.len(), Coupling::default());
        let transposed = |[x, y]: Coupling| [Vec2::new(x.x, y.x), Vec2::new(x.y, y.y)];
        for (node, (row, places)) in matrix.rows.iter().zip(&ordering.places).enumerate() {
            couplings[places.diagonal as usize] = columns(row.diagonal, 0.0);
            if let Some(block) = along_rope(matrix, node) {
                *couplings.get_mut(places.with_next as usize)? =
                    if places.is_after_next { transposed(block) } else { block };
            }
        }
        for entry in matrix.entries.iter().filter(|entry| factored.has(entry)) {
            let [a, b] = entry.nodes.map(|node| ordering.turns[node]);
            let (sum, [x, y]) =
                (ordering.place(a, b)?, columns(entry.block, if a > b { entry.skew } else { -entry.skew }));
            couplings[sum] = [couplings[sum][0] + x, couplings[sum][1] + y];
        }
        Some(())
    }

    /// Eliminates each node in its turn, and takes what that leaves from the nodes that it is coupled to.
    /// It substitutes forward in the solution as it goes, while it waits for each division.
    fn factor(&mut self, rows: &[Row<f64>]) {
        let Self { ordering, pivots, couplings, vectors: [values, ..], .. } = self;
        let (couplings, values, mut targets) = (&mut couplings[..], &mut values[..], ordering.targets.iter());
        refill(pivots, rows.len(), Pivot::default());
        for (turn, pivot) in pivots.iter_mut().enumerate() {
            let (node, places) = (ordering.nodes[turn], ordering.column(turn));
            let [Vec2 { x: xx, y: xy }, Vec2 { y: yy, .. }] = couplings[places.start];
            if rows[node as usize].free > 0.0 {
                let inverse = Vec2::new(1.0 / xx, xx / (xx * yy - xy * xy));
                *pivot = Pivot { lower: xy * inverse.x, inverse };
            }
            let (force, pivot) = (values[turn], *pivot);
            values[turn] = pivot.divide([force.x, force.y]).into();
            for place in places.start + 1..places.end {
                let [gain_x, gain_y] = pivot.divide(couplings[place]);
                values[ordering.later[place] as usize] -= gain_x * force.x + gain_y * force.y;
                for (source, &target) in (place..places.end).zip(&mut targets) {
                    let ([x, y], target) = (couplings[source], &mut couplings[target as usize]);
                    *target = [target[0] - (x * gain_x.x + y * gain_y.x), target[1] - (x * gain_x.y + y * gain_y.y)];
                }
                couplings[place] = [gain_x, gain_y];
            }
        }
    }

    /// With the factors as the preconditioner, and the entries that are left as the rest of the matrix.
    fn conjugate_gradients(&mut self, entries: &[Entry]) {
        let [solution, residual, eased, direction, factored, product] = &mut self.vectors;
        for vector in [&mut *solution, &mut *direction, &mut *factored] {
            refill(vector, residual.len(), Vec2::ZERO);
        }
        let dot = |a: &[Vec2], b: &[Vec2]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f64>();
        let (mut size_before, mut enough) = (f64::INFINITY, 0.0);
        for round in 0..MAX_ROUNDS {
            eased.clone_from(residual);
            substitute_forward(&self.ordering, &self.pivots, &self.couplings, eased);
            substitute_back(&self.ordering, &self.couplings, eased);
            let size = dot(residual, eased);
            enough = if round == 0 { 1e-18 * size } else { enough };
            if size <= enough {
                break;
            }
            for i in 0..residual.len() {
                direction[i] = eased[i] + direction[i] * (size / size_before);
                factored[i] = residual[i] + factored[i] * (size / size_before);
            }
            product.clone_from(factored);
            for entry in entries {
                let [a, b] = entry.nodes.map(|node| self.ordering.turns[node] as usize);
                product[a] += entry.block.times(direction[b].into()).plain() + direction[b].perp() * entry.skew;
                product[b] += entry.block.times(direction[a].into()).plain() - direction[a].perp() * entry.skew;
            }
            let stride = size / dot(direction, product);
            for i in 0..residual.len() {
                solution[i] += direction[i] * stride;
                residual[i] -= product[i] * stride;
            }
            size_before = size;
        }
    }
}

/// See [`Entry::skew`].
#[inline(always)]
fn columns(block: Block<f64>, skew: f64) -> Coupling {
    [Vec2::new(block.xx, block.xy + skew), Vec2::new(block.xy - skew, block.yy)]
}

/// The block of a node with the next. Nothing joins the last node of one object to the first of the next.
#[inline(always)]
fn along_rope(matrix: &Matrix, node: usize) -> Option<Coupling> {
    let block = columns(matrix.rows[node].coupling * -1.0, -matrix.skews.get(node).unwrap_or(&0.0));
    (block != [Vec2::ZERO; 2] && node + 1 < matrix.rows.len()).then_some(block)
}

fn substitute_forward(ordering: &Ordering, pivots: &[Pivot], couplings: &[Coupling], values: &mut [Vec2]) {
    for (turn, pivot) in pivots.iter().enumerate() {
        let (force, places) = (values[turn], ordering.column(turn));
        values[turn] = pivot.divide([force.x, force.y]).into();
        for (&other, gains) in ordering.later[places.clone()].iter().zip(&couplings[places]).skip(1) {
            values[other as usize] -= gains[0] * force.x + gains[1] * force.y;
        }
    }
}

fn substitute_back(ordering: &Ordering, couplings: &[Coupling], values: &mut [Vec2]) {
    let later = &ordering.later[..couplings.len()];
    for turn in (0..values.len()).rev() {
        let (mut left, places) = (values[turn], ordering.column(turn));
        for place in places.start + 1..places.end {
            let ([x, y], other) = (couplings[place], values[later[place] as usize]);
            left -= Vec2::new(x.dot(other), y.dot(other));
        }
        values[turn] = left;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Vector;
    use crate::sim::solver::tridiagonal::Tridiagonal;

    /// A chain of unit masses and springs, with `count` more springs between nodes picked at random.
    fn worst_residual(sparse: &mut Sparse, nodes: usize, count: usize) -> (f64, bool) {
        let spring = Block::new(Vector { x: 0.6, y: 0.8 }, 3.0, 0.5);
        let force = |node: usize| Vec2::new((node % 7) as f64 - 3.0, (node % 3) as f64);
        let mut random = fastrand::Rng::with_seed(1);
        let far: Vec<_> = (0..count).map(|_| [random.usize(nodes / 2..nodes), random.usize(..nodes / 2)]).collect();
        let springs = || (1..nodes).map(|node| [node, node - 1]).chain(far.iter().copied());
        let mut rows: Vec<_> = (0..nodes)
            .map(|node| Row {
                diagonal: Block::default().plus_diagonal(1.0),
                coupling: spring,
                value: force(node).into(),
                free: 1.0,
            })
            .collect();
        springs().flatten().for_each(|node| rows[node].diagonal = rows[node].diagonal + spring);
        let entries = far.iter().map(|&nodes| Entry { nodes, block: spring * -1.0, skew: 0.0, vital: false }).collect();
        let mut matrix = Matrix { rows, entries, ..Matrix::default() };
        sparse.solve(&mut matrix, |_| {});
        let Matrix { rows, entries, .. } = matrix;

        let mut residual: Vec<_> = (0..nodes).map(|node| force(node) - rows[node].value.plain()).collect();
        for [a, b] in springs() {
            let pull = spring.times(rows[a].value - rows[b].value).plain();
            (residual[a], residual[b]) = (residual[a] - pull, residual[b] + pull);
        }
        (residual.iter().map(|left| left.length()).fold(0.0, f64::max), entries.is_empty())
    }

    #[test]
    fn both_linear_solves_take_an_unsymmetric_coupling() {
        // Each spring pulls one end along `a` and the other along `b`, as a link does round a corner.
        let (a, b) = (Vec2::new(0.6, 0.8), Vec2::new(1.0, 0.0));
        let (nodes, force) = (8, |node: usize| Vec2::new(node as f64 - 2.0, 1.0));
        let outer = |v: Vec2, there: bool| Block::new(v.into(), f64::from(u8::from(there)), 0.0);
        let row = |node: usize| Row {
            diagonal: (outer(a, node + 1 < nodes) + outer(b, node > 0)).plus_diagonal(1.0),
            coupling: Block { xx: a.x * b.x, xy: 0.5 * (a.x * b.y + a.y * b.x), yy: a.y * b.y },
            value: force(node).into(),
            free: 1.0,
        };
        let matrix = || Matrix {
            rows: (0..nodes).map(row).collect(),
            skews: vec![0.5 * a.cross(b); nodes],
            ..Matrix::default()
        };
        let (mut general, mut banded) = (matrix(), matrix());
        Sparse::default().solve(&mut general, |_| {});
        Tridiagonal::default().solve(&mut banded.rows, &banded.skews);
        for Matrix { rows, .. } in [general, banded] {
            let moved = |node: usize| rows[node].value.plain();
            let tension =
                |link: usize| if link < nodes - 1 { b.dot(moved(link + 1)) - a.dot(moved(link)) } else { 0.0 };
            for node in 0..nodes {
                let left = force(node) - moved(node) + a * tension(node) - b * tension(node.wrapping_sub(1));
                assert!(left.length() < 1e-12, "{left:?}");
            }
        }
    }

    #[test]
    fn far_entries_are_solved_exactly_as_they_come_and_go() {
        let mut sparse = Sparse::default();
        for count in [20, 200, 50, 201] {
            let (residual, all_factored) = worst_residual(&mut sparse, 400, count);
            assert!(all_factored && residual < 1e-12, "{count}: {residual}");
        }
    }

    #[test]
    fn too_many_to_factor_are_solved_nearly() {
        let (residual, all_factored) = worst_residual(&mut Sparse::default(), 1000, 2000);
        // The forces are about 3, and so would the residual be if the far entries were just dropped.
        assert!(!all_factored && residual < 0.03, "{residual}");
    }
}
