//! Crash recovery: drafts of unsaved work, which the next start offers to restore.
//!
//! Each window keeps one draft, and holds a lock on a file beside it. The system releases the lock when the
//! window dies, so a draft that can be locked is an orphan and does not belong to another open window.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::Context;

use super::request::Outcome;
use crate::document::{Document, Draft};
use crate::platform::IN_BROWSER;
use crate::platform::files::{self, FileLock};

/// The least time between two drafts, in seconds.
const INTERVAL: f64 = 1.0;
/// The time after which a draft that could not be written is tried again.
const RETRY_INTERVAL: f64 = 3.0;

/// A draft's path, and the lock that makes it ours.
pub struct DraftFile {
    path: PathBuf,
    lock: FileLock,
}

impl DraftFile {
    fn lock(path: PathBuf) -> Option<Self> {
        FileLock::try_acquire(&path.with_extension("lock")).map(|lock| Self { path, lock })
    }

    fn new_in(folder: &Path) -> Option<Self> {
        files::make_folder(folder).ok()?;
        let paths = (files::first_draft_number()..).take(1000).map(|number| folder.join(format!("{number}.draft")));
        paths.filter(|path| !files::exists(path)).find_map(Self::lock)
    }

    fn remove(self) {
        // If this fails, the only harm is that the draft is offered again.
        let _ = files::remove(&self.path);
        drop(self.lock);
    }
}

/// The unsaved work of a window that was killed.
pub struct Orphan {
    pub document: Box<Document>,
    pub draft: DraftFile,
}

impl Orphan {
    /// `None` if the draft belongs to a window that is open, or cannot be read.
    pub fn at(path: PathBuf) -> Option<Self> {
        let draft = DraftFile::lock(path)?;
        let saved: Draft = ron::de::from_reader(files::open(&draft.path).ok()?).ok()?;
        Some(Self { document: Box::new(Document::from_draft(saved).ok()?), draft })
    }

    pub fn path(&self) -> &Path {
        &self.draft.path
    }

    pub fn discard(self) {
        self.draft.remove();
    }
}

pub struct Recovery {
    folder: Option<PathBuf>,
    draft: Option<DraftFile>,
    /// The revision of the document that the draft holds.
    written: Option<u64>,
    /// The earliest time for the next draft.
    not_before: f64,
    /// Whether the user has been told that drafts are failing, and none has been written since.
    has_warned: bool,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, draft: None, written: None, not_before: 0.0, has_warned: false }
    }

    pub fn find_orphans(&self) -> Vec<Orphan> {
        self.folder.iter().flat_map(|folder| files::list(folder, "draft")).filter_map(Orphan::at).collect()
    }

    /// Takes over the draft of restored work, so that there is no moment without one.
    pub fn take_over(&mut self, draft: DraftFile) {
        self.draft = Some(draft);
    }

    /// Removes the draft, since its work has been saved or given up.
    pub fn remove_draft(&mut self) {
        (self.written, self.not_before) = (None, 0.0);
        self.draft.take().into_iter().for_each(DraftFile::remove);
    }

    /// Brings the draft up to date now. False if there is unsaved work that it does not hold.
    pub fn write_draft(&mut self, document: &Document) -> bool {
        if !document.is_unsaved() {
            self.remove_draft();
            return true;
        }
        if self.written != Some(document.revision()) {
            self.draft = self.draft.take().or_else(|| DraftFile::new_in(self.folder.as_ref()?));
            let (Some(draft), Ok(text)) = (&self.draft, ron::to_string(&document.draft())) else { return false };
            if files::write(&draft.path, text.as_bytes()).is_err() {
                return false;
            }
            (self.written, self.has_warned) = (Some(document.revision()), false);
        }
        true
    }

    /// Writes a draft if the document has changed. Unless `urgent`, it waits for the interval and for a drag to end.
    ///
    /// After a failure it goes on trying, but reports only the first of a series.
    pub fn update_draft(&mut self, ctx: &Context, document: &Document, urgent: bool) -> Outcome {
        if self.written == Some(document.revision()) {
            return Ok(());
        }
        if !document.is_unsaved() {
            self.remove_draft();
            return Ok(());
        }
        let Some(folder) = self.folder.clone() else { return Ok(()) };
        let wait = self.not_before - ctx.time();
        if !urgent && (wait > 0.0 || ctx.input(|input| input.pointer.any_down())) {
            ctx.request_repaint_after(Duration::from_secs_f64(wait.max(0.1)));
            return Ok(());
        }
        if self.write_draft(document) {
            self.not_before = ctx.time() + INTERVAL;
            return Ok(());
        }
        self.not_before = ctx.time() + RETRY_INTERVAL;
        ctx.request_repaint_after(Duration::from_secs_f64(RETRY_INTERVAL));
        if std::mem::replace(&mut self.has_warned, true) {
            return Ok(());
        }
        let cause = match IN_BROWSER {
            true => "This browser has no room for a draft, so unsaved work would not survive a reload".to_owned(),
            false => format!("Cannot write in {}, so unsaved work would not survive a crash", folder.display()),
        };
        Err(format!("{cause}. ropelab will keep trying.").into())
    }
}
