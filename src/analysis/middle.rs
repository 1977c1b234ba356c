//! Moves an answer away from the edges of what works, where the least change would spoil it.

use super::search::Trial;

/// An edge is located to within this share of its distance from the starting point.
const PRECISION: f64 = 0.03;
/// Ends the search for an edge that the starting point is right on.
const MAX_HALVINGS: usize = 16;

/// Moves a trial along one axis of the unit cube, to halfway between the edges of the stretch on which trials are as
/// good. It stays where it is if the axis makes no difference, or if the halfway point turns out to be worse.
pub(super) fn to_middle<T: Send, E: Send>(
    found: Trial<T>,
    axis: usize,
    try_at: impl Fn(Vec<f64>) -> Result<Trial<T>, E> + Sync,
) -> Result<Trial<T>, E> {
    let (start, was_perfect) = (&found.at, found.perfect);
    let as_good_at = |place: f64| {
        let mut at = start.clone();
        at[axis] = place;
        try_at(at).map(|trial| (trial.acceptable && trial.perfect >= was_perfect).then_some(trial))
    };
    let edge_toward = |end: f64| -> Result<f64, E> {
        if as_good_at(end)?.is_some() {
            return Ok(end);
        }
        let (mut good, mut bad) = (start[axis], end);
        for _ in 0..MAX_HALVINGS {
            if (bad - good).abs() <= PRECISION * (good - start[axis]).abs() {
                break;
            }
            let between = f64::midpoint(good, bad);
            if as_good_at(between)?.is_some() { good = between } else { bad = between }
        }
        Ok(good)
    };
    let (low, high) = rayon::join(|| edge_toward(0.0), || edge_toward(1.0));
    let (low, high) = (low?, high?);
    let middle = if (low, high) == (0.0, 1.0) { None } else { as_good_at(f64::midpoint(low, high))? };
    Ok(middle.unwrap_or(found))
}
