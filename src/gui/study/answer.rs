//! What a search found, and the buttons that put it to use.

use eframe::egui::{Color32, Label, RichText, Ui};

use super::choice::{Choice, is_in_use, with_values};
use super::wording::{in_labels, reading, with_unit};
use crate::analysis::{Goal, Relation, Requirement, Span, Study, Tuned, is_of_tuning};
use crate::gui::theme::{NUMBER, Palette, ROW};
use crate::gui::widgets::{Tone, Units, banner, primary_button, row, strip};
use crate::params::Value;
use crate::scene::Key;

/// A search, with what it was asked.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Answer {
    pub study: Study,
    pub spans: Vec<Span>,
    pub targets: Vec<Requirement>,
    pub tolerance: f64,
    pub tuned: Tuned,
}

/// `under 3 s`, or `0 at 100 kg`.
fn wording(units: Units, Requirement { goal, conditions, .. }: &Requirement) -> String {
    let relation = match goal.relation {
        Relation::Equal => "",
        Relation::Under => "under ",
        Relation::Over => "over ",
    };
    let at = conditions.iter().map(|(key, value)| format!(" at {}", with_unit(units, value.number(), key.spec().unit)));
    format!("{relation}{}{}", with_unit(units, Some(goal.value), goal.metric.unit()), String::from_iter(at))
}

impl Answer {
    pub fn show(&self, ui: &mut Ui, selected: &Study) -> Option<Choice> {
        let (palette, units) = (Palette::of(ui), Units::of(ui));
        let verdict = if self.tuned.met {
            "Found values that do it."
        } else {
            "No values in these ranges do it. These come nearest."
        };
        let remarks = self.tuned.remarks(&self.study.preset, &self.spans, &self.targets);
        let tone = if self.tuned.met && remarks.is_empty() { Tone::Info } else { Tone::Warning };
        let remarks: String = remarks.iter().map(|remark| format!(" {}", in_labels(remark))).collect();
        banner(ui, tone, &format!("{verdict}{remarks}"), &[]);

        for (target, metrics) in self.targets.iter().zip(&self.tuned.results) {
            let Goal { metric, .. } = target.goal;
            let met = metrics.is_some_and(|metrics| target.goal.is_met(&metrics, self.tolerance));
            let found = metrics.map_or("diverged".into(), |metrics| reading(units, metric, metrics.get(metric)));
            let (colour, aside) = if met { (palette.strong, "for") } else { (palette.warning, "not") };
            result_row(ui, metric.label(), found, colour, format!("{aside} {}", wording(units, target)));
        }
        let first = &self.targets[0];
        let name = format!("{} {}", first.goal.metric.label(), wording(units, first));
        let name = if self.tuned.met { name } else { "Nearest".into() };
        offer_values(ui, [&self.study, selected], &self.spans, &self.tuned.values, name)
    }
}

pub fn result_row(ui: &mut Ui, label: &str, value: String, colour: Color32, aside: String) {
    row(ui, label, |ui| {
        ui.label(RichText::new(value).font(NUMBER).color(colour));
        ui.add(Label::new(RichText::new(aside).small().weak()).truncate());
    });
}

/// The value that was found for each span, and buttons to apply them or to add a variant called `name`.
pub fn offer_values(
    ui: &mut Ui,
    [studied, selected]: [&Study; 2],
    spans: &[Span],
    values: &[f64],
    name: String,
) -> Option<Choice> {
    let (palette, units) = (Palette::of(ui), Units::of(ui));
    let values: Vec<(Key, Value)> = spans.iter().zip(values).map(|(span, &value)| (span.key, value.into())).collect();
    for &(key, now) in &values {
        let (unit, was) = (key.spec().unit, key.get(&studied.preset).ok().and_then(Value::number));
        let change =
            if now.number() == was { "as it was".to_owned() } else { format!("was {}", with_unit(units, was, unit)) };
        result_row(ui, &key.label(), with_unit(units, now.number(), unit), palette.strong, change);
    }

    let applied = is_in_use(&selected.preset, &values);
    strip(ui, ROW, |ui| {
        let apply =
            ui.add_enabled_ui(!applied, |ui| primary_button(ui, if applied { "Applied" } else { "Apply" })).inner;
        let can_vary = values.iter().all(|&(key, _)| is_of_tuning(key, &selected.preset));
        let offer = ui.add_enabled_ui(can_vary, |ui| ui.button("Add as variant")).inner;
        let offer = offer.on_hover_text("Run it beside the preset, to compare the two");
        let offer = offer.on_disabled_hover_text("Variants share the scene, and this changes it.");
        let tuned = (apply.clicked() || offer.clicked()).then(|| with_values(studied, selected, &values))?;
        Some(match tuned {
            Ok(preset) if offer.clicked() => Choice::Variant { name, preset },
            Ok(preset) => Choice::Apply(preset, values),
            Err(why) => Choice::Refused(why),
        })
    })
}
