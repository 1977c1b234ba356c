//! Moves the player's hand along the rope that it holds.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::sim::dynamics::{Grasp, Rope};
use crate::sim::space::Space;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Climbing {
    /// In px/s, toward the rope's head.
    pub(super) speed: f64,
    /// 1 if up is toward the head, and −1 if it is toward the tail. The sign is kept while a key is held, so that the
    /// player goes on through a dip or over a peg.
    pub(super) up: Option<f64>,
}

impl Climbing {
    /// Climbs for the coming step, toward a speed in px/s that is above 0 for up, with an acceleration in px/s².
    pub fn step(&mut self, space: &mut Space, wanted: f64, acceleration: f64) {
        let Some((grasp, rope)) = space.grasp().and_then(|grasp| Some((grasp, space.objects.rope(grasp.rope).ok()?)))
        else {
            *self = Self::default();
            return;
        };
        let (seconds, headward) = (space.step_seconds(), headward(grasp, rope));
        let up = self.up.unwrap_or(if headward.y * space.level.down > 0.0 { -1.0 } else { 1.0 });
        self.up = (wanted != 0.0).then_some(up);
        let max = acceleration * seconds;
        let before = self.speed;
        self.speed += (wanted * up - before).clamp(-max, max);
        let mut distance = 0.5 * (before + self.speed) * seconds;

        // Against a solid the player stops, and gives back the stretch that climbing has put into the rope.
        let blocking =
            |way: f64| contact_forces_on_player(space).map(|force| -way * force.dot(headward)).fold(0.0, f64::max);
        let way = if self.speed < 0.0 { -1.0 } else { 1.0 };
        let is_in_the_way = |force: Vec2| -way * force.dot(headward) > 0.5 * force.length();
        if self.speed != 0.0 && contact_forces_on_player(space).any(is_in_the_way) {
            let give = if way == up { blocking(way) / rope.physics.stiffness } else { 0.0 };
            (self.speed, distance) = (0.0, -way * give.min(wanted.abs() * seconds));
        }
        space.move_grasp(distance);
    }
}

/// The direction of the rope at a hand, toward its head.
fn headward(grasp: Grasp, rope: &Rope) -> Vec2 {
    let (link, share) = grasp.place(rope, 1.0);
    // On a node, the link that bears the player is the one that says which way is up.
    let other = if share < 0.5 { link.saturating_sub(1) } else { (link + 1).min(rope.links.len() - 1) };
    let link = if rope.links[other].tension > rope.links[link].tension { other } else { link };
    (rope.nodes[link].at - rope.nodes[link + 1].at).direction().unwrap_or_default()
}

/// The force of each contact on the player.
pub fn contact_forces_on_player(space: &Space) -> impl Iterator<Item = Vec2> {
    space.objects.contacts().filter_map(|contact| {
        match [contact.key.0, contact.key.1].map(|feature| feature.is_player()) {
            [true, _] => Some(contact.force),
            [_, true] => Some(-contact.force),
            _ => None,
        }
    })
}
