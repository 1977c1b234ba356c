//! One variant's world, which can be stepped, edited and rewound.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::history::{Edit, History};
use super::sample::Sample;
use super::script::{INSTANT, Script};
use super::state::{Setup, State};
use super::step::{Sent, StepTask, Stepped, is_heavy, step};
use crate::analysis::Metrics;
use crate::math::Vec2;
use crate::platform::clock::Deadline;
use crate::platform::job::Job;
use crate::scene::{Preset, SceneIds};
use crate::sim::{SimError, World};

/// After a step that takes longer than this, the next is taken in the background.
const SLOW_STEP: Duration = Duration::from_millis(40);

pub struct Run {
    pub slot: usize,
    state: State,
    history: History,
    /// The document's preset. After a rewind the world may match an older one.
    target: Arc<Setup>,
    /// The state before the latest edit of the scene. Another edit at the same time starts from here, and replaces it.
    before_edit: Option<Arc<State>>,
    failure: Option<String>,
    step_cost: Duration,
    /// A step that is being taken in the background, so that the window stays responsive.
    slow_step: Job<(Sent, Stepped)>,
}

impl Run {
    pub(super) fn new(slot: usize, preset: &Preset, ids: &SceneIds) -> Result<Self, SimError> {
        Self::starting(slot, Setup::new(preset, ids))
    }

    fn starting(slot: usize, setup: Arc<Setup>) -> Result<Self, SimError> {
        let state = State::new(setup)?;
        Ok(Self {
            slot,
            history: History::new(&state),
            target: Arc::clone(&state.setup),
            state,
            before_edit: None,
            failure: None,
            step_cost: Duration::ZERO,
            slow_step: Job::default(),
        })
    }

    /// A copy for another slot.
    pub(super) fn copy_for_slot(&self, slot: usize) -> Self {
        let (state, history, target) = (self.state.clone(), self.history.clone(), Arc::clone(&self.target));
        Self {
            slot,
            state,
            history,
            target,
            before_edit: self.before_edit.clone(),
            failure: self.failure.clone(),
            step_cost: self.step_cost,
            slow_step: Job::default(),
        }
    }

    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// The preset that the world matches.
    pub fn preset(&self) -> &Preset {
        &self.state.setup.preset
    }

    pub fn time(&self) -> f64 {
        self.state.world.time()
    }

    /// Why it has stopped.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn samples(&self) -> &VecDeque<Sample> {
        &self.history.samples
    }

    /// Kinetic, gravitational and spring energy at time 0, in J.
    pub fn start_energy(&self) -> [f64; 3] {
        self.history.start_energy
    }

    pub fn tears(&self) -> &VecDeque<[f64; 2]> {
        &self.history.tears
    }

    /// The metrics and the time from which they were measured. A rewound run has only those of the moment shown.
    pub fn metrics(&self) -> (Metrics, f64) {
        let (recorder, world) = (&self.history.recorder, self.world());
        let metrics = if self.has_future() { recorder.metrics_of_moment(world) } else { recorder.metrics(world) };
        (metrics, self.history.measured_from)
    }

    pub(super) fn earliest(&self) -> f64 {
        self.history.keyframes[0].world.time()
    }

    pub(super) fn latest(&self) -> f64 {
        self.history.latest
    }

    pub(super) fn first_action(&self) -> usize {
        self.history.keyframes[0].next_action
    }

    /// When a tool last changed what holds what, or cut a link.
    pub(super) fn last_change(&self) -> Option<f64> {
        self.history.last_change
    }

    pub fn has_future(&self) -> bool {
        self.history.latest > self.time() + INSTANT
    }

    pub(super) fn is_unedited(&self) -> bool {
        self.earliest() == 0.0 && self.history.edits.is_empty() && !self.is_out_of_date()
    }

    pub(super) fn is_out_of_date(&self) -> bool {
        !Arc::ptr_eq(&self.state.setup, &self.target)
    }

    /// Whether the world matches this scene, whatever its tuning.
    pub(super) fn has_scene(&self, preset: &Preset, ids: &SceneIds) -> bool {
        self.state.setup.has_scene(preset, ids)
    }

    pub(super) fn has_target(&self, preset: &Preset, ids: &SceneIds) -> bool {
        self.target.preset.physics == preset.physics && self.target.has_scene(preset, ids)
    }

    /// Sets the preset that the world is to be edited to. True if it differs from the last one.
    pub(super) fn set_target(&mut self, preset: &Preset, ids: &SceneIds) -> bool {
        let is_new = !self.has_target(preset, ids);
        if is_new {
            self.target = Setup::new(preset, ids);
        }
        is_new
    }

    /// Whether a Reset would move nothing.
    pub(super) fn lies_as_at_start(&self) -> bool {
        World::with_ids(&self.target.preset, &self.target.ids).is_ok_and(|start| self.world().lies_as(&start))
    }

    /// A measure of the memory that its world takes.
    pub(super) fn size(&self) -> usize {
        self.state.size()
    }

    /// Edits the world to match the document from now on, so that what plays is always what the sliders show.
    ///
    /// Whatever has not been stepped yet is built afresh and not carried over, so it starts as it does after a Reset.
    pub(super) fn apply_target(&mut self) -> Result<(), SimError> {
        if self.is_out_of_date() && self.time() == 0.0 {
            *self = Self::starting(self.slot, Arc::clone(&self.target))?;
        }
        if self.is_out_of_date() || self.next_edit().is_some() {
            self.forget_future();
        }
        if self.is_out_of_date() {
            let counts = |preset: &Preset| preset.scene.ropes.iter().map(|rope| rope.node_count()).collect::<Vec<_>>();
            let other_nodes = counts(self.preset()) != counts(&self.target.preset)
                || self.state.setup.watched() != self.target.watched();
            let is_latest =
                |before: &Arc<State>| (before.world.time(), before.edits + 1) == (self.time(), self.state.edits);
            self.before_edit = self.before_edit.clone().filter(is_latest);
            if let Some(before) = &self.before_edit {
                self.state = State::clone(before);
                self.history.edits.pop_back();
            } else if !self.has_scene(&self.target.preset, &self.target.ids) {
                self.before_edit = Some(Arc::new(self.state.clone()));
            }
            let edit = Edit { number: self.state.edits, time: self.time(), setup: Arc::clone(&self.target) };
            self.state.apply_edit(&self.target)?;
            self.history.edits.push_back(edit);
            self.step_cost = Duration::ZERO;
            if other_nodes {
                self.restart_metrics();
            }
        }
        Ok(())
    }

    fn next_edit(&self) -> Option<&Edit> {
        self.history.edits.get(self.history.edits.partition_point(|edit| edit.number < self.state.edits))
    }

    fn restart_metrics(&mut self) {
        self.history.recorder = self.state.start_recorder();
        self.history.measured_from = self.time();
    }

    pub(super) fn forget_future(&mut self) {
        if self.has_future() {
            self.restart_metrics();
        }
        self.slow_step.cancel();
        self.history.forget_after(&self.state);
    }

    /// Keeps only the present state.
    pub(super) fn forget_history(&mut self) {
        self.history = History { start_energy: self.history.start_energy, ..History::new(&self.state) };
        self.before_edit = None;
    }

    pub(super) fn forget_before(&mut self, time: f64) {
        self.history.forget_before(time, &self.state);
    }

    /// Goes back or forward to the keyframe from which `time` is soonest reached, if that helps.
    pub(super) fn rewind_for(&mut self, time: f64) {
        let keyframes = &self.history.keyframes;
        let keyframe =
            &keyframes[keyframes.partition_point(|keyframe| keyframe.world.time() <= time + INSTANT).max(1) - 1];
        if time < self.time() - INSTANT || keyframe.world.time() > self.time() {
            self.state = State::clone(keyframe);
            self.failure = None;
            self.slow_step.cancel();
        }
    }

    /// Steps until the world is at or just past `time`. False if the deadline came first.
    pub(super) fn run_to(&mut self, time: f64, script: &Script, deadline: Option<Deadline>) -> bool {
        let mut stepped = false;
        loop {
            while let Some(edit) = self.next_edit().filter(|edit| edit.time <= self.time() + INSTANT).cloned() {
                if let Err(error) = self.state.apply_edit(&edit.setup) {
                    self.failure = Some(error.to_string());
                    break;
                }
            }
            if self.failure.is_some() || self.time() >= time - INSTANT {
                let ahead = (self.time() - time) / self.world().step_seconds();
                // This fails only for a blend that is not finite.
                let _ = self.state.world.set_blend((1.0 - ahead).clamp(0.0, 1.0));
                return true;
            }
            if stepped && deadline.is_some_and(Deadline::has_passed) || !self.step(script, deadline.is_some()) {
                return false;
            }
            stepped = true;
        }
    }

    pub(super) fn draw_pointer_at(&mut self, at: Vec2) {
        self.state.world.draw_pointer_at(at);
    }

    /// False while the step is under way in the background.
    fn step(&mut self, script: &Script, has_deadline: bool) -> bool {
        let actions = script.due(self.state.next_action, self.time());
        if !has_deadline {
            self.slow_step.cancel();
        }
        let stepped = match self.slow_step.poll() {
            Some(Ok((Sent(world), stepped))) => {
                self.state.world = world;
                stepped
            }
            None if self.slow_step.is_running() => return false,
            None if has_deadline && (self.step_cost > SLOW_STEP || is_heavy(self.world())) => {
                // A step cannot be interrupted, so wait for a cancelled one to end, or threads would pile up.
                if !self.slow_step.is_stopping() {
                    // The window keeps drawing frames while a run is behind, so it need not be woken.
                    self.slow_step.start(|| (), StepTask(Sent(self.state.world.clone()), actions.to_vec()));
                }
                return false;
            }
            Some(Err(_)) | None => step(&mut self.state.world, actions),
        };
        self.state.next_action += stepped.actions;
        (self.step_cost, self.failure) = (stepped.cost, stepped.failure);
        if self.failure.is_none() && self.time() > self.history.latest + INSTANT {
            self.history.record_step(&self.state);
        }
        true
    }
}
