//! The pictures that the player can wear: reading their frames and animations, and fitting a scene to one.
//!
//! It reads bytes and no files, so the commands, the window and the page all share it.

mod aseprite;
mod built_in;
mod frames;
mod grid;
#[cfg(test)]
pub mod tests;
mod tracking;
mod wearing;

use std::io;
use std::path::Path;

use image::RgbaImage;

pub use aseprite::is_aseprite;
pub use frames::SpriteSheet;
#[cfg(feature = "gui")]
pub use wearing::on_half_pixels;

impl SpriteSheet {
    /// Takes the outcome of reading a PNG or an Aseprite file. A message names it by `path`.
    pub fn read(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self, String> {
        let read = || {
            let bytes = bytes.map_err(|error| error.to_string())?;
            let sheet = if is_aseprite(path, &bytes) { aseprite::read(&bytes)? } else { Self::cut(png(&bytes)?) };
            let is_blank = sheet.picture.pixels().all(|pixel| pixel[3] == 0);
            if is_blank { Err("nothing is drawn in it.".to_owned()) } else { Ok(sheet) }
        };
        read().map_err(|cause| format!("Cannot use {} as a character: {cause}", path.display()))
    }
}

fn png(bytes: &[u8]) -> Result<RgbaImage, String> {
    crate::picture::decode_png(std::io::Cursor::new(bytes)).map(image::DynamicImage::into_rgba8)
}
