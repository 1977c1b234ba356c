//! Lists the pairs that might touch in a substep.

use std::ops::ControlFlow;

use super::broad_phase::BroadPhase;
use super::context::StepContext;
use super::convex::{Convex, Penetration};
use super::motion::{Motion, Point};
use super::pair::{Class, Collider, Geometry, Neighbours, Pair, Surface};
use super::solid::Solid;
use super::sweep::{Sides, min_distance};
use crate::math::{BoundingBox, Vec2};
use crate::params::Collide;
use crate::sim::dynamics::{BodyId, Feature, Member, Object, ObjectId, Objects, meet_at_a_joint};
use crate::sim::substep::Substep;
use crate::sim::tolerance::{ON_SURFACE, SKIN};

/// The most neighbours that one node of a rope is tested against, which keeps a knot from taking n² time.
const MAX_NEIGHBOURS: usize = 64;
/// A weight or a body may be far larger than the links beside it.
const MAX_BODY_NEIGHBOURS: usize = 1024;

pub trait Visit: FnMut(&Pair) {}

impl<F: FnMut(&Pair)> Visit for F {}

/// Which pairs are wanted, besides those with obstacles and those of a body with a wall.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Nodes with walls.
    pub walls: bool,
    /// The group's objects with each other.
    pub mutual: bool,
}

impl Scope {
    pub const ALL: Self = Self { walls: true, mutual: true };
}

/// A group of objects on their way through a substep. Nodes and links are numbered within the group.
#[derive(Clone, Copy)]
pub struct PairSearch<'a> {
    pub context: &'a StepContext<'a>,
    pub substep: Substep,
    pub objects: &'a Objects<'a>,
    pub members: &'a [Member],
    pub motion: &'a Motion,
    /// The links that meet obstacles and wheels as rigid rods, in order. The rest bend round them. `None` is every
    /// link that has no bend.
    pub rods: Option<&'a [usize]>,
    pub wheels: &'a [Member],
    /// (link, point) for the bends and eyes that links pass through, in order along the ropes.
    pub via_points: &'a [(usize, Point)],
}

impl<'a> PairSearch<'a> {
    pub fn find(&self, scope: Scope, tree: &mut BroadPhase, visit: &mut impl Visit) {
        if !self.context.is_empty() {
            self.members.iter().for_each(|member| self.with_level(member, scope, visit));
        }
        if scope.mutual && (self.members.len() > 1 || self.context.self_collision) {
            self.with_each_other(tree, visit);
        }
    }

    /// A node's member and object, and its number within that.
    #[inline]
    fn locate(&self, node: usize) -> (&'a Member, Object<'a>, usize) {
        let member = &self.members[self.motion.nodes[node].member];
        (member, self.objects.get(member.object), node - member.first)
    }

    #[inline]
    pub(super) fn bounds(&self, ends: &[Point; 2], radius: f64) -> BoundingBox {
        self.motion.bounds(ends, radius + self.context.scale.px(SKIN))
    }

    /// A node of a rope, or a loose weight.
    #[inline]
    pub(super) fn ball(&self, node: usize) -> Collider {
        let (_, object, i) = self.locate(node);
        let is_weight = object.is_weight(i);
        let surface = Surface {
            class: if is_weight { Class::Weight } else { Class::Rope },
            ballistic: is_weight || !(object.is_linked(i) || object.is_linked(i.wrapping_sub(1))),
            ..rope_surface(object)
        };
        let feature = Feature::of(object.id(), i, Feature::POINT);
        Collider::new(feature, [Point::of_node(node); 2], object.nodes()[i].radius, surface)
    }

    #[inline]
    fn via_points_of(&self, link: usize) -> &'a [(usize, Point)] {
        let later = &self.via_points[self.via_points.partition_point(|via| via.0 < link)..];
        &later[..later.partition_point(|via| via.0 == link)]
    }

    /// Visits the straight pieces of a link, if it is whole and collides as a whole.
    #[inline]
    pub(super) fn pieces(&self, link: usize, mut visit: impl FnMut(&Collider)) {
        let (_, object, i) = self.locate(link);
        if has_solid_link(object, i) {
            let (feature, radius) = (Feature::of(object.id(), i, Feature::SEGMENT), object.link_radius(i));
            let mut piece = Collider::new(feature, [Point::of_node(link); 2], radius, rope_surface(object));
            for end in self.via_points_of(link).iter().map(|via| via.1).chain([Point::of_node(link + 1)]) {
                piece.ends = [piece.ends[1], end];
                visit(&piece);
            }
        }
    }

    #[inline]
    pub(super) fn is_rod(&self, link: usize) -> bool {
        match self.rods {
            Some(rods) => rods.binary_search(&link).is_ok(),
            None => {
                let (_, object, i) = self.locate(link);
                object.state().path.bends_of(i).is_empty()
            }
        }
    }

    pub(super) fn solid_of(&self, member: &Member) -> Option<Solid<'a>> {
        Solid::of_body(self.objects.get(member.object), member.first, self.motion, self.context)
    }

    /// The player's box, if the member is the player or a rope that carries it.
    pub(super) fn player_on(&self, member: &Member) -> Option<Solid<'a>> {
        let object = self.objects.get(member.object);
        let shape = object.state().bulk.box_collider.as_ref()?;
        let surface = Surface { class: Class::Player, friction: shape.friction, bounce: 0.0, ..rope_surface(object) };
        let node = member.first + shape.node;
        Some(Solid::on_node(BodyId::Player, &shape.corners, 0.0, surface, node, self.motion, self.context))
    }

    /// The pair of two colliders that start overlapped.
    pub(super) fn inside(&self, point: &Collider, segment: &Collider, normal: Vec2, depth: f64) -> Pair {
        let [at, a, b] = [point.ends[0], segment.ends[0], segment.ends[1]].map(|end| self.motion.track(&end).from);
        let geometry = Geometry::Inside { normal, share: at.nearest_on(a, b).1, depth };
        Pair::new(point, segment, geometry, self.context.scale)
    }

    #[inline]
    pub(super) fn ball_with_edges(
        &self,
        ball: &Collider,
        near: BoundingBox,
        solid: &Solid,
        sides: Sides,
        visit: &mut impl Visit,
    ) {
        let sides = if solid.is_round() { Sides::All } else { sides };
        solid.edges_near(near, |i, _| visit(&Pair::swept(ball, &solid.edge_collider(i), sides, self.context.scale)));
    }

    /// Weights, bodies and the player against anything, and rope against rope if that is on.
    fn with_each_other(&self, tree: &mut BroadPhase, visit: &mut impl Visit) {
        let count = self.members.last().map_or(0, |last| last.nodes().end);
        tree.build_in_order(count, |node| self.reach_of(node));
        // Ropes come first, so each pair is found from its later node.
        for member in self.members {
            let (object, solid) = (self.objects.get(member.object), self.solid_of(member));
            let is_rope = object.as_rope().is_some();
            for (i, node) in member.nodes().enumerate().take(object.places().len()) {
                if is_rope && !self.context.self_collision && !object.is_weight(i) {
                    continue;
                }
                let (near, mut room) = (tree.leaf(node), if is_rope { MAX_NEIGHBOURS } else { MAX_BODY_NEIGHBOURS });
                let _ = tree.try_near_before(node, near, |other| {
                    match &solid {
                        Some(solid) => self.solid_with_place(member, solid, near, other, visit),
                        None => self.place_with_place(node, other, visit),
                    }
                    room -= 1;
                    if room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
            }
            if let Some(player) = self.player_on(member) {
                let near = player.bounds();
                tree.near(near, |other| {
                    if !self.locate(other).1.as_rope().is_some_and(|rope| rope.is_worn) {
                        self.solid_with_place(member, &player, near, other, visit);
                    }
                });
            }
        }
    }

    /// Bounds all that moves with a node, but for the player's box: its weight or body, and the link after it.
    #[inline]
    fn reach_of(&self, node: usize) -> BoundingBox {
        let (member, object, i) = self.locate(node);
        if i >= object.places().len() || object.id() == ObjectId::PLAYER {
            return BoundingBox::EMPTY;
        }
        if object.state().turns() {
            return self.solid_of(member).map_or(BoundingBox::EMPTY, |solid| solid.bounds());
        }
        let ends = [node, node + usize::from(has_solid_link(object, i))].map(Point::of_node);
        let bounds_of = |ends: &[Point; 2]| self.bounds(ends, object.nodes()[i].radius);
        self.via_points_of(node).iter().fold(bounds_of(&ends), |bounds, via| bounds.union(bounds_of(&[via.1; 2])))
    }

    /// Pairs of a body or the player's box with all that moves with one node of another object.
    fn solid_with_place(&self, owner: &Member, solid: &Solid, near: BoundingBox, node: usize, visit: &mut impl Visit) {
        let (mine, (member, theirs, i)) = (self.objects.get(owner.object), self.locate(node));
        let passes = |last: usize| mine.as_rope().is_none() && passes_body(mine, theirs, [i, last], self.context);
        if member.object == owner.object || theirs.physics().collide == Collide::Off || passes(i) {
            return;
        }
        if let Some(other) = self.solid_of(member) {
            if !(mine.as_rope().is_some()
                && passes_body(theirs, mine, [solid.node().unwrap_or(0) - owner.first; 2], self.context))
            {
                let [one, other] = if solid.id < other.id { [solid, &other] } else { [&other, solid] };
                self.solid_with_solid(one, other, visit);
            }
            return;
        }
        // A rope turns with a wheel that it runs on, so it is its centre line that does not slip.
        let is_wheel = solid.is_round() && self.wheels.iter().any(|wheel| wheel.first == owner.first);
        let runs_on_it = is_wheel && !theirs.is_weight(i);
        let visit =
            &mut |pair: &Pair| if runs_on_it { visit(&Pair { rims: [pair.margin; 2], ..*pair }) } else { visit(pair) };
        let overlap_with = |points: &[Vec2]| solid.convex().penetration(Convex::at(points), self.on_surface());
        let (ball, at) = (self.ball(node), self.motion.nodes[node].track.from);
        let ball_bounds = self.bounds(&ball.ends, ball.radius);
        match ball_bounds.overlaps(near).then(|| overlap_with(&[at])) {
            Some(Some(overlap)) => {
                // A rope that runs through a body leaves it as a whole. By the nearest faces its nodes would go both ways.
                let is_between = overlap.depth > 0.0 && theirs.is_linked(i) && theirs.is_linked(i.wrapping_sub(1));
                let along = is_between.then(|| theirs.nodes()[i + 1].at - theirs.nodes()[i - 1].at);
                let across = along.and_then(Vec2::direction).map(Vec2::perp);
                visit(&self.eased(solid, &ball, across.map_or(overlap, |across| solid.convex().sidestep(at, across))));
            }
            Some(None) => self.ball_with_edges(&ball, ball_bounds, solid, Sides::Outer, visit),
            None => {}
        }
        if !theirs.is_linked(i) || (is_wheel && !self.is_rod(node)) || passes(i + 1) {
            return;
        }
        self.pieces(node, |piece| {
            let ends = piece.ends.map(|end| self.motion.track(&end).from);
            match overlap_with(&ends) {
                // A node that is inside takes its links along.
                Some(_) if ends.iter().any(|&end| overlap_with(&[end]).is_some()) => {}
                Some(overlap) => visit(&self.eased(solid, piece, overlap)),
                None => solid.corners_near(self.bounds(&piece.ends, piece.radius), |corner, _| {
                    visit(&Pair::swept(&solid.corner_collider(corner), piece, Sides::Faces, self.context.scale));
                }),
            }
        });
    }

    fn on_surface(&self) -> f64 {
        self.context.scale.px(ON_SURFACE)
    }

    /// The pair that eases a convex solid off a collider that it starts overlapped with.
    fn eased(&self, solid: &Solid, other: &Collider, overlap: Penetration) -> Pair {
        let depth = overlap.depth + solid.radius + other.radius;
        self.inside(&solid.inside_collider(overlap.at), other, overlap.normal, depth)
    }

    /// Two convex solids meet where a corner of one meets an edge of the other.
    fn solid_with_solid(&self, one: &Solid, other: &Solid, visit: &mut impl Visit) {
        if let Some(overlap) = one.convex().penetration(other.convex(), self.on_surface()) {
            return visit(&self.eased(one, &other.inside_collider(overlap.at), overlap));
        }
        // A disc is only its centre, so all that it touches is found with that as the point. Otherwise, where corner
        // meets corner, one of the two ways round is enough.
        let [first, second] = if other.is_round() { [other, one] } else { [one, other] };
        let ways = [(first, second, Sides::Outer), (second, first, Sides::OuterFace)];
        for (pointed, edged, sides) in ways.into_iter().take(if first.is_round() { 1 } else { 2 }) {
            pointed.corners_near(edged.bounds(), |i, _| {
                let corner = pointed.corner_collider(i);
                self.ball_with_edges(&corner, self.bounds(&corner.ends, corner.radius), edged, sides, visit);
            });
        }
    }

    /// Pairs of two nodes of ropes or loose weights, and of each with the link after the other.
    #[inline]
    fn place_with_place(&self, node: usize, other: usize, visit: &mut impl Visit) {
        let ((_, mine, i), (_, theirs, j)) = (self.locate(node), self.locate(other));
        let are_ropes = mine.as_rope().is_some() && theirs.as_rope().is_some();
        let is_off = |object: Object| object.physics().collide == Collide::Off;
        if mine.ignores(theirs) || (is_off(theirs) && mine.as_rope().is_none()) {
            return;
        }
        let meet_as_ropes = are_ropes && self.context.self_collision;
        if meet_as_ropes {
            self.ball_with_link(other, node, visit);
        }
        if meet_as_ropes || !are_ropes {
            self.ball_with_link(node, other, visit);
        }
        let knock = || theirs.is_weight(j) && mine.id() != theirs.id() && !is_off(mine) && !is_off(theirs);
        let as_balls = if meet_as_ropes {
            is_exposed(mine, i) || is_exposed(theirs, j)
        } else {
            is_exposed(theirs, j) && (!are_ropes || knock())
        };
        let thickness = mine.nodes()[i].radius + theirs.nodes()[j].radius;
        if as_balls && self.is_near(node, [other; 2], thickness) && self.are_apart(node, [other; 2], thickness) {
            // The order of the nodes in a group may change from step to step, and a contact's key must not.
            let (one, other) = (self.ball(node), self.ball(other));
            let [a, b] = if one.feature < other.feature { [&one, &other] } else { [&other, &one] };
            visit(&Pair::swept(a, b, Sides::All, self.context.scale));
        }
    }

    #[inline]
    fn ball_with_link(&self, node: usize, link: usize, visit: &mut impl Visit) {
        let ((_, mine, i), (_, rope, j)) = (self.locate(node), self.locate(link));
        let (ends, radius, own) = ([link, link + 1], rope.link_radius(j), mine.nodes()[i].radius);
        if !has_solid_link(rope, j) || !self.is_near(node, ends, own + radius) {
            return;
        }
        // Links that are too near along the rope to meet a weight still meet the node that carries it.
        let radii = [Some(own), (mine.id() == rope.id() && own > radius).then_some(radius)];
        let Some(own) = radii.into_iter().flatten().find(|own| self.are_apart(node, ends, own + radius)) else {
            return;
        };
        // A neighbour that is not itself tested cannot look after the end that they share.
        let is_straight = |link: usize| self.via_points_of(link).is_empty();
        let is_tested = |j: usize, next: usize| {
            rope.is_linked(j)
                && is_straight(link)
                && is_straight(next)
                && self.are_apart(node, [next, next + 1], own + radius)
        };
        let beside = [is_tested(j.wrapping_sub(1), link.wrapping_sub(1)), is_tested(j + 1, link + 1)];
        self.pieces(link, |piece| {
            let geometry = Geometry::Sweep { sides: Sides::All, neighbours: Neighbours::Links(beside) };
            visit(&Pair::new(&Collider { radius: own, ..self.ball(node) }, piece, geometry, self.context.scale));
        });
    }

    /// Whether a node could come within `thickness` of a link or another node, given by its ends.
    #[inline]
    fn is_near(&self, node: usize, ends: [usize; 2], thickness: f64) -> bool {
        let nodes = &self.motion.nodes;
        let slack = nodes[node].slack + nodes[ends[0]].slack.max(nodes[ends[1]].slack);
        let reach = thickness + slack + self.context.scale.px(SKIN);
        !ends.contains(&node)
            && (min_distance(nodes[node].track, ends.map(|end| nodes[end].track)) <= reach
                || !self.via_points_of(ends[0]).is_empty())
    }

    /// Whether a node is far enough along a rope, or from a knot, for touching a link or another node to count. Near
    /// neighbours always overlap, and it takes half a turn to really meet.
    #[inline]
    fn are_apart(&self, node: usize, ends: [usize; 2], thickness: f64) -> bool {
        let ((member, mine, i), (other, theirs, j)) = (self.locate(node), self.locate(ends[0]));
        let last = j + (ends[1] - ends[0]);
        let is_far_along = || {
            let (links, room) =
                (i.abs_diff(j).min(i.abs_diff(last)) as f64, 1.6 * thickness.max(self.context.scale.px(SKIN)));
            let start = |node: usize| self.motion.nodes[node].track.from;
            let toward = member.first + if j > i { i + 1 } else { i.saturating_sub(1) };
            let stretched = || start(ends[0]).distance(start(ends[1])).min(start(node).distance(start(toward)));
            links * mine.rest_at(1.0) > room || links * stretched() > room
        };
        (member.object != other.object || is_far_along())
            && !meet_at_a_joint((mine, [i; 2]), (theirs, [j, last]), thickness)
    }
}

/// Whether a body passes through a node, a link or a whole other body, given by its first and last node.
pub(super) fn passes_body(body: Object, other: Object, nodes: [usize; 2], context: &StepContext) -> bool {
    let thickness = || {
        let radius = other.as_rope().map_or(0.0, |rope| rope.nodes[nodes[0]].radius);
        // A slide may pass many links within a step.
        let speed = || body.nodes()[0].velocity.length() + other.nodes()[nodes[0]].velocity.length();
        radius + if other.state().path.eyes.is_empty() { 0.0 } else { speed() * context.seconds }
    };
    body.ignores(other)
        || (!body.state().inputs.attached.is_empty() && meet_at_a_joint((body, [0; 2]), (other, nodes), thickness()))
}

#[inline]
fn rope_surface(object: Object) -> Surface {
    Surface {
        class: Class::Rope,
        friction: object.physics().surface_friction,
        bounce: object.physics().bounce_percent / 100.0,
        mass: object.state().bulk.total_mass,
        ballistic: false,
    }
}

#[inline]
fn has_solid_link(object: Object, link: usize) -> bool {
    object.is_linked(link) && object.physics().collide == Collide::Links
}

/// A node is a shape of its own only where no link covers it.
#[inline]
fn is_exposed(object: Object, node: usize) -> bool {
    object.is_weight(node) || !(has_solid_link(object, node) || has_solid_link(object, node.wrapping_sub(1)))
}
