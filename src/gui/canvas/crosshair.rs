//! A pointer for the keyboard, so that every tool works without a mouse. It is there while the
//! canvas has the focus: the arrows move it, and Enter is its button.

use eframe::egui::{Event, EventFilter, InputState, Key, Pos2, Response, Stroke, Ui, lerp, vec2};

use super::pointer::ScreenPointer;
use crate::document::Item;
use crate::gui::figure::Figure;
use crate::gui::theme::Palette;
use crate::gui::view::{Camera, Projection};
use crate::math::Vec2;

pub const HINT: &str = "Arrows move and N jumps. Enter clicks, or hold it to drag. Escape leaves.";
/// In points a second: as an arrow goes down, and once it has been held for `RUN_UP` seconds.
const SPEEDS: (f32, f32) = (40.0, 700.0);
const RUN_UP: f32 = 0.8;
const ARROWS: [(Key, [f32; 2]); 4] = [
    (Key::ArrowLeft, [-1.0, 0.0]),
    (Key::ArrowRight, [1.0, 0.0]),
    (Key::ArrowUp, [0.0, -1.0]),
    (Key::ArrowDown, [0.0, 1.0]),
];

#[derive(Default)]
pub struct Crosshair {
    /// Where it is on screen, while it is in use.
    at: Option<Pos2>,
    is_down: bool,
    /// How long an arrow has been held, in seconds.
    running: f32,
    /// The stop that it last jumped to.
    stop: Option<usize>,
    /// What is at that stop, while the crosshair tracks it. This lets the user catch a swinging rope.
    tracked: Option<Item>,
    /// How many stops it is to jump in the next frame.
    jump: isize,
}

/// The places worth jumping to: each rope's tail, middle and head, and then everything else.
fn stops(figure: &Figure) -> Vec<(Item, Vec2)> {
    let mut stops = Vec::new();
    for (index, rope) in figure.ropes.iter().enumerate() {
        let mut nodes = vec![rope.links.len(), rope.links.len() / 2, 0];
        nodes.dedup();
        stops.extend(nodes.into_iter().map(|node| (Item::Rope(index), rope.points[node])));
    }
    stops.extend(figure.anchors.iter().enumerate().map(|(index, anchor)| (Item::Anchor(index), anchor.0)));
    stops.extend(figure.weights.iter().enumerate().map(|(index, weight)| (Item::Weight(index), weight.0.at)));
    stops.extend(figure.bodies.iter().enumerate().map(|(index, body)| (Item::Body(index), body.0.at)));
    stops.extend(figure.obstacles.iter().enumerate().map(|(index, body)| (Item::Obstacle(index), body.at)));
    stops.extend(figure.zones.iter().enumerate().map(|(index, zone)| (Item::Zone(index), zone.body.at)));
    stops.extend(figure.player.iter().map(|player| (Item::Player, player.at)));
    stops.extend(figure.joints.iter().enumerate().map(|(index, joint)| (Item::Attachment(index), joint.ends[0])));
    stops
}

/// Whether a key went down in this frame. The repeats of a held key do not count.
fn was_pressed(input: &InputState, wanted: Key) -> bool {
    let is_stroke =
        |event: &Event| matches!(*event, Event::Key { key, pressed: true, repeat: false, .. } if key == wanted);
    input.events.iter().any(is_stroke)
}

impl Crosshair {
    pub fn at(&self) -> Option<Pos2> {
        self.at
    }

    pub fn tracked(&self) -> Option<Item> {
        self.tracked
    }

    pub fn jump(&mut self, stops: isize) {
        self.jump += stops;
    }

    /// Handles the keys, if the canvas has the focus. `is_busy` says that Escape has a gesture to cancel.
    pub fn read(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        (projection, figure): (Projection, &Figure),
        is_busy: bool,
        camera: &mut Camera,
    ) -> Option<ScreenPointer> {
        if ui.input(|input| input.pointer.any_pressed()) {
            canvas.surrender_focus();
        }
        if !canvas.has_focus() {
            // A drag ends where the crosshair was, and not wherever the mouse happens to lie.
            let last = std::mem::take(self);
            return last.at.filter(|_| last.is_down).map(|at| ScreenPointer { at, ..ScreenPointer::default() });
        }
        let keys = EventFilter { horizontal_arrows: true, vertical_arrows: true, escape: is_busy, tab: false };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(canvas.id, keys));

        let start = self.follow_stops(projection, figure, camera).or(self.at).unwrap_or(projection.rect.center());
        let wanted = start + self.steer(ui);
        let at = canvas.rect.shrink(2.0).clamp(wanted);
        if self.running > 0.0 {
            camera.pan(projection.world_offset(wanted - at));
        }
        let (pressed, held) = ui.input(|input| (was_pressed(input, Key::Enter), input.key_down(Key::Enter)));
        (self.at, self.is_down) = (Some(at), held && (pressed || self.is_down));
        self.tracked.take_if(|_| pressed || held);
        Some(ScreenPointer {
            at,
            is_over: true,
            is_down: self.is_down,
            pressed_at: pressed.then_some(at),
            closes: false,
        })
    }

    /// The position of the stop that it jumps to or tracks. It starts on the first stop.
    fn follow_stops(&mut self, projection: Projection, figure: &Figure, camera: &mut Camera) -> Option<Pos2> {
        let jump = std::mem::take(&mut self.jump);
        let jumps = jump != 0 || self.at.is_none();
        if !jumps && self.tracked.is_none() {
            return None;
        }
        let stops = stops(figure);
        let place = self.stop.map_or(jump.min(0), |stop| stop as isize + jump);
        self.stop = place.checked_rem_euclid(stops.len() as isize).map(|place| place as usize);
        self.tracked = self.stop.map(|stop| stops[stop].0);
        let point = stops[self.stop?].1;
        if jumps && !projection.rect.contains(projection.screen_from_world(point)) {
            camera.pan(point - projection.area().centre());
            return Some(projection.rect.center());
        }
        Some(projection.screen_from_world(point))
    }

    /// How far the arrows move it in this frame. A tap is worth at least a point.
    fn steer(&mut self, ui: &Ui) -> eframe::egui::Vec2 {
        let (held, tapped, seconds) = ui.input(|input| {
            let sum = |test: &dyn Fn(Key) -> bool| {
                ARROWS.iter().filter(|arrow| test(arrow.0)).fold(vec2(0.0, 0.0), |sum, arrow| sum + arrow.1.into())
            };
            (sum(&|key| input.key_down(key)), sum(&|key| was_pressed(input, key)), input.stable_dt.min(0.05))
        });
        if held.length() + tapped.length() == 0.0 {
            self.running = 0.0;
            return held;
        }
        ui.request_repaint();
        (self.running, self.tracked) = (self.running + seconds, None);
        tapped + held.normalized() * seconds * lerp(SPEEDS.0..=SPEEDS.1, (self.running / RUN_UP).min(1.0))
    }

    pub fn paint(&self, ui: &Ui) {
        let (Some(at), palette) = (self.at, Palette::of(ui)) else { return };
        for stroke in [Stroke::new(4.0, palette.canvas), Stroke::new(2.0, palette.accent)] {
            for (_, way) in ARROWS {
                let way = eframe::egui::Vec2::from(way);
                ui.painter().line_segment([at + way * 6.0, at + way * 16.0], stroke);
            }
        }
    }
}
