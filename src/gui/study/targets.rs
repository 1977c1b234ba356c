//! The targets of the Tune panel, each with any condition, and what the preset gives now.

use eframe::egui::{RichText, Ui, vec2};

use super::choice::run_alike;
use super::form::{key_picker, metric_options, weak};
use super::wording::{poll_result, reading};
use crate::analysis::{AnalysisError, Goal, Metric, Metrics, Progress, Relation, Requirement, Study, run_untimed};
use crate::gui::theme::ROW;
use crate::gui::widgets::{Units, choice, from_right, quantity, repainter, segmented, strip, within};
use crate::params::Value;
use crate::platform::job::Job;
use crate::platform::task::Task;
use crate::scene::{Key, Owner, Preset};

const RELATIONS: [(Relation, &str); 3] = [(Relation::Under, "<"), (Relation::Equal, "="), (Relation::Over, ">")];

/// A target as most people would first state it, and the parameter that bears on it most directly.
fn suggestion(metric: Metric) -> (Goal, &'static str) {
    let (relation, value, key) = match metric {
        Metric::Sag => (Relation::Equal, 80.0, "spring_equilibrium"),
        Metric::Period => (Relation::Equal, 2.0, "gravity"),
        Metric::SettleTime => (Relation::Under, 3.0, "air_friction"),
        Metric::MaxStretchPercent => (Relation::Under, 1.0, "stiffness"),
        Metric::Tears => (Relation::Equal, 0.0, "tear_force"),
        Metric::TearTime => (Relation::Equal, 1.0, "tear_force"),
        _ => (Relation::Under, 100.0, "node_mass"),
    };
    (Goal::new(metric, relation, value), key)
}

/// A rope's own key of this name if it overrides the shared one, and otherwise the shared one.
pub fn key_in_force(name: &str, rope: usize, preset: &Preset) -> Key {
    match preset.scene.ropes.get(rope).map(|rope| rope.physics.get(name)) {
        Some(Ok(Some(_))) => Owner::rope(rope).nearest_key(&format!("physics.{name}")),
        _ => Owner::default().nearest_key(name),
    }
}

/// The key through which a target on this metric is most directly met. For tearing, each limit that is on.
pub fn keys_for(metric: Metric, preset: &Preset) -> Vec<Key> {
    let loaded = preset.scene.weights.iter().find_map(|weight| weight.holds).filter(|_| metric.is_about_tears());
    let rope = loaded.map_or(0, |node| node.rope);
    let key = |name: &str| key_in_force(name, rope, preset);
    let is_on = |key: &Key| metric.is_about_tears() && key.get(preset) != Ok(Value::Off);
    let limits: Vec<Key> = ["tear_force", "tear_distance"].map(key).into_iter().filter(is_on).collect();
    if limits.is_empty() { vec![key(suggestion(metric).1)] } else { limits }
}

/// The mass of what the ropes most likely carry: a weight that hangs, or else the first that has a mass.
fn load_of(preset: &Preset) -> Option<Key> {
    let hanging = preset.scene.weights.iter().position(|weight| weight.holds.is_some()).unwrap_or_default();
    let paths = [&format!("weights.{hanging}.mass"), "bodies.0.mass", "player.mass"].map(Key::find);
    paths.into_iter().flatten().find(|key| key.get(preset).is_ok_and(|mass| mass != Value::Off))
}

/// Sets a key to the value that it has, or if that is no number, to the low end of its slider.
fn condition_on(key: Key, preset: &Preset) -> (Key, Value) {
    (key, key.get(preset).ok().and_then(Value::number).unwrap_or(*key.spec().slider.start()).into())
}

pub struct Targets {
    pub list: Vec<Requirement>,
    /// What `now` was measured from: the study, and each target's conditions.
    measured: Option<(Study, Vec<Conditions>)>,
    job: Job<Result<Vec<Metrics>, String>>,
    /// For each target, the metrics of the preset as it is, so that one can be set knowing where it starts from.
    now: Result<Vec<Metrics>, String>,
}

type Conditions = Vec<(Key, Value)>;

impl Default for Targets {
    fn default() -> Self {
        Self { list: vec![suggestion(Metric::Sag).0.into()], measured: None, job: Job::default(), now: Ok(Vec::new()) }
    }
}

/// Runs a preset once under each set of conditions.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct MeasureTask {
    study: Study,
    each: Vec<Conditions>,
}

impl MeasureTask {
    fn under(&self, conditions: &Conditions, progress: &Progress) -> Result<Metrics, AnalysisError> {
        let mut preset = self.study.preset.clone();
        preset.set_all(conditions.iter().copied())?;
        Ok(run_untimed(&preset, self.study.seconds, progress, |_| {})?.metrics)
    }
}

impl Task for MeasureTask {
    type Output = Result<Vec<Metrics>, String>;

    fn run(self, progress: &Progress) -> Self::Output {
        let mut found = Vec::new();
        for conditions in &self.each {
            let known = self.each.iter().zip(&found).find(|(earlier, _)| *earlier == conditions).map(|(_, &it)| it);
            found.push(known.map_or_else(|| self.under(conditions, progress), Ok).map_err(|error| error.to_string())?);
        }
        Ok(found)
    }
}

impl Targets {
    pub fn follow(&mut self, ui: &Ui, study: &Study) {
        let each: Vec<Conditions> = self.list.iter().map(|target| target.conditions.clone()).collect();
        let is_same = |old: &Study| old.seconds == study.seconds && run_alike(&old.preset, &study.preset);
        if self.measured.as_ref().is_none_or(|old| !is_same(&old.0) || old.1 != each) {
            if self.measured.replace((study.clone(), each.clone())).is_none_or(|old| old.1 != each) {
                self.now = Ok(Vec::new());
            }
            self.job.start(repainter(ui), MeasureTask { study: study.clone(), each });
        }
        if let Some(now) = poll_result(&mut self.job) {
            self.now = now;
        }
    }

    /// True if Hold and break has replaced the targets.
    pub fn show(&mut self, ui: &mut Ui, preset: &Preset) -> bool {
        let replaced = strip(ui, ROW - 4.0, |ui| {
            ui.strong("I want");
            from_right(ui, |ui| self.buttons(ui, preset))
        });
        let (removable, mut removed) = (self.list.len() > 1, None);
        for (index, target) in self.list.iter_mut().enumerate() {
            let name = format!("Target {}", index + 1);
            strip(ui, ROW - 4.0, |ui| goal_fields(ui, &name, &mut target.goal));
            for condition in &mut target.conditions {
                strip(ui, ROW - 4.0, |ui| condition_fields(ui, &format!("{name} condition"), condition, preset));
            }
            strip(ui, 16.0, |ui| {
                let metric = target.goal.metric;
                let (now, help) = match self.now.as_ref().map(|now| now.get(index)) {
                    Ok(Some(now)) => (reading(Units::of(ui), metric, now.get(metric)), metric.help()),
                    Ok(None) => ("…".into(), metric.help()),
                    Err(why) => ("cannot be run".into(), why.as_str()),
                };
                ui.label(RichText::new(format!("Now: {now}")).small().weak()).on_hover_text(help);
                from_right(ui, |ui| {
                    let mut link =
                        |text: &str, name: String| ui.link(RichText::new(text).small()).accessible_name(name).clicked();
                    if removable && link("Remove", format!("Remove {name}")) {
                        removed = Some(index);
                    }
                    if !target.conditions.is_empty() {
                        if link("No condition", format!("Remove the condition of {name}")) {
                            target.conditions.clear();
                        }
                    } else if link("Add a condition", format!("Add a condition to {name}")) {
                        let key = load_of(preset).unwrap_or_else(|| Owner::default().nearest_key("wind"));
                        target.conditions.push(condition_on(key, preset));
                    }
                });
            });
        }
        if let Some(index) = removed {
            self.list.remove(index);
        }
        replaced
    }

    fn buttons(&mut self, ui: &mut Ui, preset: &Preset) -> bool {
        if ui.button("Add a target").clicked() {
            let unused = [Metric::Sag, Metric::SettleTime, Metric::MaxStretchPercent, Metric::Period].into_iter();
            let mut unused = unused.filter(|&metric| self.list.iter().all(|target| target.goal.metric != metric));
            self.list.push(suggestion(unused.next().unwrap_or(Metric::MaxTension)).0.into());
        }
        let load = load_of(preset).map(|key| condition_on(key, preset));
        let pair = ui.add_enabled_ui(load.is_some(), |ui| ui.button("Hold and break")).inner;
        let pair = pair.on_hover_text("Ask for a rope that holds one load and breaks under another.");
        let pair = pair.on_disabled_hover_text("Hang a weight on the rope first.");
        if let Some((key, Value::Number(mass))) = load.filter(|_| pair.clicked()) {
            let target = |(relation, mass): (Relation, f64)| {
                let mut target = Requirement::from(Goal::new(Metric::Tears, relation, 0.0));
                target.conditions.push((key, mass.min(*key.spec().valid.end()).into()));
                target
            };
            self.list = [(Relation::Equal, mass), (Relation::Over, 2.0 * mass)].map(target).into();
        }
        pair.clicked()
    }
}

fn goal_fields(ui: &mut Ui, name: &str, goal: &mut Goal) {
    let (mut metric, width) = (goal.metric, ui.available_width() - 158.0);
    if ui.allocate_ui(vec2(width, 20.0), |ui| choice(ui, name, &mut metric, &metric_options())).inner {
        *goal = suggestion(metric).0;
    }
    ui.allocate_ui(vec2(60.0, 20.0), |ui| segmented(ui, &mut goal.relation, &RELATIONS));
    quantity(ui, &format!("{name} value"), &mut goal.value, 0.0..=1e12, goal.metric.unit());
    weak(ui, Units::of(ui).name(goal.metric.unit()));
}

fn condition_fields(ui: &mut Ui, name: &str, condition: &mut (Key, Value), preset: &Preset) {
    weak(ui, "if");
    let room = ui.available_rect_before_wrap();
    let (left, right) = room.split_left_right_at_x(room.right() - 84.0);
    let mut key = condition.0;
    if within(ui, left.with_max_x(left.right() - 4.0), |ui| key_picker(ui, name, &mut key, None, preset)) {
        *condition = condition_on(key, preset);
    }
    within(ui, right, |ui| {
        let (spec, mut number) = (key.spec(), condition.1.number().unwrap_or_default());
        if quantity(ui, &format!("{name} value"), &mut number, spec.valid.clone(), spec.unit).changed() {
            condition.1 = key.check(number.into()).or_else(|_| key.check(number.round().into())).unwrap_or(condition.1);
        }
        weak(ui, Units::of(ui).name(spec.unit));
    });
}
