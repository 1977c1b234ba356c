//! Draws an imported level: its solid parts, and over them its art.

use std::path::{Path, PathBuf};

use eframe::egui::{
    Color32, ColorImage, Context, Mesh, Pos2, Rect, Shape as Paint, Stroke, TextureHandle, TextureOptions,
    epaint::Vertex, pos2,
};

use super::outline::filled;
use super::pictures::decode;
use super::scenery::{BACKDROP_OPACITY, Brush};
use crate::gui::figure::Body;
use crate::gui::storage::{GivenFiles, read_import};
use crate::import::{Art, Map, Picture, Sprite};
use crate::math::{Area, Vec2};
use crate::scene::{LevelFile, Shape};

/// With more tiles than this in view, each is only a few points across, and the art is left out.
const MAX_SPRITES: usize = 60_000;
/// The most pixels in all of a level's pictures, which take 4 bytes each.
const MAX_PIXELS: usize = 128 << 20;

/// The art of the open preset's level, read once.
#[derive(Default)]
pub struct LevelArt {
    /// The file and the room that were last tried.
    source: Option<(PathBuf, String)>,
    art: Option<Art>,
    /// For each of the art's pictures, its texture and its size in its file.
    textures: Vec<Option<(TextureHandle, Vec2)>>,
}

fn read_texture(ctx: &Context, picture: &Picture, pixels: &mut usize) -> Result<(TextureHandle, Vec2), String> {
    if *pixels > MAX_PIXELS {
        return Err(format!(
            "The level’s pictures have over {} million pixels, so some are left out.",
            MAX_PIXELS >> 20
        ));
    }
    let mut image = decode(&picture.path)?.into_rgba8();
    *pixels += image.len() / 4;
    let size = Vec2::new(image.width().into(), image.height().into());
    if let Some(key) = picture.transparent {
        image.pixels_mut().filter(|pixel| pixel.0[..3] == key).for_each(|pixel| pixel[3] = 0);
    }
    let longest = ctx.input(|input| input.max_texture_side) as u32;
    if image.width().max(image.height()) > longest {
        image = image::imageops::thumbnail(&image, image.width().min(longest), image.height().min(longest));
    }
    let image = ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image);
    // Filtering would blur pixel art, and bleed each tile into the next.
    Ok((ctx.load_texture(picture.path.to_string_lossy(), image, TextureOptions::NEAREST), size))
}

impl LevelArt {
    /// Reads the art if the level has changed. Only that first try can fail.
    pub fn load(&mut self, ctx: &Context, folder: Option<&Path>, level: Option<&LevelFile>) -> Result<(), String> {
        let source = level.map(|level| (folder.unwrap_or(Path::new("")).join(&level.path), level.room.clone()));
        if source == self.source {
            return Ok(());
        }
        *self = Self { source, ..Self::default() };
        let Some((path, room)) = &self.source else { return Ok(()) };
        let map = Map::open(path, room, &|path| read_import(&GivenFiles::new(), path));
        let art = self.art.insert(map.map_err(|error| format!("The level is drawn without its art. {error}"))?.into());
        let mut pixels = 0;
        let textures = Vec::from_iter(art.pictures.iter().map(|picture| read_texture(ctx, picture, &mut pixels)));
        let outcome = textures.iter().find_map(|texture| texture.as_ref().err().cloned()).map_or(Ok(()), Err);
        self.textures = textures.into_iter().map(Result::ok).collect();
        outcome
    }

    pub fn paint(&self, brush: &Brush, level: &LevelFile) {
        let Some(art) = &self.art else { return };
        let view = brush.projection.area();
        let view = Area::around([view.min, view.max].map(|corner| (corner - level.at) / level.scale));
        let sprites = Vec::from_iter(art.sprites_in(view).take(MAX_SPRITES + 1));
        if sprites.len() > MAX_SPRITES {
            return;
        }
        for run in sprites.chunk_by(|a, b| a.picture == b.picture) {
            let Some((texture, size)) = &self.textures[run[0].picture] else { continue };
            let mut mesh = Mesh::with_texture(texture.id());
            for &Sprite { source, corners, opacity, .. } in run {
                // Dark and opaque, so that a layer hides those behind it as it does in the game.
                let color =
                    Color32::from_gray((255.0 * BACKDROP_OPACITY) as u8).gamma_multiply(opacity.clamp(0.0, 1.0));
                let first = mesh.vertices.len() as u32;
                // Just inside the tile, so that rounding never picks a pixel of its neighbour.
                for (corner, uv) in corners.into_iter().zip(source.grown(-0.01).corners()) {
                    let uv = pos2((uv.x / size.x) as f32, (uv.y / size.y) as f32);
                    mesh.vertices.push(Vertex { pos: brush.at(level.at + corner * level.scale), uv, color });
                }
                mesh.add_triangle(first, first + 1, first + 2);
                mesh.add_triangle(first, first + 2, first + 3);
            }
            brush.painter.add(mesh);
        }
    }
}

/// Draws the pieces of a level as one shape: its fill, then whatever `between` draws, and then its outline.
pub fn paint_solids<'a>(brush: &Brush, pieces: impl Iterator<Item = &'a Body>, between: impl FnOnce()) {
    let (view, stroke) = (brush.projection.area(), Stroke::new(1.0, brush.palette.text));
    let (polygons, others): (Vec<_>, Vec<_>) =
        pieces.partition(|piece| matches!(piece.shape, Shape::Rect { .. } | Shape::Polygon { .. }));
    let (mut edges, mut fills) = (Vec::new(), Mesh::default());
    for piece in polygons.into_iter().filter(|piece| piece.bounds().overlaps(view)) {
        // Rounding drops the corners that are too close to be told apart.
        let mut corners: Vec<Pos2> = piece.corners().map(|corner| brush.at(corner).round()).collect();
        corners.dedup();
        edges.extend(corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]));
        fills.append(filled(&corners, brush.palette.solid));
    }
    brush.painter.add(fills);
    between();
    let edges = without_seams(edges)
        .into_iter()
        .filter(|&[from, to]| brush.projection.rect.intersects(Rect::from_two_pos(from, to)));
    brush.painter.extend(edges.map(|ends| Paint::line_segment(ends, stroke)));
    others.into_iter().for_each(|piece| brush.body(piece, brush.palette.solid, stroke));
}

/// A seam is level or upright, and is an edge of both pieces. So pairing off the ends of all the edges on one line, in
/// order, leaves only the stretches that are not shared.
fn without_seams(mut edges: Vec<[Pos2; 2]>) -> Vec<[Pos2; 2]> {
    for (across, along) in [(0, 1), (1, 0)] {
        let mut ends = Vec::from_iter(edges.extract_if(.., |[from, to]| from[across] == to[across]).flatten());
        ends.sort_by_key(|end| (end[across] as i32, end[along] as i32));
        edges.extend(ends.as_chunks::<2>().0.iter().filter(|[from, to]| from != to));
    }
    edges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_boxes_that_partly_abut_are_outlined_as_one() {
        let sides = |[left, top, right, bottom]: [f32; 4]| {
            let corners = [pos2(left, top), pos2(right, top), pos2(right, bottom), pos2(left, bottom)];
            (0..4).map(move |side| [corners[side], corners[(side + 1) % 4]])
        };
        let edges = without_seams(sides([0.0, 0.0, 4.0, 10.0]).chain(sides([4.0, 2.0, 9.0, 5.0])).collect());
        assert_eq!(edges.iter().map(|[from, to]| from.distance(*to)).sum::<f32>(), 2.0 * (9.0 + 10.0));
    }
}
