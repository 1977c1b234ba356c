//! `ropelab tune --match` and `--match-variant`.

use serde_json::json;

use super::args;
use super::failure::Failure;
use super::input::Source;
use super::output::print;
use super::progress::{with_bar, with_progress};
use super::report::{figure_or_dash, table, value_rows, values_json};
use crate::analysis::{POOR_FIT, Progress, Span, Study, figure, range_remarks, record};
use crate::scene::{Preset, Recording};

/// What a search gave, for `tune` to write out.
pub(super) struct Found {
    pub preset: Preset,
    pub values: Vec<f64>,
    pub remarks: Vec<String>,
    /// Why the values are not good enough, if they are not.
    pub shortfall: Option<String>,
}

/// `whole` is the file with all its variants, and `source` the tuning that is fitted.
fn target(args: &args::Tune, whole: &Source, source: &Source) -> Result<Recording, Failure> {
    if let Some(path) = &args.recording {
        return args.reading.read(path, &source.preset);
    }
    let target = whole.clone().picking(args.match_variant.as_deref())?;
    if target.variant == source.variant && args.conditions.settings.set.is_empty() {
        return Err(source.refuse("--match-variant names the tuning that is fitted; pick another with --variant"));
    }
    let seconds = args.conditions.seconds(&target.preset, &[]);
    Ok(with_progress("Running the target", |progress| record(&target.preset, seconds, progress))?)
}

/// Prints the result, unless `is_quiet`.
pub(super) fn fit(
    args: &args::Tune,
    whole: &Source,
    source: &Source,
    spans: &[Span],
    is_quiet: bool,
) -> Result<Found, Failure> {
    let tolerance = args.tolerance.unwrap_or(POOR_FIT);
    if tolerance.is_nan() || tolerance <= 0.0 {
        return Err(Failure::Input("the tolerance must be above 0%".into()));
    }
    let recording = target(args, whole, source)?;
    let seconds = args.conditions.seconds.map_or(recording.seconds(), |seconds| seconds.min(recording.seconds()));
    let study = Study { shares_scene: !whole.preset.variants.is_empty(), ..Study::new(&source.preset, seconds) };
    let standing = |progress: &Progress| format!("Fitting: {} tried", progress.standing().tries);
    let fitted = with_bar(standing, |progress, _| study.fit(spans, &recording, progress))?;

    let (met, remarks) = (fitted.misfit() <= tolerance, range_remarks(spans, &fitted.values, None));
    if args.json {
        let answer = json!({
            "met": met, "values": values_json(spans, &fitted.values), "error": fitted.error,
            "error_before": fitted.error_before, "noise": fitted.noise, "spread": fitted.spread,
            "warnings": remarks, "seconds": seconds
        });
        print(format_args!("{answer:#}\n"))?;
    } else if !is_quiet {
        let was = format!("was {}", figure_or_dash(fitted.error_before));
        let rows = [
            vec!["error".into(), figure(fitted.error), "px".into(), was],
            vec!["noise".into(), figure(fitted.noise), "px".into()],
            vec!["each run".into(), figure(seconds), "s".into()],
        ];
        print(table(&Vec::from_iter(value_rows(&study.preset, spans, &fitted.values).chain(rows)), 1..2))?;
    }
    let [misfit, tolerance] = [fitted.misfit(), tolerance].map(|share| figure(100.0 * share));
    let shortfall = (!met).then(|| format!("the error is {misfit}% of the motion, and --tolerance is {tolerance}%"));
    let preset = study.with_values(spans.iter().zip(&fitted.values).map(|(span, &value)| (span.key, value.into())))?;
    Ok(Found { preset, values: fitted.values, remarks, shortfall })
}
