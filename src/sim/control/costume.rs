//! Keeps the anchors that are rooted on the player's sprite on their points of the frame that shows.
//!
//! The player and its strands are stepped together, so where the player will be after a step is not known before it.
//! Each root therefore goes to where the player is when the step starts. A strand then moves just as it would in a
//! game that moves its character first, but one step later, and it is drawn ahead by that step.

use super::guides::Guides;
use crate::math::Vec2;
use crate::scene::{AnchorId, Scene, SceneIds, root_in_frame};
use crate::sim::dynamics::{BodyId, BodyShape, Holder, Node, Rope};
use crate::sim::saved::{Costume, SpriteRoot, Stance};
use crate::sim::space::Space;

impl Costume {
    /// That of a valid scene's player, if it wears a sprite.
    pub fn of(scene: &Scene, ids: &SceneIds) -> Option<Self> {
        let sprite = scene.player.as_ref()?.sprite.clone()?;
        let rooted = ids.anchors.iter().zip(&scene.anchors).filter(|(_, listed)| !listed.on_sprite.is_empty());
        let roots = rooted.map(|(&anchor, listed)| SpriteRoot {
            anchor,
            points: listed.on_sprite.clone(),
            angle: listed.angle,
            mirrored: listed.mirrored,
        });
        Some(Self { sprite, roots: roots.collect() })
    }

    pub fn is_valid(&self) -> bool {
        let is_valid = |root: &SpriteRoot| self.sprite.validate_root(&root.points).is_ok() && root.angle.is_finite();
        self.sprite.validate().is_ok() && self.roots.iter().all(is_valid) && self.roots.is_sorted_by_key(|it| it.anchor)
    }

    pub fn frame(&self, stance: Stance) -> usize {
        self.sprite.frame(stance.animation, stance.seconds)
    }

    /// The way from the player's centre to an anchor, if that is on the sprite.
    pub fn offset(&self, space: &Space, anchor: AnchorId, stance: Stance) -> Option<Vec2> {
        let root = &self.roots[self.roots.binary_search_by_key(&anchor, |root| root.anchor).ok()?];
        let BodyShape::Box { size, .. } = space.objects.body(BodyId::Player)?.shape else { return None };
        let offset = self.sprite.offset_of(root_in_frame(&root.points, self.frame(stance))?, size, stance.faces_left);
        Some(Vec2::new(offset.x, offset.y * space.level.down))
    }

    /// Sets each root's goal for the coming step. One that the game has moved is the game's from then on.
    pub fn move_roots(&self, space: &mut Space, stance: Stance, guides: &Guides) {
        for root in self.roots.iter().filter(|root| guides.anchor_goal(root.anchor).is_none()) {
            let Some((centre, offset)) = centre(space).zip(self.offset(space, root.anchor, stance)) else { continue };
            root.face(space, stance.faces_left);
            space.objects.move_anchor(root.anchor, centre.at + offset);
        }
    }

    /// Marks each strand as worn, which a saved world does not record.
    pub fn mark_worn(&self, space: &mut Space) {
        self.roots.iter().for_each(|root| root.mark_worn(space));
    }

    /// Puts each strand on its root at once, in a world that has just been built or edited.
    pub fn put_on(&self, space: &mut Space, stance: Stance) {
        for root in &self.roots {
            let Some((centre, offset)) = centre(space).zip(self.offset(space, root.anchor, stance)) else { continue };
            let flips = space
                .objects
                .anchor(root.anchor)
                .is_ok_and(|it| it.mount.mirrored == (root.mirrored == stance.faces_left));
            root.face(space, stance.faces_left);
            let to = centre.at - centre.velocity * space.step_seconds() + offset;
            space.objects.teleport_anchor(root.anchor, to);
            let Some((rope, node)) = root.strand(space) else { continue };
            // An anchor flips only a rope that has a shape. A limp one is also to start on the side where it was drawn.
            if flips && !rope.has_a_shape() {
                rope.transform(Vec2::mirrored);
            }
            let (id, offset) = (rope.id, to - rope.nodes[node].at);
            space.objects.teleport_nodes(id, offset);
        }
    }
}

impl SpriteRoot {
    /// Turns the anchor the way that the player faces, and marks its rope as worn.
    fn face(&self, space: &mut Space, faces_left: bool) {
        space.objects.turn_anchor(
            self.anchor,
            if faces_left { -self.angle } else { self.angle },
            self.mirrored != faces_left,
        );
        self.mark_worn(space);
    }

    fn mark_worn(&self, space: &mut Space) {
        self.strand(space).into_iter().for_each(|(rope, _)| rope.is_worn = true);
    }

    /// The rope that it holds, and which node of it.
    fn strand<'a>(&self, space: &'a mut Space) -> Option<(&'a mut Rope, usize)> {
        let held = space.objects.held_by(Holder::Anchor(self.anchor))?;
        Some((space.objects.ropes.find_mut(held.rope)?, held.node))
    }
}

fn centre(space: &Space) -> Option<Node> {
    Some(space.objects.node_at(space.objects.body(BodyId::Player)?.seat()))
}
