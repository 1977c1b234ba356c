//! Brings along what hangs from a rope that its anchor or its driver has put somewhere else.
//!
//! The jump passes over each attachment that it has pulled apart. So it stops at whatever is there already, such as
//! the player under a strand that it wears.

use std::collections::{BTreeMap, BTreeSet};

use super::attachments::Attachments;
use super::objects::{Jump, ObjectStore};
use crate::math::Vec2;
use crate::sim::dynamics::{BodyKind, Holder, Object, ObjectId};

fn is_held_in_place(object: Object) -> bool {
    match object {
        Object::Rope(rope) => rope.holders.iter().any(|holder| matches!(holder, Holder::Anchor(_))),
        Object::Body(body) => body.kind == BodyKind::Kinematic,
    }
}

impl Attachments {
    /// Returns all that has moved, each with the jump that moved it.
    pub(super) fn follow_jumps(&mut self, objects: &mut ObjectStore) -> BTreeMap<ObjectId, Jump> {
        let mut jumps = BTreeMap::<ObjectId, Jump>::new();
        if objects.jumps.is_empty() || (self.list.is_empty() && objects.bodies.is_empty()) {
            objects.jumps.clear();
            return jumps;
        }
        for jump in objects.jumps.drain(..) {
            let total = jumps.entry(ObjectId::Rope(jump.rope)).or_insert(Jump { offset: Vec2::ZERO, ..jump });
            (total.offset, total.stops) = (total.offset + jump.offset, total.stops || jump.stops);
        }
        // What has jumped already, or is tied to a fixed point.
        let mut placed: BTreeSet<_> = jumps.keys().copied().collect();
        let mut ends_on = BTreeMap::<ObjectId, Vec<_>>::new();
        for (index, attachment) in self.list.iter().enumerate().filter(|(_, attachment)| attachment.intact) {
            match attachment.ends.map(|end| end.object()) {
                [Some(a), Some(b)] => {
                    ends_on.entry(a).or_default().push((index, b, 1.0));
                    ends_on.entry(b).or_default().push((index, a, -1.0));
                }
                ends => placed.extend(ends.into_iter().flatten()),
            }
        }
        let mut waiting = Vec::from_iter(jumps.keys().copied());
        while let Some(leader) = waiting.pop() {
            let jump @ Jump { offset, stops, .. } = jumps[&leader];
            for &(index, other, sign) in ends_on.get(&leader).into_iter().flatten() {
                let [a, b] = objects.with(&mut self.list).positions_of(index);
                let gap = (b - a - self.list[index].draw.offset) * sign;
                let is_left_behind = (gap + offset).length() < gap.length();
                if is_left_behind && !objects.get(other).is_none_or(is_held_in_place) && placed.insert(other) {
                    objects.teleport(other, offset);
                    objects.get_mut(other).filter(|_| stops).into_iter().for_each(|mut object| object.stop());
                    jumps.insert(other, jump);
                    waiting.push(other);
                }
            }
        }
        jumps
    }
}
