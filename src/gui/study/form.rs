//! The fields that the Sweep and Tune panels share.

use eframe::egui::{RichText, Ui};

use super::wording::in_labels;
use crate::analysis::{AnalysisError, Metric, Span, Study, is_of_tuning};
use crate::gui::widgets::{Units, choice, note, quantity, within};
use crate::params::{Kind, Scale, Spec, rounded};
use crate::scene::{Key, Owner, Preset};

/// How many items of each of the scene's lists are offered.
const MOST_ITEMS: usize = 100;
/// Room for a list that reads "Weight 0".
const OWNER_WIDTH: f32 = 94.0;

/// A value of the preset, and the range over which it is varied.
#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct ParamRange {
    pub key: Key,
    pub low: f64,
    pub high: f64,
}

impl ParamRange {
    /// For a parameter, the range of its slider, widened to take in its value. For the scene, a range about its value.
    pub fn new(key: Key, preset: &Preset) -> Self {
        let Spec { slider, valid, scale, .. } = key.spec();
        let (low, high) = (*slider.start(), *slider.end());
        let (low, high) = match key.get(preset).ok().and_then(|value| value.number()) {
            None => (low, high),
            Some(value) if key.param().is_none() && *scale == Scale::Log && value > 0.0 => {
                (rounded(value / 4.0, 2).max(*valid.start()), rounded(value * 4.0, 2).min(*valid.end()))
            }
            Some(value) => (low.min(value), high.max(value)),
        };
        Self { key, low, high }
    }

    pub fn span(&self) -> Result<Span, AnalysisError> {
        let whole = |end: f64| if self.key.spec().kind == Kind::Count { end.round() } else { end };
        Span::new(self.key.path(), whole(self.low), whole(self.high))
    }

    /// True if an end was changed.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let (Spec { unit, valid, .. }, label) = (self.key.spec(), self.key.label());
        let low = quantity(ui, &format!("{label} from"), &mut self.low, valid.clone(), unit);
        weak(ui, "to");
        let high = quantity(ui, &format!("{label} to"), &mut self.high, valid.clone(), unit);
        let unit = if unit.is_empty() { "plain numbers" } else { Units::of(ui).name(unit) };
        low.union(high).on_hover_text(format!("In {unit}")).changed()
    }
}

/// The values of one owner that have a range. Of the parameters, only those that some rope's solver reads.
pub fn numeric_keys(preset: &Preset, owner: Owner) -> Vec<Key> {
    let own = preset.scene.ropes.iter().filter_map(|rope| rope.physics.solver);
    let solvers: std::collections::HashSet<_> = own.chain([preset.physics.solver]).collect();
    let is_read = |key: &Key| key.param().is_none_or(|param| param.solvers.iter().any(|it| solvers.contains(it)));
    owner.keys().filter(|key| key.spec().is_numeric() && key.get(preset).is_ok()).filter(is_read).collect()
}

/// Two lists across the width that is left: whose value, and which. `taken` is not offered. True if one was picked.
pub fn key_picker(ui: &mut Ui, name: &str, picked: &mut Key, taken: Option<Key>, preset: &Preset) -> bool {
    let (before, mut owner) = (*picked, picked.owner());
    let offered = |owner| numeric_keys(preset, owner).into_iter().filter(|&key| Some(key) != taken);
    let room = ui.available_rect_before_wrap();
    let (left, right) = room.split_left_right_at_x(room.left() + OWNER_WIDTH);
    let owners: Vec<_> = Owner::all(preset, MOST_ITEMS).map(|owner| (owner, owner.title())).collect();
    if within(ui, left.with_max_x(left.right() - 4.0), |ui| choice(ui, &format!("{name}: whose"), &mut owner, &owners))
    {
        *picked = offered(owner).next().unwrap_or(before);
    }
    let mut keys: Vec<_> = offered(picked.owner()).collect();
    keys.extend(Some(*picked).filter(|key| !keys.contains(key)));
    let options: Vec<_> = keys.into_iter().map(|key| (key, key.spec().label)).collect();
    within(ui, right, |ui| choice(ui, name, picked, &options));
    *picked != before
}

pub fn metric_options() -> Vec<(Metric, &'static str)> {
    Metric::ALL.iter().map(|&metric| (metric, metric.label())).collect()
}

/// Says where varying these values reaches fewer ropes, or more tunings, than one would think.
pub fn note_reach<'a>(ui: &mut Ui, study: &Study, ranges: impl Iterator<Item = &'a ParamRange>) {
    for &ParamRange { key, .. } in ranges {
        if let Some(sentence) = study.preset.overriding_ropes(key.path()) {
            note(ui, format!("Note: {}.", in_labels(&sentence)));
        } else if study.shares_scene && !is_of_tuning(key, &study.preset) {
            note(ui, format!("Note: {} is part of the scene, so every variant shares it.", key.label()));
        } else if study.shares_scene && key.spec().key == "length" {
            note(ui, "Note: variants share the rope’s starting path, so every length starts on it.");
        }
    }
}

pub fn weak(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}
