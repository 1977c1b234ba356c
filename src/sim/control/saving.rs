//! Turns the controls into the lasting form of a saved world, and back.

use super::climbing::Climbing;
use super::controls::Controls;
use super::guides::{Guides, LoadGoals};
use super::player::PlayerController;
use super::pointer::Pointer;
use crate::math::Track;
use crate::scene::Player;
use crate::sim::dynamics::Load;
use crate::sim::saved;

impl Controls {
    pub fn to_saved(&self) -> saved::Controls {
        let Self { guides: Guides { anchors, obstacles, loads, heads }, pointer, keys, player, playback, costume } =
            self;
        let loads = loads.iter().map(|(&(rope, number), LoadGoals { from, to })| saved::LoadGoal {
            rope,
            number,
            from: (from.along, from.mass),
            to: (to.along, to.mass),
        });
        saved::Controls {
            anchors: anchors.clone().into_iter().collect(),
            obstacles: obstacles.clone().into_iter().collect(),
            rope_drivers: heads.clone().into_iter().collect(),
            loads: loads.collect(),
            pointer: pointer.to_saved(),
            keys: *keys,
            player: player.map(|PlayerController { speed, jump, climbing, gait, stance }| saved::Player {
                top_speed: speed,
                jump_speed: jump,
                climb_speed: climbing.speed,
                up_is_toward_head: climbing.up.map(|up| up > 0.0),
                gait: Some(gait),
                stance,
            }),
            playback: playback.clone(),
            costume: costume.clone(),
        }
    }

    /// The caller checks that they [suit](Self::suit) their space.
    pub fn from_saved(saved: saved::Controls) -> Self {
        let load = |(along, mass)| Load { along, mass };
        let loads =
            saved.loads.iter().map(|it| ((it.rope, it.number), LoadGoals { from: load(it.from), to: load(it.to) }));
        Self {
            guides: Guides {
                anchors: saved.anchors.into_iter().collect(),
                obstacles: saved.obstacles.into_iter().collect(),
                loads: loads.collect(),
                heads: saved.rope_drivers.into_iter().collect(),
            },
            pointer: Pointer::from_saved(saved.pointer),
            keys: saved.keys,
            player: saved.player.map(|player| PlayerController {
                speed: player.top_speed,
                jump: player.jump_speed,
                gait: player.gait.unwrap_or(saved::Gait::of(&Player { speed: player.top_speed, ..Player::default() })),
                stance: player.stance,
                climbing: Climbing {
                    speed: player.climb_speed,
                    up: player.up_is_toward_head.map(|toward_head| if toward_head { 1.0 } else { -1.0 }),
                },
            }),
            playback: saved.playback,
            costume: saved.costume,
        }
    }
}

impl Pointer {
    fn to_saved(&self) -> saved::Pointer {
        saved::Pointer {
            position: self.track.map(|track| track.to),
            goal: self.goal,
            seconds_to_goal: self.seconds_left,
            velocity: self.velocity,
            grip: self.grip,
            grip_offset: self.offset.to,
            tied_ropes: self.tied.iter().copied().collect(),
            frame_goal: self.frame_goal,
            only_holds: self.only_holds,
        }
    }

    fn from_saved(saved: saved::Pointer) -> Self {
        Self {
            track: saved.position.map(Track::still),
            goal: saved.goal,
            seconds_left: saved.seconds_to_goal,
            velocity: saved.velocity,
            offset: Track::still(saved.grip_offset),
            grip: saved.grip,
            tied: saved.tied_ropes.into_iter().collect(),
            frame_goal: saved.frame_goal,
            only_holds: saved.only_holds,
        }
    }
}
