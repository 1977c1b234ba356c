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

mod axis;
#[cfg(feature = "program")]
mod chart;
mod compare;
mod error;
#[cfg(feature = "program")]
mod fit;
mod goal;
#[cfg(feature = "program")]
mod likeness;
mod margin;
mod metrics;
mod middle;
#[cfg(feature = "program")]
mod old_default;
mod period;
#[cfg(target_family = "wasm")]
mod portable;
#[cfg(feature = "gui")]
mod portable_fit;
mod progress;
mod recorder;
#[cfg(feature = "program")]
mod remarks;
mod requirement;
mod run;
mod search;
mod settle;
mod span;
mod study;
mod sweep;
mod table;
#[cfg(feature = "cli")]
mod trace;
mod tune;

pub use axis::Axis;
#[cfg(feature = "cli")]
pub(crate) use chart::Grid;
#[cfg(feature = "program")]
pub(crate) use chart::{Chart, Series, figure};
pub use compare::variant;
pub use error::AnalysisError;
pub use goal::{Goal, Relation};
pub use metrics::{Metric, Metrics};
#[cfg(feature = "program")]
pub(crate) use old_default::difference_from_fine;
pub use progress::Progress;
#[cfg(feature = "gui")]
pub(crate) use progress::Standing;
pub use recorder::Recorder;
pub use requirement::Requirement;
#[cfg(feature = "gui")]
pub(crate) use run::run_untimed;
pub use run::{Run, run, run_observed};
pub use span::Span;
pub use sweep::{Sweep, SweepPoint, sweep};
pub use tune::{Tuned, tune, tune_for};
#[cfg(feature = "gui")]
pub(crate) use {
    chart::{HeatScale, Style, escape_formula, round_step, thin, with_unit},
    fit::Fitted,
    portable_fit::PortableFit,
    study::is_of_tuning,
    table::csv_text,
};
#[cfg(feature = "program")]
pub(crate) use {
    compare::rebase,
    fit::{POOR_FIT, record, watched_path},
    likeness::Likeness,
    remarks::range_remarks,
    study::{SETTLING_SECONDS, Study},
};
#[cfg(feature = "cli")]
pub(crate) use {
    recorder::position_of,
    run::check_seconds,
    sweep::{csv_header, csv_rows},
    trace::Trace,
};
