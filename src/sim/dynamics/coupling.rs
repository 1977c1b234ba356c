//! The exchange with a game's own physics engine, for a body that stands for one of the game's.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;

/// Offsets are from the node that the body moves with. The game's velocities are means over its latest frame.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Coupling {
    /// The velocity that was handed in for the coming frame.
    pub handed: Option<Vec2>,
    /// The velocity that the game should come back with, if nothing else touches the body.
    pub expected: Option<Vec2>,
    /// The offset that the game should come back with. It is 0 when frames end with steps.
    pub ahead: Vec2,
    /// The impulse that the game must apply to its body after the latest frame.
    pub impulse: Vec2,
    /// The node's mean velocity in the latest step, with the changes that it has been given since.
    pub entry: Vec2,
    /// The part of the game's changes of velocity that the node gets only after the next step.
    pub late: Vec2,
    pub forecast: Forecast,
    /// The length of the latest frame.
    pub frame_seconds: f64,
}

impl Coupling {
    /// Multiplies every length, for a turn node whose radius of gyration has changed.
    pub fn scale(&mut self, ratio: f64) {
        let Self { handed, expected, ahead, impulse, entry, late, forecast, frame_seconds: _ } = self;
        let Forecast { offset, velocity, acceleration, is_fresh: _ } = forecast;
        let vectors = [ahead, impulse, entry, late, offset, velocity, acceleration];
        vectors.into_iter().chain(handed).chain(expected).for_each(|vector| *vector = *vector * ratio);
    }
}

/// Where the node is heading, beyond the latest step.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Forecast {
    pub offset: Vec2,
    pub velocity: Vec2,
    pub acceleration: Vec2,
    /// The forecast starts at the end of a step in this frame, and not at the frame's start.
    pub is_fresh: bool,
}
