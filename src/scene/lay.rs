//! Laying a rope's starting path out again for a new length, so that it does not start stretched or heaped.

use super::limits::ANY;
use super::{End, Level, Scene, Slack, Walls, length_of};
use crate::math::{Area, Vec2};
use crate::params::{Collide, Physics, rounded};

/// A rope that hangs from both ends is laid in this many straight pieces.
const PIECES: usize = 16;

/// Drops digits that would only lengthen the file.
fn readable(point: Vec2) -> Vec2 {
    Vec2::new(rounded(point.x, 10), rounded(point.y, 10))
}

impl Walls {
    fn enclose(&self, Vec2 { x, y }: Vec2) -> bool {
        let is_between =
            |low: Option<f64>, at, high: Option<f64>| low.is_none_or(|it| it <= at) && high.is_none_or(|it| at <= it);
        is_between(self.left, x, self.right) && is_between(self.ceiling, y, self.floor)
    }
}

impl Scene {
    /// A drawn shape gives a rope its length, so a new length is the same shape, scaled about its first point.
    pub(super) fn scale_drawn_rope(&mut self, rope: usize, factor: f64) -> Result<(), String> {
        let path = &mut self.ropes[rope].path;
        let scaled: Vec<_> = path.iter().map(|&point| readable(path[0].lerp(point, factor))).collect();
        if factor == 0.0 || !scaled.iter().all(|at| ANY.contains(&at.x) && ANY.contains(&at.y)) {
            return Err("is not a length to which the rope's drawn shape can be scaled".into());
        }
        *path = scaled;
        Ok(())
    }

    /// A rope with a free end is trimmed or extended there. One that hangs between its two ends sags as far as it
    /// must, or as the level lets it. Any other, such as a strand of a net, keeps its path, and so does one that would go through a wall.
    pub(super) fn lay_rope(&mut self, rope: usize, old_length: f64, length: f64, physics: &Physics) {
        let (spec, fixed) = (&self.ropes[rope], self.fixed_nodes(rope));
        let (count, before) = (spec.node_count(), spec.start_positions());
        let (mut path, drawn) = (spec.path.clone(), length_of(&spec.path));
        // A stretched rope keeps its stretch, and a slack one its share of slack.
        let along = if drawn >= old_length { drawn - old_length + length } else { drawn * length / old_length };
        let laid = match (fixed.contains(&0), fixed.contains(&(count - 1))) {
            _ if fixed.iter().any(|&node| node != 0 && node != count - 1) => None,
            (true, true) => self.sagging(&path, length, physics),
            (_, false) => cut_to(&path, along),
            (false, true) => {
                path.reverse();
                cut_to(&path, along).map(|path| path.into_iter().rev().collect())
            }
        };
        let Some(laid) = laid.filter(|laid| laid.iter().all(|&point| self.walls.enclose(point))) else { return };
        let spec = &mut self.ropes[rope];
        (spec.path, spec.nodes, spec.spacing) = (laid.into_iter().map(readable).collect(), Some(count), Vec::new());

        // The player, and a body that hangs from this rope alone, go along with their node.
        let after = spec.start_positions();
        let moved = |node: usize| after[node] - before[node];
        if let Some(player) = &mut self.player
            && let Some(held) = player.holds.filter(|held| held.rope == rope)
        {
            player.at += moved(held.node);
        }
        for (node, body) in self.hung_bodies(rope) {
            self.bodies[body].at += moved(node);
        }
    }

    /// A path of this length that hangs between the ends of another. `None` if the other rises above its ends' line, as
    /// it does over a pulley.
    fn sagging(&self, path: &[Vec2], length: f64, physics: &Physics) -> Option<Vec<Vec2>> {
        let (&from, &to) = (path.first()?, path.last()?);
        let (span, down) = (to - from, if physics.gravity < 0.0 { -1.0 } else { 1.0 });
        let below = Vec2::new(-span.y, span.x).direction()? * (down * span.x.signum());
        if path.iter().any(|&point| (point - from).dot(below) < -0.01 * span.length()) {
            return None;
        }
        let solids = self.solids().filter(|_| physics.collide != Collide::Off);
        let level = Level::new(self.walls, 1.0, solids, Area::around([from, to]).grown(length));
        let (sag, radius, link) = (Vec2::new(0.0, down), physics.radius, physics.spring_equilibrium);
        Some(Slack { from, to, length, sag, radius, link }.path(&level, PIECES))
    }

    /// Each node of the rope that is the only hold of a body, with that body.
    pub(super) fn hung_bodies(&self, rope: usize) -> Vec<(usize, usize)> {
        let mut holds = vec![0; self.bodies.len()];
        for end in self.attachments.iter().flat_map(|attachment| attachment.ends()) {
            if let End::Body { body, .. } = end {
                holds[body] += 1;
            }
        }
        let pairs = self.attachments.iter().flat_map(|it| [(it.a, it.b), (it.b, it.a)]);
        let hung = pairs.filter_map(|pair| match pair {
            (End::Node { rope: on, node }, End::Body { body, .. }) if on == rope && holds[body] == 1 => {
                Some((node, body))
            }
            _ => None,
        });
        hung.collect()
    }

    /// The nodes that something else keeps in place. A slide counts as a node past the last.
    fn fixed_nodes(&self, rope: usize) -> Vec<usize> {
        let anchored = self.anchors.iter().filter_map(|anchor| anchor.holds).filter(|held| held.rope == rope);
        let attached = self.attachments.iter().flat_map(|it| it.ends()).filter(|end| end.rope() == Some(rope));
        let attached = attached.map(|end| if let End::Node { node, .. } = end { node } else { usize::MAX });
        let driven = self.ropes[rope].driver.as_ref().map(|_| 0);
        let mut fixed: Vec<usize> = anchored.map(|held| held.node).chain(attached).chain(driven).collect();
        for (node, _) in self.hung_bodies(rope) {
            fixed.iter().position(|&it| it == node).map(|place| fixed.swap_remove(place));
        }
        fixed
    }
}

/// The path up to a length, going straight on past its end if need be.
fn cut_to(path: &[Vec2], mut length: f64) -> Option<Vec<Vec2>> {
    let last = path.windows(2).rposition(|pair| pair[0] != pair[1])?;
    let mut piece = 0;
    while piece < last && length >= path[piece].distance(path[piece + 1]) {
        length -= path[piece].distance(path[piece + 1]);
        piece += 1;
    }
    let end = path[piece] + (path[piece + 1] - path[piece]).direction()? * length;
    Some(path[..=piece].iter().copied().chain([end]).collect())
}
