//! A running scene, and the calls that a game makes on it.

#[cfg(feature = "gui")]
mod adopt;
mod body;
mod build;
mod hand;
mod holds;
mod parts;
mod player;
mod ropes;
mod view;

use std::sync::Arc;

pub use body::Body;
pub use ropes::{RopeLength, RopePoint};
pub use view::{AnchorState, Energy, LinkState, NodeState, ObstacleState, PlayerState, RopeView, WeightState};

use super::driver::Tick;
use super::error::within;
use super::explicit::cure;
use super::ids::Numbered;
use super::solid::Solids;
use super::stepper::Stepper;
use super::strand::{Owner, Strand, place_of};
use super::surroundings::{Surroundings, Wall};
use super::{Effort, Event, NodeId, RopeId, SimError};
use crate::math::Vec2;
use crate::params::Physics;
use crate::scene::{Preset, Take, Walls};
use hand::Hand;
use holds::{Ball, Hook};
use player::Walker;

/// The most time, in seconds, that one call to [`World::advance`] makes up.
const MOST_CATCH_UP: f64 = 0.25;

/// Ropes and what they meet, stepped at a fixed rate.
///
/// The same calls give the same bits, with any number of threads. The [crate's front page](crate) has a
/// whole game loop.
#[derive(Clone, Debug)]
pub struct World {
    physics: Physics,
    /// 1 where y points down, and −1 where it points up.
    down: f64,
    walls: Walls,
    /// The y from which heights count when there is no floor.
    datum: f64,
    /// In the order of their owners.
    strands: Vec<Strand>,
    next_rope: u32,
    /// Ropes numbered below this came from the preset.
    preset_ropes: u32,
    hooks: Numbered<Hook>,
    balls: Numbered<Ball>,
    solids: Solids,
    walker: Option<Walker>,
    hand: Hand,
    playback: Option<Playback>,
    clock: Clock,
    events: Vec<Event>,
    /// Events from calls between steps, which the next step reports.
    pending: Vec<Event>,
    effort: Effort,
    stepper: Stepper,
}

#[derive(Clone, Copy, Debug, Default)]
struct Clock {
    steps: u64,
    /// The time and step count when the step rate last changed.
    epoch: (f64, u64),
    /// Frame time not yet stepped, as a share of a step. `None` shows the latest state as it is.
    owed: Option<f64>,
}

#[derive(Clone, Debug)]
struct Playback {
    take: Arc<Take>,
    started: f64,
    next: usize,
}

/// Everything about a [`World`] at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot(World);

impl World {
    /// Takes one fixed step of `1/step_hz` seconds.
    pub fn step(&mut self) -> Result<(), SimError> {
        self.events.clear();
        self.clock.owed = None;
        self.step_toward_goals(1.0)
    }

    /// Takes as many steps as fit into a frame's time, keeps the remainder, and returns how many it took.
    ///
    /// Anchors and obstacles that were moved glide there over those steps. Time beyond 0.25 s is
    /// dropped, so that one slow frame does not cause another.
    pub fn advance(&mut self, seconds: f64) -> Result<u32, SimError> {
        let seconds = within("seconds", seconds, 0.0, f64::MAX)?.min(MOST_CATCH_UP);
        self.events.clear();
        self.check_diverged()?;
        let owed = self.clock.owed.unwrap_or(0.0) + seconds * self.physics.step_hz;
        // Sixty frames of 1/60 s must be sixty steps, however the sum rounds.
        let steps = (owed + 1e-9) as u32;
        self.clock.owed = Some((owed - f64::from(steps)).max(0.0));
        (1..=steps).rev().try_for_each(|left| self.step_toward_goals(1.0 / f64::from(left)))?;
        Ok(steps)
    }

    fn step_toward_goals(&mut self, share: f64) -> Result<(), SimError> {
        self.check_diverged()?;
        self.play_due_actions();
        self.events.append(&mut self.pending);
        self.hand.glide(self.step_seconds());
        let tick = Tick { time: self.time(), seconds: self.step_seconds(), pointer: self.pointer() };
        self.solids.plan(tick, share);
        self.start_strands(tick);
        self.steer_player(tick);
        self.glide_player();
        self.hold_nodes(tick, share);
        self.effort = self.with_surroundings(|stepper, strands, around, events| stepper.step(strands, around, events));
        self.clock.steps += 1;
        self.settle_bodies();
        self.catch_what_the_hand_passed();
        self.note_weights_that_have_left();
        self.check_diverged()
    }

    fn with_surroundings<T>(
        &mut self,
        act: impl FnOnce(&mut Stepper, &mut [Strand], &Surroundings, &mut Vec<Event>) -> T,
    ) -> T {
        let around = Surroundings {
            time: self.time(),
            seconds: self.step_seconds(),
            gravity: self.gravity(),
            wind: Vec2::new(self.physics.wind, 0.0),
            self_collision: self.physics.self_collision,
            walls: Wall::all(&self.walls, self.down),
            solids: &self.solids,
        };
        act(&mut self.stepper, &mut self.strands, &around, &mut self.events)
    }

    fn gravity(&self) -> Vec2 {
        Vec2::new(0.0, if self.hand.keys.no_gravity { 0.0 } else { self.physics.gravity * self.down })
    }

    fn check_diverged(&self) -> Result<(), SimError> {
        let diverged = self.strands.iter().find(|strand| strand.diverged);
        match diverged.and_then(|strand| Some((strand.rope_id()?, cure(&strand.physics)))) {
            Some((rope, cure)) => Err(SimError::Diverged { rope, time: self.time(), cure }),
            None => Ok(()),
        }
    }

    /// Replays a take from now on, in place of any other. Actions on things that are gone are skipped.
    ///
    /// Its points are taken as this world's own, so a preset's take suits only a world whose y points down.
    pub fn play(&mut self, take: &Take) -> Result<(), SimError> {
        take.validate_values().map_err(|fault| fault.under("take"))?;
        self.playback = Some(Playback { take: Arc::new(take.clone()), started: self.time(), next: 0 });
        Ok(())
    }

    fn play_due_actions(&mut self) {
        let Some(mut playback) = self.playback.take() else { return };
        let now = self.time() - playback.started + 1e-6 * self.step_seconds();
        while let Some((_, action)) = playback.take.actions.get(playback.next).filter(|(time, _)| *time <= now) {
            // The values were checked by `play`, so the only possible error is a thing that is gone.
            let _ = self.act(action);
            playback.next += 1;
        }
        self.playback = Some(playback);
    }

    /// Seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.clock.epoch.0 + (self.clock.steps - self.clock.epoch.1) as f64 / self.physics.step_hz
    }

    /// Steps taken so far.
    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    /// The length of one step.
    pub fn step_seconds(&self) -> f64 {
        1.0 / self.physics.step_hz
    }

    /// How far drawing is from the state before the latest step (0) to the latest state (1).
    /// It is 1 after [`World::step`].
    pub fn blend(&self) -> f64 {
        self.clock.owed.unwrap_or(1.0)
    }

    /// Sets [`World::blend`], for a caller that keeps its own clock and calls [`World::step`].
    /// It changes only where things are drawn.
    pub fn set_blend(&mut self, blend: f64) -> Result<(), SimError> {
        self.clock.owed = Some(within("blend", blend, 0.0, 1.0)?);
        Ok(())
    }

    /// What happened in the latest [`World::step`] or [`World::advance`], and in calls before it.
    /// Read them once after each.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How hard the solver worked in the latest step.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// A digest (64-bit FNV-1a) of every position, velocity and tear, to check that two runs agree.
    /// A later release may give another for the same run.
    pub fn hash(&self) -> u64 {
        let words = self.strands.iter().flat_map(|strand| {
            let numbers = strand.nodes.iter().flat_map(|node| [node.at.x, node.at.y, node.velocity.x, node.velocity.y]);
            // Adding 0 turns −0 into 0.
            numbers.map(|number| (number + 0.0).to_bits()).chain(strand.links.iter().map(|link| link.intact.into()))
        });
        let bytes = words.flat_map(u64::to_le_bytes);
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
    }

    /// Keeps the whole state, to go back to.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.clone())
    }

    /// Goes back to a kept state. The same calls from there give the same bits as they did before.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        *self = Self { stepper: std::mem::take(&mut self.stepper), ..snapshot.0.clone() };
    }

    /// The shared tuning.
    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    /// Changes the shared tuning without stopping the motion. Each rope keeps its overrides.
    pub fn set_physics(&mut self, physics: &Physics) -> Result<(), SimError> {
        physics.validate()?;
        if physics.step_hz != self.physics.step_hz {
            self.clock.epoch = (self.time(), self.clock.steps);
        }
        self.physics = *physics;
        self.retune_strands();
        Ok(())
    }

    /// Takes a preset's tuning, and its overrides for the ropes that this world was made with, without
    /// stopping the motion. The rest of its scene is ignored.
    pub fn retune(&mut self, preset: &Preset) -> Result<(), SimError> {
        preset.validate()?;
        for (number, rope) in (0..self.preset_ropes).zip(&preset.scene.ropes) {
            if let Ok(strand) = self.strand_mut(RopeId::new(number)) {
                strand.overrides = rope.physics;
            }
        }
        self.set_physics(&preset.physics)
    }

    fn retune_strands(&mut self) {
        self.strands.iter_mut().for_each(|strand| strand.retune(&self.physics));
        self.reweigh(None);
    }

    fn find(&self, owner: Owner) -> Option<&Strand> {
        place_of(&self.strands, owner).ok().map(|place| &self.strands[place])
    }

    fn find_mut(&mut self, owner: Owner) -> Option<&mut Strand> {
        place_of(&self.strands, owner).ok().map(|place| &mut self.strands[place])
    }

    fn strand(&self, rope: RopeId) -> Result<&Strand, SimError> {
        self.find(Owner::Rope(rope)).ok_or(SimError::NoSuchRope(rope))
    }

    fn strand_mut(&mut self, rope: RopeId) -> Result<&mut Strand, SimError> {
        self.find_mut(Owner::Rope(rope)).ok_or(SimError::NoSuchRope(rope))
    }

    /// The rope that a node is on, if there is such a node.
    fn strand_with(&mut self, node: NodeId) -> Result<&mut Strand, SimError> {
        let strand = self.strand_mut(node.rope)?;
        if node.node < strand.nodes.len() { Ok(strand) } else { Err(SimError::NoSuchNode(node)) }
    }

    /// Adds a strand, or replaces its owner's.
    fn put_strand(&mut self, strand: Strand) {
        match place_of(&self.strands, strand.owner) {
            Ok(place) => self.strands[place] = strand,
            Err(place) => self.strands.insert(place, strand),
        }
    }

    /// Removes a strand, and wakes whatever may have been resting on it.
    fn take_strand(&mut self, owner: Owner) -> Option<Strand> {
        let strand = self.strands.remove(place_of(&self.strands, owner).ok()?);
        self.wake_all();
        Some(strand)
    }

    fn wake_all(&mut self) {
        self.strands.iter_mut().for_each(Strand::wake);
    }
}
