//! A game's level, the grid, and a recording.

use std::fmt::Write;

use super::files::drop_on;
use super::*;
use crate::analysis::{Progress, record};

/// A room of 30 by 22 tiles with walls all round, in a folder with its tileset's picture.
fn room(folder: &Path) -> std::path::PathBuf {
    let cells = |is_set: fn(i32, i32) -> bool| {
        Vec::from_iter((0..660).map(|i| u8::from(is_set(i % 30, i / 30)).to_string())).join(",")
    };
    let layer = |name: &str, cells: String| {
        format!("<layer name='{name}' width='30' height='22'><data encoding='csv'>{cells}</data></layer>")
    };
    let layers =
        layer("Sky", cells(|x, y| (x, y) == (9, 9))) + &layer("Rock", cells(|x, y| x % 29 == 0 || y % 21 == 0));
    let tileset =
        "<tileset firstgid='1' tilewidth='16' tileheight='16' columns='1'><image source='tiles.png'/></tileset>";
    image::RgbaImage::from_pixel(16, 16, image::Rgba([200; 4])).save(folder.join("tiles.png")).unwrap();
    let map = format!("<map orientation='orthogonal' tilewidth='16' tileheight='16'>{tileset}{layers}</map>");
    std::fs::write(folder.join("room.tmx"), map.replace("name='Rock'", "name='Rock' offsetx='-8'")).unwrap();
    folder.join("room.tmx")
}

/// How many tiles of art the last frame drew.
fn tiles_drawn(window: &Window) -> usize {
    let count = |shape: &eframe::egui::Shape| match shape {
        eframe::egui::Shape::Mesh(mesh) if mesh.texture_id != Default::default() => mesh.vertices.len() / 4,
        _ => 0,
    };
    window.0.output().shapes.iter().map(|clipped| count(&clipped.shape)).sum()
}

#[test]
fn a_dropped_level_is_one_undo_is_replaced_by_the_next_and_has_its_art_after_reopening() {
    let folder = tempfile::tempdir().unwrap();
    let (map, mut window) = (room(folder.path()), Window::on(hanging()));
    drop_on(&mut window, &map);
    window.click("Cancel");
    assert_eq!(window.preset(), &hanging());

    drop_on(&mut window, &map);
    window.click("Delete the scene’s own walls and obstacles");
    window.click("Import");
    let imported = window.preset().clone();
    let level = imported.scene.level.clone().unwrap();
    // At its own place, the left wall would have buried the rope.
    assert!(level.layers == ["Rock"] && level.at.x < -100.0 && level.at.x % 16.0 == 0.0, "{level:?}");
    window.wait(2.0);
    let ball = window.world().weights().next().unwrap().position;
    assert!((ball.y - (level.at.y + 21.0 * 16.0 - 12.0)).abs() < 1.0, "it rests on the level's floor: {ball:?}");
    window.undo();
    assert_eq!((window.preset(), tiles_drawn(&window)), (&hanging(), 0));
    window.redo();

    window.click("Scene");
    window.click("Import the level again");
    window.click("Sky");
    window.click("Import");
    assert_eq!(window.scene().obstacles.len(), imported.scene.obstacles.len() + 1);
    window.chord(Modifiers::COMMAND, Key::S);
    window.fill_in("Path", folder.path().join("a.ron").to_str().unwrap());
    let saved = window.preset().clone();
    let mut window = Window::start(Some(Start::File(folder.path().join("a.ron"))), Window::quiet_settings(), None);
    window.key(Key::F);
    assert_eq!((window.preset(), &*saved.scene.level.as_ref().unwrap().path), (&saved, "room.tmx"));
    assert_eq!(tiles_drawn(&window), 2 * 30 + 2 * 20 + 1);
}

#[test]
fn a_level_that_is_refused_says_why_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (map, mut window) = (room(folder.path()), Window::on(hanging()));
    std::fs::write(&map, std::fs::read_to_string(&map).unwrap().replace("orthogonal", "hexagonal")).unwrap();
    drop_on(&mut window, &map);
    assert!(window.shows("the map is hexagonal") && window.preset() == &hanging());
}

#[test]
fn what_is_drawn_or_moved_snaps_to_the_grid() {
    let mut preset = hanging();
    preset.scene.grid = Some(16.0);
    let mut window = Window::on(preset);
    window.chord(Modifiers::COMMAND, Key::G);
    window.key(Key::B);
    window.drag(&[(67.0, 125.0), (147.0, 163.0)]);
    let drawn = &window.scene().obstacles[0];
    assert_eq!((drawn.at, &drawn.shape), ((104.0, 144.0).into(), &crate::Shape::Rect { size: (80.0, 32.0).into() }));
    window.key(Key::V);
    window.drag(&[(151.0, 61.0), (204.0, 35.0)]);
    assert_eq!(window.scene().anchors[1].at, (208.0, 32.0).into());
}

fn swing(gravity: f64) -> Preset {
    let scene = "ropes: [(path: [(0, 0), (90, 120)])], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]";
    Preset::from_ron(&format!("(physics: (gravity: {gravity}, accuracy: Fast), scene: ({scene}))")).unwrap()
}

#[test]
fn a_recording_is_asked_about_drawn_fitted_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut text = "frame,x,y\n".to_owned();
    for (frame, (_, at)) in record(&swing(1500.0), 2.0, &Progress::new()).unwrap().points.iter().enumerate() {
        writeln!(text, "{frame},{},{}", at.x + 500.0, at.y + 500.0).unwrap();
    }
    std::fs::write(folder.path().join("game.csv"), text).unwrap();
    let mut window = Window::on(swing(981.0));
    drop_on(&mut window, &folder.path().join("game.csv"));
    assert!(window.shows("counts frames"));
    window.click("Frames");
    window.click("Its own");
    window.click("Load");
    window.undo();
    assert_eq!(window.preset(), &swing(981.0));
    window.redo();
    assert!(window.app().view.settings.plots.contains(&crate::gui::view::PlotKind::Position));

    window.click("Find values");
    window.wait_until(|window| window.shows("These values follow it best."));
    window.wait(0.5);
    window.click("Apply");
    assert!((window.preset().physics.gravity - 1500.0).abs() < 1.0);
    window.wait(1.0);
    let recorded = window.scene().recording.as_ref().unwrap().position_at(window.world().time());
    assert_near(window.tail(), recorded.unwrap(), 0.1);
    assert!(!window.shows("Run it again"));
    assert_eq!(&Preset::from_ron(&window.app().document.to_ron()).unwrap(), window.preset());
}

#[test]
fn a_tuning_is_fitted_to_a_variant() {
    let mut preset = swing(981.0);
    let mut damped = preset.clone();
    damped.physics.air_friction = 0.05;
    preset.variants.push(crate::Variant::between("Damped", &preset, &damped));
    let mut window = Window::start(None, Settings { measure_seconds: 2.0, ..Window::quiet_settings() }, None);
    window.replace(preset);
    window.chord(Modifiers::COMMAND, Key::Num4);
    window.click("Aim at");
    window.click("The motion of Damped");
    window.click("Find values");
    window.wait_until(|window| window.shows("These values follow it best."));
    window.wait(0.5);
    window.click("Apply");
    assert!((window.preset().physics.air_friction / 0.05 - 1.0).abs() < 0.001);
}
