//! The level in the form that the `Portable` solver takes.

use std::sync::Arc;

use super::level::Level;
use crate::math::{Track, Vec2};
use crate::scene::{MAX_COORDINATE, ObstacleId, Shape, Walls};
use crate::sim::collision::Wall;
use crate::sim::portable::Obstacle;

/// The walls, then the solid obstacles and then the soft ones, with what each was made from.
#[derive(Debug, Default)]
pub struct PortableLevel {
    pub obstacles: Vec<Obstacle>,
    walls: Option<Walls>,
    shapes: Vec<(Arc<Shape>, bool)>,
    ids: Vec<ObstacleId>,
    /// Each obstacle's origin and x axis during the step.
    pub poses: Vec<[Track; 2]>,
}

impl PortableLevel {
    /// Brings it up to date for the step that has begun. Only what has changed is made again.
    pub fn follow(&mut self, level: &Level) {
        let listed = || {
            let solid = level.obstacles.list().iter().map(|obstacle| (obstacle, false));
            solid.chain(level.soft.list().iter().map(|obstacle| (obstacle, true)))
        };
        let shapes = listed().map(|(obstacle, is_soft)| (Arc::as_ptr(&obstacle.shape), is_soft));
        if self.walls != Some(level.walls) || !shapes.eq(self.shapes.iter().map(|it| (Arc::as_ptr(&it.0), it.1))) {
            self.walls = Some(level.walls);
            self.shapes = listed().map(|(obstacle, is_soft)| (Arc::clone(&obstacle.shape), is_soft)).collect();
            self.ids = listed().map(|(obstacle, _)| obstacle.id).collect();
            let walls = Wall::all(&level.walls, level.down).into_iter().flatten().map(slab_behind);
            self.obstacles = walls.chain(self.shapes.iter().map(|(shape, is_soft)| outline(shape, *is_soft))).collect();
            let still = |point| Track { from: point, to: point };
            self.poses = vec![[still(Vec2::ZERO), still(Vec2::new(1.0, 0.0))]; self.obstacles.len()];
        }
        let first = self.obstacles.len() - self.shapes.len();
        let pairs = self.obstacles.iter_mut().zip(&mut self.poses).skip(first);
        for ((obstacle, pose), (listed, _)) in pairs.zip(listed()) {
            let [origin, axis] = [listed.origin, listed.axis];
            if [origin.from, origin.to, axis.from, axis.to] != [pose[0].from, pose[0].to, pose[1].from, pose[1].to] {
                *pose = [origin, axis];
                obstacle.move_to(origin.from.x, origin.from.y, axis.from.x, axis.from.y);
                obstacle.stop();
                obstacle.move_to(origin.to.x, origin.to.y, axis.to.x, axis.to.y);
            }
        }
    }

    /// Lends the obstacles, with some of them made to seem far away.
    pub fn lend_without(&mut self, hidden: &[ObstacleId], borrow: impl FnOnce(&[Obstacle])) {
        let first = self.obstacles.len() - self.ids.len();
        let places = hidden.iter().filter_map(|id| self.ids.iter().position(|other| other == id));
        let hide =
            |place: usize| (first + place, std::mem::replace(&mut self.obstacles[first + place].top, f64::INFINITY));
        let tops: Vec<_> = places.map(hide).collect();
        borrow(&self.obstacles);
        tops.into_iter().rev().for_each(|(place, top)| self.obstacles[place].top = top);
    }
}

fn through(corners: &[Vec2], radius: f64, is_closed: bool) -> Obstacle {
    let (xs, ys): (Vec<f64>, Vec<f64>) = corners.iter().map(|corner| (corner.x, corner.y)).unzip();
    Obstacle::new(&xs, &ys, radius, is_closed)
}

fn outline(shape: &Shape, is_soft: bool) -> Obstacle {
    let mut obstacle = match *shape {
        Shape::Circle { radius } => through(&[Vec2::ZERO], radius, false),
        Shape::Capsule { radius, .. } => through(&shape.corners(), radius, false),
        Shape::Polyline { .. } => through(&shape.corners(), 0.0, false),
        Shape::Rect { .. } | Shape::Polygon { .. } => through(&shape.corners(), 0.0, true),
    };
    obstacle.is_soft = is_soft;
    obstacle
}

/// A rectangle that reaches past any place in a scene.
fn slab_behind(wall: Wall) -> Obstacle {
    let (face, far) = (wall.normal * -wall.height_of(Vec2::ZERO), 4.0 * MAX_COORDINATE);
    let (along, back) = (Vec2::new(wall.normal.y, -wall.normal.x) * far, wall.normal * -far);
    let mut slab = through(&[face - along, face + along, back + along, back - along], 0.0, true);
    slab.is_wall = true;
    slab
}
