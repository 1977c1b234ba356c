//! The first try at a substep for ropes that touch nothing: four at once, or one.
//!
//! Elimination is one long chain of dependent divisions, which leaves most of a processor idle.
//! Four ropes side by side fill it. One rope alone still gains from the processor's newer instructions.

use std::ops::ControlFlow;

use pulp::{Arch, Simd, WithSimd};

use super::accuracy::{Measure, Outcome, energy_to_break};
use super::integrator;
use super::metering;
use super::newton::{self, Equations};
use super::parts::{Parts, is_fine};
use super::tridiagonal::{Chains, Tridiagonal};
use crate::math::{BoundingBox, Quad, Real, Vector};
use crate::sim::collision::When;
use crate::sim::constraints::{EnergyBudget, Links, Losses, Row, Timing, TrialLink, TrialNode};
use crate::sim::dynamics::{Member, Object, Objects, Rope};

pub const LANES: usize = 4;

/// Whether an object has no constraint but its links, as far as can be told before the step.
pub fn fits_a_lane(object: Object) -> bool {
    let (state, physics) = (object.state(), object.physics());
    let is_plain = state.bulk.box_collider.is_none() && !state.turns();
    let has_plain_links = physics.bend_stiffness == 0.0
        && physics.stretch_limit_percent.is_none()
        && !object.as_rope().is_some_and(Rope::has_odd_head_link);
    state.inputs.pulls.is_empty() && is_plain && state.is_free() && has_plain_links
}

/// Working memory.
#[derive(Debug, Default)]
pub struct Lanes {
    four: Memory<Quad, LANES>,
    one: Memory<f64, 1>,
}

impl Lanes {
    /// Takes [`LANES`] objects or one. Commits each whose first try succeeds without coming near anything, and
    /// returns its solves.
    pub fn attempt(&mut self, objects: &mut Objects, chosen: &[usize], when: When) -> [Option<u64>; LANES] {
        match chosen.first_chunk() {
            Some(&four) => self.four.attempt(objects, four, when),
            None => [self.one.attempt(objects, [chosen[0]], when)[0]; LANES],
        }
    }
}

/// For `N` ropes, whose numbers are side by side in an `R`.
#[derive(Debug, Default)]
struct Memory<R, const N: usize> {
    points: Vec<TrialNode<R>>,
    spans: Vec<TrialLink<R>>,
    rows: Vec<Row<R>>,
    tridiagonal: Tridiagonal,
}

impl<R: Chains, const N: usize> Memory<R, N> {
    fn attempt(&mut self, objects: &mut Objects, chosen: [usize; N], when: When) -> [Option<u64>; N] {
        let open =
            chosen.map(|object| objects.get(object).state()).map(|state| state.warm.fine_parts == 0 && state.is_free());
        if !open.contains(&true) {
            return [None; N];
        }
        let nodes = objects.get(chosen[0]).nodes().len();
        self.points.resize(nodes, TrialNode::default());
        self.spans.resize(nodes - 1, TrialLink::default());
        self.rows.resize(nodes, Row::default());
        // Everything inlined into this is compiled once for each width of vector that a processor may have.
        Arch::new().dispatch(Attempt {
            open,
            ratio: R::default(),
            lanes: self,
            objects,
            chosen,
            when,
            timing: Timing::default(),
            links: Links::default(),
            error: R::default(),
            solves: [None; N],
        })
    }
}

struct Attempt<'a, 'objects, R, const N: usize> {
    /// BDF2's w.
    ratio: R,
    lanes: &'a mut Memory<R, N>,
    objects: &'a mut Objects<'objects>,
    chosen: [usize; N],
    when: When<'a>,
    timing: Timing<R>,
    links: Links<R>,
    /// The lanes that have neither finished nor been given up.
    open: [bool; N],
    /// Above 0 in each lane whose links have not converged.
    error: R,
    solves: [Option<u64>; N],
}

impl<R: Chains, const N: usize> WithSimd for Attempt<'_, '_, R, N> {
    type Output = [Option<u64>; N];

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> Self::Output {
        let (objects, substep) = (self.chosen.map(|object| self.objects.get(object)), self.when.substep);
        self.ratio = R::gather(|lane| integrator::step_ratio(objects[lane].state().warm.smooth_seconds, substep));
        self.timing = integrator::timing(substep, self.ratio);
        self.links =
            integrator::predict(objects, self.when, &self.timing, &mut self.lanes.points, &mut self.lanes.spans);
        newton::converge(&mut self);
        self.solves
    }
}

impl<R: Chains, const N: usize> Equations for Attempt<'_, '_, R, N> {
    #[inline(always)]
    fn solve(&mut self, struggling: bool) {
        let Memory { points, spans, rows, tridiagonal } = self.lanes;
        self.links.assemble(points, spans, rows, struggling);
        R::solve(tridiagonal, rows);
    }

    #[inline(always)]
    fn correct(&mut self, may_release: bool) {
        let Memory { points, spans, rows, .. } = self.lanes;
        self.error = self.links.correct(rows, points, spans, may_release);
    }

    #[inline(always)]
    fn judge(&mut self, iteration: usize) -> ControlFlow<bool> {
        let (Memory { points, spans, .. }, When { context, substep }) = (&*self.lanes, self.when);
        if !context.is_empty() {
            for (lane, bounds) in swept_bounds::<R, N>(points).into_iter().enumerate() {
                let bounds = bounds.grown(self.objects.get(self.chosen[lane]).state().bulk.reach);
                self.open[lane] &= !context.wall_near(bounds) && !context.obstacles.any_near(bounds);
            }
        }
        let converged: [bool; N] = std::array::from_fn(|lane| self.open[lane] && self.error.lane(lane) <= 0.0);
        if converged.contains(&true) {
            let all_totals = integrator::totals(&self.timing, &self.links, context.gravity, points, spans);
            let objects = self.chosen.map(|object| self.objects.get(object));
            // `Fine` and `Fast` never share lanes.
            let mut losses = None;
            if is_fine(objects[0]) {
                losses = Some(Measure::of_one_stage(self.ratio).losses(objects, &self.timing, points, spans));
            }
            for lane in (0..N).filter(|&lane| converged[lane]) {
                self.open[lane] = false;
                let (object, totals) = (self.objects.get(self.chosen[lane]), all_totals.lane(lane));
                let mut budget = EnergyBudget::default();
                budget.enter(object, totals, points, spans, lane, self.when);
                let longest = self.links.rest.lane(lane) + totals.top_stretch;
                let may_tear = object.as_rope().is_some_and(|rope| rope.may_tear(longest, totals.top_tension));
                let is_exact = losses.is_none_or(|[integrator, friction]: [R; 2]| {
                    let losses =
                        Losses { integrator: integrator.lane(lane), impacts: 0.0, friction: friction.lane(lane) };
                    let energy_to_break = energy_to_break(object, totals.top_tension, f64::INFINITY);
                    let parts = Parts::new(self.objects, &[Member::alone(self.objects, self.chosen[lane])], self.when);
                    parts.error(&Outcome { losses, free_energy: totals.free_energy, energy_to_break }) <= 1.0
                });
                if budget.balances() && !may_tear && is_exact {
                    metering::before_commit(self.objects, self.chosen[lane], substep);
                    let mut object = self.objects.get_mut(self.chosen[lane]);
                    integrator::commit(&mut object, &self.timing, points, spans, lane);
                    object.state.sleep.note_calm(totals.top_speed_squared, substep.seconds, context.scale);
                    object.state.warm.headroom = budget.headroom_left();
                    metering::after_commit(self.objects, self.chosen[lane], self.when);
                    self.solves[lane] = Some(iteration as u64 + 1);
                }
            }
        }
        if self.open.contains(&true) { ControlFlow::Continue(()) } else { ControlFlow::Break(true) }
    }
}

#[inline(always)]
fn swept_bounds<R: Real, const N: usize>(points: &[TrialNode<R>]) -> [BoundingBox; N] {
    let (mut min, mut max) = (points[0].from, points[0].from);
    for at in points.iter().flat_map(|point| [point.from, point.at]) {
        min = Vector { x: min.x.at_most(at.x), y: min.y.at_most(at.y) };
        max = Vector { x: max.x.at_least(at.x), y: max.y.at_least(at.y) };
    }
    std::array::from_fn(|lane| BoundingBox { min: min.lane(lane), max: max.lane(lane) })
}
