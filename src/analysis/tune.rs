//! Finds values that give the metrics that are wanted.

use super::error::{AnalysisError, require};
use super::goal::{Goal, Relation};
use super::margin::run_with_margin;
use super::metrics::{Metric, Metrics};
use super::middle::to_middle;
use super::progress::Progress;
use super::requirement::Requirement;
use super::search::{Residual, Trial, most_trials, search};
use super::span::Span;
use super::study::Study;
use crate::params::{Physics, Value};
use crate::scene::{Key, Preset};

/// A rope that should hold aims to stay this share under its limit, and one that should tear to pass it by as much.
const TEAR_MARGIN: f64 = 0.05;
/// The keys that set how strong a rope is.
const STRENGTHS: [&str; 3] = ["tear_force", "tear_distance", "breaking_load"];

/// The outcome of [`tune`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Tuned {
    /// The shared tuning of `preset`.
    pub physics: Physics,
    /// The first of `results`.
    pub metrics: Option<Metrics>,
    /// Whether every goal is met, with no tear that was not asked for.
    pub met: bool,
    /// The preset with the values that meet the goals, or else the nearest that were found.
    pub preset: Preset,
    /// Those values, one for each span.
    pub values: Vec<f64>,
    /// What they give under each goal's conditions. `None` if that run diverges.
    pub results: Vec<Option<Metrics>>,
}

/// Searches the spans for values that meet every goal, on every core. The result does not depend
/// on how many there are.
///
/// It starts from the preset's own values, and so tends to move them little. A run in which a rope
/// tears does not count, unless the preset tears already or a goal is about tearing. `tolerance`
/// is as for [`Goal::is_met`].
pub fn tune(
    preset: &Preset,
    spans: &[Span],
    goals: &[Goal],
    tolerance: f64,
    seconds: f64,
    progress: &Progress,
) -> Result<Tuned, AnalysisError> {
    let requirements: Vec<Requirement> = goals.iter().map(|&goal| goal.into()).collect();
    tune_for(preset, spans, &requirements, tolerance, seconds, progress)
}

/// As [`tune`], for goals that each have their own conditions. Every try runs once under each set of them.
///
/// If a rope must hold under one and tear under another, the answer is the middle of the values that do both.
pub fn tune_for(
    preset: &Preset,
    spans: &[Span],
    requirements: &[Requirement],
    tolerance: f64,
    seconds: f64,
    progress: &Progress,
) -> Result<Tuned, AnalysisError> {
    let tuned = Study::new(preset, seconds).tune(spans, requirements, tolerance, progress)?;
    let (tuning_name, variants) = (preset.tuning_name.clone(), preset.variants.clone());
    Ok(Tuned { preset: Preset { tuning_name, variants, ..tuned.preset }, ..tuned })
}

impl Study {
    /// See [`tune_for`].
    pub fn tune(
        &self,
        spans: &[Span],
        requirements: &[Requirement],
        tolerance: f64,
        progress: &Progress,
    ) -> Result<Tuned, AnalysisError> {
        self.check_spans(spans)?;
        require(!requirements.is_empty(), || "there is no target".into())?;
        require(requirements.iter().all(|it| it.goal.value.is_finite()), || "a target is not a finite number".into())?;
        require(tolerance > 0.0 && tolerance < 1.0, || "the tolerance must be above 0% and under 100%".into())?;
        for (key, _) in requirements.iter().flat_map(|it| &it.conditions) {
            require(spans.iter().all(|span| span.key != *key), || {
                format!("`{}` is a condition, so it cannot move", key.path())
            })?;
        }

        let cases = cases(requirements);
        let mut tuner = Tuner { study: self, spans, requirements, cases, tolerance, progress };
        progress.expect_runs(most_trials(spans.len()) * tuner.cases.len());
        for index in 0..tuner.cases.len() {
            let as_it_is = tuner.preset_for(&tuner.cases[index], &[])?;
            let (metrics, _) = run_with_margin(&as_it_is, false, self.seconds, progress)?;
            tuner.cases[index].may_tear |= metrics.is_some_and(|metrics| metrics.tore());
        }

        let mut found = search(self.own_shares(spans), |at| tuner.attempt(at, 9))?;
        if found.acceptable {
            for axis in axes_to_centre(spans, requirements) {
                found = to_middle(found, axis, |at| tuner.attempt(at, 9))?;
            }
        }
        // People will read and type these values, so they get no more digits than they need.
        for digits in 3..9 {
            let short = tuner.attempt(found.at.clone(), digits)?;
            if short.perfect || (!found.perfect && digits >= 4 && short.acceptable == found.acceptable) {
                found = short;
                break;
            }
        }
        let (values, results) = found.outcome;
        let preset = self.with_values(tuner.settings(&values))?;
        Ok(Tuned { physics: preset.physics, metrics: results[0], met: found.acceptable, preset, values, results })
    }
}

/// If one goal is to hold and another to tear: the spans of the rope's strength, or with none of those, all of them.
fn axes_to_centre(spans: &[Span], requirements: &[Requirement]) -> Vec<usize> {
    let about_tears = || requirements.iter().map(|it| it.goal).filter(|goal| goal.metric == Metric::Tears);
    let is_pair = [true, false].iter().all(|&holds| about_tears().any(|goal| goal.is_met_by_tears(0.0) == holds));
    let is_strength = |span: &Span| STRENGTHS.contains(&span.key.spec().key);
    let has_strength = spans.iter().any(is_strength);
    (0..spans.len()).filter(|&axis| is_pair && (is_strength(&spans[axis]) || !has_strength)).collect()
}

/// One set of conditions, which all the goals that have it share a run of.
struct Case<'a> {
    conditions: &'a [(Key, Value)],
    may_tear: bool,
}

fn cases(requirements: &[Requirement]) -> Vec<Case<'_>> {
    let mut cases: Vec<Case> = Vec::new();
    for Requirement { conditions, .. } in requirements {
        if cases.iter().all(|case| case.conditions != conditions) {
            let may_tear =
                requirements.iter().any(|it| it.conditions == *conditions && it.goal.metric.is_about_tears());
            cases.push(Case { conditions, may_tear });
        }
    }
    cases
}

struct Tuner<'a> {
    study: &'a Study,
    spans: &'a [Span],
    requirements: &'a [Requirement],
    cases: Vec<Case<'a>>,
    tolerance: f64,
    progress: &'a Progress,
}

/// The value of each span, and the metrics for each requirement.
type Outcome = (Vec<f64>, Vec<Option<Metrics>>);

impl Tuner<'_> {
    fn settings(&self, values: &[f64]) -> Vec<(Key, Value)> {
        self.spans.iter().zip(values).map(|(span, &value)| (span.key, value.into())).collect()
    }

    /// The conditions come second, as they would on the preset that the search gives.
    fn preset_for(&self, case: &Case, values: &[f64]) -> Result<Preset, AnalysisError> {
        let mut preset = self.study.with_values(self.settings(values))?;
        preset.set_all(case.conditions.iter().copied())?;
        Ok(preset)
    }

    fn attempt(&self, at: Vec<f64>, digits: usize) -> Result<Trial<Outcome>, AnalysisError> {
        let values = self.study.values_at(self.spans, &at, digits);
        let mut results = vec![None; self.requirements.len()];
        let (mut residuals, mut acceptable, mut perfect) = (Vec::new(), true, true);
        for case in &self.cases {
            let preset = self.preset_for(case, &values)?;
            let (metrics, share) = run_with_margin(&preset, false, self.study.seconds, self.progress)?;
            let usable = metrics.filter(|metrics| case.may_tear || !metrics.tore());
            let own = self.requirements.iter().enumerate().filter(|(_, it)| it.conditions == case.conditions);
            for (index, Requirement { goal, .. }) in own {
                let meets = |tolerance| usable.is_some_and(|metrics| goal.is_met(&metrics, tolerance));
                let value = usable.map(|metrics| self.excess(goal, &metrics, share, &preset)).transpose()?.flatten();
                let is_exact = goal.relation == Relation::Equal && goal.metric != Metric::Tears;
                residuals.push(Residual { value, counts: is_exact || !meets(self.tolerance) });
                acceptable &= meets(self.tolerance);
                perfect &= meets(self.tolerance / 10.0);
                results[index] = metrics;
            }
            // This term ranks a run that diverges under one that merely tears or lacks a metric.
            residuals.push(Residual { value: metrics.map(|_| 0.0), counts: true });
        }
        let trial = Trial { at, residuals, acceptable, perfect, outcome: (values, results) };
        let readings = self.requirements.iter().zip(&trial.outcome.1).map(|(it, &found)| found?.get(it.goal.metric));
        self.progress.note_try(trial.rank(), readings.collect());
        Ok(trial)
    }

    /// As [`Goal::excess`], but where a goal turns on whether a link tears, how far the run was from doing so.
    /// `share` is how near to its limit a link came.
    fn excess(
        &self,
        goal: &Goal,
        metrics: &Metrics,
        share: f64,
        preset: &Preset,
    ) -> Result<Option<f64>, AnalysisError> {
        let plain = goal.excess(metrics, self.study.seconds);
        let past = |share: f64, aim: f64| Some(libm::log(share / aim)).filter(|it| it.is_finite());
        Ok(match (goal.metric, goal.is_met_by_tears(0.0), metrics.tore()) {
            (Metric::Tears, true, _) if goal.is_met_by_tears(1.0) => plain,
            (Metric::Tears, true, false) => past(share, 1.0 - TEAR_MARGIN),
            (Metric::Tears, true, true) => {
                let (_, share) = run_with_margin(preset, true, self.study.seconds, self.progress)?;
                past(share.max(1.0), 1.0 - TEAR_MARGIN)
            }
            (Metric::Tears, false, false) => past(share, 1.0 + TEAR_MARGIN).or(plain),
            (Metric::Tears, false, true) if goal.is_met(metrics, self.tolerance) => None,
            (Metric::TearTime, _, false) => plain.map(|late| late - past(share, 1.0).unwrap_or_default()),
            _ => plain,
        })
    }
}
