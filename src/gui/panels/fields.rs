//! The rows of the inspector, each of which edits a value in place.

use std::ops::RangeInclusive;

use eframe::egui::{DragValue, RichText, Ui, vec2};

use crate::gui::widgets::{Units, count, quantity, row, short, switch};
use crate::math::{Area, Vec2};
use crate::scene::{MAX_COORDINATE, NodeRef, Scene, Shape};

pub const ANY: RangeInclusive<f64> = -MAX_COORDINATE..=MAX_COORDINATE;
pub const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=MAX_COORDINATE;
pub const POSITIVE: RangeInclusive<f64> = 1e-3..=MAX_COORDINATE;

pub fn unit(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(Units::of(ui).name(text)).small().weak());
}

pub fn whole(ui: &mut Ui, name: &str, value: &mut usize, range: RangeInclusive<usize>) {
    let mut number = *value as f64;
    count(ui, name, &mut number, *range.start() as f64..=*range.end() as f64);
    *value = number as usize;
}

pub fn scalar(ui: &mut Ui, label: &str, value: &mut f64, range: RangeInclusive<f64>, units: &str) {
    row(ui, label, |ui| {
        quantity(ui, label, value, range, units);
        unit(ui, units);
    });
}

pub fn pair(ui: &mut Ui, label: &str, value: &mut Vec2, range: RangeInclusive<f64>, units: &str) {
    row(ui, label, |ui| {
        quantity(ui, &format!("{label} x"), &mut value.x, range.clone(), units);
        quantity(ui, &format!("{label} y"), &mut value.y, range, units);
        unit(ui, units);
    });
}

pub fn area(ui: &mut Ui, area: &mut Area) {
    pair(ui, "From", &mut area.min, ANY, "px");
    pair(ui, "To", &mut area.max, ANY, "px");
}

pub fn toggle(ui: &mut Ui, label: &str, value: &mut bool, help: &str) {
    row(ui, label, |ui| switch(ui, label, value).on_hover_text(help));
}

/// A switch, and while it is on, the controls of the value.
pub fn optional<T>(ui: &mut Ui, label: &str, value: &mut Option<T>, first: T, controls: impl FnOnce(&mut Ui, &mut T)) {
    row(ui, label, |ui| {
        let mut on = value.is_some();
        if switch(ui, label, &mut on).changed() {
            *value = on.then_some(first);
        }
        if let Some(value) = value {
            controls(ui, value);
        }
    });
}

/// Names a node, or none. When it is switched on, it names the node that starts nearest to `near`.
pub fn node(ui: &mut Ui, label: &str, value: &mut Option<NodeRef>, near: Option<Vec2>, scene: &Scene) {
    let Some(watched) = scene.watched() else { return };
    let was_off = value.is_none();
    optional(ui, label, value, watched, |ui, at| {
        if was_off && let Some(near) = near {
            *at = nearest_node(scene, near).unwrap_or(watched);
        }
        let before = at.rope;
        for (name, value, last) in [
            ("rope", &mut at.rope, scene.ropes.len() - 1),
            ("node", &mut at.node, scene.ropes[before].node_count() - 1),
        ] {
            unit(ui, name);
            let field = DragValue::new(value).range(0..=last).speed(0.2).update_while_editing(false);
            ui.add_sized(vec2(30.0, 20.0), field).accessible_name(format!("{label} {name}"));
        }
        at.node = at.node.min(scene.ropes[at.rope].node_count() - 1);
    });
}

fn nearest_node(scene: &Scene, near: Vec2) -> Option<NodeRef> {
    let nodes = scene.ropes.iter().enumerate().flat_map(|(rope, spec)| {
        spec.start_positions()
            .into_iter()
            .enumerate()
            .map(move |(node, at)| (NodeRef::new(rope, node), at.distance(near)))
    });
    nodes.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
}

pub fn force_row(ui: &mut Ui, force: Option<Vec2>) {
    let newtons = (force.unwrap_or_default().length() * 1e3).round() / 1e3;
    row(ui, "Force on it", |ui| ui.monospace(format!("{} N", short(newtons))));
}

/// Shows a field for each point, unless there are so many that dragging them is easier.
pub fn points_fields(ui: &mut Ui, name: &str, points: &mut [Vec2]) {
    if points.len() <= 8 {
        points.iter_mut().enumerate().for_each(|(index, point)| pair(ui, &format!("{name} {index}"), point, ANY, "px"));
    }
}

pub fn shape_fields(ui: &mut Ui, shape: &mut Shape) {
    match shape {
        Shape::Circle { radius } => scalar(ui, "Radius", radius, NOT_NEGATIVE, "px"),
        Shape::Rect { size } => pair(ui, "Size", size, POSITIVE, "px"),
        Shape::Polygon { points } => points_fields(ui, "Corner", points),
        Shape::Polyline { points } => points_fields(ui, "Point", points),
        Shape::Capsule { radius, length } => {
            scalar(ui, "Radius", radius, NOT_NEGATIVE, "px");
            scalar(ui, "Length", length, NOT_NEGATIVE, "px");
        }
    }
}
