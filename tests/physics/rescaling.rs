//! A rescaled preset against its original, step for step.

use ropelab::{Preset, Take, Vec2, World};

use crate::support::*;

/// Where everything is.
fn places(world: &World) -> Vec<Vec2> {
    let nodes = world.ropes().flat_map(|rope| rope.nodes()).map(|node| node.position);
    let bodies = world.weights().map(|it| it.position).chain(world.rigid_bodies().map(|it| it.position));
    let driven = world.anchors().map(|it| it.position).chain(world.obstacles().map(|it| it.position));
    nodes.chain(bodies).chain(driven).chain(world.player().map(|it| it.position)).collect()
}

/// Where everything is after each step of the first second, for a preset at so many times its first size and time.
fn run(preset: &Preset, (size, time): (f64, f64)) -> Vec<Vec<Vec2>> {
    // Through a file, as the command does it.
    let preset = Preset::from_ron(&preset.rescaled(size, time).unwrap().to_ron()).unwrap();
    let (mut world, mut steps) = (World::new(&preset).unwrap(), Vec::new());
    world.play(preset.take.as_ref().unwrap()).unwrap();
    world.watch(time, |world| steps.push(places(world).into_iter().map(|at| at / size).collect()));
    steps
}

/// The furthest that anything strays between two runs, as a share of the furthest that anything moves in the first.
fn stray(one: &[Vec<Vec2>], other: &[Vec<Vec2>]) -> f64 {
    assert_eq!(one.len(), other.len());
    most(one.iter().zip(other).map(|(a, b)| furthest_apart(a, b)))
        / most(one.iter().map(|now| furthest_apart(now, &one[0])))
}

/// A preset with no take of its own gets one that works the keys and the pointer.
fn played(mut preset: Preset) -> Preset {
    let Vec2 { x, y } = preset.scene.ropes[0].path[0] + Vec2::new(0.6, 0.4) * preset.physics.pixels_per_metre;
    let take = format!(
        "(seconds: 1, actions: [(0, Point(to: (0, 0))), (0, Keys((right: true))), (0.1, Point(to: ({x}, {y}), seconds: 0.5)),
        (0.2, Pluck(rope: 0, along: 0.6, velocity: (100, 0))), (0.3, Keys((up: true, left: true))), (0.6, Dash)])"
    );
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    preset.take.get_or_insert(options.from_str::<Take>(&take).unwrap());
    preset
}

fn gallery() -> impl Iterator<Item = (&'static str, Preset)> {
    Preset::built_in_names().map(|name| (name, played(Preset::built_in(name).unwrap())))
}

/// Halving is exact in binary, so this finds any length that is fixed in pixels, however little it matters.
#[test]
fn at_another_size_every_built_in_preset_moves_exactly_as_it_did() {
    let mut cases = Misses::default();
    for (name, preset) in gallery() {
        cases.within(name, stray(&run(&preset, (1.0, 1.0)), &run(&preset, (0.25, 1.0))), 0.0, 1e-9);
    }
}

/// The solver's tolerances are speeds and times too, and stay as they are. So the runs differ by about as much as
/// its own error, which shows when it takes twice the substeps.
#[test]
fn at_another_pace_every_built_in_preset_moves_as_it_did() {
    let mut cases = Misses::default();
    for (name, mut preset) in gallery() {
        // Their push has a fixed rate, as rescaling.md says.
        preset.scene.obstacles.retain(|obstacle| !obstacle.soft);
        let mut finer = preset.clone();
        finer.physics.substeps *= 2;
        let original = run(&preset, (1.0, 1.0));
        let own_error = stray(&original, &run(&finer, (1.0, 1.0)));
        for factors in [(0.32, 0.6), (3.0, 1.7)] {
            let stray = stray(&original, &run(&preset, factors));
            println!(
                "{name} at {factors:?}: {:.2}%, against {:.2}% for twice the substeps",
                100.0 * stray,
                100.0 * own_error
            );
            cases.within((name, factors), stray, 0.0, 0.01 + 4.0 * own_error);
        }
    }
}

/// Each scene is one in which the key decides the motion, and which no built-in preset need have.
#[test]
fn every_key_of_a_scene_with_a_time_in_its_unit_follows_the_pace() {
    let area = "(min: (-90, -90), max: (90, 90))";
    let drivers = [
        "Path(keys: [(0, (0, 0)), (0.7, (80, 20))])".to_owned(),
        "Approach(speed: 60)".to_owned(),
        "Ease(share: 0.03)".to_owned(),
        "All([Velocity(velocity: (90, 0)), Friction(rate: 2), Gravity(acceleration: (0, 50))])".to_owned(),
        format!("Jump(every: 0.3, area: {area})"),
        "All([Walk(speed: 70, every: 0.3), Kick(speed: 50, radius: 20)])".to_owned(),
        "Swing(centre: (60, 0), pull: 400, friction: 1, dead_zone: 5)".to_owned(),
        "Sine(amplitude: (50, 20), period: 0.8)".to_owned(),
    ];
    let driven = drivers.map(|driver| ("", format!("anchors: [(at: (0, 0), driver: {driver})]")));
    let plank = "shape: Rect(size: (100, 10)), mass: 1, at: (50, 0)";
    let hinge = |keys: &str| {
        format!("bodies: [({plank})], attachments: [(a: World(at: (0, 0)), b: Body(body: 0, at: (-50, 0)), {keys})]")
    };
    let ball = "weights: [(mass: 1, at: (0, 300), velocity: (200, 0), drag: 1)]";
    let hung = "anchors: [(at: (300, 0), holds: (rope: 0, node: 0), clamps: true)]";
    let others = [
        ("", ball.to_owned()),
        ("", format!("{ball}, zones: [(shape: Circle(radius: 900), density: 1, drag: 3, flow: (-90, 0))]")),
        ("", format!("bodies: [({plank}, velocity: (50, -300), spin: 200, drag: 1)]")),
        ("", hinge("damping: 1")),
        ("", hinge("break_force: 8")),
        ("", "walls: (floor: 420), player: (at: (0, 400), mass: 70, drag: 40, dash: 500)".to_owned()),
        (
            "stiffness: 1e6, spring_damping: 300",
            format!("{hung}, player: (at: (300, 100), mass: 5, holds: (rope: 0, node: 5), on_rope: Climbing)"),
        ),
        ("wind: 100, gust: 400, gust_seconds: 0.7, gust_size: 90, air_friction: 0.1", hung.to_owned()),
        ("wind: 900, shape_hz: 1, bend_stiffness: 0.2", hung.to_owned()),
    ];
    let mut cases = Misses::default();
    for (physics, scene) in driven.into_iter().chain(others) {
        let gravity = if scene.contains("driver") { "gravity: 0," } else { "" };
        let preset = played(preset(
            &format!("{gravity} {physics}"),
            &format!("{} {scene}", rope((300.0, 0.0), (300.0, 100.0), 5)),
        ));
        cases.within((physics, scene), stray(&run(&preset, (1.0, 1.0)), &run(&preset, (0.4, 1.9))), 0.0, 1e-3);
    }
}

#[test]
fn a_games_gravity_is_met_exactly_and_a_value_out_of_range_is_named() {
    let preset = Preset::built_in("grappling-swing").unwrap();
    for (size, gravity) in [(0.32, 600.0), (0.16, 900.0), (1.7, 2345.5)] {
        let time = preset.time_for_gravity(size, gravity).unwrap();
        assert_eq!(preset.rescaled(size, time).unwrap().physics.gravity, gravity);
    }
    assert_eq!(preset.rescaled(1.0, 1.0).as_ref(), Ok(&preset));
    assert!(preset.time_for_gravity(1.0, -5.0).is_err());
    assert!(
        [0.0, -1.0, f64::NAN, f64::INFINITY]
            .iter()
            .all(|&bad| preset.rescaled(bad, 1.0).and(preset.rescaled(1.0, bad)).is_err())
    );
    assert_eq!(preset.rescaled(1.0, 12.0).unwrap_err().place, "physics.step_hz");
}
