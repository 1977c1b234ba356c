//! What a rope takes from its root: turns, mirroring, `inherit_motion` and `teleport_distance`.
//!
//! An inherited move is given as a velocity, so that the solver still sweeps the rope against the level. A turn, a flip
//! or a teleport places the rope at once, and whatever it then overlaps is eased out.

use std::collections::BTreeSet;

use super::objects::{Jump, ObjectStore};
use crate::math::Vec2;
use crate::params::Solver;
use crate::scene::{AnchorId, RopeId};
use crate::sim::dynamics::{Inherited, ObjectMut, Rope};

/// The turn from one angle to another the short way round, in degrees.
fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

impl Rope {
    /// Whether nothing but its root holds it in place, so that it can be carried about with that.
    /// The `Portable` solver carries its ropes for itself.
    fn hangs_free(&self) -> bool {
        let inputs = &self.state.inputs;
        self.physics.solver != Solver::Portable
            && inputs.attached.is_empty()
            && inputs.pins.iter().all(|pin| pin.node == 0)
            && inputs.pulls.is_empty()
    }

    /// Turns or flips the rope about its root, up to its first tear, with its motion against the root.
    pub fn transform(&mut self, map: impl Fn(Vec2) -> Vec2) {
        let (root, last) = (self.nodes[0], self.rooted_links());
        for node in &mut self.nodes[1..=last] {
            node.at = root.at + map(node.at - root.at);
            node.before = root.before + map(node.before - root.before);
            node.step_start = root.step_start + map(node.step_start - root.step_start);
            node.velocity = root.velocity + map(node.velocity - root.velocity);
            node.velocity_before = root.velocity_before + map(node.velocity_before - root.velocity_before);
        }
        if !self.state.path.bends.is_empty() {
            self.state.path.bends.clear();
            self.measure_links();
        }
        self.state.warm.clear_contacts();
        self.state.sleep.wake();
    }

    /// Moves the rope up to its first tear, with its speed.
    fn carry(&mut self, offset: Vec2) {
        self.teleport_up_to(self.rooted_links(), offset);
    }

    /// Likewise, and leaves it at rest.
    fn respawn(&mut self, offset: Vec2) -> Option<Jump> {
        self.carry(offset);
        let last = self.rooted_links();
        self.nodes[..=last].iter_mut().for_each(|node| (node.velocity, node.step_start) = (Vec2::ZERO, node.at));
        self.state.inputs.inherited.velocity = Vec2::ZERO;
        self.state.disturb();
        (last == self.links.len()).then_some(Jump { rope: self.id, offset, stops: true })
    }

    fn is_a_teleport(&self, travel: Vec2) -> bool {
        self.physics.teleport_distance.is_some_and(|distance| travel.length() > distance)
    }

    /// Gives the rope its share of the move that a pin or a pull gives node 0 in this step.
    fn follow_root(&mut self, seconds: f64, jumps: &mut Vec<Jump>) {
        let inputs = &self.state.inputs;
        let pinned = inputs.pins.iter().find(|pin| pin.node == 0).map(|pin| pin.to - self.nodes[0].at);
        let led = || inputs.pulls.iter().find(|pull| pull.node == 0).map(|pull| pull.target.travel());
        let Some(mut travel) = pinned.or_else(led) else { return self.state.inputs.inherited = Inherited::default() };
        if self.is_a_teleport(travel) {
            jumps.extend(self.respawn(std::mem::take(&mut travel)));
            let pulls = self.state.inputs.pulls.iter_mut().filter(|pull| pull.node == 0);
            pulls.for_each(|pull| pull.target.from = pull.target.to);
        }
        let share = if self.physics.solver == Solver::Implicit { self.physics.inherit_motion } else { 0.0 };
        let inherited = &mut self.state.inputs.inherited;
        let velocity = travel * (share / seconds);
        let change = velocity - std::mem::replace(&mut inherited.velocity, velocity);
        inherited.share = share;
        if change != Vec2::ZERO {
            let (last, mut rope) = (self.rooted_links(), ObjectMut::from(self));
            for node in 0..=last {
                if node == 0 || rope.nodes[node].free > 0.0 {
                    rope.nudge(node, change);
                }
            }
        }
    }
}

impl ObjectStore {
    /// The rope whose node 0 an anchor holds.
    fn rooted_on(&mut self, anchor: AnchorId) -> Option<&mut Rope> {
        let held = self.anchors.find(anchor)?.holds.filter(|held| held.node == 0)?;
        self.ropes.find_mut(held.rope)
    }

    /// Turns and mirrors each new rope as its root stands, unless something else holds it too. `holds` names a rope once
    /// for each thing that holds it. Returns the ropes that were turned.
    pub fn turn_to_roots(&mut self, holds: impl Iterator<Item = RopeId>) -> BTreeSet<RopeId> {
        let mut holds = Vec::from_iter(holds);
        holds.sort_unstable();
        let mut turned = BTreeSet::new();
        for id in holds.chunk_by(RopeId::eq).filter(|same| same.len() == 1).map(|same| same[0]) {
            let Some(rope) = self.ropes.find_mut(id) else { continue };
            rope.take_mounts(&self.anchors);
            let root = rope.root();
            if root.mount.angle != 0.0 || root.mount.mirrored {
                rope.transform(|vector| root.place(vector).to);
                turned.insert(id);
            }
        }
        turned
    }

    /// Mirrors an anchor and gives it an angle at once, and takes a rope that hangs free from it along.
    fn flip_anchor(&mut self, id: AnchorId, angle: f64) {
        let Some(anchor) = self.anchors.find_mut(id) else { return };
        let (back, forth) = (Vec2::from_degrees(-anchor.mount.angle), Vec2::from_degrees(angle));
        (anchor.mount.mirrored, anchor.mount.angle) = (!anchor.mount.mirrored, angle);
        (anchor.angle_before, anchor.jumps) = (angle, true);
        let held = anchor.holds;
        if let Some(rope) = self.rooted_on(id) {
            rope.mirror_loose_rest_shape();
            if rope.hangs_free() && rope.has_a_shape() {
                rope.transform(|vector| vector.rotated(back).mirrored().rotated(forth));
            }
        }
        held.into_iter().for_each(|held| self.shape_rope(held.rope));
    }

    pub fn clamp_anchor(&mut self, id: AnchorId, clamps: bool) {
        let Some(anchor) = self.anchors.find_mut(id).filter(|anchor| anchor.mount.clamps != clamps) else { return };
        anchor.mount.clamps = clamps;
        anchor.holds.into_iter().for_each(|held| self.shape_rope(held.rope));
    }

    /// Turns an anchor to an angle during the next step. Mirroring cannot be done by degrees, so that is done at once.
    pub fn turn_anchor(&mut self, id: AnchorId, angle: f64, mirrored: bool) {
        let Some(anchor) = self.anchors.find_mut(id) else { return };
        anchor.goal_angle = angle;
        if mirrored != anchor.mount.mirrored {
            self.flip_anchor(id, angle);
        }
    }

    /// Takes an anchor and its rope to a point at once, if that is past the rope's `teleport_distance` from the
    /// point that it was last sent to. Says whether it did.
    pub fn respawn_anchor(&mut self, id: AnchorId, last_sent: Vec2, to: Vec2) -> bool {
        let Some(rope) = self.rooted_on(id).filter(|rope| rope.is_a_teleport(to - last_sent)) else { return false };
        let jump = rope.respawn(to - rope.nodes[0].at);
        self.jumps.extend(jump);
        if let Some(anchor) = self.anchors.find_mut(id) {
            (anchor.at, anchor.step_start, anchor.goal, anchor.jumps) = (to, to, to, true);
        }
        true
    }

    /// Starts the turn or the jump of each anchor that has one in this step. Call it before the nodes are pinned.
    pub(super) fn turn_anchors(&mut self, seconds: f64) {
        for place in 0..self.anchors.len() {
            let anchor = &self.anchors[place];
            if anchor.jumps || anchor.goal_angle != anchor.mount.angle || anchor.angle_before != anchor.mount.angle {
                self.turn_one(place, seconds);
            }
        }
    }

    fn turn_one(&mut self, place: usize, seconds: f64) {
        let anchor = self.anchors[place].clone();
        let (turn, travel) = (turn_between(anchor.mount.angle, anchor.goal_angle), anchor.goal - anchor.at);
        let mut carried = 0.0;
        if let Some(rope) = self.rooted_on(anchor.id).filter(|rope| rope.hangs_free() && rope.has_a_shape()) {
            let jumps = anchor.jumps || rope.is_a_teleport(travel);
            carried = turn * if jumps { 1.0 } else { rope.physics.inherit_motion };
            if carried != 0.0 {
                let axis = Vec2::from_degrees(carried);
                rope.transform(|vector| vector.rotated(axis));
            }
            rope.state.inputs.inherited.turn = if jumps { 0.0 } else { carried };
            if anchor.jumps {
                // A sprite that flips moves its root to its other side, which is no part of its run.
                rope.carry(travel - rope.nodes[0].velocity * seconds);
            }
        }
        let turning = &mut self.anchors[place];
        (turning.mount.angle, turning.jumps) = (anchor.goal_angle, false);
        turning.angle_before = anchor.goal_angle - (turn - carried);
        if let Some(held) = anchor.holds {
            self.shape_rope(held.rope);
        }
    }

    /// Call it once the pins and pulls of this step are set.
    pub(super) fn follow_roots(&mut self, seconds: f64) {
        let followers = self.ropes.iter_mut().filter(|rope| rope.state.bulk.follows_root);
        followers.for_each(|rope| rope.follow_root(seconds, &mut self.jumps));
    }

    /// Puts the start of the step back before each inherited turn, so that it is drawn smoothly.
    pub(super) fn show_inherited_turns(&mut self) {
        for rope in self.ropes.iter_mut().filter(|rope| rope.state.inputs.inherited.turn != 0.0) {
            let back = Vec2::from_degrees(-std::mem::take(&mut rope.state.inputs.inherited.turn));
            let (root, last) = (rope.nodes[0].step_start, rope.rooted_links());
            rope.nodes[1..=last].iter_mut().for_each(|it| it.step_start = root + (it.step_start - root).rotated(back));
        }
    }

    /// Brings a rope's springs up to date with its anchors, and wakes it if those have changed.
    pub fn shape_rope(&mut self, id: RopeId) {
        let Some(rope) = self.ropes.find_mut(id) else { return };
        let stirred = rope.take_mounts(&self.anchors);
        rope.lay_springs();
        if stirred && rope.has_a_shape() {
            rope.state.sleep.wake();
        }
    }
}
