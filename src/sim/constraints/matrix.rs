//! The linear system of one Newton iteration.

use crate::math::{Block, Vec2, Vector};
use crate::sim::collision::Term;

/// One node's equation: `−coupling₋₁·Δ₋₁ + diagonal·Δ − coupling·Δ₊₁ = value`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<R> {
    pub diagonal: Block<R>,
    /// With the next node.
    pub coupling: Block<R>,
    /// The unbalanced force; and after the solve, the node's move Δ.
    pub value: Vector<R>,
    /// 1, or 0 for a node that must not move.
    pub free: R,
}

/// What bending adds to a row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wide<R> {
    /// See [`Matrix::skews`].
    pub skew: R,
    /// The block with the next node but one, as a complex number that multiplies that node's Δ.
    pub far: Vector<R>,
}

/// A block of the matrix that is outside the rows' three diagonals.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The later node first.
    pub nodes: [usize; 2],
    pub block: Block<f64>,
    /// s in the whole block, `[[xx, xy − s], [xy + s, yy]]`, which is in the later node's row.
    pub skew: f64,
    /// It is the last to be left out of the factors, when a great heap has too many entries.
    pub vital: bool,
}

/// Two nodes that are coupled. They are packed into one number, which is quick to sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(u64);

impl Edge {
    #[inline]
    pub fn new([a, b]: [usize; 2]) -> Self {
        Self((a.max(b) as u64) << 32 | a.min(b) as u64)
    }

    #[inline]
    pub fn nodes(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }
}

/// A symmetric matrix over each node's x and y, with its right-hand side.
#[derive(Debug, Default)]
pub struct Matrix {
    pub rows: Vec<Row<f64>>,
    pub entries: Vec<Entry>,
    /// For each row, s in its whole coupling to the next node, `[[xx, xy + s], [xy − s, yy]]`. The next node's
    /// coupling back is the transpose. The list is empty if there is none.
    pub skews: Vec<f64>,
    /// One for each row, or none if nothing bends.
    pub wide: Vec<Wide<f64>>,
}

impl Matrix {
    /// Moves what bending added into the skews and the entries, for a matrix that is no band.
    pub fn spread_wide(&mut self) {
        let mut wide = std::mem::take(&mut self.wide);
        for (row, Wide { skew, far }) in wide.drain(..).enumerate() {
            if skew != 0.0 {
                self.add_coupling([row + 1, row], Block::default(), -skew);
            }
            if far.plain() != Vec2::ZERO {
                self.add_coupling([row + 2, row], Block::default().plus_diagonal(far.x), -far.y);
            }
        }
        self.wide = wide;
    }

    /// Adds a force that tries to raise each of a Jacobian's two numbers, and falls by `stiffness` for each unit that
    /// its number rises. That is `JᵀF` for the unbalanced forces, and `JᵀKJ` for the matrix.
    #[inline]
    pub fn add_spring(&mut self, terms: &[Term], force: Vec2, stiffness: Vec2) {
        for (i, term) in terms.iter().enumerate() {
            let (a, b) = (term.gradients[0] * stiffness.x, term.gradients[1] * stiffness.y);
            // The rows of this node's block with another.
            let with = |other: &Term| [other.load(Vec2::new(a.x, b.x)), other.load(Vec2::new(a.y, b.y))];
            let (row, [x, y]) = (&mut self.rows[term.node], with(term));
            row.value = row.value + term.load(force).into();
            row.diagonal = row.diagonal + Block { xx: x.x, xy: x.y, yy: y.y };
            for other in &terms[..i] {
                let [x, y] = with(other);
                self.add_coupling(
                    [term.node, other.node],
                    Block { xx: x.x, xy: 0.5 * (x.y + y.x), yy: y.y },
                    0.5 * (y.x - x.y),
                );
            }
        }
    }

    /// Adds the block in the row of one node and the column of another, and its transpose. See [`Entry::skew`].
    #[inline]
    pub fn add_coupling(&mut self, [row, column]: [usize; 2], block: Block<f64>, skew: f64) {
        let (later, earlier, skew) = if row > column { (row, column, skew) } else { (column, row, -skew) };
        let first = &mut self.rows[earlier];
        if later == earlier {
            first.diagonal = first.diagonal + block * 2.0;
        } else if later == earlier + 1 {
            first.coupling = first.coupling + block * -1.0;
            if skew != 0.0 {
                self.skews.resize(self.rows.len(), 0.0);
                self.skews[earlier] -= skew;
            }
        } else {
            self.entries.push(Entry { nodes: [later, earlier], block, skew, vital: true });
        }
    }
}
