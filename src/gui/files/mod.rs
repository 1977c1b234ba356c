//! Opening and saving, and everything that guards against losing work on the way.

mod dialogs;
mod recovery;

use std::error::Error;
use std::path::{Path, PathBuf};

use eframe::egui::{Context, ViewportCommand};

pub use dialogs::Dialog;

use self::recovery::Recovery;
use super::Start;
use super::app::App;
use super::apply::Outcome;
use super::canvas::{Camera, Canvas, read_png};
use super::request::Request;
use super::session::{Rehearsals, Session};
use super::view::View;
use super::widgets::Tone;
use crate::document::{Document, seen_from};
use crate::live::LiveLink;
use crate::preset::{GALLERY, write_atomic};
use crate::scene::{Look, Preset};

/// What is to follow once the open work is safe.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    New,
    Open(Start),
    Quit,
}

/// Something that needs a path.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    Open,
    Variant,
    Save(Option<Leaving>),
    /// A picture for the links of one rope, or of all.
    Sprite(Option<usize>),
    Folder,
    Write {
        name: String,
        extension: &'static str,
        bytes: Vec<u8>,
    },
}

pub struct Files {
    /// Where the open work came from.
    pub opened: Option<Start>,
    /// What is to be said about the file on disk, if it no longer matches.
    pub changed_on_disk: Option<String>,
    link: Option<LiveLink>,
    recovery: Recovery,
    title: String,
    quitting: bool,
}

impl Files {
    pub fn new(home: Option<&Path>) -> Self {
        let recovery = Recovery::new(home.map(|home| home.join("drafts")));
        Self { opened: None, changed_on_disk: None, link: None, recovery, title: String::new(), quitting: false }
    }
}

pub fn load(start: &Start) -> Result<Document, Box<dyn Error>> {
    Ok(match start {
        Start::File(path) => Document::load(path)?,
        Start::BuiltIn(name) => {
            Document::new(Preset::built_in(name).ok_or_else(|| format!("no built-in preset is called {name}"))?)
        }
    })
}

/// A title as a file's name.
pub fn slug(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
    if words.is_empty() { "rope".to_owned() } else { words.join("-").to_lowercase() }
}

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
        self.dialog = self.files.recovery.find_orphan().map(Dialog::Recover);
        Ok(())
    }

    fn open(&mut self, ctx: &Context, start: &Start) -> Outcome {
        self.install(ctx, load(start)?)?;
        if let Start::BuiltIn(name) = start {
            self.files.opened = Some(start.clone());
            self.view.settings.last_built_in = Some((*name).to_owned());
        }
        Ok(())
    }

    /// Replaces the open work. A failure leaves it as it was.
    pub(super) fn install(&mut self, ctx: &Context, document: Document) -> Outcome {
        self.session = Session::new(document.content())?;
        self.followed = (document.revision(), document.preset().take.clone());
        let settings = std::mem::take(&mut self.view.settings);
        self.view = View { settings, camera: Camera::framing(document.preset()), ..View::default() };
        self.document = document;
        (self.canvas, self.rehearsals) = (Canvas::default(), Rehearsals::default());
        self.notices.clear();
        self.files.recovery.start_over();
        self.adopt_file(ctx);
        ctx.request_repaint();
        Ok(())
    }

    /// Remembers and watches the document's file, which has just been read or written.
    fn adopt_file(&mut self, ctx: &Context) {
        let (file, ctx) = (self.document.file(), ctx.clone());
        self.files.opened = file.map(|path| Start::File(path.to_owned()));
        self.files.changed_on_disk = None;
        // Without a watch, saving still finds any change and asks.
        self.files.link = file.and_then(|path| LiveLink::watch_and_wake(path, move || ctx.request_repaint()).ok());
        match file {
            Some(path) => self.view.settings.note_file(path),
            None => self.view.settings.last_file = None,
        }
    }

    /// Leaves the open work, after asking if any of it would be lost.
    pub(super) fn leave(&mut self, ctx: &Context, leaving: Leaving) -> Outcome {
        if !self.document.has_work_to_lose() {
            return self.leave_now(ctx, leaving);
        }
        if let Leaving::Open(start) = &leaving {
            load(start)?;
        }
        self.dialog = Some(Dialog::Unsaved(leaving));
        Ok(())
    }

    fn leave_now(&mut self, ctx: &Context, leaving: Leaving) -> Outcome {
        match leaving {
            Leaving::New => self.install(ctx, Document::new(Preset::default())),
            Leaving::Open(start) => self.open(ctx, &start),
            Leaving::Quit => {
                self.files.quitting = true;
                self.files.recovery.start_over();
                ctx.send_viewport_cmd(ViewportCommand::Close);
                Ok(())
            }
        }
    }

    pub(super) fn load_variant(&mut self, start: &Start) -> Outcome {
        let loaded = load(start)?;
        self.pin(Some(loaded.title()), loaded.into_tuning())
    }

    pub(super) fn save_document(&mut self, ctx: &Context, then: Option<Leaving>) -> Outcome {
        match self.document.file().map(Path::to_owned) {
            Some(path) => self.run_errand_with_care(ctx, Errand::Save(then), path)?,
            None => self.ask_path(Errand::Save(then)),
        }
        Ok(())
    }

    pub(super) fn ask_path(&mut self, errand: Errand) {
        let own_folder = self.view.settings.folder.as_deref();
        let folder = self.document.folder().or(own_folder).unwrap_or(Path::new(""));
        let path = match (&errand, self.document.file()) {
            (Errand::Save(_), Some(file)) => file.to_owned(),
            (Errand::Save(_), None) => folder.join(format!("{}.ron", slug(&self.document.title()))),
            (Errand::Write { name, extension, .. }, _) => folder.join(format!("{}.{extension}", slug(name))),
            (Errand::Folder, _) => own_folder.unwrap_or(folder).to_owned(),
            _ => folder.join(""),
        };
        self.dialog = Some(Dialog::Path { errand, text: path.display().to_string(), error: None, fresh: true });
    }

    /// Runs an errand, after asking if it would write over something that the window has not seen.
    fn run_errand_with_care(&mut self, ctx: &Context, errand: Errand, path: PathBuf) -> Outcome {
        let destroys = match errand {
            Errand::Save(_) => self.document.would_overwrite(&path),
            Errand::Write { .. } => path.exists(),
            _ => false,
        };
        if destroys && !path.is_dir() {
            self.dialog = Some(Dialog::Overwrite(errand, path));
            return Ok(());
        }
        self.run_errand(ctx, errand, &path)
    }

    fn run_errand(&mut self, ctx: &Context, errand: Errand, path: &Path) -> Outcome {
        let own_folder = self.view.settings.folder.as_deref().filter(|&folder| path.parent() == Some(folder));
        if let (Some(folder), Errand::Save(_) | Errand::Write { .. }) = (own_folder, &errand) {
            std::fs::create_dir_all(folder).map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
        }
        match errand {
            Errand::Open => self.leave(ctx, Leaving::Open(Start::File(path.to_owned())))?,
            Errand::Variant => self.load_variant(&Start::File(path.to_owned()))?,
            Errand::Save(then) => {
                self.document.save(path)?;
                self.adopt_file(ctx);
                self.gallery.rescan();
                self.notices.tell(Tone::Info, format!("Saved {}", path.display()));
                then.map_or(Ok(()), |leaving| self.leave_now(ctx, leaving))?;
            }
            Errand::Sprite(rope) => {
                read_png(path)?;
                let look = Look::Sprite { path: seen_from(self.document.folder(), path) };
                self.canvas.forget_pictures();
                self.change("Change the picture", |content| {
                    match rope.and_then(|rope| content.preset.scene.ropes.get_mut(rope)) {
                        Some(rope) => rope.look = Some(look),
                        None => content.preset.look = look,
                    }
                })?;
            }
            Errand::Folder if path.is_dir() => {
                self.view.settings.folder = Some(std::path::absolute(path)?);
                self.gallery.rescan();
            }
            Errand::Folder => return Err(format!("{} is not a folder", path.display()).into()),
            Errand::Write { bytes, .. } => {
                write_atomic(path, &bytes).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
                self.notices.tell(Tone::Info, format!("Saved {}", path.display()));
            }
        }
        Ok(())
    }

    /// Answers the world outside: dropped files, the close button and changes on disk.
    pub(super) fn tend_files(&mut self, ctx: &Context) {
        let (dropped, closing) = ctx.input(|input| {
            (input.raw.dropped_files.first().map(|file| file.path().to_owned()), input.viewport().close_requested())
        });
        match dropped.filter(|_| self.dialog.is_none()) {
            Some(path) if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) => {
                let outcome = self.run_errand(ctx, Errand::Sprite(None), &path);
                self.report(outcome);
            }
            Some(path) => self.requests.push(Request::Open(Start::File(path))),
            None => {}
        }
        if closing && !self.files.quitting && self.document.has_work_to_lose() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Unsaved(Leaving::Quit));
        }
        self.notice_changes_on_disk();
        if !self.files.quitting {
            let outcome = self.files.recovery.keep_up(ctx, &self.document, closing);
            self.report(outcome);
        }
        let title =
            format!("{}{} · ropelab", self.document.title(), if self.document.is_unsaved() { " •" } else { "" });
        if title != self.files.title {
            self.files.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn notice_changes_on_disk(&mut self) {
        let Some(report) = self.files.link.as_ref().and_then(LiveLink::poll) else { return };
        self.files.changed_on_disk = match report {
            Ok(preset) if preset == *self.document.saved() => None,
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
