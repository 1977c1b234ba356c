//! Whether the `Classic` solver can take a tuning.

use super::{Physics, Solver};

/// The most substeps that a preset may ask for.
const MAX_SUBSTEPS: u32 = 1024;

/// How near `Classic` is to blowing up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stability {
    /// Share of the stable limit that is used. At 1 or more the rope blows up.
    pub load: f64,
    /// The fewest substeps that bring `load` under 1, if any valid count does.
    pub substeps_needed: Option<u32>,
}

impl Stability {
    /// Whether the rope will stay calm.
    pub fn is_stable(&self) -> bool {
        self.load < 1.0
    }
}

impl Physics {
    /// The stability of this tuning, or `None` for a solver that has no such limit.
    pub fn stability(&self) -> Option<Stability> {
        (self.solver == Solver::Classic).then(|| Stability {
            load: self.classic_load(self.substeps),
            substeps_needed: (1..=MAX_SUBSTEPS).find(|&count| self.classic_load(count) < 1.0),
        })
    }

    /// Semi-implicit Euler holds the chain's fastest mode, in which neighbours move oppositely, while
    ///
    /// `4·k·h²/m + 2·h·(c + 4·d)/m < 4`
    ///
    /// for stiffness k, substep h, node mass m, air friction c and link damping d. Bending adds `4κ` to k.
    pub(crate) fn classic_load(&self, substeps: u32) -> f64 {
        let h = 1.0 / (self.step_hz * f64::from(substeps));
        let k = self.stiffness + 4.0 * self.kink_stiffness();
        let drag = self.air_friction + 4.0 * self.spring_damping;
        (4.0 * k * h * h + 2.0 * h * drag) / (4.0 * self.node_mass)
    }

    /// κ, in N/m: `bend_stiffness` over the square of a link's length, taken as at least 1 cm.
    /// It stops at ten times the stiffest link, past which rounding would swamp a node's mass.
    pub(crate) fn kink_stiffness(&self) -> f64 {
        self.kink_stiffness_for(self.spring_equilibrium)
    }

    /// The same for a link of any length.
    pub(crate) fn kink_stiffness_for(&self, length: f64) -> f64 {
        let metres = (length / self.pixels_per_metre).max(0.01);
        (self.bend_stiffness / (metres * metres)).min(1e9)
    }
}
