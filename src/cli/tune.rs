//! `ropelab tune`.

use std::path::Path;

use serde_json::json;

use super::args;
use super::clash::{is_same_file, refuse_clashes};
use super::failure::{Failure, Outcome};
use super::fit::{Found, fit};
use super::input::Source;
use super::output::{Output, commit, is_standard_output, print, say};
use super::progress::with_bar;
use super::report::{figure_or_dash, metrics_json, table, value_rows, values_json};
use crate::analysis::{Metrics, Progress, Requirement, Span, Study, Tuned, figure, rebase};
use crate::params::Value;
use crate::preset::text_to_replace;
use crate::scene::{Preset, Variant};

pub(super) fn tune(args: &args::Tune) -> Outcome {
    let prints_preset = args.out.as_deref().is_some_and(is_standard_output);
    let whole = Source::read(&args.file)?;
    let source = whole.clone().with(&args.conditions.settings)?;
    let spans = source.parse_each("--vary", &args.vary, Span::parse)?;
    let targets = source.parse_each("--target", &args.target, Requirement::parse)?;
    source.warn_of_overridden_keys(spans.iter().map(Span::key));
    // `--out` may be the preset itself, which is then tuned in place.
    let summary_path = (args.json || !prints_preset).then_some(Path::new("-"));
    refuse_clashes(&[], &[("the result", summary_path), ("--out", args.out.as_deref())])?;
    if let Some((recording, _)) =
        args.recording.as_ref().zip(args.out.as_ref()).filter(|(one, other)| is_same_file(one, other))
    {
        return Err(Failure::Input(format!(
            "--out would overwrite {}, the recording; write elsewhere",
            recording.display()
        )));
    }
    let output = args.out.as_deref().map(Output::open).transpose()?;
    let Found { preset, values, remarks, shortfall } = match targets.is_empty() {
        true => fit(args, &whole, &source, &spans, prints_preset)?,
        false => meet(args, &whole, &source, &spans, &targets, prints_preset)?,
    };
    if let Some(shortfall) = shortfall {
        let unwritten =
            args.out.as_ref().map(|out| format!(", so {} was not written", out.display())).unwrap_or_default();
        let set = |(span, &value): (&Span, &f64)| format!(" --set {}={}", span.key(), Value::Number(value));
        let nearest: String = spans.iter().zip(&values).map(set).collect();
        let why = if remarks.is_empty() { String::new() } else { format!(". {}", remarks.join(" ")) };
        return Err(Failure::Other(format!("{shortfall}{unwritten}; the nearest is{nearest}{why}")));
    }

    let source = Source { preset: with_own_tuning(&source.preset, preset)?, ..source };
    source.warn();
    remarks.iter().for_each(|remark| say(format_args!("warning: {remark}")));
    let Some((path, mut output)) = args.out.as_deref().zip(output) else { return Ok(()) };
    // A file that is there already has comments and headers of its own to keep.
    let original = if path.is_file() && !prints_preset { text_to_replace(path) } else { source.text };
    let preset = match &args.conditions.settings.variant {
        Some(name) if is_same_file(path, &args.file) => put_back(whole.preset, name, source.preset)?,
        _ => source.preset,
    };
    output.write(preset.text_to_save(path, &original).map_err(|error| Failure::Other(error.to_string()))?)?;
    commit([output])
}

/// Searches for values that meet the targets, and prints the result unless `is_quiet`.
fn meet(
    args: &args::Tune,
    whole: &Source,
    source: &Source,
    spans: &[Span],
    targets: &[Requirement],
    is_quiet: bool,
) -> Result<Found, Failure> {
    let seconds = args.conditions.seconds(&source.preset, &Vec::from_iter(targets.iter().map(|it| it.goal.metric)));
    let study = Study { shares_scene: !whole.preset.variants.is_empty(), ..Study::new(&source.preset, seconds) };
    let tolerance = args.tolerance.unwrap_or(0.01);
    let tuned = with_bar(
        |progress| standing(progress, targets),
        |progress, _| study.tune(spans, targets, tolerance, progress),
    )?;

    let remarks = tuned.remarks(&source.preset, spans, targets);
    if args.json {
        let metrics = |metrics: &Option<Metrics>| metrics.as_ref().map(metrics_json);
        let results = Vec::from_iter(tuned.results.iter().map(metrics));
        let (met, values, metrics) = (tuned.met, values_json(spans, &tuned.values), metrics(&tuned.metrics));
        let answer = json!({
            "met": met, "values": values, "metrics": metrics, "results": results, "warnings": remarks, "seconds": seconds
        });
        print(format_args!("{answer:#}\n"))?;
    } else if !is_quiet {
        print(summary(&study, spans, targets, tolerance, &tuned))?;
    }
    let shortfall = (!tuned.met).then(|| "the targets were not met".to_owned());
    Ok(Found { preset: tuned.preset, values: tuned.values, remarks, shortfall })
}

fn refuse(cause: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("the preset was not written: {cause}"))
}

/// The whole file, with `tuned` as its own tuning. Its variants keep their values.
fn with_own_tuning(whole: &Preset, tuned: Preset) -> Result<Preset, Failure> {
    let mut variants = whole.variants.clone();
    rebase(&mut variants, whole, &tuned).map_err(refuse)?;
    Ok(Preset { tuning_name: whole.tuning_name.clone(), variants, ..tuned })
}

/// The whole file, with a tuned variant in place of the one that it came from.
fn put_back(mut whole: Preset, name: &str, tuned: Preset) -> Result<Preset, Failure> {
    let Some(index) = whole.find_variant(name).map_err(refuse)? else { return with_own_tuning(&whole, tuned) };
    whole.variants[index] = Variant::between(&tuned.name, &whole, &tuned);
    let holds_it = whole.nth_variant(index).is_ok_and(|variant| variant == tuned);
    holds_it.then_some(whole).ok_or_else(|| refuse("a variant cannot hold a change to the scene; write another file"))
}

/// How many tries there have been, and what the best of them gave.
fn standing(progress: &Progress, targets: &[Requirement]) -> String {
    let standing = progress.standing();
    let readings = targets.iter().map(|it| it.goal.metric).zip(standing.readings).map(|(metric, value)| {
        format!(", {metric} {}", value.map_or_else(|| format!("({})", metric.absence()), figure))
    });
    format!("Tuning: {} tried{}", standing.tries, String::from_iter(readings))
}

fn summary(study: &Study, spans: &[Span], targets: &[Requirement], tolerance: f64, tuned: &Tuned) -> String {
    let result = |(target @ Requirement { goal, .. }, metrics): (&Requirement, &Option<Metrics>)| {
        let met = metrics.is_some_and(|metrics| goal.is_met(&metrics, tolerance));
        let found = figure_or_dash(metrics.and_then(|metrics| metrics.get(goal.metric)));
        vec![target.to_string(), found, goal.metric.unit().to_owned(), if met { "met" } else { "not met" }.to_owned()]
    };
    let rows = value_rows(&study.preset, spans, &tuned.values).chain(targets.iter().zip(&tuned.results).map(result));
    let length = vec!["each run".to_owned(), figure(study.seconds), "s".to_owned()];
    table(&Vec::from_iter(rows.chain([length])), 1..2)
}
