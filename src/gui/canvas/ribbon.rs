//! Lines on screen whose width may change along them.

use eframe::egui::{Color32, Mesh, Pos2, Shape, Stroke, Vec2};

/// The width in points over which an edge fades out, as egui's own lines do.
const FEATHER: f32 = 1.0;

/// Which way a line runs at each of its points.
pub fn headings(line: &[Pos2]) -> impl DoubleEndedIterator<Item = (Pos2, Vec2)> + Clone {
    (0..line.len()).map(|i| {
        let (before, after) = (line[i.saturating_sub(1)], line[(i + 1).min(line.len() - 1)]);
        (line[i], ((line[i] - before).normalized() + (after - line[i]).normalized()).normalized())
    })
}

/// Adds a line with round ends, which has a radius at each of its points.
pub fn add_ribbon(shapes: &mut Vec<Shape>, line: Vec<Pos2>, radii: &[f32], colour: Color32) {
    shapes.extend([0, line.len() - 1].map(|end| Shape::circle_filled(line[end], radii[end], colour)));
    if radii.iter().all(|&radius| radius == radii[0]) {
        return shapes.push(Shape::line(line, Stroke::new(2.0 * radii[0], colour)));
    }
    let mut mesh = Mesh::default();
    for ((at, heading), &radius) in headings(&line).zip(radii) {
        let (inner, outer, clear) = ((radius - FEATHER / 2.0).max(0.0), radius + FEATHER / 2.0, Color32::TRANSPARENT);
        let first = mesh.vertices.len() as u32;
        for (offset, colour) in [(-outer, clear), (-inner, colour), (inner, colour), (outer, clear)] {
            mesh.colored_vertex(at + heading.rot90() * offset, colour);
        }
        if first == 0 {
            continue;
        }
        for corner in first..first + 3 {
            mesh.add_triangle(corner - 4, corner - 3, corner);
            mesh.add_triangle(corner - 3, corner, corner + 1);
        }
    }
    shapes.push(mesh.into());
}
