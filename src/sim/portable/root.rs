//! What a rope takes from its root, which is the pin on its first node.

use super::contact::TINY;
use super::rope::Rope;

impl Rope {
    /// Says how the root already stands, for a rope that was made turned or mirrored.
    pub fn set_root(&mut self, cosine: f64, sine: f64, mirrored: bool) {
        (self.root_cos, self.root_sin, self.root_flip) = (cosine, sine, if mirrored { -1.0 } else { 1.0 });
        (self.goal_cos, self.goal_sin) = (cosine, sine);
    }

    /// In the next step the rest shape turns to this angle. Mirroring flips the rope at once.
    pub fn turn_root(&mut self, cosine: f64, sine: f64, mirrored: bool) {
        let (c, s, flips) = (self.root_cos, self.root_sin, mirrored != (self.root_flip < 0.0));
        if flips && self.tuning.shape_hz + self.tuning.bend_stiffness > 0.0 {
            (self.turn_cos, self.turn_sin, self.inherited) = (s * s - c * c, -2.0 * c * s, 0.0);
            self.carry(true);
        }
        if flips || cosine != self.goal_cos || sine != self.goal_sin {
            self.wake();
        }
        (self.goal_cos, self.goal_sin, self.root_flip) = (cosine, sine, if mirrored { -1.0 } else { 1.0 });
    }

    /// Gives the rope its share of the root's move and turn in this step.
    pub(crate) fn follow_root(&mut self) {
        let (dx, dy, limit) = (self.goal_x[0] - self.x[0], self.goal_y[0] - self.y[0], self.tuning.teleport_distance);
        let jumps = self.is_pinned[0] && limit > 0.0 && dx * dx + dy * dy > limit * limit;
        let share = if jumps { 1.0 } else { self.tuning.inherit_motion };
        let c = 1.0 - share + share * (self.goal_cos * self.root_cos + self.goal_sin * self.root_sin) + TINY;
        let s = self.goal_sin * self.root_cos - self.goal_cos * self.root_sin;
        let size = (c * c + share * s * share * s).sqrt();
        (self.turn_cos, self.turn_sin, self.inherited) = (c / size, share * s / size, share);
        (self.root_cos, self.root_sin, self.root_spin) =
            (self.goal_cos, self.goal_sin, (1.0 - share) * s / self.duration);
        if share > 0.0 && self.is_pinned[0] {
            self.carry(false);
        }
        if jumps {
            self.halt();
        }
    }

    /// Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
    fn carry(&mut self, flips: bool) {
        let (c, s, flip, x0, y0) = (self.turn_cos, self.turn_sin, if flips { -1.0 } else { 1.0 }, self.x[0], self.y[0]);
        let (x1, y1) = (x0 + (self.goal_x[0] - x0) * self.inherited, y0 + (self.goal_y[0] - y0) * self.inherited);
        for i in 0..self.count {
            if i == 0 || !self.is_pinned[i] {
                let (px, py, ux, uy) = (self.x[i] - x0, (self.y[i] - y0) * flip, self.vx[i], self.vy[i] * flip);
                let (qx, qy) = (self.before_x[i] - x0, (self.before_y[i] - y0) * flip);
                let (wx, wy) = (self.before_vx[i], self.before_vy[i] * flip);
                (self.x[i], self.y[i]) = (x1 + (c * px - s * py), y1 + (s * px + c * py));
                (self.vx[i], self.vy[i]) = (c * ux - s * uy, s * ux + c * uy);
                (self.before_x[i], self.before_y[i]) = (x1 + (c * qx - s * qy), y1 + (s * qx + c * qy));
                (self.before_vx[i], self.before_vy[i]) = (c * wx - s * wy, s * wx + c * wy);
            }
            if !self.intact[i] {
                break;
            }
        }
    }

    /// Stops the rope where it is.
    pub(crate) fn halt(&mut self) {
        for i in 0..self.count {
            (self.last_x[i], self.last_y[i], self.vx[i], self.vy[i]) = (self.x[i], self.y[i], 0.0, 0.0);
        }
        self.smooth_seconds = 0.0;
    }
}
