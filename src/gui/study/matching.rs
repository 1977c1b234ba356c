//! The Tune panel's other kind of target: a recording, or what another variant does.

use eframe::egui::{RichText, Ui};

use super::answer::{offer_values, result_row};
use super::choice::{Choice, run_alike, warn_if_stale};
use super::form::ParamRange;
use super::wording::{in_labels, poll_result};
use crate::analysis::{AnalysisError, Fitted, POOR_FIT, Progress, Span, Study, range_remarks, record};
use crate::gui::theme::Palette;
use crate::gui::widgets::{Tone, Units, banner, note, repainter, short, strip};
use crate::platform::job::Job;
use crate::platform::task::Task;
use crate::scene::{Preset, Recording};

/// What the watched node is to follow.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Model {
    Recording(Recording),
    /// Another tuning, by its name.
    Tuning(String, Box<Preset>),
}

impl Model {
    fn name(&self) -> &str {
        let (Self::Recording(Recording { name, .. }) | Self::Tuning(name, _)) = self;
        name
    }

    fn recording(&self, seconds: f64, progress: &Progress) -> Result<Recording, AnalysisError> {
        match self {
            Self::Recording(recording) => Ok(recording.clone()),
            Self::Tuning(_, preset) => record(preset, seconds, progress),
        }
    }

    /// Whether a fit to either would give the same. A recording that aligns may have been moved by the last one.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Recording(a), Self::Recording(b)) if a.aligns && b.aligns && a.points.len() == b.points.len() => {
                let shift = a.points[0].1 - b.points[0].1;
                a.points.iter().zip(b.points.iter()).all(|(a, b)| a.0 == b.0 && a.1.distance(b.1 + shift) < 1e-4)
            }
            (Self::Recording(a), Self::Recording(b)) => a == b,
            (Self::Tuning(_, a), Self::Tuning(_, b)) => run_alike(a, b),
            _ => false,
        }
    }
}

/// Measures how far a tuning is from its model.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct ErrorTask(Study, Model);

impl Task for ErrorTask {
    type Output = Result<Option<f64>, String>;

    fn run(self, progress: &Progress) -> Self::Output {
        let Self(study, model) = self;
        let error = model.recording(study.seconds, progress).and_then(|it| study.error_against(&it, progress));
        error.map_err(|error| error.to_string())
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct FitTask {
    pub study: Study,
    pub ranges: Vec<ParamRange>,
    pub model: Model,
}

impl Task for FitTask {
    type Output = Result<Fit, String>;

    fn run(self, progress: &Progress) -> Self::Output {
        let Self { study, ranges, model } = self;
        let fit = || {
            let spans: Vec<Span> = ranges.iter().map(ParamRange::span).collect::<Result<_, _>>()?;
            let fitted = study.fit(&spans, &model.recording(study.seconds, progress)?, progress)?;
            Ok(Fit { study, spans, model, fitted })
        };
        fit().map_err(|error: AnalysisError| error.to_string())
    }
}

/// A fit, with what it was asked.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Fit {
    study: Study,
    spans: Vec<Span>,
    model: Model,
    fitted: Fitted,
}

impl Fit {
    fn show(&self, ui: &mut Ui, selected: &Study) -> Option<Choice> {
        let (Self { study, spans, model, fitted }, units) = (self, Units::of(ui));
        let (remarks, is_close) = (range_remarks(spans, &fitted.values, None), fitted.misfit() <= POOR_FIT);
        let verdict = match is_close {
            true => "These values follow it best.",
            false => "No values in these ranges follow it. Check that both start alike, or fit a shorter run.",
        };
        let tone = if is_close && remarks.is_empty() { Tone::Info } else { Tone::Warning };
        let remarks: String = remarks.iter().map(|remark| format!(" {}", in_labels(remark))).collect();
        banner(ui, tone, &format!("{verdict}{remarks}"), &[]);
        let was = fitted.error_before.map_or("diverged".into(), |before| format!("was {}", units.text(before, "px")));
        let ink = Palette::of(ui).strong;
        result_row(ui, "Error", units.text(fitted.error, "px"), ink, was);
        if matches!(model, Model::Recording(_)) {
            result_row(ui, "Noise", units.text(fitted.noise, "px"), ink, "in the recording".into());
        }
        let mut choice = offer_values(ui, [study, selected], spans, &fitted.values, format!("Like {}", model.name()))?;
        if let (Choice::Apply(preset, _), Model::Recording(recording)) = (&mut choice, model)
            && let Some(shown) = preset.scene.recording.as_mut().filter(|shown| *shown == recording)
        {
            shown.change_points(|at| *at += fitted.shift);
        }
        Some(choice)
    }
}

#[derive(Default)]
pub struct Matching {
    /// What `error_now` was measured from.
    measured: Option<(Study, Model)>,
    measuring: Job<Result<Option<f64>, String>>,
    error_now: Option<Result<Option<f64>, String>>,
    pub job: Job<Result<Fit, String>>,
    pub fit: Option<Result<Fit, String>>,
}

impl Matching {
    /// Keeps up with the jobs, and says if the fit is out of date. True if one has just arrived.
    pub fn follow(&mut self, ui: &mut Ui, study: &Study, model: &Model) -> bool {
        let is_same = |(old, old_model): &(Study, Model)| {
            old.seconds == study.seconds && run_alike(&old.preset, &study.preset) && old_model.is_like(model)
        };
        if !self.measured.as_ref().is_some_and(is_same) {
            self.measured = Some((study.clone(), model.clone()));
            self.measuring.start(repainter(ui), ErrorTask(study.clone(), model.clone()));
        }
        self.error_now = poll_result(&mut self.measuring).or(self.error_now.take());
        let arrived = poll_result(&mut self.job).map(|fit| self.fit = Some(fit)).is_some();
        match &self.fit {
            Some(Ok(fit)) if !fit.model.is_like(model) => {
                banner(ui, Tone::Warning, "What it matched has changed since this fit. Run it again.", &[]);
            }
            Some(Ok(fit)) => {
                warn_if_stale(ui, "fit", &fit.study, study, &Vec::from_iter(fit.spans.iter().map(|it| it.key)))
            }
            _ => {}
        }
        arrived
    }

    pub fn show_error_now(&self, ui: &mut Ui, study: &Study, model: &Model) {
        let seconds = if let Model::Recording(it) = model { it.seconds().min(study.seconds) } else { study.seconds };
        let help = "The root mean square of the watched node’s distance from it.";
        let (now, help) = match &self.error_now {
            Some(Ok(Some(error))) => {
                (format!("{} off, over {} s", Units::of(ui).text(*error, "px"), short(seconds)), help)
            }
            Some(Ok(None)) => ("diverges".into(), help),
            Some(Err(why)) => ("cannot be run".into(), why.as_str()),
            None => ("…".into(), help),
        };
        strip(ui, 16.0, |ui| ui.label(RichText::new(format!("Now: {now}")).small().weak()).on_hover_text(help));
    }

    /// How the running fit is going, or else what the last one found.
    pub fn show_result(&self, ui: &mut Ui, selected: &Study) -> Option<Choice> {
        if let Some(standing) = self.job.standing() {
            note(ui, format!("{} tried.", standing.tries));
        }
        match self.fit.as_ref()? {
            Ok(fit) => fit.show(ui, selected),
            Err(error) => banner(ui, Tone::Error, error, &[]).and(None),
        }
    }
}
