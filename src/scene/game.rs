//! What a scene keeps of the user's own game, to tune against. None of it changes the simulation.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::is_default;
#[cfg(feature = "export")]
use super::limits::{schema::*, *};
use crate::math::Vec2;

/// The file that a scene's `imported` obstacles came from. The workbench draws its art behind them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelFile {
    /// A Tiled map, an LDtk project or a PNG, relative to the preset.
    #[cfg_attr(feature = "export", schemars(length(min = 1)))]
    pub path: String,
    /// The one level of an LDtk project that is used. If it is empty, all are.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub room: String,
    /// The layers that are solid.
    #[serde(default)]
    pub layers: Vec<String>,
    /// Where its origin is.
    #[serde(default)]
    pub at: Vec2,
    /// The width in the scene of one of its pixels.
    #[serde(default = "LevelFile::full_size")]
    #[cfg_attr(feature = "export", schemars(transform = length(POSITIVE)))]
    pub scale: f64,
    /// The names of its tilesets, pictures and other files, which a browser stores with the preset.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

impl LevelFile {
    fn full_size() -> f64 {
        1.0
    }

    /// A level at its own size and place, with no layers picked.
    pub fn new(path: impl Into<String>) -> Self {
        let (layers, files) = Default::default();
        Self { path: path.into(), room: String::new(), layers, at: Vec2::ZERO, scale: Self::full_size(), files }
    }
}

/// The path of a point over time, from a game or a video, for the watched node to be compared with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recording {
    /// What it is called on the plots.
    #[serde(default)]
    pub name: String,
    /// Whether its origin is unknown, so that a fit may move it as a whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aligns: bool,
    /// Each sample's time from the start of the scene and its place, in order of time.
    #[cfg_attr(feature = "export", schemars(transform = timed, length(min = 1, max = MAX_SAMPLES)))]
    pub points: Arc<[(f64, Vec2)]>,
}

impl Recording {
    /// A recording in the scene's own frame.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, Vec2)>) -> Self {
        Self { name: name.into(), aligns: false, points: points.into_iter().collect() }
    }

    /// The time of its last sample.
    pub fn seconds(&self) -> f64 {
        self.points.last().map_or(0.0, |sample| sample.0)
    }

    /// The stretches between its gaps. A gap is several times as long as the mean time between samples.
    #[cfg(feature = "gui")]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &[(f64, Vec2)]> {
        let mean = self.points.first().map_or(0.0, |first| self.seconds() - first.0) / self.points.len() as f64;
        self.points.chunk_by(move |a, b| b.0 - a.0 <= 4.0 * mean)
    }

    /// `None` before it begins, after it ends, and in a gap.
    #[cfg(feature = "gui")]
    pub(crate) fn position_at(&self, time: f64) -> Option<Vec2> {
        let piece = self.pieces().find(|piece| (piece[0].0..=piece[piece.len() - 1].0).contains(&time))?;
        let next = piece.partition_point(|sample| sample.0 < time);
        let (before, after) = (piece[next.saturating_sub(1)], piece[next]);
        Some(if next == 0 { after.1 } else { before.1.lerp(after.1, (time - before.0) / (after.0 - before.0)) })
    }

    pub(crate) fn change_points(&mut self, change: impl Fn(&mut Vec2)) {
        Arc::make_mut(&mut self.points).iter_mut().for_each(|(_, at)| change(at));
    }
}
