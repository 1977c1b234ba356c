//! Worlds that earlier releases saved go on as they would have, to the eye.

use std::fs;
use std::path::{Path, PathBuf};

use ropelab::{Accuracy, Vec2, World};

use crate::bytes::as_of_another_release;
use crate::scenes::in_mid_motion;

/// How long after a save the places are compared: 0.3 s.
const STEPS: u32 = 18;
/// In px. It is the radius of the ropes, so a rope that is out by this still overlaps where it should be.
const TOLERANCE: f64 = 2.0;

/// Every node, anchor and weight, the player, and two points of each body and obstacle, so that a turn shows.
fn places(world: &World) -> Vec<Vec2> {
    const ARM: Vec2 = Vec2::new(30.0, 0.0);
    let mut places: Vec<_> = world.ropes().flat_map(|rope| rope.nodes()).map(|node| node.position).collect();
    places.extend(world.anchors().map(|anchor| anchor.position));
    places.extend(world.weights().map(|weight| weight.position));
    places.extend(world.player().map(|player| player.position));
    places.extend(world.rigid_bodies().flat_map(|body| [body.position, body.to_world(ARM)]));
    for obstacle in world.obstacles() {
        let (sin, cos) = obstacle.angle.to_radians().sin_cos();
        places.extend([obstacle.position, obstacle.position + Vec2::new(cos, sin) * ARM.x]);
    }
    places
}

fn places_later(mut world: World) -> Vec<Vec2> {
    (0..STEPS).for_each(|_| world.step().unwrap());
    places(&world)
}

fn furthest_apart(some: &[Vec2], others: &[Vec2]) -> f64 {
    some.iter().zip(others).map(|(one, other)| one.distance(*other)).fold(0.0, f64::max)
}

fn check_goes_on(name: &str, bytes: &[u8], expected: &[Vec2]) {
    let world = World::from_bytes(bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(furthest_apart(&places(&world), expected) > 10.0 * TOLERANCE, "{name} was saved at rest");
    let found = places_later(world);
    assert_eq!(found.len(), expected.len(), "{name}");
    let error = furthest_apart(&found, expected);
    println!("{name} is out by {error:.3} px");
    assert!(error <= TOLERANCE, "{name} is out by {error} px");
}

fn folder_of(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(release).join("worlds")
}

/// A release's saved world, and where everything was a moment later.
fn sample(release: &str, name: &str) -> (Vec<u8>, Vec<Vec2>) {
    let path = folder_of(release).join(name);
    let later = ron::from_str(&fs::read_to_string(path.with_extension("later")).unwrap()).unwrap();
    (fs::read(path.with_extension("world")).unwrap(), later)
}

#[test]
fn the_worlds_of_release_0_2_go_on_as_they_would_have() {
    for name in ["bends", "bodies", "climbing", "crane", "game", "riding", "spool", "take", "zip-line"] {
        let (bytes, later) = sample("0.2.0", name);
        check_goes_on(name, &bytes, &later);
        // That release left `Fast` out of the bytes.
        let accuracy = if ["bends", "bodies"].contains(&name) { Accuracy::Fine } else { Accuracy::Fast };
        assert_eq!(World::from_bytes(&bytes).unwrap().physics().accuracy, accuracy, "{name}");
    }
}

#[test]
fn so_do_those_of_release_0_3() {
    let files = fs::read_dir(folder_of("0.3.0")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = Vec::from_iter(files.filter_map(|file| Some(file.to_str()?.strip_suffix(".world")?.to_owned())));
    assert!(names.iter().any(|name| name == "strands"));
    for name in names {
        let (bytes, later) = sample("0.3.0", &name);
        check_goes_on(&name, &bytes, &later);
        check_goes_on(&name, &as_of_another_release(bytes), &later);
    }
}

#[test]
fn todays_worlds_go_on_as_they_would_have_in_another_release() {
    for (name, world) in in_mid_motion() {
        check_goes_on(name, &as_of_another_release(world.to_bytes()), &places_later(world));
    }
}

#[test]
#[ignore = "writes the samples of a new release"]
fn freeze() {
    let folder = folder_of(env!("CARGO_PKG_VERSION"));
    assert!(!folder.exists(), "this release has its samples");
    fs::create_dir_all(&folder).unwrap();
    for (name, world) in in_mid_motion() {
        fs::write(folder.join(name).with_extension("world"), world.to_bytes()).unwrap();
        let later: Vec<_> = places_later(world).iter().map(|at| format!("({:.2}, {:.2})", at.x, at.y)).collect();
        fs::write(folder.join(name).with_extension("later"), format!("[{}]\n", later.join(", "))).unwrap();
    }
}
