//! Stores the knots, hinges and slides, and readies them for each step.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::objects::ObjectStore;
use crate::math::Vec2;
use crate::scene::AttachmentId;
use crate::sim::dynamics::{Attached, Attachment, Draw, Node, Object, ObjectId, Site, Store};
use crate::sim::error::SimError;
use crate::sim::event::{BreakCause, Event};
use crate::sim::tolerance::{JOINT_GIVE, ON_SURFACE, Scale};

/// The player's hold on a rope is an attachment like any other, under this id, which no caller sees.
pub const PLAYER_HOLD: AttachmentId = AttachmentId::new(u32::MAX);

/// A slide keeps its own ends from colliding for this many links on either side, since it moves during a step.
const SLIDE_MARGIN: usize = 1;

/// A stretch of rope is straight if no node is further than this share of its length from the line between its ends.
const STRAIGHT: f64 = 1e-3;
/// The middle of a stretch that is made to buckle starts sideways at this many of its lengths a second.
const BUCKLE_RATE: f64 = 0.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Attachments {
    /// Broken or not, oldest first.
    pub list: Store<Attachment>,
    /// An attachment has come or gone since the junctions were found.
    pub(super) junctions_are_stale: bool,
}

impl Attachments {
    pub fn get(&self, id: AttachmentId) -> Result<&Attachment, SimError> {
        self.list.find(id).filter(|_| id != PLAYER_HOLD).ok_or(SimError::NoSuchAttachment(id))
    }

    /// Puts an attachment's ropes through its eyes, and starts drawing its ends together.
    pub(super) fn join_ends(&mut self, objects: &mut ObjectStore, id: AttachmentId, take_up_slack: bool, scale: Scale) {
        let Some(&attachment) = self.list.find(id) else { return };
        for (end, site) in attachment.ends.into_iter().enumerate() {
            let other = objects.position_of(&attachment, 1 - end);
            if let Some(object) = site.object().and_then(|object| objects.get_mut(object)) {
                object.state.disturb();
            }
            if let Site::Slide { rope, along } = site
                && let Some(rope) = objects.ropes.find_mut(rope).filter(|rope| rope.find_eye(id, end).is_none())
            {
                let place = rope.thread(id, end, along);
                if take_up_slack {
                    rope.take_up_slack(place, other);
                    rope.measure_links();
                }
            }
        }
        let gap = objects.position_of(&attachment, 1) - objects.position_of(&attachment, 0);
        if let Some(attachment) = self.list.find_mut(id) {
            let is_apart = gap.length() > scale.px(ON_SURFACE);
            attachment.draw = if is_apart { Draw::from_rest(gap) } else { Draw::default() };
        }
        if let [Site::Node(a), Site::Node(b)] = attachment.ends
            && let Some(rope) = objects.ropes.find_mut(a.rope).filter(|_| a.rope == b.rope)
        {
            buckle_if_straight(&mut rope.nodes[a.node.min(b.node)..=a.node.max(b.node)]);
        }
        self.junctions_are_stale = true;
    }

    /// Parts an attachment, and keeps it as broken.
    pub(super) fn part(&mut self, objects: &mut ObjectStore, id: AttachmentId) {
        if let Some(index) = self.list.place_of(id).filter(|&index| self.list[index].intact) {
            objects.with(&mut self.list).part(index);
        }
        self.junctions_are_stale = true;
    }

    pub fn remove(&mut self, objects: &mut ObjectStore, id: AttachmentId) {
        self.remove_each(objects, &[id]);
    }

    /// Removes some attachments, which are given in order, and keeps each object's list of ends true to the rest.
    fn remove_each(&mut self, objects: &mut ObjectStore, ids: &[AttachmentId]) {
        let places: Vec<_> = ids.iter().filter_map(|&id| self.list.place_of(id)).collect();
        for &id in ids.iter().rev() {
            self.part(objects, id);
            self.list.remove(id);
        }
        if !places.is_empty() {
            let renumber =
                |end: &mut Attached| places.binary_search(&end.attachment).map_err(|gone| end.attachment -= gone);
            objects.iter_mut().for_each(|object| object.state.inputs.attached.retain_mut(|end| renumber(end).is_err()));
        }
    }

    /// Removes the attachments of a rope or a body that is about to be removed.
    pub fn remove_all_on(&mut self, objects: &mut ObjectStore, object: ObjectId) {
        let ids: Vec<_> = self.list.iter().filter(|it| it.is_on(object)).map(|attachment| attachment.id).collect();
        self.remove_each(objects, &ids);
    }

    /// Returns an object's rig: the objects that are attached to it, directly or not. Moves the rig's fixed points.
    pub fn shift_fixed_ends_of_rig(&mut self, object: ObjectId, offset: Vec2) -> BTreeSet<ObjectId> {
        let rig = self.rig_of(object);
        for attachment in self.list.iter_mut().filter(|attachment| attachment.intact) {
            if let [Site::World(at), other] | [other, Site::World(at)] = &mut attachment.ends
                && other.object().is_some_and(|object| rig.contains(&object))
            {
                *at += offset;
            }
        }
        rig
    }

    /// An object, and all that is attached to it directly or through others.
    pub fn rig_of(&self, object: ObjectId) -> BTreeSet<ObjectId> {
        let intact = self.list.iter().filter(|attachment| attachment.intact);
        let pairs = intact.filter_map(|attachment| attachment.ends[0].object().zip(attachment.ends[1].object()));
        let mut edges: Vec<_> = pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        edges.sort_unstable();
        let (mut rig, mut waiting) = (BTreeSet::from([object]), vec![object]);
        while let Some(next) = waiting.pop() {
            let its_edges =
                edges[edges.partition_point(|edge| edge.0 < next)..].iter().take_while(|edge| edge.0 == next);
            waiting.extend(its_edges.map(|edge| edge.1).filter(|&other| rig.insert(other)));
        }
        rig
    }

    /// Before a step: lists the attached ends on each rope and body. Ends that have been put apart, as by a
    /// teleport, are drawn together afresh.
    pub(super) fn prepare(&mut self, objects: &mut ObjectStore, time: f64, scale: Scale, events: &mut Vec<Event>) {
        if self.list.is_empty() && !self.junctions_are_stale {
            return;
        }
        self.release_torn_slides(objects, time, events);
        if std::mem::take(&mut self.junctions_are_stale) {
            find_junctions(&mut self.list);
        }
        let give = scale.px(JOINT_GIVE);
        for object in objects.iter_mut() {
            object.state.inputs.attached.clear();
            object.state.path.eyes.iter_mut().for_each(|eye| eye.step_start = eye.at);
        }
        let mut all = objects.with(&mut self.list);
        for index in 0..all.attachments.len() {
            if !all.attachments[index].intact {
                continue;
            }
            let [a, b] = all.positions_of(index);
            let has_jumped = all.attachments[index].draw.offset.distance(b - a) > give;
            if has_jumped {
                all.attachments[index].draw = Draw::from_rest(b - a);
            }
            for (end, object) in all.ends_of(index).into_iter().enumerate() {
                let Some(object) = object else { continue };
                let mut attached = seen_from(all.get(object), &all.attachments[index], index, end);
                if attached.extent > 0.0 && all.is_tied_outside(index) {
                    attached.extent = 0.0;
                }
                all.get_mut(object).state.inputs.attached.push(attached);
            }
        }
        for object in objects.iter_mut() {
            object
                .state
                .inputs
                .attached
                .sort_unstable_by_key(|attached| (attached.nodes, attached.attachment, attached.end));
        }
    }

    /// After a step that ended at `time`, and whose events start at `earlier`.
    pub(super) fn finish(&mut self, objects: &mut ObjectStore, time: f64, events: &mut Vec<Event>, earlier: usize) {
        if !self.list.is_empty() {
            self.release_torn_slides(objects, time, events);
            self.junctions_are_stale |= events[earlier..].iter().any(|event| matches!(event, Event::Broke { .. }));
            events.retain(|event| !matches!(event, Event::Broke { attachment: PLAYER_HOLD, .. }));
        }
    }

    /// Takes off each slide whose own link has torn.
    fn release_torn_slides(&mut self, objects: &mut ObjectStore, time: f64, events: &mut Vec<Event>) {
        let mut objects = objects.with(&mut self.list);
        for place in 0..objects.ropes.len() {
            while let rope = &objects.ropes[place]
                && let Some(eye) = rope.state.path.eyes.iter().find(|eye| !rope.is_linked(eye.link))
                && let Ok(index) = objects.attachments.binary_search_by_key(&eye.attachment, |attachment| attachment.id)
            {
                objects.break_attachment(index, BreakCause::CameOff, time, events);
                self.junctions_are_stale = true;
            }
        }
    }
}

/// Gives a straight stretch of rope a small speed to one side. A knot that draws its two ends together would
/// otherwise only compress it, since nothing says to which side it should buckle.
fn buckle_if_straight(nodes: &mut [Node]) {
    let last = nodes.len() - 1;
    let (from, to) = (nodes[0].at, nodes[last].at);
    let off_line = |at: Vec2| at.nearest_on(from, to).0.distance(at);
    if nodes.iter().all(|node| off_line(node.at) <= STRAIGHT * from.distance(to)) {
        for (index, node) in nodes.iter_mut().enumerate() {
            let share = index as f64 / (last as f64).max(1.0);
            node.velocity += (to - from).perp() * (BUCKLE_RATE * 4.0 * share * (1.0 - share));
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
        if !intact {
            continue;
        }
        for end in ends {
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
