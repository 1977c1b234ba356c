//! One variant's world, with the past that lets it be rewound.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::script::{Cue, Script};
use super::{HISTORY, INSTANT, Sample};
use crate::analysis::{Metrics, Recorder};
use crate::params::Solver;
use crate::scene::Preset;
use crate::sim::{Event, SimError, TearCause, World};

/// What one run's keyframes may hold, in nodes and obstacles: about 64 MB.
const KEYFRAME_BUDGET: f64 = 128_000.0;
/// The most points of scenes that one run's edits may hold before its oldest past is forgotten.
const EDIT_BUDGET: usize = 2_000_000;
/// Steps that come faster than this are not all plotted.
const SAMPLE_SECONDS: f64 = 1.0 / 120.0;
/// A step that takes longer than this, or solves more links than that, is taken on another thread.
const SLOW_STEP: (Duration, f64) = (Duration::from_millis(40), 500_000.0);

/// Everything that decides what a run does next.
#[derive(Clone)]
struct State {
    world: World,
    /// What the world was last made to match.
    preset: Arc<Preset>,
    next_cue: usize,
    /// How many edits it has been through.
    edits: usize,
}

type Stepped = (Result<(), SimError>, Duration);

impl State {
    fn step(&mut self, cues: &[Cue]) -> Stepped {
        let started = Instant::now();
        for (_, action) in cues {
            // An action on something that has been deleted since does nothing.
            let _ = self.world.act(action);
        }
        self.next_cue += cues.len();
        (self.world.step(), started.elapsed())
    }

    fn adopt(&mut self, preset: &Arc<Preset>) -> Result<(), SimError> {
        self.world.adopt(&self.preset, preset)?;
        self.preset = Arc::clone(preset);
        self.edits += 1;
        Ok(())
    }
}

#[derive(Clone)]
struct Edit {
    number: usize,
    time: f64,
    preset: Arc<Preset>,
}

#[derive(Clone)]
struct Past {
    /// Never empty.
    keyframes: VecDeque<Arc<State>>,
    edits: VecDeque<Edit>,
    samples: VecDeque<Sample>,
    /// The time of each tear, and the length at which the link tore.
    tears: VecDeque<[f64; 2]>,
    recorder: Recorder,
    measured_from: f64,
    /// How far the run has ever got.
    latest: f64,
    last_change: Option<f64>,
}

pub struct Run {
    pub slot: usize,
    state: State,
    past: Past,
    /// The document's preset. After a rewind the world may be under an older one.
    wanted: Arc<Preset>,
    failure: Option<String>,
    step_cost: Duration,
    step_elsewhere: Option<Receiver<(State, Stepped)>>,
    /// It may still be at a step that an edit has made useless. No second one is started meanwhile.
    worker: Option<JoinHandle<()>>,
}

fn without_take(preset: &Preset) -> Preset {
    Preset { look: preset.look.clone(), ..Preset::new(preset.physics, preset.scene.clone()) }
}

impl Run {
    pub(super) fn new(slot: usize, preset: &Preset) -> Result<Self, SimError> {
        let preset = Arc::new(without_take(preset));
        let state = State { world: World::new(&preset)?, preset: Arc::clone(&preset), next_cue: 0, edits: 0 };
        let past = Past {
            keyframes: [Arc::new(state.clone())].into(),
            edits: VecDeque::new(),
            samples: [Sample::of(&state.world, preset.scene.watched())].into(),
            tears: VecDeque::new(),
            recorder: Recorder::new(&state.world, preset.scene.watched()),
            measured_from: 0.0,
            latest: 0.0,
            last_change: None,
        };
        Ok(Self {
            slot,
            state,
            past,
            wanted: preset,
            failure: None,
            step_cost: Duration::ZERO,
            step_elsewhere: None,
            worker: None,
        })
    }

    /// A copy for another slot.
    pub(super) fn twin(&self, slot: usize) -> Self {
        let (state, past, wanted) = (self.state.clone(), self.past.clone(), Arc::clone(&self.wanted));
        Self {
            slot,
            state,
            past,
            wanted,
            failure: self.failure.clone(),
            step_cost: self.step_cost,
            step_elsewhere: None,
            worker: None,
        }
    }

    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// The preset that the world matches.
    pub fn preset(&self) -> &Preset {
        &self.state.preset
    }

    pub fn time(&self) -> f64 {
        self.state.world.time()
    }

    /// Why it has stopped.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn samples(&self) -> &VecDeque<Sample> {
        &self.past.samples
    }

    pub fn tears(&self) -> &VecDeque<[f64; 2]> {
        &self.past.tears
    }

    /// The metrics and the time from which they were measured, unless the run has been rewound.
    pub fn metrics(&self) -> Option<(Metrics, f64)> {
        (!self.has_future()).then(|| (self.past.recorder.metrics(self.world()), self.past.measured_from))
    }

    pub(super) fn earliest(&self) -> f64 {
        self.past.keyframes[0].world.time()
    }

    pub(super) fn latest(&self) -> f64 {
        self.past.latest
    }

    pub(super) fn first_cue(&self) -> usize {
        self.past.keyframes[0].next_cue
    }

    /// When a tool last changed what holds what, or cut a link.
    pub(super) fn last_change(&self) -> Option<f64> {
        self.past.last_change
    }

    pub(super) fn has_future(&self) -> bool {
        self.past.latest > self.time() + INSTANT
    }

    pub(super) fn is_unedited(&self) -> bool {
        self.earliest() == 0.0 && self.past.edits.is_empty() && !self.is_out_of_date()
    }

    pub(super) fn is_out_of_date(&self) -> bool {
        !Arc::ptr_eq(&self.state.preset, &self.wanted)
    }

    pub(super) fn has_wanted_scene(&self) -> bool {
        self.state.preset.scene == self.wanted.scene
    }

    pub(super) fn wants(&self, preset: &Preset) -> bool {
        self.wanted.physics == preset.physics && self.wanted.scene == preset.scene
    }

    pub(super) fn loses_items_to(&self, preset: &Preset) -> bool {
        let (old, new) = (&self.wanted.scene, &preset.scene);
        new.ropes.len() < old.ropes.len() || new.weights.len() < old.weights.len()
    }

    /// Notes the document's preset. True if that is news.
    pub(super) fn want(&mut self, preset: &Preset) -> bool {
        let news = !self.wants(preset);
        if news {
            self.wanted = Arc::new(without_take(preset));
        }
        news
    }

    /// Puts the world under the document's preset from here on, so that the sliders never lie about what is playing.
    pub(super) fn take_up_wanted(&mut self) -> Result<(), SimError> {
        if self.is_out_of_date() || self.next_edit().is_some() {
            self.forget_future();
        }
        if self.is_out_of_date() {
            let counts = |preset: &Preset| preset.scene.ropes.iter().map(|rope| rope.node_count()).collect::<Vec<_>>();
            let other_nodes = counts(self.preset()) != counts(&self.wanted)
                || self.preset().scene.watched() != self.wanted.scene.watched();
            let edit = Edit { number: self.state.edits, time: self.time(), preset: Arc::clone(&self.wanted) };
            self.state.adopt(&self.wanted)?;
            self.past.edits.push_back(edit);
            self.step_cost = Duration::ZERO;
            if other_nodes {
                self.measure_afresh();
            }
        }
        Ok(())
    }

    fn next_edit(&self) -> Option<&Edit> {
        self.past.edits.get(self.past.edits.partition_point(|edit| edit.number < self.state.edits))
    }

    fn measure_afresh(&mut self) {
        self.past.recorder = Recorder::new(self.world(), self.preset().scene.watched());
        self.past.measured_from = self.time();
    }

    pub(super) fn forget_future(&mut self) {
        if self.has_future() {
            self.measure_afresh();
        }
        self.step_elsewhere = None;
        let (time, past) = (self.state.world.time(), &mut self.past);
        past.keyframes.retain(|keyframe| keyframe.world.time() <= time + INSTANT);
        past.edits.retain(|edit| edit.number < self.state.edits);
        past.samples.truncate(past.samples.partition_point(|sample| sample.time <= time + INSTANT));
        past.tears.retain(|tear| tear[0] <= time + INSTANT);
        past.last_change.take_if(|changed| *changed > time);
        past.latest = time;
    }

    pub(super) fn forget_before(&mut self, time: f64) {
        let past = &mut self.past;
        let scene = &self.state.preset.scene;
        let points =
            64 + scene.ropes.iter().map(|rope| rope.path.len() + 16).sum::<usize>() + 8 * scene.obstacles.len();
        let too_many_edits = past.edits.len() * points > EDIT_BUDGET;
        let now = self.state.world.time();
        if past.keyframes.get(1).is_some_and(|next| next.world.time() <= if too_many_edits { now } else { time }) {
            past.keyframes.pop_front();
            let first = &past.keyframes[0];
            past.edits.retain(|edit| edit.number >= first.edits);
            past.samples.drain(..past.samples.partition_point(|sample| sample.time < first.world.time()));
            past.tears.retain(|tear| tear[0] >= first.world.time());
        }
    }

    /// Goes back or forward to the keyframe from which `time` is soonest reached, if that helps.
    pub(super) fn rewind_for(&mut self, time: f64) {
        let keyframes = &self.past.keyframes;
        let keyframe =
            &keyframes[keyframes.partition_point(|keyframe| keyframe.world.time() <= time + INSTANT).max(1) - 1];
        if time < self.time() - INSTANT || keyframe.world.time() > self.time() {
            self.state = State::clone(keyframe);
            (self.failure, self.step_elsewhere) = (None, None);
        }
    }

    /// Steps until the world is at or just past `time`. False if the deadline came first.
    pub(super) fn run_to(&mut self, time: f64, script: &Script, deadline: Option<Instant>) -> bool {
        let mut stepped = false;
        loop {
            while let Some(edit) = self.next_edit().filter(|edit| edit.time <= self.time() + INSTANT).cloned() {
                if let Err(error) = self.state.adopt(&edit.preset) {
                    self.failure = Some(error.to_string());
                    break;
                }
            }
            if self.failure.is_some() || self.time() >= time - INSTANT {
                let ahead = (self.time() - time) / self.world().step_seconds();
                // The blend is finite, which is all that the world asks of it.
                let _ = self.state.world.set_blend((1.0 - ahead).clamp(0.0, 1.0));
                return true;
            }
            if stepped && deadline.is_some_and(|deadline| Instant::now() > deadline)
                || !self.step(script, deadline.is_some())
            {
                return false;
            }
            stepped = true;
        }
    }

    fn is_heavy(&self) -> bool {
        let solves = self.world().ropes().map(|rope| {
            let physics = rope.physics();
            let sweeps = if physics.solver == Solver::Verlet { physics.iterations } else { 1 };
            rope.node_count() as f64 * f64::from(physics.substeps) * f64::from(sweeps)
        });
        self.step_cost > SLOW_STEP.0 || solves.sum::<f64>() > SLOW_STEP.1
    }

    /// False while the step is under way on another thread.
    fn step(&mut self, script: &Script, in_a_hurry: bool) -> bool {
        let cues = script.due(self.state.next_cue, self.time());
        let (result, cost) = match self.step_elsewhere.take().filter(|_| in_a_hurry) {
            Some(receiver) => match receiver.try_recv() {
                Ok((state, stepped)) => {
                    (self.state, self.worker) = (state, None);
                    stepped
                }
                Err(TryRecvError::Empty) => {
                    self.step_elsewhere = Some(receiver);
                    return false;
                }
                Err(TryRecvError::Disconnected) => self.state.step(cues),
            },
            None if in_a_hurry && self.is_heavy() => {
                if self.worker.as_ref().is_some_and(|worker| !worker.is_finished()) {
                    return false;
                }
                let (sender, receiver) = mpsc::channel();
                let (mut state, cues) = (self.state.clone(), cues.to_vec());
                self.worker = Some(std::thread::spawn(move || {
                    let stepped = state.step(&cues);
                    // Nobody is waiting if an edit has come since.
                    let _ = sender.send((state, stepped));
                }));
                self.step_elsewhere = Some(receiver);
                return false;
            }
            None => self.state.step(cues),
        };
        self.step_cost = cost;
        match result {
            Ok(()) if self.time() > self.past.latest + INSTANT => self.past.note(&self.state),
            Ok(()) => {}
            Err(error) => self.failure = Some(error.to_string()),
        }
        true
    }
}

impl Past {
    /// Takes in a step that has not been taken before.
    fn note(&mut self, state: &State) {
        let (world, time) = (&state.world, state.world.time());
        self.latest = time;
        self.recorder.record(world);
        let longest = self.samples.back().map_or(0.0, |sample| sample.longest);
        for event in world.events() {
            if matches!(event, Event::Torn { .. }) && self.tears.back().is_none_or(|tear| tear[0] < time) {
                self.tears.push_back([time, longest]);
            }
            if !matches!(event, Event::Torn { cause, .. } if *cause != TearCause::Cut) {
                self.last_change = Some(time);
            }
        }
        if self.samples.back().is_none_or(|last| time >= last.time + SAMPLE_SECONDS - INSTANT) {
            self.samples.push_back(Sample::of(world, state.preset.scene.watched()));
        }
        let size = world.ropes().map(|rope| rope.node_count()).sum::<usize>() + state.preset.scene.obstacles.len();
        let apart = (HISTORY * size as f64 / KEYFRAME_BUDGET).clamp(0.5, HISTORY);
        if self.keyframes.back().is_none_or(|last| time >= last.world.time() + apart) {
            self.keyframes.push_back(Arc::new(state.clone()));
        }
    }
}
