//! Position-based links with compliance 1/k (XPBD).
//!
//! Nodes first fly free. Each sweep then changes every link's tension T by
//!
//! ```text
//! ΔT = (k·stretch + d·(lengthening in this substep)/h − T) / (1 + (k + d/h)·h²·(1/m₀ + 1/m₁))
//! ```
//!
//! and moves its ends by `ΔT·h²/m`. A pull travels one link a sweep, so long or loaded ropes stretch.

use super::classic::measure;
use crate::math::Vec2;
use crate::params::Spring;
use crate::sim::collision::StepContext;
use crate::sim::dynamics::{Node, Rope, joint};
use crate::sim::substep::Substep;

pub fn substep(rope: &mut Rope, context: &StepContext, substep: Substep, joint_forces: &mut Vec<Vec2>) {
    let (physics, h) = (rope.physics, substep.seconds);
    for node in rope.nodes.iter_mut().filter(|node| node.free > 0.0) {
        // Drag is taken at the new velocity, so that no amount of it can overshoot.
        let drag = physics.air_friction * h / node.mass;
        node.at += (node.velocity + context.gravity * h + context.wind * drag) * (h / (1.0 + drag));
    }
    let rest_from = rope.rest_at(substep.from);
    for (link, ends) in rope.links.iter_mut().zip(rope.nodes.windows(2)) {
        link.tension = 0.0;
        link.stretch_before = ends[0].before.distance(ends[1].before) - rest_from;
    }
    joint_forces.clear();
    joint_forces.resize(rope.links.len(), Vec2::ZERO);
    for _ in 0..physics.iterations {
        sweep_links(rope, substep);
        if physics.bend_stiffness > 0.0 {
            sweep_joints(rope, h, joint_forces);
        }
    }
    for node in &mut rope.nodes {
        node.velocity = (node.at - node.before) / h;
    }
    for i in 0..rope.links.len() {
        let link = rope.links[i];
        let damped = physics.spring_damping / h * rope.acting(link.stretch_before);
        let stretch = (link.tension + damped) / (physics.stiffness + physics.spring_damping / h);
        rope.links[i].stretch = if link.intact { stretch } else { 0.0 };
    }
}

/// How far a unit force moves a node in one substep, against its mass and the air.
fn compliance(node: &Node, drag: f64, h: f64) -> f64 {
    node.free * h * h / (node.mass + drag * h)
}

fn sweep_links(rope: &mut Rope, substep: Substep) {
    let (physics, rest, h) = (rope.physics, rope.rest_at(substep.to), substep.seconds);
    let (damping, drag) = (physics.spring_damping / h, physics.air_friction);
    let min = if physics.spring == Spring::Elastic { 0.0 } else { f64::NEG_INFINITY };
    for (i, link) in rope.links.iter_mut().enumerate().filter(|(_, link)| link.intact) {
        let [a, b] = &mut rope.nodes[i..i + 2] else { continue };
        let (length, direction) = measure(a.at, b.at);
        let (compliance_a, compliance_b) = (compliance(a, drag, h), compliance(b, drag, h));
        let wanted = physics.stiffness * (length - rest) + damping * (length - rest - link.stretch_before.max(min));
        let change = (wanted - link.tension) / (1.0 + (physics.stiffness + damping) * (compliance_a + compliance_b));
        let change = change.max(min - link.tension);
        link.tension += change;
        a.at += direction * (change * compliance_a);
        b.at -= direction * (change * compliance_b);
    }
}

/// The same for joints, with the force `κ·kink` in place of the tension.
fn sweep_joints(rope: &mut Rope, h: f64, forces: &mut [Vec2]) {
    let (stiffness, drag) = (rope.physics.kink_stiffness(), rope.physics.air_friction);
    for (joint, force) in forces.iter_mut().enumerate() {
        if rope.is_joint(joint) {
            let compliances =
                joint::terms(joint).map(|(node, weight)| weight * weight * compliance(&rope.nodes[node], drag, h));
            let change = (rope.kink(joint) * stiffness - *force) / (1.0 + stiffness * compliances.sum::<f64>());
            *force += change;
            for (node, weight) in joint::terms(joint) {
                let node = &mut rope.nodes[node];
                node.at -= change * (weight * compliance(node, drag, h));
            }
        }
    }
}
