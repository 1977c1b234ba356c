//! One simulation, with no window.

use std::time::Duration;

use web_time::Instant;

use super::error::{AnalysisError, require};
use super::metrics::Metrics;
use super::progress::{PARTS, Progress};
use super::recorder::Recorder;
use crate::scene::Preset;
use crate::sim::{SimError, World};

const MAX_SECONDS: f64 = 1e6;
/// Measuring the flow of energy slows a step, which a game would not do. So a run's first steps are timed again
/// without it, for at most this long.
const RETIMED: Duration = Duration::from_millis(500);

/// What came of simulating a preset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How many steps were taken.
    pub steps: u64,
    /// The time that they cover.
    pub seconds: f64,
    /// [`World::hash`] of the final state.
    pub hash: u64,
    /// The mean time that a step took, without the metrics. `None` if there was no step.
    pub step_micros: Option<f64>,
    /// Up to the last good step.
    pub metrics: Metrics,
    /// Why it stopped early, if it did.
    pub diverged: Option<SimError>,
}

pub(crate) fn check_seconds(seconds: f64) -> Result<(), AnalysisError> {
    require((0.0..=MAX_SECONDS).contains(&seconds), || {
        format!("the run is {seconds} seconds long, but must be from 0 to {MAX_SECONDS} seconds")
    })
}

/// Simulates a preset for the whole number of steps nearest to `seconds`, playing its take if it has one.
pub fn run(preset: &Preset, seconds: f64, progress: &Progress) -> Result<Run, AnalysisError> {
    run_observed(preset, seconds, progress, |_| {})
}

/// As [`run`], and shows the world to `observe` at the start and after every step.
pub fn run_observed(
    preset: &Preset,
    seconds: f64,
    progress: &Progress,
    observe: impl FnMut(&World),
) -> Result<Run, AnalysisError> {
    let (mut run, (steps, measured)) = simulate(preset, seconds, progress, observe)?;
    if !measured.is_zero() {
        let (mut world, started) = (start(preset)?, Instant::now());
        (0..steps).try_for_each(|_| world.step())?;
        run.step_micros = run.step_micros.map(|micros| micros * started.elapsed().div_duration_f64(measured));
    }
    Ok(run)
}

/// As [`run_observed`], for a caller that has no use for the time of a step.
pub(crate) fn run_untimed(
    preset: &Preset,
    seconds: f64,
    progress: &Progress,
    observe: impl FnMut(&World),
) -> Result<Run, AnalysisError> {
    simulate(preset, seconds, progress, observe).map(|(run, _)| Run { step_micros: None, ..run })
}

pub(super) fn start(preset: &Preset) -> Result<World, SimError> {
    let mut world = World::new(preset)?;
    preset.take.iter().try_for_each(|take| world.play(take))?;
    Ok(world)
}

/// Also returns how many of the first steps fit into [`RETIMED`], and how long they took.
fn simulate(
    preset: &Preset,
    seconds: f64,
    progress: &Progress,
    mut observe: impl FnMut(&World),
) -> Result<(Run, (u64, Duration)), AnalysisError> {
    check_seconds(seconds)?;
    let mut world = start(preset)?;
    world.measure_energy_flow();
    let mut recorder = Recorder::new(&world, preset.scene.watched());
    observe(&world);

    let wanted = (seconds * preset.physics.step_hz).round() as u64;
    let (mut stepping, mut reported, mut diverged) = (Duration::ZERO, 0, None);
    let mut first = (0, Duration::ZERO);
    for step in 1..=wanted {
        progress.check()?;
        let started = Instant::now();
        if let Err(error) = world.step() {
            diverged = Some(error);
            break;
        }
        stepping += started.elapsed();
        if stepping < RETIMED {
            first = (step, stepping);
        }
        recorder.record(&world);
        observe(&world);
        // Progress is reported in coarse steps, since every thread of a sweep writes to the one counter.
        let done = step * PARTS / wanted;
        if done >= reported + PARTS / 50 {
            progress.add(done - std::mem::replace(&mut reported, done));
        }
    }
    progress.add(PARTS - reported);

    let steps = world.steps();
    let run = Run {
        steps,
        seconds: world.time(),
        hash: world.hash(),
        step_micros: (steps > 0).then(|| 1e6 * stepping.as_secs_f64() / steps as f64),
        metrics: recorder.metrics(&world),
        diverged,
    };
    Ok((run, first))
}
