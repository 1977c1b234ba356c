//! The gravity and the wind of one rope, where they differ from its world's.

use serde::{Deserialize, Serialize};

use crate::params::Physics;

/// The world keys of the same names. Only the Godot add-on sets them for a rope, since each of its nodes has every key.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Climate {
    pub gravity: f64,
    pub wind: f64,
    pub gust: f64,
    pub gust_seconds: f64,
    pub gust_size: f64,
}

impl Climate {
    pub fn of(physics: &Physics) -> Self {
        let &Physics { gravity, wind, gust, gust_seconds, gust_size, .. } = physics;
        Self { gravity, wind, gust, gust_seconds, gust_size }
    }

    pub fn laid_over(self, physics: &Physics) -> Physics {
        let Self { gravity, wind, gust, gust_seconds, gust_size } = self;
        Physics { gravity, wind, gust, gust_seconds, gust_size, ..*physics }
    }
}
