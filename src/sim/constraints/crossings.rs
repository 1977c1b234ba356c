//! A last check that no link has ended up through another rope, a body, a weight or the player.
//!
//! Contacts are swept along straight lines. That is only roughly how a node slides round a corner or through an eye,
//! and how two things move that met part way. This check looks only at where everything was and where it is.
//! [`super::route_check`] does the same for obstacles.

use std::ops::ControlFlow;

use super::constraint::Island;
use super::trial::Trial;
use super::wrap_set::Wraps;
use crate::math::{BoundingBox, Vec2, segments_cross};
use crate::params::Collide;
use crate::sim::collision::{BroadPhase, HALF_TURN, MAX_NEIGHBOURS, Solid, passes_body};
use crate::sim::dynamics::meet_at_a_joint;
use crate::sim::tolerance::{SKIN, SLIGHT_OVERLAP};

/// Two ropes that are crossed may slide by this many links in a substep.
const MAX_SLIDE: usize = 2;

/// In a part that is this short, moves are as good as straight. A crossing is then one that contacts allow, and to
/// refuse it would freeze the island for good.
const MIN_SHARE_OF_STEP: f64 = 0.01;

/// A straight piece of a link.
#[derive(Clone, Copy, Debug)]
struct Piece {
    /// Both are numbered within the island.
    member: usize,
    link: usize,
    ends: [Vec2; 2],
    is_whole_link: bool,
    /// Its link is taken wherever an anchor or an eye goes.
    is_dragged: bool,
}

#[derive(Clone, Copy, Debug)]
struct Crossing {
    /// A rope, and itself or a later member.
    members: [usize; 2],
    /// The two ends of the link, and of the other link or else a body's centre twice.
    nodes: [usize; 4],
    /// Whether contacts should have prevented it.
    is_forbidden: bool,
}

impl Crossing {
    /// Whether it is one of some sorted, earlier crossings, which may have slid along the ropes.
    fn continues_any(&self, earlier: &[Self]) -> bool {
        let reach = if self.nodes[2] == self.nodes[3] { usize::MAX } else { MAX_SLIDE };
        let is_near = |old: &Self, place: usize| old.nodes[place].abs_diff(self.nodes[place]) <= reach;
        let first = (self.members, self.nodes[0].saturating_sub(reach));
        let later = earlier[earlier.partition_point(|old| (old.members, old.nodes[0]) < first)..].iter();
        later.take_while(|old| old.members == self.members && is_near(old, 0)).any(|old| is_near(old, 2))
    }
}

#[derive(Debug, Default)]
pub struct Crossings {
    pieces: Vec<Piece>,
    tree: BroadPhase,
    found: Vec<Crossing>,
    new: Vec<Crossing>,
}

impl Crossings {
    /// Lists the nodes that have a part in a crossing which was not there at the start of the substep.
    pub fn find_new(&mut self, island: &Island, trial: &mut Trial, wraps: &Wraps) -> impl Iterator<Item = usize> {
        self.new.clear();
        let is_long = island.substep.to - island.substep.from > MIN_SHARE_OF_STEP;
        if is_long && (island.members.len() > 1 || island.context.self_collision) {
            self.find(island, trial, wraps, 1.0);
            self.new.extend(self.found.iter().filter(|crossing| crossing.is_forbidden));
        }
        if !self.new.is_empty() {
            self.find(island, trial, wraps, 0.0);
            self.found.sort_unstable_by_key(|old| (old.members, old.nodes));
            self.new.retain(|new| !new.continues_any(&self.found));
        }
        self.new.iter().flat_map(|crossing| crossing.nodes)
    }

    /// `time` is 0 for the start of the substep, and 1 for its end.
    fn find(&mut self, island: &Island, trial: &mut Trial, wraps: &Wraps, time: f64) {
        self.list_pieces(island, trial, wraps, time);
        let (Self { pieces, tree, found, .. }, context) = (self, island.context);
        found.clear();
        if pieces.is_empty() {
            return;
        }
        tree.build_in_order(pieces.len(), |i| BoundingBox::around(pieces[i].ends));
        let mut tests = pieces.len();
        for (number, (member, object)) in island.iter().enumerate() {
            let Some(mut solid) = Solid::of_loose(object, member.first, &trial.motion, context) else { continue };
            solid = solid.held_at(time, island.substep);
            solid.radius = (solid.radius - context.scale.px(SLIGHT_OVERLAP)).max(0.0);
            tree.near(solid.bounds(), |i| {
                let (Piece { link, ends: [a, b], .. }, rope) = (pieces[i], &island.members[pieces[i].member]);
                tests += 1;
                if solid.is_pierced(a, b) {
                    let (nodes, rope) = ([link - rope.first, link + 1 - rope.first], island.objects.get(rope.object));
                    found.push(Crossing {
                        members: [pieces[i].member, number],
                        nodes: [link, link + 1, member.first, member.first],
                        is_forbidden: !pieces[i].is_dragged && !passes_body(object, rope, nodes, context),
                    });
                }
            });
        }
        if context.self_collision {
            let max_tests = MAX_NEIGHBOURS * pieces.len();
            for (i, later) in pieces.iter().enumerate() {
                let _ = tree.try_near_before(i, tree.leaf(i), |j| {
                    found.extend(crossing_of(&pieces[j], later, island));
                    tests += 1;
                    if tests < max_tests { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
            }
        }
        trial.work.spent += tests;
    }

    fn list_pieces(&mut self, island: &Island, trial: &Trial, wraps: &Wraps, time: f64) {
        self.pieces.clear();
        let at = |node: usize| trial.points[node].from.plain().lerp(trial.points[node].at.plain(), time);
        for (number, (member, object)) in island.iter().enumerate() {
            let is_solid =
                |link: &usize| object.is_linked(link - member.first) && object.physics().collide == Collide::Links;
            for link in member.links().filter(is_solid) {
                let eyes = &trial.eye_points[trial.eye_points.partition_point(|eye| eye.0 < link)..];
                let eyes = eyes.iter().take_while(|eye| eye.0 == link).map(|eye| trial.motion.track(&eye.1).at(time));
                let is_moved = |node: usize| trial.forced_travel(node) != Vec2::ZERO;
                let is_dragged = is_moved(link) || is_moved(link + 1) || trial.has_an_eye(link);
                let (first, mut from) = (self.pieces.len(), at(link));
                for to in wraps.points_of(link, time == 0.0).chain(eyes).chain([at(link + 1)]) {
                    self.pieces.push(Piece {
                        member: number,
                        link,
                        ends: [from, to],
                        is_whole_link: false,
                        is_dragged,
                    });
                    from = to;
                }
                self.pieces[first].is_whole_link = self.pieces.len() == first + 1;
            }
        }
    }
}

fn crossing_of(earlier: &Piece, later: &Piece, island: &Island) -> Option<Crossing> {
    let ([a, b], [c, d]) = (earlier.ends, later.ends);
    let links_between = (earlier.member == later.member).then(|| (later.link - earlier.link).saturating_sub(1));
    if links_between == Some(0) || !segments_cross(a, b, c, d) {
        return None;
    }
    let [(one, i), (other, j)] = [earlier, later].map(|piece| {
        let member = &island.members[piece.member];
        (island.objects.get(member.object), piece.link - member.first)
    });
    // Near neighbours along a rope pass through each other, and so do ropes near a knot.
    let thickness = (one.link_radius(i) + other.link_radius(j)).max(island.context.scale.px(SKIN));
    let are_apart = links_between.is_none_or(|links| (links - 1) as f64 * one.rest_at(1.0) > HALF_TURN * thickness)
        && !meet_at_a_joint((one, [i.saturating_sub(1), i + 2]), (other, [j.saturating_sub(1), j + 2]), thickness);
    // Two links that bend round one corner take the same arc, and may come off it crossed.
    let is_plain = (earlier.is_whole_link || later.is_whole_link) && !earlier.is_dragged && !later.is_dragged;
    Some(Crossing {
        members: [earlier.member, later.member],
        nodes: [earlier.link, earlier.link + 1, later.link, later.link + 1],
        is_forbidden: are_apart && is_plain,
    })
}
