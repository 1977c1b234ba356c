//! Finds what a rope may touch in a substep, and what it is inside.

use super::contact::{Contact, TINY};
use super::obstacle::Obstacle;
use super::rope::Rope;
use super::tuning::Index;

/// In cm: the least radius that a rope has against obstacles.
const SKIN: f64 = 0.25;
/// In px. A sweep starts this far up, so that a node right on an edge has a side.
const NUDGE: f64 = 1e-6;
/// An overlap closes at this rate, in 1/s.
const MEND_RATE: f64 = 20.0;
/// In 1/s: the drag that takes a node out of a solid obstacle.
const BURIED_DRAG: f64 = 400.0;
/// In 1/s: the drag of a soft obstacle.
const SOFT_DRAG: f64 = 12.0;
/// In 1/s: the natural frequency of a node in a soft obstacle.
const SOFT_RATE: f64 = 40.0;

impl Rope {
    /// Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm.
    pub(crate) fn find_contacts(&mut self, obstacles: &[Obstacle]) {
        let (mut left, mut right, mut top, mut bottom, mut margin, mut square) =
            (self.x[0], self.x[0], self.y[0], self.y[0], 0.0_f64, 0.0_f64);
        let (start, up) = (self.share_from, if self.tuning.gravity < 0.0 { NUDGE } else { -NUDGE });
        for i in 0..self.count {
            // The first substep sweeps from where the rope was before its root carried it.
            let (px, py) = (
                if start > 0.0 { self.x[i] } else { self.last_x[i] },
                if start > 0.0 { self.y[i] } else { self.last_y[i] },
            );
            let (dx, dy) = (self.next_x[i] - px, self.next_y[i] - py);
            (self.from_x[i], self.from_y[i]) = (px + 0.3 * NUDGE, py + up);
            (left, right, top, bottom) = (left.min(px), right.max(px), top.min(py), bottom.max(py));
            (margin, square) = (margin.max(self.radius[i]), square.max(dx * dx + dy * dy));
        }
        self.leeway = if self.is_asleep { 0.0 } else { self.leeway.max(1.25 * square.sqrt() + 3.0 * self.cm) };
        margin += self.leeway.max(self.cm);
        for obstacle in obstacles {
            let is_level = obstacle.top < bottom + margin && obstacle.bottom > top - margin;
            let is_near = is_level && obstacle.left < right + margin && obstacle.right > left - margin;
            if is_near && !self.is_asleep && (self.tuning.nodes_collide || obstacle.is_wall) {
                self.meet(obstacle);
            } else if is_near && self.tuning.nodes_collide && obstacle.travel > 0.0 {
                self.calm_seconds = 0.0;
            }
        }
    }

    /// Lists one obstacle's contacts with each node and the link before it. None from `clear` on is buried so far.
    fn meet(&mut self, obstacle: &Obstacle) {
        let (xs, ys, margin) = (&obstacle.x, &obstacle.y, self.leeway + obstacle.radius + obstacle.travel);
        let (span, mut clear): (usize, Index) = (if self.tuning.links_collide && !obstacle.is_wall { 1 } else { 0 }, 0);
        for i in 0..self.count {
            let g: Index = if i > clear && self.intact[i - 1] { i - span } else { i };
            let (px, py, qx, qy, r) =
                (self.from_x[g], self.from_y[g], self.from_x[i], self.from_y[i], self.radius[i] + margin);
            let (x0, x1, y0, y1) = (px.min(qx) - r, px.max(qx) + r, py.min(qy) - r, py.max(qy) + r);
            let is_near = y0 < obstacle.bottom && y1 > obstacle.top && x0 < obstacle.right && x1 > obstacle.left;
            clear = if is_near && self.expel(i, obstacle) { i + 1 } else { clear };
            if is_near && i >= clear && !obstacle.is_soft {
                for b in 0..xs.len() {
                    let a: Index = if b > 0 { b - 1 } else { obstacle.before_first };
                    let is_beside = (xs[a] < x1 || xs[b] < x1) && (xs[a] > x0 || xs[b] > x0);
                    let is_level = (ys[a] < y1 || ys[b] < y1) && (ys[a] > y0 || ys[b] > y0);
                    if is_beside && is_level && (a != b || xs.len() == 1) {
                        self.add_contact(i, i, obstacle, a, b);
                    }
                    if g < i && xs[b] > x0 && xs[b] < x1 && ys[b] > y0 && ys[b] < y1 {
                        self.add_contact(g, i, obstacle, a, b);
                    }
                }
            }
        }
    }

    fn add_contact(&mut self, first: Index, second: Index, obstacle: &Obstacle, a: Index, b: Index) {
        let c = &mut self.contacts[self.contact_count];
        (c.first, c.second) = (first, second);
        c.place(obstacle, a, b, self.share_from);
        c.locate(&self.from_x, &self.from_y);
        let is_between_balls = first != second && self.weight_radius[first].min(self.weight_radius[second]) > 0.0;
        let thinner = if is_between_balls { self.tuning.radius } else { self.radius[first].min(self.radius[second]) };
        let (own, px, py, qx, qy) = (thinner.max(SKIN * self.cm), c.xs[0], c.ys[0], c.xs[1], c.ys[1]);
        let (apart, reach, x0, y0, ex, ey) = (c.distance, own + obstacle.radius, c.x, c.y, c.ex, c.ey);
        // A corner neither levers a link off its own pin, nor holds in one that was laid across the edge.
        let (u, v, w) = (px * ey - py * ex, qx * ey - qy * ex, px * qy - py * qx);
        let is_across = first != second && u * v < 0.0 && w * (w - u + v) < 0.0;
        let at_first = self.is_pinned[first] && (self.is_pinned[second] || px * px + py * py < reach * reach);
        let at_second = self.is_pinned[second] && qx * qx + qy * qy < reach * reach;
        if is_across || at_first || at_second || apart > reach + self.leeway + obstacle.travel {
            return;
        }
        (c.xs[2], c.ys[2], c.start_x, c.start_y) = (qx, qy, c.nx * apart, c.ny * apart);
        (c.xs[3], c.ys[3], c.start_gap, c.core) = (px, py, apart - reach, (reach - 0.75 * own).min(0.999 * apart));
        c.place(obstacle, a, b, self.share_to);
        let back = if first == second { 1.0 - c.share } else { 0.0 };
        (c.vx, c.vy) = ((c.x - x0 + (c.ex - ex) * back) / self.h, (c.y - y0 + (c.ey - ey) * back) / self.h);
        c.reach = reach.min(apart + MEND_RATE * self.h * (reach - apart).max(3.0 * SKIN * self.cm));
        c.tolerance = (0.05 * own).clamp(0.025 * self.cm, 0.1 * self.cm);
        // A node is moved out of an overlap and not pushed, which would give it speed and friction.
        let mend = if first == second { (c.reach - apart).max(0.0) } else { 0.0 };
        (self.base_x[first], self.base_y[first]) = (self.base_x[first] + c.nx * mend, self.base_y[first] + c.ny * mend);
        c.measure(&self.next_x, &self.next_y);
        // A contact that touches takes over the force that its node or link had.
        let (slot, touches): (Index, bool) =
            (first + second, c.start_gap.min(c.gap) < 2.0 * c.tolerance && c.gap < own);
        let (fx, fy, grip) = (self.warm_x[slot], self.warm_y[slot], self.tuning.surface_friction);
        c.normal_force = if touches { (fx * c.nx + fy * c.ny).max(0.0) } else { 0.0 };
        c.friction = (fy * c.nx - fx * c.ny).clamp(-grip * c.normal_force, grip * c.normal_force);
        self.warm_x[slot] -= c.normal_force * c.nx - c.friction * c.ny;
        self.warm_y[slot] -= c.normal_force * c.ny + c.friction * c.nx;
        self.contact_count += 1;
        if self.contact_count == self.contacts.len() {
            self.contacts.push(Contact::new());
        }
    }

    /// If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
    fn expel(&mut self, i: Index, obstacle: &Obstacle) -> bool {
        let (px, py, r) = (self.from_x[i], self.from_y[i], if obstacle.is_soft { self.radius[i] } else { 0.0 });
        let is_level = py + r >= obstacle.top && py - r <= obstacle.bottom;
        if !is_level || px + r < obstacle.left || px - r > obstacle.right {
            return false;
        }
        let (dx, dy) = (obstacle.x[0] - obstacle.last_x[0], obstacle.y[0] - obstacle.last_y[0]);
        let probe = &mut self.contacts[self.contact_count];
        // A soft one is taken at the moment when its middle is nearest, so that a fast one does not skip the node.
        let (ex, ey) = (px - 0.5 * (obstacle.left + obstacle.right), py - 0.5 * (obstacle.top + obstacle.bottom));
        let (swept, latest) =
            ((dx * dx + dy * dy).sqrt() + TINY, if obstacle.is_soft { self.share_to } else { self.share_from });
        let when = (0.5 + (ex * dx + ey * dy) / (swept * swept)).max(self.share_from).min(latest);
        let (mut nearest, mut nx, mut ny, mut side) = (f64::INFINITY, 0.0, 0.0, 1.0);
        (probe.first, probe.second) = (i, i);
        for b in 0..obstacle.x.len() {
            probe.place(obstacle, if b > 0 { b - 1 } else { obstacle.before_first }, b, when);
            probe.locate(&self.from_x, &self.from_y);
            side = if obstacle.is_closed && probe.cuts(0, 1) { -side } else { side };
            if probe.distance < nearest {
                (nearest, nx, ny) = (probe.distance, probe.nx, probe.ny);
            }
        }
        let depth = obstacle.radius - side * nearest + self.radius[i];
        if obstacle.is_soft && depth > 0.0 {
            let m = self.mass[i] * (2.0 * depth / (swept * (self.share_to - self.share_from))).min(1.0);
            let (k, damper) = (m * SOFT_RATE * SOFT_RATE, m * SOFT_DRAG);
            self.push_x[i] += k * (px + side * nx * depth - self.base_x[i]) + damper * dx / self.duration;
            self.push_y[i] += k * (py + side * ny * depth - self.base_y[i]) + damper * dy / self.duration;
            self.inertia[i] += k + damper * self.rate;
        } else if depth > self.radius[i] {
            let force = side * self.mass[i] * BURIED_DRAG * MEND_RATE * (depth + 0.5 * self.cm).min(10.0 * self.cm);
            (self.push_x[i], self.push_y[i]) = (self.push_x[i] + force * nx, self.push_y[i] + force * ny);
            self.inertia[i] += self.mass[i] * BURIED_DRAG * self.rate;
        }
        depth > self.radius[i]
    }
}
