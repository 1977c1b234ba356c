//! The Tune panel: say what you want, and get values that give it.

use eframe::egui::{Align, Ui, vec2};

use super::answer::Answer;
use super::choice::{Choice, warn_if_stale};
use super::form::{ParamRange, key_picker, note_reach, numeric_keys, weak};
use super::matching::{FitTask, Matching, Model};
use super::targets::{Targets, key_in_force, keys_for};
use super::wording::{poll_result, reading};
use crate::analysis::{AnalysisError, Metric, Progress, Requirement, Span, Study};
use crate::gui::theme::ROW;
use crate::gui::widgets::{
    Tone, Units, banner, choice, from_right, job_row, note, primary_button, quantity, repainter, row, scrolled,
    section, strip, within,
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

/// What a search aims at.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Targets,
    Recording,
    /// The tuning in this slot.
    Variant(usize),
}

pub struct TunePanel {
    /// Until the user picks one, it is the recording if there is one.
    aim: Option<Aim>,
    matching: Matching,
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
            aim: None,
            matching: Matching::default(),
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
    /// `others` has the slot, name and preset of each tuning but the one that is studied.
    pub fn show(&mut self, ui: &mut Ui, study: &Study, others: &[(usize, &str, &Preset)]) -> Option<Choice> {
        let recording = study.preset.scene.recording.as_ref();
        let mut aims = vec![(Aim::Targets, "Targets".to_owned())];
        aims.extend(recording.map(|_| (Aim::Recording, "The recording".to_owned())));
        aims.extend(others.iter().map(|&(slot, name, _)| (Aim::Variant(slot), format!("The motion of {name}"))));
        let usual = if recording.is_some() { Aim::Recording } else { Aim::Targets };
        let mut aim = self.aim.filter(|aim| aims.iter().any(|known| known.0 == *aim)).unwrap_or(usual);
        if aims.len() > 1 && row(ui, "Aim at", |ui| choice(ui, "Aim at", &mut aim, &aims)) {
            (self.aim, self.ticked, self.matching) = (Some(aim), None, Matching::default());
        }
        let tuning = |slot| {
            others.iter().find(|it| it.0 == slot).map(|&(_, name, it)| Model::Tuning(name.into(), it.clone().into()))
        };
        let model = match aim {
            Aim::Targets => None,
            Aim::Recording => recording.cloned().map(Model::Recording),
            Aim::Variant(slot) => tuning(slot),
        };
        match model {
            Some(model) => self.show_match(ui, study, model),
            None => self.show_targets(ui, study),
        }
    }

    fn show_match(&mut self, ui: &mut Ui, study: &Study, model: Model) -> Option<Choice> {
        let arrived = self.matching.follow(ui, study, &model);
        let mut choice = None;
        scrolled(ui, "Match", |ui| {
            self.matching.show_error_now(ui, study, &model);
            // A variant has the scene's gravity as a rule, and differs in how stiff and how damped it is.
            let first = if matches!(model, Model::Recording(_)) { "gravity" } else { "stiffness" };
            let suggested = [first, "air_friction"].map(|name| key_in_force(name, 0, &study.preset));
            let ranges = self.movable(ui, &study.preset, suggested.into(), false);
            note_reach(ui, study, ranges.iter());
            if start_button(ui, &mut self.matching.job, &ranges) {
                self.matching.fit = None;
                self.matching.job.start(repainter(ui), FitTask { study: study.clone(), ranges, model });
            }
            choice = self.matching.show_result(ui, study);
            reveal_if(ui, arrived);
        });
        choice
    }

    fn show_targets(&mut self, ui: &mut Ui, study: &Study) -> Option<Choice> {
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
            let ranges = self.movable(ui, &study.preset, self.suggested(&study.preset), true);
            note_reach(ui, study, ranges.iter());
            if start_button(ui, &mut self.job, &ranges) {
                let (study, targets, tolerance) =
                    (study.clone(), self.targets.list.clone(), self.tolerance_percent / 100.0);
                (self.answer, self.sought) = (None, targets.iter().map(|target| target.goal.metric).collect());
                self.job.start(repainter(ui), TuneTask { study, ranges, targets, tolerance });
            }
            self.standing(ui);
            choice = match &self.answer {
                Some(Ok(answer)) => answer.show(ui, study),
                Some(Err(error)) => banner(ui, Tone::Error, error, &[]).and(None),
                None => None,
            };
            reveal_if(ui, arrived);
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
    fn movable(&mut self, ui: &mut Ui, preset: &Preset, suggested: Vec<Key>, has_tolerance: bool) -> Vec<ParamRange> {
        let mut ticked = self.ticked.clone().unwrap_or(suggested);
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
            if has_tolerance {
                row(ui, "Tolerance", |ui| {
                    quantity(ui, "Tolerance in percent", &mut self.tolerance_percent, 0.001..=50.0, "%");
                    weak(ui, "%");
                });
            }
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

/// True if it was clicked. While the job runs, its progress is shown instead.
fn start_button<T: Send + 'static>(ui: &mut Ui, job: &mut Job<T>, ranges: &[ParamRange]) -> bool {
    let mut clicked = false;
    job_row(ui, job, |ui, _| {
        clicked = ui.add_enabled_ui(!ranges.is_empty(), |ui| primary_button(ui, "Find values")).inner.clicked();
        if ranges.is_empty() {
            weak(ui, "Tick a parameter first.");
        }
    });
    clicked
}

/// Scrolls to the end of a result that has just arrived.
fn reveal_if(ui: &mut Ui, arrived: bool) {
    if arrived {
        ui.add_space(4.0);
        ui.scroll_to_cursor(Some(Align::Max));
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
