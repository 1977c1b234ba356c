//! One step of a rope: substeps, Newton's method, tearing and sleep.

use super::contact::TINY;
use super::obstacle::Obstacle;
use super::rope::Rope;

/// Newton's method gets this many solves. If they are not enough, the substep is halved, down to a shortest part.
const MAX_ATTEMPTS: usize = 10;
const SHORTEST_PART: f64 = 0.02;

impl Rope {
    /// Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend.
    pub fn step(&mut self, seconds: f64, time: f64, obstacles: &[Obstacle]) {
        (self.has_torn, self.was_held_back, self.solves) = (false, false, 0);
        if self.reel_speed != 0.0 || self.tuning.gust > 0.0 {
            self.wake();
        }
        if self.is_asleep {
            self.begin_sweep();
            self.leeway = self.cm;
            self.find_contacts(obstacles);
            if self.calm_seconds > 0.0 {
                return;
            }
            self.wake();
        }
        self.last_x.copy_from_slice(&self.x);
        self.last_y.copy_from_slice(&self.y);
        self.follow_root(seconds);
        let (scale_from, scale_to) = (self.reel_scale, self.reeled(seconds));
        let (mut done, mut part, whole) = (0.0, 1.0_f64, self.tuning.substeps as f64);
        while done < whole {
            let is_spent = self.solves >= self.max_solves * self.tuning.substeps;
            part = if is_spent { whole - done } else { part.min(whole - done) };
            (self.share_from, self.share_to, self.h) = (done / whole, (done + part) / whole, seconds * part / whole);
            self.next_scale = scale_from + (scale_to - scale_from) * self.share_to;
            let converged = self.try_substep(time + seconds * self.share_to, obstacles);
            if !converged && !is_spent && part > SHORTEST_PART {
                (part, self.smooth_seconds) = (0.5 * part, 0.0);
            } else if !converged || !self.tear() {
                self.commit(converged);
                (done, part) = (done + part, (2.0 * part).min(1.0));
            }
        }
        self.spared_seconds = (self.spared_seconds - seconds).max(0.0);
        if self.calm_seconds >= 1.0 {
            (self.is_asleep, self.smooth_seconds) = (true, 0.0);
            for i in 0..self.count {
                (self.last_x[i], self.last_y[i], self.vx[i], self.vy[i]) = (self.x[i], self.y[i], 0.0, 0.0);
            }
        }
    }

    /// The reel scale at the end of this step.
    fn reeled(&self, seconds: f64) -> f64 {
        if self.reel_speed == 0.0 || self.total_length == 0.0 {
            return self.reel_scale;
        }
        let tuning = &self.tuning;
        let low = (tuning.min_length / self.total_length).max(0.02).min(self.reel_scale);
        let high = if tuning.max_length > 0.0 { tuning.max_length / self.total_length } else { 1000.0 };
        (self.reel_scale + self.reel_speed * seconds / self.total_length).clamp(low, high.max(self.reel_scale))
    }

    /// Empties the list of contacts. The first substep sweeps from where the rope was before its root carried it.
    fn begin_sweep(&mut self) {
        self.contact_count = 0;
        self.from_x.copy_from_slice(if self.share_from == 0.0 { &self.last_x } else { &self.x });
        self.from_y.copy_from_slice(if self.share_from == 0.0 { &self.last_y } else { &self.y });
    }

    /// The furthest that any node moves in the substep being tried.
    fn travel(&self) -> f64 {
        let mut square = 0.0_f64;
        for i in 0..self.count {
            let (dx, dy) = (self.next_x[i] - self.from_x[i], self.next_y[i] - self.from_y[i]);
            square = square.max(dx * dx + dy * dy);
        }
        square.sqrt()
    }

    /// Solves a substep, and again with a wider search if a node went further than the search for contacts allowed.
    fn try_substep(&mut self, time: f64, obstacles: &[Obstacle]) -> bool {
        self.leeway = 0.0;
        for _ in 0..3 {
            self.predict(time);
            self.begin_sweep();
            if obstacles.is_empty() {
                self.leeway = f64::INFINITY;
                return self.iterate();
            }
            self.leeway = self.leeway.max(1.25 * self.travel() + 3.0 * self.cm);
            self.find_contacts(obstacles);
            self.warm_x.fill(0.0);
            self.warm_y.fill(0.0);
            if !self.iterate() {
                return false;
            }
            if self.travel() <= self.leeway {
                return true;
            }
            self.leeway = 2.0 * self.travel();
        }
        self.leeway = 0.0;
        false
    }

    /// Newton's method. Returns whether it converged, which usually takes one solve.
    fn iterate(&mut self) -> bool {
        for i in 0..self.count {
            if self.is_pulled[i] {
                self.hold(i);
            }
        }
        for attempt in 0..MAX_ATTEMPTS {
            self.assemble_links(attempt > 2);
            if self.tuning.bend_stiffness > 0.0 {
                self.assemble_bending();
            }
            if self.tuning.shape_hz > 0.0 {
                for i in 0..self.count - 1 {
                    self.assemble_shape(i, self.shape_stiffness[i], self.shape_drag[i]);
                }
            }
            self.assemble_contacts(attempt > 2);
            let work = self.solve_band();
            let share = if self.contact_count > 0 { self.search_line(work) } else { 1.0 };
            self.solves += 1;
            let links_agree = self.check_links(share, attempt < 6);
            if self.check_contacts(share == 1.0, attempt > 2) && links_agree {
                self.keep_forces();
                return true;
            }
        }
        false
    }

    /// The last resort. The rope goes only so far that it passes through nothing, and no node gains speed.
    fn hold_back(&mut self) {
        let mut share = (self.leeway / self.travel().max(TINY)).min(1.0);
        for attempt in 0..6 {
            for i in 0..self.count {
                if !self.is_pinned[i] {
                    self.next_x[i] = self.from_x[i] + (self.next_x[i] - self.from_x[i]) * share;
                    self.next_y[i] = self.from_y[i] + (self.next_y[i] - self.from_y[i]) * share;
                }
                self.next_stretch[i] = self.stretch[i] + (self.next_stretch[i] - self.stretch[i]) * share;
            }
            share = 1.0;
            for c in 0..self.contact_count {
                self.contacts[c].measure(&self.next_x, &self.next_y);
                if self.contacts[c].has_crossed {
                    share = if attempt < 4 { 0.4 } else { 0.0 };
                }
            }
        }
        for i in 0..self.count {
            let (dx, dy) = (self.next_x[i] - self.x[i], self.next_y[i] - self.y[i]);
            let speed = (self.vx[i] * self.vx[i] + self.vy[i] * self.vy[i]).sqrt();
            let kept = (speed / (dx * dx + dy * dy).sqrt().max(TINY)).min(1.0 / self.h) / self.rate;
            (self.base_x[i], self.base_y[i]) = (self.next_x[i] - dx * kept, self.next_y[i] - dy * kept);
        }
        (self.contact_count, self.was_held_back) = (0, true);
    }

    /// Tears the link that is furthest over its limit, and returns whether there was one.
    fn tear(&mut self) -> bool {
        let tuning = &self.tuning;
        if self.spared_seconds > 0.0 || tuning.tear_distance + tuning.tear_force == 0.0 {
            return false;
        }
        let max_length = if tuning.tear_distance > 0.0 { tuning.tear_distance } else { f64::INFINITY };
        let max_force = if tuning.tear_force > 0.0 { tuning.tear_force * 100.0 * self.cm } else { f64::INFINITY };
        let mut worst = 1.0;
        for i in 0..self.count - 1 {
            let size = self.rest_length[i] + self.next_stretch[i] / self.next_scale;
            let strain = (size / max_length).max(self.next_tension[i] / max_force);
            if self.intact[i] && strain > worst {
                (worst, self.torn_link, self.has_torn) = (strain, i, true);
            }
        }
        if self.has_torn {
            // The other links are spared until a wave could have told them that the load has gone.
            let links = self.count as f64 + 1.0;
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
        self.before_x.copy_from_slice(&self.x);
        self.before_y.copy_from_slice(&self.y);
        self.before_vx.copy_from_slice(&self.vx);
        self.before_vy.copy_from_slice(&self.vy);
        self.stretch_before.copy_from_slice(&self.stretch);
        self.x.copy_from_slice(&self.next_x);
        self.y.copy_from_slice(&self.next_y);
        self.stretch.copy_from_slice(&self.next_stretch);
        self.tension.copy_from_slice(&self.next_tension);
        let mut fastest = 0.0_f64;
        for i in 0..self.count {
            let (mut ux, mut uy) = ((self.x[i] - self.base_x[i]) * self.rate, (self.y[i] - self.base_y[i]) * self.rate);
            if self.is_pinned[i] {
                (ux, uy) = ((self.x[i] - self.before_x[i]) / self.h, (self.y[i] - self.before_y[i]) / self.h);
            }
            (self.vx[i], self.vy[i], fastest) = (ux, uy, fastest.max(ux * ux + uy * uy));
        }
        (self.reel_scale, self.smooth_seconds) = (self.next_scale, if converged { self.h } else { 0.0 });
        self.bounce();
        // In cm/s. A rope that touches something never quite stops.
        let calm = if self.contact_count > 0 { 0.02 } else { 0.001 };
        self.calm_seconds = if fastest.sqrt() < calm * self.cm { self.calm_seconds + self.h } else { 0.0 };
    }
}
