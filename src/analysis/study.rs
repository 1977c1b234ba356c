//! What a sweep or a search is of: one tuning, run for one length of time.

use super::compare::variant;
use super::error::{AnalysisError, require, require_distinct};
use super::span::Span;
use crate::params::{Value, rounded};
use crate::scene::{Key, Preset, Rest};

/// The default length of a run that is to show a rope coming to rest, in seconds.
#[cfg(feature = "program")]
pub(crate) const SETTLING_SECONDS: f64 = 30.0;

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Study {
    /// The tuning on its scene, with no variants.
    pub preset: Preset,
    /// The length of each run.
    pub seconds: f64,
    /// Whether other tunings use the same scene. If so, a rope of a new length keeps its starting path, which is
    /// theirs too, unless that path is its rest shape.
    pub shares_scene: bool,
}

impl Study {
    /// Of a tuning that has its scene to itself.
    pub fn new(preset: &Preset, seconds: f64) -> Self {
        Self { preset: preset.without_variants(), seconds, shares_scene: false }
    }

    pub(super) fn check_spans(&self, spans: &[Span]) -> Result<(), AnalysisError> {
        require(!spans.is_empty(), || "no parameter may move".into())?;
        require_distinct(spans.iter().map(Span::key))?;
        Ok(spans.iter().try_for_each(|span| span.key.index_in(&self.preset).map(drop))?)
    }

    /// The tuning's own value for a span, and how far along the span that lies.
    fn own(&self, span: &Span) -> Option<(f64, f64)> {
        span.key.get(&self.preset).ok()?.number().map(|value| (value, span.share_of(value, span.suits_log())))
    }

    /// Where a search starts along each span.
    pub(super) fn own_shares(&self, spans: &[Span]) -> Vec<f64> {
        spans.iter().map(|span| self.own(span).map_or(0.5, |(_, share)| share)).collect()
    }

    /// The value at a share of each span, to so many digits. A value that has not moved is not rounded either.
    pub(super) fn values_at(&self, spans: &[Span], shares: &[f64], digits: usize) -> Vec<f64> {
        let value = |(span, &share): (&Span, &f64)| {
            let unmoved = self.own(span).filter(|own| (share - own.1).abs() < 1e-12).map(|(value, _)| value);
            span.confine(unmoved.unwrap_or_else(|| rounded(span.at(share, span.suits_log()), digits)))
        };
        spans.iter().zip(shares).map(value).collect()
    }

    /// The tuning with these values set. Runs and applied results both come from here, so that they agree.
    pub(crate) fn with_values(&self, values: impl IntoIterator<Item = (Key, Value)>) -> Result<Preset, AnalysisError> {
        let (values, mut preset) = (Vec::from_iter(values), self.preset.clone());
        preset.set_all(values.iter().copied())?;
        if !self.shares_scene {
            return Ok(preset);
        }
        let mut shared = self.preset.clone();
        shared.set_all(values.into_iter().filter(|&(key, _)| !is_of_tuning(key, &self.preset)))?;
        Ok(variant(&shared, &preset)?)
    }
}

/// Whether a variant can have its own value for a key. Any other key is of the scene, which variants share.
/// So is the length of a rope whose rest shape is drawn, since the shape gives that length.
pub(crate) fn is_of_tuning(key: Key, preset: &Preset) -> bool {
    let is_drawn = || key.index_in(preset).ok().flatten().is_some_and(|it| preset.scene.ropes[it].rest == Rest::Drawn);
    key.param().is_some() || (key.path().starts_with("ropes.") && !(key.spec().key == "length" && is_drawn()))
}
