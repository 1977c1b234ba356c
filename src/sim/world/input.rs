//! The pointer, the keys and takes.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{Action, NodeId, Take};
use crate::sim::dynamics::ObjectId;
use crate::sim::error::SimError;
use crate::sim::saved::Playback;

impl World {
    /// Does one thing with the pointer or the keys.
    pub fn act(&mut self, action: &Action) -> Result<(), SimError> {
        self.controls.act(&mut self.space, action)?;
        // A glide's time counts from the end of the latest frame, which may be later than the latest step.
        if matches!(*action, Action::Point { seconds, .. } if seconds > 0.0) {
            self.controls.pointer.delay(self.owed * self.step_seconds());
        }
        Ok(())
    }

    /// Where the pointer is, once an action has said.
    pub fn pointer(&self) -> Option<Vec2> {
        self.controls.pointer.track.map(|track| track.to)
    }

    /// The rope node that the pointer holds.
    pub fn held(&self) -> Option<NodeId> {
        let seat = self.controls.pointer.held(&self.space)?;
        match seat.object {
            ObjectId::Rope(rope) => Some(rope.node(seat.node)),
            ObjectId::Body(_) => None,
        }
    }

    /// Replays a take from now on, in place of any other. Actions on things that are gone are skipped.
    ///
    /// Its points are taken as this world's own, so a preset's take suits only a world whose y points down.
    pub fn play(&mut self, take: &Take) -> Result<(), SimError> {
        take.validate_values().map_err(|fault| fault.under("take"))?;
        self.controls.playback = Some(Playback::new(take, self.time()));
        Ok(())
    }
}
