//! A picture as a level: what is at least half opaque is solid.

use std::io::Cursor;
use std::path::Path;

use super::geometry::{Outline, Transform};
use super::map::{Layer, MAX_RAW_CORNERS, Map, Role, Sprite, Stamp, Tile};
use crate::import::files::ImportError;
use crate::math::{Area, Vec2};
use crate::picture::decode_png;

pub fn read(path: &Path, bytes: &[u8]) -> Result<Map, ImportError> {
    let refuse = |cause: String| ImportError::new(path, cause);
    let image = decode_png(Cursor::new(bytes)).map_err(refuse)?.into_rgba8();
    let mut outlines = Vec::new();
    for (y, row) in image.as_chunks::<4>().0.chunks(image.width().max(1) as usize).enumerate() {
        let (is_solid, mut x) = (|pixel: &[u8; 4]| pixel[3] >= 128, 0);
        for run in row.chunk_by(|a, b| is_solid(a) == is_solid(b)) {
            let corners = [(x, y), (x + run.len(), y + 1)].map(|(x, y)| Vec2::new(x as f64, y as f64));
            outlines.extend(is_solid(&run[0]).then(|| Outline::Box(Area::around(corners))));
            x += run.len();
        }
        if 4 * outlines.len() > MAX_RAW_CORNERS {
            break;
        }
    }
    let mut map = Map::default();
    let size = Vec2::new(image.width().into(), image.height().into());
    let sprite = Sprite {
        picture: map.add_picture(path.to_owned(), None),
        source: Area::around([Vec2::ZERO, size]),
        corners: Transform::scale(size.x, size.y).corners(),
        opacity: 1.0,
    };
    let stamps = vec![Stamp::new(map.add_tile(Tile { outlines, sprite: Some(sprite) }).map_err(refuse)?, Vec2::ZERO)];
    map.layers.push(Layer { name: "opaque".into(), role: Role::Terrain, opacity: 1.0, stamps });
    map.is_pixels = true;
    Ok(map)
}
