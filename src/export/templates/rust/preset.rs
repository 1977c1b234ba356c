//! A rope tuned in ropelab. To change it, change the preset and export again.

use ropelab::{__NAMES__};

/// The tuning alone, for ropes that the game makes itself.
#[rustfmt::skip]
#[allow(clippy::approx_constant)]
pub fn physics() -> Physics {
    let mut physics = Physics::default();
    __PHYSICS__
    physics
}

/// The tuning with its scene.
#[rustfmt::skip]
#[allow(dead_code, clippy::approx_constant)]
pub fn preset() -> Preset {
    let mut preset = Preset::new(physics(), Scene::default());
    __PRESET__
    preset
}
