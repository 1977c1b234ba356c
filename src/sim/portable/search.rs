//! Finds what a rope may touch in a substep, and what it is inside.

use super::contact::{Contact, TINY};
use super::obstacle::Obstacle;
use super::rope::Rope;
use super::tuning::Index;

/// In cm: the least radius that a rope has against obstacles.
const SKIN: f64 = 0.25;
/// An overlap closes at this rate, in 1/s.
const MEND_RATE: f64 = 20.0;
/// In 1/s: the drag that takes a node out of a solid obstacle, and a soft obstacle's drag and spring.
const BURIED_DRAG: f64 = 400.0;
const SOFT_DRAG: f64 = 12.0;
const SOFT_RATE: f64 = 40.0;

impl Rope {
    /// Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm.
    pub(crate) fn find_contacts(&mut self, obstacles: &[Obstacle]) {
        let (mut left, mut right, mut top, mut bottom) = (self.x[0], self.x[0], self.y[0], self.y[0]);
        let mut margin = 0.0_f64;
        for i in 0..self.count {
            let (px, py) = (self.from_x[i], self.from_y[i]);
            (left, right, top, bottom) = (left.min(px), right.max(px), top.min(py), bottom.max(py));
            margin = margin.max(self.radius[i]);
        }
        margin += self.leeway;
        (left, right, top, bottom) = (left - margin, right + margin, top - margin, bottom + margin);
        for obstacle in obstacles {
            let is_near = obstacle.top < bottom && obstacle.left < right && obstacle.right > left;
            if is_near && obstacle.bottom > top && (self.tuning.nodes_collide || obstacle.is_wall) {
                if !self.is_asleep {
                    self.meet(obstacle, margin + obstacle.radius);
                } else if obstacle.is_moving {
                    self.calm_seconds = 0.0;
                }
            }
        }
    }

    /// Lists the contacts with one obstacle.
    fn meet(&mut self, obstacle: &Obstacle, margin: f64) {
        for i in 0..self.count {
            let (px, py, own) = (self.from_x[i], self.from_y[i], self.radius[i]);
            let may_be_in = py + own > obstacle.top && py - own < obstacle.bottom && px + own > obstacle.left;
            self.is_buried[i] = may_be_in && px - own < obstacle.right && self.expel(i, obstacle);
        }
        if obstacle.is_soft {
            return;
        }
        let links = self.tuning.links_collide && !obstacle.is_wall;
        for k in 0..obstacle.x.len() {
            let other: Index = obstacle.after(k);
            let (ax, ay, bx, by) = (obstacle.x[k], obstacle.y[k], obstacle.x[other], obstacle.y[other]);
            let swept_a = (ax - obstacle.last_x[k]).abs() + (ay - obstacle.last_y[k]).abs();
            let swept = swept_a + (bx - obstacle.last_x[other]).abs() + (by - obstacle.last_y[other]).abs();
            let (near, mid_x, mid_y) = (margin + swept, 0.5 * (ax + bx), 0.5 * (ay + by));
            let (half_x, half_y) = (0.5 * (bx - ax).abs() + near, 0.5 * (by - ay).abs() + near);
            for i in 0..self.count {
                let (px, py) = (self.from_x[i], self.from_y[i]);
                let is_near = (py - mid_y).abs() < half_y && (px - mid_x).abs() < half_x;
                if is_near && !self.is_buried[i] && !self.is_pinned[i] && (other != k || k == 0) {
                    self.add_contact(i, i, obstacle, k, swept);
                }
                if links && self.intact[i] && (py - ay).abs() < near + (self.from_y[i + 1] - py).abs() {
                    let is_clear = !self.is_buried[i] && !self.is_buried[i + 1];
                    if is_clear && (px - ax).abs() < near + (self.from_x[i + 1] - px).abs() {
                        self.add_contact(i, i + 1, obstacle, k, swept);
                    }
                }
            }
        }
    }

    /// The first contact that is not in use.
    fn spare_contact(&mut self) -> Index {
        if self.contact_count == self.contacts.len() {
            self.contacts.push(Contact::default());
        }
        self.contact_count
    }

    fn add_contact(&mut self, first: Index, second: Index, obstacle: &Obstacle, corner: Index, swept: f64) {
        let c: Index = self.spare_contact();
        let contact = &mut self.contacts[c];
        let other: Index = if first == second { obstacle.after(corner) } else { corner };
        let (ax, ay) = (obstacle.x_at(corner, self.share_from), obstacle.y_at(corner, self.share_from));
        let (bx, by) = (obstacle.x_at(other, self.share_from), obstacle.y_at(other, self.share_from));
        let (px, py, qx, qy) = (self.from_x[first], self.from_y[first], self.from_x[second], self.from_y[second]);
        let mut own = self.radius[first].min(self.radius[second]);
        if first != second && self.weight_radius[first].min(self.weight_radius[second]) > 0.0 {
            own = own.min(self.tuning.radius);
        }
        own = own.max(SKIN * self.cm);
        let (distance, reach) = (contact.locate(px, py, ax, ay, bx, by), own + obstacle.radius);
        let apart = if first == second { distance } else { contact.locate(ax, ay, px, py, qx, qy) };
        // A link is not levered off a corner that its own pin overlaps.
        let at_first = self.is_pinned[first] && (self.is_pinned[second] || distance < reach);
        let at_second = self.is_pinned[second] && (qx - ax) * (qx - ax) + (qy - ay) * (qy - ay) < reach * reach;
        if apart > reach + self.leeway + swept || (apart < TINY && first != second) || at_first || at_second {
            return;
        }
        contact.begin(first, second);
        if apart < TINY {
            // A node that starts right on an edge belongs on its open side.
            let is_behind = obstacle.encloses(px + (by - ay) * 1e-7, py - (bx - ax) * 1e-7, self.share_from);
            contact.start_w = if is_behind { 1e-6 } else { -1e-6 };
        }
        (contact.ax, contact.ay) = (obstacle.x_at(corner, self.share_to), obstacle.y_at(corner, self.share_to));
        (contact.bx, contact.by) = (obstacle.x_at(other, self.share_to), obstacle.y_at(other, self.share_to));
        let share = (contact.u / contact.length.max(TINY)).clamp(0.0, 1.0);
        contact.vx = ((contact.ax - ax) * (1.0 - share) + (contact.bx - bx) * share) / self.h;
        contact.vy = ((contact.ay - ay) * (1.0 - share) + (contact.by - by) * share) / self.h;
        contact.start_gap = apart - reach;
        contact.reach = reach.min(apart + MEND_RATE * self.h * (reach - apart).max(3.0 * SKIN * self.cm));
        contact.core = apart.min(reach) - 0.75 * apart.min(own);
        contact.tolerance = (0.05 * own).clamp(0.025 * self.cm, 0.1 * self.cm);
        contact.measure(&self.next_x, &self.next_y);
        if first == second && contact.reach > apart {
            // A node is moved out of an overlap and not pushed, which would give it speed and friction.
            let (dx, dy) = (contact.nx * (contact.reach - apart), contact.ny * (contact.reach - apart));
            (self.base_x[first], self.base_y[first]) = (self.base_x[first] + dx, self.base_y[first] + dy);
            (self.aim_x[first], self.aim_y[first]) = (self.aim_x[first] + dx, self.aim_y[first] + dy);
        }
        if contact.start_gap.min(contact.gap) < 2.0 * contact.tolerance && contact.gap < own {
            let slot: Index = first + second;
            let (fx, fy, nx, ny) = (self.warm_x[slot], self.warm_y[slot], contact.nx, contact.ny);
            let normal = (fx * nx + fy * ny).max(0.0);
            let limit = self.tuning.surface_friction * normal;
            (contact.normal_force, contact.friction) = (normal, (fy * nx - fx * ny).clamp(-limit, limit));
            self.warm_x[slot] -= normal * nx - contact.friction * ny;
            self.warm_y[slot] -= normal * ny + contact.friction * nx;
        }
        self.contact_count += 1;
    }

    /// If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
    fn expel(&mut self, i: Index, obstacle: &Obstacle) -> bool {
        let (px, py, span) = (self.from_x[i], self.from_y[i], self.share_to - self.share_from);
        let (dx, dy) = (obstacle.x[0] - obstacle.last_x[0], obstacle.y[0] - obstacle.last_y[0]);
        let (swept, mut when) = ((dx * dx + dy * dy).sqrt() + TINY, self.share_from);
        if obstacle.is_soft {
            // The moment at which its middle is nearest, so that a fast one does not skip the node.
            let (mid_x, mid_y) = (0.5 * (obstacle.left + obstacle.right), 0.5 * (obstacle.top + obstacle.bottom));
            when = (0.5 + ((px - mid_x) * dx + (py - mid_y) * dy) / (swept * swept)).clamp(when, self.share_to);
        }
        let side = if obstacle.is_closed && obstacle.encloses(px, py, when) { -1.0 } else { 1.0 };
        if side > 0.0 && obstacle.radius == 0.0 && !obstacle.is_soft {
            return false;
        }
        let c: Index = self.spare_contact();
        let probe = &mut self.contacts[c];
        let (mut nearest, mut out_x, mut out_y) = (f64::INFINITY, 0.0, 0.0);
        for k in 0..obstacle.x.len() {
            let (ax, ay) = (obstacle.x_at(k, when), obstacle.y_at(k, when));
            let (bx, by) = (obstacle.x_at(obstacle.after(k), when), obstacle.y_at(obstacle.after(k), when));
            let distance = probe.locate(px, py, ax, ay, bx, by);
            if distance < nearest {
                let share = (probe.u / probe.length.max(TINY)).clamp(0.0, 1.0);
                nearest = distance;
                out_x = (px - ax - (bx - ax) * share) * side / distance.max(TINY);
                out_y = if distance > TINY { (py - ay - (by - ay) * share) * side / distance } else { -1.0 };
            }
        }
        let depth = obstacle.radius - side * nearest + self.radius[i];
        if obstacle.is_soft && depth > 0.0 {
            let (m, pace) = (self.mass[i] * (2.0 * depth / (swept * span)).min(1.0), span / (self.h * self.rate));
            self.attract(i, px + out_x * depth, py + out_y * depth, m * SOFT_RATE * SOFT_RATE);
            self.attract(i, self.base_x[i] + dx * pace, self.base_y[i] + dy * pace, m * SOFT_DRAG * self.rate);
        } else if depth > self.radius[i] + TINY {
            let lead = (MEND_RATE * (depth + 0.5 * self.cm)).min(200.0 * self.cm) / self.rate;
            let firmness = self.mass[i] * BURIED_DRAG * self.rate;
            self.attract(i, self.base_x[i] + out_x * lead, self.base_y[i] + out_y * lead, firmness);
        }
        depth > self.radius[i] + TINY
    }
}
