//! Least squares over the unit cube, for a function that is costly, may jump, and may be undefined in places.
//!
//! Each round probes both ways along every axis. The probes give slopes for a Gauss-Newton step,
//! which is fast where the function is smooth, and are themselves candidates, which still gets
//! somewhere where it is not. Every batch is fixed before it runs, so the result does not depend on
//! the number of threads.

use rayon::prelude::*;

const SAMPLES_PER_AXIS: usize = 32;
const STARTS: usize = 4;
const ROUNDS: usize = 24;
/// The first probe of a [`search`], and the finest, as shares of an axis.
const REACHES: (f64, f64) = (0.05, 1e-6);
/// Shares of the Gauss-Newton step that are tried together.
const STRIDES: [f64; 4] = [1.0, 0.5, 0.15, 1.8];

/// One term of the sum of squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Residual {
    /// `None` where it cannot be measured.
    pub value: Option<f64>,
    /// False for an inequality that is satisfied, which adds nothing to the sum.
    pub counts: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Trial<T> {
    pub at: Vec<f64>,
    pub residuals: Vec<Residual>,
    pub acceptable: bool,
    /// Acceptable, and not worth improving.
    pub perfect: bool,
    pub outcome: T,
}

impl<T> Trial<T> {
    /// A sort key: a smaller one is a better trial.
    pub fn rank(&self) -> (bool, usize, f64) {
        let counted = || self.residuals.iter().filter(|residual| residual.counts).map(|residual| residual.value);
        (!self.acceptable, counted().filter(Option::is_none).count(), counted().flatten().map(|r| r * r).sum())
    }
}

/// The best trial, and the first of them if there is a tie.
fn best<T>(trials: impl IntoIterator<Item = Trial<T>>) -> Option<Trial<T>> {
    trials.into_iter().reduce(|best, trial| if trial.rank() < best.rank() { trial } else { best })
}

/// The most trials that [`search`] makes.
pub(super) fn most_trials(axes: usize) -> usize {
    1 + SAMPLES_PER_AXIS * axes + STARTS * ROUNDS * (2 * axes + STRIDES.len())
}

/// Descends from `start`, so that the answer is near it if one is; failing that, from the best of an even scatter.
pub(super) fn search<T: Clone + Send, E: Send>(
    start: Vec<f64>,
    try_at: impl Fn(Vec<f64>) -> Result<Trial<T>, E> + Sync,
) -> Result<Trial<T>, E> {
    let axes = start.len();
    let mut found = descend(try_at(start)?, REACHES, &try_at)?;
    if found.acceptable {
        return Ok(found);
    }
    for sample in ranked_scatter(axes, &try_at)?.into_iter().take(STARTS - 1) {
        let other = descend(sample, REACHES, &try_at)?;
        if other.rank() < found.rank() {
            found = other;
        }
        if found.acceptable {
            break;
        }
    }
    Ok(found)
}

fn try_all<T: Send, E: Send>(
    points: Vec<Vec<f64>>,
    try_at: &(impl Fn(Vec<f64>) -> Result<Trial<T>, E> + Sync),
) -> Result<Vec<Trial<T>>, E> {
    points.into_par_iter().with_max_len(1).map(try_at).collect()
}

/// Trials that cover the cube evenly, the best first.
pub(super) fn ranked_scatter<T: Send, E: Send>(
    axes: usize,
    try_at: &(impl Fn(Vec<f64>) -> Result<Trial<T>, E> + Sync),
) -> Result<Vec<Trial<T>>, E> {
    let mut samples = try_all(scatter(axes), try_at)?;
    samples.sort_by(|a, b| a.rank().partial_cmp(&b.rank()).unwrap_or(std::cmp::Ordering::Equal));
    Ok(samples)
}

/// Roberts's sequence, which covers a cube of any dimension evenly: steps of 1/φ, 1/φ², … where φ^(d+1) = φ + 1.
fn scatter(axes: usize) -> Vec<Vec<f64>> {
    let phi = (0..40).fold(2.0, |phi: f64, _| libm::pow(1.0 + phi, 1.0 / (axes + 1) as f64));
    let coordinate = |index: usize, axis: usize| (0.5 + index as f64 / libm::pow(phi, axis as f64)).fract();
    (0..SAMPLES_PER_AXIS * axes).map(|index| (1..=axes).map(|axis| coordinate(index, axis)).collect()).collect()
}

/// Goes downhill, probing at `reach` to begin with, until no probe as fine as `min_reach` finds anything better.
pub(super) fn descend<T: Clone + Send, E: Send>(
    mut here: Trial<T>,
    (mut reach, min_reach): (f64, f64),
    try_at: &(impl Fn(Vec<f64>) -> Result<Trial<T>, E> + Sync),
) -> Result<Trial<T>, E> {
    let try_all = |points| try_all(points, try_at);
    for _ in 0..ROUNDS {
        if here.perfect || reach < min_reach {
            break;
        }
        let moved = |by: &dyn Fn(usize) -> f64| -> Vec<f64> {
            here.at.iter().enumerate().map(|(axis, at)| (at + by(axis)).clamp(0.0, 1.0)).collect()
        };
        let probe = |(axis, by): (usize, f64)| moved(&|other| if other == axis { by } else { 0.0 });
        let probes = try_all((0..here.at.len()).flat_map(|axis| [(axis, -reach), (axis, reach)]).map(probe).collect())?;
        let step = gauss_newton(&here, &probes);
        let strides = STRIDES.iter().filter(|_| step.iter().any(|&part| part != 0.0));
        let leaps = try_all(strides.map(|stride| moved(&|axis| stride * step[axis])).collect())?;
        match best(leaps.into_iter().chain(probes)).filter(|trial| trial.rank() < here.rank()) {
            Some(better) => {
                let gone = here.at.iter().zip(&better.at).fold(0.0, |most, (a, b)| (a - b).abs().max(most));
                // If a probe won, probe further next time. After a Gauss-Newton step, probe closer for better slopes.
                let probe_won = (gone - reach).abs() < 1e-12;
                reach = if probe_won { 2.0 * reach } else { (0.5 * gone).max(reach / 16.0) }.min(0.25);
                here = better;
            }
            None => reach /= 4.0,
        }
    }
    Ok(here)
}

/// The shortest step that brings the residuals to 0 if they are linear: `(JᵀJ + λI)·step = −Jᵀr`,
/// for slopes J, residuals r and a λ just large enough to make it solvable.
fn gauss_newton<T>(here: &Trial<T>, probes: &[Trial<T>]) -> Vec<f64> {
    let axes = here.at.len();
    let slope = |term: usize, axis: usize| {
        let line = [&probes[2 * axis], here, &probes[2 * axis + 1]];
        let mut known = line.iter().filter_map(|trial| Some((trial.at[axis], trial.residuals[term].value?)));
        match (known.next(), known.next_back()) {
            (Some((from, low)), Some((to, high))) if to > from => (high - low) / (to - from),
            _ => 0.0,
        }
    };
    let counted = here.residuals.iter().enumerate().filter(|(_, residual)| residual.counts);
    let mut rows: Vec<(Vec<f64>, f64)> = counted
        .filter_map(|(term, residual)| Some(((0..axes).map(|axis| slope(term, axis)).collect(), residual.value?)))
        .collect();
    let downhill = |rows: &[(Vec<f64>, f64)], axis: usize| rows.iter().map(|(j, r)| -j[axis] * r).sum::<f64>();
    // An axis at its bound that wants to go further is left out of the step.
    for axis in 0..axes {
        let pull = downhill(&rows, axis);
        if (here.at[axis] <= 0.0 && pull < 0.0) || (here.at[axis] >= 1.0 && pull > 0.0) {
            rows.iter_mut().for_each(|(slopes, _)| slopes[axis] = 0.0);
        }
    }
    let product = |a: usize, b: usize| rows.iter().map(|(j, _)| j[a] * j[b]).sum::<f64>();
    let damping = 1e-12 + 1e-7 * (0..axes).map(|axis| product(axis, axis)).sum::<f64>();
    let equation = |a: usize| {
        (0..axes).map(|b| product(a, b) + if a == b { damping } else { 0.0 }).chain([downhill(&rows, a)]).collect()
    };
    let step = solve((0..axes).map(equation).collect());
    let longest = step.iter().fold(1.0, |most, part| part.abs().max(most));
    step.iter().map(|part| if part.is_finite() { part / longest } else { 0.0 }).collect()
}

/// Gauss-Jordan elimination of rows that end in their right-hand side. The matrix is positive
/// definite, so it needs no pivoting.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for column in 0..rows.len() {
        let pivot: Vec<f64> = rows[column].iter().map(|entry| entry / rows[column][column]).collect();
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        rows[column] = pivot;
    }
    rows.iter().map(|row| row[row.len() - 1]).collect()
}
