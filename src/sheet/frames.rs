//! A picture that is cut into frames.

use image::{GenericImageView, Rgba, RgbaImage, SubImage};

use crate::math::{Area, Vec2};
use crate::scene::Sprite;

pub struct SpriteSheet {
    /// The frames, in rows.
    pub picture: RgbaImage,
    /// The frames and animations that the file has, or seems to have. Its path is empty.
    pub sprite: Sprite,
    /// Whether the file gave the frames. Those of a PNG are a guess, which the user may correct.
    pub has_own_frames: bool,
    /// The points that the artist has marked, each with its name and its place in every frame.
    pub marks: Vec<(String, Vec<Vec2>)>,
}

pub(super) type Frame<'a> = SubImage<&'a RgbaImage>;

pub(super) fn is_drawn(pixel: Rgba<u8>) -> bool {
    pixel[3] > 0
}

impl SpriteSheet {
    /// The top left corner in the picture of one of a sprite's frames, if the picture has that frame.
    pub fn corner(&self, sprite: &Sprite, frame: usize) -> Option<(u32, u32)> {
        let ((width, height), frame) = (sprite.frame_size, u32::try_from(frame).ok()?);
        let (columns, rows) = (self.picture.width() / width, self.picture.height() / height);
        (frame < columns * rows).then(|| (frame % columns * width, frame / columns * height))
    }

    /// Whether it has all of a sprite's frames.
    #[cfg(feature = "gui")]
    pub fn suits(&self, sprite: &Sprite) -> bool {
        let frames = sprite.frame_seconds.len();
        if self.has_own_frames {
            sprite.frame_size == self.sprite.frame_size && frames <= self.sprite.frame_seconds.len()
        } else {
            self.corner(sprite, frames - 1).is_some()
        }
    }

    pub(super) fn frame(&self, sprite: &Sprite, frame: usize) -> Option<Frame<'_>> {
        let ((x, y), (width, height)) = (self.corner(sprite, frame)?, sprite.frame_size);
        Some(self.picture.view(x, y, width, height))
    }

    /// The box round all that is drawn in a frame, if anything is.
    pub(super) fn drawn_area(&self, sprite: &Sprite, frame: usize) -> Option<Area> {
        let frame = self.frame(sprite, frame)?;
        let drawn = frame.pixels().filter(|&(.., pixel)| is_drawn(pixel));
        let Area { min, max } = Area::around(drawn.map(|(x, y, _)| Vec2::new(x.into(), y.into())));
        (min.x <= max.x).then(|| Area { min, max: max + Vec2::new(1.0, 1.0) })
    }
}
