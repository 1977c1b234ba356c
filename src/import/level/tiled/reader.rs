//! Walks the layers of a Tiled map.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use super::cells::Cells;
use super::format::{self, Object, Template, parse};
use super::tileset::{ID_BITS, Instance, Tileset, colour};
use crate::import::files::{Files, ImportError, beside};
use crate::import::level::geometry::Transform;
use crate::import::level::map::{Layer, Map, Role, Sprite, Stamp, Tile};
use crate::math::{Area, Vec2};
use crate::picture::size_of_png;

pub fn read(path: &Path, text: &str, files: &mut Files) -> Result<Map, ImportError> {
    let format::Map { orientation, tilewidth, tileheight, tilesets, layers } = parse(path, text)?;
    match orientation.as_deref() {
        Some("orthogonal") if tilewidth > 0.0 && tileheight > 0.0 => Ok(()),
        Some("orthogonal") => Err("its tiles have no size".to_owned()),
        Some(other) => Err(format!("the map is {other}, and only an orthogonal one shows a level from the side")),
        None => Err("it has no `orientation`, so it is not a Tiled map".to_owned()),
    }
    .map_err(|cause| ImportError::new(path, cause))?;
    let mut tilesets = tilesets.into_iter().map(|it| Tileset::load(it, path, files)).collect::<Result<Vec<_>, _>>()?;
    tilesets.sort_by_key(|tileset| tileset.first_id);
    let (cell, mut map) = (Vec2::new(tilewidth, tileheight), Map::default());
    map.cell_size = Some(tilewidth);
    let mut reader =
        Reader { path, files, cell, tilesets, templates: HashMap::new(), known_tiles: HashMap::new(), map };
    let top = Inherited { name: String::new(), offset: Vec2::ZERO, opacity: 1.0, is_scenery: false };
    layers.iter().try_for_each(|layer| reader.layer(layer, &top))?;
    Ok(reader.map)
}

/// What a layer takes from the groups that it is in, and from itself.
struct Inherited {
    name: String,
    offset: Vec2,
    opacity: f32,
    /// It is hidden, or scrolls at another speed than the level.
    is_scenery: bool,
}

struct Reader<'a, 'b> {
    path: &'a Path,
    files: &'a mut Files<'b>,
    cell: Vec2,
    /// In the order of their first ids.
    tilesets: Vec<Tileset>,
    templates: HashMap<String, (Object, Option<Tileset>)>,
    /// The map's tile for each global id that has been met on a tile layer.
    known_tiles: HashMap<u32, usize>,
    map: Map,
}

fn tileset_of(tilesets: &[Tileset], gid: u32) -> Result<&Tileset, String> {
    let id = gid & ID_BITS;
    let before = &tilesets[..tilesets.partition_point(|tileset| tileset.first_id <= id)];
    before.last().ok_or_else(|| format!("uses tile {id}, which is in no tileset"))
}

impl Reader<'_, '_> {
    fn layer(&mut self, layer: &format::Layer, group: &Inherited) -> Result<(), ImportError> {
        let is_hidden = layer.visible == Some(false);
        let has_parallax = [layer.parallaxx, layer.parallaxy].into_iter().flatten().any(|factor| factor != 1.0);
        let own = Inherited {
            name: if group.name.is_empty() {
                layer.name.clone()
            } else {
                format!("{:.200}/{}", group.name, layer.name)
            },
            offset: group.offset + Vec2::new(layer.offsetx, layer.offsety),
            opacity: if is_hidden { 0.0 } else { group.opacity * layer.opacity.unwrap_or(1.0) },
            is_scenery: group.is_scenery || is_hidden || has_parallax,
        };
        layer.layers.iter().try_for_each(|inner| self.layer(inner, &own))?;
        layer.objects.iter().filter_map(|it| it.template.as_ref()).try_for_each(|name| self.load_template(name))?;
        let stamps = self.stamps(layer, own.offset).map_err(|cause| {
            let place = if cause.starts_with("it ") { String::new() } else { format!("the layer {:?} ", own.name) };
            ImportError::new(self.path, place + &cause)
        })?;
        let role = if own.is_scenery { Role::Scenery } else { Role::Terrain };
        self.map.layers.push(Layer { name: own.name, role, opacity: own.opacity, stamps });
        Ok(())
    }

    fn load_template(&mut self, name: &str) -> Result<(), ImportError> {
        if !self.templates.contains_key(name) {
            let path = beside(self.path, name);
            let Template { tileset, object } = parse(&path, &self.files.text(&path, "template")?)?;
            let tileset = tileset.map(|listed| Tileset::load(listed, &path, self.files)).transpose()?;
            self.templates.insert(name.to_owned(), (object, tileset));
        }
        Ok(())
    }

    fn stamps(&mut self, layer: &format::Layer, offset: Vec2) -> Result<Vec<Stamp>, String> {
        let mut stamps = Vec::new();
        if let Some(data) = &layer.data {
            self.cells(layer, data, [layer.width, layer.height], offset, &mut stamps)?;
        }
        for chunk in &layer.chunks {
            let corner = offset + Vec2::new(chunk.x * self.cell.x, chunk.y * self.cell.y);
            self.cells(layer, &chunk.data, [chunk.width, chunk.height], corner, &mut stamps)?;
        }
        for object in &layer.objects {
            let tile = self.object(object)?;
            stamps.push(Stamp::new(self.map.add_tile(tile)?, offset));
        }
        if !layer.image.is_empty() {
            let tile = self.image(layer);
            stamps.push(Stamp::new(self.map.add_tile(tile)?, offset));
        }
        Ok(stamps)
    }

    fn cells(
        &mut self,
        layer: &format::Layer,
        cells: &Cells,
        [columns, rows]: [usize; 2],
        corner: Vec2,
        stamps: &mut Vec<Stamp>,
    ) -> Result<(), String> {
        self.map.count_cells(columns.saturating_mul(rows))?;
        let cells = cells.unpack(layer.encoding.as_deref(), &layer.compression, columns * rows)?;
        let mut latest = (0, 0);
        for (index, &gid) in cells.iter().enumerate().filter(|(_, gid)| **gid & ID_BITS != 0) {
            if gid != latest.0 {
                latest = (gid, self.tile(gid)?);
            }
            let cell = Vec2::new((index % columns) as f64 * self.cell.x, (index / columns) as f64 * self.cell.y);
            stamps.push(Stamp::new(latest.1, corner + cell));
        }
        Ok(())
    }

    fn tile(&mut self, gid: u32) -> Result<usize, String> {
        if let Some(&known) = self.known_tiles.get(&gid) {
            return Ok(known);
        }
        let tile = tileset_of(&self.tilesets, gid)?.in_cell(gid, self.cell, &mut self.map);
        let index = self.map.add_tile(tile)?;
        self.known_tiles.insert(gid, index);
        Ok(index)
    }

    fn object(&mut self, object: &Object) -> Result<Tile, String> {
        let template = object.template.as_ref().map(|name| &self.templates[name]);
        let instance = Instance(object, template.map_or(object, |template| &template.0));
        let Some(gid) = instance.get(|it| it.gid) else {
            return Ok(Tile { outlines: Vec::from_iter(instance.outline()), sprite: None });
        };
        // A template counts its tile from its own tileset.
        let tilesets = template.filter(|_| object.gid.is_none()).map_or(&self.tilesets[..], |it| it.1.as_slice());
        let tile = tileset_of(tilesets, gid)?.as_object(gid, instance, self.cell, &mut self.map);
        Ok(if instance.get(|it| it.visible) == Some(false) { Tile { sprite: None, ..tile } } else { tile })
    }

    /// An image layer is only art, so a picture that cannot be read is left for whoever draws it to report.
    fn image(&mut self, layer: &format::Layer) -> Tile {
        let path = beside(self.path, &layer.image);
        let size = self.files.bytes(&path, "picture").ok().and_then(|bytes| size_of_png(Cursor::new(bytes)).ok());
        let picture = self.map.add_picture(path, colour(&layer.transparentcolor));
        let sprite = size.map(|(width, height)| {
            let place = Transform::scale(width.into(), height.into());
            Sprite { picture, source: Area::around(place.corners()), corners: place.corners(), opacity: 1.0 }
        });
        Tile { outlines: Vec::new(), sprite }
    }
}
