//! The player: a box on the keys, which may wear a sprite.

use serde::{Deserialize, Serialize};

#[cfg(feature = "export")]
use super::limits::{schema::*, *};
use super::{NodeRef, Sprite, is_default, is_usual_density, root_in_frame, usual_density};
use crate::math::Vec2;
#[cfg(feature = "program")]
use crate::params::{Physics, tidy};

/// An upright box on the arrow keys. It stops flush against obstacles and slides along them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// Where its centre starts.
    pub at: Vec2,
    /// Its width and height.
    #[cfg_attr(feature = "export", schemars(transform = lengths(POSITIVE)))]
    pub size: Vec2,
    /// Its top speed on the keys, in px/s.
    #[cfg_attr(feature = "export", schemars(transform = length(PLAYER_SPEED)))]
    pub speed: f64,
    /// With a mass in kg it falls, walks on ropes and swings from them. Without, it glides in
    /// all four directions and no rope can hold it back.
    #[cfg_attr(feature = "export", schemars(transform = number(MASS)))]
    pub mass: Option<f64>,
    /// Upward speed in px/s that the up key gives a player with a mass, when it stands on something.
    #[cfg_attr(feature = "export", schemars(transform = length(PLAYER_SPEED)))]
    pub jump: f64,
    /// The node that is tied to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<NodeRef>,
    /// How it `holds` that node. Since format version 2.
    #[serde(skip_serializing_if = "is_default")]
    pub on_rope: OnRope,
    /// Air friction of its own in kg/s, if it has a mass. Since format version 2.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(NOT_NEGATIVE)))]
    pub drag: f64,
    /// Its density against water's. It matters only in a zone.
    #[serde(default = "usual_density", skip_serializing_if = "is_usual_density")]
    #[cfg_attr(feature = "export", schemars(transform = number(RELATIVE_DENSITY)))]
    pub relative_density: f64,
    /// The seconds in which it reaches its top speed on the ground. In the air it takes eight times as long.
    #[serde(skip_serializing_if = "is_usual_run_up")]
    #[cfg_attr(feature = "export", schemars(transform = number(PLAYER_SECONDS)))]
    pub run_up_seconds: f64,
    /// How quickly it starts and stops climbing, in px/s². Without it, 5 m/s².
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(transform = length(POSITIVE)))]
    pub climb_acceleration: Option<f64>,
    /// The speed of a dash, in px/s. Without it, 2.5 times the top speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(transform = length(PLAYER_SPEED)))]
    pub dash: Option<f64>,
    /// How long a dash lasts.
    #[serde(skip_serializing_if = "is_usual_dash")]
    #[cfg_attr(feature = "export", schemars(transform = number(PLAYER_SECONDS)))]
    pub dash_seconds: f64,
    /// What is drawn in place of its box.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprite: Option<Sprite>,
}

/// How the player is on its rope at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum OnRope {
    /// It is tied to the node. With a mass, up and down reel a rope whose end that is, and climb any other.
    #[default]
    Tied,
    /// It hangs by hand, and up and down climb.
    Climbing,
    /// It hangs from a slide, as on a zip line.
    Riding,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            at: Vec2::ZERO,
            size: Vec2::new(28.0, 40.0),
            speed: 240.0,
            mass: None,
            jump: 420.0,
            holds: None,
            on_rope: OnRope::Tied,
            drag: 0.0,
            relative_density: usual_density(),
            run_up_seconds: 0.1,
            climb_acceleration: None,
            dash: None,
            dash_seconds: 0.15,
            sprite: None,
        }
    }
}

impl Player {
    /// In kg.
    #[cfg(feature = "program")]
    pub(crate) const USUAL_MASS: f64 = 70.0;
    /// In m/s². It is about half of gravity, so that the rope does not go slack.
    pub(crate) const USUAL_CLIMB_ACCELERATION: f64 = 5.0;
    /// A dash's speed over the top speed.
    const USUAL_DASH: f64 = 2.5;

    /// The default player, as large and as quick in metres at a tuning's scale as it is at the default one.
    #[cfg(feature = "program")]
    pub(crate) fn sized_for(physics: &Physics) -> Self {
        let (usual, scale) = (Self::default(), physics.pixels_per_metre / Physics::default().pixels_per_metre);
        let [width, height, speed, jump] =
            [usual.size.x, usual.size.y, usual.speed, usual.jump].map(|it| tidy(it * scale));
        let max = *super::limits::PLAYER_SPEED.end();
        Self { size: Vec2::new(width, height), speed: speed.min(max), jump: jump.min(max), ..usual }
    }

    /// Where an anchor with these points on the sprite starts, if it has any. `down` is 1 if y points down, or else −1.
    pub(crate) fn start_of_root(&self, on_sprite: &[Vec2], down: f64) -> Option<Vec2> {
        let sprite = self.sprite.as_ref()?;
        let offset = sprite.offset_of(root_in_frame(on_sprite, sprite.first_frame())?, self.size, false);
        Some(self.at + Vec2::new(offset.x, offset.y * down))
    }

    /// In px/s.
    pub(crate) fn dash_speed(&self) -> f64 {
        self.dash.unwrap_or(Self::USUAL_DASH * self.speed)
    }
}

fn is_usual_dash(seconds: &f64) -> bool {
    *seconds == Player::default().dash_seconds
}

fn is_usual_run_up(seconds: &f64) -> bool {
    *seconds == Player::default().run_up_seconds
}
