//! Finds the values with which the watched node follows a recording most closely, by least squares.
//!
//! A swing that is a little too quick is soon a whole turn out, so the error over a long run has many false minima.
//! The fit therefore starts on the first moments, where there is one minimum, and doubles the stretch that it covers
//! until that is the whole recording. A whipping rope is chaotic, and its true minimum narrows quickly with time. So
//! if a fit that was down to the noise loses the recording, the stretch grows by less.

use super::error::{AnalysisError, require};
use super::progress::{PARTS, Progress};
use super::recorder::position_of;
use super::run::{check_seconds, start};
use super::search::{Residual, Trial, descend, ranked_scatter};
use super::span::Span;
use super::study::Study;
use crate::math::Vec2;
use crate::params::rounded;
use crate::scene::limits::{MAX_RECORDING_SECONDS, MAX_SAMPLES};
use crate::scene::{Preset, Recording};

/// The first stretch has at least this many seconds, and this many samples.
const FIRST_STRETCH: (f64, usize) = (0.4, 12);
/// A longer recording is averaged in groups, which bounds the memory of a try.
const MAX_TERMS: usize = 2000;
/// The first probe and the finest, as shares of a span, for a fit that may have far to go.
const WIDE: (f64, f64) = (0.05, 2e-4);
/// The same for one that is close already.
const NARROW: (f64, f64) = (1e-3, 2e-6);
/// The least factor by which a stretch grows.
const MIN_GROWTH: f64 = 1.05;
/// About how many runs of the whole recording a fit takes for each span, to scale the progress bar.
const RUNS_PER_SPAN: usize = 200;
/// A fit is poor if, noise aside, its error is over this share of the recording's spread.
pub(crate) const POOR_FIT: f64 = 0.5;

/// The outcome of a fit. An error is the root mean square of the distance from the recording, in px.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fitted {
    /// One for each span.
    pub values: Vec<f64>,
    pub error: f64,
    /// With the preset's own values. `None` if those diverge.
    pub error_before: Option<f64>,
    /// The error that the recording's own jitter would leave in a perfect fit.
    pub noise: f64,
    /// The root mean square of the recording's distance from its mean.
    pub spread: f64,
    /// How far the recording was moved, if it `aligns`.
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window draws the recording"))]
    pub shift: Vec2,
}

impl Fitted {
    /// The error that noise does not explain, as a share of the spread.
    pub fn misfit(&self) -> f64 {
        (self.error * self.error - self.noise * self.noise).max(0.0).sqrt() / self.spread
    }
}

/// Where the watched node is at each of some rising times. The list stops short if the run diverges or loses the node.
pub(crate) fn watched_path(
    preset: &Preset,
    times: impl Iterator<Item = f64>,
    progress: &Progress,
) -> Result<Vec<Vec2>, AnalysisError> {
    let no_rope = || AnalysisError::Request("the scene has no rope, so it has no node to follow".into());
    let (node, mut world) = (preset.scene.watched().ok_or_else(no_rope)?, start(preset)?);
    let (mut path, Some(mut now)) = (Vec::new(), position_of(&world, node)) else { return Ok(Vec::new()) };
    let mut before = now;
    for time in times {
        while world.time() < time - 1e-6 {
            progress.check()?;
            let Some(next) = world.step().ok().and_then(|()| position_of(&world, node)) else { return Ok(path) };
            (before, now) = (now, next);
        }
        path.push(now.lerp(before, ((world.time() - time) / world.step_seconds()).clamp(0.0, 1.0)));
    }
    Ok(path)
}

/// What the watched node of a tuning does, at each of its steps.
pub(crate) fn record(preset: &Preset, seconds: f64, progress: &Progress) -> Result<Recording, AnalysisError> {
    check_seconds(seconds)?;
    require(seconds <= MAX_RECORDING_SECONDS, || format!("a match covers at most {MAX_RECORDING_SECONDS} seconds"))?;
    let steps = (seconds * preset.physics.step_hz).round() as usize;
    let times = (0..=steps).step_by(steps / MAX_SAMPLES + 1).map(|step| step as f64 / preset.physics.step_hz);
    let points: Vec<_> = times.clone().zip(watched_path(preset, times.clone(), progress)?).collect();
    require(points.len() == times.count(), || "the tuning that is to be matched diverges".into())?;
    Ok(Recording::new(preset.name.clone(), points))
}

fn root_mean_square(vectors: &[Vec2]) -> f64 {
    (vectors.iter().map(|it| it.dot(*it)).sum::<f64>() / vectors.len() as f64).sqrt()
}

fn mean(vectors: &[Vec2]) -> Vec2 {
    vectors.iter().fold(Vec2::ZERO, |sum, &it| sum + it) / vectors.len() as f64
}

/// Estimates white noise from fourth differences, in which smooth motion all but cancels. Their variance is 70 times
/// that of the noise. The median leaves out bounces and gaps, and for a normal vector it is √ln 2 of the RMS.
fn noise_of(points: &[Vec2]) -> f64 {
    let difference = |p: &[Vec2]| (p[0] + p[4] - (p[1] + p[3]) * 4.0 + p[2] * 6.0).length();
    let mut sizes = Vec::from_iter(points.windows(5).map(difference));
    sizes.sort_by(f64::total_cmp);
    sizes.get(sizes.len() / 2).map_or(0.0, |median| median / (70.0 * std::f64::consts::LN_2).sqrt())
}

/// The values of a try; and its error and shift, unless it diverged.
type Outcome = (Vec<f64>, Option<(f64, Vec2)>);

struct Fitter<'a> {
    study: &'a Study,
    spans: &'a [Span],
    samples: &'a [(f64, Vec2)],
    aligns: bool,
    noise: f64,
    spread: f64,
    progress: &'a Progress,
}

impl Fitter<'_> {
    /// Compares the first `count` samples.
    fn attempt(&self, at: Vec<f64>, digits: usize, count: usize) -> Result<Trial<Outcome>, AnalysisError> {
        let values = self.study.values_at(self.spans, &at, digits);
        let preset = self.study.with_values(self.spans.iter().zip(&values).map(|(span, &it)| (span.key, it.into())))?;
        let path = watched_path(&preset, self.samples[..count].iter().map(|sample| sample.0), self.progress)?;
        let mut misses = Vec::from_iter(path.iter().zip(self.samples).map(|(&at, sample)| at - sample.1));
        let is_whole = misses.len() == count;
        // The best shift is the mean miss, so it needs no search.
        let shift = if self.aligns && is_whole { mean(&misses) } else { Vec2::ZERO };
        misses.iter_mut().for_each(|miss| *miss -= shift);
        let error = is_whole.then(|| root_mean_square(&misses));

        misses.resize(count, Vec2::ZERO);
        let terms = misses.chunks(count.div_ceil(MAX_TERMS)).map(mean).flat_map(|miss| [miss.x, miss.y]);
        let residuals = terms.map(|value| Residual { value: is_whole.then_some(value), counts: true }).collect();
        let (outcome, perfect) = ((values, error.map(|error| (error, shift))), error.is_some_and(|error| error < 1e-6));
        let trial = Trial { at, residuals, acceptable: true, perfect, outcome };
        self.progress.add((PARTS as usize * count / self.samples.len()) as u64);
        // A try on a longer stretch outranks any on a shorter one.
        self.progress.note_try((false, self.samples.len() - count, error.unwrap_or(f64::INFINITY)), vec![error]);
        Ok(trial)
    }

    /// Fits the first `count` samples, starting from the better of `at` and the preset's own values.
    fn fit_widely(&self, at: Vec<f64>, count: usize) -> Result<Trial<Outcome>, AnalysisError> {
        let attempt = |at: Vec<f64>| self.attempt(at, 9, count);
        // A stretch in which little happens says nothing, and may have led the last fit astray.
        let found = descend(better(attempt(self.study.own_shares(self.spans))?, attempt(at)?), WIDE, &attempt)?;
        if error_of(&found) <= 1.25 * self.noise + 0.01 * self.spread {
            return Ok(found);
        }
        Ok(better(found, descend(ranked_scatter(self.spans.len(), &attempt)?.swap_remove(0), WIDE, &attempt)?))
    }

    fn fit_narrowly(&self, at: Vec<f64>, count: usize) -> Result<Trial<Outcome>, AnalysisError> {
        let attempt = |at: Vec<f64>| self.attempt(at, 9, count);
        descend(attempt(at)?, NARROW, &attempt)
    }

    fn is_down_to_noise(&self, trial: &Trial<Outcome>) -> bool {
        error_of(trial) <= 1.15 * self.noise + 0.002 * self.spread
    }

    fn fit_all(&self) -> Result<Trial<Outcome>, AnalysisError> {
        let whole = self.samples.len();
        let in_first_moments = self.samples.partition_point(|it| it.0 - self.samples[0].0 <= FIRST_STRETCH.0);
        let mut count = in_first_moments.max(FIRST_STRETCH.1).min(whole);
        let (mut found, mut growth) = (self.fit_widely(self.study.own_shares(self.spans), count)?, 2.0);
        while count < whole {
            let is_following = growth >= MIN_GROWTH && self.is_down_to_noise(&found);
            let next = whole.min((count as f64 * if is_following { growth } else { 2.0 }).ceil() as usize);
            let at = found.at.clone();
            let longer = if is_following { self.fit_narrowly(at, next)? } else { self.fit_widely(at, next)? };
            if is_following && !self.is_down_to_noise(&longer) {
                growth = growth.sqrt();
            } else {
                (found, count) = (longer, next);
            }
        }
        self.fit_narrowly(found.at, whole)
    }
}

/// The first of two trials, unless the second is better.
fn better(first: Trial<Outcome>, second: Trial<Outcome>) -> Trial<Outcome> {
    if second.rank() < first.rank() { second } else { first }
}

fn error_of(trial: &Trial<Outcome>) -> f64 {
    trial.outcome.1.map_or(f64::INFINITY, |(error, _)| error)
}

impl Study {
    fn fitter<'a>(
        &'a self,
        spans: &'a [Span],
        recording: &'a Recording,
        progress: &'a Progress,
    ) -> Result<Fitter<'a>, AnalysisError> {
        check_seconds(self.seconds)?;
        let samples = &recording.points[..recording.points.partition_point(|sample| sample.0 <= self.seconds + 1e-6)];
        require(samples.len() >= 3, || format!("there are under 3 samples to match in the first {} s", self.seconds))?;
        let points = Vec::from_iter(samples.iter().map(|sample| sample.1));
        let (noise, centre) = (noise_of(&points), mean(&points));
        let spread = root_mean_square(&Vec::from_iter(points.iter().map(|&point| point - centre)));
        Ok(Fitter { study: self, spans, samples, aligns: recording.aligns, noise, spread, progress })
    }

    /// The error of the tuning as it is. `None` if it diverges.
    #[cfg(feature = "gui")]
    pub(crate) fn error_against(
        &self,
        recording: &Recording,
        progress: &Progress,
    ) -> Result<Option<f64>, AnalysisError> {
        let fitter = self.fitter(&[], recording, progress)?;
        Ok(fitter.attempt(Vec::new(), 9, fitter.samples.len())?.outcome.1.map(|(error, _)| error))
    }

    /// Fits the spans to as much of a recording as the study's length covers.
    pub(crate) fn fit(
        &self,
        spans: &[Span],
        recording: &Recording,
        progress: &Progress,
    ) -> Result<Fitted, AnalysisError> {
        self.check_spans(spans)?;
        let fitter @ Fitter { noise, spread, .. } = self.fitter(spans, recording, progress)?;
        require(spread > 1e-9, || "the point that is to be matched never moves".into())?;
        progress.expect_runs(RUNS_PER_SPAN * spans.len());
        let (own, whole) = (self.own_shares(spans), fitter.samples.len());
        let before = fitter.attempt(own.clone(), 9, whole)?;
        let mut found = better(before.clone(), fitter.fit_all()?);

        // A value that the recording says nothing about goes back to what it was, and none gets needless digits.
        let good_enough = error_of(&found) * (1.0 + 0.5 / whole as f64) + 1e-6;
        for (axis, &share) in own.iter().enumerate() {
            let mut at = found.at.clone();
            at[axis] = share;
            found = Some(fitter.attempt(at, 9, whole)?).filter(|it| error_of(it) <= good_enough).unwrap_or(found);
        }
        for digits in 4..9 {
            let short = fitter.attempt(found.at.clone(), digits, whole)?;
            if error_of(&short) <= good_enough {
                found = short;
                break;
            }
        }
        let diverged =
            || AnalysisError::Request("every try diverged: raise `substeps`, or use the Implicit solver".into());
        let (error, shift) = found.outcome.1.ok_or_else(diverged)?;
        let shift = Vec2::new(rounded(shift.x, 6), rounded(shift.y, 6));
        Ok(Fitted {
            values: found.outcome.0,
            error,
            error_before: before.outcome.1.map(|it| it.0),
            noise,
            spread,
            shift,
        })
    }
}
