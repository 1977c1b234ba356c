//! Steps `Classic` and `Verlet`, the solvers that games usually write by hand.

use super::projection::Projection;
use super::{classic, metering, verlet};
use crate::math::Vec2;
use crate::params::{Physics, Solver};
use crate::scene::MAX_COORDINATE;
use crate::sim::collision::When;
use crate::sim::dynamics::{Link, Node, ObjectMut, Objects, Rope};
use crate::sim::event::Event;
use crate::sim::substep::Substep;
use crate::sim::tolerance::{Scale, WILD_CHANGE};

/// Working memory for `Classic` and `Verlet`.
#[derive(Debug, Default)]
pub struct Explicit {
    forces: Vec<Vec2>,
    projection: Projection,
    /// The objects as they were at the start of the step.
    saved_nodes: Vec<Node>,
    saved_links: Vec<Link>,
}

impl Explicit {
    /// Keeps the group's state, to go back to if it diverges.
    pub fn save(&mut self, objects: &Objects, group: &[usize]) {
        self.saved_nodes.clear();
        self.saved_links.clear();
        for &object in group {
            self.saved_nodes.extend(objects.get(object).nodes());
            self.saved_links.extend(objects.get(object).links());
        }
    }

    pub fn restore(&self, objects: &mut Objects, group: &[usize]) {
        let (mut nodes, mut links) = (self.saved_nodes.iter(), self.saved_links.iter());
        for &object in group {
            objects.get_mut(object).nodes.iter_mut().zip(&mut nodes).for_each(|(node, saved)| *node = *saved);
            objects.get_mut(object).links.iter_mut().zip(&mut links).for_each(|(link, saved)| *link = *saved);
        }
    }

    /// Advances one rope by one substep, or marks it as diverged.
    pub fn substep(&mut self, objects: &mut Objects, which: usize, when: When, events: &mut Vec<Event>) {
        metering::before_commit(objects, which, when.substep);
        let (rope, When { context, substep }) = (&mut objects.ropes[which], when);
        start_substep(rope, substep);
        // At most it brings a node to the wind's speed, so that no amount of drag can overshoot.
        for &(node, drag) in &rope.state.bulk.drags {
            let node = &mut rope.nodes[node];
            node.velocity = node.velocity.lerp(context.wind, (drag * substep.seconds * node.inverse_mass()).min(1.0));
        }
        for &(node, force) in &rope.state.inputs.forces {
            let node = &mut rope.nodes[node];
            node.velocity += force * (substep.seconds * node.inverse_mass());
        }
        match rope.physics.solver {
            Solver::Verlet => verlet::substep(rope, context, substep, &mut self.forces),
            _ => classic::substep(rope, context, substep, &mut self.forces),
        }
        rope.state.diverged = has_diverged(rope, substep);
        if rope.state.diverged {
            return;
        }
        metering::after_commit(objects, which, when);
        metering::of_contacts(objects, &[which], context, |objects| {
            self.projection.against_level(objects, which, when)
        });
        let (rope, time) = (&mut objects.ropes[which], when.end_time());
        let overloaded = rope.overloaded(time, |link| (rope.length_of(link), rope.links[link].tension));
        if substep.to < 1.0 || overloaded.is_some() {
            ObjectMut::from(&mut *rope).pass_tensions();
        }
        if let Some((link, cause)) = overloaded {
            rope.tear(link, cause, time, events);
        }
    }

    /// Parts objects that met during a substep which each took by itself.
    pub fn separate(&mut self, objects: &mut Objects, group: &[usize], when: When) {
        metering::of_contacts(objects, group, when.context, |objects| {
            self.projection.against_each_other(objects, group, when)
        });
    }
}

/// Notes where the nodes start, and moves those that are pinned.
pub fn start_substep(rope: &mut Rope, substep: Substep) {
    for node in &mut rope.nodes {
        (node.before, node.velocity_before) = (node.at, node.velocity);
    }
    for i in 0..rope.state.inputs.pins.len() {
        let (pin, to) = (rope.state.inputs.pins[i], rope.state.inputs.pins[i].at(&rope.nodes, substep));
        let node = &mut rope.nodes[pin.node];
        (node.at, node.velocity) = (to, (to - node.before) / substep.seconds);
    }
}

fn has_diverged(rope: &Rope, substep: Substep) -> bool {
    let far = 1e3 * MAX_COORDINATE;
    if !rope.nodes.iter().all(|node| node.at.x.abs() < far && node.at.y.abs() < far && node.velocity.is_finite()) {
        return true;
    }
    let physics = &rope.physics;
    if physics.solver != Solver::Classic || physics.classic_load(physics.substeps) < 1.0 {
        return false;
    }
    // Walls can keep a blown-up rope finite for ever, so look for its shaking.
    let wild = Scale::of(physics).px(WILD_CHANGE).max(2.0 * rope.rest()) / substep.seconds;
    rope.nodes.iter().any(|node| node.free > 0.0 && node.velocity.distance(node.velocity_before) > wild)
}

/// What to change so that a rope does not diverge again.
pub fn cure(physics: &Physics) -> String {
    let stability = physics.stability().filter(|stability| !stability.is_stable());
    match stability.map(|stability| stability.substeps_needed) {
        Some(Some(needed)) => format!(
            "it is too stiff or too damped for Classic with `substeps` {}; raise `substeps` to {needed}, or set `solver` to Implicit",
            physics.substeps
        ),
        Some(None) => "no number of `substeps` is enough for Classic here; lower `stiffness` or the damping, raise `node_mass` or `step_hz`, or set `solver` to Implicit".into(),
        None => "raise `substeps`, or set `solver` to Implicit".into(),
    }
}
