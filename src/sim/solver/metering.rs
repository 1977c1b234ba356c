//! Measures the energy that air, dampers, anchors and reeling give to one object or take from it in a substep.
//!
//! Every solver but `Follow` calls [`before_commit`] and [`after_commit`]. Each adds half of the work of the forces as
//! they then are, which is the trapezoid rule. Air and dampers are taken at the substep's mean speed.

use crate::math::Vec2;
use crate::sim::collision::{StepContext, When};
use crate::sim::dynamics::{Ambient, Flow, Node, Object, Objects, Rope, SolverState};
use crate::sim::substep::Substep;

#[inline(always)]
pub fn before_commit(objects: &mut Objects, object: usize, substep: Substep) {
    enter(objects, object, |object| {
        // The integrator carries the last step's ambient through half of this step's first stage.
        let SolverState { inputs, warm, .. } = object.state();
        let carried = if substep.from == 0.0 && warm.smooth_seconds > 0.0 { 0.5 * substep.seconds } else { 0.0 };
        let work = object.as_rope().map_or(0.0, |rope| half_of_work(rope, substep));
        Flow { work: work + inputs.ambient_power_drop * carried, ..Flow::default() }
    });
}

#[inline(always)]
pub fn after_commit(objects: &mut Objects, object: usize, when: When) {
    enter(objects, object, |object| measure(object, when));
}

/// Adds to an object's flow, if that is being measured.
#[inline(always)]
pub fn enter(objects: &mut Objects, object: usize, measure: impl FnOnce(Object) -> Flow) {
    if let Some(mut flow) = objects.get(object).state().flow {
        flow += measure(objects.get(object));
        objects.get_mut(object).state.flow = Some(flow);
    }
}

/// The work of moving the pinned nodes and of reeling, if the rope's present forces lasted half of a substep.
#[inline(never)]
fn half_of_work(rope: &Rope, substep: Substep) -> f64 {
    let (mut work, start) = (0.0, Substep { to: substep.from, ..substep });
    for pin in &rope.state.inputs.pins {
        let travel = pin.at(&rope.nodes, substep) - pin.at(&rope.nodes, start);
        if travel != Vec2::ZERO {
            work -= rope.pull_on(pin.node).dot(travel);
        }
    }
    if rope.reel.scale != rope.reel.scale_before || rope.has_odd_head_link() {
        let rest = |link: usize, time: f64| rope.rest_at(time) * rope.share_of(link, time);
        let links = rope.links.iter().enumerate();
        work += links.map(|(i, link)| link.tension * (rest(i, substep.from) - rest(i, substep.to))).sum::<f64>();
    }
    0.5 * work
}

#[inline(never)]
fn measure(object: Object, When { context, substep }: When) -> Flow {
    let (mut flow, nodes, seconds) = (Flow::default(), object.nodes(), substep.seconds);
    let rate = 1.0 / seconds;
    for (i, node) in nodes.iter().enumerate().filter(|(_, node)| node.free > 0.0) {
        let ambient @ Ambient { drag, flow: wind, .. } = object.ambient_at(i, context.wind);
        let (travel, wind) = (node.at - node.before, wind * seconds);
        flow.air += drag * (travel - wind).dot(travel - wind) * rate;
        flow.work += ambient.lift_at(travel * rate).dot(travel) - drag * (travel - wind).dot(wind) * rate;
    }
    for &(node, force) in &object.state().inputs.forces {
        flow.work += force.dot(nodes[node].at - nodes[node].before) * nodes[node].free;
    }
    // A pinned node's own energy is all from its anchor.
    for node in object.state().inputs.pins.iter().map(|pin| &nodes[pin.node]) {
        let gain = 0.5 * (node.velocity - node.velocity_before).dot(node.velocity + node.velocity_before);
        flow.work += node.mass * (gain - context.gravity.dot(node.at - node.before));
    }
    if let Some(rope) = object.as_rope() {
        flow.work += half_of_work(rope, substep);
        flow += of_shape_springs(rope, substep);
        let damped = if rope.physics.spring_damping > 0.0 { &rope.links[..] } else { &[] };
        for (i, link) in damped.iter().enumerate().filter(|(_, link)| link.intact) {
            let [now, before] = [link.stretch, link.stretch_before].map(|stretch| rope.acting(stretch));
            // A slack link pulls on nothing, so its spring trades energy with its damper alone. That goes both ways,
            // since a solve may leave a slack link a little too long.
            let force = match link.tension {
                0.0 => -0.5 * rope.physics.stiffness * (now + before),
                _ => rope.physics.spring_damping * (now - before) * rate,
            };
            flow.damping += force * (now - before) / rope.share_of(i, substep.to);
        }
    }
    flow
}

/// What the dampers of `shape_hz` took, and the work of the root as it turned the springs or moved against the dampers.
fn of_shape_springs(rope: &Rope, substep: Substep) -> Flow {
    let mut flow = Flow::default();
    for (spring, ends) in rope.shaping.springs.iter().zip(rope.nodes.windows(2)) {
        let (before, target) = (ends[1].before - ends[0].before, spring.target.between(substep.from, substep.to));
        let [was, now] = [before - target.from, ends[1].at - ends[0].at - target.to];
        let damper = (now - was) * (spring.damping / substep.seconds);
        let [first, second] = [ends[0], ends[1]].map(|node| (node.at - node.before) * (1.0 - node.free));
        flow.damping += damper.dot(now - was);
        flow.work +=
            damper.dot(second - first) - (damper + (was + now) * (0.5 * spring.stiffness)).dot(target.travel());
        if substep.from == 0.0 {
            // The account took the springs as turned already when it was opened for this step.
            let ahead = before - spring.target.to;
            flow.work -= 0.5 * spring.stiffness * (ahead.dot(ahead) - was.dot(was));
        }
    }
    flow
}

/// Takes all that a projection does to some objects' energy of motion and height as lost to contacts.
pub fn of_contacts(objects: &mut Objects, group: &[usize], context: &StepContext, project: impl FnOnce(&mut Objects)) {
    if objects.get(group[0]).state().flow.is_none() {
        return project(objects);
    }
    let energy = |objects: &Objects| {
        let nodes = group.iter().flat_map(|&object| objects.get(object).places());
        let per_mass =
            |node: &Node| 0.5 * node.velocity.dot(node.velocity) - context.gravity.dot(node.at - node.before);
        nodes.map(|node| node.mass * per_mass(node)).sum::<f64>()
    };
    let before = energy(objects);
    project(objects);
    let contacts = before - energy(objects);
    enter(objects, group[0], |_| Flow { contacts, ..Flow::default() });
}
