//! The textbook spring chain, by semi-implicit Euler.
//!
//! ```text
//! F = m·g − c·(v − wind) + Σ T·n        T = k·(length − rest) + d·(rate of lengthening)
//! v += F/m·h        x += v·h
//! ```
//!
//! Every force comes from the old state.

use crate::math::Vec2;
use crate::params::Spring;
use crate::sim::bending;
use crate::sim::strand::Strand;
use crate::sim::surroundings::{Slice, Surroundings};

pub(super) fn substep(strand: &mut Strand, around: &Surroundings, slice: Slice, forces: &mut Vec<Vec2>) {
    let (physics, rest) = (strand.physics, strand.rest_at(slice.from));
    let reel_rate = (strand.rest_at(slice.to) - rest) / slice.seconds;
    forces.clear();
    let drags =
        strand.nodes.iter().map(|node| (node.mass, (node.velocity_before - around.wind) * physics.air_friction));
    forces.extend(drags.map(|(mass, drag)| around.gravity * mass - drag));

    let tension = |stretch: f64, rate: f64| {
        let tension = physics.stiffness * stretch + physics.spring_damping * (rate - reel_rate);
        match physics.spring {
            Spring::Elastic if stretch <= 0.0 => 0.0,
            Spring::Elastic => tension.max(0.0),
            _ => tension,
        }
    };
    for (i, ends) in strand.nodes.windows(2).enumerate().filter(|&(i, _)| strand.links[i].intact) {
        let (length, direction) = measure(ends[0].before, ends[1].before);
        let pull = direction * tension(length - rest, direction.dot(ends[1].velocity_before - ends[0].velocity_before));
        forces[i] += pull;
        forces[i + 1] -= pull;
    }
    for joint in strand.joints() {
        let force = bending::kink(joint, |node| strand.nodes[node].before) * physics.kink_stiffness();
        bending::terms(joint).for_each(|(node, weight)| forces[node] -= force * weight);
    }
    for (node, &force) in strand.nodes.iter_mut().zip(&*forces).filter(|(node, _)| node.free > 0.0) {
        node.velocity += force / node.mass * slice.seconds;
        node.at += node.velocity * slice.seconds;
    }

    let rest = strand.rest_at(slice.to);
    for (link, ends) in strand.links.iter_mut().zip(strand.nodes.windows(2)).filter(|(link, _)| link.intact) {
        let (length, direction) = measure(ends[0].at, ends[1].at);
        link.stretch = length - rest;
        link.tension = tension(link.stretch, direction.dot(ends[1].velocity - ends[0].velocity));
    }
}

/// A link's length and direction. One of no length points down.
pub(super) fn measure(a: Vec2, b: Vec2) -> (f64, Vec2) {
    let length = a.distance(b);
    (length, if length > 1e-12 { (b - a) / length } else { Vec2::new(0.0, 1.0) })
}
