//! Takes a walking player over low steps.
//!
//! The player hops, just high enough and just in time to reach the step's top at full speed. A hop is only a velocity, so the
//! solver still keeps the box out of every rope and roof.

use crate::math::Vec2;
use crate::sim::dynamics::Node;
use crate::sim::space::{Ground, Space};
use crate::sim::tolerance::{CONTACT_ERROR, Scale};

/// The highest step, as a share of the player's height.
const MAX_STEP: f64 = 0.2;
/// A hop clears its step by this share of the highest.
const CLEARANCE: f64 = 0.1;
/// The steepest slope that the player walks up, as rise over run. It hops on to anything steeper, if that is low.
const EASY_SLOPE: f64 = 1.2;
/// The ground ahead is searched in this many stretches.
const STRETCHES: u32 = 16;

pub struct Footing {
    ground: Ground,
    max_step: f64,
    /// The run over which a slope is measured.
    run: f64,
    /// The player's forward speed, gravity's acceleration, and the length of a step in time.
    speed: f64,
    gravity: f64,
    seconds: f64,
}

impl Footing {
    /// For a box that walks toward +x if `way` is 1, and toward −x if it is −1. It has none without gravity.
    pub fn new(space: &Space, centre: Node, size: Vec2, way: f64) -> Option<Self> {
        let gravity = Some(space.gravity().y * space.level.down).filter(|&gravity| gravity > 0.0 && way != 0.0)?;
        let (max_step, speed, seconds) = (MAX_STEP * size.y, (centre.velocity.x * way).max(0.0), space.step_seconds());
        let reach = Vec2::new(speed * (2.0 * (max_step / gravity).sqrt() + 3.0 * seconds) + 2.0 * max_step, max_step);
        let (ground, run) =
            (space.ground_near(centre.at, size, way, reach), Scale::of(&space.physics).px(CONTACT_ERROR));
        Some(Self { ground, max_step, run, speed, gravity, seconds })
    }

    /// Whether there is ground to walk on within a step's height below. So it keeps its stride in a hop.
    pub fn is_near_ground(&self) -> bool {
        // Over a round edge it strides on wherever it has room. Pressing against the edge would spoil the hop.
        let has_room = || self.ground.height(self.speed * self.seconds + 10.0 * self.run) < 0.0;
        self.ground.height(0.0) > -self.max_step
            && (self.is_walkable(0.0) || (has_room() && self.tread_after(0.0).is_some()))
    }

    /// The upward speed that takes it on to the next step, if it is time to leave the ground.
    pub fn hop_speed(&self) -> Option<f64> {
        let edge = self.next_edge(self.take_off_distance(self.max_step))?;
        let height = self.tread_after(edge)?;
        (edge <= self.take_off_distance(height)).then(|| self.speed_to_clear(height))
    }

    /// The height of the first place to stand beyond an edge, unless that is too high. A round edge is too steep until
    /// some way in.
    fn tread_after(&self, edge: f64) -> Option<f64> {
        let mut places = (1..=STRETCHES).map(|i| edge + self.max_step * f64::from(i) / f64::from(STRETCHES));
        Some(self.ground.height(places.find(|&ahead| self.is_walkable(ahead))?)).filter(|&it| it <= self.max_step)
    }

    fn is_walkable(&self, ahead: f64) -> bool {
        self.ground.height(ahead + self.run) - self.ground.height(ahead) <= EASY_SLOPE * self.run
    }

    /// The second term is what the integrator loses in the step after a sudden change.
    fn speed_to_clear(&self, height: f64) -> f64 {
        (2.0 * self.gravity * (height.max(0.0) + CLEARANCE * self.max_step)).sqrt() + self.gravity * self.seconds
    }

    /// The distance from take-off to the top of a hop.
    fn take_off_distance(&self, height: f64) -> f64 {
        self.speed * self.speed_to_clear(height) / self.gravity + CLEARANCE * self.max_step
    }

    /// How far ahead the ground first rises above the sole more steeply than it can walk.
    fn next_edge(&self, within: f64) -> Option<f64> {
        let height = |ahead: f64| self.ground.height(ahead).clamp(0.0, 2.0 * self.max_step);
        // The search starts a little way back, since a box that is pressed against an edge overlaps it by a hair.
        let place = |i: u32| within * f64::from(i) / f64::from(STRETCHES) - 10.0 * self.run;
        (0..=STRETCHES).find_map(|i| {
            let mut ends = [place(i), place(i + 1)].map(|ahead| (ahead, height(ahead)));
            // Bisection keeps the half that rises more, for as long as that rise is more than a contact's error.
            while ends[1].1 - ends[0].1 > self.run {
                let [(near, low), (far, high)] = ends;
                let middle = 0.5 * (near + far);
                if EASY_SLOPE * (far - near) <= self.run || middle <= near || middle >= far {
                    return Some(far);
                }
                let level = height(middle);
                ends[usize::from(level - low >= high - level)] = (middle, level);
            }
            None
        })
    }
}
