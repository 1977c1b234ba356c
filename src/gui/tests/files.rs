//! Saving and opening, and every way in which work might be lost.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;

/// A window on a file with a comment in it.
fn on_file() -> (Window, PathBuf, TempDir) {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("hanging rope.ron");
    fs::write(&path, format!("// Mine.\n{HANGING}")).unwrap();
    (Window::start(Some(Start::File(path.clone())), Window::quiet_settings(), Some(home.path())), path, home)
}

fn open(window: &mut Window, path: &Path) {
    window.chord(Modifiers::COMMAND, Key::O);
    window.fill_in("Path", path.to_str().unwrap());
}

fn change_on_disk(path: &Path) {
    crate::preset::write_atomic(path, HANGING.replace("2000.0", "3000.0").as_bytes()).unwrap();
}

#[test]
fn a_tuned_preset_is_saved_listed_and_reopened() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::start(None, Window::quiet_settings(), Some(home.path()));
    window.slide("Mass", 0.6);
    let tuned = window.preset().clone();
    window.chord(Modifiers::COMMAND, Key::S);
    window.send(Event::Text("heavy v1.2".into()));
    window.key(Key::Enter);
    assert_eq!(Preset::load(home.path().join("presets/heavy v1.2.ron")).unwrap(), tuned);

    window.chord(Modifiers::COMMAND, Key::N);
    assert_ne!(*window.preset(), tuned);
    window.chord(Modifiers::COMMAND, Key::Num1);
    window.click("Yours");
    window.wait_until(|window| window.shows("heavy"));
    window.click("heavy v1.2");
    assert_eq!(*window.preset(), tuned);

    let next_start = Window::start(None, window.app().view.settings.clone(), None);
    assert_eq!(*next_start.preset(), tuned);
}

#[test]
fn saving_and_copying_keep_a_comment_and_a_value_still_being_typed() {
    let (mut window, path, _home) = on_file();
    window.click("Gravity value");
    window.send(Event::Text("500".into()));
    window.chord(Modifiers::COMMAND, Key::S);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("// Mine.") && text.contains("gravity: 500.0"));
    window.send(Event::Copy);
    assert_eq!(window.0.output().platform_output.commands, [eframe::egui::OutputCommand::CopyText(text)]);
}

#[test]
fn unsaved_work_is_asked_about_before_it_is_dropped() {
    let (mut window, path, _home) = on_file();
    window.fill_in("Gravity value", "500");
    window.chord(Modifiers::COMMAND, Key::N);
    window.click("Cancel");
    assert_eq!(window.preset().physics.gravity, 500.0);

    let root = eframe::egui::ViewportId::ROOT;
    window.0.input_mut().viewports.entry(root).or_default().events.push(eframe::egui::ViewportEvent::Close);
    window.0.step();
    assert!(window.0.output().viewport_output[&root].commands.contains(&eframe::egui::ViewportCommand::CancelClose));
    window.0.input_mut().viewports.entry(root).or_default().events.clear();
    window.key(Key::Escape);

    window.chord(Modifiers::COMMAND, Key::N);
    window.click("Save");
    let new = Preset::from_ron("(physics: (accuracy: Fine))").unwrap();
    assert_eq!((window.preset(), Preset::load(&path).unwrap().physics.gravity), (&new, 500.0));
}

#[test]
fn a_file_that_fails_to_load_or_save_leaves_the_work_as_it_was() {
    let (mut window, path, home) = on_file();
    window.fill_in("Gravity value", "500");
    let bad = home.path().join("bad.ron");
    fs::write(&bad, "Preset(physics: (gravty: 1.0))").unwrap();
    open(&mut window, &bad);
    assert!(window.shows("gravty"));
    window.click("Cancel");
    window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.fill_in("Path", bad.join("under a file.ron").to_str().unwrap());
    assert!(window.shows("under a file.ron"));
    let document = &window.app().document;
    assert_eq!(
        (document.preset().physics.gravity, document.file(), document.is_unsaved()),
        (500.0, Some(&*path), true)
    );
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl eframe::egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub fn drop_on(window: &mut Window, file: &Path) {
    window.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file.to_owned())));
    window.wait(0.1);
}

#[test]
fn a_dropped_preset_opens_and_a_dropped_picture_is_asked_about() {
    let (_, path, home) = on_file();
    let picture = home.path().join("art.png");
    image::RgbaImage::new(8, 4).save(&picture).unwrap();
    let mut window = Window::on(Preset::default());
    drop_on(&mut window, &path);
    let mut wanted = hanging();
    for answer in ["Cancel", "Backdrop", "Link’s picture"] {
        drop_on(&mut window, &picture);
        window.click(answer);
        match answer {
            "Cancel" => {}
            "Backdrop" => wanted.scene.backdrop = Some(crate::Backdrop::new("art.png")),
            _ => wanted.look = crate::Look::Sprite { path: "art.png".into() },
        }
        assert_eq!(*window.preset(), wanted, "{answer}");
    }
    assert!(!window.shows("Dismiss"));
}

#[test]
fn a_dropped_picture_that_cannot_be_used_says_why_until_the_next_file() {
    let (mut window, _, home) = on_file();
    let file = |name: &str| home.path().join(name);
    for name in ["photo.jpg", "photo.png", "photo"] {
        fs::write(file(name), b"\xff\xd8\xff\xe0\0\x10JFIF\0").unwrap();
        drop_on(&mut window, &file(name));
        assert!(window.shows(&format!("{name} as a picture: it is in the JPEG format. Save it as a PNG")), "{name}");
    }
    image::RgbaImage::new(8193, 2).save(file("wide.png")).unwrap();
    drop_on(&mut window, &file("wide.png"));
    assert!(window.shows("it is 8193 × 2 px, and a side may be at most 8192 px"));
    image::RgbaImage::new(8192, 2).save(file("wide.png")).unwrap();
    drop_on(&mut window, &file("wide.png"));
    window.click("Backdrop");
    assert!(window.scene().backdrop.is_some() && !window.shows("Dismiss"));
}

#[test]
fn saving_needs_a_name() {
    let (mut window, _, home) = on_file();
    window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    for typed in [" ".into(), home.path().join(".ron")] {
        window.fill_in("Path", typed.to_str().unwrap());
        assert!(window.shows("Type a name"), "{typed:?}");
    }
}

#[test]
fn a_change_on_disk_is_taken_up_if_nothing_is_unsaved() {
    let (mut window, path, _home) = on_file();
    change_on_disk(&path);
    window.wait_until(|window| window.world().physics().stiffness == 3000.0);
    assert!(!window.app().document.is_unsaved());
}

#[test]
fn a_change_on_disk_is_never_overwritten_unasked() {
    let (mut window, path, _home) = on_file();
    window.fill_in("Gravity value", "500");
    change_on_disk(&path);
    window.wait_until(|window| window.shows("has changed on disk"));
    window.wait(0.1);
    window.click("Keep mine");
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(Preset::load(&path).unwrap().physics.stiffness, 3000.0);
    window.click("Replace");
    assert_eq!(Preset::load(&path).unwrap(), *window.preset());
}

#[test]
fn after_a_kill_the_next_start_offers_the_unsaved_work_back() {
    let (mut window, path, home) = on_file();
    let start = || Window::start(None, Window::quiet_settings(), Some(home.path()));
    window.fill_in("Gravity value", "500");
    window.chord(Modifiers::COMMAND, Key::P);
    window.wait(1.2);
    let content = window.app().document.content().clone();
    assert!(!start().shows("Restore"), "the work of a window that is still open was offered");
    drop(window);

    let mut window = start();
    window.wait(0.1);
    window.click("Restore");
    assert_eq!((window.app().document.content(), window.app().document.file()), (&content, Some(&*path)));
    window.chord(Modifiers::COMMAND, Key::Q);
    window.click("Don’t save");
    drop(window);
    assert!(!start().shows("Restore"));
}

#[test]
fn the_unsaved_work_of_every_killed_window_is_offered() {
    let home = tempfile::tempdir().unwrap();
    let start = || Window::start(None, Window::quiet_settings(), Some(home.path()));
    let mut killed = [start(), start()];
    for (window, gravity) in killed.iter_mut().zip(["400", "500"]) {
        window.fill_in("Gravity value", gravity);
    }
    drop(killed);

    let mut window = start();
    window.wait(0.1);
    assert!(window.shows("Gravity 400") && window.shows("Gravity 500"));
    window.click("Restore");
    assert_eq!(window.preset().physics.gravity, 500.0);
    for (answer, gravity) in [("Cancel", 500.0), ("Don’t save", 400.0)] {
        ["File", "Restore unsaved work…", "Restore", answer].into_iter().for_each(|name| window.click(name));
        assert_eq!(window.preset().physics.gravity, gravity);
    }
}

#[test]
fn a_draft_that_cannot_be_written_is_reported_once_and_tried_again() {
    let (mut window, _, home) = on_file();
    let in_the_way = home.path().join("drafts");
    fs::write(&in_the_way, "a file where the folder would be").unwrap();
    window.fill_in("Gravity value", "400");
    assert!(window.shows("would not survive a crash"));
    window.click("Dismiss");
    window.fill_in("Gravity value", "500");
    window.wait(3.5);
    assert!(!window.shows("would not survive a crash"));

    fs::remove_file(in_the_way).unwrap();
    window.wait(3.5);
    drop(window);
    let mut window = Window::start(None, Window::quiet_settings(), Some(home.path()));
    window.wait(0.1);
    window.click("Restore");
    assert_eq!(window.preset().physics.gravity, 500.0);
}

#[test]
fn a_plot_is_saved_as_csv_and_as_svg() {
    let (mut window, _, home) = on_file();
    for (item, file, holds) in [("Save as CSV…", "lengths.csv", "Equilibrium"), ("Save as SVG…", "lengths.svg", "<svg")]
    {
        window.click("Save Length of each spring");
        window.click(item);
        window.fill_in("Path", home.path().join(file).to_str().unwrap());
        assert!(fs::read_to_string(home.path().join(file)).unwrap().contains(holds));
    }
}

#[test]
fn the_next_start_exports_for_the_same_engine() {
    let mut window = Window::on(Preset::default());
    window.chord(Modifiers::COMMAND, Key::Num5);
    window.click("Export for");
    window.click("Godot");
    let next_start = Window::start(None, window.app().view.settings.clone(), None);
    assert_eq!(next_start.app().export.target(), crate::export::Target::Godot);
}
