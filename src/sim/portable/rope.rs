//! A rope's state, and the calls that a game makes between steps.

use super::contact::{Contact, TINY};
use super::tuning::{Index, Tuning};

/// A chain of point masses. Lengths are px, and y points down unless gravity is below 0.
#[derive(Clone, Debug, Default)]
pub struct Rope {
    pub tuning: Tuning,
    pub count: usize,
    /// Each node's position and velocity. Read them, and change them through the calls below.
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub vx: Vec<f64>,
    pub vy: Vec<f64>,
    /// Each node's position before the latest step.
    pub last_x: Vec<f64>,
    pub last_y: Vec<f64>,
    /// With the weight that the node carries.
    pub mass: Vec<f64>,
    pub radius: Vec<f64>,
    pub drag: Vec<f64>,
    /// A steady force on each node, in kg px/s². Call `wake` after a change.
    pub force_x: Vec<f64>,
    pub force_y: Vec<f64>,
    /// Link i joins nodes i and i + 1. Its tension is in kg px/s²: divide by `pixels_per_metre` for newtons.
    pub tension: Vec<f64>,
    pub intact: Vec<bool>,
    /// Each link as it was drawn, which gives the rest shape. Call `retune` after a change.
    pub drawn_x: Vec<f64>,
    pub drawn_y: Vec<f64>,
    /// In px/s. Reeling changes `reel_scale`, which multiplies each link's rest length.
    pub reel_speed: f64,
    pub reel_scale: f64,
    /// A pin on the first node holds the rope's direction too, through `bend_stiffness`.
    pub is_clamped: bool,
    /// Whether a link tore in the latest step, and which.
    pub has_torn: bool,
    pub torn_link: Index,
    pub is_asleep: bool,
    /// The linear solves of the latest step, and whether it had to stop the rope short of an obstacle.
    pub solves: usize,
    pub was_held_back: bool,
    /// After this many solves for each substep, the rest of a step is taken in one piece.
    pub max_solves: usize,
    pub(crate) is_pinned: Vec<bool>,
    pub(crate) is_pulled: Vec<bool>,
    pub(crate) goal_x: Vec<f64>,
    pub(crate) goal_y: Vec<f64>,
    pub(crate) weight_mass: Vec<f64>,
    pub(crate) weight_radius: Vec<f64>,
    pub(crate) weight_drag: Vec<f64>,
    pub(crate) rest_x: Vec<f64>,
    pub(crate) rest_y: Vec<f64>,
    pub(crate) rest_length: Vec<f64>,
    pub(crate) kink_stiffness: Vec<f64>,
    pub(crate) shape_stiffness: Vec<f64>,
    pub(crate) shape_drag: Vec<f64>,
    pub(crate) total_length: f64,
    pub(crate) cm: f64,
    /// The root's frame, the one that it takes in the next step, and its turn in radians a second.
    pub(crate) root_cos: f64,
    pub(crate) root_sin: f64,
    pub(crate) root_flip: f64,
    pub(crate) goal_cos: f64,
    pub(crate) goal_sin: f64,
    pub(crate) root_spin: f64,
    /// The state one substep ago, and that substep's length, which is 0 after a sudden change.
    pub(crate) before_x: Vec<f64>,
    pub(crate) before_y: Vec<f64>,
    pub(crate) before_vx: Vec<f64>,
    pub(crate) before_vy: Vec<f64>,
    pub(crate) stretch: Vec<f64>,
    pub(crate) stretch_before: Vec<f64>,
    pub(crate) smooth_seconds: f64,
    pub(crate) calm_seconds: f64,
    pub(crate) spared_seconds: f64,
    /// The substep being tried: its length, 1/tau, the shares of the step that it spans, and its reel scale.
    pub(crate) h: f64,
    pub(crate) rate: f64,
    pub(crate) share_from: f64,
    pub(crate) share_to: f64,
    pub(crate) next_scale: f64,
    pub(crate) next_x: Vec<f64>,
    pub(crate) next_y: Vec<f64>,
    pub(crate) base_x: Vec<f64>,
    pub(crate) base_y: Vec<f64>,
    pub(crate) aim_x: Vec<f64>,
    pub(crate) aim_y: Vec<f64>,
    pub(crate) inertia: Vec<f64>,
    pub(crate) next_stretch: Vec<f64>,
    pub(crate) next_tension: Vec<f64>,
    pub(crate) neutral: Vec<f64>,
    pub(crate) length: Vec<f64>,
    pub(crate) dir_x: Vec<f64>,
    pub(crate) dir_y: Vec<f64>,
    pub(crate) is_taut: Vec<bool>,
    /// Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
    pub(crate) dxx: Vec<f64>,
    pub(crate) dxy: Vec<f64>,
    pub(crate) dyy: Vec<f64>,
    pub(crate) uxx: Vec<f64>,
    pub(crate) uxy: Vec<f64>,
    pub(crate) uyx: Vec<f64>,
    pub(crate) uyy: Vec<f64>,
    pub(crate) far_re: Vec<f64>,
    pub(crate) far_im: Vec<f64>,
    pub(crate) rx: Vec<f64>,
    pub(crate) ry: Vec<f64>,
    /// Only the first `contact_count` are in use, so that a step makes no garbage.
    pub(crate) contacts: Vec<Contact>,
    pub(crate) contact_count: usize,
    pub(crate) leeway: f64,
    pub(crate) warm_x: Vec<f64>,
    pub(crate) warm_y: Vec<f64>,
    pub(crate) from_x: Vec<f64>,
    pub(crate) from_y: Vec<f64>,
    pub(crate) is_buried: Vec<bool>,
}

impl Rope {
    /// A rope at rest, with a node at each of these points.
    pub fn new(rope_tuning: Tuning, xs: &[f64], ys: &[f64]) -> Self {
        let n = xs.len();
        let mut rope = Self {
            tuning: rope_tuning,
            count: n,
            x: xs.to_vec(),
            y: ys.to_vec(),
            vx: vec![0.0; n],
            vy: vec![0.0; n],
            last_x: xs.to_vec(),
            last_y: ys.to_vec(),
            mass: vec![0.0; n],
            radius: vec![0.0; n],
            drag: vec![0.0; n],
            force_x: vec![0.0; n],
            force_y: vec![0.0; n],
            tension: vec![0.0; n],
            intact: vec![false; n],
            reel_scale: 1.0,
            max_solves: 100,
            is_pinned: vec![false; n],
            is_pulled: vec![false; n],
            goal_x: vec![0.0; n],
            goal_y: vec![0.0; n],
            weight_mass: vec![0.0; n],
            weight_radius: vec![0.0; n],
            weight_drag: vec![0.0; n],
            drawn_x: vec![0.0; n],
            drawn_y: vec![0.0; n],
            rest_x: vec![0.0; n],
            rest_y: vec![0.0; n],
            rest_length: vec![0.0; n],
            kink_stiffness: vec![0.0; n],
            shape_stiffness: vec![0.0; n],
            shape_drag: vec![0.0; n],
            root_cos: 1.0,
            root_flip: 1.0,
            goal_cos: 1.0,
            before_x: vec![0.0; n],
            before_y: vec![0.0; n],
            before_vx: vec![0.0; n],
            before_vy: vec![0.0; n],
            stretch: vec![0.0; n],
            stretch_before: vec![0.0; n],
            next_x: vec![0.0; n],
            next_y: vec![0.0; n],
            base_x: vec![0.0; n],
            base_y: vec![0.0; n],
            aim_x: vec![0.0; n],
            aim_y: vec![0.0; n],
            inertia: vec![0.0; n],
            next_stretch: vec![0.0; n],
            next_tension: vec![0.0; n],
            neutral: vec![0.0; n],
            length: vec![0.0; n],
            dir_x: vec![0.0; n],
            dir_y: vec![0.0; n],
            is_taut: vec![false; n],
            dxx: vec![0.0; n + 2],
            dxy: vec![0.0; n + 2],
            dyy: vec![0.0; n + 2],
            uxx: vec![0.0; n + 2],
            uxy: vec![0.0; n + 2],
            uyx: vec![0.0; n + 2],
            uyy: vec![0.0; n + 2],
            far_re: vec![0.0; n],
            far_im: vec![0.0; n],
            rx: vec![0.0; n + 2],
            ry: vec![0.0; n + 2],
            warm_x: vec![0.0; 2 * n],
            warm_y: vec![0.0; 2 * n],
            from_x: vec![0.0; n],
            from_y: vec![0.0; n],
            is_buried: vec![false; n],
            ..Self::default()
        };
        for i in 0..n - 1 {
            (rope.drawn_x[i], rope.drawn_y[i]) = (xs[i + 1] - xs[i], ys[i + 1] - ys[i]);
            rope.intact[i] = true;
        }
        rope.retune();
        rope.restart();
        rope
    }

    /// Call this after a change to `tuning`.
    pub fn retune(&mut self) {
        let tuning = &self.tuning;
        (self.cm, self.total_length) = (tuning.pixels_per_metre / 100.0, 0.0);
        for i in 0..self.count - 1 {
            let model: Index = if tuning.rests_as_drawn { i } else { 0 };
            let (ex, ey) = (self.drawn_x[model], self.drawn_y[model]);
            let drawn = (ex * ex + ey * ey).sqrt();
            let rest = if tuning.rests_as_drawn { drawn } else { tuning.spring_equilibrium };
            self.rest_x[i] = if drawn > TINY { ex / drawn * rest } else { 0.0 };
            self.rest_y[i] = if drawn > TINY { ey / drawn * rest } else { rest };
            self.rest_length[i] = rest;
            self.total_length += rest;
            let metres = (rest / tuning.pixels_per_metre).max(0.01);
            let bending = tuning.bend_stiffness * tuning.factor(&tuning.bend_stiffness_curve, self.along(i as f64));
            self.kink_stiffness[i] = (bending / (metres * metres)).min(1e9);
        }
        if tuning.shape_hz > 0.0 && self.count > 1 {
            self.tune_shape();
        }
        for i in 0..self.count {
            self.set_weight(i, self.weight_mass[i], self.weight_radius[i], self.weight_drag[i]);
        }
    }

    /// Call this after writing to positions or velocities, so that the solver does not extrapolate across the change.
    pub fn restart(&mut self) {
        for i in 0..self.count - 1 {
            let (ex, ey) = (self.x[i + 1] - self.x[i], self.y[i + 1] - self.y[i]);
            let extra = (ex * ex + ey * ey).sqrt() - self.rest_length[i] * self.reel_scale;
            self.stretch[i] = if self.intact[i] { extra } else { 0.0 };
            self.tension[i] = self.tuning.stiffness * self.acting(self.stretch[i]);
        }
        self.smooth_seconds = 0.0;
        self.wake();
    }

    pub fn wake(&mut self) {
        (self.is_asleep, self.calm_seconds) = (false, 0.0);
    }

    /// Hangs a weight on a node, in place of any other. All zeros take it off.
    pub fn set_weight(&mut self, node: Index, kg: f64, ball_radius: f64, ball_drag: f64) {
        let tuning = &self.tuning;
        let place = self.along(node as f64);
        (self.weight_mass[node], self.weight_radius[node], self.weight_drag[node]) = (kg, ball_radius, ball_drag);
        self.mass[node] = tuning.node_mass * tuning.factor(&tuning.node_mass_curve, place).max(0.001) + kg;
        self.radius[node] = ball_radius.max(tuning.radius * tuning.factor(&tuning.radius_curve, place));
        self.drag[node] = tuning.air_friction * tuning.factor(&tuning.air_friction_curve, place) + ball_drag;
        self.wake();
    }

    /// Holds a node at a point, which it reaches in the next step whatever the forces. Call it again to move it.
    pub fn pin(&mut self, node: Index, to_x: f64, to_y: f64) {
        if !self.is_pinned[node] {
            self.release(node);
        }
        self.is_pinned[node] = true;
        self.set_goal(node, to_x, to_y);
    }

    /// Draws a node to a point as a hand would: with limited force, so never through an obstacle.
    pub fn pull(&mut self, node: Index, to_x: f64, to_y: f64) {
        if !self.is_pinned[node] {
            self.is_pulled[node] = true;
            self.set_goal(node, to_x, to_y);
        }
    }

    /// Ends a pin or a pull.
    pub fn release(&mut self, node: Index) {
        (self.is_pinned[node], self.is_pulled[node], self.smooth_seconds) = (false, false, 0.0);
        self.wake();
    }

    pub fn cut(&mut self, link: Index) {
        (self.intact[link], self.tension[link], self.stretch[link]) = (false, 0.0, 0.0);
        self.smooth_seconds = 0.0;
        self.wake();
    }

    /// Changes a node's velocity and its past alike, so that a change in every step damps nothing.
    pub fn add_velocity(&mut self, node: Index, dvx: f64, dvy: f64) {
        self.vx[node] += dvx;
        self.vy[node] += dvy;
        self.before_vx[node] += dvx;
        self.before_vy[node] += dvy;
        self.before_x[node] -= dvx * self.smooth_seconds;
        self.before_y[node] -= dvy * self.smooth_seconds;
        self.wake();
    }

    /// Moves a node and its pin at once, and keeps its velocity.
    pub fn shift(&mut self, node: Index, dx: f64, dy: f64) {
        (self.x[node], self.y[node]) = (self.x[node] + dx, self.y[node] + dy);
        (self.last_x[node], self.last_y[node]) = (self.last_x[node] + dx, self.last_y[node] + dy);
        (self.before_x[node], self.before_y[node]) = (self.before_x[node] + dx, self.before_y[node] + dy);
        self.set_goal(node, self.goal_x[node] + dx, self.goal_y[node] + dy);
    }

    /// The part of a stretch that gives a force.
    pub(crate) fn acting(&self, extra: f64) -> f64 {
        if self.tuning.is_elastic { extra.max(0.0) } else { extra }
    }

    fn set_goal(&mut self, node: Index, to_x: f64, to_y: f64) {
        if to_x != self.goal_x[node] || to_y != self.goal_y[node] {
            self.wake();
        }
        (self.goal_x[node], self.goal_y[node]) = (to_x, to_y);
    }

    fn along(&self, links: f64) -> f64 {
        links / (self.count as f64 - 1.0).max(1.0)
    }

    /// Finds the springs that make the slowest sway equal `shape_hz`, by inverse iteration on a trial sway in `rx`.
    fn tune_shape(&mut self) {
        let tuning = &self.tuning;
        let (omega, mut tip) = (2.0 * std::f64::consts::PI * tuning.shape_hz, 1.0);
        for i in 0..self.count {
            self.rx[i] = self.along(i as f64);
            self.ry[i] = tuning.node_mass * tuning.factor(&tuning.node_mass_curve, self.rx[i]).max(0.001);
        }
        for _ in 0..8 {
            let (mut shear, mut sway) = (0.0, 0.0);
            for i in (1..self.count).rev() {
                shear += self.ry[i] * self.rx[i] / tip;
                self.rx[i] = shear;
            }
            for i in 1..self.count {
                sway += self.rx[i];
                self.rx[i] = sway;
            }
            tip = sway;
        }
        for i in 0..self.count - 1 {
            let factor = tuning.factor(&tuning.shape_hz_curve, self.along(i as f64 + 0.5));
            self.shape_stiffness[i] = omega * omega * tip * factor * factor;
            self.shape_drag[i] = 2.0 * tuning.shape_damping * omega * tip * factor;
        }
    }
}
