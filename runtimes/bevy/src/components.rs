//! What a game spawns, and the message that it hears.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use ropelab::{RopeId, Shape, StripStyle, TearCause};

use crate::asset::RopePreset;

/// One rope of a preset, with its anchors and weights. Its first node is at the entity, and its anchors move, turn and
/// flip with the entity. Inserting it again starts the rope again.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, RopeStyle)]
pub struct Rope {
    /// The ropes of one preset share a world, which has that preset's gravity and wind.
    pub preset: Handle<RopePreset>,
    /// Which of the preset's ropes it is.
    pub index: usize,
    /// Whether it starts at rest, and not as it was drawn. One that starts with a [`RopeEnd`] always does.
    pub settled: bool,
}

impl Rope {
    /// A preset's first rope, as it was drawn.
    pub fn new(preset: Handle<RopePreset>) -> Self {
        Self { preset, index: 0, settled: false }
    }
}

/// Beside a [`Rope`], holds its last node at another entity. Removing it, or that entity, lets go.
#[derive(Component, Clone, Copy, Debug)]
pub struct RopeEnd(#[entities] pub Entity);

/// A preset's whole scene, in a world of its own that runs as `ropelab run` does. The entity is the scene's origin:
/// moving it carries the scene along and disturbs nothing.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, RopeStyle)]
pub struct RopeScene {
    /// The scene and its tuning.
    pub preset: Handle<RopePreset>,
    /// Whether the preset's recorded take is played.
    pub plays_take: bool,
}

impl RopeScene {
    /// A scene whose take is not played.
    pub fn new(preset: Handle<RopePreset>) -> Self {
        Self { preset, plays_take: false }
    }
}

/// A shape that every rope meets. It moves, turns and flips with its entity, but is not scaled.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct RopeObstacle {
    /// Its outline about the entity, with y up.
    pub shape: Shape,
    /// Whether it brushes ropes aside and lets them slip past, as a character should.
    pub soft: bool,
}

impl RopeObstacle {
    /// A solid obstacle.
    pub fn new(shape: Shape) -> Self {
        Self { shape, soft: false }
    }
}

/// How the mesh of a [`Rope`] or a [`RopeScene`] is laid out.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct RopeStyle(pub StripStyle);

/// A link tore, or was cut.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RopeTorn {
    /// The [`Rope`] or the [`RopeScene`].
    pub entity: Entity,
    /// Which of a scene's ropes it was.
    pub rope: RopeId,
    /// The link, which joined nodes `link` and `link + 1`.
    pub link: usize,
    /// Where its middle was.
    pub at: Vec2,
    /// Why it parted.
    pub cause: TearCause,
}
