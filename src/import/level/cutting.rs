//! Cuts merged outlines into polygons that an obstacle can be: with no hole, and not too many corners.
//!
//! The pieces abut exactly, and the simulation gives no contact on such a seam. Holes are opened by level cuts, so that
//! those seams end in walls, and not in the floors that things slide along.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::string::slice::IntSlice;

pub type Contour = Vec<IntPoint<i32>>;
/// An outer contour, and then its holes.
type Region = Vec<Contour>;
type Line = [IntPoint<i32>; 2];

/// Well under a polygon's own limit, since checking and drawing one costs more than in proportion to its corners.
const MAX_CORNERS: usize = 256;

/// Where contours touch at a point they are parted, so that none touches itself.
pub fn union(contours: &[Contour]) -> Vec<Region> {
    let mut overlay = Overlay::from_subj_custom(contours, IntOverlayOptions::ogc(), Default::default());
    overlay.overlay(OverlayRule::Subject, FillRule::NonZero)
}

/// `None` if it takes more than `max_count` polygons.
pub fn cut_into_polygons(mut regions: Vec<Region>, max_count: usize) -> Option<Vec<Contour>> {
    let mut polygons = Vec::new();
    // Each hole ends up as at least one more polygon, unless a cut that is needed anyway goes through it.
    if regions.iter().map(Vec::len).sum::<usize>() > 2 * max_count {
        return None;
    }
    regions.reverse();
    while let Some(mut region) = regions.pop() {
        let corners: usize = region.iter().map(Vec::len).sum();
        let cuts = if corners > MAX_CORNERS { grid_cuts(&region, corners) } else { hole_cuts(&region) };
        if cuts.is_empty() {
            polygons.push(region.swap_remove(0));
        } else {
            regions.extend(region.slice_by_lines(&cuts, FillRule::NonZero).iter().flat_map(|piece| union(piece)));
        }
        if polygons.len() + regions.len() > max_count {
            return None;
        }
    }
    Some(polygons)
}

/// The least and the greatest of one coordinate.
fn range_of(contour: &Contour, coordinate: fn(&IntPoint<i32>) -> i32) -> (i32, i32) {
    contour.iter().map(coordinate).fold((i32::MAX, i32::MIN), |(low, high), it| (low.min(it), high.max(it)))
}

fn level_cut((left, right): (i32, i32), y: i32) -> Line {
    [IntPoint::new(left - 1, y), IntPoint::new(right + 1, y)]
}

/// Lines that part a region into cells which are about square, and have about half of the most corners each.
fn grid_cuts(region: &Region, corners: usize) -> Vec<Line> {
    let (across, down) = (range_of(&region[0], |it| it.x), range_of(&region[0], |it| it.y));
    let (width, height) = (f64::from(across.1 - across.0), f64::from(down.1 - down.0));
    let cells = corners.div_ceil(MAX_CORNERS / 2) as f64;
    let columns = (cells * width / height).sqrt().round().clamp(1.0, cells);
    let places = |(low, high): (i32, i32), parts: f64| {
        let place = move |part: i32| low + (f64::from(high - low) * f64::from(part) / parts) as i32;
        (1..parts as i32).map(place).filter(move |&place| place > low)
    };
    let upright = places(across, columns).map(|x| [IntPoint::new(x, down.0 - 1), IntPoint::new(x, down.1 + 1)]);
    upright.chain(places(down, (cells / columns).round()).map(|y| level_cut(across, y))).collect()
}

/// The fewest level lines that go through every hole. A hole too thin to be cut is filled.
fn hole_cuts(region: &Region) -> Vec<Line> {
    let heights = region[1..].iter().map(|hole| range_of(hole, |it| it.y));
    let mut heights = Vec::from_iter(heights.filter(|(top, bottom)| bottom - top > 1));
    heights.sort_by_key(|&(_, bottom)| bottom);
    // The stretch of heights that each group of holes has in common.
    let mut shared: Vec<(i32, i32)> = Vec::new();
    for (top, bottom) in heights {
        match shared.last_mut() {
            Some(last) if last.1 - top > 1 => last.0 = last.0.max(top),
            _ => shared.push((top, bottom)),
        }
    }
    let across = range_of(&region[0], |it| it.x);
    shared.into_iter().map(|(top, bottom)| level_cut(across, i32::midpoint(top, bottom))).collect()
}
