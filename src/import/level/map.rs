//! A level as every format is read into: layers, on which a few kinds of tile are stamped many times.

use std::path::PathBuf;

use super::geometry::Outline;
#[cfg(feature = "cli")]
use crate::import::files::ImportError;
use crate::math::{Area, Vec2};

/// The most cells in all the layers of a level, empty or not.
pub const MAX_CELLS: usize = 16_000_000;
/// The most corners of all shapes before they are merged.
pub const MAX_RAW_CORNERS: usize = 2_000_000;

/// Parts of the name of a layer that is there only to be solid.
const SOLID_WORDS: [&str; 3] = ["colli", "solid", "physics"];
/// Beginnings of the words that name a layer which things pass through.
const PASSABLE_WORDS: [&str; 20] = [
    "back", "bg", "sky", "cloud", "parallax", "deco", "detail", "shadow", "light", "entit", "spawn", "trigger", "item",
    "coin", "enem", "camera", "ladder", "water", "lava", "door",
];

/// A picture that art is cut from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub path: PathBuf,
    /// The colour that stands for no colour.
    pub transparent: Option<[u8; 3]>,
}

/// A rectangle of a picture, and where it is drawn.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window draws"))]
pub struct Sprite {
    /// An index into the map's pictures.
    pub picture: usize,
    /// In the picture's pixels.
    pub source: Area,
    /// Where the corners of `source` go, clockwise from its top left.
    pub corners: [Vec2; 4],
    pub opacity: f32,
}

/// A tile as it is turned and flipped, or one object.
#[derive(Default)]
pub struct Tile {
    pub outlines: Vec<Outline>,
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window draws"))]
    pub sprite: Option<Sprite>,
}

/// One use of a tile. A large map has millions, so it is kept small.
#[derive(Clone, Copy)]
pub struct Stamp {
    at: [f32; 2],
    tile: u32,
}

impl Stamp {
    pub fn new(tile: usize, at: Vec2) -> Self {
        Self { at: [at.x as f32, at.y as f32], tile: tile as u32 }
    }

    pub fn at(self) -> Vec2 {
        self.at.into()
    }

    pub fn tile(self) -> usize {
        self.tile as usize
    }
}

/// Whether a layer can be picked as solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    ArtOnly,
    /// It can be, but is not by default.
    Scenery,
    Terrain,
}

pub struct Layer {
    /// With the groups that it is in, as `group/layer`. Layers of one name are picked together.
    pub name: String,
    pub role: Role,
    /// It is 0 for a hidden layer.
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window draws"))]
    pub opacity: f32,
    pub stamps: Vec<Stamp>,
}

#[derive(Default)]
pub struct Map {
    pub(super) path: PathBuf,
    /// From back to front.
    pub(super) layers: Vec<Layer>,
    pub(super) tiles: Vec<Tile>,
    pub(super) pictures: indexmap::IndexSet<Picture>,
    /// The files that were read, other than the level's own.
    pub(super) other_files: Vec<PathBuf>,
    /// Whether its shapes are pixels, whose stairs stand for slopes.
    pub(super) is_pixels: bool,
    /// The width of a cell, in the level's pixels.
    pub(super) cell_size: Option<f64>,
    /// The levels of an LDtk project.
    pub rooms: Vec<String>,
    /// Where each of those that was read lies. The space between them is no part of the game.
    pub(super) room_areas: Vec<Area>,
    corner_count: usize,
    cell_count: usize,
}

pub fn too_intricate() -> String {
    format!("it is too intricate: its solid shapes have over {MAX_RAW_CORNERS} corners before they are merged")
}

impl Map {
    pub(super) fn add_tile(&mut self, tile: Tile) -> Result<usize, String> {
        self.corner_count += tile.outlines.iter().map(Outline::corner_count).sum::<usize>();
        self.tiles.push(tile);
        if self.corner_count > MAX_RAW_CORNERS { Err(too_intricate()) } else { Ok(self.tiles.len() - 1) }
    }

    pub(super) fn add_picture(&mut self, path: PathBuf, transparent: Option<[u8; 3]>) -> usize {
        self.pictures.insert_full(Picture { path, transparent }).0
    }

    /// Call this before that many cells are unpacked.
    pub(super) fn count_cells(&mut self, cells: usize) -> Result<(), String> {
        self.cell_count = self.cell_count.saturating_add(cells);
        let too_large = || format!("it is too large: the limit is {MAX_CELLS} cells over all layers");
        (self.cell_count <= MAX_CELLS).then_some(()).ok_or_else(too_large)
    }

    /// The layers that have anything solid.
    fn candidates(&self) -> impl Iterator<Item = &Layer> {
        let is_solid = |stamp: &Stamp| !self.tiles[stamp.tile()].outlines.is_empty();
        self.layers.iter().filter(move |layer| layer.role != Role::ArtOnly && layer.stamps.iter().any(is_solid))
    }

    /// The names of the layers that can be picked as solid.
    pub fn layer_names(&self) -> Vec<String> {
        names_of(self.candidates())
    }

    /// Those of the `wanted` layers that the level has, or if it has none of them, the default ones.
    pub fn pick_layers(&self, wanted: &[String]) -> Vec<String> {
        let wanted = std::collections::HashSet::<&String>::from_iter(wanted);
        let found = names_of(self.candidates().filter(|layer| wanted.contains(&layer.name)));
        if found.is_empty() { self.default_layers() } else { found }
    }

    /// The level's own file, and every other that it or its art needs.
    pub fn all_files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.path].into_iter().chain(&self.other_files).chain(self.pictures.iter().map(|picture| &picture.path))
    }

    /// Those whose names say that they are solid; or else all but scenery; or else all.
    fn default_layers(&self) -> Vec<String> {
        let passable = |layer: &Layer| {
            let name = layer.name.to_lowercase();
            let mut words = name.split(|c: char| !c.is_alphabetic());
            words.any(|word| PASSABLE_WORDS.iter().any(|start| word.starts_with(start)))
        };
        let named = |layer: &Layer| SOLID_WORDS.iter().any(|word| layer.name.to_lowercase().contains(word));
        let named = names_of(self.candidates().filter(|layer| named(layer) && !passable(layer)));
        let terrain = names_of(self.candidates().filter(|layer| layer.role == Role::Terrain && !passable(layer)));
        [named, terrain].into_iter().find(|names| !names.is_empty()).unwrap_or_else(|| self.layer_names())
    }

    /// The layers that `wanted` means: the one of that full name, or else each that has it as a group or as its own name.
    #[cfg(feature = "cli")]
    pub fn find_layers(&self, wanted: &str) -> Result<Vec<String>, ImportError> {
        let (all, part) = (self.layer_names(), format!("/{}/", wanted.to_lowercase()));
        if all.iter().any(|name| name == wanted) {
            return Ok(vec![wanted.to_owned()]);
        }
        let found =
            Vec::from_iter(all.iter().filter(|name| format!("/{}/", name.to_lowercase()).contains(&part)).cloned());
        if found.is_empty() {
            let cause = format!("no layer called {wanted:?} has anything solid; those that do are {all:?}");
            return Err(ImportError::new(&self.path, cause));
        }
        Ok(found)
    }
}

fn names_of<'a>(layers: impl Iterator<Item = &'a Layer>) -> Vec<String> {
    indexmap::IndexSet::<&String>::from_iter(layers.map(|layer| &layer.name)).into_iter().cloned().collect()
}
