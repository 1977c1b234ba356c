//! Cutting a curve down to what a screen or a page can show.

/// Keeps the lowest and the highest point of each column, in their order, so that no peak is lost.
/// Gives the unbroken lines: a NaN ends one, unless the gap would be too narrow to see.
pub(crate) fn thin(points: &[[f64; 2]], column_width: f64) -> Vec<Vec<[f64; 2]>> {
    let column = |point: &[f64; 2]| (point[0] / column_width).floor();
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for group in points.chunk_by(|a, b| column(a) == column(b)) {
        let real = || group.iter().filter(|point| point[1].is_finite());
        match (real().min_by(|a, b| a[1].total_cmp(&b[1])), real().max_by(|a, b| a[1].total_cmp(&b[1]))) {
            (Some(low), Some(high)) if low == high => line.push(*low),
            (Some(&low), Some(&high)) => line.extend(if low[0] < high[0] { [low, high] } else { [high, low] }),
            _ => lines.push(std::mem::take(&mut line)),
        }
    }
    lines.push(line);
    lines.retain(|line| !line.is_empty());
    lines
}

#[cfg(test)]
mod tests {
    use super::thin;

    #[test]
    fn a_long_curve_keeps_two_points_a_column_and_its_peaks() {
        let mut points: Vec<_> = (0..10_000).map(|i| [f64::from(i), f64::from(i % 7)]).collect();
        (points[4321][1], points[4322][1]) = (99.0, -99.0);
        let lines = thin(&points, 100.0);
        assert_eq!((lines.len(), lines[0].len()), (1, 200));
        assert!(lines[0].is_sorted_by_key(|point| point[0]));
        assert!(lines[0].contains(&points[4321]) && lines[0].contains(&points[4322]));
    }

    #[test]
    fn a_short_curve_is_kept_whole_and_broken_at_its_gaps() {
        assert_eq!(
            thin(&[[0.0, 1.0], [1.0, 2.0], [2.0, f64::NAN], [3.0, 4.0]], 0.1),
            [vec![[0.0, 1.0], [1.0, 2.0]], vec![[3.0, 4.0]]]
        );
    }
}
