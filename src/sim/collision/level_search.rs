//! The pairs of nodes, links and bodies with walls and obstacles, and the ways out for those that start inside one.

use std::f64::consts::PI;
use std::ops::Range;

use super::pair::{Collider, Geometry, Pair, Surface};
use super::search::{PairSearch, Place, Scope, Visit};
use super::solid::Solid;
use super::sweep::Sides;
use super::{Point, convex::Convex};
use crate::math::{BoundingBox, Track, Vec2, segments_cross};
use crate::params::Collide;
use crate::sim::dynamics::{Bend, Feature, Member, Object, ObjectId};
use crate::sim::tolerance::{ON_SURFACE, SKIN};

impl<'a> PairSearch<'a> {
    pub(super) fn with_level(&self, member: &Member, scope: Scope, visit: &mut Visit) {
        let object = self.objects.get(member.object);
        if let Some(solid) = self.solid_of(member).or(self.player_on(member)) {
            self.solid_with_level(object, &solid, visit);
        }
        if object.state().turns() || object.id() == ObjectId::PLAYER {
            return;
        }
        object.state().path.bends.iter().for_each(|bend| self.arc_with_level(object, bend, visit));
        for run in self.motion.runs(member, object.state().bulk.reach) {
            self.run_with_level(member, run, scope, visit);
        }
    }

    #[inline]
    fn run_with_level(
        &self,
        member: &Member,
        (nodes, bounds): (Range<usize>, BoundingBox),
        scope: Scope,
        visit: &mut Visit,
    ) {
        let object = self.objects.get(member.object);
        let walls = scope.walls && self.context.wall_near(bounds);
        let has_eyes = !object.state().path.eyes.is_empty();
        let obstacles =
            object.physics().collide != Collide::Off && (has_eyes || self.context.obstacles.any_near(bounds));
        let is_held = |i: usize| object.nodes()[i].free == 0.0 || object.is_grounded(i);
        if !walls && !obstacles {
            return;
        }
        for (i, node) in nodes.map(|node| (node - member.first, node)) {
            let place = Place { object, node, index: i };
            let near = self.bounds(&[Point::of_node(node); 2], object.nodes()[i].radius);
            if walls && self.context.wall_near(near) && !is_held(i) {
                self.ball_with_walls(&self.ball(place), near, visit);
            }
            if obstacles && !is_held(i) {
                self.obstacles_near(object, near, |solid| {
                    self.ball_with_obstacle(&self.ball(place), near, solid, visit)
                });
            }
            if obstacles && self.is_rod(place) {
                self.pieces(place, |piece| {
                    let is_pinned =
                        |end: &Point| end.node().is_none_or(|n| n.wrapping_sub(node) < 2 && is_held(n - member.first));
                    let (near, pinned) = (self.bounds(&piece.ends, piece.radius), piece.ends.each_ref().map(is_pinned));
                    self.obstacles_near(object, near, |solid| self.rod_with_obstacle(piece, pinned, solid, visit));
                });
            }
        }
    }

    /// Keeps a wheel from pressing the centre line of a link that is bent round it into the level. The link has no node
    /// there to take a force, so the wheel takes it, as a larger disc that has only that arc.
    fn arc_with_level(&self, rope: Object, bend: &Bend, visit: &mut Visit) {
        let is_its = |wheel: &Solid| wheel.id == bend.solid;
        let Some(wheel) = self.wheels.iter().filter_map(|member| self.solid_of(member)).find(is_its) else { return };
        let (turn, centre, half_angle) = (&bend.turn, wheel.origin.from, 0.5 * bend.turn.angle);
        let middle = (turn.point_at(turn.direction_at(half_angle)) - turn.centre).direction().unwrap_or_default();
        let disc = Collider {
            feature: Feature::of_solid(wheel.id, 1 + bend.link, Feature::POINT),
            radius: turn.radius.abs() + self.context.scale.px(SKIN),
            surface: Surface { friction: 0.0, bounce: 0.0, ..wheel.surface },
            ..wheel.corner_collider(0)
        };
        let on_arc = &mut |pair: &Pair| {
            let [a, b] = pair.segment.map(|end| self.motion.track(&end).from);
            let toward = if let Geometry::Wall(wall) = pair.geometry {
                -wall.normal
            } else {
                centre.nearest_on(a, b).0 - centre
            };
            if middle.dot(toward) >= toward.length() * libm::cos(half_angle.min(PI)) {
                visit(pair);
            }
        };
        let near = self.bounds(&disc.ends, disc.radius);
        self.ball_with_walls(&disc, near, on_arc);
        self.obstacles_near(rope, near, |solid| self.ball_with_edges(&disc, near, solid, Sides::Outer, on_arc));
    }

    /// Visits the obstacles that come into some bounds, as one object meets them.
    #[inline]
    fn obstacles_near(&self, object: Object, bounds: BoundingBox, mut visit: impl FnMut(&Solid)) {
        self.context.obstacles.near(bounds, |obstacle| {
            if !object.state().snag.passes_through.contains(&obstacle.id) {
                let mut solid = Solid::of_obstacle(obstacle, self.context, self.substep);
                if object.state().warm.escaping == Some(obstacle.id) {
                    solid.surface.friction = 0.0;
                }
                visit(&solid);
            }
        });
    }

    fn ball_with_walls(&self, ball: &Collider, near: BoundingBox, visit: &mut Visit) {
        for (side, wall) in self.context.walls.into_iter().enumerate() {
            if let Some(wall) = wall.filter(|wall| wall.reaches(near)) {
                let face = Collider::new(Feature::wall(side), [Point::Fixed(Track::default()); 2], 0.0, Surface::LEVEL);
                visit(&Pair::new(ball, &face, Geometry::Wall(wall), self.context.scale));
            }
        }
    }

    fn ball_with_obstacle(&self, ball: &Collider, near: BoundingBox, solid: &Solid, visit: &mut Visit) {
        let point = self.motion.track(&ball.ends[0]).from;
        let Some(obstacle) = solid.obstacle().filter(|_| solid.contains(point)) else {
            return self.ball_with_edges(ball, near, solid, Sides::Outer, visit);
        };
        // The nearest way out that no other obstacle covers.
        let is_open = |surface, normal| {
            !solid.seams().is_some_and(|seams| seams.bury_face(solid.track_of(surface).from, solid.turned(normal)))
        };
        let (surface, normal) =
            obstacle.contour.way_out(solid.local(point), self.context.scale.px(ON_SURFACE), is_open);
        let (surface, normal) = (solid.track_of(surface).from, solid.turned(normal).direction().unwrap_or_default());
        let depth = normal.dot(surface - point) + ball.radius.max(self.context.scale.px(SKIN));
        visit(&self.inside(ball, &solid.inside_collider(surface), normal, depth));
    }

    /// For a straight piece of a link that does not bend. `pinned` says which of its ends go where they are sent,
    /// obstacle or not.
    fn rod_with_obstacle(&self, rod: &Collider, pinned: [bool; 2], solid: &Solid, visit: &mut Visit) {
        let ends = rod.ends.map(|end| self.motion.track(&end));
        let ([a, b], near) = (ends.map(|end| end.from), self.bounds(&rod.ends, rod.radius));
        if pinned == [true; 2] || solid.contains(a) || solid.contains(b) {
            return;
        }
        if solid.is_pierced(a, b) {
            if let Some((depth, normal, corner)) = way_off(solid, [a, b], rod.radius, near) {
                visit(&self.inside(&solid.inside_collider(corner), rod, normal, depth));
            }
            return;
        }
        let sunk_radius = rod.radius - if solid.radius > 0.0 { dip(a.distance(b), rod.radius, solid) } else { 0.0 };
        solid.corners_near(near, |i, corner| {
            // No turn of the link could clear a corner that its pinned end is itself touching. So only its centre
            // line is kept from that one.
            let clears = |&radius: &f64| {
                (0..2).all(|end| !pinned[end] || ends[end].to.distance(corner.to) > 1.01 * solid.margin(radius))
            };
            if let Some(radius) = [rod.radius, 0.0].into_iter().find(clears).filter(|_| !solid.is_buried(i)) {
                let rod = Collider { radius: radius.min(sunk_radius), ..*rod };
                visit(&Pair::swept(&solid.corner_collider(i), &rod, Sides::Faces, self.context.scale));
            }
        });
    }

    /// For a body or the player's box.
    fn solid_with_level(&self, object: Object, body: &Solid, visit: &mut Visit) {
        let bounds = body.bounds();
        if self.context.wall_near(bounds) {
            for corner in 0..body.corners.count() {
                let corner = body.corner_collider(corner);
                self.ball_with_walls(&corner, self.bounds(&corner.ends, corner.radius), visit);
            }
        }
        self.obstacles_near(object, bounds, |obstacle| self.solid_with_obstacle(body, bounds, obstacle, visit));
    }

    fn solid_with_obstacle(&self, body: &Solid, bounds: BoundingBox, obstacle: &Solid, visit: &mut Visit) {
        let centre = body.origin.from;
        if !body.is_round() && obstacle.contains(centre) {
            return self.ball_with_obstacle(&body.inside_collider(centre), bounds, obstacle, visit);
        }
        for i in 0..body.corners.count() {
            let (corner, at) = (body.corner_collider(i), body.corner(i).from);
            match way_back(obstacle, centre, at) {
                Some((normal, depth)) => {
                    let depth = depth + obstacle.margin(body.radius);
                    visit(&self.inside(&corner, &obstacle.inside_collider(at), normal, depth));
                }
                None => self.ball_with_obstacle(&corner, self.bounds(&corner.ends, corner.radius), obstacle, visit),
            }
        }
        if body.is_round() {
            return;
        }
        obstacle.corners_near(bounds, |i, track| {
            if obstacle.is_buried(i) {
                return;
            }
            let corner = obstacle.corner_collider(i);
            match Convex::at(&[track.from]).penetration(body.convex(), self.context.scale.px(ON_SURFACE)) {
                Some(overlap) => {
                    let corner = Collider { feature: Feature::of_solid(obstacle.id, i, Feature::INSIDE), ..corner };
                    let depth = overlap.depth + obstacle.margin(body.radius);
                    visit(&self.inside(&corner, &body.inside_collider(track.from), overlap.normal, depth));
                }
                None => {
                    // A peg that is sunk into an edge still has a known side, so none of its radius counts as core.
                    let visit = &mut |pair: &Pair| visit(&Pair { core: 0.0, ..*pair });
                    let near = self.bounds(&corner.ends, corner.radius);
                    self.ball_with_edges(&corner, near, body, Sides::OuterFace, visit);
                }
            }
        });
    }
}

/// How far a straight link may sink into its own thickness, so that a rope lies on a wheel with its nodes.
///
/// Links that each touch a wheel in their middles can rock in turn at almost no cost, which stalls
/// Newton's method. Where the links are too long for their thickness to hide the chord, this fades out.
fn dip(length: f64, radius: f64, wheel: &Solid) -> f64 {
    let (chord, max) = (1.25 * length * length / (8.0 * wheel.margin(radius)), 0.75 * radius);
    chord.min(max - (chord - max) / 3.0).max(0.0)
}

/// The shorter way to slide a link off an obstacle that it runs through, unless that is further than it is long.
/// The link moves against the normal by the depth, which clears the corner that is furthest that way.
fn way_off(solid: &Solid, [a, b]: [Vec2; 2], radius: f64, near: BoundingBox) -> Option<(f64, Vec2, Vec2)> {
    let (across, margin) = ((b - a).direction()?.perp(), solid.margin(radius));
    let slide = |normal: Vec2| {
        let mut furthest: Option<(f64, Vec2, Vec2)> = None;
        solid.corners_near(near.grown(2.0 * a.distance(b)), |_, Track { from: corner, .. }| {
            let depth = margin - normal.dot(corner - a);
            if (0.0..=1.0).contains(&corner.share_along(a, b)) && furthest.is_none_or(|(max, ..)| depth > max) {
                furthest = Some((depth, normal, corner));
            }
        });
        furthest.filter(|&(depth, ..)| solid.radius > 0.0 || depth > margin)
    };
    let shorter = [across, -across].into_iter().filter_map(slide).min_by(|one, other| one.0.total_cmp(&other.0));
    shorter.filter(|&(depth, ..)| depth < margin + a.distance(b))
}

/// For a body's corner that starts on the far side of an edge from its centre: the normal and the depth of the way
/// back through that edge.
fn way_back(obstacle: &Solid, centre: Vec2, corner: Vec2) -> Option<(Vec2, f64)> {
    let mut first: Option<(f64, Vec2, f64)> = None;
    obstacle.edges_near(BoundingBox::around([centre, corner]), |_, [a, b]| {
        let Some(normal) = segments_cross(centre, corner, a.from, b.from).then(|| a.from - b.from) else { return };
        let normal = normal.direction().unwrap_or_default().perp();
        let (above, below) = (normal.dot(centre - a.from), normal.dot(a.from - corner));
        if above > 0.0 && first.is_none_or(|(share, ..)| above / (above + below) < share) {
            first = Some((above / (above + below), normal, below));
        }
    });
    first.map(|(_, normal, depth)| (normal, depth))
}
