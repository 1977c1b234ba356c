//! The numbers that a preset gives a rope.

/// A place in a list. Lua counts these from 1.
pub type Index = usize;

/// Adding this and taking it away again rounds a number to a whole one.
const ROUNDER: f64 = 6e15;

/// The keys of a preset's physics, in the same units. A limit of 0 means none.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "export", derive(serde::Serialize))]
pub struct Tuning {
    pub node_mass: f64,
    pub air_friction: f64,
    pub spring_equilibrium: f64,
    pub stiffness: f64,
    pub spring_damping: f64,
    pub tear_distance: f64,
    pub tear_force: f64,
    pub min_length: f64,
    pub max_length: f64,
    pub bend_stiffness: f64,
    pub shape_hz: f64,
    pub shape_damping: f64,
    pub inherit_motion: f64,
    pub teleport_distance: f64,
    pub radius: f64,
    pub bounce_percent: f64,
    pub surface_friction: f64,
    pub gravity: f64,
    pub gravity_scale: f64,
    pub wind: f64,
    pub gust: f64,
    pub gust_seconds: f64,
    pub gust_size: f64,
    pub pixels_per_metre: f64,
    pub substeps: usize,
    pub nodes_collide: bool,
    pub links_collide: bool,
    /// Links go slack, and never push.
    pub is_elastic: bool,
    /// It rests in the shape and at the length that it starts with, and not straight.
    pub rests_as_drawn: bool,
    /// Each curve is a flat list: along, factor, along, factor.
    pub node_mass_curve: Vec<f64>,
    pub radius_curve: Vec<f64>,
    pub air_friction_curve: Vec<f64>,
    pub bend_stiffness_curve: Vec<f64>,
    pub shape_hz_curve: Vec<f64>,
}

impl Tuning {
    pub fn new() -> Self {
        Self {
            node_mass: 0.05,
            air_friction: 0.02,
            spring_equilibrium: 20.0,
            stiffness: 10000.0,
            shape_damping: 0.3,
            radius: 2.0,
            bounce_percent: 50.0,
            nodes_collide: true,
            links_collide: true,
            substeps: 1,
            gravity: 981.0,
            gravity_scale: 1.0,
            gust_seconds: 2.0,
            gust_size: 300.0,
            pixels_per_metre: 100.0,
            ..Self::default()
        }
    }

    /// A curve's factor, from 0 `along` at the first node to 1 at the last. With no points it is 1.
    #[allow(clippy::ptr_arg, reason = "C# tells a list from an array")]
    pub fn factor(&self, curve: &Vec<f64>, along: f64) -> f64 {
        let (mut value, mut k) = (if curve.is_empty() { 1.0 } else { curve[1] }, 2);
        while k < curve.len() && along > curve[k - 2] {
            let share = (along - curve[k - 2]) / (curve[k] - curve[k - 2]).max(1e-12);
            (value, k) = (value + (curve[k + 1] - value) * share.min(1.0), k + 2);
        }
        value
    }

    /// A node's own mass.
    pub fn mass_at(&self, along: f64) -> f64 {
        self.node_mass * self.factor(&self.node_mass_curve, along).max(0.001)
    }

    /// The speed of the air at a place and a time.
    pub fn wind_at(&self, x: f64, y: f64, time: f64) -> f64 {
        let (u, v) = ((if self.wind < 0.0 { -x } else { x }) / self.gust_size, y / self.gust_size);
        self.wind + self.gust * Self::gust_at(u, v, time / self.gust_seconds)
    }

    /// The mean of three waves that travel downwind. Their lengths have no common measure, so it does not repeat.
    #[inline]
    pub(crate) fn gust_at(u: f64, v: f64, age: f64) -> f64 {
        let sum = Self::wave(u + 0.13 * v - age) + Self::wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37);
        (sum + Self::wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) * (1.0 / 3.0)
    }

    /// Nearly a sine, with a period of 1. A real sine would differ from one platform to the next.
    #[inline]
    fn wave(cycles: f64) -> f64 {
        let part = cycles - (cycles + ROUNDER - ROUNDER);
        8.0 * part * (1.0 - 2.0 * part.abs())
    }
}
