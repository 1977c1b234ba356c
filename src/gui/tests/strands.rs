//! Ropes that keep a shape: drawing one, turning and mirroring its root, and keeping it.

use super::keeping::nodes_of;
use super::*;
use crate::gui::canvas::Clamp;
use crate::gui::figure::Figure;
use crate::scene::Rest;

const CURL: [(f64, f64); 5] = [(-200.0, 150.0), (-140.0, 150.0), (-100.0, 110.0), (-110.0, 60.0), (-150.0, 60.0)];

/// An arc that sets off to the right, and ends 60 px right of its root and 60 px above it.
pub fn curl() -> Preset {
    let text = "(physics: (shape_hz: 12, shape_damping: 1), scene: (view: (min: (-200, -150), max: (200, 150)),
        ropes: [(path: [(0, 0), (30, 0), (52, -12), (60, -35), (60, -60)], rest: Drawn)],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0), clamps: true)]))";
    Preset::from_ron(text).unwrap()
}

impl Window {
    fn tip_of(&self, rope: usize) -> Vec2 {
        self.world().ropes().nth(rope).unwrap().nodes().last().unwrap().position
    }

    /// Where the handles that turn and mirror the selection are.
    fn clamp_handles(&self) -> [(f64, f64); 2] {
        let (app, figure) = (self.app(), Figure::of(self.world()));
        let clamp = Clamp::of(app.view.selection.unwrap(), &figure, app.document.content()).unwrap();
        let zoom = app.view.camera.last_projection().zoom;
        [clamp.turn_handle(zoom), clamp.mirror_handle(zoom)].map(|at| (at.x, at.y))
    }
}

#[test]
fn a_drawn_curl_stays_and_comes_back_after_a_tug_where_a_limp_rope_falls() {
    for (modifiers, key, stays) in [(Modifiers::SHIFT, Key::C, true), (Modifiers::NONE, Key::D, false)] {
        let mut window = Window::on(hanging());
        window.chord(modifiers, key);
        window.drag(&CURL);
        window.wait(1.5);
        // It is 210 px long, and may sag by 3% of that.
        assert_eq!(window.tip_of(1).distance(CURL[4].into()) < 6.0, stays, "{:?}", window.tip_of(1));
        if stays {
            let tip = window.tip_of(1);
            window.key(Key::G);
            window.drag(&[(tip.x, tip.y), (-60.0, 220.0), (-60.0, 220.0)]);
            window.wait(2.0);
            assert_near(window.tip_of(1), tip, 0.5);
            window.undo();
        }
        window.undo();
        assert_eq!(*window.preset(), hanging());
    }
}

#[test]
fn a_rope_that_is_made_drawn_in_the_inspector_holds_its_shape() {
    let mut window = Window::on(hanging());
    window.key(Key::D);
    window.drag(&CURL);
    assert!(!window.shows("Shape value"));
    window.click("Drawn");
    window.wait(2.5);
    assert_near(window.tip_of(1), CURL[4], 12.0);
    window.fill_in("Shape value", "9");
    assert_eq!((window.scene().ropes[1].rest, window.scene().ropes[1].physics.shape_hz), (Rest::Drawn, Some(9.0)));
}

#[test]
fn the_handles_of_a_clamp_turn_and_mirror_its_rope_from_either_selection() {
    for item in [Item::Anchor(0), Item::Rope(0)] {
        let mut window = Window::on(curl());
        window.key(Key::V);
        window.select(item);
        let [(x, y), _] = window.clamp_handles();
        window.drag(&[(x, y), (-y, x)]);
        window.wait(1.0);
        assert_eq!(window.scene().anchors[0].angle, 90.0);
        assert_near(window.tail(), (60.0, 60.0), 1.0);

        window.drag(&[window.clamp_handles()[1]]);
        window.wait(1.0);
        assert_near(window.tail(), (-60.0, 60.0), 1.0);
        window.key(Key::R);
        assert_near(window.tail(), (-60.0, 60.0), 1.0);
        assert_eq!(window.scene().ropes, curl().scene.ropes);
        (0..2).for_each(|_| window.undo());
        assert_eq!(*window.preset(), curl());
    }
}

#[test]
fn a_point_of_a_turned_rope_follows_the_pointer() {
    let mut preset = curl();
    (preset.scene.anchors[0].angle, preset.scene.anchors[0].mirrored) = (90.0, true);
    let mut window = Window::on(preset);
    window.key(Key::V);
    window.select(Item::Rope(0));
    window.drag(&[(60.0, -60.0), (90.0, -80.0)]);
    window.wait(1.0);
    assert_near(window.tail(), (90.0, -80.0), 1.5);
}

#[test]
fn only_an_anchor_that_holds_a_rope_has_the_fields_of_a_clamp() {
    let mut window = Window::on(hanging());
    window.key(Key::V);
    window.select(Item::Anchor(1));
    window.wait(0.1);
    assert!(!window.shows("Clamps"));
    window.select(Item::Anchor(0));
    window.wait(0.1);
    assert!(!window.shows("Mirrored"));
    window.click("Clamps");
    assert!(window.shows("Mirrored") && window.shows("A limp rope folds"));
}

#[test]
fn keeping_a_sagging_strand_leaves_its_shape_and_keeps_how_its_root_has_turned() {
    let mut preset = curl();
    preset.physics.shape_hz = 2.0;
    preset.scene.anchors[0].driver = Some("All([Spin(rate: 90), Velocity(velocity: (20, 0))])".parse().unwrap());
    let mut window = Window::on(preset);
    window.wait(1.0);
    window.key(Key::Space);
    let time = window.world().time();
    window.key(Key::K);
    let (path, anchor) = (&window.scene().ropes[0].path, &window.scene().anchors[0]);
    assert!((anchor.angle - 90.0 * time).abs() < 0.01);
    for (&now, &drawn) in path.iter().zip(&curl().scene.ropes[0].path) {
        assert_near(now, drawn + Vec2::new(20.0 * time, 0.0), 0.02);
    }
}

#[test]
fn keeping_a_limp_rope_on_a_turned_anchor_does_not_turn_it_twice() {
    let mut preset = hanging();
    (preset.scene.anchors[0].angle, preset.scene.anchors[0].mirrored) = (60.0, true);
    let mut window = Window::on(preset);
    window.wait(0.3);
    window.key(Key::Space);
    let before = window.tail();
    window.key(Key::K);
    assert_near(window.tail(), before, 0.02);
}

#[test]
fn a_rewound_run_in_gusts_and_water_repeats_itself() {
    let mut preset = curl();
    (preset.physics.shape_hz, preset.physics.gust) = (1.0, 400.0);
    let pool = crate::scene::Zone::new(crate::scene::Shape::Circle { radius: 40.0 }, (60.0, -20.0));
    preset.scene.zones.push(crate::scene::Zone { density: 1.0, drag: 3.0, ..pool });
    let mut window = Window::on(preset);
    window.wait(1.5);
    window.key(Key::Space);
    let (time, nodes) = (window.world().time(), nodes_of(window.world()));
    for to in [0.4, time] {
        window.0.state_mut().requests.push(crate::gui::request::Request::Seek(to));
        window.wait(0.1);
        assert_eq!(nodes_of(window.world()) == nodes, to == time);
    }
}

#[test]
fn a_parameter_appears_once_it_can_act() {
    let mut window = Window::on(hanging());
    window.0.set_size([1440.0, 1600.0].into());
    window.wait(0.1);
    window.click("Strand");
    for (cause, value, row) in [("Shape value", "2", "Shape damping value"), ("Gust value", "50", "Gust size value")] {
        assert!(!window.shows(row), "{row}");
        window.fill_in(cause, value);
        assert!(window.shows(row), "{row}");
    }
    assert!(!window.shows("Winch force") && !window.shows("Density"));
    window.click("Spool");
    assert!(window.shows("Winch force"));
    // One that has been changed stays, so that it can be put back.
    window.fill_in("Gust size value", "80");
    window.fill_in("Gust value", "0");
    assert!(window.shows("Reset Gust size") && !window.shows("Gust time"));
}

#[test]
fn a_strand_keeps_its_shape_through_a_new_node_count_and_is_scaled_by_a_new_length() {
    let mut window = Window::on(curl());
    window.click("Double the links");
    window.wait(0.5);
    assert_eq!(window.rope().node_count(), 9);
    assert_near(window.tail(), (60.0, -60.0), 1.0);
    window.click("Whole rope and material");
    let length = crate::scene::length_of(&curl().scene.ropes[0].path);
    window.fill_in("Length value", &(2.0 * length).to_string());
    window.wait(0.5);
    assert_near(window.tail(), (120.0, -120.0), 2.0);
}

#[test]
fn a_strand_that_is_drawn_from_the_character_is_mirrored_when_that_turns() {
    let mut preset = Preset::built_in("ponytail").unwrap();
    (preset.take, preset.scene.ropes, preset.scene.anchors) = (None, Vec::new(), Vec::new());
    let mut window = Window::on(preset);
    window.wait(0.2);
    let from_player = |window: &Window| window.tail() - window.world().player().unwrap().position;
    window.chord(Modifiers::SHIFT, Key::C);
    window.drag(&[(-51.0, -16.0), (-60.0, -22.0), (-68.0, -16.0)]);
    window.wait(1.0);
    assert_near(from_player(&window), (-20.0, -6.0), 1.5);
    window.hold_key(Key::ArrowLeft, 0.1);
    window.wait(1.5);
    assert_near(from_player(&window), (20.0, -6.0), 1.5);
}

#[test]
fn a_worn_strand_is_edited_as_it_is_shown_while_the_character_faces_left() {
    let mut preset = Preset::built_in("ponytail").unwrap();
    (preset.take, preset.scene.ropes, preset.scene.anchors) = (None, Vec::new(), Vec::new());
    let mut window = Window::on(preset);
    window.wait(0.2);
    window.chord(Modifiers::SHIFT, Key::C);
    window.drag(&[(-51.0, -16.0), (-60.0, -16.0), (-68.0, -16.0)]);
    window.hold_key(Key::ArrowLeft, 0.1);
    window.wait(1.5);
    window.key(Key::Space);
    window.key(Key::V);
    let root = |window: &Window| window.world().anchors().next().unwrap().point;
    let span = |window: &Window| window.scene().ropes[0].path.last().map(|&end| end - window.scene().ropes[0].path[0]);
    let drag = |window: &mut Window, from: Vec2, by: Vec2| window.drag(&[from.into(), (from + by).into()]);

    window.select(Item::Rope(0));
    let before = span(&window).unwrap();
    let tip = root(&window) + before.mirrored();
    drag(&mut window, tip, Vec2::new(4.0, -3.0));
    assert_near(span(&window).unwrap() - before, (-4.0, -3.0), 0.5);

    window.select(Item::Anchor(0));
    let before = root(&window);
    drag(&mut window, before, Vec2::new(-3.0, 0.0));
    assert_near(root(&window) - before, (-3.0, 0.0), 0.5);
}
