//! Keeps the anchors that are rooted on the player's sprite in step with it, through an edit.

use super::{Anchor, Player, Scene};
use crate::math::Vec2;
use crate::params::rounded;

fn readable(Vec2 { x, y }: Vec2) -> Vec2 {
    Vec2::new(rounded(x, 12), rounded(y, 12))
}

impl Scene {
    /// Puts each rooted anchor where its points on the sprite say. If the edit has moved only the anchor, its points
    /// move with it. `before` is the player before the edit, and `was` gives each anchor as it was then.
    pub(crate) fn follow_sprite<'a>(&mut self, before: Option<&Player>, was: impl Fn(usize) -> Option<&'a Anchor>) {
        for (index, anchor) in self.anchors.iter_mut().enumerate().filter(|(_, it)| !it.on_sprite.is_empty()) {
            let Some((player, sprite)) = self.player.as_ref().and_then(|it| Some((it, it.sprite.as_ref()?))) else {
                anchor.on_sprite.clear();
                continue;
            };
            if let Some(was) = was(index).filter(|was| was.on_sprite == anchor.on_sprite && before == Some(player)) {
                if was.at == anchor.at {
                    continue;
                }
                let by = sprite.point_at(anchor.at, player.size) - sprite.point_at(was.at, player.size);
                anchor.on_sprite.iter_mut().for_each(|point| *point = readable(*point + by));
            }
            anchor.at = player.start_of_root(&anchor.on_sprite, 1.0).map_or(anchor.at, readable);
        }
    }
}
