//! What a game adds to a case: level geometry, a player, winches, its own bodies, loads and uneven frames.
//!
//! It has its own random numbers, so a change here leaves the plain cases as they are.

use std::f64::consts::TAU;

use ropelab::{Accuracy, Action, AnchorId, Body, Keys, NodeRef, Obstacle, Player, Preset, RopeId, Scene, Shape};
use ropelab::{Vec2, WeightId, World};

use crate::dice::Dice;

pub struct Game {
    dice: Dice,
    reels: bool,
    loads: bool,
    /// Whether it moves anchors and obstacles, in frames of any length.
    uneven: bool,
    /// A weight that the game's own engine moves, and the body there once it has begun to.
    pub body: Option<(WeightId, Option<Body>)>,
    /// The anchor that it last moved, and where to.
    pub goal: Option<(AnchorId, Vec2)>,
}

impl Game {
    /// Adds to a plain preset, and picks what to do with it.
    pub fn new(mut dice: Dice, preset: &mut Preset) -> Self {
        if dice.chance(0.3) {
            preset.physics.accuracy = Accuracy::Fast;
        }
        let has_body = !preset.scene.weights.is_empty() && dice.chance(0.5);
        let body = has_body.then(|| (WeightId::new(dice.rng.usize(..preset.scene.weights.len()) as u32), None));
        let mut game = Self {
            reels: dice.chance(0.35),
            loads: dice.chance(0.25),
            uneven: dice.chance(0.35),
            body,
            goal: None,
            dice,
        };
        while game.dice.chance(0.55) {
            game.add_level(&mut preset.scene);
        }
        if game.dice.chance(0.3) {
            game.add_player(&mut preset.scene);
        }
        game
    }

    /// Somewhere that a rope is likely to fall or swing.
    fn below_a_rope(&mut self, scene: &Scene) -> Vec2 {
        let path = &scene.ropes[self.dice.rng.usize(..scene.ropes.len())].path;
        path[0].lerp(path[1], self.dice.rng.f64()) + self.dice.point(80.0) + Vec2::new(0.0, 100.0 * self.dice.scale)
    }

    fn add_level(&mut self, scene: &mut Scene) {
        let (at, dice) = (self.below_a_rope(scene), &mut self.dice);
        let shape = match dice.rng.u8(..5) {
            0 => {
                let (size, tiles) = (Vec2::new(dice.side(8.0, 64.0), dice.side(2.0, 64.0)), dice.rng.i32(2..=12));
                let places = (0..tiles).map(|i| at + Vec2::new(size.x * f64::from(i - tiles / 2), 0.0));
                return scene.obstacles.extend(places.map(|at| Obstacle::new(Shape::Rect { size }, at)));
            }
            1 => {
                let (corners, outer) = (2 * dice.rng.u32(3..=7), dice.length(10.0, 150.0));
                let star = (0..corners).map(|i| {
                    let (sin, cos) = libm::sincos(TAU * f64::from(i) / f64::from(corners));
                    Vec2::new(cos, sin) * if i % 2 == 0 { outer } else { outer * dice.between(0.1, 0.7) }
                });
                Shape::Polygon { points: star.collect() }
            }
            2 => {
                let (x, y, hollow) =
                    (dice.length(10.0, 150.0), dice.length(10.0, 100.0), 1.0 - dice.between(0.02, 0.9));
                let half = [(hollow, hollow), (hollow, -1.0), (1.0, -1.0), (1.0, 1.0)];
                let cup = half.into_iter().chain(half.into_iter().rev().map(|(u, v)| (-u, v)));
                Shape::Polygon { points: cup.map(|(u, v)| Vec2::new(u * x, v * y)).collect() }
            }
            3 => {
                let (count, stride) = (dice.rng.i32(2..=10), dice.length(5.0, 100.0));
                let rough = dice.between(0.0, 100.0);
                let line = (0..count).map(|i| Vec2::new(stride * f64::from(i - count / 2), 0.0) + dice.point(rough));
                Shape::Polyline { points: line.collect() }
            }
            _ => Shape::Capsule { radius: dice.length(0.0, 30.0), length: dice.length(0.0, 300.0) },
        };
        let mut obstacle = Obstacle::new(shape, at);
        obstacle.angle = if dice.chance(0.5) { 360.0 * dice.rng.f64() } else { 0.0 };
        scene.obstacles.push(obstacle);
    }

    fn add_player(&mut self, scene: &mut Scene) {
        let mut player = Player::default();
        player.at = self.below_a_rope(scene);
        let dice = &mut self.dice;
        player.size = Vec2::new(dice.side(10.0, 60.0), dice.side(10.0, 60.0));
        (player.speed, player.jump) = (dice.length(50.0, 1000.0), dice.length(100.0, 1000.0));
        player.mass = dice.chance(0.7).then(|| dice.between(1.0, 200.0));
        let tip = Some(NodeRef::new(0, scene.ropes[0].node_count() - 1));
        let taken = scene.anchors.iter().any(|it| it.holds == tip) || scene.weights.iter().any(|it| it.holds == tip);
        if !taken && dice.chance(0.6) {
            (player.at, player.holds) = (scene.ropes[0].path[1], tip);
        } else if dice.chance(0.5) {
            // Above the rope, to land on it.
            player.at.y -= 200.0 * dice.scale;
        }
        scene.player = Some(player);
    }

    /// How long the next frame is, or `None` for one fixed step.
    pub fn frame(&mut self, world: &World) -> Option<f64> {
        self.uneven.then(|| world.step_seconds() * if self.dice.chance(0.05) { 0.0 } else { 2.5 * self.dice.rng.f64() })
    }

    /// Does what the game does before a frame.
    pub fn drive(&mut self, world: &mut World) {
        let dice = &mut self.dice;
        let rope = RopeId::new(dice.rng.u32(..world.ropes().count() as u32));
        if self.reels && dice.chance(0.15) {
            // A spool of very short links refuses a high speed.
            if let Err(error) = world.reel(rope, dice.length(-3000.0, 3000.0).min(1000.0 * dice.scale)) {
                assert!(error.to_string().contains("links a step"), "{error}");
            }
        }
        if self.loads && dice.chance(0.5) {
            world.set_load(rope, dice.rng.f64(), dice.between(0.0, 200.0)).unwrap();
        }
        if world.player().is_some() && dice.chance(0.2) {
            let mut keys = Keys::default();
            [keys.left, keys.right, keys.up, keys.down] = [0.4, 0.4, 0.4, 0.2].map(|chance| dice.chance(chance));
            world.act(&Action::Keys(keys)).unwrap();
        }
        if self.uneven {
            self.move_things(world);
        }
        if let Some((weight, body)) = &mut self.body {
            let (now, dice) = (world.weight(*weight).unwrap(), &mut self.dice);
            let body = body.get_or_insert_with(|| Body::new(dice.between(0.1, 200.0), now.position, now.velocity));
            if dice.chance(0.1) {
                body.velocity += dice.point(1000.0);
            }
            world.set_body(*weight, *body).unwrap();
        }
    }

    fn move_things(&mut self, world: &mut World) {
        let dice = &mut self.dice;
        let reach = dice.between(1.0, 60.0);
        if let Some(anchor) = dice.rng.choice(world.anchors().collect::<Vec<_>>()) {
            let (anchor, goal) = *self.goal.insert((anchor.id, anchor.position + dice.point(reach)));
            world.move_anchor(anchor, goal).unwrap();
        }
        if let Some((id, at, angle)) =
            dice.rng.choice(world.obstacles().map(|it| (it.id, it.position, it.angle)).collect::<Vec<_>>())
        {
            let turn = if dice.chance(0.3) { dice.between(-10.0, 10.0) } else { 0.0 };
            world.move_obstacle(id, at + dice.point(reach), angle + turn).unwrap();
        }
    }

    /// Steps the game's own engine, after a frame of the world.
    pub fn follow(&mut self, world: &World, seconds: f64) {
        if let Some((weight, Some(body))) = &mut self.body {
            body.velocity += world.body_impulse(*weight).unwrap() / body.mass;
            body.velocity.y += world.physics().gravity * seconds;
            body.position += body.velocity * seconds;
        }
    }

    /// Stops all driving, which takes one more fixed step.
    pub fn let_go(&mut self, world: &mut World) {
        self.body = None;
        world.act(&Action::Keys(Keys::default())).unwrap();
        for rope in world.ropes().map(|rope| rope.id()).collect::<Vec<_>>() {
            world.reel(rope, 0.0).unwrap();
            world.set_load(rope, 0.0, 0.0).unwrap();
        }
    }
}
