//! The broad phase: a tree of boxes that finds what is near without looking at what is far.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::math::BoundingBox;

/// The most contacts that are kept for so many nodes, which bounds time and memory where everything overlaps.
/// A pile has about three for each node, so only a small scene is allowed many more.
pub fn max_contacts(nodes: usize) -> usize {
    (32 * (nodes + 32)).min(3 * nodes + 200_000)
}

/// A complete binary tree in one array. Entry i bounds entries 2i and 2i + 1.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BroadPhase {
    #[serde(skip)]
    boxes: Vec<BoundingBox>,
    /// The item at each leaf.
    items: Vec<u32>,
}

impl BroadPhase {
    /// Builds over items whose neighbours in number are neighbours in space, as a rope's links are.
    pub fn build_in_order(&mut self, count: usize, area_of: impl Fn(usize) -> BoundingBox) {
        self.number(count);
        self.refit(area_of);
    }

    /// Builds over items in any order.
    pub fn build(&mut self, count: usize, area_of: impl Fn(usize) -> BoundingBox) {
        self.number(count);
        // Until they are refitted, the boxes are the items' own.
        self.boxes.clear();
        self.boxes.extend((0..count).map(&area_of));
        split(&mut self.items, &self.boxes);
        self.refit(area_of);
    }

    fn number(&mut self, count: usize) {
        self.items.clear();
        self.items.extend(0..count as u32);
    }

    /// Whether its items are the numbers below `count`, each once.
    pub fn has_each_once(&self, count: usize) -> bool {
        let mut items = self.items.clone();
        items.sort_unstable();
        items.into_iter().eq(0..count as u32)
    }

    /// Takes new boxes for the same items.
    pub fn refit(&mut self, area_of: impl Fn(usize) -> BoundingBox) {
        let leaves = self.items.len().next_power_of_two();
        self.boxes.clear();
        self.boxes.resize(2 * leaves, BoundingBox::EMPTY);
        for (leaf, &item) in self.boxes[leaves..].iter_mut().zip(&self.items) {
            *leaf = area_of(item as usize);
        }
        for i in (1..leaves).rev() {
            self.boxes[i] = self.boxes[2 * i].union(self.boxes[2 * i + 1]);
        }
    }

    /// Visits each item whose box meets the area, until `visit` breaks.
    #[inline]
    pub fn try_near(&self, area: BoundingBox, mut visit: impl FnMut(usize) -> ControlFlow<()>) -> ControlFlow<()> {
        let leaves = self.boxes.len() / 2;
        let mut i = usize::from(!self.items.is_empty());
        while i > 0 {
            if self.boxes[i].overlaps(area) {
                if i < leaves {
                    i *= 2;
                    continue;
                }
                if let Some(&item) = self.items.get(i - leaves) {
                    visit(item as usize)?;
                }
            }
            // Climb out of every finished right branch, and go on to the next sibling.
            i >>= i.trailing_ones();
            i += usize::from(i > 0);
        }
        ControlFlow::Continue(())
    }

    /// The box of an item, in a tree that was built in order.
    pub fn leaf(&self, item: usize) -> BoundingBox {
        self.boxes[self.boxes.len() / 2 + item]
    }

    /// As [`Self::try_near`], for the items before one in a tree that was built in order. The nearest in number
    /// come first.
    #[inline]
    pub fn try_near_before(
        &self,
        item: usize,
        area: BoundingBox,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let leaves = self.boxes.len() / 2;
        let mut i = leaves + item;
        loop {
            // Climb out of every finished left branch, and go back to the sibling before.
            i = (i >> i.trailing_zeros()) - 1;
            if i == 0 {
                return ControlFlow::Continue(());
            }
            while self.boxes[i].overlaps(area) {
                if i >= leaves {
                    visit(i - leaves)?;
                    break;
                }
                i = 2 * i + 1;
            }
        }
    }

    /// Visits each item whose box meets the area.
    #[inline]
    pub fn near(&self, area: BoundingBox, mut visit: impl FnMut(usize)) {
        let _ = self.try_near(area, |item| {
            visit(item);
            ControlFlow::Continue(())
        });
    }

    /// Whether any item whose box meets the area passes the test.
    pub fn any_near(&self, area: BoundingBox, test: impl Fn(usize) -> bool) -> bool {
        self.try_near(area, |item| if test(item) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            .is_break()
    }
}

/// Orders items so that each branch of the tree is compact, by halving along the longer side.
fn split(items: &mut [u32], areas: &[BoundingBox]) {
    if items.len() <= 2 {
        return;
    }
    let centre = |item: u32| areas[item as usize].centre();
    let spread = BoundingBox::around(items.iter().map(|&item| centre(item)));
    let wide = spread.max.x - spread.min.x > spread.max.y - spread.min.y;
    let key = |item| if wide { centre(item).x } else { centre(item).y };
    // A full sort with no ties: a partial one would leave an order that depends on the Rust version.
    items.sort_unstable_by(|&a, &b| key(a).total_cmp(&key(b)).then(a.cmp(&b)));
    let (left, right) = items.split_at_mut(items.len().next_power_of_two() / 2);
    split(left, areas);
    split(right, areas);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::math::Vec2;

    fn area() -> impl Strategy<Value = BoundingBox> {
        (0.0..100.0, 0.0..100.0, 0.0..20.0).prop_map(|(x, y, size)| BoundingBox::around([Vec2::new(x, y)]).grown(size))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn finds_what_a_search_of_every_box_finds(boxes in prop::collection::vec(area(), 0..70), wanted in area()) {
            let mut tree = BroadPhase::default();
            tree.build(boxes.len(), |i| boxes[i]);
            let mut found = Vec::new();
            tree.near(wanted, |i| found.push(i));
            found.sort_unstable();
            prop_assert_eq!(found, (0..boxes.len()).filter(|&i| boxes[i].overlaps(wanted)).collect::<Vec<_>>());
        }
    }
}
