//! Bringing a game's level or a recording into the open preset. Each is one edit, made when its dialog is confirmed.

use std::path::Path;

use super::app::{App, Dialog};
use super::import_forms::{LevelForm, RecordingForm};
use super::request::Outcome;
use super::storage::{GivenFiles, picture_path, read_import};
use super::view::{Camera, Dock, PlotKind};
use crate::import::Table;
use crate::scene::{LevelFile, Recording};

impl App {
    pub(super) fn ask_about_level(&mut self, path: &Path, given: GivenFiles) -> Outcome {
        let (preset, named) = (self.document.preset(), picture_path(self.document.folder(), path));
        // Importing the same file again starts from what was picked then.
        let earlier = preset.scene.level.clone().filter(|old| Path::new(&old.path).file_name() == path.file_name());
        let is_new = earlier.is_none();
        let level = LevelFile { path: named, ..earlier.unwrap_or_else(|| LevelFile::new("")) };
        self.dialog = Some(Dialog::Level(Box::new(LevelForm::new(path, given, level, is_new, preset)?)));
        Ok(())
    }

    pub(super) fn import_level(&mut self, form: &LevelForm) -> Outcome {
        self.document.edit("Import a level", |content| form.apply(content))?;
        self.document.commit();
        #[cfg(target_family = "wasm")]
        self.keep_level_files(&form.given);
        self.read_pictures_again();
        self.view.camera = Camera::framing(self.document.preset());
        self.restart_from_kept()
    }

    pub(super) fn ask_about_recording(&mut self, path: &Path, given: &GivenFiles) -> Outcome {
        let table = Table::open(path, &|path| read_import(given, path))?;
        self.dialog = Some(Dialog::Recording(Box::new(RecordingForm::new(table, self.document.preset()))));
        Ok(())
    }

    pub(super) fn load_recording(&mut self, recording: Recording) -> Outcome {
        self.change("Load a recording", |content| content.preset.scene.recording = Some(recording))?;
        let settings = &mut self.view.settings;
        if !settings.plots.contains(&PlotKind::Position) {
            settings.plots[0] = PlotKind::Position;
        }
        self.view.show(Dock::Tune);
        self.restart_from_kept()
    }
}
