//! Painting ropes, in each look and as an X-ray.

use std::ops::RangeInclusive;

use eframe::egui::ecolor::Hsva;
use eframe::egui::epaint::Vertex;
use eframe::egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, TextureHandle, pos2};

use super::ribbon::{add_ribbon, headings};
use super::scenery::Brush;
use crate::document::index_of;
use crate::gui::figure::{Figure, RopeFigure};
use crate::gui::theme::Palette;
use crate::scene::{Look, Preset, SceneIds};

/// Links that are shorter than this on screen show no detail, and are drawn as one line.
const DETAIL: f32 = 3.5;
/// The share of a link by which a picture reaches past each node, so that a bend shows no gap.
const OVERLAP: f32 = 0.08;

/// A look, with its picture loaded.
#[derive(Clone, Copy)]
pub enum Style<'a> {
    Beads,
    Smooth,
    Chain,
    /// The picture, and whether it is grey and takes the rope's colour.
    Sprite(&'a TextureHandle, bool),
    XRay,
    /// One thin line, for thumbnails.
    Sketch,
}

impl<'a> Style<'a> {
    pub fn of(look: &Look, picture: impl FnOnce(&str) -> Option<&'a TextureHandle>) -> Self {
        match look {
            Look::Beads => Self::Beads,
            Look::Smooth => Self::Smooth,
            Look::Chain => Self::Chain,
            Look::Sprite { path } => {
                picture(path).map_or(Self::Smooth, |texture| Self::Sprite(texture, path.is_empty()))
            }
        }
    }
}

/// The colour of the nth piece of rope. Past the theme's own, hues are spread by the golden angle.
fn piece_colour(palette: &Palette, index: usize) -> Color32 {
    let (saturation, value) = if palette.canvas.r() < 128 { (0.75, 0.9) } else { (0.95, 0.35) };
    palette
        .series
        .get(index)
        .copied()
        .unwrap_or_else(|| Hsva::new((index as f32 * 0.618 + 0.8).fract(), saturation, value, 1.0).into())
}

/// A stretch of rope on screen.
struct Piece<'a> {
    /// The whole rope's line: its nodes, and the bends between them.
    path: &'a [Pos2],
    /// The place in that line of each node of the piece.
    nodes: &'a [usize],
    /// That of the link after each node.
    colours: &'a [Color32],
    /// The radius at a place, which is counted in nodes from the start of the piece.
    radius: &'a dyn Fn(f32) -> f32,
}

impl Piece<'_> {
    /// The number, line and colour of each link that can be seen. A straight link's line is its two ends.
    fn links(&self, within: Rect) -> impl Iterator<Item = (usize, &[Pos2], Color32)> {
        let links = self.nodes.windows(2).zip(self.colours).enumerate();
        links
            .map(|(i, (ends, &colour))| (i, &self.path[ends[0]..=ends[1]], colour))
            .filter(move |link| within.expand(4.0 * self.of_link(link.0) + 8.0).intersects(Rect::from_points(link.1)))
    }

    /// The radius at the middle of a link.
    fn of_link(&self, link: usize) -> f32 {
        (self.radius)(link as f32 + 0.5)
    }
}

fn ends(line: &[Pos2]) -> [Pos2; 2] {
    [line[0], line[line.len() - 1]]
}

/// In points. An even rope is a thin line in a thumbnail, but a tapered one is known by its outline.
fn thickest_in_sketch(rope: &RopeFigure) -> f32 {
    if rope.physics.curves.radius.is_even() { 2.0 } else { 6.0 }
}

impl Brush<'_> {
    /// `colour` gives that of each piece in turn, unless links are coloured by strain.
    pub fn rope(&self, rope: &RopeFigure, style: Style, by_strain: bool, mut colour: impl FnMut() -> Color32) {
        let (mut path, mut places) = (Vec::new(), Vec::new());
        for (node, &point) in rope.points.iter().enumerate() {
            places.push(path.len());
            path.extend([point].into_iter().chain(rope.bends_of(node)).map(|point| self.at(point)));
        }
        let length: f64 = rope.links.iter().filter(|link| link.intact).map(|link| link.length).sum();
        let is_fine = rope.links.len() > 60 && self.projection.points(length) < DETAIL * rope.links.len() as f32;
        // Strain is shown in a few levels, so that a long rope is still a few long strokes.
        let mut colours: Vec<_> =
            rope.strains().map(|share| self.palette.strained((share * 24.0).round() / 24.0)).collect();
        colours.push(colours.last().copied().unwrap_or(self.palette.strain[0]));
        let mut shapes = Vec::new();
        for nodes in rope.pieces() {
            let own = colour();
            if !by_strain {
                colours[nodes.clone()].fill(own);
            }
            let radius = &|place| self.projection.points(rope.radius_at(nodes.start as f64 + f64::from(place)));
            let piece = &Piece { path: &path, nodes: &places[nodes.clone()], colours: &colours[nodes.clone()], radius };
            let rect = self.projection.rect;
            match style {
                Style::Sketch => stroke(&mut shapes, piece, 0.7..=thickest_in_sketch(rope), false),
                _ if is_fine => stroke(&mut shapes, piece, 0.9..=f32::MAX, false),
                Style::Beads => beads(&mut shapes, piece, rect),
                _ if nodes.len() == 1 => beads(&mut shapes, piece, rect),
                Style::Smooth => stroke(&mut shapes, piece, 1.0..=f32::MAX, true),
                Style::Chain => chain(&mut shapes, piece, rect),
                Style::Sprite(texture, tinted) => {
                    shapes.push(sprites(piece, rect, texture, tinted || by_strain).into())
                }
                Style::XRay => {
                    for (link, line, colour) in piece.links(rect) {
                        let taut = rope.links[nodes.start + link].tension > 1e-6;
                        shapes.push(spring(
                            line,
                            if taut { Stroke::new(1.3, colour) } else { Stroke::new(1.0, self.palette.outline) },
                            taut,
                        ));
                        shapes.extend(ends(line).map(|node| Shape::circle_filled(node, 2.0, self.palette.strong)));
                    }
                }
            }
        }
        self.painter.extend(shapes);
    }
}

/// Each rope starts in its own colour, and each piece torn from one takes the next that is free.
pub fn paint_ropes<'a>(
    brush: &Brush,
    figure: &Figure,
    (preset, ids): (&Preset, &SceneIds),
    tint: Option<Color32>,
    by_strain: bool,
    style: impl Fn(&Look) -> Style<'a>,
) {
    let mut spare = figure.ropes.len()..;
    for (index, (rope, &id)) in figure.ropes.iter().zip(&figure.ids.ropes).enumerate() {
        // After a rewind, a world may hold a rope that has since been deleted.
        let spec = index_of(&ids.ropes, id).map(|index| &preset.scene.ropes[index]);
        let mut first = Some(
            spec.and_then(|spec| spec.colour)
                .map_or(piece_colour(brush.palette, index), |(r, g, b)| Color32::from_rgb(r, g, b)),
        );
        // Each piece of a torn rope gets a colour of its own, except in a rig, where that would be a rainbow.
        let tint = tint.or(first.filter(|_| !preset.scene.attachments.is_empty()));
        let colour =
            || tint.or(first.take()).unwrap_or_else(|| piece_colour(brush.palette, spare.next().unwrap_or_default()));
        brush.rope(rope, style(spec.and_then(|spec| spec.look.as_ref()).unwrap_or(&preset.look)), by_strain, colour);
    }
}

fn beads(shapes: &mut Vec<Shape>, piece: &Piece, within: Rect) {
    shapes.extend(piece.links(within).map(|(link, line, colour)| {
        let thread = (piece.of_link(link) * 0.4).clamp(1.3, 4.0);
        Shape::line(line.to_vec(), Stroke::new(thread, colour.gamma_multiply(0.8)))
    }));
    for (node, (&place, &colour)) in piece.nodes.iter().zip(piece.colours).enumerate() {
        let (point, radius) = (piece.path[place], (piece.radius)(node as f32).max(2.5));
        shapes.extend(within.expand(radius).contains(point).then(|| Shape::circle_filled(point, radius, colour)));
    }
}

/// One line with round ends, and a radius within `limits`. It is broken where its colour changes, and where it folds back.
fn stroke(shapes: &mut Vec<Shape>, piece: &Piece, limits: RangeInclusive<f32>, curved: bool) {
    let Piece { path, nodes, colours, .. } = *piece;
    let radius = |place: f32| (piece.radius)(place).clamp(*limits.start(), *limits.end());
    let (first, end) = (nodes[0], nodes[nodes.len() - 1]);
    let (mut line, mut radii, mut colour) = (vec![path[first]], vec![radius(0.0)], colours[0]);
    let mut flush = |line: &mut Vec<Pos2>, radii: &mut Vec<f32>, colour| {
        let last = line.len() - 1;
        add_ribbon(shapes, std::mem::replace(line, vec![line[last]]), radii, colour);
        radii.drain(..last);
    };
    let edges = nodes.windows(2).enumerate().flat_map(|(link, ends)| (ends[0]..ends[1]).map(move |edge| (link, edge)));
    for (link, edge) in edges {
        let (from, to) = (path[edge], path[edge + 1]);
        // A link that is pulled round a corner is straight on each side of it.
        let curved = curved && nodes[link + 1] == nodes[link] + 1;
        let parts = if curved { (from.distance(to) / 4.0).clamp(1.0, 6.0) as usize } else { 1 };
        for part in 1..=parts {
            let (before, after) = (path[edge.saturating_sub(1).max(first)], path[(edge + 2).min(end)]);
            let next = if part == parts { to } else { curve([before, from, to, after], part as f32 / parts as f32) };
            let last = line[line.len() - 1];
            if next.distance_sq(last) < 4.0 && edge + 1 < end || next == last {
                continue;
            }
            let folds = line.len() > 1 && (last - line[line.len() - 2]).dot(next - last) < 0.0;
            if folds || colours[link] != colour {
                flush(&mut line, &mut radii, std::mem::replace(&mut colour, colours[link]));
            }
            let edges_passed = (edge - nodes[link]) as f32 + part as f32 / parts as f32;
            line.push(next);
            radii.push(radius(link as f32 + edges_passed / (nodes[link + 1] - nodes[link]) as f32));
        }
    }
    flush(&mut line, &mut radii, colour);
}

/// A point of the Catmull-Rom curve between the middle two of four points.
fn curve([before, from, to, after]: [Pos2; 4], t: f32) -> Pos2 {
    let chord = to - from;
    // Limited to the link's own length, so that a short link beside a long one makes no loop.
    let held = |tangent: eframe::egui::Vec2| tangent * (chord.length() / tangent.length().max(1e-6)).min(1.0);
    let (start, end) = (held((to - before) / 2.0), held((after - from) / 2.0));
    from + chord * (t * t * (3.0 - 2.0 * t)) + (start * (1.0 - t) - end * t) * (t * (1.0 - t))
}

/// Draws chain links, alternately face on and edge on.
fn chain(shapes: &mut Vec<Shape>, piece: &Piece, within: Rect) {
    let sizes = |link| {
        let half_width = (piece.of_link(link) * 1.15).max(2.2);
        (half_width, (half_width * 0.55).max(1.1))
    };
    for (link, line, colour) in piece.links(within).filter(|link| link.0 % 2 == 0) {
        let (half_width, wire) = sizes(link);
        let inset = (length_of(line) / (2.0 * half_width)).min(0.25);
        let ahead = headings(line).map(|(at, heading)| (at, heading * half_width));
        let mut ring = Vec::new();
        // Up one side and round the end, and then the same on the way back.
        for way in [ahead.clone().collect::<Vec<_>>(), ahead.rev().map(|(at, out)| (at, -out)).collect()] {
            let (end, out) = way[way.len() - 1];
            ring.extend(way[1..way.len() - 1].iter().map(|&(at, out)| at + out.rot90()));
            let arc = [(0.0, 1.0), (0.71, 0.71), (1.0, 0.0), (0.71, -0.71), (0.0, -1.0)];
            ring.extend(arc.map(|(x, y)| end + out * (x - inset) + out.rot90() * y));
        }
        shapes.push(Shape::closed_line(ring, Stroke::new(wire, colour)));
    }
    for (link, line, colour) in piece.links(within).filter(|link| link.0 % 2 == 1) {
        let (colour, (_, wire)) = (colour.lerp_to_gamma(Color32::BLACK, 0.22), sizes(link));
        shapes.push(Shape::line(line.to_vec(), Stroke::new(wire * 1.3, colour)));
        shapes.extend(ends(line).map(|end| Shape::circle_filled(end, wire * 0.65, colour)));
    }
}

fn length_of(line: &[Pos2]) -> f32 {
    line.windows(2).map(|edge| edge[0].distance(edge[1])).sum()
}

fn sprites(piece: &Piece, within: Rect, texture: &TextureHandle, tinted: bool) -> Mesh {
    let mut mesh = Mesh::with_texture(texture.id());
    for (link, line, colour) in piece.links(within) {
        let (length, mut along) = (length_of(line), 0.0);
        let past = (length * OVERLAP).max(0.3 * piece.of_link(link).max(2.0));
        let color = if tinted { colour } else { Color32::WHITE };
        for (i, (at, heading)) in headings(line).enumerate() {
            along += at.distance(line[i.saturating_sub(1)]);
            let beyond = past * (f32::from(i + 1 == line.len()) - f32::from(i == 0));
            let radius = (piece.radius)(link as f32 + along / length.max(f32::MIN_POSITIVE)).max(2.0);
            let (centre, side) = (at + heading * beyond, heading.rot90() * radius);
            let (u, next) = ((along + beyond + past) / (length + 2.0 * past), mesh.vertices.len() as u32);
            mesh.vertices.extend([(centre + side, 0.0), (centre - side, 1.0)].map(|(pos, v)| Vertex {
                pos,
                uv: pos2(u, v),
                color,
            }));
            if i > 0 {
                mesh.add_triangle(next - 2, next - 1, next);
                mesh.add_triangle(next - 1, next, next + 1);
            }
        }
    }
    mesh
}

/// A zigzag, on the longest straight part of a link. A slack one is wider, as a spring is when nothing pulls on it.
fn spring(line: &[Pos2], stroke: Stroke, taut: bool) -> Shape {
    let length_before = |&end: &usize| line[end - 1].distance(line[end]);
    let end = (1..line.len()).max_by(|a, b| length_before(a).total_cmp(&length_before(b))).unwrap_or(1);
    let (from, to, length) = (line[end - 1], line[end], length_before(&end));
    let side = (to - from).normalized().rot90() * (length * 0.3).min(if taut { 3.5 } else { 5.5 });
    let turns = if length < 24.0 { 2 } else { 6 };
    let zigzag = (0..turns).map(|i| {
        from.lerp(to, 0.15 + 0.7 * (i as f32 + 0.5) / turns as f32) + side * if i % 2 == 0 { 1.0 } else { -1.0 }
    });
    let coil: Vec<_> = [from.lerp(to, 0.15)].into_iter().chain(zigzag).chain([from.lerp(to, 0.85)]).collect();
    Shape::line([&line[..end], &coil, &line[end..]].concat(), stroke)
}
