//! The engine's class: starting a world, tuning it, stepping it and saving it.

use std::fmt::Display;

use ::godot::prelude::*;

use super::claims::{Unclaimed, is_near};
use super::drawing::Frames;
use super::listing::Listing;
use super::pictures::Resting;
use super::tuning;
use super::vectors::{vec2, vector};
use crate::math::Vec2;
use crate::params::{Param, Physics};
use crate::scene::{Action, AnchorId, ObstacleId, Preset, RopeId, Walls};
use crate::sim::{Event, SimError, World};

/// The id that a refused call gives.
pub const NONE: i64 = -1;

#[derive(GodotClass)]
#[class(tool, base = RefCounted)]
pub struct RopelabEngine {
    pub(super) world: World,
    /// Where the world's origin is in Godot. A preset keeps its own coordinates, and so its bits, wherever it is put.
    pub(super) origin: Vec2,
    pub(super) listing: Listing,
    /// The preset's anchors that start out holding nothing, for the pointer to hook a rope on.
    hooks: Vec<AnchorId>,
    pub(super) unclaimed: Unclaimed,
    pub(super) frames: Frames,
    pub(super) resting: Resting,
    /// The obstacles that ropes pass through, and whether the world must be told again, as it must when rigs change.
    pub(super) passes: Vec<(RopeId, ObstacleId)>,
    pub(super) are_passes_stale: bool,
    /// Some rope has been given another air since the last step.
    pub(super) has_new_air: bool,
    /// For [`Self::take_events`].
    pub(super) events: Vec<Variant>,
    /// Cuts that are in `events` already, and that the next step will report again.
    pub(super) cuts: Vec<(RopeId, usize)>,
    has_diverged: bool,
}

/// Prints a failure as Godot prints its own, and carries on.
pub fn reported<T>(result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|error| godot_error!("ropelab: {error}")).ok()
}

fn complaint(result: Result<(), impl Display>) -> String {
    result.err().map_or_else(String::new, |error| error.to_string())
}

#[godot_api]
impl IRefCounted for RopelabEngine {
    fn init(_: Base<RefCounted>) -> Self {
        Self::with(World::empty(&Physics::default()).expect("the default tuning is valid"), Vec2::ZERO, Vec::new())
    }
}

impl RopelabEngine {
    fn with(world: World, origin: Vec2, hooks: Vec<AnchorId>) -> Self {
        let (unclaimed, frames) = (Unclaimed::all_of(&world, &hooks), Frames::default());
        let (listing, resting, passes, events, cuts) = Default::default();
        let (are_passes_stale, has_new_air, has_diverged) = Default::default();
        Self {
            world,
            origin,
            listing,
            hooks,
            unclaimed,
            frames,
            resting,
            passes,
            are_passes_stale,
            has_new_air,
            events,
            cuts,
            has_diverged,
        }
    }

    /// Before time passes: carries out the changes that are cheaper to make all at once.
    pub(super) fn catch_up(&mut self) {
        if std::mem::take(&mut self.are_passes_stale) {
            self.world.set_passes(&self.passes);
        }
        if std::mem::take(&mut self.has_new_air) {
            reported(self.world.share_common_climate());
        }
    }

    pub(super) fn local(&self, point: Vector2) -> Vec2 {
        vec2(point) - self.origin
    }

    pub(super) fn global(&self, point: Vec2) -> Vector2 {
        vector(point + self.origin)
    }

    pub(super) fn pose(&self, at: Vec2, degrees: f64) -> Transform2D {
        Transform2D::from_angle_origin((degrees % 360.0).to_radians() as real, self.global(at))
    }

    fn try_open(
        &mut self,
        text: &str,
        origin: Vec2,
        player: bool,
        take: bool,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let mut preset = Preset::from_ron(text)?;
        if !player {
            preset.scene.remove_player();
        }
        let mut world = World::new(&preset)?;
        if take && let Some(recorded) = &preset.take {
            world.play(recorded)?;
        }
        let hooks = world.anchors().filter(|anchor| anchor.holds.is_none()).map(|anchor| anchor.id).collect();
        *self = Self { listing: Listing::of(preset.scene), ..Self::with(world, origin, hooks) };
        Ok(())
    }

    fn collect_events(&mut self) {
        for event in self.world.events() {
            let event = match *event {
                Event::Torn { rope, link, .. } if self.cuts.contains(&(rope, link)) => continue,
                Event::Torn { rope, link, at, .. } => varray!["torn", rope.get(), link as i64, self.global(at)],
                Event::Broke { attachment, at, .. } => {
                    self.are_passes_stale = true;
                    varray!["broke", attachment.get(), self.global(at)]
                }
                _ => continue,
            };
            self.events.push(event.to_variant());
        }
    }
}

#[godot_api]
impl RopelabEngine {
    #[func]
    fn get_version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }

    /// Starts a preset's scene with its origin at a point. Returns what is wrong with it, or nothing.
    #[func]
    fn open(&mut self, preset: String, origin: Vector2, keeps_player: bool, plays_take: bool) -> String {
        complaint(self.try_open(&preset, vec2(origin), keeps_player, plays_take))
    }

    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.world.to_bytes().into()
    }

    /// Returns what is wrong with the bytes, or nothing.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> String {
        complaint(World::from_bytes(bytes.as_slice()).map(|world| {
            *self = Self::with(world, self.origin, std::mem::take(&mut self.hooks));
        }))
    }

    /// Removes whatever the preset or the saved bytes had, and no node has asked for.
    #[func]
    fn remove_unclaimed(&mut self) {
        reported(std::mem::take(&mut self.unclaimed).remove_from(&mut self.world));
    }

    /// Takes the keys that belong to the world from a rope, and the left, right, floor and ceiling walls.
    #[func]
    fn set_surroundings(&mut self, rope: Gd<Object>, walls: PackedFloat64Array) {
        let old = *self.world.physics();
        if let Some(new) = reported(tuning::read(&rope, old, |param| !param.is_material())).filter(|new| *new != old) {
            reported(self.world.set_physics(&new));
        }
        let (old, Vec2 { x, y }) = (self.world.walls(), self.origin);
        let wall = |side: usize, origin: f64, old: Option<f64>| {
            let new = walls.get(side).filter(|at| at.is_finite())? - origin;
            old.filter(|&old| is_near(Vec2::new(old, 0.0), Vec2::new(new, 0.0))).or(Some(new))
        };
        let (left, right) = (wall(0, x, old.left), wall(1, x, old.right));
        let (floor, ceiling) = (wall(2, y, old.floor), wall(3, y, old.ceiling));
        reported(self.world.set_walls(Walls { left, right, floor, ceiling }));
    }

    /// Takes the material keys that a preset's bodies and loose weights use. The ropes keep theirs.
    #[func]
    fn set_shared_material(&mut self, tuning: Gd<Object>) {
        let old = *self.world.physics();
        let Some(new) = reported(tuning::read(&tuning, old, Param::is_material)).filter(|new| *new != old) else {
            return;
        };
        let materials: Vec<_> = self.world.ropes().map(|rope| (rope.id(), rope.physics().material())).collect();
        reported(materials.iter().try_for_each(|(rope, material)| self.world.set_material(*rope, material)));
        reported(self.world.set_physics(&new));
    }

    #[func]
    fn advance(&mut self, seconds: f64) {
        self.catch_up();
        let advanced = self.world.advance(seconds);
        let had_diverged = std::mem::replace(&mut self.has_diverged, advanced.is_err());
        self.collect_events();
        match advanced {
            Ok(0) => {}
            Ok(steps) => {
                self.cuts.clear();
                // Drawing between steps is a step late, which frames of whole steps can do without.
                if (seconds / self.world.step_seconds() - f64::from(steps)).abs() < 1e-6 {
                    reported(self.world.set_blend(1.0));
                }
            }
            Err(_) if had_diverged => {}
            Err(SimError::Diverged { rope, cure, .. }) => {
                self.events.push(varray!["diverged", rope.get(), cure].to_variant());
            }
            Err(error) => godot_error!("ropelab: {error}"),
        }
        self.frames.push(&self.world);
    }

    /// What has happened since the last call: `["torn", rope, link, at]`, `["diverged", rope, cure]` and
    /// `["broke", attachment, at]`.
    #[func]
    fn take_events(&mut self) -> VarArray {
        self.events.drain(..).collect()
    }

    /// Does what a line of a take does. Returns what is wrong with it, or nothing.
    #[func]
    fn act(&mut self, action: String) -> String {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        match options.from_str::<Action>(&action) {
            Ok(action) => complaint(self.world.act(&action)),
            Err(error) => error.to_string(),
        }
    }

    /// Linear solves in the latest step.
    #[func]
    fn get_solve_count(&self) -> i64 {
        self.world.effort().solves as i64
    }

    #[func]
    fn get_hash(&self) -> String {
        format!("{:016x}", self.world.hash())
    }
}
