//! Measures the energy that the integrator took in a stage, for one object or for four in vector lanes.
//!
//! Let u be a node's velocity or a link's stretch s, at the start of the stage before, at the start of this one and at
//! its end. With w the ratio of the two stages' lengths, a linear vibration of any frequency loses exactly
//!
//! ```text
//! κ·(½m|Δv|² + ½k·Δs²)        Δu = u₂ − u₁ − w(u₁ − u₀)
//! ```
//!
//! κ is 1 for backward Euler, where w = 0; ½ for BDF2; and 3 − 2√2 for both stages of TR-BDF2 together. That needs no
//! knowledge of the forces, so drag, damping and work done from outside are not mistaken for error.

use std::f64::consts::SQRT_2;

use crate::math::{Real, Vector};
use crate::params::Spring;
use crate::sim::constraints::{Losses, Timing, TrialLink, TrialNode};
use crate::sim::dynamics::Object;
use crate::sim::tolerance::{SHORT_LINK, Scale};

/// Backward Euler is used once after a sudden change and not at every step, so its loss counts for only this much.
const RESTART_WEIGHT: f64 = 0.04;
/// The share by which a peak may be wrong, when it is close to a limit.
const PEAK_PRECISION: f64 = 0.01;

/// What a part did, as far as its accuracy goes.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub losses: Losses,
    /// Kinetic and spring energy.
    pub free_energy: f64,
    /// The energy that, put into the stretch of a rope, would tear or break something.
    pub energy_to_break: f64,
}

impl Outcome {
    /// Of a part that could not be solved.
    pub const UNKNOWN: Self = Self {
        losses: Losses { integrator: 0.0, impacts: 0.0, landings: 0.0, friction: 0.0 },
        free_energy: 1.0,
        energy_to_break: f64::INFINITY,
    };
}

/// The terms of the measure, for one method.
#[derive(Clone, Copy, Default)]
pub struct Measure<R> {
    /// w and κ
    ratio: R,
    weight: R,
    /// A taut link is also a sideways spring of stiffness `tension/length`. One that turns far is no linear vibration,
    /// and loses about this many times what that spring would.
    turning_weight: R,
}

impl<R: Real> Measure<R> {
    /// For one stage of BDF2, or of backward Euler where `ratio` is 0.
    #[inline(always)]
    pub fn of_one_stage(ratio: R) -> Self {
        let choose = |bdf2: f64, restart: f64| R::default().if_below(ratio, R::splat(bdf2), R::splat(restart));
        Self { ratio, weight: choose(0.5, RESTART_WEIGHT), turning_weight: choose(0.3, 0.0) }
    }

    /// For the second stage of TR-BDF2.
    pub fn of_two_stages() -> Self {
        Self { ratio: R::splat(0.5 * SQRT_2), weight: R::splat(3.0 - 2.0 * SQRT_2), turning_weight: R::splat(10.0) }
    }

    #[inline(always)]
    pub fn gather(of_lane: impl Fn(usize) -> Measure<f64>) -> Self {
        Self {
            ratio: R::gather(|lane| of_lane(lane).ratio),
            weight: R::gather(|lane| of_lane(lane).weight),
            turning_weight: R::gather(|lane| of_lane(lane).turning_weight),
        }
    }

    /// What the integrator took from each lane's object in a trial, and what the air and the dampers took.
    #[inline(always)]
    pub fn losses<const N: usize>(
        &self,
        objects: [Object; N],
        timing: &Timing<R>,
        points: &[TrialNode<R>],
        spans: &[TrialLink<R>],
    ) -> [R; 2] {
        let (zero, physics) = (R::default(), objects.map(Object::physics));
        let (nodes, links) =
            (objects.map(|it| &it.nodes()[..points.len()]), objects.map(|it| &it.links()[..spans.len()]));
        let min = R::gather(|l| if physics[l].spring == Spring::Elastic { 0.0 } else { f64::NEG_INFINITY });
        let short_link = R::splat(Scale::of(physics[0]).px(SHORT_LINK));
        let (mut kinetic, mut speeds) = (zero, zero);
        for (i, point) in points.iter().enumerate() {
            let (velocity, end) = (Vector::gather(|l| nodes[l][i].velocity), (point.at - point.base) * timing.rate);
            let delta = end - velocity - (velocity - Vector::gather(|l| nodes[l][i].velocity_before)) * self.ratio;
            kinetic = kinetic + point.mass * point.free * delta.dot(delta);
            speeds = speeds + point.free * end.dot(end);
        }
        let (mut stored, mut sideways, mut stretching, mut behind) = (zero, zero, zero, Vector::default());
        for (i, point) in points.iter().enumerate() {
            let ahead = point.travel() - (point.from - Vector::gather(|l| nodes[l][i].before)) * self.ratio;
            if let Some(span) = spans.get(i.wrapping_sub(1)) {
                let (from, before) = (span.stretch_from.at_least(min), R::gather(|l| links[l][i - 1].stretch_before));
                let change = span.stretch.at_least(min) - from;
                let delta = change - (from - before.at_least(min)) * self.ratio;
                let turn = ((ahead - behind).dot(ahead - behind) - delta * delta).at_least(zero);
                (stored, stretching) = (stored + delta * delta, stretching + change * change);
                sideways = sideways + span.tension.abs() / span.length.at_least(short_link) * turn;
            }
            behind = ahead;
        }
        let energy = kinetic + stored * R::gather(|l| physics[l].stiffness) + self.turning_weight * sideways;
        let in_air = if objects[0].state().inputs.ambient.is_empty() {
            speeds * R::gather(|l| physics[l].air_friction) * timing.seconds
        } else {
            let ambients = objects.map(|object| &object.state().inputs.ambient[..points.len()]);
            points.iter().enumerate().fold(zero, |sum, (i, point)| {
                let past_air = (point.at - point.base) * timing.rate - Vector::gather(|l| ambients[l][i].flow);
                sum + past_air.dot(past_air) * (R::gather(|l| ambients[l][i].drag) * point.free * timing.seconds)
            })
        };
        [
            energy * self.weight * R::splat(0.5),
            in_air + stretching * R::gather(|l| physics[l].spring_damping) / timing.seconds,
        ]
    }
}

/// The energy that, put into an object's stretch, would take its greatest tension to `strength` or to its own limit.
/// A rope of stiffness k in all stores `T²/2k`.
pub fn energy_to_break(object: Object, tension: f64, strength: f64) -> f64 {
    let Some(rope) = object.as_rope().filter(|rope| !rope.links.is_empty()) else { return f64::INFINITY };
    let (strength, stiffness) = (strength.min(rope.strength()), rope.physics.stiffness / rope.links.len() as f64);
    (strength * strength - tension * tension).max(2.0 * PEAK_PRECISION * tension * tension) / (2.0 * stiffness)
}
