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
    /// The offset that the game should come back with. It is the lag's when frames end with steps.
    pub ahead: Vec2,
    /// The impulse that the game must apply to its body after the latest frame.
    pub impulse: Vec2,
    /// The node's mean velocity in the latest step, with the changes that it has been given since.
    pub entry: Vec2,
    /// The part of the game's changes of velocity that the node gets only after the next step.
    pub late: Vec2,
    pub forecast: Forecast,
    pub lag: Lag,
    /// The length of the latest frame.
    pub frame_seconds: f64,
}

impl Coupling {
    /// Takes a change that the game made to its body, `owed` seconds after the latest step.
    pub fn add_to_lag(&mut self, offset: Vec2, velocity: Vec2, owed: f64) {
        (self.lag.offset, self.lag.velocity) =
            (self.lag.offset + offset - velocity * owed, self.lag.velocity + velocity);
        (self.ahead, self.forecast.offset) = (self.ahead + offset, self.forecast.offset + offset);
        self.entry += velocity;
    }

    /// Multiplies every length, for a turn node whose radius of gyration has changed.
    pub fn scale(&mut self, ratio: f64) {
        let Self { handed, expected, ahead, impulse, entry, late, forecast, lag, frame_seconds: _ } = self;
        let Forecast { offset, velocity, acceleration, is_fresh: _ } = forecast;
        let vectors = [ahead, impulse, entry, late, offset, velocity, acceleration];
        let lags = [&mut lag.offset, &mut lag.velocity, &mut lag.acceleration];
        vectors.into_iter().chain(lags).chain(handed).chain(expected).for_each(|vector| *vector = *vector * ratio);
    }
}

/// How far the node is behind the game's body at the latest step, because small changes reach it as a force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lag {
    pub offset: Vec2,
    pub velocity: Vec2,
    /// What the node is given in this frame's steps, to catch up.
    pub acceleration: Vec2,
}

impl Lag {
    /// Chooses the acceleration for a frame of some `seconds`, such that two such frames close the lag. The frame
    /// starts `owed` seconds after the latest step, and the acceleration acts for that time too. Returns its change.
    pub fn plan(&mut self, owed: f64, seconds: f64) -> Vec2 {
        let lead = owed + 1.5 * seconds;
        let acceleration = (self.offset + self.velocity * lead) / (seconds * seconds + owed * (lead - 0.5 * owed));
        acceleration - std::mem::replace(&mut self.acceleration, acceleration)
    }

    /// Takes a step, and returns the change of the offset.
    pub fn step(&mut self, seconds: f64) -> Vec2 {
        let change = (self.velocity - self.acceleration * (0.5 * seconds)) * seconds;
        (self.offset, self.velocity) = (self.offset + change, self.velocity - self.acceleration * seconds);
        change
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
