//! Contacts in the implicit solve.
//!
//! Each is a very stiff spring along its normal, plus the push λ that the last solve ended with, so
//! the overlap goes to zero and not just to something small (an augmented Lagrangian):
//!
//! ```text
//! push = λ − stiffness·gap
//! ```
//!
//! Friction is a bristle that bends up to [`BRISTLE`] and then slides with force `μ·push`. Its bend
//! is kept from step to step, so a rope on a slope does not creep.

use std::mem;

use super::chain::Point;
use super::ledger::{Ledger, WORK_MARGIN};
use super::real::{Block, Vector};
use super::tridiagonal::Row;
use crate::math::Vec2;
use crate::sim::contact::{Carrier, Gap, Key, Moving, Nature, Pair, Remembered, Track};
use crate::sim::tree::BoxTree;

/// A contact's stiffness over that of the nodes it holds. Each solve cuts the overlap by this factor.
const FIRMNESS: f64 = 2000.0;
/// The same between two moving things, where more would slow the conjugate gradients.
const FIRMNESS_BETWEEN: f64 = 100.0;
/// A contact that still overlaps after a solve is made this much stiffer, up to the limits.
const BOOST: f64 = 10.0;
const MOST_BOOST: f64 = 1e3;
/// Walls get more, so that they win when something is crushed against them.
const MOST_WALL_BOOST: f64 = 1e6;
/// In px.
const BRISTLE: f64 = 0.01;
/// A change of force that would move a node less than this many px is not worth another solve.
const NEGLIGIBLE: f64 = 1e-3;
/// The most contacts for each node, which bounds time and memory in a heap of overlapping things.
const MOST_PER_NODE: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub gap: Gap,
    pub bounce: Option<f64>,
    /// It was not there at the start of the slice.
    pub fresh: bool,
    pub push: f64,
    grip: f64,
    mass: f64,
    boost: f64,
    /// The bristle's bend at the start of the slice and now, in bristles. Past ±1 it slides.
    bend_from: f64,
    bend: f64,
    /// As last assembled: the stiffness along the normal and the surface, and the friction limit.
    stiffness: f64,
    drag: f64,
    limit: f64,
}

impl Contact {
    fn new(pair: &Pair, gap: Gap, known: Option<&Remembered>) -> Self {
        let (push, bend) = known.map_or((0.0, 0.0), |known| (known.push, known.grip_used));
        Self {
            gap,
            bounce: pair.bounce,
            fresh: known.is_none(),
            push,
            grip: if gap.nature == Nature::Easing { 0.0 } else { pair.grip },
            mass: pair.mass,
            boost: 1.0,
            bend_from: bend,
            bend: bend * (1.0 + f64::EPSILON),
            stiffness: 0.0,
            drag: 0.0,
            limit: 0.0,
        }
    }

    /// Whether it ties two moving things together.
    fn is_far(&self) -> bool {
        self.gap.point != Carrier::Fixed && self.gap.segment != Carrier::Fixed
    }

    /// The push that the next solve starts from.
    fn carried(&self) -> f64 {
        if self.gap.nature == Nature::Easing { 0.0 } else { self.push }
    }

    /// On the point.
    fn force(&self) -> Vec2 {
        self.gap.normal * self.push + self.gap.normal.perp() * (self.limit * self.bend.clamp(-1.0, 1.0))
    }

    fn block(&self) -> Block<f64> {
        Block::new(self.gap.normal.into(), self.stiffness - self.drag, self.drag)
    }

    pub fn remembered(&self) -> Remembered {
        let force = if self.gap.point == Carrier::Fixed { -self.force() } else { self.force() };
        Remembered { key: self.gap.key, force, push: self.push, grip_used: self.bend.clamp(-1.0, 1.0) }
    }
}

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
                    && !has_slid_off(&pair, &gap, gap.width(travel_in(points)))
                    && gap.terms().any(|(node, _)| points[node].free > 0.0)
                {
                    self.active.push(Contact::new(&pair, gap, Some(known)));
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
                    Some(_) if has_slid_off(&pair, &gap, width) => findings.overlap = true,
                    Some(old) => active.push(Contact { gap, ..*old }),
                    None if previous.len() + found.len() < MOST_PER_NODE * (points.len() + 32) => {
                        let contact = Contact::new(&pair, gap, find(known, gap.key, |known| known.key));
                        found.push((first_touch(&gap, width), Contact { push: 0.0, ..contact }));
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

    /// `rate` is 1/τ.
    pub fn assemble(&mut self, points: &[Point<f64>], rows: &mut [Row<f64>], rate: f64) {
        for contact in &mut self.active {
            let normal = Vector::from(contact.gap.normal);
            let held = contact.gap.terms().filter(|&(node, _)| points[node].free > 0.0);
            let softest = held
                .map(|(node, weight)| normal.dot(rows[node].diagonal.times(normal)) / (weight * weight).max(0.01))
                .fold(f64::INFINITY, f64::min);
            contact.stiffness = match contact.gap.nature {
                Nature::Easing => 2.0 * contact.mass * rate * rate,
                _ => softest * contact.boost * if contact.is_far() { FIRMNESS_BETWEEN } else { FIRMNESS },
            };
            contact.limit = contact.grip * contact.push;
            contact.drag = if contact.bend.abs() <= 1.0 { contact.limit / BRISTLE } else { 0.0 };
        }
        for contact in &self.active {
            let (gap, block) = (&contact.gap, contact.block());
            let (moved, surface) = (gap.moved(travel_in(points)), gap.normal.perp());
            let push = contact.carried() - contact.stiffness * (gap.at_rest + gap.normal.dot(moved));
            let bend = if contact.drag > 0.0 {
                contact.bend_from - surface.dot(moved) / BRISTLE
            } else {
                contact.bend.signum()
            };
            let force = gap.normal * push + surface * (contact.limit * bend);
            for (node, weight) in gap.terms() {
                rows[node].value = rows[node].value + (force * weight).into();
                rows[node].diagonal = rows[node].diagonal + block * (weight * weight);
            }
            if let Carrier::Link(node) = gap.segment {
                let [a, b] = [node as usize, node as usize + 1];
                // Rocking a link on a round thing lifts it, which acts like more tension.
                let link = (points[b].at - points[a].at).plain();
                let rocking = Block::new(gap.normal.into(), contact.push * gap.lever / link.dot(link).max(0.01), 0.0);
                rows[a].diagonal = rows[a].diagonal + rocking;
                rows[b].diagonal = rows[b].diagonal + rocking;
                rows[a].coupling = rows[a].coupling + rocking + block * (gap.share * (gap.share - 1.0));
            }
        }
    }

    /// The part of the matrix that lies outside the band, as a product with a vector, if there is any.
    pub fn far_terms(&self) -> Option<impl Fn(&[Vec2], &mut [Vec2])> {
        self.active.iter().any(Contact::is_far).then_some(|moves: &[Vec2], forces: &mut [Vec2]| {
            for contact in self.active.iter().filter(|contact| contact.is_far()) {
                let (gap, block) = (&contact.gap, contact.block());
                for (point, _) in gap.point_terms() {
                    let from_point = block.times(moves[point].into()).plain();
                    for (node, weight) in gap.segment_terms() {
                        forces[point] += block.times(moves[node].into()).plain() * weight;
                        forces[node] += from_point * weight;
                    }
                }
            }
        })
    }

    /// Takes each contact's force from the solve, and lets go of those that pull if `may_release`.
    /// Says whether the forces are as they were assumed to be.
    pub fn correct(&mut self, points: &[Point<f64>], may_release: bool) -> bool {
        let mut settled = true;
        self.active.retain_mut(|contact| {
            let gap = &contact.gap;
            let moved = gap.moved(travel_in(points));
            let width = gap.at_rest + gap.normal.dot(moved);
            let push = contact.carried() - contact.stiffness * width;
            let small = NEGLIGIBLE * gap.terms().map(|(node, _)| points[node].inertia).fold(f64::INFINITY, f64::min);
            if width < -gap.tolerance() {
                let most = if gap.key.1.is_wall() { MOST_WALL_BOOST } else { MOST_BOOST };
                contact.boost = (contact.boost * BOOST).min(most);
            }
            contact.push = push.max(0.0);
            if contact.grip > 0.0 {
                let bend = contact.bend_from - gap.normal.perp().dot(moved) / BRISTLE;
                let assumed = contact.limit * if contact.drag > 0.0 { bend } else { contact.bend.signum() };
                let actual = contact.grip * contact.push * bend.clamp(-1.0, 1.0);
                settled &= (actual - assumed).abs() <= small + 0.01 * contact.limit;
                // A slide that turned round may only have been stopped, so try sticking first.
                let turned = contact.drag == 0.0 && contact.limit > 0.0 && bend * contact.bend < 0.0;
                contact.bend = if turned { 0.0 } else { bend };
            }
            settled &= push >= -small;
            push >= 0.0 || !may_release
        });
        settled
    }

    /// Enters the work done by moving obstacles, and by parting things that overlapped.
    pub fn enter(&self, ledger: &mut Ledger) {
        for contact in &self.active {
            let driven = contact.force().length() * contact.gap.drift.length();
            ledger.work += WORK_MARGIN * (driven + contact.push * contact.gap.lift);
        }
    }
}

/// Whether a contact has left the end of its segment, so that holding it would pull it back.
fn has_slid_off(pair: &Pair, gap: &Gap, width: f64) -> bool {
    gap.round && width > gap.tolerance() && gap.nature == Nature::Near && !pair.is_between_points()
}

/// About when in the slice a broken contact was first touched, from 0 to 1.
fn first_touch(gap: &Gap, width: f64) -> f64 {
    let by_gap = (gap.at_rest / (gap.at_rest - width)).clamp(0.0, 1.0);
    match gap.nature {
        Nature::Passed(time) => time,
        Nature::Near if by_gap.is_finite() => by_gap,
        Nature::Near | Nature::Easing => 1.0,
    }
}
