//! The pointer and the keys. They live in the simulation so that a take replays exactly, and so
//! that each of several compared worlds answers the same gesture in its own way.

use super::World;
use super::player::CLIMB;
use crate::math::Vec2;
use crate::scene::{Action, Keys};
use crate::sim::contact::Track;
use crate::sim::strand::{Owner, Strand};
use crate::sim::{AnchorId, Event, NodeId, RopeId, SimError, WeightId};

/// How near, in px, a node or the pointer must pass to an anchor to hook or release it.
const HOOK_REACH: f64 = 14.0;
/// How near a node must pass to a weight's surface to pick it up.
const PICK_REACH: f64 = 6.0;
/// A node grabbed from a little way off comes to the pointer in about this many seconds.
const DRAW_IN: f64 = 0.05;
/// A pluck moves this share of the rope on each side of it, and at least two links.
const PLUCK_SPREAD: f64 = 0.04;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Grip {
    /// The button is up, or has done its work.
    #[default]
    Open,
    /// The button is down on nothing.
    Empty,
    /// It hooks nothing until it has first been clear of every free anchor.
    Node {
        node: NodeId,
        armed: bool,
    },
    Weight(WeightId),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hand {
    /// The pointer's move in the latest step, once it has been seen.
    pointer: Option<Track>,
    goal: Vec2,
    seconds_left: f64,
    velocity: Vec2,
    /// From the pointer to what it holds, at the start and end of the latest step.
    offset: Track,
    pub grip: Grip,
    pub keys: Keys,
}

impl Hand {
    pub fn track(&self) -> Option<Track> {
        self.pointer
    }

    pub fn glide(&mut self, seconds: f64) {
        let Some(Track { to: from, .. }) = self.pointer else { return };
        let share = if self.seconds_left > seconds * (1.0 + 1e-9) { seconds / self.seconds_left } else { 1.0 };
        if self.seconds_left < -2.0 * seconds {
            self.velocity = Vec2::ZERO;
        }
        self.seconds_left = (self.seconds_left - seconds).max(-1.0);
        self.pointer = Some(Track { from, to: from.lerp(self.goal, share) });
        let offset = self.offset.to * (DRAW_IN / (DRAW_IN + seconds));
        self.offset = Track { from: self.offset.to, to: if offset.length() < 1e-3 { Vec2::ZERO } else { offset } };
    }

    fn point(&mut self, to: Vec2, seconds: f64) {
        let glides = seconds > 0.0 && self.pointer.is_some();
        self.velocity = if glides { (to - self.goal) / seconds.max(1e-6) } else { Vec2::ZERO };
        (self.goal, self.seconds_left) = (to, seconds);
        if !glides {
            self.pointer = Some(Track::still(to));
        }
    }

    fn close_on(&mut self, grip: Grip, at: Vec2) {
        if self.pointer.is_none() {
            self.point(at, 0.0);
        }
        self.offset = Track::still(at - self.pointer.map_or(at, |pointer| pointer.to));
        self.grip = grip;
    }
}

impl World {
    /// Does one thing with the pointer or the keys.
    pub fn act(&mut self, action: &Action) -> Result<(), SimError> {
        action.validate()?;
        let rope_id = |rope: usize| RopeId::new(u32::try_from(rope).unwrap_or(u32::MAX));
        match *action {
            Action::Point { to, seconds } => {
                self.hand.point(to, seconds);
                self.wake_what_is_held();
            }
            Action::Grab { rope, along } => self.grab(rope_id(rope), along)?,
            Action::GrabWeight { weight } => {
                let weight = WeightId::new(u32::try_from(weight).unwrap_or(u32::MAX));
                let at = self.weight(weight)?.position;
                self.change_grip(Grip::Weight(weight), at);
            }
            Action::Press => self.change_grip(Grip::Empty, self.hand.goal),
            Action::Release { velocity } => self.release(velocity.unwrap_or(self.hand.velocity)),
            Action::Cut { from, to } => drop(self.cut_across(from, to)?),
            Action::Pluck { rope, along, velocity } => pluck(self.strand_mut(rope_id(rope))?, along, velocity),
            Action::Reel { rope, speed } => self.reel(rope_id(rope), speed)?,
            Action::Tie { rope, tied } => {
                let strand = self.strand_mut(rope_id(rope))?;
                strand.tied = tied;
                strand.disturb();
                if tied {
                    self.unhook_node(rope_id(rope).node(0));
                }
            }
            Action::DropWeights => {
                for place in 0..self.balls.len() {
                    let weight = WeightId::new(self.balls[place].0);
                    if self.loosen(weight) {
                        self.pending.push(Event::Dropped { weight });
                    }
                }
                self.reweigh(None);
            }
            Action::Keys(keys) => self.hold_keys(keys)?,
        }
        Ok(())
    }

    /// Where the pointer is, once an action has said.
    pub fn pointer(&self) -> Option<Vec2> {
        self.hand.pointer.map(|pointer| pointer.to)
    }

    /// The rope node that the pointer holds.
    pub fn held(&self) -> Option<NodeId> {
        match self.held_seat()? {
            (Owner::Rope(rope), node) => Some(rope.node(node)),
            _ => None,
        }
    }

    fn held_seat(&self) -> Option<(Owner, usize)> {
        match self.hand.grip {
            Grip::Open | Grip::Empty => None,
            Grip::Node { node, .. } => Some((Owner::Rope(node.rope), node.node)),
            Grip::Weight(weight) => self.balls.find(weight.get()).map(|ball| ball.seat(weight.get())),
        }
    }

    fn held_strand(&mut self) -> Option<(&mut Strand, usize)> {
        let (owner, node) = self.held_seat()?;
        Some((self.find_mut(owner)?, node))
    }

    /// A pointer that jumps has not moved, as far as a sleeping strand can tell.
    fn wake_what_is_held(&mut self) {
        let jumped = self.hand.pointer.is_some_and(|pointer| pointer.to == self.hand.goal);
        for strand in self.strands.iter_mut().filter(|strand| jumped && !strand.pulls.is_empty()) {
            strand.wake();
        }
    }

    fn change_grip(&mut self, grip: Grip, at: Vec2) {
        self.held_strand().into_iter().for_each(|(strand, _)| strand.disturb());
        self.hand.close_on(grip, at);
        self.held_strand().into_iter().for_each(|(strand, _)| strand.disturb());
    }

    fn grab(&mut self, rope: RopeId, along: f64) -> Result<(), SimError> {
        let strand = self.strand(rope)?;
        let node = rope.node(strand.node_along(along));
        self.change_grip(Grip::Node { node, armed: false }, strand.nodes[node.node].at);
        self.unhook_node(node);
        Ok(())
    }

    fn release(&mut self, velocity: Vec2) {
        if let Some((strand, node)) = self.held_strand() {
            strand.nodes[node].velocity = velocity;
            strand.disturb();
        }
        self.hand.grip = Grip::Open;
    }

    fn hold_keys(&mut self, keys: Keys) -> Result<(), SimError> {
        let old = std::mem::replace(&mut self.hand.keys, keys);
        if keys.no_gravity != old.no_gravity {
            self.strands.iter_mut().for_each(Strand::disturb);
        }
        if let Some(walker) = self.walker.as_ref().filter(|_| (keys.up, keys.down) != (old.up, old.down))
            && let Some(held) = walker.hangs_from()
        {
            self.reel(held.rope, CLIMB * walker.spec.speed * f64::from(i8::from(keys.down) - i8::from(keys.up)))?;
        }
        Ok(())
    }

    fn unhook_node(&mut self, node: NodeId) {
        for (number, hook) in self.hooks.iter_mut().filter(|(_, hook)| hook.holds == Some(node)) {
            hook.holds = None;
            self.pending.push(Event::Unhooked { anchor: AnchorId::new(*number) });
        }
    }

    pub(super) fn hold_for_hand(&mut self) {
        let (offset, pointer) = (self.hand.offset, self.hand.pointer);
        if let Some((pointer, (strand, node))) = pointer.zip(self.held_strand()) {
            strand.lead_node(node, Track { from: pointer.from + offset.from, to: pointer.to + offset.to });
        }
    }

    /// After a step: hooks or loads the held node, or makes the anchors under an empty hand let go.
    pub(super) fn catch_what_the_hand_passed(&mut self) {
        match (self.hand.grip, self.hand.pointer) {
            (Grip::Empty, Some(pointer)) => {
                for place in 0..self.hooks.len() {
                    let (number, hook) = &mut self.hooks[place];
                    if passes(pointer, hook.at, HOOK_REACH)
                        && let Some(held) = hook.holds.take()
                    {
                        self.events.push(Event::Unhooked { anchor: AnchorId::new(*number) });
                        self.strand_mut(held.rope).into_iter().for_each(Strand::disturb);
                    }
                }
            }
            (Grip::Node { node, armed }, _) => {
                let Some((strand, i)) = self.held_strand() else { return };
                let (path, radius) =
                    (Track { from: strand.nodes[i].shown, to: strand.nodes[i].at }, strand.nodes[i].radius);
                self.pick_up_along(path, radius + PICK_REACH, node);
                let near =
                    self.hooks.iter_mut().find(|(_, hook)| hook.holds.is_none() && passes(path, hook.at, HOOK_REACH));
                match near {
                    Some((number, hook)) if armed => {
                        hook.holds = Some(node);
                        self.events.push(Event::Hooked { anchor: AnchorId::new(*number), node });
                        self.release(Vec2::ZERO);
                    }
                    Some(_) => {}
                    None => self.hand.grip = Grip::Node { node, armed: true },
                }
            }
            _ => {}
        }
    }

    fn pick_up_along(&mut self, path: Track, reach: f64, node: NodeId) {
        let touched = self.strands.iter().rev().take_while(|strand| strand.rope_id().is_none()).find_map(|strand| {
            let Owner::Weight(weight) = strand.owner else { return None };
            (strand.leaving.is_none() && passes(path, strand.nodes[0].at, strand.nodes[0].radius + reach))
                .then_some(weight)
        });
        if let Some((weight, ball)) = touched.and_then(|weight| Some((weight, self.balls.find_mut(weight.get())?))) {
            ball.holds = Some(node);
            self.take_strand(Owner::Weight(weight));
            self.reweigh(Some(Owner::Rope(node.rope)));
            self.held_strand().into_iter().for_each(|(strand, _)| strand.disturb());
            self.events.push(Event::PickedUp { weight, node });
        }
    }
}

fn passes(path: Track, point: Vec2, reach: f64) -> bool {
    point.distance(point.nearest_on(path.from, path.to).0) <= reach
}

/// Adds a smooth bump of velocity.
fn pluck(strand: &mut Strand, along: f64, velocity: Vec2) {
    let links = strand.links.len() as f64;
    let spread = (PLUCK_SPREAD * links).max(2.0);
    for (i, node) in strand.nodes.iter_mut().enumerate() {
        let away = (i as f64 - along * links) / spread;
        let bump = (1.0 - away * away).max(0.0);
        node.velocity += velocity * (bump * bump * node.free);
    }
    strand.disturb();
}
