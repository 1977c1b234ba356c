//! Rest shapes, clamps, `shape_hz`, bend limits and curves.

use std::f64::consts::TAU;

use ropelab::{Preset, Root, Vec2, World};

use crate::support::*;

/// Its links are of unlike lengths, and it turns both ways.
pub const CURL: &str = "(-12, 1), (-22, 8), (-25, 20), (-18, 28), (-10, 27), (-6, 33)";
const SHAPED: [&str; 3] =
    ["shape_hz: 3", "bend_stiffness: 0.2, air_friction: 0.3", "shape_hz: 2, bend_stiffness: 0.1, max_bend_degrees: 20"];

fn turned(vector: Vec2, degrees: f64) -> Vec2 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Vec2::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)
}

#[test]
fn a_drawn_curl_comes_back_after_a_knock_and_turns_and_mirrors_with_its_root() {
    for (keys, accuracy) in SHAPED.into_iter().flat_map(|keys| ACCURACIES.map(|accuracy| (keys, accuracy))) {
        let mut world = world(&format!("gravity: 0, {keys}, {accuracy}"), &strand(CURL));
        let drawn = world.positions();
        world.run(0.5);
        assert_below(furthest_apart(&world.positions(), &drawn), 1e-6);

        world.apply_impulse(ROPE, 1.0, (20.0, -20.0)).unwrap();
        let knocked = most(world.record(6.0, |world| furthest_apart(&world.positions(), &drawn)));
        assert!(knocked > 2.0, "{keys}: {knocked}");
        assert_below(furthest_apart(&world.positions(), &drawn), 0.5);

        world.turn_anchor(ANCHOR, 70.0, false).unwrap();
        world.run(8.0);
        assert_below(
            furthest_apart(&world.positions(), &Vec::from_iter(drawn.iter().map(|&it| turned(it, 70.0)))),
            0.5,
        );

        world.turn_anchor(ANCHOR, -70.0, true).unwrap();
        let mirrored = Vec::from_iter(drawn.iter().map(|it| turned(Vec2::new(-it.x, it.y), -70.0)));
        assert_below(most(world.record(1.0, |world| furthest_apart(&world.positions(), &mirrored))), 0.5);
    }
}

#[test]
fn an_anchor_that_starts_turned_starts_its_rope_at_rest_in_that_frame_with_y_up_too() {
    let listed = preset(
        "gravity: 0, shape_hz: 3, bend_stiffness: 0.1",
        &strand(CURL).replace("clamps", "angle: 40, mirrored: true, clamps"),
    );
    let tip = turned(Vec2::new(6.0, 33.0), 40.0);
    for (mut world, down) in [(World::new(&listed).unwrap(), 1.0), (World::new_y_up(&listed).unwrap(), -1.0)] {
        world.run(1.0);
        assert_below(world.tip().distance(Vec2::new(tip.x, tip.y * down)), 1e-6);
    }
}

#[test]
fn shape_hz_is_the_frequency_of_the_slowest_sway_at_any_node_count_and_taper() {
    let mut misses = Misses::default();
    let tapers = ["", "curves: (node_mass: [(0, 1), (1, 0.2)]),"];
    for (links, hz, taper) in [(1, 2.0, 0), (3, 3.0, 0), (50, 3.0, 0), (3, 8.0, 1), (50, 0.7, 1), (12, 15.0, 0)] {
        for rate in ["accuracy: Fine, step_hz: 120", "step_hz: 1000"] {
            let length = 100.0 / links as f64;
            let keys = format!(
                "gravity: 0, shape_hz: {hz}, shape_damping: 0.01, spring_equilibrium: {length}, stiffness: 1e6"
            );
            // Released from a steady sideways load, it sways almost wholly in its slowest mode.
            let mut world = world(&format!("{keys}, {} {rate}", tapers[taper]), &hung((0.0, 100.0), links));
            world.set_side_gravity(hz * hz * 30.0).unwrap();
            world.settle().unwrap();
            world.set_side_gravity(0.0).unwrap();
            let sway = world.record(8.0 / hz, |world| world.positions().iter().map(|at| at.x).sum());
            misses.percent((links, hz, rate), world.physics().step_hz / period(&sway), hz, 2.0);
        }
    }
}

#[test]
fn shape_damping_is_that_sways_damping_ratio_and_a_steady_run_drags_nothing() {
    for ratio in [0.05, 0.2] {
        let keys = format!("gravity: 0, shape_hz: 2, shape_damping: {ratio}, accuracy: Fine, step_hz: 240");
        let mut world = world(&keys, &hung((0.0, 100.0), 5));
        world.apply_impulse(ROPE, 0.7, (2.0, 0.0)).unwrap();
        world.run(1.0);
        let cycle = 0.5 / (1.0_f64 - ratio * ratio).sqrt();
        let [first, second] = [(); 2].map(|()| most(world.record(cycle, |world| world.tip().x)));
        assert_percent((first / second).ln(), TAU * 2.0 * ratio * cycle, 4.0);
    }
    let running = strand(CURL).replace("clamps", "driver: Velocity(velocity: (300, -40)), clamps");
    let mut world = world("gravity: 0, shape_hz: 3, shape_damping: 1", &running);
    world.run(3.0);
    assert_below((world.tip() - world.node(0).position).distance(Vec2::new(-6.0, 33.0)), 0.01);
}

/// The keys of a rod 1 m long and 1 kg in all, with this `λgL³/EI`.
fn rod(links: usize, load: f64) -> String {
    let (links, nodes) = (links as f64, links as f64 + 1.0);
    let (mass, length, bending) = (1.0 / nodes, 100.0 / links, 9.81 / load * links);
    format!("node_mass: {mass}, spring_equilibrium: {length}, bend_stiffness: {bending}, stiffness: 1e8")
}

#[test]
fn a_clamped_rod_droops_as_the_heavy_elastica_does() {
    let mut misses = Misses::default();
    for (load, drop_over_reach) in [(1.0, 0.1246), (10.0, 1.067), (100.0, 5.888)] {
        for accuracy in ACCURACIES {
            let mut world = world(&format!("{}, {accuracy}", rod(40, load)), &clamped((100.0, 0.0), 40));
            world.settle().unwrap();
            misses.percent((load, accuracy), world.tip().y / world.tip().x, drop_over_reach, 3.0);
        }
    }
}

#[test]
fn an_upright_rod_buckles_above_greenhills_load() {
    for (share, buckles) in [(0.95, false), (1.05, true)] {
        let keys = format!("{}, air_friction: 0.01", rod(40, 7.84 * share));
        let mut world = world(&keys, &clamped((0.0, -100.0), 40));
        world.apply_impulse(ROPE, 1.0, (0.5, 0.0)).unwrap();
        world.run(25.0);
        assert!(
            if buckles { world.tip().x.abs() > 20.0 } else { world.tip().x.abs() < 0.1 },
            "{share}: {:?}",
            world.tip()
        );
    }
}

#[test]
fn a_hanging_chain_has_bernoullis_modes() {
    let bessel = |x: f64| {
        (1..30)
            .scan(1.0, |term, k| {
                *term *= -x * x / f64::from(4 * k * k);
                Some(*term)
            })
            .sum::<f64>()
            + 1.0
    };
    for factor in [1.202, 2.760, 4.327] {
        // The last node stands for half a link.
        let keys =
            "spring_equilibrium: 4, stiffness: 1e7, step_hz: 240, curves: (node_mass: [(0.985, 1), (0.99, 0.5)])";
        let mut listed = preset(keys, &hung((0.0, 240.0), 60));
        let sway = |node: f64| 0.5 * bessel(2.0 * factor * (1.0 - node / 60.0).sqrt());
        listed.scene.ropes[0].path = (0..=60).map(f64::from).map(|node| Vec2::new(sway(node), 4.0 * node)).collect();
        listed.scene.ropes[0].nodes = None;
        let tip = World::new(&listed).unwrap().record(10.0, |world| world.tip().x);
        assert_percent(TAU * 240.0 / period(&tip), factor * (G / 240.0).sqrt(), 1.0);
    }
}

fn joint_angles(world: &World) -> Vec<f64> {
    let headings = Vec::from_iter(world.positions().windows(2).map(|it| (it[1].y - it[0].y).atan2(it[1].x - it[0].x)));
    headings.windows(2).map(|it| ((it[1] - it[0]).to_degrees() + 180.0).rem_euclid(360.0) - 180.0).collect()
}

#[test]
fn a_limp_tail_with_a_bend_limit_hangs_in_an_arc_under_any_load() {
    let mut misses = Misses::default();
    for (links, degrees, load) in [(5, 15.0, 0.0), (5, 15.0, 100.0), (20, 4.0, 0.0), (20, 4.0, 5.0), (8, 0.0, 20.0)] {
        for rate in rates(&[(60, 1), (30, 1)]) {
            let weight = if load > 0.0 { weight_on(links, load) } else { String::new() };
            let scene = clamped((20.0 * links as f64, 0.0), links) + &weight;
            let mut world =
                world(&format!("max_bend_degrees: {degrees}, stiffness: 1e6, air_friction: 0.05, {rate}"), &scene);
            let (mut worst, mut held_back): (f64, u64) = (0.0, 0);
            let (mut lowest, mut gained) = (world.energy().total(), 0.0_f64);
            world.watch(8.0, |world| {
                lowest = lowest.min(world.energy().total());
                gained = gained.max(world.energy().total() - lowest);
                worst = worst.max(most(joint_angles(world).iter().map(|it| it.abs())));
                held_back += world.effort().last_resorts;
            });
            let case = (links, degrees, load, &rate);
            misses.within(case, worst, degrees, 0.5);
            misses.within(case, least(joint_angles(&world)), degrees, 0.1);
            misses.within(
                case,
                world.node(1).position.y.atan2(world.node(1).position.x).to_degrees(),
                0.5 * degrees,
                0.1,
            );
            // No more than a fall of 1 cm gives.
            misses.within(case, gained, 0.0, (load + 0.05 * links as f64) * 0.0981);
            misses.within(case, held_back as f64, 0.0, 0.0);
        }
    }
}

#[test]
fn a_tapered_rope_weighs_what_its_curve_sums_to_with_every_solver_and_node_count() {
    for solver in ["Implicit", "Verlet, iterations: 200", "Classic, substeps: 40"] {
        let keys = format!("air_friction: 0.3, curves: (node_mass: [(0, 2), (0.5, 1), (1, 0.5)]), solver: {solver}");
        let mut listed = preset(&keys, &hung((0.0, 80.0), 4));
        let newtons = 0.05 * (2.0 + 1.5 + 1.0 + 0.75 + 0.5) * 9.81;
        for nodes in [5, 9] {
            listed.set_node_count_keeping_feel(0, nodes).unwrap();
            let mut world = World::new(&listed).unwrap();
            world.run(4.0);
            assert_percent(world.anchor(ANCHOR).unwrap().force.y, newtons, 0.5);
        }
    }
}

#[test]
fn a_tapered_whips_tip_is_faster_than_an_even_ones() {
    let lash = "driver: Path(keys: [(0, (0, 0)), (0.12, (0, -60)), (0.3, (-60, 20))]))]";
    let [even, tapered] = ["", "curves: (node_mass: [(0, 2), (1, 0.05)])"].map(|curves| {
        let scene = hung((300.0, 0.0), 30).replace("node: 0))]", &format!("node: 0), {lash}"));
        let mut world = world(&format!("gravity: 0, spring_equilibrium: 10, accuracy: Fine, {curves}"), &scene);
        most(world.record(1.5, |world| world.node(30).velocity.length()))
    });
    assert!(tapered > 1.3 * even, "{tapered} against {even}");
}

#[test]
fn a_tapered_rope_lies_on_things_by_its_own_thickness_and_drags_by_its_own_friction() {
    for ground in ["walls: (floor: 30)", "obstacles: [(shape: Rect(size: (600, 20)), at: (0, 40))]"] {
        let keys = "radius: 8, bounce_percent: 0, air_friction: 0.1, curves: (radius: [(0.3, 1), (0.7, 0.25)])";
        let mut world = world(keys, &(rope((0.0, 0.0), (200.0, 0.0), 10) + ground));
        world.run(3.0);
        assert_within(world.node(1).position.y, 22.0, 0.2);
        assert_within(world.tip().y, 28.0, 0.2);
    }
    let mut world =
        world("air_friction: 0.1, curves: (air_friction: [(0, 1), (1, 5)])", &rope((0.0, 0.0), (0.0, 80.0), 4));
    world.run(3.0);
    assert_percent(world.node(2).velocity.y, 0.05 * G / (0.1 * 3.0), 0.1);
}

#[test]
fn another_node_count_keeps_a_strands_droop() {
    let arc = "(20, -8), (38, -10), (55, -4), (68, 8)";
    for keys in ["shape_hz: 2.5, curves: (shape_hz: [(0, 1.5), (1, 0.5)])", "bend_stiffness: 3"] {
        let mut listed: Preset = preset(&format!("stiffness: 1e6, {keys}"), &strand(arc));
        listed.set_node_count(0, 13).unwrap();
        let [coarse, fine] = [13, 37].map(|nodes| {
            listed.set_node_count_keeping_feel(0, nodes).unwrap();
            let mut world = World::new(&listed).unwrap();
            world.settle().unwrap();
            world.tip() - Vec2::new(68.0, 8.0)
        });
        assert!(coarse.length() > 2.0);
        assert_below(coarse.distance(fine), 0.1 * coarse.length());
    }
}

#[test]
fn a_strand_gets_the_same_bits_in_a_lane_as_alone_and_from_the_general_solve() {
    for (keys, accuracy) in SHAPED[..2].iter().flat_map(|keys| ACCURACIES.map(|accuracy| (keys, accuracy))) {
        let keys = format!("{keys}, {accuracy}, gust: 60, radius: 0.5, gravity_scale: 0.2, air_friction: 0.3");
        let listed = preset(&keys.replacen("air_friction: 0.3, ", "", 1), &strand(CURL));
        let [alone, crowded, general] = [(1, false), (8, false), (1, true)].map(|(count, self_collision)| {
            let mut physics = listed.physics;
            physics.self_collision = self_collision;
            let (mut world, mut in_lanes) = (World::empty(&physics).unwrap(), 0);
            for place in (0..count).map(f64::from) {
                world
                    .add_preset_rope(&listed, 0, Root { angle: 9.0 * place, ..Root::at((50.0 * place, 0.0)) })
                    .unwrap();
            }
            world.watch(3.0, |world| in_lanes += world.effort().in_lanes);
            assert_eq!(in_lanes > 0, count > 1);
            world.positions()
        });
        assert_eq!((&alone, &alone), (&crowded, &general), "{keys}");
    }
}

#[test]
fn a_strand_that_touches_another_is_solved_as_exactly_as_one_alone() {
    // A knot puts entries in the matrix, so the springs go through the sparse solve.
    let tied = "bodies: [(shape: Circle(radius: 2), mass: 1e-4, at: (-25, 20), gravity_scale: 0)],
        attachments: [(a: Node(rope: 0, node: 3), b: Body(body: 0))]";
    let [alone, knotted] = ["", tied].map(|rig| {
        let mut world = world("bend_stiffness: 0.3, shape_hz: 1, radius: 0", &(strand(CURL) + rig));
        world.run(1.0);
        world.positions()
    });
    assert_below(furthest_apart(&alone, &knotted), 0.1);
}

#[test]
fn the_part_beyond_a_cut_keeps_its_curl_and_leaves_its_root() {
    let mut world = world("shape_hz: 5, bend_stiffness: 1, inherit_motion: 1", &strand(CURL));
    world.cut(ROPE, 1).unwrap();
    let span = world.node(2).position.distance(world.tip());
    world.turn_anchor(ANCHOR, 90.0, true).unwrap();
    world.move_anchor(ANCHOR, (5.0, 0.0)).unwrap();
    world.run(1.0);
    assert_within(world.node(2).position.distance(world.tip()), span, 0.01);
    assert_within(world.tip().x, -6.0, 0.01);
    assert_percent(world.tip().y - 33.0, 0.5 * G, 2.0);
}

#[test]
fn the_energy_of_a_strand_is_accounted_for() {
    let driven =
        strand(CURL).replace("clamps", "driver: All([Spin(rate: 120), Sine(amplitude: (20, 5), period: 0.9)]), clamps");
    let extras = ["", "gravity_scale: -0.5, gust: 200,", "inherit_motion: 0.5,"];
    for (keys, extra) in SHAPED.into_iter().flat_map(|keys| extras.map(|extra| (keys, extra))) {
        let mut world = world(&format!("{keys}, {extra} accuracy: Fine, step_hz: 120"), &driven);
        world.measure_energy_flow();
        world.run(4.0);
        let flow = world.energy_flow().unwrap();
        let lost = flow.lost_to_air + flow.lost_to_damping;
        assert!(lost > 0.0 && flow.lost_to_solver.abs() < 0.1 * lost, "{keys} {extra}: {flow:?}");
    }
}
