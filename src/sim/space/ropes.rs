//! What can be done with a rope.

use super::storage::Space;
use crate::math::{Area, Vec2, segments_cross};
use crate::params::{Collide, Overrides};
use crate::scene::{self, Invalid, Level, MAX_COORDINATE, MAX_NODES, NodeId, RopeId, Slack, Solid, interpolate};
use crate::sim::dynamics::{Holder, Load, Node, ObjectId, Rope};
use crate::sim::error::{SimError, sane, sane_point, within};
use crate::sim::event::TearCause;

/// The link length in px of a new rope whose equilibrium is 0.
const PLAIN_LINK: f64 = 20.0;
/// A rope with slack that meets nothing is laid along this many straight pieces.
const CURVE_PIECES: usize = 64;
/// A load has jumped if in one step it moves this share of the rope's length, or changes by this share of its mass.
const SUDDEN_LOAD: f64 = 0.1;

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

impl Space {
    pub fn add_rope(&mut self, rope: &scene::Rope) -> Result<RopeId, SimError> {
        self.check_room_for(rope.node_count() as f64)?;
        rope.validate(&self.physics).map_err(|fault| fault.under("rope"))?;
        self.check_solver(self.physics.with(&rope.physics).solver)?;
        let id = RopeId::new(self.next_ids.rope);
        self.insert_rope(id, rope);
        if self.objects().nth(1).is_none() {
            self.set_datum();
        }
        Ok(id)
    }

    /// Adds a valid rope under an id that has not been used.
    pub fn insert_rope(&mut self, id: RopeId, listed: &scene::Rope) {
        let nodes = listed.start_positions().into_iter().map(|at| Node::new(at, listed.velocity)).collect();
        let mut rope = Rope::new(id, nodes, &self.physics, listed.physics);
        listed.breaks.iter().for_each(|&link| rope.part(link));
        self.node_count += rope.nodes.len();
        self.next_ids.rope = id.get().saturating_add(1);
        self.ropes.insert(rope);
        self.weigh_rope(id);
    }

    fn check_room_for(&self, nodes: f64) -> Result<(), SimError> {
        let total = nodes + self.node_count as f64;
        if total > MAX_NODES as f64 {
            let fault = Invalid::new(format!("would make {total} nodes, but the limit is {MAX_NODES}"));
            return Err(fault.under("rope").into());
        }
        Ok(())
    }

    pub fn add_rope_between(
        &mut self,
        from: Vec2,
        to: Vec2,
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
        let down = Vec2::new(0.0, self.down);
        let across = (to - from).direction().map_or(down, Vec2::perp);
        let sag = if across.dot(down) < 0.0 { -across } else { across };
        let obstacles = self.obstacles().iter().filter(|_| physics.collide != Collide::Off);
        let solids = obstacles.map(|obstacle| Solid::new(&obstacle.shape, obstacle.pose));
        let level = Level::new(self.walls, self.down, solids, Area::around([from, to]).grown(length));
        let slack = Slack { from, to, length, sag, radius: physics.radius, link: length / links };
        let path = slack.path(&level, CURVE_PIECES);
        let listed = scene::Rope { nodes: Some(links as usize + 1), physics: *material, ..scene::Rope::along(path) };
        let id = self.add_rope(&listed)?;
        let rope = self.rope_mut(id)?;
        if tuned > 0.0 {
            (rope.reel.scale, rope.reel.scale_before) = (length / links / tuned, length / links / tuned);
            rope.measure_links();
        }
        self.drape(id, &listed.path, &[]);
        Ok(id)
    }

    /// Puts nodes at rest on the points that hold them. The moves are spread along each rope, so that
    /// no one link starts with all of the difference.
    pub fn bring_ropes_to(&mut self, mut holds: Vec<(NodeId, Vec2)>) {
        holds.sort_by_key(|(held, _)| (held.rope, held.node));
        for holds in holds.chunk_by(|a, b| a.0.rope == b.0.rope) {
            let Ok(rope) = self.rope_mut(holds[0].0.rope) else { continue };
            let offset = |&(held, at): &(NodeId, Vec2)| (held.node as f64, at - rope.nodes[held.node].at);
            let offsets: Vec<_> = holds.iter().map(offset).collect();
            rope.nodes.iter_mut().enumerate().for_each(|(i, node)| node.shift(interpolate(&offsets, i as f64)));
            for &(held, at) in holds {
                rope.nodes[held.node] = Node::new(at, Vec2::ZERO);
            }
            rope.measure_links();
            self.weigh_rope(holds[0].0.rope);
        }
    }

    /// Fixes the level from which heights count, where no rope will hang below it: each one's lowest point,
    /// plus its length, plus the stretch of a bungee jump. That is rounded up to a multiple of the length,
    /// so that similar tunings share it.
    pub fn set_datum(&mut self) {
        let down = self.down * if self.physics.gravity < 0.0 { -1.0 } else { 1.0 };
        let depths = self.objects().map(|object| {
            let lowest = object.places().iter().map(|node| node.at.y * down).fold(f64::NEG_INFINITY, f64::max);
            let Some(rope) = object.as_rope() else { return lowest };
            let links = rope.links.len() as f64;
            let length = (0..rope.links.len()).map(|i| rope.length_of(i)).sum::<f64>().max(links * rope.rest());
            let hanging = rope.state.bulk.total_mass * self.physics.gravity.abs() * links / rope.physics.stiffness;
            let needed = length + 2.0 * hanging + (4.0 * hanging * length).sqrt();
            lowest + if length > 0.0 { (needed / length).ceil() * length } else { needed }
        });
        self.datum = depths.reduce(f64::max).unwrap_or(0.0) * down;
    }

    /// Removes a rope, and detaches all that holds it.
    pub fn remove_rope(&mut self, id: RopeId) -> Result<(), SimError> {
        self.node_count -= self.rope(id)?.nodes.len();
        let holders: Vec<_> = self.attachments.on_rope(id).collect();
        for (holder, _) in holders {
            self.detach(holder);
        }
        self.remove_attachments_of(ObjectId::Rope(id));
        self.ropes.remove(id);
        self.wake_all();
        Ok(())
    }

    pub fn set_material(&mut self, id: RopeId, material: &Overrides) -> Result<(), SimError> {
        let shared = self.physics;
        shared.with(material).validate()?;
        self.check_solver_of(id, shared.with(material).solver)?;
        let rope = self.rope_mut(id)?;
        rope.overrides = *material;
        rope.retune(&shared);
        self.weigh_rope(id);
        Ok(())
    }

    /// Replaces a rope's overrides, to take effect at the next [`Space::set_physics`].
    pub fn stage_material(&mut self, id: RopeId, material: &Overrides) {
        self.ropes.find_mut(id).into_iter().for_each(|rope| rope.overrides = *material);
    }

    /// Moves a rope, all that is attached to it, and the anchors that hold any of that.
    pub fn teleport_rope(&mut self, id: RopeId, offset: Vec2) -> Result<(), SimError> {
        let offset = sane_point("offset", offset)?;
        self.rope(id)?;
        for object in self.shift_fixed_ends_of_rig(ObjectId::Rope(id), offset) {
            match object {
                ObjectId::Rope(id) => {
                    self.teleport_nodes(id, offset);
                    for (holder, _) in self.attachments.on_rope(id) {
                        if let Holder::Anchor(anchor) = holder {
                            self.anchors.find_mut(anchor).into_iter().for_each(|anchor| anchor.shift(offset));
                        }
                    }
                }
                ObjectId::Body(id) => self.bodies.find_mut(id).into_iter().for_each(|body| {
                    body.nodes[0].shift(offset);
                    body.state.warm.clear_contacts();
                    body.state.sleep.wake();
                }),
            }
        }
        self.wake_all();
        Ok(())
    }

    /// Moves a rope, and leaves its anchors where they are.
    pub fn teleport_nodes(&mut self, id: RopeId, offset: Vec2) {
        self.ropes.find_mut(id).into_iter().for_each(|rope| rope.teleport(offset));
    }

    pub fn reel(&mut self, id: RopeId, speed: f64) -> Result<(), SimError> {
        let (speed, rope) = (sane("speed", speed)?, self.rope_mut(id)?);
        if std::mem::replace(&mut rope.reel.speed, speed) != speed {
            rope.state.sleep.wake();
        }
        Ok(())
    }

    pub fn cut(&mut self, id: RopeId, link: usize) -> Result<(), SimError> {
        let time = self.time();
        let rope = self.ropes.find_mut(id).ok_or(SimError::NoSuchRope(id))?;
        if link >= rope.links.len() {
            return Err(SimError::NoSuchLink { rope: id, link });
        }
        rope.tear(link, TearCause::Cut, time, &mut self.events);
        Ok(())
    }

    pub fn cut_across(&mut self, from: Vec2, to: Vec2) -> Result<usize, SimError> {
        let (from, to) = (sane_point("from", from)?, sane_point("to", to)?);
        let (time, earlier) = (self.time(), self.events.len());
        for rope in self.ropes.iter_mut() {
            for link in 0..rope.links.len() {
                if rope.line_of(link).zip(rope.line_of(link).skip(1)).any(|(a, b)| segments_cross(from, to, a, b)) {
                    rope.tear(link, TearCause::Cut, time, &mut self.events);
                }
            }
        }
        Ok(self.events.len() - earlier)
    }

    pub fn nearest(&self, point: Vec2) -> Option<RopePoint> {
        let point = sane_point("point", point).ok()?;
        let places = self.ropes.iter().map(|rope| {
            let (along, at, distance) = rope.nearest(point);
            RopePoint { rope: rope.id, along, at, distance }
        });
        places.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    pub fn apply_impulse(&mut self, id: RopeId, along: f64, impulse: Vec2) -> Result<(), SimError> {
        let (along, impulse) = (within("along", along, 0.0, 1.0)?, sane_point("impulse", impulse)?);
        let rope = self.rope_mut(id)?;
        for (node, share) in rope.shares_along(along) {
            let node = &mut rope.nodes[node];
            node.velocity += impulse * (share * node.inverse_mass());
        }
        rope.state.disturb();
        Ok(())
    }

    /// Adds to the velocity of each node that is not pinned.
    pub fn add_velocities(&mut self, id: RopeId, change_at: impl Fn(usize) -> Vec2) -> Result<(), SimError> {
        let rope = self.rope_mut(id)?;
        rope.nodes.iter_mut().enumerate().for_each(|(i, node)| node.velocity += change_at(i) * node.free);
        rope.state.disturb();
        Ok(())
    }

    /// The load must be valid. One that walks along leaves the integrator second order, so the rope keeps its swing.
    pub fn set_load(&mut self, id: RopeId, number: u32, load: Load) {
        let Some(rope) = self.ropes.find_mut(id) else { return };
        let old = if load.mass > 0.0 { rope.loads.insert(number, load) } else { rope.loads.remove(&number) };
        let old = old.unwrap_or(Load { mass: 0.0, ..load });
        if old == load {
            return;
        }
        let jumps = (load.along - old.along).abs() > SUDDEN_LOAD
            || (load.mass - old.mass).abs() > SUDDEN_LOAD * load.mass.max(old.mass);
        if jumps {
            rope.state.disturb()
        } else {
            rope.state.sleep.wake()
        }
        self.unweighed.push(id);
    }
}
