//! Files in a browser: picking them, and the copies that it keeps under Yours.
//!
//! A preset that is to be opened is only held in memory until every question about it has been answered, so Cancel
//! changes nothing. No copy or picture is replaced or removed without a [`StoreQuestion`].

use std::path::{Path, PathBuf};

use eframe::egui::Context;

use super::app::{App, Dialog};
use super::canvas::check_png;
use super::pending::{Answer, Import, Leaving, PendingAction, StoreQuestion};
use super::request::Outcome;
use super::storage::{Start, gather_pictures, looks_like_picture, picture_names, would_overwrite};
use crate::document::Document;
use crate::import::is_level;
use crate::platform::copies::{self, Pictures};
use crate::platform::{files, page};
use crate::preset::{PresetError, text_of};
use crate::scene::Preset;
use crate::sheet::{SpriteSheet, is_aseprite};

impl Import {
    fn read(name: PathBuf, bytes: Vec<u8>, given: &Pictures) -> Result<Self, PresetError> {
        let text = text_of(&name, Ok(bytes))?;
        let preset = Preset::from_ron(&text).map_err(|error| error.in_file(&name))?;
        Ok(Self { pictures: gather_pictures(&preset, |picture| given.get(picture).cloned()), name, text })
    }

    fn has_text_of_copy(&self) -> bool {
        files::read_preset_text(&self.name).is_ok_and(|text| text == self.text)
    }

    /// Whether storing it under its own name would lose the text or a picture of a copy.
    fn clashes(&self) -> bool {
        let differs =
            |(name, new): (&PathBuf, &Vec<u8>)| copies::picture_of(&self.name, name).is_some_and(|old| old != *new);
        files::exists(&self.name) && (!self.has_text_of_copy() || self.pictures.iter().any(differs))
    }

    /// Stores it as `name`. A picture that did not come with it stays as that copy has it.
    fn keep_as(&self, name: &Path) -> Result<(), PresetError> {
        let stored = |picture: &Path| copies::picture_of(name, picture);
        let is_stored = name == self.name
            && self.has_text_of_copy()
            && self.pictures.iter().all(|(picture, new)| stored(picture).as_ref() == Some(new));
        if !is_stored {
            let find = |picture: &Path| self.pictures.get(picture).cloned().or_else(|| stored(picture));
            copies::keep(name, &self.text, &gather_pictures(&Preset::from_ron(&self.text)?, find));
        }
        Ok(())
    }

    /// Its own name, unless that clashes.
    fn harmless_name(&self) -> PathBuf {
        if self.clashes() { copies::free_name(&self.name) } else { self.name.clone() }
    }
}

fn listed<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    Vec::from_iter(paths.into_iter().map(|path| path.display().to_string())).join(", ")
}

impl StoreQuestion {
    /// The title, the text, and the buttons with the main one first.
    pub(super) fn wording(&self) -> (&'static str, String, &'static [(Answer, &'static str)]) {
        const CANCEL: (Answer, &str) = (Answer::Cancel, "Cancel");
        match self {
            Self::ReplaceCopy(Import { name, .. }) => (
                "Replace the copy?",
                format!(
                    "A different {} is under Yours. To keep both, this one is listed as {}.",
                    name.display(),
                    copies::free_name(name).display()
                ),
                &[(Answer::No, "Keep both"), CANCEL, (Answer::Yes, "Replace")],
            ),
            Self::ReplacePictures(pictures, _) => (
                "Replace the picture?",
                format!("This preset has a different {}. No other preset will change.", listed(pictures.keys())),
                &[(Answer::Yes, "Replace"), CANCEL],
            ),
            Self::Forget(paths) => {
                let (title, what) = match &paths[..] {
                    [path] => ("Forget the copy?", format!("its copy of “{}”", path.display())),
                    _ => ("Forget all the copies?", format!("its copies of {} presets", paths.len())),
                };
                let text =
                    format!("This browser will remove {what}, pictures included. Your own files and downloads stay.");
                (title, text, &[CANCEL, (Answer::Yes, "Forget")])
            }
        }
    }
}

impl App {
    /// A browser has its own picker, and needs no name for a download but that of the preset.
    pub(super) fn ask_for(&mut self, action: PendingAction, suggested: &Path) {
        let (accept, several) = match &action {
            PendingAction::Save(_) | PendingAction::SetFolder => {
                return self.dialog = Some(Dialog::path(action, &copies::free_name(suggested)));
            }
            PendingAction::Write { bytes, .. } => {
                let outcome = self.hand_over(suggested, bytes);
                return self.report(outcome);
            }
            PendingAction::Open | PendingAction::ImportLevel => ("", true),
            PendingAction::LoadVariant | PendingAction::LoadRecording | PendingAction::SetCharacter => ("", false),
            PendingAction::SetPicture(_) | PendingAction::SetBackdrop => ("image/png", false),
        };
        self.files.picking = Some(action);
        page::pick(accept, several);
    }

    /// Uses files that were picked for `action`, or else dropped. If any of them is bad, none is used.
    pub(super) fn receive(&mut self, ctx: &Context, action: PendingAction, given: Vec<(PathBuf, Vec<u8>)>) -> Outcome {
        if let Some(outcome) = self.receive_import(&action, &given) {
            return outcome;
        }
        let wants_picture =
            matches!(action, PendingAction::SetPicture(_) | PendingAction::SetBackdrop | PendingAction::SetCharacter);
        let (pictures, presets): (Vec<_>, Vec<_>) = given
            .into_iter()
            .partition(|(path, bytes)| wants_picture || is_level(path) || looks_like_picture(path, bytes));
        // The files of a level are kept with their preset as its pictures are.
        pictures.iter().filter(|(path, _)| wants_picture || !is_level(path)).try_for_each(|(path, bytes)| {
            match is_aseprite(path, bytes) {
                true => SpriteSheet::read(path, Ok(bytes.clone())).map(drop),
                false => check_png(path, bytes),
            }
        })?;
        let pictures = Pictures::from_iter(pictures);
        let imports = presets.into_iter().map(|(name, bytes)| Import::read(name, bytes, &pictures));
        let mut imports = imports.collect::<Result<Vec<_>, _>>()?.into_iter();
        match (imports.next(), action) {
            (Some(Import { name, text, .. }), PendingAction::LoadVariant) => {
                let loaded = Document::from_file(name, text)?;
                self.pin(Some(loaded.title()), loaded.into_tuning())
            }
            (Some(first), _) => {
                // Only one can be open, and the others are listed.
                imports.try_for_each(|other| other.keep_as(&other.harmless_name()))?;
                self.leave(ctx, Leaving::Import(first))
            }
            (None, PendingAction::LoadVariant) => {
                Err(format!("{} is a picture, and not a preset", listed(pictures.keys())).into())
            }
            (None, action) => self.receive_pictures(ctx, pictures, Some(action).filter(|_| wants_picture)),
        }
    }

    pub(super) fn import(&mut self, ctx: &Context, import: Import) -> Outcome {
        if import.clashes() {
            self.dialog = Some(Dialog::Store(StoreQuestion::ReplaceCopy(import)));
            return Ok(());
        }
        self.import_as(ctx, &import, import.name.clone())
    }

    fn import_as(&mut self, ctx: &Context, import: &Import, name: PathBuf) -> Outcome {
        import.keep_as(&name)?;
        self.gallery.rescan();
        self.open(ctx, &Start::File(name))
    }

    /// `action` is what the one picture was picked for. Without one, the pictures that the preset names are taken; or if
    /// it names none of them, the user is asked what the first is for.
    fn receive_pictures(&mut self, ctx: &Context, mut given: Pictures, action: Option<PendingAction>) -> Outcome {
        let names = picture_names(self.document.preset());
        let named = Pictures::from_iter(given.extract_if(.., |name, _| names.contains(name)));
        if named.is_empty() {
            let first = Pictures::from_iter(given.pop_first());
            return self.use_pictures(ctx, first, action.or(Some(PendingAction::Open)));
        }
        if named.iter().any(|(name, new)| copies::picture(name).is_some_and(|old| old != *new)) {
            self.dialog = Some(Dialog::Store(StoreQuestion::ReplacePictures(named, action)));
            return Ok(());
        }
        self.use_pictures(ctx, named, action)
    }

    fn use_pictures(&mut self, ctx: &Context, pictures: Pictures, action: Option<PendingAction>) -> Outcome {
        let first = pictures.keys().next().cloned();
        pictures.into_iter().for_each(|(name, bytes)| copies::set_picture(&name, bytes));
        self.complete_copy();
        self.notice_new_pictures();
        self.read_pictures_again();
        action.zip(first).map_or(Ok(()), |(action, path)| self.run_action(ctx, action, &path))
    }

    /// Gives the open preset's copy the pictures that it names and lacks. That replaces nothing, so it needs no Save.
    fn complete_copy(&self) {
        let (document, saved) = (&self.document, &self.document.saved().preset);
        let Some(copy) = document.file().filter(|copy| files::exists(copy) && !would_overwrite(document, copy)) else {
            return;
        };
        let stored = |name: &Path| copies::picture_of(copy, name);
        let pictures = gather_pictures(saved, |name| stored(name).or_else(|| copies::picture(name)));
        if pictures.keys().any(|name| stored(name).is_none()) {
            copies::keep(copy, document.text(), &pictures);
            copies::mark_as_opened(copy);
        }
    }

    /// A picture that differs from the copy's is unsaved work, though the preset's text is the same.
    pub(super) fn notice_new_pictures(&mut self) {
        let Some(copy) = self.document.file() else { return };
        let pictures = gather_pictures(&self.document.saved().preset, copies::picture);
        if pictures.into_iter().any(|(name, bytes)| copies::picture_of(copy, &name) != Some(bytes)) {
            self.document.mark_new_pictures();
        }
    }

    /// Takes the pictures of the document that has just been opened, or restored from `draft`.
    pub(super) fn open_pictures(&mut self, draft: Option<&Path>) {
        copies::open_pictures(draft, self.document.file(), &picture_names(self.document.preset()));
        self.notice_new_pictures();
    }

    /// Acts on any answer but Cancel.
    pub(super) fn answer_store(&mut self, ctx: &Context, question: StoreQuestion, answer: Answer) -> Outcome {
        match question {
            StoreQuestion::ReplaceCopy(import) => {
                let name = if answer == Answer::Yes { import.name.clone() } else { import.harmless_name() };
                self.import_as(ctx, &import, name)
            }
            StoreQuestion::ReplacePictures(pictures, action) => self.use_pictures(ctx, pictures, action),
            StoreQuestion::Forget(paths) => {
                copies::forget(&paths);
                self.follow_copies();
                Ok(())
            }
        }
    }

    /// Brings Yours and the recent files up to date with the copies.
    pub(super) fn follow_copies(&mut self) {
        self.view.settings.forget_files(|path| !files::exists(path));
        self.gallery.rescan();
    }
}
