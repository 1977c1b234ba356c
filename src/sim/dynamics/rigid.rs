//! The outline and the inertia of a body that turns.
//!
//! Such a body is two nodes of equal mass m. The first is its centre of mass. The second, its turn node, has
//! `x = ρθ` for the angle θ and the radius of gyration ρ, and y is always 0. The moment of inertia is `mρ²`, so
//! the turn node's momentum, drag and energy are those of the spin, and the integrator treats it as any other.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::scene::Shape;
use crate::sim::tolerance::{SKIN, Scale};

/// The turn node's place among a body's nodes. The centre's is 0.
pub const TURN: usize = 1;

/// A corner that turns by less than this sine is only a point on a straight edge.
const STRAIGHT: f64 = 1e-9;

/// The constants of a body that turns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rigid {
    pub shape: Shape,
    /// Its centre of mass, in the shape's frame.
    pub centroid: Vec2,
    /// ρ
    pub gyration: f64,
    /// In kg/s.
    pub drag: f64,
    /// About the centre of mass, turning from +x toward +y. A circle has one, and a capsule two.
    pub corners: Vec<Vec2>,
    /// How far its surface stands off those corners and the edges between them.
    pub radius: f64,
}

/// A body's position and orientation.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Its centre of mass.
    pub centre: Vec2,
    /// Its unit x axis.
    pub axis: Vec2,
}

impl Frame {
    /// Where a point is, given its offset from the centre of mass in the body's own axes.
    pub fn place(self, offset: Vec2) -> Vec2 {
        self.centre + offset.rotated(self.axis)
    }
}

impl Rigid {
    /// The shape must be a convex solid. Its density is even.
    pub fn new(shape: &Shape, drag: f64, scale: Scale) -> Self {
        let (centroid, gyration_squared, corners, radius) = match *shape {
            Shape::Circle { radius } | Shape::Capsule { radius, length: 0.0 } => {
                (Vec2::ZERO, 0.5 * radius * radius, vec![Vec2::ZERO], radius)
            }
            Shape::Capsule { radius, length } => (Vec2::ZERO, capsule_spread(radius, length), shape.corners(), radius),
            _ => {
                let mut corners = true_corners(shape.corners());
                let (centroid, spread) = polygon_spread(&corners);
                corners.iter_mut().for_each(|corner| *corner -= centroid);
                let radius = inset(&mut corners, scale.px(SKIN));
                (centroid, spread, corners, radius)
            }
        };
        Self { shape: shape.clone(), centroid, gyration: gyration_squared.sqrt(), drag, corners, radius }
    }

    /// From the centre of mass to the furthest point of its surface.
    pub fn extent(&self) -> f64 {
        self.corners.iter().map(|corner| corner.length()).fold(0.0, f64::max) + self.radius
    }

    /// How far a point of its shape's frame is from its surface, or 0 if the point is inside.
    pub fn distance_to(&self, point: Vec2) -> f64 {
        self.height_of(point - self.centroid).max(0.0)
    }

    /// Whether a point, given from the centre of mass in the body's own axes, is more than `depth` inside it.
    pub fn contains(&self, point: Vec2, depth: f64) -> bool {
        self.height_of(point) < -depth
    }

    /// How far such a point is outside its surface. It is below 0 inside.
    fn height_of(&self, point: Vec2) -> f64 {
        let distance =
            sides(&self.corners).map(|(a, b)| point.distance(point.nearest_on(a, b).0)).fold(f64::INFINITY, f64::min);
        let is_enclosed = self.corners.len() > 2 && sides(&self.corners).all(|(a, b)| (b - a).cross(point - a) > 0.0);
        (if is_enclosed { -distance } else { distance }) - self.radius
    }

    /// Whether the body is a disc, whose outline is the same at every angle.
    pub fn is_round(&self) -> bool {
        self.corners.len() == 1
    }

    /// The angle in radians for a turn node's position, or the spin for its velocity.
    pub fn angle(&self, turn: Vec2) -> f64 {
        turn.x / self.gyration
    }

    /// The turn node's position for an angle in radians, or its velocity for a spin.
    pub fn turn(&self, angle: f64) -> Vec2 {
        Vec2::new(angle * self.gyration, 0.0)
    }

    /// The body's frame when its two nodes are at these positions.
    pub fn frame(&self, [centre, turn]: [Vec2; 2]) -> Frame {
        Frame { centre, axis: Vec2::from_radians(self.angle(turn)) }
    }
}

/// ρ² of a bar and two half discs. Each half disc's own centroid is `4r/3π` beyond the end of the bar.
fn capsule_spread(radius: f64, length: f64) -> f64 {
    let (bar, disc) = (2.0 * radius * length, PI * radius * radius);
    let of_bar = (length * length + 4.0 * radius * radius) / 12.0;
    let of_ends = 0.5 * radius * radius + 0.25 * length * length + length * 4.0 * radius / (3.0 * PI);
    (bar * of_bar + disc * of_ends) / (bar + disc)
}

/// Each corner with the one after it.
fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The edges into and out of a corner.
fn edges_at(corners: &[Vec2], i: usize) -> [Vec2; 2] {
    let count = corners.len();
    [corners[i] - corners[(i + count - 1) % count], corners[(i + 1) % count] - corners[i]]
}

/// Winds a convex outline from +x toward +y, and drops each point at which it does not turn that way.
fn true_corners(mut corners: Vec<Vec2>) -> Vec<Vec2> {
    if sides(&corners).map(|(a, b)| (a - corners[0]).cross(b - corners[0])).sum::<f64>() < 0.0 {
        corners.reverse();
    }
    let is_flat =
        |[into, out]: [Vec2; 2]| into.dot(out) >= 0.0 && into.cross(out) <= STRAIGHT * into.length() * out.length();
    while let Some(flat) = (0..corners.len()).find(|&i| corners.len() > 3 && is_flat(edges_at(&corners, i))) {
        corners.remove(flat);
    }
    corners
}

/// A polygon's centroid and ρ², summed over the triangles that fan out from one point.
fn polygon_spread(corners: &[Vec2]) -> (Vec2, f64) {
    let inside = corners.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner) / corners.len() as f64;
    let (mut area, mut first_moment, mut second_moment) = (0.0, Vec2::ZERO, 0.0);
    for (a, b) in sides(corners).map(|(a, b)| (a - inside, b - inside)) {
        let triangle = 0.5 * a.cross(b);
        area += triangle;
        first_moment += (a + b) * (triangle / 3.0);
        second_moment += (a.dot(a) + a.dot(b) + b.dot(b)) * (triangle / 6.0);
    }
    let centroid = first_moment / area;
    (inside + centroid, second_moment / area - centroid.dot(centroid))
}

/// Moves a polygon's edges in by the skin, or by less if an edge would vanish, and returns by how much. With that as
/// its radius, it rests exactly on what it touches.
fn inset(corners: &mut [Vec2], skin: f64) -> f64 {
    let mitre = |i: usize| {
        let [into, out] = edges_at(corners, i).map(|edge| edge / edge.length());
        // Halfway between the two inward normals. The second form stays exact at a needle's tip.
        if into.dot(out) > 0.0 { (into + out).perp() / (1.0 + into.dot(out)) } else { (out - into) / into.cross(out) }
    };
    let mitres: Vec<_> = (0..corners.len()).map(mitre).collect();
    let room = sides(corners).zip(sides(&mitres)).map(|((a, b), (at_a, at_b))| {
        let shrinking = (at_a - at_b).dot(b - a);
        if shrinking > 0.0 { 0.5 * (b - a).dot(b - a) / shrinking } else { skin }
    });
    let depth = room.fold(skin, f64::min);
    corners.iter_mut().zip(mitres).for_each(|(corner, mitre)| *corner += mitre * depth);
    depth
}
