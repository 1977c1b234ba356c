//! The guide of each anchor, obstacle, load and rope head: a driver, or the goals that a game sets.
//!
//! A goal says where a thing is at the end of a frame, and steps do not end when frames do. So each step
//! takes the place at its own end, between the last two goals, and a steady motion stays steady.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::driver::Tick;
use crate::math::{Pose, Track, Vec2};
use crate::scene::{self, AnchorId, ObstacleId, RopeId};
use crate::sim::dynamics::{Anchor, Holder, Load, Rope};
use crate::sim::saved::{Driver, Goal, Guide};
use crate::sim::space::Space;

/// The game's load at the start of this frame, and at its end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LoadGoals {
    pub(super) from: Load,
    pub(super) to: Load,
}

impl From<Pose> for Goal {
    fn from(Pose { at, angle }: Pose) -> Self {
        Self { position: at, angle }
    }
}

impl Guide {
    /// Sets the goal of an anchor or an obstacle that is `now` at a pose, and stops its driver.
    fn send<Id: Ord>(guides: &mut BTreeMap<Id, Self>, id: Id, now: Pose, goal: Pose) {
        match guides.get_mut(&id) {
            Some(Self::Game { to, .. }) => *to = goal.into(),
            _ => drop(guides.insert(id, Self::Game { from: now.into(), to: goal.into() })),
        }
    }

    fn driver(&self) -> Option<&Driver> {
        if let Self::Driver(driver) = self { Some(driver) } else { None }
    }

    fn end_frame(&mut self) {
        if let Self::Game { from, to } = self {
            *from = *to;
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Guides {
    pub(super) anchors: BTreeMap<AnchorId, Guide>,
    pub(super) obstacles: BTreeMap<ObstacleId, Guide>,
    /// By rope and number.
    pub(super) loads: BTreeMap<(RopeId, u32), LoadGoals>,
    /// Each leads node 0 of its rope.
    pub(super) heads: BTreeMap<RopeId, Driver>,
}

impl Guides {
    /// The starting pose of an anchor or an obstacle: the listed pose, unless a driver starts elsewhere.
    pub fn start_of(driver: Option<&scene::Driver>, pose: Pose, time: f64) -> Pose {
        Pose { at: driver.map_or(pose.at, |driver| Driver::new(driver, pose.at, pose.angle, time).at()), ..pose }
    }

    /// Whether every driver and load is within its range.
    pub fn are_valid(&self) -> bool {
        let drivers = self.anchors.values().chain(self.obstacles.values()).filter_map(Guide::driver);
        drivers.chain(self.heads.values()).all(Driver::is_valid)
            && self.loads.values().all(|goals| goals.from.is_valid() && goals.to.is_valid())
    }

    pub fn drive_anchor(&mut self, anchor: AnchorId, driver: &scene::Driver, pose: Pose, time: f64) {
        self.anchors.insert(anchor, Guide::Driver(Driver::new(driver, pose.at, pose.angle, time)));
    }

    pub fn drive_obstacle(&mut self, obstacle: ObstacleId, driver: &scene::Driver, pose: Pose, time: f64) {
        self.obstacles.insert(obstacle, Guide::Driver(Driver::new(driver, pose.at, pose.angle, time)));
    }

    pub fn drive_head(&mut self, rope: RopeId, driver: &scene::Driver, at: Vec2, time: f64) {
        self.heads.insert(rope, Driver::new(driver, at, 0.0, time));
    }

    pub fn send_anchor(&mut self, anchor: &Anchor, goal: Vec2) {
        let angle = match self.anchors.get(&anchor.id) {
            Some(Guide::Game { to, .. }) => to.angle,
            _ => anchor.goal_angle,
        };
        let now = Pose { at: anchor.at, angle: anchor.mount.angle };
        Guide::send(&mut self.anchors, anchor.id, now, Pose { at: goal, angle });
    }

    /// Sets the angle at which an anchor's guide ends this frame. A driver goes on from there.
    pub fn turn_anchor(&mut self, anchor: AnchorId, angle: f64) {
        match self.anchors.get_mut(&anchor) {
            Some(Guide::Game { to, .. }) => to.angle = angle,
            Some(Guide::Driver(driver)) => driver.angle = angle,
            None => {}
        }
    }

    /// Takes an anchor that the game moves to be at its goal from the start of this frame, and returns that.
    pub fn skip_to_goal(&mut self, anchor: AnchorId) -> Option<Vec2> {
        self.anchors.get_mut(&anchor)?.end_frame();
        self.anchor_goal(anchor)
    }

    pub fn send_obstacle(&mut self, obstacle: ObstacleId, now: Pose, goal: Pose) {
        Guide::send(&mut self.obstacles, obstacle, now, goal);
    }

    pub fn send_load(&mut self, rope: RopeId, number: u32, goal: Load) {
        self.loads.entry((rope, number)).or_insert(LoadGoals { from: Load::default(), to: goal }).to = goal;
    }

    /// The game's latest goal for an anchor, if there is one.
    pub fn anchor_goal(&self, anchor: AnchorId) -> Option<Vec2> {
        match self.anchors.get(&anchor)? {
            Guide::Game { to, .. } => Some(to.position),
            Guide::Driver(_) => None,
        }
    }

    /// The anchors that the game moves.
    pub fn sent_anchors(&self) -> impl Iterator<Item = AnchorId> {
        self.anchors.iter().filter(|(_, guide)| matches!(guide, Guide::Game { .. })).map(|(&anchor, _)| anchor)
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
        self.heads.get_mut(&rope.id).into_iter().for_each(|driver| driver.position += offset);
        for &holder in &rope.holders {
            let Holder::Anchor(anchor) = holder else { continue };
            match self.anchors.get_mut(&anchor) {
                Some(Guide::Driver(driver)) => driver.position += offset,
                Some(Guide::Game { from, to }) => [from, to].into_iter().for_each(|goal| goal.position += offset),
                None => {}
            }
        }
    }

    /// Sets the targets of anchors, obstacles and loads for one step, which ends `share` of the way through the frame.
    pub fn move_level(&mut self, space: &mut Space, tick: Tick, share: f64) {
        for (&id, guide) in &mut self.obstacles {
            match guide {
                Guide::Driver(driver) => {
                    let jumped = driver.step(tick);
                    space.level.obstacles_with(id).send(id, Pose { at: driver.at(), angle: driver.angle }, jumped);
                }
                Guide::Game { from, to } => {
                    let [from, to] = [from, to].map(|goal| Pose { at: goal.position, angle: goal.angle });
                    let pose = from.toward(to, share);
                    if space.level.obstacle(id).is_ok_and(|obstacle| obstacle.pose != pose) {
                        space.level.obstacles_with(id).send(id, pose, false);
                    }
                }
            }
        }
        for (&id, guide) in &mut self.anchors {
            let Some(anchor) = space.objects.anchors.find_mut(id) else { continue };
            match guide {
                Guide::Driver(driver) => {
                    let jumped = driver.step(tick);
                    (anchor.goal, anchor.goal_angle) = (driver.at(), driver.angle);
                    let rightward = anchor.goal.x - anchor.at.x;
                    if jumped {
                        space.objects.teleport_anchor(id, driver.at());
                    } else if rightward != 0.0 && driver.faces() {
                        space.objects.turn_anchor(id, driver.angle, rightward < 0.0);
                    }
                }
                Guide::Game { from, to } => {
                    *from = if anchor.jumps { *to } else { *from };
                    let turned = |goal: &Goal| Pose { at: goal.position, angle: goal.angle };
                    anchor.goal = from.position.lerp(to.position, share);
                    anchor.goal_angle = turned(from).toward(turned(to), share).angle;
                }
            }
        }
        self.loads.retain(|&(rope, number), LoadGoals { from, to }| {
            space.objects.set_load(rope, number, from.toward(*to, share));
            from.mass > 0.0 || to.mass > 0.0
        });
    }

    /// Steps the drivers of rope heads, and pulls each head that is not `overruled`.
    pub fn lead_heads(&mut self, space: &mut Space, tick: Tick, overruled: impl Fn(RopeId) -> bool) {
        for (&rope, driver) in &mut self.heads {
            let mut target = Track::still(driver.at());
            let jumped = driver.step(tick);
            target.to = driver.at();
            if jumped {
                space.objects.teleport_nodes(rope, target.travel());
                target.from = target.to;
            }
            if !overruled(rope) {
                space.inputs.lead(rope.node(0).into(), target);
            }
        }
    }
}

/// Each of these copies one guide, with its progress, from the world before an edit.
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
