//! The geometry of one contact.

use super::obstacle::Obstacle;
use super::tuning::Index;

/// A length in px that is nothing but rounding.
pub const TINY: f64 = 1e-9;

/// The stiffness of friction that holds, over that of its contact.
pub const STICKING: f64 = 0.3;

/// A node against an obstacle's edge, or a link against a corner. Take the obstacle's part from the rope's, and
/// either is a segment from p to q that must keep away from the origin.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contact {
    /// The link's nodes, or one node twice.
    pub first: Index,
    pub second: Index,
    /// The corner, the edge that leads back from it, and their velocity.
    pub x: f64,
    pub y: f64,
    pub ex: f64,
    pub ey: f64,
    pub vx: f64,
    pub vy: f64,
    /// The corners of the outline that the segment sweeps: p and q now, and then q and p at the start of the substep.
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
    /// Its nearest point: how far along, how far away and in which direction, and where it was at the start.
    pub share: f64,
    pub distance: f64,
    pub nx: f64,
    pub ny: f64,
    pub start_x: f64,
    pub start_y: f64,
    /// The distance to keep, a shorter one that counts as passing through, and the distance to spare.
    pub reach: f64,
    pub core: f64,
    pub gap: f64,
    pub start_gap: f64,
    pub tolerance: f64,
    pub has_crossed: bool,
    /// The forces, the limit of friction, and for the solve in hand the spring and its forces before any limit.
    pub normal_force: f64,
    pub friction: f64,
    pub limit: f64,
    pub stiffness: f64,
    pub trial_normal: f64,
    pub trial_friction: f64,
    /// The correction's move along the normal and along the surface.
    pub rise: f64,
    pub slip: f64,
}

impl Contact {
    pub fn new() -> Self {
        Self { xs: vec![0.0; 4], ys: vec![0.0; 4], ..Self::default() }
    }

    /// Takes corner `b` and the edge back to `a`, a share of the way through the step.
    pub fn place(&mut self, obstacle: &Obstacle, a: Index, b: Index, when: f64) {
        let (x0, y0, x1, y1) = (&obstacle.last_x, &obstacle.last_y, &obstacle.x, &obstacle.y);
        (self.x, self.y) = (x0[b] + (x1[b] - x0[b]) * when, y0[b] + (y1[b] - y0[b]) * when);
        (self.ex, self.ey) = (x0[a] + (x1[a] - x0[a]) * when - self.x, y0[a] + (y1[a] - y0[a]) * when - self.y);
    }

    /// Finds the segment and its nearest point, for nodes at these places.
    pub fn locate(&mut self, node_x: &[f64], node_y: &[f64]) {
        let (qx, qy) = (node_x[self.second] - self.x, node_y[self.second] - self.y);
        let px = node_x[self.first] - self.x - (if self.first == self.second { self.ex } else { 0.0 });
        let py = node_y[self.first] - self.y - (if self.first == self.second { self.ey } else { 0.0 });
        let (dx, dy) = (qx - px, qy - py);
        self.share = (-(px * dx + py * dy) / (dx * dx + dy * dy).max(TINY)).clamp(0.0, 1.0);
        let (rx, ry) = (px + dx * self.share, py + dy * self.share);
        (self.xs[0], self.ys[0], self.distance) = (px, py, (rx * rx + ry * ry).sqrt().max(TINY));
        (self.xs[1], self.ys[1], self.nx, self.ny) = (qx, qy, rx / self.distance, ry / self.distance);
    }

    /// Finds the normal and the gap. After passing through, they are those of the side that was hit.
    pub fn measure(&mut self, node_x: &[f64], node_y: &[f64]) {
        self.locate(node_x, node_y);
        let (px, py, qx, qy, x0, y0) = (self.xs[0], self.ys[0], self.xs[1], self.ys[1], self.start_x, self.start_y);
        let (dx, dy, far) = (self.nx * self.distance - x0, self.ny * self.distance - y0, x0 * x0 + y0 * y0);
        // However the segment has turned, it has crossed the origin if the outline that it swept encloses that.
        let is_behind = px * x0 + py * y0 <= 0.0 || qx * x0 + qy * y0 <= 0.0;
        self.has_crossed = is_behind && (self.cuts(0, 1) != self.cuts(1, 2)) != (self.cuts(2, 3) != self.cuts(3, 0));
        // Or else its nearest point may have met the core on the way.
        let (closing, clear) = (-x0 * dx - y0 * dy, far - self.core * self.core);
        let square = closing * closing - (dx * dx + dy * dy) * clear;
        if self.has_crossed {
            let (ux, uy, side) = (qx - px, qy - py, if px * qy > py * qx { -1.0 } else { 1.0 });
            let size = (ux * ux + uy * uy).sqrt().max(TINY) * side;
            (self.nx, self.ny) = (uy / size, -ux / size);
        } else if square > 0.0 && closing + square.sqrt() > clear {
            let hit = clear / (closing + square.sqrt());
            (self.nx, self.ny, self.has_crossed) = ((x0 + dx * hit) / self.core, (y0 + dy * hit) / self.core, true);
        }
        self.gap = self.nx * (x0 + dx) + self.ny * (y0 + dy) - self.reach;
        self.share = if self.first < self.second { self.share } else { 0.0 };
    }

    /// Whether a side cuts the +x axis, as an odd number do if they enclose the origin.
    pub fn cuts(&self, a: Index, b: Index) -> bool {
        let (ya, yb) = (self.ys[a], self.ys[b]);
        (ya > 0.0) != (yb > 0.0) && (self.xs[a] * yb > self.xs[b] * ya) == (yb > 0.0)
    }

    /// The friction after a share of the correction.
    pub fn friction_at(&self, part: f64) -> f64 {
        (self.trial_friction - STICKING * self.stiffness * self.slip * part).clamp(-self.limit, self.limit)
    }

    /// The value at the contact of something that each node has.
    pub fn blend(&self, values: &[f64]) -> f64 {
        values[self.first] + (values[self.second] - values[self.first]) * self.share
    }
}
