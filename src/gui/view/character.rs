//! The picture of the player's sprite, which the canvas and the inspector both draw.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, pos2};

use crate::gui::storage::read_sprite_sheet;
use crate::scene::Sprite;
use crate::sheet::SpriteSheet;

/// A frame's texture coordinates stop this far inside its edge, in its pixels, so that its neighbour never shows.
const INSET: f32 = 0.01;

pub struct Art {
    pub sheet: SpriteSheet,
    texture: TextureHandle,
}

impl Art {
    fn new(ctx: &Context, sheet: SpriteSheet) -> Self {
        let longest = ctx.input(|input| input.max_texture_side) as u32;
        let (width, height) = sheet.picture.dimensions();
        let shrunk = (width.max(height) > longest)
            .then(|| image::imageops::thumbnail(&sheet.picture, width.min(longest), height.min(longest)));
        let picture = shrunk.as_ref().unwrap_or(&sheet.picture);
        let image = ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], picture);
        // Enlarged, each pixel is a sharp square.
        let options = TextureOptions { minification: TextureOptions::LINEAR.minification, ..TextureOptions::NEAREST };
        Self { texture: ctx.load_texture("Character", image, options), sheet }
    }

    /// Draws a frame into a rectangle, mirrored if that runs from right to left.
    pub fn paint(&self, painter: &Painter, sprite: &Sprite, frame: usize, rect: Rect, tint: Color32) {
        let Some((x, y)) = self.sheet.corner(sprite, frame) else { return };
        let ((width, height), picture) = (sprite.frame_size, &self.sheet.picture);
        let share = |x: u32, y: u32, inset: f32| {
            pos2((x as f32 + inset) / picture.width() as f32, (y as f32 + inset) / picture.height() as f32)
        };
        let part = Rect::from_min_max(share(x, y, INSET), share(x + width, y + height, -INSET));
        painter.image(self.texture.id(), rect, part, tint);
    }
}

#[derive(Default)]
pub struct Character {
    /// The file that was last tried, and its picture if that could be read. The built-in one has an empty path.
    loaded: Option<(PathBuf, Option<Arc<Art>>)>,
    /// The frame in which the inspector shows a root.
    pub frame: usize,
}

impl Character {
    /// Reads a sprite's file if it is not the one that was last tried. Only that first try can fail.
    pub fn load(&mut self, ctx: &Context, folder: Option<&Path>, sprite: &Sprite) -> Result<(), String> {
        let path = folder.filter(|_| !sprite.path.is_empty()).unwrap_or(Path::new("")).join(&sprite.path);
        if self.loaded.as_ref().is_some_and(|(tried, _)| *tried == path) {
            return Ok(());
        }
        let (path, art) = self.loaded.insert((path, None));
        let sheet = if sprite.path.is_empty() { SpriteSheet::built_in() } else { read_sprite_sheet(path)? };
        let is_out_of_date = !sheet.suits(sprite) && !sprite.path.is_empty();
        *art = Some(Arc::new(Art::new(ctx, sheet)));
        if is_out_of_date {
            return Err(format!("{} no longer has the player’s frames. Choose it again.", path.display()));
        }
        Ok(())
    }

    /// The picture, if it has the sprite's frames.
    pub fn art(&self, sprite: &Sprite) -> Option<Arc<Art>> {
        self.loaded.as_ref()?.1.clone().filter(|art| art.sheet.suits(sprite))
    }
}
