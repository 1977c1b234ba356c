//! One step of a rope: substeps, Newton's method, tearing and sleep.

use super::obstacle::Obstacle;
use super::rope::Rope;

/// If Newton's method needs more solves than this, the substep is halved.
const MAX_ATTEMPTS: usize = 10;
/// A part of a substep that is not halved again.
const SHORTEST_PART: f64 = 0.02;

impl Rope {
    /// Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend.
    pub fn step(&mut self, seconds: f64, time: f64, obstacles: &[Obstacle]) {
        (self.duration, self.start_time) = (seconds, time);
        self.take_step(obstacles);
    }

    fn take_step(&mut self, obstacles: &[Obstacle]) {
        (self.has_torn, self.was_held_back, self.solves, self.leeway) = (false, false, 0, 0.0);
        if self.is_asleep {
            self.find_contacts(obstacles);
        }
        if self.calm_seconds == 0.0 || self.reel_speed != 0.0 || self.tuning.gust > 0.0 {
            self.wake();
        } else if self.is_asleep {
            return;
        }
        for i in 0..self.count {
            (self.last_x[i], self.last_y[i]) = (self.x[i], self.y[i]);
        }
        self.follow_root();
        let (scale, total) = (self.reel_scale, if self.total_length > 0.0 { self.total_length } else { f64::INFINITY });
        let low = (self.tuning.min_length / total).max(0.02).min(scale);
        let high = (if self.tuning.max_length > 0.0 { self.tuning.max_length / total } else { 1000.0 }).max(scale);
        let (reeled, whole) =
            ((scale + self.reel_speed * self.duration / total).clamp(low, high) - scale, self.tuning.substeps as f64);
        let (mut done, mut part) = (0.0, 1.0_f64);
        while done < whole {
            let is_spent = self.solves >= self.max_solves * self.tuning.substeps;
            part = if is_spent { whole - done } else { part.min(whole - done) };
            (self.share_from, self.share_to) = (done / whole, (done + part) / whole);
            (self.h, self.next_scale) = (self.duration * part / whole, scale + reeled * self.share_to);
            let converged = self.try_substep(obstacles) || (self.leeway > 0.0 && self.try_substep(obstacles));
            if !converged && !is_spent && part > SHORTEST_PART {
                (part, self.smooth_seconds) = (0.5 * part, 0.0);
            } else if !converged || !self.tear() {
                self.commit(converged);
                (done, part) = (done + part, (2.0 * part).min(1.0));
            }
        }
        (self.spared_seconds, self.is_asleep) =
            ((self.spared_seconds - self.duration).max(0.0), self.calm_seconds >= 1.0);
        if self.is_asleep {
            self.halt();
        }
    }

    /// Returns whether it converged within `leeway`. If a node went further, that is left wider for another try.
    fn try_substep(&mut self, obstacles: &[Obstacle]) -> bool {
        self.predict();
        if obstacles.is_empty() {
            return self.iterate();
        }
        self.find_contacts(obstacles);
        let (converged, allowed, mut square) = (self.iterate(), self.leeway, 0.0_f64);
        for i in 0..self.count {
            let (dx, dy) = (self.next_x[i] - self.from_x[i], self.next_y[i] - self.from_y[i]);
            square = square.max(dx * dx + dy * dy);
        }
        self.leeway = if converged && square.sqrt() > allowed { 2.0 * square.sqrt() } else { 0.0 };
        converged && self.leeway == 0.0
    }

    /// Newton's method, which usually takes one solve and is more cautious after three. Returns whether it converged.
    fn iterate(&mut self) -> bool {
        self.warm_x.fill(0.0);
        self.warm_y.fill(0.0);
        for i in 0..self.count {
            if self.is_pulled[i] {
                self.draw_node(i);
            }
        }
        for attempt in 0..MAX_ATTEMPTS {
            self.assemble_links(attempt > 2);
            if self.tuning.bend_stiffness > 0.0 {
                self.assemble_bending();
            }
            self.assemble_contacts(attempt > 2);
            self.solve_band();
            self.search_line();
            let links_agree = self.check_links(attempt < 6);
            if self.check_contacts(attempt > 2) && links_agree {
                return true;
            }
        }
        false
    }

    /// The last resort. No node gains much speed, and those of a contact that crossed stay put on its obstacle.
    fn hold_back(&mut self) {
        for i in 0..self.count {
            let (dx, dy, ux, uy) = (self.next_x[i] - self.x[i], self.next_y[i] - self.y[i], self.vx[i], self.vy[i]);
            let limit = (ux * ux + uy * uy).sqrt() * self.h + self.cm;
            let share = if self.is_pinned[i] { 1.0 } else { limit / (dx * dx + dy * dy).sqrt().max(limit) };
            (self.next_x[i], self.next_y[i]) = (self.x[i] + dx * share, self.y[i] + dy * share);
        }
        // Each node that is put back may make a neighbour cross.
        let (mut turn, mut turns) = (0, 1);
        while turn < turns && turn < self.count {
            for n in 0..self.contact_count {
                let c = &mut self.contacts[n];
                c.measure(&self.next_x, &self.next_y);
                for i in c.first..c.second + 1 {
                    let (px, py) = (self.from_x[i] + c.vx * self.h, self.from_y[i] + c.vy * self.h);
                    let is_put_back = self.is_pinned[i] || (px == self.next_x[i] && py == self.next_y[i]);
                    if c.has_crossed && !is_put_back {
                        (self.next_x[i], self.next_y[i], turns) = (px, py, turn + 2);
                    }
                }
            }
            turn += 1;
        }
        (self.contact_count, self.was_held_back) = (0, true);
    }

    /// Tears the link that is furthest over its limit, and returns whether there was one.
    fn tear(&mut self) -> bool {
        let (tuning, strength, links, mut worst) =
            (&self.tuning, self.tuning.tear_force * 100.0 * self.cm, self.count as f64 + 1.0, 1.0);
        if self.spared_seconds > 0.0 || tuning.tear_distance + strength == 0.0 {
            return false;
        }
        for i in 0..self.count - 1 {
            let size = self.rest_length[i] + self.next_stretch[i] / self.next_scale;
            let by_length = if tuning.tear_distance > 0.0 { size / tuning.tear_distance } else { 0.0 };
            let strain = by_length.max(if strength > 0.0 { self.next_tension[i] / strength } else { 0.0 });
            if self.intact[i] && strain > worst {
                (worst, self.torn_link, self.has_torn) = (strain, i, true);
            }
        }
        if self.has_torn {
            // The other links are spared until a wave could have told them that the load has gone.
            let slowing = (0.25 * links * links * tuning.air_friction + tuning.spring_damping) / tuning.stiffness;
            self.spared_seconds = 1.5 * links * (tuning.node_mass / tuning.stiffness).sqrt() + slowing;
            self.cut(self.torn_link);
        }
        self.has_torn
    }

    /// Makes the substep that was tried the rope's state.
    fn commit(&mut self, converged: bool) {
        if !converged {
            self.hold_back();
        }
        for i in 0..self.count {
            (self.before_x[i], self.before_y[i]) = (self.x[i], self.y[i]);
            (self.before_vx[i], self.before_vy[i], self.stretch_before[i]) = (self.vx[i], self.vy[i], self.stretch[i]);
            (self.stretch[i], self.tension[i]) = (self.next_stretch[i], self.next_tension[i]);
        }
        let mut fastest = 0.0_f64;
        for i in 0..self.count {
            let (px, py, is_free) = (self.next_x[i], self.next_y[i], converged && !self.is_pinned[i]);
            let ux = if is_free { (px - self.base_x[i]) * self.rate } else { (px - self.x[i]) / self.h };
            let uy = if is_free { (py - self.base_y[i]) * self.rate } else { (py - self.y[i]) / self.h };
            (self.x[i], self.y[i], self.vx[i], self.vy[i], fastest) = (px, py, ux, uy, fastest.max(ux * ux + uy * uy));
        }
        (self.reel_scale, self.smooth_seconds) = (self.next_scale, if converged { self.h } else { 0.0 });
        self.finish_contacts();
        // In cm/s. A rope that touches something never quite stops.
        let calm = if self.contact_count > 0 { 0.02 } else { 0.001 };
        self.calm_seconds = if fastest.sqrt() < calm * self.cm { self.calm_seconds + self.h } else { 0.0 };
    }
}
