//! How near a run comes to tearing. A count of tears jumps, but this changes smoothly, so a search can follow it.

use super::error::AnalysisError;
use super::metrics::Metrics;
use super::progress::Progress;
use super::run::run_untimed;
use crate::params::Physics;
use crate::scene::Preset;

/// Runs a preset, and finds the greatest share of its tear limit that any link reached: 0 if none has a limit.
/// The metrics are `None` if it diverged. With `unbreakable` nothing tears, so the share can pass 1.
pub(super) fn run_with_margin(
    preset: &Preset,
    unbreakable: bool,
    seconds: f64,
    progress: &Progress,
) -> Result<(Option<Metrics>, f64), AnalysisError> {
    let limits: Vec<Physics> = preset.scene.ropes.iter().map(|rope| preset.physics.with(&rope.physics)).collect();
    let mut stronger = unbreakable.then(|| preset.clone());
    for rope in stronger.iter_mut().flat_map(|preset| &mut preset.scene.ropes) {
        (rope.physics.tear_force, rope.physics.tear_distance) = (Some(None), Some(None));
    }
    let mut share: f64 = 0.0;
    let run = run_untimed(stronger.as_ref().unwrap_or(preset), seconds, progress, |world| {
        // Before the first step the solver has found no tensions.
        if world.steps() == 0 {
            return;
        }
        for (rope, limits) in world.ropes().zip(&limits) {
            let by_force = limits.tear_force.and_then(|limit| Some(rope.peak_tension()? / limit));
            let longest = || rope.links().filter(|link| link.intact).map(|link| link.length).fold(0.0, f64::max);
            share =
                by_force.into_iter().chain(limits.tear_distance.map(|limit| longest() / limit)).fold(share, f64::max);
        }
    })?;
    Ok((run.diverged.is_none().then_some(run.metrics), share))
}
