//! What every call shares: pointers are checked on the way in, and errors and panics become a status.

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::types::{RopelabStatus, RopelabVec2};
use super::unit::Unit;
use crate::math::Vec2;
use crate::params::{Overrides, ParamError};
use crate::preset::PresetError;
use crate::scene::Preset;
use crate::sim::SimError;

const MESSAGE_BYTES: usize = 1024;

thread_local! {
    /// An array rather than a `String`, so that nothing is left to free when the library is unloaded.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

pub(super) struct Failure(pub RopelabStatus, pub String);

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl From<SimError> for Failure {
    #[inline(never)]
    fn from(error: SimError) -> Self {
        let status = match error {
            SimError::Invalid(_) | SimError::NoSuchNode(_) | SimError::NoSuchLink { .. } => RopelabStatus::Range,
            SimError::NoSuchRope(_)
            | SimError::NoSuchAnchor(_)
            | SimError::NoSuchWeight(_)
            | SimError::NoSuchBody(_)
            | SimError::NoSuchAttachment(_)
            | SimError::NoSuchZone(_)
            | SimError::NoSuchObstacle(_) => RopelabStatus::Stale,
            SimError::Diverged { .. } => RopelabStatus::Diverged,
        };
        Self(status, error.to_string())
    }
}

impl From<ParamError> for Failure {
    #[inline(never)]
    fn from(error: ParamError) -> Self {
        Self(RopelabStatus::Range, error.to_string())
    }
}

impl From<PresetError> for Failure {
    #[inline(never)]
    fn from(error: PresetError) -> Self {
        Self(RopelabStatus::Preset, error.to_string())
    }
}

/// Why this thread's latest failed call failed. Never NULL; the next failure overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_last_error() -> *const c_char {
    LAST_ERROR.with(Cell::as_ptr).cast()
}

/// Runs the body of a call.
pub(super) fn guard(body: impl FnOnce() -> Outcome) -> RopelabStatus {
    let mut body = Some(body);
    guard_once(&mut || body.take().map_or(Ok(()), |body| body()))
}

/// It is not generic, so that all the calls share one copy.
#[inline(never)]
fn guard_once(body: &mut dyn FnMut() -> Outcome) -> RopelabStatus {
    // A panic poisons the lock of the world that it was in, so nothing half changed is seen again.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let said = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure(RopelabStatus::Internal, format!("a bug in ropelab: {}", said.unwrap_or("it panicked"))))
    });
    let Err(Failure(status, message)) = outcome else { return RopelabStatus::Ok };
    let message = message.replace('\0', "\\0");
    let kept = message.floor_char_boundary(MESSAGE_BYTES - 1);
    let mut bytes = [0; MESSAGE_BYTES];
    bytes[..kept].copy_from_slice(&message.as_bytes()[..kept]);
    LAST_ERROR.set(bytes);
    status
}

#[inline(never)]
pub(super) fn null(name: &str) -> Failure {
    Failure(RopelabStatus::Null, format!("{name} is NULL"))
}

/// Stores what `make` gives. It is not called if there is nowhere to store it.
pub(super) fn give<T>(out: Option<&mut MaybeUninit<T>>, make: impl FnOnce() -> Outcome<T>) -> Outcome {
    out.ok_or_else(|| null("the pointer for the result"))?.write(make()?);
    Ok(())
}

/// Stores a list, or only its length if `to` is null and `capacity` is 0.
///
/// # Safety
/// `to` is null or has room for `capacity` items.
pub(super) unsafe fn give_list<T>(
    items: impl Iterator<Item = T>,
    to: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    if to.is_null() {
        let (least, most) = items.size_hint();
        give(count, || Ok(if most == Some(least) { least } else { items.count() }))?;
        return if capacity == 0 { Ok(()) } else { Err(null("the list")) };
    }
    let write = |place: usize, item: T| {
        if place < capacity {
            // SAFETY: the caller has room for `capacity` items.
            unsafe { to.add(place).write(item) };
        }
        place + 1
    };
    let needed = items.fold(0, write);
    give(count, || Ok(needed))?;
    if capacity < needed {
        return Err(Failure(RopelabStatus::Range, format!("capacity is {capacity}, but there are {needed} items")));
    }
    Ok(())
}

/// # Safety
/// `list` is null, or has `count` points unless that is past `limit`.
pub(super) unsafe fn read_points(
    name: &str,
    list: *const RopelabVec2,
    count: usize,
    limit: usize,
    unit: Unit,
) -> Outcome<Vec<Vec2>> {
    if list.is_null() {
        return Err(null(name));
    }
    // Checked before the list is read, since so large a count may run past its end.
    if count > limit {
        return Err(Failure(RopelabStatus::Range, format!("count is {count}, but the limit is {limit}")));
    }
    // SAFETY: as the caller promised.
    Ok(unsafe { std::slice::from_raw_parts(list, count) }.iter().map(|&at| unit.vector_in(at)).collect())
}

/// # Safety
/// `text` is null or ends in a zero byte, and outlives the result.
pub(super) unsafe fn text<'a>(name: &str, text: *const c_char) -> Outcome<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    // SAFETY: as the caller promised.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| Failure(RopelabStatus::Range, format!("{name} is not UTF-8")))
}

/// # Safety
/// As for [`text`].
pub(super) unsafe fn parse_preset(ron: *const c_char) -> Outcome<Preset> {
    // SAFETY: as the caller promised.
    Ok(Preset::from_ron(unsafe { text("preset", ron) }?)?)
}

/// The material keys of a preset, or none if the pointer is null.
///
/// # Safety
/// As for [`text`].
pub(super) unsafe fn parse_material(ron: *const c_char) -> Outcome<Overrides> {
    // SAFETY: as the caller promised.
    Ok(if ron.is_null() { Overrides::default() } else { unsafe { parse_preset(ron) }?.physics.material() })
}

#[cfg(test)]
pub(super) fn last_error() -> &'static str {
    // SAFETY: the buffer always ends in a zero byte, and a test reads it before its next call.
    unsafe { text("the message", ropelab_last_error()) }.ok().expect("the message is UTF-8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_is_cut_between_characters() {
        guard(|| Err(Failure(RopelabStatus::Range, "é".repeat(MESSAGE_BYTES))));
        assert_eq!(last_error(), "é".repeat(MESSAGE_BYTES / 2 - 1));
    }
}
