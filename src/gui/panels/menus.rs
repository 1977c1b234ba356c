//! The menu bar and the shortcut sheet: two views of the list of commands.

use eframe::egui::{Align2, Label, MenuBar, RichText, ScrollArea, ThemePreference, Ui, vec2};

use crate::gui::commands::{Command, Entry, HOLD_NO_GRAVITY, HOLD_X_RAY, MENUS};
use crate::gui::request::{Cx, Request};
use crate::gui::storage::Start;
use crate::gui::theme::{BAR, BODY, Palette, SMALL};
use crate::gui::widgets::{divider, from_right, menu_item, segmented, within};

/// In a bar narrower than this, the menus stand closer together.
const LEAST_FOR_ROOMY_MENUS: f32 = 480.0;
const UNSAVED: &str = "• Unsaved";

pub fn menu_bar(ui: &mut Ui, cx: &mut Cx) {
    let is_roomy = ui.available_width() >= LEAST_FOR_ROOMY_MENUS;
    ui.horizontal_centered(|ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(if is_roomy { 7.0 } else { 5.0 }, 3.0);
            ui.spacing_mut().item_spacing.x = if is_roomy { 2.0 } else { 0.0 };
            for &(title, groups) in MENUS {
                ui.menu_button(title, |ui| {
                    let height = (ui.content_rect().height() - BAR - 20.0).max(0.0);
                    let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                    area.show(ui, |ui| menu(ui, groups, cx));
                });
            }
            if is_roomy {
                ui.spacing_mut().item_spacing.x = 8.0;
            }
            divider(ui);
            title(ui, cx);
        });
    });
}

fn menu(ui: &mut Ui, groups: &[&[Entry]], cx: &mut Cx) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.set_min_width(230.0);
    let offered = |group: &&[Entry]| group.iter().any(Entry::is_offered);
    for (place, group) in groups.iter().copied().filter(offered).enumerate() {
        if place > 0 {
            ui.separator();
        }
        for entry in group.iter().filter(|entry| entry.is_offered()) {
            entry.command.menu_item(ui, cx);
            match entry.command {
                Command::Open => drop(ui.menu_button("Open recent", |ui| recent_files(ui, cx))),
                Command::ShowPlots => drop(ui.menu_button("Theme", themes)),
                _ => {}
            }
        }
    }
}

fn title(ui: &mut Ui, cx: &mut Cx) {
    ui.spacing_mut().item_spacing.x = 8.0;
    from_right(ui, |ui| {
        // What a narrow window leaves out is in the menus too.
        let room = ui.available_width();
        if room > 320.0 {
            Command::Shortcuts.button(ui, cx, "Shortcuts");
        }
        if room > 240.0 {
            Command::Save.button(ui, cx, "Save");
            let lengths = ui.allocate_ui(vec2(60.0, 20.0), |ui| {
                segmented(ui, &mut cx.view.settings.metres, &[(false, "px"), (true, "m")])
            });
            if lengths.inner {
                ui.request_repaint();
            }
        }
        within(ui, ui.available_rect_before_wrap(), |ui| {
            ui.shrink_clip_rect(ui.max_rect().expand2(vec2(0.0, 8.0)));
            let warning = Palette::of(ui).warning;
            let unsaved = cx.document.is_unsaved().then(|| ui.painter().layout_no_wrap(UNSAVED.into(), BODY, warning));
            // The title gives way to the mark.
            let room = ui.available_width() - unsaved.as_ref().map_or(0.0, |mark| mark.size().x + 8.0);
            if room > 30.0 {
                let title = RichText::new(String::from_iter(cx.document.title().chars().take(48))).strong();
                ui.allocate_ui(vec2(room, 20.0), |ui| ui.add(Label::new(title).truncate()));
            }
            unsaved.map(|mark| ui.label(mark));
            if let Some(file) = cx.document.file().filter(|_| ui.available_width() > 30.0) {
                ui.add(Label::new(RichText::new(file.display().to_string()).small().weak()).truncate());
            }
        });
    });
}

fn recent_files(ui: &mut Ui, cx: &mut Cx) {
    if cx.view.settings.recent.is_empty() {
        ui.weak("Files that you open or save appear here.");
    }
    for path in cx.view.settings.recent.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if menu_item(ui, &name, "", true, false).on_hover_text(path.display().to_string()).clicked() {
            cx.ask(Request::Open(Start::File(path)));
        }
    }
}

fn themes(ui: &mut Ui) {
    let current = ui.options(|options| options.theme_preference);
    for (theme, name) in
        [(ThemePreference::Dark, "Dark"), (ThemePreference::Light, "Light"), (ThemePreference::System, "As the system")]
    {
        if menu_item(ui, name, "", true, theme == current).clicked() {
            ui.set_theme(theme);
        }
    }
}

pub fn shortcut_sheet(ui: &mut Ui) {
    let palette = Palette::of(ui);
    let mut blocks: Vec<(&str, Vec<(&str, String)>)> = MENUS
        .iter()
        .map(|&(title, groups)| {
            let entries =
                groups.iter().copied().flatten().filter(|entry| entry.is_offered() && entry.shortcut.is_some());
            (title, entries.map(|entry| (entry.label, entry.command.keys(ui))).collect())
        })
        .collect();
    let on_canvas = [
        ("X-ray", format!("Hold {}", HOLD_X_RAY.name())),
        ("No gravity", format!("Hold {}", HOLD_NO_GRAVITY.name())),
        ("Steer the player", "Arrows".to_owned()),
        ("Scroll", "Shift+Arrows".to_owned()),
        ("Move the crosshair", "Arrows".to_owned()),
        ("Click or drag with it", "Enter".to_owned()),
        ("Pan", "Right drag".to_owned()),
        ("Zoom", "Wheel".to_owned()),
        ("Slide finely", "Shift+Drag".to_owned()),
        ("Call off a drag", "Escape".to_owned()),
    ];
    blocks.insert(5, ("Canvas", on_canvas.into()));
    ui.label(RichText::new("Keyboard shortcuts").heading().strong());
    ui.spacing_mut().item_spacing = vec2(28.0, 0.0);
    ui.columns(4, |columns| {
        for ((title, lines), column) in blocks.into_iter().zip([0, 0, 1, 1, 2, 3, 3]) {
            let ui = &mut columns[column];
            ui.add_space(12.0);
            ui.label(RichText::new(title).color(palette.accent));
            ui.add_space(3.0);
            for (label, keys) in lines {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 19.0), eframe::egui::Sense::hover());
                response.widget_info(|| {
                    eframe::egui::WidgetInfo::labeled(eframe::egui::Role::Label, true, format!("{label}: {keys}"))
                });
                ui.painter().text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    label.trim_end_matches('…'),
                    BODY,
                    palette.text,
                );
                ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, keys, SMALL, palette.weak);
            }
        }
    });
}
