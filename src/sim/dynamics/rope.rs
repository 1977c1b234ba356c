//! The moving state of one rope.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bend::length_through;
use super::climate::Climate;
use super::id::Holder;
use super::node::{Link, Node};
use super::retuning::is_a_jump;
use super::shaping::Shaping;
use super::solver_state::SolverState;
use super::spool::Spool;
use super::store::Identified;
use crate::math::Vec2;
use crate::params::{Overrides, Physics, Reeling, Solver, Spring};
use crate::scene::RopeId;
use crate::sim::saved::{Mount, RestShape};

/// Reeling stops at these shares of the tuned length.
const MIN_REEL_SCALE: f64 = 0.02;
const MAX_REEL_SCALE: f64 = 1000.0;

/// How far a rope has been let out or taken in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Reel {
    /// A link's rest length over `spring_equilibrium`, at the start of this step.
    pub scale_before: f64,
    /// The same at its end.
    pub scale: f64,
    /// In px/s, of the whole rope.
    pub speed: f64,
}

/// A mass that rests on a rope, shared between the two nodes beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Load {
    /// A share of the length.
    pub along: f64,
    pub mass: f64,
}

impl Load {
    pub fn is_valid(self) -> bool {
        (0.0..=1.0).contains(&self.along) && self.mass >= 0.0
    }

    /// Part of the way to another load. One that is put on or taken off does not slide along the rope.
    pub fn toward(self, other: Self, share: f64) -> Self {
        if share == 1.0 {
            return other;
        }
        let from = if self.mass == 0.0 { other.along } else { self.along };
        let to = if other.mass == 0.0 { from } else { other.along };
        Self { along: from + (to - from) * share, mass: self.mass + (other.mass - self.mass) * share }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rope {
    pub id: RopeId,
    pub nodes: Vec<Node>,
    /// Link i joins nodes i and i + 1.
    pub links: Vec<Link>,
    /// It is large and seldom read, so ropes that are added in a row share it, and so do snapshots.
    pub overrides: Arc<Overrides>,
    /// The world's tuning with the overrides laid over it.
    #[serde(skip)]
    pub physics: Physics,
    pub rest_shape: RestShape,
    /// How its root stood when that let go of it.
    pub last_root: Mount,
    #[serde(skip)]
    pub shaping: Shaping,
    pub reel: Reel,
    pub spool: Spool,
    /// By the numbers that the game gave them.
    pub loads: BTreeMap<u32, Load>,
    /// An index of the anchors and bodies whose `holds` names this rope.
    #[serde(skip)]
    pub holders: BTreeSet<Holder>,
    /// Whether it is rooted on the player's sprite. The player neither touches it nor takes hold of it.
    pub is_worn: bool,
    pub state: SolverState,
}

impl Identified for Rope {
    type Id = RopeId;

    fn id(&self) -> RopeId {
        self.id
    }

    fn likely_place(id: RopeId) -> usize {
        id.get() as usize
    }
}

impl Rope {
    /// The caller sets the masses.
    pub fn new(
        id: RopeId,
        nodes: Vec<Node>,
        rest_shape: RestShape,
        shared: &Physics,
        overrides: Arc<Overrides>,
    ) -> Self {
        let mut rope = Self {
            id,
            links: vec![Link { intact: true, ..Link::default() }; nodes.len().saturating_sub(1)],
            nodes,
            overrides,
            physics: *shared,
            rest_shape,
            last_root: Mount::default(),
            shaping: Shaping::default(),
            reel: Reel { scale_before: 1.0, scale: 1.0, speed: 0.0 },
            spool: Spool::default(),
            loads: BTreeMap::new(),
            holders: BTreeSet::new(),
            is_worn: false,
            state: SolverState::default(),
        };
        rope.take_tuning(shared);
        rope.measure_links();
        rope
    }

    /// Sets `physics`, and leaves the rest alone.
    pub fn take_tuning(&mut self, shared: &Physics) {
        self.physics = shared.with(&self.overrides);
        self.rest_shape.set_link_length(&mut self.physics);
    }

    /// Its climate, if that differs from the world's.
    pub fn own_climate(&self) -> Option<Climate> {
        self.state.climate.filter(|&own| own != Climate::of(&self.physics))
    }

    /// A whole link's rest length, a share of the way through this step.
    pub fn rest_at(&self, share: f64) -> f64 {
        let Reel { scale_before, scale, .. } = self.reel;
        self.physics.spring_equilibrium * (scale_before + (scale - scale_before) * share)
    }

    pub fn rest(&self) -> f64 {
        self.rest_at(1.0)
    }

    pub fn spools(&self) -> bool {
        (self.physics.reeling, self.physics.solver) == (Reeling::Spool, Solver::Implicit)
    }

    /// Whether the head link's rest length differs from the others', now or earlier in this step.
    pub fn has_odd_head_link(&self) -> bool {
        (self.spool.share_before, self.spool.share) != (1.0, 1.0) || self.state.path.slipped != 0.0
    }

    /// A link's rest length over that of a whole link, a share of the way through this step.
    #[inline]
    pub fn share_of(&self, link: usize, time: f64) -> f64 {
        let Spool { share_before, share, .. } = self.spool;
        if link == 0 { share_before + (share - share_before) * time + self.state.path.slipped } else { 1.0 }
    }

    /// One link's rest length at the end of this step.
    #[inline]
    pub fn rest_of(&self, link: usize) -> f64 {
        self.rest() * self.share_of(link, 1.0) * self.drawn_share(link)
    }

    /// The rope's rest length, in whole links.
    pub fn link_span(&self) -> f64 {
        self.links.len() as f64 + (self.spool.share - 1.0)
    }

    /// The place at a share of its length: a link's number, and the share of the way along that link.
    pub fn place_along(&self, along: f64) -> f64 {
        let (span, head) = (along * self.link_span(), self.spool.share);
        if span < head { span / head } else { (span - (head - 1.0)).min(self.links.len() as f64) }
    }

    /// The reverse of [`Self::place_along`].
    pub fn along_at(&self, place: f64) -> f64 {
        let span = if place < 1.0 { place * self.spool.share } else { place + (self.spool.share - 1.0) };
        if self.links.is_empty() { 0.0 } else { span / self.link_span() }
    }

    /// Spreads the head link's odd length over all the links, if the rope no longer spools. Returns whether it did.
    pub fn even_out_unless_it_spools(&mut self) -> bool {
        self.take_up_slip();
        let is_odd = self.has_odd_head_link() && !self.spools();
        if is_odd {
            self.reel.scale *= self.link_span() / self.links.len() as f64;
            (self.reel.scale_before, self.spool.share, self.spool.share_before) = (self.reel.scale, 1.0, 1.0);
        }
        is_odd
    }

    /// A link's length, round its bends or through its eyes.
    #[inline]
    pub fn length_of(&self, link: usize) -> f64 {
        let (a, b) = (self.nodes[link].at, self.nodes[link + 1].at);
        if self.state.path.bends.is_empty() && self.state.path.eyes.is_empty() {
            return a.distance(b);
        }
        let eyes = self.state.path.eyes_of(link).iter();
        let (length, last) = eyes.fold((0.0, a), |(length, last), eye| (length + last.distance(eye.at), eye.at));
        length + length_through(last, b, self.state.path.bends_of(link))
    }

    /// The direction in which a link runs, at its first node and at its second.
    pub fn directions_of(&self, link: usize) -> [Vec2; 2] {
        let eyes = self.state.path.eyes_of(link);
        if let Some((first, last)) = eyes.first().zip(eyes.last()) {
            return [-first.strands[0].direction, last.strands[1].direction];
        }
        let bends = self.state.path.bends_of(link);
        match bends.first().zip(bends.last()) {
            Some((first, last)) => [first.turn.incoming.0, last.turn.outgoing.0],
            None => [(self.nodes[link + 1].at - self.nodes[link].at).direction().unwrap_or_default(); 2],
        }
    }

    /// A link from node to node, through its bends and eyes.
    pub fn line_of(&self, link: usize) -> impl Iterator<Item = Vec2> + Clone {
        let arcs = self.state.path.bends_of(link).iter().flat_map(|bend| bend.turn.points());
        let eyes = self.state.path.eyes_of(link).iter().map(|eye| eye.at);
        [self.nodes[link].at].into_iter().chain(eyes).chain(arcs).chain([self.nodes[link + 1].at])
    }

    /// Whether the rope carries a body that is thicker than itself.
    pub fn carries_a_weight(&self) -> bool {
        self.state.bulk.carries_a_weight
    }

    /// Whether there is such a link, and it is intact.
    pub fn is_linked(&self, link: usize) -> bool {
        self.links.get(link).is_some_and(|link| link.intact)
    }

    /// The part of a stretch that gives a force. An `Elastic` link has none in compression.
    pub fn acting(&self, stretch: f64) -> f64 {
        if self.physics.spring == Spring::Elastic { stretch.max(0.0) } else { stretch }
    }

    /// Takes stretches and tensions from where the nodes are.
    pub fn measure_links(&mut self) {
        let forces = self.physics.solver != Solver::Follow;
        for i in 0..self.links.len() {
            let stretch = if forces && self.links[i].intact { self.length_of(i) - self.rest_of(i) } else { 0.0 };
            let tension = self.physics.stiffness * self.acting(stretch) / self.share_of(i, 1.0);
            self.links[i] = Link { stretch, stretch_before: stretch, tension, ..self.links[i] };
        }
    }

    /// Takes a new tuning without losing the motion. The caller sets the masses.
    pub fn retune(&mut self, shared: &Physics) {
        let (old, old_rest) = (self.physics, self.rest());
        self.take_tuning(shared);
        if self.physics == old {
            return;
        }
        let is_sudden = is_a_jump(&old, &self.physics);
        // Only `Implicit` has stretches that are better than the distances between its nodes.
        let evens_drawn_links =
            old.reeling != self.physics.reeling && matches!(self.rest_shape, RestShape::Drawn { .. });
        if (self.even_out_unless_it_spools() || evens_drawn_links) && self.physics.solver == Solver::Implicit {
            self.measure_links();
        } else if old.solver == self.physics.solver && old.solver.is_implicit() {
            for i in 0..self.links.len() {
                let stretch = self.links[i].stretch + (old_rest - self.rest()) * self.share_of(i, 1.0);
                let (link, shift) = (self.links[i], stretch - self.links[i].stretch);
                let tension = self.physics.stiffness * self.acting(stretch) / self.share_of(i, 1.0);
                if link.intact && (is_sudden || shift != 0.0 || old.stiffness != self.physics.stiffness) {
                    let spared_until = if is_sudden { 0.0 } else { link.spared_until };
                    self.links[i] =
                        Link { stretch, stretch_before: link.stretch_before + shift, tension, spared_until, ..link };
                }
            }
        } else {
            self.state.path.bends.clear();
            self.state.path.folds.clear();
            self.state.portable.warm.clear();
            self.measure_links();
        }
        self.state.take_new_tuning(is_sudden);
    }

    /// Sets the rest length at the end of a step of this many seconds, unless it spools. It takes in no more than
    /// `max_intake` px.
    pub fn reel_for(&mut self, seconds: f64, max_intake: f64) {
        let scales = !self.spools();
        let (reel, tuned) = (&mut self.reel, self.physics.spring_equilibrium);
        let was_reeled = std::mem::replace(&mut reel.scale_before, reel.scale) != reel.scale;
        if reel.speed != 0.0 && scales && !self.links.is_empty() && tuned > 0.0 {
            let change = (reel.speed * seconds).max(-max_intake) / (tuned * self.links.len() as f64);
            let (min, max) = (MIN_REEL_SCALE, (Physics::MAX_LINK_LENGTH / tuned).min(MAX_REEL_SCALE));
            let whole = tuned * self.links.len() as f64;
            let min = self.physics.min_length.map_or(min, |length| (length / whole).max(min));
            let max = self.physics.max_length.map_or(max, |length| (length / whole).min(max));
            reel.scale = (reel.scale + change).clamp(min.min(reel.scale), max.max(reel.scale));
            self.state.sleep.wake();
        }
        if was_reeled || self.reel.scale != self.reel.scale_before {
            self.lay_springs();
        }
    }

    /// Moves the rope, keeping its shape and speed.
    pub fn teleport(&mut self, offset: Vec2) {
        self.teleport_up_to(self.links.len(), offset);
    }

    /// The same, as far as one node.
    pub fn teleport_up_to(&mut self, last: usize, offset: Vec2) {
        self.nodes[..=last].iter_mut().for_each(|node| node.shift(offset));
        self.state.path.bends.iter_mut().filter(|bend| bend.link < last).for_each(|bend| bend.turn.centre += offset);
        for eye in self.state.path.eyes.iter_mut().filter(|eye| eye.link < last) {
            (eye.at, eye.step_start) = (eye.at + offset, eye.step_start + offset);
        }
        self.state.warm.clear_contacts();
        self.state.sleep.wake();
    }

    /// The node nearest to a share of the length.
    pub fn node_along(&self, along: f64) -> usize {
        self.place_along(along).round() as usize
    }

    /// The nodes on either side of a share of the length, each with its share of a force or a mass there.
    pub fn shares_along(&self, along: f64) -> [(usize, f64); 2] {
        let place = self.place_along(along);
        let link = place as usize;
        if self.is_linked(link) {
            [(link, 1.0 - (place - link as f64)), (link + 1, place - link as f64)]
        } else {
            [(self.node_along(along), 1.0), (0, 0.0)]
        }
    }

    /// (share of the length, position, distance) of the nearest point on a node or an intact link.
    pub fn nearest(&self, point: Vec2) -> (f64, Vec2, f64) {
        let mut best = (0.0, self.nodes[0].at, f64::INFINITY);
        for (i, node) in self.nodes.iter().enumerate() {
            let is_bent = !(self.state.path.bends_of(i).is_empty() && self.state.path.eyes_of(i).is_empty());
            let mut consider = |[a, b]: [Vec2; 2], [passed, whole]: [f64; 2]| {
                let (at, share) = point.nearest_on(a, b);
                if point.distance(at) < best.2 {
                    let share = if is_bent { ((passed + a.distance(at)) / whole).min(1.0) } else { share };
                    best = (self.along_at(i as f64 + share), at, point.distance(at));
                }
            };
            if is_bent && self.is_linked(i) {
                let (pieces, mut passed) = (self.line_of(i).zip(self.line_of(i).skip(1)), 0.0);
                for (a, b) in pieces {
                    consider([a, b], [passed, self.length_of(i)]);
                    passed += a.distance(b);
                }
            } else {
                consider([node.at, self.nodes[i + usize::from(self.is_linked(i))].at], [0.0, 1.0]);
            }
        }
        best
    }
}
