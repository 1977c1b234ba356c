//! Laying a rope's starting path out again for a new length, so that it does not start stretched or heaped.

use super::limits::ANY;
use super::{End, Level, Rope, Scene, Slack, Walls, length_of};
use crate::math::{Area, Vec2};
use crate::params::{Collide, Physics, rounded};

/// A rope that hangs from both ends is laid in this many straight pieces.
const PIECES: usize = 16;
/// A drawn shape that would have to bow out by more than this many times counts as straight.
const MAX_BOW: f64 = 1000.0;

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
    /// A drawn shape gives a rope its length, so a new length is the same shape, scaled about the end that is held.
    /// Between two held ends it bows further out, or less far.
    pub(super) fn scale_drawn_rope(&mut self, rope: usize, length: f64, physics: &Physics) -> Result<(), String> {
        let (spec, fixed) = (&self.ropes[rope], self.fixed_nodes(rope));
        let before = spec.start_positions();
        let (first, last) = (before[0], before[before.len() - 1]);
        let scaled_about = |centre: Vec2| {
            let factor = length / length_of(&before);
            (factor > 0.0).then(|| spec.path.iter().map(|&point| centre.lerp(point, factor)).collect())
        };
        let path = match (fixed.contains(&0), fixed.contains(&(before.len() - 1))) {
            (true, true) if first != last => bowed(spec, length).or_else(|| {
                let path = self.sagging(&spec.path, length, physics)?;
                bowed(&Rope { path, nodes: Some(before.len()), ..spec.clone() }, length)
            }),
            (false, true) => scaled_about(last),
            _ => scaled_about(first),
        };
        let path = path
            .filter(|path| path.iter().all(|at| ANY.contains(&at.x) && ANY.contains(&at.y)))
            .ok_or("is not a length to which the rope's drawn shape can be scaled between what holds it")?;
        let spec = &mut self.ropes[rope];
        spec.nodes = spec.nodes.or((path.len() != before.len()).then_some(before.len()));
        spec.path = path.into_iter().map(readable).collect();
        self.move_riders(rope, &before);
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
        self.move_riders(rope, &before);
    }

    /// Takes the player, and any body that hangs from this rope alone, along with its node.
    fn move_riders(&mut self, rope: usize, before: &[Vec2]) {
        let after = self.ropes[rope].start_positions();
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

/// A rope's path, stretched away from the line through its ends until its links have a length. `None` if it lies along
/// that line, or would be too long even there.
fn bowed(rope: &Rope, length: f64) -> Option<Vec<Vec2>> {
    let (from, to) = (*rope.path.first()?, *rope.path.last()?);
    let foot = |point: Vec2| from.lerp(to, point.share_along(from, to));
    let path_at = |factor: f64| rope.path.iter().map(|&point| foot(point).lerp(point, factor)).collect::<Vec<_>>();
    let is_short = |factor| length_of(&Rope { path: path_at(factor), ..rope.clone() }.start_positions()) < length;
    let (mut low, mut high) = (0.0, MAX_BOW);
    if !is_short(low) || is_short(high) {
        return None;
    }
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = 0.5 * (low + high);
        *(if is_short(middle) { &mut low } else { &mut high }) = middle;
    }
    Some(path_at(high))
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
