//! Merging a level's shapes into outlines, so that no seam is left between two tiles.
//!
//! Corners are rounded to whole [`UNITS`], in which the union is exact.

use std::collections::HashMap;

use i_overlay::i_float::int::point::IntPoint;

use super::cutting::{Contour, cut_into_polygons, union};
use super::geometry::Outline;
use super::map::{MAX_RAW_CORNERS, too_intricate};
use super::smoothing::smoothed;
use crate::analysis::figure;
use crate::math::{Area, Vec2};
use crate::params::rounded;
use crate::scene::{MAX_OBSTACLES, Obstacle, Shape};

/// Units to one of the level's pixels.
const UNITS: i32 = 100;
/// In the level's pixels. It keeps a coordinate in units well within 32 bits.
const MAX_REACH: f64 = 2e6;
/// The most corners after merging. With more, the preset could pass its own limit of size.
const MAX_CORNERS: usize = 400_000;

/// An upright rectangle, in units.
#[derive(Clone, Copy)]
struct Block {
    min: IntPoint<i32>,
    max: IntPoint<i32>,
}

#[derive(Default)]
pub struct Solids {
    /// The row of boxes that is still growing to the right.
    row: Option<Block>,
    blocks: Vec<Block>,
    /// The index of each block by the left, right and y of its bottom edge, so that a row under it can join it.
    bottoms: HashMap<[i32; 3], usize>,
    polygons: Vec<Contour>,
    /// Lines, circles and capsules, which stay as they are.
    unmerged: Vec<(Outline, Vec2)>,
    corner_count: usize,
}

fn in_units(point: Vec2) -> Result<IntPoint<i32>, String> {
    if point.x.abs() <= MAX_REACH && point.y.abs() <= MAX_REACH {
        let scaled = point * f64::from(UNITS);
        return Ok(IntPoint::new(scaled.x.round() as i32, scaled.y.round() as i32));
    }
    Err(format!(
        "it has a shape at ({}, {}), and the limit is {MAX_REACH} px from its origin",
        figure(point.x),
        figure(point.y)
    ))
}

impl Solids {
    pub fn add(&mut self, outline: &Outline, at: Vec2) -> Result<(), String> {
        match outline {
            Outline::Box(area) => {
                self.add_block(Block { min: in_units(at + area.min)?, max: in_units(at + area.max)? })
            }
            Outline::Polygon(corners) => {
                let mut contour: Contour = corners.iter().map(|&it| in_units(at + it)).collect::<Result<_, _>>()?;
                // Shapes that wind opposite ways would cancel where they overlap.
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                if edges.map(|(from, to)| from.cross(*to)).sum::<f64>() < 0.0 {
                    contour.reverse();
                }
                self.corner_count += contour.len();
                self.polygons.push(contour);
            }
            Outline::Line(points) => self.add_unmerged(outline, at, points)?,
            Outline::Round { ends, .. } => self.add_unmerged(outline, at, ends)?,
        }
        if self.corner_count > MAX_RAW_CORNERS { Err(too_intricate()) } else { Ok(()) }
    }

    fn add_unmerged(&mut self, outline: &Outline, at: Vec2, points: &[Vec2]) -> Result<(), String> {
        self.corner_count += outline.corner_count();
        self.unmerged.push((outline.clone(), at));
        points.iter().try_for_each(|&point| in_units(at + point).map(drop))
    }

    /// Joining boxes into rows, and rows into blocks, leaves the union a small part of the work.
    fn add_block(&mut self, block: Block) {
        match &mut self.row {
            Some(row) if (row.max.x, row.min.y, row.max.y) == (block.min.x, block.min.y, block.max.y) => {
                row.max.x = block.max.x;
            }
            _ => {
                self.end_row();
                self.row = Some(block);
            }
        }
    }

    fn end_row(&mut self) {
        let Some(row @ Block { min, max }) = self.row.take() else { return };
        let index = self.bottoms.remove(&[min.x, max.x, min.y]).unwrap_or_else(|| {
            self.corner_count += 4;
            self.blocks.push(row);
            self.blocks.len() - 1
        });
        self.blocks[index].max.y = max.y;
        self.bottoms.insert([min.x, max.x, max.y], index);
    }

    /// With `smooths`, stairs of single pixels become slopes.
    pub fn into_obstacles(mut self, scale: f64, smooths: bool) -> Result<Vec<Obstacle>, String> {
        self.end_row();
        let corners =
            |&Block { min, max }: &Block| vec![min, IntPoint::new(max.x, min.y), max, IntPoint::new(min.x, max.y)];
        self.polygons.extend(self.blocks.iter().map(corners));
        let mut shapes = union(&self.polygons);
        if smooths {
            shapes = union(&Vec::from_iter(shapes.iter().flatten().map(|contour| smoothed(contour, UNITS))));
        }
        let unmerged_corners: usize = self.unmerged.iter().map(|(outline, _)| outline.corner_count()).sum();
        let corners = shapes.iter().flatten().map(Vec::len).sum::<usize>() + unmerged_corners;
        if corners > MAX_CORNERS {
            return Err(format!(
                "it is too intricate: its outlines have {corners} corners, and the limit is {MAX_CORNERS}"
            ));
        }
        let too_many = || format!("it is too intricate: it needs over {MAX_OBSTACLES} obstacles, which is the limit");
        let room = MAX_OBSTACLES.checked_sub(self.unmerged.len()).ok_or_else(too_many)?;
        let polygons = cut_into_polygons(shapes, room).ok_or_else(too_many)?;

        let in_pixels = |point: &IntPoint<i32>| Vec2::new(point.x.into(), point.y.into()) / f64::from(UNITS);
        let polygons =
            polygons.iter().map(|contour| (Outline::polygon(contour.iter().map(in_pixels).collect()), Vec2::ZERO));
        Ok(polygons.chain(self.unmerged).filter_map(|(outline, at)| obstacle(&outline, at, scale)).collect())
    }
}

/// `None` for a shape of no size.
fn obstacle(outline: &Outline, at: Vec2, scale: f64) -> Option<Obstacle> {
    // Twelve digits drop the noise of rounding, which would only lengthen the file.
    let length =
        |length: f64| if (length * scale).fract() == 0.0 { length * scale } else { rounded(length * scale, 12) };
    let vector = |vector: Vec2| Vec2::new(length(vector.x), length(vector.y));
    let about_centre = |points: &[Vec2]| {
        let centre = Area::around(points.iter().copied()).centre();
        (points.iter().map(|&point| vector(to_half_units(point - centre))).collect(), centre)
    };
    let (shape, centre, angle) = match *outline {
        Outline::Box(area) => (Shape::Rect { size: vector(to_half_units(area.max - area.min)) }, area.centre(), 0.0),
        Outline::Polygon(ref corners) => {
            let (points, centre) = about_centre(corners);
            (Shape::Polygon { points }, centre, 0.0)
        }
        Outline::Line(ref points) if points.len() < 2 => return None,
        Outline::Line(ref points) => {
            let (points, centre) = about_centre(points);
            (Shape::Polyline { points }, centre, 0.0)
        }
        Outline::Round { radius: ..=0.0, .. } => return None,
        Outline::Round { ends: [from, to], radius } if from == to => {
            (Shape::Circle { radius: length(radius) }, from, 0.0)
        }
        Outline::Round { ends: [from, to], radius } => {
            let shape = Shape::Capsule { radius: length(radius), length: length(from.distance(to)) };
            (shape, from.lerp(to, 0.5), rounded(libm::atan2(to.y - from.y, to.x - from.x).to_degrees(), 12))
        }
    };
    Some(Obstacle { angle, preview_only: true, imported: true, ..Obstacle::new(shape, vector(at + centre)) })
}

/// A centre lies on a half of a unit, and so does each corner about it.
fn to_half_units(point: Vec2) -> Vec2 {
    let halves = f64::from(2 * UNITS);
    Vec2::new((point.x * halves).round() / halves + 0.0, (point.y * halves).round() / halves + 0.0)
}
