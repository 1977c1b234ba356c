//! The things that a scene lists.

use serde::{Deserialize, Serialize};

#[cfg(feature = "export")]
use super::limits::{schema::*, *};
use super::{Colour, Driver, Look, Shape, is_default, is_one, is_usual_density, one, spread, usual_density};
use crate::math::Vec2;
use crate::params::Overrides;

/// Names one node of one rope of a scene, both counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NodeRef {
    /// The rope's place in the scene's list.
    pub rope: usize,
    /// The node's place along the rope.
    pub node: usize,
}

impl NodeRef {
    /// Names a node.
    pub const fn new(rope: usize, node: usize) -> Self {
        Self { rope, node }
    }
}

/// Endless straight edges that nothing passes. Each is a coordinate in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Walls {
    /// The least x.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(transform = length(ANY)))]
    pub left: Option<f64>,
    /// The greatest x.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(transform = length(ANY)))]
    pub right: Option<f64>,
    /// The y of the bottom.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(transform = length(ANY)))]
    pub floor: Option<f64>,
    /// The y of the top.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(transform = length(ANY)))]
    pub ceiling: Option<f64>,
}

/// A row of nodes joined by links. Link i joins nodes i and i + 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rope {
    /// The line along which it starts.
    #[cfg_attr(feature = "export", schemars(length(min = 1)))]
    pub path: Vec<Vec2>,
    /// How many nodes, evenly spaced along the path. Without it, one on each point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(range(min = 1, max = MAX_NODES)))]
    pub nodes: Option<usize>,
    /// With `nodes`, spaces them unevenly: one number for each link, in proportion to its part of the path.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spacing: Vec<f64>,
    /// The shape to which bending and `shape_hz` return it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rest: Rest,
    /// Velocity of every node at the start, in px/s.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    /// Links that start torn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub breaks: Vec<usize>,
    /// Material keys that differ for this rope.
    #[serde(default, skip_serializing_if = "Overrides::is_empty")]
    pub physics: Overrides,
    /// Leads node 0, as a hand would.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driver: Option<Driver>,
    /// Replaces the preset's look for this rope.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
    /// Replaces the colour that the workbench would pick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
}

/// The shape in which a rope stores no energy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Rest {
    /// A straight line of equal links, in the direction of the first.
    #[default]
    Straight,
    /// Each link's length and each joint's angle are as the rope starts.
    Drawn,
}

impl Rope {
    /// A rope with one node on each point.
    pub fn along(path: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { path: path.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// A straight rope of evenly spaced nodes.
    pub fn between(from: impl Into<Vec2>, to: impl Into<Vec2>, nodes: usize) -> Self {
        Self { nodes: Some(nodes), ..Self::along([from.into(), to.into()]) }
    }

    /// How many nodes it has.
    pub fn node_count(&self) -> usize {
        self.nodes.unwrap_or(self.path.len())
    }

    /// Where the path puts each node.
    pub(crate) fn start_positions(&self) -> Vec<Vec2> {
        self.nodes.map_or_else(|| self.path.clone(), |count| spread(&self.path, count, &self.spacing))
    }

    /// Whether the two have the same path, with their nodes spaced alike.
    #[cfg(feature = "gui")]
    pub(crate) fn starts_as(&self, other: &Self) -> bool {
        self.path == other.path && (self.spacing == other.spacing || self.node_count() != other.node_count())
    }
}

/// A point that fixes the node it holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Anchor {
    /// Where it starts.
    pub at: Vec2,
    /// The node that it holds. A free anchor is a hook for the pointer to hang a rope on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holds: Option<NodeRef>,
    /// What moves it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driver: Option<Driver>,
    /// Whether it holds the rope's direction as well as its node.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clamps: bool,
    /// Turns the rope's rest shape from how it was drawn, in degrees from +x toward +y.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(ANY)))]
    pub angle: f64,
    /// Flips the rest shape from left to right, before `angle` turns it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirrored: bool,
    /// Roots it on the player's sprite, in place of `at`: its point in each frame, or one point for all of them. It
    /// is mirrored when the player turns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "export", schemars(length(max = MAX_FRAMES)))]
    pub on_sprite: Vec<Vec2>,
}

impl Anchor {
    /// An anchor that holds nothing yet.
    pub fn free(at: impl Into<Vec2>) -> Self {
        Self {
            at: at.into(),
            holds: None,
            driver: None,
            clamps: false,
            angle: 0.0,
            mirrored: false,
            on_sprite: Vec::new(),
        }
    }

    /// An anchor that holds a node.
    pub fn holding(at: impl Into<Vec2>, node: NodeRef) -> Self {
        Self { holds: Some(node), ..Self::free(at) }
    }

    /// Whether it roots this rope on the player's sprite.
    #[cfg(feature = "gui")]
    pub(crate) fn roots(&self, rope: usize) -> bool {
        !self.on_sprite.is_empty() && self.holds.is_some_and(|held| held.rope == rope)
    }

    /// Where it is at time 0, once its driver has had its say.
    #[cfg(feature = "gui")]
    pub(crate) fn start(&self) -> Vec2 {
        self.driver.as_ref().map_or(self.at, |driver| driver.start(self.at))
    }
}

/// A heavy ball. It adds its mass to the node it holds, or else moves by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weight {
    /// In kg.
    #[cfg_attr(feature = "export", schemars(transform = number(MASS)))]
    pub mass: f64,
    /// In px.
    #[serde(default = "Weight::default_radius")]
    #[cfg_attr(feature = "export", schemars(transform = length(WEIGHT_RADIUS)))]
    pub radius: f64,
    /// The node that carries it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holds: Option<NodeRef>,
    /// Where it starts, if it holds nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec2>,
    /// Its velocity at the start in px/s. The node that carries it starts with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    /// Air friction of its own in kg/s, beside the `air_friction` of a node. Since format version 2.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(NOT_NEGATIVE)))]
    pub drag: f64,
    /// Multiplies gravity for it. Below 0 it rises, as a balloon does.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "export", schemars(transform = number(GRAVITY_SCALE)))]
    pub gravity_scale: f64,
    /// Its density against water's. It matters only in a zone.
    #[serde(default = "usual_density", skip_serializing_if = "is_usual_density")]
    #[cfg_attr(feature = "export", schemars(transform = number(RELATIVE_DENSITY)))]
    pub relative_density: f64,
}

impl Weight {
    fn default_radius() -> f64 {
        10.0
    }

    /// A weight on a node.
    pub fn holding(mass: f64, radius: f64, node: NodeRef) -> Self {
        Self { holds: Some(node), at: None, ..Self::loose(mass, radius, Vec2::ZERO) }
    }

    /// A weight on no rope.
    pub fn loose(mass: f64, radius: f64, at: impl Into<Vec2>) -> Self {
        let (at, velocity, relative_density) = (Some(at.into()), Vec2::ZERO, usual_density());
        Self { mass, radius, holds: None, at, velocity, drag: 0.0, gravity_scale: 1.0, relative_density }
    }
}

/// A solid shape that pushes ropes and is not pushed back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its outline.
    pub shape: Shape,
    /// Where its centre starts.
    #[serde(default)]
    pub at: Vec2,
    /// Degrees from +x toward +y, which is clockwise when y points down.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(ANY)))]
    pub angle: f64,
    /// What moves it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driver: Option<Driver>,
    /// It brushes ropes aside with a light force and lets them slip past, so nothing snags or tears.
    #[serde(default, skip_serializing_if = "is_default")]
    pub soft: bool,
    /// It stands for the game's own level, so exports to engines leave it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub preview_only: bool,
    /// It came from the scene's `level`, so the next import replaces it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub imported: bool,
}

impl Obstacle {
    /// A still, unturned obstacle.
    pub fn new(shape: Shape, at: impl Into<Vec2>) -> Self {
        Self { shape, at: at.into(), angle: 0.0, driver: None, soft: false, preview_only: false, imported: false }
    }
}
