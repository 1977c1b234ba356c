//! The calls that add, remove and change ropes.

use super::stepping::World;
use crate::math::{Area, Vec2};
use crate::params::{Collide, Overrides};
use crate::scene::{Invalid, Level, MAX_COORDINATE, MAX_NODES, Rope, RopeId, Slack, Solid};
use crate::sim::dynamics::{Load, ObjectId};
use crate::sim::error::{SimError, sane_point, within};
use crate::sim::event::TearCause;
use crate::sim::space::{RopePoint, Space};

/// The link length in px of a new rope whose equilibrium is 0.
const PLAIN_LINK: f64 = 20.0;
/// A rope with slack that meets nothing is laid along this many straight pieces.
const CURVE_PIECES: usize = 64;

/// How long a rope between two points is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RopeLength {
    /// This many pixels. A rope shorter than the distance starts stretched.
    Pixels(f64),
    /// The distance between the points, and this share of it more: 0 is taut, and 0.1 hangs a little.
    Slack(f64),
}

impl World {
    /// Adds a rope as a preset would list it.
    pub fn add_rope(&mut self, rope: &Rope) -> Result<RopeId, SimError> {
        let id = self.add_bare_rope(rope)?;
        if rope.nodes.is_some() {
            self.space.drape(id, &rope.path, &rope.spacing);
        }
        self.start_head_driver(id, rope);
        Ok(id)
    }

    /// Checks a rope, and adds it with straight links and no driver.
    pub(super) fn add_bare_rope(&mut self, rope: &Rope) -> Result<RopeId, SimError> {
        self.check_room_for(rope.node_count() as f64)?;
        rope.validate(&self.space.physics).map_err(|fault| fault.under("rope"))?;
        self.space.objects.check_solver(self.space.physics.with(&rope.physics).solver)?;
        let id = RopeId::new(self.space.next_ids.rope);
        self.space.insert_rope(id, rope);
        if self.space.objects.iter().nth(1).is_none() {
            self.space.set_datum();
        }
        Ok(id)
    }

    fn check_room_for(&self, nodes: f64) -> Result<(), SimError> {
        let total = nodes + self.space.objects.node_count as f64;
        if total > MAX_NODES as f64 {
            let fault = Invalid::new(format!("would make {total} nodes, but the limit is {MAX_NODES}"));
            return Err(fault.under("rope").into());
        }
        Ok(())
    }

    /// Starts the driver of a rope that has just been added, if it has one.
    pub(super) fn start_head_driver(&mut self, id: RopeId, rope: &Rope) {
        if let Some(driver) = &rope.driver {
            let head = self.space.objects.node_at(id.node(0).into());
            self.controls.guides.drive_head(id, driver, head.at, self.space.time());
        }
    }

    /// Adds a rope that hangs in a curve between two points, held by nothing yet. The curve rests on any
    /// wall or obstacle that it meets, so add the level first.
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
        let physics = self.space.physics.with(material);
        physics.validate()?;
        let tuned = physics.spring_equilibrium;
        let links = (length / if tuned > 0.0 { tuned } else { PLAIN_LINK }).round().max(1.0);
        self.check_room_for(links + 1.0)?;
        let down = Vec2::new(0.0, self.space.level.down);
        let across = (to - from).direction().map_or(down, Vec2::perp);
        let sag = if across.dot(down) < 0.0 { -across } else { across };
        let obstacles = (physics.collide != Collide::Off).then(|| self.space.level.obstacles.list().iter());
        let solids = obstacles.into_iter().flatten().map(|obstacle| Solid::new(&obstacle.shape, obstacle.pose));
        let level =
            Level::new(self.space.level.walls, self.space.level.down, solids, Area::around([from, to]).grown(length));
        let slack = Slack { from, to, length, sag, radius: physics.radius, link: length / links };
        let path = slack.path(&level, CURVE_PIECES);
        let listed = Rope { nodes: Some(links as usize + 1), physics: *material, ..Rope::along(path) };
        let id = self.add_bare_rope(&listed)?;
        let rope = self.space.objects.rope_mut(id)?;
        if tuned > 0.0 {
            (rope.reel.scale, rope.reel.scale_before) = (length / links / tuned, length / links / tuned);
            rope.measure_links();
        }
        self.space.drape(id, &listed.path, &[]);
        Ok(id)
    }

    /// Removes a rope. Its anchors stay, holding nothing, and its weights come loose.
    pub fn remove_rope(&mut self, rope: RopeId) -> Result<(), SimError> {
        self.controls.guides.forget_rope(rope);
        self.controls.pointer.forget(rope);
        let Space { objects, attachments, .. } = &mut self.space;
        objects.node_count -= objects.rope(rope)?.nodes.len();
        for holder in objects.rope(rope)?.holders.clone() {
            objects.detach(holder);
        }
        attachments.remove_all_on(objects, ObjectId::Rope(rope));
        objects.ropes.remove(rope).inspect(|gone| objects.wake_near(gone.state.bounds(&gone.nodes)));
        Ok(())
    }

    /// Replaces the keys in which a rope differs from the shared tuning, without stopping its motion.
    pub fn set_material(&mut self, rope: RopeId, material: &Overrides) -> Result<(), SimError> {
        let shared = self.space.physics;
        shared.with(material).validate()?;
        self.space.check_solver_of(rope, shared.with(material).solver)?;
        let changed = self.space.objects.rope_mut(rope)?;
        changed.overrides = (*material).into();
        changed.retune(&shared);
        self.space.objects.weigh_rope(rope);
        Ok(())
    }

    /// Moves a rope, its weights, and the anchors and the player that hold it, keeping its shape and speed. All that is attached to it
    /// goes too, fixed points included.
    pub fn teleport_rope(&mut self, rope: RopeId, offset: impl Into<Vec2>) -> Result<(), SimError> {
        let (offset, Space { objects, attachments, .. }) = (sane_point("offset", offset)?, &mut self.space);
        objects.rope(rope)?;
        for object in attachments.shift_fixed_ends_of_rig(ObjectId::Rope(rope), offset) {
            if let ObjectId::Rope(id) = object {
                self.controls.guides.shift_with(objects.rope(id)?, offset);
            }
            objects.teleport(object, offset);
        }
        objects.wake_all();
        Ok(())
    }

    /// Lets a rope out at a speed in px/s, or takes it in below 0, until the speed is set to 0.
    ///
    /// With `reeling: Scale` every link changes length alike, so node numbers and mass stay as they are. It stops
    /// at 2% of the tuned length. `tear_distance` keeps its proportion to a link's rest length.
    ///
    /// With `reeling: Spool` nodes come off the head and go on to it, which renumbers all the others: see
    /// [`RopeView::nodes_paid_out`](crate::RopeView::nodes_paid_out). It stops when the rope's end, a tear or
    /// anything attached reaches the head.
    pub fn reel(&mut self, rope: RopeId, speed: f64) -> Result<(), SimError> {
        self.space.objects.reel(rope, speed)
    }

    /// Cuts the link between nodes `link` and `link + 1`.
    pub fn cut(&mut self, rope: RopeId, link: usize) -> Result<(), SimError> {
        let (time, events) = (self.space.time(), &mut self.space.events);
        let cut = self.space.objects.rope_mut(rope)?;
        cut.links.get(link).ok_or(SimError::NoSuchLink { rope, link })?;
        cut.tear(link, TearCause::Cut, time, events);
        Ok(())
    }

    /// Cuts every link that crosses a line, and returns how many.
    pub fn cut_across(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<usize, SimError> {
        self.space.cut_across(from.into(), to.into())
    }

    /// The nearest place on any rope. `None` if there is no rope, or the point is not finite.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Option<RopePoint> {
        self.space.objects.nearest(point.into())
    }

    /// Strikes a rope, a share `along` of the way from node 0, with an impulse in kg·px/s.
    pub fn apply_impulse(&mut self, rope: RopeId, along: f64, impulse: impl Into<Vec2>) -> Result<(), SimError> {
        let (along, impulse) = (within("along", along, 0.0, 1.0)?, sane_point("impulse", impulse)?);
        let struck = self.space.objects.rope(rope)?;
        let change = |(node, share): (usize, f64)| (node, impulse * (share * struck.nodes[node].inverse_mass()));
        let (changes, seconds) = (struck.shares_along(along).map(change), self.step_seconds());
        self.space.objects.strike(ObjectId::Rope(rope), changes, seconds);
        Ok(())
    }

    /// Rests a mass in kg on a rope by the end of the next step or frame, in place of its last load. Call it again as
    /// the load moves, and with 0 to take it off. It is load 0 of [`World::set_numbered_load`].
    pub fn set_load(&mut self, rope: RopeId, along: f64, mass: f64) -> Result<(), SimError> {
        self.set_numbered_load(rope, 0, along, mass)
    }

    /// As [`World::set_load`], for a rope with several loads. Each has a number of the game's choosing, such as the
    /// id of the character that stands there, and replaces only the load of that number.
    pub fn set_numbered_load(&mut self, rope: RopeId, number: u32, along: f64, mass: f64) -> Result<(), SimError> {
        let load = Load { along: within("along", along, 0.0, 1.0)?, mass: within("mass", mass, 0.0, 1e6)? };
        self.space.objects.rope(rope)?;
        self.controls.guides.send_load(rope, number, load);
        Ok(())
    }
}
