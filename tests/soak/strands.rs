//! What strands, air and water add to a case: rest shapes, clamps, curves, limits, gusts, zones and soft obstacles.
//!
//! It has its own random numbers, so a change here leaves the other cases as they are.

use ropelab::{Collide, Curves, Obstacle, Preset, Rest, Shape, Vec2, World, Zone};

use crate::dice::Dice;

/// (key, its chance of being set, least, greatest)
const KEYS: [(&str, f64, f64, f64); 11] = [
    ("shape_hz", 0.6, 0.0, 30.0),
    ("shape_damping", 0.5, 0.0, 10.0),
    ("bend_stiffness", 0.3, 0.0, 100.0),
    ("max_bend_degrees", 0.2, 1.0, 180.0),
    ("inherit_motion", 0.3, 0.0, 1.0),
    ("gravity_scale", 0.3, -10.0, 10.0),
    ("relative_density", 0.5, 1e-3, 1e3),
    ("reel_force", 0.4, 0.1, 1e5),
    ("gust", 0.2, 0.0, 1e3),
    ("gust_seconds", 0.5, 0.01, 100.0),
    ("gust_size", 0.5, 1.0, 1e4),
];

pub struct Strands {
    dice: Dice,
}

impl Strands {
    /// Adds to a preset.
    pub fn new(mut dice: Dice, Preset { physics, scene, .. }: &mut Preset) -> Self {
        for (key, chance, low, high) in KEYS {
            if dice.chance(chance) {
                physics.set(key, dice.between(low, high)).unwrap();
            }
        }
        // A teleport takes a rope through whatever lies between.
        physics.teleport_distance = (physics.collide == Collide::Off).then(|| dice.length(1.0, 300.0));
        physics.min_length = dice.chance(0.2).then(|| dice.length(1.0, 200.0));
        physics.max_length = dice.chance(0.2).then(|| dice.length(200.0, 2000.0));
        for key in Curves::KEYS {
            let count = if dice.chance(0.3) { dice.rng.usize(1..5) } else { 0 };
            let mut points = Vec::from_iter((0..count).map(|_| (dice.rng.f64(), dice.between(0.01, 4.0))));
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            physics.curves.set(key, &points).unwrap();
        }
        for rope in scene.ropes.iter_mut().filter(|rope| rope.path.len() == 2) {
            if dice.chance(0.5) {
                let [from, to] = [rope.path[0], rope.path[1]];
                let mut curl = |share: f64| from.lerp(to, share) + dice.heading() * (0.3 * from.distance(to));
                (rope.path, rope.rest) = (vec![from, curl(0.3), curl(0.7), to], Rest::Drawn);
            }
        }
        scene.anchors.iter_mut().for_each(|anchor| anchor.clamps = dice.chance(0.5));
        for weight in &mut scene.weights {
            weight.relative_density = dice.between(1e-3, 1e3);
            weight.gravity_scale = if dice.chance(0.3) { dice.between(-10.0, 10.0) } else { 1.0 };
        }
        scene.bodies.iter_mut().for_each(|body| body.relative_density = dice.between(1e-3, 1e3));
        for hinge in scene.attachments.iter_mut().filter(|attachment| attachment.is_hinge()) {
            hinge.limits = dice.chance(0.6).then(|| (-dice.between(0.0, 200.0), dice.between(0.0, 200.0)));
            hinge.damping = dice.between(0.0, 1e3);
        }
        let mut strands = Self { dice };
        while strands.dice.chance(0.25) {
            scene.zones.push(strands.zone());
        }
        while strands.dice.chance(0.15) {
            let mut soft = Obstacle::new(strands.shape(), strands.dice.point(300.0));
            soft.soft = true;
            scene.obstacles.push(soft);
        }
        strands
    }

    fn shape(&mut self) -> Shape {
        let (long, thin) = (self.dice.side(1.0, 900.0), self.dice.side(0.5, 400.0));
        match self.dice.rng.u8(..4) {
            0 => Shape::Circle { radius: thin },
            1 => Shape::Capsule { radius: thin, length: long },
            2 => Shape::Rect { size: Vec2::new(long, thin) },
            _ => Shape::Polygon {
                points: [(-long, -thin), (0.0, 0.0), (long, -thin), (0.0, thin)].map(Vec2::from).to_vec(),
            },
        }
    }

    fn zone(&mut self) -> Zone {
        let mut zone = Zone::new(self.shape(), self.dice.point(300.0));
        (zone.angle, zone.flow) = (360.0 * self.dice.rng.f64(), self.dice.point(500.0));
        (zone.density, zone.drag) = (self.dice.between(0.0, 10.0), self.dice.between(0.0, 1e4));
        zone
    }

    /// Perhaps turns, mirrors or clamps an anchor, or changes a zone.
    pub fn abuse(&mut self, world: &mut World) {
        let anchor = self.dice.rng.choice(world.anchors().collect::<Vec<_>>());
        let zone = self.dice.rng.choice(world.zones().map(|(id, _)| id).collect::<Vec<_>>());
        // A flip and an inherited turn place the rope at once, through whatever lies between.
        let places_freely = world.physics().collide == Collide::Off;
        match (self.dice.rng.u8(..40), anchor, zone) {
            (0..=3, Some(anchor), _) if places_freely || world.physics().inherit_motion == 0.0 => {
                let mirrored = anchor.mirrored != (places_freely && self.dice.chance(0.5));
                world.turn_anchor(anchor.id, self.dice.between(-400.0, 400.0), mirrored).unwrap();
            }
            (4, Some(anchor), _) => world.clamp_anchor(anchor.id, !anchor.clamps).unwrap(),
            (5, _, Some(zone)) => world.set_zone(zone, &self.zone()).unwrap(),
            (6, _, Some(zone)) => world.remove_zone(zone).unwrap(),
            _ => {}
        }
    }
}
