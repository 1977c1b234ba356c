//! The `Implicit` solver: Newton's method on the whole rope at once, with step control.
//!
//! A slice of a step is tried with BDF2. If that does not converge, passes through something or
//! makes energy, it is tried with backward Euler, then as two halves, and in the end by
//! [`resort`]. [`chain`] has the equations.

mod chain;
mod contact;
mod contacts;
mod joints;
mod lanes;
mod ledger;
mod pull;
mod real;
mod rebound;
mod resort;
mod skyline;
mod system;
mod tridiagonal;

pub(super) use lanes::LANES;

use super::strand::Strand;
use super::surroundings::{Slice, Surroundings};
use super::{Effort, Event, TearCause};
use chain::{Totals, step_ratio};
use lanes::Lanes;
use ledger::Ledger;
use system::{System, links_of};

/// Newton iterations in one try.
const MOST_ITERATIONS: usize = 12;
/// After this many it is struggling.
const EASY_ITERATIONS: usize = 3;
/// For this many an `Elastic` link may go slack.
const POLISH_ITERATIONS: usize = 8;
/// Solves in one iteration, to find which contacts press.
const MOST_GUESSES: usize = 8;
/// A try starts no new iteration after this many solves.
const MOST_SOLVES: u64 = 24;
/// Times that a substep may be halved.
const MOST_DEPTH: u32 = 7;
/// Once a substep has taken this many solves it is not halved again. With the tries that finish
/// what is left of it, no substep takes more than 1,000.
const SOLVE_BUDGET: u64 = 560;
/// Tears in one substep of one group. Any more wait for the next.
const MOST_TEARS: u32 = 4;

/// The solver's working memory, and what it has to report.
#[derive(Debug, Default)]
pub(super) struct Implicit {
    system: System,
    lanes: Lanes,
    tears_left: u32,
    pub events: Vec<Event>,
    pub effort: Effort,
}

impl Implicit {
    /// Advances a group of strands together by one substep.
    pub fn substep(&mut self, strands: &mut [Strand], group: &[usize], around: &Surroundings, slice: Slice) {
        self.system.choose(strands, group);
        self.tears_left = MOST_TEARS;
        self.advance(strands, (around, slice), 0);
        self.count(self.system.solves);
    }

    /// Advances ropes that pass [`fits_a_lane`] and have equal node counts, side by side. Any that
    /// meets trouble is taken again by itself, so the result is the same as without lanes.
    pub fn substep_lanes(
        &mut self,
        strands: &mut [Strand],
        ropes: [usize; LANES],
        around: &Surroundings,
        slice: Slice,
    ) {
        for (rope, solves) in ropes.into_iter().zip(self.lanes.attempt(strands, ropes, (around, slice))) {
            match solves {
                Some(solves) => self.count(solves),
                None => self.substep(strands, &[rope], around, slice),
            }
        }
    }

    fn count(&mut self, solves: u64) {
        self.effort.add(Effort { solves, most_solves: solves, last_resorts: 0 });
    }

    fn advance(&mut self, strands: &mut [Strand], when @ (around, slice): (&Surroundings, Slice), depth: u32) {
        while let Some(ledger) = self.attempt(strands, when, depth) {
            // The worst link tears, and the slice is taken again without it.
            let Some((strand, link, cause)) = self.overloaded(strands, when).filter(|_| self.tears_left > 0) else {
                return self.system.commit(strands, when, ledger);
            };
            strands[strand].tear(link, cause, slice.end_time(around), &mut self.events);
            self.tears_left -= 1;
        }
        if depth < MOST_DEPTH && self.system.solves < SOLVE_BUDGET && !self.system.is_exhausted() {
            for half in slice.halves() {
                self.advance(strands, (around, half), depth + 1);
            }
        } else {
            self.effort.last_resorts += 1;
            resort::salvage(&mut self.system, strands, when, &mut self.events);
        }
    }

    /// Tries BDF2 if the past was smooth, and then backward Euler.
    fn attempt(&mut self, strands: &[Strand], when: (&Surroundings, Slice), depth: u32) -> Option<Ledger> {
        let mut pasts = self.system.members.iter().map(|member| strands[member.strand].memory.seconds);
        let past = pasts.next().filter(|&first| pasts.all(|other| other == first)).unwrap_or(0.0);
        let ratio = step_ratio(past, when.1);
        let mut try_with = |ratio| {
            self.system.begin(strands, when, ratio);
            if depth > 0 {
                self.system.overlook_errors(strands, when.1, (f64::from(depth + 1) / 4.0).min(1.0));
            }
            self.system.converge(strands, when).then(|| self.system.audit(strands, when)).filter(Ledger::balances)
        };
        (if ratio > 0.0 { try_with(ratio) } else { None }).or_else(|| try_with(0.0))
    }

    fn overloaded(
        &self,
        strands: &[Strand],
        (around, slice): (&Surroundings, Slice),
    ) -> Option<(usize, usize, TearCause)> {
        let System { members, chains, totals, spans, .. } = &self.system;
        members.iter().zip(chains).zip(totals).find_map(|((member, chain), totals)| {
            let (strand, spans) = (&strands[member.strand], &spans[links_of(member)]);
            let state_of = |link: usize| (chain.rest + spans[link].stretch, spans[link].tension);
            let worst =
                may_tear(strand, chain.rest, totals).then(|| strand.overloaded(slice.end_time(around), state_of));
            worst.flatten().map(|(link, cause)| (member.strand, link, cause))
        })
    }
}

/// Whether a rope is plain enough to go in a vector lane.
pub(super) fn fits_a_lane(strand: &Strand) -> bool {
    strand.pulls.is_empty() && strand.hull.is_none() && strand.physics.bend_stiffness == 0.0
}

fn may_tear(strand: &Strand, rest: f64, totals: &Totals<f64>) -> bool {
    let (distance, force) = strand.tear_limits();
    rest + totals.top_stretch > distance || totals.top_tension > force
}
