//! The plug-in in an app with no window. `tests/export/runtimes/bevy.rs` holds it to the hash of `ropelab run`.

use std::f32::consts::FRAC_PI_2;
use std::time::{Duration, Instant};

use bevy_app::{App, PostUpdate, TaskPoolPlugin};
use bevy_asset::{AssetEvent, AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_math::{Quat, Vec2, Vec3, vec2};
use bevy_mesh::{Mesh, Mesh2d, MeshPlugin};
use bevy_ropelab::ropelab::{Preset, Shape, TearCause};
use bevy_ropelab::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

/// 100 px of rope, 4 px thick, that hangs straight down from an anchor.
const HANGING: &str = "(physics: (radius: 2, air_friction: 0.2), scene: (
    ropes: [(path: [(0, 0), (0, 100)], nodes: Some(11))], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]))";
/// A stiff hook with no weight, whose tip is 20 px to the right of its root and 30 px above it.
const HOOK: &str = "(physics: (gravity: 0, shape_hz: 8, shape_damping: 1), scene: (
    ropes: [(path: [(0, 0), (0, -15), (0, -30), (20, -30)], rest: Drawn)],
    anchors: [(at: (0, 0), holds: (rope: 0, node: 0), clamps: true)]))";

struct Game(App);

impl Game {
    fn new() -> Self {
        Self::with(AssetPlugin { watch_for_changes_override: Some(false), ..Default::default() }, RopePlugin::default())
    }

    fn with(assets: AssetPlugin, ropes: RopePlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, MeshPlugin, ropes));
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
        Self(app)
    }

    fn preset(&mut self, text: &str) -> Handle<RopePreset> {
        self.0.world_mut().resource_mut::<Assets<RopePreset>>().add(RopePreset(Preset::from_ron(text).unwrap()))
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.0.world_mut().entity_mut(entity).insert(bundle);
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.update());
    }

    fn ropes<T: 'static>(&mut self, call: impl Fn(Ropes) -> T + Send + Sync + 'static) -> T {
        self.0.world_mut().run_system_once(move |ropes: Ropes| Some(call(ropes))).unwrap().unwrap()
    }

    fn at(&mut self, rope: Entity, along: f32) -> Option<Vec2> {
        self.ropes(move |ropes| Some(ropes.pose_at(rope, along)?.translation))
    }

    #[track_caller]
    fn check(&mut self, rope: Entity, along: f32, expected: Vec2) {
        let found = self.at(rope, along).unwrap();
        assert!(found.distance(expected) < 1.0, "{found} is not {expected}");
    }

    /// The corners of the box about an entity's mesh.
    fn bounds(&self, entity: Entity) -> [Vec2; 2] {
        let mesh = self.0.world().resource::<Assets<Mesh>>().get(self.0.world().get::<Mesh2d>(entity).unwrap());
        let corners = mesh.unwrap().attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        [Vec2::min, Vec2::max].map(|pick| corners.iter().map(|&[x, y, _]| vec2(x, y)).reduce(pick).unwrap().round())
    }

    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.0.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[test]
fn a_rope_hangs_down_from_its_entity_and_follows_its_parent_in_the_same_tick() {
    for plugin in [RopePlugin::default(), RopePlugin::in_schedule(PostUpdate)] {
        let mut game = Game::with(AssetPlugin::default(), plugin);
        let (preset, parent) = (game.preset(HANGING), game.spawn(at(30.0, 50.0)));
        let rope = game.spawn((Rope::new(preset), at(10.0, 0.0), ChildOf(parent)));
        game.run(30);
        game.check(rope, 1.0, vec2(40.0, -50.0));
        game.insert(parent, at(35.0, 50.0));
        game.run(1);
        game.check(rope, 0.0, vec2(45.0, 50.0));
    }
}

#[test]
fn a_shape_turns_and_flips_with_its_entity_whether_it_starts_so_or_not() {
    let (flip, quarter) = (Vec3::new(-1.0, 1.0, 1.0), Quat::from_rotation_z(FRAC_PI_2));
    for (transform, tip) in [
        (at(0.0, 0.0), vec2(20.0, 30.0)),
        (Transform::from_scale(flip), vec2(-20.0, 30.0)),
        (Transform::from_rotation(Quat::from_rotation_y(2.0 * FRAC_PI_2)), vec2(-20.0, 30.0)),
        (Transform::from_rotation(quarter).with_scale(Vec3::splat(3.0)), vec2(-30.0, 20.0)),
        (Transform::from_rotation(quarter).with_scale(flip), vec2(-30.0, -20.0)),
    ] {
        let mut game = Game::new();
        let hook = Rope::new(game.preset(HOOK));
        let ropes = [game.spawn((hook.clone(), transform)), game.spawn(hook)];
        game.run(2);
        game.insert(ropes[1], transform);
        game.run(90);
        ropes.into_iter().for_each(|rope| game.check(rope, 1.0, tip));
    }
}

#[test]
fn an_end_is_held_at_its_entity_with_no_tear_until_that_is_gone() {
    let mut game = Game::new();
    let (preset, post) =
        (game.preset(&HANGING.replace("radius", "tear_force: 200, radius")), game.spawn(at(80.0, 0.0)));
    let rope = game.spawn((Rope::new(preset), RopeEnd(post)));
    game.run(3);
    // A catenary of length 100 over a span of 80 sags by 26.5.
    game.check(rope, 0.5, vec2(40.0, -26.5));
    game.insert(post, at(78.0, 0.0));
    game.run(1);
    game.check(rope, 1.0, vec2(78.0, 0.0));
    game.0.world_mut().despawn(post);
    game.run(500);
    game.check(rope, 1.0, vec2(0.0, -100.0));
    assert_eq!(game.bounds(rope)[0].y, -100.0);
}

#[test]
fn a_rope_rests_on_an_obstacle_that_is_the_right_way_up_until_that_is_gone() {
    let mut game = Game::new();
    let preset = game.preset(&HANGING.replace("(0, 100)", "(100, 0)"));
    let points = [(-200.0, 0.0), (200.0, 0.0), (200.0, 20.0), (-200.0, 20.0)].map(Into::into).into();
    let floor = game.spawn((RopeObstacle::new(Shape::Polygon { points }), at(0.0, 50.0)));
    let rope = game.spawn((Rope { settled: true, ..Rope::new(preset.clone()) }, at(0.0, 100.0)));
    let scene = game.spawn((RopeScene::new(preset), at(-20.0, 100.0)));
    for (entity, ticks) in [(rope, 1), (scene, 120)] {
        game.run(ticks);
        assert_eq!(game.at(entity, 1.0).unwrap().y.round(), 72.0);
    }
    game.0.world_mut().despawn(floor);
    game.run(500);
    game.check(scene, 1.0, vec2(-20.0, 0.0));
}

#[test]
fn a_cut_is_one_message_that_names_its_entity() {
    let mut game = Game::new();
    let hanging = Rope::new(game.preset(HANGING));
    let [_, second] = [0.0, 50.0].map(|x| game.spawn((hanging.clone(), at(x, 0.0))));
    game.run(2);
    assert_eq!(game.ropes(|mut ropes| ropes.cut_across(vec2(40.0, -35.0), vec2(60.0, -35.0)).unwrap()), 1);
    let tears = Vec::from_iter((0..20).flat_map(|_| {
        game.run(1);
        game.messages::<RopeTorn>()
    }));
    let [RopeTorn { entity, link: 3, at, cause: TearCause::Cut, .. }] = tears[..] else { panic!("{tears:?}") };
    assert_eq!((entity, at.round()), (second, vec2(50.0, -35.0)));
}

#[test]
fn the_mesh_is_the_strip_about_its_entity_and_is_left_alone_at_rest() {
    let mut game = Game::new();
    let preset = game.preset(HANGING);
    let rope = game.spawn((Rope::new(preset), at(300.0, 200.0).with_scale(Vec3::splat(2.0))));
    game.run(600);
    assert!(game.ropes(move |mut ropes| ropes.world(rope).unwrap().world.ropes().all(|rope| rope.is_asleep())));
    assert_eq!(game.bounds(rope), [vec2(-1.0, -50.0), vec2(1.0, 0.0)]);
    game.messages::<AssetEvent<Mesh>>();
    game.run(1);
    assert_eq!(game.messages::<AssetEvent<Mesh>>(), []);
    game.0.world_mut().get_mut::<RopeStyle>(rope).unwrap().0.width_scale = 5.0;
    game.run(1);
    assert_eq!(game.bounds(rope)[1].x, 5.0);
}

#[test]
fn the_ropes_of_a_preset_share_a_world_which_a_despawned_one_leaves_whole() {
    let mut game = Game::new();
    let weighted = HANGING.replace("anchors", "weights: [(mass: 1, radius: 5, holds: (rope: 0, node: 10))], anchors");
    let rope = Rope::new(game.preset(&weighted));
    let [kept, gone] = [0.0, 50.0].map(|x| game.spawn((rope.clone(), at(x, 0.0))));
    let refused = game.spawn(Rope { index: 7, ..rope });
    let counts = move |mut ropes: Ropes| {
        let world = ropes.world(kept).unwrap().world;
        [world.ropes().count(), world.anchors().count(), world.weights().count()]
    };
    game.run(1);
    assert_eq!((game.ropes(counts), game.at(refused, 0.0)), ([2; 3], None));
    game.0.world_mut().despawn(gone);
    assert_eq!(game.ropes(counts), [1; 3]);
}

#[test]
fn saving_the_file_retunes_a_running_rope_and_a_new_scene_starts_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| std::fs::write(folder.path().join("vine.rope.ron"), text).unwrap();
    save(&format!("\u{feff}{HANGING}"));
    let file_path = folder.path().display().to_string();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..Default::default() };
    let mut game = Game::with(assets, RopePlugin::default());
    let preset = game.0.world().resource::<AssetServer>().load("vine.rope.ron");
    let rope = game.spawn(Rope::new(preset));
    // Runs until the rope has a radius and a number of nodes, and gives its world's steps before and after that tick.
    let mut wait_for = |wanted: (f64, usize)| {
        let (deadline, mut before) = (Instant::now() + Duration::from_secs(60), 0);
        while Instant::now() < deadline {
            game.run(1);
            let state = game.ropes(move |mut ropes| {
                let RopeWorld { world, rope, .. } = ropes.world(rope)?;
                let rope = world.rope(rope?).ok()?;
                Some(((rope.physics().radius, rope.node_count()), world.steps()))
            });
            match state {
                Some((found, steps)) if found == wanted => return (before, steps),
                state => before = state.map_or(before, |(_, steps)| steps),
            }
        }
        panic!("the rope never became {wanted:?}");
    };
    wait_for((2.0, 11));
    save(&HANGING.replace("radius: 2", "radius: 3"));
    let (before, after) = wait_for((3.0, 11));
    assert!(before > 2 && after >= before, "{before} {after}");
    save(&HANGING.replace("Some(11)", "Some(6)"));
    let (before, after) = wait_for((2.0, 6));
    assert!(after < before, "{before} {after}");
}
