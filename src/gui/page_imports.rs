//! Levels and recordings in a browser. A page cannot follow a path, so all of a level's files must be given to it.

use std::path::PathBuf;

use super::app::App;
use super::pending::PendingAction;
use super::request::Outcome;
use super::storage::{GivenFiles, is_recording, looks_like_picture, picture_names};
use crate::import::{is_level, is_main_file};
use crate::platform::copies;

impl App {
    /// Takes files that were picked or dropped, if they are a level or a recording, and no preset is among them.
    pub(super) fn receive_import(&mut self, action: &PendingAction, given: &[(PathBuf, Vec<u8>)]) -> Option<Outcome> {
        let (first, is_opened) = (&given.first()?.0, *action == PendingAction::Open);
        if *action == PendingAction::LoadRecording || (is_opened && is_recording(first)) {
            return Some(self.ask_about_recording(first, &given.iter().cloned().collect()));
        }
        let is_dropped_level = is_opened
            && given.iter().any(|(path, _)| is_level(path))
            && given.iter().all(|(path, bytes)| is_level(path) || looks_like_picture(path, bytes));
        if *action != PendingAction::ImportLevel && !is_dropped_level {
            return None;
        }
        // A tileset may lie in another folder, and so come in a later drop than its map.
        let mut files = std::mem::take(&mut self.files.level_so_far);
        let waiting = Vec::from_iter(files.keys().cloned());
        let own = self.document.preset().scene.level.as_ref().map(|level| PathBuf::from(&level.path));
        let is_own_part = picture_names(self.document.preset()).contains(first);
        files.extend(given.iter().cloned());
        let names = || given.iter().map(|(path, _)| path).chain(&waiting);
        let main = names().find(|path| is_main_file(path)).or(own.as_ref().filter(|_| is_own_part));
        let candidates = main.into_iter().chain(names().filter(|path| is_level(path))).chain([first]);
        // A map and its tileset may both end in `.json`, so each is tried.
        let mut failure = None;
        for path in candidates.take(if main.is_some() { 1 } else { usize::MAX }) {
            match self.ask_about_level(path, files.clone()) {
                Ok(()) => return Some(Ok(())),
                Err(error) => drop(failure.get_or_insert(error)),
            }
        }
        self.files.level_so_far = files;
        failure.map(Err)
    }

    pub(super) fn keep_level_files(&mut self, given: &GivenFiles) {
        let names = picture_names(self.document.preset());
        for (name, bytes) in given.iter().filter(|(name, _)| names.contains(name)) {
            copies::set_picture(name, bytes.clone());
        }
        self.notice_new_pictures();
    }
}
