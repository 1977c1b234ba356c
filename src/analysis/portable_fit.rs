//! Finds the values with which the `Portable` solver comes nearest to a tuned rope.

use super::error::AnalysisError;
use super::likeness::{Frame, Likeness, as_in_a_game, film, offsets};
use super::progress::Progress;
use super::search::{Residual, Trial, descend};
use crate::params::{Physics, Value, rounded};
use crate::scene::Preset;

/// The keys that a fit scales, each by up to this many powers of ten.
const KEYS: [(&str, f64); 3] = [("air_friction", 1.5), ("stiffness", 3.0), ("spring_damping", 1.5)];
/// Twice the substeps cost twice as much, so they must bring the rope to within this share of its distance.
const WORTHWHILE: f64 = 0.75;
/// A mean distance in px that nobody would see.
const UNSEEN: f64 = 0.1;
const USUAL_RUNS: usize = 80;

/// Changes that bring the `Portable` rope nearer to the tuned one.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct PortableFit {
    substeps: u32,
    factors: Vec<f64>,
}

impl PortableFit {
    /// Finds the substeps and then the factors, and returns the likeness that they give.
    pub fn find(preset: &Preset, progress: &Progress) -> Result<(Self, Likeness), AnalysisError> {
        progress.expect_runs(USUAL_RUNS);
        let start = Likeness::of(preset, progress)?;
        let try_at = |substeps: u32, at: Vec<f64>| {
            let factor = |(share, (_, powers)): (&f64, (_, f64))| libm::pow(10.0, (2.0 * share - 1.0) * powers);
            let fit = Self { substeps, factors: at.iter().zip(KEYS).map(factor).map(|it| rounded(it, 3)).collect() };
            let portable = film(&as_in_a_game(&fit.applied(preset)), start.seconds, progress)?;
            // A few points toward each tip stand for the rope, which keeps the search's sums short.
            let tips = |frame: &Frame| {
                frame.iter().map(|rope| rope[rope.len() / 2..].iter().rev().step_by(8).copied().collect()).collect()
            };
            let pairs =
                start.tuned.iter().zip(&portable).flat_map(|(a, b)| offsets(&tips(a), &tips(b)).collect::<Vec<_>>());
            let residuals =
                pairs.flat_map(|it| [it.x, it.y]).map(|it| Residual { value: Some(it), counts: true }).collect();
            let likeness = Likeness { portable, ..start.clone() };
            let perfect = likeness.apart().0 < UNSEEN;
            Ok::<_, AnalysisError>(Trial { at, residuals, acceptable: true, perfect, outcome: (fit, likeness) })
        };
        let mean = |trial: &Trial<(Self, Likeness)>| trial.outcome.1.apart().0;
        let own = preset.scene.ropes.iter().map(|rope| preset.physics.with(&rope.physics).substeps).max().unwrap_or(1);
        let mut best = try_at(own, vec![0.5; KEYS.len()])?;
        for substeps in [2, 4, 8].into_iter().filter(|&substeps| substeps > own) {
            let other = if best.perfect { break } else { try_at(substeps, best.at.clone())? };
            if mean(&other) < WORTHWHILE * mean(&best) {
                best = other;
            }
        }
        let substeps = best.outcome.0.substeps;
        let found = descend(best.clone(), (0.05, 0.002), &|at| try_at(substeps, at))?;
        Ok(if mean(&found) < mean(&best) { found.outcome } else { best.outcome })
    }

    pub fn applied(&self, preset: &Preset) -> Preset {
        let mut fitted = preset.clone();
        fitted.physics.substeps = self.substeps;
        fitted.scene.ropes.iter_mut().for_each(|rope| rope.physics.substeps = None);
        for ((key, _), factor) in KEYS.into_iter().zip(&self.factors).filter(|(_, factor)| **factor != 1.0) {
            let scaled = |value: Value| Some(Physics::nearest_valid(key, rounded(value.number()? * factor, 4)));
            // Neither call can fail: the keys are the table's, and the values are within their ranges.
            let _ = preset.physics.get(key).ok().and_then(scaled).map(|value| fitted.physics.set(key, value));
            for own in fitted.scene.ropes.iter_mut().map(|rope| &mut rope.physics) {
                let _ = own.get(key).ok().flatten().and_then(scaled).map(|value| own.set(key, value));
            }
        }
        fitted
    }

    /// Such as "`substeps` 4, `air_friction` × 0.8".
    pub fn changes(&self, preset: &Preset) -> String {
        let fitted = self.applied(preset);
        let values = |preset: &Preset, key| {
            let of_ropes = preset.scene.ropes.iter().map(|rope| preset.physics.with(&rope.physics).get(key).ok());
            of_ropes.collect::<Vec<_>>()
        };
        let changed =
            KEYS.iter().zip(&self.factors).filter(|((key, _), _)| values(preset, key) != values(&fitted, key));
        let factors: String = changed.map(|((key, _), factor)| format!(", `{key}` × {factor}")).collect();
        format!("`substeps` {}{factors}", self.substeps)
    }
}
