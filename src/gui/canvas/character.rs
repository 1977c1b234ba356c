//! The player's sprite on the canvas: drawing it, and rooting a rope on it.

use eframe::egui::emath::GuiRounding;
use eframe::egui::{Color32, Rect};

use super::scenery::Brush;
use crate::gui::request::Cx;
use crate::math::{Area, Vec2};
use crate::sheet::on_half_pixels;
use crate::sim::World;

impl Brush<'_> {
    /// Draws the sprite on a world's player. False if there is none, or its picture is missing.
    pub fn character(&self, world: &World, cx: &Cx) -> bool {
        let sprite = cx.document.preset().scene.player.as_ref().and_then(|player| player.sprite.as_ref());
        let Some((sprite, player)) = sprite.zip(world.player()) else { return false };
        let Some(art) = cx.view.character.art(sprite) else { return false };
        let [from, to] = [(0, 0), sprite.frame_size].map(|(x, y)| {
            self.at(player.point + sprite.offset_of(Vec2::new(x.into(), y.into()), player.size, player.faces_left))
        });
        // It moves by whole pixels of the screen, or the edges of its own would shimmer.
        let corner = from.round_to_pixels(self.painter.pixels_per_point());
        art.paint(self.painter, sprite, player.frame, Rect::from_min_size(corner, to - from), Color32::WHITE);
        true
    }
}

/// If a stroke starts on the sprite, moves it to where it would be with the player at its start and facing right, and
/// gives its root in each frame.
pub fn root_on_sprite(path: &mut [Vec2], cx: &Cx) -> Option<Vec<Vec2>> {
    let (listed, now) = (cx.document.preset().scene.player.as_ref()?, cx.session.lead().world().player()?);
    let sprite = listed.sprite.as_ref()?;
    let offset = |point: Vec2| {
        let Vec2 { x, y } = point - now.point;
        Vec2::new(if now.faces_left { -x } else { x }, y)
    };
    let (head, half) = (offset(path[0]), now.size * 0.5);
    if !Area::around([-half, half]).grown(sprite.scale).overlaps(Area::around([head])) {
        return None;
    }
    let point = on_half_pixels(sprite.point_at(head, now.size));
    let points = cx.view.character.art(sprite).map_or(vec![point], |art| art.sheet.follow(sprite, point, now.frame));
    let start = listed.start_of_root(&points, 1.0)?;
    path.iter_mut().for_each(|at| *at = super::snapping::snap(start + offset(*at) - head, f64::MAX));
    path[0] = start;
    Some(points)
}
