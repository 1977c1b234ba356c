//! The Newton loop, for an island or for four plain ropes in vector lanes.

use std::ops::ControlFlow;

/// Newton iterations in one try.
const MAX_ITERATIONS: usize = 16;
/// After this many it is struggling.
const EASY_ITERATIONS: usize = 3;
/// For this many an `Elastic` link may go slack.
const RELEASE_ITERATIONS: usize = 8;

/// A set of equations, with a guess at their solution.
pub trait Equations {
    /// Linearises about the guess, and solves for a correction. See `Links::assemble` for `struggling`.
    fn solve(&mut self, struggling: bool);

    /// Applies the correction. See `Links::correct` for `may_release`.
    fn correct(&mut self, may_release: bool);

    /// Looks at the new guess, and stops the loop with whether it succeeded. Iterations count from 0.
    fn judge(&mut self, iteration: usize) -> ControlFlow<bool>;
}

/// Iterates from the current guess, and says whether it converged.
#[inline(always)]
pub fn converge(equations: &mut impl Equations) -> bool {
    for iteration in 0..MAX_ITERATIONS {
        equations.solve(iteration >= EASY_ITERATIONS);
        equations.correct(iteration < RELEASE_ITERATIONS);
        if let ControlFlow::Break(converged) = equations.judge(iteration) {
            return converged;
        }
    }
    false
}
