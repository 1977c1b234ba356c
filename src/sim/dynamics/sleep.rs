//! Decides when a rope or a body has been still for long enough to be left out of the solve.

use serde::{Deserialize, Serialize};

use super::node::Node;
use crate::math::{BoundingBox, Vec2};
use crate::sim::tolerance::{CALM_SPEED, Scale, TREMBLE_DISTANCE, TREMBLE_SPEED};

/// An object sleeps once no node has passed [`CALM_SPEED`] for this long.
const CALM_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sleep {
    /// The object's bounding box, while it sleeps.
    pub asleep: Option<BoundingBox>,
    pub calm_seconds: f64,
    /// Squared top speed when the calm began.
    calm_from: f64,
    /// The seconds for which the object has only trembled on its contacts, and its mean position.
    resting: (f64, Vec2),
}

impl Sleep {
    pub fn wake(&mut self) {
        (self.asleep, self.calm_seconds, self.resting.0) = (None, 0.0, 0.0);
    }

    /// Counts time spent nearly still. Motion that is slow but still growing does not count.
    pub fn note_calm(&mut self, top_speed_squared: f64, seconds: f64, scale: Scale) {
        if top_speed_squared > scale.px(TREMBLE_SPEED) * scale.px(TREMBLE_SPEED) {
            self.resting.0 = 0.0;
        }
        let calm_squared = scale.px(CALM_SPEED) * scale.px(CALM_SPEED);
        let growing = self.calm_seconds > 0.0 && top_speed_squared > 4.0 * self.calm_from + 1e-6 * calm_squared;
        if top_speed_squared > calm_squared || growing {
            self.calm_seconds = 0.0;
            return;
        }
        if self.calm_seconds == 0.0 {
            self.calm_from = top_speed_squared;
        }
        self.calm_seconds += seconds;
    }

    /// Counts time spent in one place, for an object in an island that has contacts.
    pub fn note_rest(&mut self, nodes: &[Node], top_speed_squared: f64, seconds: f64, scale: Scale) {
        if top_speed_squared > scale.px(TREMBLE_SPEED) * scale.px(TREMBLE_SPEED) {
            return;
        }
        // Later nodes count for more, so that turning about the middle shows too.
        let count = nodes.len() as f64;
        let weighted = nodes.iter().zip(1..).fold(Vec2::ZERO, |sum, (node, place)| sum + node.at * f64::from(place));
        let (place, (rested, earlier)) = (weighted / (0.5 * count * (count + 1.0)), self.resting);
        let stayed = rested > 0.0 && place.distance(earlier) < scale.px(TREMBLE_DISTANCE);
        self.resting = if stayed { (rested + seconds, earlier) } else { (seconds, place) };
    }

    /// Whether the object has been nearly still for long enough to sleep.
    pub fn is_calm(&self) -> bool {
        self.calm_seconds.max(self.resting.0) >= CALM_SECONDS
    }
}
