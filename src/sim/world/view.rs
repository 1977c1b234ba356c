//! Reading a world, in pixels, newtons and joules.

use super::World;
use super::holds::{Ball, Hook};
use crate::math::Vec2;
use crate::params::{Physics, Solver};
use crate::scene::Shape;
use crate::sim::bending;
use crate::sim::solid::Solid;
use crate::sim::strand::{Node, Strand};
use crate::sim::{AnchorId, NodeId, ObstacleId, RopeId, SimError, WeightId};

/// Energy in joules, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Energy {
    /// Of motion.
    pub kinetic: f64,
    /// Of height above the floor, or without one above a level that is fixed at the start.
    pub gravitational: f64,
    /// Stored in links and joints. A node has half of each link beside it.
    pub spring: f64,
}

impl Energy {
    /// All kinds together.
    pub fn total(&self) -> f64 {
        self.kinetic + self.gravitational + self.spring
    }
}

impl std::iter::Sum for Energy {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            kinetic: sum.kinetic + part.kinetic,
            gravitational: sum.gravitational + part.gravitational,
            spring: sum.spring + part.spring,
        })
    }
}

/// A node after the latest step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeState {
    /// Where it is.
    pub position: Vec2,
    /// In px/s.
    pub velocity: Vec2,
}

/// A link after the latest step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkState {
    /// The distance between its nodes.
    pub length: f64,
    /// `spring_equilibrium`, as changed by reeling.
    pub rest_length: f64,
    /// The solver's own tension in N: below 0 when it pushes, and 0 once torn.
    pub tension: f64,
    /// False once it is torn or cut.
    pub intact: bool,
}

/// An anchor after the latest step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnchorState {
    /// Its name.
    pub id: AnchorId,
    /// Where it is.
    pub position: Vec2,
    /// Where to draw it.
    pub point: Vec2,
    /// The node that it holds.
    pub holds: Option<NodeId>,
    /// The force on it in N: its links' pull and its node's weight.
    pub force: Vec2,
}

/// A weight after the latest step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeightState {
    /// Its name.
    pub id: WeightId,
    /// Where it is.
    pub position: Vec2,
    /// Where to draw it.
    pub point: Vec2,
    /// In px/s.
    pub velocity: Vec2,
    /// In kg.
    pub mass: f64,
    /// In px.
    pub radius: f64,
    /// The node that carries it.
    pub holds: Option<NodeId>,
}

/// An obstacle after the latest step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ObstacleState<'a> {
    /// Its name.
    pub id: ObstacleId,
    /// Its outline.
    pub shape: &'a Shape,
    /// Where its centre is.
    pub position: Vec2,
    /// Where to draw its centre.
    pub point: Vec2,
    /// The angle in degrees at which to draw it.
    pub angle: f64,
}

/// The player's box after the latest step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerState {
    /// Where its centre is.
    pub position: Vec2,
    /// Where to draw its centre.
    pub point: Vec2,
    /// In px/s.
    pub velocity: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// The node that is tied to it.
    pub holds: Option<NodeId>,
}

/// One rope of a world, for reading.
#[derive(Clone, Copy)]
pub struct RopeView<'a> {
    id: RopeId,
    world: &'a World,
    strand: &'a Strand,
}

impl std::fmt::Debug for RopeView<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RopeView").field("id", &self.id).field("nodes", &self.node_count()).finish()
    }
}

impl<'a> RopeView<'a> {
    /// Its name.
    pub fn id(&self) -> RopeId {
        self.id
    }

    /// How many nodes it has, which is one more than its links.
    pub fn node_count(&self) -> usize {
        self.strand.nodes.len()
    }

    /// The shared tuning with this rope's overrides laid over it.
    pub fn physics(&self) -> &'a Physics {
        &self.strand.physics
    }

    /// Whether it has come to rest, and costs next to nothing until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.strand.asleep.is_some()
    }

    /// Whether its head is tied to the pointer by [`Action::Tie`](crate::Action::Tie).
    pub fn is_tied(&self) -> bool {
        self.strand.tied
    }

    /// Where to draw each node: between the last two steps, so that motion is smooth at any frame rate.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<'a> {
        let blend = self.world.blend();
        self.strand.nodes.iter().map(move |node| node.shown.lerp(node.at, blend))
    }

    /// Every node, in order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeState> + Clone + use<'a> {
        self.strand.nodes.iter().map(node_state)
    }

    /// One node.
    pub fn node(&self, node: usize) -> Option<NodeState> {
        self.strand.nodes.get(node).map(node_state)
    }

    /// Every link, in order. Link i joins nodes i and i + 1.
    pub fn links(&self) -> impl ExactSizeIterator<Item = LinkState> + Clone + use<'a> {
        let (strand, rest_length) = (self.strand, self.strand.rest());
        (0..strand.links.len()).map(move |link| link_state(strand, link, rest_length))
    }

    /// One link.
    pub fn link(&self, link: usize) -> Option<LinkState> {
        (link < self.strand.links.len()).then(|| link_state(self.strand, link, self.strand.rest()))
    }

    /// Each node's energy, with whatever it carries.
    pub fn energies(&self) -> impl ExactSizeIterator<Item = Energy> + Clone + use<'a> {
        self.world.energies(self.strand)
    }
}

#[inline]
fn node_state(node: &Node) -> NodeState {
    NodeState { position: node.at, velocity: node.velocity }
}

#[inline]
fn link_state(strand: &Strand, i: usize, rest_length: f64) -> LinkState {
    let link = &strand.links[i];
    let tension = link.tension / strand.physics.pixels_per_metre;
    LinkState { length: strand.length_of(i), rest_length, tension, intact: link.intact }
}

impl World {
    /// One rope.
    pub fn rope(&self, rope: RopeId) -> Result<RopeView<'_>, SimError> {
        Ok(RopeView { id: rope, world: self, strand: self.strand(rope)? })
    }

    /// Every rope, oldest first.
    pub fn ropes(&self) -> impl Iterator<Item = RopeView<'_>> + Clone {
        self.strands.iter().map_while(|strand| Some(RopeView { id: strand.rope_id()?, world: self, strand }))
    }

    /// The energy of every rope and weight, and of a player with a mass.
    pub fn energy(&self) -> Energy {
        self.strands.iter().filter(|strand| !strand.glides).map(|strand| self.energies(strand).sum::<Energy>()).sum()
    }

    fn energies<'a>(&self, strand: &'a Strand) -> impl ExactSizeIterator<Item = Energy> + Clone + use<'a> {
        let joules = 1.0 / (self.physics.pixels_per_metre * self.physics.pixels_per_metre);
        let (level, gravity) = (self.walls.floor.unwrap_or(self.datum), self.gravity().y * joules);
        let (stiffness, kink_stiffness) = (strand.physics.stiffness * joules, strand.physics.kink_stiffness() * joules);
        let stored =
            move |link: usize| strand.links.get(link).map_or(0.0, |link| strand.acting(link.stretch) * link.stretch);
        strand.nodes.iter().enumerate().map(move |(i, node)| Energy {
            kinetic: 0.5 * joules * node.mass * node.velocity.dot(node.velocity),
            gravitational: node.mass * gravity * (level - node.at.y),
            spring: 0.25 * stiffness * (stored(i.wrapping_sub(1)) + stored(i))
                + if strand.is_joint(i) { 0.5 * kink_stiffness * strand.kink(i).dot(strand.kink(i)) } else { 0.0 },
        })
    }

    /// One anchor.
    pub fn anchor(&self, anchor: AnchorId) -> Result<AnchorState, SimError> {
        let hook = self.hooks.find(anchor.get()).ok_or(SimError::NoSuchAnchor(anchor))?;
        Ok(self.anchor_state(anchor.get(), hook))
    }

    /// Every anchor, oldest first.
    pub fn anchors(&self) -> impl Iterator<Item = AnchorState> + Clone {
        self.hooks.iter().map(|(number, hook)| self.anchor_state(*number, hook))
    }

    fn anchor_state(&self, number: u32, hook: &Hook) -> AnchorState {
        let force = hook.holds.and_then(|held| Some(self.load_on(self.strand(held.rope).ok()?, held.node)));
        AnchorState {
            id: AnchorId::new(number),
            position: hook.at,
            point: hook.shown.lerp(hook.at, self.blend()),
            holds: hook.holds,
            force: force.unwrap_or_default() / self.physics.pixels_per_metre,
        }
    }

    /// What gravity, air, links and joints do to a node.
    fn load_on(&self, strand: &Strand, i: usize) -> Vec2 {
        if strand.physics.solver == Solver::Follow {
            return Vec2::ZERO;
        }
        let node = &strand.nodes[i];
        let drag = (Vec2::new(self.physics.wind, 0.0) - node.velocity) * strand.physics.air_friction;
        let mut force = self.gravity() * node.mass + drag;
        for (link, other) in [(i.wrapping_sub(1), i.wrapping_sub(1)), (i, i + 1)] {
            if strand.is_linked(link) {
                force +=
                    (strand.nodes[other].at - node.at).direction().unwrap_or_default() * strand.links[link].tension;
            }
        }
        for joint in (i.saturating_sub(1)..=i + 1).filter(|&joint| strand.is_joint(joint)) {
            let weight = bending::terms(joint).find_map(|(node, weight)| (node == i).then_some(weight));
            force -= strand.kink(joint) * (strand.physics.kink_stiffness() * weight.unwrap_or(0.0));
        }
        force
    }

    /// One weight.
    pub fn weight(&self, weight: WeightId) -> Result<WeightState, SimError> {
        let ball = self.balls.find(weight.get()).ok_or(SimError::NoSuchWeight(weight))?;
        Ok(self.weight_state(weight.get(), ball))
    }

    /// Every weight, oldest first.
    pub fn weights(&self) -> impl Iterator<Item = WeightState> + Clone {
        self.balls.iter().map(|(number, ball)| self.weight_state(*number, ball))
    }

    fn weight_state(&self, number: u32, ball: &Ball) -> WeightState {
        let (owner, i) = ball.seat(number);
        let node = self.find(owner).map(|strand| strand.nodes[i]).unwrap_or_default();
        WeightState {
            id: WeightId::new(number),
            position: node.at,
            point: node.shown.lerp(node.at, self.blend()),
            velocity: node.velocity,
            mass: ball.mass,
            radius: ball.radius,
            holds: ball.holds,
        }
    }

    /// One obstacle.
    pub fn obstacle(&self, obstacle: ObstacleId) -> Result<ObstacleState<'_>, SimError> {
        let solid = self.solids.list().find(obstacle.get()).ok_or(SimError::NoSuchObstacle(obstacle))?;
        Ok(self.obstacle_state(obstacle.get(), solid))
    }

    /// Every obstacle, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = ObstacleState<'_>> + Clone {
        self.solids.list().iter().map(|(number, solid)| self.obstacle_state(*number, solid))
    }

    fn obstacle_state<'a>(&self, number: u32, solid: &'a Solid) -> ObstacleState<'a> {
        let drawn = solid.shown.toward(solid.pose, self.blend());
        ObstacleState {
            id: ObstacleId::new(number),
            shape: &solid.shape,
            position: solid.pose.at,
            point: drawn.at,
            angle: drawn.angle,
        }
    }

    /// The force in N with which ropes and weights pressed on an obstacle at the end of the latest step.
    pub fn obstacle_force(&self, obstacle: ObstacleId) -> Result<Vec2, SimError> {
        self.obstacle(obstacle)?;
        let contacts = self.strands.iter().flat_map(|strand| &strand.memory.contacts);
        let touching = contacts.filter(|contact| contact.key.1.obstacle() == Some(obstacle));
        Ok(touching.fold(Vec2::ZERO, |sum, contact| sum - contact.force) / self.physics.pixels_per_metre)
    }

    /// The player's box, if the scene has one.
    pub fn player(&self) -> Option<PlayerState> {
        let walker = self.walker.as_ref()?;
        let (owner, i) = walker.seat();
        let node = self.find(owner)?.nodes[i];
        let point = node.shown.lerp(node.at, self.blend());
        Some(PlayerState {
            position: node.at,
            point,
            velocity: node.velocity,
            size: walker.spec.size,
            holds: walker.holds,
        })
    }
}
