//! A preset as an asset.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use ropelab::Preset;

/// A preset. When it changes, running ropes take the new tuning, and start again if the scene is another.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct RopePreset(pub Preset);

#[derive(TypePath)]
pub struct PresetLoader;

impl AssetLoader for PresetLoader {
    type Asset = RopePreset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), file: &mut LoadContext<'_>) -> Result<RopePreset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        // The workbench may have saved this file itself, with the obstacles that stand for the game's level.
        Ok(RopePreset(Preset::from_file_bytes(file.path().path(), bytes)?.without_previews()))
    }

    fn extensions(&self) -> &[&str] {
        &["rope.ron"]
    }
}
