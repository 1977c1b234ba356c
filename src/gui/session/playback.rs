//! The session's clock: playing, stepping, seeking, recording, and applying edits to every run.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::history::HISTORY;
use super::input::{InputQueue, Queued};
use super::run::Run;
use super::script::{INSTANT, Script};
use crate::document::{Content, EditId, actions_by_index};
use crate::platform::clock::Deadline;
use crate::scene::{SceneIds, Take};
use crate::sim::SimError;

/// A longer frame is taken as this long, so that a stall is not followed by a burst of steps.
const LONGEST_FRAME: f64 = 0.1;
/// A recording stops at this many actions, which keeps its preset well under the limit for a file.
const MOST_ACTIONS: usize = 100_000;

/// Where the script comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Live,
    Recording,
    /// The preset's take, of this many seconds, with nothing added.
    Take(f64),
}

pub struct Session {
    /// The preset's run comes first, and new actions are timed at the starts of its steps.
    pub(super) runs: Vec<Run>,
    /// The name of the tuning of each run.
    pub(super) names: Vec<String>,
    pub(super) script: Script,
    pub(super) input: InputQueue,
    pub(super) source: Source,
    /// The time that the window shows. Each world is at it, or less than one step past it.
    pub(super) now: f64,
    pub playing: bool,
    pub looping: bool,
    /// Simulated seconds for each real one.
    pub speed: f64,
    /// A moving average of the speed reached, as a fraction of `speed`.
    pub(super) pace: f64,
    /// The session as it was on the other side of each edit that can be undone or redone, the latest first.
    pub(super) moments: VecDeque<(EditId, Self)>,
    pub(super) newest_edit: Option<EditId>,
}

fn names_in(content: &Content) -> Vec<String> {
    content.slots().map(|(_, name, _)| name.to_owned()).collect()
}

impl Session {
    pub fn new(content: &Content) -> Result<Self, SimError> {
        Self::starting(content, content.preset.take.as_ref())
    }

    fn starting(content: &Content, take: Option<&Take>) -> Result<Self, SimError> {
        Ok(Self {
            runs: content
                .slots()
                .map(|(slot, _, preset)| Run::new(slot, preset, content.ids()))
                .collect::<Result<_, _>>()?,
            names: names_in(content),
            script: take.map(|take| Script::of(take, content.ids())).unwrap_or_default(),
            input: InputQueue::default(),
            source: take.map_or(Source::Live, |take| Source::Take(take.seconds)),
            now: 0.0,
            playing: true,
            looping: take.is_some(),
            speed: 1.0,
            pace: 1.0,
            moments: VecDeque::new(),
            newest_edit: None,
        })
    }

    /// Goes back to the start of the scene, and of the take if it is looping.
    pub fn restart(&mut self, content: &Content) -> Result<(), SimError> {
        let take = content.preset.take.as_ref().filter(|_| self.looping);
        let source = self.source;
        let (start, moments) = (Self::starting(content, take)?, std::mem::take(&mut self.moments));
        *self = Self { playing: self.playing, speed: self.speed, moments, newest_edit: self.newest_edit, ..start };
        if source == Source::Recording {
            self.source = source;
        }
        Ok(())
    }

    pub fn record(&mut self, content: &Content) -> Result<(), SimError> {
        (self.source, self.looping, self.playing) = (Source::Recording, false, true);
        self.restart(content)
    }

    /// Ends a recording. The take is for the scene with these ids.
    pub fn finish_take(&mut self, ids: &SceneIds) -> Take {
        self.source = Source::Live;
        let seconds = self.lead().time();
        Take { seconds, actions: actions_by_index(self.script.split_off(seconds).0.to_vec(), ids) }
    }

    pub fn take_is_full(&self) -> bool {
        self.source == Source::Recording && self.script.len() >= MOST_ACTIONS
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The preset's own run.
    pub fn lead(&self) -> &Run {
        &self.runs[0]
    }

    pub fn run(&self, slot: usize) -> &Run {
        self.runs.iter().find(|run| run.slot == slot).unwrap_or(self.lead())
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    pub fn source(&self) -> Source {
        self.source
    }

    /// The length of the take, while the clock is within it.
    pub fn take_in_play(&self) -> Option<f64> {
        match self.source {
            Source::Take(seconds) if self.looping || self.now <= seconds => Some(seconds),
            _ => None,
        }
    }

    /// The share of the wanted speed that is reached, if the scene is too heavy for all of it.
    pub fn slowed_to(&self) -> Option<f64> {
        (self.playing && self.pace < 0.85).then_some(self.pace)
    }

    /// The range of times that the timeline offers.
    pub fn history(&self) -> RangeInclusive<f64> {
        let start = self.runs.iter().map(Run::earliest).fold(0.0, f64::max);
        let end = self.lead().latest().max(self.now);
        start..=self.take_in_play().filter(|&seconds| self.now <= seconds).unwrap_or(end).max(start)
    }

    /// Applies an edit of the document, keeping the motion. `take_changed` says that the script may be out of date.
    pub fn apply_edit(&mut self, content: &Content, take_changed: bool) -> Result<(), SimError> {
        let on_take = matches!(self.source, Source::Take(_));
        let (mut old, ids) = (std::mem::take(&mut self.runs), content.ids());
        let mut must_restart = take_changed && (on_take || self.looping);
        let old_names = std::mem::replace(&mut self.names, names_in(content));
        let old_names: Vec<_> = old.iter().map(|run| run.slot).zip(old_names).collect();
        for (slot, name, preset) in content.slots() {
            // If a slot's name and tuning have both changed, another variant has moved in, and the run is not its own.
            let has_same_name = old_names.contains(&(slot, name.to_owned()));
            let is_own = |run: &Run| run.slot == slot && (has_same_name || run.has_target(preset, ids));
            let mut run = match old.iter().position(is_own) {
                Some(place) => old.swap_remove(place),
                // A new variant copies a run with the same tuning. If there is none, all restart, to compare fairly.
                None => self.runs.iter().chain(&old).find(|run| run.has_target(preset, ids)).map_or_else(
                    || {
                        must_restart = true;
                        self.runs.first().unwrap_or_else(|| &old[0]).copy_for_slot(slot)
                    },
                    |run| run.copy_for_slot(slot),
                ),
            };
            must_restart |= run.set_target(preset, ids) && run.failure().is_some();
            self.runs.push(run);
        }
        if must_restart {
            return self.restart(content);
        }
        // While paused on a take, the background run will replace these runs with those of the new tuning.
        let is_new_scene = !self.lead().has_scene(&content.preset, ids);
        if !self.awaits_background_run() || is_new_scene {
            self.runs.iter_mut().filter(|run| run.is_out_of_date()).try_for_each(Run::apply_target)?;
        }
        // While a scene is being built, the clock goes back to 0 if that moves nothing. Drivers then start at their start.
        let is_building = is_new_scene && !self.playing && self.source == Source::Live && self.now > 0.0;
        if is_building && !self.is_changed_by_tools() && self.runs.iter().all(Run::lies_as_at_start) {
            return self.restart(content);
        }
        Ok(())
    }

    /// Goes to a moment of the history. The worlds get there in [`Self::catch_up`].
    pub fn seek(&mut self, time: f64) {
        let history = self.history();
        // The plots of a take go on past its end, and any moment of them can be run to.
        let end = history.end().max(if self.take_in_play().is_some() { HISTORY } else { 0.0 });
        self.now = time.clamp(*history.start(), end);
        self.input.queued.retain(|queued| matches!(queued, Queued::Action(_)));
        self.runs.iter_mut().for_each(|run| run.rewind_for(self.now));
    }

    /// Steps every world to the clock, or as far as the deadline allows. True if they all got there.
    pub fn catch_up(&mut self, deadline: Option<Deadline>) -> bool {
        let mut arrived = true;
        for run in &mut self.runs {
            arrived &= run.run_to(self.now, &self.script, deadline);
        }
        if let Some(at) = self.input.latest_pointer().filter(|_| !self.is_replaying()) {
            self.runs.iter_mut().for_each(|run| run.draw_pointer_at(at));
        }
        self.input.note_changes(self.runs[0].last_change());
        arrived
    }

    /// Plays one frame of real time.
    pub fn play(&mut self, frame_seconds: f64, content: &Content, deadline: Option<Deadline>) -> Result<(), SimError> {
        let wanted = frame_seconds.min(LONGEST_FRAME) * self.speed;
        let end = self.take_in_play().filter(|&seconds| self.looping && seconds > 0.0).unwrap_or(f64::INFINITY);
        if self.now >= end - INSTANT {
            // An unedited run is the same every time round, so its curves can stay.
            if self.runs.iter().all(Run::is_unedited) {
                self.seek(0.0);
            } else {
                self.restart(content)?;
            }
        }
        let (from, to) = (self.now, end.min(self.now + wanted));
        self.advance_to(to, deadline)?;
        if to > from {
            // Weighted by at most the longest frame, so that one stall does not count as a heavy scene.
            let pace = (self.now - from) / (frame_seconds * self.speed).min(end - from);
            self.pace += (pace - self.pace) * frame_seconds.min(LONGEST_FRAME);
        }
        Ok(())
    }

    /// Lets the worlds catch up without moving the clock. True if every world is at it.
    pub fn stand_still(&mut self, deadline: Option<Deadline>) -> bool {
        self.pace = 1.0;
        self.catch_up(deadline)
    }

    /// Takes one step of the preset's world.
    pub fn step(&mut self, deadline: Option<Deadline>) -> Result<(), SimError> {
        self.advance_to(self.lead().time() + self.lead().world().step_seconds(), deadline)
    }

    fn advance_to(&mut self, target: f64, deadline: Option<Deadline>) -> Result<(), SimError> {
        if !self.catch_up(deadline) {
            return Ok(());
        }
        self.runs.iter_mut().try_for_each(Run::apply_target)?;
        self.input.begin_frame(self.now, target);
        while self.now < target - INSTANT && self.lead().failure().is_none() {
            let (mut step_start, step) = (self.lead().time(), self.lead().world().step_seconds());
            if step_start <= self.now + INSTANT {
                self.input.flush(&mut self.script, step_start, step);
                step_start += step;
            }
            self.now = step_start.min(target);
            if !self.catch_up(deadline) || deadline.is_some_and(Deadline::has_passed) {
                break;
            }
        }
        self.runs.iter_mut().for_each(|run| run.forget_before(self.now - HISTORY));
        if self.source != Source::Recording {
            self.script.forget_before(self.runs.iter().map(Run::first_action).min().unwrap_or_default());
        }
        Ok(())
    }

    /// Whether it is paused on a take, where an edit is shown by running the whole take in the background.
    pub fn awaits_background_run(&self) -> bool {
        !self.playing && self.take_in_play().is_some()
    }

    /// Whether it has played the take unedited, but not as far as a finished run of the same document did.
    pub(super) fn is_the_start_of(&self, finished: &Self) -> bool {
        self.take_in_play().is_some()
            && self.runs.iter().all(Run::is_unedited)
            && finished.runs.iter().all(Run::is_unedited)
            && self.lead().latest() < finished.lead().latest() - INSTANT
    }

    /// Takes the runs of a finished background run, if they still match, and keeps the current time.
    pub(super) fn replace_runs(&mut self, finished: &Self, content: &Content) {
        let same_slots = finished.runs.iter().map(|run| run.slot).eq(self.runs.iter().map(|run| run.slot));
        if same_slots && finished.source == self.source && finished.lead().has_scene(&content.preset, content.ids()) {
            self.runs = finished.runs.iter().map(|run| run.copy_for_slot(run.slot)).collect();
            self.script = finished.script.clone();
            for run in &mut self.runs {
                run.set_target(content.tuning(run.slot), content.ids());
            }
            self.seek(self.now);
        }
    }
}
