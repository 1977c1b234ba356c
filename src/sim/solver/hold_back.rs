//! The last resort, for a part of a substep that cannot be solved and may not be halved again.
//!
//! Everything goes toward the failed answer. A rope or a body that would pass through something, or gain energy, goes
//! less far, and in the end nowhere; the rest carry on. Nodes are still pushed out of the way of what is driven, but
//! one that would then pass through something else stays put. A link that an obstacle goes through so is crushed.
//! If nothing is driven and even that leaves a fault, everything stays just as it was.

use super::crushing::crush;
use super::system::System;
use crate::math::Vec2;
use crate::sim::collision::When;
use crate::sim::constraints::{Contact, EnergyBudget, Island};
use crate::sim::dynamics::{Member, ObjectMut, Objects};
use crate::sim::event::Event;
use crate::sim::tolerance::{SLIGHT_OVERLAP, SPARE_REACH};

/// The shares of its failed move that an object in trouble is given, in turn.
const SHARES: [f64; 5] = [1.0, 0.5, 0.15, 0.01, 0.0];
/// What is held back further than this still keeps this share of its speed.
const KEPT_SPEED: f64 = 0.5;
/// After this many placings the trouble is taken to be everywhere.
const LOCAL_ROUNDS: usize = 4;
/// Rounds of pushing nodes out of each other's way, in each placing.
const PROJECTION_ROUNDS: usize = 4;

#[derive(Debug, Default)]
pub struct HoldBack {
    /// For each node.
    moves: Vec<Vec2>,
    /// For each member: its place in [`SHARES`], and whether the latest placing left it in trouble.
    levels: Vec<usize>,
    troubled: Vec<bool>,
    tried_levels: Vec<usize>,
    /// Past this count of work, everything is held back in full.
    work_limit: usize,
    /// The nodes of the links and contacts that the latest placing left right through something, in order.
    breached: Vec<usize>,
}

/// Whether a contact's halves have met, or are further into each other than a solve would leave them.
fn is_through(contact: &Contact, island: &Island) -> bool {
    let scale = island.context.scale;
    contact.is_breached(scale) || (!contact.is_easing() && contact.value.x < -scale.px(SLIGHT_OVERLAP))
}

/// Whether an anchor, a winch or an obstacle that is near moves the island, whatever it does itself.
fn is_driven(system: &System, island: &Island) -> bool {
    let (trial, substep) = (&system.trial, island.substep);
    island.iter().any(|(member, object)| {
        member.nodes().any(|node| trial.forced_travel(node) != Vec2::ZERO)
            || island.context.obstacles.any_moved_near(object.state().path.bounds(0..member.count))
            || object.rest_at(substep.from) != object.rest_at(substep.to)
            || object.as_rope().is_some_and(|rope| rope.share_of(0, substep.from) != rope.share_of(0, substep.to))
            || trial
                .motion
                .runs(member, object.state().bulk.reach)
                .any(|run| island.context.obstacles.any_moved_near(run.1))
    })
}

/// Leaves an object just as it was, but slower. That can neither cross anything nor make energy.
fn stay(object: ObjectMut) {
    for node in object.nodes {
        (node.before, node.velocity_before) = (node.at, node.velocity);
        node.velocity = node.velocity * (KEPT_SPEED * node.free);
    }
}

impl HoldBack {
    /// Finishes the part that the system has just failed.
    pub fn finish(
        &mut self,
        system: &mut System,
        objects: &mut Objects,
        members: &[Member],
        when: When,
        events: &mut Vec<Event>,
    ) {
        let island = Island::new(objects, members, when);
        self.moves.clear();
        let moves = system.trial.points.iter().map(|point| point.travel().plain());
        self.moves.extend(moves.map(|travel| if travel.length() < 1e9 { travel } else { Vec2::ZERO }));
        // A solve that overflowed has spoilt even the pinned nodes, so start afresh.
        system.begin_placing(&island);
        system.overlook_errors(&island, 1.0);
        self.work_limit = system.trial.work.limit_for_holding_back();
        let mut budget = self.choose_shares(system, &island);
        for round in 0.. {
            let is_last = round >= LOCAL_ROUNDS || system.trial.work.spent > self.work_limit;
            if !self.put_back(system, is_last) {
                break;
            }
            budget = self.judge(system, &island, 0);
        }

        if (!self.breached.is_empty() || !budget.balances()) && !is_driven(system, &island) {
            members.iter().for_each(|member| stay(objects.get_mut(member.object)));
        } else {
            self.commit(system, objects, members, when, budget);
            for &link in &*system.constraints.wraps.lost() {
                let member = Member::of(members, link);
                if let Some(rope) = objects.ropes.get_mut(member.object) {
                    crush(rope, link - member.first, when, events);
                }
            }
        }
        for member in members {
            let state = objects.get_mut(member.object).state;
            state.disturb();
            // Contacts that were jammed have fought with huge forces, which would throw the next solve just as far.
            state.warm.contacts.iter_mut().for_each(|contact| contact.normal_force = 0.0);
        }
    }

    fn commit(
        &mut self,
        system: &mut System,
        objects: &mut Objects,
        members: &[Member],
        when: When,
        budget: EnergyBudget,
    ) {
        let seconds = when.substep.seconds;
        // The nodes were placed with no velocity. Give them as much of it as the energy budget can spare.
        for (member, &level) in members.iter().zip(&self.levels) {
            for (travel, point) in self.moves[member.nodes()].iter_mut().zip(&system.trial.points[member.nodes()]) {
                *travel = (point.travel().plain() + *travel * (KEPT_SPEED - SHARES[level]).max(0.0)) * point.free;
            }
        }
        let points = &mut system.trial.points;
        let kinetic: f64 =
            points.iter().zip(&self.moves).map(|(point, travel)| 0.5 * point.mass * travel.dot(*travel)).sum();
        let speed_share = (budget.spare().max(0.0) * seconds * seconds / kinetic).sqrt().min(1.0);
        points
            .iter_mut()
            .zip(&self.moves)
            .for_each(|(point, &travel)| point.base = point.at - (travel * speed_share).into());
        let budget = system.audit(&Island::new(objects, members, when));
        system.commit(objects, members, when, budget);
    }

    /// Leaves the nodes as far along as they may go.
    fn choose_shares(&mut self, system: &mut System, island: &Island) -> EnergyBudget {
        let (count, last) = (island.members.len(), SHARES.len() - 1);
        self.levels.clear();
        // Long moves sweep past far more pairs than short ones, and may take more work than is left.
        let is_long = |travel: &Vec2| travel.length() > island.context.scale.px(SPARE_REACH);
        let work = system.trial.work.spent + system.constraints.contacts.search_work();
        self.levels.resize(count, if work > self.work_limit && self.moves.iter().any(is_long) { last } else { 0 });
        let mut allowance = None;
        for round in 0.. {
            let budget = self.place(system, island);
            let is_clear = !self.troubled.contains(&true);
            if (is_clear && budget.spare() + allowance.unwrap_or(0.0) >= 0.0)
                || self.levels.iter().all(|&level| level == last)
            {
                return budget;
            }
            if system.trial.work.spent > self.work_limit {
                self.levels.fill(last);
                continue;
            }
            if is_clear && allowance.is_none() {
                // Energy that is gained with every free node left in place was put in by what is driven.
                self.tried_levels.clone_from(&self.levels);
                self.levels.fill(last);
                allowance = Some((-self.place(system, island).spare()).max(0.0));
                self.levels.clone_from(&self.tried_levels);
                continue;
            }
            if is_clear {
                self.troubled
                    .iter_mut()
                    .zip(&system.totals)
                    .for_each(|(troubled, totals)| *troubled = totals.gain > 0.0);
            }
            // A rig goes as one, or its knots would open.
            let is_rigged = |i: usize| !island.objects.get(island.members[i].object).state().inputs.attached.is_empty();
            let rig_is_troubled = (0..count).any(|i| self.troubled[i] && is_rigged(i));
            let is_everywhere =
                round >= LOCAL_ROUNDS || (0..count).all(|i| !self.troubled[i] || self.levels[i] == last);
            for i in (0..count).filter(|&i| is_everywhere || self.troubled[i] || (rig_is_troubled && is_rigged(i))) {
                self.levels[i] = last.min(self.levels[i] + 1);
            }
        }
        unreachable!("every round holds something back further")
    }

    /// Puts the free nodes that were pushed through something back where they started, or `all` of them if there
    /// are any. Says whether that moved one.
    fn put_back(&self, system: &mut System, all: bool) -> bool {
        if self.breached.is_empty() {
            return false;
        }
        let mut moved = false;
        for (node, point) in system.trial.points.iter_mut().enumerate() {
            if point.free > 0.0
                && point.travel().plain() != Vec2::ZERO
                && (all || self.breached.binary_search(&node).is_ok())
            {
                (point.at, moved) = (point.from, true);
            }
        }
        moved
    }

    /// Puts the free nodes their shares of the way along their moves.
    fn place(&mut self, system: &mut System, island: &Island) -> EnergyBudget {
        for (member, &level) in island.members.iter().zip(&self.levels) {
            for (point, &travel) in system.trial.points[member.nodes()].iter_mut().zip(&self.moves[member.nodes()]) {
                if point.free > 0.0 {
                    point.at = point.from + (travel * SHARES[level]).into();
                }
            }
        }
        // The rings that join slides come after the members' nodes.
        let (nodes, min) = (system.trial.spans.len(), SHARES[self.levels.iter().copied().max().unwrap_or(0)]);
        for (ring, &travel) in system.trial.points.iter_mut().zip(&self.moves).skip(nodes) {
            ring.at = ring.from + (travel * min).into();
        }
        self.judge(system, island, PROJECTION_ROUNDS)
    }

    /// Pushes the nodes out of each other's way for some rounds, leaves them at rest, and notes what is in trouble.
    fn judge(&mut self, system: &mut System, island: &Island, rounds: usize) -> EnergyBudget {
        system.constraints.rig.remeasure(island, &mut system.trial);
        system.constraints.contacts.forget_impacts();
        for round in 0..=rounds {
            system.constraints.wraps.trace(island, &mut system.trial);
            system.constraints.contacts.update(island, &mut system.trial);
            if round == rounds
                || (round > 0 && system.trial.work.spent > self.work_limit)
                || !project_contacts(system, island)
            {
                break;
            }
        }
        self.find_trouble(system, island);
        for (member, links) in island.members.iter().zip(&system.links) {
            links.remeasure(&system.trial.points[member.nodes()], &mut system.trial.spans[member.links()]);
        }
        system.constraints.wraps.remeasure(island, &mut system.trial);
        system.constraints.rig.remeasure(island, &mut system.trial);
        system.trial.points.iter_mut().for_each(|point| point.base = point.at);
        system.audit(island)
    }

    fn find_trouble(&mut self, System { constraints, trial, crossings, .. }: &mut System, island: &Island) {
        self.troubled.clear();
        self.troubled.resize(island.members.len(), false);
        self.breached.clear();
        self.breached.extend(constraints.wraps.find_lost(island, trial).iter().flat_map(|&link| [link, link + 1]));
        self.breached.extend(crossings.find_new(island, trial, &constraints.wraps));
        let member_of = |node: usize| trial.motion.nodes[node].member;
        self.breached.iter().for_each(|&node| self.troubled[member_of(node)] = true);
        let lost = constraints.wraps.lost();
        for contact in constraints.contacts.list.iter().filter(|contact| is_through(contact, island)) {
            contact.jacobian.iter().for_each(|term| self.troubled[member_of(term.node)] = true);
            if !contact.is_breached(island.context.scale) {
                continue;
            }
            self.breached.extend(contact.jacobian.iter().map(|term| term.node));
            if contact.key.0.is_rope() && contact.key.1.obstacle().is_some() {
                let first = Member::of(island.members, contact.first_node()).first;
                let link = first + contact.key.0.place();
                lost.extend(
                    [Some(link), (!contact.is_flipped && link > first).then(|| link - 1)].into_iter().flatten(),
                );
            }
        }
        lost.sort_unstable();
        lost.dedup();
        self.breached.sort_unstable();
    }
}

/// Closes the gap of each contact that has been gone through, the lighter side moving more and the walls last.
/// Says whether there was any.
fn project_contacts(System { constraints, trial, .. }: &mut System, island: &Island) -> bool {
    let mut moved = false;
    for of_walls in [false, true] {
        for contact in constraints.contacts.list.iter_mut().filter(|contact| contact.key.1.is_wall() == of_walls) {
            contact.follow(trial);
            if !is_through(contact, island) {
                continue;
            }
            let give = |node: usize| trial.points[node].free / trial.points[node].mass;
            let slopes = || contact.jacobian.iter().map(|term| (term.node, term.gradients[0]));
            // A link that is pressed right beside its pinned end would have to swing without limit.
            let inverse_mass: f64 = slopes().map(|(node, slope)| slope.dot(slope).max(0.01) * give(node)).sum();
            let impulse = (-contact.value.x).max(0.0) / inverse_mass;
            if inverse_mass > 0.0 {
                for (node, slope) in slopes() {
                    let point = &mut trial.points[node];
                    point.at = point.at + (slope * (impulse * point.free / point.mass)).into();
                }
            }
            moved = true;
        }
    }
    moved
}
