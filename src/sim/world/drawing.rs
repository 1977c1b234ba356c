//! Where to draw each node.
//!
//! A node is drawn between the last two steps, which is smooth but one step late. A hand that the game draws is not
//! late, so a node that the game holds is offset to where the game has it. The offset fades out along the rope,
//! to nothing at the next fixed node or at the end of the piece.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::scene::AnchorId;
use crate::sim::control::Controls;
use crate::sim::dynamics::{Body, BodyKind, Holder, Node, ObjectId, Rigid, Seat};
use crate::sim::space::Space;

/// The offset of one node. Nodes between two keys get a mix of both.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Key {
    seat: Seat,
    /// Of several keys on one node, the lowest rank counts.
    #[serde(skip)]
    rank: usize,
    anchor: Option<AnchorId>,
    offset: Vec2,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drawing {
    blend: f64,
    /// Whether anchors and bodies are drawn where the game has them. A game that takes its own steps also
    /// draws its own things between them, so it needs no offsets.
    follows_game: bool,
    /// In order of object and node. An object with any has one on each end of each piece.
    keys: Vec<Key>,
    /// The objects that have keys.
    #[serde(skip)]
    objects: Vec<ObjectId>,
}

impl Default for Drawing {
    fn default() -> Self {
        Self { blend: 1.0, follows_game: false, keys: Vec::new(), objects: Vec::new() }
    }
}

/// Where to draw the nodes of one object.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    blend: f64,
    keys: &'a [Key],
}

impl Placement<'_> {
    #[inline]
    pub fn point(self, place: usize, node: &Node) -> Vec2 {
        let between = node.step_start.lerp(node.at, self.blend);
        let (behind, ahead) = self.keys.split_at(self.keys.partition_point(|key| key.seat.node <= place));
        match (behind.last(), ahead.first()) {
            (Some(a), Some(b)) => {
                between + a.offset.lerp(b.offset, (place - a.seat.node) as f64 / (b.seat.node - a.seat.node) as f64)
            }
            (Some(last), None) => between + last.offset,
            (None, _) => between,
        }
    }
}

impl Drawing {
    /// Whether its keys are in the order that [`Drawing::of`] relies on.
    pub fn is_in_order(&self) -> bool {
        self.keys.is_sorted_by(|a, b| a.seat < b.seat)
    }

    pub fn blend(&self) -> f64 {
        self.blend
    }

    pub fn follows_game(&self) -> bool {
        self.follows_game
    }

    pub fn of(&self, object: ObjectId) -> Placement<'_> {
        let keys = &self.keys[self.keys.partition_point(|key| key.seat.object < object)..];
        Placement { blend: self.blend, keys: &keys[..keys.partition_point(|key| key.seat.object == object)] }
    }

    /// Draws everything between the last two steps, with no offsets.
    pub fn reset(&mut self, blend: f64) {
        (self.blend, self.follows_game) = (blend, false);
        self.keys.clear();
    }

    /// Draws a frame that ends `owed` of a step after the latest step.
    pub fn follow_game(&mut self, space: &Space, controls: &Controls, owed: f64) {
        self.reset(owed);
        self.follows_game = true;
        let held = controls.guides.sent_anchors().filter_map(|anchor| space.objects.held_by(Holder::Anchor(anchor)));
        self.objects.extend(held.map(|node| ObjectId::Rope(node.rope)));
        for body in space.objects.bodies.iter().filter(|body| body.couplings[0].expected.is_some()) {
            if let Some(rigid) = body.rigid() {
                self.add_tied_nodes(space, body, rigid);
                continue;
            }
            let seat = body.seat();
            self.add(seat, self.offset_to(space, seat, space.objects.node_at(seat).at + body.couplings[0].ahead));
        }
        if let Some(at) = controls.pointer.ahead(owed * space.step_seconds()) {
            self.add_pointer(space, controls, at);
        }
        self.complete(space, controls);
    }

    /// Offsets only the nodes that the pointer holds, for a pointer that is now at a point.
    #[cfg(feature = "gui")]
    pub fn follow_pointer(&mut self, space: &Space, controls: &Controls, at: Vec2) {
        self.reset(self.blend);
        self.add_pointer(space, controls, at);
        self.complete(space, controls);
    }

    /// Keeps a node on an anchor that is moved between a frame's steps and its drawing.
    pub fn move_anchor(&mut self, space: &Space, anchor: AnchorId, to: Vec2) {
        let Some(seat) = space.objects.held_by(Holder::Anchor(anchor)).map(Seat::from) else { return };
        let place = self.keys.partition_point(|key| key.seat < seat);
        if self.follows_game && self.keys.get(place).is_some_and(|key| key.anchor == Some(anchor)) {
            self.keys[place].offset = self.offset_to(space, seat, to);
        }
    }

    fn offset_to(&self, space: &Space, seat: Seat, to: Vec2) -> Vec2 {
        let node = space.objects.node_at(seat);
        to - node.step_start.lerp(node.at, self.blend)
    }

    /// Adds a key that gives way to any anchor.
    fn add(&mut self, seat: Seat, offset: Vec2) {
        self.objects.push(seat.object);
        self.keys.push(Key { seat, rank: usize::MAX - 1, anchor: None, offset });
    }

    /// Where to draw a body's nodes: where the game has them, if it is one of the game's.
    pub fn nodes_of(&self, body: &Body) -> [Vec2; 2] {
        let is_handed_in = self.follows_game && body.couplings[0].expected.is_some();
        std::array::from_fn(|i| match body.nodes[i] {
            node if is_handed_in => node.at + body.couplings[i].ahead,
            node => node.step_start.lerp(node.at, self.blend),
        })
    }

    /// Keeps the nodes that are tied to one of the game's bodies on it.
    fn add_tied_nodes(&mut self, space: &Space, body: &Body, rigid: &Rigid) {
        let frame = rigid.frame(self.nodes_of(body));
        for (seat, at) in space.nodes_tied_to(body.id) {
            self.add(seat, self.offset_to(space, seat, frame.place(at - rigid.centroid)));
        }
    }

    fn add_pointer(&mut self, space: &Space, controls: &Controls, at: Vec2) {
        let Some(offset) = controls.pointer.track.map(|track| at - track.at(self.blend)) else { return };
        if offset == Vec2::ZERO {
            return;
        }
        let heads = controls.pointer.tied.iter().map(|rope| rope.node(0).into());
        for seat in controls.pointer.held(space).into_iter().chain(heads) {
            // A node that cannot keep up with the pointer, as when an obstacle is in its way, is drawn where it is.
            let pulls = space.objects.get(seat.object).into_iter().flat_map(|object| &object.state().inputs.pulls);
            let behind = pulls
                .filter(|pull| pull.node == seat.node)
                .map(|pull| pull.target.to.distance(space.objects.node_at(seat).at));
            self.add(seat, offset * (1.0 - behind.fold(0.0, f64::max) / offset.length()).max(0.0));
        }
    }

    /// Adds keys for the fixed nodes and the ends of each rope that is offset, and puts all in order.
    fn complete(&mut self, space: &Space, controls: &Controls) {
        let mut objects = std::mem::take(&mut self.objects);
        objects.sort_unstable();
        objects.dedup();
        for rope in objects.drain(..).filter_map(|object| space.objects.get(object)?.as_rope()) {
            for (rank, (holder, node)) in space.objects.holders_of(rope).enumerate() {
                let anchor = match holder {
                    Holder::Anchor(anchor) => Some(anchor),
                    Holder::Body(body) if space.objects.body(body).is_some_and(|it| it.kind == BodyKind::Kinematic) => {
                        None
                    }
                    Holder::Body(_) => continue,
                };
                let seat = rope.id.node(node).into();
                let goal = anchor.and_then(|anchor| controls.guides.anchor_goal(anchor));
                let offset = goal.map_or(Vec2::ZERO, |goal| self.offset_to(space, seat, goal));
                self.keys.push(Key { seat, rank, anchor, offset });
            }
            let torn = (0..rope.links.len()).filter(|&link| !rope.is_linked(link));
            let ends = torn.flat_map(|link| [link, link + 1]).chain([0, rope.links.len()]);
            let key =
                |node| Key { seat: rope.id.node(node).into(), rank: usize::MAX, anchor: None, offset: Vec2::ZERO };
            self.keys.extend(ends.map(key));
        }
        self.objects = objects;
        self.keys.sort_unstable_by_key(|key| (key.seat, key.rank));
        self.keys.dedup_by_key(|key| key.seat);
    }
}
