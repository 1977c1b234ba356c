//! What is done when a slice cannot be solved and may not be halved again.
//!
//! The strands go as far toward the failed answer as they can without passing through anything or
//! gaining energy, which may be nowhere. If something driven would pass through a link even then,
//! the link is crushed: it tears.

use super::ledger::Ledger;
use super::system::{System, links_of, motion};
use crate::math::Vec2;
use crate::sim::contact::{Carrier, Gap, Member, Pair};
use crate::sim::strand::Strand;
use crate::sim::surroundings::{Slice, Surroundings};
use crate::sim::{Event, TearCause};

/// The shares of the failed move that are tried, in order.
const SHARES: [f64; 9] = [1.0, 0.5, 0.25, 0.1, 0.03, 0.01, 1e-3, 1e-4, 0.0];
/// Rounds of pushing nodes out of the way of what is driven.
const SHOVES: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Salvage {
    moves: Vec<Vec2>,
    breaches: Vec<Gap>,
}

/// Finishes the slice that the system has just failed with backward Euler.
pub(super) fn salvage(
    system: &mut System,
    strands: &mut [Strand],
    when: (&Surroundings, Slice),
    events: &mut Vec<Event>,
) {
    let mut room = std::mem::take(&mut system.salvage);
    room.moves.clear();
    let moves = system.points.iter().map(|point| point.travel().plain());
    room.moves.extend(moves.map(|travel| if travel.length() < 1e9 { travel } else { Vec2::ZERO }));
    // A solve that overflowed has spoilt even the pinned nodes, so start afresh.
    system.begin(strands, when, 0.0);
    system.forget_forces();
    system.overlook_errors(strands, when.1, 1.0);

    // What is driven pays for whatever it forces on strands that would rather stay put.
    let (clear, mut ledger) = room.place(system, strands, when, 0.0);
    let allowance = (-ledger.spare()).max(0.0);
    let (mut chosen, mut least_gain) = (0.0, if clear { f64::NEG_INFINITY } else { f64::INFINITY });
    for share in SHARES {
        let (clear, ledger) = room.place(system, strands, when, share);
        if clear && ledger.spare() + allowance >= 0.0 {
            chosen = share;
            break;
        }
        if clear && ledger.gain < least_gain {
            (chosen, least_gain) = (share, ledger.gain);
        }
    }
    (_, ledger) = room.place(system, strands, when, chosen);

    // They have been judged at rest. Give them as much of their speed as can be spared.
    let kinetic: f64 = system.points.iter().map(|p| 0.5 * p.mass * p.free * p.travel().dot(p.travel())).sum();
    let kinetic = kinetic / (when.1.seconds * when.1.seconds);
    let speed_share = if ledger.spare() >= kinetic { 1.0 } else { (ledger.spare().max(0.0) / kinetic).sqrt() };
    let speed_share = if speed_share.is_finite() { speed_share } else { 0.0 };
    for point in &mut system.points {
        point.base = point.at - point.travel() * speed_share;
    }
    ledger = system.audit(strands, when);
    system.commit(strands, when, ledger);

    let time = when.1.end_time(when.0);
    for (node, is_link) in room.breaches.iter().filter_map(crushed_part) {
        let member = Member::of(&system.members, node);
        let link = node - member.first;
        for link in [Some(link), link.checked_sub(1).filter(|_| !is_link)].into_iter().flatten() {
            strands[member.strand].tear(link, TearCause::Crushed, time, events);
        }
    }
    for member in &system.members {
        strands[member.strand].disturb();
    }
    system.salvage = room;
}

/// The link that something went through, or else the node that went into something.
fn crushed_part(gap: &Gap) -> Option<(usize, bool)> {
    match (gap.point, gap.segment) {
        (_, Carrier::Link(node)) => Some((node as usize, true)),
        (Carrier::Node(node), _) => Some((node as usize, false)),
        _ => None,
    }
}

impl Salvage {
    /// Puts the free nodes a share of the way along their moves, at rest. Says whether nothing was
    /// passed through, and what it does to the energy.
    fn place(
        &mut self,
        system: &mut System,
        strands: &[Strand],
        when: (&Surroundings, Slice),
        share: f64,
    ) -> (bool, Ledger) {
        for (point, &travel) in system.points.iter_mut().zip(&self.moves).filter(|(point, _)| point.free > 0.0) {
            point.at = point.from + (travel * share).into();
        }
        for shove in 0..=SHOVES {
            self.find_breaches(system, strands, when);
            if self.breaches.is_empty() || shove == SHOVES {
                break;
            }
            for gap in &self.breaches {
                let points = &mut system.points;
                let depth = -gap.width(|node| points[node].travel().plain());
                let give: f64 =
                    gap.terms().map(|(node, weight)| weight * weight * points[node].free / points[node].mass).sum();
                for (node, weight) in gap.terms().filter(|_| depth > 0.0 && give > 0.0) {
                    let part = (weight * points[node].free / (points[node].mass * give)).clamp(-10.0, 10.0);
                    points[node].at = points[node].at + (gap.normal * (depth * part)).into();
                }
            }
        }
        for (member, chain) in system.members.iter().zip(&system.chains) {
            chain.remeasure(&system.points[member.nodes()], &mut system.spans[links_of(member)]);
        }
        for point in &mut system.points {
            point.base = point.at;
        }
        (self.breaches.is_empty(), system.audit(strands, when))
    }

    /// Puts nodes back on the walls, which always hold, and lists what has gone through anything else.
    fn find_breaches(
        &mut self,
        system: &mut System,
        strands: &[Strand],
        when @ (around, slice): (&Surroundings, Slice),
    ) {
        for member in &system.members {
            let points = system.points[member.nodes()].iter_mut().zip(&strands[member.strand].nodes);
            for (point, node) in points.filter(|(point, _)| point.free > 0.0) {
                for wall in around.walls.iter().flatten() {
                    let depth = node.radius.min(wall.height_of(node.at)) - wall.height_of(point.at.plain());
                    point.at = point.at + (wall.normal * depth.max(0.0)).into();
                }
            }
        }
        self.breaches.clear();
        let points = &system.points;
        let mut visit = |pair: Pair| {
            let both_ropes = pair.key.0.is_rope() && pair.key.1.is_rope();
            let [firm, _] = pair.gaps(slice.seconds);
            self.breaches.extend(firm.filter(|gap| {
                let breached = gap.is_breached(gap.width(|node| points[node].travel().plain()));
                breached && !both_ropes
            }));
        };
        let moving = motion(when, strands, &system.members, points);
        moving.with_surroundings(false, &mut visit);
        let is_body = |strand: &Strand| strand.rope_id().is_none() || strand.hull.is_some();
        if system.members.iter().any(|member| is_body(&strands[member.strand])) {
            moving.with_each_other(&mut system.contacts.tree, &mut visit);
        }
    }
}
