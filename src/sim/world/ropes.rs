//! What a game can do to a rope.

use super::World;
use super::hand::Grip;
use crate::math::{Vec2, segments_cross};
use crate::params::Overrides;
use crate::scene::{Invalid, MAX_COORDINATE, MAX_NODES, Rope};
use crate::sim::error::{sane, sane_point, within};
use crate::sim::strand::{Node, Owner, Strand};
use crate::sim::{RopeId, SimError, TearCause, WeightId};

/// The link length in px of a new rope whose equilibrium is 0.
const PLAIN_LINK: f64 = 20.0;

/// How long a rope between two points is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RopeLength {
    /// This many pixels. A rope shorter than the distance starts stretched.
    Pixels(f64),
    /// The distance between the points, and this share of it more: 0 is taut, and 0.1 hangs a little.
    Slack(f64),
}

/// A place on a rope.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RopePoint {
    /// The rope.
    pub rope: RopeId,
    /// How far along it, from 0 at node 0 to 1 at the last node.
    pub along: f64,
    /// Where that is.
    pub at: Vec2,
    /// How far it is from the point that was asked about.
    pub distance: f64,
}

impl Strand {
    /// (share of the length, position, distance) of the nearest point on a node or a whole link.
    pub(super) fn nearest(&self, point: Vec2) -> (f64, Vec2, f64) {
        let mut best = (0.0, self.nodes[0].at, f64::INFINITY);
        for (i, node) in self.nodes.iter().enumerate() {
            let (at, share) = point.nearest_on(node.at, self.nodes[i + usize::from(self.is_linked(i))].at);
            if point.distance(at) < best.2 {
                best = ((i as f64 + share) / self.links.len().max(1) as f64, at, point.distance(at));
            }
        }
        best
    }

    pub(super) fn teleport(&mut self, offset: Vec2) {
        self.nodes.iter_mut().for_each(|node| node.shift(offset));
        self.memory.forget_contacts();
        self.wake();
    }
}

impl World {
    /// Adds a rope as a preset would list it.
    pub fn add_rope(&mut self, rope: &Rope) -> Result<RopeId, SimError> {
        self.check_room_for(rope.node_count() as f64)?;
        rope.validate(&self.physics).map_err(|fault| fault.under("rope"))?;
        let id = self.start_rope(rope);
        self.reweigh(Some(Owner::Rope(id)));
        if self.strands.len() == 1 {
            self.datum = self.lowest_reach();
        }
        Ok(id)
    }

    fn check_room_for(&self, nodes: f64) -> Result<(), SimError> {
        let ropes = self.strands.iter().filter(|strand| strand.rope_id().is_some());
        let total = nodes + ropes.map(|strand| strand.nodes.len()).sum::<usize>() as f64;
        if total > MAX_NODES as f64 {
            return Err(Invalid::new(format!("would make {total} nodes, but the limit is {MAX_NODES}"))
                .under("rope")
                .into());
        }
        Ok(())
    }

    /// Adds a rope that hangs in a curve between two points, held by nothing yet.
    ///
    /// It gets the number of links that is nearest to its length over `spring_equilibrium`, and they
    /// share the remainder. Pass `&Overrides::default()` for the world's own tuning, or
    /// `&other.physics.material()` for another preset's.
    pub fn add_rope_between(
        &mut self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        length: RopeLength,
        material: &Overrides,
    ) -> Result<RopeId, SimError> {
        let (from, to) = (sane_point("from", from)?, sane_point("to", to)?);
        let length = match length {
            RopeLength::Pixels(pixels) => within("length", pixels, 0.0, MAX_COORDINATE)?,
            RopeLength::Slack(share) => from.distance(to) * (1.0 + within("slack", share, 0.0, 1e3)?),
        };
        let physics = self.physics.with(material);
        physics.validate()?;
        let tuned = physics.spring_equilibrium;
        let links = (length / if tuned > 0.0 { tuned } else { PLAIN_LINK }).round().max(1.0);
        self.check_room_for(links + 1.0)?;
        let path = hanging_curve(from, to, length, Vec2::new(0.0, self.down));
        let id = self.add_rope(&Rope { nodes: Some(links as usize + 1), physics: *material, ..Rope::along(path) })?;
        let strand = self.strand_mut(id)?;
        if tuned > 0.0 {
            (strand.reeled, strand.reeled_before) = (length / links / tuned, length / links / tuned);
            strand.measure_links();
        }
        Ok(id)
    }

    /// Removes a rope. Its anchors stay, holding nothing, and its weights come loose.
    pub fn remove_rope(&mut self, rope: RopeId) -> Result<(), SimError> {
        self.strand(rope)?;
        for place in 0..self.balls.len() {
            if self.balls[place].1.holds.is_some_and(|held| held.rope == rope) {
                self.loosen(WeightId::new(self.balls[place].0));
            }
        }
        for (_, hook) in self.hooks.iter_mut() {
            hook.holds = hook.holds.filter(|held| held.rope != rope);
        }
        if matches!(self.hand.grip, Grip::Node { node, .. } if node.rope == rope) {
            self.hand.grip = Grip::Open;
        }
        let strand = self.take_strand(Owner::Rope(rope));
        self.walker.iter_mut().for_each(|walker| walker.holds = walker.holds.filter(|held| held.rope != rope));
        if let Some(node) = strand.and_then(|strand| Some(strand.nodes[strand.hull?.node])) {
            self.put_loose(Owner::Player, Node::new(node.at, node.velocity));
            self.start_player();
        }
        self.reweigh(None);
        Ok(())
    }

    /// Replaces the keys in which a rope differs from the shared tuning, without stopping its motion.
    pub fn set_material(&mut self, rope: RopeId, material: &Overrides) -> Result<(), SimError> {
        let shared = self.physics;
        shared.with(material).validate()?;
        let strand = self.strand_mut(rope)?;
        strand.overrides = *material;
        strand.retune(&shared);
        self.reweigh(Some(Owner::Rope(rope)));
        Ok(())
    }

    /// Moves a rope, its weights and the anchors that hold it, keeping its shape and speed.
    pub fn teleport_rope(&mut self, rope: RopeId, offset: impl Into<Vec2>) -> Result<(), SimError> {
        let (offset, strand) = (sane_point("offset", offset)?, self.strand_mut(rope)?);
        strand.teleport(offset);
        strand.lead.iter_mut().for_each(|lead| lead.shift(offset));
        for (_, hook) in self.hooks.iter_mut().filter(|(_, hook)| hook.holds.is_some_and(|held| held.rope == rope)) {
            hook.shift(offset);
        }
        self.wake_all();
        Ok(())
    }

    /// Lets a rope out at a speed in px/s, or takes it in below 0, until the speed is set to 0.
    ///
    /// Every link changes length alike, so node numbers and mass stay as they are. It stops at 2% of
    /// the tuned length. `tear_distance` keeps its proportion to a link's rest length.
    pub fn reel(&mut self, rope: RopeId, speed: f64) -> Result<(), SimError> {
        let (speed, strand) = (sane("speed", speed)?, self.strand_mut(rope)?);
        if std::mem::replace(&mut strand.reel_speed, speed) != speed {
            strand.wake();
        }
        Ok(())
    }

    /// Cuts the link between nodes `link` and `link + 1`.
    pub fn cut(&mut self, rope: RopeId, link: usize) -> Result<(), SimError> {
        let (time, mut events) = (self.time(), Vec::new());
        let strand = self.strand_mut(rope)?;
        if link >= strand.links.len() {
            return Err(SimError::NoSuchLink { rope, link });
        }
        strand.tear(link, TearCause::Cut, time, &mut events);
        self.pending.append(&mut events);
        Ok(())
    }

    /// Cuts every link that crosses a line, and returns how many.
    pub fn cut_across(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<usize, SimError> {
        let (from, to) = (sane_point("from", from)?, sane_point("to", to)?);
        let (time, earlier) = (self.time(), self.pending.len());
        for strand in &mut self.strands {
            for link in 0..strand.links.len() {
                if segments_cross(from, to, strand.nodes[link].at, strand.nodes[link + 1].at) {
                    strand.tear(link, TearCause::Cut, time, &mut self.pending);
                }
            }
        }
        Ok(self.pending.len() - earlier)
    }

    /// The nearest place on any rope. `None` if there is no rope, or the point is not finite.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Option<RopePoint> {
        let point = sane_point("point", point).ok()?;
        let places = self.strands.iter().filter_map(|strand| {
            let (rope, (along, at, distance)) = (strand.rope_id()?, strand.nearest(point));
            Some(RopePoint { rope, along, at, distance })
        });
        places.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Strikes a rope, a share `along` of the way from node 0, with an impulse in kg·px/s.
    pub fn apply_impulse(&mut self, rope: RopeId, along: f64, impulse: impl Into<Vec2>) -> Result<(), SimError> {
        let (along, impulse) = (within("along", along, 0.0, 1.0)?, sane_point("impulse", impulse)?);
        let strand = self.strand_mut(rope)?;
        for (node, share) in strand.shares_along(along) {
            let node = &mut strand.nodes[node];
            node.velocity += impulse * (share * node.inverse_mass());
        }
        strand.disturb();
        Ok(())
    }

    /// Rests a mass in kg on a rope, in place of its last load. Call it again as the load moves, and
    /// with 0 to take it off. For loads that stay put, or several at once, use [`World::add_weight`].
    pub fn set_load(&mut self, rope: RopeId, along: f64, mass: f64) -> Result<(), SimError> {
        let load = (within("along", along, 0.0, 1.0)?, within("mass", mass, 0.0, 1e6)?);
        let strand = self.strand_mut(rope)?;
        if std::mem::replace(&mut strand.load, load) != load {
            strand.disturb();
            self.reweigh(Some(Owner::Rope(rope)));
        }
        Ok(())
    }
}

/// A parabola of the given length between two points, bellied toward `down`.
fn hanging_curve(from: Vec2, to: Vec2, length: f64, down: Vec2) -> Vec<Vec2> {
    const PIECES: u32 = 64;
    if length <= from.distance(to) {
        return vec![from, to];
    }
    let across = (to - from).direction().map_or(down, Vec2::perp);
    let belly = if across.dot(down) < 0.0 { -across } else { across };
    let curve = |depth: f64| {
        let shares = (0..=PIECES).map(|i| f64::from(i) / f64::from(PIECES));
        shares.map(move |t| from.lerp(to, t) + belly * (4.0 * depth * t * (1.0 - t)))
    };
    let (mut shallow, mut deep) = (0.0, length);
    for _ in 0..60 {
        let depth = 0.5 * (shallow + deep);
        let measured: f64 = curve(depth).zip(curve(depth).skip(1)).map(|(a, b)| a.distance(b)).sum();
        *(if measured < length { &mut shallow } else { &mut deep }) = depth;
    }
    curve(deep).collect()
}
