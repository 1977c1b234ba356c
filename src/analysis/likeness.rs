//! How near a preset's ropes come, on the `Portable` solver, to what they do as tuned.

use super::error::AnalysisError;
use super::progress::{PARTS, Progress};
use crate::math::Vec2;
use crate::scene::Preset;
use crate::sim::{RopeView, World};

/// Both run for this long, or through the take up to a limit, and are compared at this many moments.
const SECONDS: (f64, f64) = (4.0, 10.0);
const MOMENTS: usize = 40;
/// No more ropes than this are compared, nor more points on each.
const MAX_ROPES: usize = 64;
const MAX_POINTS: usize = 65;

/// Points spread along each rope at one moment, each with whether the rope is whole from there to the next.
pub type Frame = Vec<Vec<(Vec2, bool)>>;

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Likeness {
    pub seconds: f64,
    pub tuned: Vec<Frame>,
    pub portable: Vec<Frame>,
}

impl Likeness {
    pub fn measure(preset: &Preset, progress: &Progress) -> Result<Self, AnalysisError> {
        progress.expect_runs(2);
        Self::of(preset, progress)
    }

    pub(super) fn of(preset: &Preset, progress: &Progress) -> Result<Self, AnalysisError> {
        let seconds = preset.take.as_ref().map_or(0.0, |take| take.seconds).clamp(SECONDS.0, SECONDS.1);
        let (tuned, portable) = (film(preset, seconds, progress)?, film(&as_in_a_game(preset), seconds, progress)?);
        Ok(Self { seconds, tuned, portable })
    }

    /// The distance between each pair of points at a moment.
    pub fn distances(&self, moment: usize) -> impl Iterator<Item = f64> {
        offsets(&self.tuned[moment], &self.portable[moment]).map(Vec2::length)
    }

    /// The mean and the greatest distance, in px.
    pub fn apart(&self) -> (f64, f64) {
        let all: Vec<f64> = (0..MOMENTS).flat_map(|moment| self.distances(moment)).collect();
        (all.iter().sum::<f64>() / all.len().max(1) as f64, all.iter().copied().fold(0.0, f64::max))
    }

    pub fn sentence(&self) -> String {
        let (seconds, (mean, worst)) = (crate::params::rounded(self.seconds, 2), self.apart());
        if worst == 0.0 {
            return "The Portable rope moves exactly as the tuned one does.".into();
        }
        format!(
            "Over {seconds} s the Portable rope is {mean:.1} px from the tuned one on average, and {worst:.1} px at most."
        )
    }
}

/// The preset on the `Portable` solver. A player that hangs on no rope stays, since a game's own would move the roots.
pub(super) fn as_in_a_game(preset: &Preset) -> Preset {
    let mut worn = preset.as_portable();
    if preset.scene.player.as_ref().is_some_and(|player| player.holds.is_none()) {
        worn.scene.player.clone_from(&preset.scene.player);
        worn.scene.anchors.clone_from(&preset.scene.anchors);
    }
    worn
}

pub(super) fn offsets(tuned: &Frame, portable: &Frame) -> impl Iterator<Item = Vec2> {
    tuned.iter().flatten().zip(portable.iter().flatten()).map(|(tuned, portable)| portable.0 - tuned.0)
}

pub(super) fn film(preset: &Preset, seconds: f64, progress: &Progress) -> Result<Vec<Frame>, AnalysisError> {
    let mut world = World::new(preset)?;
    preset.take.iter().try_for_each(|take| world.play(take))?;
    let mut frames = Vec::new();
    for moment in 1..=MOMENTS {
        while world.time() < seconds * moment as f64 / MOMENTS as f64 - 1e-9 {
            progress.check()?;
            world.step()?;
        }
        let ropes = world.ropes().zip(&preset.scene.ropes).take(MAX_ROPES);
        frames.push(ropes.map(|(rope, listed)| sample(rope, listed.node_count().min(MAX_POINTS))).collect());
        progress.add(PARTS / MOMENTS as u64);
    }
    Ok(frames)
}

/// A spool changes a rope's node count, so the count of points is given.
fn sample(rope: RopeView, points: usize) -> Vec<(Vec2, bool)> {
    let node_of = |point: usize| point * (rope.node_count() - 1) / (points - 1).max(1);
    let is_whole = |point| (node_of(point)..node_of(point + 1)).all(|i| rope.link(i).is_some_and(|link| link.intact));
    (0..points).filter_map(|point| Some((rope.node(node_of(point))?.position, is_whole(point)))).collect()
}
