//! The PNG files that a preset names: the pictures of its links, and its backdrop.

use std::collections::HashMap;
use std::io::{BufRead, Seek};
use std::path::{Path, PathBuf};

use eframe::egui::{Color32, ColorImage, Context, TextureFilter, TextureHandle, TextureOptions};
use image::DynamicImage;

use crate::math::Vec2;
use crate::picture::decode_png;
use crate::platform::{IN_BROWSER, files};

/// The longest side at which a link's picture is kept.
pub const LINK_SIDE: usize = 1024;

struct Png {
    /// Its width and height in the file.
    pub size: Vec2,
    image: ColorImage,
}

fn fault(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("Cannot use {} as a picture: {cause}", path.display())
}

pub fn decode(path: &Path) -> Result<DynamicImage, String> {
    if !files::is_file(path) {
        let cause = if IN_BROWSER {
            "this browser has no copy for this preset, so drop it on the page"
        } else {
            "there is no such file"
        };
        return Err(fault(path, cause));
    }
    decode_from(path, files::open(path).map_err(|error| fault(path, error))?)
}

fn decode_from(path: &Path, source: impl BufRead + Seek) -> Result<DynamicImage, String> {
    decode_png(source).map_err(|cause| fault(path, cause))
}

/// Checks that the bytes of the file at `path` can be read as a picture.
#[cfg(target_family = "wasm")]
pub fn check_png(path: &Path, bytes: &[u8]) -> Result<(), String> {
    decode_from(path, std::io::Cursor::new(bytes)).map(drop)
}

/// Checks that a picture can be read, and gives its width and height.
pub fn size_of_png(path: &Path) -> Result<Vec2, String> {
    decode(path).map(|image| Vec2::new(image.width().into(), image.height().into()))
}

/// Reads a picture, and shrinks it if a side is longer than `longest`. Shrinking sums blocks of pixels in 32 bits,
/// so that must be at least 64.
fn read_png(path: &Path, longest: usize) -> Result<Png, String> {
    let mut image = decode(path)?;
    let size = Vec2::new(image.width().into(), image.height().into());
    if image.width().max(image.height()) as usize > longest {
        image = image.thumbnail(longest as u32, longest as u32);
    }
    let image =
        ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image.into_rgba8());
    Ok(Png { size, image })
}

/// A length of twisted rope in greys, for a sprite that names no file.
fn twisted_rope() -> Png {
    let (width, height) = (64, 32);
    let pixel = |index: usize| {
        let (x, y) =
            ((index % width) as f32 / width as f32, ((index / width) as f32 + 0.5) / height as f32 * 2.0 - 1.0);
        let strand = (std::f32::consts::PI * (2.0 * x + 0.6 * y)).sin().abs().sqrt();
        let light = (0.35 + 0.65 * strand) * (1.0 - 0.3 * y * y);
        let cover = ((0.82 + 0.16 * strand - y.abs()) * 12.0).clamp(0.0, 1.0);
        Color32::from_gray((255.0 * light) as u8).gamma_multiply(cover)
    };
    let image = ColorImage::new([width, height], (0..width * height).map(pixel).collect());
    Png { size: Vec2::new(width as f64, height as f64), image }
}

/// The pictures of the open preset, each read once.
#[derive(Default)]
pub struct Pictures(HashMap<PathBuf, Option<(TextureHandle, Vec2)>>);

fn locate(folder: Option<&Path>, name: &str) -> PathBuf {
    folder.filter(|_| !name.is_empty()).unwrap_or(Path::new("")).join(name)
}

impl Pictures {
    /// Reads a picture if it has not been tried yet. Only that first try can fail.
    pub fn load(&mut self, ctx: &Context, folder: Option<&Path>, name: &str, longest: usize) -> Result<(), String> {
        let path = locate(folder, name);
        if !self.0.contains_key(&path) {
            self.0.insert(path.clone(), None);
            let Png { size, image } = if name.is_empty() { twisted_rope() } else { read_png(&path, longest)? };
            // A picture that is enlarged is most likely pixel art, which must stay sharp.
            let magnification = if name.is_empty() { TextureFilter::Linear } else { TextureFilter::Nearest };
            let options = TextureOptions {
                magnification,
                ..TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear))
            };
            self.0.insert(path, Some((ctx.load_texture(name, image, options), size)));
        }
        Ok(())
    }

    /// A picture, and its size in its file.
    pub fn get(&self, folder: Option<&Path>, name: &str) -> Option<&(TextureHandle, Vec2)> {
        self.0.get(&locate(folder, name))?.as_ref()
    }
}
