//! Finds the corners, pegs and wheels that a link must bend round.

use super::context::StepContext;
use super::motion::{Motion, Point};
use super::obstacle::Obstacle;
use super::search::passes_body;
use super::solid::Solid;
use super::sweep::{Sides, Sweep, may_come_within};
use crate::math::{BoundingBox, Track, Turn, Vec2};
use crate::sim::dynamics::{Bend, Member, Object, ObjectId, Objects, Rope, SolidId};
use crate::sim::substep::Substep;
use crate::sim::tolerance::{ON_SURFACE, SKIN, SLIGHT_OVERLAP};

/// A link goes round a corner this share of its radius closer than a node does. At no difference, a node's pull
/// on its link would turn infinitely fast as it landed. More makes the rope's length ripple as a node goes by,
/// which drags on a belt. So on a larger wheel it is only [`SLIGHT_OVERLAP`], but never under the second share, or a
/// link would bend on ground that is all but flat.
const SINK: f64 = 0.01;
const MIN_SINK: f64 = 0.0025;

/// The search for one link during one substep.
#[derive(Clone, Copy)]
pub struct CornerSearch<'a> {
    pub context: &'a StepContext<'a>,
    pub substep: Substep,
    pub objects: &'a Objects<'a>,
    /// The bodies that links bend round, and the motion of their nodes.
    pub wheels: &'a [Member],
    pub motion: &'a Motion,
    pub rope: &'a Rope,
    /// Numbered within its rope.
    pub link: usize,
    /// If every solid stands still: where it is at this time in the substep, from 0 to 1.
    pub held_at: Option<f64>,
}

/// What is round a link, as far as its bends go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surroundings {
    Clear,
    /// One peg or wheel, and nothing else.
    OneCircle,
    Corners,
}

impl<'a> CornerSearch<'a> {
    fn placed(&self, solid: Solid<'a>) -> Solid<'a> {
        self.held_at.map_or(solid, |time| solid.held_at(time, self.substep))
    }

    fn obstacle(&self, obstacle: &'a Obstacle) -> Option<Solid<'a>> {
        let is_solid = !self.rope.state.snag.passes_through.contains(&obstacle.id);
        is_solid.then(|| self.placed(Solid::of_obstacle(obstacle, self.context, self.substep)))
    }

    fn body(&self, member: &Member) -> Option<Solid<'a>> {
        let body = self.objects.get(member.object);
        let is_solid = !passes_body(body, Object::Rope(self.rope), [self.link, self.link + 1], self.context);
        Solid::of_loose(body, member.first, self.motion, self.context).filter(|_| is_solid).map(|it| self.placed(it))
    }

    /// Visits each obstacle and wheel that the link could bend round within some bounds.
    #[inline]
    pub fn solids_near(&self, bounds: BoundingBox, mut visit: impl FnMut(&Solid<'a>)) {
        self.context.obstacles.near(bounds, |obstacle| self.obstacle(obstacle).iter().for_each(&mut visit));
        for member in self.wheels {
            let reach = self.objects.get(member.object).state().bulk.reach;
            if self.motion.bounds(&[Point::of_node(member.first); 2], reach).overlaps(bounds) {
                self.body(member).iter().for_each(&mut visit);
            }
        }
    }

    /// The solid of a bend, unless it has gone.
    pub fn solid_of(&self, bend: &Bend) -> Option<Solid<'a>> {
        let solid = match bend.solid {
            SolidId::Obstacle(id) => self.obstacle(self.context.obstacles.list().find(id)?),
            SolidId::Body(id) => {
                self.body(self.wheels.iter().find(|it| self.objects.get(it.object).id() == ObjectId::Body(id))?)
            }
        };
        solid.filter(|solid| bend.corner < solid.corners.count())
    }

    /// How far from a solid's corners the link's nodes are kept.
    pub fn margin(&self, solid: &Solid) -> f64 {
        solid.margin(self.rope.link_radius(self.link))
    }

    /// The radius at which the link goes round a corner.
    pub fn bend_radius(&self, solid: &Solid, corner: usize) -> f64 {
        let (margin, skin) = (self.margin(solid), self.context.scale.px(SKIN));
        let curve = solid.obstacle().map_or(0.0, |obstacle| obstacle.contour.smooth_radius(corner, self.rope.rest()));
        let sink = self.context.scale.px(SLIGHT_OVERLAP).min(SINK * margin).max(MIN_SINK * margin) + SINK * curve;
        margin - sink.max(0.3 * skin).min(0.5 * (margin - solid.radius))
    }

    /// The same search, with every solid standing where it is at a time in the substep from 0 to 1.
    pub fn at(&self, time: f64) -> Self {
        Self { held_at: Some(time), ..*self }
    }

    /// Whether a straight run goes right through a solid at the start.
    pub fn pierces(&self, a: Vec2, b: Vec2) -> bool {
        let mut pierces = false;
        self.solids_near(BoundingBox::around([a, b]), |solid| pierces |= solid.is_pierced(a, b));
        pierces
    }

    pub(super) fn reach(&self) -> f64 {
        self.rope.link_radius(self.link).max(self.context.scale.px(SKIN))
    }

    /// What the link could meet, if it keeps within `slack` of its chord's sweep and of the `bends` that it has.
    pub fn surroundings(&self, chord @ [a, b]: [Track; 2], bends: Option<BoundingBox>, slack: f64) -> Surroundings {
        let bounds = BoundingBox::around([a.from, a.to, b.from, b.to])
            .union(bends.unwrap_or(BoundingBox::EMPTY))
            .grown(self.reach() + slack);
        let (mut circles, mut has_edges, mut has_corners) = (0, false, false);
        self.solids_near(bounds, |solid| {
            if solid.is_round() {
                let slack = slack + solid.node().map_or(0.0, |node| self.motion.nodes[node].slack);
                let is_near = || may_come_within(self.margin(solid) + slack, solid.corner(0), chord);
                circles += usize::from(bends.is_some() || is_near());
            } else {
                has_edges = true;
                solid.corners_near(bounds, |_, _| has_corners = true);
                has_corners = has_corners || solid.is_pierced(a.from, b.from);
            }
        });
        match circles {
            0 if !has_corners => Surroundings::Clear,
            1 if !has_edges => Surroundings::OneCircle,
            _ => Surroundings::Corners,
        }
    }

    /// Visits each corner that a straight run meets on its way, with how far along the run it is.
    ///
    /// Returns whether the run starts well into an obstacle, so that it must be eased out before it can bend.
    pub fn along(&self, link: usize, run @ [a, b]: [Track; 2], mut visit: impl FnMut(f64, Bend)) -> bool {
        let (scale, mut sunk) = (self.context.scale, false);
        let bounds = BoundingBox::around([a.from, a.to, b.from, b.to]).grown(self.reach());
        self.solids_near(bounds, |solid| {
            let mut is_clear = None;
            let (line, margin) = (b.seen_from(a), self.margin(solid));
            let length = line.to.length();
            solid.corners_near(bounds, |i, corner| {
                // Most corners stay well to one side of the run's line. Their height above it is a quadratic in time.
                let corner_from_a = corner.seen_from(a);
                let heights = [line.from.cross(corner_from_a.from), line.to.cross(corner_from_a.to)];
                let max_dip = 0.25 * line.travel().cross(corner_from_a.travel()).abs();
                let is_beyond = |radius: f64| heights[1].abs() > radius * length;
                if (heights[0].min(heights[1]) > max_dip || heights[0].max(heights[1]) < -max_dip)
                    && (is_beyond(margin) || is_beyond(self.bend_radius(solid, i)))
                {
                    return;
                }
                let sweep = Sweep::new(corner, run, Sides::Faces, 0.0, scale);
                let Some(touch) = sweep.end() else { return };
                if touch.passed.is_none() && sweep.distance(touch) >= margin {
                    return;
                }
                let (radius, start) = (self.bend_radius(solid, i), sweep.start().1);
                if (touch.passed.is_none() && sweep.distance(touch) >= radius) || solid.is_buried(i) {
                    return;
                }
                // A link with an end inside an obstacle follows that end, and does not meet the obstacle itself.
                if *is_clear.get_or_insert_with(|| !solid.contains(a.from) && !solid.contains(b.from)) {
                    sunk |= start < radius - scale.slight_overlap(radius);
                    if start > solid.radius + scale.px(ON_SURFACE) {
                        let side = touch.normal.dot((b.to - a.to).perp());
                        let time = touch.passed.unwrap_or(1.0);
                        let direction = (b.at(time) - a.at(time)).direction().unwrap_or_default();
                        let turn = Turn::touching(corner.from, radius.min(start).copysign(side), direction);
                        visit(touch.share, Bend::new(link, solid.id, i, turn));
                    }
                } else {
                    // A wheel is pushed off the whole link, since its nodes would leave by opposite sides.
                    sunk |= solid.node().is_some();
                }
            });
            sunk |= solid.is_pierced(a.from, b.from);
        });
        sunk
    }
}
