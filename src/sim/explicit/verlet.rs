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
use crate::sim::bending;
use crate::sim::strand::{Node, Strand};
use crate::sim::surroundings::{Slice, Surroundings};

pub(super) fn substep(strand: &mut Strand, around: &Surroundings, slice: Slice, joint_forces: &mut Vec<Vec2>) {
    let (physics, h) = (strand.physics, slice.seconds);
    for node in strand.nodes.iter_mut().filter(|node| node.free > 0.0) {
        // Drag is taken at the new velocity, so that no amount of it can overshoot.
        let drag = physics.air_friction * h / node.mass;
        node.at += (node.velocity + around.gravity * h + around.wind * drag) * (h / (1.0 + drag));
    }
    let rest_from = strand.rest_at(slice.from);
    for (link, ends) in strand.links.iter_mut().zip(strand.nodes.windows(2)) {
        link.tension = 0.0;
        link.stretch_before = ends[0].before.distance(ends[1].before) - rest_from;
    }
    joint_forces.clear();
    joint_forces.resize(strand.links.len(), Vec2::ZERO);
    for _ in 0..physics.iterations {
        sweep_links(strand, slice);
        if physics.bend_stiffness > 0.0 {
            sweep_joints(strand, h, joint_forces);
        }
    }
    for node in &mut strand.nodes {
        node.velocity = (node.at - node.before) / h;
    }
    for i in 0..strand.links.len() {
        let link = strand.links[i];
        let damped = physics.spring_damping / h * strand.acting(link.stretch_before);
        let stretch = (link.tension + damped) / (physics.stiffness + physics.spring_damping / h);
        strand.links[i].stretch = if link.intact { stretch } else { 0.0 };
    }
}

/// How far a unit force moves a node in one substep, against its mass and the air.
fn give(node: &Node, drag: f64, h: f64) -> f64 {
    node.free * h * h / (node.mass + drag * h)
}

fn sweep_links(strand: &mut Strand, slice: Slice) {
    let (physics, rest, h) = (strand.physics, strand.rest_at(slice.to), slice.seconds);
    let (damping, drag) = (physics.spring_damping / h, physics.air_friction);
    let least = if physics.spring == Spring::Elastic { 0.0 } else { f64::NEG_INFINITY };
    for (i, link) in strand.links.iter_mut().enumerate().filter(|(_, link)| link.intact) {
        let [a, b] = &mut strand.nodes[i..i + 2] else { continue };
        let (length, direction) = measure(a.at, b.at);
        let (give_a, give_b) = (give(a, drag, h), give(b, drag, h));
        let wanted = physics.stiffness * (length - rest) + damping * (length - rest - link.stretch_before.max(least));
        let change = (wanted - link.tension) / (1.0 + (physics.stiffness + damping) * (give_a + give_b));
        let change = change.max(least - link.tension);
        link.tension += change;
        a.at += direction * (change * give_a);
        b.at -= direction * (change * give_b);
    }
}

/// The same for joints, with the force `κ·kink` in place of the tension.
fn sweep_joints(strand: &mut Strand, h: f64, forces: &mut [Vec2]) {
    let (stiffness, drag) = (strand.physics.kink_stiffness(), strand.physics.air_friction);
    for (joint, force) in forces.iter_mut().enumerate() {
        if strand.is_joint(joint) {
            let gives =
                bending::terms(joint).map(|(node, weight)| weight * weight * give(&strand.nodes[node], drag, h));
            let change = (strand.kink(joint) * stiffness - *force) / (1.0 + stiffness * gives.sum::<f64>());
            *force += change;
            for (node, weight) in bending::terms(joint) {
                let node = &mut strand.nodes[node];
                node.at -= change * (weight * give(node, drag, h));
            }
        }
    }
}
