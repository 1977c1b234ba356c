//! A window that has room for only one panel, as on a phone.

use eframe::egui::{TouchDeviceId, TouchId, TouchPhase, pos2, vec2};

use super::*;
use crate::gui::view::{Outline, Sheet, Tool};
use crate::params::{PARAMS, Section};

#[test]
fn every_panel_can_be_reached_and_the_canvas_keeps_a_third_of_the_window() {
    for size in [[390.0, 760.0], [760.0, 390.0]] {
        let mut window = Window::on(hanging());
        window.0.set_size(size.into());
        window.chord(Modifiers::COMMAND, Key::Num3);
        let screen = eframe::egui::Rect::from_min_size(Pos2::ZERO, size.into());
        for (drawer, control) in [("Panels", "Export"), ("Plots", "Maximise Energy"), ("Sliders", "Gravity value")] {
            window.click(drawer);
            let control = window.0.query_all_by_label_contains(control).next().expect(control);
            assert!(screen.contains_rect(control.rect()), "{drawer} at {size:?}");
        }
        assert!(window.0.get_by_role(Role::Canvas).rect().area() > screen.area() / 3.0);
    }
}

const PORTRAIT: [f32; 2] = [360.0, 640.0];

impl Window {
    fn on_phone(size: [f32; 2]) -> Self {
        let mut window = Self::on(hanging());
        window.0.state_mut().view.settings.show_dock = true;
        window.0.set_size(size.into());
        window.wait(0.1);
        window
    }

    fn touch(&mut self, phase: TouchPhase, pos: Pos2) {
        let touch = Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
        self.0.input_mut().events.push(touch);
    }

    /// Moves a finger by each of `legs` in turn, and lets it rest before it is lifted, so that nothing coasts.
    fn swipe(&mut self, mut at: Pos2, legs: &[(f32, f32)]) {
        self.touch(TouchPhase::Start, at);
        self.button(at, true);
        for &(x, y) in legs {
            for _ in 0..20 {
                at += vec2(x, y) / 20.0;
                self.touch(TouchPhase::Move, at);
                self.send(Event::PointerMoved(at));
            }
        }
        self.wait(0.2);
        self.touch(TouchPhase::End, at);
        self.button(at, false);
        self.send(Event::PointerGone);
        self.wait(0.6);
    }

    fn is_in_view(&self, name: &'static str) -> bool {
        self.0.ctx.content_rect().contains_rect(self.control(name).rect())
    }
}

#[test]
fn a_swipe_scrolls_to_the_end_of_either_sheet_and_changes_no_value_wherever_it_starts() {
    let last_parameter = PARAMS.iter().rfind(|param| param.section == Section::World).unwrap().label;
    for (sheet, last) in [(Sheet::Parameters, last_parameter), (Sheet::Scene, "Choose a backdrop")] {
        // On the labels, the rails, the fields of the scene, and the typed values.
        for x in [40.0, 135.0, 200.0, 270.0] {
            let mut window = Window::on_phone(PORTRAIT);
            window.0.state_mut().view.sheet = sheet;
            window.wait(0.1);
            let revision = window.app().document.revision();
            assert!(!window.is_in_view(last));
            for _ in 0..25 {
                // A thumb sets off up the screen, and then drifts.
                window.swipe(pos2(x, 600.0), &[(5.0, -37.0), (60.0, -20.0)]);
            }
            assert!(window.control(last).rect().bottom() < PORTRAIT[1], "{sheet:?} from {x}");
            assert_eq!(window.app().document.revision(), revision, "{sheet:?} from {x}");
        }
    }
}

#[test]
fn the_first_touch_of_all_scrolls() {
    let mut window = Window::on_phone(PORTRAIT);
    let before = window.control("About Gravity").rect();
    window.swipe(before.center(), &[(0.0, -100.0)]);
    assert!(window.control("About Gravity").rect().top() < before.top() - 80.0);
}

#[test]
fn a_finger_moves_a_slider_sideways_and_unsaved_then_shows() {
    for width in [320.0, 390.0] {
        let mut window = Window::on_phone([width, 640.0]);
        let rail = window.0.get_by_role_and_label(Role::Slider, "Mass").rect();
        window.swipe(rail.center(), &[]);
        assert_eq!(*window.preset(), hanging(), "a tap may be meant to stop the list");
        window.swipe(rail.center(), &[(rail.width() / 2.0, 6.0)]);
        assert_eq!(window.preset().physics.node_mass, *crate::params::Param::find("node_mass").unwrap().slider.end());
        assert!(window.0.get_by_label("• Unsaved").rect().right() <= width - 10.0, "{width}");
    }
}

#[test]
fn a_menu_that_is_taller_than_the_window_scrolls() {
    let mut window = Window::on_phone([640.0, 320.0]);
    window.swipe(window.control("Build").rect().center(), &[]);
    assert!(!window.is_in_view("Polyline obstacle"));
    let low_in_menu = pos2(window.control("Add a wall").rect().center().x, 280.0);
    (0..2).for_each(|_| window.swipe(low_in_menu, &[(0.0, -200.0)]));
    assert!(window.is_in_view("Polyline obstacle"));
    window.click("Polyline obstacle");
    assert_eq!(window.app().view.tool, Tool::Obstacle(Outline::Polyline));
}

#[test]
fn a_toolbar_that_is_wider_than_the_window_scrolls() {
    let mut window = Window::on_phone([320.0, 640.0]);
    window.swipe(window.control("Pluck").rect().center(), &[]);
    assert!(!window.is_in_view("Place the player"));
    window.swipe(window.control("Add a weight").rect().center(), &[(-150.0, 0.0)]);
    assert!(window.is_in_view("Place the player"));
    assert_eq!(window.app().view.tool, Tool::Pluck);
}

#[test]
fn there_is_help_without_hover() {
    let mut window = Window::on_phone(PORTRAIT);
    window.swipe(window.control("About Mass").rect().center(), &[]);
    assert!(window.shows(crate::params::Param::find("node_mass").unwrap().help));
    window.click("Help");
    assert!(window.shows(Tool::Pluck.hint()) && window.is_in_view("Close"));
}
