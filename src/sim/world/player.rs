//! The player's box.
//!
//! It is one node with a box for a shape, so the solver that stops ropes also stops it. Without a mass
//! it glides, and is stepped first. With one it is loose, or is the node of the rope that it holds.

use super::World;
use crate::math::Vec2;
use crate::scene::Player;
use crate::sim::NodeId;
use crate::sim::driver::Tick;
use crate::sim::strand::{Hull, Node, Owner, place_of};
use crate::sim::surroundings::Surroundings;

/// On the ground it reaches its top speed in this many seconds, and in the air in this many.
const RUN_UP: f64 = 0.1;
const AIR_RUN_UP: f64 = 0.8;
/// Its friction coefficient while it stands. While it walks it has none.
const STANDING_GRIP: f64 = 2.0;
/// It climbs its rope at this share of its top speed.
pub(super) const CLIMB: f64 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub spec: Player,
    pub holds: Option<NodeId>,
}

impl Walker {
    pub fn new(spec: &Player) -> Self {
        Self { spec: spec.clone(), holds: spec.holds.map(NodeId::from) }
    }

    /// The node that it hangs from.
    pub fn hangs_from(&self) -> Option<NodeId> {
        self.spec.mass.and(self.holds)
    }

    /// The strand and node that are its position.
    pub fn seat(&self) -> (Owner, usize) {
        self.hangs_from().map_or((Owner::Player, 0), |held| (Owner::Rope(held.rope), held.node))
    }

    pub fn mass(&self) -> f64 {
        self.spec.mass.unwrap_or(1.0)
    }
}

impl World {
    /// Gives the player its box, and a strand if it needs one and has none. The caller sets the masses.
    pub(super) fn start_player(&mut self) {
        let Some(walker) = self.walker.clone() else { return };
        let (owner, node) = walker.seat();
        if self.find(owner).is_none() {
            self.put_loose(owner, Node::new(walker.spec.at, Vec2::ZERO));
        }
        if let Some(strand) = self.find_mut(owner) {
            strand.hull = Some(Hull { node, size: walker.spec.size, grip: 0.0 });
            strand.glides = walker.spec.mass.is_none();
        }
    }

    /// Whether something holds the player up.
    pub(super) fn player_stands(&self) -> bool {
        let mut contacts = self.strands.iter().flat_map(|strand| &strand.memory.contacts);
        contacts.any(|contact| {
            let sign = f64::from(i8::from(contact.key.0.is_hull()) - i8::from(contact.key.1.is_hull()));
            -sign * contact.force.y * self.down > 0.5 * contact.force.x.abs()
        })
    }

    /// Turns the keys into motion.
    pub(super) fn steer_player(&mut self, tick: Tick) {
        let Some(walker) = &self.walker else { return };
        let ((owner, node), Player { speed, jump, mass, .. }) = (walker.seat(), walker.spec.clone());
        let (keys, down, stands) = (self.hand.keys, self.down, self.player_stands());
        let axis = |less: bool, more: bool| f64::from(i8::from(more) - i8::from(less));
        let heading = Vec2::new(axis(keys.left, keys.right), axis(keys.up, keys.down) * down);
        let Some(strand) = self.find_mut(owner) else { return };
        if mass.is_none() {
            strand.nodes[0].velocity = heading.direction().unwrap_or_default() * speed;
            return strand.disturb();
        }
        strand.hull.iter_mut().for_each(|hull| hull.grip = if heading.x == 0.0 { STANDING_GRIP } else { 0.0 });
        let velocity = strand.nodes[node].velocity;
        let most = speed * tick.seconds / if stands { RUN_UP } else { AIR_RUN_UP };
        strand.nudge(node, Vec2::new(heading.x * (speed - heading.x * velocity.x).clamp(0.0, most), 0.0));
        if keys.up && stands && owner == Owner::Player {
            strand.nodes[node].velocity.y = -jump * down;
            strand.disturb();
        }
    }

    /// Moves a player with no mass, so that the rope tied to it knows where to go.
    pub(super) fn glide_player(&mut self) {
        if self.strands.last().is_some_and(|strand| strand.glides) {
            self.with_surroundings(|stepper, strands, around, _| {
                let weightless = Surroundings { gravity: Vec2::ZERO, ..*around };
                stepper.step_one(strands, strands.len() - 1, &weightless);
            });
        }
    }

    pub(super) fn hold_for_player(&mut self) {
        let held = self.walker.as_ref().and_then(|walker| walker.holds);
        if let Some((held, player)) = held.zip(self.strands.last().filter(|strand| strand.glides))
            && let Ok(place) = place_of(&self.strands, Owner::Rope(held.rope))
        {
            let at = player.nodes[0].at;
            self.strands[place].pin(held.node, at);
        }
    }
}
