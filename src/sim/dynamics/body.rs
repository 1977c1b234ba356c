//! A solid thing that is not a rope: a weight, a body that turns, or the player's box.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bulk::BoxCollider;
use super::coupling::Coupling;
use super::id::{BodyId, ObjectId, Seat};
use super::node::{Link, Node};
use super::retuning::is_a_jump;
use super::rigid::{Rigid, TURN};
use super::solver_state::SolverState;
use super::store::Identified;
use crate::math::Vec2;
use crate::params::{Collide, Overrides, Physics, Solver};
use crate::scene::{NodeId, RigidBody, RigidBodyId, RopeId, box_corners};
use crate::sim::saved::Buoyancy;
use crate::sim::tolerance::Scale;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BodyShape {
    Circle {
        radius: f64,
    },
    /// Upright. `friction` is its Coulomb coefficient, which overrules that of whatever it touches.
    Box {
        size: Vec2,
        friction: f64,
    },
    /// The only shape that turns.
    Rigid(Arc<Rigid>),
}

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyKind {
    /// By gravity and contacts.
    Dynamic,
    /// At a given velocity. Walls and obstacles stop the body, and ropes do not.
    Kinematic,
    /// With the node that it holds, which takes on the body's mass and shape. The solver skips the body.
    Carried,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    pub id: BodyId,
    pub kind: BodyKind,
    pub shape: BodyShape,
    pub mass: f64,
    /// Air friction of its own, in kg/s. That of a body that turns is in its shape.
    pub drag: f64,
    pub buoyancy: Buoyancy,
    /// The centre, which is out of date while a node carries the body; and the turn node, which only a [`Rigid`] shape uses.
    pub nodes: [Node; 2],
    /// Stands between the two nodes, as a torn link would between a rope's nodes.
    #[serde(skip)]
    pub no_link: [Link; 1],
    /// The world's tuning, as it applies to a body.
    #[serde(skip)]
    pub physics: Physics,
    /// A dropped weight passes through the rope that it hung on, until they are clear of each other.
    pub ignores: Option<RopeId>,
    /// The node that carries the body, or that a kinematic body pins.
    pub holds: Option<NodeId>,
    /// One for each node.
    pub couplings: [Coupling; 2],
    pub state: SolverState,
}

impl Body {
    pub fn new(id: BodyId, kind: BodyKind, shape: BodyShape, mass: f64, centre: Node, shared: &Physics) -> Self {
        let (physics, couplings, state) = (tuning_for(&shape, 0.0, shared), Default::default(), SolverState::default());
        let (nodes, no_link) = ([centre, Node::default()], [Link::default()]);
        let (ignores, holds, buoyancy) = (None, None, Buoyancy::default());
        let mut body = Self {
            id,
            kind,
            shape,
            mass,
            drag: 0.0,
            buoyancy,
            nodes,
            no_link,
            physics,
            ignores,
            holds,
            couplings,
            state,
        };
        body.weigh();
        body
    }

    pub fn with_drag(mut self, drag: f64, shared: &Physics) -> Self {
        self.drag = drag;
        self.take_tuning(shared);
        self
    }

    pub fn with_buoyancy(mut self, buoyancy: Buoyancy) -> Self {
        self.buoyancy = buoyancy;
        self.weigh();
        self
    }

    /// The mass whose weight `gravity_scale` adds to the body's own.
    pub fn extra_weight(&self) -> f64 {
        self.mass * (self.buoyancy.gravity_scale - 1.0)
    }

    /// Sets `physics`, and leaves the masses and the solver's state alone.
    pub fn take_tuning(&mut self, shared: &Physics) {
        self.physics = tuning_for(&self.shape, self.drag, shared);
    }

    /// Makes a body that turns from a valid listing.
    pub fn turning(id: RigidBodyId, listed: &RigidBody, shared: &Physics) -> Self {
        let rigid = Rigid::new(&listed.shape, listed.drag, Scale::of(shared));
        let centre = Node::new(listed.at + rigid.centroid.rotated(Vec2::from_degrees(listed.angle)), listed.velocity);
        let turn = Node::new(rigid.turn(listed.angle.to_radians()), rigid.turn(listed.spin.to_radians()));
        let shape = BodyShape::Rigid(Arc::new(rigid));
        let mut body = Self::new(BodyId::Rigid(id), BodyKind::Dynamic, shape, listed.mass, centre, shared);
        body.nodes[TURN] = turn;
        body.with_buoyancy(Buoyancy { gravity_scale: listed.gravity_scale, relative_density: listed.relative_density })
    }

    #[inline]
    pub fn centre(&self) -> &Node {
        &self.nodes[0]
    }

    #[inline]
    pub fn rigid(&self) -> Option<&Rigid> {
        match &self.shape {
            BodyShape::Rigid(rigid) => Some(rigid),
            BodyShape::Circle { .. } | BodyShape::Box { .. } => None,
        }
    }

    /// The vector in the world from the centre of mass to a point of the shape's frame.
    pub fn arm(&self, at: Vec2) -> Vec2 {
        let turn = self.nodes[TURN].at;
        self.rigid().map_or(at, |rigid| (at - rigid.centroid).rotated(Vec2::from_radians(rigid.angle(turn))))
    }

    /// The node that carries the body, or else its own centre.
    pub fn seat(&self) -> Seat {
        let carrier = self.holds.filter(|_| self.kind == BodyKind::Carried);
        carrier.map_or(Seat { object: ObjectId::Body(self.id), node: 0 }, Seat::from)
    }

    /// In radians a second.
    pub fn spin(&self) -> f64 {
        self.rigid().map_or(0.0, |rigid| rigid.angle(self.nodes[TURN].velocity))
    }

    /// 2 for a body that turns, and otherwise 1.
    #[inline]
    pub fn node_count(&self) -> usize {
        1 + usize::from(self.rigid().is_some())
    }

    /// The collision radius of the body's node. Only a weight has one.
    pub fn radius(&self) -> f64 {
        match self.shape {
            BodyShape::Circle { radius } => radius,
            BodyShape::Box { .. } | BodyShape::Rigid(_) => 0.0,
        }
    }

    /// The body's collider, centred on a node, if the body is a box.
    pub fn box_at(&self, node: usize) -> Option<BoxCollider> {
        match self.shape {
            BodyShape::Circle { .. } | BodyShape::Rigid(_) => None,
            BodyShape::Box { size, friction } => Some(BoxCollider { node, corners: box_corners(size), friction }),
        }
    }

    /// Copies the body's mass and shape to its nodes and its bulk.
    pub fn weigh(&mut self) {
        (self.nodes[0].mass, self.nodes[0].radius, self.nodes[TURN].mass) = (self.mass, self.radius(), self.mass);
        self.state.bulk.extent = self.rigid().map(Rigid::extent);
        self.state.bulk.box_collider = self.box_at(0);
        self.state.bulk.extra_weights = Vec::from_iter(Some(self.extra_weight()).filter(|&extra| extra != 0.0));
        self.state.measure(&self.nodes[..1], Scale::of(&self.physics));
    }

    /// Starts the body afresh from a position and a velocity. A carried body becomes dynamic.
    pub fn restart(&mut self, centre: Node) {
        if self.kind == BodyKind::Carried {
            self.kind = BodyKind::Dynamic;
        }
        (self.nodes[0], self.state, self.ignores) = (centre, SolverState::default(), None);
        self.weigh();
    }

    /// Gives a body that turns another mass and radius of gyration, and keeps its angle and spin.
    pub fn set_mass(&mut self, mass: f64, gyration: f64) {
        let BodyShape::Rigid(rigid) = &mut self.shape else { return };
        if rigid.gyration != gyration {
            let (turn, ratio) = (self.nodes[TURN], gyration / rigid.gyration);
            Arc::make_mut(rigid).gyration = gyration;
            self.nodes[TURN] = Node::new(turn.at * ratio, turn.velocity * ratio);
            self.couplings[TURN].scale(ratio);
            self.state.disturb();
        }
        self.mass = mass;
        self.weigh();
    }

    /// Takes a new tuning without losing the motion.
    pub fn retune(&mut self, shared: &Physics) {
        let physics = tuning_for(&self.shape, self.drag, shared);
        if let BodyShape::Rigid(rigid) = &mut self.shape
            && Scale::of(&physics) != Scale::of(&self.physics)
        {
            let rescaled = Rigid::new(&rigid.shape, rigid.drag, Scale::of(&physics));
            *rigid = Arc::new(Rigid { gyration: rigid.gyration, ..rescaled });
        }
        let old = std::mem::replace(&mut self.physics, physics);
        if old != physics {
            self.weigh();
            self.state.take_new_tuning(is_a_jump(&old, &physics));
        }
    }
}

/// Bodies collide and are solved implicitly whatever the ropes do. Only a weight feels the shared air friction,
/// as well as its own `drag`.
fn tuning_for(shape: &BodyShape, drag: f64, shared: &Physics) -> Physics {
    shared.with(&Overrides {
        solver: Some(Solver::Implicit),
        collide: Some(Collide::Links),
        substeps: Some(1),
        bend_stiffness: Some(0.0),
        air_friction: match shape {
            BodyShape::Circle { .. } => Some(shared.air_friction + drag),
            BodyShape::Box { .. } => Some(drag),
            BodyShape::Rigid(rigid) => Some(rigid.drag),
        },
        ..Overrides::default()
    })
}

impl Identified for Body {
    type Id = BodyId;

    fn id(&self) -> BodyId {
        self.id
    }

    fn likely_place(id: BodyId) -> usize {
        match id {
            BodyId::Weight(weight) => weight.get() as usize,
            BodyId::Rigid(_) | BodyId::Player => 0,
        }
    }
}
