//! The picture that the player wears, its animations, and the anchors that are rooted on it.

use serde::{Deserialize, Serialize};

#[cfg(feature = "export")]
use super::limits::{schema::*, *};
use super::{is_default, is_one, one};
use crate::math::Vec2;

/// A sheet of frames that is drawn in place of the player's box.
///
/// A point of a frame is in the sheet's own pixels, from that frame's top left corner, with y down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sprite {
    /// A PNG or an Aseprite file, relative to the preset. If this is empty, the workbench draws its own character.
    #[serde(default)]
    pub path: String,
    /// The width and height of a frame. A PNG's frames are numbered from 0, along each row in turn.
    pub frame_size: (u32, u32),
    /// How long each frame shows. The sprite has as many frames as this has numbers.
    #[serde(default = "Sprite::one_frame")]
    #[cfg_attr(feature = "export", schemars(length(min = 1, max = MAX_FRAMES)))]
    pub frame_seconds: Vec<f64>,
    /// The frames of each animation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub animations: Animations,
    /// The point of a frame that lies on the middle of the box's bottom edge. Without it, that of the frame's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feet: Option<Vec2>,
    /// The width in the scene of one of its pixels.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "export", schemars(transform = length(POSITIVE)))]
    pub scale: f64,
    /// Whether the frames show a character that looks to the left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drawn_facing_left: bool,
}

/// What the player is doing, which picks the frames that play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Animation {
    /// Standing still.
    #[default]
    Idle,
    /// Moving on the keys.
    Run,
    /// Rising through the air.
    Jump,
    /// Falling.
    Fall,
    /// Dashing.
    Dash,
    /// Hanging from a rope.
    Hang,
}

/// The frames of each animation, in the order in which they play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Animations {
    /// It loops. Without it, frame 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub idle: Vec<usize>,
    /// It loops. Without it, `idle`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub run: Vec<usize>,
    /// It stays on its last frame. Without it, `run`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub jump: Vec<usize>,
    /// It stays on its last frame. Without it, `jump`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fall: Vec<usize>,
    /// It stays on its last frame. Without it, `run`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dash: Vec<usize>,
    /// It loops. Without it, `idle`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hang: Vec<usize>,
}

impl Animation {
    pub(crate) const ALL: [Self; 6] = [Self::Idle, Self::Run, Self::Jump, Self::Fall, Self::Dash, Self::Hang];

    /// Its key in a file.
    pub(crate) fn key(self) -> &'static str {
        ["idle", "run", "jump", "fall", "dash", "hang"][self as usize]
    }

    /// The animation that plays if this one has no frames.
    fn fallback(self) -> Option<Self> {
        match self {
            Self::Idle => None,
            Self::Run | Self::Hang => Some(Self::Idle),
            Self::Jump | Self::Dash => Some(Self::Run),
            Self::Fall => Some(Self::Jump),
        }
    }

    fn loops(self) -> bool {
        matches!(self, Self::Idle | Self::Run | Self::Hang)
    }
}

impl Animations {
    /// The frames that are listed for an animation.
    pub fn get(&self, animation: Animation) -> &[usize] {
        let Self { idle, run, jump, fall, dash, hang } = self;
        [idle, run, jump, fall, dash, hang][animation as usize]
    }

    /// The same, to change.
    pub fn get_mut(&mut self, animation: Animation) -> &mut Vec<usize> {
        let Self { idle, run, jump, fall, dash, hang } = self;
        [idle, run, jump, fall, dash, hang].into_iter().nth(animation as usize).expect("each animation has a list")
    }
}

impl Sprite {
    pub(crate) const USUAL_FRAME_SECONDS: f64 = 0.1;

    fn one_frame() -> Vec<f64> {
        vec![Self::USUAL_FRAME_SECONDS]
    }

    /// A picture of one frame, at its own size.
    pub fn new(path: impl Into<String>, frame_size: (u32, u32)) -> Self {
        Self {
            path: path.into(),
            frame_size,
            frame_seconds: Self::one_frame(),
            animations: Animations::default(),
            feet: None,
            scale: 1.0,
            drawn_facing_left: false,
        }
    }

    /// The frame that a valid sprite shows, so many seconds into an animation.
    pub(crate) fn frame(&self, animation: Animation, seconds: f64) -> usize {
        let frames = self.animations.get(animation);
        let Some(&last) = frames.last() else {
            return animation.fallback().map_or(0, |other| self.frame(other, seconds));
        };
        let whole: f64 = frames.iter().map(|&frame| self.frame_seconds[frame]).sum();
        // A sum of steps may fall short of a frame's end by rounding.
        let seconds = seconds + 1e-9 * whole;
        let mut left = if animation.loops() { seconds % whole } else { seconds };
        let shows = |&frame: &usize| {
            left -= self.frame_seconds[frame];
            left < 0.0
        };
        frames.iter().copied().find(shows).unwrap_or(last)
    }

    /// The frame in which the player starts.
    pub(crate) fn first_frame(&self) -> usize {
        self.animations.idle.first().copied().unwrap_or(0)
    }

    /// The middle of a frame, which is where most engines put a sprite's origin.
    #[cfg(feature = "export")]
    pub(crate) fn middle(&self) -> Vec2 {
        Vec2::new(self.frame_size.0.into(), self.frame_size.1.into()) * 0.5
    }

    pub(crate) fn feet(&self) -> Vec2 {
        self.feet.unwrap_or(Vec2::new(0.5 * f64::from(self.frame_size.0), self.frame_size.1.into()))
    }

    /// Where a point of a frame is, from the centre of a box of this size, with y down.
    pub(crate) fn offset_of(&self, point: Vec2, size: Vec2, faces_left: bool) -> Vec2 {
        let Vec2 { x, y } = (point - self.feet()) * self.scale;
        Vec2::new(if faces_left == self.drawn_facing_left { x } else { -x }, y + 0.5 * size.y)
    }

    /// The inverse of [`Self::offset_of`], for a player that faces right.
    #[cfg(feature = "program")]
    pub(crate) fn point_at(&self, Vec2 { x, y }: Vec2, size: Vec2) -> Vec2 {
        self.feet() + Vec2::new(if self.drawn_facing_left { -x } else { x }, y - 0.5 * size.y) / self.scale
    }
}

/// An anchor's point in a frame. A single point serves every frame.
pub(crate) fn root_in_frame(on_sprite: &[Vec2], frame: usize) -> Option<Vec2> {
    on_sprite.get(frame).or(on_sprite.first()).copied()
}
