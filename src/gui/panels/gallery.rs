//! The Presets tab: the built-in presets and the user's own, with thumbnails and a search.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Context, Margin, Rect, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, vec2};

use crate::document::Document;
use crate::gui::canvas::{Posing, Thumbnail};
use crate::gui::commands::Command;
use crate::gui::icons::Icon;
use crate::gui::request::{Cx, Request};
use crate::gui::storage::{Start, load};
use crate::gui::theme::{BODY, CORNER, Palette, SMALL};
use crate::gui::widgets::{background, icon_button, note, repainter, scrolled, section, segmented, strip, within};
use crate::platform::clock::Deadline;
use crate::platform::job::Job;
use crate::platform::{IN_BROWSER, files};
use crate::preset::GALLERY;

const YOURS: &str = "Yours";
/// The most files of a folder that are listed.
const MOST_FILES: usize = 300;
/// The user's folder is read again when the pointer comes to it after this many seconds.
const STALE: f64 = 3.0;

struct Card {
    start: Start,
    group: &'static str,
    title: String,
    /// The preset's description, or why it does not load.
    description: String,
    loads: bool,
    /// The background work sets it once it has run the preset.
    thumbnail: OnceLock<Option<Thumbnail>>,
}

impl Card {
    fn of(group: &'static str, start: Start) -> Self {
        let loaded = load(&start);
        let title = match (&loaded, &start) {
            // Copies of one preset share its name, so a file is listed by its file name.
            (_, Start::File(path)) if let Some(stem) = path.file_stem() => stem.to_string_lossy().into_owned(),
            (loaded, _) => loaded.as_ref().map(Document::title).unwrap_or_default(),
        };
        let description = loaded.as_ref().map_or_else(ToString::to_string, |it| it.preset().description.clone());
        let description = description.chars().take(400).collect();
        Self { start, group, title, description, loads: loaded.is_ok(), thumbnail: OnceLock::new() }
    }

    fn matches(&self, search: &str) -> bool {
        let text = format!("{} {} {}", self.title, self.description, self.group).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

/// A list of cards. It is read in the background and shown, and then each card's preset is run for its thumbnail.
#[derive(Default)]
struct CardList {
    cards: Arc<[Card]>,
    /// The cards from before the folder was read again. Their thumbnails stand in until the new ones are ready.
    former: Arc<[Card]>,
    reading: Job<Arc<[Card]>>,
    posing: Job<()>,
    /// When the cards were last asked for. Clearing it makes them again.
    asked_at: Option<f64>,
}

impl CardList {
    /// `list` gives the group and the source of each card.
    fn update(&mut self, ctx: &Context, list: impl FnOnce() -> Vec<(&'static str, Start)> + Send + 'static) {
        if self.asked_at.is_none() {
            self.asked_at = Some(ctx.time());
            let (mut wanted, mut cards) = (std::iter::once_with(list).flatten(), Vec::new());
            self.reading.start_sliced(repainter(ctx), move |_| {
                let Some((group, start)) = wanted.next() else { return Some(std::mem::take(&mut cards).into()) };
                cards.push(Card::of(group, start));
                None
            });
        }
        if let Some(Ok(cards)) = self.reading.poll() {
            self.former = std::mem::replace(&mut self.cards, cards);
            self.posing.start_sliced(|| (), pose_each(Arc::clone(&self.cards), repainter(ctx)));
        }
        if self.posing.poll().is_some() {
            self.former = Arc::default();
        }
    }

    fn is_working(&self) -> bool {
        self.reading.is_running() || self.posing.is_running()
    }

    fn thumbnail_of<'a>(&'a self, card: &'a Card) -> Option<&'a Thumbnail> {
        let former = || self.former.iter().find(|former| former.start == card.start)?.thumbnail.get();
        card.thumbnail.get().or_else(former)?.as_ref()
    }
}

/// The slices of work that give each card its thumbnail in turn. `wake` is called after each card.
fn pose_each(cards: Arc<[Card]>, wake: impl Fn()) -> impl FnMut(Option<Deadline>) -> Option<()> {
    let (mut next, mut posing) = (0, None::<Posing>);
    move |_| {
        let Some(card) = cards.get(next) else { return Some(()) };
        posing = posing.take().or_else(|| Posing::new(load(&card.start).ok()?.preset()));
        if !posing.as_mut().is_some_and(Posing::step) {
            card.thumbnail.get_or_init(|| posing.take().and_then(Thumbnail::of));
            next += 1;
            wake();
        }
        None
    }
}

fn presets_in(folder: &Path) -> Vec<(&'static str, Start)> {
    files::list(folder, "ron").into_iter().take(MOST_FILES).map(|path| (YOURS, Start::File(path))).collect()
}

#[derive(Default)]
pub struct Gallery {
    search: String,
    shows_own: bool,
    built_in: CardList,
    own: CardList,
    was_hovered: bool,
}

impl Gallery {
    pub fn rescan(&mut self) {
        self.own.asked_at = None;
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, opened: Option<&Start>) {
        let hovered = ui.rect_contains_pointer(ui.max_rect());
        if !std::mem::replace(&mut self.was_hovered, hovered) && hovered && !self.own.is_working() {
            self.own.asked_at.take_if(|time| ui.time() - *time > STALE);
        }
        let folder = cx.view.settings.folder.clone();
        self.built_in.update(ui, || GALLERY.iter().map(|&(group, name, _)| (group, Start::BuiltIn(name))).collect());
        self.own.update(ui, move || folder.as_deref().map(presets_in).unwrap_or_default());

        ui.add_space(3.0);
        strip(ui, 22.0, |ui| {
            let field = TextEdit::singleline(&mut self.search).hint_text("Search").margin(Margin::symmetric(6, 3));
            ui.add(field.desired_width(ui.available_width() - 132.0)).accessible_name("Search the presets");
            segmented(ui, &mut self.shows_own, &[(false, "Built in"), (true, YOURS)]);
        });
        let searching = !self.search.trim().is_empty();
        let lists = [(&self.own, self.shows_own), (&self.built_in, !self.shows_own)];
        let cards = lists
            .iter()
            .filter(|list| list.1 || searching)
            .flat_map(|(list, _)| list.cards.iter().map(|card| (card, list.thumbnail_of(card))));
        let cards: Vec<_> = cards.filter(|(card, _)| !searching || card.matches(&self.search)).collect();
        scrolled(ui, if self.shows_own { YOURS } else { "Built in" }, |ui| {
            if searching || self.shows_own {
                cards.iter().for_each(|&(card, thumbnail)| show_card(ui, card, thumbnail, opened, cx));
            } else {
                for group in cards.chunk_by(|a, b| a.0.group == b.0.group) {
                    section(ui, group[0].0.group, true, |ui| {
                        group.iter().for_each(|&(card, thumbnail)| show_card(ui, card, thumbnail, opened, cx))
                    });
                }
            }
            if searching && cards.is_empty() {
                note(ui, "No preset has those words. Try fewer.");
            } else if self.shows_own && !searching {
                where_kept(ui, cards.is_empty(), cx);
            }
        });
    }
}

#[cfg(not(target_family = "wasm"))]
fn where_kept(ui: &mut Ui, is_empty: bool, cx: &mut Cx) {
    if is_empty {
        note(ui, "Nothing here yet. Presets that you save in this folder are listed:");
    }
    cx.view.settings.folder.iter().for_each(|folder| drop(note(ui, folder.display().to_string())));
    if ui.button("Choose a folder…").clicked() {
        cx.ask(Request::Ask(crate::gui::pending::PendingAction::SetFolder));
    }
}

#[cfg(target_family = "wasm")]
fn where_kept(ui: &mut Ui, is_empty: bool, cx: &mut Cx) {
    if is_empty {
        note(ui, "Nothing here yet.");
    }
    note(ui, "This browser keeps a copy of each preset that you open or save, with its pictures.");
    if !is_empty && ui.button("Forget the copies…").clicked() {
        cx.ask(Request::ForgetCopies(files::list(Path::new(""), "ron")));
    }
}

/// A card grows to hold this much of a description, and its tooltip has the rest.
fn first_sentence(text: &str) -> &str {
    text.find(". ").map_or(text, |end| &text[..=end])
}

fn show_card(ui: &mut Ui, card: &Card, thumbnail: Option<&Thumbnail>, opened: Option<&Start>, cx: &mut Cx) {
    let palette = Palette::of(ui);
    // The width of the buttons that are always shown, which the text must leave free.
    let has_buttons =
        (IN_BROWSER && matches!(card.start, Start::File(_))) || ui.input(|input| input.has_touch_screen());
    let buttons = if has_buttons { 22.0 } else { 0.0 };
    let lay_out = |text: &str, font, colour, max_rows| {
        let mut job = LayoutJob::simple(text.to_owned(), font, colour, 0.0);
        job.wrap =
            TextWrapping { max_width: ui.available_width() - 78.0 - buttons, max_rows, ..TextWrapping::default() };
        ui.painter().layout_job(job)
    };
    let title = lay_out(&card.title, BODY, palette.strong, 2);
    let summary = lay_out(first_sentence(&card.description), SMALL, palette.weak, 6);
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), (title.size().y + summary.size().y + 8.0).max(52.0)));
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
    background(ui, &response, is_open);
    let picture = Rect::from_min_size(rect.min + vec2(0.0, 2.0), vec2(68.0, 48.0));
    ui.painter().rect(picture, CORNER, palette.canvas, Stroke::new(1.0, palette.line), StrokeKind::Inside);
    match thumbnail.filter(|_| card.loads) {
        Some(thumbnail) => thumbnail.paint(ui, picture.shrink(2.0)),
        None if card.loads => {}
        None => Icon::WARNING.paint(ui.painter(), picture.center(), palette.warning),
    }
    let corner = picture.right_top() + vec2(10.0, 1.0);
    ui.painter().galley(corner + vec2(0.0, title.size().y + 2.0), summary, palette.weak);
    ui.painter().galley(corner, title, palette.strong);
    // A finger cannot hover.
    let shows_buttons = response.contains_pointer() || ui.input(|input| input.has_touch_screen());
    #[cfg(target_family = "wasm")]
    if let Start::File(path) = &card.start {
        let corner = Rect::from_min_size(rect.right_bottom() - vec2(22.0, 24.0), vec2(24.0, 24.0));
        let forget = within(ui, corner, |ui| icon_button(ui, Icon::CLOSE, &format!("Forget {}", card.title), false));
        if forget.on_hover_text("Forget this copy").clicked() {
            cx.ask(Request::ForgetCopies(vec![path.clone()]));
        }
    }
    if shows_buttons && Command::Pin.is_enabled(cx) {
        let corner = Rect::from_min_size(rect.right_top() - vec2(22.0, 1.0), vec2(24.0, 24.0));
        let pin = within(ui, corner, |ui| icon_button(ui, Icon::PLUS, "Add as a variant", false));
        if pin.on_hover_text("Run this tuning on the open scene, as a variant (Shift+Enter)").clicked() {
            cx.ask(Request::LoadVariant(card.start.clone()));
        }
    }
    if first_sentence(&card.description) != card.description {
        response.on_hover_text(&card.description);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_is_listed_at_once_and_the_thumbnails_come_one_by_one() {
        let starts = [Start::BuiltIn("whip"), Start::File("missing.ron".into()), Start::BuiltIn("vine")];
        let cards: Arc<[Card]> = starts.map(|start| Card::of(YOURS, start)).into();
        assert_eq!(cards.iter().map(|card| card.loads).collect::<Vec<_>>(), [true, false, true]);
        let seen = std::cell::RefCell::new(Vec::new());
        let drawn = || cards.iter().filter(|card| card.thumbnail.get().is_some_and(Option::is_some)).count();
        let mut slice = pose_each(Arc::clone(&cards), || seen.borrow_mut().push(drawn()));
        while slice(None).is_none() {}
        assert_eq!(*seen.borrow(), [1, 1, 2]);
    }
}
