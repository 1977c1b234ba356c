//! Turns the controls into the lasting form of a saved world, and back.

use std::sync::Arc;

use super::climbing::Climbing;
use super::controls::Controls;
use super::driver::{DriverState, State};
use super::guides::{Goals, Guide, Guides};
use super::playback::Playback;
use super::player::PlayerController;
use super::pointer::{Grip, Pointer};
use crate::math::{Pose, Track};
use crate::sim::dynamics::Load;
use crate::sim::saved::{self, Goal};

impl Controls {
    pub fn to_saved(&self) -> saved::Controls {
        let Self { guides: Guides { anchors, obstacles, loads, heads }, pointer, keys, player, playback } = self;
        let point = |position| Goal { position, angle: 0.0 };
        let pose = |Pose { at, angle }| Goal { position: at, angle };
        let loads = loads.iter().map(|(&(rope, number), Goals { from, to })| saved::LoadGoal {
            rope,
            number,
            from: (from.along, from.mass),
            to: (to.along, to.mass),
        });
        saved::Controls {
            anchors: anchors.iter().map(|(&id, guide)| (id, guide.to_saved(point))).collect(),
            obstacles: obstacles.iter().map(|(&id, guide)| (id, guide.to_saved(pose))).collect(),
            rope_drivers: heads.iter().map(|(&id, driver)| (id, driver.to_saved())).collect(),
            loads: loads.collect(),
            pointer: pointer.to_saved(),
            keys: *keys,
            player: player.map(|PlayerController { speed, jump, climbing }| saved::Player {
                top_speed: speed,
                jump_speed: jump,
                climb_speed: climbing.speed,
                up_is_toward_head: climbing.up.map(|up| up > 0.0),
            }),
            playback: playback.as_ref().map(|playback| saved::Playback {
                take: (*playback.take).clone(),
                start_time: playback.started,
                actions_done: playback.next,
            }),
        }
    }

    /// The caller checks that they [suit](Self::suit) their space.
    pub fn from_saved(saved: saved::Controls) -> Self {
        let (point, pose) = (|goal: Goal| goal.position, |goal: Goal| Pose { at: goal.position, angle: goal.angle });
        let load = |(along, mass)| Load { along, mass };
        let loads = saved.loads.iter().map(|it| ((it.rope, it.number), Goals { from: load(it.from), to: load(it.to) }));
        Self {
            guides: Guides {
                anchors: saved.anchors.into_iter().map(|(id, guide)| (id, Guide::from_saved(guide, point))).collect(),
                obstacles: saved
                    .obstacles
                    .into_iter()
                    .map(|(id, guide)| (id, Guide::from_saved(guide, pose)))
                    .collect(),
                loads: loads.collect(),
                heads: saved
                    .rope_drivers
                    .into_iter()
                    .map(|(id, driver)| (id, DriverState::from_saved(driver)))
                    .collect(),
            },
            pointer: Pointer::from_saved(saved.pointer),
            keys: saved.keys,
            player: saved.player.map(|player| PlayerController {
                speed: player.top_speed,
                jump: player.jump_speed,
                climbing: Climbing {
                    speed: player.climb_speed,
                    up: player.up_is_toward_head.map(|toward_head| if toward_head { 1.0 } else { -1.0 }),
                },
            }),
            playback: saved.playback.map(|playback| Playback {
                take: Arc::new(playback.take),
                started: playback.start_time,
                next: playback.actions_done,
            }),
        }
    }
}

impl<Place: Copy> Guide<Place> {
    fn to_saved(&self, goal: impl Fn(Place) -> Goal) -> saved::Guide {
        match self {
            Self::Driver(driver) => saved::Guide::Driver(driver.to_saved()),
            Self::Game(goals) => saved::Guide::Game { from: goal(goals.from), to: goal(goals.to) },
        }
    }

    fn from_saved(saved: saved::Guide, place: impl Fn(Goal) -> Place) -> Self {
        match saved {
            saved::Guide::Driver(driver) => Self::Driver(DriverState::from_saved(driver)),
            saved::Guide::Game { from, to } => Self::Game(Goals { from: place(from), to: place(to) }),
        }
    }
}

impl DriverState {
    fn to_saved(&self) -> saved::Driver {
        let State { base, wave, velocity, angle, jumped: _, pointer_inside, kicks } = self.state;
        saved::Driver {
            driver: (*self.driver).clone(),
            position: base,
            sine_offset: wave,
            velocity,
            angle,
            kicks_touched: pointer_inside,
            kick_count: kicks,
        }
    }

    fn from_saved(saved: saved::Driver) -> Self {
        let state = State {
            base: saved.position,
            wave: saved.sine_offset,
            velocity: saved.velocity,
            angle: saved.angle,
            jumped: false,
            pointer_inside: saved.kicks_touched,
            kicks: saved.kick_count,
        };
        Self { driver: Arc::new(saved.driver), state }
    }
}

impl Pointer {
    fn to_saved(&self) -> saved::Pointer {
        saved::Pointer {
            position: self.track.map(|track| track.to),
            goal: self.goal,
            seconds_to_goal: self.seconds_left,
            velocity: self.velocity,
            grip: match self.grip {
                Grip::Open => saved::Grip::Open,
                Grip::Empty => saved::Grip::Empty,
                Grip::Node { node, armed } => saved::Grip::Node { node, armed },
                Grip::Weight(weight) => saved::Grip::Weight(weight),
                Grip::Body { body, at } => saved::Grip::Body { body, at },
            },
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
            grip: match saved.grip {
                saved::Grip::Open => Grip::Open,
                saved::Grip::Empty => Grip::Empty,
                saved::Grip::Node { node, armed } => Grip::Node { node, armed },
                saved::Grip::Weight(weight) => Grip::Weight(weight),
                saved::Grip::Body { body, at } => Grip::Body { body, at },
            },
            tied: saved.tied_ropes.into_iter().collect(),
            frame_goal: saved.frame_goal,
            only_holds: saved.only_holds,
        }
    }
}
