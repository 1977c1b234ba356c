//! What a rope takes from its root, which is the pin on its first node.

use super::contact::TINY;
use super::rope::Rope;

impl Rope {
    /// Says how the root already stands, for a rope that was made turned or mirrored from how it was drawn.
    pub fn set_root(&mut self, cosine: f64, sine: f64, mirrored: bool) {
        (self.root_cos, self.root_sin, self.goal_cos, self.goal_sin) = (cosine, sine, cosine, sine);
        self.root_flip = if mirrored { -1.0 } else { 1.0 };
    }

    /// In the next step the rest shape turns to this angle from how it was drawn. Mirroring flips the rope at once.
    pub fn turn_root(&mut self, cosine: f64, sine: f64, mirrored: bool) {
        if mirrored != (self.root_flip < 0.0) {
            let (c, s) = (self.root_cos, self.root_sin);
            if self.tuning.shape_hz + self.tuning.bend_stiffness > 0.0 {
                self.carry(s * s - c * c, -2.0 * c * s, -1.0, 0.0, 0.0);
            }
            self.root_flip = -self.root_flip;
            self.wake();
        }
        if cosine != self.goal_cos || sine != self.goal_sin {
            self.wake();
        }
        (self.goal_cos, self.goal_sin) = (cosine, sine);
    }

    /// Gives the rope its share of the root's move and turn in this step.
    pub(crate) fn follow_root(&mut self, seconds: f64) {
        let tuning = &self.tuning;
        let (dx, dy) = (self.goal_x[0] - self.x[0], self.goal_y[0] - self.y[0]);
        let turn_cos = self.goal_cos * self.root_cos + self.goal_sin * self.root_sin;
        let turn_sin = self.goal_sin * self.root_cos - self.goal_cos * self.root_sin;
        let jumps = tuning.teleport_distance > 0.0 && (dx * dx + dy * dy).sqrt() > tuning.teleport_distance;
        let share = if jumps { 1.0 } else { tuning.inherit_motion };
        (self.root_cos, self.root_sin) = (self.goal_cos, self.goal_sin);
        self.root_spin = (1.0 - share) * turn_sin / seconds;
        if share > 0.0 && self.is_pinned[0] {
            let (c, s) = (1.0 - share + share * turn_cos + TINY, share * turn_sin);
            let size = (c * c + s * s).sqrt();
            self.carry(c / size, s / size, 1.0, share * dx, share * dy);
            if jumps {
                for i in 0..self.count {
                    (self.last_x[i], self.last_y[i], self.vx[i], self.vy[i]) = (self.x[i], self.y[i], 0.0, 0.0);
                }
                self.smooth_seconds = 0.0;
            }
        }
    }

    /// Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
    fn carry(&mut self, c: f64, s: f64, flip: f64, dx: f64, dy: f64) {
        let (x0, y0) = (self.x[0], self.y[0]);
        for i in 0..self.count {
            if i == 0 || !self.is_pinned[i] {
                let (mut px, mut py) = (self.x[i] - x0, (self.y[i] - y0) * flip);
                (self.x[i], self.y[i]) = (x0 + dx + (c * px - s * py), y0 + dy + (s * px + c * py));
                (px, py) = (self.before_x[i] - x0, (self.before_y[i] - y0) * flip);
                (self.before_x[i], self.before_y[i]) = (x0 + dx + (c * px - s * py), y0 + dy + (s * px + c * py));
                (px, py) = (self.vx[i], self.vy[i] * flip);
                (self.vx[i], self.vy[i]) = (c * px - s * py, s * px + c * py);
                (px, py) = (self.before_vx[i], self.before_vy[i] * flip);
                (self.before_vx[i], self.before_vy[i]) = (c * px - s * py, s * px + c * py);
            }
            if !self.intact[i] {
                break;
            }
        }
    }
}
