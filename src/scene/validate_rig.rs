//! The rules that bodies and attachments must meet.

use super::limits::*;
use super::validate::{Checked, at_most, each, index, number, point, require};
use super::{Attachment, End, RigidBody, Scene, Shape};
use crate::math::Vec2;

/// The sine of the largest inward turn that counts as a straight edge, which forgives rounded coordinates.
const STRAIGHT: f64 = 1e-4;
/// A polygon with less area than this share of its perimeter squared is only a line.
const FLAT: f64 = 1e-9;

impl Scene {
    pub(super) fn validate_rig(&self) -> Checked {
        at_most("bodies", self.bodies.len(), MAX_BODIES, "bodies")?;
        at_most("attachments", self.attachments.len(), MAX_ATTACHMENTS, "attachments")?;
        each("bodies", &self.bodies, RigidBody::validate)?;
        each("attachments", &self.attachments, |attachment| self.validate_attachment(attachment))
    }

    /// Checks an attachment, and that each end names something in this scene.
    pub(super) fn validate_attachment(&self, attachment: &Attachment) -> Checked {
        for (key, end) in [("a", attachment.a), ("b", attachment.b)] {
            if let Some(rope) = end.rope() {
                index(key, rope, self.ropes.len(), "rope", "the scene")?;
            }
            match end {
                End::Node { rope, node } => index(key, node, self.ropes[rope].node_count(), "node", "that rope")?,
                End::Body { body, .. } => index(key, body, self.bodies.len(), "body", "the scene")?,
                End::World { .. } | End::Slide { .. } => {}
            }
        }
        attachment.validate()
    }
}

impl Attachment {
    /// Checks all that does not depend on the scene.
    pub(crate) fn validate(&self) -> Checked {
        for (key, end) in [("a", self.a), ("b", self.b)] {
            match end {
                End::Body { at, .. } | End::World { at } => point("at", at),
                End::Slide { along, .. } => number("along", along, SHARE),
                End::Node { .. } => Ok(()),
            }
            .map_err(|fault| fault.under(key))?;
        }
        let same = match (self.a, self.b) {
            (End::Body { body, .. }, End::Body { body: other, .. }) if body == other => Some(format!("body {body}")),
            (End::World { .. }, End::World { .. }) => Some("the world".into()),
            (End::Node { rope, node }, _) if self.a == self.b => Some(format!("node {node} of rope {rope}")),
            (End::Slide { rope, .. }, _) if self.a == self.b => Some(format!("one point of rope {rope}")),
            _ => None,
        };
        require(same.is_none(), "b", || format!("attaches {} to itself", same.unwrap_or_default()))?;
        self.break_force.map_or(Ok(()), |force| number("break_force", force, BREAK_FORCE))?;
        if let Some((low, high)) = self.limits {
            number("limits", low, HINGE_LIMIT).and(number("limits", high, HINGE_LIMIT))?;
            require(low <= 0.0 && high >= 0.0, "limits", || {
                format!("is ({low}, {high}), but must be (low, high) on either side of 0, where the hinge starts")
            })?;
        }
        number("damping", self.damping, NOT_NEGATIVE)?;
        number("friction", self.friction, SLIDE_FRICTION)
    }
}

impl RigidBody {
    pub(crate) fn validate(&self) -> Checked {
        self.shape.validate().and_then(|()| convex_solid(&self.shape)).map_err(|fault| fault.under("shape"))?;
        number("mass", self.mass, MASS)?;
        point("at", self.at)?;
        number("angle", self.angle, ANY)?;
        point("velocity", self.velocity)?;
        number("spin", self.spin, SPIN_RATE)?;
        number("gravity_scale", self.gravity_scale, GRAVITY_SCALE)?;
        number("relative_density", self.relative_density, RELATIVE_DENSITY)?;
        number("drag", self.drag, NOT_NEGATIVE)
    }
}

fn convex_solid(shape: &Shape) -> Checked {
    match shape {
        Shape::Circle { radius } | Shape::Capsule { radius, .. } => number("radius", *radius, POSITIVE),
        Shape::Rect { .. } => Ok(()),
        Shape::Polygon { points } => convex_polygon(points),
        Shape::Polyline { .. } => require(false, "", || "is a polyline, but a body needs a convex solid".into()),
    }
}

/// An outline that does not cross itself is convex if it turns the same way at every corner.
fn convex_polygon(points: &[Vec2]) -> Checked {
    let sides = || (0..points.len()).map(|i| (i, points[i], points[(i + 1) % points.len()]));
    let twice_area: f64 = sides().map(|(_, from, to)| (from - points[0]).cross(to - points[0])).sum();
    let perimeter: f64 = sides().map(|(_, from, to)| from.distance(to)).sum();
    require(twice_area.abs() > 2.0 * FLAT * perimeter * perimeter, "points", || "encloses no area".into())?;
    // Repeated points make no edge.
    let edges: Vec<_> = sides().filter_map(|(i, from, to)| Some((i, (to - from).direction()?))).collect();
    for (&(_, before), &(corner, after)) in edges.iter().zip(edges.iter().cycle().skip(1)) {
        let turn = before.cross(after) * twice_area.signum();
        let doubles_back = turn <= 0.0 && before.dot(after) < 0.0;
        require(turn >= -STRAIGHT && !doubles_back, "points", || {
            format!("is concave at point {corner}, but a body must be convex")
        })?;
    }
    Ok(())
}
