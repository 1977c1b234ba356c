//! The geometry of one contact.

use super::tuning::Index;

/// A length in px that is nothing but rounding.
pub const TINY: f64 = 1e-9;

/// The stiffness of friction that holds, over that of its contact.
pub const STICKING: f64 = 0.3;

/// A point against a segment: a node against an obstacle's edge, or an obstacle's corner against a link.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contact {
    /// The link's two nodes, or the same node twice.
    pub first: Index,
    pub second: Index,
    /// The edge or the corner at the end of the substep, and its velocity.
    pub ax: f64,
    pub ay: f64,
    pub bx: f64,
    pub by: f64,
    pub vx: f64,
    pub vy: f64,
    /// The point in the segment's frame at the start of the substep, and now; and the segment's direction and length.
    start_u: f64,
    pub start_w: f64,
    pub u: f64,
    pub w: f64,
    start_x: f64,
    start_y: f64,
    start_length: f64,
    dir_x: f64,
    dir_y: f64,
    pub length: f64,
    /// The distance to keep, and a shorter one at which the point counts as passing through.
    pub reach: f64,
    pub core: f64,
    /// The unit vector along which the rope is pushed, and the place on the link where that acts.
    pub nx: f64,
    pub ny: f64,
    pub share: f64,
    pub start_gap: f64,
    pub gap: f64,
    pub has_crossed: bool,
    pub tolerance: f64,
    pub normal_force: f64,
    pub friction: f64,
    /// For the solve in hand: the spring, its forces before they are limited, and the limit of friction.
    pub stiffness: f64,
    pub trial_normal: f64,
    pub trial_friction: f64,
    pub limit: f64,
    /// The correction's move along the normal and along the surface.
    pub rise: f64,
    pub slip: f64,
}

impl Contact {
    /// Finds a point's place along a segment, u, and across it, w. Returns the distance between the two.
    pub fn locate(&mut self, px: f64, py: f64, x0: f64, y0: f64, x1: f64, y1: f64) -> f64 {
        self.length = ((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)).sqrt();
        self.dir_x = if self.length > TINY { (x1 - x0) / self.length } else { 1.0 };
        self.dir_y = if self.length > TINY { (y1 - y0) / self.length } else { 0.0 };
        self.u = (px - x0) * self.dir_x + (py - y0) * self.dir_y;
        self.w = (py - y0) * self.dir_x - (px - x0) * self.dir_y;
        let beyond = self.u - self.u.clamp(0.0, self.length);
        (beyond * beyond + self.w * self.w).sqrt()
    }

    /// Takes the place that was located last as the start of the substep.
    pub fn begin(&mut self, first_node: Index, second_node: Index) {
        (self.first, self.second, self.start_u, self.start_w) = (first_node, second_node, self.u, self.w);
        (self.start_x, self.start_y, self.start_length) = (self.dir_x, self.dir_y, self.length);
        (self.normal_force, self.friction, self.limit) = (0.0, 0.0, 0.0);
    }

    /// Finds the normal and the gap. If the point has passed through the core, they are those of the side that it hit.
    pub fn measure(&mut self, xs: &[f64], ys: &[f64]) {
        if self.first == self.second {
            self.locate(xs[self.first], ys[self.first], self.ax, self.ay, self.bx, self.by);
        } else {
            self.locate(self.ax, self.ay, xs[self.first], ys[self.first], xs[self.second], ys[self.second]);
        }
        let (mut at_u, mut at_w) = (self.start_u, self.start_w);
        self.has_crossed = true;
        // Conservative advancement: each round goes as far toward the end as is sure to be clear.
        for _ in 0..4 {
            let clear = (self.face(at_u, at_w) - self.core).max(0.0);
            let closing = self.nx * (at_u - self.u) + self.ny * (at_w - self.w);
            if closing <= clear {
                self.has_crossed = false;
                self.face(self.u, self.w);
                break;
            }
            at_u += (self.u - at_u) * clear / closing;
            at_w += (self.w - at_w) * clear / closing;
        }
        if !self.has_crossed && self.start_w * self.w < 0.0 && self.crosses() {
            (self.has_crossed, self.nx, self.ny) = (true, 0.0, self.start_w / self.start_w.abs());
        }
        self.gap = self.nx * (self.u - self.share * self.length) + self.ny * self.w - self.reach;
        let side = if self.first == self.second { 1.0 } else { -1.0 };
        let (along, across) = (self.nx * side, self.ny * side);
        self.nx = along * self.dir_x - across * self.dir_y;
        self.ny = along * self.dir_y + across * self.dir_x;
        if side > 0.0 {
            self.share = 0.0;
        } else if along == 0.0 && self.length > TINY {
            self.share = (self.u / self.length).clamp(0.0, 1.0);
        }
    }

    /// Whether a point that changed sides went through the segment. One that turns can seem to have been passed by.
    fn crosses(&self) -> bool {
        let (mut t, mut stride, mut place) = (0.5, 0.25, 0.0);
        for _ in 0..10 {
            let (a, b) = ((1.0 - t) * self.start_x, (1.0 - t) * self.start_y);
            let (c, d) = (t * self.dir_x, t * self.dir_y);
            let (ex, ey) = (a * self.start_length + c * self.length, b * self.start_length + d * self.length);
            let px = a * self.start_u - b * self.start_w + c * self.u - d * self.w;
            let py = b * self.start_u + a * self.start_w + d * self.u + c * self.w;
            t += if (ex * py - ey * px) * self.start_w > 0.0 { stride } else { -stride };
            (stride, place) = (0.5 * stride, (ex * px + ey * py) / (ex * ex + ey * ey).max(TINY));
        }
        place > 0.0 && place < 1.0
    }

    /// Points the normal, in the segment's frame, from the segment to a place. Returns their distance.
    fn face(&mut self, at_u: f64, at_w: f64) -> f64 {
        let foot = at_u.clamp(0.0, self.length);
        let distance = ((at_u - foot) * (at_u - foot) + at_w * at_w).sqrt();
        self.nx = if distance > TINY { (at_u - foot) / distance } else { 0.0 };
        self.ny = if distance > TINY { at_w / distance } else { -1.0 };
        self.share = foot / self.length.max(TINY);
        distance
    }

    /// The forces after a share of the correction.
    pub fn normal_at(&self, part: f64) -> f64 {
        (self.trial_normal - self.stiffness * self.rise * part).max(0.0)
    }

    pub fn friction_at(&self, part: f64) -> f64 {
        (self.trial_friction - STICKING * self.stiffness * self.slip * part).clamp(-self.limit, self.limit)
    }

    /// The slope of the contact's energy after a share of the correction, less the slope that the solve assumed.
    pub fn surprise(&self, part: f64) -> f64 {
        let pressing = self.trial_normal - self.stiffness * self.rise * part;
        let mut slope = (if self.trial_normal > 0.0 { pressing.min(0.0) } else { -pressing.max(0.0) }) * self.rise;
        if self.limit > 0.0 {
            let kt = if self.trial_friction.abs() < self.limit { STICKING * self.stiffness } else { 0.0 };
            slope += (self.friction_at(0.0) - kt * self.slip * part - self.friction_at(part)) * self.slip;
        }
        slope
    }

    /// The value at the contact of something that each node has.
    pub fn blend(&self, values: &[f64]) -> f64 {
        values[self.first] + (values[self.second] - values[self.first]) * self.share
    }
}
