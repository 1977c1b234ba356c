//! The Export panel: preview, copy or write the preset for a game.

mod likeness;
#[cfg(all(test, feature = "gui-tests"))]
mod tests;
mod writing;

use std::path::Path;

use eframe::egui::{Frame, Label, RichText, ScrollArea, TextWrapMode, Ui};

#[cfg(target_family = "wasm")]
pub use self::likeness::LikenessTask;
use self::likeness::LikenessView;
use self::writing::Writing;
use super::storage::slug;
use super::theme::{CORNER, Palette, ROW, code_font};
use super::widgets::{Tone, banner, choice, from_right, note, note_with_code, row, scrolled, strip, switch};
use crate::document::{Content, Document};
use crate::export::{Export, Language, Options, Target, variant_stem};

const PREVIEW_HEIGHT: f32 = 320.0;

/// The content, and the slot to export or `None` for all.
type Picked = (Content, Option<usize>);

pub struct ExportPanel {
    target: Target,
    options: Options,
    /// Whether every variant is exported, and not only the one that is selected.
    all_variants: bool,
    /// The file in the preview.
    shown: usize,
    /// The export, and what it was made from.
    made: Option<(Picked, Target, Options, Result<Export, String>)>,
    writing: Writing,
    language: Language,
    likeness: LikenessView,
}

impl Default for ExportPanel {
    fn default() -> Self {
        Self {
            target: Target::Ron,
            options: Options::default(),
            all_variants: false,
            shown: 0,
            made: None,
            writing: Writing::default(),
            language: Language::default(),
            likeness: LikenessView::default(),
        }
    }
}

impl ExportPanel {
    /// With the target of that name chosen, if there is one.
    pub fn starting_on(name: &str) -> Self {
        let usual = Self::default();
        Self { target: Target::ALL.iter().copied().find(|it| it.name() == name).unwrap_or(usual.target), ..usual }
    }

    pub fn target(&self) -> Target {
        self.target
    }

    /// `slot` is the variant that is selected.
    pub fn show(&mut self, ui: &mut Ui, document: &Document, slot: &mut usize) {
        let (content, file) = (document.content(), document.file());
        self.writing.follow(file);
        self.writing.poll();
        scrolled(ui, "Export", |ui| {
            self.form(ui);
            let picked = self.pick_variant(ui, content, slot);
            if self.target == Target::Source {
                self.compare(ui, content, picked);
            }
            self.make(content, picked, file);
            let Some(made) = self.made.take() else { return };
            match &made.3 {
                Ok(export) => {
                    let stem = made.2.stem.as_deref().unwrap_or_default();
                    self.writing.show(ui, export, &format!("{}-{}", slug(stem), self.target));
                    let notes = match self.writing.library_for(export) {
                        Some(_) => export.notes_with_library(),
                        None => export.notes.iter().collect(),
                    };
                    if !notes.is_empty() {
                        heading(ui, "Not carried", |_| {});
                        notes.into_iter().for_each(|sentence| note_with_code(ui, sentence));
                    }
                    self.preview(ui, export);
                }
                Err(error) => drop(banner(ui, Tone::Error, error, &[])),
            }
            self.made = Some(made);
        });
    }

    /// Finishes an export whose library has come while the panel is not shown, and says how that went.
    pub fn finish_unseen(&mut self) -> Option<(Tone, &str)> {
        self.writing.poll().then(|| self.writing.outcome())
    }

    fn form(&mut self, ui: &mut Ui) {
        let targets: Vec<_> = Target::ALL.iter().map(|&target| (target, target.title())).collect();
        if row(ui, "Export for", |ui| choice(ui, "Export for", &mut self.target, &targets)) {
            self.shown = 0;
        }
        note(ui, self.target.summary());
        if self.target == Target::Source {
            let languages: Vec<_> = Language::ALL.iter().map(|&language| (language, language.title())).collect();
            row(ui, "Language", |ui| choice(ui, "Language", &mut self.language, &languages));
        }
        if self.target.is_data() {
            let Options { physics_only, metres, y_up, .. } = &mut self.options;
            for (label, on) in [("Physics only", physics_only), ("In metres", metres), ("Y points up", y_up)] {
                row(ui, label, |ui| switch(ui, label, on));
            }
        }
    }

    /// The slot to export, or `None` for all.
    fn pick_variant(&mut self, ui: &mut Ui, content: &Content, slot: &mut usize) -> Option<usize> {
        if content.variants.is_empty() {
            return Some(0);
        }
        let mut picked = (!self.all_variants).then_some(*slot);
        let options: Vec<_> =
            content.slots().map(|(slot, name, _)| (Some(slot), name)).chain([(None, "All of them")]).collect();
        row(ui, "Variant", |ui| choice(ui, "Variant to export", &mut picked, &options));
        (self.all_variants, *slot) = (picked.is_none(), picked.unwrap_or(*slot));
        picked
    }

    /// Shows the `Portable` rope beside the tuned one, if one tuning is picked.
    fn compare(&mut self, ui: &mut Ui, content: &Content, slot: Option<usize>) {
        let Some(slot) = slot else { return drop(note(ui, "Pick one variant to compare it with its Portable rope.")) };
        if self.likeness.follow(ui, content.tuning(slot)) {
            self.made = None;
        }
        self.likeness.show(ui);
    }

    /// Makes the export again, if anything that it is made from has changed.
    fn make(&mut self, content: &Content, slot: Option<usize>, file: Option<&Path>) {
        let name = &content.preset.name;
        let stem = file.and_then(Path::file_stem).filter(|_| name.trim().is_empty());
        let stem = stem.map_or_else(|| name.clone(), |stem| stem.display().to_string());
        let variant = slot.filter(|&slot| slot > 0).map(|slot| content.name(slot));
        let chosen = if self.target.is_data() { self.options.clone() } else { Options::default() };
        let stem = variant.map(|variant| variant_stem(&stem, variant)).or(Some(stem));
        let options = Options { stem, language: (self.target == Target::Source).then_some(self.language), ..chosen };
        let wanted = (content, slot, self.target, &options);
        if self
            .made
            .as_ref()
            .is_none_or(|((content, slot), target, options, _)| (content, *slot, *target, options) != wanted)
        {
            let whole = content.whole();
            let export = match slot {
                None => Export::all_variants(&whole, self.target, &options),
                Some(_) => {
                    let one = variant.map_or_else(|| Ok(content.preset.clone()), |name| whole.variant(name));
                    let fit = self.likeness.fit().filter(|_| self.target == Target::Source);
                    let one = one.map(|one| fit.map_or(one.clone(), |fit| fit.applied(&one)));
                    one.map_err(Into::into).and_then(|one| Export::new(&one, self.target, &options))
                }
            };
            self.made =
                Some(((content.clone(), slot), self.target, options, export.map_err(|error| error.to_string())));
            self.writing.forget_status();
        }
    }

    fn preview(&mut self, ui: &mut Ui, export: &Export) {
        heading(ui, "To use it", |ui| copy_button(ui, "Copy the usage", &export.usage));
        code(ui, "Usage", export.usage.trim_end());
        self.shown = self.shown.min(export.files.len() - 1);
        let names: Vec<_> = export.files.iter().map(|file| file.path.as_str()).enumerate().collect();
        heading(ui, "Preview", |ui| {
            copy_button(ui, "Copy the file", &export.files[self.shown].text);
            choice(ui, "File shown", &mut self.shown, &names);
        });
        let file = &export.files[self.shown];
        code(ui, &file.path, &file.text);
        ui.add_space(6.0);
    }
}

fn heading(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    strip(ui, ROW, |ui| {
        ui.strong(title);
        from_right(ui, controls);
    });
}

/// After a click it reads "Copied", until the pointer leaves it.
fn copy_button(ui: &mut Ui, name: &str, text: &str) {
    let id = ui.make_persistent_id(name);
    let copied = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let button = eframe::egui::Button::new(if copied { "Copied" } else { "Copy" });
    let button = ui.add_sized([58.0, 20.0], button).accessible_name(name);
    if button.clicked() {
        ui.ctx().copy_text(text.to_owned());
    }
    let copied = button.clicked() || (copied && (button.hovered() || button.has_focus()));
    ui.data_mut(|data| data.insert_temp(id, copied));
}

fn code_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui).canvas).corner_radius(CORNER).inner_margin(6)
}

/// Only the lines in view are laid out, and only so much of each, since a file can be long both ways.
fn code(ui: &mut Ui, name: &str, text: &str) {
    code_frame(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let (height, count) = (ui.fonts_mut(|fonts| fonts.row_height(&code_font())), text.lines().count());
        // With room under the last line for the scroll bar.
        let whole = ((height + 1.0) * count as f32 + 6.0).min(PREVIEW_HEIGHT);
        let area = ScrollArea::both().id_salt(name).auto_shrink(false).min_scrolled_height(whole).max_height(whole);
        area.show_rows(ui, height, count, |ui, rows| {
            for line in text.lines().skip(rows.start).take(rows.len()) {
                let line: String = line.chars().take(400).collect();
                ui.add(Label::new(RichText::new(line).font(code_font())).wrap_mode(TextWrapMode::Extend));
            }
        });
    });
}
