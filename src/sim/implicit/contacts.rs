//! The set of contacts in the implicit solve, as it grows and changes from one iteration to the next.

use std::mem;

use super::chain::{Chain, Point, Span};
use super::contact::Contact;
use super::ledger::{Ledger, WORK_MARGIN};
use super::skyline::Tie;
use super::tridiagonal::Row;
use crate::math::Vec2;
use crate::sim::contact::{Gap, Key, Moving, Nature, Pair, Remembered, Track};
use crate::sim::tree::BoxTree;

/// The most contacts for each node, which bounds time and memory in a heap of overlapping things.
const MOST_PER_NODE: usize = 32;

/// What a look at the new positions found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Findings {
    /// Something overlaps by more than its tolerance.
    pub overlap: bool,
    /// Something has gone through, or into a wall.
    pub breach: bool,
}

#[derive(Debug, Default)]
pub(super) struct Contacts {
    /// In key order.
    pub active: Vec<Contact>,
    /// The contacts at the start of the slice, in key order.
    pub known: Vec<Remembered>,
    previous: Vec<Contact>,
    /// Newly found, each with when it was first touched.
    found: Vec<(f64, Contact)>,
    pub tree: BoxTree,
}

fn travel_in(points: &[Point<f64>]) -> impl Fn(usize) -> Vec2 + Copy {
    |node| points[node].travel().plain()
}

fn find<T>(sorted: &[T], key: Key, key_of: impl Fn(&T) -> Key) -> Option<&T> {
    sorted.binary_search_by_key(&key, key_of).ok().map(|place| &sorted[place])
}

impl Contacts {
    /// Takes up again the known contacts that are still in place.
    pub fn begin(&mut self, moving: &Moving<impl Fn(usize) -> Track>, points: &[Point<f64>]) {
        self.active.clear();
        if self.known.is_empty() {
            return;
        }
        let mut visit = |pair: Pair| {
            let near = self.known.partition_point(|known| known.key < pair.key);
            if self.known.get(near).is_none_or(|known| known.key.0 != pair.key.0) {
                return;
            }
            for gap in pair.gaps(moving.slice.seconds).into_iter().flatten() {
                if let Some(known) = find(&self.known, gap.key, |known| known.key)
                    && gap.terms().any(|(node, _)| points[node].free > 0.0)
                {
                    self.active.push(follow(
                        Contact::new(&pair, gap, Some(known)),
                        &pair,
                        gap,
                        gap.width(travel_in(points)),
                    ));
                }
            }
        };
        moving.with_surroundings(true, &mut visit);
        moving.with_each_other(&mut self.tree, &mut visit);
        self.active.sort_unstable_by_key(|contact| contact.gap.key);
    }

    /// Sweeps everything to its new position: updates the active contacts, and adds those newly broken.
    pub fn refresh(&mut self, moving: &Moving<impl Fn(usize) -> Track>, points: &[Point<f64>]) -> Findings {
        let Self { active, previous, found, known, tree } = self;
        mem::swap(active, previous);
        previous.iter_mut().for_each(|contact| contact.stiffen_if_overlapped(travel_in(points)));
        active.clear();
        found.clear();
        let mut findings = Findings::default();
        let mut visit = |pair: Pair| {
            let [firm, gentle] = pair.gaps(moving.slice.seconds);
            let old = |key| find(previous, key, |contact| contact.gap.key);
            if firm.is_none() {
                active.extend(old(pair.key).filter(|old| old.gap.from_impact));
            }
            for gap in [firm, gentle].into_iter().flatten() {
                let (width, old) = (gap.width(travel_in(points)), old(gap.key));
                let breached = gap.is_breached(width);
                let movable = gap.terms().any(|(node, weight)| points[node].free * weight != 0.0);
                if !movable || (old.is_none() && width > -1e-7 && !breached) {
                    continue;
                }
                let overlap = width < -gap.tolerance() && (gap.nature != Nature::Easing || old.is_none());
                findings.overlap |= overlap;
                findings.breach |= breached || (overlap && gap.key.1.is_wall() && gap.nature != Nature::Easing);
                match old {
                    // The impact's normal was the true one, though the two have since slid apart.
                    Some(old) if old.gap.from_impact && gap.round && !overlap && !breached => active.push(*old),
                    Some(old) => {
                        let contact = follow(*old, &pair, gap, width);
                        findings.overlap |= old.push > 0.0 && !contact.pressed;
                        active.push(contact);
                    }
                    None if previous.len() + found.len() < MOST_PER_NODE * (points.len() + 32) => {
                        let mut contact = Contact::new(&pair, gap, find(known, gap.key, |known| known.key));
                        contact.push = 0.0;
                        found.push((first_touch(&gap, width), contact));
                    }
                    None => {}
                }
            }
        };
        moving.with_surroundings(true, &mut visit);
        moving.with_each_other(tree, &mut visit);
        // A node that went through something takes only what it met first, since the rest of its path
        // will now change. Otherwise it would catch on the buried side of the next tile in a floor.
        let node_of = |contact: &Contact| contact.gap.terms().next().map(|(node, _)| node);
        found.sort_unstable_by(|(a_time, a), (b_time, b)| {
            node_of(a).cmp(&node_of(b)).then(a_time.total_cmp(b_time)).then(a.gap.key.cmp(&b.gap.key))
        });
        for group in found.chunk_by(|(_, a), (_, b)| node_of(a) == node_of(b)) {
            let passed = group.iter().any(|(_, contact)| matches!(contact.gap.nature, Nature::Passed(_)));
            active.extend(group.iter().take(if passed { 1 } else { group.len() }).map(|(_, contact)| *contact));
        }
        active.sort_unstable_by_key(|contact| contact.gap.key);
        findings
    }

    /// Starts a Newton iteration. `held` is the stiffness with which a hand holds a node.
    pub fn prepare(
        &mut self,
        points: &[Point<f64>],
        spans: &[Span<f64>],
        held: impl Fn(usize) -> f64,
        chain: &Chain<f64>,
    ) {
        let sideways = |link: usize| spans.get(link).map_or(0.0, |span| span.tension.abs() / span.length.max(1.0));
        let firmness_of = |node: usize| {
            (points[node].inertia + sideways(node) + sideways(node.wrapping_sub(1)) + held(node)) / points[node].free
        };
        self.active.iter_mut().for_each(|contact| contact.prepare(travel_in(points), firmness_of, chain));
    }

    pub fn assemble(&self, points: &[Point<f64>], rows: &mut [Row<f64>], ties: &mut Vec<Tie>) {
        for contact in self.active.iter().filter(|contact| contact.pressed) {
            contact.assemble(rows, ties, |node| (points[node + 1].at - points[node].at).plain());
        }
    }

    /// Says whether every contact is as the solve assumed, and if not changes the assumptions.
    pub fn review(&mut self, rows: &[Row<f64>], may_release: bool) -> bool {
        self.active.iter_mut().fold(true, |settled, contact| contact.review(rows, may_release) & settled)
    }

    /// Enters the work done by moving obstacles and anchors, and by parting things that overlapped.
    pub fn enter(&self, points: &[Point<f64>], ledger: &mut Ledger) {
        for contact in &self.active {
            let pins_move = contact.gap.moved(|node| points[node].travel().plain() * (1.0 - points[node].free));
            let driven = (-contact.force().dot(pins_move)).max(0.0);
            ledger.work += WORK_MARGIN * (driven + contact.push * contact.gap.lift);
        }
    }
}

/// Gives a contact its new gap. One that has left the end of its segment is no longer pressed.
fn follow(mut contact: Contact, pair: &Pair, gap: Gap, width: f64) -> Contact {
    contact.gap = gap;
    if gap.round && width > gap.tolerance() && gap.nature == Nature::Near && !pair.is_between_points() {
        (contact.pressed, contact.push) = (false, 0.0);
    }
    contact.pressed |= width < -gap.tolerance();
    contact
}

/// About when in the slice a broken contact was first touched, from 0 to 1.
fn first_touch(gap: &Gap, width: f64) -> f64 {
    let by_gap = (gap.at_rest / (gap.at_rest - width)).clamp(0.0, 1.0);
    match gap.nature {
        Nature::Passed(time) => time.min(by_gap),
        Nature::Near if by_gap.is_finite() => by_gap,
        Nature::Near | Nature::Easing => 1.0,
    }
}
