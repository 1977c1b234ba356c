//! Newton's method on a group of strands, for one slice of a step.

use super::chain::{Chain, Point, Span, Totals, pull_of};
use super::contacts::Contacts;
use super::joints::Joints;
use super::ledger::{Ledger, WORK_MARGIN};
use super::pull::Tether;
use super::rebound::Rebound;
use super::resort::Salvage;
use super::skyline::Skyline;
use super::tridiagonal::{self, Row};
use super::{EASY_ITERATIONS, MOST_GUESSES, MOST_ITERATIONS, MOST_SOLVES, POLISH_ITERATIONS};
use crate::sim::contact::{Member, Moving, Track};
use crate::sim::strand::Strand;
use crate::sim::surroundings::{Slice, Surroundings};

/// A wall overlap under this many px is solver error, and is simply removed.
const WALL_ERROR: f64 = 0.02;

/// The work that a substep may take, in nodes solved for. Only a great heap or a very long rope meets
/// this before it meets the limit on solves.
const MOST_TOIL: usize = 5_000_000;
const MOST_TOIL_PER_NODE: usize = 200;
const TOIL_PER_CONTACT: usize = 16;

/// The unknowns of a group, and room to work on them. It is kept so that a step allocates nothing.
#[derive(Debug, Default)]
pub(super) struct System {
    pub members: Vec<Member>,
    /// One for each member.
    pub chains: Vec<Chain<f64>>,
    pub totals: Vec<Totals<f64>>,
    /// One for each node. A member's last span is unused.
    pub points: Vec<Point<f64>>,
    pub spans: Vec<Span<f64>>,
    rows: Vec<Row<f64>>,
    joints: Joints,
    tethers: Vec<Tether>,
    pub contacts: Contacts,
    skyline: Skyline,
    rebound: Rebound,
    pub salvage: Salvage,
    /// Linear solves since the group was chosen.
    pub solves: u64,
    /// Nodes and contacts that those solves have gone through, a contact counting as several nodes.
    toil: usize,
}

pub(super) fn links_of(member: &Member) -> std::ops::Range<usize> {
    member.first..member.first + member.count - 1
}

/// The group's motion so far, for the contact search.
pub(super) fn motion<'a>(
    (around, slice): (&'a Surroundings, Slice),
    strands: &'a [Strand],
    members: &'a [Member],
    points: &'a [Point<f64>],
) -> Moving<'a, impl Fn(usize) -> Track> {
    let track = |node: usize| Track { from: points[node].from.plain(), to: points[node].at.plain() };
    Moving { around, slice, strands, members, track }
}

impl System {
    pub fn choose(&mut self, strands: &[Strand], chosen: &[usize]) {
        let count = Member::line_up(&mut self.members, strands, chosen.iter().copied());
        self.points.resize(count, Point::default());
        self.spans.resize(count, Span::default());
        self.rows.resize(count, Row::default());
        self.members.iter().for_each(|member| self.spans[links_of(member).end] = Span::default());
        (self.solves, self.toil) = (0, 0);
    }

    /// Whether the substep has taken so long that it must not be tried any further.
    pub fn is_exhausted(&self) -> bool {
        self.toil > MOST_TOIL + MOST_TOIL_PER_NODE * self.points.len()
    }

    /// Reads the strands and makes the first guess. `ratio` is BDF2's w.
    pub fn begin(&mut self, strands: &[Strand], (around, slice): (&Surroundings, Slice), ratio: f64) {
        self.chains.clear();
        self.tethers.clear();
        self.contacts.known.clear();
        for member in &self.members {
            let strand = &strands[member.strand];
            let chain = Chain::new(&[strand], around, slice, ratio);
            chain.begin(&[strand], slice, &mut self.points[member.nodes()], &mut self.spans[links_of(member)]);
            self.tethers.extend(strand.pulls.iter().map(|pull| {
                let node = member.first + pull.node;
                Tether::new(pull, node, &self.points[node], strand, &chain, slice)
            }));
            self.chains.push(chain);
            self.contacts.known.extend(&strand.memory.contacts);
        }
        self.contacts.known.sort_unstable_by_key(|known| known.key);
    }

    /// See [`Chain::overlook_errors`].
    pub fn overlook_errors(&mut self, strands: &[Strand], slice: Slice, share: f64) {
        for (member, chain) in self.members.iter().zip(&self.chains) {
            let rest_from = strands[member.strand].rest_at(slice.from);
            chain.overlook_errors(&self.points[member.nodes()], &mut self.spans[links_of(member)], rest_from, share);
        }
    }

    /// Iterates from the current guess, and says whether it converged with nothing passed through.
    pub fn converge(&mut self, strands: &[Strand], when: (&Surroundings, Slice)) -> bool {
        self.joints.begin(strands, &self.members);
        self.contacts.begin(&motion(when, strands, &self.members, &self.points), &self.points);
        let alone = when.0.is_empty() && self.members.len() == 1 && !when.0.self_collision;
        let limit = self.solves + MOST_SOLVES;
        for iteration in 0..MOST_ITERATIONS {
            let polishing = iteration < POLISH_ITERATIONS;
            let settled = self.solve_with_contacts(iteration >= EASY_ITERATIONS);
            let mut converged = true;
            for (member, chain) in self.members.iter().zip(&self.chains) {
                let (points, spans) = (&mut self.points[member.nodes()], &mut self.spans[links_of(member)]);
                converged &= chain.correct(&self.rows[member.nodes()], points, spans, polishing) <= 0.0;
            }
            if !alone {
                if !self.points.iter().all(|point| point.at.plain().is_finite()) {
                    return false;
                }
                let found = self.contacts.refresh(&motion(when, strands, &self.members, &self.points), &self.points);
                converged &= !found.breach && !found.overlap && (settled || iteration > 0);
            }
            if converged || self.solves >= limit || self.is_exhausted() {
                return converged;
            }
        }
        false
    }

    /// Solves for one Newton correction, again and again until it is known which contacts press and
    /// which slide. A correction made on a wrong guess would send Newton's method far astray.
    fn solve_with_contacts(&mut self, struggling: bool) -> bool {
        let held = |node| self.tethers.iter().map(|tether| tether.stiffness_at(node)).sum();
        self.contacts.prepare(&self.points, &self.spans, held, &self.chains[0]);
        for guess in 0..MOST_GUESSES {
            self.assemble_and_solve(struggling);
            // Towards the end contacts are only added, so that the guesses cannot go round in circles.
            let settled = self.contacts.review(&self.rows, guess + 3 < MOST_GUESSES);
            if settled || self.is_exhausted() {
                return settled;
            }
        }
        false
    }

    fn assemble_and_solve(&mut self, struggling: bool) {
        self.solves += 1;
        self.toil += self.points.len() + TOIL_PER_CONTACT * self.contacts.active.len();
        for (member, chain) in self.members.iter().zip(&self.chains) {
            chain.assemble(
                &self.points[member.nodes()],
                &mut self.spans[links_of(member)],
                &mut self.rows[member.nodes()],
                struggling,
            );
        }
        for tether in &self.tethers {
            tether.assemble(&self.points, &mut self.rows);
        }
        self.skyline.ties.clear();
        self.contacts.assemble(&self.points, &mut self.rows, &mut self.skyline.ties);
        self.joints.assemble(&self.points, &mut self.rows, &mut self.skyline.ties);
        if self.skyline.ties.is_empty() {
            tridiagonal::solve(&mut self.rows);
        } else {
            self.skyline.solve(&mut self.rows);
        }
    }

    /// Drops the contact and hand forces of a failed try, which mean nothing.
    pub fn forget_forces(&mut self) {
        self.contacts.active.clear();
        self.tethers.clear();
    }

    /// Adds up the energy account of the current result.
    pub fn audit(&mut self, strands: &[Strand], when: (&Surroundings, Slice)) -> Ledger {
        let mut ledger = Ledger::default();
        self.totals.clear();
        for (member, chain) in self.members.iter().zip(&self.chains) {
            let spans = &self.spans[links_of(member)];
            let totals = chain.totals(&self.points[member.nodes()], spans);
            ledger.enter(
                &strands[member.strand],
                totals,
                |link| pull_of(link, 0, &self.points[member.nodes()], spans),
                when,
            );
            self.totals.push(totals);
        }
        ledger.work += WORK_MARGIN * self.tethers.iter().map(|tether| tether.work(&self.points)).sum::<f64>();
        self.joints.enter(&self.points, &mut ledger);
        self.contacts.enter(&self.points, &mut ledger);
        ledger
    }

    /// Makes the current result the strands' state.
    pub fn commit(&mut self, strands: &mut [Strand], when @ (_, slice): (&Surroundings, Slice), mut ledger: Ledger) {
        let contacts = &mut self.contacts.active;
        // Beside an obstacle even this small a move might go through it.
        if !contacts.is_empty() && contacts.iter().all(|contact| contact.gap.key.1.is_wall()) {
            for gap in contacts.iter().map(|contact| contact.gap) {
                let overlap = -gap.width(|node| self.points[node].travel().plain());
                for (node, _) in gap.terms().filter(|_| overlap > 0.0 && overlap < WALL_ERROR) {
                    let point = &mut self.points[node];
                    point.at = point.at + (gap.normal * overlap).into();
                    point.base = point.base + (gap.normal * overlap).into();
                }
            }
        }
        for ((member, chain), totals) in self.members.iter().zip(&self.chains).zip(&self.totals) {
            let strand = &mut strands[member.strand];
            chain.commit(strand, 0, slice, &self.points[member.nodes()], &self.spans[links_of(member)]);
            strand.note_calm(totals.top_speed_squared, slice.seconds);
        }
        let impact = self.rebound.apply(contacts, (strands, &self.members), &self.points, when, ledger.spare());
        ledger.gain += impact.unwrap_or(0.0);
        for member in &self.members {
            let strand = &mut strands[member.strand];
            strand.memory.headroom = 0.0;
            strand.memory.forget_contacts();
            if impact.is_some() {
                strand.disturb();
            }
        }
        strands[self.members[0].strand].memory.headroom = ledger.headroom_left();
        for contact in contacts.iter().filter(|contact| contact.push > 0.0) {
            let holder = contact.gap.terms().next().map(|(node, _)| Member::of(&self.members, node).strand);
            strands[holder.unwrap_or(self.members[0].strand)].memory.remember(contact.remembered());
        }
    }
}
