//! Reading a level in any format, and putting it into a scene.

use std::path::Path;

use super::map::{Map, Role};
use super::solids::Solids;
use super::{ldtk, mask, tiled};
use crate::import::files::{Files, ImportError, ReadFile};
use crate::math::Area;
use crate::scene::limits::POSITIVE;
use crate::scene::{Invalid, LevelFile, MAX_OBSTACLES, Obstacle, Scene};

/// From this scale on, a picture's pixel is a block, and its stairs are left as they are.
const BLOCK_SCALE: f64 = 4.0;

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file's name is surely that of a whole map or project.
#[cfg(feature = "gui")]
pub fn is_main_file(path: &Path) -> bool {
    ["tmx", "tmj", "ldtk"].contains(&extension_of(path).as_str())
}

/// Whether a file's name is that of any file of Tiled or LDtk. A picture may be a level too.
#[cfg(feature = "gui")]
pub fn is_level(path: &Path) -> bool {
    is_main_file(path) || ["json", "ldtkl", "tsx", "tsj", "tx", "tj"].contains(&extension_of(path).as_str())
}

/// The solid part of a level.
#[derive(Clone)]
pub struct Imported {
    /// Placed as if the level's origin were the scene's.
    pub obstacles: Vec<Obstacle>,
    /// The width of a cell in the scene.
    pub grid: Option<f64>,
    /// Where the rooms of an LDtk project are.
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window looks for a place"))]
    pub(super) room_areas: Vec<Area>,
    /// The names of the other files that the level and its art need.
    files: Vec<String>,
}

impl Map {
    /// `room` names one level of an LDtk project. If it is empty, all are read.
    pub fn open(path: &Path, room: &str, read: ReadFile) -> Result<Self, ImportError> {
        let mut files = Files::new(read);
        let bytes = files.bytes(path, "level")?;
        let text = || encoding_rs::UTF_8.decode(&bytes).0;
        let refuse = |cause| Err(ImportError::new(path, cause));
        let mut map = match extension_of(path).as_str() {
            _ if image::guess_format(&bytes).is_ok() => mask::read(path, &bytes),
            "png" => mask::read(path, &bytes),
            "ldtkl" => refuse("it is one level of an LDtk project; import the project's .ldtk file"),
            "tsx" | "tsj" | "tx" | "tj" => refuse("it is a tileset or a template; import the map that uses it"),
            "ldtk" => ldtk::read(path, &text(), room, &mut files),
            _ if text().trim_start().starts_with('{') && text().contains("\"worldLayout\"") => {
                ldtk::read(path, &text(), room, &mut files)
            }
            _ if text().trim_start().starts_with(['<', '{']) => tiled::read(path, &text(), &mut files),
            _ => refuse("it is not a Tiled map (.tmx or .tmj), an LDtk project (.ldtk) or a PNG"),
        }?;
        if !room.is_empty() && map.rooms.is_empty() {
            return refuse("only an LDtk project has rooms to pick from");
        }
        map.path = path.to_owned();
        map.other_files = files.seen.into_iter().filter(|file| file != path).collect();
        Ok(map)
    }

    /// Merges the layers of these names into obstacles. One of the level's pixels is `scale` px wide.
    pub fn solids(&self, layers: &[String], scale: f64) -> Result<Imported, ImportError> {
        let refuse = |cause: String| ImportError::new(&self.path, cause);
        let (mut solids, layers) = (Solids::default(), std::collections::HashSet::<&String>::from_iter(layers));
        for layer in self.layers.iter().filter(|layer| layer.role != Role::ArtOnly && layers.contains(&layer.name)) {
            for stamp in &layer.stamps {
                let mut outlines = self.tiles[stamp.tile()].outlines.iter();
                outlines.try_for_each(|outline| solids.add(outline, stamp.at())).map_err(refuse)?;
            }
        }
        let obstacles = solids.into_obstacles(scale, self.is_pixels && scale < BLOCK_SCALE).map_err(refuse)?;
        if obstacles.is_empty() {
            return Err(refuse(match self.layer_names().is_empty() {
                true if self.is_pixels => "it has no opaque part".into(),
                true => "it has no tile or shape that could be solid".into(),
                false => "no layer with anything solid is picked".into(),
            }));
        }
        let names = self.all_files().filter(|file| **file != self.path).filter_map(|file| file.file_name());
        let files = std::collections::BTreeSet::from_iter(names.map(|name| name.to_string_lossy().into_owned()));
        let room_areas = self.room_areas.iter().map(|it| Area { min: it.min * scale, max: it.max * scale }).collect();
        Ok(Imported {
            obstacles,
            room_areas,
            grid: self.cell_size.map(|size| size * scale).filter(|cell| POSITIVE.contains(cell)),
            files: Vec::from_iter(files),
        })
    }
}

impl Imported {
    /// Adds it to a scene from which the obstacles of any earlier import have been removed.
    pub fn add_to(&self, scene: &mut Scene, level: LevelFile) -> Result<(), Invalid> {
        let count = scene.obstacles.len() + self.obstacles.len();
        if count > MAX_OBSTACLES {
            let cause = format!("would be {count} with this level, but the limit is {MAX_OBSTACLES}");
            return Err(Invalid::new(cause).under("scene.obstacles"));
        }
        scene.obstacles.extend(self.obstacles.iter().map(|it| Obstacle { at: it.at + level.at, ..it.clone() }));
        scene.grid = self.grid.or(scene.grid);
        scene.level = Some(LevelFile { files: self.files.clone(), ..level });
        Ok(())
    }
}
