//! Making, stepping, tuning and keeping a world.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Mutex;

use super::boundary::{Failure, give, give_list, guard, parse_preset, text};
use super::handles::{SNAPSHOTS, Session, WORLDS, lock, on_session, on_world, with_unit};
use super::types::*;
use super::unit::Unit;
use crate::live::LiveLink;
use crate::scene::{Scene, Walls};
use crate::sim::{Event, TearCause, World};

/// The library's version, as `ropelab --version` gives it. Compare it with ROPELAB_VERSION: a newer library runs
/// whatever an older one did, but may move a rope differently.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_version() -> *const c_char {
    // The whole stamp must stay in the library, so the optimiser may not see that only its end is read.
    let stamp = std::hint::black_box(crate::stamp::STAMP);
    stamp[crate::stamp::BEFORE_VERSION..].as_ptr().cast()
}

/// Starts a world from the text of a preset. `flags` is 0, or any of ROPELAB_Y_UP, ROPELAB_EMPTY,
/// ROPELAB_PLAY_TAKE and ROPELAB_METRES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_world_new(
    preset: *const c_char,
    flags: u32,
    world: Option<&mut MaybeUninit<*mut RopelabWorld>>,
) -> RopelabStatus {
    let make = || {
        if flags & !(ROPELAB_Y_UP | ROPELAB_EMPTY | ROPELAB_PLAY_TAKE | ROPELAB_METRES) != 0 {
            return Err(Failure(RopelabStatus::Range, format!("flags is {flags}, which has an unknown bit")));
        }
        if flags & ROPELAB_PLAY_TAKE != 0 && flags & (ROPELAB_Y_UP | ROPELAB_EMPTY) != 0 {
            return Err(Failure(RopelabStatus::Range, "a take plays only in its own scene, with y down".into()));
        }
        // SAFETY: the header's rules for pointers.
        let mut preset = unsafe { parse_preset(preset) }?;
        let take = preset.take.take().filter(|_| flags & ROPELAB_PLAY_TAKE != 0);
        if flags & ROPELAB_EMPTY != 0 {
            preset.scene = Scene::default();
        }
        let mut world = if flags & ROPELAB_Y_UP == 0 { World::new(&preset) } else { World::new_y_up(&preset) }?;
        take.iter().try_for_each(|take| world.play(take))?;
        let unit = if flags & ROPELAB_METRES == 0 { Unit::PIXEL } else { Unit(preset.physics.pixels_per_metre) };
        WORLDS.add(Mutex::new(Session::new(world, unit)))
    };
    guard(|| give(world, make))
}

/// Frees a world.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_world_free(world: *mut RopelabWorld) -> RopelabStatus {
    guard(|| WORLDS.remove(world))
}

/// Takes one fixed step.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_step(world: *mut RopelabWorld) -> RopelabStatus {
    on_world(world, |world| Ok(world.step()?))
}

/// Takes as many steps as fit into a frame's time, and keeps the remainder. Time beyond 0.25 s is dropped.
/// Whatever was moved since the last call is taken to have moved steadily during this frame.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_advance(world: *mut RopelabWorld, seconds: f64) -> RopelabStatus {
    on_world(world, |world| Ok(world.advance(seconds).map(drop)?))
}

/// For a game that calls ropelab_step from its own fixed update: draws things a share of the way from the state
/// before the latest step (0) to the latest state (1). It holds until the next step or advance.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_set_blend(world: *mut RopelabWorld, blend: f64) -> RopelabStatus {
    on_world(world, |world| Ok(world.set_blend(blend)?))
}

/// How far the world has run.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_clock(
    world: *const RopelabWorld,
    clock: Option<&mut MaybeUninit<RopelabClock>>,
) -> RopelabStatus {
    on_world(world, |world| {
        give(clock, || {
            Ok(RopelabClock { time: world.time(), step_seconds: world.step_seconds(), steps: world.steps() })
        })
    })
}

/// A digest of every position, velocity and tear: the `hash` of `ropelab run`.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_hash(world: *const RopelabWorld, hash: Option<&mut MaybeUninit<u64>>) -> RopelabStatus {
    on_world(world, |world| give(hash, || Ok(world.hash())))
}

/// Lists the links that parted in the latest step or advance, and those cut before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_tears(
    world: *const RopelabWorld,
    tears: *mut RopelabTear,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    with_unit(world, |world, unit| unsafe {
        give_list(world.events().iter().filter_map(|event| tear(event, unit)), tears, capacity, count)
    })
}

fn tear(event: &Event, unit: Unit) -> Option<RopelabTear> {
    let Event::Torn { rope, link, at, time, cause } = *event else { return None };
    let cause = match cause {
        TearCause::Distance => RopelabCause::Distance,
        TearCause::Force => RopelabCause::Force,
        TearCause::Cut => RopelabCause::Cut,
        TearCause::Crushed => RopelabCause::Crushed,
    };
    Some(RopelabTear { at: unit.vector_out(at), time, rope: rope.get(), link: link as u32, cause })
}

/// Replaces the walls. An infinite coordinate means no wall.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_set_walls(
    world: *mut RopelabWorld,
    left: f64,
    right: f64,
    bottom: f64,
    top: f64,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let wall = |at: f64| (!at.is_infinite()).then(|| unit.length_in(at));
        let [left, right, floor, ceiling] = [left, right, bottom, top].map(wall);
        Ok(world.set_walls(Walls { left, right, floor, ceiling })?)
    })
}

/// Starts the live link to a preset file, in place of any other. See ropelab_poll.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_watch(world: *mut RopelabWorld, path: *const c_char) -> RopelabStatus {
    on_session(world, |session| {
        // SAFETY: the header's rules for pointers.
        let path = unsafe { text("path", path) }?;
        let status = if path.is_empty() { RopelabStatus::Range } else { RopelabStatus::Internal };
        crate::resident::stay_loaded();
        let link = LiveLink::watch(path).map_err(|error| Failure(status, format!("cannot watch `{path}`: {error}")))?;
        session.link = Some(link);
        Ok(())
    })
}

/// Retunes the world if the watched file has changed. It never waits, so call it every frame.
/// A broken or missing file gives ROPELAB_STATUS_PRESET once, and the old values stay in force.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_poll(world: *mut RopelabWorld, retuned: Option<&mut MaybeUninit<bool>>) -> RopelabStatus {
    on_session(world, |Session { world, link, .. }| {
        give(retuned, || {
            let preset = link.as_ref().and_then(LiveLink::poll).transpose()?;
            preset.iter().try_for_each(|preset| world.retune(preset))?;
            Ok(preset.is_some())
        })
    })
}

/// Keeps a world's whole state, to go back to.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_snapshot_new(
    world: *const RopelabWorld,
    snapshot: Option<&mut MaybeUninit<*mut RopelabSnapshot>>,
) -> RopelabStatus {
    on_world(world, |world| give(snapshot, || SNAPSHOTS.add(Mutex::new(world.snapshot()))))
}

/// Goes back to a kept state. The snapshot can be used again.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_restore(world: *mut RopelabWorld, snapshot: *const RopelabSnapshot) -> RopelabStatus {
    on_world(world, |world| {
        world.restore(&*lock(&*SNAPSHOTS.get(snapshot)?)?);
        Ok(())
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_snapshot_free(snapshot: *mut RopelabSnapshot) -> RopelabStatus {
    guard(|| SNAPSHOTS.remove(snapshot))
}
