//! What a person does to a running scene, as data that can be saved and replayed.

use serde::{Deserialize, Serialize};

use super::is_default;
#[cfg(feature = "export")]
use super::limits::{schema::*, *};
use crate::math::Vec2;

/// A recorded gesture. It plays from the start of the scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Take {
    /// How long it lasts.
    #[cfg_attr(feature = "export", schemars(transform = number(NOT_NEGATIVE)))]
    pub seconds: f64,
    /// (time in seconds, action), in order. Each acts before the first step that starts at or after its time.
    #[cfg_attr(feature = "export", schemars(transform = timed))]
    pub actions: Vec<(f64, Action)>,
}

/// One thing done with the pointer or the keys.
///
/// A place on a rope is a share of its length, `along`, from 0 at node 0 to 1 at the last node,
/// so the same action suits any node count. Things are named by their place in the scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Action {
    /// Moves the pointer.
    Point {
        /// Where to.
        to: Vec2,
        /// How long it takes to get there, so that every step rate sees the same motion. 0 jumps.
        #[serde(default, skip_serializing_if = "is_default")]
        #[cfg_attr(feature = "export", schemars(transform = number(NOT_NEGATIVE)))]
        seconds: f64,
    },
    /// Presses the button on a rope's nearest node, and takes it off any anchor. Dragged over a
    /// free anchor it is hooked there, and dragged onto a loose weight it picks the weight up.
    Grab {
        /// Which rope.
        rope: usize,
        /// Where on it.
        #[cfg_attr(feature = "export", schemars(transform = number(SHARE)))]
        along: f64,
    },
    /// Presses the button on a weight.
    GrabWeight {
        /// Which weight.
        weight: usize,
    },
    /// Presses the button on nothing. Each anchor that the pointer then crosses lets go.
    Press,
    /// Lets go of the button.
    Release {
        /// The velocity in px/s that whatever was held keeps. Without it, that of the last `Point`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        velocity: Option<Vec2>,
    },
    /// Cuts every link that crosses a line.
    Cut {
        /// One end of the line.
        from: Vec2,
        /// The other end.
        to: Vec2,
    },
    /// Strikes a short stretch of rope, which sends a pulse each way.
    Pluck {
        /// Which rope.
        rope: usize,
        /// Where on it.
        #[cfg_attr(feature = "export", schemars(transform = number(SHARE)))]
        along: f64,
        /// The velocity added at the middle of the stretch, in px/s.
        velocity: Vec2,
    },
    /// Starts or stops reeling.
    Reel {
        /// Which rope.
        rope: usize,
        /// In px/s: above 0 lets rope out, below takes it in, and 0 stops.
        #[cfg_attr(feature = "export", schemars(transform = length(ANY)))]
        speed: f64,
    },
    /// Ties a rope's head to the pointer, or unties it.
    Tie {
        /// Which rope.
        rope: usize,
        /// Whether it is now tied.
        tied: bool,
    },
    /// Takes every weight off its rope.
    DropWeights,
    /// Says which keys are now held.
    Keys(Keys),
    /// Makes a player with a mass take hold of the nearest rope within reach, to hang from it and climb it.
    HoldRope,
    /// The same, but by a slide, as on a zip line.
    RideRope,
    /// Takes the player off its rope.
    LetGo,
    /// Presses the button on a point of a body, which is then free to swing about it.
    GrabBody {
        /// Which body.
        body: usize,
        /// The point, in the frame of the body's shape.
        #[serde(default)]
        at: Vec2,
    },
    /// Parts an attachment, as if it had broken.
    CutAttachment {
        /// Which attachment.
        attachment: usize,
    },
    /// Makes the player dash the way that it faces.
    Dash,
}

/// The keys that a scene answers to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Keys {
    /// Moves the player left.
    #[serde(skip_serializing_if = "is_default")]
    pub left: bool,
    /// Moves the player right.
    #[serde(skip_serializing_if = "is_default")]
    pub right: bool,
    /// Moves the player up. With a mass it jumps, or climbs its rope.
    #[serde(skip_serializing_if = "is_default")]
    pub up: bool,
    /// Moves the player down. With a mass it climbs down its rope, or lets it out.
    #[serde(skip_serializing_if = "is_default")]
    pub down: bool,
    /// Turns gravity off while held.
    #[serde(skip_serializing_if = "is_default")]
    pub no_gravity: bool,
}
