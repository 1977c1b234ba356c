//! A small plot of a factor along a rope, whose points are dragged.

use eframe::egui::emath::{RectTransform, smart_aim::best_in_range_f64};
use eframe::egui::{Align2, Color32, CursorIcon, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::number::short;
use super::rail::held_at;
use super::swipe::may_be_scrolling;
use crate::gui::theme::{CORNER, Palette, TICK};
use crate::params::Curve;

const HEIGHT: f32 = 104.0;
/// How near a point the pointer must be to take hold of it, in points.
const REACH: f32 = 10.0;

/// `(along, factor)`, in order along the rope.
type Points = Vec<(f64, f64)>;

pub struct CurvePlot<'a> {
    /// For screen readers.
    pub name: &'a str,
    pub min_factor: f64,
    pub colour: Color32,
    /// Curves to compare it with, which are drawn behind it.
    pub others: &'a [(Curve, Color32)],
}

/// A drag. The scale stays as it was at the press, so that the plot does not move under the pointer.
#[derive(Clone, Copy, Default)]
struct Held {
    point: usize,
    top: f64,
}

impl CurvePlot<'_> {
    /// A press adds a point or takes hold of one, and a right click removes one.
    pub fn show(self, ui: &mut Ui, points: &mut Points) {
        let (id, frame) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
        let response = ui.interact(frame, id, Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, ui.is_enabled(), self.name));
        let response = response.on_hover_cursor(CursorIcon::Crosshair);
        let (is_primary, is_right_click) = ui.input(|input| {
            (input.pointer.primary_down() || input.pointer.primary_pressed(), input.pointer.secondary_pressed())
        });
        let pointer = held_at(ui, &response).filter(|_| is_primary && !may_be_scrolling(ui));
        let mut held = ui.data_mut(|data| data.remove_temp::<Held>(id)).filter(|_| pointer.is_some());

        let factors = points.iter().chain(self.others.iter().flat_map(|other| other.0.points())).map(|point| point.1);
        let top = held.map_or_else(|| (1.25 * factors.fold(1.0, f64::max)).ceil(), |held| held.top);
        let inside = Rect::from_min_max(frame.min + vec2(26.0, 8.0), frame.max - vec2(10.0, 18.0));
        let screen = RectTransform::from_to(Rect::from_min_max(pos2(0.0, top as f32), pos2(1.0, 0.0)), inside);
        let near = |points: &Points, to: Pos2| {
            let distances = points.iter().map(|&point| on_screen(screen, point).distance(to)).enumerate();
            distances.filter(|it| it.1 <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
        };
        if let Some(pointer) = pointer {
            let (along, factor) = roundest_at(screen, pointer);
            let factor = factor.clamp(self.min_factor, Curve::MAX_FACTOR);
            let is_new = held.is_none();
            held = held.or_else(|| {
                let point = near(points, pointer).or_else(|| insert(points, (along.clamp(0.0, 1.0), factor)))?;
                Some(Held { point, top })
            });
            // A click on a point leaves it exactly where it is.
            let moves = !is_new && ui.input(|input| input.pointer.delta() != vec2(0.0, 0.0));
            if let Some(Held { point, .. }) = held.filter(|held| moves && held.point < points.len()) {
                let (first, last) = room_of(points, point);
                points[point] = (along.clamp(first, last), factor);
            }
            if let Some(held) = held {
                ui.data_mut(|data| data.insert_temp(id, held));
            }
        }
        let hovered = response.hover_pos().and_then(|at| near(points, at));
        if let Some(point) = hovered.filter(|_| is_right_click) {
            points.remove(point);
        }
        self.paint(ui, frame, screen, points, held.map(|held| held.point).or(hovered));
    }

    fn paint(&self, ui: &Ui, frame: Rect, screen: RectTransform, points: &[(f64, f64)], lit: Option<usize>) {
        let (palette, painter, inside) = (Palette::of(ui), ui.painter_at(frame), *screen.to());
        painter.rect_filled(frame, CORNER, palette.canvas);
        let top = f64::from(screen.from().min.y);
        for factor in [0.0, 1.0, top].into_iter().filter(|&factor| factor != 1.0 || top < 8.0) {
            let y = on_screen(screen, (0.0, factor)).y;
            painter.hline(inside.x_range(), y, Stroke::new(1.0, palette.line));
            painter.text(pos2(inside.left() - 7.0, y), Align2::RIGHT_CENTER, short(factor), TICK, palette.weak);
        }
        for (x, align, end) in
            [(inside.left(), Align2::LEFT_BOTTOM, "root"), (inside.right(), Align2::RIGHT_BOTTOM, "tip")]
        {
            painter.text(pos2(x, frame.bottom() - 1.0), align, end, TICK, palette.weak);
        }
        let line = |points: &[(f64, f64)], stroke: Stroke| {
            let [first, last] = [points.first(), points.last()].map(|end| end.map_or(1.0, |end| end.1));
            let level = [&[(0.0, first)], points, &[(1.0, last)]].concat();
            for pair in level.windows(2) {
                painter.line_segment([pair[0], pair[1]].map(|point| on_screen(screen, point)), stroke);
            }
        };
        self.others.iter().for_each(|(curve, ink)| line(curve.points(), Stroke::new(1.0, ink.gamma_multiply(0.7))));
        line(points, Stroke::new(2.0, self.colour));
        for (place, &point) in points.iter().enumerate() {
            let radius = if lit == Some(place) { 5.5 } else { 4.5 };
            painter.circle(on_screen(screen, point), radius, palette.strong, Stroke::new(1.5, palette.canvas));
        }
    }
}

fn on_screen(screen: RectTransform, (along, factor): (f64, f64)) -> Pos2 {
    screen * pos2(along as f32, factor as f32)
}

/// The roundest point of the plot that is within a point on screen of the pointer.
fn roundest_at(screen: RectTransform, pointer: Pos2) -> (f64, f64) {
    let [low, high] = [vec2(-1.0, 1.0), vec2(1.0, -1.0)].map(|slack| screen.inverse() * (pointer + slack));
    (best_in_range_f64(low.x.into(), high.x.into()), best_in_range_f64(low.y.into(), high.y.into()))
}

/// Adds a point in its place along the rope, and gives that place. `None` if the curve is full.
fn insert(points: &mut Points, new: (f64, f64)) -> Option<usize> {
    let place = points.partition_point(|point| point.0 <= new.0);
    (points.len() < Curve::MAX_POINTS).then(|| points.insert(place, new)).map(|()| place)
}

/// The least and the greatest `along` that leave a point between its neighbours.
pub fn room_of(points: &[(f64, f64)], point: usize) -> (f64, f64) {
    (point.checked_sub(1).map_or(0.0, |before| points[before].0), points.get(point + 1).map_or(1.0, |after| after.0))
}
