//! Where a hand is on its rope, and how far it can move.

use super::rigging::Grasp;
use super::rope::Rope;

/// A hand within this share of a link of a node is on that node.
const ON_A_NODE: f64 = 1e-6;

impl Grasp {
    /// The rope must have a link.
    pub fn new(rope: &Rope, along: f64) -> Self {
        Self { rope: rope.id, from_tail: [(1.0 - along) * rope.link_span(); 2] }
    }

    /// The hand's link and its fraction along that link, at a `time` in the step from 0 to 1.
    pub fn place(self, rope: &Rope, time: f64) -> (usize, f64) {
        let ([from, to], head, last) = (self.from_tail, rope.share_of(0, time), rope.links.len() - 1);
        let span = (last as f64 + head - (from + (to - from) * time)).max(0.0);
        let place = if span < head { span / head } else { span - head + 1.0 };
        let link = (place as usize).min(last);
        (link, place - link as f64)
    }

    pub fn along(self, rope: &Rope) -> f64 {
        (1.0 - self.from_tail[1] / rope.link_span()).max(0.0)
    }

    /// Whether the link under the hand has torn.
    pub fn is_on_a_tear(self, rope: &Rope) -> bool {
        let (link, share) = self.place(rope, 1.0);
        !rope.is_linked(link) && share.min(1.0 - share) > ON_A_NODE
    }

    /// Starts a step in which the hand moves so many links toward the head. An end or a tear stops it.
    pub fn moved(self, rope: &Rope, links: f64) -> Self {
        let (count, from) = (rope.links.len(), self.from_tail[1].min(rope.link_span()));
        // Counted from the tail. The head link may be longer than the rest.
        let is_whole = |link: usize| rope.is_linked(count - 1 - link.min(count - 1));
        let mut to = (from + links).clamp(0.0, rope.link_span());
        if links > 0.0 {
            let torn = ((from + ON_A_NODE) as usize..=to as usize).find(|&link| !is_whole(link));
            to = torn.map_or(to, |link| link as f64);
        } else if links < 0.0 {
            let torn = (to as usize..=(from - ON_A_NODE) as usize).rev().find(|&link| !is_whole(link));
            to = torn.map_or(to, |link| from.min(link as f64 + 1.0));
        }
        Self { from_tail: [from, to], ..self }
    }
}
