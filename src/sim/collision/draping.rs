//! Lays a link along a path and pulls it taut, to find the corners that it is bent round.

use super::context::StepContext;
use super::corners::CornerSearch;
use super::motion::Motion;
use crate::math::{BoundingBox, Track, Turn, Vec2, pull_taut};
use crate::sim::dynamics::{Bend, Member, Objects, Rigid, Rope};
use crate::sim::substep::Substep;
use crate::sim::tolerance::ON_SURFACE;

/// A path that is pulled taut gets longer only where it was sunk into a corner, and by less than this many radii.
const MAX_EXCESS: f64 = 1.0;
/// The most times that a taut line is searched for more corners.
const MAX_ROUNDS: usize = 8;

/// Finds bends between steps, where nothing moves.
pub struct Draper<'a> {
    objects: &'a Objects<'a>,
    context: &'a StepContext<'a>,
    substep: Substep,
    wheels: Vec<Member>,
    motion: Motion,
}

impl<'a> Draper<'a> {
    /// Obstacles are taken where they are at a share of their latest move.
    pub fn new(objects: &'a Objects<'a>, context: &'a StepContext<'a>, time: f64) -> Self {
        let is_wheel = |&object: &usize| objects.get(object).rigid().is_some_and(Rigid::is_round);
        let chosen: Vec<_> = (objects.ropes.len()..objects.count()).filter(is_wheel).collect();
        let nodes: Vec<_> = chosen.iter().flat_map(|&object| objects.get(object).nodes()).collect();
        let (mut wheels, mut motion) = (Vec::new(), Motion::default());
        Member::line_up(&mut wheels, objects, &chosen);
        motion.start(objects, &wheels, None, |node| Track::still(nodes[node].at));
        Self { objects, context, substep: Substep { from: time, to: time, seconds: 0.0 }, wheels, motion }
    }

    /// See [`wrap_along`].
    pub fn bends(&self, rope: &Rope, link: usize, path: &[Vec2]) -> Vec<Bend> {
        let Self { objects, context, substep, ref wheels, ref motion } = *self;
        wrap_along(&CornerSearch { context, substep, objects, wheels, motion, rope, link, held_at: None }, link, path)
    }
}

/// The bends of a link that is laid along a path, and then pulled taut between the path's ends.
pub fn wrap_along(search: &CornerSearch, link: usize, path: &[Vec2]) -> Vec<Bend> {
    let &[a, .., b] = path else { return Vec::new() };
    let (mut found, mut bends) = (Vec::new(), Vec::<Bend>::new());
    // A corner that holds the line back also swings it toward others, which its chord had missed.
    for _ in 0..MAX_ROUNDS {
        let line: Vec<_> = [a].into_iter().chain(bends.iter().flat_map(|bend| bend.turn.points())).chain([b]).collect();
        let earlier = found.len();
        add_corners_in_the_way(search, link, [path, &line], &mut found);
        if found.len() == earlier {
            break;
        }
        found.sort_by(|one, other| one.0.total_cmp(&other.0));
        bends = pulled_taut(search, path, &found);
    }
    bends
}

/// Adds each new corner that lies between a path and a line with the same ends, or that touches the line. Each comes
/// with its place along the path.
fn add_corners_in_the_way(
    search: &CornerSearch,
    link: usize,
    [path, line]: [&[Vec2]; 2],
    found: &mut Vec<(f64, Bend)>,
) {
    let (bounds, earlier) = (BoundingBox::around(path.iter().copied()).grown(search.reach()), found.len());
    search.solids_near(bounds, |solid| {
        solid.corners_near(bounds, |i, Track { from: centre, .. }| {
            let Some((distance, place, direction)) = nearest_on(path, centre) else { return };
            let radius = search.bend_radius(solid, i).min(distance);
            let swept = |points: &[Vec2]| {
                let rays = points.windows(2).map(|ends| (ends[0] - centre, ends[1] - centre));
                rays.map(|(p, q)| libm::atan2(p.cross(q), p.dot(q))).sum::<f64>()
            };
            let winding = swept(path) - swept(line);
            let touched = || {
                let (gap, place, way) = nearest_on(line, centre)?;
                let is_between_ends = place > 0.0 && place < (line.len() - 1) as f64;
                (is_between_ends && gap < radius).then(|| way.cross(centre - line[place as usize]))
            };
            let Some(side) = (winding.abs() > 1.0).then_some(winding).or_else(touched) else { return };
            let bend = Bend::new(link, solid.id, i, Turn::touching(centre, radius.copysign(side), direction));
            let is_new = !found[..earlier].iter().any(|(_, old)| old.is_on_same_corner(&bend));
            if is_new && radius > solid.radius + search.context.scale.px(ON_SURFACE) && !solid.is_buried(i) {
                found.push((place, bend));
            }
        });
    });
}

/// How far a point is from a line, how many pieces along the line that is, and the line's direction there.
fn nearest_on(line: &[Vec2], point: Vec2) -> Option<(f64, f64, Vec2)> {
    let places = line.windows(2).enumerate().map(|(piece, ends)| {
        let (nearest, share) = point.nearest_on(ends[0], ends[1]);
        (point.distance(nearest), piece as f64 + share, (ends[1] - ends[0]).direction().unwrap_or_default())
    });
    places.min_by(|one, other| one.0.total_cmp(&other.0))
}

/// Those of some corners that a line between a path's ends still bends round.
fn pulled_taut(search: &CornerSearch, path: &[Vec2], found: &[(f64, Bend)]) -> Vec<Bend> {
    let (a, b) = (path[0], path[path.len() - 1]);
    let mut bends: Vec<_> = found.iter().map(|(_, bend)| *bend).collect();
    let path_length: f64 = path.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    if pull_taut(a, b, &mut bends, |bend: &mut Bend| &mut bend.turn) < path_length + MAX_EXCESS * search.reach() {
        return bends;
    }
    // The line has gone round some corner twice, since corners that are far from the path or closer together than the
    // rope is thick have no clear order along it. In the chord's order, and with thin bends, no turn is in doubt.
    let heading = (b - a).direction().unwrap_or_default();
    let thin = |(_, bend): &(f64, Bend)| {
        let radius = search.solid_of(bend)?.margin(0.0).min(bend.turn.radius.abs());
        Some(Bend { turn: Turn::touching(bend.turn.centre, radius.copysign(bend.turn.radius), heading), ..*bend })
    };
    bends = found.iter().filter_map(thin).collect();
    bends.sort_by(|one, other| heading.dot(one.turn.centre).total_cmp(&heading.dot(other.turn.centre)));
    pull_taut(a, b, &mut bends, |bend: &mut Bend| &mut bend.turn);
    bends
}
