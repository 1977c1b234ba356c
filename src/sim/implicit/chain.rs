//! One Newton iteration on a rope's nodes and links, for one rope or for four in vector lanes.
//!
//! Time is stepped by BDF2. With step h, and w its ratio to the one before (0 gives backward Euler):
//!
//! ```text
//! b = w²/(1 + 2w)    τ = h(1 + w)/(1 + 2w)    x̂ = x + b(x − x₋₁)    v̂ = v + b(v − v₋₁)
//! m(y − x̂ − τv̂)/τ² = m·g − c(v′ − wind) + link forces(y)        v′ = (y − x̂)/τ
//! ```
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

use super::real::{Block, Real, Vector};
use super::tridiagonal::Row;
use crate::math::Vec2;
use crate::params::Spring;
use crate::sim::strand::Strand;
use crate::sim::surroundings::{Slice, Surroundings};

/// How far a link's length may be from the solver's own, as a share of that length or of 1 px.
pub(super) const LENGTH_TOLERANCE: f64 = 0.002;
/// An `Elastic` link this near to taut, as a share of its rest length, starts a slice as taut.
/// Finding taut links one solve at a time is 30 times slower than releasing the slack ones.
const NEARLY_TAUT: f64 = 0.02;
/// A link shorter than this, in px, is taken to point down.
const NO_LENGTH: f64 = 1e-12;

/// A node during a slice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point<R> {
    /// x
    pub from: Vector<R>,
    /// y, as far as it is known.
    pub at: Vector<R>,
    /// x̂
    pub base: Vector<R>,
    /// Every force that does not depend on y, momentum included.
    pub push: Vector<R>,
    /// `m/τ² + c/τ`
    pub inertia: R,
    pub mass: R,
    pub free: R,
    /// |v|² at the start.
    pub speed_squared: R,
}

impl<R: Real> Point<R> {
    #[inline(always)]
    pub fn travel(&self) -> Vector<R> {
        self.at - self.from
    }
}

/// A link during a slice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span<R> {
    /// As it was last assembled.
    direction: Vector<R>,
    pub length: R,
    pub tension: R,
    pub stretch: R,
    pub stretch_from: R,
    /// The length at which it has no stretch.
    pub rest: R,
    /// The stretch at which spring and damper together pull with no force.
    pub neutral: R,
    /// 1, or 0 once it is torn.
    pub intact: R,
    /// 1, or 0 while it is torn or slack.
    pub taut: R,
}

impl<R: Real> Span<R> {
    #[inline(always)]
    fn measure(&mut self, a: Vector<R>, b: Vector<R>) {
        self.length = (b - a).dot(b - a).sqrt();
    }
}

/// A rope's constants for one slice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain<R> {
    pub seconds: R,
    /// b
    pub carry: R,
    /// 1/τ
    pub rate: R,
    pub gravity: Vector<R>,
    drag: R,
    wind: Vector<R>,
    /// k
    pub stiffness: R,
    /// k′
    firmness: R,
    pub rest: R,
    /// The least stretch that acts: 0 for `Elastic`, and −∞ for `Spring`.
    least_stretch: R,
    /// Whether any lane is `Elastic`.
    elastic: bool,
}

/// Sums over a rope at the end of a slice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals<R> {
    /// Energy gained over the slice.
    pub gain: R,
    /// Kinetic and spring energy.
    pub lively: R,
    /// What the links would store if their length errors were real. The solve has taken it for now.
    pub hidden: R,
    pub top_speed_squared: R,
    pub top_stretch: R,
    pub top_tension: R,
}

impl<R: Real> Chain<R> {
    /// `ratio` is w.
    #[inline(always)]
    pub fn new(ropes: &[&Strand], around: &Surroundings, slice: Slice, ratio: R) -> Self {
        let (zero, one, seconds) = (R::default(), R::splat(1.0), R::splat(slice.seconds));
        let rate = (one + ratio + ratio) / (seconds * (one + ratio));
        let stiffness = R::gather(|lane| ropes[lane].physics.stiffness);
        let is_elastic = |rope: &Strand| rope.physics.spring == Spring::Elastic;
        Self {
            seconds,
            carry: ratio * ratio / (one + ratio + ratio),
            rate,
            gravity: Vector::gather(|_| around.gravity),
            drag: R::gather(|lane| ropes[lane].physics.air_friction),
            wind: Vector::gather(|_| around.wind),
            stiffness,
            firmness: stiffness + R::gather(|lane| ropes[lane].physics.spring_damping) * rate,
            rest: R::gather(|lane| ropes[lane].rest_at(slice.to)),
            least_stretch: zero - R::gather(|lane| if is_elastic(ropes[lane]) { 0.0 } else { f64::INFINITY }),
            elastic: ropes.iter().any(|rope| is_elastic(rope)),
        }
    }

    #[inline(always)]
    fn acting(&self, stretch: R) -> R {
        stretch.at_least(self.least_stretch)
    }

    /// Reads the ropes, and guesses that each node carries straight on.
    #[inline(always)]
    pub fn begin(&self, ropes: &[&Strand], slice: Slice, points: &mut [Point<R>], spans: &mut [Span<R>]) {
        let (zero, one) = (R::default(), R::splat(1.0));
        let (drag_rate, wind_force) = (self.drag * self.rate, self.wind * self.drag);
        for (i, point) in points.iter_mut().enumerate() {
            let node = |lane: usize| &ropes[lane].nodes[i];
            let (at, velocity) = (Vector::gather(|l| node(l).at), Vector::gather(|l| node(l).velocity));
            let mass = R::gather(|l| node(l).mass);
            let heading = velocity + (velocity - Vector::gather(|l| node(l).velocity_before)) * self.carry;
            *point = Point {
                from: at,
                at: at + velocity * self.seconds,
                base: at + (at - Vector::gather(|l| node(l).before)) * self.carry,
                push: (heading * self.rate + self.gravity) * mass + wind_force,
                inertia: mass * (self.rate * self.rate) + drag_rate,
                mass,
                free: R::gather(|l| node(l).free),
                speed_squared: velocity.dot(velocity),
            };
        }
        for (lane, rope) in ropes.iter().enumerate() {
            for &pin in &rope.pins {
                let (point, to) = (&mut points[pin.node], rope.pin_at(pin, slice));
                point.at = Vector::gather(|l| if l == lane { to } else { point.at.lane(l) });
            }
        }
        let damped_share = one - self.stiffness / self.firmness;
        let nearly_taut = self.least_stretch - self.rest * R::splat(NEARLY_TAUT);
        for (i, (span, ends)) in spans.iter_mut().zip(points.windows(2)).enumerate() {
            let link = |lane: usize| &ropes[lane].links[i];
            let (stretch, intact) =
                (R::gather(|l| link(l).stretch), R::gather(|l| f64::from(u8::from(link(l).intact))));
            let (now, before) = (self.acting(stretch), self.acting(R::gather(|l| link(l).stretch_before)));
            span.tension = R::gather(|l| link(l).tension);
            (span.stretch_from, span.rest) = (stretch, self.rest);
            span.neutral = self.acting(now + (now - before) * self.carry) * damped_share;
            span.intact = intact;
            span.taut = stretch.if_below(nearly_taut, zero, intact);
            span.measure(ends[0].at, ends[1].at);
        }
    }

    /// Writes each node's equation for the next correction.
    ///
    /// A link that pushes wants to buckle, and a light one does so in one wild leap. So once Newton's
    /// method is `struggling`, it is braced as if it pulled.
    #[inline(always)]
    pub fn assemble(&self, points: &[Point<R>], spans: &mut [Span<R>], rows: &mut [Row<R>], struggling: bool) {
        let (zero, one, least_length) = (R::default(), R::splat(1.0), R::splat(NO_LENGTH));
        // With no rest length a link's force is linear, and it is as stiff sideways as lengthways.
        let least_sideways = zero.if_below(self.rest, zero, self.stiffness);
        let (mut block_before, mut pull_before) = (Block::default(), Vector::default());
        let mut write = |row: &mut Row<R>, point: &Point<R>, block: Block<R>, pull: Vector<R>| {
            *row = Row {
                diagonal: (block_before + block).plus_diagonal(point.inertia),
                coupling: block,
                value: point.push - (point.at - point.base) * point.inertia + (pull - pull_before),
                free: point.free,
            };
            (block_before, pull_before) = (block, pull);
        };
        let last = spans.len();
        for ((row, ends), span) in rows.iter_mut().zip(points.windows(2)).zip(spans) {
            let per_length = one / span.length.at_least(least_length);
            let direction = (ends[1].at - ends[0].at) * per_length;
            span.direction = Vector { x: direction.x, y: span.length.if_below(least_length, one, direction.y) };
            let along = self.firmness * span.taut;
            let tension = if struggling { span.tension.abs() } else { span.tension };
            let sideways = (tension * per_length).at_least(least_sideways).at_most(along);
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
    pub fn correct(&self, rows: &[Row<R>], points: &mut [Point<R>], spans: &mut [Span<R>], may_release: bool) -> R {
        let (zero, one) = (R::default(), R::splat(1.0));
        for (point, row) in points.iter_mut().zip(rows) {
            point.at = point.at + row.value;
        }
        let least_length = self.rest.at_least(one);
        let release_below = if may_release { self.least_stretch } else { R::splat(f64::NEG_INFINITY) };
        let mut worst = zero;
        for ((span, moves), ends) in spans.iter_mut().zip(rows.windows(2)).zip(points.windows(2)) {
            let solved = span.length + span.direction.dot(moves[1].value - moves[0].value);
            span.measure(ends[0].at, ends[1].at);
            let tolerance = solved.at_least(least_length) * R::splat(LENGTH_TOLERANCE);
            let mut excess = ((span.length - solved).abs() - tolerance) * span.taut;
            span.stretch = (solved - span.rest) * span.intact;
            span.tension = self.firmness * (span.stretch - span.neutral) * span.taut;
            if self.elastic {
                // A slack link may be too long by only as much as stores no more than a length error does.
                let (measured, allowed) =
                    (span.length - span.rest, tolerance * tolerance * ends[0].inertia.at_most(self.firmness));
                let over = (measured - span.neutral).at_least(zero);
                let tightens = allowed.if_below(over * over * self.firmness, span.intact - span.taut, zero);
                let slackens = span.tension.if_below(release_below, one, zero);
                span.stretch = span.taut.if_below(span.intact, measured, span.stretch);
                span.tension = self.acting(span.tension);
                span.taut = span.taut + tightens - slackens;
                excess = excess.at_least(tightens + slackens);
            }
            worst = worst.at_least(excess);
        }
        worst
    }

    /// Counts a share of each link's length error as part of its rest length. Mending the whole error
    /// within a small part of a step would take more speed, and energy, the smaller the part.
    pub fn overlook_errors(&self, points: &[Point<R>], spans: &mut [Span<R>], rest_from: R, share: R) {
        for (span, ends) in spans.iter_mut().zip(points.windows(2)) {
            let link = ends[1].from - ends[0].from;
            span.rest = self.rest + (link.dot(link).sqrt() - rest_from - span.stretch_from) * share * span.intact;
        }
    }

    /// Takes the stretches from where the nodes are, in place of a solve.
    pub fn remeasure(&self, points: &[Point<R>], spans: &mut [Span<R>]) {
        for (span, ends) in spans.iter_mut().zip(points.windows(2)) {
            span.measure(ends[0].at, ends[1].at);
            span.stretch = (span.length - span.rest) * span.intact;
            span.tension = self.stiffness * self.acting(span.stretch);
        }
    }

    #[inline(always)]
    pub fn velocity(&self, point: &Point<R>) -> Vector<R> {
        (point.at - point.base) * self.rate
    }

    /// Energies are summed as differences, so that a far-off origin costs no precision.
    #[inline(always)]
    pub fn totals(&self, points: &[Point<R>], spans: &[Span<R>]) -> Totals<R> {
        let (mut totals, half) = (Totals::<R>::default(), R::splat(0.5));
        for point in points {
            let (velocity, mass) = (self.velocity(point), point.mass * point.free);
            let speed_squared = velocity.dot(velocity) * point.free;
            let change = (speed_squared - point.speed_squared) * half - self.gravity.dot(point.travel());
            totals.gain = totals.gain + mass * change;
            totals.lively = totals.lively + mass * speed_squared;
            totals.top_speed_squared = totals.top_speed_squared.at_least(speed_squared);
        }
        let (mut stored, mut stored_more) = (R::default(), R::default());
        for span in spans {
            let (now, before) = (self.acting(span.stretch), self.acting(span.stretch_from));
            let error = (span.length - span.rest - span.stretch) * span.taut;
            totals.hidden = totals.hidden + error * error;
            stored = stored + now * now;
            stored_more = stored_more + (now - before) * (now + before);
            totals.top_stretch = totals.top_stretch.at_least(now);
            totals.top_tension = totals.top_tension.at_least(span.tension.abs());
        }
        totals.gain = totals.gain + stored_more * self.stiffness * half;
        totals.hidden = totals.hidden * self.stiffness * half;
        totals.lively = (totals.lively + stored * self.stiffness) * half;
        totals
    }

    /// Makes one lane's result the rope's state.
    #[inline(always)]
    pub fn commit(&self, rope: &mut Strand, lane: usize, slice: Slice, points: &[Point<R>], spans: &[Span<R>]) {
        let rate = self.rate.lane(lane);
        for (node, point) in rope.nodes.iter_mut().zip(points) {
            (node.before, node.velocity_before) = (node.at, node.velocity);
            node.at = point.at.lane(lane);
            node.velocity = (node.at - point.base.lane(lane)) * rate;
        }
        for pin in &rope.pins {
            let node = &mut rope.nodes[pin.node];
            node.velocity = if node.at == node.before { Vec2::ZERO } else { (node.at - node.before) / slice.seconds };
        }
        for (link, span) in rope.links.iter_mut().zip(spans) {
            link.stretch_before = link.stretch;
            (link.stretch, link.tension) = (span.stretch.lane(lane), span.tension.lane(lane));
        }
        rope.memory.seconds = slice.seconds;
    }
}

impl<R: Real> Totals<R> {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Totals<f64> {
        Totals {
            gain: self.gain.lane(lane),
            lively: self.lively.lane(lane),
            hidden: self.hidden.lane(lane),
            top_speed_squared: self.top_speed_squared.lane(lane),
            top_stretch: self.top_stretch.lane(lane),
            top_tension: self.top_tension.lane(lane),
        }
    }
}

/// One lane's direction and tension of a link, as they now are.
pub(super) fn pull_of<R: Real>(link: usize, lane: usize, points: &[Point<R>], spans: &[Span<R>]) -> (Vec2, f64) {
    let direction = (points[link + 1].at.lane(lane) - points[link].at.lane(lane)).direction();
    (direction.unwrap_or_default(), spans[link].tension.lane(lane))
}

/// w for a rope's next slice: 0 if it has no smooth past, or if the step grows too fast for BDF2 to be stable.
pub(super) fn step_ratio(seconds_before: f64, slice: Slice) -> f64 {
    if slice.seconds <= 2.0 * seconds_before { slice.seconds / seconds_before } else { 0.0 }
}
