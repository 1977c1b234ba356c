//! Anchors and bodies that hold nodes, and the mass that each node carries as a result.

use std::collections::BTreeMap;

use super::objects::ObjectStore;
use crate::math::Vec2;
use crate::params::Solver;
use crate::scene::{AnchorId, NodeId, RopeId, WeightId};
use crate::sim::dynamics::{BodyId, BodyKind, Holder, Inherited, Node, ObjectMut, Rope, Seat, SolverState};
use crate::sim::error::SimError;
use crate::sim::tolerance::Scale;

impl ObjectStore {
    pub fn held_by(&self, holder: Holder) -> Option<NodeId> {
        match holder {
            Holder::Anchor(id) => self.anchors.find(id)?.holds,
            Holder::Body(id) => self.bodies.find(id)?.holds,
        }
    }

    /// Returns the node that was held before.
    fn replace_hold(&mut self, holder: Holder, node: Option<NodeId>) -> Option<NodeId> {
        match holder {
            Holder::Anchor(id) => std::mem::replace(&mut self.anchors.find_mut(id)?.holds, node),
            Holder::Body(id) => std::mem::replace(&mut self.bodies.find_mut(id)?.holds, node),
        }
    }

    /// The holders of a rope, each with the number of its node: anchors first, and then bodies.
    pub fn holders_of(&self, rope: &Rope) -> impl Iterator<Item = (Holder, usize)> {
        rope.holders.iter().filter_map(|&holder| Some((holder, self.held_by(holder)?.node)))
    }

    /// Attaches an anchor or a body that holds nothing to a node. A dynamic body is then carried by that node.
    pub fn attach(&mut self, holder: Holder, node: NodeId) -> Result<(), SimError> {
        let rope = self.rope_with(node)?;
        rope.state.disturb();
        rope.holders.insert(holder);
        self.replace_hold(holder, Some(node));
        if let Holder::Body(body) = holder
            && let Some(body) = self.bodies.find_mut(body).filter(|body| body.kind != BodyKind::Kinematic)
            && let Some(rope) = self.ropes.find_mut(node.rope)
        {
            (body.kind, body.state) = (BodyKind::Carried, SolverState::default());
            // Weighing the whole rope waits for the step, so that hanging many weights takes linear time.
            let carrier = &mut rope.nodes[node.node];
            (carrier.mass, carrier.radius) = (carrier.mass + body.mass, carrier.radius.max(body.radius()));
        }
        self.unweighed.push(node.rope);
        Ok(())
    }

    /// Detaches an anchor or a body from its node, and returns that node.
    ///
    /// A carried body goes on from there with the node's velocity, and passes through the rope until it is clear.
    pub fn detach(&mut self, holder: Holder) -> Option<NodeId> {
        let held = self.replace_hold(holder, None)?;
        let rope = self.ropes.find_mut(held.rope)?;
        rope.holders.remove(&holder);
        if let (Holder::Anchor(anchor), 0) = (holder, held.node) {
            rope.last_root = self.anchors.find(anchor).map_or(rope.last_root, |anchor| anchor.mount);
        }
        rope.state.disturb();
        if let Holder::Body(body) = holder
            && let Some(body) = self.bodies.find_mut(body).filter(|body| body.kind == BodyKind::Carried)
        {
            let node = rope.nodes[held.node];
            body.restart(Node { step_start: node.step_start, ..Node::new(node.at, node.velocity) });
            body.ignores = Some(held.rope);
        }
        self.unweighed.push(held.rope);
        Some(held)
    }

    /// Brings the masses up to date on each rope that has gained or lost a body.
    pub fn weigh_changed_ropes(&mut self) {
        let mut changed = std::mem::take(&mut self.unweighed);
        changed.sort_unstable();
        changed.dedup();
        changed.drain(..).for_each(|rope| self.weigh_rope(rope));
        self.unweighed = changed;
    }

    pub fn weigh_all_ropes(&mut self) {
        self.unweighed.clear();
        (0..self.ropes.len()).for_each(|place| self.weigh_rope(self.ropes[place].id));
    }

    /// Sets the mass and radius of each node of a rope: its own, its share of the loads, and the bodies that it carries.
    /// The rope's springs follow from those.
    pub fn weigh_rope(&mut self, id: RopeId) {
        let Some(rope) = self.ropes.find_mut(id) else { return };
        for i in 0..rope.nodes.len() {
            (rope.nodes[i].mass, rope.nodes[i].radius) = (rope.own_mass(i), rope.own_radius(i));
        }
        let (physics, bulk) = (&rope.physics, &mut rope.state.bulk);
        let is_implicit = physics.solver.is_implicit();
        bulk.has_uneven_drag = is_implicit && !physics.curves.air_friction.is_even();
        bulk.follows_root =
            physics.solver != Solver::Portable && (physics.inherit_motion > 0.0 || physics.teleport_distance.is_some());
        bulk.carries_a_weight = false;
        bulk.extra_weights.clear();
        if is_implicit && physics.gravity_scale != 1.0 {
            bulk.extra_weights.extend(rope.nodes.iter().map(|node| node.mass * (physics.gravity_scale - 1.0)));
        }
        if !bulk.follows_root {
            rope.state.inputs.inherited = Inherited::default();
        }
        for load in rope.loads.values() {
            for (node, share) in rope.shares_along(load.along) {
                rope.nodes[node].mass += share * load.mass;
            }
        }
        rope.state.bulk.box_collider = None;
        rope.state.bulk.drags.clear();
        for &holder in &rope.holders {
            if let Holder::Body(body) = holder
                && let Some(body) = self.bodies.find(body).filter(|body| body.kind == BodyKind::Carried)
                && let Some(NodeId { node: place, .. }) = body.holds
            {
                if is_implicit && body.extra_weight() != 0.0 {
                    rope.state.bulk.extra_weights.resize(rope.nodes.len(), 0.0);
                    rope.state.bulk.extra_weights[place] += body.extra_weight();
                }
                let node = &mut rope.nodes[place];
                rope.state.bulk.carries_a_weight |= body.radius() > node.radius || body.box_at(place).is_some();
                (node.mass, node.radius) = (node.mass + body.mass, node.radius.max(body.radius()));
                rope.state.bulk.box_collider = body.box_at(place).or(rope.state.bulk.box_collider);
                rope.state.bulk.drags.extend((body.drag > 0.0).then_some((place, body.drag)));
            }
        }
        rope.state.bulk.drags.sort_by_key(|&(node, _)| node);
        rope.state.measure(&rope.nodes, Scale::of(&rope.physics));
        self.shape_rope(id);
    }

    /// Hangs a loose weight on a node.
    pub fn pick_up(&mut self, weight: WeightId, node: NodeId) -> Result<(), SimError> {
        self.attach(Holder::Body(BodyId::Weight(weight)), node)?;
        self.weigh_changed_ropes();
        self.wake_all();
        Ok(())
    }

    /// Starts each node that carries a weight at that weight's velocity. Several on one node share their momentum.
    pub fn launch_carried_weights(&mut self) {
        let mut launches: BTreeMap<Seat, (Vec2, f64)> = BTreeMap::new();
        for body in self.bodies.iter().filter(|body| body.kind == BodyKind::Carried) {
            // A weight with no velocity of its own moves with its rope.
            if body.centre().velocity != Vec2::ZERO {
                let (momentum, mass) = launches.entry(body.seat()).or_default();
                (*momentum, *mass) = (*momentum + body.centre().velocity * body.mass, *mass + body.mass);
            }
        }
        for (seat, (momentum, mass)) in launches {
            if let Some(object) = self.get_mut(seat.object) {
                let node = &mut object.nodes[seat.node];
                (node.velocity, node.velocity_before) = (momentum / mass, momentum / mass);
            }
        }
    }

    /// Sweeps an anchor to a point during the next step.
    pub fn move_anchor(&mut self, anchor: AnchorId, to: Vec2) {
        self.anchors.find_mut(anchor).into_iter().for_each(|anchor| anchor.goal = to);
    }

    /// Puts an anchor at a point at once. Its rope jumps with it, or it would be whipped across the scene.
    pub fn teleport_anchor(&mut self, id: AnchorId, to: Vec2) {
        let Some(anchor) = self.anchors.find_mut(id) else { return };
        let offset = to - std::mem::replace(&mut anchor.at, to);
        anchor.goal = to;
        anchor.holds.into_iter().for_each(|held| self.teleport_nodes(held.rope, offset));
    }

    /// Moves the anchors, and pins their nodes. Of several on one node, the oldest wins.
    pub(super) fn pin_to_anchors(&mut self) {
        for anchor in self.anchors.iter_mut() {
            (anchor.step_start, anchor.at) = (anchor.at, anchor.goal);
            if let Some(held) = anchor.holds
                && let Some(rope) = self.ropes.find_mut(held.rope)
            {
                ObjectMut::from(rope).pin(held.node, anchor.at);
            }
        }
    }
}
