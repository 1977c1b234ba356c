//! Draws a recording: its whole path, and where it is at the moment that is shown.

use eframe::egui::{Shape as Paint, Stroke};

use super::labels::Labels;
use super::outline::visible_edges;
use super::scenery::Brush;
use crate::scene::Recording;

pub fn paint(brush: &Brush, labels: &mut Labels, recording: &Recording, time: f64) {
    let ink = brush.palette.text;
    let stroke = Stroke::new(1.0, ink.gamma_multiply(0.35));
    for piece in recording.pieces() {
        let edges = visible_edges(piece.iter().map(|sample| brush.at(sample.1)), brush.projection.rect);
        brush.painter.extend(edges.map(|ends| Paint::line_segment(ends, stroke)));
    }
    if let Some(at) = recording.position_at(time) {
        brush.ring(at, 6.0, ink);
        labels.beside(at, 6.0, "recorded".to_owned(), ink);
    }
}
