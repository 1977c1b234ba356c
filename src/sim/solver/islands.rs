//! Finds which ropes and bodies might touch in the coming step, and so must be solved together.
//!
//! Each object reaches as far as its own speed could take it, and somewhat further in case it is flung within the
//! step. A rope can always be, by a whip-crack. A body can only be if something reaches it, so that spare reach is
//! handed from body to body, less the gaps between them, and a pile that nothing disturbs is left to sleep.

use std::collections::BinaryHeap;
use std::ops::{ControlFlow, Range};

use crate::math::{BoundingBox, Vec2};
use crate::params::{Solver, Spring};
use crate::sim::collision::{BroadPhase, StepContext};
use crate::sim::dynamics::{BodyKind, Object, Objects};
use crate::sim::tolerance::SPARE_REACH;

/// A rope is covered by a box for each run of this many links, or of more if it would need over [`MAX_RUNS`].
const LINKS_PER_RUN: usize = 4;
const MAX_RUNS: usize = 32;
/// The most neighbours that one hanging weight looks at, which keeps a great bunch from taking n² time.
const MAX_KNOCKS: usize = 64;
/// An island with no more bodies than this is as quick in any order.
const FEW_BODIES: usize = 16;

#[derive(Debug, Default)]
pub struct Islands {
    reaches: Vec<Reach>,
    /// The boxes round the runs of the objects that needed a closer look.
    runs: Vec<BoundingBox>,
    /// Each weight that hangs on a rope: the rope, and everywhere that the weight could get to.
    weights: Vec<(usize, BoundingBox)>,
    broad_phase: BroadPhase,
    /// (the bits of its spare reach, object) for each that has yet to look for its neighbours, the greatest first.
    waiting: BinaryHeap<(u64, usize)>,
    /// Union-find: each object's way toward the lowest-numbered object of its island.
    parents: Vec<usize>,
    /// The objects that are in islands, island after island.
    order: Vec<usize>,
}

/// Everywhere that an object could get to in this step.
#[derive(Clone, Debug)]
struct Reach {
    /// It is empty if the object touches no other.
    bounds: BoundingBox,
    /// How far that goes beyond the object itself.
    margin: f64,
    /// How far a body could go beyond that, or send another, in a knock.
    spare: f64,
    /// Its places in [`Islands::runs`], once it has any.
    runs: Range<usize>,
    z_order: u64,
}

impl Islands {
    /// Finds the islands, and marks the objects that are in one.
    pub fn find(&mut self, objects: &mut Objects, context: &StepContext) {
        self.order.clear();
        // Without self collision, only bodies and the ropes that carry a box touch other ropes.
        let is_solid = |object: Object| match object {
            Object::Rope(rope) => context.self_collision || rope.state.bulk.box_collider.is_some(),
            Object::Body(body) => body.kind == BodyKind::Dynamic,
        };
        let weights_may_knock = objects.ropes.iter().filter(|rope| rope.carries_a_weight()).nth(1).is_some();
        if objects.attachments.is_empty()
            && !weights_may_knock
            && (objects.count() < 2 || !objects.iter().any(is_solid))
        {
            return;
        }
        self.runs.clear();
        self.reaches.clear();
        self.reaches.extend(objects.iter().map(|object| reach_of(object, context)));
        self.parents.clear();
        self.parents.extend(0..objects.count());
        self.join_attached(objects);
        self.broad_phase.build(objects.count(), |i| self.reaches[i].bounds);
        let solid = (0..objects.count()).filter(|&i| is_solid(objects.get(i)));
        self.waiting.extend(solid.map(|i| (self.reaches[i].spare.to_bits(), i)));
        while let Some((spare, i)) = self.waiting.pop() {
            if spare == self.reaches[i].spare.to_bits() {
                self.join_neighbours(objects, i, context.scale.px(SPARE_REACH));
            }
        }
        if weights_may_knock && !context.self_collision {
            self.join_hanging_weights(objects);
        }
        for i in (0..objects.count()).filter(|&i| objects.get(i).state().in_island) {
            self.parents[i] = root(&mut self.parents, i);
            self.order.push(i);
        }
        self.order.sort_unstable_by_key(|&i| (self.parents[i], i));
        // The search for contacts counts on neighbours in an island's list being neighbours in space.
        let cell = context.scale.px(SPARE_REACH) / 16.0;
        for island in self.order.chunk_by_mut(|&a, &b| self.parents[a] == self.parents[b]) {
            let mass = island.iter().map(|&i| objects.get(i).state().bulk.total_mass).sum();
            island.iter().for_each(|&i| objects.get_mut(i).state.island_mass = mass);
            let ropes = island.partition_point(|&i| i < objects.ropes.len());
            if island.len() - ropes > FEW_BODIES {
                island[ropes..]
                    .iter()
                    .for_each(|&i| self.reaches[i].z_order = z_order(objects.get(i).nodes()[0].at / cell));
                island[ropes..].sort_unstable_by_key(|&i| (self.reaches[i].z_order, i));
            }
        }
    }

    /// Joins the two ends of each attachment. An object that is attached only to the world is an island by itself.
    fn join_attached(&mut self, objects: &mut Objects) {
        for attachment in 0..objects.attachments.len() {
            let ends = if objects.attachments[attachment].intact { objects.ends_of(attachment) } else { [None; 2] };
            ends.into_iter().flatten().for_each(|object| objects.get_mut(object).state.in_island = true);
            if let [Some(a), Some(b)] = ends.map(|end| end.map(|object| root(&mut self.parents, object))) {
                self.parents[a.max(b)] = a.min(b);
            }
        }
    }

    /// Joins ropes whose weights could knock each other.
    fn join_hanging_weights(&mut self, objects: &mut Objects) {
        let Self { reaches, weights, broad_phase, parents, .. } = self;
        weights.clear();
        for (i, rope) in objects.ropes.iter().enumerate().filter(|&(i, _)| reaches[i].margin > 0.0) {
            let carriers =
                (0..rope.nodes.len()).filter(|&node| Object::Rope(rope).is_weight(node)).map(|node| &rope.nodes[node]);
            weights.extend(
                carriers.map(|node| (i, BoundingBox::around([node.at]).grown(node.radius + reaches[i].margin))),
            );
        }
        broad_phase.build(weights.len(), |weight| weights[weight].1);
        for &(i, bounds) in &*weights {
            let mut room = MAX_KNOCKS;
            let _ = broad_phase.try_near(bounds, |other| {
                let j = weights[other].0;
                if i != j {
                    let (a, b) = (root(parents, i), root(parents, j));
                    parents[a.max(b)] = a.min(b);
                    [i, j].into_iter().for_each(|rope| objects.ropes[rope].state.in_island = true);
                }
                room -= 1;
                if room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
    }

    /// Joins an object to those that it reaches, and hands spare reach to the bodies among them.
    fn join_neighbours(&mut self, objects: &mut Objects, i: usize, max_spare: f64) {
        let Self { reaches, runs, broad_phase, waiting, parents, .. } = self;
        let (mine, first_body) = (reaches[i].clone(), objects.ropes.len());
        // A neighbour with more spare reach than this one looks further, and finds this one itself.
        broad_phase.near(mine.bounds.grown(2.0 * mine.spare), |j| {
            let (a, b) = (root(parents, i), root(parents, j));
            let max_handed = |from: usize| if from < first_body { max_spare } else { reaches[from].spare };
            let may_gain = |from, to: usize| to >= first_body && max_handed(from) > reaches[to].spare;
            // A strand that the player wears is solved without it, as it is on a game's own character.
            let is_own_strand = objects.get(i).wears(objects.get(j)) || objects.get(j).wears(objects.get(i));
            if is_own_strand || (a == b && !may_gain(i, j) && !may_gain(j, i)) {
                return;
            }
            let [my_runs, their_runs] = [i, j].map(|k| reaches[k].cover(objects.get(k), runs));
            let spare = mine.spare + reaches[j].spare;
            let near = runs[my_runs].iter().filter(|run| gap_between(run, &reaches[j].bounds) <= spare);
            let gaps = near.flat_map(|run| runs[their_runs.clone()].iter().map(move |other| gap_between(run, other)));
            let gap = gaps.fold(f64::INFINITY, f64::min);
            if gap > spare {
                return;
            }
            parents[a.max(b)] = a.min(b);
            for (from, to) in [(i, j), (j, i)] {
                objects.get_mut(to).state.in_island = true;
                let handed = if from < first_body { max_spare } else { reaches[from].spare - gap.max(0.0) };
                if to >= first_body && handed > reaches[to].spare {
                    reaches[to].spare = handed;
                    waiting.push((handed.to_bits(), to));
                }
            }
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = &[usize]> {
        self.order.chunk_by(|&a, &b| self.parents[a] == self.parents[b])
    }
}

impl Reach {
    /// The places of the boxes that cover it closely. A ball under a bridge is in its bounds, but in none of these.
    fn cover(&mut self, object: Object, runs: &mut Vec<BoundingBox>) -> Range<usize> {
        if self.runs.is_empty() {
            let (nodes, first_run) = (object.places(), runs.len());
            let links = LINKS_PER_RUN.max(nodes.len().div_ceil(MAX_RUNS));
            let run = |first: usize| {
                let points = nodes[first..].iter().take(links + 1).map(|node| node.at);
                let bounds = BoundingBox::around(points).union(object.state().path.bounds(first..first + links));
                bounds.grown(object.state().bulk.reach + self.margin)
            };
            runs.extend((0..(nodes.len() - 1).max(1)).step_by(links).map(run));
            self.runs = first_run..runs.len();
        }
        self.runs.clone()
    }
}

/// Along x or y, whichever is greater. It is below 0 if they overlap.
fn gap_between(a: &BoundingBox, b: &BoundingBox) -> f64 {
    (a.min.x - b.max.x).max(b.min.x - a.max.x).max(a.min.y - b.max.y).max(b.min.y - a.max.y)
}

/// A point's place along a curve that visits every cell of the unit grid, near ones mostly in turn. It has the bits
/// of x and y alternately.
fn z_order(point: Vec2) -> u64 {
    let spread = |coordinate: f64| {
        let cell = u64::from((coordinate + f64::from(1_u32 << 31)) as u32);
        // Each mask has runs of `shift` ones and `shift` zeros.
        [16, 8, 4, 2, 1].iter().fold(cell, |bits, shift| (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1)))
    };
    spread(point.x) << 1 | spread(point.y)
}

fn root(parents: &mut [usize], mut object: usize) -> usize {
    while parents[object] != object {
        parents[object] = parents[parents[object]];
        object = parents[object];
    }
    object
}

fn reach_of(object: Object, context: &StepContext) -> Reach {
    if matches!(object.physics().solver, Solver::Follow | Solver::Portable) || object.kind() != BodyKind::Dynamic {
        return Reach { bounds: BoundingBox::EMPTY, margin: 0.0, spare: 0.0, runs: 0..0, z_order: 0 };
    }
    let (state, max_spare) = (object.state(), context.scale.px(SPARE_REACH));
    let travel = if state.sleep.asleep.is_some() { 0.0 } else { travel_of(object, context) };
    let is_rope = object.as_rope().is_some();
    let margin = if is_rope { travel + max_spare } else { travel };
    let bounds = state.bounds(object.nodes()).grown(margin);
    let spare = if is_rope {
        0.0
    } else if state.warm.escaping.is_some() || context.obstacles.any_moved_near(bounds) {
        max_spare
    } else {
        travel.min(max_spare)
    };
    Reach { bounds, margin, spare, runs: 0..0, z_order: 0 }
}

/// How far an object could go in this step if nothing flings it.
fn travel_of(object: Object, context: &StepContext) -> f64 {
    let speed = object.nodes().iter().map(|node| node.velocity.dot(node.velocity)).fold(0.0, f64::max).sqrt();
    let pins = object.state().inputs.pins.iter().map(|pin| (pin.node, pin.to));
    let held = pins.chain(object.state().inputs.pulls.iter().map(|pull| (pull.node, pull.target.to)));
    let dragged = held.map(|(node, to)| to.distance(object.nodes()[node].at)).fold(0.0, f64::max);
    let coasting = (speed + context.gravity.length() * context.seconds) * context.seconds;
    // After a sudden change, a rope that is far from its rest length may not yet have the speed that this will give it.
    let is_sudden = object.state().warm.smooth_seconds == 0.0;
    let links = object.links().iter().filter(|link| is_sudden && link.intact);
    let is_elastic = object.physics().spring == Spring::Elastic;
    let recoil: f64 = links.map(|link| if is_elastic { link.stretch.max(0.0) } else { link.stretch.abs() }).sum();
    2.0 * (coasting + recoil) + dragged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn z_order_finishes_each_square_before_it_starts_the_next() {
        let place = |(x, y): (f64, f64)| z_order(Vec2::new(x, y)) - z_order(Vec2::ZERO);
        assert_eq!([(0.0, 1.0), (1.0, 0.0), (1.5, 1.5), (0.0, 2.0), (65536.0, 0.0)].map(place), [1, 2, 3, 4, 1 << 33]);
        assert!(z_order(Vec2::new(-1.0, 0.0)) < z_order(Vec2::ZERO));
    }
}
