//! One run for every combination of some parameters' values.

use rayon::prelude::*;

use super::axis::{Axis, MAX_RUNS};
use super::error::{AnalysisError, require, require_distinct};
use super::metrics::{Metric, Metrics};
use super::progress::Progress;
use super::run::run_untimed;
use super::study::Study;
use super::table::csv_text;
use crate::params::{Physics, Value};
use crate::scene::Preset;

/// How many runs each thread has in a batch. More keeps the threads busier at a batch's end, and takes more memory.
const BATCH_PER_THREAD: usize = 256;

/// One run of a sweep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct SweepPoint {
    /// The shared tuning that was run.
    pub physics: Physics,
    /// `None` if the run diverged.
    pub metrics: Option<Metrics>,
    /// Its value on each axis.
    pub values: Vec<Value>,
}

/// The results of [`sweep`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Sweep {
    /// What was varied.
    pub axes: Vec<Axis>,
    /// Every combination, with the last axis changing fastest.
    pub points: Vec<SweepPoint>,
}

/// Runs a preset at every combination of the axes' values, on every core. The results do not
/// depend on how many there are.
///
/// A plain key goes into the shared tuning, so a rope that overrides it keeps its own value.
pub fn sweep(preset: &Preset, axes: &[Axis], seconds: f64, progress: &Progress) -> Result<Sweep, AnalysisError> {
    Study::new(preset, seconds).sweep(axes, progress)
}

impl Study {
    /// See [`sweep`].
    pub fn sweep(&self, axes: &[Axis], progress: &Progress) -> Result<Sweep, AnalysisError> {
        let mut points = Vec::new();
        for batch in self.sweep_in_batches(axes, progress)? {
            points.extend(batch?);
        }
        Ok(Sweep { axes: axes.to_vec(), points })
    }

    /// The runs of a sweep in their order. Each batch is run when it is asked for.
    pub fn sweep_in_batches(
        &self,
        axes: &[Axis],
        progress: &Progress,
    ) -> Result<impl Iterator<Item = Result<Vec<SweepPoint>, AnalysisError>>, AnalysisError> {
        require_distinct(axes.iter().map(Axis::key))?;
        let runs = axes.iter().fold(1, |runs: usize, axis| runs.saturating_mul(axis.count()));
        require(runs <= MAX_RUNS, || format!("the sweep has {runs} runs, but the limit is {MAX_RUNS}"))?;
        axes.iter().try_for_each(|axis| axis.key.index_in(&self.preset).map(drop))?;
        progress.expect_runs(runs);
        let point = move |mut index: usize| {
            let mut values = vec![Value::Off; axes.len()];
            for (axis, value) in axes.iter().zip(&mut values).rev() {
                *value = axis.value(index % axis.count());
                index /= axis.count();
            }
            let preset = self.with_values(axes.iter().map(|axis| axis.key).zip(values.iter().copied()))?;
            let run = run_untimed(&preset, self.seconds, progress, |_| {})?;
            Ok(SweepPoint { physics: preset.physics, metrics: run.diverged.is_none().then_some(run.metrics), values })
        };
        let size = BATCH_PER_THREAD * rayon::current_num_threads();
        // One run a task, since neighbouring runs can differ a hundredfold in cost.
        let batch =
            move |first: usize| (first..runs.min(first + size)).into_par_iter().with_max_len(1).map(point).collect();
        Ok((0..runs).step_by(size).map(batch))
    }
}

impl SweepPoint {
    /// `ok`, `torn` or `diverged`.
    pub fn status(&self) -> &'static str {
        self.metrics.map_or("diverged", |metrics| if metrics.tore() { "torn" } else { "ok" })
    }

    /// `None` where it does not apply, or the run diverged.
    pub fn get(&self, metric: Metric) -> Option<f64> {
        self.metrics?.get(metric)
    }
}

impl Sweep {
    /// One row a run: the varied keys, the metrics and the status. A metric that does not apply is empty.
    pub fn to_csv(&self) -> String {
        csv_header(&self.axes) + &csv_rows(&self.points)
    }
}

pub(crate) fn csv_header(axes: &[Axis]) -> String {
    let [before, after] = Metric::AROUND_STATUS.map(|metrics| metrics.iter().map(|metric| metric.key()));
    let names = axes.iter().map(Axis::key).chain(before).chain(["status"]).chain(after);
    csv_text([names.map(str::to_owned).collect()].into_iter())
}

pub(crate) fn csv_rows(points: &[SweepPoint]) -> String {
    let row = |point: &SweepPoint| {
        let cell =
            |&metric: &Metric| point.get(metric).map(|value| Value::Number(value).to_string()).unwrap_or_default();
        let [before, after] = Metric::AROUND_STATUS.map(|metrics| metrics.iter().map(cell));
        point
            .values
            .iter()
            .map(Value::to_string)
            .chain(before)
            .chain([point.status().to_owned()])
            .chain(after)
            .collect()
    };
    csv_text(points.iter().map(row))
}
