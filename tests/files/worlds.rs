//! A world as bytes: it goes on as it would have, and bad bytes are refused.

use ropelab::{LoadError, Preset, World};

use crate::bytes::{as_of_another_release, with_right_checksum};

/// The magic and the format number.
const HEADER: usize = 12;
/// The world of `version-2.ron` after [`STEPS`] steps, in the first format. It must never be edited.
const FROZEN: &[u8] = include_bytes!("format-1.world");
const STEPS: u64 = 15;

fn playing(preset: &Preset, frames: u64) -> World {
    let mut world = World::new(preset).unwrap();
    preset.take.iter().for_each(|take| world.play(take).unwrap());
    (0..frames).for_each(|_| world.step().unwrap());
    world
}

fn every_key() -> Preset {
    Preset::from_ron(include_str!("version-2.ron")).unwrap()
}

fn drawn(world: &World) -> Vec<ropelab::Vec2> {
    world.ropes().flat_map(|rope| rope.path()).collect()
}

#[test]
fn every_built_in_preset_goes_on_bit_for_bit_from_between_two_steps() {
    for preset in Preset::built_in_names().map(|name| Preset::built_in(name).unwrap()).chain([every_key()]) {
        let mut world = playing(&preset, 40);
        world.advance(0.007).unwrap();
        let mut loaded = World::from_bytes(&world.to_bytes()).unwrap();
        assert_eq!((drawn(&loaded), loaded.events()), (drawn(&world), world.events()), "{}", preset.name);
        for _ in 0..30 {
            assert_eq!(loaded.advance(0.013), world.advance(0.013));
        }
        assert!(loaded.to_bytes() == world.to_bytes(), "{}", preset.name);
    }
}

/// All that a game can read of a world, but for where it is drawn between steps and what is asleep.
fn readings(world: &World) -> (String, Vec<f64>) {
    let (mut words, mut numbers) = (format!("{:?}", (world.steps(), world.physics(), world.walls())), Vec::new());
    words += &format!("{:?}", (world.events(), world.pointer(), world.held(), world.energy_flow().is_some()));
    let mut points = drawn(world);
    for rope in world.ropes() {
        words += &format!("{:?}", (rope.id(), rope.physics(), rope.nodes_paid_out(), rope.is_tied()));
        points.extend(rope.nodes().map(|node| node.velocity));
        numbers.extend(rope.links().flat_map(|link| [link.length, link.rest_length, link.tension, link.intact.into()]));
    }
    for body in world.rigid_bodies() {
        words += &format!("{:?}", (body.id, body.shape));
        points.extend([body.position, body.velocity]);
        numbers.extend([body.angle, body.spin, body.mass, body.inertia]);
    }
    world.anchors().for_each(|anchor| words += &format!("{:?}", (anchor.id, anchor.position, anchor.holds)));
    world.weights().for_each(|weight| words += &format!("{weight:?}"));
    world.obstacles().for_each(|obstacle| words += &format!("{:?}", (obstacle.id, obstacle.shape, obstacle.position)));
    world.attachments().for_each(|attachment| words += &format!("{:?}", (attachment.id, attachment.intact)));
    points.extend(world.attachments().map(|attachment| attachment.force));
    words += &format!("{:?}", world.player());
    numbers.extend([world.time(), world.energy().total()]);
    numbers.extend(world.energy_flow().iter().flat_map(|flow| [flow.work_done, flow.lost_to_air]));
    numbers.extend(points.iter().flat_map(|point| [point.x, point.y]));
    (words, numbers)
}

#[test]
fn another_release_opens_every_built_in_preset_whole() {
    let old = [every_key(), Preset::from_ron(crate::EVERYTHING).unwrap()];
    for preset in Preset::built_in_names().map(|name| Preset::built_in(name).unwrap()).chain(old) {
        let mut world = playing(&preset, 30);
        world.measure_energy_flow();
        (0..25).for_each(|_| world.step().unwrap());
        let loaded = World::from_bytes(&as_of_another_release(world.to_bytes())).unwrap();
        let [(words, numbers), (loaded_words, loaded_numbers)] = [&world, &loaded].map(readings);
        assert_eq!((loaded_words, loaded_numbers.len()), (words, numbers.len()), "{}", preset.name);
        for (found, wanted) in loaded_numbers.into_iter().zip(numbers) {
            // Forces and angles are saved in other units than the solver's.
            assert!((found - wanted).abs() <= 1e-9 * (1.0 + wanted.abs()), "{}: {found}, not {wanted}", preset.name);
        }
    }
}

#[test]
fn another_release_keeps_steady_forces_and_a_games_grab() {
    let scene = "(physics: (gravity: 0, air_friction: 0), scene: (ropes: [(path: [(0, 0)])],
        weights: [(mass: 1, at: (0, 200)), (mass: 1, at: (0, 400))],
        bodies: [(shape: Circle(radius: 5), mass: 1, at: (0, 600))]))";
    let mut world = World::new(&Preset::from_ron(scene).unwrap()).unwrap();
    world.set_node_force(ropelab::RopeId::new(0).node(0), (0.1, 0.0)).unwrap();
    world.set_weight_force(ropelab::WeightId::new(0), (2.0, 0.0)).unwrap();
    world.set_rigid_body_force(ropelab::RigidBodyId::new(0), (3.0, 0.0), 0.001).unwrap();
    world.set_side_gravity(-50.0).unwrap();
    assert!(world.grab((0.0, 400.0), 0.0).unwrap());
    world.move_pointer((30.0, 400.0)).unwrap();
    let mut loaded = World::from_bytes(&as_of_another_release(world.to_bytes())).unwrap();
    for world in [&mut world, &mut loaded] {
        (0..30).for_each(|_| world.step().unwrap());
    }
    assert_eq!(loaded.hash(), world.hash());
}

#[test]
fn another_release_keeps_an_obstacle_passing_through_a_rope() {
    let scene = "(scene: (walls: (floor: 0), ropes: [(path: [(-100, -2), (100, -2)], nodes: 11)],
        obstacles: [(shape: Rect(size: (50, 50)), driver: Path(keys: [(0, (0, -60)), (1, (0, -10))]))]))";
    let mut world = World::new(&Preset::from_ron(scene).unwrap()).unwrap();
    (0..60).for_each(|_| world.step().unwrap());
    let loaded = World::from_bytes(&as_of_another_release(world.to_bytes())).unwrap();
    assert_eq!(loaded.ropes().next().unwrap().passes_through(), [ropelab::ObstacleId::new(0)]);
}

#[test]
fn another_release_reports_a_waiting_cut_and_gives_no_id_twice() {
    let mut world = playing(&Preset::default(), 5);
    let removed = world.add_anchor((9.0, 9.0), None).unwrap();
    world.remove_anchor(removed).unwrap();
    world.cut(ropelab::RopeId::new(0), 3).unwrap();
    let mut loaded = World::from_bytes(&as_of_another_release(world.to_bytes())).unwrap();
    loaded.step().unwrap();
    assert!(matches!(loaded.events(), [ropelab::Event::Torn { link: 3, .. }]));
    assert!(loaded.add_anchor((9.0, 9.0), None).unwrap() > removed);
}

#[test]
fn the_frozen_bytes_open_whole() {
    let (mut world, fresh) = (World::from_bytes(FROZEN).unwrap(), playing(&every_key(), 0));
    let counts = |world: &World| {
        let parts = [world.anchors().count(), world.weights().count(), world.obstacles().count()];
        (world.ropes().count(), world.rigid_bodies().count(), world.attachments().count(), parts)
    };
    assert_eq!(world.steps(), STEPS);
    assert_eq!((counts(&world), world.physics()), (counts(&fresh), fresh.physics()));
    (0..30).for_each(|_| world.step().unwrap());
    assert!(world.energy().total().is_finite());
}

#[test]
fn a_changed_bit_or_a_lost_end_is_refused() {
    let bytes = playing(&Preset::default(), 5).to_bytes();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        for bad in [&changed, &bytes[..place]] {
            let error = World::from_bytes(bad).unwrap_err();
            assert!(matches!((place, error), (..8, LoadError::NotAWorld) | (8.., LoadError::Damaged(_))), "{place}");
        }
    }
}

#[test]
fn bytes_from_a_newer_release_or_past_the_limit_say_so() {
    let mut bytes = FROZEN.to_vec();
    bytes[8] = 200;
    let error = World::from_bytes(&with_right_checksum(bytes)).unwrap_err();
    assert!(error.to_string().contains("newer ropelab, in format 200"), "{error}");
    assert_eq!(World::from_bytes(&vec![0; (1 << 28) + 1]).unwrap_err(), LoadError::TooLarge((1 << 28) + 1));
}

#[test]
fn endless_nesting_is_refused() {
    let nested = [&FROZEN[..HEADER], &[0x91; 100_000]].concat();
    assert!(matches!(World::from_bytes(&with_right_checksum(nested)), Err(LoadError::Damaged(_))));
}

/// Changes one value, or now and then any byte.
fn mutate(bytes: &mut [u8], random: &mut fastrand::Rng) {
    const FLOAT: u8 = 0xcb;
    let mut place = HEADER + random.usize(..bytes.len() - HEADER - 16);
    let is_name = |byte: u8| (0xa1..=0xb8).contains(&byte);
    if random.u8(..8) == 0 {
        bytes[place] = random.u8(..);
        return;
    }
    // Half the time, go on to the value of the next named field, which is where the numbers of things are.
    let by_name = random.bool();
    while place + 40 < bytes.len() && !(if by_name { is_name(bytes[place]) } else { bytes[place] == FLOAT }) {
        place += 1;
    }
    if by_name && place + 40 < bytes.len() {
        place += 1 + usize::from(bytes[place] & 0x1f);
    }
    match bytes[place] {
        FLOAT => {
            let numbers = [0.0, -1.0, 0.5, 1.0, 3.0, 1e-300, 1e4, -1e9, 1e50, f64::NAN];
            bytes[place + 1..place + 9].copy_from_slice(&random.choice(numbers).unwrap().to_be_bytes());
        }
        // False and true.
        0xc2 | 0xc3 => bytes[place] ^= 1,
        ..0x80 => bytes[place] = random.choice([0, 1, 2, bytes[place] + 1, 0x7f]).unwrap(),
        _ => {}
    }
}

/// Bytes may come from another player, who can put the checksum right. `ROPELAB_FUZZ_CASES` sets the count.
#[test]
fn forged_bytes_are_refused_or_give_a_world_that_runs() {
    let names = ["crane", "zip-line", "pulley", "cargo-net"];
    let presets = names.map(|name| Preset::built_in(name).unwrap()).into_iter().chain([every_key()]);
    let mut originals: Vec<_> = presets.map(|preset| playing(&preset, 60).to_bytes()).collect();
    originals.push(playing(&Preset::from_ron(crate::EVERYTHING).unwrap(), 20).to_bytes());
    originals.extend(originals.clone().into_iter().map(as_of_another_release));
    let format_1 = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/0.2.0/worlds")).unwrap();
    let mut format_1: Vec<_> = format_1.map(|entry| entry.unwrap().path()).collect();
    format_1.retain(|path| path.extension().is_some_and(|extension| extension == "world"));
    format_1.sort();
    originals.extend(format_1.iter().map(|path| std::fs::read(path).unwrap()));
    let tries = std::env::var("ROPELAB_FUZZ_CASES").map_or(3000, |tries| tries.parse().unwrap());
    let (mut refused, mut panicked) = (0, Vec::new());
    for seed in 0..tries {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bytes = random.choice(&originals).unwrap().clone();
        (0..random.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
        let load_and_run = || {
            let mut world = World::from_bytes(&with_right_checksum(bytes)).ok()?;
            let seen = (drawn(&world), world.energy(), world.attachments().count(), world.player());
            Some((seen, world.anchors().count(), world.advance(0.02), world.step(), drawn(&world)))
        };
        match std::panic::catch_unwind(load_and_run) {
            Ok(outcome) => refused += u64::from(outcome.is_none()),
            Err(_) => panicked.push(seed),
        }
    }
    assert_eq!(panicked, [0; 0]);
    assert!(refused > tries / 10 && refused < tries * 9 / 10, "{refused} of {tries} were refused");
}
