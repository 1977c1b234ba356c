//! Painting everything that is not a rope.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape as Paint, Stroke, TextureHandle, pos2, vec2};

use super::grid::Grid;
use super::outline::{capsule_outline, filled, visible_edges};
use crate::document::Side;
use crate::gui::figure::{Body, Figure};
use crate::gui::theme::{CORNER, Palette, SMALL, TICK};
use crate::gui::view::Projection;
use crate::gui::widgets::{Units, short};
use crate::math::{Area, Vec2};
use crate::scene::{Shape, Walls};
use crate::sim::{AnchorId, RopeId};

/// How much of a backdrop shows, so that the rope stays the brightest thing on it.
pub const BACKDROP_OPACITY: f32 = 0.55;

/// With more clamps than this, as in a field of grass, they are drawn smaller.
const FEW_CLAMPS: usize = 4;

/// A painter for one pane, which takes world coordinates.
pub struct Brush<'a> {
    pub painter: &'a Painter,
    pub projection: Projection,
    pub palette: &'static Palette,
}

impl Brush<'_> {
    pub fn at(&self, point: Vec2) -> Pos2 {
        self.projection.screen_from_world(point)
    }

    pub fn units(&self) -> Units {
        Units::of(self.painter.ctx())
    }

    pub fn grid(&self, Grid { origin, cell }: Grid) {
        let (area, rect) = (self.projection.area(), self.projection.rect);
        let lines = |origin: f64, from: f64, to: f64| {
            let cells = ((from - origin) / cell).ceil() as i64..=((to - origin) / cell).floor() as i64;
            cells.take(1000).map(move |i| origin + i as f64 * cell)
        };
        let stroke = Stroke::new(1.0, self.palette.grid);
        for x in lines(origin.x, area.min.x, area.max.x) {
            self.painter.vline(self.at(Vec2::new(x, 0.0)).x, rect.y_range(), stroke);
        }
        for y in lines(origin.y, area.min.y, area.max.y) {
            self.painter.hline(rect.x_range(), self.at(Vec2::new(0.0, y)).y, stroke);
        }
    }

    /// One square of the grid, measured in the bottom right corner.
    pub fn scale(&self, step: f64, pixels_per_metre: f64) {
        let right = self.projection.rect.right_bottom() - vec2(12.0, 8.0);
        let left = right - vec2(self.projection.points(step), 0.0);
        let up = vec2(0.0, -4.0);
        let [pixels, metres] = [step, step / pixels_per_metre].map(short);
        let text = if self.units().metres {
            format!("{metres} m · {pixels} px")
        } else {
            format!("{pixels} px · {metres} m")
        };
        let text = self.painter.layout_no_wrap(text, TICK, self.palette.weak);
        let corner = right + 1.5 * up - text.size();
        self.plate(Rect::from_min_max(corner.min(left), right).expand2(vec2(5.0, 3.0)));
        self.painter.line(vec![left + up, left, right, right + up], Stroke::new(1.0, self.palette.outline));
        self.painter.galley(corner, text, self.palette.weak);
    }

    /// A background for text, so that no line of the scene runs through it.
    pub fn plate(&self, rect: Rect) {
        self.painter.rect_filled(rect, CORNER, self.palette.panel);
    }

    /// A line of text beside a point, kept inside the pane.
    pub fn tip(&self, at: Vec2, text: String) {
        let text = self.painter.layout_no_wrap(text, SMALL, self.palette.strong);
        let room = self.projection.rect.shrink(8.0);
        let corner = (self.at(at) + vec2(16.0, 18.0)).min(room.max - text.size()).max(room.min);
        self.plate(Rect::from_min_size(corner, text.size()).expand2(vec2(6.0, 3.0)));
        self.painter.galley(corner, text, self.palette.strong);
    }

    pub fn wall_line(&self, side: Side, at: f64, stroke: Stroke) {
        let (Pos2 { x, y }, rect) = (self.at(Vec2::new(at, at)), self.projection.rect);
        match side {
            Side::Left | Side::Right => self.painter.vline(x, rect.y_range(), stroke),
            Side::Floor | Side::Ceiling => self.painter.hline(rect.x_range(), y, stroke),
        };
    }

    /// `at` is its top left corner.
    pub fn backdrop(&self, texture: &TextureHandle, at: Vec2, size: Vec2) {
        let (rect, whole) =
            (Rect::from_min_max(self.at(at), self.at(at + size)), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        self.painter.image(texture.id(), rect, whole, Color32::WHITE.gamma_multiply(BACKDROP_OPACITY));
    }

    /// The space between the walls, on screen.
    pub fn room(&self, walls: Walls) -> Rect {
        let corner = |x: Option<f64>, y: Option<f64>, far: f64| self.at(Vec2::new(x.unwrap_or(far), y.unwrap_or(far)));
        Rect::from_min_max(corner(walls.left, walls.ceiling, -1e18), corner(walls.right, walls.floor, 1e18))
    }

    pub fn beyond_walls(&self, walls: Walls) {
        let (rect, room) = (self.projection.rect, self.room(walls));
        let beyond = [
            rect.with_max_x(room.left()),
            rect.with_min_x(room.right()),
            rect.with_max_y(room.top()),
            rect.with_min_y(room.bottom()),
        ];
        for solid in beyond.into_iter().filter(Rect::is_positive) {
            self.painter.rect_filled(
                solid.intersect(rect),
                0.0,
                self.palette.canvas.lerp_to_gamma(self.palette.solid, 0.55),
            );
        }
    }

    pub fn walls(&self, walls: Walls) {
        let inside = Brush { painter: &self.painter.with_clip_rect(self.room(walls).expand(0.6)), ..*self };
        for side in Side::ALL {
            side.of(walls)
                .into_iter()
                .for_each(|at| inside.wall_line(side, at, Stroke::new(1.0, self.palette.outline)));
        }
    }

    pub fn body(&self, body: &Body, fill: Color32, stroke: Stroke) {
        if !Area::around([body.at]).grown(body.bounding_radius()).overlaps(self.projection.area()) {
            return;
        }
        let corners = body.corners().map(|corner| self.at(corner));
        let mut corners: Vec<_> = match body.shape {
            Shape::Circle { radius } => {
                self.painter.circle(self.at(body.at), self.projection.points(radius).max(1.5), fill, stroke);
                return;
            }
            Shape::Capsule { radius, length } => {
                let radius = self.projection.points(radius).max(0.75);
                let (centre, half) = (self.at(body.at), self.projection.points(length / 2.0));
                capsule_outline(centre, half, radius, body.angle.to_radians() as f32)
            }
            Shape::Polyline { .. } => {
                // It has no inside to show that it is solid, so its line is heavier.
                let stroke = Stroke::new(1.6 * stroke.width, stroke.color);
                let edges = visible_edges(corners, self.projection.rect.expand(stroke.width));
                return self.painter.extend(edges.map(|ends| Paint::line_segment(ends, stroke)));
            }
            _ => corners.collect(),
        };
        corners.dedup();
        self.painter.add(filled(&corners, fill));
        // Edge by edge, since a joined stroke throws long spikes from sharp corners.
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        self.painter.extend(edges.map(|(&from, &to)| Paint::line(vec![from, to], stroke)));
    }

    /// They have a blurred edge, and what is behind them shows through.
    pub fn soft_obstacles(&self, figure: &Figure) {
        let ink = self.palette.weak;
        for (body, _) in figure.obstacles.iter().zip(&figure.soft).filter(|(_, is_soft)| **is_soft) {
            self.body(body, ink.gamma_multiply(0.15), Stroke::new(3.0, ink.gamma_multiply(0.3)));
        }
    }

    pub fn obstacles<'b>(&self, obstacles: impl Iterator<Item = &'b Body>) {
        for body in obstacles {
            // An obstacle only a few points across needs a brighter colour to be seen.
            let size = body.size();
            let (fill, edge) = match self.projection.points(size.x.min(size.y)) {
                _ if matches!(body.shape, Shape::Polyline { .. }) => (self.palette.text, self.palette.text),
                ..10.0 => (self.palette.text, self.palette.text),
                _ => (self.palette.solid, self.palette.outline),
            };
            self.body(body, fill, Stroke::new(1.0, edge));
            if body.angle != 0.0 {
                self.rim_mark(body, edge);
            }
        }
    }

    /// Only a mark on its rim shows that a disc turns.
    fn rim_mark(&self, body: &Body, ink: Color32) {
        if let Shape::Circle { radius } = body.shape {
            let mark = [0.7, 1.0].map(|share| self.at(body.world_from_own(Vec2::new(share * radius, 0.0))));
            self.painter.line_segment(mark, Stroke::new(1.5, ink));
        }
    }

    /// The bodies and the weights, which move with a variant's ropes and so take its tint. With no tint,
    /// a weight has the colour of its rope, if that has one of its own.
    pub fn moving_bodies(&self, figure: &Figure, tint: Option<Color32>, colour_of: impl Fn(RopeId) -> Option<Color32>) {
        let edge = tint.unwrap_or(self.palette.text);
        for (body, _) in &figure.bodies {
            self.body(body, self.palette.canvas.lerp_to_gamma(edge, 0.18), Stroke::new(1.5, edge));
            self.rim_mark(body, edge);
        }
        for ((body, _), rope) in figure.weights.iter().zip(&figure.carriers) {
            let edge = tint.or_else(|| colour_of((*rope)?)).unwrap_or(edge);
            self.body(body, self.palette.canvas.lerp_to_gamma(edge, 0.28), Stroke::new(1.5, edge));
        }
    }

    /// The player's box.
    pub fn player(&self, figure: &Figure, tint: Option<Color32>) {
        if let Some(player) = &figure.player {
            let edge = tint.unwrap_or(self.palette.accent);
            self.body(player, self.palette.canvas.lerp_to_gamma(edge, 0.35), Stroke::new(1.5, edge));
            let size = player.size();
            for side in [-0.18, 0.18] {
                let eye = player.at + Vec2::new(side * size.x, -0.2 * size.y);
                self.painter.circle_filled(
                    self.at(eye),
                    self.projection.points(0.07 * size.x.min(size.y)),
                    self.palette.strong,
                );
            }
        }
    }

    /// An anchor is a ring, and a clamp is a bar across its rope.
    pub fn anchors(&self, figure: &Figure, radius: f32, is_shown: impl Fn(AnchorId) -> bool) {
        let is_field = figure.clamps.iter().flatten().count() > FEW_CLAMPS;
        let (half, clamp_ink) =
            if is_field { (0.4 * radius, self.palette.weak) } else { (radius, self.palette.strong) };
        let anchors = figure.anchors.iter().zip(&figure.clamps).zip(&figure.ids.anchors);
        for ((&(at, holds), clamp), _) in anchors.filter(|&(_, &id)| is_shown(id)) {
            if let Some(heading) = clamp {
                let (at, across) = (self.at(at), vec2(-heading.y as f32, heading.x as f32) * half);
                self.painter.line_segment([at - across, at + across], Stroke::new(0.55 * half, clamp_ink));
                continue;
            }
            let ink = if holds { self.palette.strong } else { self.palette.weak };
            self.painter.circle(self.at(at), radius, self.palette.canvas, Stroke::new(radius / 4.0, ink));
            if holds {
                self.painter.circle_filled(self.at(at), radius * 0.4, ink);
            }
        }
    }

    /// A mark round a point, with a radius in points.
    pub fn ring(&self, at: Vec2, radius: f32, colour: Color32) {
        self.painter.circle_stroke(self.at(at), radius, Stroke::new(1.5, colour));
    }

    pub fn dashed(&self, points: impl IntoIterator<Item = Vec2>, colour: Color32) {
        // Clamped, because a line far longer than the screen would be cut into as many dashes.
        let near = self.projection.rect.expand(2000.0);
        let points: Vec<_> = points.into_iter().map(|point| near.clamp(self.at(point))).collect();
        self.painter.extend(Paint::dashed_line(&points, Stroke::new(1.0, colour), 5.0, 4.0));
    }
}
