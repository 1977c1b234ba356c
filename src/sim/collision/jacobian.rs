//! How two numbers change as the nodes move: the x and y of a point, or the gap and the slip of a contact.

use std::ops::Deref;

use crate::math::Vec2;

/// One node's 2 × 2 block of a Jacobian.
#[derive(Clone, Copy, Debug, Default)]
pub struct Term {
    /// Numbered within the island.
    pub node: usize,
    /// The gradient of each of the two numbers with respect to the node's position.
    pub gradients: [Vec2; 2],
}

impl Term {
    /// The axes that give a point's own x and y.
    pub const WORLD: [Vec2; 2] = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)];

    /// For a point that moves `weight` times as far as the node does, measured along two axes.
    #[inline]
    pub fn shift(node: usize, weight: f64, axes: [Vec2; 2]) -> Self {
        Self { node, gradients: [axes[0] * weight, axes[1] * weight] }
    }

    /// For a point of a body, which moves by `lever` for each unit that the body's turn node moves along x.
    #[inline]
    pub fn turn(node: usize, lever: Vec2, axes: [Vec2; 2]) -> Self {
        Self { node, gradients: [Vec2::new(lever.dot(axes[0]), 0.0), Vec2::new(lever.dot(axes[1]), 0.0)] }
    }

    /// The change in the two numbers, for a move of the node.
    #[inline]
    pub fn change(&self, travel: Vec2) -> Vec2 {
        Vec2::new(self.gradients[0].dot(travel), self.gradients[1].dot(travel))
    }

    /// The force on the node, for a force that tries to raise each of the two numbers.
    #[inline]
    pub fn load(&self, force: Vec2) -> Vec2 {
        self.gradients[0] * force.x + self.gradients[1] * force.y
    }
}

/// The change in the two numbers, given a move of each node. Velocities give the rate of change.
#[inline]
pub fn apply(terms: &[Term], travel: impl Fn(usize) -> Vec2) -> Vec2 {
    terms.iter().fold(Vec2::ZERO, |sum, term| sum + term.change(travel(term.node)))
}

/// Up to `N` terms.
#[derive(Clone, Copy, Debug)]
pub struct Jacobian<const N: usize> {
    count: usize,
    terms: [Term; N],
}

impl<const N: usize> Default for Jacobian<N> {
    fn default() -> Self {
        Self { count: 0, terms: [Term::default(); N] }
    }
}

impl<const N: usize> Jacobian<N> {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn push(&mut self, term: Term) {
        self.terms[self.count] = term;
        self.count += 1;
    }
}

impl<const N: usize> Deref for Jacobian<N> {
    type Target = [Term];

    #[inline]
    fn deref(&self) -> &[Term] {
        &self.terms[..self.count]
    }
}
