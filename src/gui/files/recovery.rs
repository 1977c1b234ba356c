//! Drafts of unsaved work, for the start after a window has been killed.
//!
//! Each window keeps one draft, and holds a lock on a file beside it. The system frees the lock
//! when the window dies, which is how an orphan is told from the draft of another open window.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::Context;

use crate::document::{Document, Draft};
use crate::gui::apply::Outcome;
use crate::preset::write_atomic;

/// The least time between two drafts, in seconds.
const INTERVAL: f64 = 1.0;

/// A draft's path, and the lock that makes it ours.
pub struct Claim {
    path: PathBuf,
    lock: File,
}

impl Claim {
    fn on(path: PathBuf) -> Option<Self> {
        let lock = File::options().create(true).append(true).open(path.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { path, lock })
    }

    fn new_in(folder: &Path) -> Option<Self> {
        fs::create_dir_all(folder).ok()?;
        (0..1000).map(|number| folder.join(format!("{number}.draft"))).filter(|path| !path.exists()).find_map(Self::on)
    }

    fn remove(self) {
        // A draft that cannot be removed is only offered once more than it need be.
        let _ = fs::remove_file(&self.path);
        drop(self.lock);
    }
}

/// The unsaved work of a window that is gone.
pub struct Orphan {
    pub document: Box<Document>,
    pub claim: Claim,
}

impl Orphan {
    pub fn discard(self) {
        self.claim.remove();
    }
}

pub struct Recovery {
    folder: Option<PathBuf>,
    claim: Option<Claim>,
    /// The document's revision and the time, when the draft was last brought up to date.
    kept: Option<(u64, f64)>,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, claim: None, kept: None }
    }

    pub fn find_orphan(&self) -> Option<Orphan> {
        let paths = fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "draft")).find_map(|path| {
            let claim = Claim::on(path)?;
            let draft: Draft = ron::from_str(&fs::read_to_string(&claim.path).ok()?).ok()?;
            Some(Orphan { document: Box::new(Document::from_draft(draft).ok()?), claim })
        })
    }

    /// Takes over the draft of restored work, so that there is no moment without one.
    pub fn carry_on(&mut self, claim: Claim) {
        self.claim = Some(claim);
    }

    /// Removes the draft, since its work has been saved or given up.
    pub fn start_over(&mut self) {
        self.kept = None;
        self.claim.take().into_iter().for_each(Claim::remove);
    }

    pub fn keep_up(&mut self, ctx: &Context, document: &Document, urgent: bool) -> Outcome {
        if self.kept.is_some_and(|(revision, _)| revision == document.revision()) {
            return Ok(());
        }
        if !document.has_work_to_lose() {
            self.start_over();
            return Ok(());
        }
        let Some(folder) = self.folder.clone() else { return Ok(()) };
        let wait = self.kept.map_or(0.0, |(_, time)| time + INTERVAL - ctx.time());
        if !urgent && (wait > 0.0 || ctx.input(|input| input.pointer.any_down())) {
            ctx.request_repaint_after(Duration::from_secs_f64(wait.max(0.1)));
            return Ok(());
        }
        self.kept = Some((document.revision(), ctx.time()));
        self.claim = self.claim.take().or_else(|| Claim::new_in(&folder));
        let text = ron::to_string(&document.draft())?;
        if self.claim.as_ref().is_none_or(|claim| write_atomic(&claim.path, text.as_bytes()).is_err()) {
            // Said once, and not again after every edit.
            self.folder = None;
            return Err(
                format!("Cannot write in {}, so unsaved work would not survive a crash.", folder.display()).into()
            );
        }
        Ok(())
    }
}
