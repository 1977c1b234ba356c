//! Completes a space that was read from bytes, and checks the invariants that a step relies on.

use super::attachments::PLAYER_HOLD;
use super::storage::Space;
use crate::scene::limits::{GRAVITY_SCALE, MASS, MAX_CORNERS, MAX_NODES, RELATIVE_DENSITY, SHARE};
use crate::sim::dynamics::{
    Attachment, Bend, Body, BodyId, BodyShape, Eye, Holder, Identified, Object, Rope, Seat, Site, Store, TURN,
};
use crate::sim::error::SimError;

/// No count of steps or nodes comes near this, and adding to one below it cannot overflow.
const MAX_COUNT: u64 = 1 << 53;
/// Far more than the head link of a spool is ever out by, in whole links.
const MAX_HEAD_LINK: f64 = 1e6;
/// Far more than a link is ever wound round one corner, in radians.
const MAX_WINDING: f64 = 1e4;

/// Whether a store is in order, and its ids are below the next one to be given out.
fn is_numbered<T: Identified>(store: &Store<T>, is_below_next: impl Fn(T::Id) -> bool) -> bool {
    store.is_in_order() && store.iter().all(|item| is_below_next(item.id()))
}

impl Space {
    /// Rebuilds the fields that are not saved. `Err` names the part that does not fit the rest.
    pub fn finish_loading(&mut self) -> Result<(), &'static str> {
        let require = |holds: bool, part| if holds { Ok(()) } else { Err(part) };
        let shared = self.physics;
        self.objects.ropes.iter_mut().for_each(|rope| rope.take_tuning(&shared));
        self.objects.bodies.iter_mut().for_each(|body| body.take_tuning(&shared));
        self.objects.node_count = self.objects.ropes.iter().map(|rope| rope.nodes.len()).sum();

        require(shared.validate().is_ok() && self.level.down.abs() == 1.0, "the tuning")?;
        require((self.clock.epoch.1..MAX_COUNT).contains(&self.clock.steps), "the clock")?;
        require(self.ids_are_in_order(), "the numbering")?;
        require(self.level.obstacles.finish_loading() && self.level.soft.finish_loading(), "an obstacle")?;
        require(
            self.objects.node_count <= MAX_NODES && self.objects.ropes.iter().all(|rope| self.rope_fits(rope)),
            "a rope",
        )?;
        require(self.inputs.are_valid(), "a force")?;
        require(self.objects.bodies.iter().all(body_fits), "a body")?;
        require(self.objects.iter().all(solver_state_fits), "the solver's state")?;
        require(self.index_holders().is_ok(), "a hold")?;
        for rope in self.objects.ropes.iter_mut() {
            rope.take_mounts(&self.objects.anchors);
            rope.lay_springs();
        }
        require(
            self.inputs.leads.iter().all(|&(object, pull)| self.objects.has_seat(Seat { object, node: pull.node })),
            "a pull",
        )?;
        // Each object's attached ends are listed afresh in every step, unless there are no attachments.
        let is_relisted = self.attachments.junctions_are_stale || !self.attachments.list.is_empty();
        require(
            is_relisted || self.objects.iter().all(|object| object.state().inputs.attached.is_empty()),
            "an attachment",
        )?;
        require(self.attachments.list.iter().all(|attachment| self.attachment_fits(attachment)), "an attachment")
    }

    /// Lists each holder on its rope, and fails if its node is missing.
    fn index_holders(&mut self) -> Result<(), SimError> {
        let anchors = self.objects.anchors.iter().filter_map(|anchor| Some((Holder::Anchor(anchor.id), anchor.holds?)));
        let bodies = self.objects.bodies.iter().filter_map(|body| Some((Holder::Body(body.id), body.holds?)));
        for (holder, node) in anchors.chain(bodies).collect::<Vec<_>>() {
            self.objects.rope_with(node)?.holders.insert(holder);
        }
        Ok(())
    }

    fn ids_are_in_order(&self) -> bool {
        let next = self.next_ids;
        is_numbered(&self.objects.ropes, |id| id.get() < next.rope)
            && is_numbered(&self.objects.anchors, |id| id.get() < next.anchor)
            && is_numbered(self.level.obstacles.list(), |id| id.get() < next.obstacle)
            && is_numbered(self.level.soft.list(), |id| {
                id.get() < next.obstacle && self.level.obstacles.list().find(id).is_none()
            })
            && is_numbered(self.level.zones.list(), |id| id.get() < next.zone)
            && is_numbered(&self.attachments.list, |id| id.get() < next.attachment || id == PLAYER_HOLD)
            && is_numbered(&self.objects.bodies, |id| match id {
                BodyId::Weight(id) => id.get() < next.weight,
                BodyId::Rigid(id) => id.get() < next.rigid_body,
                BodyId::Player => true,
            })
    }

    fn rope_fits(&self, rope: &Rope) -> bool {
        let (state, spool, links) = (&rope.state, rope.spool, rope.links.len());
        let bend_fits = |bend: &Bend| bend.link < links && bend.turn.angle.abs() <= MAX_WINDING;
        let eye_fits = |(place, eye): (usize, &Eye)| {
            let site =
                self.attachments.list.find(eye.attachment).filter(|it| it.intact).and_then(|it| it.ends.get(eye.end));
            eye.link < links
                && matches!(site, Some(&Site::Slide { rope: on, .. }) if on == rope.id)
                && rope.find_eye(eye.attachment, eye.end) == Some(place)
        };
        rope.nodes.len() == links + 1
            && rope.rest_shape.is_valid()
            && (0.0..MAX_HEAD_LINK).contains(&state.path.slipped)
            && rope.physics.validate().is_ok()
            && self.check_solver_of(rope.id, rope.physics.solver).is_ok()
            && rope.loads.values().all(|load| load.is_valid())
            && [rope.reel.scale, rope.reel.scale_before].iter().all(|&scale| scale > 0.0)
            && [spool.share, spool.share_before].iter().all(|&share| share > 0.0 && share < MAX_HEAD_LINK)
            && (links > 0 || !rope.has_odd_head_link())
            && [spool.paid_out, spool.just_paid_out].iter().all(|by| by.0.unsigned_abs() <= MAX_NODES)
            && state.path.folds.iter().all(|fold| fold.link < links)
            && (state.path.bends.is_sorted_by_key(|bend| bend.link) && state.path.bends.iter().all(bend_fits))
            && (state.path.eyes.is_sorted_by_key(|eye| eye.link) && state.path.eyes.iter().enumerate().all(eye_fits))
    }

    fn attachment_fits(&self, attachment: &Attachment) -> bool {
        let linked_rope = |id| self.objects.rope(id).ok().filter(|rope| !rope.links.is_empty());
        let end_fits = |(end, &site): (usize, &Site)| match site {
            Site::World(_) => true,
            Site::Node(node) => self.objects.has_seat(node.into()),
            Site::Body { body, .. } => self.objects.body(body).is_some(),
            Site::Grasp(grasp) => linked_rope(grasp.rope).is_some() && grasp.from_tail.iter().all(|&span| span >= 0.0),
            Site::Slide { rope, along } => linked_rope(rope).is_some_and(|rope| {
                SHARE.contains(&along) && rope.find_eye(attachment.id, end).is_some() == attachment.intact
            }),
        };
        (attachment.friction >= 0.0 && attachment.draw.speed >= 0.0)
            && (attachment.hinge.damping >= 0.0 && attachment.hinge.limits.is_none_or(|(low, high)| low <= high))
            && (self.attachments.junctions_are_stale || attachment.junction < self.attachments.list.len())
            && attachment.ends.iter().enumerate().all(end_fits)
    }
}

fn body_fits(body: &Body) -> bool {
    let shape_fits = match (&body.shape, body.id) {
        (BodyShape::Circle { radius }, BodyId::Weight(_)) => *radius >= 0.0,
        (BodyShape::Box { size, friction }, BodyId::Player) => size.x > 0.0 && size.y > 0.0 && *friction >= 0.0,
        (BodyShape::Rigid(rigid), BodyId::Rigid(_)) => {
            rigid.shape.validate().is_ok() && (1..=MAX_CORNERS).contains(&rigid.corners.len()) && rigid.gyration > 0.0
        }
        _ => false,
    };
    let (state, turn) = (&body.state, body.couplings[TURN]);
    shape_fits
        && (body.rigid().is_none() || body.holds.is_none())
        && (body.rigid().is_some() || (turn.handed, turn.expected, turn.late, turn.lag) == Default::default())
        && (0.0..=*MASS.end()).contains(&body.mass)
        && GRAVITY_SCALE.contains(&body.buoyancy.gravity_scale)
        && RELATIVE_DENSITY.contains(&body.buoyancy.relative_density)
        && body.physics.air_friction >= 0.0
        && state.bulk.extent.is_some() == body.rigid().is_some()
        && (state.path.bends.is_empty() && state.path.folds.is_empty() && state.path.eyes.is_empty())
}

fn solver_state_fits(object: Object) -> bool {
    let state = object.state();
    let held = state.inputs.pins.iter().map(|pin| pin.node).chain(state.inputs.pulls.iter().map(|pull| pull.node));
    let carrying =
        state.bulk.drags.iter().map(|&(node, _)| node).chain(state.bulk.box_collider.map(|collider| collider.node));
    let forced = state.inputs.forces.iter().map(|&(node, _)| node);
    held.chain(carrying).chain(forced).all(|node| node < object.nodes().len())
        && [0, object.nodes().len()].contains(&state.inputs.ambient.len())
        && state.inputs.ambient.iter().all(|ambient| ambient.drag >= 0.0 && ambient.spring_drag >= 0.0)
        && state.bulk.extra_weights.len() <= object.nodes().len()
        && state.inputs.attached.iter().all(|attached| attached.end < 2)
        && state.bulk.box_collider.is_none_or(|collider| collider.friction >= 0.0)
        && object.nodes().iter().all(|node| node.mass >= 0.0 && node.radius >= 0.0 && SHARE.contains(&node.free))
}
