//! The player's sprite and the strands on it, and Rescale to my game.

use eframe::egui::Shape as Paint;

use super::*;
use crate::scene::Animation;

const FIELD: &str =
    "(physics: (spring_equilibrium: 3, node_mass: 0.002, radius: 1, shape_hz: 4), scene: (walls: (floor: 10),
    player: (size: (10, 20), speed: 60, jump: 200, mass: 70), view: (min: (-90, -60), max: (90, 20))))";

impl Window {
    fn menu(&mut self, menu: &'static str, item: &'static str) {
        self.click(menu);
        self.0.get_by_label_contains(item).click();
        self.0.run_steps(3);
    }

    /// The corners on screen of the sprite's frame that are its own top left and bottom right.
    fn drawn_sprite(&self) -> Option<[Pos2; 2]> {
        let canvas = self.app().view.camera.last_projection().rect;
        self.0.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Paint::Mesh(mesh) if mesh.texture_id != Default::default() && canvas.contains(mesh.vertices[0].pos) => {
                Some([mesh.vertices[0].pos, mesh.vertices[3].pos])
            }
            _ => None,
        })
    }

    /// From the player's centre to each end of the rope, as they are drawn.
    fn strand(&self) -> [Vec2; 2] {
        [self.rope().points().next(), self.rope().points().last()]
            .map(|it| it.unwrap() - self.world().player().unwrap().point)
    }
}

/// The built-in character, which has run to the left, with a strand drawn from the back of its head.
fn with_a_strand() -> Window {
    let mut window = Window::on(Preset::from_ron(FIELD).unwrap());
    window.menu("Build", "Use the built-in character");
    window.hold_key(Key::ArrowLeft, 0.5);
    window.wait(0.2);
    window.key(Key::Space);
    window.key(Key::D);
    let Vec2 { x, y } = window.world().player().unwrap().point;
    window.drag(&[(x + 4.0, y - 8.0), (x + 16.0, y - 8.0)]);
    window
}

#[test]
fn a_rope_that_is_drawn_from_the_sprite_is_rooted_on_it_and_turns_with_it() {
    let mut window = with_a_strand();
    let [root, tip] = window.strand();
    assert_near(root, (4.0, -8.0), 1.0);
    assert_near(tip, (16.0, -8.0), 1.0);
    let [from, to] = window.drawn_sprite().unwrap();
    assert!(from.x > to.x, "it faces left");
    let roots = &window.scene().anchors[0].on_sprite;
    assert_eq!((roots.len(), roots[1] - roots[0]), (12, Vec2::new(0.0, 1.0)), "the root bobs with the head");

    window.key(Key::Space);
    window.hold_key(Key::ArrowRight, 0.3);
    window.wait(1.0);
    let ([root, tip], [from, to]) = (window.strand(), window.drawn_sprite().unwrap());
    assert!(from.x < to.x && tip.x < root.x - 5.0 && root.x < -3.0, "{root:?} {tip:?}");
    window.undo();
    assert!(window.scene().ropes.is_empty() && window.scene().anchors.is_empty());
}

#[test]
fn a_strand_stays_on_its_root_through_every_edit() {
    let mut window = with_a_strand();
    let is_on_its_root = |window: &Window| {
        let (scene, [root, tip]) = (window.scene(), window.strand());
        let start = scene.player.as_ref().unwrap().start_of_root(&scene.anchors[0].on_sprite, 1.0).unwrap();
        assert_near(scene.anchors[0].at, start, 1e-6);
        assert_near(scene.ropes[0].path[0], start, 0.02);
        assert!(
            root.length() < 15.0 && (root.distance(tip) - 12.0).abs() < 1.0 && tip.x.abs() > root.x.abs(),
            "{root:?} {tip:?}"
        );
    };
    window.select(Item::Player);
    window.0.run_steps(2);
    window.fill_in("Position x", "40");
    is_on_its_root(&window);

    window.select(Item::Anchor(0));
    window.0.run_steps(2);
    let before = window.scene().anchors[0].on_sprite.clone();
    window.click("Next frame");
    window.fill_in("Root y", "9");
    let mut expected = before.clone();
    expected[1].y = 9.0;
    assert_eq!(window.scene().anchors[0].on_sprite, expected);
    window.click("Previous frame");
    window.click("Root in the frame");
    assert_near(window.scene().anchors[0].on_sprite[0], (8.0, 12.0), 0.0);
    is_on_its_root(&window);
    window.undo();
    window.undo();
    assert_eq!(window.scene().anchors[0].on_sprite, before);

    window.key(Key::K);
    is_on_its_root(&window);
    window.select(Item::Player);
    window.key(Key::Delete);
    assert!(window.scene().player.is_none() && window.scene().anchors[0].on_sprite.is_empty());
}

#[test]
fn a_dash_on_the_keys_is_recorded_and_played_again() {
    let mut window = Window::on(Preset::from_ron(FIELD).unwrap());
    window.chord(Modifiers::COMMAND, Key::R);
    window.key(Key::Slash);
    assert_eq!(window.world().player().unwrap().animation, Animation::Dash);
    window.wait(0.5);
    let reached = window.world().player().unwrap().position;
    window.chord(Modifiers::COMMAND, Key::R);
    window.wait(0.45);
    assert!(reached.x > 20.0);
    assert_near(window.world().player().unwrap().position, reached, 0.1);
}

#[test]
fn an_aseprite_file_is_worn_in_one_edit_and_found_again_after_reopening() {
    let folder = tempfile::tempdir().unwrap();
    let (art, file) = (folder.path().join("hero.aseprite"), folder.path().join("hair.ron"));
    std::fs::write(&art, crate::sheet::tests::hero()).unwrap();
    let mut window = with_a_strand();
    let before = window.preset().clone();
    window.chord(Modifiers::COMMAND, Key::O);
    window.fill_in("Path", art.to_str().unwrap());
    assert_eq!(window.scene().anchors[0].on_sprite[2], Vec2::new(5.0, 4.0), "the strand is on the slice's pivot");
    window.undo();
    assert_eq!(window.preset(), &before);
    window.redo();
    window.fill_in("Run frames", "3-1");
    window.chord(Modifiers::COMMAND, Key::S);
    window.fill_in("Path", file.to_str().unwrap());

    let reopen = || {
        let mut window = Window::start(Some(Start::File(file.clone())), Window::quiet_settings(), None);
        window.wait(0.1);
        window
    };
    let again = reopen();
    let sprite = again.scene().player.as_ref().unwrap().sprite.as_ref().unwrap();
    assert_eq!(
        (again.preset(), &*sprite.path, &sprite.animations.run[..]),
        (window.preset(), "hero.aseprite", &[3, 2, 1][..])
    );
    assert!(again.drawn_sprite().is_some());
    std::fs::remove_file(art).unwrap();
    let without = reopen();
    assert!(without.shows("hero.aseprite as a character: there is no such file") && without.drawn_sprite().is_none());
    assert_eq!(without.preset(), window.preset());
}

#[test]
fn rescaling_takes_every_variant_along_and_is_one_undo() {
    let mut preset = Preset::built_in("grappling-swing").unwrap();
    // One more than can run, so that one waits.
    let variants = (1..=5).map(|n| format!("(name: \"{n}\", physics: (gravity: {}))", 981 * (n + 1)));
    preset.variants =
        Preset::from_ron(&format!("(variants: [{}])", Vec::from_iter(variants).join(","))).unwrap().variants;
    let mut window = Window::on(preset.clone());
    window.menu("Edit", "Rescale to my game");
    window.fill_in("Your gravity", "1");
    assert!(window.shows("step_hz") && window.0.query_by_label("Rescale").is_none());
    window.fill_in("Your gravity", "600");
    window.click("Rescale");

    let whole = window.app().document.content().whole();
    assert_eq!(whole, preset.rescaled(0.32, preset.time_for_gravity(0.32, 600.0).unwrap()).unwrap());
    assert_eq!((window.world().physics().gravity, whole.variants[4].physics.gravity), (600.0, Some(3600.0)));
    let shown_width = |window: &Window| window.app().view.camera.last_projection().area().max.x;
    assert!(window.tail().length() < 100.0 && shown_width(&window) < 300.0);
    window.undo();
    assert_eq!(window.app().document.content().whole(), preset);
    assert!(window.tail().length() > 290.0 && shown_width(&window) > 500.0);
}

#[test]
fn rescaling_leaves_an_imported_level_at_the_games_size() {
    let mut preset = Preset::built_in("grappling-swing").unwrap();
    preset.scene.obstacles[0].preview_only = true;
    let mut window = Window::on(preset.clone());
    window.menu("Edit", "Rescale to my game");
    window.click("Rescale");
    assert_eq!(window.scene().obstacles[0], preset.scene.obstacles[0]);
    assert_eq!(window.scene().obstacles[1].at, Vec2::new(144.0, 108.8));
}
