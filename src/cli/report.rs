//! Results as tables and as JSON.

use std::ops::Range;

use serde_json::{Map, Value, json};

use crate::analysis::{Metric, Metrics, Run, Span, figure};
use crate::params;
use crate::scene::Preset;

/// Aligned columns, with those in `numbers` flush right.
pub(super) fn table(rows: &[Vec<String>], numbers: Range<usize>) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let cell = |(column, text): (usize, &String)| {
        let width = width(column).unwrap_or_default();
        if numbers.contains(&column) { format!("{text:>width$}  ") } else { format!("{text:width$}  ") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>().trim_end().to_owned() + "\n").collect()
}

pub(super) fn figure_or_dash(value: Option<f64>) -> String {
    value.map_or_else(|| "-".to_owned(), figure)
}

pub(super) fn row(key: &str, cells: impl Iterator<Item = String>, unit: &str) -> Vec<String> {
    [key.to_owned()].into_iter().chain(cells).chain([unit.to_owned()]).collect()
}

/// A row for each key of [`run_json`], with a column for each run.
pub(super) fn run_rows(runs: &[&Run]) -> Vec<Vec<String>> {
    let line = |key, unit, cell: &dyn Fn(&Run) -> String| row(key, runs.iter().map(|run| cell(run)), unit);
    let metric = |&metric: &Metric| line(metric.key(), metric.unit(), &|run| figure_or_dash(run.metrics.get(metric)));
    let about = [
        line("seconds", "s", &|run| figure(run.seconds)),
        line("steps", "", &|run| run.steps.to_string()),
        line("step_micros", "µs", &|run| figure_or_dash(run.step_micros)),
        line("hash", "", &hash),
    ];
    Metric::ALL.iter().map(metric).chain(about).collect()
}

fn hash(run: &Run) -> String {
    format!("{:016x}", run.hash)
}

pub(super) fn metrics_json(metrics: &Metrics) -> Map<String, Value> {
    let value = |metric: Metric| match metric {
        Metric::Tears => json!(metrics.get(metric).map(|count| count as u64)),
        _ => json!(metrics.get(metric)),
    };
    Metric::ALL.iter().map(|&metric| (metric.key().to_owned(), value(metric))).collect()
}

pub(super) fn run_json(file: &std::path::Path, name: &str, run: &Run) -> Value {
    let about = [
        ("file", json!(file.to_string_lossy())),
        ("name", json!(name)),
        ("seconds", json!(run.seconds)),
        ("steps", json!(run.steps)),
        ("hash", json!(hash(run))),
        ("step_micros", json!(run.step_micros)),
        ("diverged", json!(run.diverged.as_ref().map(ToString::to_string))),
    ];
    about.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(metrics_json(&run.metrics)).collect()
}

/// A row for each value that a search found, with what it was in `before`.
pub(super) fn value_rows(before: &Preset, spans: &[Span], values: &[f64]) -> impl Iterator<Item = Vec<String>> {
    spans.iter().zip(values).map(|(span, &now)| {
        let was = format!("was {}", span.key.get(before).unwrap_or(params::Value::Off));
        vec![span.key().to_owned(), params::Value::Number(now).to_string(), span.key.spec().unit.to_owned(), was]
    })
}

pub(super) fn values_json(spans: &[Span], values: &[f64]) -> Map<String, Value> {
    spans.iter().zip(values).map(|(span, value)| (span.key().to_owned(), json!(value))).collect()
}
