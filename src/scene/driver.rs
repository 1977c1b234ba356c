//! Repeatable motion for anchors, obstacles and rope heads, composed from small parts.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[cfg(feature = "export")]
use super::limits::{schema::*, *};
use super::{Invalid, interpolate};
use crate::math::{Area, Vec2};

/// What moves an anchor, an obstacle or a rope's head.
///
/// Write one as a preset file does:
///
/// ```
/// let driver: ropelab::Driver = "All([Velocity(velocity: (80.0, 0.0)), Spin(rate: 90.0)])".parse()?;
/// # Ok::<(), ropelab::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Driver(pub(crate) Motion);

/// One part of a driver. Lengths are px, times s and angles degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) enum Motion {
    /// Straight lines between (time, position) keys; then it stays put.
    Path {
        #[cfg_attr(feature = "export", schemars(length(min = 1), transform = timed))]
        keys: Vec<(f64, Vec2)>,
    },
    /// Sticks to the pointer.
    Pointer,
    /// Heads for the pointer at a constant speed.
    Approach {
        #[cfg_attr(feature = "export", schemars(transform = length(NOT_NEGATIVE)))]
        speed: f64,
    },
    /// Closes this share (0 to 1) of its distance to the pointer every 1/60 s.
    Ease {
        #[cfg_attr(feature = "export", schemars(transform = number(SHARE)))]
        share: f64,
    },
    /// Starts with this velocity, and keeps it until another part changes it.
    Velocity { velocity: Vec2 },
    /// Turns at this many degrees a second.
    Spin {
        #[cfg_attr(feature = "export", schemars(transform = number(SPIN_RATE)))]
        rate: f64,
    },
    /// Mirrors an anchor while it moves left.
    Face,
    /// Appears at a random place in the area every so many seconds.
    Jump {
        #[cfg_attr(feature = "export", schemars(transform = number(POSITIVE)))]
        every: f64,
        area: Area,
        #[serde(default)]
        seed: u32,
    },
    /// Picks a random heading every so many seconds.
    Walk {
        #[cfg_attr(feature = "export", schemars(transform = length(NOT_NEGATIVE)))]
        speed: f64,
        #[cfg_attr(feature = "export", schemars(transform = number(POSITIVE)))]
        every: f64,
        #[serde(default)]
        seed: u32,
    },
    /// Keeps its centre in the area.
    Edges { area: Area, rule: EdgeRule },
    /// Accelerates, in px/s².
    Gravity { acceleration: Vec2 },
    /// Slows by a factor of e every `1/rate` seconds.
    Friction {
        #[cfg_attr(feature = "export", schemars(transform = number(NOT_NEGATIVE)))]
        rate: f64,
    },
    /// Gains this speed in a random direction when the pointer comes within the radius.
    Kick {
        #[cfg_attr(feature = "export", schemars(transform = length(NOT_NEGATIVE)))]
        speed: f64,
        #[cfg_attr(feature = "export", schemars(transform = length(NOT_NEGATIVE)))]
        radius: f64,
        #[serde(default)]
        seed: u32,
    },
    /// Accelerates toward the centre at a constant `pull` in px/s², with `friction` as a rate. It
    /// comes to rest once it is too slow to leave the dead zone, a radius about the centre.
    Swing {
        centre: Vec2,
        #[cfg_attr(feature = "export", schemars(transform = length(NOT_NEGATIVE)))]
        pull: f64,
        #[serde(default)]
        #[cfg_attr(feature = "export", schemars(transform = number(NOT_NEGATIVE)))]
        friction: f64,
        #[serde(default)]
        #[cfg_attr(feature = "export", schemars(transform = length(NOT_NEGATIVE)))]
        dead_zone: f64,
    },
    /// Adds `amplitude·sin(2π·t/period + phase)`, less its value at the start.
    Sine {
        amplitude: Vec2,
        #[cfg_attr(feature = "export", schemars(transform = number(POSITIVE)))]
        period: f64,
        #[serde(default)]
        #[cfg_attr(feature = "export", schemars(transform = number(ANY)))]
        phase: f64,
    },
    /// Several parts together.
    All(Vec<Motion>),
}

/// What happens at the edge of an area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) enum EdgeRule {
    Stop,
    /// Comes back in at the opposite edge.
    Wrap,
    /// Is put back on the edge and turned round, less this share of its speed.
    Bounce {
        #[serde(default)]
        #[cfg_attr(feature = "export", schemars(transform = number(PERCENT)))]
        loss_percent: f64,
    },
}

impl Driver {
    /// Moves in straight lines between (time, position) keys, and then stays put.
    pub fn path(keys: impl IntoIterator<Item = (f64, impl Into<Vec2>)>) -> Self {
        Self(Motion::Path { keys: keys.into_iter().map(|(time, at)| (time, at.into())).collect() })
    }

    /// Where something that is listed `at` a point is at time 0.
    pub(crate) fn start(&self, mut at: Vec2) -> Vec2 {
        self.0.for_each_part(&mut |part| {
            if let Motion::Path { keys } = part {
                at = interpolate(keys, 0.0);
            }
        });
        at
    }

    /// Drops its first `seconds`, after which it had come to `at`. Paths and waves then go on from there.
    #[cfg(feature = "gui")]
    pub(crate) fn skip(&mut self, seconds: f64, at: Vec2) {
        let mut waved = Vec2::ZERO;
        self.0.for_each_part(&mut |part| waved += part.wave(seconds));
        self.0.skip(seconds, at, waved);
    }

    pub(super) fn flip(&mut self) {
        self.0.flip();
    }
}

impl FromStr for Driver {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let driver: Self = ron::from_str(text).map_err(|error| Invalid::new(error.to_string()).under("driver"))?;
        driver.validate()?;
        Ok(driver)
    }
}

impl Motion {
    /// Calls `visit` on each part in order, with every `All` opened.
    pub fn for_each_part<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match self {
            Self::All(parts) => parts.iter().for_each(|part| part.for_each_part(visit)),
            part => visit(part),
        }
    }

    /// What a `Sine` adds to the position at a time.
    pub fn wave(&self, time: f64) -> Vec2 {
        let Self::Sine { amplitude, period, phase } = *self else { return Vec2::ZERO };
        amplitude * (Vec2::from_degrees(360.0 * time / period + phase).y - Vec2::from_degrees(phase).y)
    }

    /// A wave counts from its value at the start, so the keys of a path take on what the waves have added so far.
    #[cfg(feature = "gui")]
    fn skip(&mut self, seconds: f64, at: Vec2, waved: Vec2) {
        let brief = |number| crate::params::rounded(number, 7);
        match self {
            Self::Path { keys } => {
                let ahead =
                    keys.iter().filter(|key| key.0 > seconds).map(|key| (brief(key.0 - seconds), key.1 + waved));
                *keys = [(0.0, at)].into_iter().chain(ahead).collect();
            }
            Self::Sine { period, phase, .. } => *phase = brief((*phase + 360.0 * seconds / *period).rem_euclid(360.0)),
            Self::All(parts) => parts.iter_mut().for_each(|part| part.skip(seconds, at, waved)),
            _ => {}
        }
    }

    fn flip(&mut self) {
        match self {
            Self::Path { keys } => keys.iter_mut().for_each(|(_, at)| *at = at.flipped()),
            Self::Velocity { velocity: vector }
            | Self::Gravity { acceleration: vector }
            | Self::Swing { centre: vector, .. }
            | Self::Sine { amplitude: vector, .. } => *vector = vector.flipped(),
            Self::Spin { rate } => *rate = 0.0 - *rate,
            Self::Jump { area, .. } | Self::Edges { area, .. } => *area = area.flipped(),
            Self::All(parts) => parts.iter_mut().for_each(Self::flip),
            Self::Pointer
            | Self::Face
            | Self::Approach { .. }
            | Self::Ease { .. }
            | Self::Walk { .. }
            | Self::Friction { .. }
            | Self::Kick { .. } => {}
        }
    }
}
