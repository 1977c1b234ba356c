//! Links: the springs between neighbouring nodes, for one rope or for four in vector lanes.
//!
//! A link of direction n and stretch s pulls with `T = k·s + d·(s − ŝ)/τ`, which is a spring of
//! stiffness `k′ = k + d/τ` with a shifted rest length. Its block in the matrix is
//!
//! ```text
//! k′·nnᵀ + max(T, 0)/length·(I − nnᵀ)
//! ```
//!
//! where T is carried over from the last solve and not measured from the positions. That sideways
//! term keeps a light rope under a heavy load from buzzing: it is the geometric stiffness of
//! Tournier and others, "Stable Constrained Dynamics" (2015).

use super::matrix::Row;
use super::trial::{Timing, Totals, TrialLink, TrialNode};
use crate::math::{Block, Real, Vector};
use crate::params::Spring;
use crate::sim::dynamics::{Link, Object};
use crate::sim::substep::Substep;
use crate::sim::tolerance::{SHORT_LINK, Scale};

/// How far a link's length may be from the solver's own, as a share of that length or of [`SHORT_LINK`].
pub const LENGTH_TOLERANCE: f64 = 0.002;
/// The same for a link that bends at a corner or an eye. Its error changes from step to step as nodes pass, and would
/// shake the tension.
pub const BENT_LENGTH_TOLERANCE: f64 = LENGTH_TOLERANCE / 10.0;
/// An `Elastic` link this near to taut, as a share of its rest length, starts a substep as taut.
/// Finding taut links one solve at a time is 30 times slower than releasing the slack ones.
const NEARLY_TAUT: f64 = 0.02;
/// A link shorter than this, in px, is taken to point down.
const NO_LENGTH: f64 = 1e-12;

/// The constants of a rope's links for one try at a substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Links<R> {
    /// k
    pub stiffness: R,
    /// k′
    effective_stiffness: R,
    pub rest: R,
    short_link: R,
    /// The least stretch that acts: 0 for `Elastic`, and −∞ for `Spring`.
    min_stretch: R,
    /// Whether any lane is `Elastic`.
    elastic: bool,
}

impl<R: Real> Links<R> {
    /// Takes one object for each lane.
    #[inline(always)]
    pub fn new(objects: &[Object], substep: Substep, timing: &Timing<R>) -> Self {
        let stiffness = R::gather(|lane| objects[lane].physics().stiffness);
        let is_elastic = |object: Object| object.physics().spring == Spring::Elastic;
        Self {
            stiffness,
            effective_stiffness: stiffness + R::gather(|lane| objects[lane].physics().spring_damping) * timing.rate,
            rest: R::gather(|lane| objects[lane].rest_at(substep.to)),
            short_link: R::splat(Scale::of(objects[0].physics()).px(SHORT_LINK)),
            min_stretch: R::default() - R::gather(|lane| if is_elastic(objects[lane]) { 0.0 } else { f64::INFINITY }),
            elastic: objects.iter().copied().any(is_elastic),
        }
    }

    #[inline(always)]
    fn acting(&self, stretch: R) -> R {
        stretch.at_least(self.min_stretch)
    }

    /// Reads each lane's links, once the nodes have their first guess.
    #[inline(always)]
    pub fn begin(&self, links: &[&[Link]], timing: &Timing<R>, points: &[TrialNode<R>], spans: &mut [TrialLink<R>]) {
        let (zero, one) = (R::default(), R::splat(1.0));
        let damped_share = one - self.stiffness / self.effective_stiffness;
        let nearly_taut = self.min_stretch - self.rest * R::splat(NEARLY_TAUT);
        for (i, (span, ends)) in spans.iter_mut().zip(points.windows(2)).enumerate() {
            let link = |lane: usize| &links[lane][i];
            let (stretch, intact) =
                (R::gather(|l| link(l).stretch), R::gather(|l| f64::from(u8::from(link(l).intact))));
            let (now, before) = (self.acting(stretch), self.acting(R::gather(|l| link(l).stretch_before)));
            span.tension = R::gather(|l| link(l).tension);
            (span.stretch_from, span.rest) = (stretch, self.rest);
            span.neutral = self.acting(now + (now - before) * timing.carry) * damped_share;
            span.intact = intact;
            span.taut = stretch.if_below(nearly_taut, zero, intact);
            span.measure(ends[0].at, ends[1].at);
            R::end_turn();
        }
    }

    /// Writes each node's equation for the next correction: its inertia and its links.
    ///
    /// A link that pushes has no sideways stiffness, so a correction can buckle it very far. Once Newton's
    /// method is `struggling`, it gets the sideways stiffness that it would have if it pulled.
    #[inline(always)]
    pub fn assemble(&self, points: &[TrialNode<R>], spans: &mut [TrialLink<R>], rows: &mut [Row<R>], struggling: bool) {
        let (zero, one, min_length) = (R::default(), R::splat(1.0), R::splat(NO_LENGTH));
        // With no rest length a link's force is linear, and it is as stiff sideways as lengthways.
        let min_sideways = zero.if_below(self.rest, zero, self.stiffness);
        let (mut block_before, mut pull_before) = (Block::default(), Vector::default());
        let mut write = |row: &mut Row<R>, point: &TrialNode<R>, block: Block<R>, pull: Vector<R>| {
            *row = Row {
                diagonal: (block_before + block).plus_diagonal(point.inertia),
                coupling: block,
                value: point.force - (point.at - point.base) * point.inertia + (pull - pull_before),
                free: point.free,
            };
            (block_before, pull_before) = (block, pull);
        };
        let last = spans.len();
        for ((row, ends), span) in rows.iter_mut().zip(points.windows(2)).zip(spans) {
            let per_length = one / span.length.at_least(min_length);
            let direction = (ends[1].at - ends[0].at) * per_length;
            span.direction = Vector { x: direction.x, y: span.length.if_below(min_length, one, direction.y) };
            let along = self.effective_stiffness * span.taut;
            let tension = if struggling { span.tension.abs() } else { span.tension };
            let sideways = (tension * per_length).at_least(min_sideways).at_most(along);
            let pull = span.direction * (along * (span.length - span.rest - span.neutral));
            write(row, &ends[0], Block::new(span.direction, along - sideways, sideways), pull);
        }
        write(&mut rows[last], &points[last], Block::default(), Vector::default());
    }

    /// Applies the solved correction. The links have converged if the result is not above 0.
    ///
    /// An `Elastic` link that turns out to push is let go only while `may_release`, so that the
    /// choice of taut links cannot go round in circles.
    #[inline(always)]
    pub fn correct(
        &self,
        rows: &[Row<R>],
        points: &mut [TrialNode<R>],
        spans: &mut [TrialLink<R>],
        may_release: bool,
    ) -> R {
        let (zero, one) = (R::default(), R::splat(1.0));
        for (point, row) in points.iter_mut().zip(rows) {
            point.at = point.at + row.value;
        }
        let min_length = self.rest.at_least(self.short_link);
        let release_below = if may_release { self.min_stretch } else { R::splat(f64::NEG_INFINITY) };
        let mut worst = zero;
        for ((span, moves), ends) in spans.iter_mut().zip(rows.windows(2)).zip(points.windows(2)) {
            let solved = span.length + span.direction.dot(moves[1].value - moves[0].value);
            span.measure(ends[0].at, ends[1].at);
            let tolerance = solved.at_least(min_length) * R::splat(LENGTH_TOLERANCE);
            let mut excess = ((span.length - solved).abs() - tolerance) * span.taut;
            span.stretch = (solved - span.rest) * span.intact;
            span.tension = self.effective_stiffness * (span.stretch - span.neutral) * span.taut;
            if self.elastic {
                // A slack link may be too long by only as much as stores no more than a length error does.
                let (measured, allowed) = (
                    span.length - span.rest,
                    tolerance * tolerance * ends[0].inertia.at_most(self.effective_stiffness),
                );
                let over = (measured - span.neutral).at_least(zero);
                let slack = zero.if_below(span.taut, zero, span.intact);
                let tightens = allowed.if_below(over * over * self.effective_stiffness, slack, zero);
                let slackens = span.tension.if_below(release_below, one, zero);
                span.stretch = zero.if_below(slack, measured, span.stretch);
                span.tension = self.acting(span.tension);
                span.taut = (span.taut + tightens) * (one - slackens);
                excess = excess.at_least(tightens + slackens);
            }
            worst = worst.at_least(excess);
        }
        worst
    }

    /// Counts a share of each link's length error as part of its rest length. Mending the whole error
    /// within a small part of a step would take more speed, and energy, the smaller the part.
    #[inline(always)]
    pub fn overlook_errors(&self, points: &[TrialNode<R>], spans: &mut [TrialLink<R>], rest_from: R, share: R) {
        for (span, ends) in spans.iter_mut().zip(points.windows(2)) {
            let link = ends[1].from - ends[0].from;
            span.rest = span.rest + (link.dot(link).sqrt() - rest_from - span.stretch_from) * share * span.intact;
        }
    }

    /// Takes the stretches from where the nodes are, in place of a solve.
    pub fn remeasure(&self, points: &[TrialNode<R>], spans: &mut [TrialLink<R>]) {
        for (span, ends) in spans.iter_mut().zip(points.windows(2)) {
            span.measure(ends[0].at, ends[1].at);
            span.stretch = (span.length - span.rest) * span.intact;
            span.tension = self.stiffness * self.acting(span.stretch);
        }
    }

    /// Adds the links' part to the totals. Energies are summed as differences, which loses no precision.
    #[inline(always)]
    pub fn add_to(&self, totals: &mut Totals<R>, spans: &[TrialLink<R>]) {
        let half = R::splat(0.5);
        let (mut stored, mut stored_more, mut errors) = (R::default(), R::default(), R::default());
        for span in spans {
            let (now, before) = (self.acting(span.stretch), self.acting(span.stretch_from));
            let error = span.length - span.rest - span.stretch;
            errors = errors + error * error * span.taut;
            stored = stored + now * now;
            stored_more = stored_more + (now - before) * (now + before);
            totals.top_stretch = totals.top_stretch.at_least(now);
            totals.top_tension = totals.top_tension.at_least(span.tension.abs());
        }
        totals.gain = totals.gain + stored_more * self.stiffness * half;
        totals.hidden = errors * self.stiffness * half;
        totals.free_energy = totals.free_energy + stored * self.stiffness * half;
    }

    /// Makes one lane's result the links' state.
    #[inline(always)]
    pub fn commit(links: &mut [Link], lane: usize, spans: &[TrialLink<R>]) {
        for (link, span) in links.iter_mut().zip(spans) {
            link.stretch_before = link.stretch;
            (link.stretch, link.tension) = (span.stretch.lane(lane), span.tension.lane(lane));
        }
    }
}
