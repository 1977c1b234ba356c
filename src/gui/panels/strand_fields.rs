//! The inspector's fields for a rope's rest shape and root, for a zone, and for what makes a thing rise.

use eframe::egui::Ui;

use super::fields::{ANY, pair, scalar, shape_fields, toggle};
use super::param_rows::parameter;
use crate::document::has_rest_shape;
use crate::gui::canvas::hold_shape;
use crate::gui::request::Cx;
use crate::gui::widgets::{note, row, segmented};
use crate::params::{Param, Physics};
use crate::scene::limits::{GRAVITY_SCALE, RELATIVE_DENSITY, ZONE_DENSITY, ZONE_DRAG};
use crate::scene::{Anchor, NodeRef, Preset, Rest, Rope, Scene, Zone};

/// A rope that is made `Drawn` gets the stiffness to stay so, if it has none.
pub fn rest_field(ui: &mut Ui, rope: &mut Rope, shared: &Physics) {
    let rests = [(Rest::Straight, "Straight"), (Rest::Drawn, "Drawn")];
    if row(ui, "Rest shape", |ui| segmented(ui, &mut rope.rest, &rests))
        && rope.rest == Rest::Drawn
        && shared.with(&rope.physics).bend_stiffness == 0.0
    {
        hold_shape(rope, shared);
    }
}

/// The sliders for how firmly one rope holds its rest shape, if it has one.
pub fn shape_sliders(ui: &mut Ui, rope: usize, cx: &mut Cx) {
    if has_rest_shape(cx.document.content().tuning(cx.view.slot), rope) {
        for param in ["shape_hz", "shape_damping"].into_iter().filter_map(|key| Param::find(key).ok()) {
            parameter(ui, param, Some(rope), cx);
        }
    }
}

/// Any anchor that holds a node can clamp it, and a root turns its rope's rest shape even if it does not.
pub fn clamp_fields(ui: &mut Ui, anchor: &mut Anchor, preset: &Preset) {
    let Some(NodeRef { rope, node }) = anchor.holds else { return };
    let physics = preset.physics.with(&preset.scene.ropes[rope].physics);
    toggle(ui, "Clamps", &mut anchor.clamps, "Holds the rope’s direction as well as its end.");
    if anchor.clamps && physics.bend_stiffness + physics.shape_hz == 0.0 && physics.max_bend_degrees.is_none() {
        note(ui, "A limp rope folds at its clamp. Give it Bending, Shape or a Bend limit under Parameters.");
    }
    if anchor.clamps || (node == 0 && has_rest_shape(preset, rope)) || anchor.mirrored || anchor.angle != 0.0 {
        scalar(ui, "Angle", &mut anchor.angle, ANY, "°");
        toggle(ui, "Mirrored", &mut anchor.mirrored, "Flips the rest shape from left to right, before Angle turns it.");
    }
}

pub fn zone_fields(ui: &mut Ui, zone: &mut Zone) {
    scalar(ui, "Zone’s density", &mut zone.density, ZONE_DENSITY, "0 is air, 1 water");
    scalar(ui, "Drag", &mut zone.drag, ZONE_DRAG, "1/s");
    if zone.drag > 0.0 {
        pair(ui, "Flow", &mut zone.flow, ANY, "px/s");
    }
    pair(ui, "Position", &mut zone.at, ANY, "px");
    shape_fields(ui, &mut zone.shape);
    scalar(ui, "Angle", &mut zone.angle, ANY, "°");
}

pub fn gravity_scale_field(ui: &mut Ui, scale: &mut f64) {
    scalar(ui, "Gravity scale", scale, GRAVITY_SCALE, "below 0 it rises");
}

/// It is shown only where there is something to float in.
pub fn density_field(ui: &mut Ui, relative_density: &mut f64, scene: &Scene) {
    if scene.has_liquid() {
        scalar(ui, "Density", relative_density, RELATIVE_DENSITY, "times water’s");
    }
}
