//! Obstacles as the solvers see them: corners that each move in a straight line during a step.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::broad_phase::BroadPhase;
use super::contour::Contour;
use crate::math::{BoundingBox, Pose, Track, Vec2};
use crate::scene::{Invalid, ObstacleId, Shape};
use crate::sim::dynamics::{Identified, Store};

/// Steps between rebuilds of the broad phase while obstacles move. Refitting alone slowly loosens its boxes.
const STEPS_PER_REBUILD: u32 = 120;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "SavedObstacle", into = "SavedObstacle")]
pub struct Obstacle {
    pub id: ObstacleId,
    pub shape: Arc<Shape>,
    pub contour: Arc<Contour>,
    /// Its origin's move in this step, and that of its unit x axis.
    pub origin: Track,
    pub axis: Track,
    /// How far it turns in this step, in radians.
    pub spin: f64,
    /// The furthest that any corner moves in this step.
    travel: f64,
    /// Its pose at the start of the latest step.
    pub step_start: Pose,
    pub pose: Pose,
    /// Its pose at the end of the next step.
    goal: Pose,
    /// It reaches its goal without sweeping through what lies between.
    jumps: bool,
    /// It moved or jumped in this step.
    pub moved: bool,
    pub swept: BoundingBox,
    /// The box that each edge sweeps, if it has few.
    swept_edges: Vec<BoundingBox>,
}

/// All that the rest of an obstacle follows from.
#[derive(Serialize, Deserialize)]
struct SavedObstacle {
    id: ObstacleId,
    shape: Arc<Shape>,
    /// At the start of the latest step, at its end, and at the end of the next.
    poses: [Pose; 3],
    jumps: bool,
    moved: bool,
    flatness: f64,
}

impl From<Obstacle> for SavedObstacle {
    fn from(Obstacle { id, shape, step_start, pose, goal, jumps, moved, contour, .. }: Obstacle) -> Self {
        Self { id, shape, poses: [step_start, pose, goal], jumps, moved, flatness: contour.flatness }
    }
}

impl TryFrom<SavedObstacle> for Obstacle {
    type Error = Invalid;

    fn try_from(
        SavedObstacle { id, shape, poses: [from, to, goal], jumps, moved, flatness }: SavedObstacle,
    ) -> Result<Self, Invalid> {
        shape.validate()?;
        let mut obstacle = Self { goal, jumps, moved, ..Self::new(id, &shape, to, flatness) };
        obstacle.lay_out(from, to);
        Ok(obstacle)
    }
}

impl Identified for Obstacle {
    type Id = ObstacleId;

    fn id(&self) -> ObstacleId {
        self.id
    }
}

impl Obstacle {
    /// See [`Contour::flatness`].
    pub fn new(id: ObstacleId, shape: &Shape, pose: Pose, flatness: f64) -> Self {
        let mut obstacle = Self {
            id,
            shape: Arc::new(shape.clone()),
            contour: Arc::new(Contour::new(shape, flatness)),
            origin: Track::default(),
            axis: Track::default(),
            spin: 0.0,
            travel: 0.0,
            step_start: pose,
            pose,
            goal: pose,
            jumps: false,
            moved: false,
            swept: BoundingBox::EMPTY,
            swept_edges: Vec::new(),
        };
        obstacle.lay_out(pose, pose);
        obstacle
    }

    fn lay_out(&mut self, from: Pose, to: Pose) {
        (self.step_start, self.pose) = (from, to);
        self.origin = Track { from: from.at, to: to.at };
        self.axis = Track { from: Vec2::from_degrees(from.angle), to: Vec2::from_degrees(to.angle) };
        let Track { from, to } = self.axis;
        self.spin = if from == to { 0.0 } else { libm::atan2(from.cross(to), from.dot(to)) };
        let extremes = self.contour.bounds.corners().map(|corner| self.track_of(corner));
        self.travel = extremes.iter().map(|track| track.travel().length()).fold(0.0, f64::max);
        self.swept =
            BoundingBox::around(extremes.iter().flat_map(|track| [track.from, track.to])).grown(self.contour.radius);
        self.swept_edges.clear();
        if !self.contour.has_few_edges() {
            return;
        }
        for edge in 0..self.contour.corners().count() {
            let [a, b] = self.contour.corners().edge(edge).map(|corner| self.track_of(corner));
            self.swept_edges.push(BoundingBox::around([a.from, a.to, b.from, b.to]));
        }
    }

    /// The move in this step of a point in its own frame.
    #[inline]
    pub fn track_of(&self, local: Vec2) -> Track {
        let from = self.origin.from + local.rotated(self.axis.from);
        Track { from, to: if self.moved { self.origin.to + local.rotated(self.axis.to) } else { from } }
    }

    /// The point in its own frame that is at a world point, a share of the way through this step.
    #[inline]
    pub fn local(&self, point: Vec2, share: f64) -> Vec2 {
        let (offset, axis) = (point - self.origin.at(share), self.axis.at(share));
        Vec2::new(offset.dot(axis), axis.cross(offset)) / axis.dot(axis).max(1e-12)
    }

    /// The move in this step of its point that is at a world point, a share of the way through.
    pub fn travel_at(&self, point: Vec2, share: f64) -> Vec2 {
        if self.moved { self.track_of(self.local(point, share)).travel() } else { Vec2::ZERO }
    }

    /// A vector of its own frame, a share of the way through this step.
    pub fn turned(&self, local: Vec2, share: f64) -> Vec2 {
        local.rotated(self.axis.at(share))
    }

    /// Visits each edge that may come into some bounds during this step.
    #[inline]
    pub fn edges_near(&self, bounds: BoundingBox, mut visit: impl FnMut(usize)) {
        if self.contour.has_few_edges() {
            let near = self.swept_edges.iter().enumerate().filter(|(_, swept)| swept.overlaps(bounds));
            return near.for_each(|(edge, _)| visit(edge));
        }
        let corners = || bounds.grown(self.travel).corners().map(|corner| self.local(corner, 0.0));
        self.contour.edges_near(|| BoundingBox::around(corners()), visit);
    }

    /// Lays out this step's move to its goal, and says whether its bounding box changed.
    fn begin_step(&mut self) -> bool {
        let from = if std::mem::take(&mut self.jumps) { self.goal } else { self.pose };
        let moved_before = std::mem::replace(&mut self.moved, self.goal != self.pose);
        if moved_before || self.moved {
            self.lay_out(from, self.goal);
        }
        moved_before || self.moved
    }
}

/// Every obstacle of a world, with the broad phase that finds them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Obstacles {
    /// Both are shared with snapshots until they change.
    list: Arc<Store<Obstacle>>,
    broad_phase: Arc<BroadPhase>,
    /// Refits left before the broad phase is built again. `None` when it does not match the list.
    refits_left: Option<u32>,
    /// Something moved in the latest step or will in the next. A still level costs nothing.
    changing: bool,
}

impl Obstacles {
    pub fn list(&self) -> &Store<Obstacle> {
        &self.list
    }

    /// For adding and removing.
    pub fn list_mut(&mut self) -> &mut Store<Obstacle> {
        (self.refits_left, self.changing) = (None, true);
        Arc::make_mut(&mut self.list)
    }

    /// Sets an obstacle's pose at the end of the next step.
    pub fn send(&mut self, id: ObstacleId, goal: Pose, jumps: bool) {
        self.changing = true;
        if let Some(obstacle) = Arc::make_mut(&mut self.list).find_mut(id) {
            (obstacle.goal, obstacle.jumps) = (goal, jumps);
        }
    }

    /// Makes the broad phase match the list, for a search between steps.
    pub fn index(&mut self) {
        if self.refits_left.is_none() {
            Arc::make_mut(&mut self.broad_phase).build(self.list.len(), |place| self.list[place].swept);
            self.refits_left = Some(STEPS_PER_REBUILD);
        }
    }

    /// Gives the broad phase its boxes after a load, and says whether it matches the list.
    pub fn finish_loading(&mut self) -> bool {
        if self.refits_left.is_none() {
            self.broad_phase = Arc::default();
            return true;
        }
        let matches = self.broad_phase.has_each_once(self.list.len());
        if matches {
            Arc::make_mut(&mut self.broad_phase).refit(|place| self.list[place].swept);
        }
        matches
    }

    /// Lays out every obstacle's move for this step, and brings the broad phase up to date.
    pub fn begin_step(&mut self) {
        if !std::mem::take(&mut self.changing) {
            return;
        }
        let mut changed = false;
        for obstacle in Arc::make_mut(&mut self.list).iter_mut() {
            changed |= obstacle.begin_step();
            self.changing |= obstacle.moved;
        }
        let bounds_of = |place: usize| self.list[place].swept;
        match self.refits_left {
            Some(_) if !changed => {}
            Some(left @ 1..) => {
                Arc::make_mut(&mut self.broad_phase).refit(bounds_of);
                self.refits_left = Some(left - 1);
            }
            _ => {
                Arc::make_mut(&mut self.broad_phase).build(self.list.len(), bounds_of);
                self.refits_left = Some(STEPS_PER_REBUILD);
            }
        }
    }

    #[inline]
    pub fn near<'a>(&'a self, bounds: BoundingBox, mut visit: impl FnMut(&'a Obstacle)) {
        self.broad_phase.near(bounds, |place| visit(&self.list[place]));
    }

    pub fn any_near(&self, bounds: BoundingBox) -> bool {
        self.broad_phase.any_near(bounds, |_| true)
    }

    /// Whether a point is in any obstacle that passes a test, a share of the way through this step.
    pub fn any_contains(&self, point: Vec2, share: f64, test: impl Fn(&Obstacle) -> bool) -> bool {
        self.broad_phase.any_near(BoundingBox::around([point]), |place| {
            let obstacle = &self.list[place];
            test(obstacle) && obstacle.contour.contains(obstacle.local(point, share), 0.0)
        })
    }

    pub fn any_moved(&self) -> bool {
        self.changing
    }

    pub fn any_moved_near(&self, bounds: BoundingBox) -> bool {
        self.changing && self.broad_phase.any_near(bounds, |place| self.list[place].moved)
    }
}
