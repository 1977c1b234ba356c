//! Keeps each rope's path on the anchors and the player that hold it, through an edit.
//!
//! A world that is built with a held node away from its holder shifts the rope there, and knows nothing of pulleys or
//! knots. So an edit never leaves the two apart: it lays the path again, up to the next thing that the rope runs over
//! or is attached to.

use std::collections::BTreeMap;

use super::level::{Level, Solid};
use super::path::interpolate;
use super::{End, Rope, Scene, Walls};
use crate::math::{Area, Pose, Vec2};
use crate::params::{Physics, rounded};

/// A node this near its holder, in px, is on it. Kept points are rounded to hundredths.
const ON_HOLDER: f64 = 0.02;

/// Vectors at places along a rope, which are counted in nodes and in order.
type AlongRope = Vec<(f64, Vec2)>;

/// The way from each held node to its holder.
fn gaps(rope: &Rope, holders: &[(f64, Vec2)]) -> AlongRope {
    let nodes = rope.start_positions();
    holders.iter().map(|&(node, at)| (node, at - nodes[node as usize])).collect()
}

impl Scene {
    /// Where the holder of each held node starts, by rope.
    fn holders(&self) -> BTreeMap<usize, AlongRope> {
        let anchors = self.anchors.iter().map(|anchor| (anchor.holds, anchor.start()));
        let mut by_rope = BTreeMap::<_, AlongRope>::new();
        for (held, at) in anchors.chain(self.player.iter().map(|player| (player.holds, player.at))) {
            held.into_iter().for_each(|held| by_rope.entry(held.rope).or_default().push((held.node as f64, at)));
        }
        by_rope.values_mut().for_each(|holders| holders.sort_by(|a, b| a.0.total_cmp(&b.0)));
        by_rope
    }

    /// Lays again each rope that an edit has parted from a holder. Both scenes must be valid. `ropes` gives the index
    /// before and after the edit of each rope that is in both.
    pub(crate) fn lay_to_holders(
        &mut self,
        physics: &Physics,
        before: &Self,
        ropes: impl Iterator<Item = (usize, usize)>,
    ) {
        let (old_holders, holders, none) = (before.holders(), self.holders(), Vec::new());
        for (old_index, index) in ropes {
            let (was, now) = (&before.ropes[old_index], &self.ropes[index]);
            let (old_holders, holders) =
                (old_holders.get(&old_index).unwrap_or(&none), holders.get(&index).unwrap_or(&none));
            if was.node_count() != now.node_count() || (was.starts_as(now) && old_holders == holders) {
                continue;
            }
            let (old_gaps, gaps) = (gaps(was, old_holders), gaps(now, holders));
            let is_alike = |(a, b): (&(f64, Vec2), &(f64, Vec2))| a.0 == b.0 && a.1.distance(b.1) <= ON_HOLDER;
            let is_as_before = old_gaps.len() == gaps.len() && old_gaps.iter().zip(&gaps).all(is_alike);
            // A file may list a path that is away from its holders. The rope then started shifted by this much.
            let shifted = if was.starts_as(now) { old_gaps } else { Vec::new() };
            if !is_as_before && gaps.iter().chain(&shifted).any(|(_, gap)| gap.length() > ON_HOLDER) {
                self.close_gaps(index, physics.with(&now.physics).radius, &shifted, &gaps);
            }
        }
    }

    fn close_gaps(&mut self, rope: usize, radius: f64, shifted: &[(f64, Vec2)], gaps: &[(f64, Vec2)]) {
        let mut line = self.ropes[rope].line();
        line.iter_mut().for_each(|(place, at)| *at += interpolate(shifted, *place));
        let mut moves: AlongRope = gaps.iter().map(|&(node, gap)| (node, gap - interpolate(shifted, node))).collect();
        let pinned = self.pinned_places(rope, radius, &line).into_iter();
        moves.extend(pinned.filter(|&place| gaps.iter().all(|gap| gap.0 != place)).map(|place| (place, Vec2::ZERO)));
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (node, body) in self.hung_bodies(rope) {
            self.bodies[body].at += interpolate(&moves, node as f64);
        }
        let readable = |at: Vec2| Vec2::new(rounded(at.x, 12), rounded(at.y, 12));
        let rope = &mut self.ropes[rope];
        if let ([(_, by)], [] | [_]) = (&moves[..], shifted) {
            let by = *by + interpolate(shifted, 0.0);
            return rope.path.iter_mut().for_each(|at| *at = readable(*at + by));
        }
        line.iter_mut().for_each(|(place, at)| *at = readable(*at + interpolate(&moves, *place)));
        rope.set_line(&line);
    }

    /// The places at which a rope is attached, or turns round a solid. A body that only hangs from it pins nothing.
    fn pinned_places(&self, rope: usize, radius: f64, line: &[(f64, Vec2)]) -> Vec<f64> {
        let (hung, links) = (self.hung_bodies(rope), (self.ropes[rope].node_count() - 1) as f64);
        let is_hung = |body: usize| hung.iter().any(|hung| hung.1 == body);
        let ends = self.attachments.iter().flat_map(|it| [(it.a, it.b), (it.b, it.a)]);
        let attached = ends.filter(|(end, _)| end.rope() == Some(rope)).filter_map(|ends| match ends {
            (End::Node { .. }, End::Body { body, .. }) if is_hung(body) => None,
            (End::Node { node, .. }, _) => Some(node as f64),
            (End::Slide { along, .. }, _) => Some(along * links),
            _ => None,
        });

        let bodies = self.bodies.iter().enumerate().filter(|&(index, _)| !is_hung(index));
        let bodies = bodies.map(|(_, body)| Solid::new(&body.shape, Pose { at: body.at, angle: body.angle }));
        // A path that is drawn by hand goes round a wheel about this loosely.
        let reach = radius + 0.5 * line.windows(2).map(|pair| pair[0].1.distance(pair[1].1)).fold(0.0, f64::max);
        let area = Area::around(line.iter().map(|&(_, at)| at)).grown(reach);
        let level = Level::new(Walls::default(), 1.0, self.solids().chain(bodies), area);
        let wrapped = line.windows(3).filter_map(|points| {
            let [(_, before), (place, at), (_, after)] = [points[0], points[1], points[2]];
            let (inward, clearance) = ((before - at).direction()? + (after - at).direction()?, level.clearance(at));
            (clearance.distance <= reach && inward.dot(clearance.normal) < -1e-3).then_some(place)
        });
        attached.chain(wrapped).collect()
    }
}
