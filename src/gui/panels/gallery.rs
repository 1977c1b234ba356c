//! The Presets tab: the built-in presets and the person's own, with thumbnails and a search.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Context, Margin, Rect, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, vec2};

use super::scrolled;
use crate::gui::Start;
use crate::gui::canvas::Thumbnail;
use crate::gui::commands::Command;
use crate::gui::files::{Errand, load};
use crate::gui::icons::Icon;
use crate::gui::request::{Cx, Request};
use crate::gui::theme::{BODY, CORNER, Palette, SMALL};
use crate::gui::widgets::{ground, icon_button, note, section, segmented, strip, within};
use crate::preset::GALLERY;

const YOURS: &str = "Yours";
/// A folder's files past this many are not listed.
const MOST_FILES: usize = 300;
/// The person's folder is read again when the pointer comes to it after this many seconds.
const STALE: f64 = 3.0;

struct Card {
    start: Start,
    group: &'static str,
    title: String,
    /// Or why it does not load.
    description: String,
    thumbnail: Option<Thumbnail>,
}

impl Card {
    fn of(group: &'static str, start: Start) -> Self {
        let (title, description, thumbnail) = match (load(&start), &start) {
            (Ok(document), Start::BuiltIn(_)) => {
                (document.title(), document.preset().description.clone(), Thumbnail::of(document.preset()))
            }
            (loaded, _) => {
                // Copies of one preset share its name, so files go by their own.
                let title = if let Start::File(path) = &start { path.file_stem() } else { None }.unwrap_or_default();
                let description =
                    loaded.as_ref().map_or_else(ToString::to_string, |it| it.preset().description.clone());
                (
                    title.to_string_lossy().into_owned(),
                    description,
                    loaded.ok().and_then(|it| Thumbnail::of(it.preset())),
                )
            }
        };
        Self { start, group, title, description: description.chars().take(400).collect(), thumbnail }
    }

    fn matches(&self, search: &str) -> bool {
        let text = format!("{} {} {}", self.title, self.description, self.group).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

/// Cards, which are made on another thread since each runs its preset for a moment.
#[derive(Default)]
struct Shelf {
    cards: Vec<Card>,
    coming: Option<Receiver<Vec<Card>>>,
    asked_at: Option<f64>,
}

impl Shelf {
    fn stock(&mut self, ctx: &Context, make: impl FnOnce() -> Vec<Card> + Send + 'static) {
        if self.asked_at.is_none() {
            let ((sender, receiver), ctx) = (mpsc::channel(), ctx.clone());
            (self.coming, self.asked_at) = (Some(receiver), Some(ctx.time()));
            std::thread::spawn(move || {
                // Nobody is waiting if the folder has been changed since.
                let _ = sender.send(make());
                ctx.request_repaint();
            });
        }
        if let Some(cards) = self.coming.as_ref().and_then(|receiver| receiver.try_recv().ok()) {
            (self.cards, self.coming) = (cards, None);
        }
    }
}

fn cards_in(folder: &Path) -> Vec<Card> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_preset =
        |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) && path.is_file();
    let mut paths: Vec<_> = paths.filter(|path| is_preset(path)).collect();
    paths.sort();
    paths.into_iter().take(MOST_FILES).map(|path| Card::of(YOURS, Start::File(path))).collect()
}

#[derive(Default)]
pub struct Gallery {
    search: String,
    shows_own: bool,
    built_in: Shelf,
    own: Shelf,
    was_hovered: bool,
}

impl Gallery {
    pub fn rescan(&mut self) {
        self.own.asked_at = None;
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, opened: Option<&Start>) {
        let hovered = ui.rect_contains_pointer(ui.max_rect());
        if !std::mem::replace(&mut self.was_hovered, hovered) && hovered && self.own.coming.is_none() {
            self.own.asked_at.take_if(|time| ui.time() - *time > STALE);
        }
        let folder = cx.view.settings.folder.clone();
        self.built_in
            .stock(ui, || GALLERY.iter().map(|&(group, name, _)| Card::of(group, Start::BuiltIn(name))).collect());
        self.own.stock(ui, move || folder.as_deref().map(cards_in).unwrap_or_default());

        ui.add_space(3.0);
        strip(ui, 22.0, |ui| {
            let field = TextEdit::singleline(&mut self.search).hint_text("Search").margin(Margin::symmetric(6, 3));
            ui.add(field.desired_width(ui.available_width() - 132.0)).accessible_name("Search the presets");
            segmented(ui, &mut self.shows_own, &[(false, "Built in"), (true, YOURS)]);
        });
        let searching = !self.search.trim().is_empty();
        let shelves = [(&self.own, self.shows_own), (&self.built_in, !self.shows_own)];
        let cards = shelves.iter().filter(|shelf| shelf.1 || searching).flat_map(|shelf| &shelf.0.cards);
        let cards: Vec<_> = cards.filter(|card| !searching || card.matches(&self.search)).collect();
        scrolled(ui, if self.shows_own { YOURS } else { "Built in" }, |ui| {
            if searching || self.shows_own {
                cards.iter().for_each(|card| show_card(ui, card, opened, cx));
            } else {
                for group in cards.chunk_by(|a, b| a.group == b.group) {
                    section(ui, group[0].group, true, |ui| {
                        group.iter().for_each(|card| show_card(ui, card, opened, cx))
                    });
                }
            }
            if searching && cards.is_empty() {
                note(ui, "No preset has those words. Try fewer.");
            } else if self.shows_own && !searching {
                if cards.is_empty() {
                    note(ui, "Nothing here yet. Presets that you save in this folder are listed:");
                }
                cx.view.settings.folder.iter().for_each(|folder| drop(note(ui, folder.display().to_string())));
                if ui.button("Choose a folder…").clicked() {
                    cx.ask(Request::Ask(Errand::Folder));
                }
            }
        });
    }
}

fn show_card(ui: &mut Ui, card: &Card, opened: Option<&Start>, cx: &mut Cx) {
    let palette = Palette::of(ui);
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), 52.0));
    let response = ui.interact(rect.expand2(vec2(4.0, 2.0)), id, Sense::click());
    let is_open = opened == Some(&card.start);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, &card.title));
    if response.clicked() {
        let as_variant = ui.input(|input| input.modifiers.shift);
        cx.ask(if as_variant { Request::LoadVariant } else { Request::Open }(card.start.clone()));
    }
    if !ui.is_rect_visible(rect) {
        return;
    }
    ground(ui, &response, is_open);
    let (picture, words) = rect.shrink2(vec2(0.0, 2.0)).split_left_right_at_x(rect.left() + 68.0);
    ui.painter().rect(picture, CORNER, palette.canvas, Stroke::new(1.0, palette.line), StrokeKind::Inside);
    match &card.thumbnail {
        Some(thumbnail) => thumbnail.paint(ui, picture.shrink(2.0)),
        None => Icon::WARNING.paint(ui.painter(), picture.center(), palette.warning),
    }
    for (text, font, colour, rows, top) in
        [(&card.title, BODY, palette.strong, 1, 1.0), (&card.description, SMALL, palette.weak, 2, 19.0)]
    {
        let mut job = LayoutJob::simple(text.clone(), font, colour, 0.0);
        job.wrap = TextWrapping { max_width: words.width() - 10.0, max_rows: rows, ..TextWrapping::default() };
        ui.painter().galley(words.min + vec2(10.0, top), ui.painter().layout_job(job), colour);
    }
    if response.contains_pointer() && Command::Pin.is_enabled(cx) {
        let corner = Rect::from_min_size(rect.right_top() - vec2(22.0, 1.0), vec2(24.0, 24.0));
        let pin = within(ui, corner, |ui| icon_button(ui, Icon::PLUS, "Add as a variant", false));
        if pin.on_hover_text("Run this tuning on the open scene, as a variant (Shift+Enter)").clicked() {
            cx.ask(Request::LoadVariant(card.start.clone()));
        }
    }
    if !card.description.is_empty() {
        response.on_hover_text(&card.description);
    }
}
