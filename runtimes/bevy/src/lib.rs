//! Ropes that were tuned in ropelab, for Bevy.
//!
//! Add [`RopePlugin`], and spawn a [`Rope`] or a whole [`RopeScene`] with a material. Lengths are Bevy's units, which
//! are the preset's pixels, and y points up.

mod access;
mod asset;
mod components;
mod frames;
mod mesh;
mod placed;
mod simulation;
mod systems;

use bevy_app::{App, FixedUpdate, Plugin, PreUpdate};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;
pub use ropelab;

pub use access::{RopeWorld, Ropes};
pub use asset::RopePreset;
pub use components::{Rope, RopeEnd, RopeObstacle, RopeScene, RopeStyle, RopeTorn};

/// Loads presets, steps ropes and keeps their meshes. Add it after Bevy's `AssetPlugin`.
pub struct RopePlugin {
    schedule: InternedScheduleLabel,
}

impl RopePlugin {
    /// Steps in another schedule than `FixedUpdate`. In `PostUpdate`, ropes are drawn afresh in every frame.
    /// The solver takes steps of the preset's `step_hz` in either.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for RopePlugin {
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

/// The systems that start, step and draw ropes. Move what ropes follow before them, and read ropes after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct RopeSystems;

impl Plugin for RopePlugin {
    fn build(&self, app: &mut App) {
        let each_tick =
            (systems::start, systems::follow_ropes, systems::follow_obstacles, systems::step, mesh::draw).chain();
        app.init_asset::<RopePreset>()
            .register_asset_loader(asset::PresetLoader)
            .init_resource::<simulation::Simulations>()
            .add_message::<RopeTorn>()
            .add_observer(systems::stop::<Rope>)
            .add_observer(systems::stop::<RopeScene>)
            .add_systems(PreUpdate, systems::reload)
            .add_systems(self.schedule, each_tick.in_set(RopeSystems))
            .configure_sets(
                self.schedule,
                RopeSystems.before(TransformSystems::Propagate).before(bevy_asset::AssetEventSystems),
            );
    }
}
