//! The picture behind the scene.

use eframe::egui::Shape as Paint;

use super::*;

/// Where each textured rectangle of the last frame is, other than text.
fn pictures(window: &Window) -> Vec<eframe::egui::Rect> {
    let shapes = window.0.output().shapes.iter();
    let picture = |shape: &Paint| match shape {
        Paint::Mesh(mesh) if mesh.texture_id != Default::default() => Some(mesh.calc_bounds()),
        _ => None,
    };
    shapes.filter_map(|clipped| picture(&clipped.shape)).collect()
}

#[test]
fn a_backdrop_is_chosen_placed_and_found_again_after_its_folder_has_moved() {
    let root = tempfile::tempdir().unwrap();
    let game = root.path().join("game");
    ["art", "ropes"].into_iter().for_each(|folder| std::fs::create_dir_all(game.join(folder)).unwrap());
    // Sixteen bits of white are the most that a sum of pixels can come to.
    image::ImageBuffer::from_pixel(640, 360, image::Rgba([u16::MAX; 4])).save(game.join("art/level.png")).unwrap();
    let mut window = Window::on(hanging());
    window.click("Scene");
    window.click("Choose a backdrop");
    window.fill_in("Path", game.join("art/level.png").to_str().unwrap());
    window.fill_in("Top left x", "-300");
    window.fill_in("One pixel is", "2");
    window.chord(Modifiers::COMMAND, Key::S);
    window.fill_in("Path", game.join("ropes/vine.ron").to_str().unwrap());

    let mut plain = World::new(&hanging()).unwrap();
    while plain.time() < window.world().time() - 1e-9 {
        plain.step().unwrap();
    }
    assert!(plain.ropes().next().unwrap().nodes().eq(window.rope().nodes()), "it changed the simulation");

    drop(window);
    let moved = root.path().join("moved");
    std::fs::rename(game, &moved).unwrap();
    let mut window = Window::start(Some(Start::File(moved.join("ropes/vine.ron"))), Window::quiet_settings(), None);
    window.wait(0.1);
    assert_eq!((window.preset().version, &*window.scene().backdrop.as_ref().unwrap().path), (3, "../art/level.png"));
    let [drawn] = pictures(&window)[..] else { panic!("there is not one picture") };
    assert!(drawn.min.distance(window.on_screen((-300.0, 0.0))) < 1.0);
    assert!(drawn.max.distance(window.on_screen((980.0, 720.0))) < 1.0);
}

#[test]
fn a_missing_backdrop_is_reported_and_stays_in_the_preset() {
    let mut preset = hanging();
    preset.scene.backdrop = Some(crate::Backdrop::new("no-such-level.png"));
    let mut window = Window::on(preset.clone());
    window.wait(0.1);
    assert!(window.shows("no-such-level.png as a picture: there is no such file"));
    assert_eq!((window.preset(), pictures(&window)), (&preset, vec![]));
}
