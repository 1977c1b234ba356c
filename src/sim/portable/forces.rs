//! The forces within a rope: inertia, links, bending and the rest shape.

use super::contact::TINY;
use super::rope::Rope;
use super::tuning::Index;

/// The share of its length by which a link may differ from the length that its tension implies.
const LENGTH_TOLERANCE: f64 = 0.002;
/// A hand's greatest pull, as an acceleration of the whole rope in cm/s²: in the open, and near an obstacle.
const FREE_HAND: f64 = 200000.0;
const GENTLE_HAND: f64 = 30000.0;

impl Rope {
    /// Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. With no force from links or
    /// contacts the node would end at `aim`, and `inertia` is the stiffness with which it is drawn there.
    pub(crate) fn predict(&mut self, time: f64) {
        let tuning = &self.tuning;
        let ratio = if self.h <= 2.0 * self.smooth_seconds { self.h / self.smooth_seconds } else { 0.0 };
        let past = ratio * ratio / (1.0 + 2.0 * ratio);
        self.rate = (1.0 + 2.0 * ratio) / (self.h * (1.0 + ratio));
        let damped = 1.0 - tuning.stiffness / (tuning.stiffness + tuning.spring_damping * self.rate);
        let lift = tuning.gravity * (tuning.gravity_scale - 1.0);
        let (gravity, gusty, elastic) = (tuning.gravity + lift, tuning.gust > 0.0, tuning.is_elastic);
        let mut wind = tuning.wind;
        for i in 0..self.count {
            let (px, py, ux, uy, m) = (self.x[i], self.y[i], self.vx[i], self.vy[i], self.mass[i]);
            if gusty {
                wind = self.tuning.wind_at(px, py, time);
            }
            let fx = m * (ux + (ux - self.before_vx[i]) * past) * self.rate + self.drag[i] * wind;
            let fy = m * ((uy + (uy - self.before_vy[i]) * past) * self.rate + gravity) - self.weight_mass[i] * lift;
            let (bx, by) = (px + (px - self.before_x[i]) * past, py + (py - self.before_y[i]) * past);
            let k = (m * self.rate + self.drag[i]) * self.rate;
            (self.base_x[i], self.base_y[i], self.inertia[i]) = (bx, by, k);
            (self.aim_x[i], self.aim_y[i]) = (bx + (fx + self.force_x[i]) / k, by + (fy + self.force_y[i]) / k);
            (self.next_x[i], self.next_y[i]) = (px + ux * self.h, py + uy * self.h);
            if self.is_pinned[i] {
                self.hold(i);
            }
            // Damping acts as a stiffer spring whose rest length is shifted by `neutral`.
            if damped > 0.0 {
                let now = self.acting(self.stretch[i]);
                self.neutral[i] = self.acting(now + (now - self.acting(self.stretch_before[i])) * past) * damped;
            } else {
                self.neutral[i] = 0.0;
            }
            self.next_tension[i] = self.tension[i];
            self.is_taut[i] = self.intact[i] && !(elastic && self.stretch[i] < -0.02 * self.rest_length[i]);
        }
    }

    /// Adds a spring from a node to a point, for this substep.
    pub(crate) fn attract(&mut self, i: Index, to_x: f64, to_y: f64, k: f64) {
        self.inertia[i] += k;
        self.aim_x[i] += (to_x - self.aim_x[i]) * k / self.inertia[i];
        self.aim_y[i] += (to_y - self.aim_y[i]) * k / self.inertia[i];
    }

    pub(crate) fn total_mass(&self) -> f64 {
        let mut total = 0.0;
        for i in 0..self.count {
            total += self.mass[i];
        }
        total
    }

    /// Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing.
    /// Once Newton's method is `struggling`, a link that pushes gets that too, so that it cannot buckle far.
    pub(crate) fn assemble_links(&mut self, struggling: bool) {
        let k = self.tuning.stiffness + self.tuning.spring_damping * self.rate;
        let (mut kxx, mut kxy, mut kyy, mut fx, mut fy) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for i in 0..self.count {
            let (px, py, m) = (self.next_x[i], self.next_y[i], self.inertia[i]);
            let (sxx, sxy, syy) = (m + kxx, kxy, m + kyy);
            let (sx, sy) = ((self.aim_x[i] - px) * m - fx, (self.aim_y[i] - py) * m - fy);
            if self.is_taut[i] {
                let (ex, ey) = (self.next_x[i + 1] - px, self.next_y[i + 1] - py);
                let (size, rest) = ((ex * ex + ey * ey).sqrt().max(TINY), self.rest_length[i] * self.next_scale);
                let (nx, ny) = (ex / size, if size > TINY { ey / size } else { 1.0 });
                let pulling = if struggling { self.next_tension[i].abs() } else { self.next_tension[i] };
                let sideways = if rest > 0.0 { (pulling / size).clamp(0.0, k) } else { self.tuning.stiffness };
                let (lengthways, force) = (k - sideways, k * (size - rest - self.neutral[i]));
                (kxx, kxy) = (sideways + lengthways * nx * nx, lengthways * nx * ny);
                (kyy, fx, fy) = (sideways + lengthways * ny * ny, force * nx, force * ny);
                (self.length[i], self.dir_x[i], self.dir_y[i]) = (size, nx, ny);
            } else {
                (kxx, kxy, kyy, fx, fy) = (0.0, 0.0, 0.0, 0.0, 0.0);
            }
            (self.dxx[i], self.dxy[i], self.dyy[i]) = (sxx + kxx, sxy + kxy, syy + kyy);
            (self.uxx[i], self.uxy[i], self.uyx[i], self.uyy[i]) = (-kxx, -kxy, -kxy, -kyy);
            (self.rx[i], self.ry[i]) = (sx + fx, sy + fy);
        }
    }

    /// Takes each link's tension from the solve, and returns whether every link's length agrees with it.
    pub(crate) fn check_links(&mut self, share: f64, may_release: bool) -> bool {
        let k = self.tuning.stiffness + self.tuning.spring_damping * self.rate;
        let mut agrees = true;
        for i in 0..self.count - 1 {
            let j: Index = i + 1;
            let (ex, ey) = (self.next_x[j] - self.next_x[i], self.next_y[j] - self.next_y[i]);
            let (size, rest) = ((ex * ex + ey * ey).sqrt(), self.rest_length[i] * self.next_scale);
            let tolerance = LENGTH_TOLERANCE * size.max(self.cm);
            if self.is_taut[i] {
                let (dx, dy) = (self.rx[j] - self.rx[i], self.ry[j] - self.ry[i]);
                let solved = self.length[i] + self.dir_x[i] * dx + self.dir_y[i] * dy;
                let force = k * (solved - rest - self.neutral[i]);
                self.next_stretch[i] = solved - rest;
                self.next_tension[i] += (force - self.next_tension[i]) * share;
                agrees = agrees && (size - solved).abs() <= tolerance;
                if self.next_tension[i] < 0.0 && self.tuning.is_elastic {
                    (self.next_tension[i], self.is_taut[i]) = (0.0, !may_release);
                    agrees = agrees && !may_release;
                }
            } else {
                (self.next_stretch[i], self.next_tension[i]) = (if self.intact[i] { size - rest } else { 0.0 }, 0.0);
                let over = self.next_stretch[i] - self.neutral[i];
                if self.intact[i] && over > tolerance * (self.inertia[i] / k).min(1.0).sqrt() {
                    (self.is_taut[i], agrees) = (true, false);
                }
            }
        }
        agrees
    }

    /// A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is
    /// their ratio at rest. That is linear in the positions.
    pub(crate) fn assemble_bending(&mut self) {
        for i in 1..self.count - 1 {
            let g: Index = i - 1;
            let k = if self.intact[g] && self.intact[i] { self.kink_stiffness[i] } else { 0.0 };
            let (ax, ay, bx, by) = (self.rest_x[g], self.rest_y[g], self.rest_x[i], self.rest_y[i]);
            let square = ax * ax + ay * ay;
            let re = if square > TINY { (ax * bx + ay * by) / square } else { 1.0 };
            let im = if square > TINY { (ax * by - ay * bx) / square * self.root_flip } else { 0.0 };
            let (ex, ey) = (self.next_x[i] - self.next_x[g], self.next_y[i] - self.next_y[g]);
            let fx = k * (re * ex - im * ey - (self.next_x[i + 1] - self.next_x[i]));
            let fy = k * (re * ey + im * ex - (self.next_y[i + 1] - self.next_y[i]));
            let turned = k * (re * re + im * im);
            self.add_spring(i, -1.0, 1.0, fx, fy, k, 0.0, k);
            self.add_spring(g, 1.0, -1.0, re * fx + im * fy, re * fy - im * fx, turned, 0.0, turned);
            // The terms that join the two links.
            (self.far_re[g], self.far_im[g]) = (k * re, -k * im);
            (self.dxx[i], self.dyy[i]) = (self.dxx[i] + 2.0 * k * re, self.dyy[i] + 2.0 * k * re);
            for j in g..i + 1 {
                (self.uxx[j], self.uxy[j]) = (self.uxx[j] - k * re, self.uxy[j] - k * im);
                (self.uyx[j], self.uyy[j]) = (self.uyx[j] + k * im, self.uyy[j] - k * re);
            }
        }
        if self.is_clamped && self.is_pinned[0] {
            self.assemble_shape(0, 2.0 * self.kink_stiffness[0], 0.0);
        }
    }

    /// A damped spring from a link to its rest vector in the root's frame.
    pub(crate) fn assemble_shape(&mut self, i: Index, k: f64, damping: f64) {
        if self.intact[i] {
            let (ax, ay) = (self.rest_x[i] * self.root_flip * self.next_scale, self.rest_y[i] * self.next_scale);
            let (gx, gy) = (ax * self.root_cos - ay * self.root_sin, ax * self.root_sin + ay * self.root_cos);
            let (ex, ey) = (self.next_x[i + 1] - self.next_x[i], self.next_y[i + 1] - self.next_y[i]);
            let ux = (ex - (self.base_x[i + 1] - self.base_x[i])) * self.rate + self.root_spin * gy;
            let uy = (ey - (self.base_y[i + 1] - self.base_y[i])) * self.rate - self.root_spin * gx;
            let (fx, fy) = (k * (gx - ex) - damping * ux, k * (gy - ey) - damping * uy);
            self.add_spring(i, -1.0, 1.0, fx, fy, k + damping * self.rate, 0.0, k + damping * self.rate);
        }
    }

    /// Takes a pinned node its share of the way to its goal, or draws a pulled one there.
    pub(crate) fn hold(&mut self, i: Index) {
        let remaining = (1.0 - self.share_to) / (1.0 - self.share_from);
        let (dx, dy) = (self.goal_x[i] - self.x[i], self.goal_y[i] - self.y[i]);
        let (to_x, to_y) = (self.goal_x[i] - dx * remaining, self.goal_y[i] - dy * remaining);
        if self.is_pinned[i] {
            (self.next_x[i], self.next_y[i]) = (to_x, to_y);
        } else {
            let tuning = &self.tuning;
            let by_length = tuning.stiffness * (tuning.tear_distance - tuning.spring_equilibrium);
            let to_tear = if tuning.tear_force > 0.0 { tuning.tear_force * 100.0 * self.cm } else { by_length };
            let strength = if self.contact_count > 0 { GENTLE_HAND } else { FREE_HAND };
            let limit = (strength * self.cm * self.total_mass()).max(3.0 * to_tear);
            self.attract(i, to_x, to_y, limit / ((dx * dx + dy * dy).sqrt() * (1.0 - remaining)).max(self.cm));
        }
    }
}
