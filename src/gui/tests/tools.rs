//! The tools that play with the running scene.

use super::*;
use crate::scene::{NodeRef, Player};

#[test]
fn a_rope_is_dragged_and_thrown_at_the_pointers_speed() {
    let mut preset = hanging();
    (preset.physics.stiffness, preset.physics.gravity, preset.physics.air_friction) = (1e-3, 0.0, 0.0);
    let mut window = Window::on(preset);
    window.hold(&[(8.0, 200.0), (-92.0, 200.0)]);
    // It has been drawn in from 8 px away, and is not shown a frame behind.
    assert_near(window.rope().points().last().unwrap(), (-92.0, 200.0), 0.1);
    let end = window.on_screen((-97.0, 200.0));
    window.0.input_mut().events.push(Event::PointerMoved(end));
    window.button(end, false);
    window.wait(0.1);
    assert_near(window.rope().node(10).unwrap().velocity, (-300.0, 0.0), 3.0);
}

#[test]
fn a_rope_is_hooked_on_an_anchor_and_released_by_an_empty_hand() {
    let mut window = Window::on(hanging());
    window.drag(&[(0.0, 200.0), (150.0, 60.0)]);
    window.wait(1.0);
    assert_near(window.tail(), (150.0, 60.0), 1e-6);
    window.drag(&[(220.0, 20.0), (140.0, 66.0)]);
    window.wait(0.5);
    assert!(window.tail().y > 100.0);
}

#[test]
fn a_weight_is_picked_up_and_dropped() {
    let mut window = Window::on(hanging());
    let holds = |window: &Window| window.world().weights().next().unwrap().holds.map(|at| at.node);
    window.drag(&[(-120.0, 288.0), (-120.0, 250.0), (-120.0, 250.0)]);
    assert!(window.world().weights().next().unwrap().position.y < 260.0, "a loose weight can be dragged");
    window.wait(1.5);
    window.drag(&[(0.0, 200.0), (-120.0, 285.0), (-60.0, 190.0)]);
    assert_eq!(holds(&window), Some(10));
    window.key(Key::Q);
    assert_eq!(holds(&window), None);
    window.undo();
    assert_eq!(holds(&window), Some(10));
}

#[test]
fn scissors_cut_with_a_stroke_or_a_click_and_a_cut_is_undone_in_turn_with_edits() {
    let mut window = Window::on(hanging());
    window.key(Key::C);
    window.drag(&[(-40.0, 150.0), (40.0, 150.0)]);
    window.slide("Bounce", 0.1);
    window.drag(&[(6.0, 51.0)]);
    window.wait(0.1);
    assert_eq!(window.torn_links(), [2, 7]);
    window.undo();
    assert_eq!(window.torn_links(), [7]);
    window.undo();
    assert_eq!((window.torn_links(), window.preset().physics.bounce_percent), (vec![7], 50.0));
    window.undo();
    assert!(window.torn_links().is_empty());
    window.redo();
    assert_eq!(window.torn_links(), [7]);
}

#[test]
fn hooks_and_cuts_are_kept_in_the_preset_on_request() {
    let mut window = Window::on(hanging());
    window.drag(&[(0.0, 200.0), (150.0, 60.0)]);
    window.wait(1.0);
    window.key(Key::C);
    let [a, b] = [2, 3].map(|node| window.rope().node(node).unwrap().position);
    window.drag(&[a.lerp(b, 0.5).into()]);
    window.wait(0.1);
    let cut = window.torn_links();
    assert!(cut.len() == 1 && !window.app().document.is_unsaved());
    window.click("Keep in the preset");
    let reopened = Preset::from_ron(&window.app().document.to_ron()).unwrap();
    assert_eq!((&reopened.scene.ropes[0].breaks, reopened.scene.anchors[1].holds), (&cut, Some(NodeRef::new(0, 10))));
    window.undo();
    assert_eq!((window.preset(), window.torn_links()), (&hanging(), cut));
    window.undo();
    assert!(window.torn_links().is_empty());
}

#[test]
fn a_pluck_sends_the_rope_sideways_where_it_is_clicked() {
    let mut window = Window::on(hanging());
    window.key(Key::P);
    window.drag(&[(0.0, 100.0)]);
    let speed = |node| window.rope().node(node).unwrap().velocity.x.abs();
    assert!(speed(5) > 200.0 && speed(10) < 20.0, "{} and {}", speed(5), speed(10));
}

#[test]
fn reeling_shortens_the_rope_until_the_button_is_let_go() {
    let mut window = Window::on(hanging());
    window.key(Key::E);
    window.hold(&[(60.0, 150.0), (60.0, 125.0)]);
    let rest = |window: &Window| window.rope().links().map(|link| link.rest_length).sum::<f64>();
    window.wait(0.1);
    let before = rest(&window);
    window.wait(1.0);
    assert!((before - rest(&window) - 50.0).abs() < 1.0, "2 px/s for each of 25 px");
    window.let_go();
    let after = rest(&window);
    window.wait(0.5);
    assert_eq!(rest(&window), after);
}

#[test]
fn a_tied_head_follows_the_pointer_with_no_button_held() {
    let mut window = Window::on(hanging());
    let head = |window: &Window| window.rope().node(0).unwrap().position;
    window.key(Key::T);
    window.drag(&[(10.0, 0.0)]);
    window.send(Event::PointerMoved(window.on_screen((-80.0, 30.0))));
    window.wait(0.5);
    assert_near(head(&window), (-80.0, 30.0), 0.1);
    window.drag(&[(-80.0, 30.0)]);
    window.wait(0.5);
    assert!(head(&window).y > 80.0);
}

#[test]
fn gravity_is_off_while_its_key_is_held() {
    let mut preset = hanging();
    (preset.scene.anchors, preset.scene.walls.floor, preset.physics.air_friction) = (Vec::new(), None, 0.0);
    let mut window = Window::on(preset);
    let gain = |window: &mut Window| {
        window.wait(0.1);
        let before = window.rope().node(0).unwrap().velocity.y;
        window.wait(0.5);
        window.rope().node(0).unwrap().velocity.y - before
    };
    window.0.key_down(Key::Z);
    assert!(gain(&mut window).abs() < 1.0);
    window.0.key_up(Key::Z);
    assert!((gain(&mut window) - 490.5).abs() < 5.0);
}

#[test]
fn the_arrow_keys_steer_the_player_or_else_scroll() {
    let mut window = Window::on(hanging());
    let before = window.on_screen(Vec2::ZERO);
    window.hold_key(Key::ArrowRight, 0.5);
    assert!(window.on_screen(Vec2::ZERO).x < before.x - 300.0);

    let mut preset = hanging();
    preset.scene.player = Some(Player { at: Vec2::new(50.0, 150.0), ..Player::default() });
    window.replace(preset);
    window.hold_key(Key::ArrowRight, 0.5);
    assert_near(window.world().player().unwrap().position, (170.0, 150.0), 10.0);
    assert_eq!(window.on_screen(Vec2::ZERO), before);
}
