//! Which corners each link goes round, as the nodes of a trial move.
//!
//! Every iteration starts again from the bends at the start of the substep, sweeps the straight runs between them
//! for new corners, and pulls the result taut. So a wild iterate leaves nothing behind.

use std::f64::consts::PI;
use std::ops::Range;

use super::trial::Trial;
use crate::math::{Track, Turn, Vec2, lay, pull_taut};
use crate::sim::collision::{CornerSearch, Motion, Surroundings};
use crate::sim::dynamics::Bend;
use crate::sim::tolerance::BEND_GROWTH;

/// No corner turns a link by more than this, in radians, before the next one takes over.
const MAX_CORNER_ANGLE: f64 = 1.1 * PI;

/// A round body that a link goes round.
#[derive(Clone, Copy, Debug)]
pub struct Wheel {
    /// Its first node, numbered within the island.
    pub centre: usize,
    pub gyration: f64,
}

/// A bend during a substep. Its link is numbered within the island, and its own `turn` is the one at the end.
#[derive(Clone, Copy, Debug)]
pub struct TrialBend {
    pub bend: Bend,
    pub start: Turn,
    /// How far its obstacle turns, in radians.
    pub spin: f64,
    /// How far from the corner a node is kept.
    pub margin: f64,
    /// If it is new: the straight run that met it, as that would have ended.
    pub met_by: Option<[Vec2; 2]>,
    /// Its place among its link's bends at the start. A link may go round one corner twice.
    pub place: usize,
    /// Its obstacle is a circle, which a link may go round any number of times.
    pub round: bool,
    pub wheel: Option<Wheel>,
}

impl TrialBend {
    /// Takes a bend as it is at the start, unless its obstacle has gone.
    pub fn new(mut bend: Bend, search: &CornerSearch) -> Option<Self> {
        let solid = search.solid_of(&bend)?;
        let (corner, growth) =
            (solid.corner(bend.corner), search.context.scale.px(BEND_GROWTH) * search.substep.seconds);
        let (start, radius) = (Turn { centre: corner.from, ..bend.turn }, bend.turn.radius.abs());
        let wanted = search.bend_radius(&solid, bend.corner).clamp(radius - growth, radius + growth);
        let is_hemmed_in = || {
            let grown = Turn { radius: (wanted + growth).copysign(start.radius), ..start };
            grown.points().zip(grown.points().skip(1)).any(|(a, b)| search.pierces(a, b))
        };
        let wanted = if wanted > radius && is_hemmed_in() { radius } else { wanted };
        (bend.turn.centre, bend.turn.radius) = (corner.to, wanted.copysign(start.radius));
        Some(Self {
            bend,
            start,
            spin: solid.spin,
            margin: search.margin(&solid),
            met_by: None,
            place: 0,
            round: solid.is_round(),
            wheel: solid
                .node()
                .and_then(|centre| Some(Wheel { centre, gyration: search.motion.nodes[centre].turning?.gyration })),
        })
    }

    /// Takes its wheel's latest move.
    pub fn follow_wheel(&mut self, motion: &Motion) {
        if let Some(centre) = self.wheel.map(|wheel| &motion.nodes[wheel.centre]) {
            (self.bend.turn.centre, self.spin) = (centre.track.to, centre.turning.map_or(0.0, |turning| turning.angle));
        }
    }

    /// The length that it takes from its link in the substep, as its radius grows.
    pub fn growth(&self) -> f64 {
        self.bend.turn.angle * (self.bend.turn.radius.abs() - self.start.radius.abs())
    }

    pub fn drift(&self) -> Vec2 {
        self.bend.turn.centre - self.start.centre
    }
}

/// The places in a sorted list of one link's bends.
pub fn places_of(bends: &[TrialBend], link: usize) -> Range<usize> {
    bends.partition_point(|trial| trial.bend.link < link)..bends.partition_point(|trial| trial.bend.link <= link)
}

/// Picks a bend's turn at the start or at the end.
type TurnOf = fn(&TrialBend) -> Turn;

/// The ends of each straight run of a line from `a` to `b`.
fn runs(a: Vec2, b: Vec2, bends: &[TrialBend], turn_of: TurnOf) -> impl Iterator<Item = [Vec2; 2]> {
    let starts = [a].into_iter().chain(bends.iter().map(move |trial| turn_of(trial).exit()));
    starts.zip(bends.iter().map(move |trial| turn_of(trial).entry()).chain([b])).map(|(from, to)| [from, to])
}

/// A bend whose angle at the end is again guessed to be what it was at the start.
fn restarted(old: &TrialBend) -> TrialBend {
    let turn = Turn { centre: old.bend.turn.centre, radius: old.bend.turn.radius, ..old.start };
    TrialBend { bend: Bend { turn, ..old.bend }, ..*old }
}

/// Sweeps a run with one search, and lists in `met` the corners that it meets and that are not `seen`, in order,
/// as bends of the other. Returns whether the run starts sunk into an obstacle.
pub fn meet(
    link: usize,
    run: [Track; 2],
    sweep: &CornerSearch,
    search: &CornerSearch,
    seen: &[TrialBend],
    met: &mut Vec<(f64, TrialBend)>,
) -> bool {
    met.clear();
    let sunk = sweep.along(link, run, |share, bend| {
        let is_new = |new: &TrialBend| !seen.iter().any(|old| old.start.centre == new.start.centre);
        let new = TrialBend::new(bend, search).filter(is_new);
        met.extend(new.map(|new| (share, TrialBend { met_by: Some(run.map(|end| end.to)), ..new })));
    });
    met.sort_unstable_by(|(one, a), (other, b)| {
        one.total_cmp(other).then((a.bend.solid, a.bend.corner).cmp(&(b.bend.solid, b.bend.corner)))
    });
    sunk
}

#[derive(Debug, Default)]
pub struct Routes {
    /// At the start of the substep, shared out among the links as the nodes have since slid.
    pub start: Vec<TrialBend>,
    /// For the nodes' present positions.
    pub current: Vec<TrialBend>,
    /// For each node, or for none: how far forward along the rope its detour goes.
    pub slides: Vec<f64>,
    /// One link's bends, while they are worked on.
    kept: Vec<TrialBend>,
    pub line: Vec<TrialBend>,
    pub met: Vec<(f64, TrialBend)>,
    /// Corners that a sweep must pass over.
    pub seen: Vec<TrialBend>,
    /// Links that have moved too far for their bends to be followed.
    pub lost: Vec<usize>,
    pub sunk: Vec<usize>,
}

impl Routes {
    pub fn lay_start(&mut self, link: usize, trial: &Trial) -> f64 {
        let places = places_of(&self.start, link);
        lay(trial.track(link).from, trial.track(link + 1).from, &mut self.start[places], |trial| &mut trial.start)
    }

    /// Finds a link's bends and adds them to `current`. Returns its length if it has any.
    ///
    /// A link with none that starts sunk into something is listed in `sunk`, and left straight.
    pub fn trace(&mut self, link: usize, search: &CornerSearch, around: Surroundings, trial: &Trial) -> Option<f64> {
        let Self { start, current, kept, line, met, seen, lost, .. } = self;
        let (a, b, old) = (trial.track(link), trial.track(link + 1), &start[places_of(start, link)]);
        kept.clear();
        kept.extend(old.iter().enumerate().map(|(place, old)| TrialBend { place, ..restarted(old) }));
        if !kept.is_empty() {
            let length = pull_taut(a.to, b.to, kept, |trial| &mut trial.bend.turn);
            if around == Surroundings::OneCircle && (old.len(), kept.len()) == (1, 1) {
                current.push(kept[0]);
                return Some(length);
            }
        }

        line.clear();
        seen.clear();
        let (mut run_start, mut next_kept, mut sunk) = (a, 0, false);
        for i in 0..=old.len() {
            let staying = kept.get(next_kept).filter(|kept| kept.place == i);
            let (run_end, next_start) = match (old.get(i), staying) {
                (None, _) => (b, b),
                (Some(old), Some(kept)) => (
                    Track { from: old.start.entry(), to: kept.bend.turn.entry() },
                    Track { from: old.start.exit(), to: kept.bend.turn.exit() },
                ),
                // The link has come off this one, and its old place there moves on to the straight run.
                (Some(old), None) => {
                    let ahead = kept.get(next_kept).map_or(b.to, |kept| kept.bend.turn.entry());
                    let [entry, exit] = [old.start.entry(), old.start.exit()];
                    let to = entry.nearest_on(run_start.to, ahead).0;
                    (Track { from: entry, to }, Track { from: exit, to })
                }
            };
            // A run may come round to a corner that its link is already on, but not to one between the bends that
            // stay on either side of it.
            let from = next_kept.checked_sub(1).map_or(0, |earlier| kept[earlier].place);
            let ends = &old[from..kept.get(next_kept).map_or(old.len(), |later| later.place + 1)];
            sunk |= meet(link, [run_start, run_end], search, search, ends, met);
            line.extend(met.iter().map(|(_, new)| *new));
            seen.extend(met.iter().map(|(_, new)| *new));
            // One that the link has come off stays in the line, since a new bend may press the link back on to it.
            line.extend(staying.copied().or(old.get(i).map(restarted)));
            next_kept += usize::from(staying.is_some());
            run_start = next_start;
        }
        if old.is_empty() && sunk {
            self.sunk.push(link);
            return None;
        }
        if line.is_empty() {
            return None;
        }
        let several = line.len() > 1;
        let mut length = pull_taut(a.to, b.to, line, |trial| &mut trial.bend.turn);
        if line.iter().any(|trial| trial.met_by.is_some()) {
            seen.extend(old);
            // A new bend holds its run back from where that was swept to, and the way back may meet more corners.
            std::mem::swap(kept, line);
            line.clear();
            for (i, [from, to]) in runs(a.to, b.to, kept, |trial| trial.bend.turn).enumerate() {
                let beside = kept[i.saturating_sub(1)..].iter().take(2.min(i + 1)).find_map(|trial| trial.met_by);
                if let Some([p, q]) = beside {
                    let run = [from, to].map(|to| Track { from: to.nearest_on(p, q).0, to });
                    let earlier = seen.len();
                    seen.extend(&kept[i.saturating_sub(1)..kept.len().min(i + 1)]);
                    meet(link, run, &search.at(1.0), search, seen, met);
                    seen.truncate(earlier);
                    line.extend(met.iter().map(|(_, new)| *new));
                }
                line.extend(kept.get(i));
            }
            length = pull_taut(a.to, b.to, line, |trial| &mut trial.bend.turn);
        }
        let too_far =
            is_too_far([a, b], old, line, several, search, trial.has_detour(link) || trial.has_detour(link + 1));
        lost.extend(too_far.then_some(link));
        lay(a.from, b.from, line, |trial| &mut trial.start);
        current.extend(&*line);
        (!line.is_empty()).then_some(length)
    }
}

/// Whether a link has moved too far in one substep for its new bends to be trusted.
///
/// The sweeps take each run to move in a straight line. With `several` corners about, that is too rough for a run
/// that swings far. A link whose node has `slid` round a corner is known to have started clear.
fn is_too_far(
    [a, b]: [Track; 2],
    old: &[TrialBend],
    new: &[TrialBend],
    several: bool,
    search: &CornerSearch,
    slid: bool,
) -> bool {
    let (at_start, at_end): (TurnOf, TurnOf) = (|trial| trial.start, |trial| trial.bend.turn);
    // The directions at its two ends, and how far it turns in all.
    let outline = |a: Vec2, b: Vec2, bends: &[TrialBend], turn_of: TurnOf| {
        let chord = (b - a).direction().unwrap_or_default();
        let first = bends.first().map_or(chord, |first| turn_of(first).incoming.0);
        let last = bends.last().map_or(chord, |last| turn_of(last).outgoing.0);
        (first, last, bends.iter().map(|trial| turn_of(trial).angle.abs()).sum::<f64>())
    };
    let swings = || {
        let (was, is) = (outline(a.from, b.from, old, at_start), outline(a.to, b.to, new, at_end));
        was.0.dot(is.0) < 0.0 || was.1.dot(is.1) < 0.0 || (was.2 - is.2).abs() > PI
    };
    let overturns = |trial: &TrialBend| !trial.round && trial.bend.turn.angle > MAX_CORNER_ANGLE.max(trial.start.angle);
    let pierces = |time: f64, [from, to]: [Vec2; 2]| search.at(time).pierces(from, to);
    let started_clear = || slid || !runs(a.from, b.from, old, at_start).any(|run| pierces(0.0, run));
    ((several || new.len() > 1) && swings())
        || new.iter().any(overturns)
        || (runs(a.to, b.to, new, at_end).any(|run| pierces(1.0, run)) && started_clear())
}
