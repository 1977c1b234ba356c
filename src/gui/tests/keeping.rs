//! Where ropes start after Keep, and after their anchors are moved.

use super::*;
use crate::document::{Content, has_rest_shape};
use crate::gui::request::Request;
use crate::scene::{Anchor, NodeRef};

pub fn nodes_of(world: &World) -> Vec<Vec2> {
    world.ropes().flat_map(|rope| rope.nodes()).map(|node| node.position).collect()
}

/// Every node, anchor, weight, body and obstacle.
pub fn places_in(world: &World) -> Vec<Vec2> {
    let (anchors, weights) = (world.anchors().map(|it| it.position), world.weights().map(|it| it.position));
    let bodies = world.rigid_bodies().flat_map(|it| [it.position, Vec2::from_degrees(it.angle) * 10.0]);
    let obstacles = world.obstacles().flat_map(|it| [it.position, Vec2::from_degrees(it.angle) * 10.0]);
    nodes_of(world).into_iter().chain(anchors).chain(weights).chain(bodies).chain(obstacles).collect()
}

fn furthest_apart(one: &[Vec2], other: &[Vec2]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max)
}

fn run(world: &mut World, seconds: f64) {
    (0..(seconds / world.step_seconds()).round() as usize).for_each(|_| world.step().unwrap());
    world.set_blend(1.0).unwrap();
}

/// The world that a saved and reopened preset starts, after another world has been kept in it.
fn kept(content: &mut Content, world: &World) -> World {
    content.keep_scene(world);
    World::new(&Preset::from_ron(&content.preset.to_ron()).unwrap()).unwrap()
}

#[test]
fn every_built_in_preset_starts_where_it_was_kept_or_in_its_rest_shape() {
    let mut faults = Vec::new();
    for name in Preset::built_in_names() {
        let mut content = Content::new(Preset::built_in(name).unwrap());
        let mut world = World::new(&content.preset).unwrap();
        let is_worn = content.preset.scene.anchors.iter().any(|anchor| !anchor.on_sprite.is_empty());
        if is_worn || has_rest_shape(&content.preset, 0) {
            let shapes = |content: &Content| -> Vec<_> {
                let paths = content.preset.scene.ropes.iter().map(|rope| &rope.path);
                paths.flat_map(|path| path.iter().map(|&at| at - path[0])).collect()
            };
            let (before, roots) = (shapes(&content), |it: &World| Vec::from_iter(it.anchors().map(|it| it.position)));
            run(&mut world, 2.0);
            let moved = furthest_apart(&roots(&kept(&mut content, &world)), &roots(&world));
            let bent = furthest_apart(&shapes(&content), &before);
            faults.extend((moved.max(bent) > 0.02).then(|| format!("{name} moved by {moved} px and bent by {bent}")));
            continue;
        }
        // The second time, it is a kept scene that is kept.
        for seconds in [2.0, 0.7] {
            run(&mut world, seconds);
            let start = kept(&mut content, &world);
            let moved = furthest_apart(&places_in(&start), &places_in(&world));
            // Points are rounded to hundredths of a pixel.
            faults.extend((moved > 0.02).then(|| format!("{name} moved by {moved} px after {seconds} s")));
            // A link that had lost its bend round a pulley would be shorter.
            let lengths = |world: &World| -> Vec<_> {
                world.ropes().flat_map(|rope| rope.links()).filter(|link| link.intact).map(|link| link.length).collect()
            };
            let change = lengths(&start).iter().zip(lengths(&world)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
            faults.extend((change > 0.5).then(|| format!("a link of {name} changed by {change} px after {seconds} s")));
            world = start;
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_kept_driver_goes_on_from_where_it_had_got_to() {
    let text = "(scene: (ropes: [], obstacles: [(shape: Rect(size: (50, 10)), driver: All([Spin(rate: 50), Velocity(velocity: (9, 0))]))],
        anchors: [(at: (5, 5), driver: Sine(amplitude: (80, 30), period: 1.7, phase: 20)),
            (at: (0, 0), driver: All([Sine(amplitude: (0, 40), period: 0.9), Path(keys: [(0, (9, 9)), (1, (99, 0)), (3, (0, 70))])]))]))";
    let mut content = Content::new(Preset::from_ron(text).unwrap());
    let mut world = World::new(&content.preset).unwrap();
    run(&mut world, 1.3);
    let mut again = kept(&mut content, &world);
    for _ in 0..5 {
        [&mut world, &mut again].into_iter().for_each(|world| run(world, 0.5));
        assert!(furthest_apart(&places_in(&world), &places_in(&again)) < 0.02);
    }
}

fn crane_after(seconds: f64) -> Window {
    let mut window = Window::on(Preset::built_in("crane").unwrap());
    window.wait(seconds);
    window.key(Key::Space);
    window
}

#[test]
fn the_crane_stays_on_its_pulleys_when_it_is_kept_or_a_rope_is_drawn_from_its_crate() {
    let draw_from_crate = |window: &mut Window| {
        let at = window.world().rigid_bodies().nth(1).unwrap().position;
        window.key(Key::D);
        window.drag(&[at.into(), (at.x - 200.0, at.y)]);
        assert_eq!(window.scene().ropes.len(), 4);
    };
    for edit in [|window: &mut Window| window.key(Key::K), draw_from_crate] {
        let mut window = crane_after(2.0);
        let (lay, time) = (nodes_of(window.world()), window.world().time());
        edit(&mut window);
        for _ in 0..2 {
            assert!(furthest_apart(&nodes_of(window.world())[..lay.len()], &lay) < 0.02);
            window.key(Key::R);
        }
        window.undo();
        assert_eq!((nodes_of(window.world()), window.world().time()), (lay, time));
    }
}

#[test]
fn moving_the_cranes_anchor_moves_its_rope_only_as_far_as_the_first_pulley() {
    let drag = |window: &mut Window| {
        window.key(Key::V);
        let at = window.world().anchors().next().unwrap().position;
        window.drag(&[at.into(), (at.x + 40.0, at.y + 60.0)]);
    };
    let type_in = |window: &mut Window| {
        window.click("Scene");
        window.select(Item::Anchor(0));
        window.0.step();
        window.fill_in("Position y", "340");
    };
    for edit in [drag, type_in] {
        let mut window = crane_after(0.5);
        let before = nodes_of(&World::new(window.preset()).unwrap());
        edit(&mut window);
        window.key(Key::R);
        let after = nodes_of(window.world());
        assert!(after[0].y > 330.0 && after[0].distance(window.scene().anchors[0].at) < 1e-6);
        // The pulley is 0.485 of the way along 50 links.
        assert!(furthest_apart(&after[25..], &before[25..]) < 1e-3);
        assert_near(window.world().attachments().next().unwrap().positions[0], (60.0, 0.0), 0.1);
    }
}

fn move_anchor(preset: Preset, by: (f64, f64)) -> [World; 2] {
    let mut document = Document::new(preset);
    let before = World::new(document.preset()).unwrap();
    let shift = |content: &mut Content| {
        Item::Anchor(0).shift(&mut content.preset.scene, by.into());
        Ok(())
    };
    document.edit("Move", shift).unwrap();
    [before, World::new(document.preset()).unwrap()]
}

#[test]
fn a_wheel_holds_a_rope_in_place_too_even_if_its_file_lists_the_path_away_from_the_anchor() {
    for listed_at in [0.0, 500.0] {
        let mut preset = Preset::built_in("pulley").unwrap();
        preset.scene.anchors.push(Anchor::holding((-44.0, 400.0), NodeRef::new(0, 0)));
        Item::Rope(0).shift(&mut preset.scene, Vec2::new(listed_at, 0.0));
        let [before, after] = move_anchor(preset, (-90.0, -20.0)).map(|world| nodes_of(&world));
        assert_near(before[64], (44.0, 103.4), 1e-6);
        assert_near(after[0], (-134.0, 380.0), 1e-6);
        // The rope meets the wheel after 40 links.
        assert!(furthest_apart(&after[41..], &before[41..]) < 1e-3);
    }
}

#[test]
fn a_rope_with_nothing_else_to_hold_it_goes_along_whole_with_its_load() {
    let mut preset = rig_editing::lamp();
    preset.scene.attachments.remove(0);
    preset.scene.anchors.push(Anchor::holding(Vec2::ZERO, NodeRef::new(0, 0)));
    let [_, after] = move_anchor(preset, (70.0, -20.0));
    assert_near(nodes_of(&after)[10], (70.0, 180.0), 1e-6);
    assert_near(after.rigid_bodies().next().unwrap().position, (70.0, 210.0), 1e-6);
}

#[test]
fn a_swinging_rope_keeps_its_shape_and_speed_when_its_anchor_is_moved() {
    let mut window = Window::on(hanging());
    window.drag(&[(0.0, 200.0), (-150.0, 100.0)]);
    window.key(Key::Space);
    let before: Vec<_> = window.rope().nodes().collect();
    window.key(Key::V);
    window.drag(&[(0.0, 0.0), (60.0, 20.0)]);
    for (was, now) in before.iter().zip(window.rope().nodes()) {
        assert_near(now.position, was.position + Vec2::new(60.0, 20.0), 1e-6);
        assert_eq!(now.velocity, was.velocity);
    }
}

#[test]
fn the_first_run_of_a_rig_that_was_built_while_paused_is_the_same_as_after_a_reset() {
    // With the other rope, which has moved, the clock cannot go back to 0.
    for (paused_at, has_other_rope) in [(0.0, true), (1.0, false), (1.0, true)] {
        let mut preset = hanging();
        (preset.scene.weights, preset.scene.anchors) = Default::default();
        preset.scene.ropes[0].path = vec![Vec2::new(100.0, 0.0), Vec2::new(280.0, 0.0)];
        preset.scene.ropes.truncate(usize::from(has_other_rope));
        let mut window = Window::on(preset);
        window.wait(paused_at);
        window.key(Key::Space);
        window.0.state_mut().requests.push(Request::Seek(paused_at));
        window.chord(Modifiers::SHIFT, Key::B);
        window.drag(&[(-120.0, 150.0), (-60.0, 190.0)]);
        window.key(Key::D);
        window.drag(&[(-260.0, 120.0), (-150.0, 10.0), (-90.0, 150.0)]);
        window.chord(Modifiers::SHIFT, Key::J);
        window.drag(&[(-152.0, 12.0), (-150.0, -10.0)]);
        window.key(Key::V);
        window.drag(&[(-260.0, 120.0), (-240.0, 130.0)]);
        assert_eq!(window.scene().attachments.len(), 2);
        assert_eq!(window.world().time() == 0.0, paused_at == 0.0 || !has_other_rope);

        let run_rig = |window: &mut Window| {
            (0..60).for_each(|_| window.0.state_mut().session.step(None).unwrap());
            window.world().ropes().last().unwrap().nodes().map(|node| node.position).collect::<Vec<_>>()
        };
        let first = run_rig(&mut window);
        window.key(Key::R);
        let apart = furthest_apart(&first, &run_rig(&mut window));
        assert!(apart < 1e-6, "{apart} px, paused at {paused_at} s");
    }
}
