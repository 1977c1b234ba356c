//! Measures the energy that air, dampers, anchors and reeling give to one object or take from it in a substep.
//!
//! Every solver but `Follow` calls [`before_commit`] and [`after_commit`]. Each adds half of the work of the forces as
//! they then are, which is the trapezoid rule. Air and dampers are taken at the substep's mean speed.

use crate::math::Vec2;
use crate::sim::collision::{StepContext, When};
use crate::sim::dynamics::{Flow, Node, Object, Objects, Rope};
use crate::sim::substep::Substep;

#[inline(always)]
pub fn before_commit(objects: &mut Objects, object: usize, substep: Substep) {
    enter(objects, object, |object| {
        let work = object.as_rope().map_or(0.0, |rope| half_of_work(rope, substep));
        Flow { work, ..Flow::default() }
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
    let drags = (0..nodes.len()).map(|node| (node, object.physics().air_friction));
    for (node, drag) in drags.chain(object.state().bulk.drags.iter().copied()).filter(|&(i, _)| nodes[i].free > 0.0) {
        // No wind blows on a body's turn.
        let wind = if node < object.places().len() { context.wind * seconds } else { Vec2::ZERO };
        let past_air = nodes[node].at - nodes[node].before - wind;
        flow.air += drag * past_air.dot(past_air) * rate;
        flow.work -= drag * past_air.dot(wind) * rate;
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
