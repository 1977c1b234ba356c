//! Lists the pairs that might touch in a substep.

use std::ops::ControlFlow;

use super::context::StepContext;
use super::convex::{Convex, Penetration};
use super::footprint::{Footprint, Footprints};
use super::motion::{Motion, Point};
use super::pair::{Class, Collider, Geometry, Pair, Surface};
use super::solid::Solid;
use super::sweep::Sides;
use crate::math::{BoundingBox, Vec2};
use crate::params::Collide;
use crate::sim::dynamics::{BodyId, Feature, Member, Object, ObjectId, Objects, meet_at_a_joint};
use crate::sim::substep::Substep;
use crate::sim::tolerance::{ON_SURFACE, SKIN};

/// The most neighbours that one node of a rope is tested against, which keeps a knot from taking n² time.
pub const MAX_NEIGHBOURS: usize = 64;
/// A weight or a body may be far larger than the links beside it.
const MAX_BODY_NEIGHBOURS: usize = 1024;

/// Takes each pair that is found. It is not generic, so that the solvers share one copy of the search.
pub type Visit<'a> = dyn FnMut(&Pair) + 'a;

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

/// A node, with what it is part of.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub object: Object<'a>,
    /// Its number within the group, and within its object.
    pub node: usize,
    pub index: usize,
}

impl Place<'_> {
    #[inline(always)]
    pub fn radius(self) -> f64 {
        self.object.nodes()[self.index].radius
    }

    /// Whether the link after it is whole, and collides as a whole.
    #[inline(always)]
    pub fn has_solid_link(self) -> bool {
        self.object.is_linked(self.index) && self.object.physics().collide == Collide::Links
    }

    /// A node is a shape of its own only where no link covers it.
    #[inline(always)]
    pub fn is_exposed(self) -> bool {
        self.object.is_weight(self.index) || !(self.has_solid_link() || self.along(-1).has_solid_link())
    }

    /// The node that is some links further along. Past an end of the object, it has no link.
    #[inline(always)]
    pub fn along(self, links: isize) -> Self {
        Self { node: self.node.wrapping_add_signed(links), index: self.index.wrapping_add_signed(links), ..self }
    }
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
    pub fn find(&self, scope: Scope, footprints: &mut Footprints, visit: &mut Visit) {
        if !self.context.is_empty() {
            self.members.iter().for_each(|member| self.with_level(member, scope, visit));
        }
        if scope.mutual && (self.members.len() > 1 || self.context.self_collision) {
            self.with_each_other(footprints, visit);
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, node: usize) -> Place<'a> {
        let member = &self.members[self.motion.nodes[node].member];
        Place { object: self.objects.get(member.object), node, index: node - member.first }
    }

    #[inline]
    pub(super) fn bounds(&self, ends: &[Point; 2], radius: f64) -> BoundingBox {
        self.motion.bounds(ends, radius + self.context.scale.px(SKIN))
    }

    /// A node of a rope, or a loose weight.
    #[inline(always)]
    pub(super) fn ball(&self, Place { object, node, index: i }: Place) -> Collider {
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
    pub(super) fn via_points_of(&self, link: usize) -> &'a [(usize, Point)] {
        let later = &self.via_points[self.via_points.partition_point(|via| via.0 < link)..];
        &later[..later.partition_point(|via| via.0 == link)]
    }

    /// Visits the straight pieces of a link, if it is whole and collides as a whole.
    #[inline(always)]
    pub(super) fn pieces(&self, place: Place, mut visit: impl FnMut(&Collider)) {
        let Place { object, node: link, index: i } = place;
        if place.has_solid_link() {
            let (feature, radius) = (Feature::of(object.id(), i, Feature::SEGMENT), object.link_radius(i));
            let mut piece = Collider::new(feature, [Point::of_node(link); 2], radius, rope_surface(object));
            for end in self.via_points_of(link).iter().map(|via| via.1).chain([Point::of_node(link + 1)]) {
                piece.ends = [piece.ends[1], end];
                visit(&piece);
            }
        }
    }

    #[inline]
    pub(super) fn is_rod(&self, link: Place) -> bool {
        match self.rods {
            Some(rods) => rods.binary_search(&link.node).is_ok(),
            None => link.object.state().path.bends_of(link.index).is_empty(),
        }
    }

    pub(super) fn solid_of(&self, member: &Member) -> Option<Solid<'a>> {
        Solid::of_body(self.objects.get(member.object), member.first, self.motion, self.context)
    }

    fn solid_at(&self, centre: Place<'a>) -> Option<Solid<'a>> {
        Solid::of_body(centre.object, centre.node, self.motion, self.context)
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
        visit: &mut Visit,
    ) {
        let sides = if solid.is_round() { Sides::All } else { sides };
        solid.edges_near(near, |i, _| visit(&Pair::swept(ball, &solid.edge_collider(i), sides, self.context.scale)));
    }

    /// Weights, bodies and the player against anything, and rope against rope if that is on.
    fn with_each_other(&self, Footprints { list, tree }: &mut Footprints, visit: &mut Visit) {
        list.clear();
        for member in self.members {
            let object = self.objects.get(member.object);
            list.extend(member.nodes().enumerate().map(|(index, node)| self.footprint(Place { object, node, index })));
        }
        tree.build_in_order(list.len(), |node| list[node].bounds);
        // Ropes come first, so each pair is found from its later node.
        for member in self.members {
            let (object, solid) = (self.objects.get(member.object), self.solid_of(member));
            let is_rope = object.as_rope().is_some();
            for (i, node) in member.nodes().enumerate().take(object.places().len()) {
                if is_rope && !self.context.self_collision && !object.is_weight(i) {
                    continue;
                }
                let (mine, mut room) = (&list[node], if is_rope { MAX_NEIGHBOURS } else { MAX_BODY_NEIGHBOURS });
                let _ = tree.try_near_before(node, mine.bounds, |other| {
                    let theirs = &list[other];
                    if let Some(solid) = &solid {
                        self.solid_with_place(member, solid, mine.bounds, self.place(other), visit);
                    } else {
                        let is_next = other + 1 == node;
                        let near = [theirs.may_touch_link_of(mine), !is_next & mine.may_touch_link_of(theirs)];
                        if near[0] | near[1] | mine.is_exposed | theirs.is_exposed {
                            self.place_with_place(Place { object, node, index: i }, self.place(other), near, visit);
                        }
                    }
                    room -= 1;
                    if room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
            }
            if let Some(player) = self.player_on(member) {
                let near = player.bounds();
                tree.near(near, |other| {
                    let other = self.place(other);
                    if !other.object.as_rope().is_some_and(|rope| rope.is_worn) {
                        self.solid_with_place(member, &player, near, other, visit);
                    }
                });
            }
        }
    }

    /// The player's box is left out.
    #[inline(always)]
    fn footprint(&self, place: Place<'a>) -> Footprint {
        let (Place { object, node, index: i }, has_link) = (place, place.has_solid_link());
        let [own, far] = [node, node + usize::from(has_link)].map(|node| &self.motion.nodes[node]);
        let (radius, slack) = (place.radius() + self.context.scale.px(SKIN), own.slack.max(far.slack));
        let vias = self.via_points_of(node).iter().map(|via| self.bounds(&[via.1; 2], place.radius()));
        let link_reach = match (has_link, vias.len()) {
            (false, _) => f64::NEG_INFINITY,
            (true, 0) => object.link_radius(i) + slack,
            (true, _) => f64::INFINITY,
        };
        let bounds = if i >= object.places().len() || object.id() == ObjectId::PLAYER {
            BoundingBox::EMPTY
        } else if object.state().turns() {
            self.solid_at(place).map_or(BoundingBox::EMPTY, |solid| solid.bounds())
        } else {
            let swept = BoundingBox::around([own.track.from, own.track.to, far.track.from, far.track.to]);
            vias.fold(swept.grown(radius + slack), BoundingBox::union)
        };
        Footprint::new(bounds, [own.track, far.track], [radius + own.slack, link_reach], place.is_exposed())
    }

    /// Pairs of a body or the player's box with all that moves with one node of another object.
    fn solid_with_place(&self, owner: &Member, solid: &Solid, near: BoundingBox, place: Place<'a>, visit: &mut Visit) {
        let (mine, Place { object: theirs, node, index: i }) = (self.objects.get(owner.object), place);
        let passes = |last: usize| mine.as_rope().is_none() && passes_body(mine, theirs, [i, last], self.context);
        if owner.nodes().contains(&node) || theirs.physics().collide == Collide::Off || passes(i) {
            return;
        }
        if let Some(other) = self.solid_at(place) {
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
        let (ball, at) = (self.ball(place), self.motion.nodes[node].track.from);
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
        if !theirs.is_linked(i) || (is_wheel && !self.is_rod(place)) || passes(i + 1) {
            return;
        }
        self.pieces(place, |piece| {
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
    fn solid_with_solid(&self, one: &Solid, other: &Solid, visit: &mut Visit) {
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
}

/// Whether a body passes through a node, a link or a whole other body, given by its first and last node.
pub fn passes_body(body: Object, other: Object, nodes: [usize; 2], context: &StepContext) -> bool {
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
