//! The contacts of the implicit solve, as they come and go from one iteration to the next.

use super::constraint::{Constraint, Island};
use super::contact::{Contact, ContactState};
use super::energy_budget::{EnergyBudget, Losses, WORK_MARGIN};
use super::matrix::{Edge, Matrix, Row};
use super::trial::{Timing, Trial};
use super::work;
use crate::math::Vec2;
use crate::sim::collision::{Overlap, PairList, PairSearch, Point, Scope, Separation, max_contacts};
use crate::sim::dynamics::{ContactKey, Flow, Member, Objects};
use crate::sim::tolerance::STICK_DISTANCE;

/// A contact that slides from one edge, link or tile to the next keeps its forces if the cosine between the
/// two normals is above this.
const SAME_SURFACE: f64 = 0.7;
/// Two contacts pinch a node if the cosine between their normals is below this.
const OPPOSED: f64 = -0.95;
/// In place of a contact's number.
const NONE: u32 = u32::MAX;

/// A contact of the last substep, or one that this try has lost, whose state a new contact may take over.
#[derive(Clone, Copy, Debug)]
struct Earlier {
    key: ContactKey,
    normal: Vec2,
    state: ContactState,
    is_taken: bool,
}

#[derive(Debug, Default)]
pub struct Contacts {
    pub list: Vec<Contact>,
    pairs: PairList,
    /// For each pair, the places in `list` of its hard contact and of its soft one.
    slots: Vec<[u32; 2]>,
    /// In key order.
    earlier: Vec<Earlier>,
    /// Separations that have no contact yet, each with its pair's place.
    found: Vec<(usize, Separation)>,
    /// Every crossing gets a contact, and not just each point's first, since no solve will follow to find the rest.
    takes_all: bool,
    /// Working memory.
    by_key: Vec<(ContactKey, u32)>,
    via_points: Vec<(usize, Point)>,
}

fn slot_of(separation: &Separation) -> usize {
    usize::from(separation.kind == Overlap::Initial)
}

/// What went through stays held on the side that it came from, though it is now off the segment's end.
fn is_held_back(contact: &Contact, trial: &Trial) -> bool {
    contact.separation.from_impact && !trial.is_at_a_bend(contact.first_node())
}

impl Contacts {
    pub fn any_pressed(&self) -> bool {
        self.list.iter().any(|contact| contact.state.is_pressed)
    }

    /// Whether any contact has the normal of a first touch, from which its halves may since have slid on.
    pub fn any_from_impact(&self) -> bool {
        self.list.iter().any(|contact| contact.separation.from_impact)
    }

    /// The work that it took to find and measure the latest pairs.
    pub fn search_work(&self) -> usize {
        (work::SEARCH + work::MEASUREMENT) * self.pairs.pairs.len()
    }

    /// Makes the next update judge each contact afresh, for nodes that have been put somewhere with no solve.
    pub fn forget_impacts(&mut self) {
        self.takes_all = true;
        for contact in self.list.iter_mut().filter(|contact| contact.separation.from_impact) {
            contact.separation.from_impact = false;
            self.pairs.forget(contact.pair);
        }
    }

    /// Brings the contacts up to date with the nodes, and says whether nothing overlaps.
    pub fn update(&mut self, island: &Island, trial: &mut Trial) -> bool {
        trial.sweep(island.objects, island.members);
        let mut via_points = std::mem::take(&mut self.via_points);
        trial.list_via_points(&mut via_points);
        let Island { objects, members, context, substep } = *island;
        let (motion, rods) = (&trial.motion, Some(&trial.rods[..]));
        let search = PairSearch {
            context,
            substep,
            objects,
            members,
            motion,
            rods,
            wheels: &trial.wheels,
            via_points: &via_points,
        };
        let (earlier, mut spent) = (self.earlier.len(), 0);
        if self.pairs.update(&search, Scope::ALL) {
            spent += work::SEARCH * (motion.nodes.len() + self.pairs.pairs.len());
            self.match_contacts_to_pairs();
        }
        self.found.clear();
        for place in 0..self.slots.len() {
            if self.pairs.is_due(place, motion) {
                spent += work::MEASUREMENT;
                self.measure_pair(place, &search, trial);
            }
        }
        if self.earlier.len() > earlier {
            self.earlier.sort_unstable_by_key(|earlier| (earlier.key, earlier.is_taken));
        }
        let mut holds = self.add_found(trial);
        self.list.iter_mut().for_each(|contact| holds &= contact.follow(trial));
        self.relieve_pinches(trial);
        self.via_points = via_points;
        trial.work.spent += spent;
        holds
    }

    /// After a new search, finds each contact's pair again.
    fn match_contacts_to_pairs(&mut self) {
        let Self { list, pairs, slots, by_key, .. } = self;
        by_key.clear();
        for (contact, place) in list.iter_mut().zip(0..) {
            by_key.push((ContactKey(contact.key.0, contact.key.1.without_easing()), place));
            contact.pair = usize::MAX;
        }
        by_key.sort_unstable();
        slots.clear();
        slots.resize(pairs.pairs.len(), [NONE; 2]);
        for (place, pair) in pairs.pairs.iter().enumerate() {
            let later = &by_key[by_key.partition_point(|&(key, _)| key < pair.key)..];
            for &(_, number) in later.iter().take_while(|&&(key, _)| key == pair.key) {
                let contact = &mut list[number as usize];
                let slot = &mut slots[place][slot_of(&contact.separation)];
                if contact.pair == usize::MAX && *slot == NONE {
                    (contact.pair, *slot) = (place, number);
                }
            }
        }
        for number in (0..self.list.len()).rev() {
            if self.list[number].pair == usize::MAX {
                self.remove(number);
            }
        }
    }

    fn remove(&mut self, number: usize) {
        let mut point_to = |contact: &Contact, number: u32| {
            self.slots.get_mut(contact.pair).into_iter().for_each(|slots| slots[slot_of(&contact.separation)] = number);
        };
        let Contact { key, state, separation, .. } = self.list[number];
        point_to(&self.list[self.list.len() - 1], number as u32);
        point_to(&self.list[number], NONE);
        self.list.swap_remove(number);
        if state.is_pressed {
            self.earlier.push(Earlier { key, normal: separation.normal, state, is_taken: false });
        }
    }

    #[inline]
    fn measure_pair(&mut self, place: usize, search: &PairSearch, trial: &Trial) {
        let (Self { list, pairs, slots, found, .. }, mut seen) = (&mut *self, [false; 2]);
        pairs.measure(place, search, |pair, separation| {
            seen[slot_of(separation)] = true;
            let Some(contact) = list.get_mut(slots[place][slot_of(separation)] as usize) else {
                return found.push((place, *separation));
            };
            // The impact's normal was the true one, though the two have since slid apart.
            let is_clear =
                || separation.gap >= -separation.tolerance(trial.scale) && separation.kind == Overlap::Shallow;
            if !(separation.is_round && is_held_back(contact, trial) && is_clear()) {
                contact.linearise(pair, separation, trial);
            } else {
                contact.separation.kind = Overlap::Shallow;
            }
        });
        for slot in [0, 1].into_iter().filter(|&slot| !seen[slot]) {
            let number = self.slots[place][slot] as usize;
            match self.list.get_mut(number) {
                Some(contact) if is_held_back(contact, trial) => contact.separation.kind = Overlap::Shallow,
                Some(_) => self.remove(number),
                None => {}
            }
        }
    }

    /// Makes contacts of what was found. Says whether none was left out, and none is a new overlap to be eased.
    fn add_found(&mut self, trial: &Trial) -> bool {
        let (mut found, mut holds) = (std::mem::take(&mut self.found), true);
        found.retain(|(place, separation)| {
            let key = separation.key(&self.pairs.pairs[*place]);
            let same =
                self.take_earlier(key, |earlier| earlier.key == key && earlier.normal.dot(separation.normal) > 0.0);
            same.inspect(|&state| self.add(*place, separation, state, trial)).is_none()
        });
        // A point that went through something takes only what it met first, since the rest of its path will change.
        let is_crossed = |(_, separation): &(usize, Separation)| matches!(separation.kind, Overlap::Crossed(_));
        if !self.takes_all && found.iter().any(is_crossed) {
            let mover = |place: usize| {
                let pair = &self.pairs.pairs[place];
                (pair.nodes().next(), pair.turns(&trial.motion).then_some(pair.key.0))
            };
            found.sort_unstable_by(|(a, one), (b, other)| {
                let by_time = one.first_touch().total_cmp(&other.first_touch()).then(one.gap.total_cmp(&other.gap));
                mover(*a).cmp(&mover(*b)).then(by_time).then((a, slot_of(one)).cmp(&(b, slot_of(other))))
            });
            for group in
                found.chunk_by_mut(|a, b| mover(a.0) == mover(b.0)).filter(|group| group.iter().any(is_crossed))
            {
                group[1..].iter_mut().for_each(|(_, separation)| separation.gap = f64::NAN);
            }
        }
        for (place, separation) in &found {
            if separation.gap.is_nan() || self.list.len() >= max_contacts(trial.points.len()) {
                self.pairs.forget(*place);
                holds &= separation.gap >= 0.0;
                continue;
            }
            let key = separation.key(&self.pairs.pairs[*place]);
            let is_kin = |earlier: &Earlier| {
                earlier.key.1.continues(key.1) && earlier.normal.dot(separation.normal) > SAME_SURFACE
            };
            let is_touching = separation.gap < 10.0 * separation.tolerance(trial.scale) || slot_of(separation) == 1;
            let state = is_touching.then(|| self.take_earlier(key, is_kin)).flatten().unwrap_or_else(|| {
                let was_there = self.earlier_of(key).iter().any(|earlier| is_kin(earlier) && !earlier.state.is_fresh);
                let slides_on = self.pairs.pairs[*place]
                    .nodes()
                    .next()
                    .is_some_and(|node| trial.slides_on(node, separation.normal));
                let mut state = ContactState::untouched(!was_there && !slides_on, trial.scale);
                state.is_pressed = slot_of(separation) == 1 && separation.gap < -trial.unnoticed;
                holds &= !state.is_pressed;
                state
            });
            self.add(*place, separation, state, trial);
        }
        self.found = found;
        holds
    }

    /// The earlier contacts that have the same first feature as a key.
    fn earlier_of(&mut self, key: ContactKey) -> &mut [Earlier] {
        let from = self.earlier.partition_point(|earlier| earlier.key.0 < key.0);
        let count = self.earlier[from..].iter().take_while(|earlier| earlier.key.0 == key.0).count();
        &mut self.earlier[from..from + count]
    }

    fn take_earlier(&mut self, key: ContactKey, test: impl Fn(&Earlier) -> bool) -> Option<ContactState> {
        let earlier = self.earlier_of(key).iter_mut().find(|earlier| !earlier.is_taken && test(earlier))?;
        earlier.is_taken = true;
        Some(earlier.state)
    }

    /// Adds a contact, unless no free node could answer it.
    fn add(&mut self, place: usize, separation: &Separation, state: ContactState, trial: &Trial) {
        let (pair, number) = (&self.pairs.pairs[place], self.list.len());
        self.list.push(Contact::new(place, pair, separation, state, trial));
        self.list[number].linearise(pair, separation, trial);
        let terms = &self.list[number].jacobian;
        if terms.iter().any(|term| trial.points[term.node].free > 0.0 && term.gradients[0] != Vec2::ZERO) {
            self.slots[place][slot_of(separation)] = number as u32;
        } else {
            self.list.pop();
        }
    }

    /// Where the level closes on one node from both sides, no position satisfies both contacts, and their forces would
    /// grow without limit. So the obstacle's gives way, and the rope is squeezed.
    fn relieve_pinches(&mut self, trial: &Trial) {
        let is_level = |contact: &Contact| contact.key.1.is_level() && !contact.is_flipped && !contact.is_easing();
        for i in 0..self.list.len() {
            let (Contact { key, pair, value, .. }, pairs) = (&self.list[i], &self.pairs.pairs);
            if value.x >= -self.list[i].separation.tolerance(trial.scale) || !is_level(&self.list[i]) {
                continue;
            }
            // The pairs of one node with the level are listed together.
            let is_its = |&place: &usize| pairs[place].key.0 == key.0;
            let others = (0..*pair).rev().take_while(is_its).chain((pair + 1..pairs.len()).take_while(is_its));
            let mut others = others.map(|place| self.slots[place][0] as usize).filter(|&j| j < self.list.len());
            let (one, room_beside) = (&self.list[i], |other: &Contact| value.x + other.value.x);
            let pinches = |other: &Contact| {
                is_level(other)
                    && one.separation.normal.dot(other.separation.normal) < OPPOSED
                    && room_beside(other) < 0.0
            };
            if let Some(j) = others.find(|&j| pinches(&self.list[j])) {
                // Walls never give way.
                let readiness = |k: usize| (!self.list[k].key.1.is_wall(), self.list[k].separation.clearance);
                let yielding = if readiness(i) > readiness(j) { i } else { j };
                let depth = one.separation.tolerance(trial.scale) - room_beside(&self.list[j]);
                if !self.list[yielding].key.1.is_wall() {
                    self.list[yielding].squeeze(depth, trial.scale);
                }
            }
        }
    }

    /// Lists each two nodes that a contact would couple if a later solve found it to be pressed.
    pub fn add_likely_couplings(&self, couplings: &mut Vec<Edge>) {
        for terms in self.list.iter().filter(|contact| !contact.state.is_pressed).map(|contact| &contact.jacobian) {
            for (i, term) in terms.iter().enumerate() {
                let others = terms[..i].iter().filter(|other| other.node != term.node);
                couplings.extend(others.map(|other| Edge::new([term.node, other.node])));
            }
        }
    }

    fn active(&self) -> impl Iterator<Item = &Contact> {
        self.list.iter().filter(|contact| contact.state.normal_force > 0.0)
    }
}

impl Constraint for Contacts {
    /// Warm-starts from the contact cache.
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.takes_all = false;
        self.list.clear();
        self.earlier.clear();
        self.earlier.extend(island.iter().flat_map(|(_, object)| &object.state().warm.contacts).map(|cached| {
            Earlier {
                key: cached.key,
                normal: cached.normal,
                state: ContactState::from_cache(cached, trial.scale),
                is_taken: false,
            }
        }));
        self.earlier.sort_unstable_by_key(|earlier| earlier.key);
        if !self.earlier.is_empty() && !trial.is_placed {
            self.update(island, trial);
        }
    }

    fn prepare(&mut self, _: &Island, trial: &mut Trial) {
        self.list.iter_mut().filter(|contact| contact.state.is_pressed).for_each(|contact| contact.prepare(trial));
    }

    fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
        self.list.iter().filter(|contact| contact.state.is_pressed).for_each(|contact| contact.assemble(trial, matrix));
    }

    /// Where no body turns, a contact that pulls is always let go, which leaves fewer steps unsolved.
    fn review(&mut self, correction: &[Row<f64>], trial: &Trial, may_release: bool) -> bool {
        let may_release = may_release || trial.min_contact_stiffness == 0.0;
        self.list.iter_mut().fold(true, |all, contact| contact.review(correction, trial, may_release) & all)
    }

    fn check(&mut self, island: &Island, trial: &mut Trial) -> bool {
        self.list.iter_mut().for_each(|contact| contact.stiffen_if_overlapped(trial));
        !island.may_touch() || self.update(island, trial)
    }

    /// Enters the work done by moving obstacles and anchors, and by parting things that overlapped.
    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        for contact in self.active() {
            let forced = contact.drift + contact.relative(|node| trial.forced_travel(node));
            budget.work += WORK_MARGIN * (-contact.force().dot(forced)).max(0.0);
            budget.excuse(WORK_MARGIN * contact.state.normal_force * contact.separation.lift);
            // Friction is a spring until it slips, and may give back what it stored.
            let give = trial.scale.px(STICK_DISTANCE);
            budget.excuse(WORK_MARGIN * (contact.force().y * contact.value.y.clamp(-give, give)).max(0.0));
        }
    }

    /// An impact takes half of impulse times speed, and sliding takes friction times slip.
    fn add_losses(&self, island: &Island, trial: &Trial, losses: &mut Losses) {
        for contact in self.active() {
            let velocity =
                contact.relative(|node| island.node(node, trial).velocity) + contact.drift / trial.timing.seconds;
            let landing = 0.5 * contact.state.normal_force * (-velocity.x).max(0.0) / trial.timing.rate;
            losses.landings += landing;
            losses.impacts += landing + (contact.force().y * contact.value.y).abs();
        }
    }

    /// In an impact the loss is impulse times mean speed. At other times it is friction times slip.
    fn measure(&self, island: &Island, trial: &Trial, flow: &mut Flow) {
        let Timing { seconds, carry, rate } = trial.timing;
        for contact in self.active() {
            let forced = contact.drift + contact.relative(|node| trial.forced_travel(node));
            let mean_velocity = |i| (island.node(i, trial).velocity + trial.velocity(i)) * (0.5 * trial.points[i].free);
            let moved = contact.relative(mean_velocity) * seconds + forced;
            // A force that has only just come on has acted for τ.
            let force = contact.applied_force() * if contact.state.is_fresh { 1.0 / (rate * seconds) } else { 1.0 };
            flow.work -= force.dot(forced);
            if contact.is_easing() {
                flow.work += force.dot(moved);
            } else if contact.state.is_fresh {
                flow.contacts -= force.dot(moved);
            } else {
                let impact = if carry == 0.0 { (-force.x * moved.x).max(0.0) } else { 0.0 };
                flow.contacts += impact - force.y * contact.value.y;
            }
        }
    }

    fn commit(&self, objects: &mut Objects, members: &[Member]) {
        members.iter().for_each(|member| objects.get_mut(member.object).state.warm.clear_contacts());
        for contact in self.list.iter().filter(|contact| contact.is_live()) {
            objects.get_mut(Member::of(members, contact.first_node()).object).state.warm.cache(contact.cached());
        }
    }
}
