//! Turning the pointer and the keys over the canvas into camera moves and tool gestures.

use eframe::egui::{Context, Event, Key, PointerButton, Pos2, Response, Ui};

use super::build::{self, Sketch};
use super::camera::Lens;
use super::figure::Figure;
use super::play::{self, Play, REACH};
use super::scenery::Brush;
use super::select::Adjust;
use super::tool::Tool;
use super::{Canvas, Pane, Touch};
use crate::gui::commands::HOLD_NO_GRAVITY;
use crate::gui::request::{Cx, Request};
use crate::math::Vec2;
use crate::scene::{Keys, Preset};

/// How fast the arrow keys scroll, in points a second.
const SCROLL_SPEED: f64 = 700.0;

pub enum Gesture {
    Play(Play),
    Sketch(Sketch),
    Adjust(Adjust),
}

/// The mouse or the crosshair, in one frame.
#[derive(Default)]
pub struct Pointing {
    pub at: Pos2,
    /// Whether it is on the canvas, with nothing in between.
    pub is_over: bool,
    pub is_down: bool,
    pub pressed_at: Option<Pos2>,
    /// Whether a polygon is to be closed.
    pub closes: bool,
}

impl Pointing {
    fn of_mouse(ui: &Ui, canvas: &Response) -> Self {
        let is_over = (canvas.hovered() || canvas.is_pointer_button_down_on()) && !ui.any_popup_open();
        ui.input(|input| {
            // A quick click can come and go within one frame, so presses are read from the events.
            let pressed_at = input.events.iter().find_map(|event| match *event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => Some(pos),
                _ => None,
            });
            Self {
                at: input.pointer.latest_pos().unwrap_or(canvas.rect.center()),
                is_over,
                is_down: input.pointer.primary_down(),
                pressed_at: pressed_at.filter(|&point| is_over && canvas.rect.contains(point)),
                closes: input.key_pressed(Key::Enter),
            }
        })
    }
}

fn move_camera(ui: &Ui, response: &Response, lens: Lens, at: Vec2, cx: &mut Cx) {
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        cx.view.camera.pan(-lens.world_offset(response.drag_delta()));
    }
    if response.contains_pointer() {
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        let factor = f64::from(pinch * (scroll.y / 300.0).exp());
        if factor != 1.0 {
            cx.view.camera.zoom_about(at, factor);
        }
        cx.view.camera.pan(-lens.world_offset(eframe::egui::vec2(scroll.x, 0.0)));
    }
}

/// Hundredths of a pixel are finer than any hand, and keep a saved take short.
fn world_point(lens: Lens, point: Pos2) -> Vec2 {
    build::tidy(lens.world_from_screen(point) * 100.0, 1.0) / 100.0
}

impl Canvas {
    /// Where the pointer is now, if something in the scene goes with it. It is read before the
    /// frame is simulated, so that the rope is not drawn a frame behind the hand.
    pub fn leading_pointer(&self, ctx: &Context) -> Option<Vec2> {
        Some(world_point(self.leading?, self.crosshair.at().or(ctx.pointer_latest_pos())?))
    }

    /// Gives the pointer's place in the world, if it is at work here.
    pub(super) fn answer_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        panes: &[Pane],
        figures: &[Figure],
        cx: &mut Cx,
    ) -> Option<Vec2> {
        self.leading = None;
        let Pane { lens, runs } = &panes[self.pane.min(panes.len() - 1)];
        let seen = (*lens, &figures[runs[runs.len() - 1]]);
        let by_keys = self.crosshair.read(ui, response, seen, self.gesture.is_some(), &mut cx.view.camera);
        let Pointing { at: latest, is_over, is_down, pressed_at, closes } =
            by_keys.unwrap_or_else(|| Pointing::of_mouse(ui, response));
        let (time, shift, escape) =
            ui.input(|input| (input.time, input.modifiers.shift, input.key_pressed(Key::Escape)));
        if !matches!(self.gesture, Some(Gesture::Play(_) | Gesture::Adjust(_))) && (self.gesture.is_none() || !is_down)
        {
            self.pane = panes.iter().position(|pane| pane.lens.rect.contains(latest)).unwrap_or(self.pane);
        }
        let Pane { lens, runs } = &panes[self.pane.min(panes.len() - 1)];
        let shown: Vec<&Figure> = runs.iter().map(|&run| &figures[run]).collect();
        let touch_at = |point: Pos2| Touch { at: world_point(*lens, point), zoom: lens.zoom, time, shift };
        let (touch, tool) = (touch_at(latest), cx.view.tool);
        move_camera(ui, response, *lens, touch.at, cx);

        if let Some(point) = pressed_at {
            self.press(touch_at(point), *lens, &shown, &figures[0], cx);
        }
        match self.gesture.take() {
            Some(Gesture::Play(play)) if escape => play.release(touch, false, &shown, cx),
            Some(Gesture::Play(mut play)) => {
                play.drag(touch, cx);
                if is_down { self.gesture = Some(Gesture::Play(play)) } else { play.release(touch, true, &shown, cx) }
            }
            Some(_) if escape => {}
            Some(Gesture::Adjust(mut adjust)) => {
                adjust.drag(touch, &figures[0], cx);
                self.gesture = is_down.then_some(Gesture::Adjust(adjust));
            }
            Some(Gesture::Sketch(mut sketch)) if sketch.tool == tool => {
                if tool != Tool::Polygon {
                    sketch.drag(touch);
                }
                let goes_on = if tool == Tool::Polygon { !closes } else { is_down };
                if goes_on { self.gesture = Some(Gesture::Sketch(sketch)) } else { sketch.finish(touch.zoom, cx) }
            }
            None if escape => cx.view.selection = None,
            Some(Gesture::Sketch(_)) | None => {}
        }

        if !is_over && self.gesture.is_none() {
            return None;
        }
        // If nothing answers to the pointer with no button held, takes need not hold its wanderings.
        let is_followed =
            cx.session.tied_rope().is_some() || cx.document.content().presets().any(Preset::follows_pointer);
        // Something that followed a crosshair which rides on it would chase its own tail.
        let is_followed = is_followed && self.crosshair.riding().is_none();
        if is_followed || matches!(self.gesture, Some(Gesture::Play(Play::Hold(_)))) {
            self.leading = Some(*lens);
        }
        let top = shown[shown.len() - 1];
        let spot = top.spot(touch.at, REACH / lens.zoom).filter(|_| self.gesture.is_none());
        cx.view.hover.found.node = spot.and_then(|spot| figures[0].matching(spot.node, top));
        let can_grab =
            play::nearest(&shown, touch.at, REACH / lens.zoom).is_some() || top.weight_at(touch.at, 0.0).is_some();
        ui.set_cursor_icon(tool.cursor(can_grab, self.gesture.is_some()));
        Some(touch.at)
    }

    fn press(&mut self, touch: Touch, lens: Lens, shown: &[&Figure], lead: &Figure, cx: &mut Cx) {
        let tool = cx.view.tool;
        let sketch = match self.gesture.take() {
            Some(Gesture::Sketch(sketch)) => Some(sketch),
            Some(Gesture::Play(play)) => {
                play.release(touch, false, shown, cx);
                None
            }
            _ => None,
        };
        self.gesture = match tool {
            Tool::Select => Adjust::press(touch, lead, cx).map(Gesture::Adjust),
            _ if tool.builds() => Sketch::press(sketch, tool, touch, lens, lead, cx).map(Gesture::Sketch),
            _ => Play::press(tool, touch, shown, cx).map(Gesture::Play),
        };
    }

    pub(super) fn paint_gesture(&self, brush: &Brush, pointer: Option<Vec2>, tool: Tool) {
        match (&self.gesture, pointer) {
            (Some(Gesture::Play(play)), Some(at)) => play.paint(brush, at),
            (Some(Gesture::Sketch(sketch)), Some(at)) => sketch.paint(brush, at),
            (None, Some(at)) if tool == Tool::Wall => build::preview_wall(brush, at),
            _ => {}
        }
    }
}

/// The arrows steer the player. With Shift, or with no player, they scroll the view.
pub fn answer_keys(ui: &Ui, takes_keys: bool, lens: Lens, figure: &Figure, cx: &mut Cx) {
    let takes_arrows = takes_keys && !ui.egui_wants_keyboard_input();
    let (arrows, no_gravity, shift, seconds) = ui.input(|input| {
        let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown]
            .map(|key| takes_arrows && input.key_down(key));
        let no_gravity = takes_keys && input.key_down(HOLD_NO_GRAVITY) && input.modifiers.is_none();
        (arrows, no_gravity, input.modifiers.shift, f64::from(input.stable_dt.min(0.1)))
    });
    let player = figure.player.as_ref().filter(|_| !shift);
    let [left, right, up, down] = arrows.map(|held| held && player.is_some());
    cx.ask(Request::Keys(Keys { left, right, up, down, no_gravity }));
    if !arrows.contains(&true) {
        return;
    }
    ui.request_repaint();
    let [left, right, up, down] = arrows.map(f64::from);
    cx.view.camera.pan(match player {
        None => Vec2::new(right - left, down - up) * (SCROLL_SPEED * seconds / lens.zoom),
        // The view goes along with a player who is steered toward its edge.
        Some(player) => {
            let (area, at) = (lens.area(), player.at);
            let (low, high) = (area.min.lerp(area.max, 0.08), area.min.lerp(area.max, 0.92));
            (at - Vec2::new(at.x.clamp(low.x, high.x), at.y.clamp(low.y, high.y))) * (10.0 * seconds).min(1.0)
        }
    });
}
