//! Opening and saving from the window, with the questions that guard against losing work.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, ViewportCommand};

use super::app::{App, Dialog};
use super::canvas::{Canvas, size_of_png};
use super::pending::{Leaving, PendingAction};
use super::recovery::Orphan;
use super::request::{Outcome, Request};
use super::session::{BackgroundRun, Session};
use super::storage::{self, Start, is_animation, is_picture, is_recording, load, picture_path, slug};
use super::view::{Camera, Sheet, View};
use super::widgets::{Tone, repainter};
use crate::analysis::difference_from_fine;
use crate::document::{Content, Document};
use crate::import::{is_level, is_main_file};
use crate::math::{Area, Vec2};
use crate::platform::IN_BROWSER;
use crate::platform::files::{self, PresetWatcher};
use crate::preset::GALLERY;
use crate::scene::{Backdrop, Look, Preset};

impl App {
    /// Opens what was asked for; or else what was open last time; or else the first preset of the gallery.
    pub(super) fn open_at_start(&mut self, ctx: &Context, start: Option<Start>) -> Result<(), String> {
        let settings = &self.view.settings;
        let built_in = GALLERY.iter().find(|entry| Some(entry.1) == settings.last_built_in.as_deref());
        let built_in = Start::BuiltIn(built_in.unwrap_or(&GALLERY[0]).1);
        let last_file = settings.last_file.clone().filter(|_| start.is_none());
        self.open(ctx, &start.unwrap_or(built_in)).map_err(|error| error.to_string())?;
        if let Some(path) = last_file {
            let outcome = self.open(ctx, &Start::File(path));
            self.report(outcome);
        }
        self.offer_orphans();
        Ok(())
    }

    /// Asks about the unsaved work of each window that was killed, if there is any.
    pub(super) fn offer_orphans(&mut self) {
        self.dialog = Some(self.files.recovery.find_orphans()).filter(|found| !found.is_empty()).map(Dialog::Recover);
    }

    pub(super) fn offer_orphans_again(&mut self) {
        self.offer_orphans();
        if self.dialog.is_none() {
            self.notices.tell(Tone::Info, "There is no unsaved work to restore.");
        }
    }

    pub(super) fn restore(&mut self, ctx: &Context, orphan: Orphan) -> Outcome {
        #[cfg(target_family = "wasm")]
        let path = orphan.path().to_owned();
        self.install(ctx, *orphan.document)?;
        self.files.recovery.take_over(orphan.draft);
        #[cfg(target_family = "wasm")]
        self.open_pictures(Some(&path));
        if !self.files.recovery.find_orphans().is_empty() {
            self.notices.tell(Tone::Warning, "There is more unsaved work. File > Restore unsaved work offers it.");
        }
        Ok(())
    }

    pub(super) fn open(&mut self, ctx: &Context, start: &Start) -> Outcome {
        self.install(ctx, load(start)?)?;
        self.files.opened.get_or_insert_with(|| start.clone());
        if let Start::BuiltIn(name) = start {
            self.view.settings.last_built_in = Some((*name).to_owned());
        }
        Ok(())
    }

    /// Replaces the open document. A failure leaves it as it was.
    pub(super) fn install(&mut self, ctx: &Context, document: Document) -> Outcome {
        self.session = Session::new(document.content())?;
        self.followed = (document.revision(), document.preset().take.clone());
        let settings = std::mem::take(&mut self.view.settings);
        self.view =
            View { settings, drawer: self.view.drawer, camera: Camera::framing(document.preset()), ..View::default() };
        self.document = document;
        (self.canvas, self.background_run) = (Canvas::default(), BackgroundRun::default());
        (self.sweep, self.tune) = Default::default();
        self.notices.clear();
        if let Some(difference) = difference_from_fine(self.document.preset()) {
            self.notices.tell(Tone::Warning, format!("{difference} To change it, set Accuracy under Solving."));
        }
        self.files.recovery.remove_draft();
        #[cfg(target_family = "wasm")]
        self.open_pictures(None);
        self.watch_file(ctx);
        ctx.request_repaint();
        Ok(())
    }

    /// Remembers and watches the document's file, which has just been read or written.
    fn watch_file(&mut self, ctx: &Context) {
        let file = self.document.file();
        self.files.opened = file.map(|path| Start::File(path.to_owned()));
        self.files.changed_on_disk = None;
        // If the file cannot be watched, saving still detects a change and asks.
        self.files.watcher = file.and_then(|path| PresetWatcher::new(path, repainter(ctx)).ok());
        match file {
            Some(path) => self.view.settings.note_file(path),
            None => self.view.settings.last_file = None,
        }
    }

    /// Closes the document, but asks first if work would be lost.
    pub(super) fn leave(&mut self, ctx: &Context, leaving: Leaving) -> Outcome {
        if !self.document.is_unsaved() {
            return self.leave_now(ctx, leaving);
        }
        if let Leaving::Open(start) = &leaving {
            // A file that does not load is reported before the user is asked to give anything up.
            load(start)?;
        }
        self.dialog = Some(Dialog::Unsaved(leaving));
        Ok(())
    }

    pub(super) fn leave_now(&mut self, ctx: &Context, leaving: Leaving) -> Outcome {
        match leaving {
            Leaving::New => self.install(ctx, Document::new(Preset::default())),
            Leaving::Open(start) => self.open(ctx, &start),
            Leaving::Restore(path) => self.restore(ctx, Orphan::at(path).ok_or("Another window has taken that work.")?),
            #[cfg(target_family = "wasm")]
            Leaving::Import(import) => self.import(ctx, import),
            Leaving::Quit => {
                self.files.quitting = true;
                self.files.recovery.remove_draft();
                ctx.send_viewport_cmd(ViewportCommand::Close);
                Ok(())
            }
        }
    }

    pub(super) fn load_variant(&mut self, start: &Start) -> Outcome {
        let loaded = load(start)?;
        self.pin(Some(loaded.title()), loaded.into_tuning())
    }

    /// The document's file, unless it is a copy that the page of release 0.2 stored under an empty name.
    fn named_file(&self) -> Option<&Path> {
        self.document.file().filter(|path| path.file_name().is_some())
    }

    pub(super) fn save_document(&mut self, ctx: &Context, then: Option<Leaving>) -> Outcome {
        match self.named_file().map(Path::to_owned) {
            Some(path) => self.run_or_confirm(ctx, PendingAction::Save(then), path)?,
            None => self.ask_path(PendingAction::Save(then)),
        }
        Ok(())
    }

    pub(super) fn ask_path(&mut self, action: PendingAction) {
        let own_folder = self.view.settings.folder.as_deref();
        let folder = self.document.folder().or(own_folder).unwrap_or(Path::new(""));
        let path = match (&action, self.named_file()) {
            (PendingAction::Save(_), Some(file)) => file.to_owned(),
            (PendingAction::Save(_), None) => folder.join(format!("{}.ron", slug(&self.document.title()))),
            (PendingAction::Write { name, extension, .. }, _) => folder.join(format!("{}.{extension}", slug(name))),
            (PendingAction::SetFolder, _) => own_folder.unwrap_or(folder).to_owned(),
            _ => folder.join(""),
        };
        self.ask_for(action, &path);
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn ask_for(&mut self, action: PendingAction, suggested: &Path) {
        self.dialog = Some(Dialog::path(action, suggested));
    }

    pub(super) fn hand_over(&mut self, path: &Path, bytes: &[u8]) -> Outcome {
        files::hand_over(path, bytes).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        self.tell_saved(path);
        Ok(())
    }

    fn tell_saved(&mut self, path: &Path) {
        let verb = if IN_BROWSER { "Downloaded" } else { "Saved" };
        self.notices.tell(Tone::Info, format!("{verb} {}", path.display()));
    }

    /// Carries out an action, but asks first if it would overwrite something that the window has not seen.
    pub(super) fn run_or_confirm(&mut self, ctx: &Context, action: PendingAction, path: PathBuf) -> Outcome {
        let destroys = match action {
            PendingAction::Save(_) => storage::would_overwrite(&self.document, &path),
            PendingAction::Write { .. } => files::exists(&path),
            _ => false,
        };
        if destroys && !files::is_folder(&path) {
            self.dialog = Some(Dialog::Overwrite(action, path));
            return Ok(());
        }
        self.run_action(ctx, action, &path)
    }

    pub(super) fn run_action(&mut self, ctx: &Context, action: PendingAction, path: &Path) -> Outcome {
        let own_folder = self.view.settings.folder.as_deref().filter(|&folder| path.parent() == Some(folder));
        if let (Some(folder), PendingAction::Save(_) | PendingAction::Write { .. }) = (own_folder, &action) {
            files::make_folder(folder).map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
        }
        match action {
            PendingAction::ImportLevel => self.ask_about_level(path, Default::default())?,
            PendingAction::Open if is_level(path) => self.ask_about_level(path, Default::default())?,
            PendingAction::LoadRecording => self.ask_about_recording(path, &Default::default())?,
            PendingAction::Open if is_recording(path) => self.ask_about_recording(path, &Default::default())?,
            PendingAction::Open if is_animation(path) => self.wear(Some(path))?,
            PendingAction::SetCharacter => self.wear(Some(path))?,
            PendingAction::Open if is_picture(path) => {
                size_of_png(path)?;
                self.dialog = Some(Dialog::Picture(path.to_owned()));
            }
            PendingAction::Open => self.leave(ctx, Leaving::Open(Start::File(path.to_owned())))?,
            PendingAction::LoadVariant => self.load_variant(&Start::File(path.to_owned()))?,
            PendingAction::Save(then) => {
                storage::save(&mut self.document, path)?;
                self.watch_file(ctx);
                self.gallery.rescan();
                self.tell_saved(path);
                then.map_or(Ok(()), |leaving| self.leave_now(ctx, leaving))?;
            }
            PendingAction::SetPicture(rope) => {
                size_of_png(path)?;
                let look = Look::Sprite { path: picture_path(self.document.folder(), path) };
                self.read_pictures_again();
                self.change("Change the picture", |content| match rope.and_then(|rope| content.rope_index(rope)) {
                    Some(index) => content.preset.scene.ropes[index].look = Some(look),
                    None => content.preset.look = look,
                })?;
            }
            PendingAction::SetBackdrop => {
                let size = size_of_png(path)?;
                let old =
                    self.document.preset().scene.backdrop.as_ref().map_or((Vec2::ZERO, 1.0), |old| (old.at, old.scale));
                let backdrop = Backdrop { path: picture_path(self.document.folder(), path), at: old.0, scale: old.1 };
                self.view
                    .camera
                    .include(Area::around([backdrop.at, backdrop.at + size * backdrop.scale]), &self.session);
                (self.view.sheet, self.view.selection) = (Sheet::Scene, None);
                self.read_pictures_again();
                self.change("Change the backdrop", |content| content.preset.scene.backdrop = Some(backdrop))?;
            }
            PendingAction::SetFolder if files::is_folder(path) => {
                self.view.settings.folder = Some(files::absolute(path));
                self.gallery.rescan();
            }
            PendingAction::SetFolder => return Err(format!("{} is not a folder", path.display()).into()),
            PendingAction::Write { bytes, .. } => self.hand_over(path, &bytes)?,
        }
        Ok(())
    }

    /// Also takes down any message about a picture that could not be used.
    pub(super) fn read_pictures_again(&mut self) {
        self.canvas.forget_pictures();
        self.view.character = Default::default();
        self.notices.clear();
    }

    /// Handles the close button, and updates the draft. It is called even while the window is minimised or hidden.
    pub(super) fn guard_unsaved_work(&mut self, ctx: &Context) {
        if self.files.quitting {
            return;
        }
        let closing = ctx.input(|input| input.viewport().close_requested());
        if closing && self.document.is_unsaved() {
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
                ctx.send_viewport_cmd(command);
            }
            self.dialog = Some(Dialog::Unsaved(Leaving::Quit));
        }
        let outcome = self.files.recovery.update_draft(ctx, &self.document, closing);
        self.report(outcome);
    }

    /// Handles dropped files and changes on disk, and updates the title.
    pub(super) fn handle_file_events(&mut self, ctx: &Context) {
        let dropped =
            ctx.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned())));
        // A map may be dropped together with its tilesets and pictures.
        let dropped = dropped.into_iter().min_by_key(|path| !is_main_file(path));
        if let Some(path) = dropped.filter(|_| self.dialog.is_none()) {
            // Whatever was said of an earlier file no longer holds.
            self.notices.clear();
            let outcome = self.run_action(ctx, PendingAction::Open, &path);
            self.report(outcome);
        }
        self.notice_changes_on_disk();
        let title =
            format!("{}{} · ropelab", self.document.title(), if self.document.is_unsaved() { " •" } else { "" });
        if title != self.files.title {
            self.files.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn notice_changes_on_disk(&mut self) {
        let Some(report) = self.files.watcher.as_ref().and_then(PresetWatcher::poll) else { return };
        self.files.changed_on_disk = match report {
            Ok(preset) if Content::new(preset.clone()).saves_as(self.document.saved()) => None,
            Ok(_) if self.document.is_unsaved() => {
                Some("The file has changed on disk, and you have unsaved changes.".to_owned())
            }
            Ok(_) => {
                self.notices
                    .tell(Tone::Info, "The file changed on disk and was reloaded. Undo brings back the old one.");
                self.requests.push(Request::Reload);
                None
            }
            Err(error) => Some(format!("The file on disk no longer loads: {error}")),
        };
    }
}
