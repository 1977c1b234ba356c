//! What acts on a saved world from outside: drivers, a game's goals, the pointer, the keys and a take.
//!
//! A running world keeps its [`Guide`]s, [`Driver`]s, [`Grip`], [`Playback`], [`Gait`], [`Stance`] and [`Costume`]
//! in these same types.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::scene::{self, AnchorId, Animation, Keys, NodeId, ObstacleId, RigidBodyId, RopeId, Sprite, Take, WeightId};

#[derive(Serialize, Deserialize)]
pub struct Controls {
    pub anchors: Vec<(AnchorId, Guide)>,
    pub obstacles: Vec<(ObstacleId, Guide)>,
    /// Each leads node 0 of its rope.
    pub rope_drivers: Vec<(RopeId, Driver)>,
    pub loads: Vec<LoadGoal>,
    pub pointer: Pointer,
    pub keys: Keys,
    pub player: Option<Player>,
    pub playback: Option<Playback>,
    #[serde(default)]
    pub costume: Option<Arc<Costume>>,
}

/// What moves an anchor or an obstacle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Guide {
    Driver(Driver),
    /// The game has it at `from` when the coming frame starts, and at `to` when that ends.
    Game {
        from: Goal,
        to: Goal,
    },
}

/// An anchor's angle is 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Goal {
    pub position: Vec2,
    pub angle: f64,
}

/// Where the game has a load when the coming frame starts and when it ends, each as (along, mass).
#[derive(Serialize, Deserialize)]
pub struct LoadGoal {
    pub rope: RopeId,
    pub number: u32,
    pub from: (f64, f64),
    pub to: (f64, f64),
}

/// A driver, and how far it has got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Driver {
    pub driver: Arc<scene::Driver>,
    /// Without what its `Sine` parts add, which is `sine_offset`.
    pub position: Vec2,
    pub sine_offset: Vec2,
    pub velocity: Vec2,
    pub angle: f64,
    /// Bit n is set if part n is a `Kick`, and the pointer is within its radius.
    pub kicks_touched: u64,
    pub kick_count: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Pointer {
    /// `None` until an action has said where it is.
    pub position: Option<Vec2>,
    pub goal: Vec2,
    /// Below 0, it is how long ago the pointer arrived.
    pub seconds_to_goal: f64,
    /// The velocity with which it would throw.
    pub velocity: Vec2,
    pub grip: Grip,
    /// From the pointer to the point that it holds.
    pub grip_offset: Vec2,
    /// The ropes whose heads follow it.
    pub tied_ropes: Vec<RopeId>,
    /// Where a game has it at the end of the coming frame.
    #[serde(default)]
    pub frame_goal: Option<Vec2>,
    /// A game made the grip, so it hooks nothing and picks nothing up.
    #[serde(default)]
    pub only_holds: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Grip {
    /// The button is up, or the held node has been hooked on an anchor.
    #[default]
    Open,
    /// The button is down on nothing.
    Empty,
    /// It is `armed` once it has been clear of every free anchor, and then hooks on the next.
    Node {
        node: NodeId,
        armed: bool,
    },
    Weight(WeightId),
    /// `at` is in the frame of the body's shape.
    Body {
        body: RigidBodyId,
        at: Vec2,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub top_speed: f64,
    pub jump_speed: f64,
    /// Toward node 0.
    pub climb_speed: f64,
    /// Whether the up key climbs toward node 0. It is fixed for as long as a key is held.
    pub up_is_toward_head: Option<bool>,
    /// `None` in a world of format 1, whose player has the usual one.
    #[serde(default)]
    pub gait: Option<Gait>,
    #[serde(default)]
    pub stance: Stance,
}

/// How quickly the player gets going, and how it dashes. Each is as in [`scene::Player`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gait {
    pub run_up_seconds: f64,
    pub climb_acceleration: Option<f64>,
    pub dash_speed: f64,
    pub dash_seconds: f64,
}

/// What the player is doing.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stance {
    pub faces_left: bool,
    pub animation: Animation,
    /// How long that animation has played.
    pub seconds: f64,
    /// How much of its dash is still to come, if it is dashing.
    pub dash_seconds_left: Option<f64>,
    /// The height at which its latest dash began.
    pub dash_y: f64,
}

/// The player's sprite, and the anchors that are rooted on it in the order of their ids.
#[derive(Debug, Serialize, Deserialize)]
pub struct Costume {
    pub sprite: Sprite,
    pub roots: Vec<SpriteRoot>,
}

/// An anchor's points on the sprite, and how it is turned while the player faces right.
#[derive(Debug, Serialize, Deserialize)]
pub struct SpriteRoot {
    pub anchor: AnchorId,
    pub points: Vec<Vec2>,
    pub angle: f64,
    pub mirrored: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Playback {
    pub take: Arc<Take>,
    /// The world's time when the take began.
    pub start_time: f64,
    pub actions_done: usize,
}
