//! A recording's curves, on the plots of the watched node.

use crate::gui::view::PlotKind;
use crate::math::Vec2;
use crate::scene::Recording;

/// A speed is taken across this many samples each way, which calms the noise of a tracked point.
const SPEED_REACH: usize = 2;

pub fn is_shown_on(kind: PlotKind) -> bool {
    matches!(kind, PlotKind::Position | PlotKind::Speed)
}

/// One of a plot's curves over a stretch of time, broken where the recording has a gap.
pub fn curve(recording: &Recording, kind: PlotKind, part: usize, (from, to): (f64, f64)) -> Vec<[f64; 2]> {
    let value = |piece: &[(f64, Vec2)], index: usize| {
        if kind == PlotKind::Position {
            return [piece[index].1.x, piece[index].1.y][part];
        }
        let (before, after) =
            (piece[index.saturating_sub(SPEED_REACH)], piece[(index + SPEED_REACH).min(piece.len() - 1)]);
        before.1.distance(after.1) / (after.0 - before.0)
    };
    let mut points: Vec<[f64; 2]> = Vec::new();
    for piece in recording.pieces() {
        let shown = piece.partition_point(|it| it.0 < from)..piece.partition_point(|it| it.0 <= to);
        points.extend(
            points.last().filter(|_| !shown.is_empty()).map(|last| [f64::midpoint(last[0], piece[0].0), f64::NAN]),
        );
        points.extend(shown.map(|index| [piece[index].0, value(piece, index)]));
    }
    points
}
