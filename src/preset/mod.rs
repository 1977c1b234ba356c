//! Preset files: RON in and out, and the presets that are built in.
//!
//! Reading is [`disk`] → [`syntax`] → [`reader`] → [`Preset::validate`]. Writing is serde →
//! [`comments`] → [`layout`] → [`replace`]. The `ron` crate alone cannot forgive letter case, say on
//! which line a bad reference stands, or keep comments, so both ways go through one small tree.

mod comments;
mod compact;
mod disk;
mod error;
mod gallery;
mod header;
mod layout;
mod lexer;
#[cfg(feature = "program")]
mod paths;
mod reader;
#[cfg(test)]
mod reference;
mod replace;
mod syntax;
mod temporary;
#[cfg(feature = "export")]
mod transaction;
#[cfg(feature = "program")]
mod warnings;

use std::path::Path;

pub(crate) use disk::read_text;
#[cfg(all(feature = "gui", target_family = "wasm"))]
pub(crate) use disk::text_of;
pub use error::PresetError;
#[cfg(feature = "program")]
pub(crate) use gallery::GALLERY;
#[cfg(all(feature = "program", not(target_family = "wasm")))]
pub(crate) use gallery::find_built_in;
#[cfg(feature = "program")]
pub(crate) use paths::relative_path;
pub(crate) use replace::write_atomic;
#[cfg(feature = "export")]
pub(crate) use transaction::Transaction;
#[cfg(feature = "gui")]
pub(crate) use warnings::Concern;
#[cfg(feature = "cli")]
pub(crate) use {
    disk::text_to_replace,
    replace::{Replacement, follow_links},
    temporary::{folder_of, remove_temporaries_then, without_interruption},
};

use crate::scene::Preset;
use comments::Notes;
use error::Fault;
use header::Headers;
use syntax::Tree;

impl Preset {
    /// Reads and validates a preset.
    ///
    /// ```
    /// let preset = ropelab::Preset::from_ron("(physics: (solver: classic, tear_distance: 150))")?;
    /// assert_eq!(preset.physics.tear_distance, Some(150.0));
    ///
    /// let error = ropelab::Preset::from_ron("(physics: (\n  gravty: 500))").unwrap_err();
    /// assert_eq!(error.line(), Some(2));
    /// assert!(error.to_string().contains("`gravity`"));
    /// # Ok::<(), ropelab::PresetError>(())
    /// ```
    pub fn from_ron(text: &str) -> Result<Self, PresetError> {
        disk::check_size(text.len())?;
        let text = without_byte_order_mark(text);
        let tree = Tree::parse(text).map_err(|fault| fault.locate(text))?;
        let preset = reader::preset(&tree).map_err(|fault| fault.locate(text))?;
        match preset.validate() {
            Ok(()) => Ok(preset),
            Err(invalid) => Err(Fault::new(tree.find(&invalid.place).start(), invalid.to_string()).locate(text)),
        }
    }

    /// As [`Preset::load`], for a file that the game has read itself, as from an archive. An error names `path`.
    pub fn from_file_bytes(path: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, PresetError> {
        let path = path.as_ref();
        Self::from_ron(&disk::text_of(path, Ok(bytes))?).map_err(|error| error.in_file(path))
    }

    /// Reads and validates a preset file, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PresetError> {
        let path = path.as_ref();
        Self::from_ron(&read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// The text of a preset file, in the newest version. Plain `ron::from_str` reads it back exactly.
    pub fn to_ron(&self) -> String {
        self.to_ron_keeping("")
    }

    /// Writes a preset file, keeping the comments and `#![..]` headers of the file that it replaces.
    ///
    /// Whatever goes wrong, the path holds either the whole old file or the whole new one.
    /// A preset that would not load again is refused.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), PresetError> {
        let path = path.as_ref();
        self.save_keeping(path, &disk::text_to_replace(path)).map(drop)
    }

    /// As [`Preset::to_ron`], with the headers of `original`, and each of its comments beside the same value.
    pub(crate) fn to_ron_keeping(&self, original: &str) -> String {
        let original = without_byte_order_mark(original);
        let headers = Headers::of(original);
        let compact = self.compact(headers.extensions);
        // Parsing fails only for a driver nested past the depth limit, which `save` refuses.
        let Ok(tree) = Tree::parse(&compact) else { return compact };
        let text = layout::lay_out(&tree, &Notes::carry(original, &headers, &tree));
        if original.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }

    /// As [`Preset::save`], with the comments and headers of `original`. Returns the text that it wrote.
    pub(crate) fn save_keeping(&self, path: &Path, original: &str) -> Result<String, PresetError> {
        let text = self.text_to_save(path, original)?;
        write_atomic(path, &text).map_err(|error| PresetError::io("not saved", &error).in_file(path))?;
        Ok(text)
    }

    /// As [`Preset::to_ron_keeping`], but it refuses a text that would not load again. An error names `path`.
    pub(crate) fn text_to_save(&self, path: &Path, original: &str) -> Result<String, PresetError> {
        let refuse = |cause: &dyn std::fmt::Display| PresetError::new(format!("not saved: {cause}")).in_file(path);
        self.validate().map_err(|invalid| refuse(&invalid))?;
        let text = self.to_ron_keeping(original);
        Self::from_ron(&text).map_err(|error| refuse(&error.cause()))?;
        Ok(text)
    }
}

/// Whether a preset's text has a scene of its own.
#[cfg(feature = "program")]
pub(crate) fn has_scene(text: &str) -> bool {
    Tree::parse(without_byte_order_mark(text))
        .is_ok_and(|tree| tree.root().field("scene").is_some_and(|scene| !scene.is("None")))
}

fn without_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
