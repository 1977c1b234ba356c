//! What the window is to do once the user has answered a dialog.

use std::path::PathBuf;

use super::storage::Start;
#[cfg(target_family = "wasm")]
use crate::platform::copies::Pictures;
use crate::sim::RopeId;

/// Why the open document is being closed. It is carried out once no unsaved work would be lost.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    New,
    Open(Start),
    /// To restore the unsaved work in this draft.
    Restore(PathBuf),
    /// To open a preset that was picked or dropped.
    #[cfg(target_family = "wasm")]
    Import(Import),
    Quit,
}

/// A preset that a browser has been given, with those of its pictures that came with it. Nothing of it is stored yet.
#[cfg(target_family = "wasm")]
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub name: PathBuf,
    pub text: String,
    pub pictures: Pictures,
}

/// What a browser asks before it replaces or removes something that it has stored.
#[cfg(target_family = "wasm")]
pub enum StoreQuestion {
    /// A different copy has this preset's name.
    ReplaceCopy(Import),
    /// The open preset has different pictures of these names. The action is the one that they were picked for.
    ReplacePictures(Pictures, Option<PendingAction>),
    Forget(Vec<PathBuf>),
}

/// The button of a dialog that was pressed.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
    /// A dropped picture is a level whose opaque parts are solid.
    Level,
    /// A dropped picture is for the player to wear.
    Character,
    /// For one piece of unsaved work, by its place in the list.
    Restore(usize),
    Discard(usize),
}

/// An action that is waiting for a path.
#[derive(Clone, Debug, PartialEq)]
pub enum PendingAction {
    Open,
    LoadVariant,
    /// Saves the document, and then closes it if there is a reason to.
    Save(Option<Leaving>),
    /// Sets the picture on the links of one rope, or of all.
    SetPicture(Option<RopeId>),
    SetBackdrop,
    ImportLevel,
    LoadRecording,
    SetCharacter,
    /// Sets the folder of the user's own presets.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser has no folders"))]
    SetFolder,
    /// Writes a file, for which `name` is suggested.
    Write {
        name: String,
        extension: &'static str,
        bytes: Vec<u8>,
    },
}
