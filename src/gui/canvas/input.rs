//! Turning the pointer and the keys over the canvas into camera moves and tool gestures.

use eframe::egui::{Context, Key, PointerButton, Pos2, Response, Ui};

use super::build::{self, Sketch};
use super::crosshair::Crosshair;
use super::grid::Grid;
use super::knot::{self, Tying};
use super::pane::Pane;
use super::play::{self, Play, REACH};
use super::pointer::{ScreenPointer, WorldPointer};
use super::scenery::Brush;
use super::select::Adjust;
use super::snapping::snap;
use crate::gui::commands::{HOLD_NO_GRAVITY, is_held};
use crate::gui::figure::Figure;
use crate::gui::request::{Cx, Request};
use crate::gui::view::{Projection, Tool};
use crate::gui::widgets::Units;
use crate::math::Vec2;
use crate::scene::{Keys, Preset};

/// How fast the arrow keys scroll, in points a second.
const SCROLL_SPEED: f64 = 700.0;

/// A use of a tool, from press to release.
enum Gesture {
    Play(Play),
    Sketch(Sketch),
    Adjust(Adjust),
    Tying(Tying),
}

fn move_camera(ui: &Ui, response: &Response, projection: Projection, at: Vec2, cx: &mut Cx) {
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        cx.view.camera.pan(-projection.world_offset(response.drag_delta()));
    }
    if response.contains_pointer() {
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        let factor = f64::from(pinch * (scroll.y / 300.0).exp());
        if factor != 1.0 {
            cx.view.camera.zoom_about(at, factor);
        }
        let fingers = ui.multi_touch().map(|touch| touch.translation_delta).unwrap_or_default();
        cx.view.camera.pan(-projection.world_offset(eframe::egui::vec2(scroll.x, 0.0) + fingers));
    }
}

/// Rounds to hundredths of a pixel, which nobody can feel and which keeps a saved take short.
fn world_point(projection: Projection, point: Pos2) -> Vec2 {
    snap(projection.world_from_screen(point) * 100.0, 1.0) / 100.0
}

/// What the pointer is doing on the canvas.
#[derive(Default)]
pub struct Input {
    gesture: Option<Gesture>,
    /// The index of the pane in which the gesture began.
    pane: usize,
    /// The projection of the pointer's pane, while something in the scene follows the pointer.
    followed_in: Option<Projection>,
    pub(super) crosshair: Crosshair,
}

impl Input {
    /// Whether an edit is still being dragged out.
    pub fn is_adjusting(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Adjust(_)))
    }

    /// Where the pointer is now, if something in the scene follows it. It is read before the
    /// frame is simulated, so that the rope is not drawn a frame behind the pointer.
    pub fn followed_pointer(&self, ctx: &Context) -> Option<Vec2> {
        Some(world_point(self.followed_in?, self.crosshair.at().or(ctx.pointer_latest_pos())?))
    }

    /// Runs the tool for this frame. Returns the pointer's position in the world, if it is over the canvas or dragging.
    pub(super) fn handle_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        panes: &[Pane],
        figures: &[Figure],
        cx: &mut Cx,
    ) -> Option<Vec2> {
        self.followed_in = None;
        let Pane { projection, runs } = &panes[self.pane.min(panes.len() - 1)];
        let seen = (*projection, &figures[runs[runs.len() - 1]]);
        let by_keys = self.crosshair.read(ui, response, seen, self.gesture.is_some(), &mut cx.view.camera);
        let ScreenPointer { at: latest, is_over, is_down, pressed_at, closes } =
            by_keys.unwrap_or_else(|| ScreenPointer::of_mouse(ui, response));
        let (time, shift, escape) =
            ui.input(|input| (input.time, input.modifiers.shift, input.key_pressed(Key::Escape)));
        // Two fingers move the camera, and call off what the first of them began.
        let escape = escape || ui.multi_touch().is_some();
        if !matches!(self.gesture, Some(Gesture::Play(_) | Gesture::Adjust(_))) && (self.gesture.is_none() || !is_down)
        {
            self.pane = panes.iter().position(|pane| pane.projection.rect.contains(latest)).unwrap_or(self.pane);
        }
        let Pane { projection, runs } = &panes[self.pane.min(panes.len() - 1)];
        let shown: Vec<&Figure> = runs.iter().map(|&run| &figures[run]).collect();
        let grid = cx.view.settings.snap.then(|| Grid::of(&cx.document.preset().scene, projection.zoom, Units::of(ui)));
        let pointer_at = |point: Pos2| WorldPointer {
            at: world_point(*projection, point),
            zoom: projection.zoom,
            time,
            shift,
            grid,
        };
        let (pointer, tool) = (pointer_at(latest), cx.view.tool);
        move_camera(ui, response, *projection, pointer.at, cx);

        if let Some(point) = pressed_at {
            self.press(pointer_at(point), *projection, &shown, &figures[0], cx);
        }
        match self.gesture.take() {
            Some(Gesture::Play(play)) if escape => play.release(pointer, false, &shown, cx),
            Some(Gesture::Play(mut play)) => {
                play.drag(pointer, &shown, cx);
                if is_down { self.gesture = Some(Gesture::Play(play)) } else { play.release(pointer, true, &shown, cx) }
            }
            Some(_) if escape => {}
            Some(Gesture::Adjust(mut adjust)) => {
                adjust.drag(pointer, &figures[0], cx);
                self.gesture = is_down.then_some(Gesture::Adjust(adjust));
            }
            Some(Gesture::Tying(mut tying)) => {
                tying.drag(pointer, &figures[0]);
                if is_down { self.gesture = Some(Gesture::Tying(tying)) } else { tying.finish(&figures[0], cx) }
            }
            Some(Gesture::Sketch(mut sketch)) if sketch.tool == tool => {
                if !tool.clicks_points() {
                    sketch.drag(pointer);
                }
                let goes_on = if tool.clicks_points() { !closes } else { is_down };
                self.gesture =
                    if goes_on { Some(sketch) } else { sketch.finish(pointer.zoom, cx) }.map(Gesture::Sketch);
            }
            None if escape => cx.view.selection = None,
            Some(Gesture::Sketch(_)) | None => {}
        }

        if !is_over && self.gesture.is_none() {
            return None;
        }
        // With no button held, moves are sent only if something follows the pointer, which keeps takes short.
        let is_followed =
            cx.session.tied_rope().is_some() || cx.document.content().presets().any(Preset::follows_pointer);
        // If the crosshair is tracking an item, that item must not follow the crosshair too.
        let is_followed = is_followed && self.crosshair.tracked().is_none();
        if is_followed || matches!(self.gesture, Some(Gesture::Play(Play::Hold(_)))) {
            self.followed_in = Some(*projection);
        }
        let top = shown[shown.len() - 1];
        let hit = top.rope_at(pointer.at, REACH / projection.zoom).filter(|_| self.gesture.is_none());
        cx.view.hover.found.node = hit.and_then(|hit| figures[0].matching(hit.node, top));
        let can_grab = play::nearest(&shown, pointer.at, REACH / projection.zoom).is_some()
            || top.weight_at(pointer.at, 0.0).is_some()
            || top.body_at(pointer.at, 0.0).is_some();
        ui.set_cursor_icon(tool.cursor(can_grab, self.gesture.is_some()));
        Some(pointer.at)
    }

    fn press(&mut self, pointer: WorldPointer, projection: Projection, shown: &[&Figure], lead: &Figure, cx: &mut Cx) {
        let tool = cx.view.tool;
        let sketch = match self.gesture.take() {
            Some(Gesture::Sketch(sketch)) => Some(sketch),
            Some(Gesture::Play(play)) => {
                play.release(pointer, false, shown, cx);
                None
            }
            _ => None,
        };
        self.gesture = match tool {
            Tool::Select => Adjust::press(pointer, lead, cx).map(Gesture::Adjust),
            Tool::Knot(join) => Some(Gesture::Tying(Tying::press(join, pointer, lead))),
            _ if tool.builds() => Sketch::press(sketch, tool, pointer, projection, lead, cx).map(Gesture::Sketch),
            _ => Play::press(tool, pointer, shown, cx).map(Gesture::Play),
        };
    }

    /// `lead` is the figure of the preset's own run.
    pub(super) fn paint_gesture(&self, brush: &Brush, pointer: Option<Vec2>, lead: &Figure, cx: &Cx) {
        let Some(at) = pointer else { return };
        match (&self.gesture, cx.view.tool) {
            (Some(Gesture::Play(play)), _) => play.paint(brush, at),
            (Some(Gesture::Sketch(sketch)), _) => sketch.paint(brush, at, cx.document.preset()),
            (Some(Gesture::Tying(tying)), _) => tying.paint(brush, lead, at),
            (None, Tool::Wall) => build::preview_wall(brush, at),
            (None, Tool::Knot(join)) => knot::preview(brush, lead, join, at),
            _ => {}
        }
    }
}

/// The arrows steer the player. With Shift, or with no player, they scroll the view.
pub fn handle_keys(ui: &Ui, takes_keys: bool, projection: Projection, figure: &Figure, cx: &mut Cx) {
    let takes_arrows = takes_keys && !ui.egui_wants_keyboard_input();
    let no_gravity = is_held(ui, HOLD_NO_GRAVITY) && takes_keys;
    let (arrows, shift, seconds) = ui.input(|input| {
        let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown]
            .map(|key| takes_arrows && input.key_down(key));
        (arrows, input.modifiers.shift, f64::from(input.stable_dt.min(0.1)))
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
        None => Vec2::new(right - left, down - up) * (SCROLL_SPEED * seconds / projection.zoom),
        // The view goes along with a player who is steered toward its edge.
        Some(player) => {
            let (area, at) = (projection.area(), player.at);
            let (low, high) = (area.min.lerp(area.max, 0.08), area.min.lerp(area.max, 0.92));
            (at - Vec2::new(at.x.clamp(low.x, high.x), at.y.clamp(low.y, high.y))) * (10.0 * seconds).min(1.0)
        }
    });
}
