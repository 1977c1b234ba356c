//! The results of one substep from which the `Implicit` solver starts the next.

use serde::{Deserialize, Serialize};

use super::contact_cache::{CachedContact, ContactKey};
use super::spool::Renumbering;
use crate::math::Vec2;
use crate::scene::{ObstacleId, RopeId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WarmStart {
    /// Length of the last substep, or 0 if the motion since then has not been smooth.
    pub smooth_seconds: f64,
    /// Energy that was lately lost to error, which the energy budget lets come back.
    pub headroom: f64,
    /// The contact cache: the contacts at the end of the latest substep.
    pub contacts: Vec<CachedContact>,
    /// The obstacle that the object is being eased out of. Friction with it is off, or the object could jam half way.
    pub escaping: Option<ObstacleId>,
    /// One for each pin, kept by `accuracy: Fine` only.
    pub pin_pasts: Vec<PinPast>,
    #[serde(default)]
    pub plan: Plan,
}

/// How the next substep is first cut into parts.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// The parts that `accuracy: Fine` wants, or 0 if one BDF2 step is likely to do.
    pub fine_parts: u32,
    /// The parts that are needed to converge at all. It is 0 unless something has lately been held back.
    pub safe_parts: u32,
    /// The power that landings have lately taken from the island, kept by `accuracy: Fine` only.
    pub landing_power: f64,
}

impl Plan {
    /// For two objects that are solved together.
    pub fn merged(self, other: Self) -> Self {
        Self {
            fine_parts: self.fine_parts.max(other.fine_parts),
            safe_parts: self.safe_parts.max(other.safe_parts),
            landing_power: self.landing_power.max(other.landing_power),
        }
    }
}

/// How a pinned node moved in the latest step.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PinPast {
    pub at: Vec2,
    pub travel: Vec2,
    /// `travel` less that of the step before.
    pub change: Vec2,
}

impl WarmStart {
    /// Copies the fields that a commit changes, and allocates only if the cache must grow.
    pub fn copy_outcome(&mut self, other: &Self) {
        let Self { smooth_seconds, headroom, ref contacts, escaping, pin_pasts: _, plan: _ } = *other;
        (self.smooth_seconds, self.headroom, self.escaping) = (smooth_seconds, headroom, escaping);
        self.contacts.clone_from(contacts);
    }

    pub fn clear_contacts(&mut self) {
        self.contacts.clear();
        self.escaping = None;
    }

    /// Keeps the contact cache true to a rope whose nodes were renumbered.
    pub fn renumber_contacts(&mut self, rope: RopeId, by: Renumbering) {
        self.contacts.retain_mut(|contact| {
            let features = contact.key.0.renumbered(rope, by).zip(contact.key.1.renumbered(rope, by));
            features.map(|(first, second)| contact.key = ContactKey(first, second)).is_some()
        });
    }

    pub fn cache(&mut self, contact: CachedContact) {
        self.escaping = self.escaping.or(contact.key.1.inside_of());
        self.contacts.push(contact);
    }
}
