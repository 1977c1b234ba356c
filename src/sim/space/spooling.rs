//! Winds ropes on to their heads and pays them out, and renumbers every reference to their nodes.

use super::storage::Space;
use crate::params::{Collide, Solver};
use crate::scene::{MAX_LINKS_PER_STEP, MAX_NODES, RopeId};
use crate::sim::collision::Draper;
use crate::sim::constraints::force_limit;
use crate::sim::dynamics::{Holder, Object, ObjectId, ObjectMut, Renumbering, Rope, Site};

/// The head link is joined to the next below this share of a link, and split above this.
const JOIN_BELOW: f64 = 0.5;
const SPLIT_ABOVE: f64 = 1.5;
/// A split leaves it at least this long.
const MIN_AFTER_SPLIT: f64 = 0.1;
/// The spool stops here when it can take no further node.
const MIN_HEAD_SHARE: f64 = 0.02;
/// The share by which the spool slows, until it has made up for the kinks that it took in.
const MAKING_UP: f64 = 0.01;
/// Above this share of its greatest pull, a winch slows so as to stop at that pull.
const LABOURING: f64 = 0.5;

/// The most px that a winch can take in during a step. One that cannot slip stalls at the pull of a hand.
pub(super) fn max_intake(rope: &Rope, seconds: f64) -> f64 {
    let can_slip = rope.spools() && rope.physics.reel_force.is_some();
    if rope.reel.speed >= 0.0 || rope.physics.solver != Solver::Implicit || can_slip {
        return f64::INFINITY;
    }
    // `Scale` shortens every link.
    let hauling = rope.links.iter().take(if rope.spools() { 1 } else { usize::MAX });
    let tension = hauling.map(|link| link.tension).fold(0.0, f64::max);
    let limit = force_limit(Object::Rope(rope), rope.state.borne_mass());
    let stiffness = (rope.physics.stiffness + rope.physics.spring_damping / seconds) / rope.link_span();
    if tension > LABOURING * limit { (limit - tension).max(0.0) / stiffness } else { f64::INFINITY }
}

impl Space {
    /// Sets the length of each spooling rope at the end of this step.
    pub(super) fn wind_spools(&mut self) {
        let seconds = self.step_seconds();
        for place in 0..self.objects.ropes.len() {
            let rope = &mut self.objects.ropes[place];
            let (was_wound, has_slipped) = (rope.spool.share_before != rope.spool.share, rope.take_up_slip());
            (rope.spool.share_before, rope.spool.just_paid_out) = (rope.spool.share, Renumbering(0));
            if was_wound {
                rope.lay_springs();
            }
            if (rope.reel.speed != 0.0 || has_slipped) && rope.spools() && rope.rest() > 0.0 && rope.is_linked(0) {
                let links = (rope.reel.speed * seconds / rope.rest()).clamp(-MAX_LINKS_PER_STEP, MAX_LINKS_PER_STEP);
                let made_up = rope.spool.overwound.clamp(0.0, MAKING_UP * links.abs());
                rope.spool.overwound -= made_up;
                let [intake, output] = [rope.room_to_take_in(), rope.room_to_pay_out()].map(|room| room / rope.rest());
                let intake = intake.min(max_intake(rope, seconds) / rope.rest());
                self.wind(place, (links + made_up).clamp(-intake, output), has_slipped);
            } else {
                rope.spool.overwound = 0.0;
            }
        }
    }

    /// Lets out so many links, or takes them in below 0.
    fn wind(&mut self, place: usize, links: f64, has_slipped: bool) {
        ObjectMut::from(&mut self.objects.ropes[place]).release_holds();
        let (id, mut added) = (self.objects.ropes[place].id, 0);
        let share = |space: &Self| space.objects.ropes[place].spool.share;
        let has_room = |space: &Self| space.objects.node_count < MAX_NODES;
        while links < 0.0 && share(self) + links < JOIN_BELOW && self.can_take_node(place) {
            self.join_head_links(place);
            self.renumber(id, Renumbering(-1));
            added -= 1;
        }
        while (links > 0.0 || has_slipped)
            && share(self) > (SPLIT_ABOVE - links).max(1.0 + MIN_AFTER_SPLIT)
            && has_room(self)
            && self.objects.ropes[place].split_head_link()
        {
            self.renumber(id, Renumbering(1));
            added += 1;
        }
        let (from, max) = (share(self), if has_room(self) { f64::INFINITY } else { SPLIT_ABOVE });
        let to = (from + links).clamp(MIN_HEAD_SHARE.min(from), max.max(from));
        let rope = &mut self.objects.ropes[place];
        (rope.spool.share_before, rope.spool.share, rope.spool.just_paid_out) = (from, to, Renumbering(added));
        if to != from || added != 0 || has_slipped {
            rope.state.sleep.wake();
            self.objects.weigh_rope(id);
        }
    }

    /// Whether node 1 is bare rope, with more rope beyond it.
    fn can_take_node(&self, place: usize) -> bool {
        let rope = &self.objects.ropes[place];
        rope.is_linked(1)
            && self.objects.holders_of(rope).all(|(_, node)| node != 1)
            && self.attachments.list.iter().all(|it| !it.intact || !it.ends.contains(&Site::Node(rope.id.node(1))))
            && self.inputs.leads.iter().all(|(object, pull)| (*object, pull.node) != (ObjectId::Rope(rope.id), 1))
    }

    /// The joined link bends round every corner that the two links, or the node between them, went round.
    fn join_head_links(&mut self, place: usize) {
        self.with_context(|_, objects, context| {
            let (rope, mut bends) = (&objects.ropes[place], Vec::new());
            if rope.physics.collide == Collide::Links
                && !(context.obstacles.list().is_empty() && objects.bodies.is_empty())
            {
                let line: Vec<_> = rope.line_of(0).chain(rope.line_of(1).skip(1)).collect();
                bends = Draper::new(objects, context, 0.0).bends(rope, 0, &line);
            }
            objects.ropes[place].join_head_links(bends);
        });
    }

    /// Gives a rope that has just been made as many nodes more, or fewer, as a spool has paid out of its old self.
    /// The caller places them.
    #[cfg(feature = "gui")]
    pub(super) fn respool(&mut self, id: RopeId, by: Renumbering) {
        let Some(rope) = self.objects.ropes.find_mut(id).filter(|_| by.0 != 0) else { return };
        let (added, taken) = (by.0.max(0).unsigned_abs(), by.0.min(0).unsigned_abs());
        let plain = crate::sim::dynamics::Link { intact: true, ..Default::default() };
        rope.nodes.splice(1..1 + taken, std::iter::repeat_n(rope.nodes[0], added));
        rope.links.splice(..taken, std::iter::repeat_n(plain, added));
        self.renumber(id, by);
    }

    /// Follows a change in the number of nodes after a rope's head.
    fn renumber(&mut self, id: RopeId, by: Renumbering) {
        let Some(rope) = self.objects.ropes.find_mut(id) else { return };
        rope.spool.paid_out.0 += by.0;
        rope.state.inputs.ambient.clear();
        self.objects.node_count = self.objects.node_count.saturating_add_signed(by.0);
        self.inputs.renumber(id, by);
        for end in self.attachments.list.iter_mut().flat_map(|attachment| &mut attachment.ends) {
            match end {
                Site::Node(node) if node.rope == id => node.node = by.nearest_node(node.node),
                _ => {}
            }
        }
        for &holder in &rope.holders {
            let holds = match holder {
                Holder::Anchor(anchor) => {
                    self.objects.anchors.find_mut(anchor).and_then(|anchor| anchor.holds.as_mut())
                }
                Holder::Body(body) => self.objects.bodies.find_mut(body).and_then(|body| body.holds.as_mut()),
            };
            holds.into_iter().for_each(|held| held.node = by.nearest_node(held.node));
        }
        // A contact with another object may be in that one's cache.
        if rope.state.in_island {
            self.objects.iter_mut().for_each(|object| object.state.warm.renumber_contacts(id, by));
        } else {
            rope.state.warm.renumber_contacts(id, by);
        }
    }
}
