//! The row of one parameter: whose value it shows, whether it can act, and what a change sets.

use std::ops::Range;

use eframe::egui::Ui;

use super::tuning::set_value;
use crate::gui::request::Cx;
use crate::gui::widgets::{Change, ParamRow};
use crate::params::{Param, Physics, Reeling, Section};
use crate::scene::{Preset, Rest};

pub fn physics_of(preset: &Preset, rope: Option<usize>) -> Physics {
    rope.and_then(|rope| preset.scene.ropes.get(rope)).map_or(preset.physics, |rope| preset.physics.with(&rope.physics))
}

/// The indices of one rope, or of all.
pub fn edited_ropes(preset: &Preset, scope: Option<usize>) -> Range<usize> {
    scope.map_or(0..preset.scene.ropes.len(), |rope| rope..rope + 1)
}

/// What a parameter needs in order to act, if that is missing. It follows "This needs".
fn missing(param: &Param, preset: &Preset, scope: Option<usize>) -> Option<&'static str> {
    let (scene, shared, ropes) = (&preset.scene, &preset.physics, edited_ropes(preset, scope));
    let mut own = scene.ropes[ropes.clone()].iter().map(|rope| &rope.physics);
    let (is_there, what) = match param.key {
        "shape_damping" => (own.any(|own| own.shape_hz.unwrap_or(shared.shape_hz) > 0.0), "a Shape above 0"),
        "reel_force" => (own.any(|own| own.reeling.unwrap_or(shared.reeling) == Reeling::Spool), "Spool reeling"),
        "gust_seconds" | "gust_size" => (shared.gust > 0.0, "a Gust above 0"),
        "relative_density" => (scene.has_liquid(), "a zone that has a density"),
        "inherit_motion" | "teleport_distance" => {
            let mut held = scene.anchors.iter().filter_map(|anchor| anchor.holds);
            (held.any(|held| held.node == 0 && ropes.contains(&held.rope)), "an anchor on the rope’s first node")
        }
        _ => return None,
    };
    (!is_there).then_some(what)
}

/// Why a parameter does nothing to the ropes that are being edited.
fn why_idle(param: &Param, preset: &Preset, scope: Option<usize>) -> Option<String> {
    let ropes = &preset.scene.ropes[edited_ropes(preset, scope)];
    let solver = |rope: &crate::scene::Rope| rope.physics.solver.unwrap_or(preset.physics.solver);
    if ropes.iter().all(|rope| !param.solvers.contains(&solver(rope))) {
        return Some(format!("The {:?} solver does not use this.", solver(ropes.first()?)));
    }
    if param.key == "spring_equilibrium" && ropes.iter().all(|rope| rope.rest == Rest::Drawn) {
        return Some("A rope whose rest shape is Drawn takes its lengths from its path.".to_owned());
    }
    let overridden = scope.is_none() && ropes.iter().all(|rope| matches!(rope.physics.get(param.key), Ok(Some(_))));
    overridden.then(|| "Every rope has its own value. Pick a rope above to change it.".to_owned())
}

/// Shows one rope's value, or the shared one. A row that waits on something else is left out while it has its default.
pub fn parameter(ui: &mut Ui, param: &'static Param, scope: Option<usize>, cx: &mut Cx) {
    let (slot, rope) = (cx.view.slot, scope.filter(|_| param.is_material()));
    let preset = cx.document.content().tuning(slot);
    let value = (param.get)(&physics_of(preset, rope));
    let needs = missing(param, preset, rope).map(|what| format!("This needs {what}."));
    let is_read = param.solvers.contains(&physics_of(preset, rope).solver);
    let idle = why_idle(param, preset, rope);
    let is_optional = needs.is_some() || (param.section == Section::Strand && idle.is_some() && !is_read);
    if is_optional && value == (param.get)(&Physics::default()) {
        return;
    }
    // A rope goes back to the shared value, a variant to the preset's, and the preset to the saved one.
    let reset_to = match rope.and_then(|rope| preset.scene.ropes.get(rope)) {
        Some(rope) => rope.physics.get(param.key).ok().flatten().map(|_| (param.get)(&preset.physics)),
        None if slot == 0 => Some((param.get)(&cx.document.saved().preset.physics)).filter(|&old| old != value),
        None => Some((param.get)(&cx.document.preset().physics)).filter(|&old| old != value),
    };
    match (ParamRow { param, value, reset_to, idle: idle.or(needs).as_deref() }).show(ui) {
        Some(Change::Set(value)) => set_value(cx, slot, rope, param.key, Some(value)),
        Some(Change::Reset) => set_value(cx, slot, rope, param.key, reset_to.filter(|_| rope.is_none())),
        None => {}
    }
}
