//! What the windows of earlier releases wrote. The files are never edited.

use std::collections::BTreeMap;
use std::fs;

use super::*;

const PRESET: &str = include_str!("../../../tests/files/version-1.ron");
/// eframe's `app.ron`, with every setting changed that can be while a file is open.
const SETTINGS: &str = include_str!("../../../tests/files/version-1.settings");
/// Left by a window that was killed with `PRESET` open, a variant pinned, and an unsaved `node_mass`.
const DRAFT: &str = include_str!("../../../tests/files/version-1.draft");

/// The second release's window had this open, and was set to `Fast` before it wrote its settings, draft and link.
const PRESET_2: &str = include_str!("../../../tests/files/version-2.ron");
const SETTINGS_2: &str = include_str!("../../../tests/files/version-2.settings");
const DRAFT_2: &str = include_str!("../../../tests/files/version-2.draft");
const LINK_2: &str = include_str!("../../../tests/files/version-2.link");

/// Puts a preset in a folder, and points a saved file's paths there.
fn moved_to(folder: &Path, preset: &str, text: &str) -> String {
    fs::write(folder.join("everything.ron"), preset).unwrap();
    text.replace("/tmp/ropes", &folder.to_str().unwrap().replace('\\', "/"))
}

fn started_with_settings(folder: &Path, preset: &str, settings: &str) -> Window {
    let storage: BTreeMap<String, String> = ron::from_str(&moved_to(folder, preset, settings)).unwrap();
    Window::start(None, ron::from_str(&storage[eframe::APP_KEY]).unwrap(), None)
}

fn restored_from(home: &Path, preset: &str, draft: &str) -> Window {
    fs::create_dir(home.join("drafts")).unwrap();
    fs::write(home.join("drafts/0.draft"), moved_to(home, preset, draft)).unwrap();
    let mut window = Window::start(None, Window::quiet_settings(), Some(home));
    window.wait(0.1);
    window.click("Restore");
    window
}

#[test]
fn the_settings_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let window = started_with_settings(folder.path(), PRESET, SETTINGS);
    assert_eq!(*window.preset(), Preset::from_ron(PRESET).unwrap());

    let (settings, file) = (&window.app().view.settings, folder.path().join("everything.ron"));
    let switches = [settings.show_dock, settings.show_plots, settings.grid, settings.keep_feel];
    assert_eq!((switches, settings.side_by_side, settings.strain), ([false; 4], true, true));
    assert_eq!(format!("{:?} {:?}", settings.dock, settings.plots), "Compare [LinkTensions, Tension, Position, Speed]");
    assert_eq!((settings.plot_seconds, settings.measure_seconds), (13.056051504150249, 5.0));
    assert_eq!((settings.folder.as_deref(), settings.last_file.as_ref()), (Some(folder.path()), Some(&file)));
    assert_eq!(settings.recent, [file, folder.path().join("swing.ron")]);
}

#[test]
fn the_draft_is_restored_whole() {
    let home = tempfile::tempdir().unwrap();
    let mut window = restored_from(home.path(), PRESET, DRAFT);

    let (saved, file) = (Preset::from_ron(PRESET).unwrap(), home.path().join("everything.ron"));
    let mut edited = saved.clone();
    edited.physics.node_mass = 0.25;
    let document = &window.app().document;
    let slots: Vec<_> = document.content().slots().collect();
    assert_eq!(slots.iter().map(|&(slot, name, _)| (slot, name)).collect::<Vec<_>>(), [(0, "Preset"), (1, "A")]);
    assert_eq!((slots[0].2, slots[1].2, &document.saved().preset), (&edited, &saved, &saved));

    // The draft knows its file, and that file's comments.
    window.chord(Modifiers::COMMAND, Key::S);
    edited.variants.push(crate::scene::Variant::between("A", &edited, &saved));
    assert_eq!(Preset::load(&file).unwrap(), edited);
    assert!(fs::read_to_string(file).unwrap().contains("// every later release must open it whole."));
}

#[test]
fn the_settings_of_the_second_release_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let window = started_with_settings(folder.path(), PRESET_2, SETTINGS_2);
    assert_eq!(window.app().document.content().whole(), Preset::from_ron(PRESET_2).unwrap());

    let settings = &window.app().view.settings;
    assert_eq!([settings.relative_energy, settings.metres, settings.side_by_side, settings.strain], [true; 4]);
    assert_eq!([settings.show_plots, settings.grid, settings.keep_feel], [false; 3]);
    assert_eq!(format!("{:?} {:?}", settings.dock, settings.plots), "Compare [Losses, Tension, Position, Speed]");
    assert_eq!((settings.plot_seconds, settings.measure_seconds, settings.stretch_load), (12.5, 6.0, 70.0));
    assert_eq!(settings.page_address.as_deref(), Some("https://example.org/ropes/"));
}

#[test]
fn the_draft_and_the_link_of_the_second_release_open_whole_and_stay_fast() {
    let saved = Preset::from_ron(PRESET_2).unwrap();
    // The variant was pinned while the preset was still `Fine`.
    let edited =
        PRESET_2.replacen("accuracy: Fine", "accuracy: Fast", 1).replace("(tear_force", "(accuracy: Fine, tear_force");
    let mut edited = Preset::from_ron(&edited).unwrap();
    let home = tempfile::tempdir().unwrap();
    let window = restored_from(home.path(), PRESET_2, DRAFT_2);
    let document = &window.app().document;
    assert_eq!((&document.content().whole(), document.saved().whole()), (&edited, saved));

    // A link carries no picture.
    (edited.look, edited.scene.backdrop) = (crate::scene::Look::Sprite { path: String::new() }, None);
    let mut window = Window::start(Start::link_in(Path::new(LINK_2.trim())), Window::quiet_settings(), None);
    assert_eq!(window.app().document.content().whole(), edited);
    window.wait(0.1);
    assert!(window.shows("This file is of version 2, so its accuracy stays Fast. With Fine, "));
}
