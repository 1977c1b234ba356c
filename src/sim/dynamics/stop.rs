//! The stop that `stretch_limit_percent` puts in each link.
//!
//! A stop is about as stiff as a 16 mm steel cable, with so much damping that nothing bounces off it. Its force
//! levels off once it has given a little way, so a link that starts far past it is drawn in and not fired.

use super::rope::Rope;
use crate::params::Solver;
use crate::sim::tolerance::{SHORT_LINK, Scale};

/// The force in N that would double a stop's length, so that a rope's stops give alike at any node count.
const MODULUS: f64 = 2e7;
/// The share of a link's length over which the stop's force grows. More draws an overlong link in faster.
const GIVE: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    /// The stretch at which the link meets the stop, in px.
    pub stretch: f64,
    /// The depth at which the stop's force levels off.
    pub give: f64,
    /// In N/m.
    pub stiffness: f64,
}

impl Stop {
    /// Its damping over its stiffness. Less lets a heavy load bounce, and more makes `Fine` work harder in the shock.
    pub const DAMPING_SECONDS: f64 = 0.05;

    /// How far a link of this stretch is past the stop.
    pub fn depth(self, stretch: f64) -> f64 {
        (stretch - self.stretch).max(0.0)
    }

    pub fn energy(self, stretch: f64) -> f64 {
        let depth = self.depth(stretch);
        let given = depth.min(self.give);
        self.stiffness * given * (depth - 0.5 * given)
    }
}

impl Rope {
    /// A link's stop, a share of the way through this step. A rope whose equilibrium is 0 has none.
    pub fn stop(&self, link: usize, time: f64) -> Option<Stop> {
        let percent = self.physics.stretch_limit_percent?;
        let rest = self.rest_at(time) * self.share_of(link, time);
        let length = self.rest().max(Scale::of(&self.physics).px(SHORT_LINK));
        (self.physics.solver == Solver::Implicit && rest > 0.0).then(|| Stop {
            stretch: rest * percent / 100.0,
            give: GIVE * length,
            stiffness: MODULUS * self.physics.pixels_per_metre / length,
        })
    }
}
