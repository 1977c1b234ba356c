//! Starting, moving and stepping the worlds. Whatever a world refuses is logged, and the game goes on.

use std::collections::btree_map::Entry;

use bevy_asset::{AssetEvent, Assets};
use bevy_ecs::lifecycle::Discard;
use bevy_ecs::prelude::*;
use bevy_math::DAffine2;
use bevy_time::Time;
use bevy_transform::helper::TransformHelper;
use ropelab::{Preset, SimError};

use crate::asset::RopePreset;
use crate::components::{Rope, RopeEnd, RopeObstacle, RopeScene, RopeTorn};
use crate::frames::{FLIP, game_from_drawn, root_of};
use crate::placed::{PlacedObstacle, PlacedRope, settle};
use crate::simulation::{Key, Simulation, Simulations};

fn report<T>(entity: Entity, result: Result<T, SimError>) -> Option<T> {
    result.inspect_err(|error| log::error!("ropelab, entity {entity}: {error}")).ok()
}

/// Starts each rope and scene whose preset has loaded.
pub fn start(
    mut simulations: ResMut<Simulations>,
    presets: Res<Assets<RopePreset>>,
    transforms: TransformHelper,
    ropes: Query<(Entity, &Rope, Has<RopeEnd>)>,
    scenes: Query<(Entity, &RopeScene)>,
) {
    let Simulations { worlds, started } = &mut *simulations;
    for (entity, scene) in scenes {
        let Some(RopePreset(preset)) = presets.get(&scene.preset) else { continue };
        if !started.contains_key(&entity) {
            let key = Key { preset: scene.preset.id(), scene: Some(entity) };
            started.insert(entity, key);
            worlds.extend(report(entity, start_scene(scene, preset)).map(|simulation| (key, simulation)));
        }
    }
    for (entity, rope, has_end) in ropes {
        if !started.contains_key(&entity)
            && let Some(RopePreset(preset)) = presets.get(&rope.preset)
            && let Some(frame) = game_from_drawn(&transforms, entity)
        {
            let key = Key { preset: rope.preset.id(), scene: None };
            started.insert(entity, key);
            // As drawn, a rope would be snatched to its end in the first step.
            let rope = Rope { settled: rope.settled || has_end, ..rope.clone() };
            report(entity, start_rope(worlds.entry(key), (entity, &rope), preset, FLIP * frame));
        }
    }
}

fn start_scene(scene: &RopeScene, preset: &Preset) -> Result<Simulation, SimError> {
    let mut world = ropelab::World::new(preset)?;
    preset.take.iter().filter(|_| scene.plays_take).try_for_each(|take| world.play(take))?;
    Ok(Simulation::new(world, preset))
}

fn start_rope(
    shared: Entry<Key, Simulation>,
    (entity, rope): (Entity, &Rope),
    preset: &Preset,
    frame: DAffine2,
) -> Result<(), SimError> {
    let simulation = match shared {
        Entry::Occupied(running) => running.into_mut(),
        Entry::Vacant(place) => place.insert(Simulation::new(ropelab::World::empty(&preset.physics)?, preset)),
    };
    let placed = PlacedRope::add(&mut simulation.world, preset, rope, frame)?;
    simulation.unsettled.extend(rope.settled.then_some(placed.id));
    simulation.ropes.insert(entity, placed);
    Ok(())
}

pub fn stop<C: Component>(gone: On<Discard, C>, mut simulations: ResMut<Simulations>) {
    simulations.stop(gone.entity);
}

/// Retunes the worlds of each preset that has changed. One that cannot be retuned starts again, as does whatever the
/// old preset could not start.
pub fn reload(
    mut changes: MessageReader<AssetEvent<RopePreset>>,
    presets: Res<Assets<RopePreset>>,
    mut simulations: ResMut<Simulations>,
) {
    for change in changes.read() {
        let &AssetEvent::Modified { id } = change else { continue };
        let Some(RopePreset(preset)) = presets.get(id) else { continue };
        simulations.worlds.retain(|key, simulation| key.preset != id || simulation.retune(preset));
        let started = simulations.started.iter().filter(|(_, key)| key.preset == id).map(|(&entity, _)| entity);
        for entity in started.filter(|&entity| simulations.of(entity).is_none()).collect::<Vec<_>>() {
            simulations.started.remove(&entity);
        }
    }
}

pub fn follow_ropes(mut simulations: ResMut<Simulations>, transforms: TransformHelper, ends: Query<&RopeEnd>) {
    for (key, Simulation { world, game_from_world, ropes, .. }) in &mut simulations.worlds {
        *game_from_world = key.scene.and_then(|scene| game_from_drawn(&transforms, scene)).unwrap_or(*game_from_world);
        for (&entity, rope) in ropes {
            let in_world = |entity| game_from_drawn(&transforms, entity).map(|frame| FLIP * frame);
            report(entity, in_world(entity).map_or(Ok(()), |frame| rope.follow(world, frame)));
            let end = ends.get(entity).ok().and_then(|end| in_world(end.0));
            report(entity, rope.hold_end(world, end.map(|frame| frame.translation)));
        }
    }
}

/// Keeps a copy of each obstacle in every world.
pub fn follow_obstacles(
    mut simulations: ResMut<Simulations>,
    transforms: TransformHelper,
    obstacles: Query<(Entity, Ref<RopeObstacle>)>,
) {
    for Simulation { world, game_from_world, obstacles: copies, .. } in simulations.worlds.values_mut() {
        let is_outdated = |&entity: &Entity, _: &mut _| obstacles.get(entity).ok().is_none_or(|it| it.1.is_changed());
        copies.extract_if(.., is_outdated).for_each(|(_, copy)| copy.remove(world));
        let world_from_game = game_from_world.inverse();
        for (entity, obstacle) in &obstacles {
            let Some(frame) = game_from_drawn(&transforms, entity) else { continue };
            let copy = copies.get_mut(&entity);
            let root = root_of(world_from_game * frame, copy.as_ref().map_or(0.0, |copy| copy.root.angle));
            match copy {
                Some(copy) if copy.root.mirrored == root.mirrored => drop(report(entity, copy.follow(world, root))),
                outdated => {
                    outdated.into_iter().for_each(|copy| copy.remove(world));
                    let id = report(entity, PlacedObstacle::add(world, &obstacle, root));
                    copies.insert(entity, PlacedObstacle { id, root });
                }
            }
        }
    }
}

pub fn step(mut simulations: ResMut<Simulations>, time: Res<Time>, mut tears: MessageWriter<RopeTorn>) {
    for (key, simulation) in &mut simulations.worlds {
        let Simulation { world, unsettled, .. } = simulation;
        // A rope that was despawned meanwhile has nothing to settle, and a step reports any other fault.
        unsettled.drain(..).for_each(|rope| drop(settle(world, rope)));
        // Bevy rounds its tick to a nanosecond. A tick that was meant to be one step long must be one step.
        let (tick, step) = (time.delta_secs_f64(), world.step_seconds());
        let stepped = world.advance(if (tick - step).abs() < 1e-9 { step } else { tick });
        if let (Err(error), false) = (&stepped, simulation.has_failed) {
            log::error!("ropelab: {error}");
        }
        simulation.has_failed = stepped.is_err();
        tears.write_batch(simulation.tears(*key));
    }
}
