//! What was on the canvas before each edit, so that Undo and Redo can put it back.

use super::playback::{Session, Source};
use super::run::Run;
use crate::document::{Content, EditId, UNDO_STEPS};

/// The latest moments keep their timeline and plots. Older ones keep only the worlds, since a history takes megabytes.
const MOMENTS_WITH_HISTORY: usize = 4;
/// What all moments may hold, in nodes and obstacles: about 250 MB. Undoing an older edit keeps the present motion.
const MOMENT_BUDGET: usize = 500_000;

impl Session {
    /// Call it with the document's latest edit, before that reaches the session.
    pub fn remember(&mut self, edit: Option<EditId>) {
        if let Some(edit) = edit.filter(|&edit| Some(edit) > self.newest_edit) {
            self.newest_edit = Some(edit);
            self.store(edit);
        }
    }

    /// Goes to the moment on the other side of an edit that has just been undone or redone, and remembers this one in
    /// its place. An edit that the simulation does not feel, such as a new name, leaves it running.
    pub fn cross(&mut self, edit: EditId, content: &Content) {
        let other =
            self.moments.iter().position(|moment| moment.0 == edit).and_then(|place| self.moments.remove(place));
        self.store(edit);
        let is_wanted = |other: &Self| {
            other.simulates(content)
                && !self.simulates(content)
                && ![self.source, other.source].contains(&Source::Recording)
        };
        if let Some((_, other)) = other.filter(|(_, other)| is_wanted(other)) {
            (self.runs, self.names, self.script, self.source) = (other.runs, other.names, other.script, other.source);
            (self.now, self.looping) = (other.now, other.looping);
            self.input = other.input;
        }
    }

    /// Whether it has a run for each of these tunings.
    fn simulates(&self, content: &Content) -> bool {
        let has_run =
            |slot, preset| self.runs.iter().any(|run| run.slot == slot && run.has_target(preset, content.ids()));
        content.slots().all(|(slot, _, preset)| has_run(slot, preset))
    }

    fn store(&mut self, edit: EditId) {
        let runs = self.runs.iter().map(|run| run.copy_for_slot(run.slot)).collect();
        let (names, script, input) = (self.names.clone(), self.script.clone(), self.input.clone());
        self.moments.push_front((edit, Self { runs, names, script, input, moments: Default::default(), ..*self }));
        if let Some((_, older)) = self.moments.get_mut(MOMENTS_WITH_HISTORY) {
            older.runs.iter_mut().for_each(Run::forget_history);
            older.script.forget_before(older.runs.iter().map(Run::first_action).min().unwrap_or_default());
        }
        let mut size = 0;
        let fitting = self.moments.iter().take(UNDO_STEPS).take_while(|(_, moment)| {
            size += moment.runs.iter().map(Run::size).sum::<usize>();
            size <= MOMENT_BUDGET
        });
        self.moments.truncate(fitting.count().max(1));
    }
}
