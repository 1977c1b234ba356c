//! Finds the frames of a PNG, which does not say what they are.

use image::{GenericImageView, RgbaImage};

use super::frames::{SpriteSheet, is_drawn};
use crate::scene::limits::MAX_FRAMES;
use crate::scene::{Animation, Sprite};

/// A frame with a shorter side, in px, is more likely a part of a picture.
const MIN_SIDE: usize = 8;

/// The most equal bands, up to `limit`, into which a picture can be cut without cutting through anything. `drawn`
/// says whether each of its columns, or each of its rows, has anything in it.
fn band_count(drawn: &[bool], limit: usize) -> usize {
    let cuts_cleanly = |count: &usize| {
        let side = drawn.len() / count;
        drawn.len().is_multiple_of(*count)
            && drawn.chunks(side).all(|band| band.contains(&true))
            && (1..*count).all(|cut| !(drawn[cut * side - 1] && drawn[cut * side]))
    };
    (2..=limit.min(drawn.len() / MIN_SIDE)).rev().find(cuts_cleanly).unwrap_or(1)
}

fn guess_frame_size(picture: &RgbaImage) -> (u32, u32) {
    let (width, height) = picture.dimensions();
    let (mut in_column, mut in_row) = (vec![false; width as usize], vec![false; height as usize]);
    for (x, y, _) in picture.enumerate_pixels().filter(|&(.., &pixel)| is_drawn(pixel)) {
        (in_column[x as usize], in_row[y as usize]) = (true, true);
    }
    let columns = band_count(&in_column, MAX_FRAMES);
    let rows = band_count(&in_row, MAX_FRAMES / columns);
    // Frames that touch each other leave no gap to find. A strip of them is nearly always of squares.
    let is_strip = columns * rows == 1 && width.is_multiple_of(height) && (width / height) as usize <= MAX_FRAMES;
    if is_strip { (height, height) } else { (width / columns as u32, height / rows as u32) }
}

impl SpriteSheet {
    pub(super) fn cut(picture: RgbaImage) -> Self {
        let frame_size = guess_frame_size(&picture);
        let mut sheet = Self { picture, sprite: Sprite::new("", frame_size), has_own_frames: false, marks: Vec::new() };
        sheet.sprite = sheet.in_frames_of(frame_size);
        sheet
    }

    /// The picture as frames of this size, neither side of which may be 0. One row is the run. Of several, each is an
    /// animation, in the usual order.
    pub fn in_frames_of(&self, frame_size: (u32, u32)) -> Sprite {
        let mut sprite = Sprite::new("", frame_size);
        let (columns, rows) = (self.picture.width() / frame_size.0, self.picture.height() / frame_size.1);
        let count = ((columns * rows) as usize).clamp(1, MAX_FRAMES);
        sprite.frame_seconds = vec![Sprite::USUAL_FRAME_SECONDS; count];
        let is_used =
            |&frame: &usize| self.frame(&sprite, frame).is_some_and(|it| it.pixels().any(|it| is_drawn(it.2)));
        let frames = Vec::from_iter(0..count);
        let used = frames.chunks(columns.max(1) as usize).map(|row| row.iter().copied().filter(is_used).collect());
        let mut used: Vec<Vec<usize>> = used.filter(|row: &Vec<_>| !row.is_empty()).collect();
        if let [row] = &used[..] {
            used.insert(0, vec![row[0]]);
        }
        Animation::ALL.into_iter().zip(used).for_each(|(animation, row)| *sprite.animations.get_mut(animation) = row);
        sprite
    }
}
