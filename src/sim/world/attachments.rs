//! The calls that add, remove and read attachments.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{self, AttachmentId, End, MAX_ATTACHMENTS};
use crate::sim::dynamics::{Attachment, BodyId, Eye, Rope, Site};
use crate::sim::error::{SimError, check_room};
use crate::sim::space::PLAYER_HOLD;

/// An attachment after the latest step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttachmentState {
    /// Its id.
    pub id: AttachmentId,
    /// One end. A slide's `along` is where it now is, or where it came off.
    pub a: End,
    /// The other end.
    pub b: End,
    /// Where each end is. The two are apart only while they are drawn together, or once it has broken.
    pub positions: [Vec2; 2],
    /// Where to draw each end.
    pub points: [Vec2; 2],
    /// Its force on end `b`, in N. End `a` feels the opposite.
    pub force: Vec2,
    /// False once it has broken or come off.
    pub intact: bool,
}

impl World {
    /// Joins two ends, which name ropes and bodies by the numbers of their ids. Ends that are apart are drawn
    /// together gently. Any rope that it names must use the `Implicit` solver.
    ///
    /// ```
    /// use ropelab::{Attachment, End, Physics, Rope, World};
    ///
    /// let mut world = World::empty(&Physics::default())?;
    /// let rope = world.add_rope(&Rope::along([(0.0, 0.0), (0.0, 20.0), (0.0, 40.0)]))?;
    /// let knot = world.add_attachment(&Attachment::new(End::world((0.0, 0.0)), End::node(rope.node(0))))?;
    /// world.step()?;
    /// assert!(world.attachment(knot)?.force.y < 0.0); // It holds the rope up.
    /// # Ok::<(), ropelab::SimError>(())
    /// ```
    pub fn add_attachment(&mut self, attachment: &scene::Attachment) -> Result<AttachmentId, SimError> {
        attachment.validate().map_err(|fault| fault.under("attachment"))?;
        check_room("attachments", self.space.attachments.list.len(), MAX_ATTACHMENTS)?;
        let id = AttachmentId::new(self.space.next_ids.attachment);
        self.space.insert_attachment(
            id,
            attachment,
            [self.space.site(attachment.a)?, self.space.site(attachment.b)?],
            false,
        );
        Ok(id)
    }

    /// Parts an attachment, with no event, and forgets it. Removing a rope or a body removes its attachments too.
    pub fn remove_attachment(&mut self, attachment: AttachmentId) -> Result<(), SimError> {
        self.space.attachments.get(attachment)?;
        self.space.attachments.remove(&mut self.space.objects, attachment);
        Ok(())
    }

    /// One attachment. One that has broken stays until it is removed.
    pub fn attachment(&self, attachment: AttachmentId) -> Result<AttachmentState, SimError> {
        Ok(self.attachment_state(self.space.attachments.get(attachment)?))
    }

    /// Every attachment, oldest first.
    pub fn attachments(&self) -> impl Iterator<Item = AttachmentState> + Clone {
        self.space
            .attachments
            .list
            .iter()
            .filter(|attachment| attachment.id != PLAYER_HOLD)
            .map(|attachment| self.attachment_state(attachment))
    }

    fn attachment_state(&self, attachment: &Attachment) -> AttachmentState {
        let positions = [0, 1].map(|end| self.space.objects.position_of(attachment, end));
        let [a, b] = [0, 1].map(|end| match attachment.ends[end] {
            Site::Node(node) => End::Node { rope: node.rope.get() as usize, node: node.node },
            Site::Body { body: BodyId::Rigid(body), at } => End::Body { body: body.get() as usize, at },
            Site::World(_) | Site::Body { .. } | Site::Grasp(_) => End::World { at: positions[end] },
            Site::Slide { rope, along } => {
                let along = self.eye_of(attachment, end).map_or(along, |(rope, place)| rope.along_of(place));
                End::Slide { rope: rope.get() as usize, along }
            }
        });
        let points = [0, 1].map(|end| self.point_of(attachment, end).unwrap_or(positions[end]));
        let force = attachment.force / self.physics().pixels_per_metre;
        AttachmentState { id: attachment.id, a, b, positions, points, force, intact: attachment.intact }
    }

    /// The rope of an end that slides, and its eye's place there.
    fn eye_of(&self, attachment: &Attachment, end: usize) -> Option<(&Rope, usize)> {
        let rope = self.space.objects.get(attachment.ends[end].object()?)?.as_rope()?;
        Some((rope, rope.find_eye(attachment.id, end)?))
    }

    /// Where to draw an eye.
    pub(super) fn eye_point(&self, eye: &Eye) -> Vec2 {
        eye.step_start.lerp(eye.at, self.blend())
    }

    /// Where to draw an end that moves.
    fn point_of(&self, attachment: &Attachment, end: usize) -> Option<Vec2> {
        match attachment.ends[end] {
            Site::World(_) => None,
            Site::Node(node) => Some(self.rope(node.rope).ok()?.point(node.node)),
            Site::Body { body: BodyId::Rigid(body), at } => {
                let body = self.rigid_body(body).ok()?;
                Some(body.point + at.rotated(Vec2::from_degrees(body.drawn_angle)))
            }
            Site::Body { .. } | Site::Grasp(_) => None,
            Site::Slide { .. } => {
                self.eye_of(attachment, end).map(|(rope, place)| self.eye_point(&rope.state.path.eyes[place]))
            }
        }
    }
}
