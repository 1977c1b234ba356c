//! The `bevy` crate with no window: Bevy's own crates, and stand-ins for the four names that need a renderer.
//!
//! Its `DefaultPlugins` runs the game for a second. It then prints the hash of each asset that the arguments name,
//! after the number of steps that follows that name.

pub mod prelude {
    pub use bevy_app::prelude::*;
    pub use bevy_asset::prelude::*;
    pub use bevy_ecs::prelude::*;
    pub use bevy_math::prelude::*;
    pub use bevy_transform::prelude::*;

    pub use super::{Camera2d, Color, ColorMaterial, DefaultPlugins, MeshMaterial2d};
}

use bevy_ecs::system::RunSystemOnce;
use bevy_mesh::{Mesh2d, MeshPlugin};
use bevy_ropelab::{RopePreset, RopeScene, Ropes};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use prelude::*;

#[derive(Component)]
pub struct Camera2d;

#[derive(Component)]
pub struct MeshMaterial2d(#[allow(dead_code)] pub Handle<ColorMaterial>);

#[derive(Asset, bevy_reflect::TypePath)]
pub struct ColorMaterial;

pub type Color = ColorMaterial;

impl Color {
    pub const WHITE: Self = Self;
}

pub struct DefaultPlugins;

impl Plugin for DefaultPlugins {
    fn build(&self, app: &mut App) {
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, AssetPlugin::default(), TransformPlugin, MeshPlugin));
        app.init_asset::<ColorMaterial>().insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).set_runner(run);
    }
}

fn run(mut app: App) -> AppExit {
    let mut drawn = app.world_mut().query_filtered::<(), (With<Mesh2d>, With<MeshMaterial2d>)>();
    while drawn.iter(app.world()).count() == 0 {
        app.update();
    }
    (0..64).for_each(|_| app.update());
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    arguments.chunks(2).for_each(|pair| println!("{:016x}", hash(&mut app, &pair[0], pair[1].parse().unwrap())));
    AppExit::Success
}

fn hash(app: &mut App, asset: &str, steps: u64) -> u64 {
    let preset = app.world().resource::<AssetServer>().load::<RopePreset>(asset.to_owned());
    let scene = RopeScene { plays_take: true, ..RopeScene::new(preset) };
    let scene = app.world_mut().spawn((scene, Transform::from_xyz(40.0, 300.0, 0.0))).id();
    let read = move |mut ropes: Ropes| ropes.world(scene).map(|it| (it.world.steps(), it.world.hash()));
    loop {
        app.update();
        if let Some((_, hash)) = app.world_mut().run_system_once(read).unwrap().filter(|&(taken, _)| taken >= steps) {
            app.world_mut().despawn(scene);
            return hash;
        }
    }
}
