//! What a game can do to a rope.

use super::stepping::World;
use crate::math::Vec2;
use crate::params::Overrides;
use crate::scene::{Rope, RopeId};
use crate::sim::dynamics::Load;
use crate::sim::error::{SimError, within};
use crate::sim::space::{RopeLength, RopePoint};

impl World {
    /// Adds a rope as a preset would list it.
    pub fn add_rope(&mut self, rope: &Rope) -> Result<RopeId, SimError> {
        let id = self.space.add_rope(rope)?;
        if rope.nodes.is_some() {
            self.space.drape(id, &rope.path, &rope.spacing);
        }
        self.start_head_driver(id, rope);
        Ok(id)
    }

    /// Starts the driver of a rope that has just been added, if it has one.
    pub(super) fn start_head_driver(&mut self, id: RopeId, rope: &Rope) {
        if let Some(driver) = &rope.driver {
            self.controls.guides.drive_head(id, driver, self.space.node_at(id.node(0).into()).at, self.space.time());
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
        self.space.add_rope_between(from.into(), to.into(), length, material)
    }

    /// Removes a rope. Its anchors stay, holding nothing, and its weights come loose.
    pub fn remove_rope(&mut self, rope: RopeId) -> Result<(), SimError> {
        self.controls.guides.forget_rope(rope);
        self.controls.pointer.forget(rope);
        self.space.remove_rope(rope)
    }

    /// Replaces the keys in which a rope differs from the shared tuning, without stopping its motion.
    pub fn set_material(&mut self, rope: RopeId, material: &Overrides) -> Result<(), SimError> {
        self.space.set_material(rope, material)
    }

    /// Moves a rope, its weights and the anchors that hold it, keeping its shape and speed. All that is attached to it
    /// goes too, fixed points included.
    pub fn teleport_rope(&mut self, rope: RopeId, offset: impl Into<Vec2>) -> Result<(), SimError> {
        let offset = offset.into();
        self.space.teleport_rope(rope, offset)?;
        self.controls.guides.shift_with(&self.space, rope, offset);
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
        self.space.reel(rope, speed)
    }

    /// Cuts the link between nodes `link` and `link + 1`.
    pub fn cut(&mut self, rope: RopeId, link: usize) -> Result<(), SimError> {
        self.space.cut(rope, link)
    }

    /// Cuts every link that crosses a line, and returns how many.
    pub fn cut_across(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<usize, SimError> {
        self.space.cut_across(from.into(), to.into())
    }

    /// The nearest place on any rope. `None` if there is no rope, or the point is not finite.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Option<RopePoint> {
        self.space.nearest(point.into())
    }

    /// Strikes a rope, a share `along` of the way from node 0, with an impulse in kg·px/s.
    pub fn apply_impulse(&mut self, rope: RopeId, along: f64, impulse: impl Into<Vec2>) -> Result<(), SimError> {
        self.space.apply_impulse(rope, along, impulse.into())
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
        self.space.rope(rope)?;
        self.controls.guides.send_load(rope, number, load);
        Ok(())
    }
}
