//! The whole window, worked through its widgets, pointer and keys with no display.

mod air;
mod attachments;
mod backdrop;
mod bends;
mod bodies;
mod character;
mod compare;
mod curves;
mod files;
mod frame_budget;
mod guidance;
mod ids;
mod importing;
mod keeping;
mod keyboard;
mod links;
mod look;
mod plots;
mod pointer;
mod random_use;
mod released_files;
mod rig_editing;
mod rig_tools;
mod scene;
mod session;
mod shortcuts;
mod small_window;
mod strands;
mod studies;
mod tools;
mod tuning;
mod undo;
mod units;
mod variants;

use std::path::Path;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};

use super::app::{App, Host};
use super::storage::Start;
use super::view::Settings;
use crate::document::{Document, Item};
use crate::math::Vec2;
use crate::scene::{Preset, Scene};
use crate::sim::{RopeView, World};

/// Ten links of 20 px at rest under an anchor, with a free hook and a loose weight to one side.
const HANGING: &str = "Preset(
    name: \"Hanging\",
    physics: (node_mass: 0.1, air_friction: 0.05, stiffness: 2000.0),
    scene: (
        walls: (floor: Some(300.0)),
        ropes: [(path: [(0.0, 0.0), (0.0, 200.0)], nodes: Some(11))],
        anchors: [(at: (0.0, 0.0), holds: Some((rope: 0, node: 0))), (at: (150.0, 60.0))],
        weights: [(mass: 1.0, radius: 12.0, at: Some((-120.0, 288.0)))],
        view: Some((min: (-300.0, -50.0), max: (300.0, 320.0))),
    ),
)";

fn hanging() -> Preset {
    Preset::from_ron(HANGING).unwrap()
}

struct Window(Harness<'static, App>);

impl Window {
    /// Without a `home`, nothing is kept on disk.
    fn start(start: Option<Start>, settings: Settings, home: Option<&Path>) -> Self {
        let host = Host { home: home.map(Path::to_owned), real_time: false };
        let builder = Harness::builder().with_size([1440.0, 900.0]).with_step_dt(1.0 / 60.0).with_max_steps(0);
        Self(builder.build_eframe(|context| App::new(&context.egui_ctx, start, settings, host).unwrap()))
    }

    /// The gallery is left closed, since it would run every preset for its thumbnails.
    fn quiet_settings() -> Settings {
        Settings { show_dock: false, ..Settings::default() }
    }

    fn on(preset: Preset) -> Self {
        let mut window = Self::start(None, Self::quiet_settings(), None);
        window.replace(preset);
        window
    }

    fn replace(&mut self, preset: Preset) {
        let ctx = self.0.ctx.clone();
        self.0.state_mut().install(&ctx, Document::new(preset)).unwrap();
        self.0.step();
    }

    fn app(&self) -> &App {
        self.0.state()
    }

    fn preset(&self) -> &Preset {
        self.app().document.preset()
    }

    fn scene(&self) -> &Scene {
        &self.preset().scene
    }

    fn world(&self) -> &World {
        self.app().session.lead().world()
    }

    fn rope(&self) -> RopeView<'_> {
        self.world().ropes().next().unwrap()
    }

    fn tail(&self) -> Vec2 {
        self.rope().nodes().last().unwrap().position
    }

    fn wait(&mut self, seconds: f64) {
        self.0.run_steps((seconds * 60.0).round() as usize);
    }

    /// Runs frames until work on another thread has brought something about.
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..6000 {
            if done(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.0.step();
        }
        panic!("it never happened");
    }

    fn send(&mut self, event: Event) {
        self.0.input_mut().events.push(event);
        self.0.step();
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// The topmost control with this name.
    fn control(&self, name: &'static str) -> Node<'_> {
        use egui_kittest::kittest::NodeT;
        let mut named = self.0.query_all_by_label(name).filter(|node| node.accesskit_node().role() != Role::Label);
        named.next_back().unwrap_or_else(|| panic!("nothing is called {name}"))
    }

    fn scroll_to(&mut self, name: &'static str) {
        self.control(name).focus();
        self.wait(0.5);
    }

    fn click(&mut self, name: &'static str) {
        self.control(name).click();
        self.0.run_steps(3);
    }

    fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    fn hold_key(&mut self, key: Key, seconds: f64) {
        self.0.key_down(key);
        self.wait(seconds);
        self.0.key_up(key);
        self.wait(0.05);
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(3);
    }

    fn fill_in(&mut self, name: &'static str, text: &str) {
        self.control(name).focus();
        self.0.run_steps(2);
        self.chord(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.to_owned()));
        self.key(Key::Enter);
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.send(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE });
    }

    /// Presses, and moves through the points with twenty frames between each two. The button stays down.
    fn press_along(&mut self, points: &[Pos2]) {
        self.send(Event::PointerMoved(points[0]));
        self.button(points[0], true);
        for leg in points.windows(2) {
            (1..=20).for_each(|frame| self.send(Event::PointerMoved(leg[0].lerp(leg[1], frame as f32 / 20.0))));
        }
    }

    fn let_go(&mut self) {
        self.button(self.0.ctx.pointer_latest_pos().unwrap(), false);
        self.0.step();
    }

    fn on_screen(&self, point: impl Into<Vec2>) -> Pos2 {
        self.app().view.camera.last_projection().screen_from_world(point.into())
    }

    /// As `press_along`, with points of the world.
    fn hold(&mut self, points: &[(f64, f64)]) {
        self.press_along(&points.iter().map(|&point| self.on_screen(point)).collect::<Vec<_>>());
    }

    /// With one point, a click.
    fn drag(&mut self, points: &[(f64, f64)]) {
        self.hold(points);
        self.let_go();
    }

    /// Drags a slider between two shares of its length, and keeps the button down.
    fn hold_slider(&mut self, name: &'static str, from: f32, to: f32) {
        let rail = self.0.get_by_role_and_label(Role::Slider, name).rect();
        self.press_along(&[from, to].map(|share| rail.left_center().lerp(rail.right_center(), share)));
    }

    fn slide(&mut self, name: &'static str, to: f32) {
        self.hold_slider(name, to, to);
        self.let_go();
    }

    fn select(&mut self, item: Item) {
        let app = self.0.state_mut();
        app.view.selection = app.document.content().id_of(item);
    }

    fn undo(&mut self) {
        self.chord(Modifiers::COMMAND, Key::Z);
    }

    fn redo(&mut self) {
        self.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    }

    fn torn_links(&self) -> Vec<usize> {
        self.rope().links().enumerate().filter(|(_, link)| !link.intact).map(|(index, _)| index).collect()
    }
}

#[track_caller]
fn assert_near(found: Vec2, wanted: impl Into<Vec2>, within: f64) {
    let wanted = wanted.into();
    assert!(found.distance(wanted) <= within, "{found:?} is not within {within} of {wanted:?}");
}
