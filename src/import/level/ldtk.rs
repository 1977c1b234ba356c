//! Reads an LDtk project. Each value of an IntGrid layer is a layer of its own, since only some values are walls.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::geometry::{Outline, Transform};
use super::map::{Layer, Map, Role, Sprite, Stamp, Tile};
use crate::import::files::{Files, ImportError, beside};
use crate::math::{Area, Vec2};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    world_layout: Option<String>,
    /// With multi-worlds on, the levels are here instead.
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct World {
    levels: Vec<Level>,
    world_layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<IntGridValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct IntGridValue {
    value: u32,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tileset {
    uid: i64,
    rel_path: Option<String>,
    tile_grid_size: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Level {
    identifier: String,
    world_x: f64,
    world_y: f64,
    world_depth: i64,
    px_wid: f64,
    px_hei: f64,
    bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    background: Option<Background>,
    external_rel_path: Option<String>,
    /// From front to back.
    layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Background {
    top_left_px: [f64; 2],
    scale: [f64; 2],
    crop_rect: [f64; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerInstance {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__cWid")]
    columns: usize,
    #[serde(rename = "__gridSize")]
    grid_size: u32,
    #[serde(rename = "__opacity")]
    opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    layer_def_uid: i64,
    visible: Option<bool>,
    int_grid_csv: Vec<u32>,
    auto_layer_tiles: Vec<TileInstance>,
    grid_tiles: Vec<TileInstance>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct TileInstance {
    px: [f64; 2],
    #[serde(default)]
    src: [i32; 2],
    /// Bit 0 flips it left to right, and bit 1 top to bottom.
    #[serde(default)]
    f: u8,
    /// Its opacity.
    a: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    width: f64,
    height: f64,
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, ImportError> {
    serde_json::from_str(text).map_err(|error| ImportError::new(path, format!("it is not valid LDtk: {error}")))
}

pub fn read(path: &Path, text: &str, room: &str, files: &mut Files) -> Result<Map, ImportError> {
    let Project { defs, levels, world_layout, mut worlds } = parse(path, text)?;
    worlds.insert(0, World { levels, world_layout });
    let mut reader = Reader { path, defs: &defs, map: Map::default(), known_tiles: HashMap::new() };
    reader.map.rooms = worlds.iter().flat_map(|world| &world.levels).map(|level| level.identifier.clone()).collect();
    let levels = placed_levels(&worlds, room);
    if levels.is_empty() && !room.is_empty() {
        return Err(ImportError::new(path, format!("it has no level called {room:?}, only {:?}", reader.map.rooms)));
    }
    for (level, at) in levels {
        reader.map.room_areas.push(Area::around([at, at + Vec2::new(level.px_wid, level.px_hei)]));
        let external = level.external_rel_path.as_deref().filter(|_| level.layer_instances.is_none());
        let external = external.map(|name| beside(path, name));
        let loaded: Option<Level> = external.map(|file| parse(&file, &files.text(&file, "level file")?)).transpose()?;
        reader.level(loaded.as_ref().unwrap_or(level), at).map_err(|cause| ImportError::new(path, cause))?;
    }
    Ok(reader.map)
}

/// The one level that is named, at the origin; or else those of the first world that are at its first level's depth.
fn placed_levels<'a>(worlds: &'a [World], room: &str) -> Vec<(&'a Level, Vec2)> {
    if !room.is_empty() {
        let found = worlds.iter().flat_map(|world| &world.levels).find(|it| it.identifier.eq_ignore_ascii_case(room));
        return Vec::from_iter(found.map(|level| (level, Vec2::ZERO)));
    }
    let Some(world) = worlds.iter().find(|world| !world.levels.is_empty()) else { return Vec::new() };
    let mut next = Vec2::ZERO;
    let place = |level: &'a Level| {
        let at = next;
        match world.world_layout.as_deref() {
            Some("LinearHorizontal") => next.x += level.px_wid,
            Some("LinearVertical") => next.y += level.px_hei,
            _ => return (level, Vec2::new(level.world_x, level.world_y)),
        }
        (level, at)
    };
    world.levels.iter().filter(|level| level.world_depth == world.levels[0].world_depth).map(place).collect()
}

/// A tile's tileset, place in it, flips and bits of opacity, and the size of its cell.
type TileKey = (Option<i64>, [i32; 2], u8, Option<u32>, u32);

struct Reader<'a> {
    path: &'a Path,
    defs: &'a Definitions,
    map: Map,
    known_tiles: HashMap<TileKey, usize>,
}

fn square(side: u32) -> Vec2 {
    Vec2::new(side.into(), side.into())
}

impl Reader<'_> {
    fn level(&mut self, level: &Level, at: Vec2) -> Result<(), String> {
        if let Some((name, place)) = level.bg_rel_path.as_ref().zip(level.background.as_ref()) {
            let [x, y, width, height] = place.crop_rect;
            let sprite = Sprite {
                picture: self.map.add_picture(beside(self.path, name), None),
                source: Area::around([Vec2::new(x, y), Vec2::new(x + width, y + height)]),
                corners: Transform::scale(width * place.scale[0], height * place.scale[1]).corners(),
                opacity: 1.0,
            };
            let tile = self.map.add_tile(Tile { outlines: Vec::new(), sprite: Some(sprite) })?;
            self.add_layer(String::new(), Role::ArtOnly, 1.0, vec![Stamp::new(tile, at + place.top_left_px.into())]);
        }
        for layer in level.layer_instances.iter().flatten().rev() {
            let at = at + Vec2::new(layer.offset_x, layer.offset_y);
            self.int_grid(layer, at)?;
            self.tiles(layer, at)?;
            self.entities(layer, at)?;
        }
        Ok(())
    }

    fn add_layer(&mut self, name: String, role: Role, opacity: f32, stamps: Vec<Stamp>) {
        self.map.layers.push(Layer { name, role, opacity, stamps });
    }

    fn add_box(&mut self, size: Vec2) -> Result<usize, String> {
        self.map.add_tile(Tile { outlines: vec![Outline::rectangle(size)], sprite: None })
    }

    fn int_grid(&mut self, layer: &LayerInstance, at: Vec2) -> Result<(), String> {
        let cells = &layer.int_grid_csv;
        if cells.is_empty() {
            return Ok(());
        }
        if !cells.len().is_multiple_of(layer.columns) {
            let (name, columns) = (&layer.identifier, layer.columns);
            return Err(format!("the layer {name:?} has {} cells, which do not fill rows of {columns}", cells.len()));
        }
        self.map.count_cells(cells.len())?;
        self.map.cell_size = Some(layer.grid_size.into()).filter(|&size| size > 0.0);
        let (tile, mut by_value) = (self.add_box(square(layer.grid_size))?, BTreeMap::<u32, Vec<Stamp>>::new());
        for (index, &value) in cells.iter().enumerate().filter(|(_, value)| **value != 0) {
            let cell = Vec2::new((index % layer.columns) as f64, (index / layer.columns) as f64);
            by_value.entry(value).or_default().push(Stamp::new(tile, at + cell * f64::from(layer.grid_size)));
        }
        let definition = self.defs.layers.iter().find(|it| it.uid == layer.layer_def_uid);
        let values = definition.map_or(&[][..], |it| &it.int_grid_values);
        for (value, stamps) in by_value {
            let name = values.iter().find(|it| it.value == value).and_then(|it| it.identifier.clone());
            let name = format!("{}/{}", layer.identifier, name.unwrap_or_else(|| value.to_string()));
            self.add_layer(name, Role::Terrain, 0.0, stamps);
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &LayerInstance, at: Vec2) -> Result<(), String> {
        self.map.count_cells(layer.auto_layer_tiles.len() + layer.grid_tiles.len())?;
        let mut stamps = Vec::new();
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let key = (layer.tileset, tile.src, tile.f, tile.a.map(f32::to_bits), layer.grid_size);
            let index = self.known_tiles.get(&key).copied().map_or_else(|| self.add_tile(layer, tile), Ok)?;
            self.known_tiles.insert(key, index);
            stamps.push(Stamp::new(index, at + tile.px.into()));
        }
        // The tiles of an IntGrid layer only dress its values.
        let role = if layer.int_grid_csv.is_empty() { Role::Scenery } else { Role::ArtOnly };
        let opacity = if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) };
        if !stamps.is_empty() && layer.grid_size > 0 {
            self.map.cell_size.get_or_insert(layer.grid_size.into());
        }
        self.add_layer(layer.identifier.clone(), role, opacity, stamps);
        Ok(())
    }

    fn add_tile(&mut self, layer: &LayerInstance, tile: &TileInstance) -> Result<usize, String> {
        let tileset = self.defs.tilesets.iter().find(|it| Some(it.uid) == layer.tileset);
        let sprite = tileset.and_then(|tileset| {
            let (corner, size) = (Vec2::new(tile.src[0].into(), tile.src[1].into()), square(tileset.tile_grid_size));
            let flips = Transform::flips(false, tile.f & 1 != 0, tile.f & 2 != 0);
            Some(Sprite {
                picture: self.map.add_picture(beside(self.path, tileset.rel_path.as_ref()?), None),
                source: Area::around([corner, corner + size]),
                corners: flips.then(Transform::scale(size.x, size.y)).corners(),
                opacity: tile.a.unwrap_or(1.0),
            })
        });
        self.map.add_tile(Tile { outlines: vec![Outline::rectangle(square(layer.grid_size))], sprite })
    }

    /// Each kind of entity is a layer of boxes, since some games make platforms of them.
    fn entities(&mut self, layer: &LayerInstance, at: Vec2) -> Result<(), String> {
        let mut by_kind = BTreeMap::<&str, Vec<Stamp>>::new();
        for Entity { identifier, pivot, px, width, height } in &layer.entity_instances {
            let corner = at + Vec2::new(px[0] - pivot[0] * width, px[1] - pivot[1] * height);
            by_kind.entry(identifier).or_default().push(Stamp::new(self.add_box(Vec2::new(*width, *height))?, corner));
        }
        for (kind, stamps) in by_kind {
            self.add_layer(format!("{}/{kind}", layer.identifier), Role::Scenery, 0.0, stamps);
        }
        Ok(())
    }
}
