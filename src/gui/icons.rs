//! One set of line icons, painted so that they are sharp at any scale.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

/// A few strokes on a grid of 16 by 16 points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Icon(&'static [Part]);

/// Lists hold x and y by turns.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Line(&'static [f32]),
    Loop(&'static [f32]),
    /// Must be convex.
    Fill(&'static [f32]),
    /// Centre and radius.
    Ring(f32, f32, f32),
    Dot(f32, f32, f32),
    /// Centre, radius, and the degrees at which it starts and ends.
    Arc(f32, f32, f32, f32, f32),
}

use Part::{Arc, Dot, Fill, Line, Loop, Ring};

#[rustfmt::skip]
impl Icon {
    pub const PLAY: Self = Self(&[Fill(&[4.5, 2.5, 13.5, 8., 4.5, 13.5])]);
    pub const PAUSE: Self = Self(&[Fill(&[4., 3., 7., 3., 7., 13., 4., 13.]), Fill(&[9., 3., 12., 3., 12., 13., 9., 13.])]);
    pub const STEP: Self = Self(&[Fill(&[3.5, 3.5, 10., 8., 3.5, 12.5]), Line(&[12., 3.5, 12., 12.5])]);
    pub const RESET: Self = Self(&[Arc(8., 8.3, 5., -150., 150.), Line(&[3., 2.3, 3., 6.3, 7., 6.3])]);
    pub const RECORD: Self = Self(&[Dot(8., 8., 4.5)]);
    pub const STOP: Self = Self(&[Fill(&[4., 4., 12., 4., 12., 12., 4., 12.])]);
    pub const LOOP: Self = Self(&[Line(&[2.5, 8., 2.5, 4.5, 13., 4.5]), Line(&[10.5, 2., 13., 4.5, 10.5, 7.]), Line(&[13.5, 8., 13.5, 11.5, 3., 11.5]), Line(&[5.5, 9., 3., 11.5, 5.5, 14.])]);
    pub const GRAB: Self = Self(&[Line(&[5.5, 9.5, 5.5, 3.]), Line(&[8., 7.5, 8., 1.5]), Line(&[10.5, 7.5, 10.5, 2.5]), Line(&[13., 4.5, 13., 11., 12.2, 13.2, 10.5, 14.5, 7., 14.5, 5.2, 13.2, 2., 8.5])]);
    pub const CUT: Self = Self(&[Ring(4., 12., 2.), Ring(12., 12., 2.), Line(&[5.2, 10.4, 12., 1.5]), Line(&[10.8, 10.4, 4., 1.5])]);
    pub const PLUCK: Self = Self(&[Line(&[1., 11.5, 4., 11.5, 5.5, 10., 7., 4.8, 8., 3.5, 9., 4.8, 10.5, 10., 12., 11.5, 15., 11.5])]);
    pub const REEL: Self = Self(&[Ring(7.5, 6.5, 4.7), Dot(7.5, 6.5, 1.4), Line(&[12.2, 6.5, 12.2, 15.])]);
    pub const TIE: Self = Self(&[Fill(&[7., 1., 14., 4., 10., 8.]), Line(&[10., 5., 7.5, 8.5, 3., 14.]), Dot(6.8, 9.3, 1.8), Dot(3., 13.7, 1.8)]);
    pub const SELECT: Self = Self(&[Loop(&[3.5, 2., 13., 8., 8.5, 9.3, 6., 13.5])]);
    pub const ROPE: Self = Self(&[Arc(8., 6., 5.7, 0., 180.), Dot(2.3, 5., 1.9), Dot(13.7, 5., 1.9)]);
    pub const ANCHOR: Self = Self(&[Ring(8., 8., 5.), Dot(8., 8., 2.)]);
    pub const WEIGHT: Self = Self(&[Ring(8., 4., 2.), Loop(&[4.5, 6.5, 11.5, 6.5, 13.5, 13.5, 2.5, 13.5])]);
    pub const NET: Self = Self(&[Line(&[1.5, 5.5, 10.5, 14.5]), Line(&[5.5, 1.5, 14.5, 10.5]), Line(&[1.5, 10.5, 10.5, 1.5]), Line(&[5.5, 14.5, 14.5, 5.5])]);
    pub const KNOT: Self = Self(&[Line(&[1.5, 2., 8., 8., 14.5, 2.]), Line(&[8., 8., 8., 15.]), Fill(&[8., 4., 12., 8., 8., 12., 4., 8.])]);
    pub const BODY: Self = Self(&[Loop(&[5., 1.8, 14.2, 5., 11., 14.2, 1.8, 11.]), Dot(8., 8., 1.3)]);
    pub const OBSTACLE: Self = Self(&[Fill(&[1.5, 13.5, 4., 6., 9., 3., 13., 6.5, 14.5, 13.5])]);
    pub const ZONE: Self = Self(&[Line(&[1.5, 6., 3.7, 4., 5.8, 4., 10.2, 7., 12.3, 7., 14.5, 5.]), Line(&[1.5, 11.5, 3.7, 9.5, 5.8, 9.5, 10.2, 12.5, 12.3, 12.5, 14.5, 10.5])]);
    pub const WALL: Self = Self(&[Line(&[1.5, 8.5, 14.5, 8.5]), Line(&[5., 8.5, 2., 12.5]), Line(&[9., 8.5, 6., 12.5]), Line(&[13., 8.5, 10., 12.5])]);
    pub const PLAYER: Self = Self(&[Loop(&[3.5, 2.5, 12.5, 2.5, 12.5, 13.5, 3.5, 13.5]), Dot(6.3, 6.5, 1.), Dot(9.7, 6.5, 1.)]);
    pub const SPRING: Self = Self(&[Line(&[0.5, 8., 2.5, 8., 4., 4., 6.7, 12., 9.3, 4., 12., 12., 13.5, 8., 15.5, 8.])]);
    pub const GAUGE: Self = Self(&[Arc(8., 10., 6., -200., 20.), Line(&[8., 10., 11., 6.]), Dot(8., 10., 1.5)]);
    pub const FIT: Self = Self(&[Line(&[2.5, 6., 2.5, 2.5, 6., 2.5]), Line(&[10., 2.5, 13.5, 2.5, 13.5, 6.]), Line(&[13.5, 10., 13.5, 13.5, 10., 13.5]), Line(&[6., 13.5, 2.5, 13.5, 2.5, 10.])]);
    pub const CLOSE: Self = Self(&[Line(&[4.5, 4.5, 11.5, 11.5]), Line(&[11.5, 4.5, 4.5, 11.5])]);
    pub const PLUS: Self = Self(&[Line(&[8., 3.5, 8., 12.5]), Line(&[3.5, 8., 12.5, 8.])]);
    pub const COPY: Self = Self(&[Loop(&[5.5, 5.5, 13.5, 5.5, 13.5, 13.5, 5.5, 13.5]), Line(&[2.5, 10.5, 2.5, 2.5, 10.5, 2.5])]);
    pub const MAXIMISE: Self = Self(&[Line(&[9., 3.5, 12.5, 3.5, 12.5, 7.]), Line(&[7., 12.5, 3.5, 12.5, 3.5, 9.])]);
    pub const UNDO: Self = Self(&[Line(&[6.5, 3.5, 4., 6., 6.5, 8.5]), Line(&[4., 6., 9., 6.]), Arc(9., 9., 3., -90., 90.), Line(&[9., 12., 6.5, 12.])]);
    pub const OPEN: Self = Self(&[Line(&[4.5, 6.3, 8., 9.8, 11.5, 6.3])]);
    pub const CLOSED: Self = Self(&[Line(&[6.3, 4.5, 9.8, 8., 6.3, 11.5])]);
    pub const TICK: Self = Self(&[Line(&[3.5, 8.5, 6.5, 11.5, 12.5, 4.5])]);
    pub const MORE: Self = Self(&[Dot(3.5, 8., 1.2), Dot(8., 8., 1.2), Dot(12.5, 8., 1.2)]);
    pub const WARNING: Self = Self(&[Loop(&[8., 2., 14.5, 13.5, 1.5, 13.5]), Line(&[8., 6., 8., 9.7]), Dot(8., 11.5, 0.8)]);
    pub const INFO: Self = Self(&[Ring(8., 8., 6.), Line(&[8., 7., 8., 11.5]), Dot(8., 5., 0.9)]);
}

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let stroke = Stroke::new(1.3, colour);
        let at = |x: f32, y: f32| centre.round() + vec2(x - 8.0, y - 8.0);
        let points = |list: &[f32]| list.chunks_exact(2).map(|pair| at(pair[0], pair[1])).collect();
        painter.extend(self.0.iter().map(|&part| match part {
            Line(list) => Shape::line(points(list), stroke),
            Loop(list) => Shape::closed_line(points(list), stroke),
            Fill(list) => Shape::convex_polygon(points(list), colour, Stroke::NONE),
            Ring(x, y, radius) => Shape::circle_stroke(at(x, y), radius - 0.5, stroke),
            Dot(x, y, radius) => Shape::circle_filled(at(x, y), radius, colour),
            Arc(x, y, radius, from, to) => {
                let angles = (0..=16).map(|i| (from + (to - from) * i as f32 / 16.0).to_radians());
                Shape::line(angles.map(|a| at(x + radius * a.cos(), y + radius * a.sin())).collect(), stroke)
            }
        }));
    }
}
