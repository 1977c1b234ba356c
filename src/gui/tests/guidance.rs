//! What a newcomer meets: new things work as they are, and the window says what it did or why it did not.

use super::rig_tools::workshop;
use super::*;
use crate::scene::{Obstacle, Player, Shape};

#[test]
fn a_new_player_stands_on_a_body_and_rides_a_rope() {
    let mut window = workshop();
    window.play_for(1.0);
    window.key(Key::U);
    window.drag(&[(-100.0, 210.0)]);
    window.play_for(2.0);
    // The crate is 60 px high, and the player 40.
    assert_near(window.world().player().unwrap().position, (-100.0, 220.0), 1.0);
    window.drag(&[(25.0, 100.0)]);
    window.chord(Modifiers::SHIFT, Key::H);
    assert!(window.world().player().unwrap().rides);
}

#[test]
fn a_player_with_no_mass_says_why_it_cannot_hold_a_rope() {
    let mut preset = hanging();
    preset.scene.player = Some(Player::default());
    let mut window = Window::on(preset);
    window.chord(Modifiers::SHIFT, Key::H);
    assert!(window.shows("needs a mass"));
}

#[test]
fn a_load_that_is_too_heavy_points_to_stiffness_and_the_offered_value_holds_it() {
    let mut preset = hanging();
    preset.physics.spring_damping = 2000.0;
    let mut window = Window::on(preset);
    window.key(Key::W);
    window.drag(&[(0.0, 200.0)]);
    assert!(window.scene().weights[1].holds.is_some() && !window.shows("More Stiffness"));
    window.fill_in("Weight", "70");
    window.wait(2.0);
    // 687 N on links of 2,000 N/m and 0.2 m.
    assert!(window.tail().y > 280.0 && window.shows("70 kg stretches rope 0 by 172%"));
    let stretched = window.preset().clone();
    window.click("Stiffen the rope");
    window.wait(3.0);
    assert!(!window.shows("More Stiffness"));
    assert_near(window.tail(), (0.0, 204.0), 1.0);

    window.undo();
    window.click("Leave it");
    assert!(!window.shows("More Stiffness"));
    window.replace(stretched);
    assert!(!window.shows("More Stiffness"), "a preset that is opened so is meant so");
}

#[test]
fn a_whole_rope_value_is_refused_or_says_what_it_replaced() {
    let mut preset = hanging();
    preset.set_text("ropes.0.material", "hemp").unwrap();
    let mut window = Window::on(preset.clone());
    window.click("Whole rope and material");
    for (field, typed, why) in [
        ("Total mass value", "-5", "Total mass is -5, but must be"),
        ("under a load of", "-5", "Under a load of is “-5”, but must be"),
        ("Length value", "0", "Length is 0, but must be above 0"),
    ] {
        window.fill_in(field, typed);
        assert!(window.shows(why), "{field}");
        assert_eq!(*window.preset(), preset);
    }
    assert_eq!(window.app().view.settings.stretch_load, Settings::default().stretch_load);
    window.fill_in("Diameter value", "14");
    assert!(!window.shows("replaced"));

    preset.physics.tear_force = Some(500.0);
    window.replace(preset);
    window.fill_in("Diameter value", "16");
    assert!(window.shows("replaced your Tear force (was 500 N)."));
}

#[test]
fn fit_leaves_out_what_has_fallen_away_but_not_what_hangs_far_down() {
    let in_view = |window: &mut Window| {
        window.wait(4.0);
        window.key(Key::F);
        window.app().view.camera.last_projection().area()
    };
    let mut preset = hanging();
    preset.scene.walls.floor = None;
    let mut window = Window::on(preset.clone());
    window.key(Key::C);
    window.drag(&[(-40.0, 150.0), (40.0, 150.0)]);
    let area = in_view(&mut window);
    assert!(window.tail().y > 2000.0 && area.min.y < 0.0 && (140.0..400.0).contains(&area.max.y), "{area:?}");

    (preset.physics.stiffness, preset.physics.air_friction) = (3.0, 0.2);
    window.replace(preset);
    let area = in_view(&mut window);
    assert!(window.tail().y > 1000.0 && area.max.y > window.tail().y, "{area:?}");
}

#[test]
fn a_straight_rope_that_is_tied_to_its_own_middle_closes() {
    for (stiffness, gravity) in [(2e3, 981.0), (1e6, 981.0), (1e4, 0.0)] {
        let mut preset = hanging();
        (preset.physics.stiffness, preset.physics.gravity) = (stiffness, gravity);
        let mut window = Window::on(preset);
        window.key(Key::Space);
        window.key(Key::R);
        window.key(Key::J);
        window.drag(&[(0.0, 200.0), (0.0, 100.0)]);
        window.play_for(2.0);
        let [a, b] = window.world().attachments().next().unwrap().positions;
        assert_near(a, b, 0.5);
        assert!(window.rope().links().all(|link| link.length > 18.0), "it makes a loop, and is not crushed");
    }
}

#[test]
fn a_stroke_that_dips_into_a_platform_is_laid_on_top_of_it() {
    let mut preset = hanging();
    preset.scene.obstacles.push(Obstacle::new(Shape::Rect { size: Vec2::new(240.0, 80.0) }, (170.0, 220.0)));
    let mut window = Window::on(preset);
    window.key(Key::Space);
    window.key(Key::D);
    window.drag(&[(60.0, 120.0), (120.0, 200.0), (220.0, 200.0), (280.0, 120.0)]);
    let lowest = window.world().ropes().nth(1).unwrap().nodes().map(|node| node.position.y).fold(0.0, f64::max);
    assert!((lowest - 178.0).abs() < 0.1, "{lowest}");
}
