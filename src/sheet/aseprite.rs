//! Reads an Aseprite file: its visible layers become frames, its tags animations, and the pivots of its slices marks.

use std::path::Path;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};
use aseprite_loader::loader::{AsepriteFile, LayerSelection, Tag};
use image::RgbaImage;

use super::frames::SpriteSheet;
use crate::math::Vec2;
use crate::picture::MAX_SIDE;
use crate::scene::limits::{MAX_FRAMES, PLAYER_SECONDS};
use crate::scene::{Animation, Sprite};

const DAMAGED: &str = "it is damaged, or it is not an Aseprite file.";
const MAX_LAYERS: usize = 1024;
/// Over the cels of every frame. It bounds the time that drawing them takes.
const MAX_CEL_PIXELS: u64 = 1 << 26;
/// The flag of a layer that is only traced over. The loader's own constant has the wrong bits.
const REFERENCE_LAYER: u16 = 0x40;

/// Whether a file's name, or the bytes that it starts with, are those of an Aseprite file.
pub fn is_aseprite(path: &Path, start: &[u8]) -> bool {
    let is_named = |name: &&str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(name));
    start.get(4..6) == Some(&[0xe0, 0xa5])
        || (["ase", "aseprite"].iter().any(is_named) && image::guess_format(start).is_err())
}

pub(super) fn read(bytes: &[u8]) -> Result<SpriteSheet, String> {
    let raw = parse_raw_file(bytes).map_err(|_| DAMAGED)?;
    let ((width, height), count) = ((u32::from(raw.header.width), u32::from(raw.header.height)), raw.frames.len());
    check_structure(&raw)?;
    let columns = (1..=count as u32).find(|columns| columns * columns * width >= count as u32 * height);
    let columns = columns.unwrap_or(count as u32).min(MAX_SIDE / width).max(1);
    let rows = (count as u32).div_ceil(columns);
    if (columns * width).max(rows * height) > MAX_SIDE {
        return Err(format!(
            "its {count} frames of {width} × {height} px do not fit in a sheet of {MAX_SIDE} px a side."
        ));
    }

    let mut file = AsepriteFile::load(bytes).map_err(|_| DAMAGED)?;
    check_cels(&file)?;
    let (mut picture, shown) = (RgbaImage::new(columns * width, rows * height), shown_layers(&file.file.layers));
    for index in 0..count {
        // The loader applies a layer's opacity, but not that of its cel.
        for cel in file.file.frames[index].cels.iter().flatten() {
            let layer = usize::from(cel.layer_index);
            file.layers[layer].opacity =
                (u16::from(file.file.layers[layer].opacity) * u16::from(cel.opacity) / 255) as u8;
        }
        let mut frame = RgbaImage::new(width, height);
        file.render_frame(index, &mut frame, &shown).map_err(|_| DAMAGED)?;
        let (column, row) = (index as u32 % columns, index as u32 / columns);
        image::imageops::replace(&mut picture, &frame, (column * width).into(), (row * height).into());
    }

    let mut sprite = Sprite::new("", (width, height));
    let seconds = |milliseconds: u16| (f64::from(milliseconds) / 1000.0).max(*PLAYER_SECONDS.start());
    sprite.frame_seconds = file.frames.iter().map(|frame| seconds(frame.duration)).collect();
    for animation in Animation::ALL {
        let tag = tag_for(animation, &file.tags);
        *sprite.animations.get_mut(animation) = tag.map_or(Vec::new(), |tag| frames_of(tag, count));
    }
    if sprite.animations.run.is_empty() && sprite.animations.idle.is_empty() {
        sprite.animations.run = file.tags.first().map_or_else(|| (0..count).collect(), |tag| frames_of(tag, count));
    }
    let marks = file.slices().iter().filter_map(|slice| Some((slice.name.to_owned(), pivots(slice, count)?)));
    Ok(SpriteSheet { picture, sprite, has_own_frames: true, marks: marks.collect() })
}

/// Checks the limits, and all that the loader takes for granted about layers.
fn check_structure(RawFile { header, frames }: &RawFile) -> Result<(), String> {
    let chunks = || frames.iter().flat_map(|frame| &frame.chunks);
    let layers =
        Vec::from_iter(chunks().filter_map(|it| if let Chunk::Layer(layer) = it { Some(layer) } else { None }));
    for (count, limit, things) in [(frames.len(), MAX_FRAMES, "frames"), (layers.len(), MAX_LAYERS, "layers")] {
        if count > limit {
            return Err(format!("it has {count} {things}, and the limit is {limit}."));
        }
    }
    if let Some(layer) = layers.iter().find(|layer| layer.layer_type == LayerType::Tilemap) {
        return Err(format!("its layer {:?} is a tilemap. Convert that to a plain layer first.", layer.name));
    }
    let is_known = |layer: &&LayerChunk| {
        !matches!(layer.layer_type, LayerType::Unknown(_)) && !matches!(layer.blend_mode, BlendMode::Unknown(_))
    };
    let has_layer = |chunk: &Chunk| !matches!(chunk, Chunk::Cel(cel) if usize::from(cel.layer_index) >= layers.len());
    let is_whole = header.width.min(header.height) > 0 && frames.len() == usize::from(header.frames);
    if is_whole && layers.iter().all(is_known) && chunks().all(has_layer) { Ok(()) } else { Err(DAMAGED.into()) }
}

/// The loader panics if it cannot unpack a cel while it draws a frame, so each is unpacked here first.
fn check_cels(file: &AsepriteFile) -> Result<(), String> {
    let cels = file.frames.iter().flat_map(|frame| &frame.cels);
    let pixels: u64 = cels.map(|cel| u64::from(cel.size.0) * u64::from(cel.size.1)).sum();
    if pixels > MAX_CEL_PIXELS {
        return Err(format!("its cels have {pixels} pixels, and the limit is {MAX_CEL_PIXELS}."));
    }
    for (index, image) in file.images.iter().enumerate() {
        let mut target = vec![0; 4 * usize::from(image.width) * usize::from(image.height)];
        let is_copied = !image.compressed && file.file.header.color_depth == ColorDepth::Rgba;
        if (is_copied && image.data.len() != target.len()) || file.load_image(index, &mut target).is_err() {
            return Err(DAMAGED.into());
        }
    }
    Ok(())
}

/// A layer shows if it and every group that it is in are visible. A group is listed just before its layers.
fn shown_layers(layers: &[LayerChunk]) -> LayerSelection {
    let mut groups_shown = Vec::new();
    let is_shown = |layer: &LayerChunk| {
        groups_shown.truncate(layer.child_level.into());
        groups_shown.push(layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0);
        !groups_shown.contains(&false)
    };
    LayerSelection::Mask(layers.iter().map(is_shown).collect())
}

/// The tag that is named for an animation. Of `run` and `run_attack`, the shorter is meant.
fn tag_for(animation: Animation, tags: &[Tag]) -> Option<&Tag> {
    let words: &[&str] = match animation {
        Animation::Idle => &["idle", "stand"],
        Animation::Run => &["run", "walk"],
        Animation::Jump => &["jump"],
        Animation::Fall => &["fall"],
        Animation::Dash => &["dash", "roll"],
        Animation::Hang => &["hang", "swing", "climb"],
    };
    let named =
        |word: &&str| tags.iter().filter(|it| it.name.to_lowercase().contains(word)).min_by_key(|it| it.name.len());
    words.iter().find_map(named)
}

fn frames_of(tag: &Tag, count: usize) -> Vec<usize> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut frames = Vec::from_iter(tag.range.clone().map(usize::from).take_while(|&frame| frame < count));
    if matches!(tag.direction, Reverse | PingPongReverse) {
        frames.reverse();
    }
    if matches!(tag.direction, PingPong | PingPongReverse) && frames.len() > 2 {
        let way_back = Vec::from_iter(frames[1..frames.len() - 1].iter().rev().copied());
        frames.extend(way_back);
    }
    frames
}

/// A slice's pivot in each frame, if it has one. A key holds until the next, and an empty key only hides the slice.
fn pivots(slice: &SliceChunk, count: usize) -> Option<Vec<Vec2>> {
    let keys = slice.slice_keys.iter().filter(|key| key.width > 0 && key.height > 0).filter_map(|key| {
        let [corner, pivot] =
            [(key.x, key.y), (key.pivot?.x, key.pivot?.y)].map(|(x, y)| Vec2::new(x.into(), y.into()));
        Some((key.frame_number as usize, corner + pivot))
    });
    let keys: Vec<_> = keys.collect();
    let in_frame = |frame| Some(keys.get(keys.partition_point(|key| key.0 <= frame).saturating_sub(1))?.1);
    (0..count).map(in_frame).collect()
}
