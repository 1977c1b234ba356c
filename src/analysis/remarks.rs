//! What a person should know about the answer of a search.

use super::metrics::Metric;
use super::requirement::Requirement;
use super::span::Span;
use super::tune::Tuned;
use crate::params::rounded;
use crate::scene::Preset;

/// A value that has grown or shrunk by more than this factor is far from its start.
const FAR: f64 = 4.0;

impl Tuned {
    /// Sentences on why the goals were not met, or on why an answer that meets them may not be what was wanted.
    pub(crate) fn remarks(&self, before: &Preset, spans: &[Span], requirements: &[Requirement]) -> Vec<String> {
        let Some(results) = self.results.iter().copied().collect::<Option<Vec<_>>>() else {
            return vec!["Every try diverged: raise `substeps`, or use the Implicit solver.".into()];
        };
        let mut remarks = Vec::new();
        for (Requirement { goal, .. }, metrics) in requirements.iter().zip(results) {
            let is_met = self.met || goal.is_met(&metrics, 0.0);
            let remark = match goal.metric {
                Metric::Sag if self.met && metrics.get(Metric::SettleTime).is_none() => {
                    "The rope is still moving when the run ends, so its sag may yet change; a longer run would tell."
                        .into()
                }
                Metric::Sag if !is_met && metrics.tore() => "The rope tears.".into(),
                metric if !is_met && metrics.get(metric).is_none() => {
                    format!("There was no `{metric}` to measure; a longer run may have one.")
                }
                metric if !self.met && metrics.tore() && (!is_met || !metric.is_about_tears()) => {
                    "The rope tears.".into()
                }
                _ => continue,
            };
            if !remarks.contains(&remark) {
                remarks.push(remark);
            }
        }
        remarks.extend(range_remarks(spans, &self.values, Some(before).filter(|_| self.met)));
        remarks
    }
}

/// A sentence on each value that is at an end of its span, or far from what it was `before`.
pub(crate) fn range_remarks(spans: &[Span], values: &[f64], before: Option<&Preset>) -> Vec<String> {
    let mut remarks = Vec::new();
    for (span, &value) in spans.iter().zip(values) {
        if value == span.ends().0 || value == span.ends().1 {
            remarks.push(format!("`{}` is at the end of its range.", span.key()));
        }
        let start = before.and_then(|before| span.key.get(before).ok()?.number());
        let distance = start.and_then(|start| distance(span, start, value));
        remarks.extend(distance.map(|distance| format!("`{}` is far from its start: {distance}.", span.key())));
    }
    remarks
}

/// How far a value has moved, in words, if that is far.
fn distance(span: &Span, start: f64, value: f64) -> Option<String> {
    let (ratio, (low, high)) = (value / start, span.ends());
    match ratio {
        _ if !(ratio > 0.0 && ratio.is_finite()) => {
            ((value - start).abs() > (high - low) / 2.0).then(|| "it crossed over half of its range".into())
        }
        _ if ratio > FAR => Some(format!("{} times as much", rounded(ratio, 2))),
        _ => (ratio < 1.0 / FAR).then(|| format!("1/{} as much", rounded(1.0 / ratio, 2))),
    }
}
