//! The pieces of a level.

use super::tuning::Index;

/// Capsules through some corners. One corner makes a circle, and a closed line a solid polygon.
#[derive(Clone, Debug, Default)]
pub struct Obstacle {
    pub radius: f64,
    pub is_closed: bool,
    /// It brushes ropes aside and lets them pass.
    pub is_soft: bool,
    /// It stops even a rope whose nodes do not collide.
    pub is_wall: bool,
    /// The last corner, or in an open line the first.
    pub before_first: Index,
    /// The corners at the end of the next step, at its start, and as first given.
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub last_x: Vec<f64>,
    pub last_y: Vec<f64>,
    pub(crate) own_x: Vec<f64>,
    pub(crate) own_y: Vec<f64>,
    /// The box that it sweeps, and its furthest move.
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub travel: f64,
}

impl Obstacle {
    /// An obstacle at rest.
    pub fn new(xs: &[f64], ys: &[f64], rounding: f64, closed: bool) -> Self {
        let mut obstacle = Self {
            radius: rounding,
            is_closed: closed,
            before_first: if closed { xs.len() - 1 } else { 0 },
            x: xs.to_vec(),
            y: ys.to_vec(),
            last_x: xs.to_vec(),
            last_y: ys.to_vec(),
            own_x: xs.to_vec(),
            own_y: ys.to_vec(),
            ..Self::default()
        };
        obstacle.stop();
        obstacle
    }

    /// In the next step it sweeps to this pose: its corners as first given, turned and then shifted.
    pub fn move_to(&mut self, to_x: f64, to_y: f64, cosine: f64, sine: f64) {
        for k in 0..self.x.len() {
            self.x[k] = to_x + (self.own_x[k] * cosine - self.own_y[k] * sine);
            self.y[k] = to_y + (self.own_x[k] * sine + self.own_y[k] * cosine);
            self.include(k);
        }
    }

    /// Ends its move, as a world does after a step. Straight after `move_to`, it makes a jump.
    pub fn stop(&mut self) {
        (self.left, self.right, self.top, self.bottom, self.travel) = (self.x[0], self.x[0], self.y[0], self.y[0], 0.0);
        for k in 0..self.x.len() {
            (self.last_x[k], self.last_y[k]) = (self.x[k], self.y[k]);
            self.include(k);
        }
    }

    /// Widens the box and the travel for a corner.
    fn include(&mut self, k: Index) {
        let (px, py, r) = (self.x[k], self.y[k], self.radius);
        (self.left, self.right) = (self.left.min(px - r), self.right.max(px + r));
        (self.top, self.bottom) = (self.top.min(py - r), self.bottom.max(py + r));
        self.travel = self.travel.max((px - self.last_x[k]).abs() + (py - self.last_y[k]).abs());
    }
}
