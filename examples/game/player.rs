//! The game's own small physics engine: a ball that runs, jumps, and hangs from the rope.

use ropelab::{Body, SimError, Vec2, WeightId};

use crate::level::Level;

pub const RADIUS: f64 = 16.0;
const MASS: f64 = 70.0;
/// In px/s.
const RUN_SPEED: f64 = 280.0;
const JUMP_SPEED: f64 = 480.0;
const REEL_SPEED: f64 = 120.0;
/// What the keys add to a swing, in px/s².
const PUMP: f64 = 260.0;
/// Ground this near the feet, in px, is stood on, so that the player follows a bridge as it gives.
const FOOTING: f64 = 24.0;
/// How far back from the gap the player can go, in px.
const LEDGE: f64 = 230.0;
/// How long after letting go the player passes the rope by, in seconds.
const SHY_SECONDS: f64 = 0.8;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From −1 to 1.
    pub run: f64,
    pub reel: f64,
    pub jump: bool,
}

#[derive(Default)]
pub struct Player {
    pub position: Vec2,
    before: Vec2,
    velocity: Vec2,
    standing: bool,
    /// The weight that stands for the player while it holds the rope.
    grip: Option<WeightId>,
    shy_until: f64,
}

impl Player {
    pub fn new() -> Self {
        let position = Vec2::new(-200.0, -RADIUS);
        Self { position, before: position, ..Self::default() }
    }

    /// Where to draw it, as the rope is drawn: between the last two steps.
    pub fn point(&self, blend: f64) -> Vec2 {
        self.before.lerp(self.position, blend)
    }

    /// Takes one fixed step, and steps the rope with it.
    pub fn step(&mut self, level: &mut Level, input: Input) -> Result<(), SimError> {
        let seconds = level.world.step_seconds();
        self.steer(level, input)?;
        if let Some(grip) = self.grip {
            level.world.set_body(grip, Body::new(MASS, self.position, self.velocity))?;
        }
        level.world.step()?;
        if let Some(grip) = self.grip {
            self.velocity += level.world.body_impulse(grip)? / MASS;
        }
        self.velocity.y += level.world.physics().gravity * seconds;
        self.before = self.position;
        self.position += self.velocity * seconds;
        self.position.x = self.position.x.clamp(-LEDGE, level.far_edge.x + LEDGE);
        self.meet_the_ground(level)
    }

    fn steer(&mut self, level: &mut Level, input: Input) -> Result<(), SimError> {
        let world = &mut level.world;
        world.reel(level.rope, if self.grip.is_some() { input.reel * REEL_SPEED } else { 0.0 })?;
        if self.standing {
            self.velocity.x = input.run * RUN_SPEED;
        } else if self.grip.is_some() {
            self.velocity.x += input.run * PUMP * world.step_seconds();
        }
        if input.jump && (self.standing || self.grip.is_some()) {
            self.velocity.y -= if self.standing { JUMP_SPEED } else { JUMP_SPEED / 2.0 };
            self.standing = false;
            if let Some(grip) = self.grip.take() {
                world.remove_weight(grip)?;
                self.shy_until = world.time() + SHY_SECONDS;
            }
        }
        let reaching = self.grip.is_none() && !level.is_bridge && world.time() >= self.shy_until;
        if let Some(place) = world.nearest(self.position).filter(|place| reaching && place.distance < RADIUS) {
            let rope = world.rope(place.rope)?;
            let node = (place.along * rope.links().len() as f64).round() as usize;
            self.position = rope.node(node).map_or(place.at, |node| node.position);
            self.grip = Some(world.add_weight(MASS, 0.0, place.rope.node(node))?);
        }
        Ok(())
    }

    fn meet_the_ground(&mut self, level: &mut Level) -> Result<(), SimError> {
        let feet = self.position.y + RADIUS;
        let reach = FOOTING + self.position.y - self.before.y;
        let is_underfoot =
            |ground: f64| feet - ground < reach && ground - feet < if self.standing { FOOTING } else { 0.0 };
        let cliff = level.cliff_at(self.position.x);
        let bridge = level.bridge_at(self.position.x).filter(|(y, _)| is_underfoot(*y));
        let ground = cliff.filter(|&y| is_underfoot(y)).or(bridge.map(|(y, _)| y));
        self.standing = ground.is_some();
        if let Some(y) = ground {
            (self.position.y, self.velocity.y) = (y - RADIUS, 0.0);
        } else if cliff.is_some_and(|top| feet > top) {
            // Against the cliff's face.
            (self.position.x, self.velocity.x) = (self.position.x.clamp(0.0, level.far_edge.x), 0.0);
        }
        let (along, mass) = bridge.map_or((0.0, 0.0), |(_, along)| (along, MASS));
        level.world.set_load(level.rope, along, mass)
    }
}
