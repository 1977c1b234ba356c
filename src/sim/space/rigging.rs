//! Adding and removing attachments, and readying them for a step.

use std::collections::{BTreeMap, BTreeSet};

use super::player_hold::PLAYER_HOLD;
use super::storage::{Space, check_room};
use crate::math::Vec2;
use crate::params::Solver;
use crate::scene::{self, AttachmentId, End, MAX_ATTACHMENTS, RigidBodyId, RopeId, needs_implicit};
use crate::sim::dynamics::{Attached, Attachment, BodyId, Draw, Object, ObjectId, Objects, Site};
use crate::sim::error::SimError;
use crate::sim::event::{BreakCause, Event};
use crate::sim::tolerance::{JOINT_GIVE, ON_SURFACE, Scale};

/// A slide keeps its own ends from colliding for this many links on either side, since it moves during a step.
const SLIDE_MARGIN: usize = 1;

/// A stretch of rope is straight if no node is further than this share of its length from the line between its ends.
const STRAIGHT: f64 = 1e-3;
/// The middle of a stretch that is made to buckle starts sideways at this many of its lengths a second.
const BUCKLE_RATE: f64 = 0.5;

/// A number too large for an id names nothing.
fn id_number(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

impl Space {
    /// Every attachment, broken or not, oldest first.
    pub fn rigging(&self) -> &[Attachment] {
        &self.rigging
    }

    pub fn attachment(&self, id: AttachmentId) -> Result<&Attachment, SimError> {
        self.rigging.find(id).filter(|_| id != PLAYER_HOLD).ok_or(SimError::NoSuchAttachment(id))
    }

    /// Its ends name ropes and bodies by the numbers of their ids.
    pub fn add_attachment(&mut self, listed: &scene::Attachment) -> Result<AttachmentId, SimError> {
        listed.validate().map_err(|fault| fault.under("attachment"))?;
        check_room("attachments", self.rigging.len(), MAX_ATTACHMENTS)?;
        let id = AttachmentId::new(self.next_ids.attachment);
        self.insert_attachment(id, listed, [self.site(listed.a)?, self.site(listed.b)?], false);
        Ok(id)
    }

    /// Finds what an end names, if an attachment can be made to it.
    pub fn site(&self, end: End) -> Result<Site, SimError> {
        let rope_named = |number| {
            let rope = self.rope(RopeId::new(id_number(number)))?;
            needs_implicit("attachments", rope.physics.solver).map(|()| rope).map_err(SimError::from)
        };
        match end {
            End::World { at } => Ok(Site::World(at)),
            End::Body { body, at } => {
                let id = RigidBodyId::new(id_number(body));
                self.rigid_body(id).map(|_| Site::Body { body: BodyId::Rigid(id), at })
            }
            End::Node { rope, node } => {
                let rope = rope_named(rope)?;
                let id = rope.id.node(node);
                if node < rope.nodes.len() { Ok(Site::Node(id)) } else { Err(SimError::NoSuchNode(id)) }
            }
            End::Slide { rope, along } => rope_named(rope).map(|rope| {
                if rope.links.is_empty() { Site::Node(rope.id.node(0)) } else { Site::Slide { rope: rope.id, along } }
            }),
        }
    }

    /// Adds a valid attachment under an id that has not been used. It joins `ends`, and not what `listed` says.
    ///
    /// If its ropes have only just been laid out, a link that is short of its length is `led_through` the eye.
    pub fn insert_attachment(
        &mut self,
        id: AttachmentId,
        listed: &scene::Attachment,
        ends: [Site; 2],
        led_through: bool,
    ) {
        let &scene::Attachment { break_force, friction, .. } = listed;
        self.rigging.insert(Attachment { break_force, friction, ..Attachment::new(id, ends) });
        self.next_ids.attachment = self.next_ids.attachment.max(id.get().saturating_add(1));
        self.join_ends(id, led_through);
    }

    /// Puts an attachment's ropes through its eyes, and starts drawing its ends together.
    pub(super) fn join_ends(&mut self, id: AttachmentId, led_through: bool) {
        let Some(&attachment) = self.rigging.find(id) else { return };
        for (end, site) in attachment.ends.into_iter().enumerate() {
            let other = self.position_of(&attachment, 1 - end);
            site.object()
                .and_then(|object| self.object_mut(object))
                .into_iter()
                .for_each(|object| object.state.disturb());
            if let Site::Slide { rope, along } = site
                && let Some(rope) = self.ropes.find_mut(rope).filter(|rope| rope.find_eye(id, end).is_none())
            {
                let place = rope.thread(id, end, along);
                if led_through {
                    rope.take_up_slack(place, other);
                    rope.measure_links();
                }
            }
        }
        let gap = self.position_of(&attachment, 1) - self.position_of(&attachment, 0);
        if let Some(attachment) = self.rigging.find_mut(id) {
            let is_apart = gap.length() > Scale::of(&self.physics).px(ON_SURFACE);
            attachment.draw = if is_apart { Draw::from_rest(gap) } else { Draw::default() };
        }
        if let [Site::Node(a), Site::Node(b)] = attachment.ends
            && a.rope == b.rope
        {
            self.buckle_if_straight(a.rope, a.node.min(b.node), a.node.max(b.node));
        }
        self.junctions_are_stale = true;
    }

    /// Gives a straight stretch of rope a small speed to one side. A knot that draws its two ends together would
    /// otherwise only compress it, since nothing says to which side it should buckle.
    fn buckle_if_straight(&mut self, rope: RopeId, first: usize, last: usize) {
        let Some(rope) = self.ropes.find_mut(rope) else { return };
        let (nodes, links) = (&mut rope.nodes[first..=last], (last - first) as f64);
        let (from, to) = (nodes[0].at, nodes[last - first].at);
        let off_line = |at: Vec2| at.nearest_on(from, to).0.distance(at);
        if nodes.iter().all(|node| off_line(node.at) <= STRAIGHT * from.distance(to)) {
            for (index, node) in nodes.iter_mut().enumerate() {
                let share = index as f64 / links.max(1.0);
                node.velocity += (to - from).perp() * (BUCKLE_RATE * 4.0 * share * (1.0 - share));
            }
        }
    }

    pub fn position_of(&self, attachment: &Attachment, end: usize) -> Vec2 {
        attachment.position(end, attachment.ends[end].object().and_then(|object| self.object(object)))
    }

    pub(super) fn all_objects(&mut self) -> Objects<'_> {
        Objects { ropes: &mut self.ropes, bodies: &mut self.bodies, attachments: &mut self.rigging }
    }

    /// Parts an attachment, and keeps it as broken.
    pub(super) fn part_attachment(&mut self, id: AttachmentId) {
        if let Ok(index) = self.rigging.binary_search_by_key(&id, |attachment| attachment.id)
            && self.rigging[index].intact
        {
            self.all_objects().part(index);
        }
        self.junctions_are_stale = true;
    }

    /// Parts an attachment that is still intact, and reports it as broken.
    pub fn cut_attachment(&mut self, id: AttachmentId) -> Result<(), SimError> {
        let attachment = self.attachment(id)?;
        if attachment.intact {
            let (at, time) = (self.position_of(attachment, 0), self.time());
            self.events.push(Event::Broke { attachment: id, at, time, cause: BreakCause::Cut });
            self.part_attachment(id);
        }
        Ok(())
    }

    pub fn remove_attachment(&mut self, id: AttachmentId) -> Result<(), SimError> {
        self.attachment(id)?;
        self.part_attachment(id);
        self.rigging.remove(id);
        Ok(())
    }

    /// Removes the attachments of a rope or a body that is about to go.
    pub(super) fn remove_attachments_of(&mut self, object: ObjectId) {
        let ids: Vec<_> = self.rigging.iter().filter(|it| it.is_on(object)).map(|attachment| attachment.id).collect();
        for id in ids.into_iter().rev() {
            self.part_attachment(id);
            self.rigging.remove(id);
        }
    }

    /// Finds an object's rig, which is all that is attached to it, directly or not. Moves that rig's fixed points.
    pub(super) fn shift_fixed_ends_of_rig(&mut self, object: ObjectId, offset: Vec2) -> BTreeSet<ObjectId> {
        let intact = self.rigging.iter().filter(|attachment| attachment.intact);
        let pairs = intact.filter_map(|attachment| attachment.ends[0].object().zip(attachment.ends[1].object()));
        let mut edges: Vec<_> = pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        edges.sort_unstable();
        let (mut rig, mut waiting) = (BTreeSet::from([object]), vec![object]);
        while let Some(next) = waiting.pop() {
            let its_edges =
                edges[edges.partition_point(|edge| edge.0 < next)..].iter().take_while(|edge| edge.0 == next);
            waiting.extend(its_edges.map(|edge| edge.1).filter(|&other| rig.insert(other)));
        }
        for attachment in self.rigging.iter_mut().filter(|attachment| attachment.intact) {
            if let [Site::World(at), other] | [other, Site::World(at)] = &mut attachment.ends
                && other.object().is_some_and(|object| rig.contains(&object))
            {
                *at += offset;
            }
        }
        rig
    }

    /// Refuses a solver for one rope, if that could not carry what is attached to the rope or shares its world.
    pub fn check_solver_of(&self, rope: RopeId, solver: Solver) -> Result<(), SimError> {
        self.check_solver(solver)?;
        let is_rigged =
            || self.rigging.iter().any(|it| it.intact && it.id != PLAYER_HOLD && it.is_on(ObjectId::Rope(rope)));
        needs_implicit("attachments", solver).or_else(|fault| if is_rigged() { Err(fault.into()) } else { Ok(()) })
    }

    /// Before a step: tells each rope and body what is attached to it. Ends that have been put apart, as by a
    /// teleport, are drawn together afresh.
    pub(super) fn prepare_attachments(&mut self) {
        if self.rigging.is_empty() && !self.junctions_are_stale {
            return;
        }
        self.release_torn_slides(self.time());
        if std::mem::take(&mut self.junctions_are_stale) {
            find_junctions(&mut self.rigging);
        }
        let give = Scale::of(&self.physics).px(JOINT_GIVE);
        for object in self.objects_mut() {
            object.state.inputs.attached.clear();
            object.state.path.eyes.iter_mut().for_each(|eye| eye.step_start = eye.at);
        }
        let mut objects = self.all_objects();
        for index in 0..objects.attachments.len() {
            if !objects.attachments[index].intact {
                continue;
            }
            let [a, b] = objects.positions_of(index);
            let has_jumped = objects.attachments[index].draw.offset.distance(b - a) > give;
            if has_jumped {
                objects.attachments[index].draw = Draw::from_rest(b - a);
            }
            for (end, object) in objects.ends_of(index).into_iter().enumerate() {
                let Some(object) = object else { continue };
                let mut attached = seen_from(objects.get(object), &objects.attachments[index], index, end);
                if attached.extent > 0.0 && objects.is_tied_outside(index) {
                    attached.extent = 0.0;
                }
                objects.get_mut(object).state.inputs.attached.push(attached);
            }
        }
        for object in self.objects_mut() {
            object
                .state
                .inputs
                .attached
                .sort_unstable_by_key(|attached| (attached.nodes, attached.attachment, attached.end));
        }
    }

    /// After a step, whose events start at `earlier`.
    pub(super) fn finish_attachments(&mut self, earlier: usize) {
        if !self.rigging.is_empty() {
            self.release_torn_slides(self.time() + self.step_seconds());
            self.junctions_are_stale |= self.events[earlier..].iter().any(|event| matches!(event, Event::Broke { .. }));
            self.events.retain(|event| !matches!(event, Event::Broke { attachment: PLAYER_HOLD, .. }));
        }
    }

    /// Takes off each slide whose own link has torn.
    fn release_torn_slides(&mut self, time: f64) {
        let mut objects = Objects { ropes: &mut self.ropes, bodies: &mut self.bodies, attachments: &mut self.rigging };
        for place in 0..objects.ropes.len() {
            while let rope = &objects.ropes[place]
                && let Some(eye) = rope.state.path.eyes.iter().find(|eye| !rope.is_linked(eye.link))
                && let Ok(index) = objects.attachments.binary_search_by_key(&eye.attachment, |attachment| attachment.id)
            {
                objects.break_attachment(index, BreakCause::CameOff, time, &mut self.events);
                self.junctions_are_stale = true;
            }
        }
    }
}

fn seen_from(object: Object, attachment: &Attachment, index: usize, end: usize) -> Attached {
    let (nodes, extent) = match (attachment.ends[end], object) {
        (Site::Node(node), _) => ([node.node; 2], 0.0),
        (Site::Slide { .. }, Object::Rope(rope)) => {
            let link = rope.find_eye(attachment.id, end).map_or(0, |place| rope.state.path.eyes[place].link);
            ([link.saturating_sub(SLIDE_MARGIN), link + 1 + SLIDE_MARGIN], 0.0)
        }
        (Site::Grasp(grasp), Object::Rope(rope)) => {
            let link = grasp.place(rope, 0.0).0;
            ([link, link + 1], 0.0)
        }
        (Site::Body { at, .. }, Object::Body(body)) => ([0; 2], body.arm(at).length() + body.state.bulk.reach),
        _ => ([0; 2], 0.0),
    };
    let Attachment { junction, is_grounded, .. } = *attachment;
    Attached { attachment: index, end, junction, nodes, is_grounded, extent }
}

/// Gives the same junction to attachments that share an end, directly or through others.
fn find_junctions(attachments: &mut [Attachment]) {
    fn root(attachments: &mut [Attachment], mut index: usize) -> usize {
        while attachments[index].junction != index {
            attachments[index].junction = attachments[attachments[index].junction].junction;
            index = attachments[index].junction;
        }
        index
    }
    // Adding 0 turns −0 into 0.
    let bits = |at: Vec2| [at.x, at.y].map(|part| (part + 0.0).to_bits());
    let mut first_at = BTreeMap::new();
    for index in 0..attachments.len() {
        let Attachment { ends, intact, .. } = attachments[index];
        attachments[index].junction = index;
        attachments[index].is_grounded = ends.iter().any(|end| matches!(end, Site::World(_)));
        for end in ends.into_iter().filter(|_| intact) {
            let place = match end {
                Site::Node(node) => [node.node as u64, 0],
                Site::Body { at, .. } | Site::World(at) => bits(at),
                Site::Slide { .. } | Site::Grasp(_) => continue,
            };
            let other = *first_at.entry((end.object(), place)).or_insert(index);
            let (mine, theirs) = (root(attachments, index), root(attachments, other));
            attachments[mine].junction = theirs;
            attachments[theirs].is_grounded |= attachments[mine].is_grounded;
        }
    }
    for index in 0..attachments.len() {
        let junction = root(attachments, index);
        (attachments[index].junction, attachments[index].is_grounded) = (junction, attachments[junction].is_grounded);
    }
}
