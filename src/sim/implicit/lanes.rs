//! The first try at a substep for four ropes at once.
//!
//! Elimination is one long chain of dependent divisions, which leaves most of a processor idle.
//! Four ropes side by side fill it.

use wide::f64x4;

use super::chain::{Chain, Point, Span, step_ratio};
use super::ledger::Ledger;
use super::real::{Real, Vector};
use super::tridiagonal::{self, Row};
use super::{EASY_ITERATIONS, POLISH_ITERATIONS, may_tear};
use crate::math::Area;
use crate::sim::strand::Strand;
use crate::sim::surroundings::{Slice, Surroundings};

pub(in crate::sim) const LANES: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Lanes {
    points: Vec<Point<f64x4>>,
    spans: Vec<Span<f64x4>>,
    rows: Vec<Row<f64x4>>,
}

impl Lanes {
    /// Commits each rope whose first try succeeds without coming near anything, and returns its solves.
    pub fn attempt(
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
        let ratio = f64x4::gather(|lane| step_ratio(ropes[lane].memory.seconds, slice));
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
            let mut all_totals = None;
            for lane in (0..LANES).filter(|&lane| error.lane(lane) <= 0.0) {
                if !std::mem::take(&mut open[lane]) {
                    continue;
                }
                let (rope, mut ledger) = (&mut strands[chosen[lane]], Ledger::default());
                let totals = all_totals.get_or_insert_with(|| chain.totals(points, spans)).lane(lane);
                ledger.enter(rope, totals, |link| spans[link].lane(lane), when);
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

fn swept_areas(points: &[Point<f64x4>]) -> [Area; LANES] {
    let (mut min, mut max) = (points[0].from, points[0].from);
    for at in points.iter().flat_map(|point| [point.from, point.at]) {
        min = Vector { x: min.x.at_most(at.x), y: min.y.at_most(at.y) };
        max = Vector { x: max.x.at_least(at.x), y: max.y.at_least(at.y) };
    }
    std::array::from_fn(|lane| Area { min: min.lane(lane), max: max.lane(lane) })
}
