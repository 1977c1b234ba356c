//! A list that is searched by id.

use serde::{Deserialize, Serialize};

use std::ops::{Deref, DerefMut};

/// Something with an id.
pub trait Identified {
    type Id: Copy + Ord;

    fn id(&self) -> Self::Id;

    /// Where in a store an id would be if nothing had ever been removed. It saves a search.
    fn likely_place(_id: Self::Id) -> usize {
        0
    }
}

/// Things in the order of their ids.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Store<T>(Vec<T>);

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Identified> Store<T> {
    /// The place of an id, or else the place where it would go.
    #[inline]
    fn search(&self, id: T::Id) -> Result<usize, usize> {
        let likely = T::likely_place(id);
        if self.0.get(likely).is_some_and(|item| item.id() == id) {
            return Ok(likely);
        }
        self.0.binary_search_by_key(&id, T::id)
    }

    pub fn place_of(&self, id: T::Id) -> Option<usize> {
        self.search(id).ok()
    }

    /// Whether the ids rise, as every search takes them to.
    pub fn is_in_order(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.id() < b.id())
    }

    /// Adds an item, in place of any with the same id.
    pub fn insert(&mut self, item: T) {
        match self.search(item.id()) {
            Ok(place) => self.0[place] = item,
            Err(place) => self.0.insert(place, item),
        }
    }

    #[inline]
    pub fn find(&self, id: T::Id) -> Option<&T> {
        self.search(id).ok().map(|place| &self.0[place])
    }

    #[inline]
    pub fn find_mut(&mut self, id: T::Id) -> Option<&mut T> {
        self.search(id).ok().map(|place| &mut self.0[place])
    }

    pub fn remove(&mut self, id: T::Id) -> Option<T> {
        self.search(id).ok().map(|place| self.0.remove(place))
    }
}

/// Keeps the order in which the items come, so the caller checks [`Store::is_in_order`].
impl<T> FromIterator<T> for Store<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Vec::from_iter(items))
    }
}

impl<T> Deref for Store<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Store<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
