//! Controls for a rope as a whole, which set its per-link values.

use eframe::egui::Ui;

use super::fields;
use crate::analysis;
use crate::gui::request::{Cx, Request};
use crate::gui::widgets::{Change, ParamRow, Tone, choice, row};
use crate::params::{Kind, Param, Scale, Spec, Value, rounded};
use crate::scene::{MATERIALS, Owner, limits};

/// The spring rate, as a designer would state it.
const STRETCH: Spec = Spec {
    key: "stretch",
    label: "Stretch",
    unit: "px",
    help: "How much longer the whole rope is while the load below hangs still from it.",
    kind: Kind::Number,
    valid: 1e-6..=1e9,
    slider: 0.1..=1000.0,
    scale: Scale::Log,
};

/// `rope` is its index in the scene.
pub fn show(ui: &mut Ui, rope: usize, cx: &mut Cx) {
    let preset = cx.document.content().tuning(cx.view.slot);
    let whole = preset.whole_rope(rope);
    let idle = (preset.scene.ropes[rope].node_count() < 2).then_some("A rope of one node has no links.");
    let slider = |ui: &mut Ui, param: &Spec, value| match (ParamRow { param, value, reset_to: None, idle }).show(ui) {
        Some(Change::Set(value)) => Some(value),
        _ => None,
    };
    let plain = |ui: &mut Ui, cx: &mut Cx, name: &'static str| {
        let key = Owner::rope(rope).nearest_key(name);
        // A value that was worked out has more digits than anyone wants to edit.
        let brief = |value: Value| value.number().map_or(value, |number| rounded(number, 7).into());
        if let Some(value) = key.get(preset).ok().and_then(|value| slider(ui, key.spec(), brief(value))) {
            set(cx, rope, name, value);
        }
    };

    let mut word = whole.material().map(|(material, _)| material.word);
    let custom = word.is_none().then_some((None, "Custom"));
    let options: Vec<_> = custom.into_iter().chain(MATERIALS.iter().map(|it| (Some(it.word), it.title))).collect();
    if row(ui, "Material", |ui| choice(ui, "Material", &mut word, &options)) {
        word.into_iter().for_each(|word| set(cx, rope, "material", Value::Word(word)));
    }
    ["diameter", "length", "mass"].into_iter().for_each(|name| plain(ui, cx, name));

    // The stretch in px is this over the spring rate, and the reverse.
    let pull = cx.view.settings.stretch_load * whole.newtons_per_kg() * preset.physics.pixels_per_metre;
    let stretch = slider(ui, &STRETCH, rounded(pull / whole.spring_rate(), 7).into());
    if let Some(stretch) = stretch.and_then(Value::number) {
        set(cx, rope, "spring_rate", (pull / stretch).into());
    }
    fields::scalar(ui, "under a load of", &mut cx.view.settings.stretch_load, limits::MASS, "kg");
    plain(ui, cx, "breaking_load");
}

fn set(cx: &mut Cx, rope: usize, name: &'static str, value: Value) {
    let (slot, id) = (cx.view.slot, cx.document.content().ids().ropes[rope]);
    if name == "length" && value == Value::Number(0.0) {
        return cx.ask(Request::Refuse("Length is 0, but must be above 0.".to_owned()));
    }
    if matches!(name, "material" | "diameter") {
        tell_what_is_replaced(cx, rope);
    }
    cx.edit(Owner::rope(rope).nearest_key(name).spec().label, move |content| {
        let Some(rope) = content.rope_index(id) else { return Ok(()) };
        // Every variant takes its scene from the preset's.
        let key = Owner::rope(rope).nearest_key(name);
        let is_of_scene = !analysis::is_of_tuning(key, &content.preset);
        let slot = if is_of_scene { 0 } else { slot };
        let mut changed = content.tuning(slot).clone();
        key.set(&mut changed, value)?;
        if !content.variants.is_empty() && !is_of_scene {
            // The variants share one starting path, so one of them does not lay it out again.
            changed = analysis::variant(content.tuning(slot), &changed)?;
        }
        *content.tuning_mut(slot) = changed;
        Ok(())
    });
}

/// A material sets several parameters, which the user may have tuned since.
fn tell_what_is_replaced(cx: &mut Cx, rope: usize) {
    let (whole, units) = (cx.document.content().tuning(cx.view.slot).whole_rope(rope), cx.units(cx.view.slot));
    let in_words = |(key, value): (&str, Value)| {
        let param = Param::find(key).ok()?;
        let was = value.number().map_or_else(|| value.brief(), |number| units.text(number, param.unit));
        Some(format!("{} (was {was})", param.label))
    };
    let tuned: Vec<_> = whole.tuned_keys().into_iter().filter_map(in_words).collect();
    if !tuned.is_empty() {
        let text = format!("The material’s own values replaced your {}. Undo goes back.", tuned.join(", "));
        cx.ask(Request::Tell(Tone::Warning, text));
    }
}
