//! Obstacles as the solvers see them: corners that each move in a straight line during a step.

use std::sync::Arc;

use super::contact::Track;
use super::driver::{Mover, Tick};
use super::ids::Numbered;
use super::tree::BoxTree;
use crate::math::{Area, Vec2};
use crate::scene::{Obstacle, Shape};

/// Steps between sortings of the tree while obstacles move, which slowly untidies it.
const STEPS_PER_SORT: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub at: Vec2,
    /// Degrees.
    pub angle: f64,
}

impl Pose {
    /// Part of the way to another pose, turning the short way round.
    pub fn toward(self, other: Self, share: f64) -> Self {
        if share == 1.0 || self == other {
            return other;
        }
        let turn = (other.angle - self.angle + 180.0).rem_euclid(360.0) - 180.0;
        Self { at: self.at.lerp(other.at, share), angle: self.angle + turn * share }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Solid {
    pub shape: Arc<Shape>,
    /// Corners about the centre, turning from +x toward +y. A circle has one, at its centre.
    outline: Arc<[Vec2]>,
    /// Where each corner goes in this step.
    pub corners: Vec<Track>,
    /// A circle's radius, or 0.
    pub radius: f64,
    /// Its pose at the start of the latest step.
    pub shown: Pose,
    pub pose: Pose,
    /// Where the game has asked it to go.
    pub goal: Pose,
    pub mover: Option<Mover>,
    /// It moved or jumped in this step.
    pub stirred: bool,
    swept: Area,
}

impl Solid {
    pub fn new(obstacle: &Obstacle, time: f64) -> Self {
        let (outline, radius) = match obstacle.shape {
            Shape::Circle { radius } => (vec![Vec2::ZERO], radius),
            ref shape => (wound(shape.corners()), 0.0),
        };
        let mover = obstacle.driver.as_ref().map(|driver| Mover::new(driver, obstacle.at, obstacle.angle, time));
        let pose = Pose { at: mover.as_ref().map_or(obstacle.at, Mover::at), angle: obstacle.angle };
        let mut solid = Self {
            shape: Arc::new(obstacle.shape.clone()),
            outline: outline.into(),
            corners: Vec::new(),
            radius,
            shown: pose,
            pose,
            goal: pose,
            mover,
            stirred: false,
            swept: Area::EMPTY,
        };
        solid.travel(pose, pose);
        solid
    }

    fn travel(&mut self, from: Pose, to: Pose) {
        (self.shown, self.pose) = (from, to);
        let (turn_from, turn_to) = (Vec2::from_degrees(from.angle), Vec2::from_degrees(to.angle));
        self.corners.clear();
        self.corners.extend(
            self.outline
                .iter()
                .map(|corner| Track { from: from.at + corner.rotated(turn_from), to: to.at + corner.rotated(turn_to) }),
        );
        self.swept = Area::around(self.corners.iter().flat_map(|track| [track.from, track.to])).grown(self.radius);
    }

    /// Plans this step's motion, and says whether its box changed.
    fn plan(&mut self, tick: Tick, share_of_goal: f64) -> bool {
        let (mut from, mut to) = (self.pose, self.pose.toward(self.goal, share_of_goal));
        if let Some(mover) = &mut self.mover {
            mover.step(tick);
            to = Pose { at: mover.at(), angle: mover.angle() };
            self.goal = to;
            from = if mover.jumped() { to } else { from };
        }
        let was_stirred = std::mem::replace(&mut self.stirred, to != self.pose);
        if was_stirred || self.stirred {
            self.travel(from, to);
        }
        was_stirred || self.stirred
    }
}

/// Drops repeated corners, and winds the rest from +x toward +y.
fn wound(mut corners: Vec<Vec2>) -> Vec<Vec2> {
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    let next = corners.iter().cycle().skip(1);
    if corners.iter().zip(next).map(|(a, b)| a.cross(*b)).sum::<f64>() < 0.0 {
        corners.reverse();
    }
    corners
}

/// Every obstacle of a world, with the tree that finds them.
#[derive(Clone, Debug, Default)]
pub(super) struct Solids {
    list: Numbered<Solid>,
    tree: BoxTree,
    /// Refits left before the tree is sorted again. `None` when it does not match the list.
    refits_left: Option<u32>,
    /// Something may move in the next step, so still scenes skip planning altogether.
    restless: bool,
}

impl Solids {
    pub fn list(&self) -> &Numbered<Solid> {
        &self.list
    }

    /// For adding and removing.
    pub fn list_mut(&mut self) -> &mut Numbered<Solid> {
        (self.refits_left, self.restless) = (None, true);
        &mut self.list
    }

    /// Sends an obstacle to a pose, in place of any driver. Says whether it exists.
    pub fn send(&mut self, number: u32, goal: Pose) -> bool {
        self.restless = true;
        self.list.find_mut(number).map(|solid| (solid.goal, solid.mover) = (goal, None)).is_some()
    }

    pub fn plan(&mut self, tick: Tick, share_of_goal: f64) {
        if !std::mem::take(&mut self.restless) {
            return;
        }
        let mut changed = false;
        for (_, solid) in self.list.iter_mut() {
            changed |= solid.plan(tick, share_of_goal);
            self.restless |= solid.stirred || solid.mover.is_some();
        }
        let area_of = |place: usize| self.list[place].1.swept;
        match self.refits_left {
            Some(_) if !changed => {}
            Some(left @ 1..) => {
                self.tree.refit(area_of);
                self.refits_left = Some(left - 1);
            }
            _ => {
                self.tree.build(self.list.len(), area_of);
                self.refits_left = Some(STEPS_PER_SORT);
            }
        }
    }

    pub fn near(&self, area: Area, mut visit: impl FnMut(u32, &Solid)) {
        self.tree.near(area, |place| visit(self.list[place].0, &self.list[place].1));
    }

    pub fn any_near(&self, area: Area) -> bool {
        self.tree.any_near(area, |_| true)
    }

    pub fn any_stirred_near(&self, area: Area) -> bool {
        self.restless && self.tree.any_near(area, |place| self.list[place].1.stirred)
    }
}
