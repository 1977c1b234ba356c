//! What the person does to the running scene: queued, stamped into the script, and undone by rewinding.

use std::collections::VecDeque;

use super::script::{Cue, Script};
use super::{Run, Session, Source};
use crate::document::Content;
use crate::math::Vec2;
use crate::scene::{Action, Keys};
use crate::sim::SimError;

/// One use of a tool, from press to release.
#[derive(Clone, Copy, PartialEq)]
struct Gesture {
    start: f64,
    /// The document's depth at the time, which places it among the edits.
    depth: usize,
}

enum Waiting {
    Action(Action),
    /// A pointer movement, to be spread over the steps of the frame.
    Glide(Vec2),
}

#[derive(Default)]
pub struct Hand {
    waiting: VecDeque<Waiting>,
    /// Where the script has left the pointer.
    pointer: Option<Vec2>,
    /// The time of the step that was last written for. A slow step may still be under way.
    stamped: Option<f64>,
    keys: Keys,
    latest: Option<Gesture>,
    /// The gestures that hooked, unhooked, picked up, dropped or cut something.
    changes: Vec<Gesture>,
    /// Undone gestures, each with its cues and the time at which it was undone.
    undone: Vec<(Gesture, Vec<Cue>, f64)>,
}

impl Hand {
    /// Writes what is waiting into the script, for a step that starts at `time`.
    pub fn stamp(&mut self, script: &mut Script, time: f64, step: f64, steps_left: f64) {
        while let Some(waiting) = self.waiting.pop_front() {
            let action = match (waiting, self.pointer) {
                (Waiting::Action(action), _) => action,
                (Waiting::Glide(to), None) => Action::Point { to, seconds: 0.0 },
                (Waiting::Glide(goal), Some(from)) if self.waiting.is_empty() && steps_left > 1.0 => {
                    self.waiting.push_back(Waiting::Glide(goal));
                    Action::Point { to: from.lerp(goal, 1.0 / steps_left), seconds: step }
                }
                (Waiting::Glide(to), Some(_)) => Action::Point { to, seconds: step },
            };
            let mut fills_the_step = false;
            if let Action::Point { to, seconds } = action {
                (self.pointer, fills_the_step) = (Some(to), seconds > 0.0);
            }
            script.push(time, action);
            self.stamped = Some(time);
            if fills_the_step {
                break;
            }
        }
    }

    /// Puts a change of the scene at this time down to the gesture that was under way.
    pub fn note_changes(&mut self, changed_at: Option<f64>) {
        if let Some(gesture) = self.latest.filter(|gesture| changed_at.is_some_and(|time| time > gesture.start)) {
            self.changes.push(gesture);
            self.latest = None;
        }
    }
}

impl Session {
    /// Starts a gesture. `depth` is the document's.
    pub fn begin(&mut self, depth: usize) {
        self.take_over();
        self.playing = true;
        self.hand.undone.clear();
        self.hand.latest = Some(Gesture { start: self.lead().time(), depth });
    }

    pub fn act(&mut self, action: Action) {
        self.take_over();
        self.hand.waiting.push_back(Waiting::Action(action));
    }

    /// Moves the pointer, unless the script is moving it.
    pub fn point(&mut self, to: Vec2) {
        if self.is_replaying() {
            return;
        }
        match self.hand.waiting.back_mut() {
            Some(Waiting::Glide(goal)) => *goal = to,
            None if self.hand.pointer == Some(to) => {}
            _ => self.hand.waiting.push_back(Waiting::Glide(to)),
        }
    }

    pub fn hold_keys(&mut self, keys: Keys) {
        if keys != self.hand.keys {
            self.act(Action::Keys(keys));
            self.hand.keys = keys;
        }
    }

    /// The rope whose head is tied to the pointer.
    pub fn tied_rope(&self) -> Option<usize> {
        self.lead().world().ropes().position(|rope| rope.is_tied())
    }

    /// Whether what happens next is already written.
    pub fn is_replaying(&self) -> bool {
        let time = self.lead().time();
        let is_scripted = self.script.has_future(time) && self.hand.stamped != Some(time);
        is_scripted || self.take_in_play().is_some() || self.lead().has_future()
    }

    /// Drops whatever lay ahead, so that the person carries on from here.
    fn take_over(&mut self) -> Vec<Cue> {
        if !self.is_replaying() && !matches!(self.source, Source::Take(_)) {
            return Vec::new();
        }
        if self.source != Source::Recording {
            self.source = Source::Live;
        }
        self.looping = false;
        let time = self.lead().time();
        self.runs.iter_mut().for_each(Run::forget_future);
        self.hand.changes.retain(|gesture| gesture.start < time);
        // The script may have been cut off with a button or a key down.
        (self.hand.pointer, self.hand.keys) = (None, Keys::default());
        let let_go = [Action::Release { velocity: None }, Action::Keys(Keys::default())];
        self.hand.waiting = let_go.map(Waiting::Action).into();
        self.script.split_off(time).1
    }

    /// Whether tools have made the scene differ from the preset's.
    pub fn is_changed_by_tools(&self) -> bool {
        self.hand.changes.first().is_some_and(|gesture| gesture.start < self.now)
    }

    /// Whether the last thing done was a gesture and not an edit.
    pub fn can_undo(&self, depth: usize) -> bool {
        self.hand.changes.last().is_some_and(|gesture| gesture.depth >= depth)
    }

    pub fn can_redo(&self, depth: usize) -> bool {
        self.hand
            .undone
            .last()
            .is_some_and(|(gesture, ..)| gesture.depth == depth && self.history().contains(&gesture.start))
    }

    /// Rewinds to just before the last gesture that changed the scene.
    pub fn undo(&mut self, content: &Content) -> Result<(), SimError> {
        let Some(gesture) = self.hand.changes.pop() else { return Ok(()) };
        if gesture.start < *self.history().start() {
            return self.restart(content);
        }
        let end = self.lead().time();
        let cues = self.cut_back_to(gesture.start);
        self.hand.undone.push((gesture, cues, end));
        Ok(())
    }

    pub fn redo(&mut self) {
        let Some((gesture, cues, end)) = self.hand.undone.pop() else { return };
        self.cut_back_to(gesture.start);
        self.hand.waiting.clear();
        cues.into_iter().for_each(|(time, action)| self.script.push(time, action));
        self.hand.changes.push(gesture);
        self.now = end;
    }

    fn cut_back_to(&mut self, time: f64) -> Vec<Cue> {
        self.hand.latest = None;
        self.seek(time);
        self.catch_up(None);
        self.take_over()
    }
}
