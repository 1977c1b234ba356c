//! The player's hold on a rope.

use super::attachments::PLAYER_HOLD;
use super::storage::Space;
use crate::math::Vec2;
use crate::scene::{RopeId, needs_implicit};
use crate::sim::dynamics::{Attachment, BodyId, Grasp, Holder, Site};
use crate::sim::error::SimError;
use crate::sim::tolerance::Scale;

/// Where the player holds a rope, and how.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub rope: RopeId,
    pub along: f64,
    /// By a slide, and not by hand.
    pub rides: bool,
}

impl Space {
    /// The player's hold by hand or by a slide. A player that is tied to a node has none.
    pub fn player_hold(&self) -> Option<Hold> {
        match self.attachments.list.find(PLAYER_HOLD).filter(|hold| hold.intact)?.ends[0] {
            Site::Grasp(grasp) => {
                Some(Hold { rope: grasp.rope, along: grasp.along(self.objects.ropes.find(grasp.rope)?), rides: false })
            }
            Site::Slide { rope, .. } => {
                let rope = self.objects.ropes.find(rope)?;
                Some(Hold { rope: rope.id, along: rope.along_of(rope.find_eye(PLAYER_HOLD, 0)?), rides: true })
            }
            _ => None,
        }
    }

    /// Gives a player with a mass a new hold, in place of any other. A rope of one node gives none.
    pub fn take_hold(&mut self, Hold { rope: id, along, rides }: Hold) -> Result<(), SimError> {
        let rope = self.objects.rope(id)?;
        needs_implicit("climbing and riding", rope.physics.solver)?;
        if rope.links.is_empty() {
            return Ok(());
        }
        let site = if rides { Site::Slide { rope: id, along } } else { Site::Grasp(Grasp::new(rope, along)) };
        self.let_go();
        self.attachments
            .list
            .insert(Attachment::new(PLAYER_HOLD, [site, Site::Body { body: BodyId::Player, at: Vec2::ZERO }]));
        self.attachments.join_ends(&mut self.objects, PLAYER_HOLD, false, Scale::of(&self.physics));
        self.objects.bodies.find_mut(BodyId::Player).into_iter().for_each(|player| player.ignores = Some(id));
        Ok(())
    }

    /// Takes the player off its rope, whether it is climbing, riding or tied.
    pub fn let_go(&mut self) {
        self.objects.detach(Holder::Body(BodyId::Player));
        self.objects.weigh_changed_ropes();
        if self.attachments.list.find(PLAYER_HOLD).is_some() {
            self.attachments.remove(&mut self.objects, PLAYER_HOLD);
        }
    }

    /// The player's hand, if it is on a rope.
    pub fn grasp(&self) -> Option<Grasp> {
        match self.attachments.list.find(PLAYER_HOLD)?.ends[0] {
            Site::Grasp(grasp) => Some(grasp),
            _ => None,
        }
    }

    /// Moves that hand so many px toward the rope's head in the coming step. It must be called before every step.
    pub fn move_grasp(&mut self, distance: f64) {
        let Some(grasp) = self.grasp() else { return };
        let Some(rope) = self.objects.ropes.find_mut(grasp.rope).filter(|rope| !grasp.is_on_a_tear(rope)) else {
            return self.let_go();
        };
        // A stretched link is crossed at the same speed as any other.
        let length = rope.length_of(grasp.place(rope, 1.0).0) / rope.share_of(grasp.place(rope, 1.0).0, 1.0);
        let length = length.max(rope.rest());
        let moved = grasp.moved(rope, if length > 0.0 { distance / length } else { 0.0 });
        if moved.from_tail[0] != moved.from_tail[1] {
            rope.state.sleep.wake();
        }
        self.attachments.list.find_mut(PLAYER_HOLD).into_iter().for_each(|hold| hold.ends[0] = Site::Grasp(moved));
    }
}
