//! A world as bytes.

use std::mem::MaybeUninit;
use std::sync::Mutex;

use super::boundary::{Failure, give, give_list, guard, null};
use super::handles::{Session, WORLDS, with_unit};
use super::types::*;
use super::unit::Unit;
use crate::sim::World;

/// Lists a world's whole state as bytes, for a saved game or for rollback over a network. They hold its flags, but
/// not its live link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_save(
    world: *const RopelabWorld,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    with_unit(world, |world, unit| unsafe {
        give_list(world.save_with_unit(unit.0).iter().copied(), bytes, capacity, count)
    })
}

/// Makes a new world from the bytes of ropelab_save, on any platform. In the release that wrote them it goes on bit
/// for bit, and every later release opens them. Damaged bytes give ROPELAB_STATUS_RANGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_load(
    bytes: *const u8,
    count: usize,
    world: Option<&mut MaybeUninit<*mut RopelabWorld>>,
) -> RopelabStatus {
    let load = || {
        let refuse = |error: crate::sim::LoadError| Failure(RopelabStatus::Range, error.to_string());
        if bytes.is_null() {
            return Err(null("bytes"));
        }
        // Checked before they are read, since so large a count may run past their end.
        World::check_saved_size(count).map_err(refuse)?;
        // SAFETY: the header's rules for pointers.
        let (world, unit) =
            World::load_with_unit(unsafe { std::slice::from_raw_parts(bytes, count) }).map_err(refuse)?;
        WORLDS.add(Mutex::new(Session::new(world, Unit(unit))))
    };
    guard(|| give(world, load))
}
