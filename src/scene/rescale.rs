//! Changes a preset's unit of length.

use super::{Action, Attachment, Driver, End, Motion, Preset, Scene, Shape};
use crate::math::{Area, Vec2};
use crate::params::{Overrides, Physics, PhysicsChanges};

impl Preset {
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
        Scale(&convert).preset(self);
    }
}

impl Action {
    /// Its points and velocities.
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
            | Self::Keys(_) => Vec::new(),
        }
    }
}

/// Changes the unit of every length, speed and acceleration.
struct Scale<'a>(&'a dyn Fn(f64) -> f64);

impl Scale<'_> {
    fn numbers<'n>(&self, numbers: impl IntoIterator<Item = &'n mut f64>) {
        numbers.into_iter().for_each(|number| *number = self.0(*number));
    }

    fn vectors<'v>(&self, vectors: impl IntoIterator<Item = &'v mut Vec2>) {
        self.numbers(vectors.into_iter().flat_map(|Vec2 { x, y }| [x, y]));
    }

    fn area(&self, Area { min, max }: &mut Area) {
        self.vectors([min, max]);
    }

    fn preset(&self, Preset { physics, scene, take, variants, .. }: &mut Preset) {
        let Physics { spring_equilibrium, tear_distance, radius, follow_distance, gravity, wind, .. } = physics;
        self.numbers([spring_equilibrium, radius, follow_distance, gravity, wind].into_iter().chain(tear_distance));
        let Physics { teleport_distance, min_length, max_length, gust, gust_size, .. } = physics;
        self.numbers([teleport_distance, min_length, max_length].into_iter().flatten().chain([gust, gust_size]));
        for variant in variants {
            let PhysicsChanges { spring_equilibrium, tear_distance, radius, follow_distance, gravity, wind, .. } =
                &mut variant.physics;
            self.numbers([spring_equilibrium, radius, follow_distance, gravity, wind].into_iter().flatten());
            self.numbers(tear_distance.iter_mut().flatten());
            let PhysicsChanges { teleport_distance, min_length, max_length, gust, gust_size, .. } =
                &mut variant.physics;
            self.numbers([teleport_distance, min_length, max_length].into_iter().flatten().flatten());
            self.numbers([gust, gust_size].into_iter().flatten());
            variant.ropes.iter_mut().flat_map(|rope| &mut rope.physics).for_each(|own| self.overrides(own));
        }
        self.scene(scene);
        for (_, action) in take.iter_mut().flat_map(|take| &mut take.actions) {
            if let Action::Reel { speed, .. } = action {
                self.numbers([speed]);
            }
            self.vectors(action.vectors_mut());
        }
    }

    fn overrides(&self, own: &mut Overrides) {
        self.numbers([&mut own.spring_equilibrium, &mut own.radius, &mut own.follow_distance].into_iter().flatten());
        let limits = [&mut own.tear_distance, &mut own.teleport_distance, &mut own.min_length, &mut own.max_length];
        self.numbers(limits.into_iter().flatten().flatten());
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
        self.numbers([&mut walls.left, &mut walls.right, &mut walls.floor, &mut walls.ceiling].into_iter().flatten());
        for rope in ropes {
            self.overrides(&mut rope.physics);
            self.vectors(rope.path.iter_mut().chain([&mut rope.velocity]));
            self.driver(&mut rope.driver);
        }
        for anchor in anchors {
            self.vectors([&mut anchor.at]);
            self.driver(&mut anchor.driver);
        }
        for weight in weights {
            self.numbers([&mut weight.radius]);
            self.vectors(weight.at.iter_mut().chain([&mut weight.velocity]));
        }
        for obstacle in obstacles {
            self.vectors([&mut obstacle.at]);
            self.driver(&mut obstacle.driver);
            self.shape(&mut obstacle.shape);
        }
        for body in bodies {
            self.vectors([&mut body.at, &mut body.velocity]);
            self.shape(&mut body.shape);
        }
        for zone in zones {
            self.vectors([&mut zone.at, &mut zone.flow]);
            self.shape(&mut zone.shape);
        }
        self.vectors(attachments.iter_mut().flat_map(Attachment::ends_mut).filter_map(End::point_mut));
        if let Some(player) = player {
            self.vectors([&mut player.at, &mut player.size]);
            self.numbers([&mut player.speed, &mut player.jump]);
        }
        if let Some(backdrop) = backdrop {
            self.vectors([&mut backdrop.at]);
            self.numbers([&mut backdrop.scale]);
        }
        if let Some(level) = level {
            self.vectors([&mut level.at]);
            self.numbers([&mut level.scale]);
        }
        self.numbers(grid);
        recording.iter_mut().for_each(|recording| recording.change_points(|at| self.vectors([at])));
        view.iter_mut().for_each(|view| self.area(view));
    }

    fn shape(&self, shape: &mut Shape) {
        match shape {
            Shape::Circle { radius } => self.numbers([radius]),
            Shape::Rect { size } => self.vectors([size]),
            Shape::Polygon { points } | Shape::Polyline { points } => self.vectors(points),
            Shape::Capsule { radius, length } => self.numbers([radius, length]),
        }
    }

    fn driver(&self, driver: &mut Option<Driver>) {
        driver.iter_mut().for_each(|Driver(motion)| self.motion(motion));
    }

    fn motion(&self, motion: &mut Motion) {
        match motion {
            Motion::Path { keys } => self.vectors(keys.iter_mut().map(|(_, at)| at)),
            Motion::Approach { speed } | Motion::Walk { speed, .. } => self.numbers([speed]),
            Motion::Velocity { velocity: vector }
            | Motion::Gravity { acceleration: vector }
            | Motion::Sine { amplitude: vector, .. } => self.vectors([vector]),
            Motion::Jump { area, .. } | Motion::Edges { area, .. } => self.area(area),
            Motion::Kick { speed, radius, .. } => self.numbers([speed, radius]),
            Motion::Swing { centre, pull, dead_zone, .. } => {
                self.vectors([centre]);
                self.numbers([pull, dead_zone]);
            }
            Motion::All(parts) => parts.iter_mut().for_each(|part| self.motion(part)),
            Motion::Pointer | Motion::Face | Motion::Ease { .. } | Motion::Spin { .. } | Motion::Friction { .. } => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::{Kind, PARAMS};

    #[test]
    fn exactly_the_parameters_in_pixels_are_scaled() {
        for param in PARAMS.iter().filter(|param| matches!(param.kind, Kind::Number | Kind::Limit)) {
            let value = param.valid.end().min(50.0);
            let mut preset = Preset::default();
            preset.physics.set(param.key, value).unwrap();
            let is_material = preset.scene.ropes[0].physics.set(param.key, value).is_ok();
            let variant = crate::scene::Variant::between("", &Preset::default(), &preset);
            preset.variants.push(variant);
            Scale(&|length| length / 2.0).preset(&mut preset);
            let expected = (if param.is_length() { value / 2.0 } else { value }).into();
            assert_eq!(preset.physics.get(param.key), Ok(expected), "{}", param.key);
            assert!(preset.variants[0].physics.get(param.key).is_none_or(|found| found == expected), "{}", param.key);
            if is_material {
                assert_eq!(preset.variants[0].ropes[0].physics, Some(preset.scene.ropes[0].physics));
                assert_eq!(preset.scene.ropes[0].physics.get(param.key), Ok(Some(expected)), "{}", param.key);
            }
        }
    }
}
