//! The invariants that ropes do not pass through each other, and that only something driven crushes one.

use ropelab::{Collide, Event, RopeView, TearCause, World};

use crate::checks::{Pins, anchor_paths, pieces};
use crate::geometry::{Outline, Segment, distance_between, intersect};

/// Every straight piece of a rope's whole links, with its link's number.
fn drawn(rope: &RopeView) -> Vec<(usize, Segment)> {
    let links = (0..rope.node_count() - 1).filter(|&link| rope.link(link).unwrap().intact);
    links.flat_map(|link| pieces(rope, link).into_iter().map(move |ends| (link, ends))).collect()
}

/// With `self_collision`, two ropes that began clear of each other must end so, and likewise a rope and itself.
/// Returns how many such pairs it could judge.
pub fn ropes_cross(before: &World, after: &World, pins: &Pins) -> Result<usize, String> {
    let cm = after.physics().pixels_per_metre / 100.0;
    let can_be_judged = |(_, new): &(RopeView, RopeView)| {
        // An anchor takes its node wherever it goes, through a rope too.
        let is_dragged = anchor_paths([before, after], new, pins).iter().any(|[from, to]| from != to);
        let is_tied = after.attachments().any(|it| it.a.rope().is_some() && it.b.rope().is_some());
        after.physics().self_collision && new.physics().collide == Collide::Links && !is_dragged && !is_tied
    };
    let ropes: Vec<_> = before.ropes().zip(after.ropes()).filter(can_be_judged).collect();
    let mut judged = 0;
    for (i, one) in ropes.iter().enumerate() {
        for (j, other) in ropes.iter().enumerate().skip(i) {
            let any_two = |a: &RopeView, b: &RopeView, test: &dyn Fn(Segment, Segment) -> bool| {
                // It takes half a turn for a rope to meet itself.
                let thickness = 2.0 * a.physics().radius.max(0.05 * cm);
                let reeled = one.1.links().last().map_or(0.0, |link| link.rest_length);
                let are_apart =
                    |m: usize, n: usize| i != j || (n > m + 2 && (n - m - 2) as f64 * reeled > 2.0 * thickness);
                let theirs = drawn(b);
                drawn(a)
                    .iter()
                    .any(|&(m, mine)| theirs.iter().any(|&(n, theirs)| are_apart(m, n) && test(mine, theirs)))
            };
            if any_two(&one.0, &other.0, &|a, b| distance_between(a, b) < 2e-4 * cm) {
                continue;
            }
            judged += 1;
            // Two links that bend round one corner take the same arc, so they may cross there.
            let is_straight = |rope: &RopeView, [a, b]: Segment| {
                [a, b].iter().all(|&end| rope.nodes().any(|node| node.position == end))
            };
            let cross = |a, b| intersect(a, b) && (is_straight(&one.1, a) || is_straight(&other.1, b));
            if any_two(&one.1, &other.1, &cross) {
                return Err(format!("rope {} crosses rope {}", one.1.id().get(), other.1.id().get()));
            }
        }
    }
    Ok(judged)
}

/// A link that tore as `Crushed` must have a tear limit, and something driven that could have crushed it.
pub fn crushed_without_cause(before: &World, after: &World, pins: &Pins) -> Result<(), String> {
    for event in after.events() {
        let Event::Torn { rope, link, cause: TearCause::Crushed, .. } = *event else { continue };
        let new = after.rope(rope).unwrap();
        let can_tear = new.physics().tear_force.is_some() || new.physics().tear_distance.is_some();
        let moves =
            before.obstacles().zip(after.obstacles()).map(|(was, is)| Outline::of(is).travel_since(&Outline::of(was)));
        let is_dragged = anchor_paths([before, after], &new, pins).iter().any(|[from, to]| from != to);
        if !can_tear || !(is_dragged || moves.sum::<f64>() > 0.0) {
            return Err(format!("link {link} of rope {} was crushed by nothing", rope.get()));
        }
    }
    Ok(())
}
