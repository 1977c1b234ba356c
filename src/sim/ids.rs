//! Names for the things in a world, and the list that finds them by name.

use std::ops::{Deref, DerefMut};

use crate::scene::NodeRef;

macro_rules! ids {
    ($($name:ident $thing:literal),*) => {$(
        #[doc = concat!("Names ", $thing, " of a world. A name is never used again after its owner is removed.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The name with this number. What a preset lists is numbered by its place, from 0.
            pub const fn new(number: u32) -> Self {
                Self(number)
            }

            /// Its number.
            pub const fn get(self) -> u32 {
                self.0
            }
        }
    )*};
}

ids!(RopeId "a rope", AnchorId "an anchor", WeightId "a weight", ObstacleId "an obstacle");

/// Names a node of a world's rope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    /// The rope.
    pub rope: RopeId,
    /// The node's place along it, from 0.
    pub node: usize,
}

impl RopeId {
    /// Names one of this rope's nodes.
    pub const fn node(self, node: usize) -> NodeId {
        NodeId { rope: self, node }
    }
}

impl From<NodeRef> for NodeId {
    fn from(NodeRef { rope, node }: NodeRef) -> Self {
        RopeId(u32::try_from(rope).unwrap_or(u32::MAX)).node(node)
    }
}

/// Things in the order of their ever-rising numbers.
#[derive(Clone, Debug)]
pub(super) struct Numbered<T> {
    items: Vec<(u32, T)>,
    next: u32,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), next: 0 }
    }
}

impl<T> Numbered<T> {
    pub fn add(&mut self, item: T) -> u32 {
        let number = self.next;
        self.next = number.saturating_add(1);
        self.items.push((number, item));
        number
    }

    fn place(&self, number: u32) -> Option<usize> {
        self.items.binary_search_by_key(&number, |(number, _)| *number).ok()
    }

    pub fn find(&self, number: u32) -> Option<&T> {
        self.place(number).map(|place| &self.items[place].1)
    }

    pub fn find_mut(&mut self, number: u32) -> Option<&mut T> {
        self.place(number).map(|place| &mut self.items[place].1)
    }

    pub fn remove(&mut self, number: u32) -> Option<T> {
        self.place(number).map(|place| self.items.remove(place).1)
    }
}

impl<T> Deref for Numbered<T> {
    type Target = [(u32, T)];

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}

impl<T> DerefMut for Numbered<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.items
    }
}
