//! Editing the curves that vary a key along a rope, on a plot or as numbers.

use eframe::egui::{Button, DragValue, Ui, vec2};

use super::fields::unit;
use super::param_rows::{edited_ropes, physics_of};
use crate::gui::icons::Icon;
use crate::gui::request::Cx;
use crate::gui::theme::{Palette, ROW};
use crate::gui::widgets::{CurvePlot, choice, icon_button, note, quantity, room_of, row, short, strip};
use crate::params::{Curve, Curves, Param};
use crate::scene::Preset;

/// The points by which an even curve is taken hold of.
const EVEN: [(f64, f64); 2] = [(0.0, 1.0), (1.0, 1.0)];
const TAPER: [(f64, f64); 2] = [(0.0, 1.0), (1.0, 0.2)];

pub fn label_of(key: &'static str) -> &'static str {
    Param::find(key).map_or(key, |param| param.label)
}

/// The factors at the root and the tip, with a mark between them if there are others.
pub fn in_brief(curve: &Curve) -> String {
    match curve.points().len() {
        0 => "even".to_owned(),
        count => format!("{}{}{}", short(curve.at(0.0)), if count > 2 { "~" } else { "–" }, short(curve.at(1.0))),
    }
}

/// A factor does nothing to a key that is 0, or that no rope's solver reads. A curve that is there is always offered.
fn is_offered(key: &str, preset: &Preset, scope: Option<usize>) -> bool {
    let acts = |rope| {
        let physics = physics_of(preset, Some(rope));
        Param::find(key).is_ok_and(|it| it.solvers.contains(&physics.solver) && (it.get)(&physics).number() > Some(0.0))
    };
    edited_ropes(preset, scope).any(acts) || physics_of(preset, scope).curves.get(key).is_ok_and(|it| !it.is_even())
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (content, slot, scope) = (cx.document.content(), cx.view.slot, cx.scope());
    let preset = content.tuning(slot);
    let has_own = |rope: usize| preset.scene.ropes[rope].physics.curves.is_some();
    if scope.is_none() && edited_ropes(preset, None).all(has_own) {
        return drop(note(ui, "Every rope has its own curves. Pick a rope above to change them."));
    }
    let curves = physics_of(preset, scope).curves;
    let title = |place: usize| {
        let (label, curve) = (label_of(Curves::KEYS[place]), curves.all()[place]);
        (place, if curve.is_even() { label.to_owned() } else { format!("{label}: {}", in_brief(curve)) })
    };
    let offered = (0..Curves::KEYS.len()).filter(|&place| is_offered(Curves::KEYS[place], preset, scope));
    let options: Vec<_> = offered.map(title).collect();
    // Thickness comes first unless another has been picked, since its effect can be seen at once.
    let is = |wanted: &str| options.iter().map(|it| it.0).find(|&place| Curves::KEYS[place] == wanted);
    let Some(mut place) = cx.view.curve.and_then(is).or(is("radius")).or(options.first().map(|it| it.0)) else {
        return drop(note(ui, "No key of these ropes can vary along them."));
    };
    if row(ui, "Curve of", |ui| choice(ui, "Curve to edit", &mut place, &options)) {
        cx.view.curve = Some(Curves::KEYS[place]);
    }

    let (key, min_factor, palette) = (Curves::KEYS[place], Curves::MIN_FACTORS[place], Palette::of(ui));
    let old = Some(curves.all()[place].points()).filter(|points| !points.is_empty()).unwrap_or(&EVEN);
    let mut points = old.to_vec();
    let others = content.slots().filter(|other| other.0 != slot);
    let others: Vec<_> =
        others.map(|(slot, _, other)| (*physics_of(other, scope).curves.all()[place], palette.nth(slot))).collect();
    let colour = if others.is_empty() { palette.accent } else { palette.nth(slot) };
    let name = format!("{} along the rope", label_of(key));
    CurvePlot { name: &name, min_factor, colour, others: &others }.show(ui, &mut points);
    point_fields(ui, &mut points, min_factor);
    strip(ui, ROW, |ui| {
        buttons(ui, &mut points);
        if scope.is_some_and(has_own) && ui.button("Shared").on_hover_text("Drops this rope’s own curves.").clicked()
        {
            set_curves(cx, "Share the curves".to_owned(), None);
        }
    });
    let mut new = curves;
    if points != old && new.set(key, if points == EVEN { &[] } else { &points }).is_ok() {
        set_curves(cx, name, Some(new));
    }
}

fn point_fields(ui: &mut Ui, points: &mut Vec<(f64, f64)>, min_factor: f64) {
    let mut removed = None;
    for place in 0..points.len() {
        let ((first, last), (along, factor)) = (room_of(points, place), &mut points[place]);
        strip(ui, 20.0, |ui| {
            unit(ui, "at");
            let field = DragValue::new(along).range(first..=last).speed(0.01).update_while_editing(false);
            let field = field.custom_formatter(|along, _| along.to_string());
            ui.add_sized(vec2(64.0, 20.0), field).accessible_name(format!("Curve point {place} along"));
            unit(ui, "times");
            quantity(ui, &format!("Curve point {place} factor"), factor, min_factor..=Curve::MAX_FACTOR, "");
            if icon_button(ui, Icon::CLOSE, &format!("Remove curve point {place}"), false).clicked() {
                removed = Some(place);
            }
        });
    }
    if let Some(place) = removed {
        points.remove(place);
    }
}

fn buttons(ui: &mut Ui, points: &mut Vec<(f64, f64)>) {
    if ui.add_enabled(points.len() < Curve::MAX_POINTS, Button::new("Add a point")).clicked() {
        split_widest_gap(points);
    }
    for (name, shape) in [("Taper", TAPER), ("Even", EVEN)] {
        if ui.add_enabled(*points != shape, Button::new(name)).clicked() {
            *points = shape.into();
        }
    }
}

/// Adds a point that leaves the curve as it is.
fn split_widest_gap(points: &mut Vec<(f64, f64)>) {
    let [first, last] = [points.first(), points.last()].map(|end| end.map_or(1.0, |end| end.1));
    let level = [&[(0.0, first)], &points[..], &[(1.0, last)]].concat();
    let width = |gap: &usize| level[gap + 1].0 - level[*gap].0;
    let gap = (0..=points.len()).max_by(|a, b| width(a).total_cmp(&width(b))).unwrap_or_default();
    let (from, to) = (level[gap], level[gap + 1]);
    points.insert(gap, (from.0.midpoint(to.0), from.1.midpoint(to.1)));
}

/// Sets the curves of whatever the sliders edit. `None` gives a rope the shared ones.
fn set_curves(cx: &mut Cx, label: String, curves: Option<Curves>) {
    let (slot, scope) = (cx.view.slot, cx.view.scope);
    cx.change(label, move |content| {
        let rope = scope.map(|id| content.rope_index(id));
        let preset = content.tuning_mut(slot);
        match rope {
            Some(rope) => rope.into_iter().for_each(|rope| preset.scene.ropes[rope].physics.curves = curves),
            None => preset.physics.curves = curves.unwrap_or_default(),
        }
    });
}
