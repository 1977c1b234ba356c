//! The forces within a rope: inertia, links, bending and the rest shape.

use super::contact::TINY;
use super::rope::Rope;
use super::tuning::Index;

/// How far a link may miss the length that its tension implies.
const LENGTH_TOLERANCE: f64 = 0.002;
/// In cm/s²: a hand's greatest pull, as an acceleration of the whole rope.
const FREE_HAND: f64 = 200000.0;
/// The same near an obstacle.
const GENTLE_HAND: f64 = 30000.0;

impl Rope {
    /// Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. Apart from links and contacts,
    /// the force on the node is `push`, less `inertia` times its way from `base`.
    pub(crate) fn predict(&mut self) {
        let (tuning, time, low) = (&self.tuning, self.start_time + self.duration * self.share_to, self.slack_below);
        let ratio = if self.h <= 2.0 * self.smooth_seconds { self.h / self.smooth_seconds } else { 0.0 };
        let (past, steady, gust) = (ratio * ratio / (1.0 + 2.0 * ratio), tuning.wind, tuning.gust);
        (self.rate, self.contact_count) = ((1.0 + 2.0 * ratio) / (self.h * (1.0 + ratio)), 0);
        let (gravity, lift) = (tuning.gravity * tuning.gravity_scale, tuning.gravity * (tuning.gravity_scale - 1.0));
        // Damping acts as a stiffer spring, whose rest length is shifted by `neutral`.
        self.link_stiffness = tuning.stiffness + tuning.spring_damping * self.rate;
        let (damped, remaining) =
            (1.0 - tuning.stiffness / self.link_stiffness, (1.0 - self.share_to) / (1.0 - self.share_from));
        for i in 0..self.count {
            let (px, py, ux, uy, m) = (self.x[i], self.y[i], self.vx[i], self.vy[i], self.mass[i]);
            let wind = if gust > 0.0 { tuning.wind_at(px, py, time) } else { steady };
            let (fx, fy) = (self.force_x[i] + self.drag[i] * wind, self.force_y[i] - self.weight_mass[i] * lift);
            self.push_x[i] = fx + m * (ux + (ux - self.before_vx[i]) * past) * self.rate;
            self.push_y[i] = fy + m * ((uy + (uy - self.before_vy[i]) * past) * self.rate + gravity);
            self.inertia[i] = (m * self.rate + self.drag[i]) * self.rate;
            (self.base_x[i], self.base_y[i]) =
                (px + (px - self.before_x[i]) * past, py + (py - self.before_y[i]) * past);
            (self.next_x[i], self.next_y[i]) = (px + ux * self.h, py + uy * self.h);
            if self.is_pinned[i] {
                let (gx, gy) = (self.goal_x[i], self.goal_y[i]);
                (self.next_x[i], self.next_y[i]) = (gx - (gx - px) * remaining, gy - (gy - py) * remaining);
            }
            let (now, old) = (self.stretch[i], self.stretch_before[i]);
            let trend = if damped > 0.0 { now.max(low) * (1.0 + past) - old.max(low) * past } else { 0.0 };
            (self.neutral[i], self.next_tension[i]) = (trend.max(low) * damped, self.tension[i]);
            self.is_taut[i] = self.intact[i] && (low < 0.0 || now >= -0.02 * self.rest_length[i]);
        }
    }

    /// Draws a pulled node its share of the way to its goal, by a spring of limited force.
    pub(crate) fn draw_node(&mut self, i: Index) {
        let (tuning, share, mut kg) = (&self.tuning, (self.share_to - self.share_from) / (1.0 - self.share_from), 0.0);
        for j in 0..self.count {
            kg += self.mass[j];
        }
        let limit = kg * self.cm * (if self.contact_count > 0 { GENTLE_HAND } else { FREE_HAND });
        let by_length = tuning.stiffness * (tuning.tear_distance - tuning.spring_equilibrium);
        let to_tear = if tuning.tear_force > 0.0 { tuning.tear_force * 100.0 * self.cm } else { by_length };
        let (dx, dy) = ((self.goal_x[i] - self.x[i]) * share, (self.goal_y[i] - self.y[i]) * share);
        let k = limit.max(3.0 * to_tear) / (dx * dx + dy * dy).sqrt().max(self.cm);
        self.push_x[i] += k * (self.x[i] + dx - self.base_x[i]);
        self.push_y[i] += k * (self.y[i] + dy - self.base_y[i]);
        self.inertia[i] += k;
    }

    /// Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing.
    pub(crate) fn assemble_links(&mut self, is_late: bool) {
        let (tuning, k, hz) = (&self.tuning, self.link_stiffness, self.tuning.shape_hz);
        let clamped = if self.is_clamped && self.is_pinned[0] { 2.0 * self.kink_stiffness[0] } else { 0.0 };
        let (mut kxx, mut kxy, mut kyy, mut fx, mut fy) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for i in 0..self.count {
            let (px, py, m) = (self.next_x[i], self.next_y[i], self.inertia[i]);
            let (sxx, sxy, syy, sx, sy) = (m + kxx, kxy, m + kyy, self.push_x[i] - fx, self.push_y[i] - fy);
            if self.is_taut[i] {
                let (ex, ey) = (self.next_x[i + 1] - px, self.next_y[i + 1] - py);
                let (size, rest) = ((ex * ex + ey * ey).sqrt().max(TINY), self.rest_length[i] * self.next_scale);
                let (nx, ny) = (ex / size, if size > TINY { ey / size } else { 1.0 });
                // Late in Newton's method a link that pushes is stiff sideways too, so that it cannot buckle far.
                let pulling = if is_late { self.next_tension[i].abs() } else { self.next_tension[i] };
                let sideways = if rest > 0.0 { (pulling / size).clamp(0.0, k) } else { tuning.stiffness };
                let (along, force) = (k - sideways, k * (size - rest - self.neutral[i]));
                (kxx, kxy, kyy) = (sideways + along * nx * nx, along * nx * ny, sideways + along * ny * ny);
                (fx, fy, self.length[i], self.dir_x[i], self.dir_y[i]) = (force * nx, force * ny, size, nx, ny);
            } else {
                (kxx, kxy, kyy, fx, fy) = (0.0, 0.0, 0.0, 0.0, 0.0);
            }
            if (hz > 0.0 || i == 0) && self.intact[i] {
                // A damped spring draws the link to its rest vector in the root's frame. A clamp stiffens the first.
                let (ax, ay) = (self.rest_x[i] * self.root_flip * self.next_scale, self.rest_y[i] * self.next_scale);
                let (gx, gy) = (ax * self.root_cos - ay * self.root_sin, ax * self.root_sin + ay * self.root_cos);
                let (ex, ey, omega) = (self.next_x[i + 1] - px, self.next_y[i + 1] - py, self.shape_rate[i]);
                let ux = (ex - (self.base_x[i + 1] - self.base_x[i])) * self.rate + self.root_spin * gy;
                let uy = (ey - (self.base_y[i + 1] - self.base_y[i])) * self.rate - self.root_spin * gx;
                let spring = self.sway_mass * omega * omega + (if i == 0 { clamped } else { 0.0 });
                let damper = 2.0 * tuning.shape_damping * self.sway_mass * omega;
                (fx, fy) = (fx + (spring * (ex - gx) + damper * ux), fy + (spring * (ey - gy) + damper * uy));
                (kxx, kyy) = (kxx + (spring + damper * self.rate), kyy + (spring + damper * self.rate));
            }
            (self.dxx[i], self.dxy[i], self.dyy[i]) = (sxx + kxx, sxy + kxy, syy + kyy);
            (self.uxx[i], self.uxy[i], self.uyx[i], self.uyy[i]) = (-kxx, -kxy, -kxy, -kyy);
            (self.rx[i], self.ry[i]) = (sx + fx - m * (px - self.base_x[i]), sy + fy - m * (py - self.base_y[i]));
        }
    }

    /// A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is
    /// their ratio at rest. That is linear in the positions.
    pub(crate) fn assemble_bending(&mut self) {
        for i in 1..self.count - 1 {
            let (g, j): (Index, Index) = (i - 1, i + 1);
            let k = if self.intact[g] && self.intact[i] { self.kink_stiffness[i] } else { 0.0 };
            let (ax, ay, bx, by) = (self.rest_x[g], self.rest_y[g], self.rest_x[i], self.rest_y[i]);
            let square = (ax * ax + ay * ay).max(TINY);
            let (re, im) = (
                if square > TINY { (ax * bx + ay * by) / square } else { 1.0 },
                (ax * by - ay * bx) / square * self.root_flip,
            );
            let (ex, ey) = (self.next_x[i] - self.next_x[g], self.next_y[i] - self.next_y[g]);
            let fx = k * (re * ex - im * ey - (self.next_x[j] - self.next_x[i]));
            let fy = k * (re * ey + im * ex - (self.next_y[j] - self.next_y[i]));
            let (tx, ty, turned) = (re * fx + im * fy, re * fy - im * fx, k * (re * re + im * im));
            let (before, after) = (turned + k * re, k + k * re);
            (self.rx[g], self.ry[g]) = (self.rx[g] + tx, self.ry[g] + ty);
            (self.rx[i], self.ry[i]) = (self.rx[i] - (tx + fx), self.ry[i] - (ty + fy));
            (self.rx[j], self.ry[j]) = (self.rx[j] + fx, self.ry[j] + fy);
            (self.dxx[g], self.dyy[g]) = (self.dxx[g] + turned, self.dyy[g] + turned);
            (self.dxx[i], self.dyy[i]) = (self.dxx[i] + (before + after), self.dyy[i] + (before + after));
            (self.dxx[j], self.dyy[j]) = (self.dxx[j] + k, self.dyy[j] + k);
            (self.uxx[g], self.uyy[g]) = (self.uxx[g] - before, self.uyy[g] - before);
            (self.uxx[i], self.uyy[i]) = (self.uxx[i] - after, self.uyy[i] - after);
            (self.uxy[g], self.uyx[g]) = (self.uxy[g] - k * im, self.uyx[g] + k * im);
            (self.uxy[i], self.uyx[i]) = (self.uxy[i] - k * im, self.uyx[i] + k * im);
            (self.far_re[g], self.far_im[g]) = (k * re, -k * im);
        }
    }

    /// Takes each link's tension from the solve, and returns whether every link's length agrees with it.
    pub(crate) fn check_links(&mut self, may_slacken: bool) -> bool {
        let mut agrees = true;
        for i in 0..self.count - 1 {
            let (ex, ey) = (self.next_x[i + 1] - self.next_x[i], self.next_y[i + 1] - self.next_y[i]);
            let (size, rest) = ((ex * ex + ey * ey).sqrt(), self.rest_length[i] * self.next_scale);
            let tolerance = LENGTH_TOLERANCE * size.max(self.cm);
            if self.is_taut[i] {
                let (dx, dy) = (self.rx[i + 1] - self.rx[i], self.ry[i + 1] - self.ry[i]);
                let solved = self.length[i] + self.dir_x[i] * dx + self.dir_y[i] * dy;
                let whole = self.link_stiffness * (solved - rest - self.neutral[i]);
                let force = self.next_tension[i] + (whole - self.next_tension[i]) * self.taken;
                (self.next_stretch[i], self.next_tension[i]) = (solved - rest, force.max(self.slack_below));
                if force < self.slack_below && may_slacken {
                    self.is_taut[i] = false;
                }
                agrees = agrees && self.is_taut[i] && (size - solved).abs() <= tolerance;
            } else {
                (self.next_stretch[i], self.next_tension[i]) = (if self.intact[i] { size - rest } else { 0.0 }, 0.0);
                let allowed = self.neutral[i] + tolerance * (self.inertia[i] / self.link_stiffness).min(1.0).sqrt();
                self.is_taut[i] = self.intact[i] && size - rest > allowed;
                agrees = agrees && !self.is_taut[i];
            }
        }
        agrees
    }
}
