//! Whether a scene's ropes start clear of a level, and where the level can go so that they do.

use super::open::Imported;
use crate::math::{Area, Pose, Vec2};
use crate::scene::{Level, Scene, Solid, Walls};

/// About how many points of the ropes are tried.
const SAMPLES: usize = 24;

/// Points on the ropes, and the centres of the things on them. A rope's held end may well be inside a wall, so its
/// ends are left out.
fn samples(scene: &Scene) -> Vec<Vec2> {
    let mut points = Vec::new();
    for nodes in scene.ropes.iter().map(|rope| rope.start_positions()) {
        points.extend(nodes.get(1..nodes.len() - 1).unwrap_or_default());
    }
    let step = points.len().div_ceil(SAMPLES).max(1);
    let loads = scene.bodies.iter().map(|body| body.at).chain(scene.weights.iter().filter_map(|weight| weight.at));
    points.into_iter().step_by(step).chain(loads.take(SAMPLES)).chain(scene.player.iter().map(|it| it.at)).collect()
}

fn solids_in(level: &Imported, area: Area) -> Level {
    let solids = level.obstacles.iter().map(|it| Solid::new(&it.shape, Pose { at: it.at, angle: it.angle }));
    Level::new(Walls::default(), 1.0, solids, area)
}

/// Whether a rope, a load or the player starts inside the level, if its origin is at `at`.
pub fn is_buried(scene: &Scene, level: &Imported, at: Vec2) -> bool {
    let points = Vec::from_iter(samples(scene).into_iter().map(|point| point - at));
    let solids = solids_in(level, Area::around(points.iter().copied()));
    points.iter().any(|&point| solids.clearance(point).distance < 0.0)
}

#[cfg(feature = "gui")]
fn bounds_of(level: &Imported) -> Area {
    let pieces = level.obstacles.iter().map(|it| Solid::new(&it.shape, Pose { at: it.at, angle: it.angle }).bounds());
    pieces.fold(Area::EMPTY, Area::union)
}

/// Whether the ropes hang off to one side of the level, if it keeps its own coordinates.
#[cfg(feature = "gui")]
pub fn is_beside(scene: &Scene, level: &Imported) -> bool {
    let Area { min, max } = bounds_of(level);
    let points = samples(scene);
    !points.is_empty() && points.iter().all(|point| point.x <= min.x || point.x >= max.x)
}

/// A place for the level's origin that leaves the ropes in the open, as near to its middle as that allows.
/// `room` is the area that they need in order to swing. It is a whole number of cells from the scene's origin.
#[cfg(feature = "gui")]
pub fn find_open_place(scene: &Scene, level: &Imported, room: Area) -> Vec2 {
    /// How many places are tried in each direction from the middle.
    const STEPS: i32 = 20;
    let (points, size) = (samples(scene), room.min.distance(room.max).max(1.0));
    let start = Area::around(points.iter().copied());
    let whole = bounds_of(level);
    let half = (whole.max - whole.min) / 2.0;
    let reach = Vec2::new(half.x.min(4.0 * size), half.y.min(4.0 * size));
    let solids = solids_in(level, Area::around([whole.centre() - reach, whole.centre() + reach]).grown(size));
    let swing = (0..25).map(|i| {
        let (x, y) = (f64::from(i % 5) / 4.0, f64::from(i / 5) / 4.0);
        Vec2::new(room.min.lerp(room.max, x).x, room.min.lerp(room.max, y).y)
    });
    let swing = Vec::from_iter(swing);

    let (cell, mut places) = (level.grid.unwrap_or(1.0), Vec::new());
    for (column, row) in (-STEPS..=STEPS).flat_map(|column| (-STEPS..=STEPS).map(move |row| (column, row))) {
        let aside = Vec2::new(reach.x * f64::from(column), reach.y * f64::from(row)) / f64::from(STEPS);
        let at = (room.centre() - whole.centre() - aside) / cell;
        places.push((column * column + row * row, Vec2::new(at.x.round(), at.y.round()) * cell + Vec2::ZERO));
    }
    places.sort_by_key(|place| place.0);
    let margin =
        scene.player.as_ref().map_or(0.0, |player| player.size.length() / 2.0).min(start.min.distance(start.max));
    let is_blocked = |point: Vec2, margin: f64| solids.clearance(point).distance < margin;
    let rooms = if level.room_areas.is_empty() { &[whole][..] } else { &level.room_areas };
    let is_outside = |point: Vec2| !rooms.iter().any(|room| room.overlaps(Area::around([point])));
    // Starting clear matters most, and then how much of the room to swing in is open and within the level.
    let cost = |at: Vec2| {
        let is_wasted = |point: &&Vec2| is_outside(**point - at) || is_blocked(**point - at, 0.0);
        let is_clear = points.iter().all(|&point| !is_blocked(point - at, margin));
        is_clear.then(|| swing.iter().filter(is_wasted).count())
    };
    let best = places.iter().filter_map(|&(_, at)| Some((cost(at)?, at))).min_by_key(|&(cost, _)| cost);
    // With no gap that is wide enough, the level goes under the ropes.
    best.map_or_else(|| Vec2::new(places[0].1.x, ((room.max.y - whole.min.y) / cell).ceil() * cell), |(_, at)| at)
}
