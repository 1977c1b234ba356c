//! Follows a point of one frame through the others, so that a strand bobs with the head that it grows from.
//!
//! It is block matching: the pixels round the point are looked for near the same place in each other frame.

use image::GenericImageView;

use super::frames::{Frame, SpriteSheet};
use crate::math::Vec2;
use crate::scene::Sprite;

/// A frame's height spans about this many samples, so that a large sprite costs no more than a small one.
const SAMPLES_HIGH: u32 = 24;
/// How far the block reaches from its middle, and how far it may move, in samples.
const BLOCK_REACH: i64 = 4;
const SEARCH_REACH: i64 = 6;

type Place = (i64, i64);

/// The places of a square, `step` apart, that reaches `reach` steps from its middle.
fn square((x, y): Place, reach: i64, step: i64) -> impl Iterator<Item = Place> {
    (-reach..=reach).flat_map(move |row| (-reach..=reach).map(move |column| (x + column * step, y + row * step)))
}

/// With its colour multiplied by its opacity, so that all clear pixels are alike. Outside the frame it is clear.
fn colour(frame: &Frame, (x, y): Place) -> [u32; 4] {
    let place = u32::try_from(x).ok().zip(u32::try_from(y).ok()).filter(|&(x, y)| frame.in_bounds(x, y));
    let [red, green, blue, alpha] = place.map_or([0; 4], |(x, y)| frame.get_pixel(x, y).0.map(u32::from));
    [red * alpha / 255, green * alpha / 255, blue * alpha / 255, alpha]
}

impl SpriteSheet {
    /// Where a point of frame `from` is in each of the sprite's frames.
    pub fn follow(&self, sprite: &Sprite, point: Vec2, from: usize) -> Vec<Vec2> {
        let (start, spacing) = ((point.x as i64, point.y as i64), i64::from(sprite.frame_size.1 / SAMPLES_HIGH).max(1));
        // Each row and column of samples is a little out of line with the last, so that a move of one pixel shows.
        let skew = |line: i64| line * spacing / (2 * BLOCK_REACH + 1);
        let block = |frame: &Frame, (x, y): Place| {
            let place = |(column, row)| (x + column * spacing + skew(row), y + row * spacing + skew(column));
            Vec::from_iter(square((0, 0), BLOCK_REACH, 1).map(|sample| colour(frame, place(sample))))
        };
        let wanted = self.frame(sprite, from).map(|frame| block(&frame, start));
        let find = |frame: usize| {
            let (frame, wanted) = (self.frame(sprite, frame)?, wanted.as_ref()?);
            // Of places that match equally well, the nearest wins.
            let mismatch = |&at: &Place| {
                let found = block(&frame, at);
                let differences = wanted.iter().flatten().zip(found.iter().flatten()).map(|(a, b)| a.abs_diff(*b));
                (differences.sum::<u32>(), (at.0 - start.0).abs() + (at.1 - start.1).abs())
            };
            let (mut best, mut step) = (square(start, SEARCH_REACH, spacing).min_by_key(mismatch)?, spacing);
            while step > 1 {
                step = (step + 1) / 2;
                best = square(best, 1, step).min_by_key(mismatch)?;
            }
            Some(point + Vec2::new((best.0 - start.0) as f64, (best.1 - start.1) as f64))
        };
        (0..sprite.frame_seconds.len()).map(|frame| find(frame).unwrap_or(point)).collect()
    }
}
