//! The linear solve for systems that do not fit a block-tridiagonal.
//!
//! Bending ties each node to two on either side, which only widens the band. A contact between two
//! moving things ties nodes that are far apart: those few terms are left out of the band, and
//! conjugate gradients put them back, with the band's exact solve as the preconditioner. That takes
//! about two rounds for each such contact, so a weight on a bridge is solved exactly. A pile has
//! too many and is cut short, which only slows it as friction would.

use super::real::{Block, Vector};
use super::tridiagonal::Row;
use crate::math::Vec2;

/// Entries left of the diagonal: two nodes' worth, and the node's own other axis.
const WIDTH: usize = 5;
/// Rounds of conjugate gradients. More lets a pile slide more freely, and costs time in proportion.
const MOST_ROUNDS: usize = 24;

/// A symmetric banded matrix over each node's x and y.
#[derive(Debug, Default)]
pub(super) struct Band {
    /// Row i holds its entry in column i − j at place j. Factoring leaves L there, and 1/D at place 0.
    lower: Vec<[f64; WIDTH + 1]>,
    /// Per node: solution, residual, preconditioned residual, search direction, band × direction, matrix × direction.
    vectors: [Vec<Vec2>; 6],
}

impl Band {
    pub fn fill(&mut self, rows: &[Row<f64>]) {
        self.lower.clear();
        let mut before = Block::<f64>::default();
        for row in rows {
            self.lower.push([row.diagonal.xx, -before.xy, -before.xx, 0.0, 0.0, 0.0]);
            self.lower.push([row.diagonal.yy, row.diagonal.xy, -before.yy, -before.xy, 0.0, 0.0]);
            before = row.coupling;
        }
    }

    /// Adds `stiffness·g·gᵀ`, for a gradient g over three nodes in a row.
    pub fn add_outer(&mut self, first_node: usize, gradient: [Vec2; 3], stiffness: f64) {
        let [a, b, c] = gradient;
        let flat = [a.x, a.y, b.x, b.y, c.x, c.y];
        for (i, row) in self.lower[2 * first_node..][..flat.len()].iter_mut().enumerate() {
            for j in 0..=i {
                row[i - j] += stiffness * flat[i] * flat[j];
            }
        }
    }

    fn factor(&mut self, rows: &[Row<f64>]) {
        for i in 0..self.lower.len() {
            let mut row = self.lower[i];
            let mut scaled = [0.0; WIDTH + 1];
            for j in (1..=WIDTH.min(i)).rev() {
                let above = &self.lower[i - j];
                scaled[j] = row[j] - (j + 1..=WIDTH).map(|k| scaled[k] * above[k - j]).sum::<f64>();
                row[j] = scaled[j] * above[0];
                row[0] -= scaled[j] * row[j];
            }
            row[0] = rows[i / 2].free / row[0];
            self.lower[i] = row;
        }
    }

    /// Solves the rows in place. `far` adds the product of the terms outside the band with a vector.
    pub fn solve(&mut self, rows: &mut [Row<f64>], far: Option<impl Fn(&[Vec2], &mut [Vec2])>) {
        self.factor(rows);
        for vector in &mut self.vectors {
            vector.clear();
            vector.resize(rows.len(), Vec2::ZERO);
        }
        let [solution, residual, eased, direction, banded, product] = &mut self.vectors;
        for (force, row) in residual.iter_mut().zip(&*rows) {
            *force = row.value.plain() * row.free;
        }
        match far {
            None => substitute(&self.lower, residual, solution),
            Some(far) => {
                let dot = |a: &[Vec2], b: &[Vec2]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f64>();
                let (mut size_before, mut enough) = (f64::INFINITY, 0.0);
                for round in 0..MOST_ROUNDS {
                    substitute(&self.lower, residual, eased);
                    let size = dot(residual, eased);
                    enough = if round == 0 { 1e-18 * size } else { enough };
                    if size <= enough {
                        break;
                    }
                    let keep = size / size_before;
                    for i in 0..rows.len() {
                        direction[i] = eased[i] + direction[i] * keep;
                        banded[i] = residual[i] + banded[i] * keep;
                    }
                    product.copy_from_slice(banded);
                    far(direction, product);
                    let stride = size / dot(direction, product);
                    for i in 0..rows.len() {
                        solution[i] += direction[i] * stride;
                        residual[i] -= product[i] * stride;
                    }
                    size_before = size;
                }
            }
        }
        for (row, &correction) in rows.iter_mut().zip(&*solution) {
            row.value = Vector::from(correction);
        }
    }
}

/// Forward and back substitution through `L·D·Lᵀ`.
fn substitute(lower: &[[f64; WIDTH + 1]], forces: &[Vec2], moves: &mut [Vec2]) {
    // The latest results, newest first.
    let mut recent = [0.0; WIDTH];
    let mut forward = |row: &[f64; WIDTH + 1], force: f64| {
        let value = (0..WIDTH).rev().fold(force, |rest, j| rest - row[j + 1] * recent[j]);
        recent = [value, recent[0], recent[1], recent[2], recent[3]];
        value * row[0]
    };
    for ((pair, force), out) in lower.chunks_exact(2).zip(forces).zip(moves.iter_mut()) {
        *out = Vec2::new(forward(&pair[0], force.x), forward(&pair[1], force.y));
    }
    // What later rows take from the rows just ahead, nearest first.
    let mut owed = [0.0; WIDTH];
    let mut back = |row: &[f64; WIDTH + 1], partial: f64| {
        let value = partial - owed[0];
        owed = std::array::from_fn(|j| owed.get(j + 1).unwrap_or(&0.0) + row[j + 1] * value);
        value
    };
    for (pair, out) in lower.chunks_exact(2).zip(moves).rev() {
        out.y = back(&pair[1], out.y);
        out.x = back(&pair[0], out.x);
    }
}
