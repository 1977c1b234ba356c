//! Where energy comes from and where it goes.

use serde::{Deserialize, Serialize};

use std::ops::AddAssign;

/// Energy that has entered or left since it was last collected, in kg·px²/s².
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Flow {
    /// Work done from outside, as by anchors, obstacles and the pointer.
    pub work: f64,
    /// The rest are losses.
    pub air: f64,
    pub damping: f64,
    pub contacts: f64,
    pub tears: f64,
}

impl AddAssign for Flow {
    fn add_assign(&mut self, Self { work, air, damping, contacts, tears }: Self) {
        self.work += work;
        self.air += air;
        self.damping += damping;
        self.contacts += contacts;
        self.tears += tears;
    }
}

/// The flow of a whole world since some start. It is in J.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct EnergyAccount {
    pub at_start: f64,
    /// At the end of the latest solve. Any change since then was made from outside.
    pub after_solve: f64,
    pub flow: Flow,
}
