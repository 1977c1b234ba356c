//! The handles that turn and mirror a rope's rest shape about its root.

use eframe::egui::{Shape as Paint, Stroke, vec2};

use super::scenery::Brush;
use crate::document::{Content, Item, ItemId, has_rest_shape, root_of, rooted_rope, turned_path};
use crate::gui::figure::Figure;
use crate::math::Vec2;
use crate::scene::Anchor;

/// How far each handle is from the root, in points.
const LEVER: f64 = 44.0;
const MIRROR: f64 = 26.0;

/// The root of a rope that has a rest shape.
pub struct Clamp {
    pub id: ItemId,
    /// Where it is now.
    pub at: Vec2,
    /// The rope's path, as it would lie at rest from there.
    pub shape: Vec<Vec2>,
    /// The direction in which that path sets off.
    heading: Vec2,
}

impl Clamp {
    /// That of an anchor or a rope.
    pub fn of(id: ItemId, figure: &Figure, content: &Content) -> Option<Self> {
        let scene = &content.preset.scene;
        let (anchor, rope) = root_and_rope(id, content)?;
        let id = content.id_of(Item::Anchor(anchor)).filter(|_| has_rest_shape(&content.preset, rope))?;
        let (at, mut path) = (figure.anchors[id.find(&figure.ids)?.index()?].0, turned_path(scene, rope));
        if is_shown_mirrored(id, figure, content) {
            path.iter_mut().for_each(|point| *point = point.mirrored());
        }
        let heading = path.iter().find_map(|&point| (point - path[0]).direction())?;
        Some(Self { id, at, heading, shape: path.iter().map(|&point| point - path[0] + at).collect() })
    }

    /// The end of a lever behind the root, where it is clear of the rope.
    pub fn turn_handle(&self, zoom: f64) -> Vec2 {
        self.at - self.heading * (LEVER / zoom)
    }

    pub fn mirror_handle(&self, zoom: f64) -> Vec2 {
        self.at + self.heading.perp() * (MIRROR / zoom)
    }

    pub fn paint_shape(&self, brush: &Brush) {
        brush.dashed(self.shape.iter().step_by(self.shape.len().div_ceil(500)).copied(), brush.palette.accent);
    }

    pub fn paint_handles(&self, brush: &Brush) {
        let (zoom, stroke) = (brush.projection.zoom, Stroke::new(1.5, brush.palette.accent));
        let (knob, mirror) = (brush.at(self.turn_handle(zoom)), brush.at(self.mirror_handle(zoom)));
        brush.painter.line_segment([brush.at(self.at), knob], stroke);
        brush.painter.circle(knob, 5.0, brush.palette.canvas, stroke);
        brush.painter.circle_filled(mirror, 9.0, brush.palette.panel);
        for side in [-1.0, 1.0] {
            let corners = [(1.5, -5.0), (7.0, 0.0), (1.5, 5.0)].map(|(x, y)| mirror + vec2(side * x, y));
            brush.painter.add(Paint::convex_polygon(corners.into(), stroke.color, Stroke::NONE));
        }
    }
}

/// The indices of a root and its rope, given either.
fn root_and_rope(id: ItemId, content: &Content) -> Option<(usize, usize)> {
    let scene = &content.preset.scene;
    match content.find(id)? {
        Item::Anchor(anchor) => Some((anchor, rooted_rope(&scene.anchors[anchor])?)),
        Item::Rope(rope) => Some((root_of(scene, rope)?, rope)),
        _ => None,
    }
}

/// Whether a root or its rope is on a sprite that faces left. The document has both as they are when it faces right.
pub fn is_shown_mirrored(id: ItemId, figure: &Figure, content: &Content) -> bool {
    let is_worn = |(anchor, _): (usize, usize)| !content.preset.scene.anchors[anchor].on_sprite.is_empty();
    figure.player_faces_left && root_and_rope(id, content).is_some_and(is_worn)
}

/// Swaps left and right as they are seen, however the anchor is turned.
pub fn flip(anchor: &mut Anchor) {
    (anchor.angle, anchor.mirrored) = (0.0 - anchor.angle, !anchor.mirrored);
}
