//! A rope as triangles for a texture, and the pose of any place on it.
//!
//! Each unbroken piece is laid out as a centre line, which is then widened into a ladder of rungs. A gentle turn gets
//! one mitred rung. A sharp one gets a fan of rungs about its point, since a mitre grows without limit.

use std::f64::consts::FRAC_PI_4;

use super::view::RopeView;
use crate::math::Vec2;
use crate::scene::MAX_COORDINATE;
use crate::sim::error::{SimError, within};

/// The cosine of the sharpest turn that is mitred: 60°, where the mitre is 15% wider than the rope.
const MITRE_COSINE: f64 = 0.5;
/// The most that a fan turns from one rung to the next, in radians.
const FAN_ANGLE: f64 = FRAC_PI_4;
/// A place within this share of a link before a node counts as that node, so `i / links` always means node i.
const NODE_ROUNDING: f64 = 1e-9;

/// A place on a rope as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RopePose {
    /// Where to draw it.
    pub point: Vec2,
    /// The way that the rope runs there, away from node 0, in degrees from +x toward +y.
    pub angle: f64,
}

/// How [`RopeView::strip`] draws a rope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StripStyle {
    /// The drawn width as a multiple of the rope's thickness.
    pub width_scale: f64,
    /// The px of unstretched rope that one copy of the texture covers. With `None`, one copy covers the whole rope.
    pub tile_length: Option<f64>,
    /// How many pieces a link is drawn as, along a curve through the nodes. 0 and 1 draw it straight.
    pub smoothing: u32,
    /// For pixel art: every corner is on a whole pixel, and the rope is at least one pixel wide.
    pub whole_pixels: bool,
}

impl Default for StripStyle {
    fn default() -> Self {
        Self { width_scale: 1.0, tile_length: None, smoothing: 1, whole_pixels: false }
    }
}

impl StripStyle {
    /// The most `smoothing`. More counts as this much.
    pub const MAX_SMOOTHING: u32 = 32;

    /// Checks values that came from a user, and names the one that is out of range.
    pub fn validate(&self) -> Result<(), SimError> {
        within("width_scale", self.width_scale, 0.0, MAX_COORDINATE)?;
        self.tile_length.map(|length| within("tile_length", length, 1e-6, MAX_COORDINATE)).transpose()?;
        within("smoothing", self.smoothing.into(), 0.0, Self::MAX_SMOOTHING.into()).map(drop)
    }
}

/// Triangles that cover a rope. Keep one and refill it in every frame, which allocates nothing once it has grown.
#[derive(Clone, Debug, Default)]
pub struct Strip {
    /// The corners, in pairs across the rope, from node 0 to the last node.
    pub positions: Vec<Vec2>,
    /// The texture coordinates of each corner. x runs along the rope, and y is 0 on one edge and 1 on the other.
    pub uvs: Vec<Vec2>,
    /// Three corners for each triangle. Every triangle winds from +x toward +y.
    pub indices: Vec<u32>,
    /// Working memory: the centre line of one piece, before and after smoothing.
    line: Vec<Sample>,
    smoothed: Vec<Sample>,
}

/// A point of the centre line.
#[derive(Clone, Copy, Debug)]
struct Sample {
    point: Vec2,
    /// The share of the rope's length.
    along: f64,
    /// The texture coordinate along the rope.
    u: f64,
    /// Whether the line from the previous sample to this one is a whole link.
    ends_straight_link: bool,
}

impl Sample {
    /// A sample at `point`, with the `along` and `u` that lie a share of the way to `next`.
    fn toward(self, next: Self, share: f64, point: Vec2) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Self { point, along: mix(self.along, next.along), u: mix(self.u, next.u), ends_straight_link: false }
    }
}

impl RopeView<'_> {
    /// Where to draw a bone or a sprite that is a share `along` of the way from node 0, which is kept within 0 to 1.
    ///
    /// At a node, the angle is that of the link that starts there. On a torn link it is the pose of the nearer end.
    pub fn pose_at(&self, along: f64) -> RopePose {
        let Some(last) = self.rope.links.len().checked_sub(1) else {
            return RopePose { point: self.point(0), angle: 0.0 };
        };
        let place = self.rope.place_along(if along > 0.0 { along.min(1.0) } else { 0.0 });
        let link = ((place + NODE_ROUNDING) as usize).min(last);
        let share = (place - link as f64).clamp(0.0, 1.0);
        if self.rope.is_linked(link) {
            return self.pose_on(link, share);
        }
        let (end, neighbour) = if share < 0.5 { (0.0, link.wrapping_sub(1)) } else { (1.0, link + 1) };
        if self.rope.is_linked(neighbour) { self.pose_on(neighbour, 1.0 - end) } else { self.pose_on(link, end) }
    }

    fn pose_on(&self, link: usize, share: f64) -> RopePose {
        let segments = self.segments_of(link);
        let mut left = share * segments.clone().map(|(from, to)| from.distance(to)).sum::<f64>();
        let (mut point, mut direction) = (self.point(link), Vec2::new(1.0, 0.0));
        for (from, to) in segments {
            let Some(way) = (to - from).direction() else { continue };
            let length = from.distance(to);
            (point, direction) = (from.lerp(to, (left / length).min(1.0)), way);
            left -= length;
            if left < 0.0 {
                break;
            }
        }
        RopePose { point, angle: libm::atan2(direction.y, direction.x).to_degrees() }
    }

    /// The straight lines that a link is drawn as.
    fn segments_of(&self, link: usize) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
        let ends = self.link_path(link).chain([self.point(link + 1)]);
        ends.scan(self.point(link), |from, to| Some((std::mem::replace(from, to), to)))
    }

    /// Refills `strip` with triangles that follow [`RopeView::path`], as wide as the rope, with a gap at each tear.
    ///
    /// The texture is fixed to the rope: it stretches as the rope does, runs off a spool with it, and flips with its root.
    pub fn strip(&self, style: &StripStyle, strip: &mut Strip) {
        strip.positions.clear();
        strip.uvs.clear();
        strip.indices.clear();
        let (mut line, mut smoothed) = (std::mem::take(&mut strip.line), std::mem::take(&mut strip.smoothed));
        let (rope, tile) = (self.rope, style.tile_length.filter(|&length| length > 0.0));
        let point = self.placer();
        let sample = |node: usize, distance: f64| {
            let along = rope.along_at(node as f64);
            let u = tile.map_or(along, |tile| distance / tile);
            Sample { point: point(node), along, u, ends_straight_link: true }
        };
        // Measured from the place that was node 0 when the rope was made.
        let mut distance = -(self.nodes_paid_out() as f64 + rope.spool.share - 1.0) * rope.rest();
        let mut from = sample(0, distance);
        for link in 0..rope.links.len() {
            let rest = rope.rest_of(link);
            distance += if rest > 0.0 { rest } else { rope.length_of(link) };
            let to = sample(link + 1, distance);
            if rope.is_linked(link) {
                self.lay_link(link, from, to, &mut line);
            }
            if !rope.is_linked(link + 1) {
                let pieces = style.smoothing.min(StripStyle::MAX_SMOOTHING);
                self.widen(if pieces > 1 { smooth(&line, pieces, &mut smoothed) } else { &line }, style, strip);
                line.clear();
            }
            from = to;
        }
        if rope.root().mount.mirrored {
            strip.uvs.iter_mut().for_each(|uv| uv.y = 1.0 - uv.y);
        }
        (strip.line, strip.smoothed) = (line, smoothed);
    }

    /// Adds a link to a centre line. No two samples in a row are at one point.
    #[inline]
    fn lay_link(&self, link: usize, from: Sample, to: Sample, line: &mut Vec<Sample>) {
        let mut add = |sample: Sample| {
            let is_apart = |last: &Sample| (sample.point - last.point).dot(sample.point - last.point) > 1e-22;
            if line.last().is_none_or(is_apart) {
                line.push(sample);
            }
        };
        add(from);
        let path = &self.rope.state.path;
        if !self.has_bent_links() || (path.bends_of(link).is_empty() && path.eyes_of(link).is_empty()) {
            return add(to);
        }
        let segments = self.segments_of(link);
        let (length, mut run) = (segments.clone().map(|(start, end)| start.distance(end)).sum::<f64>(), 0.0);
        for (start, end) in segments {
            run += start.distance(end);
            add(from.toward(to, run / length, end));
        }
    }

    /// Adds the rungs and the triangles of one piece.
    fn widen(&self, line: &[Sample], style: &StripStyle, strip: &mut Strip) {
        let first = strip.positions.len();
        let mut incoming = None;
        for (i, sample) in line.iter().enumerate() {
            let outgoing = line.get(i + 1).and_then(|next| (next.point - sample.point).direction());
            let Some((before, after)) = incoming.or(outgoing).zip(outgoing.or(incoming)) else { continue };
            let drawn_radius = self.drawn_as.map(|(_, radius)| radius * self.physics().curves.radius.at(sample.along));
            let width = 2.0 * drawn_radius.unwrap_or_else(|| self.radius_at(sample.along)) * style.width_scale;
            let mut rung = |way: Vec2| strip.add_rung(sample, way.perp(), width, style.whole_pixels);
            let cosine = before.dot(after);
            if cosine >= MITRE_COSINE {
                rung((before + after) / (1.0 + cosine));
            } else {
                let turn = libm::atan2(before.cross(after), cosine);
                let gaps = (turn.abs() / FAN_ANGLE).ceil();
                (0..=gaps as u32).for_each(|i| rung(before.rotated(Vec2::from_radians(turn * f64::from(i) / gaps))));
            }
            incoming = Some(after);
        }
        for (corner, four) in (first as u32..).step_by(2).zip(strip.positions[first..].windows(4).step_by(2)) {
            // The inside of a tight turn folds over. Such a triangle is turned face up, so that no engine culls it.
            let triangle = |[a, b, c]: [usize; 3]| {
                let is_folded = (four[b] - four[a]).cross(four[c] - four[a]) < 0.0;
                if is_folded { [a, c, b] } else { [a, b, c] }.map(|place| corner + place as u32)
            };
            strip.indices.extend_from_slice([triangle([0, 2, 1]), triangle([1, 2, 3])].as_flattened());
        }
    }
}

impl Strip {
    /// Adds two corners. `across` is the line from the first to the second for a width of 1.
    #[inline]
    fn add_rung(&mut self, sample: &Sample, across: Vec2, width: f64, whole_pixels: bool) {
        // Halves all round the same way, so that a rope looks the same on either side of the origin.
        let round = |v: Vec2| Vec2::new((v.x + 0.5).floor(), (v.y + 0.5).floor());
        // The rung is rounded as a whole, and not corner by corner, so that the width does not flicker as it moves.
        let rung = if whole_pixels { round(across * width.round().max(1.0)) } else { across * width };
        let start = sample.point - rung * 0.5;
        let start = if whole_pixels { round(start) } else { start };
        self.positions.extend([start, start + rung]);
        self.uvs.extend([Vec2::new(sample.u, 0.0), Vec2::new(sample.u, 1.0)]);
    }
}

/// Replaces each straight link of a line with so many pieces of a cubic Hermite curve.
///
/// The tangent at a node is the mean of the directions on either side. At a free end it is the mirror image of the
/// link's other tangent, as on an arc. A link that bends round something is taut, and stays as it is.
fn smooth<'a>(line: &[Sample], pieces: u32, smoothed: &'a mut Vec<Sample>) -> &'a [Sample] {
    let direction = |i: usize| (line.get(i.checked_add(1)?)?.point - line[i].point).direction();
    smoothed.clear();
    smoothed.extend(line.first());
    for (i, pair) in line.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        if let Some(way) = direction(i).filter(|_| to.ends_straight_link) {
            let [start, end] = [i.wrapping_sub(1), i + 1].map(|other| direction(other).map(|it| (it + way) * 0.5));
            let mirrored = |tangent: Option<Vec2>| tangent.map_or(way, |it| way * (2.0 * it.dot(way)) - it);
            let (start, end) = (start.unwrap_or_else(|| mirrored(end)), end.unwrap_or_else(|| mirrored(start)));
            let length = from.point.distance(to.point);
            smoothed.extend((1..pieces).map(|piece| {
                let t = f64::from(piece) / f64::from(pieces);
                let bulge = ((start - way) * (1.0 - t) - (end - way) * t) * (length * t * (1.0 - t));
                from.toward(to, t, from.point.lerp(to.point, t) + bulge)
            }));
        }
        smoothed.push(to);
    }
    smoothed
}
