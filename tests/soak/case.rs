//! Makes a random scene and abuses it.

use fastrand::Rng;
use ropelab::{Action, Anchor, Collide, Driver, NodeRef, Obstacle, Physics, Preset, Rope, RopeId, Scene};
use ropelab::{Shape, Solver, Spring, Vec2, Weight, World};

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

pub struct Case {
    rng: Rng,
    /// The chance that a parameter comes from its whole valid range.
    wildness: f64,
    pub preset: Preset,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let wildness = [0.0, 0.15, 0.4, 1.0][rng.usize(..4)];
        let mut case = Self { rng, wildness, preset: Preset::default() };
        let mut physics = Physics::default();
        (0..RANGES.len()).for_each(|row| case.throw_slider(&mut physics, row));
        physics.solver =
            [Solver::Classic, Solver::Verlet, Solver::Follow].get(case.rng.usize(..30)).copied().unwrap_or_default();
        physics.spring = if case.chance(0.35) { Spring::Elastic } else { Spring::Spring };
        physics.collide = [Collide::Nodes, Collide::Off].get(case.rng.usize(..20)).copied().unwrap_or_default();
        physics.self_collision = case.chance(0.12);
        physics.tear_distance = case.chance(0.1).then(|| physics.spring_equilibrium + case.between(0.01, 300.0));
        physics.tear_force = case.chance(0.1).then(|| case.between(1.0, 1e6));
        case.preset = Preset::new(physics, case.scene(&physics));
        case
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.rng.f64() < chance
    }

    /// Even in the logarithm, with each end of the range favoured.
    fn between(&mut self, low: f64, high: f64) -> f64 {
        match self.rng.u8(..8) {
            0 => low,
            1 => high,
            _ if low == high => low,
            _ if low < 0.0 => self.between(0.0, high) * if self.rng.bool() { 1.0 } else { -1.0 },
            _ => {
                let least = if low > 0.0 { low } else { (1e-2 * high).min(1e-2) };
                (least * libm::pow(high / least, self.rng.f64())).min(high)
            }
        }
    }

    fn point(&mut self, reach: f64) -> Vec2 {
        Vec2::new(self.rng.f64() - 0.5, self.rng.f64() - 0.5) * (2.0 * reach)
    }

    fn throw_slider(&mut self, physics: &mut Physics, row: usize) {
        let (key, low, high, usual_low, usual_high) = RANGES[row];
        let counted = matches!(key, "substeps" | "iterations");
        let wild = self.chance(self.wildness * if counted { 0.3 } else { 1.0 });
        let value = if wild { self.between(low, high) } else { self.between(usual_low, usual_high) };
        physics.set(key, if counted { value.round() } else { value }).unwrap();
    }

    fn scene(&mut self, physics: &Physics) -> Scene {
        let mut scene = Scene::default();
        for rope in 0..self.rng.usize(1..=2) {
            let (nodes, start) = (self.rng.usize(1..=32), self.point(200.0) - Vec2::new(0.0, 150.0));
            let spacing = if self.chance(0.15) { self.between(0.0, 60.0) } else { physics.spring_equilibrium };
            let heading = self.point(1.0) + Vec2::new(1e-3, 0.0);
            let end = start + heading * (spacing * (nodes - 1) as f64 / heading.length());
            let mut spec = Rope::between(start, end, nodes);
            spec.velocity = self.point(1.0) * self.between(0.0, 5000.0);
            scene.ropes.push(spec);
            for (at, node, chance) in [(start, 0, 0.8), (end, nodes - 1, 0.3)] {
                if self.chance(chance) {
                    scene.anchors.push(Anchor::holding(at, NodeRef::new(rope, node)));
                }
            }
            if self.chance(0.4) {
                let (mass, radius) = (self.between(0.1, 1e3), self.between(0.0, 20.0));
                scene.weights.push(Weight::holding(mass, radius, NodeRef::new(rope, nodes - 1)));
            }
        }
        while self.chance(0.2) {
            let mut weight = Weight::loose(self.between(0.1, 100.0), self.between(2.0, 30.0), self.point(300.0));
            weight.velocity = self.point(1000.0);
            scene.weights.push(weight);
        }
        while self.chance(0.7) {
            scene.obstacles.push(self.obstacle());
        }
        scene.walls.floor = self.chance(0.5).then_some(450.0);
        scene.walls.left = self.chance(0.3).then_some(-600.0);
        scene.walls.right = self.chance(0.3).then_some(600.0);
        scene
    }

    /// Convex, and about its centre, which is what the crossing check needs.
    fn obstacle(&mut self) -> Obstacle {
        let (long, thin) = (self.between(1.0, 300.0), self.between(0.5, 40.0));
        let shape = match self.rng.u8(..3) {
            0 => Shape::Circle { radius: thin },
            1 => Shape::Rect { size: Vec2::new(long, thin) },
            _ => Shape::Polygon { points: [(-long, -thin), (long, -thin), (0.0, thin)].map(Vec2::from).to_vec() },
        };
        let mut obstacle = Obstacle::new(shape, self.point(300.0) + Vec2::new(0.0, 100.0));
        obstacle.angle = 360.0 * self.rng.f64();
        if self.chance(0.15) {
            obstacle.driver = Some(Driver::path([(0.0, obstacle.at), (self.between(0.1, 1.0), self.point(400.0))]));
        }
        obstacle
    }

    /// Perhaps does something violent.
    pub fn abuse(&mut self, world: &mut World) {
        let rope = self.rng.usize(..self.preset.scene.ropes.len());
        let along = self.rng.f64();
        let action = match self.rng.u8(..60) {
            0..=2 => Action::Grab { rope, along },
            3..=12 => Action::Point { to: self.point(800.0), seconds: self.between(0.0, 0.3) },
            13..=14 => Action::Release { velocity: Some(self.point(5000.0)) },
            15 => Action::Pluck { rope, along, velocity: self.point(5000.0) },
            16 => Action::Cut { from: self.point(300.0), to: self.point(300.0) },
            17 => Action::DropWeights,
            18..=20 => {
                let (mut physics, row) = (*world.physics(), self.rng.usize(..RANGES.len()));
                self.throw_slider(&mut physics, row);
                return world.set_physics(&physics).unwrap();
            }
            21 => return world.teleport_rope(RopeId::new(rope as u32), self.point(300.0)).unwrap(),
            _ => return,
        };
        world.act(&action).unwrap();
    }
}
