//! Restitution. The solve stops things dead at a contact, and this gives them back their share of speed.
//!
//! An impulse at one contact changes the speed at others, so they are solved together by sequential impulses: each in
//! turn is given the speed that it should part with, until none changes.

use crate::math::Vec2;
use crate::sim::collision::StepContext;
use crate::sim::constraints::{Contact, Timing};
use crate::sim::dynamics::{Member, Node, Objects};
use crate::sim::tolerance::GENTLE_SPEED;

/// An impact slower than gravity gives in this many steps is a landing, and does not bounce.
const LANDING_STEPS: f64 = 2.0;
/// What is being eased out of an overlap keeps no more speed than would end the overlap in this time.
const EASE_OUT_SECONDS: f64 = 1.0 / 60.0;
/// Rounds of impulses. A crate that lands flat needs about ten. What is left over is mended by the next substep.
const MAX_ROUNDS: usize = 32;
/// They stop once no speed changes by more than this share of the first round's greatest change.
const PRECISION: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
struct Impact {
    /// Its place among the contacts.
    contact: usize,
    /// The speed at which it should part.
    wanted: f64,
    /// Along the normal and across it, counting what the solve gave.
    impulse: [f64; 2],
}

#[derive(Debug, Default)]
pub struct Restitution {
    /// The island's nodes as they were committed, and the change to each one's velocity.
    nodes: Vec<Node>,
    kicks: Vec<Vec2>,
    impacts: Vec<Impact>,
    seconds: f64,
    /// What moving obstacles did in the latest impact.
    pub work: f64,
}

impl Restitution {
    /// The speeds at which a contact's halves part and slip.
    fn speeds(&self, contact: &Contact) -> Vec2 {
        contact.relative(|node| self.nodes[node].velocity + self.kicks[node]) + contact.drift / self.seconds
    }

    /// Changes one of those speeds, with an impulse that `limit` may cut down. Returns the impulse and the change.
    fn strike(&mut self, contact: &Contact, axis: usize, change: f64, limit: impl Fn(f64) -> f64) -> (f64, f64) {
        let loads = || contact.jacobian.iter().map(|term| (term.node, term.gradients[axis]));
        let inverse_mass: f64 = loads().map(|(node, load)| load.dot(load) * self.nodes[node].inverse_mass()).sum();
        let impulse = if inverse_mass > 0.0 { limit(change / inverse_mass) } else { 0.0 };
        loads().for_each(|(node, load)| self.kicks[node] += load * (impulse * self.nodes[node].inverse_mass()));
        self.work -= impulse * [contact.drift.x, contact.drift.y][axis] / self.seconds;
        (impulse, impulse * inverse_mass)
    }

    /// A link that is struck beside its pinned end would have to swing without limit.
    fn can_be_struck(&self, contact: &Contact) -> bool {
        contact.link.is_none() || contact.jacobian.iter().all(|term| self.nodes[term.node].free > 0.0)
    }

    /// Acts on committed objects. If there was an impact, returns how much of `spare` energy it used.
    pub fn apply(
        &mut self,
        contacts: &mut [Contact],
        objects: &mut Objects,
        members: &[Member],
        context: &StepContext,
        timing: Timing<f64>,
        spare: f64,
    ) -> Option<f64> {
        if !contacts.iter().any(|contact| contact.is_easing() || (contact.is_live() && contact.state.is_fresh)) {
            return None;
        }
        self.nodes.clear();
        members.iter().for_each(|member| self.nodes.extend_from_slice(objects.get(member.object).nodes()));
        self.kicks.clear();
        self.kicks.resize(self.nodes.len(), Vec2::ZERO);
        (self.seconds, self.work) = (timing.seconds, 0.0);
        let is_struck = self.find_impacts(contacts, context, timing.rate);
        self.solve_impacts(contacts);
        if !self.stop_easing(contacts, context.scale.px(GENTLE_SPEED)) && !is_struck {
            return None;
        }
        // Kicks scaled by s add `linear·s + square·s²` of energy. Links may already have passed some
        // of the impact on, so scale them to what can be spared.
        let (mut linear, mut square, spare) = (0.0, 0.0, (spare + self.work.abs()).max(0.0));
        for (node, kick) in self.nodes.iter().zip(&self.kicks) {
            linear += node.mass * node.velocity.dot(*kick);
            square += 0.5 * node.mass * kick.dot(*kick);
        }
        let scale = if linear + square <= spare {
            1.0
        } else {
            ((linear * linear + 4.0 * square * spare).sqrt() - linear) / (2.0 * square)
        };
        for member in members {
            for (node, &kick) in objects.get_mut(member.object).nodes.iter_mut().zip(&self.kicks[member.nodes()]) {
                node.velocity += kick * scale;
            }
        }
        self.work *= scale;
        Some((linear + square * scale) * scale)
    }

    /// Says whether there was any impact, since even one with no bounce is a sudden change. `rate` is the
    /// integrator's 1/τ: a force F in the solve was an impulse F·τ.
    fn find_impacts(&mut self, contacts: &mut [Contact], context: &StepContext, rate: f64) -> bool {
        let impact_of = |place, contact: &Contact, wanted| Impact {
            contact: place,
            wanted,
            impulse: (contact.force() / rate).into(),
        };
        let is_hard = |contact: &Contact| contact.state.normal_force > 0.0 && !contact.is_easing();
        let (mut is_struck, mut turns) = (false, false);
        self.impacts.clear();
        for (place, contact) in contacts.iter_mut().enumerate().filter(|(_, it)| is_hard(it) && it.state.is_fresh) {
            let closing = -(contact.relative(|node| self.nodes[node].velocity_before) + contact.drift / self.seconds).x;
            let falling = -contact.relative(|node| context.gravity * self.nodes[node].free).x;
            // The speed at the moment of impact, from v² = u² + 2as, so that no energy is made or lost.
            let speed =
                (closing * closing.abs() + 2.0 * falling * contact.separation.start_gap.max(0.0)).max(0.0).sqrt();
            if speed < context.scale.px(GENTLE_SPEED) {
                continue;
            }
            is_struck = true;
            if let Some(bounce) = contact.bounce.filter(|_| self.can_be_struck(contact)) {
                let wanted = if speed > LANDING_STEPS * falling.abs() * context.seconds { bounce * speed } else { 0.0 };
                self.impacts.push(impact_of(place, contact, wanted));
                turns |= contact.turns;
                if wanted > 0.0 {
                    contact.state.normal_force = 0.0;
                }
            }
        }
        // What a body already rests on takes its part of the blow.
        for (place, contact) in contacts.iter().enumerate().filter(|(_, it)| turns && it.turns && is_hard(it)) {
            if !contact.state.is_fresh && contact.bounce.is_some() {
                self.impacts.push(impact_of(place, contact, self.speeds(contact).x.min(0.0)));
            }
        }
        is_struck
    }

    fn solve_impacts(&mut self, contacts: &[Contact]) {
        let mut first_change = None;
        for _ in 0..MAX_ROUNDS {
            let mut greatest_change = 0.0_f64;
            for (i, axis) in (0..self.impacts.len()).flat_map(|i| [(i, 0), (i, 1)]) {
                let Impact { contact, wanted, impulse } = self.impacts[i];
                let (contact, speeds) = (&contacts[contact], self.speeds(&contacts[contact]));
                let max = (contact.friction_coefficient * impulse[0]).max(0.0);
                let (change, low, high) = [(wanted - speeds.x, 0.0, f64::INFINITY), (-speeds.y, -max, max)][axis];
                let limit = |more: f64| (impulse[axis] + more).clamp(low, high) - impulse[axis];
                let (more, change) = self.strike(contact, axis, change, limit);
                self.impacts[i].impulse[axis] += more;
                greatest_change = greatest_change.max(change.abs());
            }
            if greatest_change <= PRECISION * *first_change.get_or_insert(greatest_change) {
                break;
            }
        }
    }

    /// Being eased out of an overlap is not motion, so that speed is taken away as the overlap ends. Slowing one
    /// pair of a row speeds up the next, so it takes several rounds. Says whether anything was slowed.
    fn stop_easing(&mut self, contacts: &[Contact], gentle: f64) -> bool {
        for round in 0..MAX_ROUNDS {
            let mut slowed = false;
            for contact in contacts.iter().filter(|contact| contact.is_easing()) {
                let (separation, seconds) = (&contact.separation, self.seconds);
                let parting = contact.relative(|node| self.nodes[node].velocity).x + contact.drift.x / seconds;
                let is_own_speed = contact.state.normal_force == 0.0 && parting * seconds > 1.5 * separation.lift;
                let left = (separation.depth - separation.lift - contact.value.x).max(0.0);
                // A deep overlap is eased out more and more slowly, and the speed that it had is not the body's own.
                let max = if contact.turns { separation.lift / seconds } else { f64::INFINITY };
                let excess = self.speeds(contact).x - (left / EASE_OUT_SECONDS.max(seconds)).min(max);
                if !is_own_speed
                    && excess >= if round == 0 { gentle } else { 0.1 * gentle }
                    && self.can_be_struck(contact)
                {
                    self.strike(contact, 0, -excess, |all| all);
                    slowed = true;
                }
            }
            if !slowed {
                return round > 0;
            }
        }
        true
    }
}
