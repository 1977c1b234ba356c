//! A rope's state, and the calls that a game makes between steps.

use std::f64::consts::TAU;

use super::contact::{Contact, TINY};
use super::tuning::{Index, Tuning};

/// A chain of point masses. Lengths are px, and y points down unless gravity is below 0.
#[derive(Clone, Debug, Default)]
pub struct Rope {
    pub tuning: Tuning,
    pub count: usize,
    /// Each node's position and velocity. Change them through the calls below.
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
    /// Steady, in kg px/s². Call `wake` after a change.
    pub force_x: Vec<f64>,
    pub force_y: Vec<f64>,
    /// Link i joins nodes i and i + 1. Its tension is in kg px/s².
    pub tension: Vec<f64>,
    pub intact: Vec<bool>,
    /// Each link as drawn. Call `retune` after a change.
    pub drawn_x: Vec<f64>,
    pub drawn_y: Vec<f64>,
    /// In px/s, and the factor on each link's rest length.
    pub reel_speed: f64,
    pub reel_scale: f64,
    /// A rope that has been still for a second is not stepped.
    pub is_asleep: bool,
    /// A pin on the first node holds its direction too, by `bend_stiffness`.
    pub is_clamped: bool,
    /// Whether a link tore in the latest step, and which.
    pub has_torn: bool,
    pub torn_link: Index,
    /// The latest step's linear solves, and whether they ran out.
    pub solves: usize,
    pub was_held_back: bool,
    /// After this many for each substep, the rest of a step is taken in one piece.
    pub max_solves: usize,
    /// What holds each node and where, and the weight on it.
    pub(crate) is_pinned: Vec<bool>,
    pub(crate) is_pulled: Vec<bool>,
    pub(crate) goal_x: Vec<f64>,
    pub(crate) goal_y: Vec<f64>,
    pub(crate) weight_mass: Vec<f64>,
    pub(crate) weight_radius: Vec<f64>,
    pub(crate) weight_drag: Vec<f64>,
    /// Each link at rest, and its springs.
    pub(crate) rest_x: Vec<f64>,
    pub(crate) rest_y: Vec<f64>,
    pub(crate) rest_length: Vec<f64>,
    pub(crate) kink_stiffness: Vec<f64>,
    pub(crate) shape_rate: Vec<f64>,
    /// A shape spring's mass, a taut link's least pull, and a cm in px.
    pub(crate) sway_mass: f64,
    pub(crate) slack_below: f64,
    pub(crate) cm: f64,
    pub(crate) total_length: f64,
    /// The root's frame, now and next.
    pub(crate) root_cos: f64,
    pub(crate) root_sin: f64,
    pub(crate) root_flip: f64,
    pub(crate) goal_cos: f64,
    pub(crate) goal_sin: f64,
    /// The rope's share of the root's turn and move, and the spin that is left.
    pub(crate) turn_cos: f64,
    pub(crate) turn_sin: f64,
    pub(crate) inherited: f64,
    pub(crate) root_spin: f64,
    /// The state one substep ago, and that substep's length, which is 0 after a sudden change.
    pub(crate) before_x: Vec<f64>,
    pub(crate) before_y: Vec<f64>,
    pub(crate) before_vx: Vec<f64>,
    pub(crate) before_vy: Vec<f64>,
    pub(crate) stretch_before: Vec<f64>,
    pub(crate) stretch: Vec<f64>,
    pub(crate) smooth_seconds: f64,
    pub(crate) calm_seconds: f64,
    pub(crate) spared_seconds: f64,
    /// The step's length and start, and the substep's length, 1/tau, span as shares of the step, and reel scale.
    pub(crate) duration: f64,
    pub(crate) start_time: f64,
    pub(crate) h: f64,
    pub(crate) rate: f64,
    pub(crate) share_from: f64,
    pub(crate) share_to: f64,
    pub(crate) next_scale: f64,
    pub(crate) link_stiffness: f64,
    pub(crate) next_x: Vec<f64>,
    pub(crate) next_y: Vec<f64>,
    pub(crate) base_x: Vec<f64>,
    pub(crate) base_y: Vec<f64>,
    pub(crate) push_x: Vec<f64>,
    pub(crate) push_y: Vec<f64>,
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
    /// The forces' work over a correction, and the share of it that was taken.
    pub(crate) work: f64,
    pub(crate) taken: f64,

    /// Used again in each substep, so as to make no garbage. One is always spare.
    pub(crate) contacts: Vec<Contact>,
    pub(crate) contact_count: usize,
    /// How far a node may move before `contacts` is out of date.
    pub(crate) leeway: f64,
    /// The latest contact force on each node and link in turn, and where each node's sweep starts.
    pub(crate) warm_x: Vec<f64>,
    pub(crate) warm_y: Vec<f64>,
    pub(crate) from_x: Vec<f64>,
    pub(crate) from_y: Vec<f64>,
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
            shape_rate: vec![0.0; n],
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
            push_x: vec![0.0; n],
            push_y: vec![0.0; n],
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
            far_re: vec![0.0; n + 2],
            far_im: vec![0.0; n + 2],
            rx: vec![0.0; n + 2],
            ry: vec![0.0; n + 2],
            warm_x: vec![0.0; 2 * n],
            warm_y: vec![0.0; 2 * n],
            from_x: vec![0.0; n],
            from_y: vec![0.0; n],
            ..Self::default()
        };
        for i in 0..n - 1 {
            (rope.drawn_x[i], rope.drawn_y[i], rope.intact[i]) = (xs[i + 1] - xs[i], ys[i + 1] - ys[i], true);
        }
        rope.contacts.push(Contact::new());
        rope.retune();
        rope.restart();
        rope
    }

    /// Call this after a change to `tuning`.
    pub fn retune(&mut self) {
        for i in 0..self.count {
            self.set_weight(i, self.weight_mass[i], self.weight_radius[i], self.weight_drag[i]);
        }
        let (tuning, links, omega) = (&self.tuning, self.count as f64 - 1.0, TAU * self.tuning.shape_hz);
        (self.cm, self.total_length, self.sway_mass) = (tuning.pixels_per_metre / 100.0, 0.0, 1e20);
        self.slack_below = if tuning.is_elastic { 0.0 } else { -f64::INFINITY };
        for i in 0..self.count - 1 {
            let model: Index = if tuning.rests_as_drawn { i } else { 0 };
            let (ex, ey) = (self.drawn_x[model], self.drawn_y[model]);
            let size = (ex * ex + ey * ey).sqrt().max(TINY);
            let rest = if tuning.rests_as_drawn { size } else { tuning.spring_equilibrium };
            (self.rest_x[i], self.rest_y[i]) = (ex / size * rest, if size > TINY { ey / size * rest } else { rest });
            (self.rest_length[i], self.total_length) = (rest, self.total_length + rest);
            let metres = (rest / tuning.pixels_per_metre).max(0.01);
            let bending = tuning.bend_stiffness * tuning.factor(&tuning.bend_stiffness_curve, i as f64 / links);
            self.kink_stiffness[i] = (bending / (metres * metres)).min(1e9);
            self.shape_rate[i] = omega * tuning.factor(&tuning.shape_hz_curve, (i as f64 + 0.5) / links);
        }
        // Shooting finds springs whose slowest sway is `shape_hz`: with 1 at the tip, the sway must be 0 at the root.
        for _ in 0..if omega > 0.0 { 12 } else { 0 } {
            let (mut shear, mut fall) = (0.0, 0.0);
            for i in (1..self.count).rev() {
                shear += tuning.mass_at(i as f64 / links) * (1.0 - fall);
                fall += shear / self.sway_mass;
            }
            self.sway_mass *= fall;
        }
    }

    /// Call this after writing to positions or velocities, so that the change is not extrapolated.
    pub fn restart(&mut self) {
        for i in 0..self.count - 1 {
            let (ex, ey) = (self.x[i + 1] - self.x[i], self.y[i + 1] - self.y[i]);
            let extra = (ex * ex + ey * ey).sqrt() - self.rest_length[i] * self.reel_scale;
            self.stretch[i] = if self.intact[i] { extra } else { 0.0 };
            self.tension[i] = self.tuning.stiffness * self.stretch[i].max(self.slack_below);
        }
        self.smooth_seconds = 0.0;
        self.wake();
    }

    pub fn wake(&mut self) {
        (self.is_asleep, self.calm_seconds) = (false, 0.0);
    }

    /// Hangs a weight on a node, in place of any other. All zeros take it off.
    pub fn set_weight(&mut self, node: Index, kg: f64, ball_radius: f64, ball_drag: f64) {
        let (tuning, place) = (&self.tuning, node as f64 / (self.count as f64 - 1.0).max(1.0));
        (self.weight_mass[node], self.weight_radius[node], self.weight_drag[node]) = (kg, ball_radius, ball_drag);
        self.mass[node] = tuning.mass_at(place) + kg;
        self.radius[node] = ball_radius.max(tuning.radius * tuning.factor(&tuning.radius_curve, place));
        self.drag[node] = tuning.air_friction * tuning.factor(&tuning.air_friction_curve, place) + ball_drag;
        self.wake();
    }

    /// Holds a node at a point, which it reaches in the next step. Call it again to move it.
    pub fn pin(&mut self, node: Index, to_x: f64, to_y: f64) {
        if !self.is_pinned[node] {
            self.release(node);
        }
        self.set_goal(node, to_x, to_y);
        self.is_pinned[node] = true;
    }

    /// Draws a node to a point as a hand would: with limited force, so never through an obstacle.
    pub fn pull(&mut self, node: Index, to_x: f64, to_y: f64) {
        self.is_pulled[node] = !self.is_pinned[node];
        if self.is_pulled[node] {
            self.set_goal(node, to_x, to_y);
        }
    }

    /// Ends a pin or a pull.
    pub fn release(&mut self, node: Index) {
        (self.is_pinned[node], self.is_pulled[node], self.smooth_seconds) = (false, false, 0.0);
        self.wake();
    }

    pub fn cut(&mut self, link: Index) {
        (self.intact[link], self.tension[link], self.stretch[link], self.smooth_seconds) = (false, 0.0, 0.0, 0.0);
        self.wake();
    }

    /// Changes a node's velocity and its past alike, so that a change in every step damps nothing.
    pub fn add_velocity(&mut self, node: Index, dvx: f64, dvy: f64) {
        (self.vx[node], self.vy[node]) = (self.vx[node] + dvx, self.vy[node] + dvy);
        (self.before_vx[node], self.before_vy[node]) = (self.before_vx[node] + dvx, self.before_vy[node] + dvy);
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

    fn set_goal(&mut self, node: Index, to_x: f64, to_y: f64) {
        if to_x != self.goal_x[node] || to_y != self.goal_y[node] {
            self.wake();
        }
        (self.goal_x[node], self.goal_y[node]) = (to_x, to_y);
    }
}
