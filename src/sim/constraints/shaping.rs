//! Bending, clamps and `shape_hz`, for one rope or for four in vector lanes. `dynamics/shape.rs` has the model.
//!
//! With its damper c, a link's spring pulls with `k·(e − t) + c·((e − ê)/τ − ṫ)`, where ê is e between the nodes' x̂.
//! That is `k′·e − g` for a constant g.

use super::constraint::{Constraint, Island};
use super::energy_budget::{EnergyBudget, Losses, WORK_MARGIN};
use super::matrix::{Matrix, Row, Wide};
use super::trial::{Timing, Trial, TrialLink, TrialNode};
use crate::math::{Real, Vector};
use crate::sim::collision::When;
use crate::sim::dynamics::{Member, ShapeSpring};

/// The constants of a link's springs for one try at a substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrialSpring<R> {
    /// k, c and k′
    stiffness: R,
    damping: R,
    effective_stiffness: R,
    /// g
    bias: Vector<R>,
    /// t at the start of the substep, and at its end.
    targets: [Vector<R>; 2],
    /// κ and ρ
    kink_stiffness: R,
    ratio: Vector<R>,
}

/// Sums over a rope's springs at the end of a substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShapeTotals<R> {
    gain: R,
    stored: R,
    /// The most that pinned nodes and turning anchors can have put in.
    work: R,
    stiffness: R,
    /// What the dampers took.
    pub damped: R,
}

impl<R: Real> ShapeTotals<R> {
    #[inline(always)]
    pub fn enter(&self, lane: usize, budget: &mut EnergyBudget) {
        budget.gain += self.gain.lane(lane);
        budget.work += WORK_MARGIN * self.work.lane(lane);
        budget.allow_for(self.stored.lane(lane), self.stiffness.lane(lane));
    }
}

/// The springs of one rope for each lane.
#[derive(Clone, Copy)]
pub struct Springs<'a, R>(pub &'a [TrialSpring<R>]);

/// Reads each lane's springs, and gives each link its own rest length.
#[inline(always)]
pub fn begin<R: Real>(
    listed: &[&[ShapeSpring]],
    When { context, substep }: When,
    timing: &Timing<R>,
    points: &[TrialNode<R>],
    spans: &mut [TrialLink<R>],
    springs: &mut [TrialSpring<R>],
) {
    let (times, per_second) = ([substep.from, substep.to].map(R::splat), R::splat(1.0 / context.seconds));
    for (i, ((spring, span), ends)) in springs.iter_mut().zip(spans).zip(points.windows(2)).enumerate() {
        let listed = |lane: usize| &listed[lane][i];
        let (stiffness, damping) = (R::gather(|l| listed(l).stiffness), R::gather(|l| listed(l).damping));
        let start = Vector::gather(|l| listed(l).target.from);
        let turn = Vector::gather(|l| listed(l).target.to) - start;
        let targets = [start + turn * times[0], start + turn * times[1]];
        *spring = TrialSpring {
            stiffness,
            damping,
            effective_stiffness: stiffness + damping * timing.rate,
            bias: targets[1] * stiffness + ((ends[1].base - ends[0].base) * timing.rate + turn * per_second) * damping,
            targets,
            kink_stiffness: R::gather(|l| listed(l).kink_stiffness),
            ratio: Vector::gather(|l| listed(l).ratio),
        };
        span.rest = span.rest * R::gather(|l| listed(l).length_share);
        R::end_turn();
    }
}

/// Goes with `Links::overlook_errors`, which takes every link to have the mean length. `rest` is the part of that
/// length which it overlooks.
#[inline(always)]
pub fn overlook_errors<R: Real>(listed: &[&[ShapeSpring]], spans: &mut [TrialLink<R>], rest: R) {
    for (i, span) in spans.iter_mut().enumerate() {
        span.rest = span.rest - rest * R::gather(|lane| listed[lane][i].length_share - 1.0) * span.intact;
    }
}

impl<R: Real> Springs<'_, R> {
    /// Adds the spring of each link to the rows, which keeps them tridiagonal.
    #[inline(always)]
    pub fn assemble_links(self, points: &[TrialNode<R>], rows: &mut [Row<R>]) {
        let (mut stiffness_before, mut pull_before) = (R::default(), Vector::default());
        for ((spring, ends), row) in self.0.iter().zip(points.windows(2)).zip(&mut *rows) {
            let stiffness = spring.effective_stiffness;
            let pull = (ends[1].at - ends[0].at) * stiffness - spring.bias;
            row.value = row.value + (pull - pull_before);
            row.diagonal = row.diagonal.plus_diagonal(stiffness + stiffness_before);
            row.coupling = row.coupling.plus_diagonal(stiffness);
            (stiffness_before, pull_before) = (stiffness, pull);
        }
        let last = &mut rows[self.0.len()];
        (last.value, last.diagonal) = (last.value - pull_before, last.diagonal.plus_diagonal(stiffness_before));
    }

    /// Adds the joints. A kink is `ρ·x₋₁ − (1 + ρ)·x + x₊₁`, so the block of two of its nodes is κ times the conjugate
    /// of one's weight times the other's.
    #[inline(always)]
    pub fn assemble_joints(self, points: &[TrialNode<R>], rows: &mut [Row<R>], wide: &mut [Wide<R>]) {
        let (zero, one) = (R::default(), R::splat(1.0));
        // What the joints so far add to this row, and to the next.
        let (mut values, mut diagonals) = ([Vector::<R>::default(); 2], [zero; 2]);
        let mut coupling = Vector::<R>::default();
        for (i, (row, wide)) in rows.iter_mut().zip(wide).enumerate() {
            let (stiffness, ratio, force) = match (self.0.get(i + 1), points.get(i..i + 3)) {
                (Some(spring), Some([a, b, c])) => {
                    let kink = (c.at - b.at) - (b.at - a.at).rotated(spring.ratio);
                    (spring.kink_stiffness, spring.ratio, kink * spring.kink_stiffness)
                }
                _ => Default::default(),
            };
            let (back, middle) = (ratio.flipped(), Vector { x: one + ratio.x, y: ratio.y });
            let (turned, near) = (force.rotated(back), coupling + middle.rotated(back) * stiffness);
            row.value = row.value + (values[0] - turned);
            row.diagonal = row.diagonal.plus_diagonal(diagonals[0] + stiffness * ratio.dot(ratio));
            row.coupling = row.coupling.plus_diagonal(near.x);
            *wide = Wide { skew: zero - near.y, far: back * stiffness };
            values = [values[1] + (force + turned), Vector::default() - force];
            diagonals = [diagonals[1] + stiffness * middle.dot(middle), stiffness];
            coupling = middle.flipped() * stiffness;
        }
    }

    /// Energies are summed as differences, which loses no precision.
    #[inline(always)]
    pub fn totals(self, timing: &Timing<R>, points: &[TrialNode<R>], bends: bool) -> ShapeTotals<R> {
        let (mut totals, zero, one) = (ShapeTotals::<R>::default(), R::default(), R::splat(1.0));
        // Each of these is at the start, at the end, and for the move of the pinned nodes alone.
        let mut add = |[before, now, forced]: [Vector<R>; 3], stiffness: R, other_force: Vector<R>| {
            totals.gain = totals.gain + stiffness * (now - before).dot(now + before);
            totals.stored = totals.stored + stiffness * now.dot(now);
            let work =
                stiffness * before.dot(forced).at_least(now.dot(forced)) + other_force.dot(forced).at_least(zero);
            (totals.work, totals.stiffness) = (totals.work + work.at_least(zero), totals.stiffness + stiffness);
        };
        let (mut behind, mut damped, per_second) = ([Vector::default(); 3], zero, one / timing.seconds);
        for (spring, ends) in self.0.iter().zip(points.windows(2)) {
            let (a, b, [from, to]) = (&ends[0], &ends[1], spring.targets);
            let link = [b.from - a.from, b.at - a.at, b.travel() * (one - b.free) - a.travel() * (one - a.free)];
            let off = [link[0] - from, link[1] - to, link[2] - (to - from)];
            let damper = (off[1] - off[0]) * (spring.damping * per_second);
            damped = damped + damper.dot(off[1] - off[0]);
            add(off, spring.stiffness, damper);
            if bends {
                let kink = |i: usize| link[i] - behind[i].rotated(spring.ratio);
                add([kink(0), kink(1), kink(2)], spring.kink_stiffness, Vector::default());
                behind = link;
            }
        }
        let half = R::splat(0.5);
        ShapeTotals { gain: totals.gain * half, stored: totals.stored * half, damped, ..totals }
    }
}

/// The springs of an island's ropes.
#[derive(Debug, Default)]
pub struct Shapes {
    /// Each rope that has springs, and whether it bends.
    ropes: Vec<(Member, bool)>,
    /// Numbered as the island's links are.
    springs: Vec<TrialSpring<f64>>,
}

impl Shapes {
    fn of(&self, member: &Member) -> Springs<'_, f64> {
        Springs(&self.springs[member.links()])
    }

    fn totals<'a>(&'a self, trial: &'a Trial) -> impl Iterator<Item = ShapeTotals<f64>> {
        let ropes = self.ropes.iter();
        ropes.map(|(member, bends)| self.of(member).totals(&trial.timing, &trial.points[member.nodes()], *bends))
    }

    /// See [`overlook_errors`].
    pub fn overlook_errors(&self, island: &Island, trial: &mut Trial, share: f64) {
        for (member, _) in &self.ropes {
            let rope = &island.objects.ropes[member.object];
            let rest = rope.rest_at(island.substep.from) * share;
            overlook_errors(&[&rope.shaping.springs], &mut trial.spans[member.links()], rest);
        }
    }
}

impl Constraint for Shapes {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.ropes.clear();
        for (member, rope) in island.iter().filter_map(|(member, object)| Some((member, object.as_rope()?))) {
            if !rope.shaping.springs.is_empty() {
                self.springs.resize(trial.spans.len(), TrialSpring::default());
                let (points, spans) = (&trial.points[member.nodes()], &mut trial.spans[member.links()]);
                let springs = &mut self.springs[member.links()];
                begin(&[&rope.shaping.springs], island.when(), &trial.timing, points, spans, springs);
                self.ropes.push((member.clone(), rope.shaping.bends));
            }
        }
    }

    fn assemble(&self, trial: &Trial, Matrix { rows, wide, .. }: &mut Matrix) {
        for (member, bends) in &self.ropes {
            let (springs, points) = (self.of(member), &trial.points[member.nodes()]);
            springs.assemble_links(points, &mut rows[member.nodes()]);
            if *bends {
                wide.resize(rows.len(), Wide::default());
                springs.assemble_joints(points, &mut rows[member.nodes()], &mut wide[member.nodes()]);
            }
        }
    }

    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        self.totals(trial).for_each(|totals| totals.enter(0, budget));
    }

    fn add_losses(&self, _: &Island, trial: &Trial, losses: &mut Losses) {
        self.totals(trial).for_each(|totals| losses.friction += totals.damped);
    }
}
