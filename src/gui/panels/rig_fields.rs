//! The inspector's fields for a body and for an attachment.

use eframe::egui::Ui;

use super::fields::{self, ANY, NOT_NEGATIVE, force_row, optional, pair, scalar, shape_fields, whole};
use super::strand_fields::{density_field, gravity_scale_field};
use crate::analysis::round_step;
use crate::gui::figure::{JointKind, describe};
use crate::gui::widgets::{choice, note, quantity, row};
use crate::scene::limits::{BREAK_FORCE, HINGE_LIMIT, MASS, SLIDE_FRICTION, SPIN_RATE};
use crate::scene::{Attachment, End, RigidBody, Scene};
use crate::sim::AttachmentState;

pub fn body_fields(ui: &mut Ui, body: &mut RigidBody, scene: &Scene) {
    scalar(ui, "Body’s mass", &mut body.mass, MASS, "kg");
    pair(ui, "Position", &mut body.at, ANY, "px");
    shape_fields(ui, &mut body.shape);
    scalar(ui, "Angle", &mut body.angle, ANY, "°");
    pair(ui, "Velocity", &mut body.velocity, ANY, "px/s");
    scalar(ui, "Spin", &mut body.spin, SPIN_RATE, "°/s");
    scalar(ui, "Drag", &mut body.drag, NOT_NEGATIVE, "kg/s");
    gravity_scale_field(ui, &mut body.gravity_scale);
    density_field(ui, &mut body.relative_density, scene);
}

pub fn attachment_fields(ui: &mut Ui, attachment: &mut Attachment, now: Option<AttachmentState>, scene: &Scene) {
    let kind = JointKind::of(attachment.a, attachment.b);
    note(ui, format!("{kind:?}: {} to {}.", describe(attachment.a), describe(attachment.b)));
    if now.is_some_and(|now| !now.intact) {
        row(ui, "Force on it", |ui| ui.label("Parted. Reset mends it."));
    } else {
        force_row(ui, now.map(|now| now.force));
    }
    // Switching it on must not break it there and then.
    let safe = round_step((3.0 * now.map_or(0.0, |now| now.force.length())).max(100.0));
    optional(ui, "Breaks at", &mut attachment.break_force, safe, |ui, force| {
        quantity(ui, "Break force", force, BREAK_FORCE, "N");
        fields::unit(ui, "N");
    });
    if kind == JointKind::Eye {
        scalar(ui, "Slide friction", &mut attachment.friction, SLIDE_FRICTION, "");
    }
    if kind == JointKind::Hinge {
        optional(ui, "Limits", &mut attachment.limits, (-45.0, 45.0), |_, _| {});
        if let Some((low, high)) = &mut attachment.limits {
            row(ui, "Turns from", |ui| {
                quantity(ui, "Low limit", low, *HINGE_LIMIT.start()..=0.0, "°");
                quantity(ui, "High limit", high, 0.0..=*HINGE_LIMIT.end(), "°");
                fields::unit(ui, "°");
            });
        }
        scalar(ui, "Hinge damping", &mut attachment.damping, NOT_NEGATIVE, "N·m·s/rad");
    }
    for (name, end) in ["From", "To"].into_iter().zip(attachment.ends_mut()) {
        end_fields(ui, name, end, scene);
    }
}

fn end_fields(ui: &mut Ui, name: &str, end: &mut End, scene: &Scene) {
    if let Some(rope) = end.rope() {
        let links = scene.ropes[rope].node_count() - 1;
        let (node, along) = match *end {
            End::Node { node, .. } => (node, (node as f64 / links.max(1) as f64 * 1e4).round() / 1e4),
            End::Slide { along, .. } => ((along * links as f64).round() as usize, along),
            _ => return,
        };
        let ways = [
            (End::Node { rope, node }, format!("Tied to rope {rope}")),
            (End::Slide { rope, along }, format!("Slides on rope {rope}")),
        ];
        row(ui, name, |ui| choice(ui, name, end, &ways));
    }
    match end {
        End::Node { rope, node } => {
            let last = scene.ropes[*rope].node_count() - 1;
            row(ui, &format!("{name} node"), |ui| whole(ui, &format!("{name} node"), node, 0..=last));
        }
        End::Slide { along, .. } => scalar(ui, &format!("{name} share"), along, 0.0..=1.0, "of its length"),
        End::Body { body, at } => pair(ui, &format!("{name} body {body}"), at, ANY, "px"),
        End::World { at } => pair(ui, &format!("{name} point"), at, ANY, "px"),
    }
}
