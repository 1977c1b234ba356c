//! The solvers that games usually write by hand: `Classic`, `Verlet` and `Follow`.

mod classic;
mod follow;
mod project;
mod verlet;

use super::strand::{Link, Node, Strand};
use super::surroundings::{Slice, Surroundings};
use crate::math::Vec2;
use crate::params::{Physics, Solver};
use crate::scene::MAX_COORDINATE;
use crate::sim::Event;
pub(super) use follow::Follow;
use project::Projection;

/// A `Classic` rope past its stable limit has blown up once a link's length changes in one substep by
/// this many px, or twice its rest length if that is more.
const WILD_CHANGE: f64 = 40.0;

/// Working memory for `Classic` and `Verlet`.
#[derive(Debug, Default)]
pub(super) struct Explicit {
    forces: Vec<Vec2>,
    projection: Projection,
    /// The strands as they were at the start of the step.
    saved_nodes: Vec<Node>,
    saved_links: Vec<Link>,
}

impl Explicit {
    /// Keeps the group's state, to go back to if it diverges.
    pub fn save(&mut self, strands: &[Strand], group: &[usize]) {
        self.saved_nodes.clear();
        self.saved_links.clear();
        for &strand in group {
            self.saved_nodes.extend(&strands[strand].nodes);
            self.saved_links.extend(&strands[strand].links);
        }
    }

    pub fn restore(&self, strands: &mut [Strand], group: &[usize]) {
        let (mut nodes, mut links) = (self.saved_nodes.iter(), self.saved_links.iter());
        for &strand in group {
            strands[strand].nodes.iter_mut().zip(&mut nodes).for_each(|(node, saved)| *node = *saved);
            strands[strand].links.iter_mut().zip(&mut links).for_each(|(link, saved)| *link = *saved);
        }
    }

    /// Advances one strand by one substep, or marks it as diverged.
    pub fn substep(
        &mut self,
        strands: &mut [Strand],
        which: usize,
        when: (&Surroundings, Slice),
        events: &mut Vec<Event>,
    ) {
        let (strand, (around, slice)) = (&mut strands[which], when);
        start_slice(strand, slice);
        match strand.physics.solver {
            Solver::Verlet => verlet::substep(strand, around, slice, &mut self.forces),
            _ => classic::substep(strand, around, slice, &mut self.forces),
        }
        strand.diverged = has_diverged(strand, slice);
        if strand.diverged {
            return;
        }
        self.projection.against_surroundings(strands, which, when);
        let (strand, time) = (&mut strands[which], slice.end_time(around));
        if let Some((link, cause)) =
            strand.overloaded(time, |link| (strand.length_of(link), strand.links[link].tension))
        {
            strand.tear(link, cause, time, events);
        }
    }

    /// Parts strands that met during a substep which each took by itself.
    pub fn separate(&mut self, strands: &mut [Strand], group: &[usize], when: (&Surroundings, Slice)) {
        self.projection.against_each_other(strands, group, when);
    }
}

/// Notes where the nodes start, and moves those that are pinned.
fn start_slice(strand: &mut Strand, slice: Slice) {
    for node in &mut strand.nodes {
        (node.before, node.velocity_before) = (node.at, node.velocity);
    }
    for i in 0..strand.pins.len() {
        let (pin, to) = (strand.pins[i], strand.pin_at(strand.pins[i], slice));
        let node = &mut strand.nodes[pin.node];
        (node.at, node.velocity) = (to, (to - node.before) / slice.seconds);
    }
}

fn has_diverged(strand: &Strand, slice: Slice) -> bool {
    let far = 1e3 * MAX_COORDINATE;
    if !strand.nodes.iter().all(|node| node.at.x.abs() < far && node.at.y.abs() < far && node.velocity.is_finite()) {
        return true;
    }
    let physics = &strand.physics;
    if physics.solver != Solver::Classic || physics.classic_load(physics.substeps) < 1.0 {
        return false;
    }
    // Walls can keep a blown-up rope finite for ever, so look for its shaking.
    let wild = WILD_CHANGE.max(2.0 * strand.rest()) / slice.seconds;
    strand.nodes.iter().any(|node| node.free > 0.0 && node.velocity.distance(node.velocity_before) > wild)
}

/// What to change so that a rope does not diverge again.
pub(super) fn cure(physics: &Physics) -> String {
    let stability = physics.stability().filter(|stability| !stability.is_stable());
    match stability.map(|stability| stability.substeps_needed) {
        Some(Some(needed)) => format!(
            "it is too stiff or too damped for Classic with `substeps` {}; raise `substeps` to {needed}, or set `solver` to Implicit",
            physics.substeps
        ),
        Some(None) => "no number of `substeps` is enough for Classic here; lower `stiffness` or the damping, raise `node_mass` or `step_hz`, or set `solver` to Implicit".into(),
        None => "raise `substeps`, or set `solver` to Implicit".into(),
    }
}
