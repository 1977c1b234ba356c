//! The user's input to the running scene, queued until it can be added to the script.

use std::collections::VecDeque;

use super::script::{INSTANT, Script, TimedAction};
use crate::math::Vec2;
use crate::scene::{Action, Keys};

/// One use of a tool, from press to release.
#[derive(Clone, Copy, PartialEq)]
pub struct Gesture {
    pub start: f64,
    /// The document's depth at the time, which orders it among the edits for undo.
    pub depth: usize,
}

#[derive(Clone)]
pub enum Queued {
    Action(Action),
    /// A pointer movement, with the start and end of its frame once that is played.
    Move {
        to: Vec2,
        frame: Option<(f64, f64)>,
    },
}

#[derive(Clone, Default)]
pub struct InputQueue {
    pub queued: VecDeque<Queued>,
    /// Where the script has left the pointer.
    pub pointer: Option<Vec2>,
    /// Where the first queued movement starts.
    moved_from: Vec2,
    /// The start of the last step that actions were added for. A slow step may still be under way.
    pub flushed_at: Option<f64>,
    pub keys: Keys,
    /// The gesture in progress or last made, until it changes the scene.
    pub latest: Option<Gesture>,
    /// The gestures that attached, released or cut something. Only these can be undone.
    pub changes: Vec<Gesture>,
    /// Undone gestures, each with its actions and the time at which it was undone.
    pub undone: Vec<(Gesture, Vec<TimedAction>, f64)>,
}

impl InputQueue {
    /// Times the new movements by the frame that is about to be played. Earlier ones end by its start.
    pub fn begin_frame(&mut self, start: f64, end: f64) {
        for queued in &mut self.queued {
            if let Queued::Move { frame, .. } = queued {
                *frame = Some(frame.map_or((start, end), |(from, until)| (from, until.min(start))));
            }
        }
    }

    /// Where the pointer is at the end of the latest frame.
    pub fn latest_pointer(&self) -> Option<Vec2> {
        let played = self.queued.iter().rev().find_map(|queued| match queued {
            Queued::Move { to, frame: Some(_) } => Some(*to),
            _ => None,
        });
        played.or(self.pointer)
    }

    /// Moves the queued input into the script, for a step that starts at `time`.
    ///
    /// The step ends after the frame does, so it takes the pointer to where that was at the step's start.
    /// A steady drag then stays steady at any frame rate.
    pub fn flush(&mut self, script: &mut Script, time: f64, step: f64) {
        let (actions_before, mut reached) = (script.len(), None);
        while let Some(queued) = self.queued.pop_front() {
            match queued {
                Queued::Move { to, .. } if self.pointer.is_none() => {
                    (self.pointer, self.moved_from) = (Some(to), to);
                    script.push(time, Action::Point { to, seconds: 0.0 });
                }
                Queued::Move { to, frame: Some((_, end)) } if end <= time + INSTANT => {
                    (reached, self.moved_from) = (Some(to), to);
                }
                Queued::Move { to, frame } => {
                    if let Some((start, end)) = frame.filter(|&(start, _)| start < time - INSTANT) {
                        reached = Some(rounded(self.moved_from.lerp(to, (time - start) / (end - start))));
                    }
                    self.queued.push_front(queued);
                    break;
                }
                // These would cut this step's movement short, so they wait for the next.
                Queued::Action(Action::Release { .. } | Action::Point { .. }) if reached.is_some() => {
                    self.queued.push_front(queued);
                    break;
                }
                Queued::Action(action) => {
                    if let Action::Point { to, .. } = action {
                        (self.pointer, self.moved_from) = (Some(to), to);
                    }
                    script.push(time, action);
                }
            }
        }
        if let Some(to) = reached {
            self.pointer = reached;
            script.push(time, Action::Point { to, seconds: step });
        }
        if script.len() > actions_before {
            self.flushed_at = Some(time);
        }
    }

    /// If the scene has changed since the latest gesture began, records that gesture as one that can be undone.
    pub fn note_changes(&mut self, changed_at: Option<f64>) {
        if let Some(gesture) = self.latest.filter(|gesture| changed_at.is_some_and(|time| time > gesture.start)) {
            self.changes.push(gesture);
            self.latest = None;
        }
    }
}

/// Rounds to thousandths of a pixel, which keeps a saved take short.
fn rounded(point: Vec2) -> Vec2 {
    Vec2::new((point.x * 1e3).round() / 1e3 + 0.0, (point.y * 1e3).round() / 1e3 + 0.0)
}
