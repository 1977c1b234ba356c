//! The calls for zones and the wind.

use std::sync::Arc;

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::limits::MAX_ZONES;
use crate::scene::{Zone, ZoneId};
use crate::sim::error::{SimError, check_room};

impl World {
    /// Adds a region of water or of moving air.
    pub fn add_zone(&mut self, zone: &Zone) -> Result<ZoneId, SimError> {
        zone.validate().map_err(|fault| fault.under("zone"))?;
        check_room("zones", self.space.level.zones.list().len(), MAX_ZONES)?;
        let id = ZoneId::new(self.space.next_ids.zone);
        self.space.next_ids.zone = id.get().saturating_add(1);
        self.put_zone(id, Some(zone));
        Ok(id)
    }

    /// Replaces a zone, as for a tide that rises or a fan that stops.
    pub fn set_zone(&mut self, id: ZoneId, zone: &Zone) -> Result<(), SimError> {
        zone.validate().map_err(|fault| fault.under("zone"))?;
        if self.zone(id)? != zone {
            self.put_zone(id, Some(zone));
        }
        Ok(())
    }

    /// Removes a zone.
    pub fn remove_zone(&mut self, id: ZoneId) -> Result<(), SimError> {
        self.zone(id)?;
        self.put_zone(id, None);
        Ok(())
    }

    fn put_zone(&mut self, id: ZoneId, zone: Option<&Zone>) {
        Arc::make_mut(&mut self.space.level.zones).set(id, zone);
        self.space.objects.wake_all();
    }

    /// One zone.
    pub fn zone(&self, id: ZoneId) -> Result<&Zone, SimError> {
        self.space.level.zones.list().find(id).map(|zone| &zone.listed).ok_or(SimError::NoSuchZone(id))
    }

    /// Every zone, oldest first.
    pub fn zones(&self) -> impl Iterator<Item = (ZoneId, &Zone)> + Clone {
        self.space.level.zones.list().iter().map(|zone| (zone.id, &zone.listed))
    }

    /// The velocity of the air at a point, in px/s: `wind`, and the gust that is passing there now. A game can blow its
    /// own leaves and smoke with it.
    pub fn wind_at(&self, point: impl Into<Vec2>) -> Vec2 {
        self.space.air(self.time()).velocity_at(point.into())
    }
}
