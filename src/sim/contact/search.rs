//! Lists the pairs that might touch in a slice of a step.

use std::ops::{ControlFlow, Range};

use super::Feature;
use super::outline::Outline;
use super::pair::{Carrier, Meeting, Pair, Part};
use super::sweep::{Sides, Track};
use crate::math::Area;
use crate::params::Collide;
use crate::scene::box_corners;
use crate::sim::solid::Solid;
use crate::sim::strand::{Hull, Owner, Strand};
use crate::sim::surroundings::{SKIN, Slice, Surroundings};
use crate::sim::tree::BoxTree;

/// The most neighbours that one node of a rope is tested against, which keeps a knot from taking n² time.
const MOST_NEIGHBOURS: usize = 48;

/// A strand within a group that is solved as one. Its nodes are the group's from `first` on.
#[derive(Clone, Debug)]
pub(in crate::sim) struct Member {
    pub strand: usize,
    pub first: usize,
    pub count: usize,
}

impl Member {
    pub fn nodes(&self) -> Range<usize> {
        self.first..self.first + self.count
    }

    /// The member that one of the group's nodes belongs to.
    pub fn of(members: &[Self], node: usize) -> &Self {
        &members[members.partition_point(|member| member.first <= node) - 1]
    }

    /// Numbers the nodes of these strands in a row, and returns how many there are.
    pub fn line_up(members: &mut Vec<Self>, strands: &[Strand], chosen: impl IntoIterator<Item = usize>) -> usize {
        members.clear();
        chosen.into_iter().fold(0, |first, strand| {
            members.push(Self { strand, first, count: strands[strand].nodes.len() });
            first + strands[strand].nodes.len()
        })
    }
}

/// A group of strands on their way through a slice.
pub(in crate::sim) struct Moving<'a, T> {
    pub around: &'a Surroundings<'a>,
    pub slice: Slice,
    pub strands: &'a [Strand],
    pub members: &'a [Member],
    /// The move of each of the group's nodes.
    pub track: T,
}

impl<T: Fn(usize) -> Track> Moving<'_, T> {
    fn node(&self, member: &Member, i: usize) -> Part {
        let strand = &self.strands[member.strand];
        Part {
            feature: Feature::of(strand.owner, i, Feature::NODE),
            carrier: Carrier::Node((member.first + i) as u32),
            ends: [(self.track)(member.first + i); 2],
            radius: strand.nodes[i].radius,
            grip: strand.physics.surface_friction,
            bounce: strand.physics.bounce_percent / 100.0,
            mass: strand.total_mass,
            ballistic: strand.nodes[i].radius > strand.physics.radius
                || !(strand.is_linked(i) || strand.is_linked(i.wrapping_sub(1))),
        }
    }

    /// The link after a node, if it is whole and collides as a whole.
    fn link(&self, member: &Member, i: usize) -> Option<Part> {
        let strand = &self.strands[member.strand];
        (strand.physics.collide == Collide::Links && strand.is_linked(i)).then(|| Part {
            feature: Feature::of(strand.owner, i, Feature::LINK),
            carrier: Carrier::Link((member.first + i) as u32),
            ends: [i, i + 1].map(|i| (self.track)(member.first + i)),
            radius: strand.physics.radius,
            ..self.node(member, i)
        })
    }

    /// Each corner of the player's box, with the edge that follows it.
    fn hull(&self, member: &Member, hull: Hull) -> [(Part, Part); 4] {
        let centre =
            Part { radius: 0.0, grip: hull.grip, bounce: 0.0, ballistic: false, ..self.node(member, hull.node) };
        let corners = box_corners(hull.size).map(|corner| centre.ends[0].shifted(corner));
        std::array::from_fn(|i| {
            let part = |kind, next: usize| Part {
                feature: Feature::of(Owner::Player, i, kind),
                ends: [corners[i], corners[next % 4]],
                ..centre
            };
            (part(Feature::HULL_CORNER, i), part(Feature::HULL_EDGE, i + 1))
        })
    }

    fn area(&self, member: &Member) -> Area {
        let tracks = member.nodes().map(&self.track);
        tracks
            .fold(Area::EMPTY, |area, track| area.union(Area::around([track.from, track.to])))
            .grown(self.strands[member.strand].reach)
    }

    /// Pairs of a strand with a wall, if `walls`, or an obstacle.
    pub fn with_surroundings(&self, walls: bool, visit: &mut impl FnMut(Pair)) {
        if self.around.is_empty() {
            return;
        }
        for member in self.members {
            let (strand, area) = (&self.strands[member.strand], self.area(member));
            let walls = walls && self.around.wall_near(area);
            let solids = self.around.solids.any_near(area);
            if !walls && !solids {
                continue;
            }
            let visit = &mut |pair: Pair| {
                let slick = strand.memory.escaping.is_some() && pair.key.1.obstacle() == strand.memory.escaping;
                visit(Pair { grip: if slick { 0.0 } else { pair.grip }, ..pair });
            };
            for (i, node) in strand.nodes.iter().enumerate() {
                let solids = solids && strand.physics.collide != Collide::Off;
                if node.free > 0.0 {
                    self.point_in_room(&self.node(member, i), walls, solids, visit);
                }
                if solids && let Some(link) = self.link(member, i) {
                    let pinned = [i, i + 1].map(|i| strand.nodes[i].free == 0.0);
                    self.around.solids.near(link.area(), |number, solid| {
                        self.outline(number, solid).with_link(&link, pinned, visit);
                    });
                }
            }
            for (corner, edge) in strand.hull.into_iter().flat_map(|hull| self.hull(member, hull)) {
                self.point_in_room(&corner, walls, solids, visit);
                self.around.solids.near(edge.area(), |number, solid| {
                    self.outline(number, solid).corners_against(&edge, Sides::Outer, |_| true, visit);
                });
            }
        }
    }

    fn point_in_room(&self, part: &Part, walls: bool, solids: bool, visit: &mut impl FnMut(Pair)) {
        let (point, margin) = (part.ends[0], part.radius);
        for (side, &wall) in self.around.walls.iter().enumerate().filter(|_| walls) {
            if let Some(wall) = wall
                && wall.height_of(point.from).min(wall.height_of(point.to)) < margin + SKIN
            {
                visit(part.pair_with_fixed(Feature::wall(side), true, Meeting::Wall { wall, point, margin }));
            }
        }
        if solids {
            self.around.solids.near(part.area(), |number, solid| self.outline(number, solid).with_point(part, visit));
        }
    }

    fn outline<'s>(&self, number: u32, solid: &'s Solid) -> Outline<'s> {
        Outline { number, solid, slice: self.slice }
    }

    /// Pairs within the group: weights and the player against anything, and rope against rope if that is on.
    pub fn with_each_other(&self, tree: &mut BoxTree, visit: &mut impl FnMut(Pair)) {
        let Some(last) = self.members.last() else { return };
        if self.members.len() == 1 && !self.around.self_collision {
            return;
        }
        let locate = |node: usize| {
            let member = Member::of(self.members, node);
            (member, node - member.first)
        };
        tree.build_in_order(last.nodes().end, |node| {
            let (member, i) = locate(node);
            self.link(member, i).map_or(Area::EMPTY, |link| link.area()).union(self.node(member, i).area())
        });
        for member in self.members {
            let strand = &self.strands[member.strand];
            for i in (0..member.count).filter(|_| self.seeks(strand)) {
                let point = self.node(member, i);
                let mut room = if strand.rope_id().is_some() { MOST_NEIGHBOURS } else { 16 * MOST_NEIGHBOURS };
                let _ = tree.try_near(point.area(), |node| {
                    self.node_with((member, i), &point, locate(node), visit);
                    room -= 1;
                    if room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
            }
            for (corner, edge) in strand.hull.into_iter().flat_map(|hull| self.hull(member, hull)) {
                tree.near(edge.area(), |node| {
                    let (other, j) = locate(node);
                    if other.strand != member.strand && self.strands[other.strand].physics.collide != Collide::Off {
                        visit(self.node(other, j).pair_with(&edge, Sides::Outer));
                        self.link(other, j).inspect(|link| visit(corner.pair_with(link, Sides::Faces)));
                    }
                });
            }
        }
    }

    /// Whether a strand's nodes look for others to keep off.
    fn seeks(&self, strand: &Strand) -> bool {
        match strand.owner {
            Owner::Rope(_) => self.around.self_collision,
            Owner::Weight(_) => true,
            Owner::Player => false,
        }
    }

    fn node_with(
        &self,
        (member, i): (&Member, usize),
        point: &Part,
        (other, j): (&Member, usize),
        visit: &mut impl FnMut(Pair),
    ) {
        let (strand, theirs) = (&self.strands[member.strand], &self.strands[other.strand]);
        let parted = |a: &Strand, b: &Strand| a.leaving.is_none_or(|rope| b.owner != Owner::Rope(rope));
        let shy = theirs.physics.collide == Collide::Off && strand.rope_id().is_none();
        if theirs.owner == Owner::Player || shy || !parted(strand, theirs) || !parted(theirs, strand) {
            return;
        }
        // Near neighbours on one rope always overlap, and it takes half a turn to really meet.
        let apart = |links: usize, part: &Part| {
            let spacing = strand.rest().max(part.ends[0].from.distance(part.ends[1].from));
            member.strand != other.strand || links as f64 * spacing > 1.6 * (point.radius + part.radius).max(SKIN)
        };
        let link = self.link(other, j);
        if let Some(link) = link.filter(|link| apart(i.abs_diff(j).min(i.abs_diff(j + 1)), link)) {
            visit(point.pair_with(&link, Sides::All));
        }
        let ball = self.node(other, j);
        let covered = link.is_some() || (j > 0 && self.link(other, j - 1).is_some());
        let exposed = !covered || ball.radius > theirs.physics.radius;
        if exposed && ball.feature != point.feature && apart(i.abs_diff(j), &ball) {
            let seen_from_both = self.seeks(theirs) && strand.nodes.len() == 1 && theirs.nodes.len() == 1;
            if !seen_from_both || point.feature < ball.feature {
                visit(point.pair_with(&ball, Sides::All));
            }
        }
    }
}
