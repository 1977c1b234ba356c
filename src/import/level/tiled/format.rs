//! The parts of Tiled's files that matter here, under the names of its JSON format.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::cells::Cells;
use super::xml;
use crate::import::files::ImportError;

pub fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, ImportError> {
    let parsed = match text.trim_start().starts_with('<') {
        true => xml::to_json(text).and_then(|json| serde_json::from_value(json).map_err(|error| error.to_string())),
        false => serde_json::from_str(text).map_err(|error| error.to_string()),
    };
    parsed.map_err(|cause| ImportError::new(path, format!("it is not a valid Tiled file: {cause}")))
}

#[derive(Deserialize)]
pub struct Map {
    pub orientation: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<Layer>,
}

/// A layer of any kind. Only the fields of its own kind are filled.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub width: usize,
    pub height: usize,
    pub encoding: Option<String>,
    pub compression: String,
    pub data: Option<Cells>,
    /// An infinite map has these in place of `data`.
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    pub image: String,
    pub transparentcolor: String,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: usize,
    pub height: usize,
    pub data: Cells,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// What it leaves out comes from its template, if it has one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    pub gid: Option<u32>,
    pub template: Option<String>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<serde::de::IgnoredAny>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    /// The file that holds the rest, if it is not embedded.
    pub source: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub columns: u32,
    pub margin: f64,
    pub spacing: f64,
    pub image: String,
    pub imagewidth: f64,
    pub transparentcolor: String,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
    /// In a collection of images, its own picture, and the part of that which it uses.
    pub image: String,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
}
