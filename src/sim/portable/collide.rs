//! The forces of contacts. Each touches one link, so the matrix stays banded.

use super::contact::STICKING;
use super::rope::Rope;
use super::tuning::Index;

impl Rope {
    /// Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force.
    /// Its stiffness follows its load, since a far stiffer one would make Newton's method erratic.
    pub(crate) fn assemble_contacts(&mut self, is_late: bool) {
        for n in 0..self.contact_count {
            let c = &mut self.contacts[n];
            let i: Index = c.first;
            let pulling = self.next_tension[i].abs().max(if i > 0 { self.next_tension[i - 1].abs() } else { 0.0 });
            let (lever, nx, ny) = ((self.rest_length[i] * self.next_scale).max(c.reach), c.nx, c.ny);
            let sideways = c.blend(&self.inertia) + pulling / lever;
            let k = (20.0 * sideways).max(c.normal_force / (0.05 * self.cm)).min(1e7 * self.inertia[i]);
            (c.stiffness, c.trial_normal) = (k, c.normal_force - k * c.gap);
            (c.limit, c.trial_friction) = (self.tuning.surface_friction * c.normal_force, 0.0);
            if c.trial_normal > 0.0 || c.limit > 0.0 {
                // The rope's velocity over the surface, times tau.
                let dx = c.blend(&self.next_x) - c.blend(&self.base_x) - c.vx / self.rate;
                let dy = c.blend(&self.next_y) - c.blend(&self.base_y) - c.vy / self.rate;
                c.trial_friction = c.friction - STICKING * k * (dy * nx - dx * ny);
                let (normal, tangent) = (c.trial_normal.max(0.0), c.friction_at(0.0));
                // A link that slides to and fro over a corner can keep Newton's method from settling.
                let damper = if is_late { 4.0 * c.normal_force / lever } else { 0.0 };
                let (kn, kt) =
                    (if normal > 0.0 { k } else { 0.0 }, if tangent.abs() < c.limit { STICKING * k } else { damper });
                let (fx, fy, both) =
                    (normal * nx - tangent * ny, normal * ny + tangent * nx, c.share * (1.0 - c.share));
                let (kxx, kxy, kyy) = (kn * nx * nx + kt * ny * ny, (kn - kt) * nx * ny, kn * ny * ny + kt * nx * nx);
                for j in i..c.second + 1 {
                    let w = if j == i { 1.0 - c.share } else { c.share };
                    (self.rx[j], self.ry[j], self.dxy[j]) =
                        (self.rx[j] + w * fx, self.ry[j] + w * fy, self.dxy[j] + w * w * kxy);
                    (self.dxx[j], self.dyy[j]) = (self.dxx[j] + w * w * kxx, self.dyy[j] + w * w * kyy);
                }
                (self.uxx[i], self.uxy[i]) = (self.uxx[i] + both * kxx, self.uxy[i] + both * kxy);
                (self.uyx[i], self.uyy[i]) = (self.uyx[i] + both * kxy, self.uyy[i] + both * kyy);
            }
        }
    }

    /// The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
    /// correction at which the energy is least, by bisection on the energy's slope, and takes the rest back.
    pub(crate) fn search_line(&mut self) {
        for n in 0..self.contact_count {
            let c = &mut self.contacts[n];
            let (dx, dy) = (c.blend(&self.rx), c.blend(&self.ry));
            (c.rise, c.slip) = (dx * c.nx + dy * c.ny, dy * c.nx - dx * c.ny);
        }
        let (mut low, mut share) = (0.0, 0.9);
        for _ in 0..8 {
            let mut slope = (share - 1.0) * self.work;
            for n in 0..self.contact_count {
                let c = &self.contacts[n];
                let pressing = c.trial_normal - c.stiffness * c.rise * share;
                slope += (if c.trial_normal > 0.0 { pressing.min(0.0) } else { -pressing.max(0.0) }) * c.rise;
                if c.limit > 0.0 {
                    let kt = if c.trial_friction.abs() < c.limit { STICKING * c.stiffness } else { 0.0 };
                    slope += (c.friction_at(0.0) - kt * c.slip * share - c.friction_at(share)) * c.slip;
                }
            }
            if slope > 0.0 {
                self.taken = share;
            } else if self.taken == 1.0 {
                return;
            } else {
                low = share;
            }
            share = 0.5 * (low + self.taken);
        }
        for i in 0..self.count {
            self.next_x[i] -= self.rx[i] * (1.0 - self.taken);
            self.next_y[i] -= self.ry[i] * (1.0 - self.taken);
        }
    }

    /// Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
    pub(crate) fn check_contacts(&mut self, is_late: bool) -> bool {
        let mut agrees = self.taken == 1.0;
        for n in 0..self.contact_count {
            let c = &mut self.contacts[n];
            if self.taken == 1.0 {
                let (old_friction, old_limit, normal) =
                    (c.friction, c.limit, (c.trial_normal - c.stiffness * c.rise).max(0.0));
                (c.normal_force, c.limit) = (normal, self.tuning.surface_friction * normal);
                c.friction = c.friction_at(1.0);
                let change = if old_limit > 0.0 { (c.friction - old_friction).abs() } else { c.limit };
                agrees = agrees && (change <= 0.1 * c.limit + 10.0 * self.cm * self.mass[c.first] || is_late);
            }
            c.measure(&self.next_x, &self.next_y);
            agrees =
                agrees && !c.has_crossed && (if c.normal_force > 0.0 { c.gap.abs() } else { -c.gap }) <= c.tolerance;
        }
        agrees
    }

    /// Keeps each force for the next substep, and sets the speed with which the rope leaves an impact or an overlap.
    pub(crate) fn finish_contacts(&mut self) {
        let (gravity, bounce) = (self.tuning.gravity * self.tuning.gravity_scale, self.tuning.bounce_percent / 100.0);
        for n in 0..self.contact_count {
            let c = &self.contacts[n];
            let slot: Index = c.first + c.second;
            let (nx, ny, surface, fall) = (c.nx, c.ny, c.nx * c.vx + c.ny * c.vy, gravity * self.h);
            self.warm_x[slot] += c.normal_force * nx - c.friction * ny;
            self.warm_y[slot] += c.normal_force * ny + c.friction * nx;
            let closing = surface - nx * c.blend(&self.before_vx) - ny * c.blend(&self.before_vy);
            let is_impact = c.normal_force > 0.0 && closing > 20.0 * self.cm;
            if is_impact || c.start_gap < -2.0 * c.tolerance {
                let impact = (closing * closing - 2.0 * gravity * ny * c.start_gap).max(0.0).sqrt();
                let leaving = if is_impact && closing > 2.0 * fall.abs() { impact * bounce } else { 0.0 };
                let change = surface + leaving - nx * c.blend(&self.vx) - ny * c.blend(&self.vy);
                let (a, b) = ((1.0 - c.share) / self.mass[c.first], c.share / self.mass[c.second]);
                for i in c.first..c.second + 1 {
                    if !self.is_pinned[i] {
                        let gain = change * (if i == c.first { a } else { b }) / (a * (1.0 - c.share) + b * c.share);
                        let (ux, uy) = (self.vx[i] + gain * nx, self.vy[i] + gain * ny);
                        // The node's past becomes that of a free flight, so that the impact is not extrapolated.
                        (self.vx[i], self.vy[i], self.before_vx[i], self.before_vy[i]) = (ux, uy, ux, uy - fall);
                        (self.before_x[i], self.before_y[i]) =
                            (self.x[i] - ux * self.h, self.y[i] - (uy - 0.5 * fall) * self.h);
                    }
                }
            }
        }
    }
}
