//! The engine's calls on obstacles and zones.

use ::godot::prelude::*;

use super::claims::{are_near, claim, is_near, is_same};
use super::engine::{NONE, RopelabEngine, reported};
use super::vectors::vec2;
use crate::math::Vec2;
use crate::scene::{Obstacle, ObstacleId, RopeId, Shape, Zone, ZoneId};

/// As `Outline.Kind` in `core/outline.gd`.
#[derive(Clone, Copy, Debug, GodotConvert)]
#[godot(via = i64)]
enum Kind {
    Circle,
    Capsule,
    Polygon,
    Polyline,
}

fn shape_of(kind: Kind, mut points: Vec<Vec2>, radius: f64) -> Shape {
    match kind {
        Kind::Circle => Shape::Circle { radius },
        Kind::Capsule => Shape::Capsule { radius, length: points.last().map_or(0.0, |end| 2.0 * end.x) },
        Kind::Polyline => Shape::Polyline { points },
        Kind::Polygon => {
            let solid = Obstacle::new(Shape::Polygon { points: points.clone() }, Vec2::ZERO);
            if solid.validate().is_ok() {
                return solid.shape;
            }
            // Godot allows an outline that crosses itself, or that has more corners than a polygon may.
            points.extend(points.first().copied());
            Shape::Polyline { points }
        }
    }
}

fn are_alike(a: &Shape, b: &Shape) -> bool {
    let rounding = |shape: &Shape| match *shape {
        Shape::Circle { radius } | Shape::Capsule { radius, .. } => Vec2::new(radius, 0.0),
        _ => Vec2::ZERO,
    };
    let is_line = |shape: &Shape| matches!(shape, Shape::Polyline { .. });
    is_line(a) == is_line(b) && is_near(rounding(a), rounding(b)) && are_near(&a.corners(), &b.corners())
}

/// Each is a position, and an angle in degrees.
fn is_same_pose(a: (Vec2, f64), b: (Vec2, f64)) -> bool {
    is_near(a.0, b.0) && Vec2::from_degrees(a.1).distance(Vec2::from_degrees(b.1)) < 1e-5
}

fn is_same_zone(a: &Zone, b: &Zone) -> bool {
    let has_same_water = is_same(a.density, b.density) && is_same(a.drag, b.drag) && is_near(a.flow, b.flow);
    has_same_water && is_same_pose((a.at, a.angle), (b.at, b.angle)) && are_alike(&a.shape, &b.shape)
}

#[godot_api(secondary)]
impl RopelabEngine {
    /// If `is_driven`, the node has a driver of the preset's, which may have taken the obstacle elsewhere by now.
    #[func]
    fn add_obstacle(
        &mut self,
        kind: Kind,
        points: PackedVector2Array,
        radius: f64,
        pose: Transform2D,
        is_driven: bool,
        soft: bool,
    ) -> i64 {
        let shape = shape_of(kind, points.as_slice().iter().copied().map(vec2).collect(), radius);
        let wanted = Obstacle {
            angle: f64::from(pose.rotation()).to_degrees(),
            soft,
            ..Obstacle::new(shape, self.local(pose.origin))
        };
        let (world, unclaimed) = (&self.world, &mut self.unclaimed.obstacles);
        let has_its_shape =
            |id| world.obstacle(id).is_ok_and(|found| found.soft == soft && are_alike(found.shape, &wanted.shape));
        let is_there = |id| {
            world.obstacle(id).is_ok_and(|found| is_same_pose((found.position, found.angle), (wanted.at, wanted.angle)))
        };
        let has_moved_on = |id| is_driven && world.steps() > 0 && world.drives_obstacle(id);
        let claimed = claim(unclaimed, |id| (has_moved_on(id) || is_there(id)) && has_its_shape(id));
        claimed.or_else(|| reported(self.world.add_obstacle(&wanted))).map_or(NONE, |id| id.get().into())
    }

    #[func]
    fn move_obstacle(&mut self, obstacle: u32, to: Transform2D) {
        let (at, angle) = (self.local(to.origin), f64::from(to.rotation()).to_degrees());
        reported(self.world.move_obstacle(ObstacleId::new(obstacle), at, angle));
    }

    #[func]
    fn remove_obstacle(&mut self, obstacle: u32) {
        reported(self.world.remove_obstacle(ObstacleId::new(obstacle)));
    }

    /// Replaces the pairs of a rope and an obstacle that it passes through, as does all that is attached to it.
    #[func]
    fn set_passes(&mut self, pairs: Array<Vector2i>) {
        let passes = pairs.iter_shared().map(|pair| (RopeId::new(pair.x as u32), ObstacleId::new(pair.y as u32)));
        (self.passes, self.are_passes_stale) = (passes.collect(), true);
    }

    /// Changes a zone, or with an id of −1 adds one. `water` is a `RopelabZone2D`. Returns the id.
    #[func]
    fn put_zone(
        &mut self,
        zone: i64,
        kind: Kind,
        points: PackedVector2Array,
        radius: f64,
        pose: Transform2D,
        water: Gd<Object>,
    ) -> i64 {
        let shape = shape_of(kind, points.as_slice().iter().copied().map(vec2).collect(), radius);
        let wanted = Zone {
            angle: f64::from(pose.rotation()).to_degrees(),
            density: water.get("density").to(),
            drag: water.get("drag").to(),
            flow: vec2(water.get("flow").to()),
            ..Zone::new(shape, self.local(pose.origin))
        };
        if let Ok(id) = u32::try_from(zone) {
            reported(self.world.set_zone(ZoneId::new(id), &wanted));
            return zone;
        }
        let world = &self.world;
        let is_alike = |id| world.zones().any(|(other, found)| other == id && is_same_zone(found, &wanted));
        let claimed = claim(&mut self.unclaimed.zones, is_alike);
        claimed.or_else(|| reported(self.world.add_zone(&wanted))).map_or(NONE, |id| id.get().into())
    }

    #[func]
    fn remove_zone(&mut self, zone: u32) {
        reported(self.world.remove_zone(ZoneId::new(zone)));
    }

    #[func]
    fn drives_obstacle(&self, obstacle: u32) -> bool {
        self.world.drives_obstacle(ObstacleId::new(obstacle))
    }

    #[func]
    fn get_obstacle_pose(&self, obstacle: u32) -> Transform2D {
        reported(self.world.obstacle(ObstacleId::new(obstacle)))
            .map(|it| self.pose(it.point, it.angle))
            .unwrap_or_default()
    }
}
