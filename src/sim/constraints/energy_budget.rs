//! The energy budget: a substep is refused if it makes energy that nothing paid for.

use super::link::LENGTH_TOLERANCE;
use super::trial::{Totals, TrialLink, TrialNode};
use crate::math::Real;
use crate::sim::collision::When;
use crate::sim::dynamics::Object;
use crate::sim::tolerance::{ROUNDING, SHORT_LINK, WAVER_HEIGHT};

/// Forces are known only at the ends of a substep, so their work is allowed this much over.
pub const WORK_MARGIN: f64 = 1.5;
/// BDF2's energy wavers. Up to this share of the free (kinetic and spring) energy may be lost and then come back.
const WAVER: f64 = 0.05;
/// Headroom above that, and above [`WAVER_HEIGHT`], fades by this factor a substep, so that it lasts through the turn of a swing.
const FADE: f64 = 0.98;

/// The energy that a substep lost, by cause.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    /// To the method of integration, and so to error.
    pub integrator: f64,
    pub impacts: f64,
    /// The part of that which went in landing on something.
    pub landings: f64,
    /// To friction of every kind: surfaces, the air and dampers.
    pub friction: f64,
}

/// The energy account of an island over one substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct EnergyBudget {
    /// Energy gained.
    pub gain: f64,
    /// The most that drivers, wind, the pointer and reeling can have put in.
    pub work: f64,
    headroom: f64,
    max_headroom: f64,
    /// What rounding may have added to the gain, and to a length.
    rounding: f64,
    length_rounding: f64,
}

impl EnergyBudget {
    /// Enters a rope or a body, from one lane of its trial.
    #[inline]
    pub fn enter<R: Real>(
        &mut self,
        object: Object,
        totals: Totals<f64>,
        points: &[TrialNode<R>],
        spans: &[TrialLink<R>],
        lane: usize,
        When { context, substep }: When,
    ) {
        let (nodes, state) = (object.nodes(), object.state());
        let (physics, links) = (object.physics(), object.links().len() as f64);
        let weight = state.bulk.total_mass * (context.gravity.x.abs() + context.gravity.y.abs());
        let (centimetre, rounding) = (context.scale.px(SHORT_LINK), context.scale.px(ROUNDING));
        let length_error = links * LENGTH_TOLERANCE * object.rest_at(1.0).max(centimetre);
        self.gain += totals.gain;
        self.headroom += state.warm.headroom;
        self.max_headroom +=
            context.scale.px(WAVER_HEIGHT) * weight + totals.top_tension * length_error + totals.hidden;
        self.rounding += rounding * (weight + state.bulk.total_mass * centimetre);
        self.length_rounding = rounding;
        self.allow_for(totals.free_energy, (physics.stiffness + physics.spring_damping / substep.seconds) * links);

        let mut work = 0.0;
        for &pin in state.inputs.pins.iter().filter(|pin| pin.to != nodes[pin.node].step_start) {
            let travel = pin.at(nodes, substep) - nodes[pin.node].at;
            for (link, sign) in [(pin.node.wrapping_sub(1), 1.0), (pin.node, -1.0)] {
                if object.is_linked(link) {
                    let was = (nodes[link + 1].at - nodes[link].at).direction().unwrap_or_default();
                    let now =
                        (points[link + 1].at.lane(lane) - points[link].at.lane(lane)).direction().unwrap_or_default();
                    let [before, after] = [was * object.links()[link].tension, now * spans[link].tension.lane(lane)];
                    work += (sign * before.dot(travel)).max(sign * after.dot(travel)).max(0.0);
                }
            }
        }
        if object.as_rope().is_some_and(|rope| rope.reel.scale != rope.reel.scale_before) {
            let taken_in = object.rest_at(substep.from) - object.rest_at(substep.to);
            for (i, link) in object.links().iter().enumerate() {
                work += (taken_in * link.tension).max(taken_in * spans[i].tension.lane(lane)).max(0.0);
            }
        }
        for &(node, force) in &state.inputs.forces {
            work += force.dot(points[node].travel().lane(lane)).max(0.0);
        }
        // Drag's power on a node, c·(wind − v)·v, is greatest at half the wind's speed.
        let drag = (links + 1.0) * physics.air_friction + state.bulk.drags.iter().map(|(_, drag)| drag).sum::<f64>();
        if state.inputs.ambient.is_empty() {
            work += substep.seconds * drag * context.wind.dot(context.wind) / 4.0;
        }
        for (i, (ambient, point)) in state.inputs.ambient.iter().zip(points).enumerate() {
            let by_flow = substep.seconds * ambient.drag * ambient.flow.dot(ambient.flow) / 4.0;
            let travel = point.travel().lane(lane) * point.free.lane(lane);
            // The weight that `gravity_scale` adds or takes away counts as height, as the rest of the weight does.
            let fall = context.gravity.dot(travel) * state.bulk.extra_weights.get(i).unwrap_or(&0.0);
            self.gain -= fall;
            // A spring's drag is taken at half the mean speed, which errs on the side of more work.
            work += by_flow + (ambient.lift_at(travel * (0.5 / substep.seconds)).dot(travel) - fall).max(0.0);
        }
        self.work += WORK_MARGIN * work;
    }

    /// Widens the margins for some kinetic or stored energy, held by springs of this total stiffness.
    #[inline]
    pub fn allow_for(&mut self, free_energy: f64, stiffness: f64) {
        self.max_headroom += WAVER * free_energy;
        self.rounding += 1e-9 * free_energy + self.length_rounding * self.length_rounding * stiffness;
    }

    /// Lets this much more energy be gained, but leaves none of it over for a bounce or a later substep.
    pub fn excuse(&mut self, energy: f64) {
        self.rounding += energy;
    }

    /// How much more energy could have been gained. Negative or NaN if too much was.
    pub fn spare(&self) -> f64 {
        self.headroom + self.work - self.gain
    }

    pub fn balances(&self) -> bool {
        self.spare() + self.rounding >= 0.0 && self.rounding.is_finite()
    }

    /// The headroom to carry on. It only ever comes from losses, so energy never passes its start.
    pub fn headroom_left(&self) -> f64 {
        self.spare().min(self.max_headroom.max(FADE * self.headroom)).max(0.0)
    }
}
