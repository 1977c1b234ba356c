//! A world's energy, and where it has come from and gone.

use super::stepping::World;
use crate::sim::dynamics::{Flow, Object};

/// Energy in joules, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Energy {
    /// Of motion.
    pub kinetic: f64,
    /// Of height above the floor, or without one above a level that is fixed at the start.
    pub gravitational: f64,
    /// Stored in links and joints. A node has half of each link beside it.
    pub spring: f64,
}

impl Energy {
    /// All kinds together.
    pub fn total(&self) -> f64 {
        self.kinetic + self.gravitational + self.spring
    }
}

impl std::iter::Sum for Energy {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            kinetic: sum.kinetic + part.kinetic,
            gravitational: sum.gravitational + part.gravitational,
            spring: sum.spring + part.spring,
        })
    }
}

/// The energy that has entered and left a world, in joules. The work less the losses is the change in its total.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EnergyFlow {
    /// By anchors, drivers, moving obstacles, the pointer, the player, wind, reeling, retuning and a game's own calls.
    pub work_done: f64,
    /// To `air_friction` and `drag`.
    pub lost_to_air: f64,
    /// To `spring_damping` and the stretch limit.
    pub lost_to_damping: f64,
    /// To impacts and sliding friction.
    pub lost_to_contacts: f64,
    /// The energy that links stored when they tore or were cut.
    pub lost_to_tears: f64,
    /// The remainder, which no force explains. It is below 0 if the solver made energy.
    pub lost_to_solver: f64,
}

impl World {
    /// The energy of every rope, weight and body, and of a player with a mass. A player that is alone with the strands
    /// that it wears is left out.
    pub fn energy(&self) -> Energy {
        self.space.objects_with_energy().map(|object| self.energies(object).sum::<Energy>()).sum()
    }

    pub(super) fn energies<'a>(&self, object: Object<'a>) -> impl ExactSizeIterator<Item = Energy> + Clone + use<'a> {
        self.space.energies(object).map(|[kinetic, gravitational, spring]| Energy { kinetic, gravitational, spring })
    }

    /// Starts measuring [`World::energy_flow`] from now. It makes steps slower, and changes nothing in them.
    pub fn measure_energy_flow(&mut self) {
        self.space.open_energy_account();
    }

    /// Where energy has come from and gone since [`World::measure_energy_flow`], if that was called.
    pub fn energy_flow(&self) -> Option<EnergyFlow> {
        let (account, energy) = self.space.energy_account()?;
        let Flow { work, air, damping, contacts, tears } = account.flow;
        // A slack link's length error is charged to its damper. What the damper never took back, the solver did.
        let damping = damping.max(0.0);
        Some(EnergyFlow {
            work_done: work,
            lost_to_air: air,
            lost_to_damping: damping,
            lost_to_contacts: contacts,
            lost_to_tears: tears,
            lost_to_solver: account.at_start + work - air - damping - contacts - tears - energy,
        })
    }
}
