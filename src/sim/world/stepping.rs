//! A running scene: stepping it, keeping it, and retuning it.

use std::sync::Arc;

use super::drawing::Drawing;
use crate::params::Physics;
use crate::scene::{Preset, RopeId};
use crate::sim::control::Controls;
use crate::sim::error::{SimError, within};
use crate::sim::event::{Effort, Event};
use crate::sim::space::Space;

/// The most time, in seconds, that one call to [`World::advance`] makes up.
const MAX_CATCH_UP: f64 = 0.25;
/// A frame that ends within this share of a step of a step's end is taken to end with it.
const ROUNDING: f64 = 1e-9;

/// Ropes and what they meet, stepped at a fixed rate.
///
/// The same calls give the same bits, with any number of threads. The [crate's front page](crate) has a
/// whole game loop.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) space: Space,
    pub(super) controls: Controls,
    /// The ropes that came from the preset, in its order.
    pub(super) preset_ropes: Arc<[RopeId]>,
    /// Frame time not yet stepped, as a share of a step.
    pub(super) owed: f64,
    pub(super) drawing: Drawing,
    pub(super) events: Vec<Event>,
}

/// Everything about a [`World`] at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot(World);

impl World {
    /// Takes one fixed step of `1/step_hz` seconds.
    pub fn step(&mut self) -> Result<(), SimError> {
        self.events.clear();
        if std::mem::take(&mut self.owed) > 0.0 {
            self.space.apply_late_changes();
        }
        self.drawing.reset(1.0);
        self.space.check_diverged()?;
        let seconds = self.step_seconds();
        self.controls.pointer.begin_frame(&mut self.space, seconds);
        self.space.plan_lags(0.0, 1.0);
        let stepped = self.step_toward_goals(1.0);
        self.end_frame(seconds);
        stepped
    }

    /// Takes as many steps as fit into a frame's time, keeps the remainder, and returns how many it took.
    ///
    /// Whatever was moved since the last call is taken to have moved steadily during this frame, and each step
    /// sees it where it was at that step's end. Time beyond 0.25 s is dropped, so that one slow frame does not
    /// cause another.
    pub fn advance(&mut self, seconds: f64) -> Result<u32, SimError> {
        let seconds = within("seconds", seconds, 0.0, f64::MAX)?;
        self.events.clear();
        self.space.check_diverged()?;
        let frame = seconds.min(MAX_CATCH_UP) * self.physics().step_hz;
        let owed = self.owed + frame;
        let until_frame_ends = owed * self.step_seconds();
        self.controls.pointer.begin_frame(&mut self.space, until_frame_ends);
        // Sixty frames of 1/60 s must be sixty steps, however the sum rounds.
        let steps = (owed + ROUNDING) as u32;
        let left_after = |step: u32| Some(owed - f64::from(step)).filter(|&left| left > ROUNDING).unwrap_or(0.0);
        self.space.plan_lags(self.owed, frame);
        self.owed = if steps == 0 { owed } else { left_after(steps) };
        let stepped = (1..=steps).try_for_each(|step| self.step_toward_goals(1.0 - left_after(step) / frame));
        if seconds > 0.0 {
            self.end_frame(seconds);
        } else {
            self.space.clear_impulses();
        }
        self.drawing.follow_game(&self.space, &self.controls, self.owed);
        stepped.map(|()| steps)
    }

    fn end_frame(&mut self, seconds: f64) {
        self.controls.guides.end_frame();
        self.space.measure_impulses(seconds, self.owed);
    }

    /// Takes a step that ends `share` of the way through the frame.
    fn step_toward_goals(&mut self, share: f64) -> Result<(), SimError> {
        self.controls.before_step(&mut self.space, share);
        self.space.step();
        self.controls.after_step(&mut self.space)?;
        self.events.append(&mut self.space.events);
        self.space.check_diverged()
    }

    /// Seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.space.time()
    }

    /// Steps taken so far.
    pub fn steps(&self) -> u64 {
        self.space.clock.steps
    }

    /// The length of one step.
    pub fn step_seconds(&self) -> f64 {
        self.space.step_seconds()
    }

    /// How far drawing is from the state before the latest step (0) to the latest state (1).
    /// It is 1 after [`World::step`].
    pub fn blend(&self) -> f64 {
        self.drawing.blend()
    }

    /// Sets [`World::blend`], for a caller that keeps its own clock and calls [`World::step`].
    /// It changes only where things are drawn.
    pub fn set_blend(&mut self, blend: f64) -> Result<(), SimError> {
        self.drawing.reset(within("blend", blend, 0.0, 1.0)?);
        Ok(())
    }

    /// Draws the held node or body at a point that the pointer has reached since the latest step.
    #[cfg(feature = "gui")]
    pub(crate) fn draw_pointer_at(&mut self, at: crate::math::Vec2) {
        self.drawing.follow_pointer(&self.space, &self.controls, at);
    }

    /// The events of the latest [`World::step`] or [`World::advance`], and of the calls before it.
    /// Read them once after each.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How hard the solver worked in the latest step.
    pub fn effort(&self) -> Effort {
        self.space.effort
    }

    /// A digest (64-bit FNV-1a) of every position, velocity and tear, to check that two runs agree.
    /// A later release may give another for the same run.
    pub fn hash(&self) -> u64 {
        let words = self.space.objects.iter().flat_map(|object| {
            let numbers =
                object.nodes().iter().flat_map(|node| [node.at.x, node.at.y, node.velocity.x, node.velocity.y]);
            // Adding 0 turns −0 into 0.
            numbers.map(|number| (number + 0.0).to_bits()).chain(object.links().iter().map(|link| link.intact.into()))
        });
        let attachments = self.space.attachments.list.iter().map(|attachment| attachment.intact.into());
        let eyes = self.space.objects.ropes.iter().flat_map(|rope| &rope.state.path.eyes).map(|eye| eye.link as u64);
        let bytes = words.chain(attachments).chain(eyes).flat_map(u64::to_le_bytes);
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
    }

    /// Keeps the whole state, to go back to.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.clone())
    }

    /// Goes back to a kept state. The same calls from there give the same bits as they did before.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let World { space, controls, preset_ropes, owed, drawing, events } = &snapshot.0;
        self.space.restore(space);
        (self.controls, self.preset_ropes, self.owed) = (controls.clone(), preset_ropes.clone(), *owed);
        self.drawing.clone_from(drawing);
        self.events.clone_from(events);
    }

    /// The shared tuning.
    pub fn physics(&self) -> &Physics {
        &self.space.physics
    }

    /// Changes the shared tuning without stopping the motion. Each rope keeps its overrides.
    pub fn set_physics(&mut self, physics: &Physics) -> Result<(), SimError> {
        self.space
            .objects
            .ropes
            .iter()
            .try_for_each(|rope| self.space.check_solver_of(rope.id, physics.with(&rope.overrides).solver))?;
        self.space.set_physics(physics)
    }

    /// Takes a preset's tuning, and its overrides for the ropes that this world was made with, without
    /// stopping the motion. The rest of its scene is ignored.
    pub fn retune(&mut self, preset: &Preset) -> Result<(), SimError> {
        preset.validate()?;
        for rope in self.space.objects.ropes.iter() {
            let listed = self.preset_ropes.binary_search(&rope.id).ok().and_then(|i| preset.scene.ropes.get(i));
            self.space.check_solver_of(
                rope.id,
                preset.physics.with(listed.map_or(&*rope.overrides, |it| &it.physics)).solver,
            )?;
        }
        for (&id, rope) in self.preset_ropes.iter().zip(&preset.scene.ropes) {
            self.space
                .objects
                .ropes
                .find_mut(id)
                .into_iter()
                .for_each(|running| running.overrides = rope.physics.into());
        }
        self.set_physics(&preset.physics)
    }
}
