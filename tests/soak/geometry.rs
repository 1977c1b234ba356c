//! Distances to obstacles, with no code of the solver's.

use ropelab::{ObstacleState, PlayerState, RigidBodyState, Shape, Vec2, WeightState};

pub type Segment = [Vec2; 2];

fn cross(a: Vec2, b: Vec2) -> f64 {
    a.x * b.y - a.y * b.x
}

/// The turn from one direction to another, within ±π.
pub fn turn(from: Vec2, to: Vec2) -> f64 {
    cross(from, to).atan2(from.dot(to))
}

fn distance_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f64 {
    let share = ((point - a).dot(b - a) / (b - a).dot(b - a).max(1e-300)).clamp(0.0, 1.0);
    point.distance(a.lerp(b, share))
}

pub fn intersect([a, b]: Segment, [c, d]: Segment) -> bool {
    let splits = |a, b: Vec2, c: Vec2, d: Vec2| cross(b - a, c - a) * cross(b - a, d - a) < 0.0;
    // Rounding gives the points of one straight line any sides, so the two must also share some ground.
    let share = |of: fn(Vec2) -> f64| of(a).min(of(b)) <= of(c).max(of(d)) && of(c).min(of(d)) <= of(a).max(of(b));
    splits(a, b, c, d) && splits(c, d, a, b) && share(|p| p.x) && share(|p| p.y)
}

pub fn distance_between([a, b]: Segment, [c, d]: Segment) -> f64 {
    if intersect([a, b], [c, d]) {
        return 0.0;
    }
    [(a, c, d), (b, c, d), (c, a, b), (d, a, b)]
        .map(|(p, a, b)| distance_to_segment(p, a, b))
        .into_iter()
        .fold(f64::MAX, f64::min)
}

/// An obstacle, a body or the player where it now is: all that is within `radius` of a line, and what a closed line surrounds.
pub struct Outline {
    pub centre: Vec2,
    /// A closed line ends with its first point.
    pub line: Vec<Vec2>,
    pub closed: bool,
    pub radius: f64,
}

impl Outline {
    fn new(shape: &Shape, centre: Vec2, degrees: f64) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        let (mut line, closed, radius) = match *shape {
            Shape::Circle { radius } => (vec![Vec2::ZERO; 2], false, radius),
            Shape::Capsule { radius, length } => {
                ([-0.5, 0.5].map(|x| Vec2::new(x * length, 0.0)).to_vec(), false, radius)
            }
            Shape::Rect { size } => (corners.map(|(x, y)| Vec2::new(x * size.x, y * size.y)).to_vec(), true, 0.0),
            Shape::Polygon { ref points } => (points.clone(), true, 0.0),
            Shape::Polyline { ref points } => (points.clone(), false, 0.0),
            ref other => panic!("unknown shape {other:?}"),
        };
        line.extend(closed.then_some(line[0]));
        let (sin, cos) = degrees.to_radians().sin_cos();
        line.iter_mut().for_each(|p| *p = centre + Vec2::new(p.x * cos - p.y * sin, p.y * cos + p.x * sin));
        Self { centre, line, closed, radius }
    }

    pub fn of(obstacle: ObstacleState) -> Self {
        Self::new(obstacle.shape, obstacle.position, obstacle.angle)
    }

    pub fn of_body(body: RigidBodyState) -> Self {
        Self::new(body.shape, body.position, body.angle)
    }

    /// The same outline at half the size, about a point inside it.
    pub fn core(&self, about: Vec2) -> Self {
        let line = self.line.iter().map(|point| point.lerp(about, 0.5)).collect();
        Self { centre: about, line, closed: self.closed, radius: 0.5 * self.radius }
    }

    pub fn of_weight(weight: WeightState) -> Self {
        Self::new(&Shape::Circle { radius: weight.radius }, weight.position, 0.0)
    }

    pub fn of_player(player: PlayerState) -> Self {
        Self::new(&Shape::Rect { size: player.size }, player.position, 0.0)
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        self.line.windows(2).map(|ends| [ends[0], ends[1]])
    }

    /// The gap to a segment: not above 0 if they meet.
    pub fn gap(&self, segment: Segment) -> f64 {
        // A ray from a point inside passes an odd number of edges.
        let at = segment[0];
        let passes = |&[a, b]: &Segment| (a.y > at.y) != (b.y > at.y) && (cross(b - a, at - a) > 0.0) == (b.y > a.y);
        if self.closed && self.edges().filter(passes).count() % 2 == 1 {
            return 0.0;
        }
        self.edges().map(|edge| distance_between(segment, edge)).fold(f64::MAX, f64::min) - self.radius
    }

    /// The gap to another: not above 0 if they meet.
    pub fn gap_to(&self, other: &Self) -> f64 {
        let from = |a: &Self, b: &Self| a.edges().map(|edge| b.gap(edge) - a.radius).fold(f64::MAX, f64::min);
        from(self, other).min(from(other, self))
    }

    /// The furthest that any point of it is from where it was.
    pub fn travel_since(&self, was: &Self) -> f64 {
        self.line.iter().zip(&was.line).map(|(is, was)| is.distance(*was)).fold(0.0, f64::max)
    }
}

#[test]
fn gaps_are_right_for_every_shape() {
    let points = [(0.0, 0.0), (10.0, 20.0), (20.0, 0.0), (10.0, 40.0)].map(Vec2::from).to_vec();
    let gap = |shape: &Shape, degrees, at: (f64, f64)| Outline::new(shape, Vec2::ZERO, degrees).gap([at.into(); 2]);
    let (dart, line) = (Shape::Polygon { points: points.clone() }, Shape::Polyline { points });
    assert_eq!(gap(&dart, 0.0, (10.0, 30.0)), 0.0);
    assert!((gap(&dart, 0.0, (10.0, 0.0)) - 80f64.sqrt()).abs() < 1e-9, "its notch is outside it");
    assert!(gap(&line, 0.0, (10.0, 30.0)) > 2.0);
    assert!((gap(&Shape::Capsule { radius: 2.0, length: 20.0 }, 90.0, (0.0, 15.0)) - 3.0).abs() < 1e-9);
}
