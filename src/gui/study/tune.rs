//! The Tune panel: say what you want, and get values that give it.

use eframe::egui::{Align, Ui, vec2};

use super::answer::Answer;
use super::choice::{Choice, warn_if_stale};
use super::form::{ParamRange, key_picker, note_reach, numeric_keys, weak};
use super::targets::{Targets, keys_for};
use super::wording::{poll_result, reading};
use crate::analysis::{AnalysisError, Metric, Progress, Requirement, Span, Study};
use crate::gui::theme::ROW;
use crate::gui::widgets::{
    Tone, Units, banner, from_right, job_row, note, primary_button, quantity, repainter, row, scrolled, section, strip,
    within,
};
use crate::platform::job::Job;
use crate::platform::task::Task;
use crate::scene::{Key, Owner, Preset};

/// The parameters that are offered without unfolding the rest.
const USUAL: [&str; 6] = ["node_mass", "air_friction", "spring_equilibrium", "stiffness", "spring_damping", "gravity"];
/// How far Tear force may move at first, in N. Its slider stops short of the shock of a heavy load on a stiff rope.
const TEAR_FORCES: (f64, f64) = (0.01, 1e8);

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct TuneTask {
    study: Study,
    ranges: Vec<ParamRange>,
    targets: Vec<Requirement>,
    tolerance: f64,
}

impl Task for TuneTask {
    type Output = Result<Answer, String>;

    fn run(self, progress: &Progress) -> Self::Output {
        let Self { study, ranges, targets, tolerance } = self;
        let search = || {
            let spans: Vec<Span> = ranges.iter().map(ParamRange::span).collect::<Result<_, _>>()?;
            let tuned = study.tune(&spans, &targets, tolerance, progress)?;
            Ok(Answer { study, spans, targets, tolerance, tuned })
        };
        search().map_err(|error: AnalysisError| error.to_string())
    }
}

pub struct TunePanel {
    targets: Targets,
    /// The values that may move, once the user has chosen any. Until then they depend on the targets.
    ticked: Option<Vec<Key>>,
    /// The value of the scene that is about to be ticked.
    candidate: Option<Key>,
    /// The ranges that have been changed.
    ranges: Vec<ParamRange>,
    tolerance_percent: f64,
    job: Job<Result<Answer, String>>,
    /// The metric of each target of the search that is running.
    sought: Vec<Metric>,
    answer: Option<Result<Answer, String>>,
}

impl Default for TunePanel {
    fn default() -> Self {
        Self {
            targets: Targets::default(),
            ticked: None,
            candidate: None,
            ranges: Vec::new(),
            tolerance_percent: 1.0,
            job: Job::default(),
            sought: Vec::new(),
            answer: None,
        }
    }
}

impl TunePanel {
    pub fn show(&mut self, ui: &mut Ui, study: &Study) -> Option<Choice> {
        self.targets.follow(ui, study);
        let arrived = poll_result(&mut self.job).map(|answer| self.answer = Some(answer)).is_some();
        if let Some(Ok(Answer { study: studied, spans, .. })) = &self.answer {
            warn_if_stale(ui, "search", studied, study, &Vec::from_iter(spans.iter().map(|span| span.key)));
        }
        let mut choice = None;
        scrolled(ui, "Tune", |ui| {
            if self.targets.show(ui, &study.preset) {
                (self.ticked, self.answer) = (None, None);
            }
            let ranges = self.movable(ui, &study.preset);
            note_reach(ui, study, ranges.iter());
            self.start_button(ui, study, ranges);
            self.standing(ui);
            choice = match &self.answer {
                Some(Ok(answer)) => answer.show(ui, study),
                Some(Err(error)) => banner(ui, Tone::Error, error, &[]).and(None),
                None => None,
            };
            if arrived {
                ui.add_space(4.0);
                ui.scroll_to_cursor(Some(Align::Max));
            }
        });
        choice
    }

    /// The parameters that bear on the targets.
    fn suggested(&self, preset: &Preset) -> Vec<Key> {
        let mut keys = Vec::new();
        for key in self.targets.list.iter().flat_map(|target| keys_for(target.goal.metric, preset)) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }

    /// Returns the values that may move.
    fn movable(&mut self, ui: &mut Ui, preset: &Preset) -> Vec<ParamRange> {
        let mut ticked = self.ticked.clone().unwrap_or_else(|| self.suggested(preset));
        let before = ticked.clone();
        let shared = numeric_keys(preset, Owner::default());
        let in_scene = ticked.iter().filter(|key| key.owner() != Owner::default() && key.get(preset).is_ok());
        let in_scene: Vec<Key> = in_scene.copied().collect();
        let (usual, others): (Vec<Key>, Vec<Key>) = shared.iter().partition(|key| USUAL.contains(&key.path()));
        strip(ui, ROW - 4.0, |ui| ui.strong("by changing"));
        tick_boxes(ui, &usual, 2, &mut ticked);
        let more = Vec::from_iter(others.iter().chain(&in_scene).filter(|key| before.contains(key)).copied());
        tick_boxes(ui, &more, 1, &mut ticked);

        let range = |&key: &Key| {
            self.ranges.iter().find(|range| range.key == key).copied().unwrap_or_else(|| first_range(key, preset))
        };
        let mut ranges = Vec::from_iter(shared.iter().chain(&in_scene).filter(|key| ticked.contains(key)).map(range));
        section(ui, "Other values and ranges", false, |ui| {
            tick_boxes(ui, &others, 2, &mut ticked);
            strip(ui, ROW, |ui| self.add_from_scene(ui, preset, &mut ticked));
            for range in &mut ranges {
                if row(ui, &range.key.label(), |ui| range.show(ui)) {
                    self.ranges.retain(|old| old.key != range.key);
                    self.ranges.push(*range);
                }
            }
            row(ui, "Tolerance", |ui| {
                quantity(ui, "Tolerance in percent", &mut self.tolerance_percent, 0.001..=50.0, "%");
                weak(ui, "%");
            });
        });
        if ticked != before {
            self.ticked = Some(ticked);
        }
        ranges
    }

    fn add_from_scene(&mut self, ui: &mut Ui, preset: &Preset, ticked: &mut Vec<Key>) {
        let first = || Owner::all(preset, 1).skip(1).find_map(|owner| numeric_keys(preset, owner).first().copied());
        let Some(mut key) = self.candidate.filter(|key| key.get(preset).is_ok()).or_else(first) else { return };
        from_right(ui, |ui| {
            if ui.button("Add").accessible_name("Let it move").clicked() && !ticked.contains(&key) {
                ticked.push(key);
            }
            within(ui, ui.available_rect_before_wrap(), |ui| key_picker(ui, "Value to add", &mut key, None, preset));
        });
        self.candidate = Some(key);
    }

    fn start_button(&mut self, ui: &mut Ui, study: &Study, ranges: Vec<ParamRange>) {
        let tolerance = self.tolerance_percent / 100.0;
        job_row(ui, &mut self.job, |ui, job| {
            let clicked = ui.add_enabled_ui(!ranges.is_empty(), |ui| primary_button(ui, "Find values")).inner.clicked();
            if ranges.is_empty() {
                weak(ui, "Tick a parameter first.");
            }
            if clicked {
                let (study, targets) = (study.clone(), self.targets.list.clone());
                (self.answer, self.sought) = (None, targets.iter().map(|target| target.goal.metric).collect());
                job.start(repainter(ui), TuneTask { study, ranges, targets, tolerance });
            }
        });
    }

    /// How many tries the running search has made, and what the best of them gave.
    fn standing(&self, ui: &mut Ui) {
        let Some(standing) = self.job.standing() else { return };
        let units = Units::of(ui);
        let one = |(&metric, value): (&Metric, _)| format!("{}: {}", metric.label(), reading(units, metric, value));
        let best = Vec::from_iter(self.sought.iter().zip(standing.readings).map(one)).join(", ");
        note(
            ui,
            if best.is_empty() {
                "Running the first try…".into()
            } else {
                format!("{} tried. Best so far, {best}.", standing.tries)
            },
        );
    }
}

fn first_range(key: Key, preset: &Preset) -> ParamRange {
    let range = ParamRange::new(key, preset);
    match key.spec().key {
        "tear_force" => ParamRange { key, low: range.low.min(TEAR_FORCES.0), high: range.high.max(TEAR_FORCES.1) },
        _ => range,
    }
}

fn tick_boxes(ui: &mut Ui, keys: &[Key], columns: usize, ticked: &mut Vec<Key>) {
    for line in keys.chunks(columns) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 18.0));
        for (&key, half) in line.iter().zip(<[_; 2]>::from(rect.split_left_right_at_fraction(1.0 / columns as f32))) {
            let mut on = ticked.contains(&key);
            let tick = within(ui, half, |ui| ui.checkbox(&mut on, key.label()));
            if tick.on_hover_text(if key.spec().help.is_empty() { key.path() } else { key.spec().help }).changed() {
                ticked.retain(|&other| other != key);
                ticked.extend(on.then_some(key));
            }
        }
    }
}
