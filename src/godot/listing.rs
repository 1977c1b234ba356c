//! The ropes and attachments that a preset lists.
//!
//! The attachments have no nodes of their own. When a rope's node is edited or restarted, its rope is made anew,
//! and they are moved on to that.

use crate::math::Vec2;
use crate::scene::{Attachment, AttachmentId, Rope, RopeId, Scene};
use crate::sim::{SimError, World};

#[derive(Default)]
pub struct Listing {
    /// Each with the id of the rope that now stands for it.
    ropes: Vec<(Rope, RopeId)>,
    attachments: Vec<(Attachment, AttachmentId)>,
}

impl Listing {
    /// For a world that has just been made from this scene.
    pub fn of(mut scene: Scene) -> Self {
        // A rope's node gives its path as it starts, which is turned by its root.
        for anchor in &scene.anchors {
            let Some(held) = anchor.holds.filter(|held| held.node == 0) else { continue };
            let path = &mut scene.ropes[held.rope].path;
            let (root, turn, side) =
                (path[0], Vec2::from_degrees(anchor.angle), if anchor.mirrored { -1.0 } else { 1.0 });
            path.iter_mut().for_each(|at| *at = root + Vec2::new((at.x - root.x) * side, at.y - root.y).rotated(turn));
        }
        Self {
            ropes: scene.ropes.into_iter().zip((0..).map(RopeId::new)).collect(),
            attachments: scene.attachments.into_iter().zip((0..).map(AttachmentId::new)).collect(),
        }
    }

    pub fn rope(&self, place: usize) -> Option<&(Rope, RopeId)> {
        self.ropes.get(place)
    }

    /// Makes a new rope stand for the one at a place, and attaches to it all that the preset attaches to that.
    pub fn replace(&mut self, place: usize, rope: RopeId, world: &mut World) -> Result<(), SimError> {
        self.ropes[place].1 = rope;
        let is_on_it = |listed: &Attachment| listed.ends().iter().any(|end| end.rope() == Some(place));
        for (listed, id) in self.attachments.iter_mut().filter(|(listed, _)| is_on_it(listed)) {
            if world.attachment(*id).is_ok() {
                world.remove_attachment(*id)?;
            }
            let rope_now = |place: usize| world.rope(self.ropes[place].1).ok().map(|rope| rope.id().get() as usize);
            let body_now = |body: usize| world.rigid_bodies().any(|it| it.id.get() as usize == body).then_some(body);
            if let [Some(a), Some(b)] = listed.ends().map(|end| end.renumbered(rope_now, body_now)) {
                *id = world.add_attachment(&Attachment { a, b, ..*listed })?;
            }
        }
        Ok(())
    }
}
