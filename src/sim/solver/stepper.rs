//! Shares a step out among the solvers.

use super::crushing::{end_passes, release_snags};
use super::explicit::Explicit;
use super::follow::Follow;
use super::implicit::Implicit;
use super::islands::Islands;
use super::lanes::{LANES, Likeness};
use crate::math::Vec2;
use crate::params::Solver;
use crate::sim::collision::{StepContext, When};
use crate::sim::constraints::substeps_for_spin;
use crate::sim::dynamics::{Body, BodyKind, Object, Objects};
use crate::sim::event::{Effort, Event};
use crate::sim::substep::Substep;

/// Objects outside islands are handed out in batches of this many, which fit a processor's cache.
const BATCH: usize = 128;

/// Working memory for a step. It holds nothing that outlives one, so a copy starts empty.
#[derive(Debug, Default)]
pub struct Stepper {
    islands: Islands,
    follow: Follow,
    followers: Vec<usize>,
    /// One for each batch with the `threads` feature, and otherwise one for all.
    workers: Vec<Worker>,
}

impl Clone for Stepper {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Debug, Default)]
struct Worker {
    implicit: Implicit,
    explicit: Explicit,
    /// Objects waiting for a vector lane, each with the parts that it wants, so that it shares one with its like.
    queue: Vec<(Likeness, u32, usize)>,
    /// The attached objects of an island that also has a `Classic` or `Verlet` rope, and where each object began.
    rigged: Vec<usize>,
    starts: Vec<Vec2>,
}

impl Stepper {
    fn first_worker(workers: &mut Vec<Worker>) -> &mut Worker {
        workers.resize_with(workers.len().max(1), Worker::default);
        &mut workers[0]
    }

    /// Steps one body by itself, against the walls and obstacles only.
    pub fn step_alone(&mut self, body: &mut Body, context: &StepContext) {
        let mut objects = Objects { ropes: &mut [], bodies: std::slice::from_mut(body), attachments: &mut [] };
        Self::first_worker(&mut self.workers).step_island(&mut objects, &[0], context);
    }

    /// Steps every rope and every dynamic body.
    pub fn step(&mut self, objects: &mut Objects, context: &StepContext, events: &mut Vec<Event>) -> Effort {
        end_passes(objects, context);
        self.islands.find(objects, context);
        let worker = Self::first_worker(&mut self.workers);
        for island in self.islands.iter() {
            worker.step_island(objects, island, context);
        }
        self.step_lone(objects, context);
        self.followers.clear();
        self.followers.extend((0..objects.ropes.len()).filter(|&i| objects.ropes[i].physics.solver == Solver::Follow));
        if !self.followers.is_empty() {
            self.followers.iter().for_each(|&i| objects.get_mut(i).begin_step());
            self.follow.step(objects, &self.followers, context);
        }

        release_snags(objects, context);

        let (mut effort, earlier) = (Effort::default(), events.len());
        for Worker { implicit, .. } in &mut self.workers {
            effort.add(std::mem::take(&mut implicit.effort));
            events.append(&mut implicit.events);
        }
        // The same order however the work was shared out.
        events[earlier..].sort_unstable_by_key(|event| match *event {
            Event::Torn { time, rope, link, .. } => Some((time.to_bits(), rope, link)),
            _ => None,
        });
        effort
    }

    /// Steps the objects that are in no island.
    fn step_lone(&mut self, objects: &mut Objects, context: &StepContext) {
        let of_ropes = |ropes| Objects { ropes, bodies: &mut [], attachments: &mut [] };
        let of_bodies = |bodies| Objects { ropes: &mut [], bodies, attachments: &mut [] };
        #[cfg(feature = "threads")]
        if objects.iter().filter(|&object| steps_alone(object)).nth(BATCH).is_some() {
            use rayon::prelude::*;
            let ropes = objects.ropes.par_chunks_mut(BATCH).map(of_ropes);
            let batches = ropes.chain(objects.bodies.par_chunks_mut(BATCH).map(of_bodies));
            self.workers.resize_with(batches.len(), Worker::default);
            return batches.zip(&mut self.workers).for_each(|(batch, worker)| worker.step_lone(batch, context));
        }
        for batch in
            objects.ropes.chunks_mut(BATCH).map(of_ropes).chain(objects.bodies.chunks_mut(BATCH).map(of_bodies))
        {
            self.workers[0].step_lone(batch, context);
        }
    }
}

/// Whether an object is awake, in no island, and moved by forces.
fn steps_alone(object: Object) -> bool {
    !object.state().in_island
        && object.state().sleep.asleep.is_none()
        && object.kind() == BodyKind::Dynamic
        && !matches!(object.physics().solver, Solver::Follow | Solver::Portable)
}

fn is_clear_of_level(object: Object, context: &StepContext) -> bool {
    context.is_empty() || {
        let bounds = object.state().bounds(object.nodes());
        !context.wall_near(bounds) && !context.obstacles.any_near(bounds)
    }
}

impl Worker {
    fn step_lone(&mut self, mut objects: Objects, context: &StepContext) {
        let (objects, mut queue) = (&mut objects, std::mem::take(&mut self.queue));
        queue.clear();
        for i in 0..objects.count() {
            let object = objects.get(i);
            if !steps_alone(object) {
                continue;
            }
            let may_share = object.physics().solver == Solver::Implicit && !context.self_collision;
            match Likeness::of(object).filter(|_| may_share) {
                Some(likeness) => queue.push((likeness, object.state().warm.plan.fine_parts, i)),
                None => self.step_island(objects, &[i], context),
            }
        }
        queue.sort_unstable();
        for alike in queue.chunk_by(|a, b| a.0 == b.0) {
            let (fours, rest) = alike.as_chunks::<LANES>();
            fours.iter().for_each(|four| self.step_lanes(objects, &four.map(|(.., i)| i), context));
            for &(.., i) in rest {
                if is_clear_of_level(objects.get(i), context) {
                    self.step_lanes(objects, &[i], context);
                } else {
                    self.step_island(objects, &[i], context);
                }
            }
        }
        self.queue = queue;
    }

    /// Steps [`LANES`] objects that are alike, or one, each by itself.
    fn step_lanes(&mut self, objects: &mut Objects, chosen: &[usize], context: &StepContext) {
        chosen.iter().for_each(|&i| objects.get_mut(i).begin_step());
        for substep in Substep::all(objects.get(chosen[0]).physics().substeps, context.seconds) {
            self.implicit.substep_lanes(objects, chosen, When { context, substep });
        }
        chosen.iter().for_each(|&i| sleep_if_calm(objects, &[i]));
    }

    /// Steps objects that may touch each other, with the most substeps that any of them asks for.
    fn step_island(&mut self, objects: &mut Objects, island: &[usize], context: &StepContext) {
        if island.iter().all(|&i| objects.get(i).state().sleep.asleep.is_some()) {
            return;
        }
        island.iter().for_each(|&i| objects.get_mut(i).begin_step());
        let substeps_of = |object: Object| object.physics().substeps.max(substeps_for_spin(object, context.seconds));
        let substeps = island.iter().map(|&i| substeps_of(objects.get(i))).max().unwrap_or(1);
        let is_implicit = |object: Object| object.physics().solver == Solver::Implicit;
        if island.iter().all(|&i| is_implicit(objects.get(i))) {
            for substep in Substep::all(substeps, context.seconds) {
                self.implicit.substep(objects, island, When { context, substep });
            }
            return sleep_if_calm(objects, island);
        }
        self.explicit.save(objects, island);
        let earlier = self.implicit.events.len();
        let mut rigged = std::mem::take(&mut self.rigged);
        rigged.clear();
        rigged.extend(island.iter().filter(|&&i| !objects.get(i).state().inputs.attached.is_empty()));
        for substep in Substep::all(substeps, context.seconds) {
            for &i in island {
                if is_implicit(objects.get(i)) {
                    if objects.get(i).state().inputs.attached.is_empty() {
                        self.substep_beside_explicit(objects, &[i], When { context, substep });
                    } else if i == rigged[0] {
                        self.substep_beside_explicit(objects, &rigged, When { context, substep });
                    }
                    continue;
                }
                let own = context.in_climate(objects.get(i).as_rope().and_then(|rope| rope.own_climate()));
                self.explicit.substep(objects, i, When { context: &own, substep }, &mut self.implicit.events);
                if objects.get(i).state().diverged {
                    self.implicit.events.truncate(earlier);
                    return self.explicit.restore(objects, island);
                }
            }
            if island.len() > 1 || context.self_collision {
                self.explicit.separate(objects, island, When { context, substep });
            }
        }
        self.rigged = rigged;
    }

    /// Takes a substep of some `Implicit` objects whose contacts with other ropes are mended afterwards.
    fn substep_beside_explicit(&mut self, objects: &mut Objects, chosen: &[usize], when: When) {
        self.starts.clear();
        self.starts.extend(chosen.iter().map(|&i| objects.get(i).nodes()[0].at));
        self.implicit.substep(objects, chosen, when);
        // If the substep was halved, `before` is from part way through, and the contacts need the whole move.
        for (&i, &start) in chosen.iter().zip(&self.starts) {
            let object = objects.get_mut(i);
            if object.nodes[0].before != start {
                object.nodes[0].before = start;
                object.state.disturb();
            }
        }
    }
}

fn sleep_if_calm(objects: &mut Objects, island: &[usize]) {
    if island.iter().all(|&i| objects.get(i).state().sleep.is_calm()) {
        island.iter().for_each(|&i| objects.get_mut(i).fall_asleep());
    }
}
