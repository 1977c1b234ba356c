//! Ropes and bodies seen alike, as the point masses that the solver moves.

use super::body::{Body, BodyKind};
use super::id::ObjectId;
use super::inputs::{Ambient, Pin};
use super::node::{Link, Node};
use super::rigging::Attachment;
use super::rigid::Rigid;
use super::rope::Rope;
use super::solver_state::SolverState;
use crate::math::Vec2;
use crate::params::Physics;

/// A rope or a body, for reading.
#[derive(Clone, Copy)]
pub enum Object<'a> {
    Rope(&'a Rope),
    Body(&'a Body),
}

impl<'a> Object<'a> {
    #[inline]
    pub fn id(self) -> ObjectId {
        match self {
            Self::Rope(rope) => ObjectId::Rope(rope.id),
            Self::Body(body) => ObjectId::Body(body.id),
        }
    }

    #[inline]
    pub fn as_rope(self) -> Option<&'a Rope> {
        match self {
            Self::Rope(rope) => Some(rope),
            Self::Body(_) => None,
        }
    }

    /// The shape and inertia of a body that turns.
    #[inline]
    pub fn rigid(self) -> Option<&'a Rigid> {
        match self {
            Self::Rope(_) => None,
            Self::Body(body) => body.rigid(),
        }
    }

    /// The nodes that are places in the world, which a turn node is not.
    #[inline]
    pub fn places(self) -> &'a [Node] {
        self.state().places(self.nodes())
    }

    /// A rope is dynamic.
    #[inline]
    pub fn kind(self) -> BodyKind {
        match self {
            Self::Rope(_) => BodyKind::Dynamic,
            Self::Body(body) => body.kind,
        }
    }

    #[inline]
    pub fn nodes(self) -> &'a [Node] {
        match self {
            Self::Rope(rope) => &rope.nodes,
            Self::Body(body) => &body.nodes[..body.node_count()],
        }
    }

    #[inline]
    pub fn links(self) -> &'a [Link] {
        match self {
            Self::Rope(rope) => &rope.links,
            Self::Body(body) => &body.no_link[..body.node_count() - 1],
        }
    }

    #[inline]
    pub fn physics(self) -> &'a Physics {
        match self {
            Self::Rope(rope) => &rope.physics,
            Self::Body(body) => &body.physics,
        }
    }

    #[inline]
    pub fn state(self) -> &'a SolverState {
        match self {
            Self::Rope(rope) => &rope.state,
            Self::Body(body) => &body.state,
        }
    }

    #[inline]
    pub fn is_linked(self, link: usize) -> bool {
        self.as_rope().is_some_and(|rope| rope.is_linked(link))
    }

    /// A link's rest length, a share of the way through this step.
    #[inline]
    pub fn rest_at(self, share: f64) -> f64 {
        self.as_rope().map_or(0.0, |rope| rope.rest_at(share))
    }

    /// Whether a node is more than its rope: it carries a thicker weight, or it is a body.
    #[inline]
    pub fn is_weight(self, node: usize) -> bool {
        self.as_rope().is_none_or(|rope| rope.nodes[node].radius > rope.own_radius(node))
    }

    /// The air friction and the like on a node, given the plain wind.
    pub fn ambient_at(self, node: usize, wind: Vec2) -> Ambient {
        self.state().inputs.ambient.get(node).copied().unwrap_or_else(|| {
            let drags = &self.state().bulk.drags;
            let from = drags.partition_point(|it| it.0 < node);
            let carried: f64 = drags[from..].iter().take_while(|it| it.0 == node).map(|it| it.1).sum();
            // No wind blows on a body's turn.
            let flow = if node < self.places().len() { wind } else { Vec2::ZERO };
            Ambient { drag: self.physics().air_friction + carried, flow, ..Ambient::default() }
        })
    }

    /// Half a link's thickness.
    #[inline]
    pub fn link_radius(self, link: usize) -> f64 {
        self.as_rope().map_or(0.0, |rope| rope.link_radius(link))
    }

    /// Whether this is a body that for now passes through the other object.
    pub fn ignores(self, other: Self) -> bool {
        matches!((self, other), (Self::Body(body), Self::Rope(rope)) if body.ignores == Some(rope.id))
            || self.wears(other)
    }

    /// Whether this is the player, and the other object a strand on its sprite.
    pub fn wears(self, other: Self) -> bool {
        other.as_rope().is_some_and(|rope| rope.is_worn) && self.id() == ObjectId::PLAYER
    }
}

/// The parts of a rope or a body that a step changes.
pub struct ObjectMut<'a> {
    pub nodes: &'a mut [Node],
    pub links: &'a mut [Link],
    pub state: &'a mut SolverState,
}

impl<'a> From<&'a mut Rope> for ObjectMut<'a> {
    #[inline]
    fn from(rope: &'a mut Rope) -> Self {
        Self { nodes: &mut rope.nodes, links: &mut rope.links, state: &mut rope.state }
    }
}

impl<'a> From<&'a mut Body> for ObjectMut<'a> {
    #[inline]
    fn from(body: &'a mut Body) -> Self {
        let count = body.node_count();
        Self { nodes: &mut body.nodes[..count], links: &mut body.no_link[..count - 1], state: &mut body.state }
    }
}

impl ObjectMut<'_> {
    /// Frees every node that was pinned, pulled or forced in the last step.
    #[inline]
    pub fn release_holds(&mut self) {
        for pin in self.state.inputs.pins.drain(..) {
            self.nodes[pin.node].free = 1.0;
        }
        self.state.inputs.pulls.clear();
        self.state.inputs.forces.clear();
        self.state.inputs.ambient_power_drop = 0.0;
    }

    /// Sends a node to a point in this step, unless it is pinned already.
    #[inline]
    pub fn pin(&mut self, node: usize, to: Vec2) {
        if self.nodes[node].free == 0.0 {
            return;
        }
        if self.nodes[node].at != to {
            self.state.sleep.wake();
        }
        self.nodes[node].free = 0.0;
        self.state.inputs.pins.push(Pin { node, to, bow: Vec2::ZERO });
    }

    /// Changes a node's velocity as if it had always had the new one, so the integrator stays second order.
    /// Use it for small changes in every step.
    pub fn nudge(&mut self, node: usize, change: Vec2) {
        let node = &mut self.nodes[node];
        node.velocity += change;
        node.velocity_before += change;
        node.before -= change * self.state.warm.smooth_seconds;
        if change != Vec2::ZERO {
            self.state.sleep.wake();
        }
    }

    /// Likewise for a new force on a node: gives it the past that it would have with this much more acceleration.
    pub fn accelerate(&mut self, node: usize, change: Vec2) {
        let (node, seconds) = (&mut self.nodes[node], self.state.warm.smooth_seconds);
        node.velocity_before -= change * seconds;
        node.before += change * (0.5 * seconds * seconds);
    }

    /// Notes where each node starts the step.
    #[inline]
    pub fn begin_step(&mut self) {
        (self.state.sleep.asleep, self.state.passed_tension) = (None, None);
        for node in &mut *self.nodes {
            node.step_start = node.at;
        }
    }

    /// Notes the greatest tension now, part way through a step.
    pub fn pass_tensions(&mut self) {
        let tensions = self.links.iter().filter(|link| link.intact).map(|link| link.tension);
        if let Some(greatest) = tensions.reduce(|max, tension| if tension > max { tension } else { max }) {
            self.state.pass_tension(greatest);
        }
    }

    /// Leaves it at rest where it is, with no past.
    pub fn stop(&mut self) {
        self.nodes.iter_mut().for_each(|node| (node.velocity, node.step_start) = (Vec2::ZERO, node.at));
        self.state.inputs.inherited = Default::default();
        (self.state.warm.smooth_seconds, self.state.warm.plan.fine_parts) = (0.0, 0);
    }

    pub fn fall_asleep(&mut self) {
        for node in &mut *self.nodes {
            (node.velocity, node.step_start) = (Vec2::ZERO, node.at);
        }
        self.state.warm.smooth_seconds = 0.0;
        self.state.sleep.asleep = Some(self.state.bounds(self.nodes));
    }
}

/// Some ropes and bodies, numbered in one row: ropes first.
pub struct Objects<'a> {
    pub ropes: &'a mut [Rope],
    pub bodies: &'a mut [Body],
    /// The objects' `attached` lists hold indices into this.
    pub attachments: &'a mut [Attachment],
}

impl Objects<'_> {
    pub fn count(&self) -> usize {
        self.ropes.len() + self.bodies.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Object<'_> {
        match index.checked_sub(self.ropes.len()) {
            None => Object::Rope(&self.ropes[index]),
            Some(body) => Object::Body(&self.bodies[body]),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> ObjectMut<'_> {
        match index.checked_sub(self.ropes.len()) {
            None => (&mut self.ropes[index]).into(),
            Some(body) => (&mut self.bodies[body]).into(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Object<'_>> {
        self.ropes.iter().map(Object::Rope).chain(self.bodies.iter().map(Object::Body))
    }
}
