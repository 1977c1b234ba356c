//! Solves one stage for ropes that touch nothing: four at once, or one.
//!
//! Elimination is one long chain of dependent divisions, which leaves most of a processor idle.
//! Four ropes side by side fill it. One rope alone still gains from the processor's newer instructions.

use std::ops::ControlFlow;

use pulp::{Arch, Simd, WithSimd};

use super::accuracy::{Measure, Outcome, energy_to_break};
use super::band::Band;
use super::integrator;
use super::metering;
use super::newton::{self, Equations};
use super::parts::is_fine;
use super::tridiagonal::{Chains, Tridiagonal};
use crate::math::{BoundingBox, Quad, Real, Vector};
use crate::sim::collision::When;
use crate::sim::constraints::shaping::{self, ShapeTotals, Springs, TrialSpring};
use crate::sim::constraints::{EnergyBudget, Links, Losses, Row, Timing, TrialLink, TrialNode, Wide};
use crate::sim::dynamics::{Object, Objects, ShapeSpring};

pub const LANES: usize = 4;

/// What objects must have in common to share lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    nodes: usize,
    substeps: u32,
    is_fine: bool,
    has_ambient: bool,
    has_springs: bool,
    bends: bool,
}

impl Likeness {
    /// `None` for an object that has any constraint but its links and its shape, as far as can be told before the step.
    pub fn of(object: Object) -> Option<Self> {
        let (state, physics, rope) = (object.state(), object.physics(), object.as_rope());
        let is_plain = state.bulk.box_collider.is_none() && !state.turns();
        let has_limits = physics.stretch_limit_percent.is_some()
            || rope.is_some_and(|rope| {
                physics.max_bend_degrees.is_some() || rope.has_odd_head_link() || rope.slipping_force().is_some()
            });
        (state.inputs.pulls.is_empty() && is_plain && state.is_free() && !has_limits).then(|| Self {
            nodes: object.nodes().len(),
            substeps: physics.substeps,
            is_fine: is_fine(object),
            has_ambient: !state.inputs.ambient.is_empty(),
            has_springs: !springs_of(object).is_empty(),
            bends: rope.is_some_and(|rope| rope.shaping.bends),
        })
    }
}

fn springs_of(object: Object<'_>) -> &[ShapeSpring] {
    object.as_rope().map_or(&[], |rope| &rope.shaping.springs)
}

/// What one object is to be solved with.
#[derive(Clone, Copy)]
pub struct Request {
    pub object: usize,
    pub timing: Timing<f64>,
    /// If its losses are wanted.
    pub measure: Option<Measure<f64>>,
}

/// A stage that has converged without coming near anything.
#[derive(Clone, Copy)]
pub struct Solved {
    pub budget: EnergyBudget,
    /// Only if a measure was given.
    pub outcome: Outcome,
    pub may_tear: bool,
    pub solves: u64,
}

/// Is told of each request that was solved, by its place. It commits the stage by returning a budget for it.
pub type Verdict<'a> = &'a mut dyn FnMut(usize, Solved) -> Option<EnergyBudget>;

/// Working memory.
#[derive(Debug, Default)]
pub struct Lanes {
    four: Memory<Quad, LANES>,
    one: Memory<f64, 1>,
}

impl Lanes {
    /// See `Links::overlook_errors` for `overlooked`.
    #[inline(always)]
    pub fn solve(
        &mut self,
        objects: &mut Objects,
        requests: &[Option<Request>; LANES],
        when: When,
        overlooked: f64,
        verdict: Verdict,
    ) {
        let open = requests.each_ref().map(Option::is_some);
        let Some((place, first)) = requests.iter().enumerate().find_map(|(place, it)| Some((place, (*it)?))) else {
            return;
        };
        if open[place + 1..].contains(&true) {
            // A spare lane repeats the first, and is never judged.
            self.four.solve(objects, (requests.map(|it| it.unwrap_or(first)), open), when, overlooked, verdict);
        } else {
            self.one.solve(objects, ([first], [true]), when, overlooked, &mut |_, solved| verdict(place, solved));
        }
    }
}

/// For `N` ropes, whose numbers are side by side in an `R`.
#[derive(Debug, Default)]
struct Memory<R, const N: usize> {
    points: Vec<TrialNode<R>>,
    spans: Vec<TrialLink<R>>,
    rows: Vec<Row<R>>,
    /// These two are empty for ropes that have no springs, and that do not bend.
    springs: Vec<TrialSpring<R>>,
    wide: Vec<Wide<R>>,
    tridiagonal: Tridiagonal,
    band: Band<R>,
}

impl<R: Chains, const N: usize> Memory<R, N> {
    fn solve(
        &mut self,
        objects: &mut Objects,
        (requests, open): ([Request; N], [bool; N]),
        when: When,
        overlooked: f64,
        verdict: Verdict,
    ) {
        let chosen = requests.map(|request| request.object);
        let nodes = objects.get(chosen[0]).nodes().len();
        self.points.resize(nodes, TrialNode::default());
        self.spans.resize(nodes - 1, TrialLink::default());
        self.rows.resize(nodes, Row::default());
        let first = objects.get(chosen[0]);
        self.springs.resize(springs_of(first).len(), TrialSpring::default());
        self.wide
            .resize(if first.as_rope().is_some_and(|rope| rope.shaping.bends) { nodes } else { 0 }, Wide::default());
        // Everything inlined into this is compiled once for each width of vector that a processor may have.
        // WebAssembly cannot ask at run time, so it has only the one that it was built for.
        let arch = if cfg!(target_family = "wasm") { Arch::Scalar } else { Arch::new() };
        arch.dispatch(Attempt {
            open,
            lanes: self,
            objects,
            chosen,
            when,
            timing: Timing {
                seconds: R::splat(when.substep.seconds),
                carry: R::gather(|lane| requests[lane].timing.carry),
                rate: R::gather(|lane| requests[lane].timing.rate),
            },
            measure: requests
                .iter()
                .any(|request| request.measure.is_some())
                .then(|| Measure::gather(|lane| requests[lane].measure.unwrap_or_default())),
            overlooked,
            links: Links::default(),
            error: R::default(),
            verdict,
        });
    }
}

struct Attempt<'a, 'objects, R, const N: usize> {
    lanes: &'a mut Memory<R, N>,
    objects: &'a mut Objects<'objects>,
    chosen: [usize; N],
    when: When<'a>,
    timing: Timing<R>,
    measure: Option<Measure<R>>,
    overlooked: f64,
    links: Links<R>,
    /// The lanes that have neither finished nor been given up.
    open: [bool; N],
    /// Above 0 in each lane whose links have not converged.
    error: R,
    verdict: Verdict<'a>,
}

impl<R: Chains, const N: usize> WithSimd for Attempt<'_, '_, R, N> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) {
        let (objects, substep) = (self.chosen.map(|object| self.objects.get(object)), self.when.substep);
        self.links =
            integrator::predict(objects, self.when, &self.timing, &mut self.lanes.points, &mut self.lanes.spans);
        let Memory { points, spans, springs, .. } = self.lanes;
        if !springs.is_empty() {
            shaping::begin(&objects.map(springs_of), self.when, &self.timing, points, spans, springs);
        }
        if self.overlooked > 0.0 {
            let (rest, share) = (R::gather(|lane| objects[lane].rest_at(substep.from)), R::splat(self.overlooked));
            self.links.overlook_errors(points, spans, rest, share);
            if !springs.is_empty() {
                shaping::overlook_errors(&objects.map(springs_of), spans, rest * share);
            }
        }
        newton::converge(&mut self);
    }
}

impl<R: Chains, const N: usize> Equations for Attempt<'_, '_, R, N> {
    #[inline(always)]
    fn solve(&mut self, struggling: bool) {
        let Memory { points, spans, rows, springs, wide, tridiagonal, band } = self.lanes;
        self.links.assemble(points, spans, rows, struggling);
        if !springs.is_empty() {
            Springs(springs).assemble_links(points, rows);
        }
        if wide.is_empty() {
            R::solve(tridiagonal, rows);
        } else {
            Springs(springs).assemble_joints(points, rows, wide);
            band.solve(rows, wide);
        }
    }

    #[inline(always)]
    fn correct(&mut self, may_release: bool) {
        let Memory { points, spans, rows, .. } = self.lanes;
        self.error = self.links.correct(rows, points, spans, may_release);
    }

    #[inline(always)]
    fn judge(&mut self, iteration: usize) -> ControlFlow<bool> {
        let (Memory { points, spans, springs, wide, .. }, When { context, substep }) = (&*self.lanes, self.when);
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
            let mut shape = ShapeTotals::default();
            if !springs.is_empty() {
                shape = Springs(springs).totals(&self.timing, points, !wide.is_empty());
            }
            let mut losses = None;
            if let Some(measure) = &self.measure {
                losses = Some(measure.losses(objects, &self.timing, points, spans));
            }
            for lane in (0..N).filter(|&lane| converged[lane]) {
                self.open[lane] = false;
                let (object, totals) = (self.objects.get(self.chosen[lane]), all_totals.lane(lane));
                let mut budget = EnergyBudget::default();
                budget.enter(object, totals, points, spans, lane, self.when);
                if !springs.is_empty() {
                    shape.enter(lane, &mut budget);
                }
                let longest = self.links.rest.lane(lane) + totals.top_stretch;
                let may_tear = object.as_rope().is_some_and(|rope| rope.may_tear(longest, totals.top_tension));
                let outcome = losses.map_or(Outcome::UNKNOWN, |[integrator, friction]: [R; 2]| Outcome {
                    losses: Losses {
                        integrator: integrator.lane(lane),
                        friction: friction.lane(lane) + shape.damped.lane(lane),
                        ..Losses::default()
                    },
                    free_energy: totals.free_energy,
                    energy_to_break: energy_to_break(object, totals.top_tension, f64::INFINITY),
                });
                if let Some(budget) =
                    (self.verdict)(lane, Solved { budget, outcome, may_tear, solves: iteration as u64 + 1 })
                {
                    metering::before_commit(self.objects, self.chosen[lane], substep);
                    let mut object = self.objects.get_mut(self.chosen[lane]);
                    integrator::commit(&mut object, &self.timing, points, spans, lane);
                    object.state.sleep.note_calm(totals.top_speed_squared, substep.seconds, context.scale);
                    object.state.warm.headroom = budget.headroom_left();
                    metering::after_commit(self.objects, self.chosen[lane], self.when);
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
