//! Joins the ends that a scene or a game names, and cuts them apart.

use super::attachments::PLAYER_HOLD;
use super::storage::Space;
use crate::params::Solver;
use crate::scene::{self, AttachmentId, End, RigidBodyId, RopeId, needs_implicit};
use crate::sim::dynamics::{Attachment, BodyId, ObjectId, Site, TURN};
use crate::sim::error::SimError;
use crate::sim::event::{BreakCause, Event};
use crate::sim::saved::Hinge;
use crate::sim::tolerance::Scale;

/// A number too large for an id names nothing.
pub fn id_number(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

impl Space {
    /// Adds a valid attachment under an id that has not been used. It joins `ends`, and not the ends of `listed`.
    ///
    /// With `take_up_slack`, for ropes that have only just been laid out, a slack link is led through its eye.
    pub fn insert_attachment(
        &mut self,
        id: AttachmentId,
        listed: &scene::Attachment,
        ends: [Site; 2],
        take_up_slack: bool,
    ) {
        let &scene::Attachment { break_force, friction, limits, damping, .. } = listed;
        let [a, b] = ends.map(|end| {
            let Site::Body { body: BodyId::Rigid(id), .. } = end else { return 0.0 };
            self.objects.rigid_body(id).map_or(0.0, |(body, rigid)| rigid.angle(body.nodes[TURN].at).to_degrees())
        });
        let hinge = if listed.is_hinge() { Hinge { start_angle: b - a, limits, damping } } else { Hinge::default() };
        self.attachments.list.insert(Attachment { break_force, friction, hinge, ..Attachment::new(id, ends) });
        self.next_ids.attachment = self.next_ids.attachment.max(id.get().saturating_add(1));
        self.attachments.join_ends(&mut self.objects, id, take_up_slack, Scale::of(&self.physics));
    }

    /// Looks up the node, body or rope that an end names, and refuses a rope that cannot take attachments.
    pub fn site(&self, end: End) -> Result<Site, SimError> {
        let rope_named = |number| {
            let rope = self.objects.rope(RopeId::new(id_number(number)))?;
            needs_implicit("attachments", rope.physics.solver).map(|()| rope).map_err(SimError::from)
        };
        match end {
            End::World { at } => Ok(Site::World(at)),
            End::Body { body, at } => {
                let id = RigidBodyId::new(id_number(body));
                self.objects.rigid_body(id).map(|_| Site::Body { body: BodyId::Rigid(id), at })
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

    /// Parts an attachment that is still intact, and reports it as broken.
    pub fn cut_attachment(&mut self, id: AttachmentId) -> Result<(), SimError> {
        let attachment = self.attachments.get(id)?;
        if attachment.intact {
            let (at, time) = (self.objects.position_of(attachment, 0), self.time());
            self.events.push(Event::Broke { attachment: id, at, time, cause: BreakCause::Cut });
            self.attachments.part(&mut self.objects, id);
        }
        Ok(())
    }

    /// Refuses any solver but `Implicit` for a rope that has attachments, or shares its world with bodies that turn.
    pub fn check_solver_of(&self, rope: RopeId, solver: Solver) -> Result<(), SimError> {
        self.objects.check_solver(solver)?;
        let is_rigged = || {
            self.attachments.list.iter().any(|it| it.intact && it.id != PLAYER_HOLD && it.is_on(ObjectId::Rope(rope)))
        };
        needs_implicit("attachments", solver).or_else(|fault| if is_rigged() { Err(fault.into()) } else { Ok(()) })
    }
}
