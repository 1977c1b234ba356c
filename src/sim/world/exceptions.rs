//! Private calls for the Godot add-on, which keeps ropes in one world although they do not all meet the same things.

use std::collections::BTreeMap;

use super::stepping::World;
use crate::scene::{ObstacleId, RopeId, WeightId};
use crate::sim::dynamics::{Climate, ObjectId};
use crate::sim::error::SimError;

impl World {
    /// Gives a rope its own gravity and wind. They act on the weights that it carries too.
    pub(crate) fn set_climate(&mut self, rope: RopeId, climate: Climate) -> Result<(), SimError> {
        let shared = Climate::of(&self.space.physics);
        let state = &mut self.space.objects.rope_mut(rope)?.state;
        let old = state.climate.replace(climate).unwrap_or(shared);
        if old.gravity != climate.gravity {
            state.disturb();
        } else if old != climate {
            state.sleep.wake();
        }
        Ok(())
    }

    /// If every rope has the same climate, makes that the world's, so that bodies have it too.
    pub(crate) fn share_common_climate(&mut self) -> Result<(), SimError> {
        let mut climates = self.space.objects.ropes.iter().map(|rope| rope.state.climate);
        let first = climates.next().flatten();
        match first.filter(|&first| first != Climate::of(self.physics()) && climates.all(|it| it == Some(first))) {
            Some(common) => self.set_physics(&common.laid_over(self.physics())),
            None => Ok(()),
        }
    }

    pub(crate) fn gravity_on(&self, weight: WeightId) -> f64 {
        let objects = &self.space.objects;
        let carrier = objects.weight(weight).ok().and_then(|weight| objects.rope(weight.holds?.rope).ok());
        carrier.and_then(|rope| rope.state.climate).map_or(self.physics().gravity, |climate| climate.gravity)
    }

    /// A rope, and the ropes that are attached to it directly or through others.
    pub(crate) fn ropes_joined_to(&self, rope: RopeId) -> Vec<RopeId> {
        let rig = self.space.attachments.rig_of(ObjectId::Rope(rope)).into_iter();
        rig.filter_map(|object| Some(self.space.objects.get(object)?.as_rope()?.id)).collect()
    }

    /// Replaces the obstacles that ropes ignore. Whatever is attached to a rope ignores them too.
    ///
    /// A rope that no longer ignores an obstacle still passes through it until the two are clear.
    pub(crate) fn set_passes(&mut self, passes: &[(RopeId, ObstacleId)]) {
        let mut wanted: BTreeMap<ObjectId, Vec<ObstacleId>> = BTreeMap::new();
        for &(rope, obstacle) in passes {
            let rig = self.space.attachments.rig_of(ObjectId::Rope(rope));
            rig.into_iter().for_each(|object| wanted.entry(object).or_default().push(obstacle));
        }
        let objects = &mut self.space.objects;
        let ropes = objects.ropes.iter_mut().map(|rope| (ObjectId::Rope(rope.id), &mut rope.state));
        for (id, state) in ropes.chain(objects.bodies.iter_mut().map(|body| (ObjectId::Body(body.id), &mut body.state)))
        {
            state.snag.ignored = wanted.remove(&id).unwrap_or_default();
            if let ObjectId::Body(_) = id {
                state.snag.passes_through.clear();
            }
            for place in 0..state.snag.ignored.len() {
                let obstacle = state.snag.ignored[place];
                if !state.snag.passes_through.contains(&obstacle) {
                    state.snag.passes_through.push(obstacle);
                    state.warm.contacts.retain(|contact| contact.key.1.obstacle() != Some(obstacle));
                }
            }
        }
    }
}
