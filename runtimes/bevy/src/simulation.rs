//! The worlds: one for the ropes of each preset, and one for each scene.

use std::collections::BTreeMap;

use bevy_asset::AssetId;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{DAffine2, Vec2};
use ropelab::{Event, Overrides, Preset, RopeId, RopeView, Scene, SimError};

use crate::asset::RopePreset;
use crate::components::RopeTorn;
use crate::frames::FLIP;
use crate::placed::{PlacedObstacle, PlacedRope};

/// Names a world.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub preset: AssetId<RopePreset>,
    /// The entity whose scene it is. `None` for the world that a preset's ropes share.
    pub scene: Option<Entity>,
}

pub struct Simulation {
    pub world: ropelab::World,
    pub game_from_world: DAffine2,
    /// Empty in a scene's world.
    pub ropes: BTreeMap<Entity, PlacedRope>,
    pub obstacles: BTreeMap<Entity, PlacedObstacle>,
    /// New ropes that are to be settled, once the world has its obstacles.
    pub unsettled: Vec<RopeId>,
    /// Whether the latest step failed, which has been logged.
    pub has_failed: bool,
    layout: Scene,
}

/// A preset's scene without any of its tuning.
fn layout_of(preset: &Preset) -> Scene {
    let mut scene = preset.scene.clone();
    scene.ropes.iter_mut().for_each(|rope| rope.physics = Overrides::default());
    scene
}

impl Simulation {
    pub fn new(world: ropelab::World, preset: &Preset) -> Self {
        let (ropes, obstacles, unsettled) = Default::default();
        Self { world, game_from_world: FLIP, ropes, obstacles, unsettled, has_failed: false, layout: layout_of(preset) }
    }

    /// Takes a changed preset's tuning. False if it has to start again instead.
    pub fn retune(&mut self, preset: &Preset) -> bool {
        !self.has_failed && self.layout == layout_of(preset) && self.take_tuning(preset).is_ok()
    }

    fn take_tuning(&mut self, preset: &Preset) -> Result<(), SimError> {
        for rope in self.ropes.values() {
            let material = preset.physics.with(&preset.scene.ropes[rope.index].physics).material();
            self.world.set_material(rope.id, &material)?;
        }
        self.world.retune(preset)
    }

    /// An entity's own rope, or every rope if this is its scene.
    pub fn ropes_of(&self, entity: Entity) -> impl Iterator<Item = RopeView<'_>> + Clone {
        let own = self.ropes.get(&entity).and_then(|rope| self.world.rope(rope.id).ok());
        own.into_iter().chain(self.ropes.is_empty().then(|| self.world.ropes()).into_iter().flatten())
    }

    pub fn to_game(&self, point: ropelab::Vec2) -> Vec2 {
        self.game_from_world.transform_point2(point.into()).as_vec2()
    }

    /// The tears of the latest tick.
    pub fn tears(&self, key: Key) -> impl Iterator<Item = RopeTorn> {
        self.world.events().iter().filter_map(move |event| {
            let &Event::Torn { rope, link, at, cause, .. } = event else { return None };
            let entity = key.scene.or_else(|| Some(*self.ropes.iter().find(|(_, placed)| placed.id == rope)?.0))?;
            Some(RopeTorn { entity, rope, link, at: self.to_game(at), cause })
        })
    }
}

#[derive(Resource, Default)]
pub struct Simulations {
    /// In a fixed order, so that a run repeats.
    pub worlds: BTreeMap<Key, Simulation>,
    /// Each entity that has been started, even if its world refused it.
    pub started: EntityHashMap<Key>,
}

impl Simulations {
    /// The world of an entity that is running.
    pub fn of(&self, entity: Entity) -> Option<&Simulation> {
        let key = self.started.get(&entity)?;
        self.worlds.get(key).filter(|it| key.scene.is_some() || it.ropes.contains_key(&entity))
    }

    pub fn of_mut(&mut self, entity: Entity) -> Option<&mut Simulation> {
        self.of(entity)?;
        self.worlds.get_mut(&self.started[&entity])
    }

    pub fn stop(&mut self, entity: Entity) {
        let Some(key) = self.started.remove(&entity) else { return };
        let Some(simulation) = self.worlds.get_mut(&key) else { return };
        if let Some(rope) = simulation.ropes.remove(&entity) {
            rope.remove(&mut simulation.world);
        }
        if simulation.ropes.is_empty() {
            self.worlds.remove(&key);
        }
    }
}
