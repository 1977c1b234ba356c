//! The pieces of a level.

use super::tuning::Index;

/// A line of capsules through some corners. One corner makes a circle, and a closed line is a solid polygon.
#[derive(Clone, Debug, Default)]
pub struct Obstacle {
    /// It brushes ropes aside and lets them pass.
    pub is_soft: bool,
    /// It stops even a rope whose nodes do not collide.
    pub is_wall: bool,
    pub radius: f64,
    pub is_closed: bool,
    /// The corners at the end of the next step, and at its start.
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub last_x: Vec<f64>,
    pub last_y: Vec<f64>,
    /// The box that it sweeps in the next step.
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub is_moving: bool,
    pub(crate) own_x: Vec<f64>,
    pub(crate) own_y: Vec<f64>,
}

impl Obstacle {
    pub fn new(xs: &[f64], ys: &[f64], corner_radius: f64, closed: bool) -> Self {
        let mut obstacle = Self {
            radius: corner_radius,
            is_closed: closed,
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

    /// In the next step it sweeps to this pose: its corners as first given, turned by an angle and then shifted.
    pub fn move_to(&mut self, to_x: f64, to_y: f64, cosine: f64, sine: f64) {
        for k in 0..self.x.len() {
            self.x[k] = to_x + (self.own_x[k] * cosine - self.own_y[k] * sine);
            self.y[k] = to_y + (self.own_x[k] * sine + self.own_y[k] * cosine);
            self.is_moving = self.is_moving || self.x[k] != self.last_x[k] || self.y[k] != self.last_y[k];
            self.include(k);
        }
    }

    /// Ends its move. A world calls this after each step. Call it straight after `move_to` to make the move a jump.
    pub fn stop(&mut self) {
        (self.left, self.right, self.top, self.bottom) = (self.x[0], self.x[0], self.y[0], self.y[0]);
        self.is_moving = false;
        for k in 0..self.x.len() {
            (self.last_x[k], self.last_y[k]) = (self.x[k], self.y[k]);
            self.include(k);
        }
    }

    /// A corner's x, a share of the way through the step.
    pub fn x_at(&self, corner: Index, share: f64) -> f64 {
        self.last_x[corner] + (self.x[corner] - self.last_x[corner]) * share
    }

    pub fn y_at(&self, corner: Index, share: f64) -> f64 {
        self.last_y[corner] + (self.y[corner] - self.last_y[corner]) * share
    }

    /// The other end of the edge that starts at a corner. The last edge of an open line is a point.
    pub fn after(&self, corner: Index) -> Index {
        if corner + 1 < self.x.len() {
            return corner + 1;
        }
        if self.is_closed { 0 } else { corner }
    }

    /// Whether a point is inside the polygon: a ray from there crosses an odd number of edges.
    pub fn encloses(&self, px: f64, py: f64, share: f64) -> bool {
        let mut is_inside = false;
        let (mut ax, mut ay) = (self.x_at(self.x.len() - 1, share), self.y_at(self.x.len() - 1, share));
        for k in 0..self.x.len() {
            let bx = self.last_x[k] + (self.x[k] - self.last_x[k]) * share;
            let by = self.last_y[k] + (self.y[k] - self.last_y[k]) * share;
            if (ay > py) != (by > py) && px < ax + (bx - ax) * (py - ay) / (by - ay) {
                is_inside = !is_inside;
            }
            (ax, ay) = (bx, by);
        }
        is_inside && self.is_closed
    }

    fn include(&mut self, k: Index) {
        self.left = self.left.min(self.x[k] - self.radius);
        self.top = self.top.min(self.y[k] - self.radius);
        self.right = self.right.max(self.x[k] + self.radius);
        self.bottom = self.bottom.max(self.y[k] + self.radius);
    }
}
