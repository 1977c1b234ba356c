//! The triangles that a rope is drawn as, and poses along it.

use std::f64::consts::{PI, TAU};

use ropelab::{Strip, StripStyle, Vec2, World};

use crate::support::*;

fn through(points: &[Vec2], physics: &str) -> World {
    let listed: Vec<_> = points.iter().map(|point| format!("({}, {})", point.x, point.y)).collect();
    world(physics, &format!("ropes: [(path: [{}])]", listed.join(",")))
}

fn strip_of(world: &World, style: StripStyle) -> Strip {
    let mut strip = Strip::default();
    world.first().strip(&style, &mut strip);
    strip
}

fn cross(a: Vec2, b: Vec2) -> f64 {
    a.x * b.y - a.y * b.x
}

fn triangles(strip: &Strip) -> impl Iterator<Item = [Vec2; 3]> {
    strip.indices.chunks(3).map(|corners| [0, 1, 2].map(|i| strip.positions[corners[i] as usize]))
}

fn area(strip: &Strip) -> f64 {
    triangles(strip).map(|[a, b, c]| cross(b - a, c - a) / 2.0).sum()
}

/// A triangle that winds the wrong way covers nothing, as when an engine culls it.
fn covers(strip: &Strip, point: Vec2) -> bool {
    let mut faces = triangles(strip).filter(|&[a, b, c]| cross(b - a, c - a) > 1e-9);
    faces.any(|[a, b, c]| [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| cross(to - from, point - from) >= -1e-9))
}

fn centres(strip: &Strip) -> impl Iterator<Item = Vec2> {
    strip.positions.chunks(2).map(|pair| pair[0].lerp(pair[1], 0.5))
}

fn way(radians: f64) -> Vec2 {
    Vec2::new(radians.cos(), radians.sin())
}

#[test]
fn a_straight_rope_is_a_rectangle_with_its_texture_stretched_or_tiled() {
    let world = world("radius: 3", &rope((0.0, 0.0), (100.0, 0.0), 5));
    for (tile_length, copies) in [(None, 1.0), (Some(8.0), 12.5)] {
        for smoothing in [0, 1, 4] {
            let strip = strip_of(&world, StripStyle { width_scale: 2.0, tile_length, smoothing, whole_pixels: false });
            assert_within(area(&strip), 100.0 * 12.0, 1e-9);
            for (at, uv) in strip.positions.iter().zip(&strip.uvs) {
                assert_below(uv.distance(Vec2::new(at.x / 100.0 * copies, at.y / 12.0 + 0.5)), 1e-12);
            }
        }
    }
}

#[test]
fn the_width_follows_the_radius_curve() {
    let world = world("radius: 5, curves: (radius: [(0, 1), (1, 0.2)])", &rope((0.0, 0.0), (100.0, 0.0), 5));
    let strip = strip_of(&world, StripStyle { smoothing: 3, ..StripStyle::default() });
    assert_below(most(strip.positions.iter().map(|at| (at.y.abs() - (5.0 - 0.04 * at.x)).abs())), 1e-12);
}

#[test]
fn a_mirrored_strand_keeps_the_top_of_its_texture_on_top() {
    let mut world = world("shape_hz: 3, gravity: 0", &hung((100.0, 0.0), 5));
    for mirrored in [false, true] {
        world.turn_anchor(world.first().root().unwrap(), 0.0, mirrored).unwrap();
        world.run(0.1);
        let strip = strip_of(&world, StripStyle::default());
        assert_eq!(world.tip().x < 0.0, mirrored);
        assert!(strip.positions.iter().zip(&strip.uvs).all(|(at, uv)| (at.y < 0.0) == (uv.y == 0.0)));
    }
}

#[test]
fn a_tear_leaves_a_gap_and_each_piece_keeps_its_part_of_the_texture() {
    let mut world = world("radius: 3", &rope((0.0, 0.0), (100.0, 0.0), 5));
    [0, 2].into_iter().for_each(|link| world.cut(ROPE, link).unwrap());
    let strip = strip_of(&world, StripStyle { smoothing: 3, ..StripStyle::default() });
    let covered = [10.0, 30.0, 50.0, 70.0, 90.0].map(|x| covers(&strip, Vec2::new(x, 1.0)));
    assert_eq!(covered, [false, true, false, true, true]);
    assert_below(most(strip.positions.iter().zip(&strip.uvs).map(|(at, uv)| (at.x / 100.0 - uv.x).abs())), 1e-12);
    assert_eq!([0.45, 0.55].map(|along| world.first().pose_at(along).point.x), [40.0, 60.0]);
}

#[test]
fn a_join_of_any_angle_has_no_spike_and_no_notch() {
    for degrees in (-180..=180).step_by(5) {
        let (corner, turn) = (Vec2::new(20.0, 0.0), f64::from(degrees).to_radians());
        let world = through(&[Vec2::ZERO, corner, corner + way(turn) * 20.0], "radius: 4");
        let strip = strip_of(&world, StripStyle::default());
        let at_join = &strip.positions[2..strip.positions.len() - 2];
        assert_below(most(at_join.iter().map(|at| at.distance(corner))), 4.0 / (PI / 6.0).cos() + 1e-9);
        // A fan's edges are chords of 45°, which come within cos(22.5°) of the radius.
        assert!((0..72).all(|i| covers(&strip, corner + way(TAU * f64::from(i) / 72.0) * 3.6)), "{degrees}");
    }
}

#[test]
fn smoothing_turns_a_polygon_into_its_circle() {
    let nodes: Vec<_> = (0..=9).map(|i| way(f64::from(i) * PI / 6.0) * 100.0).collect();
    let world = through(&nodes, "");
    let strip = strip_of(&world, StripStyle { smoothing: 8, ..StripStyle::default() });
    assert_eq!(strip.positions.len(), 2 * (9 * 8 + 1));
    // The straight links come 100·(1 − cos 15°) = 3.4 px inside the circle.
    assert_below(most(centres(&strip).map(|centre| (centre.length() - 100.0).abs())), 0.25);
}

#[test]
fn a_strip_and_its_poses_go_round_a_peg_that_one_link_spans() {
    let mut world = world(
        "radius: 2, spring_equilibrium: 100, surface_friction: 0.5, air_friction: 0.5",
        "ropes: [(path: [(-150, -40), (150, -40)], nodes: 4)], obstacles: [(shape: Circle(radius: 10), at: (0, 0))]",
    );
    world.run(8.0);
    assert!(world.first().link_path(1).count() > 2);
    for smoothing in [1, 6] {
        let strip = strip_of(&world, StripStyle { smoothing, ..StripStyle::default() });
        assert!(least(strip.positions.iter().map(|at| at.length())) > 9.8);
        assert!(covers(&strip, Vec2::new(0.0, -12.0)) && !covers(&strip, Vec2::new(0.0, 30.0)));
        assert!(strip.uvs.is_sorted_by(|a, b| a.x <= b.x));
    }
    let top = world.first().pose_at(0.5);
    assert_below(top.point.distance(Vec2::new(0.0, -12.0)), 0.3);
    // An arc is drawn in pieces of up to 0.2 radians.
    assert_within(top.angle, 0.0, 0.11_f64.to_degrees());
}

#[test]
fn on_whole_pixels_a_rope_keeps_one_width_wherever_it_is() {
    for (radius, width) in [(0.0, 1.0), (0.7, 1.0), (1.3, 3.0)] {
        for shift in (-20..20).map(|i| f64::from(i) / 8.0) {
            let world = world(&format!("radius: {radius}"), &rope((shift, 0.3), (shift, 40.3), 2));
            let strip = strip_of(&world, StripStyle { whole_pixels: true, ..StripStyle::default() });
            assert!(strip.positions.iter().all(|at| at.x.fract() == 0.0 && at.y.fract() == 0.0));
            assert_eq!(area(&strip), 40.0 * width);
            assert_below(most(centres(&strip).map(|centre| (centre.x - shift).abs())), 0.501);
        }
    }
}

#[test]
fn a_tiled_texture_runs_off_a_spool_with_the_rope() {
    let mut world = world("reeling: Spool", &hung((0.0, 100.0), 5));
    world.reel(ROPE, 50.0).unwrap();
    world.watch(1.0, |world| {
        let strip = strip_of(world, StripStyle { tile_length: Some(10.0), ..StripStyle::default() });
        assert_within(strip.uvs[strip.uvs.len() - 1].x, 10.0, 1e-9);
        assert_within(strip.uvs[0].x, -5.0 * world.time(), 1e-6);
    });
}

#[test]
fn a_pose_at_a_node_points_along_the_link_that_starts_there() {
    let links = 49;
    let nodes: Vec<_> = (0..=links).map(|i| way(f64::from(i) / 20.0) * 400.0).collect();
    let world = through(&nodes, "");
    for (i, pair) in nodes.windows(2).enumerate() {
        for share in [0.0, 0.25] {
            let (pose, link) = (world.first().pose_at((i as f64 + share) / f64::from(links)), pair[1] - pair[0]);
            assert_below(pose.point.distance(pair[0] + link * share), 1e-9);
            assert_within(pose.angle, link.y.atan2(link.x).to_degrees(), 1e-9);
        }
    }
    let pose = |along| world.first().pose_at(along);
    assert_eq!([pose(-1.0), pose(f64::NAN), pose(7.0)], [pose(0.0), pose(0.0), pose(1.0)]);
}

#[test]
fn a_style_out_of_range_is_named() {
    let style = StripStyle::default();
    assert!(style.validate().is_ok());
    for (name, bad) in [
        ("width_scale", StripStyle { width_scale: f64::NAN, ..style }),
        ("tile_length", StripStyle { tile_length: Some(0.0), ..style }),
        ("smoothing", StripStyle { smoothing: 33, ..style }),
    ] {
        assert!(bad.validate().unwrap_err().to_string().contains(name));
    }
}
