//! Attaching and detaching, and the mass that each node carries as a result.

use super::storage::Space;
use crate::scene::{NodeId, RopeId};
use crate::sim::dynamics::{BodyKind, Holder, Node, SolverState};
use crate::sim::error::SimError;
use crate::sim::tolerance::Scale;

impl Space {
    /// Attaches an anchor or a body that holds nothing to a node. A dynamic body is then carried by that node.
    pub fn attach(&mut self, holder: Holder, node: NodeId) -> Result<(), SimError> {
        self.rope_with(node)?.state.disturb();
        self.attachments.insert(holder, node);
        if let Holder::Body(body) = holder
            && let Some(body) = self.bodies.find_mut(body).filter(|body| body.kind != BodyKind::Kinematic)
            && let Some(rope) = self.ropes.find_mut(node.rope)
        {
            (body.kind, body.state) = (BodyKind::Carried, SolverState::default());
            // Weighing the whole rope waits for the step, so that hanging many weights takes linear time.
            let carrier = &mut rope.nodes[node.node];
            (carrier.mass, carrier.radius) = (carrier.mass + body.mass, carrier.radius.max(body.radius()));
            self.unweighed.push(node.rope);
        }
        Ok(())
    }

    /// Detaches whatever an anchor or a body holds, and returns that node.
    ///
    /// A carried body goes on from there with the node's velocity, and passes through the rope until it is clear.
    pub fn detach(&mut self, holder: Holder) -> Option<NodeId> {
        let held = self.attachments.remove(holder)?;
        let rope = self.ropes.find_mut(held.rope)?;
        rope.state.disturb();
        if let Holder::Body(body) = holder
            && let Some(body) = self.bodies.find_mut(body).filter(|body| body.kind == BodyKind::Carried)
        {
            let node = rope.nodes[held.node];
            body.restart(Node { step_start: node.step_start, ..Node::new(node.at, node.velocity) });
            body.ignores = Some(held.rope);
            self.unweighed.push(held.rope);
        }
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

    pub(super) fn weigh_all_ropes(&mut self) {
        self.unweighed.clear();
        (0..self.ropes.len()).for_each(|place| self.weigh_rope(self.ropes[place].id));
    }

    /// Sets the mass and radius of each node of a rope: its own, its share of the loads, and the bodies that it carries.
    pub(super) fn weigh_rope(&mut self, id: RopeId) {
        let Some(rope) = self.ropes.find_mut(id) else { return };
        let (mass, radius) = (rope.physics.node_mass, rope.physics.radius);
        rope.nodes.iter_mut().for_each(|node| (node.mass, node.radius) = (mass, radius));
        rope.nodes.get_mut(1).into_iter().for_each(|node| node.mass *= rope.spool.share);
        for load in rope.loads.values() {
            for (node, share) in rope.shares_along(load.along) {
                rope.nodes[node].mass += share * load.mass;
            }
        }
        rope.state.bulk.box_collider = None;
        rope.state.bulk.drags.clear();
        for (holder, place) in self.attachments.on_rope(id) {
            if let Holder::Body(body) = holder
                && let Some(body) = self.bodies.find(body).filter(|body| body.kind == BodyKind::Carried)
            {
                let node = &mut rope.nodes[place];
                (node.mass, node.radius) = (node.mass + body.mass, node.radius.max(body.radius()));
                rope.state.bulk.box_collider = body.box_at(place).or(rope.state.bulk.box_collider);
                rope.state.bulk.drags.extend((body.drag > 0.0).then_some((place, body.drag)));
            }
        }
        rope.state.measure(&rope.nodes, Scale::of(&rope.physics));
    }
}
