//! A level's art, kept so that the part which is in view can be found quickly.

use super::map::{Map, Picture, Sprite, Stamp};
use crate::math::Area;

/// How many neighbouring tiles share one bounding box.
const BATCH: usize = 64;

struct Batch {
    bounds: Area,
    opacity: f32,
    stamps: Vec<Stamp>,
}

pub struct Art {
    pub pictures: Vec<Picture>,
    sprites: Vec<Option<Sprite>>,
    /// From back to front.
    batches: Vec<Batch>,
}

impl From<Map> for Art {
    fn from(map: Map) -> Self {
        let sprites = Vec::from_iter(map.tiles.iter().map(|tile| tile.sprite));
        let bounds = Vec::from_iter(sprites.iter().map(|it| it.map(|sprite| Area::around(sprite.corners))));
        let mut batches = Vec::new();
        for mut layer in map.layers.into_iter().filter(|layer| layer.opacity > 0.0) {
            layer.stamps.retain(|stamp| sprites[stamp.tile()].is_some());
            for stamps in layer.stamps.chunks(BATCH) {
                let placed =
                    |stamp: &Stamp| bounds[stamp.tile()].map(|own| [own.min + stamp.at(), own.max + stamp.at()]);
                let bounds = Area::around(stamps.iter().filter_map(placed).flatten());
                batches.push(Batch { bounds, opacity: layer.opacity, stamps: stamps.to_vec() });
            }
        }
        Self { pictures: Vec::from_iter(map.pictures), sprites, batches }
    }
}

impl Art {
    /// Each sprite that reaches into an area of the level, from back to front.
    pub fn sprites_in(&self, area: Area) -> impl Iterator<Item = Sprite> {
        self.batches.iter().filter(move |batch| batch.bounds.overlaps(area)).flat_map(move |batch| {
            batch.stamps.iter().filter_map(move |stamp| {
                let sprite = self.sprites[stamp.tile()]?;
                let (corners, opacity) = (sprite.corners.map(|it| it + stamp.at()), sprite.opacity * batch.opacity);
                Area::around(corners).overlaps(area).then_some(Sprite { corners, opacity, ..sprite })
            })
        })
    }
}
