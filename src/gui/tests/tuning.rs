//! The sliders, undo and the transport.

use super::*;

/// Soft enough that its weight stretches it by 10.8 px, and damped so that it settles in a moment.
fn soft() -> Preset {
    let mut preset = hanging();
    (preset.physics.stiffness, preset.physics.spring_damping, preset.physics.air_friction) = (500.0, 20.0, 2.0);
    preset
}

/// Where the tail of ten hanging links settles: `N·L + m·g·N(N+1)/2k`.
fn resting_length(window: &Window) -> f64 {
    let physics = window.preset().physics;
    10.0 * physics.spring_equilibrium + physics.node_mass * physics.gravity * 55.0 / physics.stiffness
}

#[test]
fn mass_gravity_and_equilibrium_each_move_the_tail_to_where_hooke_puts_it() {
    for (slider, share) in [("Mass", 0.62), ("Gravity", 0.95), ("Equilibrium", 0.25)] {
        let mut window = Window::on(soft());
        let before = resting_length(&window);
        window.slide(slider, share);
        window.wait(3.0);
        assert!((resting_length(&window) - before).abs() > 10.0, "{slider} hardly moved");
        assert_near(window.tail(), (0.0, resting_length(&window)), 0.5);
    }
}

#[test]
fn friction_sets_the_speed_of_a_fall() {
    let mut preset = hanging();
    (preset.scene.anchors, preset.scene.walls.floor) = (Vec::new(), None);
    let mut window = Window::on(preset);
    window.slide("Friction", 0.75);
    window.wait(1.5);
    let physics = window.preset().physics;
    let terminal = physics.node_mass * physics.gravity / physics.air_friction;
    assert!(physics.air_friction > 0.5);
    assert_near(window.rope().node(0).unwrap().velocity, (0.0, terminal), 0.01 * terminal);
}

#[test]
fn bounce_sets_how_high_a_dropped_rope_rises() {
    for (share, rise) in [(0.0, 0.0), (1.0, 100.0)] {
        let mut preset = hanging();
        preset.scene.ropes[0].path = vec![Vec2::new(0.0, 198.0), Vec2::new(200.0, 198.0)];
        (preset.scene.anchors, preset.physics.air_friction) = (Vec::new(), 0.0);
        let mut window = Window::on(preset);
        window.slide("Bounce", share);
        window.key(Key::R);
        // It falls 1 m in 0.45 s, and is at the top again after as long.
        window.wait(0.9 - window.world().time());
        assert!((298.0 - window.tail().y - rise).abs() < 4.0, "at {:?}", window.tail());
    }
}

#[test]
fn tear_distance_tears_the_rope_and_its_far_end_is_off() {
    let mut preset = soft();
    preset.physics.node_mass = 0.4;
    let mut window = Window::on(preset);
    window.wait(1.0);
    assert!(window.torn_links().is_empty());
    // The top link is 27.8 px long, and the next 27.1.
    window.hold_slider("Tear distance", 0.9, 0.35);
    window.let_go();
    assert_eq!(window.torn_links(), [0]);
    window.slide("Tear distance", 1.0);
    assert_eq!(window.preset().physics.tear_distance, None);
}

#[test]
fn a_change_acts_without_restarting_the_motion() {
    let mut window = Window::on(hanging());
    window.drag(&[(0.0, 200.0), (-150.0, 100.0)]);
    window.key(Key::Space);
    let before: Vec<_> = window.rope().nodes().collect();
    window.slide("Mass", 0.8);
    assert_eq!(window.rope().physics().node_mass, window.preset().physics.node_mass);
    assert_eq!(window.rope().nodes().collect::<Vec<_>>(), before);
}

#[test]
fn a_slider_drag_is_one_undo_step_and_escape_calls_it_off() {
    let mut window = Window::on(hanging());
    window.hold_slider("Gravity", 0.5, 0.9);
    window.let_go();
    let dragged = window.preset().physics.gravity;
    assert!(window.shows("Unsaved"));
    window.hold_slider("Gravity", 0.5, 0.1);
    window.key(Key::Escape);
    window.let_go();
    assert_eq!(window.preset().physics.gravity, dragged);
    window.undo();
    assert_eq!(window.world().physics().gravity, 981.0);
    assert!(!window.shows("Unsaved"));
    window.redo();
    assert_eq!(window.world().physics().gravity, dragged);
}

#[test]
fn a_value_can_be_typed_refused_and_reset() {
    let mut window = Window::on(hanging());
    window.fill_in("Mass value", "123.456789");
    assert_eq!(window.preset().physics.node_mass, 123.456789);
    window.fill_in("Mass value", "1,5");
    assert!(window.shows("decimal comma"));
    assert_eq!(window.preset().physics.node_mass, 123.456789);
    window.click("Reset Mass");
    assert_eq!(window.preset().physics.node_mass, 0.1);
}

#[test]
fn tabbing_through_every_control_changes_no_value() {
    let mut preset = hanging();
    (preset.physics.node_mass, preset.physics.gravity) = (123.456_789_1, -54_321.123);
    preset.scene.walls.floor = Some(300.123_456);
    let mut window = Window::on(preset.clone());
    window.key(Key::Space);
    for sheet in ["Parameters", "Scene"] {
        window.click(sheet);
        (0..130).for_each(|_| window.key(Key::Tab));
    }
    assert_eq!(*window.preset(), preset);
}

#[test]
fn arrow_keys_move_a_focused_slider() {
    let mut window = Window::on(hanging());
    window.0.get_by_role_and_label(Role::Slider, "Bounce").focus();
    window.wait(0.1);
    window.key(Key::ArrowRight);
    assert_eq!(window.preset().physics.bounce_percent, 52.0);
}

#[test]
fn a_rope_can_have_its_own_value() {
    let mut window = Window::on(hanging());
    window.key(Key::V);
    window.drag(&[(0.0, 110.0)]);
    window.click("Tune only this rope");
    window.fill_in("Mass value", "2");
    assert_eq!((window.preset().physics.node_mass, window.rope().physics().node_mass), (0.1, 2.0));
    window.click("Reset Mass");
    assert!(window.scene().ropes[0].physics.is_empty());
}

#[test]
fn rows_that_the_solver_ignores_are_greyed_out() {
    use egui_kittest::kittest::NodeT;
    let mut window = Window::on(hanging());
    let is_grey =
        |window: &Window, name| window.0.get_by_role_and_label(Role::Slider, name).accesskit_node().is_disabled();
    assert!(!is_grey(&window, "Mass") && is_grey(&window, "Follow lag"));
    window.scroll_to("Solver");
    window.click("Solver");
    window.click("Follow");
    assert!(is_grey(&window, "Mass") && !is_grey(&window, "Follow lag"));
}

#[test]
fn classic_is_held_back_before_it_blows_up_and_the_offered_fix_works() {
    let mut window = Window::on(hanging());
    window.scroll_to("Solver");
    window.click("Solver");
    window.click("Classic");
    let time = window.world().time();
    window.wait(0.5);
    assert!(window.shows("Classic is unstable"));
    assert_eq!(window.world().time(), time);
    // k·h²/m is 5.6 at one substep, and falls with the square of their number.
    window.click("Use 3 substeps");
    window.wait(2.0);
    assert!(!window.shows("Classic is unstable") && window.world().time() > time + 1.9);
    assert_near(window.tail(), (0.0, 203.0), 5.0);
}

#[test]
fn paused_and_untouched_it_does_not_repaint_and_a_step_is_one_step() {
    let mut window = Window::on(hanging());
    window.wait(0.2);
    assert!(window.0.ctx.has_requested_repaint());
    window.key(Key::Space);
    window.wait(1.0);
    assert!(!window.0.ctx.has_requested_repaint(), "{:?}", window.0.ctx.repaint_causes());
    let steps = window.world().steps();
    window.click("Step");
    assert_eq!(window.world().steps(), steps + 1);
    window.click("Reset");
    assert_eq!(window.world().steps(), 0);
}

#[test]
fn doubling_the_links_keeps_the_feel() {
    let mut window = Window::on(soft());
    window.wait(2.0);
    let before = window.tail();
    window.click("Double the links");
    window.wait(2.0);
    assert_eq!(window.rope().node_count(), 21);
    assert_near(window.tail(), before, 0.5);
}

#[test]
fn hovering_a_node_on_a_plot_or_on_the_canvas_marks_it_on_both() {
    let mut window = Window::on(hanging());
    let plot = window.0.get_by_role_and_label(Role::Image, "Energy of each node").rect();
    window.send(Event::PointerMoved(plot.left_center().lerp(plot.right_center(), 0.3)));
    window.wait(0.1);
    assert_eq!(window.app().view.hover.shown.node.map(|at| at.node), Some(3));
    window.send(Event::PointerMoved(window.on_screen((3.0, 142.0))));
    window.wait(0.1);
    assert_eq!(window.app().view.hover.shown.node.map(|at| at.node), Some(7));
}

#[test]
fn with_shift_a_slider_moves_a_twentieth_as_far() {
    let mut window = Window::on(hanging());
    window.send(Event::ModifiersChanged(Modifiers::SHIFT));
    window.hold_slider("Equilibrium", 0.1, 0.6);
    window.let_go();
    // Half of a rail that spans 60 px, and a little more since the knob does not reach its ends.
    let moved = window.preset().physics.spring_equilibrium - 20.0;
    assert!((1.4..1.9).contains(&moved), "{moved}");
}

#[test]
fn a_tap_that_is_over_within_one_frame_moves_a_slider() {
    let mut window = Window::on(hanging());
    let pos = window.0.get_by_role_and_label(Role::Slider, "Gravity").rect().center();
    window.send(Event::PointerMoved(pos));
    let press = Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers: Modifiers::NONE };
    window.0.input_mut().events.push(press);
    window.button(pos, false);
    assert_eq!(window.preset().physics.gravity, 1000.0);
}
