//! What the windows of earlier releases wrote. The files are never edited.

use std::collections::BTreeMap;
use std::fs;

use super::*;

const PRESET: &str = include_str!("../../../tests/files/version-1.ron");
/// eframe's `app.ron`, with every setting changed that can be while a file is open.
const SETTINGS: &str = include_str!("../../../tests/files/version-1.settings");
/// Left by a window that was killed with `PRESET` open, a variant pinned, and an unsaved `node_mass`.
const DRAFT: &str = include_str!("../../../tests/files/version-1.draft");

/// Puts `PRESET` in a folder, and points a saved file's paths there.
fn moved_to(folder: &Path, text: &str) -> String {
    fs::write(folder.join("everything.ron"), PRESET).unwrap();
    text.replace("/tmp/ropes", &folder.to_str().unwrap().replace('\\', "/"))
}

#[test]
fn the_settings_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let storage: BTreeMap<String, String> = ron::from_str(&moved_to(folder.path(), SETTINGS)).unwrap();
    let window = Window::start(None, ron::from_str(&storage[eframe::APP_KEY]).unwrap(), None);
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
    fs::create_dir(home.path().join("drafts")).unwrap();
    fs::write(home.path().join("drafts/0.draft"), moved_to(home.path(), DRAFT)).unwrap();
    let mut window = Window::start(None, Window::quiet_settings(), Some(home.path()));
    window.wait(0.1);
    window.click("Restore");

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
