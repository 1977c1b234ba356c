//! A tileset: the picture and the collision shapes of each tile, and the shape of an object.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::format::{self, Object, Point, parse};
use crate::import::files::{Files, ImportError, beside};
use crate::import::level::geometry::{Outline, Transform};
use crate::import::level::map::{Map, Sprite, Tile};
use crate::math::{Area, Vec2};

/// A global tile id has its flips in its top four bits.
pub const ID_BITS: u32 = 0x0fff_ffff;
const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

/// Reads `#rrggbb`, with or without its `#`.
pub fn colour(text: &str) -> Option<[u8; 3]> {
    let [_, red, green, blue] = u32::from_str_radix(text.trim_start_matches('#'), 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

/// An object with its template, which gives whatever the object leaves out.
#[derive(Clone, Copy)]
pub struct Instance<'a>(pub &'a Object, pub &'a Object);

impl<'a> Instance<'a> {
    pub fn get<T>(self, field: impl Fn(&'a Object) -> Option<T>) -> Option<T> {
        field(self.0).or_else(|| field(self.1))
    }

    pub fn pose(self) -> Transform {
        Transform::pose(Vec2::new(self.0.x, self.0.y), self.get(|it| it.rotation).unwrap_or_default())
    }

    pub fn size(self) -> Option<Vec2> {
        Some(Vec2::new(self.get(|it| it.width)?, self.get(|it| it.height)?)).filter(|size| size.x > 0.0 && size.y > 0.0)
    }

    /// For an object that is no tile. A point and a text have none.
    pub fn outline(self) -> Option<Outline> {
        let points = |points: &Vec<Point>| points.iter().map(|&point| point.into()).collect();
        let is = |flag: fn(&Object) -> bool| flag(self.0) || flag(self.1);
        let outline = match (self.get(|it| it.polygon.as_ref()), self.get(|it| it.polyline.as_ref())) {
            (Some(corners), _) => Outline::Polygon(points(corners)),
            (_, Some(line)) => Outline::Line(points(line)),
            _ if is(|it| it.point || it.text.is_some()) => return None,
            _ if is(|it| it.ellipse) => Outline::ellipse(self.size()?),
            _ if is(|it| it.capsule) => Outline::capsule(self.size()?),
            _ => Outline::rectangle(self.size()?),
        };
        Some(outline.transformed(self.pose()))
    }
}

pub struct Tileset {
    pub first_id: u32,
    /// The file that its pictures are relative to.
    path: PathBuf,
    set: format::Tileset,
    tiles: HashMap<u32, format::Tile>,
}

impl Tileset {
    /// `listed` is its entry in the map or the template at `from`.
    pub fn load(listed: format::Tileset, from: &Path, files: &mut Files) -> Result<Self, ImportError> {
        let (first_id, external) = (listed.firstgid, listed.source.as_ref().map(|name| beside(from, name)));
        let mut set = match &external {
            Some(path) => parse(path, &files.text(path, "tileset")?)?,
            None => listed,
        };
        let tiles = set.tiles.drain(..).map(|tile| (tile.id, tile)).collect();
        Ok(Self { first_id, path: external.unwrap_or_else(|| from.to_owned()), set, tiles })
    }

    /// The picture of a tile, and the part of that which it uses.
    fn source(&self, gid: u32) -> (&str, Area) {
        let (set, id) = (&self.set, (gid & ID_BITS).saturating_sub(self.first_id));
        let (picture, corner, size) = match self.tiles.get(&id).filter(|tile| !tile.image.is_empty()) {
            Some(tile) => {
                let width = tile.width.or(tile.imagewidth).unwrap_or(set.tilewidth);
                let height = tile.height.or(tile.imageheight).unwrap_or(set.tileheight);
                (&tile.image, Vec2::new(tile.x, tile.y), Vec2::new(width, height))
            }
            None => {
                let pitch = Vec2::new(set.tilewidth + set.spacing, set.tileheight + set.spacing);
                let fitting = ((set.imagewidth - set.margin + set.spacing) / pitch.x) as u32;
                let columns = if set.columns > 0 { set.columns } else { fitting.max(1) };
                let cell = Vec2::new(f64::from(id % columns) * pitch.x, f64::from(id / columns) * pitch.y);
                (&set.image, cell + Vec2::new(set.margin, set.margin), Vec2::new(set.tilewidth, set.tileheight))
            }
        };
        (picture, Area { min: corner, max: corner + size })
    }

    /// In px. `fallback` serves for a tileset that gives no size.
    fn size(&self, gid: u32, fallback: Vec2) -> Vec2 {
        let Area { min, max } = self.source(gid).1;
        Some(max - min).filter(|size| size.x > 0.0 && size.y > 0.0).unwrap_or(fallback)
    }

    /// A tile on a tile layer, about the top left of its cell. It stands on the cell's bottom left corner.
    pub fn in_cell(&self, gid: u32, cell: Vec2, map: &mut Map) -> Tile {
        let own = self.size(gid, cell);
        let size = match self.set.tilerendersize.as_str() {
            "grid" => cell,
            _ if gid & FLIP_DIAGONAL != 0 => Vec2::new(own.y, own.x),
            _ => own,
        };
        let corner = Vec2::new(0.0, cell.y - size.y) + self.set.tileoffset.into();
        self.tile(gid, own, Transform::scale(size.x, size.y).moved(corner), map)
    }

    /// A tile as an object, stretched to that object's size.
    pub fn as_object(&self, gid: u32, object: Instance, cell: Vec2, map: &mut Map) -> Tile {
        let (own, alignment) = (self.size(gid, cell), self.set.objectalignment.as_str());
        let (size, offset) = (object.size().unwrap_or(own), self.set.tileoffset);
        let share = |low: &str, high: &str| match alignment {
            _ if alignment.contains(low) => 0.0,
            _ if alignment.contains(high) => 1.0,
            _ => 0.5,
        };
        let pivot = match alignment {
            "" | "unspecified" => Vec2::new(0.0, 1.0),
            _ => Vec2::new(share("left", "right"), share("top", "bottom")),
        };
        let corner = Vec2::new((offset.x / own.x - pivot.x) * size.x, (offset.y / own.y - pivot.y) * size.y);
        self.tile(gid, own, Transform::scale(size.x, size.y).moved(corner).then(object.pose()), map)
    }

    /// `place` takes the unit square to where the tile goes. A tile with no collision shapes is solid all over.
    fn tile(&self, gid: u32, size: Vec2, place: Transform, map: &mut Map) -> Tile {
        let flips = Transform::flips(gid & FLIP_DIAGONAL != 0, gid & FLIP_HORIZONTAL != 0, gid & FLIP_VERTICAL != 0);
        let place = flips.then(place);
        let own = self.tiles.get(&(gid & ID_BITS).saturating_sub(self.first_id));
        let objects = own.and_then(|tile| tile.objectgroup.as_ref()).into_iter().flat_map(|group| &group.objects);
        let from_pixels = Transform::scale(1.0 / size.x, 1.0 / size.y).then(place);
        let shapes = objects.filter_map(|object| Instance(object, object).outline());
        let mut outlines = Vec::from_iter(shapes.map(|outline| outline.transformed(from_pixels)));
        if outlines.is_empty() {
            outlines.push(Outline::polygon(place.corners().into()));
        }
        let (name, source) = self.source(gid);
        let picture = || map.add_picture(beside(&self.path, name), colour(&self.set.transparentcolor));
        let sprite = |picture| Sprite { picture, source, corners: place.corners(), opacity: 1.0 };
        Tile { outlines, sprite: (!name.is_empty()).then(picture).map(sprite) }
    }
}
