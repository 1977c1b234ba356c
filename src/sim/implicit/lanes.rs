//! The first try at a substep for four ropes at once.
//!
//! Elimination is one long chain of dependent divisions, which leaves most of a processor idle.
//! Four ropes side by side fill it.

use pulp::{Arch, Simd, WithSimd};

use super::chain::{Chain, Point, Span, pull_of, step_ratio};
use super::ledger::Ledger;
use super::real::{Quad, Real, Vector};
use super::tridiagonal::{self, Row};
use super::{EASY_ITERATIONS, POLISH_ITERATIONS, may_tear};
use crate::math::Area;
use crate::sim::strand::Strand;
use crate::sim::surroundings::{Slice, Surroundings};

pub(in crate::sim) const LANES: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Lanes {
    points: Vec<Point<Quad>>,
    spans: Vec<Span<Quad>>,
    rows: Vec<Row<Quad>>,
}

impl Lanes {
    /// Commits each rope whose first try succeeds without coming near anything, and returns its solves.
    pub fn attempt(
        &mut self,
        strands: &mut [Strand],
        chosen: [usize; LANES],
        when: (&Surroundings, Slice),
    ) -> [Option<u64>; LANES] {
        struct Call<'a>(&'a mut Lanes, &'a mut [Strand], [usize; LANES], (&'a Surroundings<'a>, Slice));

        impl WithSimd for Call<'_> {
            type Output = [Option<u64>; LANES];

            #[inline(always)]
            fn with_simd<S: Simd>(self, _: S) -> Self::Output {
                self.0.attempt_inline(self.1, self.2, self.3)
            }
        }

        // Everything inlined into this is compiled once for each width of vector that a processor may have.
        Arch::new().dispatch(Call(self, strands, chosen, when))
    }

    #[inline(always)]
    fn attempt_inline(
        &mut self,
        strands: &mut [Strand],
        chosen: [usize; LANES],
        when @ (around, slice): (&Surroundings, Slice),
    ) -> [Option<u64>; LANES] {
        let Self { points, spans, rows } = self;
        let ropes = chosen.map(|rope| &strands[rope]);
        points.resize(ropes[0].nodes.len(), Point::default());
        spans.resize(ropes[0].links.len(), Span::default());
        rows.resize(points.len(), Row::default());
        let ratio = Quad::gather(|lane| step_ratio(ropes[lane].memory.seconds, slice));
        let chain = Chain::new(&ropes, around, slice, ratio);
        chain.begin(&ropes, slice, points, spans);

        let mut open = ropes.map(|rope| rope.memory.contacts.is_empty());
        let mut solves = [None; LANES];
        for iteration in 1..=POLISH_ITERATIONS {
            if !open.contains(&true) {
                break;
            }
            chain.assemble(points, spans, rows, iteration > EASY_ITERATIONS);
            tridiagonal::solve(rows);
            let error = chain.correct(rows, points, spans, true);
            if !around.is_empty() {
                for (lane, area) in swept_areas(points).into_iter().enumerate() {
                    let area = area.grown(strands[chosen[lane]].reach);
                    open[lane] &= !around.wall_near(area) && !around.solids.any_near(area);
                }
            }
            if !(0..LANES).any(|lane| open[lane] && error.lane(lane) <= 0.0) {
                continue;
            }
            let all_totals = chain.totals(points, spans);
            for lane in (0..LANES).filter(|&lane| error.lane(lane) <= 0.0) {
                if !std::mem::take(&mut open[lane]) {
                    continue;
                }
                let (rope, mut ledger) = (&mut strands[chosen[lane]], Ledger::default());
                let totals = all_totals.lane(lane);
                ledger.enter(rope, totals, |link| pull_of(link, lane, points, spans), when);
                if ledger.balances() && !may_tear(rope, chain.rest.lane(lane), &totals) {
                    chain.commit(rope, lane, slice, points, spans);
                    rope.note_calm(totals.top_speed_squared, slice.seconds);
                    rope.memory.headroom = ledger.headroom_left();
                    solves[lane] = Some(iteration as u64);
                }
            }
        }
        solves
    }
}

#[inline(always)]
fn swept_areas(points: &[Point<Quad>]) -> [Area; LANES] {
    let (mut min, mut max) = (points[0].from, points[0].from);
    for at in points.iter().flat_map(|point| [point.from, point.at]) {
        min = Vector { x: min.x.at_most(at.x), y: min.y.at_most(at.y) };
        max = Vector { x: max.x.at_least(at.x), y: max.y.at_least(at.y) };
    }
    std::array::from_fn(|lane| Area { min: min.lane(lane), max: max.lane(lane) })
}
