//! Undo and Redo put back what was on the canvas.

use super::keeping::places_in;
use super::rig_tools::workshop;
use super::*;

/// Makes an edit in a paused window, plays on, and goes back and forth over the edit.
#[track_caller]
fn assert_undone_and_redone(window: &mut Window, edit: impl FnOnce(&mut Window)) {
    let canvas = |window: &Window| (places_in(window.world()), window.torn_links(), window.world().time());
    let before = canvas(window);
    edit(window);
    window.play_for(0.5);
    let after = canvas(window);
    assert!(window.app().document.is_unsaved() && after.0 != before.0);
    for _ in 0..2 {
        window.undo();
        assert_eq!(canvas(window), before);
        window.redo();
        assert_eq!(canvas(window), after);
    }
}

#[test]
fn a_fallen_body_comes_back_to_where_it_lay() {
    let nudge = |window: &mut Window| window.drag(&[(-100.0, 270.0), (-80.0, 250.0)]);
    let delete = |window: &mut Window| {
        window.drag(&[(-100.0, 270.0)]);
        window.key(Key::Delete);
    };
    for edit in [nudge, delete] {
        let mut window = workshop();
        window.play_for(2.0);
        window.key(Key::V);
        assert_undone_and_redone(&mut window, edit);
    }
}

#[test]
fn a_cut_rope_that_is_moved_stays_cut() {
    let mut window = Window::on(hanging());
    window.key(Key::C);
    window.drag(&[(-40.0, 150.0), (40.0, 150.0)]);
    window.key(Key::Space);
    window.key(Key::V);
    assert_undone_and_redone(&mut window, |window| window.drag(&[(0.0, 70.0), (-50.0, 60.0)]));
    assert_eq!(window.torn_links(), [7]);
}

#[test]
fn a_rope_that_a_slider_tore_is_whole_again_after_undo_or_escape() {
    let mut preset = hanging();
    (preset.physics.node_mass, preset.physics.stiffness) = (0.4, 500.0);
    let mut window = Window::on(preset);
    window.hold_slider("Tear distance", 0.9, 0.1);
    assert!(!window.torn_links().is_empty());
    window.key(Key::Escape);
    window.let_go();
    assert!(window.torn_links().is_empty());
    window.key(Key::Space);
    assert_undone_and_redone(&mut window, |window| window.slide("Tear distance", 0.1));
    assert!(!window.torn_links().is_empty());
}

#[test]
fn a_long_row_of_edits_is_undone_moment_by_moment_and_plays_on_as_it_would_have() {
    let mut window = Window::on(hanging());
    window.drag(&[(0.0, 200.0), (-150.0, 100.0)]);
    window.key(Key::Space);
    let mut seen = Vec::new();
    for edit in 0..12 {
        seen.push(window.world().clone());
        window.slide("Gravity", 0.4 + 0.04 * edit as f32);
        window.play_for(0.1);
    }
    for world in seen.iter().rev() {
        window.undo();
        assert_eq!(window.world().hash(), world.hash());
    }
    window.play_for(0.7);
    while seen[0].steps() < window.world().steps() {
        seen[0].step().unwrap();
    }
    assert_eq!(window.world().hash(), seen[0].hash());
}

#[test]
fn undoing_what_the_simulation_does_not_feel_leaves_it_running() {
    let mut window = Window::on(hanging());
    window.click("Scene");
    window.fill_in("Preset’s name", "Other");
    window.wait(0.5);
    let time = window.world().time();
    window.undo();
    assert!(window.preset().name == "Hanging" && window.world().time() > time);
}
