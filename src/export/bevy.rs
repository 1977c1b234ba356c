//! The `bevy` target: the plug-in as a crate beside the game's own, and the preset as an asset.

use super::files::{Export, File, runtime_file};
use super::library::{ABOUT_SOURCE, GET_SOURCE};
use super::native;
use super::text::Stem;
use crate::scene::Preset;

/// The dependencies are those of `runtimes/bevy/project/Cargo.toml`, which is no part of the packaged crate.
const MANIFEST: &str = concat!(
    r#"[package]
name = "bevy_ropelab"
version = ""#,
    env!("CARGO_PKG_VERSION"),
    r#""
edition = "2024"
license = "MIT OR Apache-2.0"

[dependencies]
ropelab = { version = "="#,
    env!("CARGO_PKG_VERSION"),
    r#"", path = "../ropelab-source", default-features = false, features = ["glam"] }
bevy_app = { version = "0.19", default-features = false }
bevy_asset = { version = "0.19", default-features = false }
bevy_ecs = { version = "0.19", default-features = false }
bevy_math = { version = "0.19", default-features = false, features = ["std"] }
bevy_mesh = { version = "0.19", default-features = false }
bevy_reflect = { version = "0.19", default-features = false }
bevy_time = { version = "0.19", default-features = false }
bevy_transform = { version = "0.19", default-features = false, features = ["bevy-support"] }
log = "0.4"
"#
);

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let asset = format!("{}.rope.ron", stem.kebab());
    let plugin = [
        File::new("Cargo.toml", MANIFEST),
        runtime_file!("bevy", "src/lib.rs"),
        runtime_file!("bevy", "src/access.rs"),
        runtime_file!("bevy", "src/asset.rs"),
        runtime_file!("bevy", "src/components.rs"),
        runtime_file!("bevy", "src/frames.rs"),
        runtime_file!("bevy", "src/mesh.rs"),
        runtime_file!("bevy", "src/placed.rs"),
        runtime_file!("bevy", "src/simulation.rs"),
        runtime_file!("bevy", "src/systems.rs"),
    ];
    let plugin = plugin.map(|file| File::new(format!("bevy_ropelab/{}", file.path), file.text));
    let files = [File::new(format!("assets/{asset}"), preset.to_ron())].into_iter().chain(plugin).collect();
    let notes =
        native::notes(preset, "its `RopeScene` has `plays_take`", "pass them to `World::act`", "World::move_pointer");
    Export::from_parts(files, usage(&asset, preset), notes)
}

fn usage(asset: &str, preset: &Preset) -> String {
    // A `Rope` brings one rope with its anchors and weights, and nothing that is attached to it.
    let is_one_rope = preset.scene.ropes.len() == 1 && preset.scene.attachments.is_empty();
    let component = if is_one_rope { "Rope" } else { "RopeScene" };
    format!(
        r#"// Export into the crate's folder, and save this as src/main.rs. Run `{GET_SOURCE}` there.
// {ABOUT_SOURCE}
// Add these to Cargo.toml. With file_watcher, the running game takes each save of the asset.
//     bevy = {{ version = "0.19", features = ["file_watcher"] }}
//     bevy_ropelab = {{ path = "bevy_ropelab" }}
use bevy::prelude::*;
use bevy_ropelab::{{{component}, RopePlugin}};

fn main() {{
    App::new().add_plugins((DefaultPlugins, RopePlugin::default())).add_systems(Startup, spawn).run();
}}

fn spawn(mut commands: Commands, assets: Res<AssetServer>, mut materials: ResMut<Assets<ColorMaterial>>) {{
    commands.spawn(Camera2d);
    commands.spawn((
        {component}::new(assets.load("{asset}")),
        Transform::from_xyz(0.0, 200.0, 0.0),
        MeshMaterial2d(materials.add(Color::WHITE)),
    ));
}}
"#
    )
}
