//! Slides a node round a corner.
//!
//! A node that is pulled over a corner would cut through it if it went straight. It is carried round along its
//! rope instead, and its sweep is taken to start from the same place on the rope as that lay at the start.

use std::ops::Range;

use super::route::{Routes, TrialBend, meet, places_of};
use super::trial::Trial;
use crate::math::{Track, Turn, Vec2};
use crate::sim::collision::CornerSearch;

/// A node is not carried round if the cosine between its two links is below this. Its rope is too slack to guide it.
const MIN_KINK_COSINE: f64 = 0.3;

/// The latest move of a node at one end of a bent link, and that of the wheel which the link goes to.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub node: usize,
    /// The link is toward the next node.
    pub forward: bool,
    pub moved: Vec2,
    pub wheel_moved: Vec2,
}

/// Where the sweep of a node that was carried round a corner starts and ends.
pub struct Carried {
    pub from: Vec2,
    pub to: Vec2,
}

/// A place that is reached by going some way along a link from where it first meets a bend.
struct Walk {
    /// It is as far from the corner as a node must be.
    point: Vec2,
    direction: Vec2,
    /// How many bends are behind it, and how far it is round the next.
    passed: usize,
    angle: f64,
    /// How much of the way lay past the link's far end.
    left: f64,
}

/// Takes each bend's turn and margin, in the order that they are met.
fn walk(turns: impl Iterator<Item = (Turn, f64)>, mut left: f64) -> Walk {
    let mut place = Walk { point: Vec2::ZERO, direction: Vec2::ZERO, passed: 0, angle: 0.0, left };
    let mut turns = turns.peekable();
    while let Some((turn, margin)) = turns.next() {
        let outer = Turn { radius: margin.copysign(turn.radius), ..turn };
        if left < turn.arc_length() {
            let (angle, direction) = (left / turn.radius.abs(), turn.direction_at(left / turn.radius.abs()));
            return Walk { point: outer.point_at(direction), direction, angle, left: 0.0, ..place };
        }
        left -= turn.arc_length().max(0.0);
        let (direction, run) = turn.outgoing;
        // It stops short of the far node, so that the link keeps a direction.
        let taken = left.min(if turns.peek().is_some() { run } else { 0.9 * run });
        let point = outer.exit().lerp(turn.exit() + direction * run, if run > 0.0 { taken / run } else { 0.0 });
        left -= taken;
        place = Walk { point, direction, passed: place.passed + 1, angle: 0.0, left };
        if left <= 0.0 {
            break;
        }
    }
    place
}

impl Routes {
    /// If a node's latest move took it past the first bend of the link beside it, carries it round instead.
    /// The caller moves it, and lays its links' starts again.
    ///
    /// `trailing` says whether it has a link on its other side.
    pub fn carry_round(
        &mut self,
        &Move { node, forward, moved, wheel_moved }: &Move,
        trailing: bool,
        search: &CornerSearch,
        trial: &Trial,
    ) -> Option<Carried> {
        let (link, behind) = if forward { (node, node.wrapping_sub(1)) } else { (node - 1, node) };
        let seen = |turn: Turn| if forward { turn } else { turn.reversed() };
        let nth = |places: &Range<usize>, n: usize| if forward { places.start + n } else { places.end - 1 - n };
        let (now, then) = (places_of(&self.current, link), places_of(&self.start, link));
        let first =
            *self.current.get(now.clone()).filter(|bends| !bends.is_empty()).map(|_| &self.current[nth(&now, 0)])?;
        let turn = seen(first.bend.turn);
        let (heading, run) = turn.incoming;
        let beyond = (moved - wheel_moved).dot(heading) - run;
        if beyond <= 0.0 {
            return None;
        }
        let skipped = (0..then.len()).find(|&n| self.start[nth(&then, n)].bend.is_on_same_corner(&first.bend))?;
        self.line.clear();
        if trailing {
            // The link behind takes a short cut across where the node was, which may have corners in it.
            let theirs = &self.start[places_of(&self.start, behind)];
            let nearest = if forward { theirs.last() } else { theirs.first() };
            let far_node = trial.track(if forward { behind } else { behind + 1 }).from;
            let from = nearest.map_or(far_node, |trial| seen(trial.start).exit());
            let cut = Track { from: trial.track(node).from, to: seen(self.start[nth(&then, 0)].start).entry() };
            let doubles_back = |near: &TrialBend| {
                near.start.centre == first.start.centre && near.start.radius * first.start.radius < 0.0
            };
            if nearest.is_some_and(doubles_back)
                || (cut.from - from).dot(heading) < MIN_KINK_COSINE * from.distance(cut.from)
            {
                return None;
            }
            self.seen.clear();
            self.seen.extend(nearest.into_iter().chain([&self.start[nth(&then, 0)]]));
            let run = if forward { [Track::still(from), cut] } else { [cut, Track::still(from)] };
            meet(behind, run, &search.at(0.0), search, &self.seen, &mut self.met);
            self.line.extend(self.met.iter().map(|&(_, new)| TrialBend { met_by: None, ..new }));
            if !forward {
                self.line.reverse();
            }
        }
        let ahead =
            walk((0..now.len()).map(|n| &self.current[nth(&now, n)]).map(|t| (seen(t.bend.turn), t.margin)), beyond);
        let turns = (skipped..then.len()).map(|n| &self.start[nth(&then, n)]);
        let earlier = walk(turns.map(|t| (seen(t.start), t.margin)), beyond);

        self.slides.resize(trial.points.len(), 0.0);
        let approach = (seen(self.start[nth(&then, skipped)].start).entry() - trial.track(node).from).length();
        self.slides[node] += (approach + beyond - earlier.left) * if forward { 1.0 } else { -1.0 };

        // The bends that it has passed now belong to the link behind it, and one that it is on to both.
        let passed = skipped + earlier.passed;
        self.line.extend((0..passed).map(|n| self.start[nth(&then, n)]));
        if earlier.angle > 0.0 {
            let shared = &mut self.start[nth(&then, passed)];
            let [behind, ahead] = seen(shared.start).split(earlier.angle).map(seen);
            self.line.push(TrialBend { start: behind, ..*shared });
            shared.start = ahead;
        }
        self.start.drain(if forward { then.start..then.start + passed } else { then.end - passed..then.end });
        if !trailing {
            self.line.clear();
        }
        for mut handed in self.line.drain(..) {
            handed.bend.link = behind;
            let theirs = places_of(&self.start, behind);
            let nearest = (!theirs.is_empty()).then(|| if forward { theirs.end - 1 } else { theirs.start });
            match nearest.filter(|&place| {
                self.start[place].bend.is_on_same_corner(&handed.bend)
                    && self.start[place].start.radius * handed.start.radius > 0.0
            }) {
                Some(place) => {
                    let (turn, more) = (seen(self.start[place].start), seen(handed.start));
                    self.start[place].start =
                        seen(Turn { angle: turn.angle + more.angle, outgoing: more.outgoing, ..turn });
                }
                None => self.start.insert(if forward { theirs.end } else { theirs.start }, handed),
            }
        }
        Some(Carried { from: earlier.point, to: ahead.point + ahead.direction * ahead.left + wheel_moved })
    }
}
