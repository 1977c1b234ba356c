//! The Sweep panel: what one or two parameters do to a metric.

use eframe::egui::{Align, Ui};

use super::choice::{Choice, warn_if_stale, with_values};
use super::form::{ParamRange, key_picker, metric_options, note_reach, weak};
use super::map;
use super::wording::poll_result;
use crate::analysis::{AnalysisError, Axis, Metric, Progress, Study, Sweep};
use crate::gui::theme::ROW;
use crate::gui::widgets::{
    Tone, Units, banner, choice, count, from_right, job_row, note, primary_button, repainter, row, scrolled, strip,
    switch, within,
};
use crate::params::Scale;
use crate::platform::job::Job;
use crate::platform::task::Task;
use crate::scene::{Key, Owner, Preset};

/// What the panel has been asked to vary.
#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
struct Plan {
    range: ParamRange,
    count: f64,
    log: bool,
}

impl Plan {
    fn new(key: Key, preset: &Preset) -> Self {
        let mut range = ParamRange::new(key, preset);
        let log = key.spec().scale == Scale::Log;
        if log && range.low <= 0.0 {
            range.low = *key.spec().slider.start();
        }
        Self { range, count: 16.0, log }
    }

    fn count(&self) -> usize {
        self.count.round() as usize
    }

    fn axis(&self) -> Result<Axis, AnalysisError> {
        if self.log {
            Axis::logarithmic(self.range.span()?, self.count())
        } else {
            Axis::linear(self.range.span()?, self.count())
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let (label, unit) = (self.range.key.label(), Units::of(ui).name(self.range.key.spec().unit));
        row(ui, &crate::analysis::with_unit("From", unit), |ui| self.range.show(ui));
        row(ui, "Values", |ui| {
            count(ui, &format!("Values of {label}"), &mut self.count, 2.0..=128.0);
            switch(ui, &format!("Log scale for {label}"), &mut self.log);
            weak(ui, "log scale");
        });
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct SweepTask {
    study: Study,
    plans: [Option<Plan>; 2],
}

impl Task for SweepTask {
    type Output = Result<(Study, Sweep), String>;

    fn run(self, progress: &Progress) -> Self::Output {
        let axes: Result<Vec<Axis>, _> = self.plans.iter().flatten().map(Plan::axis).collect();
        let swept = axes.and_then(|axes| self.study.sweep(&axes, progress));
        swept.map(|sweep| (self.study, sweep)).map_err(|error| error.to_string())
    }
}

pub struct SweepPanel {
    /// Across, and up. The first is filled in when the panel is first shown.
    plans: [Option<Plan>; 2],
    metric: Metric,
    job: Job<Result<(Study, Sweep), String>>,
    /// What was swept, and what came of it.
    result: Option<Result<(Study, Sweep), String>>,
}

impl Default for SweepPanel {
    fn default() -> Self {
        Self { plans: [None; 2], metric: Metric::SettleTime, job: Job::default(), result: None }
    }
}

impl SweepPanel {
    pub fn show(&mut self, ui: &mut Ui, study: &Study) -> Option<Choice> {
        let arrived = poll_result(&mut self.job).map(|result| self.accept_result(result)).is_some();
        if let Some(Ok((studied, sweep))) = &self.result {
            warn_if_stale(ui, "sweep", studied, study, &Vec::from_iter(sweep.axes.iter().map(|axis| axis.key)));
        }
        let mut choice = None;
        scrolled(ui, "Sweep", |ui| {
            self.form(ui, study);
            choice = self.results(ui, study);
            if arrived {
                ui.add_space(4.0);
                ui.scroll_to_cursor(Some(Align::Max));
            }
        });
        choice
    }

    /// If no run has a value for the chosen metric, this switches to a metric that differs between the runs.
    fn accept_result(&mut self, result: Result<(Study, Sweep), String>) {
        if let Ok((_, sweep)) = &result
            && sweep.heat_scale(self.metric).is_none()
        {
            let varies = |&metric: &Metric| sweep.heat_scale(metric).is_some_and(|scale| scale.low < scale.high);
            self.metric = Metric::ALL.iter().copied().find(varies).unwrap_or(self.metric);
        }
        self.result = Some(result);
    }

    fn form(&mut self, ui: &mut Ui, study: &Study) {
        let preset = &study.preset;
        // A thing of the scene may have been deleted since it was picked.
        self.plans = self.plans.map(|plan| plan.filter(|plan| plan.range.key.get(preset).is_ok()));
        for (index, label) in ["Vary", "And"].into_iter().enumerate() {
            let [own, other] = [index, 1 - index].map(|index| self.plans[index].map(|plan| plan.range.key));
            let usual = ["air_friction", "gravity"].map(|name| Owner::default().nearest_key(name));
            let mut key = own.unwrap_or(usual[usize::from(other == Some(usual[0]))]);
            let mut is_on = index == 0 || own.is_some();
            strip(ui, ROW, |ui| {
                ui.label(label);
                if index == 1 {
                    switch(ui, "Vary a second value", &mut is_on);
                }
                let rest = ui.available_rect_before_wrap().with_min_x(ui.max_rect().left() + 66.0);
                within(ui, rest, |ui| {
                    if is_on {
                        key_picker(ui, label, &mut key, other, preset);
                    } else {
                        weak(ui, "nothing else");
                    }
                });
            });
            if own != is_on.then_some(key) {
                self.plans[index] = is_on.then(|| Plan::new(key, preset));
            }
            if let Some(plan) = &mut self.plans[index] {
                ui.push_id(index, |ui| plan.show(ui));
            }
        }
        note_reach(ui, study, self.plans.iter().flatten().map(|plan| &plan.range));

        let plans = self.plans;
        job_row(ui, &mut self.job, |ui, job| {
            if primary_button(ui, "Run the sweep").clicked() {
                job.start(repainter(ui), SweepTask { study: study.clone(), plans });
            }
            weak(ui, &format!("{} runs", plans.iter().flatten().map(Plan::count).product::<usize>()));
        });
    }

    fn results(&mut self, ui: &mut Ui, study: &Study) -> Option<Choice> {
        let (studied, sweep) = match &self.result {
            Some(Ok(result)) => result,
            Some(Err(error)) => {
                banner(ui, Tone::Error, error, &[]);
                return None;
            }
            None => {
                note(
                    ui,
                    "A sweep runs this scene once for each value, and draws a curve for one parameter or a heat map for two. Click a point of it to use those values.",
                );
                return None;
            }
        };
        ui.separator();
        let mut picked = None;
        strip(ui, ROW, |ui| {
            from_right(ui, |ui| {
                for (title, extension) in [("SVG", "svg"), ("CSV", "csv")] {
                    if ui.button(title).on_hover_text(format!("Save the sweep as {title}")).clicked() {
                        let text = if extension == "csv" { sweep.to_csv() } else { sweep.to_svg(self.metric) };
                        picked = Some(Choice::Save { name: "sweep", extension, text });
                    }
                }
                choice(ui, "Metric shown", &mut self.metric, &metric_options());
            });
        });
        if let Some(point) = map::show(ui, sweep, self.metric, &study.preset) {
            let values: Vec<_> = sweep.axes.iter().map(|axis| axis.key).zip(point.values.iter().copied()).collect();
            let tuned = with_values(studied, study, &values);
            picked = Some(tuned.map_or_else(Choice::Refused, |preset| Choice::Apply(preset, values)));
        }
        picked
    }
}
