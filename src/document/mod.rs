//! The open document: a preset, the variants pinned beside it, and the undo history. It uses no egui and no disk.

mod content;
mod group;
mod ids;
mod item;
mod keep;
mod link;
mod remove;
mod rescale;
mod reshape;
mod roots;
mod variants;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use content::{Content, MAX_VARIANTS};
pub use group::Group;
pub use ids::{ItemId, actions_by_id, actions_by_index, end_by_index, index_of, listed_node_ref, node_ref};
pub use item::{Item, Side};
pub use link::Link;
pub use reshape::{move_path_point, reshape_body};
pub use roots::{RootTurn, has_rest_shape, root_of, rooted_rope, turned_path};

use self::ids::IdCounter;
use crate::preset::{PresetError, has_scene};
use crate::scene::{GameScale, Invalid, Preset, Scene};

/// How many edits can be undone.
pub const UNDO_STEPS: usize = 200;
/// The name of the edit that changes the size of everything.
pub const RESCALE: &str = "Rescale";

/// Names an edit for as long as it can be undone or redone. A later edit has a greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EditId(u64);

/// An undo or redo step: the content to go back to, and the name of the edit.
struct Step {
    id: EditId,
    label: String,
    content: Content,
}

pub struct Document {
    content: Content,
    id_counter: IdCounter,
    /// The content as it was last opened or saved.
    saved: Content,
    file: Option<PathBuf>,
    /// The text that was last opened or saved. It supplies the comments, and is compared to detect changes on disk.
    text: String,
    /// Whether a picture has been replaced since then. Only a browser saves the pictures with the preset.
    has_new_pictures: bool,
    /// The edit in progress, such as a drag, with the content from before it.
    open: Option<Step>,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    depth: usize,
    revision: u64,
}

/// What is written to disk so that unsaved work can be restored after a crash.
#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub content: Content,
    saved: Preset,
    file: Option<PathBuf>,
    text: String,
}

impl Document {
    pub fn new(preset: Preset) -> Self {
        let content = Content::new(preset);
        Self {
            saved: content.clone(),
            id_counter: IdCounter::after(&content.preset.scene),
            content,
            file: None,
            text: String::new(),
            has_new_pictures: false,
            open: None,
            undo: VecDeque::new(),
            redo: Vec::new(),
            depth: 0,
            revision: 0,
        }
    }

    /// Parses the text of the file at `path`, which must be absolute.
    pub fn from_file(path: PathBuf, text: String) -> Result<Self, PresetError> {
        let preset = Preset::from_ron(&text)?;
        Ok(Self { file: Some(path), text, ..Self::new(preset) })
    }

    pub fn from_draft(Draft { content, saved, file, text }: Draft) -> Result<Self, Invalid> {
        content.presets().try_for_each(Preset::validate)?;
        saved.validate()?;
        let mut document = Self { saved: Content::new(saved), file, text, ..Self::new(content.preset) };
        document.content.listed = content.listed;
        // The first release let variants share a name, or have none.
        for variant in content.variants {
            document.content.pin(Some(variant.name), variant.preset)?;
        }
        document.content.validate_and_sync()?;
        Ok(document)
    }

    pub fn draft(&self) -> Draft {
        Draft {
            content: self.content.clone(),
            saved: self.saved.whole(),
            file: self.file.clone(),
            text: self.text.clone(),
        }
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn preset(&self) -> &Preset {
        &self.content.preset
    }

    pub fn saved(&self) -> &Content {
        &self.saved
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The file's text as it was last opened or saved.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The folder that the paths of the preset's pictures are relative to.
    pub fn folder(&self) -> Option<&Path> {
        self.file()?.parent()
    }

    pub fn title(&self) -> String {
        match (self.preset().name.lines().next(), self.file().and_then(Path::file_stem)) {
            (Some(name), _) if !name.trim().is_empty() => name.to_owned(),
            (_, Some(stem)) => stem.to_string_lossy().into_owned(),
            _ => "Untitled".to_owned(),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.has_new_pictures || !self.content.saves_as(&self.saved)
    }

    /// Records that a picture has been replaced by another of the same name, which is unsaved work.
    #[cfg(target_family = "wasm")]
    pub fn mark_new_pictures(&mut self) {
        self.has_new_pictures = true;
        self.revision += 1;
    }

    /// Changes whenever the content or its file does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many edits have been made and not undone.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Makes an edit, or changes nothing if the result would not be valid.
    ///
    /// Until [`Self::commit`], another edit with the same label replaces this one. So a drag is one undo
    /// step, and each of its frames starts from the same content, so that rounding errors do not add up.
    pub fn edit(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Content) -> Result<(), Invalid>,
    ) -> Result<(), Invalid> {
        if self.open.as_ref().is_some_and(|open| open.label != label) {
            self.commit();
        }
        let before = self.open.as_ref().map_or(&self.content, |open| &open.content);
        let mut content = before.clone();
        change(&mut content)?;
        content.rebase_waiting(&before.preset)?;
        content.lay_to_holders(before)?;
        content.validate_and_sync()?;
        self.id_counter.assign(&mut content.ids, &content.preset.scene);
        if content != self.content {
            let before = self.replace(content);
            self.open.get_or_insert(Step { id: EditId(self.revision), label: label.to_owned(), content: before });
        }
        Ok(())
    }

    fn replace(&mut self, content: Content) -> Content {
        self.revision += 1;
        std::mem::replace(&mut self.content, content)
    }

    /// Ends the edit in progress.
    pub fn commit(&mut self) {
        if let Some(step) = self.open.take().filter(|step| step.content != self.content) {
            if self.undo.len() == UNDO_STEPS {
                self.undo.pop_front();
            }
            self.undo.push_back(step);
            self.redo.clear();
            self.depth += 1;
        }
    }

    /// Cancels the edit in progress, if there is one.
    pub fn abort(&mut self) -> Option<EditId> {
        let step = self.open.take()?;
        self.replace(step.content);
        Some(step.id)
    }

    /// The edit that would be undone next.
    pub fn latest_edit(&self) -> Option<EditId> {
        self.open.as_ref().or(self.undo.back()).map(|step| step.id)
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.open.as_ref().or(self.undo.back()).map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    pub fn undo(&mut self) -> Option<EditId> {
        self.commit();
        let Step { id, label, content } = self.undo.pop_back()?;
        let content = self.replace(content);
        self.redo.push(Step { id, label, content });
        self.depth -= 1;
        Some(id)
    }

    pub fn redo(&mut self) -> Option<EditId> {
        self.commit();
        let Step { id, label, content } = self.redo.pop()?;
        let content = self.replace(content);
        self.undo.push_back(Step { id, label, content });
        self.depth += 1;
        Some(id)
    }

    /// The preset as a variant for another scene. If its file has no scene, it sets no node counts.
    pub fn into_tuning(self) -> Preset {
        let mut preset = self.content.preset;
        if self.file.is_some() && !has_scene(&self.text) {
            preset.scene = Scene::default();
        }
        preset
    }

    pub fn to_ron(&self) -> String {
        self.content.whole().to_ron_keeping(&self.text)
    }

    /// Records that `preset` was written to `path` as `text`. It may differ from the open one in its pictures' paths.
    pub fn mark_saved(&mut self, path: PathBuf, text: String, preset: Preset) {
        (self.file, self.text, self.has_new_pictures) = (Some(path), text, false);
        let content = Content { preset: preset.without_variants(), ..self.content.clone() };
        self.replace_saved("Move the pictures' paths", content);
    }

    /// Switches to a newer reading of the same file, as an edit that can be undone.
    pub fn reload(&mut self, newer: Self) {
        self.text = newer.text;
        self.replace_saved("Reload", Content { ids: self.content.ids.clone(), ..newer.saved });
    }

    fn replace_saved(&mut self, label: &str, mut content: Content) {
        self.commit();
        // A file holds no ids and names items by index, so each index keeps the id that it has.
        self.id_counter.assign(&mut content.ids, &content.preset.scene);
        // The variants take on the preset's pictures. Their differences from it are as they were, so this cannot fail.
        content.sync_variants().ok();
        self.saved = content.clone();
        self.replace_as_one_edit(label, content);
    }

    /// Rescales the preset and its variants, as one edit that is called [`RESCALE`].
    pub fn rescale(&mut self, scale: GameScale) -> Result<(), Invalid> {
        let content = self.content.rescaled(scale)?;
        self.commit();
        self.replace_as_one_edit(RESCALE, content);
        Ok(())
    }

    fn replace_as_one_edit(&mut self, label: &str, content: Content) {
        let content = self.replace(content);
        self.open = Some(Step { id: EditId(self.revision), label: label.to_owned(), content });
        self.commit();
    }
}

#[cfg(test)]
mod tests;
