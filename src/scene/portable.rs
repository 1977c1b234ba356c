//! A preset as the `Portable` solver can carry it.

use super::{Preset, Weight};
use crate::params::{Reeling, Solver};

impl Preset {
    /// The preset with every rope on the `Portable` solver, and without what that cannot carry.
    ///
    /// Bodies, attachments, zones, loose weights and variants go. A player that hangs on a rope becomes a weight.
    /// Drivers and the take stay, unless the take handles something that went.
    pub fn as_portable(&self) -> Self {
        let mut preset = self.without_variants();
        let Self { physics, scene, .. } = &mut preset;
        (physics.solver, physics.self_collision, physics.reeling) = (Solver::Portable, false, Reeling::Scale);
        (physics.stretch_limit_percent, physics.max_bend_degrees, physics.reel_force) = (None, None, None);
        for own in scene.ropes.iter_mut().map(|rope| &mut rope.physics) {
            (own.solver, own.reeling) = (None, None);
            (own.stretch_limit_percent, own.max_bend_degrees, own.reel_force) = (None, None, None);
        }
        (scene.bodies, scene.attachments, scene.zones) = Default::default();
        scene.weights.retain(|weight| weight.holds.is_some());
        if let Some(player) = scene.remove_player()
            && let Some((mass, node)) = player.mass.zip(player.holds)
        {
            let radius = 0.5 * player.size.x.min(player.size.y);
            scene.weights.push(Weight { drag: player.drag, ..Weight::holding(mass, radius, node) });
        }
        if preset.validate().is_err() {
            preset.take = None;
        }
        preset
    }
}
