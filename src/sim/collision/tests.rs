//! The collision geometry against brute force: sampling time finely, and looking at every edge and pair.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::context::StepContext;
use super::footprint::Footprints;
use super::motion::Motion;
use super::obstacle::{Obstacle, Obstacles};
use super::pair::{Geometry, Pair};
use super::search::{PairSearch, Scope};
use super::separation::{Overlap, Separation};
use super::sweep::{Sides, Sweep};
use crate::math::{Pose, Track, Vec2};
use crate::params::{Overrides, Physics};
use crate::scene::{ObstacleId, RopeId, Shape};
use crate::sim::dynamics::{Member, Node, Objects, Rope};
use crate::sim::substep::Substep;
use crate::sim::tolerance::Scale;

const SAMPLES: u32 = 2000;
const STEP: Substep = Substep { from: 0.0, to: 1.0, seconds: 1.0 / 60.0 };

fn point(size: f64) -> impl Strategy<Value = Vec2> {
    (-size..size, -size..size).prop_map(Vec2::from)
}

fn track(size: f64) -> impl Strategy<Value = Track> {
    (point(size), point(size)).prop_map(|(from, to)| Track { from, to })
}

/// A polygon round the origin, most often concave, wound either way.
fn star() -> impl Strategy<Value = Vec<Vec2>> {
    (prop::collection::vec(15.0..80.0, 4..40), any::<bool>()).prop_map(|(radii, reversed): (Vec<f64>, bool)| {
        let turn = 360.0 / radii.len() as f64 * if reversed { -1.0 } else { 1.0 };
        radii.iter().enumerate().map(|(i, &radius)| Vec2::from_degrees(turn * i as f64) * radius).collect()
    })
}

fn times() -> impl Iterator<Item = f64> + Clone {
    (0..=SAMPLES).map(|i| f64::from(i) / f64::from(SAMPLES))
}

/// The distance from a point to a segment, by ternary search along it.
fn distance_to(point: Vec2, a: Vec2, b: Vec2) -> f64 {
    let (mut low, mut high, at) = (0.0, 1.0, |share: f64| point.distance(a.lerp(b, share)));
    for _ in 0..60 {
        let (one, other) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if at(one) < at(other) { high = other } else { low = one }
    }
    at(low)
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn distance_to_outline(point: Vec2, corners: &[Vec2]) -> f64 {
    edges(corners).map(|(a, b)| distance_to(point, a, b)).fold(f64::INFINITY, f64::min)
}

/// By the winding number, which the product does not use.
fn is_inside(point: Vec2, corners: &[Vec2]) -> bool {
    let angle = |(a, b): (Vec2, Vec2)| (a - point).cross(b - point).atan2((a - point).dot(b - point));
    edges(corners).map(angle).sum::<f64>().abs() > TAU / 2.0
}

/// (time, share) of each moment at which a point is in line with a segment.
fn alignments(point: Track, [a, b]: [Track; 2]) -> Vec<(f64, f64)> {
    let is_left = |time| (b.at(time) - a.at(time)).cross(point.at(time) - a.at(time)) > 0.0;
    let changes = times().zip(times().skip(1)).filter(|&(before, after)| is_left(before) != is_left(after));
    changes.map(|(_, time)| (time, point.at(time).share_along(a.at(time), b.at(time)))).collect()
}

/// Every pair that the search finds for a rope whose nodes move along these tracks, with its hard separation.
fn pairs(tracks: &[Track], radius: f64, shape: Option<Shape>, self_collision: bool) -> Vec<(Pair, Option<Separation>)> {
    let physics = Physics { radius, spring_equilibrium: 30.0, ..Physics::default() };
    let nodes = tracks.iter().map(|track| Node { mass: 1.0, radius, ..Node::new(track.from, Vec2::ZERO) }).collect();
    let mut rope = Rope::new(RopeId::new(0), nodes, Default::default(), &physics, Overrides::default().into());
    rope.state.measure(&rope.nodes, Scale::of(&physics));
    let mut obstacles = Obstacles::default();
    if let Some(shape) = shape {
        obstacles.list_mut().insert(Obstacle::new(
            ObstacleId::new(0),
            &shape,
            Pose { at: Vec2::ZERO, angle: 0.0 },
            0.0,
        ));
    }
    obstacles.begin_step();
    let (gravity, wind, walls, obstacles) = (Vec2::ZERO, Vec2::ZERO, [None; 4], &obstacles);
    let scale = Scale::of(&physics);
    let context =
        &StepContext { time: 0.0, seconds: STEP.seconds, gravity, wind, scale, self_collision, walls, obstacles };
    let objects = &Objects { ropes: &mut [rope], bodies: &mut [], attachments: &mut [] };
    let members = &[Member { object: 0, first: 0, count: tracks.len() }];
    let motion = &mut Motion::default();
    motion.start(objects, members, None, |node| tracks[node]);
    let search =
        PairSearch { context, substep: STEP, objects, members, motion, rods: None, wheels: &[], via_points: &[] };
    let mut found = Vec::new();
    search.find(Scope::ALL, &mut Footprints::default(), &mut |pair| {
        let mut hard = None;
        pair.measure(&search, |separation| hard = Some(*separation).filter(|it| it.kind != Overlap::Initial).or(hard));
        found.push((*pair, hard));
    });
    found
}

/// The least gap of the hard separations among some pairs, and whether any says that it went through.
fn worst(pairs: &[(Pair, Option<Separation>)]) -> (f64, bool) {
    pairs.iter().filter_map(|(_, hard)| *hard).fold((f64::INFINITY, false), |(min, crossed), separation| {
        (min.min(separation.gap), crossed || matches!(separation.kind, Overlap::Crossed(_)))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_global_rejects: 20_000, ..Default::default()
    })]

    #[test]
    fn a_sweep_finds_the_crossings_that_fine_sampling_finds(point in track(50.0), a in track(50.0), b in track(50.0)) {
        let lined_up = alignments(point, [a, b]);
        // Sampling cannot tell which side of an end a near miss went.
        prop_assume!(lined_up.iter().all(|(_, share)| share.abs() > 0.05 && (share - 1.0).abs() > 0.05));
        let crossings: Vec<_> = lined_up.into_iter().filter(|(_, share)| (0.0..1.0).contains(share)).collect();
        let sweep = Sweep::new(point, [a, b], Sides::Faces, 1.0, Scale::of(&Physics::default()));
        match (sweep.end().and_then(|touch| touch.passed), crossings.as_slice()) {
            (Some(time), [(sampled, _)]) => prop_assert!((time - sampled).abs() <= 1.0 / f64::from(SAMPLES)),
            // Through and back again ends on the right side.
            (None, [] | [_, _]) => {}
            (found, sampled) => prop_assert!(false, "found {found:?}, sampled {sampled:?}"),
        }
    }

    #[test]
    fn a_ball_first_touches_another_when_sampling_says(ball in track(50.0), other in track(50.0), margin in 5.0..30.0) {
        let first = times().find(|&time| ball.at(time).distance(other.at(time)) < margin);
        prop_assume!(first.is_some_and(|time| time > 0.0));
        let sweep = Sweep::new(ball, [other; 2], Sides::All, margin, Scale::of(&Physics::default()));
        let (time, normal) = sweep.entry(other).unwrap();
        prop_assert!((time - first.unwrap()).abs() <= 1.0 / f64::from(SAMPLES));
        prop_assert!((other.at(time) + normal * margin).distance(ball.at(time)) < 1e-6);
    }

    #[test]
    fn a_node_in_a_polygon_is_shown_the_nearest_way_out(corners in star(), at in point(70.0)) {
        let found = pairs(&[Track::still(at)], 2.0, Some(Shape::Polygon { points: corners.clone() }), false);
        let way_out = found.iter().find_map(|(pair, _)| match pair.geometry {
            Geometry::Inside { normal, depth, .. } => Some(normal * (depth - 2.0)),
            _ => None,
        });
        prop_assert_eq!(way_out.is_some(), is_inside(at, &corners));
        if let Some(way_out) = way_out {
            prop_assert!((way_out.length() - distance_to_outline(at, &corners)).abs() < 1e-6);
            prop_assert!(distance_to_outline(at + way_out, &corners) < 1e-6);
        }
    }

    #[test]
    fn a_node_is_stopped_by_a_polygon_just_when_its_path_meets_it(
        corners in star(), path in track(100.0), radius in 0.5..6.0,
    ) {
        prop_assume!(!is_inside(path.from, &corners) && distance_to_outline(path.from, &corners) > radius);
        let found = pairs(&[path], radius, Some(Shape::Polygon { points: corners.clone() }), false);
        let (min, crossed) = worst(&found);
        let samples = times().step_by(10).map(|time| path.at(time));
        let clearance = || corners.iter().map(|&corner| distance_to(corner, path.from, path.to)).fold(f64::INFINITY, f64::min);
        if samples.clone().any(|at| is_inside(at, &corners)) {
            prop_assert!(crossed && min < 0.0);
        } else if clearance() > radius {
            let expected = distance_to_outline(path.to, &corners) - radius;
            prop_assert!(!crossed && (min.min(0.0) - expected.min(0.0)).abs() < 1e-6, "{min} and {expected}");
        }
    }

    #[test]
    fn a_link_cannot_sweep_over_a_peg_unnoticed(a in track(60.0), b in track(60.0), peg in 0.5..10.0) {
        let reach = |time: f64| distance_to(Vec2::ZERO, a.at(time), b.at(time));
        prop_assume!(reach(0.0) > peg + 1.0);
        let (min, crossed) = worst(&pairs(&[a, b], 1.0, Some(Shape::Circle { radius: peg }), false));
        let swept_over = alignments(Track::still(Vec2::ZERO), [a, b]).iter().filter(|(_, share)| (0.0..1.0).contains(share)).count();
        if swept_over == 1 || reach(1.0) < peg {
            prop_assert!(min < 0.0 || crossed);
        } else if times().step_by(10).all(|time| reach(time) > peg + 2.0) {
            prop_assert!(min > 0.0 && !crossed);
        }
    }

    #[test]
    fn self_collision_finds_every_node_that_touches_a_link(nodes in prop::collection::vec(point(100.0), 4..16)) {
        let tracks: Vec<_> = nodes.iter().copied().map(Track::still).collect();
        let found: BTreeSet<_> = pairs(&tracks, 3.0, None, true).iter().filter_map(|(pair, _)| pair.point.node().zip(pair.link())).collect();
        for (node, &at) in nodes.iter().enumerate() {
            for (link, ends) in nodes.windows(2).enumerate() {
                if node == link || node == link + 1 {
                    prop_assert!(!found.contains(&(node, link)));
                } else if distance_to(at, ends[0], ends[1]) < 6.0 {
                    prop_assert!(found.contains(&(node, link)), "node {node} and link {link}");
                }
            }
        }
    }
}
