//! All the controls of one world, and the order in which they act.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::driver::Tick;
use super::guides::Guides;
use super::player::PlayerController;
use super::pointer::{Pointer, pluck};
use crate::params::Solver;
use crate::scene::{Action, AttachmentId, Keys, RigidBodyId, RopeId, WeightId};
use crate::sim::dynamics::{BodyId, Holder};
use crate::sim::error::SimError;
use crate::sim::event::Event;
use crate::sim::saved::{Costume, Playback};
use crate::sim::space::{Space, id_number};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Controls {
    pub guides: Guides,
    pub pointer: Pointer,
    pub keys: Keys,
    pub player: Option<PlayerController>,
    pub playback: Option<Playback>,
    pub costume: Option<Arc<Costume>>,
}

impl Controls {
    /// Whether controls that were loaded are within their ranges, and hold only what the space has.
    pub fn suit(&self, space: &Space) -> bool {
        let heads = self.pointer.tied.iter().map(|rope| rope.node(0).into());
        self.guides.are_valid()
            && self.player.iter().all(PlayerController::is_valid)
            && self.costume.iter().all(|costume| costume.is_valid())
            && self.playback.iter().all(Playback::is_valid)
            && self.pointer.held(space).into_iter().chain(heads).all(|seat| space.objects.has_seat(seat))
    }

    /// Does one thing with the pointer or the keys.
    pub fn act(&mut self, space: &mut Space, action: &Action) -> Result<(), SimError> {
        action.validate()?;
        let rope_id = |rope: usize| RopeId::new(id_number(rope));
        match *action {
            Action::Point { to, seconds } => self.pointer.move_to(space, to, seconds),
            Action::Grab { rope, along } => self.pointer.grab(space, rope_id(rope), along)?,
            Action::GrabWeight { weight } => self.pointer.grab_weight(space, WeightId::new(id_number(weight)))?,
            Action::GrabBody { body, at } => self.pointer.grab_body(space, RigidBodyId::new(id_number(body)), at)?,
            Action::Press => self.pointer.press(space),
            Action::Release { velocity } => self.pointer.release(space, velocity),
            Action::Cut { from, to } => drop(space.cut_across(from, to)?),
            Action::CutAttachment { attachment } => space.cut_attachment(AttachmentId::new(id_number(attachment)))?,
            Action::Pluck { rope, along, velocity } => pluck(space, rope_id(rope), along, velocity)?,
            Action::Reel { rope, speed } => space.objects.reel(rope_id(rope), speed)?,
            Action::Tie { rope, tied } => self.pointer.tie(space, rope_id(rope), tied)?,
            Action::DropWeights => drop_weights(space),
            Action::HoldRope => PlayerController::take_hold(space, false)?,
            Action::RideRope => PlayerController::take_hold(space, true)?,
            Action::LetGo => PlayerController::let_go(space)?,
            Action::Dash => self.player.iter_mut().for_each(PlayerController::start_dash),
            Action::Keys(keys) => self.hold_keys(space, keys)?,
        }
        Ok(())
    }

    fn hold_keys(&mut self, space: &mut Space, keys: Keys) -> Result<(), SimError> {
        let old = std::mem::replace(&mut self.keys, keys);
        space.set_weightless(keys.no_gravity);
        let climber = self.player.filter(|_| (keys.up, keys.down) != (old.up, old.down));
        climber.map_or(Ok(()), |player| player.start_climbing(space, keys))
    }

    /// Gives the space its inputs for the next step, which ends `share` of the way through the frame.
    pub fn before_step(&mut self, space: &mut Space, share: f64) {
        self.play_due_actions(space);
        self.pointer.glide(space.step_seconds());
        let pointer = self.pointer.track.map(|track| track.to);
        let tick = Tick { time: space.time(), seconds: space.step_seconds(), pointer };
        self.player.iter_mut().for_each(|player| player.steer(space, self.keys));
        if let Some((costume, player)) = self.costume.as_ref().zip(self.player) {
            costume.move_roots(space, player.stance, &self.guides);
        }
        self.guides.move_level(space, tick, share);
        self.lead_heads(space, tick);
        self.pointer.lead_held(space);
    }

    /// Puts the strands on the player's sprite at once, in a world that has just been built or edited.
    pub fn put_on_strands(&self, space: &mut Space) {
        self.costume.iter().zip(self.player).for_each(|(costume, player)| costume.put_on(space, player.stance));
    }

    fn play_due_actions(&mut self, space: &mut Space) {
        let Some(mut playback) = self.playback.take() else { return };
        while let Some(action) = playback.next_due(space.time(), space.step_seconds()) {
            // A take's values are checked before it is played, so the only possible error is a thing that is gone.
            let _ = self.act(space, action);
        }
        self.playback = Some(playback);
    }

    /// A rope's head follows the pointer if the two are tied, or else the rope's driver. A `Follow` rope with
    /// no driver follows the pointer too.
    fn lead_heads(&mut self, space: &mut Space, tick: Tick) {
        let (track, tied) = (self.pointer.track, &self.pointer.tied);
        self.guides.lead_heads(space, tick, |rope| track.is_some() && tied.contains(&rope));
        let Some(track) = track else { return };
        for place in 0..space.objects.ropes.len() {
            let rope = &space.objects.ropes[place];
            if tied.contains(&rope.id) || (rope.physics.solver == Solver::Follow && !self.guides.leads(rope.id)) {
                space.inputs.lead(rope.id.node(0).into(), track);
            }
        }
    }

    /// Reacts to the step that the space has just taken.
    pub fn after_step(&mut self, space: &mut Space) -> Result<(), SimError> {
        self.pointer.follow_spool(space);
        self.pointer.catch_what_it_passed(space)?;
        space.end_drops();
        Ok(())
    }
}

fn drop_weights(space: &mut Space) {
    for place in 0..space.objects.bodies.len() {
        if let id @ BodyId::Weight(weight) = space.objects.bodies[place].id
            && space.objects.detach(Holder::Body(id)).is_some()
        {
            space.events.push(Event::Dropped { weight });
        }
    }
    space.objects.weigh_changed_ropes();
}
