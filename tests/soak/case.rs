//! Makes a random scene and abuses it.

use fastrand::Rng;
use ropelab::{Action, Anchor, Collide, Driver, NodeRef, Obstacle, Physics, Preset, Rope, RopeId, Scene};
use ropelab::{Shape, Solver, Spring, Vec2, Weight, World};

use crate::dice::Dice;
use crate::game::Game;
use crate::rig::Rig;
use crate::strands::Strands;

/// (key, least valid, greatest valid, least usual, greatest usual)
const RANGES: [(&str, f64, f64, f64, f64); 15] = [
    ("node_mass", 1e-4, 1e4, 0.01, 1.0),
    ("gravity", -1e5, 1e5, 300.0, 3000.0),
    ("air_friction", 0.0, 1e4, 0.0, 0.1),
    ("spring_equilibrium", 0.0, 1e4, 5.0, 40.0),
    ("bounce_percent", 0.0, 100.0, 0.0, 100.0),
    ("stiffness", 1e-3, 1e8, 100.0, 1e8),
    ("spring_damping", 0.0, 1e6, 0.0, 10.0),
    ("bend_stiffness", 0.0, 1e4, 0.0, 0.0),
    ("surface_friction", 0.0, 2.0, 0.0, 1.0),
    ("radius", 0.0, 1e3, 0.0, 5.0),
    ("wind", -1e5, 1e5, 0.0, 0.0),
    ("step_hz", 10.0, 2000.0, 60.0, 60.0),
    ("substeps", 1.0, 1024.0, 1.0, 1.0),
    ("iterations", 1.0, 1024.0, 8.0, 8.0),
    ("pixels_per_metre", 0.01, 1e5, 100.0, 100.0),
];
/// The keys that grow with the scene's scale.
const LENGTHS: [&str; 5] = ["gravity", "spring_equilibrium", "radius", "wind", "pixels_per_metre"];

pub struct Case {
    dice: Dice,
    /// The chance that a parameter comes from its whole valid range.
    wildness: f64,
    pub preset: Preset,
    pub game: Option<Game>,
    rig: Option<Rig>,
    strands: Option<Strands>,
}

impl Case {
    /// Two in three have a game, and a third of those an odd scale: 0.01 to 10,000 px/m in place of 100.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice { rng: Rng::with_seed(!seed), scale: 1.0 };
        if dice.chance(1.0 / 3.0) {
            return Self::plain(seed);
        }
        if dice.chance(1.0 / 3.0) {
            dice.scale = dice.between(1e-4, 100.0);
        }
        let mut case = Self::scaled(seed, dice.scale);
        case.game = Some(Game::new(dice, &mut case.preset));
        case
    }

    /// The same, with a rig.
    pub fn rigged(seed: u64) -> Self {
        let mut case = Self::new(seed);
        let dice = Dice { rng: Rng::with_seed(seed.rotate_left(32) ^ 1), scale: case.dice.scale };
        case.rig = Some(Rig::new(dice, &mut case.preset));
        case
    }

    /// The same as [`Self::new`] or, one time in four, as [`Self::rigged`], with strands, air and water.
    pub fn with_strands(seed: u64) -> Self {
        let mut case = if seed % 4 == 3 { Self::rigged(seed) } else { Self::new(seed) };
        let dice = Dice { rng: Rng::with_seed(seed.rotate_left(16) ^ 2), scale: case.dice.scale };
        case.strands = Some(Strands::new(dice, &mut case.preset));
        case
    }

    /// Only convex obstacles, the pointer and the sliders, in fixed steps.
    pub fn plain(seed: u64) -> Self {
        Self::scaled(seed, 1.0)
    }

    fn scaled(seed: u64, scale: f64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let wildness = [0.0, 0.15, 0.4, 1.0][rng.usize(..4)];
        let mut case = Self {
            dice: Dice { rng, scale },
            wildness,
            preset: Preset::default(),
            game: None,
            rig: None,
            strands: None,
        };
        let mut physics = Physics::default();
        (0..RANGES.len()).for_each(|row| case.throw_slider(&mut physics, row));
        physics.solver = [Solver::Classic, Solver::Verlet, Solver::Follow]
            .get(case.dice.rng.usize(..30))
            .copied()
            .unwrap_or_default();
        physics.spring = if case.dice.chance(0.35) { Spring::Elastic } else { Spring::Spring };
        physics.collide = [Collide::Nodes, Collide::Off].get(case.dice.rng.usize(..20)).copied().unwrap_or_default();
        physics.self_collision = case.dice.chance(0.12);
        physics.tear_distance =
            case.dice.chance(0.1).then(|| physics.spring_equilibrium + case.dice.length(0.01, 300.0));
        physics.tear_force = case.dice.chance(0.1).then(|| case.dice.between(1.0, 1e6));
        case.preset = Preset::new(physics, case.scene(&physics));
        case
    }

    fn throw_slider(&mut self, physics: &mut Physics, row: usize) {
        let (key, low, high, usual_low, usual_high) = RANGES[row];
        let counted = matches!(key, "substeps" | "iterations");
        let wild = self.dice.chance(self.wildness * if counted { 0.3 } else { 1.0 });
        let value = if wild { self.dice.between(low, high) } else { self.dice.between(usual_low, usual_high) };
        let value = if LENGTHS.contains(&key) { (value * self.dice.scale).clamp(low, high) } else { value };
        physics.set(key, if counted { value.round() } else { value }).unwrap();
    }

    fn scene(&mut self, physics: &Physics) -> Scene {
        let (mut scene, scale) = (Scene::default(), self.dice.scale);
        for rope in 0..self.dice.rng.usize(1..=2) {
            let (nodes, start) = (self.dice.rng.usize(1..=32), self.dice.point(200.0) - Vec2::new(0.0, 150.0 * scale));
            let spacing = if self.dice.chance(0.15) { self.dice.length(0.0, 60.0) } else { physics.spring_equilibrium };
            let heading = self.dice.heading() + Vec2::new(1e-3, 0.0);
            let end = start + heading * (spacing * (nodes - 1) as f64 / heading.length());
            let mut spec = Rope::between(start, end, nodes);
            spec.velocity = self.dice.heading() * self.dice.length(0.0, 5000.0);
            scene.ropes.push(spec);
            for (at, node, chance) in [(start, 0, 0.8), (end, nodes - 1, 0.3)] {
                if self.dice.chance(chance) {
                    scene.anchors.push(Anchor::holding(at, NodeRef::new(rope, node)));
                }
            }
            if self.dice.chance(0.4) {
                let (mass, radius) = (self.dice.between(0.1, 1e3), self.dice.length(0.0, 20.0));
                scene.weights.push(Weight::holding(mass, radius, NodeRef::new(rope, nodes - 1)));
            }
        }
        while self.dice.chance(0.2) {
            let mut weight =
                Weight::loose(self.dice.between(0.1, 100.0), self.dice.length(2.0, 30.0), self.dice.point(300.0));
            weight.velocity = self.dice.point(1000.0);
            scene.weights.push(weight);
        }
        while self.dice.chance(0.7) {
            scene.obstacles.push(self.obstacle());
        }
        scene.walls.floor = self.dice.chance(0.5).then_some(450.0 * scale);
        scene.walls.left = self.dice.chance(0.3).then_some(-600.0 * scale);
        scene.walls.right = self.dice.chance(0.3).then_some(600.0 * scale);
        scene
    }

    fn obstacle(&mut self) -> Obstacle {
        let (long, thin) = (self.dice.side(1.0, 300.0), self.dice.side(0.5, 40.0));
        let shape = match self.dice.rng.u8(..3) {
            0 => Shape::Circle { radius: thin },
            1 => Shape::Rect { size: Vec2::new(long, thin) },
            _ => Shape::Polygon { points: [(-long, -thin), (long, -thin), (0.0, thin)].map(Vec2::from).to_vec() },
        };
        let mut obstacle = Obstacle::new(shape, self.dice.point(300.0) + Vec2::new(0.0, 100.0 * self.dice.scale));
        obstacle.angle = 360.0 * self.dice.rng.f64();
        if self.dice.chance(0.15) {
            obstacle.driver =
                Some(Driver::path([(0.0, obstacle.at), (self.dice.between(0.1, 1.0), self.dice.point(400.0))]));
        }
        obstacle
    }

    /// Perhaps does something violent.
    pub fn abuse(&mut self, world: &mut World) {
        if let Some(rig) = &mut self.rig {
            rig.abuse(world);
        }
        if let Some(strands) = &mut self.strands {
            strands.abuse(world);
        }
        let rope = self.dice.rng.usize(..self.preset.scene.ropes.len());
        let along = self.dice.rng.f64();
        let action = match self.dice.rng.u8(..60) {
            0..=2 => Action::Grab { rope, along },
            3..=12 => Action::Point { to: self.dice.point(800.0), seconds: self.dice.between(0.0, 0.3) },
            13..=14 => Action::Release { velocity: Some(self.dice.point(5000.0)) },
            15 => Action::Pluck { rope, along, velocity: self.dice.point(5000.0) },
            16 => Action::Cut { from: self.dice.point(300.0), to: self.dice.point(300.0) },
            17 => Action::DropWeights,
            18..=20 => {
                let (mut physics, row) = (*world.physics(), self.dice.rng.usize(..RANGES.len()));
                self.throw_slider(&mut physics, row);
                return world.set_physics(&physics).unwrap();
            }
            21 => return world.teleport_rope(RopeId::new(rope as u32), self.dice.point(300.0)).unwrap(),
            _ => return,
        };
        world.act(&action).unwrap();
    }
}
