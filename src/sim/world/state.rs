//! The state that a world reports for each thing in it, in pixels, newtons and joules.

use crate::math::Vec2;
use crate::scene::{AnchorId, Animation, NodeId, ObstacleId, Shape, WeightId};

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
    /// From node to node, round any corner that it bends on.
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
    /// Its id.
    pub id: AnchorId,
    /// Where it is.
    pub position: Vec2,
    /// Where to draw it.
    pub point: Vec2,
    /// The node that it holds.
    pub holds: Option<NodeId>,
    /// The force on it in N: its links' pull and its node's weight.
    pub force: Vec2,
    /// Whether it holds the rope's direction too.
    pub clamps: bool,
    /// How far it turns the rope's rest shape, in degrees from +x toward +y.
    pub angle: f64,
    /// Whether it flips that shape from left to right first.
    pub mirrored: bool,
}

/// A weight after the latest step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeightState {
    /// Its id.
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
    /// Its id.
    pub id: ObstacleId,
    /// Its outline.
    pub shape: &'a Shape,
    /// Where its centre is.
    pub position: Vec2,
    /// Where to draw its centre.
    pub point: Vec2,
    /// The angle in degrees at which to draw it.
    pub angle: f64,
    /// Whether it only brushes ropes aside.
    pub soft: bool,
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
    /// The node that is tied to it, or the nearest to where it holds a rope.
    pub holds: Option<NodeId>,
    /// Where it is on that rope, from 0 at node 0 to 1 at the last node.
    pub along: Option<f64>,
    /// Whether it hangs from a slide.
    pub rides: bool,
    /// Whether it last moved to the left.
    pub faces_left: bool,
    /// What it is doing.
    pub animation: Animation,
    /// The frame of its sprite that shows, or 0 if it has none.
    pub frame: usize,
}
