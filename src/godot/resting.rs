//! The engine's calls for ropes that no script is tending: it draws them, and reports those that stray.
//!
//! Each is known by a key, which is the instance id of its member in `core/crowd.gd`.

use ::godot::classes::RenderingServer;
use ::godot::prelude::*;

use super::engine::RopelabEngine;
use super::pictures::{Look, Picture, Resting};
use super::vectors::vector;
use crate::math::BoundingBox;
use crate::scene::RopeId;
use crate::sim::RopeView;

fn ids(ropes: &PackedInt32Array) -> Vec<RopeId> {
    ropes.as_slice().iter().map(|&rope| RopeId::new(rope as u32)).collect()
}

impl RopelabEngine {
    /// A box round a rope's path, and round where each node will be if it keeps its speed for so long.
    pub(super) fn bounds(&self, rope: RopeView, seconds: f64) -> Rect2 {
        let points = rope.nodes().flat_map(|node| [node.position, node.position + node.velocity * seconds]);
        let bends = rope.has_bent_links().then(|| rope.path()).into_iter().flatten();
        let bounds = BoundingBox::around(points.chain(bends));
        Rect2::from_position_end(self.global(bounds.min), self.global(bounds.max))
    }
}

#[godot_api(secondary)]
impl RopelabEngine {
    /// From now on, [`Self::find_strays`] gives the key if any of the ropes is awake and outside the rectangle.
    #[func]
    fn watch(&mut self, key: i64, ropes: PackedInt32Array, within: Rect2) {
        self.resting.watches.insert(key, (ids(&ropes), within));
    }

    /// From now on, [`Self::paint`] draws the ropes on a canvas item, in place of all that it has.
    #[func]
    fn set_picture(
        &mut self,
        key: i64,
        ropes: PackedInt32Array,
        item: Rid,
        to_local: Transform2D,
        look: Gd<RefCounted>,
        is_smooth: bool,
    ) {
        let picture = Picture {
            ropes: ids(&ropes),
            item,
            to_local,
            look: Look::of(&look.clone().upcast()),
            colours: [look.get("colour").to::<Color>()].into(),
            texture: look.get("texture").call("get_rid", &[]).to(),
            _owner: look,
            is_smooth,
            owed_from: 0,
        };
        self.resting.pictures.insert(key, picture);
    }

    /// Ends both of those.
    #[func]
    fn stop_watching(&mut self, key: i64) {
        self.resting.watches.remove(&key);
        self.resting.pictures.remove(&key);
    }

    /// A rope counts as outside its rectangle if it would be after keeping its speed for so long.
    #[func]
    fn find_strays(&self, seconds: f64) -> PackedInt64Array {
        let has_strayed = |ropes: &[RopeId], within: Rect2| {
            let mut ropes = ropes.iter().filter_map(|&rope| self.world.rope(rope).ok());
            ropes.any(|rope| !rope.is_asleep() && !within.encloses(self.bounds(rope, seconds)))
        };
        let watches = self.resting.watches.iter();
        watches.filter(|(_, (ropes, within))| has_strayed(ropes, *within)).map(|(&key, _)| key).collect()
    }

    /// Draws each picture that has changed, a fraction of the way from the frame before to the latest.
    #[func]
    fn paint(&mut self, fraction: f64) {
        let Self {
            resting: Resting { pictures, points, strip, positions, uvs, indices, .. },
            world,
            frames,
            origin,
            ..
        } = self;
        let mut server = RenderingServer::singleton();
        for picture in pictures.values_mut() {
            if !picture.ropes.iter().any(|&rope| frames.has_changed_since(rope, picture.owed_from)) {
                continue;
            }
            let fraction = if picture.is_smooth { fraction } else { 1.0 };
            picture.owed_from = frames.count() + u64::from(fraction == 1.0);
            positions.clear();
            uvs.clear();
            indices.clear();
            for rope in picture.ropes.iter().filter_map(|&rope| world.rope(rope).ok()) {
                frames.fill(rope, fraction, points);
                picture.look.lay(rope, points, strip);
                indices.extend(strip.indices.iter().map(|&corner| corner as i32 + positions.len() as i32));
                positions.extend(strip.positions.iter().map(|&point| picture.to_local * vector(point + *origin)));
                uvs.extend(strip.uvs.iter().copied().map(vector));
            }
            server.canvas_item_clear(picture.item);
            if !indices.is_empty() {
                let (indices, positions) = (indices.as_slice().into(), positions.as_slice().into());
                server
                    .canvas_item_add_triangle_array_ex(picture.item, &indices, &positions, &picture.colours)
                    .uvs(&uvs.as_slice().into())
                    .texture(picture.texture)
                    .done();
            }
        }
    }
}
