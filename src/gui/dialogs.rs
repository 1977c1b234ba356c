//! The modal dialogs: showing each, and acting on its answer.

use std::path::{Path, PathBuf};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Color32, Context, Frame, Id, Key, Label, Modal, Response, RichText, ScrollArea, TextEdit, Ui};

use super::app::{App, Dialog, Wanted};
use super::panels::{help_sheet, shortcut_sheet};
use super::pending::{Answer, Leaving, PendingAction};
use super::recovery::Orphan;
use super::request::Outcome;
use super::theme::ROW;
use super::view::Camera;
use super::widgets::{
    Tone, banner, from_right, note, path_field, primary_button, strip, text_field, typed_path, within,
};
use crate::document::Document;
use crate::params::PARAMS;
use crate::platform::{Browse, IN_BROWSER, files};

fn question(ui: &mut Ui, title: &str, text: &str) {
    ui.add(Label::new(RichText::new(title).heading().strong()).truncate());
    ui.add(Label::new(text).wrap());
}

/// The buttons from right to left. The first is the main one.
fn buttons(ui: &mut Ui, answers: &[(Answer, &str)]) -> Option<Answer> {
    ui.add_space(4.0);
    strip(ui, ROW, |ui| {
        from_right(ui, |ui| {
            ui.spacing_mut().button_padding = eframe::egui::vec2(12.0, 4.0);
            let mut clicked = None;
            for (place, &(answer, text)) in answers.iter().enumerate() {
                let button = if place == 0 { primary_button(ui, text) } else { ui.button(text) };
                clicked = button.clicked().then_some(answer).or(clicked);
            }
            clicked
        })
    })
}

/// The buttons of a form, whose main one is there only while the form is valid.
fn confirm_if(ui: &mut Ui, is_valid: bool, verb: &str) -> Option<Answer> {
    buttons(ui, &[(Answer::Yes, verb), (Answer::Cancel, "Cancel")][usize::from(!is_valid)..])
}

impl PendingAction {
    /// The dialog's title, its line of help, its main button, and what it browses for.
    fn wording(&self) -> (&'static str, &'static str, &'static str, Browse) {
        match self {
            Self::Open => ("Open a preset", "Type a path, or browse for one.", "Open", Browse::Open("ron")),
            Self::LoadVariant => (
                "Load a variant",
                "Its tuning and node counts will run on the open scene.",
                "Load",
                Browse::Open("ron"),
            ),
            Self::Save(_) if IN_BROWSER => (
                "Save the preset",
                "It is downloaded, and this browser lists a copy under Yours.",
                "Save",
                Browse::Save("ron"),
            ),
            Self::Save(_) => (
                "Save the preset",
                "Presets in your folder are listed beside the built-in ones.",
                "Save",
                Browse::Save("ron"),
            ),
            Self::SetPicture(_) => {
                ("Choose a picture", "A PNG of one link, lying from left to right.", "Use", Browse::Open("png"))
            }
            Self::SetBackdrop => {
                ("Choose a backdrop", "A PNG of your level, to draw behind the scene.", "Use", Browse::Open("png"))
            }
            Self::ImportLevel => (
                "Import a level",
                "A Tiled map, an LDtk project, or a PNG whose opaque parts are solid.",
                "Open",
                Browse::Open("tmx tmj json ldtk png"),
            ),
            Self::LoadRecording => (
                "Load a recording",
                "A CSV of one point over time, logged from a game or tracked from a video.",
                "Open",
                Browse::Open("csv tsv txt"),
            ),
            Self::SetCharacter => (
                "Choose a character",
                "An Aseprite file, or a PNG of one picture or of frames in rows.",
                "Use",
                Browse::Open("png aseprite ase"),
            ),
            Self::SetFolder => {
                ("Choose your folder", "Its presets are listed beside the built-in ones.", "Use", Browse::Folder)
            }
            Self::Write { extension, .. } => {
                ("Save a file", "Type a path, or browse for one.", "Save", Browse::Save(extension))
            }
        }
    }

    fn path_from(&self, text: &str) -> Result<PathBuf, &'static str> {
        let path = typed_path(text);
        let Browse::Save(wanted) = self.wording().3 else { return Ok(path) };
        if path.file_name().is_none_or(|name| name.eq_ignore_ascii_case(format!(".{wanted}"))) {
            return Err("Type a name for the file.");
        }
        if IN_BROWSER && text.contains(['/', '\\']) {
            return Err("A download has no folder, so type a name without a slash.");
        }
        // The dot in a new name such as `bridge v1.2` does not start an extension.
        let is_whole = path.extension().is_some_and(|typed| typed.eq_ignore_ascii_case(wanted) || files::exists(&path));
        Ok(if is_whole || files::is_folder(&path) { path } else { path.with_added_extension(wanted) })
    }
}

fn ask_for_path(
    ui: &mut Ui,
    action: &PendingAction,
    text: &mut String,
    error: Option<&str>,
    fresh: &mut bool,
) -> Option<Answer> {
    let (title, help, verb, browse) = action.wording();
    question(ui, title, help);
    let field = path_field(ui, if IN_BROWSER { "File name" } else { "Path" }, text, browse);
    let name = text.chars().rev().take_while(|&c| !std::path::is_separator(c)).count();
    finish_asking(ui, &field, (text, name), error, fresh, verb)
}

fn ask_for_text(
    ui: &mut Ui,
    wanted: Wanted,
    text: &mut String,
    error: Option<&str>,
    fresh: &mut bool,
) -> Option<Answer> {
    let (title, help, name, verb) = match wanted {
        Wanted::Link => ("Open a link", "Paste a link that ropelab has copied.", "Link", "Open"),
        Wanted::PageAddress { then_copy } => (
            "Where is your ropelab page?",
            "A link leads to the workbench in a browser, wherever you or your team have put it. \
             With no address, a link can still be pasted into ropelab.",
            "Address",
            if then_copy { "Copy link" } else { "Use" },
        ),
    };
    question(ui, title, help);
    let field = text_field(ui, name, text);
    finish_asking(ui, &field, (text, text.chars().count()), error, fresh, verb)
}

/// What follows a dialog's field. The last `selected` characters start out selected, ready to be typed over.
fn finish_asking(
    ui: &mut Ui,
    field: &Response,
    (text, selected): (&str, usize),
    error: Option<&str>,
    fresh: &mut bool,
    verb: &str,
) -> Option<Answer> {
    if *fresh && !ui.is_sizing_pass() {
        *fresh = false;
        let end = text.chars().count();
        let mut state = TextEdit::load_state(ui, field.id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(end - selected), CCursor::new(end))));
        state.store(ui, field.id);
        field.request_focus();
    }
    if let Some(error) = error {
        banner(ui, Tone::Error, error, &[]);
    }
    let browsed = field.changed() && !field.has_focus() && !field.lost_focus();
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    buttons(ui, &[(Answer::Yes, verb), (Answer::Cancel, "Cancel")]).or((entered || browsed).then_some(Answer::Yes))
}

/// The tunings that a document has changed since it was saved, which tell two drafts of one preset apart.
fn changes_of(document: &Document) -> String {
    let (now, saved) = (&document.preset().physics, &document.saved().preset.physics);
    let changed = PARAMS.iter().filter(|param| (param.get)(now) != (param.get)(saved)).take(4);
    Vec::from_iter(changed.map(|param| format!("{} {}", param.label, (param.get)(now).brief()))).join(", ")
}

fn ask_to_restore(ui: &mut Ui, orphans: &[Orphan]) -> Option<Answer> {
    const TITLE: &str = "Restore unsaved work?";
    let later = (Answer::Cancel, "Ask next time");
    if let [orphan] = orphans {
        question(ui, TITLE, &format!("ropelab was stopped while “{}” had unsaved changes.", orphan.document.title()));
        return buttons(ui, &[(Answer::Restore(0), "Restore"), later, (Answer::Discard(0), "Discard")]);
    }
    question(ui, TITLE, "ropelab was stopped while these had unsaved changes. Each is kept until you discard it.");
    let mut answer = None;
    ScrollArea::vertical().max_height(ui.content_rect().height() / 2.0).show(ui, |ui| {
        for (place, Orphan { document, .. }) in orphans.iter().enumerate() {
            ui.separator();
            strip(ui, ROW, |ui| {
                from_right(ui, |ui| {
                    answer = primary_button(ui, "Restore").clicked().then_some(Answer::Restore(place)).or(answer);
                    answer = ui.button("Discard").clicked().then_some(Answer::Discard(place)).or(answer);
                    let rest = ui.available_rect_before_wrap();
                    within(ui, rest, |ui| ui.add(Label::new(RichText::new(document.title()).strong()).truncate()));
                });
            });
            Some(changes_of(document)).filter(|changes| !changes.is_empty()).map(|changes| note(ui, changes));
        }
    });
    buttons(ui, &[later]).or(answer)
}

fn ask_to_overwrite(ui: &mut Ui, path: &Path, is_open: bool) -> Option<Answer> {
    let (title, fault) = match (IN_BROWSER, is_open) {
        (true, true) => ("Replace the copy?", "has been changed in another tab since you opened it"),
        (true, false) => ("Replace the copy?", "is under Yours already"),
        (false, true) => ("Replace the file?", "has changed on disk since you opened it"),
        (false, false) => ("Replace the file?", "exists already"),
    };
    question(ui, title, &format!("{} {fault}. What it holds will be lost.", path.display()));
    buttons(ui, &[(Answer::No, "Choose another name"), (Answer::Cancel, "Cancel"), (Answer::Yes, "Replace")])
}

/// A sheet to read, which scrolls if the window is too small for it.
fn sheet(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Option<Answer> {
    let height = (ui.content_rect().height() - 90.0).max(0.0);
    ScrollArea::both().min_scrolled_height(height).max_height(height).show(ui, contents);
    buttons(ui, &[(Answer::Cancel, "Close")])
}

impl App {
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let frame = Frame::popup(&ctx.global_style()).inner_margin(18).corner_radius(8);
        let id = Id::unique(std::mem::discriminant(&dialog));
        let shown = Modal::new(id).frame(frame).backdrop_color(Color32::from_black_alpha(130)).show(ctx, |ui| {
            let wanted: f32 = if matches!(dialog, Dialog::Shortcuts) { 860.0 } else { 460.0 };
            ui.set_width(wanted.min(ctx.content_rect().width() - 56.0).max(0.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            self.contents(ui, &mut dialog)
        });
        match shown.inner.or_else(|| shown.should_close().then_some(Answer::Cancel)) {
            None => self.dialog = Some(dialog),
            Some(answer) => {
                let outcome = self.answer(ctx, dialog, answer);
                self.report(outcome);
                ctx.request_repaint();
            }
        }
    }

    fn contents(&self, ui: &mut Ui, dialog: &mut Dialog) -> Option<Answer> {
        let cancel = (Answer::Cancel, "Cancel");
        match dialog {
            Dialog::Unsaved(_) => {
                let text = "Your changes will be lost if you do not save them.";
                question(ui, &format!("Save “{}”?", self.document.title()), text);
                buttons(ui, &[(Answer::Yes, "Save"), cancel, (Answer::No, "Don’t save")])
            }
            Dialog::Path { action, text, error, fresh } => ask_for_path(ui, action, text, error.as_deref(), fresh),
            Dialog::Text { wanted, text, error, fresh } => ask_for_text(ui, *wanted, text, error.as_deref(), fresh),
            Dialog::Overwrite(_, path) => ask_to_overwrite(ui, path, self.document.file() == Some(path)),
            Dialog::Picture(path) => {
                let name = path.file_name().unwrap_or_default().display();
                let text = "A backdrop is only drawn behind the scene, and a level’s opaque parts are solid too. The player wears a character. A link’s picture is repeated along the rope.";
                question(ui, &format!("What is {name} for?"), text);
                // Two rows, since five buttons are too wide for a phone.
                let scenery = buttons(ui, &[(Answer::Yes, "Backdrop"), (Answer::Level, "Solid level")]);
                scenery.or(buttons(ui, &[(Answer::Character, "Character"), (Answer::No, "Link’s picture"), cancel]))
            }
            Dialog::Level(form) => {
                let name = form.path.file_name().unwrap_or_default().display();
                question(ui, &format!("Import {name}"), "Tick the layers that are solid.");
                let is_valid = form.show(ui, self.document.preset());
                confirm_if(ui, is_valid, "Import")
            }
            Dialog::Recording(form) => {
                question(ui, "Load a recording", "It is compared with the watched node, from the start of the scene.");
                let is_valid = form.show(ui, self.document.preset());
                confirm_if(ui, is_valid, "Load")
            }
            Dialog::Rescale(form) => {
                question(
                    ui,
                    "Rescale to my game",
                    "Everything will move as it does now, at your game’s size and pace.",
                );
                let is_valid = form.show(ui);
                confirm_if(ui, is_valid, "Rescale")
            }
            Dialog::Recover(orphans) => ask_to_restore(ui, orphans),
            #[cfg(target_family = "wasm")]
            Dialog::Store(asked) => {
                let (title, text, answers) = asked.wording();
                question(ui, title, &text);
                buttons(ui, answers)
            }
            Dialog::Help => sheet(ui, help_sheet),
            Dialog::Shortcuts => sheet(ui, |ui| {
                ui.set_width(860.0);
                shortcut_sheet(ui);
            }),
        }
    }

    fn answer(&mut self, ctx: &Context, dialog: Dialog, answer: Answer) -> Outcome {
        match (dialog, answer) {
            (Dialog::Help | Dialog::Shortcuts, _) | (_, Answer::Cancel) => {}
            (Dialog::Unsaved(leaving), Answer::Yes) => self.save_document(ctx, Some(leaving))?,
            (Dialog::Unsaved(leaving), _) => self.leave_now(ctx, leaving)?,
            (Dialog::Path { action, text, .. }, _) => {
                // A mistyped path stays in the dialog, so that it can be corrected.
                let path = action.path_from(&text).map_err(Into::into);
                if let Err(error) = path.and_then(|path| self.run_or_confirm(ctx, action.clone(), path)) {
                    self.dialog = Some(Dialog::Path { action, text, error: Some(error.to_string()), fresh: true });
                }
            }
            (Dialog::Text { wanted, text, .. }, _) => {
                if let Err(error) = self.use_text(ctx, wanted, &text) {
                    self.dialog = Some(Dialog::Text { wanted, text, error: Some(error.to_string()), fresh: true });
                }
            }
            (Dialog::Overwrite(action, path), Answer::Yes) => self.run_action(ctx, action, &path)?,
            (Dialog::Overwrite(action, path), _) => self.ask_for(action, &path),
            (Dialog::Picture(path), Answer::Yes) => self.run_action(ctx, PendingAction::SetBackdrop, &path)?,
            (Dialog::Picture(path), Answer::Level) => self.run_action(ctx, PendingAction::ImportLevel, &path)?,
            (Dialog::Level(form), _) => self.import_level(&form)?,
            (Dialog::Recording(form), _) => {
                form.recording.map_or(Ok(()), |recording| self.load_recording(recording))?
            }
            (Dialog::Picture(path), Answer::Character) => self.wear(Some(&path))?,
            (Dialog::Rescale(form), _) => {
                self.document.rescale(form.scale())?;
                self.session.remember(self.document.latest_edit());
                self.session.restart(self.document.content())?;
                self.view.camera = Camera::framing(self.document.preset());
            }
            (Dialog::Picture(path), _) => self.run_action(ctx, PendingAction::SetPicture(None), &path)?,
            (Dialog::Recover(mut orphans), Answer::Restore(place)) => {
                let orphan = orphans.remove(place);
                drop(orphans);
                if self.document.is_unsaved() {
                    self.dialog = Some(Dialog::Unsaved(Leaving::Restore(orphan.path().to_owned())));
                } else {
                    self.restore(ctx, orphan)?;
                }
            }
            (Dialog::Recover(mut orphans), Answer::Discard(place)) => {
                orphans.remove(place).discard();
                self.dialog = (!orphans.is_empty()).then_some(Dialog::Recover(orphans));
            }
            (Dialog::Recover(_), _) => {}
            #[cfg(target_family = "wasm")]
            (Dialog::Store(asked), _) => self.answer_store(ctx, asked, answer)?,
        }
        Ok(())
    }
}
