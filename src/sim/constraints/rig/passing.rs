//! Takes a node through an eye.
//!
//! A node that reaches an eye leaves along the other strand. A smooth eye turns it without taking its energy, which
//! is an elastic collision with whatever carries the eye. That is a reflection of the two, in the plane that halves
//! the turn. It is applied to their past, as if the node had come along the new strand all the time, so the
//! integrator sees smooth motion and stays second order.

use super::eye::{AHEAD, BEHIND, SHORT, TrialEye, TrialStrand, far_place, neighbour, place_on_link};
use crate::math::Vec2;
use crate::sim::constraints::constraint::Island;
use crate::sim::constraints::energy_budget::{EnergyBudget, WORK_MARGIN};
use crate::sim::constraints::trial::Trial;
use crate::sim::dynamics::{Member, Node, Objects};
use crate::sim::tolerance::STANDARD_GRAVITY;

/// A node that goes to and fro through an eye this often in one try is resting in it.
const MAX_REVERSALS: u32 = 2;
/// A turn of less than this, in radians, has no plane.
const STRAIGHT: f64 = 1e-6;

/// What the reflections of this try have added to a node's past.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kick {
    /// Numbered within the island.
    pub node: usize,
    /// To x, v and v̂, in the integrator's symbols.
    from: Vec2,
    pub velocity: Vec2,
    heading: Vec2,
}

#[derive(Debug, Default)]
pub struct Passing {
    pub kicks: Vec<Kick>,
    /// The most energy that they can have added.
    energy: f64,
}

/// Whether a node can go through an eye: it is bare rope between two straight links, and nothing holds it.
fn is_passable(island: &Island, trial: &Trial, eye: &TrialEye, side: usize) -> bool {
    let (member, node) = (&island.members[eye.member], eye.link + side);
    let (rope, i) = (island.objects.get(member.object), node - member.first);
    rope.is_linked(i.wrapping_sub(1))
        && rope.is_linked(i)
        && rope.state().path.bends_of(i + side - 1).is_empty()
        && trial.points[node].free > 0.0
        && !rope.is_weight(i)
        && rope.state().bulk.box_collider.is_none_or(|collider| collider.node != i)
        && rope.attached_at(i).next().is_none()
}

/// Whether an eye must stop at the far end of a strand.
pub fn stops(island: &Island, trial: &Trial, eyes: &[TrialEye], i: usize, side: usize) -> bool {
    neighbour(eyes, i, side).is_some()
        || eyes[i].passes.1 >= MAX_REVERSALS
        || !is_passable(island, trial, &eyes[i], side)
}

/// A strand's length at the trial's guess. It is below 0 if its far point has gone past the eye.
pub fn signed_length(eyes: &[TrialEye], i: usize, side: usize, trial: &Trial) -> f64 {
    let strand = &eyes[i].strands[side];
    if strand.closed {
        0.0
    } else {
        strand.direction.dot(far_place(eyes, i, side).at(trial) - eyes[i].place.at(trial) - strand.overlooked)
    }
}

/// A ring that joins two slides is no object's node.
fn state_of<'a>(island: &Island<'a>, node: usize) -> Option<&'a Node> {
    let member = Member::of(island.members, node);
    island.objects.get(member.object).nodes().get(node - member.first)
}

impl Passing {
    pub fn clear(&mut self) {
        self.kicks.clear();
        self.energy = 0.0;
    }

    /// Takes through every node that the trial has past an eye, and says whether there was any.
    pub fn follow(&mut self, eyes: &mut [TrialEye], island: &Island, trial: &mut Trial) -> bool {
        let overshoot = |eyes: &[TrialEye], i, side, trial: &Trial| {
            Some(-signed_length(eyes, i, side, trial))
                .filter(|&over| over > 0.0 && !stops(island, trial, eyes, i, side))
        };
        if !(0..eyes.len()).any(|i| [BEHIND, AHEAD].iter().any(|&side| overshoot(eyes, i, side, trial).is_some())) {
            return false;
        }
        for i in 0..eyes.len() {
            let place = place_on_link(eyes, i, |eye, side| signed_length(eyes, eye, side, trial));
            eyes[i].slid = Some(place - eyes[i].origin);
        }
        // Of several eyes on a link, the nearest to a node takes it first.
        for (i, side) in (0..eyes.len()).map(|i| (i, BEHIND)).chain((0..eyes.len()).rev().map(|i| (i, AHEAD))) {
            let mut over = overshoot(eyes, i, side, trial).unwrap_or(0.0);
            while over > 0.0 && !stops(island, trial, eyes, i, side) {
                over -= self.pass(eyes, i, side, over, island, trial);
            }
        }
        true
    }

    /// Puts the node on one side of an eye `over` px along the other strand. Returns the length of the link beyond.
    fn pass(
        &mut self,
        eyes: &mut [TrialEye],
        i: usize,
        side: usize,
        over: f64,
        island: &Island,
        trial: &mut Trial,
    ) -> f64 {
        let (eye, back) = (eyes[i], 1 - side);
        let (node, onward) = (eye.link + side, eye.strands[back].direction);
        let (short, new_link) = (SHORT * eye.material.link_length, node + side - 1);
        let left_behind = neighbour(eyes, i, back);
        eyes[i].link = new_link;
        let beyond = far_place(eyes, i, side).at(trial) - trial.points[node].at.plain();

        self.reflect(node, &eye, onward + eye.strands[side].direction, island, trial);
        trial.points[node].at = (eye.place.at(trial) + onward * over).into();
        trial.set_detour(node, eye.start.at);
        for link in [node - 1, node] {
            trial.spans[link].measure(trial.points[link].at, trial.points[link + 1].at);
        }

        eyes[i].strands[back] = TrialStrand::open(onward, over.max(short));
        eyes[i].strands[side] = match neighbour(eyes, i, side) {
            Some(other) => eyes[other].strands[back].reversed(),
            None => {
                let direction = beyond.direction().unwrap_or(eye.strands[side].direction);
                TrialStrand::open(direction, (beyond.length() - over).max(short))
            }
        };
        if let Some(other) = left_behind {
            eyes[other].strands[side] = TrialStrand::open(-onward, short);
        }
        eyes[i].passes = (Some(side), eye.passes.1 + u32::from(eye.passes.0 == Some(back)));
        beyond.length()
    }

    /// Reflects the past of a node and of an eye's carrier.
    ///
    /// A carrier that bears more than its own weight is held by something, such as an axle or another rope. It counts
    /// as having the mass that would weigh that much, or it would be knocked against what holds it.
    fn reflect(&mut self, node: usize, eye: &TrialEye, normal: Vec2, island: &Island, trial: &mut Trial) {
        let carrier = eye.place.first_node();
        if normal.length() < STRAIGHT || carrier.is_some_and(|node| state_of(island, node).is_none()) {
            return;
        }
        let borne = (eye.start.strands[BEHIND].pull + eye.start.strands[AHEAD].pull).length();
        let weight = carrier.map_or(0.0, |node| trial.points[node].mass * trial.scale.px(STANDARD_GRAVITY));
        let mobility = |other: usize| if other != node && borne > weight { weight / borne } else { 1.0 };
        let (eye, carry, rate) = (eye.place.linearise(trial), trial.timing.carry, trial.timing.rate);
        let gradient = || eye.loads(-normal).chain([(node, normal)]);
        // How far the node is from the plane through the eye, and how fast that changes, for each part of the past.
        let offset = normal.dot(trial.points[node].at.plain() - eye.at);
        let (mut from, mut base, mut speed, mut heading, mut inverse_mass) = (offset, offset, 0.0, 0.0, 0.0);
        for (node, slope) in gradient() {
            let (point, kick) = (&trial.points[node], *self.kick_of(node));
            let Node { velocity, velocity_before, .. } = state_of(island, node).copied().unwrap_or_default();
            from += slope.dot(kick.from - point.travel().plain());
            base += slope.dot((point.base - point.at).plain());
            speed += slope.dot(velocity + kick.velocity);
            heading += slope.dot(velocity + (velocity - velocity_before) * carry + kick.heading);
            inverse_mass += slope.dot(slope) * mobility(node) * point.free / point.mass;
        }
        for (node, slope) in gradient() {
            let point = &mut trial.points[node];
            let share = slope * (-2.0 * mobility(node) * point.free / (point.mass * inverse_mass));
            point.base = point.base + (share * base).into();
            point.force = point.force + (share * (heading * rate * point.mass)).into();
            let kick = self.kick_of(node);
            (kick.from, kick.heading) = (kick.from + share * from, kick.heading + share * heading);
            kick.velocity += share * speed;
        }
        // Gravity acts as if the node had taken its new way from the start, and an anchor that moves the eye does work.
        let gained = |kick: &Kick| {
            let velocity = state_of(island, kick.node).map_or(Vec2::ZERO, |node| node.velocity);
            let kinetic = kick.velocity.dot(velocity + kick.velocity * 0.5);
            trial.points[kick.node].mass * (kinetic + island.context.gravity.dot(kick.from).abs())
        };
        self.energy = self.kicks.iter().map(gained).sum::<f64>().max(0.0);
    }

    fn kick_of(&mut self, node: usize) -> &mut Kick {
        let place = self.kicks.binary_search_by_key(&node, |kick| kick.node).unwrap_or_else(|place| {
            self.kicks.insert(place, Kick { node, ..Kick::default() });
            place
        });
        &mut self.kicks[place]
    }

    pub fn account(&self, budget: &mut EnergyBudget) {
        budget.work += WORK_MARGIN * self.energy;
    }

    /// The energy that `Fine` would take the kicks to have lost, though they lose none.
    pub fn seeming_loss(&self, trial: &Trial) -> f64 {
        let seconds = trial.timing.seconds;
        let of_kick = |kick: &Kick| {
            let point = &trial.points[kick.node];
            let stiffness = if point.free > 0.0 { trial.sideways_stiffness(kick.node) } else { 0.0 };
            stiffness * seconds * seconds * kick.velocity.dot(kick.velocity)
        };
        self.kicks.iter().map(of_kick).sum()
    }

    /// Reflects the past that the integrator has just committed.
    pub fn commit(&self, objects: &mut Objects, members: &[Member]) {
        for kick in &self.kicks {
            let member = Member::of(members, kick.node);
            let node = &mut objects.get_mut(member.object).nodes[kick.node - member.first];
            (node.before, node.velocity_before) = (node.before + kick.from, node.velocity_before + kick.velocity);
        }
    }
}
