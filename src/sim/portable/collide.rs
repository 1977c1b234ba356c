//! The forces of contacts. Each touches one link, so the matrix stays banded.

use super::contact::STICKING;
use super::rope::Rope;
use super::tuning::Index;

impl Rope {
    /// Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force.
    /// Its stiffness follows its load, since a far stiffer one would make Newton's method erratic.
    pub(crate) fn assemble_contacts(&mut self, struggling: bool) {
        for c in 0..self.contact_count {
            let contact = &mut self.contacts[c];
            let i: Index = contact.first;
            let pulling = self.next_tension[i].abs().max(if i > 0 { self.next_tension[i - 1].abs() } else { 0.0 });
            let lever = (self.rest_length[i] * self.next_scale).max(contact.reach);
            let sideways = contact.blend(&self.inertia) + pulling / lever;
            let k = (20.0 * sideways).max(contact.normal_force / (0.05 * self.cm)).min(1e7 * self.inertia[i]);
            let (nx, ny) = (contact.nx, contact.ny);
            (contact.stiffness, contact.trial_normal) = (k, contact.normal_force - k * contact.gap);
            (contact.limit, contact.trial_friction) = (self.tuning.surface_friction * contact.normal_force, 0.0);
            if contact.limit > 0.0 {
                // The rope's velocity over the surface, times tau.
                let dx = contact.blend(&self.next_x) - contact.blend(&self.base_x) - contact.vx / self.rate;
                let dy = contact.blend(&self.next_y) - contact.blend(&self.base_y) - contact.vy / self.rate;
                contact.trial_friction = contact.friction - STICKING * k * (dy * nx - dx * ny);
            }
            if contact.trial_normal > 0.0 || contact.limit > 0.0 {
                let (normal, tangent) = (contact.normal_at(0.0), contact.friction_at(0.0));
                let kn = if normal > 0.0 { k } else { 0.0 };
                // A link that slides to and fro over a corner can keep Newton's method from settling.
                let damper =
                    if struggling { 4.0 * contact.normal_force / contact.length.max(contact.reach) } else { 0.0 };
                let kt = if tangent.abs() < contact.limit { STICKING * k } else { damper };
                let (fx, fy, share) = (normal * nx - tangent * ny, normal * ny + tangent * nx, contact.share);
                let (kxx, kyy) = (kn * nx * nx + kt * ny * ny, kn * ny * ny + kt * nx * nx);
                self.add_spring(i, 1.0 - share, share, fx, fy, kxx, (kn - kt) * nx * ny, kyy);
            }
        }
    }

    /// The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
    /// correction at which the energy is least, given the work that the whole correction was expected to do.
    pub(crate) fn search_line(&mut self, work: f64) -> f64 {
        for c in 0..self.contact_count {
            let contact = &mut self.contacts[c];
            let (dx, dy) = (contact.blend(&self.rx), contact.blend(&self.ry));
            (contact.rise, contact.slip) = (dx * contact.nx + dy * contact.ny, dy * contact.nx - dx * contact.ny);
        }
        let (mut low, mut high, mut share) = (0.0, 1.0, 0.9);
        for _ in 0..8 {
            let mut slope = (share - 1.0) * work;
            for c in 0..self.contact_count {
                slope += self.contacts[c].surprise(share);
            }
            if slope > 0.0 {
                high = share;
            } else if high == 1.0 {
                return 1.0;
            } else {
                low = share;
            }
            share = 0.5 * (low + high);
        }
        for i in 0..self.count {
            self.next_x[i] -= self.rx[i] * (1.0 - high);
            self.next_y[i] -= self.ry[i] * (1.0 - high);
        }
        high
    }

    /// Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
    pub(crate) fn check_contacts(&mut self, is_whole: bool, is_late: bool) -> bool {
        let mut agrees = is_whole;
        for c in 0..self.contact_count {
            let contact = &mut self.contacts[c];
            if is_whole {
                let before = contact.friction;
                let was_unloaded = contact.limit == 0.0;
                contact.normal_force = contact.normal_at(1.0);
                contact.limit = self.tuning.surface_friction * contact.normal_force;
                contact.friction = contact.friction_at(1.0);
                let change = if was_unloaded { contact.limit } else { (contact.friction - before).abs() };
                let allowed = 0.1 * contact.limit + 10.0 * self.cm * self.mass[contact.first];
                agrees = agrees && (change <= allowed || is_late);
            }
            contact.measure(&self.next_x, &self.next_y);
            let error = if contact.normal_force > 0.0 { contact.gap.abs() } else { -contact.gap };
            agrees = agrees && error <= contact.tolerance;
        }
        agrees
    }

    /// Keeps the force on each node and link, from which the next substep's contacts start.
    pub(crate) fn keep_forces(&mut self) {
        for c in 0..self.contact_count {
            let contact = &self.contacts[c];
            let slot: Index = contact.first + contact.second;
            self.warm_x[slot] += contact.normal_force * contact.nx - contact.friction * contact.ny;
            self.warm_y[slot] += contact.normal_force * contact.ny + contact.friction * contact.nx;
        }
    }

    /// Sets the speed with which the rope leaves each impact, and takes away any that it got from an overlap.
    pub(crate) fn bounce(&mut self) {
        let gravity = self.tuning.gravity * self.tuning.gravity_scale;
        for c in 0..self.contact_count {
            let contact = &self.contacts[c];
            let (nx, ny) = (contact.nx, contact.ny);
            let surface = nx * contact.vx + ny * contact.vy;
            let closing = surface - nx * contact.blend(&self.before_vx) - ny * contact.blend(&self.before_vy);
            let is_impact = contact.normal_force > 0.0 && closing > 20.0 * self.cm;
            if is_impact || contact.start_gap < -2.0 * contact.tolerance {
                let impact = (closing * closing - 2.0 * gravity * ny * contact.start_gap).max(0.0).sqrt();
                let rebounds = is_impact && closing > 2.0 * gravity.abs() * self.h;
                let leaving = if rebounds { impact * self.tuning.bounce_percent / 100.0 } else { 0.0 };
                let change = surface + leaving - nx * contact.blend(&self.vx) - ny * contact.blend(&self.vy);
                let share = contact.share;
                let (a, b) = ((1.0 - share) / self.mass[contact.first], share / self.mass[contact.second]);
                let impulse = change / (a * (1.0 - share) + b * share);
                for i in contact.first..contact.second + 1 {
                    if !self.is_pinned[i] {
                        let gain = impulse * (if i == contact.first { a } else { b });
                        (self.vx[i], self.vy[i]) = (self.vx[i] + gain * nx, self.vy[i] + gain * ny);
                        // The node's past becomes that of a free flight, so that the impact is not extrapolated.
                        (self.before_vx[i], self.before_vy[i]) = (self.vx[i], self.vy[i] - gravity * self.h);
                        self.before_x[i] = self.x[i] - self.vx[i] * self.h;
                        self.before_y[i] = self.y[i] - (self.vy[i] - 0.5 * gravity * self.h) * self.h;
                    }
                }
            }
        }
    }
}
