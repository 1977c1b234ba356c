//! How the nodes of a group move during a substep, as Newton's method changes its mind about where they end.
//!
//! Searches are made with some slack round each node, and stand until a node's end point has strayed further than
//! that: the neighbour lists of Verlet (1967).

use std::ops::Range;

use crate::math::{BoundingBox, Track, Vec2};
use crate::sim::dynamics::{Member, Objects, Rigid, Site, TURN};

/// A node's slack grows by this share of its travel, since a quick node is the most likely to be stopped short.
const SLACK_PER_TRAVEL: f64 = 0.3;
/// See [`Motion::runs`].
const NODES_PER_RUN: usize = 8;

/// A corner, a node, or a point on the path of a link.
#[derive(Clone, Copy, Debug)]
pub enum Point {
    /// Its move is given, and no force changes it.
    Fixed(Track),
    /// It moves with a node, and turns with it if that is the centre of a body. `arm` is from the node, at the start.
    Carried { node: usize, arm: Vec2 },
}

impl Point {
    #[inline]
    pub fn of_node(node: usize) -> Self {
        Self::Carried { node, arm: Vec2::ZERO }
    }

    #[inline]
    pub fn node(&self) -> Option<usize> {
        match *self {
            Self::Fixed(_) => None,
            Self::Carried { node, .. } => Some(node),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NodeMotion {
    pub track: Track,
    /// Its object's place among the members.
    pub member: usize,
    /// The sum of all the changes to its track.
    pub strayed: f64,
    pub slack: f64,
    /// The value of `strayed` at which the searches must be made again.
    expires: f64,
    /// For the centre of a body that turns.
    pub turning: Option<Turning>,
}

#[derive(Clone, Copy, Debug)]
pub struct Turning {
    /// The body's unit x axis at the start.
    pub axis: Vec2,
    /// How far it turns, in radians and as a unit vector.
    pub angle: f64,
    pub rotation: Vec2,
    pub gyration: f64,
    /// From its centre to its furthest corner or slide. A bare wheel's is 0, since turning does not move its outline.
    corner_reach: f64,
}

#[derive(Debug, Default)]
pub struct Motion {
    pub nodes: Vec<NodeMotion>,
    /// The least slack, or `None` for searches that are used only once.
    min_slack: Option<f64>,
    /// Goes up each time that earlier searches cease to hold.
    pub version: u64,
}

impl Motion {
    /// Starts a substep.
    pub fn start(
        &mut self,
        objects: &Objects,
        members: &[Member],
        min_slack: Option<f64>,
        track_of: impl Fn(usize) -> Track,
    ) {
        let new = |member: usize, node: usize| NodeMotion {
            track: track_of(node),
            member,
            strayed: 0.0,
            slack: 0.0,
            expires: 0.0,
            turning: None,
        };
        self.nodes.clear();
        for (number, member) in members.iter().enumerate() {
            self.nodes.extend(member.nodes().map(|node| new(number, node)));
            if let Some(rigid) = objects.get(member.object).rigid() {
                let turn = self.nodes[member.first + TURN].track;
                let angle = rigid.angle(turn.travel());
                self.nodes[member.first].turning = Some(Turning {
                    axis: Vec2::from_radians(rigid.angle(turn.from)),
                    angle,
                    rotation: Vec2::from_radians(angle),
                    gyration: rigid.gyration,
                    // Only a search that is kept needs it.
                    corner_reach: if min_slack.is_some() { corner_reach(objects, member.object, rigid) } else { 0.0 },
                });
            }
        }
        self.min_slack = min_slack;
        self.renew_slack();
    }

    /// Takes the nodes' latest tracks.
    pub fn update(&mut self, track_of: impl Fn(usize) -> Track) {
        let (mut expired, mut is_turn_node) = (false, false);
        for (i, node) in self.nodes.iter_mut().enumerate() {
            let old = std::mem::replace(&mut node.track, track_of(i));
            if std::mem::replace(&mut is_turn_node, node.turning.is_some()) {
                continue;
            }
            node.strayed += taxicab(node.track.to - old.to) + taxicab(node.track.from - old.from);
            if let Some(turning) = &mut node.turning {
                let angle = track_of(i + TURN).travel().x / turning.gyration;
                node.strayed += turning.corner_reach * (angle - turning.angle).abs();
                (turning.angle, turning.rotation) = (angle, Vec2::from_radians(angle));
            }
            expired |= node.strayed > node.expires;
        }
        if expired {
            self.renew_slack();
        }
    }

    fn renew_slack(&mut self) {
        self.version += 1;
        let Some(min) = self.min_slack else { return };
        for node in &mut self.nodes {
            let turned = node.turning.map_or(0.0, |turning| turning.corner_reach * turning.angle.abs());
            node.slack = min + SLACK_PER_TRAVEL * (taxicab(node.track.travel()) + turned);
            node.expires = node.strayed + node.slack;
        }
    }

    #[inline(always)]
    pub fn track(&self, point: &Point) -> Track {
        match *point {
            Point::Fixed(track) => track,
            Point::Carried { node, arm } => {
                let Track { from, to } = self.nodes[node].track;
                Track { from: from + arm, to: to + self.turned(node, arm) }
            }
        }
    }

    /// A vector that is fixed in whatever a node carries, at the end of the substep.
    #[inline]
    pub fn turned(&self, node: usize, vector: Vec2) -> Vec2 {
        self.nodes[node].turning.as_ref().map_or(vector, |turning| vector.rotated(turning.rotation))
    }

    /// The greatest slack of some points.
    #[inline]
    pub fn slack(&self, points: &[Point]) -> f64 {
        points.iter().filter_map(Point::node).fold(0.0, |max, node| self.nodes[node].slack.max(max))
    }

    /// A box round all that a point or a segment may sweep while the searches hold.
    #[inline]
    pub fn bounds(&self, ends: &[Point; 2], radius: f64) -> BoundingBox {
        let (a, b) = (self.track(&ends[0]), self.track(&ends[1]));
        BoundingBox::around([a.from, a.to, b.from, b.to]).grown(radius + self.slack(ends))
    }

    /// Splits an object's nodes into short runs, each with such a box round its nodes and the links after them.
    /// One look at the level then clears a whole run.
    pub fn runs(&self, member: &Member, reach: f64) -> impl Iterator<Item = (Range<usize>, BoundingBox)> {
        let end = member.nodes().end;
        member.nodes().step_by(NODES_PER_RUN).map(move |first| {
            let nodes = &self.nodes[first..end.min(first + NODES_PER_RUN + 1)];
            let swept = |node: &NodeMotion| BoundingBox::around([node.track.from, node.track.to]).grown(node.slack);
            let bounds = nodes.iter().map(swept).fold(BoundingBox::EMPTY, BoundingBox::union);
            (first..end.min(first + NODES_PER_RUN), bounds.grown(reach))
        })
    }
}

/// See [`Turning::corner_reach`].
fn corner_reach(objects: &Objects, body: usize, rigid: &Rigid) -> f64 {
    let state = objects.get(body).state();
    let eyes = state.inputs.attached.iter().filter_map(|it| match objects.attachments[it.attachment].ends {
        [Site::Slide { .. }, Site::Body { at, .. }] | [Site::Body { at, .. }, Site::Slide { .. }] => {
            Some(at.distance(rigid.centroid))
        }
        _ => None,
    });
    eyes.fold(if rigid.is_round() { 0.0 } else { state.bulk.reach }, f64::max)
}

/// Never less than a vector's length, and quicker to find.
#[inline]
fn taxicab(vector: Vec2) -> f64 {
    vector.x.abs() + vector.y.abs()
}
