//! Shares a step out among the solvers.

use super::explicit::{Explicit, Follow};
use super::implicit::{Implicit, LANES, fits_a_lane};
use super::islands::Islands;
use super::strand::Strand;
use super::surroundings::{Slice, Surroundings};
use super::{Effort, Event};
use crate::params::Solver;

/// Lone strands are handed out in batches of this many, which fit a processor's cache.
const BATCH: usize = 128;

/// Working memory for a step. It holds nothing that outlives one, so a copy starts empty.
#[derive(Debug, Default)]
pub(super) struct Stepper {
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
    /// Ropes waiting for a vector lane.
    queue: Vec<usize>,
}

impl Stepper {
    fn first_worker(workers: &mut Vec<Worker>) -> &mut Worker {
        workers.resize_with(workers.len().max(1), Worker::default);
        &mut workers[0]
    }

    /// Steps one strand by itself, ahead of the rest.
    pub fn step_one(&mut self, strands: &mut [Strand], which: usize, around: &Surroundings) {
        Self::first_worker(&mut self.workers).step_group(strands, &[which], around);
    }

    /// Steps every strand but a gliding player, which has gone first.
    pub fn step(&mut self, strands: &mut [Strand], around: &Surroundings, events: &mut Vec<Event>) -> Effort {
        self.islands.find(strands, around);
        let worker = Self::first_worker(&mut self.workers);
        for group in self.islands.groups() {
            worker.step_group(strands, group, around);
        }
        self.step_lone(strands, around);
        self.followers.clear();
        self.followers.extend((0..strands.len()).filter(|&i| strands[i].physics.solver == Solver::Follow));
        if !self.followers.is_empty() {
            self.followers.iter().for_each(|&i| begin(&mut strands[i]));
            self.follow.step(strands, &self.followers, around);
        }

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

    fn step_lone(&mut self, strands: &mut [Strand], around: &Surroundings) {
        #[cfg(feature = "threads")]
        if strands.iter().filter(|strand| strand.asleep.is_none()).nth(BATCH).is_some() {
            use rayon::prelude::*;
            self.workers.resize_with(strands.len().div_ceil(BATCH), Worker::default);
            let batches = strands.par_chunks_mut(BATCH).zip(&mut self.workers);
            return batches.for_each(|(batch, worker)| worker.step_lone(batch, around));
        }
        for batch in strands.chunks_mut(BATCH) {
            self.workers[0].step_lone(batch, around);
        }
    }
}

impl Worker {
    fn step_lone(&mut self, strands: &mut [Strand], around: &Surroundings) {
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        for i in 0..strands.len() {
            let strand = &strands[i];
            if strand.coupled || strand.glides || strand.asleep.is_some() || strand.physics.solver == Solver::Follow {
                continue;
            }
            let plain = strand.physics.solver == Solver::Implicit && !around.self_collision && fits_a_lane(strand);
            if plain && strand.memory.contacts.is_empty() {
                queue.push(i);
            } else {
                self.step_group(strands, &[i], around);
            }
        }
        let shape = |strand: &Strand| (strand.nodes.len(), strand.physics.substeps);
        queue.sort_unstable_by_key(|&i| (shape(&strands[i]), i));
        let mut waiting = queue.as_slice();
        while let Some(&next) = waiting.first() {
            let alike = |ropes: &&[usize; LANES]| shape(&strands[ropes[LANES - 1]]) == shape(&strands[next]);
            let Some(&ropes) = waiting.first_chunk().filter(alike) else {
                self.step_group(strands, &[next], around);
                waiting = &waiting[1..];
                continue;
            };
            ropes.iter().for_each(|&rope| begin(&mut strands[rope]));
            for slice in Slice::all(strands[next].physics.substeps, around.seconds) {
                self.implicit.substep_lanes(strands, ropes, around, slice);
            }
            ropes.iter().for_each(|&rope| rest_if_calm(strands, &[rope]));
            waiting = &waiting[LANES..];
        }
        self.queue = queue;
    }

    /// Steps strands that may touch each other, with the most substeps that any of them asks for.
    fn step_group(&mut self, strands: &mut [Strand], group: &[usize], around: &Surroundings) {
        if group.iter().all(|&i| strands[i].asleep.is_some()) {
            return;
        }
        group.iter().for_each(|&i| begin(&mut strands[i]));
        let substeps = group.iter().map(|&i| strands[i].physics.substeps).max().unwrap_or(1);
        let is_implicit = |strand: &Strand| strand.physics.solver == Solver::Implicit;
        if group.iter().all(|&i| is_implicit(&strands[i])) {
            Slice::all(substeps, around.seconds).for_each(|slice| self.implicit.substep(strands, group, around, slice));
            return rest_if_calm(strands, group);
        }
        self.explicit.save(strands, group);
        let earlier = self.implicit.events.len();
        for slice in Slice::all(substeps, around.seconds) {
            for &i in group {
                if is_implicit(&strands[i]) {
                    let start = strands[i].nodes[0].at;
                    self.implicit.substep(strands, &[i], around, slice);
                    // Its last slice may have been a part of this one, and parting needs the whole move.
                    if strands[i].nodes[0].before != start {
                        strands[i].nodes[0].before = start;
                        strands[i].disturb();
                    }
                    continue;
                }
                self.explicit.substep(strands, i, (around, slice), &mut self.implicit.events);
                if strands[i].diverged {
                    self.implicit.events.truncate(earlier);
                    return self.explicit.restore(strands, group);
                }
            }
            if group.len() > 1 || around.self_collision {
                self.explicit.separate(strands, group, (around, slice));
            }
        }
    }
}

fn begin(strand: &mut Strand) {
    strand.asleep = None;
    for node in &mut strand.nodes {
        node.shown = node.at;
    }
}

fn rest_if_calm(strands: &mut [Strand], group: &[usize]) {
    if group.iter().all(|&i| strands[i].is_calm()) {
        group.iter().for_each(|&i| strands[i].fall_asleep());
    }
}
