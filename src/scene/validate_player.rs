//! The rules for the player, its sprite, and the anchors that are rooted on that.

use super::limits::*;
use super::validate::{Checked, at_most, each, index, number, point, require};
use super::{Anchor, Animation, Invalid, OnRope, Player, Sprite};
use crate::math::Vec2;

impl Player {
    pub(super) fn validate(&self) -> Checked {
        point("at", self.at)?;
        number("size", self.size.x, POSITIVE).and(number("size", self.size.y, POSITIVE))?;
        number("speed", self.speed, PLAYER_SPEED)?;
        number("jump", self.jump, PLAYER_SPEED)?;
        number("drag", self.drag, NOT_NEGATIVE)?;
        number("relative_density", self.relative_density, RELATIVE_DENSITY)?;
        number("dash", self.dash.unwrap_or_default(), PLAYER_SPEED)?;
        number("dash_seconds", self.dash_seconds, PLAYER_SECONDS)?;
        number("run_up_seconds", self.run_up_seconds, PLAYER_SECONDS)?;
        self.climb_acceleration.map_or(Ok(()), |it| number("climb_acceleration", it, POSITIVE))?;
        self.sprite.iter().try_for_each(Sprite::validate).map_err(|fault| fault.under("sprite"))?;
        if self.on_rope != OnRope::Tied && self.mass.is_none() {
            return Err(Invalid::new(format!("is {:?}, which needs a `mass`", self.on_rope)).under("on_rope"));
        }
        self.mass.map_or(Ok(()), |mass| number("mass", mass, MASS))
    }
}

impl Sprite {
    pub(crate) fn validate(&self) -> Checked {
        let (width, height) = self.frame_size;
        [width, height].into_iter().try_for_each(|side| number("frame_size", side.into(), FRAME_SIDE))?;
        let frames = self.frame_seconds.len();
        require(frames > 0, "frame_seconds", || "is empty, but needs a number for each frame".into())?;
        at_most("frame_seconds", frames, MAX_FRAMES, "frames")?;
        each("frame_seconds", &self.frame_seconds, |&seconds| number("", seconds, PLAYER_SECONDS))?;
        for animation in Animation::ALL {
            let (key, listed) = (format!("animations.{}", animation.key()), self.animations.get(animation));
            at_most(&key, listed.len(), 2 * MAX_FRAMES, "frames")?;
            each(&key, listed, |&frame| index("", frame, frames, "frame", "`frame_seconds`"))?;
        }
        point("feet", self.feet())?;
        number("scale", self.scale, POSITIVE)
    }

    /// Checks the points of an anchor that is rooted on it.
    pub(crate) fn validate_root(&self, points: &[Vec2]) -> Checked {
        let (count, frames) = (points.len(), self.frame_seconds.len());
        require(count == 1 || count == frames, "on_sprite", || {
            format!("has {count} points, but needs one, or one for each of the sprite's {frames} frames")
        })?;
        each("on_sprite", points, |&at| point("", at).and(point("", (at - self.feet()) * self.scale)))
    }
}

impl Anchor {
    pub(super) fn validate_root(&self, player: Option<&Player>) -> Checked {
        if self.on_sprite.is_empty() {
            return Ok(());
        }
        require(self.driver.is_none(), "driver", || "cannot move an anchor that is `on_sprite`".into())?;
        match player.and_then(|player| player.sprite.as_ref()) {
            Some(sprite) => sprite.validate_root(&self.on_sprite),
            None => Err(Invalid::new("needs a `player` that has a `sprite`").under("on_sprite")),
        }
    }
}
