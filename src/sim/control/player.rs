//! The character controller: turns the keys into motion of the player's box.
//!
//! The box is a body like any other, so the solver that stops ropes also stops it. Without a mass it is
//! kinematic, and flies wherever the keys point.

use serde::{Deserialize, Serialize};

use super::climbing::{Climbing, contact_forces_on_player};
use super::footing::Footing;
use crate::math::Vec2;
use crate::params::Solver;
use crate::scene::{Animation, Invalid, Keys, NodeId, Player, max_reel_speed};
use crate::sim::dynamics::{Body, BodyId, BodyKind, BodyShape, Holder, Node, Seat};
use crate::sim::error::SimError;
use crate::sim::saved::{Buoyancy, Gait, Stance};
use crate::sim::space::{Hold, Space};
use crate::sim::tolerance::{MAX_SLOPE, PLAYER_REACH, Scale};

/// In the air the player takes this many times as long to reach its top speed as it does on the ground.
const AIR_RUN_UP: f64 = 8.0;
/// A player that loses the ground is drawn in the air once it has the speed of falling for this many steps.
const FALLING_STEPS: f64 = 3.0;
/// The friction coefficient of a player that stands. One that walks, or is hauled by a rope, has none.
const STANDING_FRICTION: f64 = 2.0;
/// The player climbs at this share of its top speed.
const CLIMB: f64 = 0.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PlayerController {
    /// Top speed and take-off speed, in px/s.
    pub(super) speed: f64,
    pub(super) jump: f64,
    pub(super) gait: Gait,
    pub climbing: Climbing,
    pub stance: Stance,
}

impl Gait {
    pub(super) fn of(player: &Player) -> Self {
        let &Player { run_up_seconds, climb_acceleration, dash_seconds, .. } = player;
        Self { run_up_seconds, climb_acceleration, dash_speed: player.dash_speed(), dash_seconds }
    }
}

impl PlayerController {
    pub fn is_valid(&self) -> bool {
        let Gait { run_up_seconds, climb_acceleration, dash_speed, dash_seconds } = self.gait;
        [self.speed, self.jump, dash_speed, self.stance.seconds].iter().all(|&number| number >= 0.0)
            && [run_up_seconds, dash_seconds].iter().chain(&climb_acceleration).all(|&number| number > 0.0)
    }

    /// Adds a valid player's body to a space.
    pub fn spawn(space: &mut Space, player: &Player, holds: Option<NodeId>) -> Result<Self, SimError> {
        let kind = if player.mass.is_some() { BodyKind::Dynamic } else { BodyKind::Kinematic };
        let (shape, centre) = (BodyShape::Box { size: player.size, friction: 0.0 }, Node::new(player.at, Vec2::ZERO));
        let body = Body::new(BodyId::Player, kind, shape, player.mass.unwrap_or(1.0), centre, &space.physics);
        let drag = if player.mass.is_some() { player.drag } else { 0.0 };
        let buoyancy = Buoyancy { relative_density: player.relative_density, ..Buoyancy::default() };
        space.objects.insert_body(body.with_drag(drag, &space.physics).with_buoyancy(buoyancy), holds)?;
        let (climbing, stance) = (Climbing::default(), Stance::default());
        Ok(Self { speed: player.speed, jump: player.jump, gait: Gait::of(player), climbing, stance })
    }

    /// Walks, jumps, dashes, climbs or flies for the coming step.
    pub fn steer(&mut self, space: &mut Space, keys: Keys) {
        let Some(body @ &Body { kind, shape: BodyShape::Box { size, .. }, .. }) = space.objects.body(BodyId::Player)
        else {
            return;
        };
        let (seat, seconds) = (body.seat(), space.step_seconds());
        let heading = Vec2::new(axis(keys.left, keys.right), axis(keys.up, keys.down) * space.level.down);
        // A dash keeps the way that it started in.
        if heading.x != 0.0 && self.stance.dash_seconds_left.is_none_or(|left| left == self.gait.dash_seconds) {
            self.stance.faces_left = heading.x < 0.0;
        }
        let animation = if self.dash(space, seat, kind) {
            Animation::Dash
        } else if kind == BodyKind::Kinematic {
            space.objects.set_velocity(seat, heading.direction().unwrap_or_default() * self.speed);
            if heading == Vec2::ZERO { Animation::Idle } else { Animation::Run }
        } else {
            self.walk(space, (seat, kind), size, keys)
        };
        self.stance.seconds = if animation == self.stance.animation { self.stance.seconds + seconds } else { 0.0 };
        self.stance.animation = animation;
    }

    /// A dash that is under way is not started again.
    pub fn start_dash(&mut self) {
        self.stance.dash_seconds_left.get_or_insert(self.gait.dash_seconds);
    }

    /// Dashes for the coming step, if it is dashing. A dash is level, and leaves the player at its top speed.
    fn dash(&mut self, space: &mut Space, seat: Seat, kind: BodyKind) -> bool {
        let Some(left) = self.stance.dash_seconds_left.take() else { return false };
        let (way, seconds) = (if self.stance.faces_left { -1.0 } else { 1.0 }, space.step_seconds());
        let Node { at, velocity, .. } = space.objects.node_at(seat);
        let at_speed = |speed: f64| Vec2::new(way * speed, velocity.y);
        let speed = way * velocity.x;
        if kind == BodyKind::Carried || space.player_hold().is_some() {
            // To keep up a speed against a rope would stretch it, so on one a dash is a single push.
            space.objects.set_velocity(seat, at_speed(speed.max(self.gait.dash_speed)));
            return false;
        }
        if left < 0.5 * seconds && left < self.gait.dash_seconds {
            space.objects.set_velocity(seat, at_speed(speed.min(self.speed)));
            return false;
        }
        if left == self.gait.dash_seconds {
            self.stance.dash_y = at.y;
        }
        // Each step makes up what the last one fell.
        let fallen = ((at.y - self.stance.dash_y) * space.level.down).max(0.0);
        space.objects.set_velocity(seat, Vec2::new(way * self.gait.dash_speed, -fallen * space.level.down / seconds));
        space.objects.set_box_friction(BodyId::Player, 0.0);
        self.stance.dash_seconds_left = Some(left - seconds);
        true
    }

    /// Steers a player that has a mass, and says what that looks like.
    fn walk(&mut self, space: &mut Space, (seat, kind): (Seat, BodyKind), size: Vec2, keys: Keys) -> Animation {
        let held = space.player_hold().and_then(|hold| space.objects.rope(hold.rope).ok());
        if held.is_some_and(|rope| rope.physics.solver != Solver::Implicit) {
            space.let_go();
        }
        let (Gait { run_up_seconds, climb_acceleration, .. }, way) = (self.gait, axis(keys.left, keys.right));
        let usual = Player::USUAL_CLIMB_ACCELERATION * space.physics.pixels_per_metre;
        self.climbing.step(space, CLIMB * self.speed * axis(keys.down, keys.up), climb_acceleration.unwrap_or(usual));
        let (slope, centre) = (slope_underfoot(space, way), space.objects.node_at(seat));
        let is_still = way == 0.0 && !self.is_hauled(space);
        space.objects.set_box_friction(BodyId::Player, if is_still { STANDING_FRICTION } else { 0.0 });
        let footing = Footing::new(space, centre, size, way);
        let stands = slope.is_some();
        let walks = stands || footing.as_ref().is_some_and(Footing::is_near_ground);
        let max = self.speed * space.step_seconds() / (run_up_seconds * if walks { 1.0 } else { AIR_RUN_UP });
        // Its legs also make up for the slope, so a slow walker climbs whatever a quick one does. It starts the step
        // faster by half of what the slope will take.
        let uphill = slope.unwrap_or(0.0).max(0.0) * space.gravity().y.abs() * space.step_seconds();
        let missing = self.speed - way * centre.velocity.x;
        space.objects.nudge(seat, Vec2::new(way * (missing + 0.5 * uphill).clamp(0.0, max + uphill), 0.0));
        let jumps = keys.up && kind == BodyKind::Dynamic && space.grasp().is_none();
        let rise = -centre.velocity.y * space.level.down;
        let hop = || footing?.hop_speed().filter(|&speed| speed > rise);
        if stands && let Some(speed) = jumps.then_some(self.jump).or_else(hop) {
            space
                .objects
                .set_velocity(seat, Vec2::new(space.objects.node_at(seat).velocity.x, -speed * space.level.down));
        }

        let was_in_the_air = matches!(self.stance.animation, Animation::Jump | Animation::Fall | Animation::Dash);
        let is_falling = rise.abs() > FALLING_STEPS * space.gravity().y.abs() * space.step_seconds();
        match () {
            () if slope.is_some() && jumps => Animation::Jump,
            () if !stands && (kind == BodyKind::Carried || space.player_hold().is_some()) => Animation::Hang,
            () if !stands && (was_in_the_air || (is_falling && !walks)) => {
                if rise > 0.0 {
                    Animation::Jump
                } else {
                    Animation::Fall
                }
            }
            () if way == 0.0 => Animation::Idle,
            () => Animation::Run,
        }
    }

    /// Whether the player is climbing, or its rope is being reeled in.
    fn is_hauled(&self, space: &Space) -> bool {
        let tied = space.objects.held_by(Holder::Body(BodyId::Player)).map(|held| held.rope);
        let rope = tied.or(space.grasp().map(|grasp| grasp.rope)).and_then(|rope| space.objects.rope(rope).ok());
        self.climbing.up.is_some() || rope.is_some_and(|rope| rope.reel.speed < 0.0)
    }

    /// Answers a change of the up and down keys, for a player that is tied to a node. At an end of the rope it reels
    /// the rope. Anywhere else it takes the rope in hand, so as to climb.
    pub fn start_climbing(self, space: &mut Space, keys: Keys) -> Result<(), SimError> {
        let hangs = space.objects.body(BodyId::Player).is_some_and(|body| body.kind == BodyKind::Carried);
        let Some(held) = space.objects.held_by(Holder::Body(BodyId::Player)).filter(|_| hangs) else {
            return Ok(());
        };
        let rope = space.objects.rope(held.rope)?;
        if (1..rope.links.len()).contains(&held.node) && rope.physics.solver == Solver::Implicit {
            space.take_hold(Hold { rope: held.rope, along: rope.along_at(held.node as f64), rides: false })
        } else {
            space
                .objects
                .reel(held.rope, (CLIMB * self.speed).min(max_reel_speed(&rope.physics)) * axis(keys.up, keys.down))
        }
    }

    /// Takes a new hold of the rope that the player is on, or else of the nearest within reach.
    pub fn take_hold(space: &mut Space, rides: bool) -> Result<(), SimError> {
        let player = space.objects.body(BodyId::Player).filter(|body| body.kind != BodyKind::Kinematic);
        let Some(player @ Body { shape: BodyShape::Box { size, .. }, .. }) = player else {
            return Err(Invalid::new("must be there, and have a mass, to hold a rope").under("player").into());
        };
        let reach = 0.5 * size.length() + Scale::of(&space.physics).px(PLAYER_REACH);
        let centre = space.objects.node_at(player.seat()).at;
        let nearest = space.objects.nearest_of(centre, |rope| !rope.is_worn).filter(|near| near.distance <= reach);
        let held = space.player_hold().map(|hold| (hold.rope, hold.along));
        match held.or(nearest.map(|near| (near.rope, near.along))) {
            Some((rope, along)) => {
                Self::stop_reeling(space)?;
                space.take_hold(Hold { rope, along, rides })
            }
            None => Ok(()),
        }
    }

    pub fn let_go(space: &mut Space) -> Result<(), SimError> {
        Self::stop_reeling(space)?;
        space.let_go();
        Ok(())
    }

    /// The keys may be reeling the rope that the player is tied to, and could not stop it afterwards.
    fn stop_reeling(space: &mut Space) -> Result<(), SimError> {
        space.objects.held_by(Holder::Body(BodyId::Player)).map_or(Ok(()), |held| space.objects.reel(held.rope, 0.0))
    }
}

fn axis(less: bool, more: bool) -> f64 {
    f64::from(i8::from(more) - i8::from(less))
}

/// The steepest rise over run of what the player stands on, if anything. `way` is 1 toward +x, and −1 toward −x.
fn slope_underfoot(space: &Space, way: f64) -> Option<f64> {
    let forces = contact_forces_on_player(space).map(|force| (force.x, -force.y * space.level.down));
    forces.filter(|(across, up)| up * MAX_SLOPE > across.abs()).map(|(across, up)| -across * way / up).reduce(f64::max)
}
