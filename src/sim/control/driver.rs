//! Runs a [`Driver`].

use std::sync::Arc;

use crate::math::{Area, Vec2};
use crate::scene::{self, EdgeRule, MAX_COORDINATE, Motion, interpolate};
use crate::sim::saved::Driver;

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

impl Driver {
    pub fn new(listed: &scene::Driver, at: Vec2, angle: f64, time: f64) -> Self {
        let (sine_offset, velocity) = (Vec2::ZERO, Vec2::ZERO);
        let driver = Arc::new(listed.clone());
        let mut state = Self { driver, position: at, sine_offset, velocity, angle, kicks_touched: 0, kick_count: 0 };
        listed.0.for_each_part(&mut |part| match part {
            Motion::Velocity { velocity } => state.velocity += *velocity,
            Motion::Path { keys } => state.position = interpolate(keys, time),
            _ => state.sine_offset += part.wave(time),
        });
        state
    }

    pub fn is_valid(&self) -> bool {
        self.driver.validate().is_ok() && self.kick_count < u64::MAX / 2
    }

    /// Whether it mirrors its anchor by the way that it goes.
    pub fn faces(&self) -> bool {
        let mut faces = false;
        self.driver.0.for_each_part(&mut |part| faces |= *part == Motion::Face);
        faces
    }

    pub fn at(&self) -> Vec2 {
        self.position + self.sine_offset
    }

    /// Forces change the velocity, the velocity moves the position, steering parts move it on, and edges come last.
    /// Returns whether the step was a jump, which sweeps through nothing.
    pub fn step(&mut self, tick: Tick) -> bool {
        let (motion, mut index, mut jumped) = (&Arc::clone(&self.driver).0, 0, false);
        self.sine_offset = Vec2::ZERO;
        motion.for_each_part(&mut |part| {
            self.launch(part, index, tick);
            index += 1;
        });
        let velocity_before = self.velocity;
        motion.for_each_part(&mut |part| self.accelerate(part, tick.seconds));
        self.position += velocity_before.lerp(self.velocity, 0.5) * tick.seconds;
        motion.for_each_part(&mut |part| self.steer(part, tick, &mut jumped));
        motion.for_each_part(&mut |part| self.confine(part, &mut jumped));
        let limit = |x: f64| x.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        self.position = Vec2::new(limit(self.position.x), limit(self.position.y));
        jumped
    }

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
                let inside = tick.pointer.is_some_and(|pointer| pointer.distance(self.position) <= radius);
                if inside && self.kicks_touched & bit == 0 {
                    self.velocity += Vec2::from_degrees(360.0 * random(seed, self.kick_count)) * speed;
                    self.kick_count += 1;
                }
                self.kicks_touched = if inside { self.kicks_touched | bit } else { self.kicks_touched & !bit };
            }
            _ => {}
        }
    }

    fn accelerate(&mut self, part: &Motion, seconds: f64) {
        match *part {
            Motion::Gravity { acceleration } => self.velocity += acceleration * seconds,
            Motion::Friction { rate } => self.velocity = self.velocity * libm::exp(-rate * seconds),
            Motion::Swing { centre, pull, friction, dead_zone } => {
                let room = dead_zone - self.position.distance(centre);
                if room > 0.0 && self.velocity.dot(self.velocity) <= 2.0 * pull * room {
                    self.velocity = Vec2::ZERO;
                    return;
                }
                // The pull turns round at the centre, so average it over the step.
                let ahead = self.position + self.velocity * seconds;
                let span = self.position.distance(centre) + ahead.distance(centre);
                let heading = (centre * 2.0 - self.position - ahead) / span.max(1e-12);
                self.velocity = (self.velocity + heading * (pull * seconds)) * libm::exp(-friction * seconds);
            }
            _ => {}
        }
    }

    fn steer(&mut self, part: &Motion, tick: Tick, jumped: &mut bool) {
        let end = tick.time + tick.seconds;
        let pointer = tick.pointer.unwrap_or(self.position);
        match *part {
            Motion::Path { ref keys } => self.position = interpolate(keys, end),
            Motion::Pointer => self.position = pointer,
            Motion::Approach { speed } => {
                let (reach, distance) = (speed * tick.seconds, self.position.distance(pointer));
                self.position = if distance <= reach { pointer } else { self.position.lerp(pointer, reach / distance) };
            }
            Motion::Ease { share } => {
                self.position = self.position.lerp(pointer, 1.0 - libm::pow(1.0 - share, tick.seconds * EASE_HZ));
            }
            Motion::Spin { rate } => self.angle = (self.angle + rate * tick.seconds) % 360.0,
            Motion::Jump { every, area: Area { min, max }, seed } if beat(end, every) != beat(tick.time, every) => {
                let [x, y] = [0, 1].map(|axis| random(seed, 2 * beat(end, every) + axis));
                self.position = Vec2::new(min.x + (max.x - min.x) * x, min.y + (max.y - min.y) * y);
                *jumped = true;
            }
            _ => self.sine_offset += part.wave(end),
        }
    }

    fn confine(&mut self, part: &Motion, jumped: &mut bool) {
        let Motion::Edges { area: Area { min, max }, rule } = *part else { return };
        let axes = [
            (&mut self.position.x, &mut self.velocity.x, min.x, max.x),
            (&mut self.position.y, &mut self.velocity.y, min.y, max.y),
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
                    *jumped = true;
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
