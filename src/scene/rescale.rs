//! Changes a preset's units of length and time, so that it makes the same motion at another size and pace.
//!
//! Masses, metres and angles stay as they are, and each number is multiplied as its unit says. Nothing can be
//! forgotten: a parameter brings its unit from the table, and every part of the scene is taken apart with no `..`, so
//! a new field does not compile until it is listed here.

use std::sync::Arc;

use super::validate::{number, require};
use super::{Action, Anchor, Attachment, Backdrop, Driver, End, Invalid, Motion, Obstacle, Player, Preset, RigidBody};
use super::{LevelFile, Recording, Rope, Scene, Shape, Sprite, Take, Variant, Walls, Weight, Zone};
use crate::math::{Area, Vec2};
use crate::params::{PARAMS, Param, Powers, tidy};

const FACTOR: std::ops::RangeInclusive<f64> = 1e-6..=1e6;

const LENGTH: Powers = Powers { pixels: 1, seconds: 0 };
const SPEED: Powers = Powers { pixels: 1, seconds: -1 };
const ACCELERATION: Powers = Powers { pixels: 1, seconds: -2 };
const TIME: Powers = Powers { pixels: 0, seconds: 1 };
/// Also drag in kg/s, and damping in N·m·s.
const RATE: Powers = Powers { pixels: 0, seconds: -1 };
const FORCE: Powers = Powers { pixels: 0, seconds: -2 };

impl Preset {
    /// The same motion, `size` times as large and `time` times as slow.
    ///
    /// `pixels_per_metre` follows the size, and `step_hz` the pace. It fails if a value would leave its range.
    ///
    /// ```
    /// let small = ropelab::Preset::default().rescaled(0.25, 0.5)?;
    /// assert_eq!((small.physics.spring_equilibrium, small.physics.gravity), (5.0, 981.0));
    /// # Ok::<(), ropelab::Invalid>(())
    /// ```
    pub fn rescaled(&self, size: f64, time: f64) -> Result<Self, Invalid> {
        number("size", size, FACTOR).and(number("time", time, FACTOR))?;
        self.validate()?;
        let mut preset = self.clone();
        if let Some(player) = preset.scene.player.as_mut().filter(|_| time != 1.0) {
            player.climb_acceleration.get_or_insert(Player::USUAL_CLIMB_ACCELERATION * self.physics.pixels_per_metre);
        }
        let convert = |number: f64, Powers { pixels, seconds }| {
            let times = |number: f64, factor: f64, power: i32| {
                let factor = (0..power.abs()).fold(1.0, |product, _| product * factor);
                if power < 0 { number / factor } else { number * factor }
            };
            if number == 0.0 { number } else { tidy(times(times(number, size, pixels), time, seconds)) }
        };
        Conversion::new(&convert, time, |_| true).preset(&mut preset);
        preset.validate().map(|()| preset).map_err(|mut fault| {
            fault.cause = format!("at that size and pace, it {}", fault.cause.trim_start_matches("it "));
            fault
        })
    }

    /// The `time` for [`Preset::rescaled`] that gives this gravity, in px/s², at that `size`.
    pub fn time_for_gravity(&self, size: f64, gravity: f64) -> Result<f64, Invalid> {
        let own = self.physics.gravity;
        require(own != 0.0, "physics.gravity", || "is 0, which no pace can change".into())?;
        require(gravity / own > 0.0 && gravity.is_finite(), "gravity", || {
            format!("is {gravity}, but must be {} 0, as the preset's is", if own > 0.0 { "above" } else { "below" })
        })?;
        Ok((size * own / gravity).sqrt())
    }

    /// The same preset at one pixel to the metre, for a game that works in metres. A world that is made from it, or
    /// retuned with it, takes and gives metres, and moves as the original does but for rounding.
    #[must_use]
    pub fn in_metres(&self) -> Self {
        let (mut preset, scale) = (self.clone(), self.physics.pixels_per_metre);
        preset.scale_lengths(|pixels| pixels / scale);
        let scales = preset.variants.iter_mut().filter_map(|variant| variant.physics.pixels_per_metre.as_mut());
        scales.chain([&mut preset.physics.pixels_per_metre]).for_each(|own| *own /= scale);
        preset
    }

    /// Converts every length, speed and acceleration. `pixels_per_metre` stays as it is.
    pub(crate) fn scale_lengths(&mut self, convert: impl Fn(f64) -> f64) {
        let convert = |number, powers: Powers| if powers.pixels == 1 { convert(number) } else { number };
        Conversion::new(&convert, 1.0, |param| param.key != "pixels_per_metre").preset(self);
    }
}

impl Action {
    /// Its points and velocities.
    #[cfg(feature = "export")]
    pub(crate) fn vectors_mut(&mut self) -> Vec<&mut Vec2> {
        match self {
            Self::Point { to: vector, .. }
            | Self::GrabBody { at: vector, .. }
            | Self::Pluck { velocity: vector, .. } => vec![vector],
            Self::Release { velocity } => velocity.iter_mut().collect(),
            Self::Cut { from, to } => vec![from, to],
            Self::Grab { .. }
            | Self::GrabWeight { .. }
            | Self::CutAttachment { .. }
            | Self::Press
            | Self::Reel { .. }
            | Self::Tie { .. }
            | Self::DropWeights
            | Self::HoldRope
            | Self::RideRope
            | Self::LetGo
            | Self::Dash
            | Self::Keys(_) => Vec::new(),
        }
    }
}

/// Goes through every number of a preset that has pixels or seconds in its unit.
struct Conversion<'a> {
    convert: &'a dyn Fn(f64, Powers) -> f64,
    /// How many times as slow.
    time: f64,
    /// The unit of each row of the parameter table, if it is to be converted.
    units: Vec<Option<Powers>>,
}

impl<'a> Conversion<'a> {
    fn new(convert: &'a dyn Fn(f64, Powers) -> f64, time: f64, includes: impl Fn(&Param) -> bool) -> Self {
        let units = PARAMS.iter().map(|param| Powers::of(param.unit).filter(|_| includes(param)));
        Self { convert, time, units: units.map(|unit| unit.filter(|&unit| unit != Powers::default())).collect() }
    }

    fn numbers<'n>(&self, unit: Powers, numbers: impl IntoIterator<Item = &'n mut f64>) {
        numbers.into_iter().for_each(|number| *number = (self.convert)(*number, unit));
    }

    fn vectors<'v>(&self, unit: Powers, vectors: impl IntoIterator<Item = &'v mut Vec2>) {
        self.numbers(unit, vectors.into_iter().flat_map(|Vec2 { x, y }| [x, y]));
    }

    fn area(&self, Area { min, max }: &mut Area) {
        self.vectors(LENGTH, [min, max]);
    }

    /// `numbers` are in the order of the parameter table.
    fn parameters<'n>(&self, numbers: impl IntoIterator<Item = Option<&'n mut f64>>) {
        for (number, unit) in numbers.into_iter().zip(&self.units) {
            unit.iter().zip(number).for_each(|(&unit, number)| self.numbers(unit, [number]));
        }
    }

    fn preset(&self, preset: &mut Preset) {
        let Preset { physics, scene, take, variants, version: _, name: _, description: _, look: _, tuning_name: _ } =
            preset;
        self.parameters(physics.numbers_mut());
        for Variant { physics, ropes, name: _ } in variants {
            self.parameters(physics.numbers_mut());
            ropes.iter_mut().flat_map(|rope| &mut rope.physics).for_each(|own| self.parameters(own.numbers_mut()));
        }
        self.scene(scene);
        if let Some(Take { seconds, actions }) = take {
            self.numbers(TIME, [seconds]);
            for (time, action) in actions {
                self.numbers(TIME, [time]);
                self.action(action);
            }
        }
    }

    fn action(&self, action: &mut Action) {
        match action {
            Action::Point { to, seconds } => {
                self.vectors(LENGTH, [to]);
                self.numbers(TIME, [seconds]);
            }
            Action::GrabBody { at, body: _ } => self.vectors(LENGTH, [at]),
            Action::Cut { from, to } => self.vectors(LENGTH, [from, to]),
            Action::Pluck { velocity, rope: _, along: _ } => self.vectors(SPEED, [velocity]),
            Action::Release { velocity } => self.vectors(SPEED, velocity),
            Action::Reel { speed, rope: _ } => self.numbers(SPEED, [speed]),
            Action::Grab { rope: _, along: _ } | Action::Tie { rope: _, tied: _ } | Action::Keys(_) => {}
            Action::GrabWeight { weight: _ } | Action::CutAttachment { attachment: _ } | Action::DropWeights => {}
            Action::Press | Action::HoldRope | Action::RideRope | Action::LetGo | Action::Dash => {}
        }
    }

    fn scene(&self, scene: &mut Scene) {
        let Scene {
            walls,
            ropes,
            anchors,
            weights,
            obstacles,
            bodies,
            attachments,
            zones,
            player,
            watch: _,
            view,
            backdrop,
            level,
            grid,
            recording,
        } = scene;
        let Walls { left, right, floor, ceiling } = walls;
        self.numbers(LENGTH, [left, right, floor, ceiling].into_iter().flatten());
        for Rope { path, velocity, physics, driver, nodes: _, spacing: _, breaks: _, rest: _, look: _, colour: _ } in
            ropes
        {
            self.vectors(LENGTH, path);
            self.vectors(SPEED, [velocity]);
            self.parameters(physics.numbers_mut());
            self.driver(driver);
        }
        // The points on a sprite are in its own pixels, which its `scale` converts.
        for Anchor { at, driver, holds: _, clamps: _, angle: _, mirrored: _, on_sprite: _ } in anchors {
            self.vectors(LENGTH, [at]);
            self.driver(driver);
        }
        for Weight { radius, at, velocity, drag, mass: _, holds: _, gravity_scale: _, relative_density: _ } in weights {
            self.numbers(LENGTH, [radius]);
            self.vectors(LENGTH, at);
            self.vectors(SPEED, [velocity]);
            self.numbers(RATE, [drag]);
        }
        for Obstacle { shape, at, driver, angle: _, soft: _, preview_only: _, imported: _ } in obstacles {
            self.shape(shape, at);
            self.driver(driver);
        }
        for RigidBody { shape, at, velocity, spin, drag, mass: _, angle: _, gravity_scale: _, relative_density: _ } in
            bodies
        {
            self.shape(shape, at);
            self.vectors(SPEED, [velocity]);
            self.numbers(RATE, [spin, drag]);
        }
        for Attachment { a, b, break_force, damping, friction: _, limits: _ } in attachments {
            self.vectors(LENGTH, [a, b].into_iter().filter_map(End::point_mut));
            self.numbers(FORCE, break_force);
            self.numbers(RATE, [damping]);
        }
        for Zone { shape, at, drag, flow, angle: _, density: _ } in zones {
            self.shape(shape, at);
            self.numbers(RATE, [drag]);
            self.vectors(SPEED, [flow]);
        }
        player.iter_mut().for_each(|player| self.player(player));
        if let Some(Backdrop { at, scale, path: _ }) = backdrop {
            self.vectors(LENGTH, [at]);
            self.numbers(LENGTH, [scale]);
        }
        if let Some(LevelFile { at, scale, path: _, room: _, layers: _, files: _ }) = level {
            self.vectors(LENGTH, [at]);
            self.numbers(LENGTH, [scale]);
        }
        self.numbers(LENGTH, grid);
        if let Some(Recording { points, name: _, aligns: _ }) = recording {
            for (time, at) in Arc::make_mut(points) {
                self.numbers(TIME, [time]);
                self.vectors(LENGTH, [at]);
            }
        }
        view.iter_mut().for_each(|view| self.area(view));
    }

    fn player(&self, player: &mut Player) {
        let Player {
            at,
            size,
            speed,
            jump,
            dash,
            dash_seconds,
            run_up_seconds,
            climb_acceleration,
            drag,
            sprite,
            mass: _,
            holds: _,
            on_rope: _,
            relative_density: _,
        } = player;
        self.vectors(LENGTH, [at, size]);
        self.numbers(SPEED, [speed, jump].into_iter().chain(dash));
        self.numbers(TIME, [dash_seconds, run_up_seconds]);
        self.numbers(ACCELERATION, climb_acceleration);
        self.numbers(RATE, [drag]);
        if let Some(Sprite {
            scale,
            frame_seconds,
            path: _,
            frame_size: _,
            animations: _,
            feet: _,
            drawn_facing_left: _,
        }) = sprite
        {
            self.numbers(LENGTH, [scale]);
            self.numbers(TIME, frame_seconds);
        }
    }

    fn shape(&self, shape: &mut Shape, at: &mut Vec2) {
        self.vectors(LENGTH, [at]);
        match shape {
            Shape::Circle { radius } => self.numbers(LENGTH, [radius]),
            Shape::Rect { size } => self.vectors(LENGTH, [size]),
            Shape::Polygon { points } | Shape::Polyline { points } => self.vectors(LENGTH, points),
            Shape::Capsule { radius, length } => self.numbers(LENGTH, [radius, length]),
        }
    }

    fn driver(&self, driver: &mut Option<Driver>) {
        driver.iter_mut().for_each(|Driver(motion)| self.motion(motion));
    }

    fn motion(&self, motion: &mut Motion) {
        match motion {
            Motion::Path { keys } => {
                for (time, at) in keys {
                    self.numbers(TIME, [time]);
                    self.vectors(LENGTH, [at]);
                }
            }
            Motion::Approach { speed } => self.numbers(SPEED, [speed]),
            // The share is that of a fixed time, so what is left of the gap compounds.
            Motion::Ease { share } if self.time != 1.0 => *share = 1.0 - libm::pow(1.0 - *share, 1.0 / self.time),
            Motion::Velocity { velocity } => self.vectors(SPEED, [velocity]),
            Motion::Spin { rate } | Motion::Friction { rate } => self.numbers(RATE, [rate]),
            Motion::Jump { every, area, seed: _ } => {
                self.numbers(TIME, [every]);
                self.area(area);
            }
            Motion::Walk { speed, every, seed: _ } => {
                self.numbers(SPEED, [speed]);
                self.numbers(TIME, [every]);
            }
            Motion::Edges { area, rule: _ } => self.area(area),
            Motion::Gravity { acceleration } => self.vectors(ACCELERATION, [acceleration]),
            Motion::Kick { speed, radius, seed: _ } => {
                self.numbers(SPEED, [speed]);
                self.numbers(LENGTH, [radius]);
            }
            Motion::Swing { centre, pull, friction, dead_zone } => {
                self.vectors(LENGTH, [centre]);
                self.numbers(ACCELERATION, [pull]);
                self.numbers(RATE, [friction]);
                self.numbers(LENGTH, [dead_zone]);
            }
            Motion::Sine { amplitude, period, phase: _ } => {
                self.vectors(LENGTH, [amplitude]);
                self.numbers(TIME, [period]);
            }
            Motion::All(parts) => parts.iter_mut().for_each(|part| self.motion(part)),
            Motion::Pointer | Motion::Face | Motion::Ease { share: _ } => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::Kind;

    /// A preset with one parameter at a value, in its own tuning, on its rope if it may be, and in a variant.
    fn with_everywhere(param: &Param, value: f64) -> Preset {
        let mut preset = Preset::default();
        preset.physics.set(param.key, value).unwrap();
        preset.scene.ropes[0].physics.set(param.key, value).ok();
        preset.variants.push(Variant::between("Same", &Preset::default(), &preset));
        preset
    }

    fn assert_everywhere(preset: &Preset, param: &Param, expected: f64) {
        let variant = &preset.variants[0];
        let on_ropes = [Some(preset.scene.ropes[0].physics), variant.ropes.first().and_then(|rope| rope.physics)];
        assert_eq!(preset.physics.get(param.key), Ok(expected.into()), "{}", param.key);
        assert_eq!(variant.physics.get(param.key), Some(expected.into()), "{}", param.key);
        if param.is_material() {
            for own in on_ropes {
                assert_eq!(own.unwrap().get(param.key), Ok(Some(expected.into())), "{}", param.key);
            }
        }
    }

    fn numeric() -> impl Iterator<Item = (&'static Param, f64)> {
        let params = PARAMS.iter().filter(|param| matches!(param.kind, Kind::Number | Kind::Limit));
        params.map(|param| (param, param.valid.end().min(64.0) / 4.0 * if param.key == "step_hz" { 8.0 } else { 1.0 }))
    }

    #[test]
    fn exactly_the_parameters_in_pixels_change_with_the_unit_of_length() {
        for (param, value) in numeric() {
            let mut preset = with_everywhere(param, value);
            preset.scale_lengths(|length| length / 2.0);
            assert_everywhere(&preset, param, if param.is_length() { value / 2.0 } else { value });
        }
    }

    #[test]
    fn every_parameter_is_rescaled_as_its_unit_says() {
        for (param, value) in numeric() {
            // For a size of 3 and a time of 2.
            let factor = match param.unit {
                "" | "%" | "°" | "kg" => 1.0,
                "px" | "px/m" => 3.0,
                "px/s" => 1.5,
                "px/s²" => 0.75,
                "s" => 2.0,
                "1/s" | "kg/s" => 0.5,
                "N" | "N/m" | "N·m/rad" => 0.25,
                new => panic!("{} has the new unit {new}: add its factor here", param.key),
            };
            assert_everywhere(&with_everywhere(param, value).rescaled(3.0, 2.0).unwrap(), param, value * factor);
        }
    }
}
