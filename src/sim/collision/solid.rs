//! The one shape of obstacles, bodies and the player: a rounded loop of corners, on its way through a substep.

use super::context::StepContext;
use super::contour::Corners;
use super::convex::Convex;
use super::motion::{Motion, Point};
use super::obstacle::Obstacle;
use super::pair::{Class, Collider, Neighbours, Surface};
use super::seam::Seams;
use crate::math::{BoundingBox, Track, Vec2, segments_cross};
use crate::sim::dynamics::{BodyId, Feature, Frame, Object, SolidId};
use crate::sim::substep::Substep;
use crate::sim::tolerance::{ON_SURFACE, SKIN};

/// What moves a solid.
#[derive(Clone, Copy)]
pub enum Carrier<'a> {
    /// The obstacle, and the share of the step at which the substep starts.
    Level(&'a Obstacle, f64),
    /// A node, and its slack.
    Node(usize, f64),
}

/// Each corner is swept along the chord of its arc.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub id: SolidId,
    pub corners: Corners<'a>,
    /// How far its surface stands off its corners and edges.
    pub radius: f64,
    pub carrier: Carrier<'a>,
    /// The move of its origin, and that of its unit x axis.
    pub origin: Track,
    axis: Track,
    /// How far it turns, in radians.
    pub spin: f64,
    pub surface: Surface,
    context: &'a StepContext<'a>,
}

impl<'a> Solid<'a> {
    #[inline]
    pub fn of_obstacle(obstacle: &'a Obstacle, context: &'a StepContext<'a>, substep: Substep) -> Self {
        let part = |whole: Track| if obstacle.moved { whole.between(substep.from, substep.to) } else { whole };
        Self {
            id: SolidId::Obstacle(obstacle.id),
            corners: obstacle.contour.corners(),
            radius: obstacle.contour.radius,
            carrier: Carrier::Level(obstacle, substep.from),
            origin: part(obstacle.origin),
            axis: part(obstacle.axis),
            spin: obstacle.spin * (substep.to - substep.from),
            surface: Surface::LEVEL,
            context,
        }
    }

    /// A convex solid whose origin is on a node.
    pub fn on_node(
        id: BodyId,
        corners: &'a [Vec2],
        radius: f64,
        surface: Surface,
        node: usize,
        motion: &Motion,
        context: &'a StepContext<'a>,
    ) -> Self {
        let centre = &motion.nodes[node];
        let (axis, spin) = centre.turning.map_or((Vec2::new(1.0, 0.0), 0.0), |turning| (turning.axis, turning.angle));
        Self {
            id: SolidId::Body(id),
            corners: Corners(corners),
            radius,
            carrier: Carrier::Node(node, centre.slack),
            origin: centre.track,
            axis: Track { from: axis, to: motion.turned(node, axis) },
            spin,
            surface,
            context,
        }
    }

    /// A body that turns, whose centre is this node.
    pub fn of_body(object: Object<'a>, node: usize, motion: &Motion, context: &'a StepContext<'a>) -> Option<Self> {
        let Object::Body(body) = object else { return None };
        let rigid = body.rigid()?;
        let surface = Surface {
            class: Class::Weight,
            friction: body.physics.surface_friction,
            bounce: body.physics.bounce_percent / 100.0,
            mass: body.mass,
            ballistic: rigid.is_round(),
        };
        Some(Self::on_node(body.id, &rigid.corners, rigid.radius, surface, node, motion, context))
    }

    /// The outline of a body, a loose weight or the player, whose centre is this node. Its surface is not its own.
    pub fn of_loose(object: Object<'a>, node: usize, motion: &Motion, context: &'a StepContext<'a>) -> Option<Self> {
        let Object::Body(body) = object else { return None };
        let (corners, radius) = match (body.rigid(), &body.state.bulk.box_collider) {
            (Some(rigid), _) => (&rigid.corners[..], rigid.radius),
            (None, Some(player)) => (&player.corners[..], 0.0),
            (None, None) => (&[Vec2::ZERO][..], body.nodes[0].radius),
        };
        Some(Self::on_node(body.id, corners, radius, Surface::LEVEL, node, motion, context))
    }

    /// The same solid, standing still where it is at a time in the substep from 0 to 1.
    pub fn held_at(self, time: f64, substep: Substep) -> Self {
        let carrier = match self.carrier {
            Carrier::Level(obstacle, _) => Carrier::Level(obstacle, substep.at(time)),
            on_node @ Carrier::Node(..) => on_node,
        };
        let [origin, axis] = [self.origin, self.axis].map(|track| Track::still(track.at(time)));
        Self { carrier, origin, axis, spin: 0.0, ..self }
    }

    pub fn obstacle(&self) -> Option<&'a Obstacle> {
        if let Carrier::Level(obstacle, _) = self.carrier { Some(obstacle) } else { None }
    }

    pub fn node(&self) -> Option<usize> {
        if let Carrier::Node(node, _) = self.carrier { Some(node) } else { None }
    }

    pub fn is_round(&self) -> bool {
        self.corners.count() == 1
    }

    /// How far from its corners and edges something of this radius is kept.
    pub fn margin(&self, radius: f64) -> f64 {
        self.radius + radius.max(self.context.scale.px(SKIN))
    }

    #[inline]
    pub fn track_of(&self, local: Vec2) -> Track {
        Track {
            from: self.origin.from + local.rotated(self.axis.from),
            to: self.origin.to + local.rotated(self.axis.to),
        }
    }

    #[inline]
    pub fn corner(&self, i: usize) -> Track {
        self.track_of(self.corners.at(i))
    }

    /// The point of its own frame that starts at a point of the world.
    pub fn local(&self, point: Vec2) -> Vec2 {
        let (offset, axis) = (point - self.origin.from, self.axis.from);
        Vec2::new(offset.dot(axis), axis.cross(offset)) / axis.dot(axis).max(1e-12)
    }

    /// A vector of its own frame, at the start.
    pub fn turned(&self, local: Vec2) -> Vec2 {
        local.rotated(self.axis.from)
    }

    #[inline]
    fn point(&self, local: Vec2) -> Point {
        match self.carrier {
            Carrier::Level(..) => Point::Fixed(self.track_of(local)),
            Carrier::Node(node, _) => Point::Carried { node, arm: self.turned(local) },
        }
    }

    #[inline]
    fn collider(&self, place: usize, part: u64, ends: [Point; 2]) -> Collider {
        let collider = Collider::new(Feature::of_solid(self.id, place, part), ends, self.radius, self.surface);
        Collider { spin: if self.obstacle().is_some() && self.radius > 0.0 { self.spin } else { 0.0 }, ..collider }
    }

    #[inline]
    pub fn corner_collider(&self, i: usize) -> Collider {
        self.collider(i, Feature::POINT, [self.point(self.corners.at(i)); 2])
    }

    #[inline]
    pub fn edge_collider(&self, i: usize) -> Collider {
        let corners = self.corners;
        // A body's edges are turned on to the end of the substep when they are measured.
        let axis = if self.obstacle().is_some() { self.axis.to } else { self.axis.from };
        let beside = [corners.edges_at(i)[0], corners.edges_at(corners.after(i))[1]].map(|edge| edge.rotated(axis));
        let edge = self.collider(i, Feature::SEGMENT, corners.edge(i).map(|corner| self.point(corner)));
        Collider { neighbours: Neighbours::Edges(beside), ..edge }
    }

    /// The point of its inside that starts at a point of the world.
    pub fn inside_collider(&self, at: Vec2) -> Collider {
        self.collider(0, Feature::INSIDE, [self.point(self.local(at)); 2])
    }

    /// How far it may reach beyond the tracks of its corners.
    fn reach(&self) -> f64 {
        self.radius + if let Carrier::Node(_, slack) = self.carrier { slack } else { 0.0 }
    }

    pub fn bounds(&self) -> BoundingBox {
        let tracks = (0..self.corners.count()).map(|i| self.corner(i));
        let swept = BoundingBox::around(tracks.flat_map(|track| [track.from, track.to]));
        swept.grown(self.reach() + self.context.scale.px(SKIN))
    }

    /// Visits the number of each edge that might come into some bounds.
    #[inline]
    fn candidates(&self, bounds: BoundingBox, visit: impl FnMut(usize)) {
        match self.carrier {
            Carrier::Level(obstacle, _) => obstacle.edges_near(bounds, visit),
            Carrier::Node(..) => (0..self.corners.count()).for_each(visit),
        }
    }

    /// Visits each edge that comes into some bounds. A disc has one, of no length.
    #[inline]
    pub fn edges_near(&self, bounds: BoundingBox, mut visit: impl FnMut(usize, [Track; 2])) {
        let bounds = bounds.grown(self.reach());
        self.candidates(bounds, |i| {
            let [a, b] = [self.corner(i), self.corner(self.corners.after(i))];
            if BoundingBox::around([a.from, a.to, b.from, b.to]).overlaps(bounds) {
                visit(i, [a, b]);
            }
        });
    }

    /// Visits each convex corner that comes into some bounds.
    #[inline]
    pub fn corners_near(&self, bounds: BoundingBox, mut visit: impl FnMut(usize, Track)) {
        let bounds = bounds.grown(self.reach());
        self.candidates(bounds, |i| {
            let corner = self.corner(i);
            if BoundingBox::around([corner.from, corner.to]).overlaps(bounds) && self.corners.is_convex(i) {
                visit(i, corner);
            }
        });
    }

    pub fn seams(&self) -> Option<Seams<'a>> {
        let Carrier::Level(obstacle, time) = self.carrier else { return None };
        Seams::new(self.context, obstacle.id, time)
    }

    /// Whether a corner lies in a seam between this obstacle and another.
    pub fn is_buried(&self, corner: usize) -> bool {
        let seams = self.seams().zip(self.obstacle()).filter(|_| self.radius == 0.0);
        seams.is_some_and(|(seams, obstacle)| seams.flatten(obstacle, corner, self.corner(corner).from))
    }

    /// Its corners at the start. Only an obstacle can be concave.
    pub fn convex(&self) -> Convex<'a> {
        Convex { corners: self.corners.0, frame: Frame { centre: self.origin.from, axis: self.axis.from } }
    }

    /// Whether a point is inside an obstacle or a wheel, or within `distance` of its surface, at the start.
    #[inline]
    pub fn is_within(&self, distance: f64, point: Vec2) -> bool {
        match self.obstacle().filter(|_| !self.is_round()) {
            Some(obstacle) => obstacle.contour.contains(self.local(point), distance),
            None => {
                let (offset, reach) = (point - self.corner(0).from, self.radius + distance);
                offset.dot(offset) < reach * reach
            }
        }
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.is_within(self.context.scale.px(ON_SURFACE), point)
    }

    /// Whether a straight line runs through it at the start.
    pub fn is_pierced(&self, a: Vec2, b: Vec2) -> bool {
        let (mut pierced, reach) = (false, self.radius + self.context.scale.px(ON_SURFACE));
        self.edges_near(BoundingBox::around([a, b]), |_, [c, d]| {
            let apart = || c.from - c.from.nearest_on(a, b).0;
            pierced |=
                segments_cross(a, b, c.from, d.from) || (self.radius > 0.0 && apart().dot(apart()) < reach * reach);
        });
        pierced
    }

    /// Whether any part of a line is in it at the start.
    pub fn meets(&self, line: &[Vec2]) -> bool {
        // Only a round surface can be entered without crossing an edge.
        let points = if self.radius > 0.0 { line } else { &line[..1] };
        points.iter().any(|&point| self.contains(point)) || line.windows(2).any(|run| self.is_pierced(run[0], run[1]))
    }
}
