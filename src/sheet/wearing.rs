//! Puts a sprite on the player.

use super::frames::SpriteSheet;
use crate::math::{Area, Vec2};
use crate::params::tidy;
use crate::scene::{Player, Preset, Sprite};

/// The width in the scene of a pixel of a figure that would be `ratio` times too small at its own size. It is 1 unless
/// that is far out, and a whole number where it can be, so that pixel art stays even.
fn fitting_scale(ratio: f64) -> f64 {
    if ratio > 0.5 { ratio.floor().max(1.0) } else { 1.0 / (1.0 / ratio).floor() }
}

/// To half a pixel of the sprite, which is a pixel's middle or its edge.
pub fn on_half_pixels(point: Vec2) -> Vec2 {
    Vec2::new((2.0 * point.x).round(), (2.0 * point.y).round()) / 2.0
}

impl SpriteSheet {
    /// Gives the player a sprite whose frames are this sheet's, and fits its box to the figure. With no `scale`, it
    /// gets one that suits the old box. A scene with no player gets one at a point.
    ///
    /// Each strand on the old sprite moves to the next of the sheet's marks, or else to the same
    /// part of the new figure.
    pub fn put_on(&self, mut sprite: Sprite, scale: Option<f64>, Preset { physics, scene, .. }: &mut Preset, at: Vec2) {
        let has_ground = scene.walls.floor.is_some() || !scene.obstacles.is_empty();
        let new = Player { at, mass: has_ground.then_some(Player::USUAL_MASS), ..Player::sized_for(physics) };
        let player = scene.player.get_or_insert(new);
        let old = player.clone();

        let whole = Area::around([Vec2::ZERO, Vec2::new(sprite.frame_size.0.into(), sprite.frame_size.1.into())]);
        let figure = self.drawn_area(&sprite, sprite.first_frame()).unwrap_or(whole);
        // The first frame may show only a speck of what the others do.
        let height = (figure.max.y - figure.min.y).max(0.5 * whole.max.y);
        sprite.scale = scale.unwrap_or_else(|| fitting_scale(old.size.y / height));
        sprite.feet = Some(Vec2::new(figure.centre().x, figure.max.y));
        let Vec2 { x, y } = (figure.max - figure.min) * sprite.scale;
        player.size = Vec2::new(tidy(x), tidy(y));
        if player.holds.is_none() {
            player.at.y = tidy(player.at.y + 0.5 * (old.size.y - player.size.y));
        }

        let mut marks = self.marks.iter().map(|(_, points)| points.clone());
        for anchor in &mut scene.anchors {
            let Some(offset) = old.start_of_root(&anchor.on_sprite, 1.0).map(|root| root - old.at) else { continue };
            let offset = Vec2::new(offset.x * player.size.x / old.size.x, offset.y * player.size.y / old.size.y);
            let point = on_half_pixels(sprite.point_at(offset, player.size));
            anchor.on_sprite = marks.next().unwrap_or_else(|| self.follow(&sprite, point, sprite.first_frame()));
        }
        player.sprite = Some(sprite);
        scene.follow_sprite(None, |_| None);
    }
}
