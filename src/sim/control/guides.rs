//! What moves each anchor, obstacle, load and rope head: a driver, or the goals that a game sets.
//!
//! A goal says where a thing is at the end of a frame, and steps do not end when frames do. So each step
//! takes the place at its own end, between the last two goals, and a steady motion stays steady.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::driver::{DriverState, Tick};
use crate::math::{Pose, Track, Vec2};
use crate::scene::{AnchorId, Driver, ObstacleId, RopeId};
use crate::sim::dynamics::{Holder, Load, Rope};
use crate::sim::space::Space;

/// Where the game has a thing at the start of this frame, and at its end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Goals<Place> {
    pub(super) from: Place,
    pub(super) to: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Guide<Place> {
    Driver(DriverState),
    Game(Goals<Place>),
}

impl<Place: Copy> Guide<Place> {
    /// Sets the goal of a thing that is `now` at a place, and stops its driver.
    fn send<Id: Ord>(guides: &mut BTreeMap<Id, Self>, id: Id, now: Place, to: Place) {
        match guides.get_mut(&id) {
            Some(Self::Game(goals)) => goals.to = to,
            _ => drop(guides.insert(id, Self::Game(Goals { from: now, to }))),
        }
    }

    fn driver(&self) -> Option<&DriverState> {
        if let Self::Driver(driver) = self { Some(driver) } else { None }
    }

    fn end_frame(&mut self) {
        if let Self::Game(goals) = self {
            goals.from = goals.to;
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Guides {
    pub(super) anchors: BTreeMap<AnchorId, Guide<Vec2>>,
    pub(super) obstacles: BTreeMap<ObstacleId, Guide<Pose>>,
    /// By rope and number.
    pub(super) loads: BTreeMap<(RopeId, u32), Goals<Load>>,
    /// Each leads node 0 of its rope.
    pub(super) heads: BTreeMap<RopeId, DriverState>,
}

impl Guides {
    /// Where something that is listed at a pose starts, once its driver has had its say.
    pub fn start_of(driver: Option<&Driver>, pose: Pose, time: f64) -> Pose {
        Pose { at: driver.map_or(pose.at, |driver| DriverState::new(driver, pose.at, pose.angle, time).at()), ..pose }
    }

    /// Whether every driver and load is within its range.
    pub fn are_valid(&self) -> bool {
        let drivers =
            self.anchors.values().filter_map(Guide::driver).chain(self.obstacles.values().filter_map(Guide::driver));
        drivers.chain(self.heads.values()).all(DriverState::is_valid)
            && self.loads.values().all(|goals| goals.from.is_valid() && goals.to.is_valid())
    }

    pub fn drive_anchor(&mut self, anchor: AnchorId, driver: &Driver, at: Vec2, time: f64) {
        self.anchors.insert(anchor, Guide::Driver(DriverState::new(driver, at, 0.0, time)));
    }

    pub fn drive_obstacle(&mut self, obstacle: ObstacleId, driver: &Driver, pose: Pose, time: f64) {
        self.obstacles.insert(obstacle, Guide::Driver(DriverState::new(driver, pose.at, pose.angle, time)));
    }

    pub fn drive_head(&mut self, rope: RopeId, driver: &Driver, at: Vec2, time: f64) {
        self.heads.insert(rope, DriverState::new(driver, at, 0.0, time));
    }

    pub fn send_anchor(&mut self, anchor: AnchorId, now: Vec2, goal: Vec2) {
        Guide::send(&mut self.anchors, anchor, now, goal);
    }

    pub fn send_obstacle(&mut self, obstacle: ObstacleId, now: Pose, goal: Pose) {
        Guide::send(&mut self.obstacles, obstacle, now, goal);
    }

    pub fn send_load(&mut self, rope: RopeId, number: u32, goal: Load) {
        self.loads.entry((rope, number)).or_insert(Goals { from: Load::default(), to: goal }).to = goal;
    }

    /// Where the game last put an anchor, if it has.
    pub fn anchor_goal(&self, anchor: AnchorId) -> Option<Vec2> {
        match self.anchors.get(&anchor)? {
            Guide::Game(goals) => Some(goals.to),
            Guide::Driver(_) => None,
        }
    }

    /// The anchors that the game moves.
    pub fn sent_anchors(&self) -> impl Iterator<Item = AnchorId> {
        self.anchors.iter().filter(|(_, guide)| matches!(guide, Guide::Game(_))).map(|(&anchor, _)| anchor)
    }

    /// Makes this frame's goals the start of the next frame's moves.
    pub fn end_frame(&mut self) {
        self.anchors.values_mut().for_each(Guide::end_frame);
        self.obstacles.values_mut().for_each(Guide::end_frame);
        self.loads.values_mut().for_each(|goals| goals.from = goals.to);
    }

    pub fn forget_anchor(&mut self, anchor: AnchorId) {
        self.anchors.remove(&anchor);
    }

    pub fn forget_obstacle(&mut self, obstacle: ObstacleId) {
        self.obstacles.remove(&obstacle);
    }

    pub fn forget_rope(&mut self, rope: RopeId) {
        self.loads.extract_if((rope, 0)..=(rope, u32::MAX), |_, _| true).for_each(drop);
        self.heads.remove(&rope);
    }

    pub fn leads(&self, rope: RopeId) -> bool {
        self.heads.contains_key(&rope)
    }

    /// Moves the guides of a rope's head and anchors along with a rope that was teleported.
    pub fn shift_with(&mut self, rope: &Rope, offset: Vec2) {
        self.heads.get_mut(&rope.id).into_iter().for_each(|driver| driver.shift(offset));
        for &holder in &rope.holders {
            let Holder::Anchor(anchor) = holder else { continue };
            match self.anchors.get_mut(&anchor) {
                Some(Guide::Driver(driver)) => driver.shift(offset),
                Some(Guide::Game(goals)) => *goals = Goals { from: goals.from + offset, to: goals.to + offset },
                None => {}
            }
        }
    }

    /// Sends anchors, obstacles and loads on their way for one step, which ends `share` of the way through the frame.
    pub fn move_level(&mut self, space: &mut Space, tick: Tick, share: f64) {
        for (&id, guide) in &mut self.obstacles {
            match guide {
                Guide::Driver(driver) => {
                    driver.step(tick);
                    let pose = Pose { at: driver.at(), angle: driver.angle() };
                    space.level.obstacles.send(id, pose, driver.jumped());
                }
                Guide::Game(Goals { from, to }) => {
                    let pose = from.toward(*to, share);
                    if space.level.obstacle(id).is_ok_and(|obstacle| obstacle.pose != pose) {
                        space.level.obstacles.send(id, pose, false);
                    }
                }
            }
        }
        for (&id, guide) in &mut self.anchors {
            match guide {
                Guide::Driver(driver) => {
                    driver.step(tick);
                    if driver.jumped() {
                        space.objects.teleport_anchor(id, driver.at())
                    } else {
                        space.objects.move_anchor(id, driver.at())
                    }
                }
                Guide::Game(Goals { from, to }) => space.objects.move_anchor(id, from.lerp(*to, share)),
            }
        }
        self.loads.retain(|&(rope, number), Goals { from, to }| {
            space.objects.set_load(rope, number, from.toward(*to, share));
            from.mass > 0.0 || to.mass > 0.0
        });
    }

    /// Steps the drivers of rope heads, and leads each head unless it is `overruled`.
    pub fn lead_heads(&mut self, space: &mut Space, tick: Tick, overruled: impl Fn(RopeId) -> bool) {
        for (&rope, driver) in &mut self.heads {
            let mut target = Track::still(driver.at());
            driver.step(tick);
            target.to = driver.at();
            if driver.jumped() {
                space.objects.teleport_nodes(rope, target.travel());
                target.from = target.to;
            }
            if !overruled(rope) {
                space.inputs.lead(rope.node(0).into(), target);
            }
        }
    }
}

/// Each of these takes one guide over from before an edit, as far as it had got.
#[cfg(feature = "gui")]
impl Guides {
    pub fn continue_anchor(&mut self, running: &Self, anchor: AnchorId) {
        self.anchors.extend(running.anchors.get(&anchor).map(|guide| (anchor, guide.clone())));
    }

    pub fn continue_obstacle(&mut self, running: &Self, obstacle: ObstacleId) {
        self.obstacles.extend(running.obstacles.get(&obstacle).map(|guide| (obstacle, guide.clone())));
    }

    pub fn continue_head(&mut self, running: &Self, rope: RopeId) {
        self.heads.extend(running.heads.get(&rope).map(|driver| (rope, driver.clone())));
    }
}

#[cfg(feature = "godot")]
impl Guides {
    pub fn drives_anchor(&self, anchor: AnchorId) -> bool {
        matches!(self.anchors.get(&anchor), Some(Guide::Driver(_)))
    }

    pub fn drives_obstacle(&self, obstacle: ObstacleId) -> bool {
        matches!(self.obstacles.get(&obstacle), Some(Guide::Driver(_)))
    }
}
