//! Finds the ends of attachments, parts them, and says which attached objects pass through each other.

use super::id::ObjectId;
use super::node::Node;
use super::object::{Object, Objects};
use super::rigging::{Attached, Attachment, Draw, Site};
use crate::math::Vec2;
use crate::sim::event::{BreakCause, Event};
use crate::sim::tolerance::{JOINT_GIVE, SHORT_LINK, Scale};

/// Two ropes that leave one point overlap for up to this many times their joint thickness.
const OVERLAP: f64 = 1.6;

impl Attachment {
    /// The position of one end, given the rope or body of that end.
    pub fn position(&self, end: usize, object: Option<Object>) -> Vec2 {
        match (self.ends[end], object) {
            (Site::World(at), _) => at,
            (Site::Node(node), Some(Object::Rope(rope))) => rope.nodes[node.node].at,
            (Site::Body { at, .. }, Some(Object::Body(body))) => body.centre().at + body.arm(at),
            (Site::Slide { along, .. }, Some(Object::Rope(rope))) => match rope.find_eye(self.id, end) {
                Some(place) => rope.state.path.eyes[place].at,
                None => rope.nodes[rope.node_along(along)].at,
            },
            (Site::Grasp(grasp), Some(Object::Rope(rope))) => {
                let (link, share) = grasp.place(rope, 0.0);
                rope.nodes[link].at.lerp(rope.nodes[link + 1].at, share)
            }
            _ => Vec2::ZERO,
        }
    }
}

impl Objects<'_> {
    pub fn index_of(&self, id: ObjectId) -> Option<usize> {
        match id {
            ObjectId::Rope(id) => self.ropes.binary_search_by_key(&id, |rope| rope.id).ok(),
            ObjectId::Body(id) => Some(self.ropes.len() + self.bodies.binary_search_by_key(&id, |body| body.id).ok()?),
        }
    }

    /// The object at each end of an attachment.
    pub fn ends_of(&self, attachment: usize) -> [Option<usize>; 2] {
        self.attachments[attachment].ends.map(|end| self.index_of(end.object()?))
    }

    /// Where each end of an attachment is.
    pub fn positions_of(&self, attachment: usize) -> [Vec2; 2] {
        let objects = self.ends_of(attachment);
        [0, 1].map(|end| self.attachments[attachment].position(end, objects[end].map(|object| self.get(object))))
    }

    /// Whether an attachment ties a node to the surface of a body, and its rope lies outside that body. Such a rope
    /// meets the body as any other does, and so can be wound on it.
    pub fn is_tied_outside(&self, attachment: usize) -> bool {
        let ([Site::Node(node), Site::Body { at, .. }] | [Site::Body { at, .. }, Site::Node(node)]) =
            self.attachments[attachment].ends
        else {
            return false;
        };
        let ends = self.ends_of(attachment).map(|end| end.map(|object| self.get(object)));
        let ([Some(Object::Rope(rope)), Some(Object::Body(body))]
        | [Some(Object::Body(body)), Some(Object::Rope(rope))]) = ends
        else {
            return false;
        };
        let Some(rigid) = body.rigid() else { return false };
        let (slack, frame) = (Scale::of(&rope.physics).px(JOINT_GIVE), rigid.frame(body.nodes.map(|node| node.at)));
        let is_inside = |node: &Node| rigid.contains((node.at - frame.centre).rotated(frame.axis.flipped()), slack);
        !rigid.contains(at - rigid.centroid, slack)
            && ![node.node.wrapping_sub(1), node.node + 1]
                .iter()
                .filter_map(|&next| rope.nodes.get(next))
                .any(is_inside)
    }

    /// Parts an attachment, and reports it.
    pub fn break_attachment(&mut self, attachment: usize, cause: BreakCause, time: f64, events: &mut Vec<Event>) {
        let [at, _] = self.positions_of(attachment);
        events.push(Event::Broke { attachment: self.attachments[attachment].id, at, time, cause });
        self.part(attachment);
    }

    /// Parts an attachment, and reports no event. A body then passes through its rope until the two are clear.
    pub fn part(&mut self, index: usize) {
        let objects = self.ends_of(index);
        let attachment = &mut self.attachments[index];
        (attachment.intact, attachment.force, attachment.draw) = (false, Vec2::ZERO, Draw::default());
        for (end, object) in objects.into_iter().enumerate() {
            let (Some(object), id) = (object, self.attachments[index].id) else { continue };
            self.get_mut(object).state.disturb();
            let other_rope = objects[1 - end].and_then(|other| self.ropes.get(other)).map(|rope| rope.id);
            if let Some(body) = object.checked_sub(self.ropes.len()) {
                self.bodies[body].ignores = other_rope.or(self.bodies[body].ignores);
            } else if let Site::Slide { along, .. } = &mut self.attachments[index].ends[end]
                && let Some(place) = self.ropes[object].find_eye(id, end)
            {
                *along = self.ropes[object].along_of(place);
                self.ropes[object].unthread(place);
            }
        }
    }
}

/// A node, a link or a whole body, by its first and last node.
pub type Part<'a> = (Object<'a>, [usize; 2]);

impl<'a> Object<'a> {
    /// Whether an attachment holds a node to a fixed point. Like an anchor, the point may be in a wall or an obstacle.
    #[inline]
    pub fn is_grounded(self, node: usize) -> bool {
        !self.state().inputs.attached.is_empty() && self.attached_at(node).any(|attached| attached.is_grounded)
    }

    /// The ends that are on a node, and do not slide.
    pub fn attached_at(self, node: usize) -> impl Iterator<Item = &'a Attached> {
        let all = &self.state().inputs.attached;
        let later = &all[all.partition_point(|attached| attached.nodes < [node; 2])..];
        later.iter().take_while(move |attached| attached.nodes == [node; 2])
    }
}

/// Whether two parts are so close to a point at which they are attached that they must pass through each other.
/// `thickness` is the sum of their radii. All of a body counts, and so does as much rope as could lie within it.
#[inline]
pub fn meet_at_a_joint(one: Part, other: Part, thickness: f64) -> bool {
    let [mine, theirs] = [one, other].map(|(object, _)| &object.state().inputs.attached);
    if mine.is_empty() || theirs.is_empty() {
        return false;
    }
    let shortest = Scale::of(one.0.physics()).px(SHORT_LINK);
    let distance = |(object, [first, last]): Part, attached: &Attached| {
        let [from, to] = if last < attached.nodes[0] { [last, attached.nodes[0]] } else { [attached.nodes[1], first] };
        let head =
            object.as_rope().filter(|_| from == 0).map_or(1.0, |rope| rope.spool.share.min(rope.spool.share_before));
        let links = if to > from { (to - from - 1) as f64 + head } else { 0.0 };
        links * object.rest_at(1.0).max(shortest) - attached.extent
    };
    mine.iter().any(|near| {
        let room = OVERLAP * thickness - distance(one, near);
        let is_near = |far: &Attached| {
            let is_itself = (far.attachment, far.end) == (near.attachment, near.end);
            far.junction == near.junction && !is_itself && distance(other, far) <= room
        };
        (room >= 0.0 || other.0.as_rope().is_none()) && theirs.iter().any(is_near)
    })
}
