//! A point and a segment that might touch.

use super::motion::{Motion, Point};
use super::sweep::{Sides, Sweep};
use super::wall::Wall;
use crate::math::Vec2;
use crate::sim::dynamics::{ContactKey, Feature};
use crate::sim::tolerance::{MAX_SLOPE, SKIN, Scale};

/// What kind of thing a collider is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A wall or an obstacle.
    Level,
    Player,
    /// A weight, loose or on a rope, or a body that turns.
    Weight,
    Rope,
}

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub class: Class,
    /// Coulomb coefficient. The level's is an upper limit on that of whatever touches it.
    pub friction: f64,
    /// The share of its speed that it keeps in an impact.
    pub bounce: f64,
    /// Of its whole object.
    pub mass: f64,
    /// It flies as a ball does, with no link to steer it.
    pub ballistic: bool,
}

impl Surface {
    pub const LEVEL: Self =
        Self { class: Class::Level, friction: f64::INFINITY, bounce: 0.0, mass: f64::INFINITY, ballistic: false };
}

/// The segments before and after one of a chain. See [`Sweep::neighbours`].
#[derive(Clone, Copy, Debug)]
pub enum Neighbours {
    /// A solid's edges, as vectors at the start of the substep.
    Edges([Vec2; 2]),
    /// Whether the link before counts, and the link after.
    Links([bool; 2]),
}

/// A rounded point or segment: a node, a straight piece of a link, or a corner or an edge of a solid.
#[derive(Clone, Copy, Debug)]
pub struct Collider {
    pub feature: Feature,
    /// A point has the same twice.
    pub ends: [Point; 2],
    pub neighbours: Neighbours,
    pub radius: f64,
    /// How far a round obstacle turns in the substep, in radians.
    pub spin: f64,
    pub surface: Surface,
}

impl Collider {
    #[inline]
    pub fn new(feature: Feature, ends: [Point; 2], radius: f64, surface: Surface) -> Self {
        Self { feature, ends, neighbours: Neighbours::Links([false; 2]), radius, spin: 0.0, surface }
    }
}

/// How the two halves of a pair lie.
#[derive(Clone, Copy, Debug)]
pub enum Geometry {
    Sweep {
        sides: Sides,
        neighbours: Neighbours,
    },
    /// The segment is a wall.
    Wall(Wall),
    /// The two start `depth` into each other, and the point's way out is along `normal`.
    Inside {
        normal: Vec2,
        share: f64,
        depth: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub key: ContactKey,
    pub point: Point,
    pub segment: [Point; 2],
    pub geometry: Geometry,
    /// How far apart the two are kept.
    pub margin: f64,
    /// The part of the margin that is inside a round obstacle.
    pub core: f64,
    /// For the point and the segment: how far out from it friction acts, which is how a wheel comes to roll.
    pub rims: [f64; 2],
    /// How far a round obstacle's surface turns past the other half, in px.
    pub surface_travel: f64,
    pub friction: f64,
    /// If one half is the player and the other is not the level: the other's own coefficient.
    pub brushing_friction: Option<f64>,
    /// The share of the normal speed that is kept, or `None` where contact is always soft and dead.
    pub bounce: Option<f64>,
    /// The mass that must be lifted to part the two.
    pub mass: f64,
    /// The two meet as balls do.
    pub ballistic: bool,
    /// The point is the level's, and so comes second in the key.
    pub is_flipped: bool,
}

impl Pair {
    #[inline(always)]
    pub fn new(point: &Collider, segment: &Collider, geometry: Geometry, scale: Scale) -> Self {
        let is_flipped = point.surface.class == Class::Level;
        let (first, second) = if is_flipped { (segment, point) } else { (point, segment) };
        let (a, b) = (first.surface, second.surface);
        let (friction, bounces) = match (a.class, b.class) {
            (_, Class::Level) => (a.friction.min(b.friction), true),
            (Class::Player, _) => (a.friction, false),
            (_, Class::Player) => (b.friction, false),
            classes => ((a.friction * b.friction).sqrt(), classes == (Class::Weight, Class::Weight)),
        };
        let core = if b.class == Class::Level { second.radius } else { 0.0 };
        let margin = match geometry {
            Geometry::Wall(_) => first.radius,
            _ => core + (first.radius + (second.radius - core)).max(scale.px(SKIN)),
        };
        // A rope turns with a wheel that it runs on, so it is its centre line that does not slip.
        let wheel_rim = if a.class == Class::Rope { margin } else { second.radius };
        Self {
            key: ContactKey(first.feature, second.feature),
            point: point.ends[0],
            segment: segment.ends,
            geometry,
            margin,
            core,
            rims: [point.radius, segment.radius],
            surface_travel: second.spin * wheel_rim,
            friction,
            brushing_friction: match (a.class, b.class) {
                (Class::Player, Class::Rope | Class::Weight) => Some(b.friction),
                (_, Class::Player) => Some(a.friction),
                _ => None,
            },
            bounce: bounces.then_some(a.bounce),
            mass: a.mass.min(b.mass),
            ballistic: bounces && a.ballistic && (b.ballistic || b.class == Class::Level),
            is_flipped,
        }
    }

    #[inline]
    pub fn swept(point: &Collider, segment: &Collider, sides: Sides, scale: Scale) -> Self {
        Self::new(point, segment, Geometry::Sweep { sides, neighbours: segment.neighbours }, scale)
    }

    /// The coefficient for a contact with this normal. The player's own holds only for what it stands on.
    #[inline]
    pub fn friction_at(&self, normal: Vec2, gravity: Vec2) -> f64 {
        let Some(brushing) = self.brushing_friction else { return self.friction };
        let on_player = if self.key.0.is_player() { normal } else { -normal };
        let stands = -on_player.dot(gravity) * MAX_SLOPE > on_player.cross(gravity).abs();
        if stands { self.friction } else { brushing.min(self.friction) }
    }

    /// The nodes that move it. The first is that of the first feature of its key, if that has one.
    #[inline]
    pub fn nodes(&self) -> impl Iterator<Item = usize> + use<> {
        [self.point.node(), self.segment[0].node(), self.segment[1].node()].into_iter().flatten()
    }

    /// The first node of its segment, if that is a whole straight link.
    #[inline]
    pub fn link(&self) -> Option<usize> {
        self.segment[0].node().filter(|&node| self.segment[1].node() == Some(node + 1))
    }

    /// Its point and segment, on their latest tracks.
    #[inline(always)]
    pub fn sweep(&self, motion: &Motion, scale: Scale) -> Sweep {
        let (point, segment) =
            (motion.track(&self.point), [motion.track(&self.segment[0]), motion.track(&self.segment[1])]);
        let mut sweep = Sweep { core: self.core, ..Sweep::new(point, segment, Sides::All, self.margin, scale) };
        if let Geometry::Sweep { sides, neighbours } = self.geometry {
            let end_of = |node: usize| motion.nodes[node].track.to;
            let link = |counts: bool, link: usize| if counts { end_of(link + 1) - end_of(link) } else { Vec2::ZERO };
            sweep.sides = sides;
            sweep.neighbours = match (neighbours, self.segment[0].node()) {
                (Neighbours::Edges(edges), None) => edges,
                (Neighbours::Edges(edges), Some(node)) => edges.map(|edge| motion.turned(node, edge)),
                (Neighbours::Links([before, after]), Some(node)) => {
                    [link(before, node.wrapping_sub(1)), link(after, node + 1)]
                }
                (Neighbours::Links(_), None) => [Vec2::ZERO; 2],
            };
        }
        sweep
    }
}
