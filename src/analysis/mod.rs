//! Measures how a preset behaves, and searches for values that make it behave as wanted.
//!
//! ```
//! use ropelab::Preset;
//! use ropelab::analysis::{Metric, Progress, run};
//!
//! let preset = Preset::built_in("wrecking-ball").unwrap();
//! let outcome = run(&preset, 1.0, &Progress::new())?;
//! assert!(outcome.metrics.get(Metric::MaxStretchPercent).is_some_and(|stretch| stretch < 1.0));
//! # Ok::<(), ropelab::analysis::AnalysisError>(())
//! ```

#[cfg(feature = "cli")]
mod chart;
mod compare;
mod goal;
mod metrics;
mod period;
mod progress;
mod recorder;
mod run;
mod search;
mod settle;
mod span;
mod sweep;
#[cfg(feature = "cli")]
mod trace;
mod tune;

#[cfg(feature = "cli")]
pub(crate) use chart::{Chart, Series, figure};
#[cfg(feature = "gui")]
pub(crate) use chart::{HeatScale, Style, round_step, thin, with_unit};
pub use compare::variant;
pub use goal::{Goal, Relation};
pub use metrics::{Metric, Metrics};
pub use progress::Progress;
pub use recorder::Recorder;
pub use run::{Run, run, run_observed};
pub use span::Span;
pub use sweep::{Axis, Sweep, SweepPoint, sweep};
pub use tune::{Tuned, tune};
#[cfg(feature = "cli")]
pub(crate) use {
    recorder::position_of,
    run::{check_seconds, usual_seconds},
    trace::trace,
};

use crate::params::ParamError;
use crate::scene::Invalid;
use crate::sim::SimError;

/// Why a run, a sweep or a search gave no result. A run that diverges is still a result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// A key or a value is not valid.
    #[error(transparent)]
    Param(#[from] ParamError),
    /// The preset breaks a rule of the format.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The preset could not be made into a world.
    #[error(transparent)]
    Sim(#[from] SimError),
    /// What was asked for makes no sense, for the reason given.
    #[error("{0}")]
    Request(String),
    /// [`Progress::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), AnalysisError> {
    if holds { Ok(()) } else { Err(AnalysisError::Request(cause())) }
}

fn require_distinct<'a>(keys: impl IntoIterator<Item = &'a str>) -> Result<(), AnalysisError> {
    let mut seen = std::collections::HashSet::new();
    keys.into_iter().try_for_each(|key| require(seen.insert(key), || format!("`{key}` is varied twice")))
}

/// The nearest number with so many significant digits.
fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
