//! The state of the whole window. `frame`, `layout`, `apply`, `files`, `copies`, `links` and `dialogs` each add their
//! methods to it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::canvas::Canvas;
use super::export_panel::ExportPanel;
use super::import_forms::{LevelForm, RecordingForm};
use super::panels::{Compare, Gallery, Notices};
use super::pending::{Leaving, PendingAction};
use super::recovery::{Orphan, Recovery};
use super::request::{Outcome, Request};
use super::rescale_form::RescaleForm;
use super::screenshot::Screenshot;
use super::session::{BackgroundRun, Session};
use super::storage::Start;
use super::study::{SweepPanel, TunePanel};
use super::view::{Dock, View};
use super::widgets::Tone;
use crate::document::{Content, Document};
use crate::platform::clock::Deadline;
use crate::platform::files::PresetWatcher;
use crate::scene::{Preset, Take};

/// How the window is set up on the machine that it runs on. The default, for tests, uses neither disk nor clock.
#[derive(Default)]
pub struct Host {
    /// Where drafts of unsaved work are kept, and the user's own presets until they pick a folder.
    pub home: Option<PathBuf>,
    /// Whether a frame stops simulating when its time budget is spent.
    pub real_time: bool,
}

/// A line of text that a dialog asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Link,
    PageAddress { then_copy: bool },
}

/// The modal dialog that is open.
pub enum Dialog {
    Unsaved(Leaving),
    /// Asks for a path. `fresh` is true until the text field has been given the focus.
    Path {
        action: PendingAction,
        text: String,
        error: Option<String>,
        fresh: bool,
    },
    Text {
        wanted: Wanted,
        text: String,
        error: Option<String>,
        fresh: bool,
    },
    Overwrite(PendingAction, PathBuf),
    /// Asks whether a dropped picture is for the backdrop, the player or the links.
    Picture(PathBuf),
    Level(Box<LevelForm>),
    Recording(Box<RecordingForm>),
    Rescale(Box<RescaleForm>),
    Recover(Vec<Orphan>),
    #[cfg(target_family = "wasm")]
    Store(super::pending::StoreQuestion),
    Help,
    Shortcuts,
}

impl Dialog {
    pub fn path(action: PendingAction, suggested: &Path) -> Self {
        Self::Path { action, text: suggested.display().to_string(), error: None, fresh: true }
    }
}

/// What ties the open document to the disk.
pub struct Files {
    /// Where the document came from.
    pub opened: Option<Start>,
    /// The warning to show if the file on disk no longer matches the document.
    pub changed_on_disk: Option<String>,
    pub watcher: Option<PresetWatcher>,
    pub recovery: Recovery,
    /// The window's title as it was last set.
    pub title: String,
    pub quitting: bool,
    /// What the browser's file picker was last opened for.
    #[cfg(target_family = "wasm")]
    pub picking: Option<PendingAction>,
    /// The files of a level that could not be opened yet, for want of another.
    #[cfg(target_family = "wasm")]
    pub level_so_far: super::storage::GivenFiles,
}

impl Files {
    pub fn new(home: Option<&Path>) -> Self {
        let recovery = Recovery::new(home.map(|home| home.join("drafts")));
        Self {
            opened: None,
            changed_on_disk: None,
            watcher: None,
            recovery,
            title: String::new(),
            quitting: false,
            #[cfg(target_family = "wasm")]
            picking: None,
            #[cfg(target_family = "wasm")]
            level_so_far: Default::default(),
        }
    }
}

pub struct App {
    pub document: Document,
    pub session: Session,
    pub view: View,
    pub files: Files,
    pub dialog: Option<Dialog>,
    pub notices: Notices,
    pub canvas: Canvas,
    pub screenshot: Screenshot,
    pub gallery: Gallery,
    pub compare: Compare,
    pub sweep: SweepPanel,
    pub tune: TunePanel,
    pub export: ExportPanel,
    pub background_run: BackgroundRun,
    pub requests: Vec<Request>,
    /// The document's revision and take when the session was last updated from it.
    pub followed: (u64, Option<Take>),
    /// How long the simulation may take in this frame, if there is a limit.
    pub budget: Option<Duration>,
    /// The time of the last frame, if the simulation ran in it.
    pub last_played: Option<f64>,
}

impl App {
    pub(super) fn deadline(&self) -> Option<Deadline> {
        self.budget.map(Deadline::after)
    }

    /// Shows a failure to the user.
    pub(super) fn report(&mut self, outcome: Outcome) {
        if let Err(error) = outcome {
            self.notices.tell(Tone::Error, error.to_string());
        }
    }

    /// Makes an edit that is an undo step by itself.
    pub(super) fn change(&mut self, label: &str, change: impl FnOnce(&mut Content)) -> Outcome {
        self.document.edit(label, |content| {
            change(content);
            Ok(())
        })?;
        self.document.commit();
        Ok(())
    }

    pub(super) fn pin(&mut self, name: Option<String>, preset: Preset) -> Outcome {
        self.document.edit("Pin a variant", |content| content.pin(name, preset))?;
        self.document.commit();
        self.view.show(Dock::Compare);
        Ok(())
    }
}
