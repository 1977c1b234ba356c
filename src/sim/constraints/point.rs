//! A point that is fixed in a body that turns.

use super::matrix::Matrix;
use super::trial::{Trial, TrialNode};
use crate::math::{Vec2, Vector};
use crate::sim::collision::Term;
use crate::sim::dynamics::{Rigid, TURN};

#[derive(Clone, Copy, Debug)]
pub struct BodyPoint {
    /// The body's first node, numbered within the island.
    pub centre: usize,
    /// From the centre of mass, in the body's own axes.
    offset: Vec2,
    gyration: f64,
}

impl BodyPoint {
    /// `at` is in the frame of the body's shape.
    pub fn new(centre: usize, rigid: &Rigid, at: Vec2) -> Self {
        Self { centre, offset: at - rigid.centroid, gyration: rigid.gyration }
    }

    fn arm_at(self, turn: f64) -> Vec2 {
        self.offset.rotated(Vec2::from_radians(turn / self.gyration))
    }

    /// From the centre of mass to the point, at the trial's guess.
    pub fn arm(self, trial: &Trial) -> Vec2 {
        self.arm_at(trial.points[self.centre + TURN].at.x)
    }

    /// Where it is at the trial's guess. A solve moves it along a tangent, so a constraint must check this afterwards.
    pub fn at(self, trial: &Trial) -> Vec2 {
        trial.points[self.centre].at.plain() + self.arm(trial)
    }

    /// Where it is for another position of the body's nodes, such as `from` for the start of the substep.
    pub fn place(self, trial: &Trial, position: impl Fn(&TrialNode<f64>) -> Vector<f64>) -> Vec2 {
        position(&trial.points[self.centre]).plain() + self.arm_at(position(&trial.points[self.centre + TURN]).x)
    }

    /// Its Jacobian at the trial's guess.
    pub fn terms(self, trial: &Trial) -> [Term; 2] {
        let lever = self.arm(trial).perp() / self.gyration;
        [Term::shift(self.centre, 1.0, Term::WORLD), Term::turn(self.centre + TURN, lever, Term::WORLD)]
    }

    /// A force that pulls the point away from the centre resists turning, as tension stiffens a link sideways.
    /// Without this a light body between heavy loads would buzz.
    pub fn add_turning_stiffness(self, trial: &Trial, matrix: &mut Matrix, force: Vec2) {
        let stiffness = self.arm(trial).dot(force).max(0.0) / (self.gyration * self.gyration);
        matrix.rows[self.centre + TURN].diagonal.xx += stiffness;
    }
}
