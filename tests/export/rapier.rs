//! A body of the game's own engine on the wrecking ball's rope.

use rapier2d::prelude::*;
use ropelab::{Body, Preset, RopeId, Vec2, WeightId, World};

const PX_PER_M: f64 = 100.0;
const LENGTH_M: f32 = 5.0;
const MASS: f32 = 100.0;
const BALL: WeightId = WeightId::new(0);

struct Game {
    rope: World,
    engine: PhysicsWorld,
    ball: RigidBodyHandle,
}

impl Game {
    /// Rapier works in metres with y up, so the rope's world has y up too.
    fn new() -> Self {
        let mut engine = PhysicsWorld::default();
        let ball = RigidBodyBuilder::dynamic().translation(Vector::new(LENGTH_M, 0.0)).can_sleep(false);
        let (ball, _) = engine.insert(ball, ColliderBuilder::ball(0.28).mass(MASS));
        Self { rope: World::new_y_up(&Preset::built_in("wrecking-ball").unwrap()).unwrap(), engine, ball }
    }

    /// One step of the game. Returns where the ball is.
    fn step(&mut self) -> Vector {
        let in_pixels = |metres: Vector| Vec2::from(metres.to_array()) * PX_PER_M;
        let ball = &mut self.engine.bodies[self.ball];
        let body = Body::new(MASS.into(), in_pixels(ball.translation()), in_pixels(ball.linvel()));
        self.rope.set_body(BALL, body).unwrap();
        self.rope.step().unwrap();
        ball.apply_impulse(Vector::from_array((self.rope.body_impulse(BALL).unwrap() / PX_PER_M).into()), true);
        self.engine.step();
        self.engine.bodies[self.ball].translation()
    }

    fn tension(&self) -> f64 {
        self.rope.rope(RopeId::new(0)).unwrap().link(0).unwrap().tension
    }
}

#[test]
fn a_rapier_body_swings_steadily() {
    let mut game = Game::new();
    let (places, tensions): (Vec<_>, Vec<_>) = (0..600).map(|_| (game.step(), game.tension())).unzip();
    let highest = |places: &[Vector]| places.iter().map(|at| at.y).fold(f32::MIN, f32::max);
    let stretch = places.iter().map(|at| at.length() / LENGTH_M - 1.0).fold(0.0, f32::max);
    // The last three seconds hold the end of a swing, where all its energy is height.
    let lost = -highest(&places[420..]) / LENGTH_M;
    let top_tension = tensions.into_iter().fold(0.0, f64::max);
    println!("stretch {:.2}%, energy lost {:.2}%, top tension {top_tension:.0} N", 100.0 * stretch, 100.0 * lost);
    assert!(stretch < 0.01 && lost < 0.02);
    assert!(highest(&places) < 0.001 * LENGTH_M, "it gained energy");
    // At the bottom of a swing from level the rope bears three times the weight.
    assert!((top_tension / (3.0 * 9.81 * f64::from(MASS)) - 1.0).abs() < 0.1);
}

#[test]
fn it_knocks_over_a_crate_that_only_rapier_knows_of_and_stays_on_the_rope() {
    let mut game = Game::new();
    let start = Vector::new(-0.5, -LENGTH_M);
    let floating = RigidBodyBuilder::dynamic().translation(start).gravity_scale(0.0);
    let (block, _) = game.engine.insert(floating, ColliderBuilder::cuboid(0.3, 0.5).mass(MASS));
    let places: Vec<_> = (0..600).map(|_| game.step()).collect();
    assert!(game.engine.bodies[block].translation().distance(start) > 10.0);
    assert!(places.iter().all(|at| at.length() < 1.02 * LENGTH_M));
    // A dead hit on an equal mass leaves half the speed, and so a quarter of the height.
    let rise = LENGTH_M + places[120..].iter().map(|at| at.y).fold(f32::MIN, f32::max);
    assert!((0.15..0.35).contains(&(rise / LENGTH_M)), "it rose {rise} m");
}
