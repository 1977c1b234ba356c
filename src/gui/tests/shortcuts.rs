//! Shortcuts as fingers and other keyboards really type them.

use super::*;

impl Window {
    fn press(&mut self, key: Key, modifiers: Modifiers, pressed: bool) {
        self.send(Event::ModifiersChanged(modifiers));
        self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
    }
}

#[test]
fn letting_go_of_ctrl_before_z_leaves_gravity_on() {
    let weighs = |window: &Window| window.world().anchors().next().unwrap().force.y > 5.0;
    let mut window = Window::on(hanging());
    window.wait(1.0);
    window.press(Key::Z, Modifiers::COMMAND, true);
    // The key repeats once Ctrl is up.
    window.press(Key::Z, Modifiers::NONE, true);
    window.wait(1.0);
    assert!(weighs(&window));
    window.press(Key::Z, Modifiers::NONE, false);
    window.press(Key::Z, Modifiers::NONE, true);
    window.wait(1.0);
    assert!(!weighs(&window), "Z by itself turns it off");
}

#[test]
fn a_symbol_or_a_digit_may_be_typed_with_shift_or_altgr() {
    let mut window = Window::on(hanging());
    let zoom = |window: &Window| window.app().view.camera.last_projection().zoom;
    let before = zoom(&window);
    // As on a German keyboard.
    window.chord(Modifiers::SHIFT, Key::Equals);
    window.key(Key::Plus);
    assert!((zoom(&window) / before - 1.25 * 1.25).abs() < 1e-9);
    for altgr in [Modifiers::ALT, Modifiers::ALT | Modifiers::CTRL | Modifiers::COMMAND] {
        let speed = window.app().session.speed;
        window.chord(altgr, Key::OpenBracket);
        assert!(window.app().session.speed < speed);
    }
    // As on a French one.
    window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Num2);
    assert_eq!(window.app().view.settings.dock, crate::gui::view::Dock::Compare);
    window.chord(Modifiers::SHIFT, Key::C);
    assert_eq!(window.app().view.tool, crate::gui::view::Tool::Strand, "Shift still counts on a letter");
}

#[test]
fn closing_a_minimised_window_brings_it_back_and_asks() {
    use eframe::egui::{RawInput, ViewportCommand, ViewportEvent, ViewportId};
    let mut window = Window::on(hanging());
    window.fill_in("Gravity value", "500");
    let (ctx, mut input) = (window.0.ctx.clone(), RawInput::default());
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    // This is all that eframe runs while nothing is drawn.
    let output =
        ctx.run_logic(&input, |ctx| eframe::App::logic(window.0.state_mut(), ctx, &mut eframe::Frame::_new_kittest()));
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(commands.contains(&ViewportCommand::CancelClose) && commands.contains(&ViewportCommand::Minimized(false)));
    window.wait(0.1);
    assert!(window.shows("Save “Hanging”?"));
}
