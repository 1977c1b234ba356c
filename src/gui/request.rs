//! What panels ask for. They read the document and the session, and only `apply.rs` changes them.

use std::error::Error;

use eframe::egui::Rect;

use super::commands::Command;
use super::pending::PendingAction;
use super::session::Session;
use super::storage::Start;
use super::view::View;
use super::widgets::{Tone, Units};
use crate::document::{Content, Document, Item, ItemId};
use crate::math::Vec2;
use crate::scene::{Action, Invalid, Keys, Preset, Scene};

/// The result of carrying out a request. A failure is shown to the user as its message.
pub type Outcome = Result<(), Box<dyn Error>>;

pub type Change = Box<dyn FnOnce(&mut Content) -> Result<(), Invalid>>;

pub enum Request {
    Command(Command),
    /// See [`Document::edit`].
    Edit(String, Change),
    /// An edit that fixes something to these items where they now are, so their rigs must start as they now lie.
    EditRigs(String, Vec<Item>, Box<dyn FnOnce(&mut Scene)>),
    /// Selects an item that the edit before this request has added, and so given an id.
    SelectAdded(Item),
    SelectNewestAttachment,
    /// Says why an edit was not made.
    Refuse(String),
    /// Starts a gesture: the button has been pressed with a tool that plays with the scene.
    Begin,
    Act(Action),
    Point(Vec2),
    Keys(Keys),
    Seek(f64),
    Speed(f64),
    Open(Start),
    LoadVariant(Start),
    /// Adds a variant with this name and tuning.
    Pin(String, Box<Preset>),
    /// Asks for a path, and carries out the action on it.
    Ask(PendingAction),
    /// Saves this part of the window as a PNG, for which the name is suggested.
    Screenshot(String, Rect),
    /// Asks about the preset's level again. This is its file.
    ImportAgain(std::path::PathBuf),
    /// Reads the document's file again.
    Reload,
    /// Removes the browser's copies of these presets, if the user agrees.
    #[cfg(target_family = "wasm")]
    ForgetCopies(Vec<std::path::PathBuf>),
    Tell(Tone, String),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

/// A panel's context: what it may read, and the queue for its requests.
pub struct Cx<'a> {
    pub document: &'a Document,
    pub session: &'a Session,
    pub view: &'a mut View,
    pub requests: &'a mut Vec<Request>,
}

impl Cx<'_> {
    pub fn selected(&self) -> Option<Item> {
        self.document.content().find(self.view.selection?)
    }

    /// The index of the rope whose own values the sliders edit.
    pub fn scope(&self) -> Option<usize> {
        self.document.content().rope_index(self.view.scope?)
    }

    /// The units in which a variant's lengths are shown.
    pub fn units(&self, slot: usize) -> Units {
        let pixels_per_metre = self.document.content().tuning(slot).physics.pixels_per_metre;
        Units { metres: self.view.settings.metres, pixels_per_metre }
    }

    pub fn ask(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    /// `label` follows "Undo" in the menu.
    pub fn edit(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Content) -> Result<(), Invalid> + 'static,
    ) {
        self.ask(Request::Edit(label.into(), Box::new(change)));
    }

    /// An edit that only validation can refuse.
    pub fn change(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Content) + 'static) {
        self.edit(label, |content| {
            change(content);
            Ok(())
        });
    }

    /// Edits one item, which is looked up when the edit is applied. If it has been deleted by then, nothing happens.
    pub fn change_item(&mut self, label: String, id: ItemId, change: impl FnOnce(&mut Scene, Item) + 'static) {
        self.change(label, move |content| content.find(id).map_or((), |item| change(&mut content.preset.scene, item)));
    }

    pub fn change_scene(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Scene) + 'static) {
        self.change(label, |content| change(&mut content.preset.scene));
    }
}
