//! Runs a [`Driver`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::math::{Area, Vec2};
use crate::scene::{Driver, EdgeRule, MAX_COORDINATE, Motion, interpolate};

/// The rate at which an `Ease` share applies, so that it means the same at every step rate.
const EASE_HZ: f64 = 60.0;

/// One step, as a driver sees it.
#[derive(Clone, Copy)]
pub struct Tick {
    /// When the step starts.
    pub time: f64,
    pub seconds: f64,
    pub pointer: Option<Vec2>,
}

/// A driver and how far it has got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DriverState {
    pub(super) driver: Arc<Driver>,
    pub(super) state: State,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct State {
    /// The position, before any `Sine` is added.
    pub(super) base: Vec2,
    pub(super) wave: Vec2,
    pub(super) velocity: Vec2,
    pub(super) angle: f64,
    pub(super) jumped: bool,
    /// One bit a part: the pointer was within that `Kick`'s radius.
    pub(super) pointer_inside: u64,
    pub(super) kicks: u64,
}

impl DriverState {
    pub fn new(driver: &Driver, at: Vec2, angle: f64, time: f64) -> Self {
        let mut state = State { base: at, angle, ..State::default() };
        driver.0.for_each_part(&mut |part| match part {
            Motion::Velocity { velocity } => state.velocity += *velocity,
            Motion::Path { keys } => state.base = interpolate(keys, time),
            _ => state.wave += part.wave(time),
        });
        Self { driver: Arc::new(driver.clone()), state }
    }

    pub fn is_valid(&self) -> bool {
        self.driver.validate().is_ok() && self.state.kicks < u64::MAX / 2
    }

    pub fn at(&self) -> Vec2 {
        self.state.base + self.state.wave
    }

    pub fn angle(&self) -> f64 {
        self.state.angle
    }

    /// Whether the latest step was a jump, which sweeps through nothing.
    pub fn jumped(&self) -> bool {
        self.state.jumped
    }

    pub fn shift(&mut self, offset: Vec2) {
        self.state.base += offset;
    }

    /// Forces change the velocity, the velocity moves it, steering parts move it on, and edges come last.
    pub fn step(&mut self, tick: Tick) {
        let (motion, state) = (&self.driver.0, &mut self.state);
        (state.jumped, state.wave) = (false, Vec2::ZERO);
        let mut index = 0;
        motion.for_each_part(&mut |part| {
            state.launch(part, index, tick);
            index += 1;
        });
        let velocity_before = state.velocity;
        motion.for_each_part(&mut |part| state.accelerate(part, tick.seconds));
        state.base += velocity_before.lerp(state.velocity, 0.5) * tick.seconds;
        motion.for_each_part(&mut |part| state.steer(part, tick));
        motion.for_each_part(&mut |part| state.confine(part));
        let limit = |x: f64| x.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        state.base = Vec2::new(limit(state.base.x), limit(state.base.y));
    }
}

impl State {
    /// Sudden changes of velocity.
    fn launch(&mut self, part: &Motion, index: u32, tick: Tick) {
        match *part {
            Motion::Walk { speed, every, seed } => {
                let turn = beat(tick.time, every);
                if tick.time == 0.0 || turn != beat(tick.time - tick.seconds, every) {
                    self.velocity = Vec2::from_degrees(360.0 * random(seed, turn)) * speed;
                }
            }
            Motion::Kick { speed, radius, seed } => {
                let bit = 1 << (index % u64::BITS);
                let inside = tick.pointer.is_some_and(|pointer| pointer.distance(self.base) <= radius);
                if inside && self.pointer_inside & bit == 0 {
                    self.velocity += Vec2::from_degrees(360.0 * random(seed, self.kicks)) * speed;
                    self.kicks += 1;
                }
                self.pointer_inside = if inside { self.pointer_inside | bit } else { self.pointer_inside & !bit };
            }
            _ => {}
        }
    }

    fn accelerate(&mut self, part: &Motion, seconds: f64) {
        match *part {
            Motion::Gravity { acceleration } => self.velocity += acceleration * seconds,
            Motion::Friction { rate } => self.velocity = self.velocity * libm::exp(-rate * seconds),
            Motion::Swing { centre, pull, friction, dead_zone } => {
                let room = dead_zone - self.base.distance(centre);
                if room > 0.0 && self.velocity.dot(self.velocity) <= 2.0 * pull * room {
                    self.velocity = Vec2::ZERO;
                    return;
                }
                // The pull turns round at the centre, so average it over the step.
                let ahead = self.base + self.velocity * seconds;
                let span = self.base.distance(centre) + ahead.distance(centre);
                let heading = (centre * 2.0 - self.base - ahead) / span.max(1e-12);
                self.velocity = (self.velocity + heading * (pull * seconds)) * libm::exp(-friction * seconds);
            }
            _ => {}
        }
    }

    fn steer(&mut self, part: &Motion, tick: Tick) {
        let end = tick.time + tick.seconds;
        let pointer = tick.pointer.unwrap_or(self.base);
        match *part {
            Motion::Path { ref keys } => self.base = interpolate(keys, end),
            Motion::Pointer => self.base = pointer,
            Motion::Approach { speed } => {
                let (reach, distance) = (speed * tick.seconds, self.base.distance(pointer));
                self.base = if distance <= reach { pointer } else { self.base.lerp(pointer, reach / distance) };
            }
            Motion::Ease { share } => {
                self.base = self.base.lerp(pointer, 1.0 - libm::pow(1.0 - share, tick.seconds * EASE_HZ));
            }
            Motion::Spin { rate } => self.angle = (self.angle + rate * tick.seconds) % 360.0,
            Motion::Jump { every, area: Area { min, max }, seed } if beat(end, every) != beat(tick.time, every) => {
                let [x, y] = [0, 1].map(|axis| random(seed, 2 * beat(end, every) + axis));
                self.base = Vec2::new(min.x + (max.x - min.x) * x, min.y + (max.y - min.y) * y);
                self.jumped = true;
            }
            _ => self.wave += part.wave(end),
        }
    }

    fn confine(&mut self, part: &Motion) {
        let Motion::Edges { area: Area { min, max }, rule } = *part else { return };
        let axes = [
            (&mut self.base.x, &mut self.velocity.x, min.x, max.x),
            (&mut self.base.y, &mut self.velocity.y, min.y, max.y),
        ];
        for (at, speed, low, high) in axes {
            let edge = at.max(low).min(high);
            let beyond = *at - edge;
            if beyond == 0.0 {
                continue;
            }
            *at = edge;
            match rule {
                EdgeRule::Wrap if high > low => {
                    *at = low + (edge + beyond - low).rem_euclid(high - low);
                    self.jumped = true;
                }
                _ if *speed * beyond <= 0.0 => {}
                EdgeRule::Bounce { loss_percent } => *speed *= loss_percent / 100.0 - 1.0,
                EdgeRule::Stop | EdgeRule::Wrap => *speed = 0.0,
            }
        }
    }
}

/// How many whole periods have passed, forgiving the rounding in a sum of steps.
fn beat(time: f64, every: f64) -> u64 {
    (time / every + 1e-9) as u64
}

/// The `count`th number, from 0 up to 1, of the SplitMix64 stream with this seed. Saved presets
/// depend on these exact numbers, which is why they do not come from a crate.
fn random(seed: u32, count: u64) -> f64 {
    let mut bits = (u64::from(seed) << 32).wrapping_add(count.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
}
