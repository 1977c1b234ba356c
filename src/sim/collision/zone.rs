//! Zones of water or moving air, and how much of a thing is inside one.

use std::f64::consts::TAU;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::broad_phase::BroadPhase;
use super::contour::Contour;
use crate::math::{BoundingBox, Vec2};
use crate::scene::limits::MAX_ZONES;
use crate::scene::{self, Invalid, ZoneId};
use crate::sim::dynamics::{Identified, Store};

/// A round outline is clipped as a polygon with this many sides to a full turn.
const SIDES_PER_TURN: usize = 32;

#[derive(Clone, Debug)]
pub struct Zone {
    pub id: ZoneId,
    pub listed: scene::Zone,
    /// Its unit x axis.
    axis: Vec2,
    contour: Arc<Contour>,
    /// In the world, turning from +x toward +y.
    outline: Vec<Vec2>,
}

impl Identified for Zone {
    type Id = ZoneId;

    fn id(&self) -> ZoneId {
        self.id
    }
}

/// The part of a body that is inside a zone.
pub struct Immersed {
    /// Of the body's area.
    pub share: f64,
    pub centroid: Vec2,
}

impl Zone {
    fn new(id: ZoneId, listed: scene::Zone) -> Self {
        let (axis, contour) = (Vec2::from_degrees(listed.angle), Contour::new(&listed.shape, 0.0));
        let outline = rounded(contour.corners().0, contour.radius).map(|at| listed.at + at.rotated(axis)).collect();
        Self { id, listed, axis, contour: Arc::new(contour), outline }
    }

    /// See [`Contour::depth_of`].
    pub fn depth_of(&self, point: Vec2, reach: f64) -> Option<(f64, Vec2)> {
        let (depth, outward) = self.contour.depth_of((point - self.listed.at).rotated(self.axis.flipped()), reach)?;
        Some((depth, outward.rotated(self.axis)))
    }

    /// Cuts the zone down to a convex outline that turns from +x toward +y, by the method of Sutherland and Hodgman.
    /// The corners of what is left end up in `inside`.
    pub fn immerse(&self, convex: &[Vec2], [inside, spare]: &mut [Vec<Vec2>; 2]) -> Option<Immersed> {
        inside.clone_from(&self.outline);
        for (a, b) in sides(convex) {
            std::mem::swap(inside, spare);
            inside.clear();
            for (from, to) in sides(spare) {
                let [start, end] = [from, to].map(|point| (b - a).cross(point - a));
                inside.extend((start >= 0.0).then_some(from));
                inside.extend(((start >= 0.0) != (end >= 0.0)).then(|| from.lerp(to, start / (start - end))));
            }
        }
        let (area, centroid) = area_and_centroid(inside)?;
        Some(Immersed { share: (area / area_and_centroid(convex)?.0).min(1.0), centroid })
    }
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn area_and_centroid(corners: &[Vec2]) -> Option<(f64, Vec2)> {
    let origin = *corners.first()?;
    let triangles = sides(corners).map(|(a, b)| (0.5 * (a - origin).cross(b - origin), (a + b - origin * 2.0) / 3.0));
    let (area, moment) =
        triangles.fold((0.0, Vec2::ZERO), |(sum, moment), (area, at)| (sum + area, moment + at * area));
    (area > 0.0).then(|| (area, origin + moment / area))
}

/// The corners of a polygon. For a circle or a capsule, which has one corner or two and a radius, points of its surface.
pub fn rounded(corners: &[Vec2], radius: f64) -> impl Iterator<Item = Vec2> {
    let points = if corners.len() > 2 { 1 } else { SIDES_PER_TURN / corners.len() };
    corners.iter().enumerate().flat_map(move |(i, &corner)| {
        let away = (corner - corners[(i + 1) % corners.len()]).direction().unwrap_or(Vec2::new(1.0, 0.0));
        let start = if points == 1 { Vec2::ZERO } else { -away.perp() * radius };
        let turn = |point: usize| Vec2::from_radians((point as f64 + 0.5) * TAU / SIDES_PER_TURN as f64);
        (0..points).map(move |point| corner + start.rotated(turn(point)))
    })
}

/// Every zone of a world, with the broad phase that finds them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<(ZoneId, scene::Zone)>", into = "Vec<(ZoneId, scene::Zone)>")]
pub struct Zones {
    list: Store<Zone>,
    broad_phase: BroadPhase,
}

impl From<Zones> for Vec<(ZoneId, scene::Zone)> {
    fn from(zones: Zones) -> Self {
        zones.list.iter().map(|zone| (zone.id, zone.listed.clone())).collect()
    }
}

impl TryFrom<Vec<(ZoneId, scene::Zone)>> for Zones {
    type Error = Invalid;

    fn try_from(listed: Vec<(ZoneId, scene::Zone)>) -> Result<Self, Invalid> {
        if listed.len() > MAX_ZONES {
            return Err(Invalid::new(format!("are past their limit of {MAX_ZONES}")).under("zones"));
        }
        listed.iter().try_for_each(|(_, zone)| zone.validate())?;
        let list = listed.into_iter().map(|(id, zone)| Zone::new(id, zone)).collect();
        let mut zones = Self { list, broad_phase: BroadPhase::default() };
        zones.index();
        Ok(zones)
    }
}

impl Zones {
    fn index(&mut self) {
        self.broad_phase.build(self.list.len(), |i| BoundingBox::around(self.list[i].outline.iter().copied()));
    }

    pub fn list(&self) -> &Store<Zone> {
        &self.list
    }

    /// Adds or replaces a valid zone, or removes one.
    pub fn set(&mut self, id: ZoneId, listed: Option<&scene::Zone>) {
        match listed {
            Some(listed) => self.list.insert(Zone::new(id, listed.clone())),
            None => drop(self.list.remove(id)),
        }
        self.index();
    }

    pub fn near<'a>(&'a self, bounds: BoundingBox, mut visit: impl FnMut(&'a Zone)) {
        self.broad_phase.near(bounds, |place| visit(&self.list[place]));
    }
}
