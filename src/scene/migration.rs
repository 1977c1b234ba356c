//! Spells out what the tuning of an older file meant. Presets, links, drafts and saved worlds all come through here.

use crate::params::{Accuracy, PhysicsChanges};

/// Gives a tuning of any format version the keys whose defaults have changed since, at their old values.
pub(crate) fn migrate_physics(version: u32, mut written: PhysicsChanges) -> PhysicsChanges {
    if version < 3 {
        written.accuracy.get_or_insert(Accuracy::Fast);
        written.spring_equilibrium.get_or_insert(20.0);
    }
    written
}
