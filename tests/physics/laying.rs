//! Where a rope starts: with slack among the level, and with uneven nodes.

use ropelab::{Overrides, Preset, RopeLength, RopeView, Vec2, World};

use crate::support::*;

/// Points of the drawn line, at most a pixel or two apart.
fn points_on(rope: RopeView) -> Vec<Vec2> {
    let path: Vec<_> = rope.path().collect();
    path.windows(2).flat_map(|ends| (0..=20).map(|i| ends[0].lerp(ends[1], f64::from(i) / 20.0))).collect()
}

fn length_of(rope: RopeView) -> f64 {
    rope.links().map(|link| link.length).sum()
}

#[test]
fn slack_rests_on_the_level_and_stays_there() {
    type Inside = fn(Vec2) -> bool;
    let under_platform: Inside = |at| (100.0..300.0).contains(&at.x) && at.y > 40.0;
    let levels: [(&str, Inside); 6] = [
        ("obstacles: [(shape: Rect(size: (200, 10)), at: (200, 45))]", under_platform),
        ("obstacles: [(shape: Polyline(points: [(100, 40), (300, 40)]))]", under_platform),
        ("obstacles: [(shape: Circle(radius: 60), at: (200, 30))]", |at| at.distance(Vec2::new(200.0, 30.0)) < 60.0),
        ("obstacles: [(shape: Rect(size: (900, 50)), at: (200, 27))]", |at| at.y > 2.0),
        ("walls: (floor: 30)", |at| at.y > 30.0),
        ("walls: (floor: 2)", |at| at.y > 2.0),
    ];
    for (level, is_inside) in levels {
        for (slack, flip) in [(0.1, 1.0), (0.5, 1.0), (0.3, -1.0)] {
            let preset = preset("surface_friction: 0.5", &format!("ropes: [], {level}"));
            let mut world = if flip > 0.0 { World::new(&preset) } else { World::new_y_up(&preset) }.unwrap();
            let ends = [(0.0, 0.0), (400.0, 0.0)];
            let id = world.add_rope_between(ends[0], ends[1], RopeLength::Slack(slack), &Overrides::default()).unwrap();
            let last = world.rope(id).unwrap().node_count() - 1;
            world.add_anchor(ends[0], Some(id.node(0))).unwrap();
            world.add_anchor(ends[1], Some(id.node(last))).unwrap();
            // Links cut across the bends of the curve that they are laid along.
            assert_percent(length_of(world.rope(id).unwrap()), 400.0 * (1.0 + slack), 5.0);
            for steps in [0, 60] {
                (0..steps).for_each(|_| world.step().unwrap());
                let mut points = points_on(world.rope(id).unwrap()).into_iter();
                let inside = points.find(|at| is_inside(Vec2::new(at.x, at.y * flip)));
                assert_eq!(inside, None, "{level} with {slack} of slack, after {steps} steps");
            }
        }
    }
}

#[test]
fn slack_hangs_freely_from_under_a_beam_or_from_inside_it() {
    let middle = |level: &str| {
        let mut world = world("", &format!("ropes: [], {level}"));
        let id = world.add_rope_between((0.0, 0.0), (400.0, 0.0), RopeLength::Slack(0.2), &Overrides::default());
        world.rope(id.unwrap()).unwrap().node(12).unwrap().position
    };
    for y in [-20, 0, 10] {
        assert_eq!(middle(&format!("obstacles: [(shape: Rect(size: (500, 40)), at: (200, {y}))]")), middle(""));
    }
}

#[test]
fn a_bridge_that_is_made_longer_rests_on_a_platform() {
    let platform = "obstacles: [(shape: Rect(size: (200, 10)), at: (200, 45))]";
    let mut preset =
        preset("", &format!("ropes: [(path: [(0, 0), (400, 0)], nodes: 21)], {} {platform}", both_ends(400.0, 20)));
    preset.set("ropes.0.length", 520.0).unwrap();
    let world = World::new(&preset).unwrap();
    let rope = world.ropes().next().unwrap();
    assert_percent(length_of(rope), 520.0, 5.0);
    assert!(points_on(rope).iter().all(|at| !(100.0..300.0).contains(&at.x) || at.y < 40.0));
}

#[test]
fn spacing_shares_the_path_out_among_the_links() {
    let rope =
        |rest: &str| Preset::from_ron(&format!("(scene: (ropes: [(path: [(0, 0), (60, 0), (60, 40)], {rest})]))"));
    let world = World::new(&rope("nodes: 4, spacing: [1, 7, 2]").unwrap()).unwrap();
    let nodes: Vec<_> = world.ropes().next().unwrap().points().collect();
    assert_eq!(nodes, [(0.0, 0.0), (10.0, 0.0), (60.0, 20.0), (60.0, 40.0)].map(Vec2::from));
    for (bad, why) in [
        ("spacing: [1, 1]", "needs `nodes`"),
        ("nodes: 4, spacing: [1, 1]", "has 2 numbers, but the rope has 3 links"),
        ("nodes: 3, spacing: [0, 0]", "needs a number above 0"),
        ("nodes: 3, spacing: [2, -1]", "is -1"),
    ] {
        assert!(rope(bad).unwrap_err().to_string().contains(why), "{bad}");
    }
}

#[test]
fn a_drawn_rope_takes_a_new_length_and_stays_on_its_anchors() {
    let arch = "path: [(0, 0), (20, -30), (70, -40), (100, 0)]";
    for path in [arch, "path: [(0, 0), (100, 0)]"] {
        for held in [&[(0, 0)][..], &[(100, 8)], &[(0, 0), (100, 8)]] {
            for length in [110.0, 400.0] {
                let anchor = |(x, node): &(i32, usize)| format!("(at: ({x}, 0), holds: (rope: 0, node: {node})),");
                let anchors: String = held.iter().map(anchor).collect();
                let scene = format!("ropes: [({path}, nodes: 9, rest: Drawn)], anchors: [{anchors}]");
                let mut preset = preset("gravity: 0", &scene);
                preset.set("ropes.0.length", length).unwrap();
                let mut world = World::new(&preset).unwrap();
                let start = world.positions();
                world.run(0.5);
                assert_within(world.length(), length, 1e-3);
                assert_below(furthest_apart(&start, &world.positions()), 1e-3);
            }
        }
    }
    let mut preset = preset("", &format!("ropes: [({arch}, nodes: 9, rest: Drawn)], {}", both_ends(100.0, 8)));
    assert!(preset.set("ropes.0.length", 90.0).is_err(), "it cannot rest between anchors that it does not reach");
}
