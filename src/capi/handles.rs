//! Worlds and snapshots by number.
//!
//! C sees a pointer, but its address is only a number that is never given out twice. That is what
//! makes a use after free an error code.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::boundary::{Failure, Outcome, guard, null};
use super::types::{RopelabSnapshot, RopelabStatus, RopelabWorld};
use super::unit::Unit;
use crate::live::LiveLink;
use crate::sim::{Snapshot, Strip, World};

/// A world, the caller's unit of length, and the file that retunes it.
pub(super) struct Session {
    pub world: World,
    pub unit: Unit,
    pub link: Option<LiveLink>,
    /// Working memory for `ropelab_rope_strip`.
    pub strip: Strip,
}

impl Session {
    pub fn new(world: World, unit: Unit) -> Self {
        Self { world, unit, link: None, strip: Strip::default() }
    }
}

pub(super) static WORLDS: Registry<RopelabWorld, Mutex<Session>> = Registry::new("world");
pub(super) static SNAPSHOTS: Registry<RopelabSnapshot, Mutex<Snapshot>> = Registry::new("snapshot");
/// Shared, so that one kind of handle is never taken for the other.
static NEXT: AtomicUsize = AtomicUsize::new(1);

/// Things of type `T`, which C knows as pointers to `H`.
pub(super) struct Registry<H, T> {
    name: &'static str,
    /// In order of number.
    items: Mutex<Vec<(usize, Arc<T>)>>,
    handle: std::marker::PhantomData<H>,
}

impl<H, T> Registry<H, T> {
    const fn new(name: &'static str) -> Self {
        Self { name, items: Mutex::new(Vec::new()), handle: std::marker::PhantomData }
    }

    fn items(&self) -> MutexGuard<'_, Vec<(usize, Arc<T>)>> {
        self.items.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn place(&self, items: &[(usize, Arc<T>)], handle: *const H) -> Outcome<usize> {
        if handle.is_null() {
            return Err(null(self.name));
        }
        let place = items.binary_search_by_key(&handle.addr(), |(number, _)| *number);
        place.map_err(|_| Failure(RopelabStatus::Stale, format!("the {} was freed, or never was", self.name)))
    }

    pub fn add(&self, item: T) -> Outcome<*mut H> {
        let mut items = self.items();
        let number = NEXT.try_update(Ordering::Relaxed, Ordering::Relaxed, |number| number.checked_add(1));
        let number = number.map_err(|_| Failure(RopelabStatus::Range, "every handle has been used".into()))?;
        items.push((number, Arc::new(item)));
        Ok(std::ptr::without_provenance_mut(number))
    }

    pub fn get(&self, handle: *const H) -> Outcome<Arc<T>> {
        let items = self.items();
        Ok(Arc::clone(&items[self.place(&items, handle)?].1))
    }

    pub fn remove(&self, handle: *const H) -> Outcome {
        let mut items = self.items();
        let place = self.place(&items, handle)?;
        items.remove(place);
        // So that a leak checker finds nothing once all is freed.
        if items.is_empty() {
            items.shrink_to_fit();
        }
        Ok(())
    }
}

pub(super) fn lock<T>(item: &Mutex<T>) -> Outcome<MutexGuard<'_, T>> {
    item.lock().map_err(|_| Failure(RopelabStatus::Internal, "an earlier call on it met a bug in ropelab".into()))
}

/// Runs the body of a call on a session.
pub(super) fn on_session(world: *const RopelabWorld, body: impl FnOnce(&mut Session) -> Outcome) -> RopelabStatus {
    let mut body = Some(body);
    on_session_once(world, &mut |session| body.take().map_or(Ok(()), |body| body(session)))
}

/// It is not generic, so that all the calls share one copy.
#[inline(never)]
fn on_session_once(world: *const RopelabWorld, body: &mut dyn FnMut(&mut Session) -> Outcome) -> RopelabStatus {
    guard(|| body(&mut *lock(&*WORLDS.get(world)?)?))
}

/// Runs the body of a call on a world.
pub(super) fn on_world(world: *const RopelabWorld, body: impl FnOnce(&mut World) -> Outcome) -> RopelabStatus {
    on_session(world, |session| body(&mut session.world))
}

/// Runs the body of a call that takes or gives lengths.
pub(super) fn with_unit(world: *const RopelabWorld, body: impl FnOnce(&mut World, Unit) -> Outcome) -> RopelabStatus {
    on_session(world, |session| body(&mut session.world, session.unit))
}

#[cfg(test)]
mod tests {
    use super::super::boundary::last_error;
    use super::super::world::{ropelab_step, ropelab_world_free};
    use super::*;

    fn new_world() -> *mut RopelabWorld {
        let world = World::new(&crate::Preset::default()).unwrap();
        WORLDS.add(Mutex::new(Session::new(world, Unit::PIXEL))).ok().unwrap()
    }

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_own_world() {
        let (spoilt, other) = (new_world(), new_world());
        assert_eq!(on_world(spoilt, |_| panic!("on purpose")), RopelabStatus::Internal);
        assert_eq!(last_error(), "a bug in ropelab: on purpose");
        assert_eq!([ropelab_step(spoilt), ropelab_step(other)], [RopelabStatus::Internal, RopelabStatus::Ok]);
        assert_eq!([spoilt, other].map(|world| ropelab_world_free(world)), [RopelabStatus::Ok; 2]);
    }

    #[test]
    fn a_freed_handle_stays_stale_when_another_world_is_made() {
        let freed = new_world();
        assert_eq!(ropelab_world_free(freed), RopelabStatus::Ok);
        let _another = new_world();
        assert_eq!([ropelab_step(freed), ropelab_world_free(freed)], [RopelabStatus::Stale; 2]);
        assert_eq!(ropelab_step(std::ptr::null_mut()), RopelabStatus::Null);
    }
}
