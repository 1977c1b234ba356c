//! What a run keeps of its past: keyframes and edits for rewinding, and measurements for the plots.

use std::collections::VecDeque;
use std::sync::Arc;

use super::sample::Sample;
use super::script::INSTANT;
use super::state::{Setup, State};
use crate::analysis::Recorder;
use crate::sim::{Event, TearCause};

/// How many seconds can be rewound.
pub const HISTORY: f64 = 120.0;
/// What one run's keyframes may hold, in nodes and obstacles: about 64 MB.
const KEYFRAME_BUDGET: f64 = 128_000.0;
/// What one run's edits may hold, in points of their scenes. Beyond it, the oldest history is discarded.
const EDIT_BUDGET: usize = 2_000_000;
/// Steps that come faster than this are not all plotted.
const SAMPLE_SECONDS: f64 = 1.0 / 120.0;

/// An edit of the document, which is applied again when the run is replayed past its time.
#[derive(Clone)]
pub struct Edit {
    pub number: usize,
    pub time: f64,
    pub setup: Arc<Setup>,
}

#[derive(Clone)]
pub struct History {
    /// Never empty.
    pub keyframes: VecDeque<Arc<State>>,
    pub edits: VecDeque<Edit>,
    pub samples: VecDeque<Sample>,
    /// That of the first sample, which is kept after the sample is discarded.
    pub start_energy: [f64; 3],
    /// The time of each tear, and the length at which the link tore.
    pub tears: VecDeque<[f64; 2]>,
    pub recorder: Recorder,
    pub measured_from: f64,
    /// The latest time that the run has reached.
    pub latest: f64,
    pub last_change: Option<f64>,
}

impl History {
    pub fn new(state: &State) -> Self {
        let first = Sample::of(&state.world, state.setup.watched());
        Self {
            start_energy: first.energy,
            keyframes: [Arc::new(state.clone())].into(),
            edits: VecDeque::new(),
            samples: [first].into(),
            tears: VecDeque::new(),
            recorder: state.start_recorder(),
            measured_from: first.time,
            latest: first.time,
            last_change: None,
        }
    }

    /// Discards everything that is later than `state`.
    pub fn forget_after(&mut self, state: &State) {
        let time = state.world.time();
        self.keyframes.retain(|keyframe| keyframe.world.time() <= time + INSTANT);
        self.edits.retain(|edit| edit.number < state.edits);
        self.samples.truncate(self.samples.partition_point(|sample| sample.time <= time + INSTANT));
        self.tears.retain(|tear| tear[0] <= time + INSTANT);
        self.last_change.take_if(|changed| *changed > time);
        self.latest = time;
    }

    /// Discards the oldest keyframe if the next one still reaches back to `time`, or if edits take too much memory.
    pub fn forget_before(&mut self, time: f64, state: &State) {
        let scene = &state.setup.preset.scene;
        let points = 64
            + scene.ropes.iter().map(|rope| rope.path.len() + 16).sum::<usize>()
            + 8 * (scene.obstacles.len() + scene.bodies.len() + scene.attachments.len());
        let too_many_edits = self.edits.len() * points > EDIT_BUDGET;
        let now = state.world.time();
        if self.keyframes.get(1).is_some_and(|next| next.world.time() <= if too_many_edits { now } else { time }) {
            self.keyframes.pop_front();
            let first = &self.keyframes[0];
            self.edits.retain(|edit| edit.number >= first.edits);
            self.samples.drain(..self.samples.partition_point(|sample| sample.time < first.world.time()));
            self.tears.retain(|tear| tear[0] >= first.world.time());
        }
    }

    /// Records a step that is new, and not a replay.
    pub fn record_step(&mut self, state: &State) {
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
            self.samples.push_back(Sample::of(world, state.setup.watched()));
        }
        let apart = (HISTORY * state.size() as f64 / KEYFRAME_BUDGET).clamp(0.5, HISTORY);
        if self.keyframes.back().is_none_or(|last| time >= last.world.time() + apart) {
            self.keyframes.push_back(Arc::new(state.clone()));
        }
    }
}
