//! The whole of a saved world.

use serde::{Deserialize, Serialize};

use super::{Controls, Things};
use crate::scene::RopeId;
use crate::sim::event::Event;

#[derive(Serialize, Deserialize)]
pub struct State {
    /// The C interface's unit of length: 1, or the pixels in a metre.
    pub pixels_per_unit: f64,
    pub things: Things,
    pub controls: Controls,
    /// The ropes that came from the preset, in its order.
    pub preset_ropes: Vec<RopeId>,
    /// Frame time that has not been stepped yet, as a share of a step.
    pub step_fraction: f64,
    /// The events of the latest frame.
    pub events: Vec<Event>,
}
