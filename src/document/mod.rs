//! The work that is open: a preset, the variants pinned beside it, and the way back through every edit.

mod content;
mod item;
mod keep;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use content::{Content, MAX_VARIANTS};
pub use item::{Item, Side};
pub use keep::{keep_rope, keep_scene};

use crate::preset::{PresetError, has_scene, read_text};
use crate::scene::{Invalid, Look, Preset, Scene};

/// How many edits can be undone.
const UNDO_STEPS: usize = 200;

/// The content as it was on the other side of an edit.
struct Step {
    label: String,
    content: Content,
}

pub struct Document {
    content: Content,
    /// The preset as it was last opened or saved.
    saved: Preset,
    file: Option<PathBuf>,
    /// The text that was last opened or saved. It carries the comments, and shows up changes on disk.
    text: String,
    /// The edit in progress, such as a drag.
    open: Option<Step>,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    depth: usize,
    revision: u64,
}

/// All that is needed to take up unsaved work again.
#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub content: Content,
    saved: Preset,
    file: Option<PathBuf>,
    text: String,
}

impl Document {
    pub fn new(preset: Preset) -> Self {
        Self {
            saved: preset.clone(),
            content: Content { preset, variants: Vec::new() },
            file: None,
            text: String::new(),
            open: None,
            undo: VecDeque::new(),
            redo: Vec::new(),
            depth: 0,
            revision: 0,
        }
    }

    pub fn load(path: &Path) -> Result<Self, PresetError> {
        let text = read_text(path)?;
        let preset = Preset::from_ron(&text).map_err(|error| error.in_file(path))?;
        Ok(Self { file: Some(absolute(path)), text, ..Self::new(preset) })
    }

    pub fn from_draft(Draft { content, saved, file, text }: Draft) -> Result<Self, Invalid> {
        content.presets().try_for_each(Preset::validate)?;
        Ok(Self { content, file, text, ..Self::new(saved) })
    }

    pub fn draft(&self) -> Draft {
        Draft {
            content: self.content.clone(),
            saved: self.saved.clone(),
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

    pub fn saved(&self) -> &Preset {
        &self.saved
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The folder from which the preset's pictures are found.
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
        self.content.preset != self.saved
    }

    /// Whether closing would lose anything. Variants are in no file.
    pub fn has_work_to_lose(&self) -> bool {
        self.is_unsaved() || !self.content.variants.is_empty()
    }

    /// Changes whenever the content or its file does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many edits lead up to the present content.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Makes an edit, or changes nothing if the result would not be valid.
    ///
    /// Until [`Self::commit`], another edit with the same label takes its place. So a drag is one
    /// undo step, and each of its frames starts from the same content and gathers no rounding.
    pub fn edit(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Content) -> Result<(), Invalid>,
    ) -> Result<(), Invalid> {
        if self.open.as_ref().is_some_and(|open| open.label != label) {
            self.commit();
        }
        let mut content = self.open.as_ref().map_or(&self.content, |open| &open.content).clone();
        change(&mut content)?;
        content.settle()?;
        if content != self.content {
            let before = self.replace(content);
            self.open.get_or_insert(Step { label: label.to_owned(), content: before });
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

    /// Takes back the edit in progress.
    pub fn abort(&mut self) {
        if let Some(step) = self.open.take() {
            self.replace(step.content);
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.open.as_ref().or(self.undo.back()).map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(Step { label, content }) = self.undo.pop_back() {
            let content = self.replace(content);
            self.redo.push(Step { label, content });
            self.depth -= 1;
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(Step { label, content }) = self.redo.pop() {
            let content = self.replace(content);
            self.undo.push_back(Step { label, content });
            self.depth += 1;
        }
    }

    /// The preset, to be run on another's scene. A file without a scene has no node counts to impose.
    pub fn into_tuning(self) -> Preset {
        let mut preset = self.content.preset;
        if self.file.is_some() && !has_scene(&self.text) {
            preset.scene = Scene::default();
        }
        preset
    }

    pub fn to_ron(&self) -> String {
        self.preset().to_ron_keeping(&self.text)
    }

    /// Whether saving at `path` would destroy text that this document has not seen.
    pub fn would_overwrite(&self, path: &Path) -> bool {
        path.exists() && !(self.file() == Some(&absolute(path)) && read_text(path).is_ok_and(|text| text == self.text))
    }

    /// Saves the preset, which from then on belongs to that file. A failure changes nothing.
    pub fn save(&mut self, path: &Path) -> Result<(), PresetError> {
        let path = absolute(path);
        let mut preset = self.preset().clone();
        if self.folder() != path.parent() {
            let own_looks = preset.scene.ropes.iter_mut().filter_map(|rope| rope.look.as_mut());
            for look in own_looks.chain([&mut preset.look]) {
                if let Look::Sprite { path: picture } = look
                    && !picture.is_empty()
                {
                    *picture = seen_from(path.parent(), &self.folder().unwrap_or(Path::new("")).join(&picture));
                }
            }
        }
        self.text = preset.save_keeping(&path, &self.text)?;
        self.file = Some(path);
        self.take_as_saved("Move the pictures' paths", preset);
        Ok(())
    }

    /// Takes what the file holds now, as an edit that can be undone.
    pub fn reload(&mut self) -> Result<(), PresetError> {
        if let Some(path) = &self.file {
            let Self { text, saved, .. } = Self::load(path)?;
            self.text = text;
            self.take_as_saved("Reload", saved);
        }
        Ok(())
    }

    fn take_as_saved(&mut self, label: &str, preset: Preset) {
        self.commit();
        let mut content = Content { preset: preset.clone(), ..self.content.clone() };
        if content.settle().is_err() {
            // The variants' node counts do not fit the new scene. Undo brings them back.
            content.variants.clear();
        }
        self.open = Some(Step { label: label.to_owned(), content: self.replace(content) });
        self.commit();
        self.saved = preset;
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// How a preset in `folder` names a file: relatively if it lies below, so that the two can move together.
pub fn seen_from(folder: Option<&Path>, file: &Path) -> String {
    let file = absolute(file);
    folder.and_then(|folder| file.strip_prefix(folder).ok()).unwrap_or(&file).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests;
