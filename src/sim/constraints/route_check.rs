//! A last check that links with bends or eyes have gone through no obstacle, and have passed over no body.
//!
//! The sweeps of [`super::route`] follow straight runs, and know nothing of arcs or of a rope that is flung right
//! round a corner. This looks only at where the rope was and where it is. Those two lines and the moves of their ends
//! make a loop, and an obstacle that the loop winds round has been passed over.

use std::ops::RangeInclusive;

use super::route::{TrialBend, places_of};
use super::trial::Trial;
use crate::math::{BoundingBox, Track, Turn, Vec2};
use crate::sim::collision::{CornerSearch, Solid};
use crate::sim::dynamics::Member;

/// Working memory: a stretch of rope at the start of the substep, and at its end.
#[derive(Debug, Default)]
pub struct RouteCheck {
    before: Vec<Vec2>,
    after: Vec<Vec2>,
}

/// How many times a closed line goes round the origin, by the signs of its crossings of the +x axis.
fn winding_number(line: impl Iterator<Item = Vec2> + Clone) -> i32 {
    let edges = line.clone().zip(line.cycle().skip(1));
    let crossings = edges.filter(|(a, b)| (a.y > 0.0) != (b.y > 0.0) && (a.cross(*b) > 0.0) == (b.y > 0.0));
    crossings.map(|(_, b)| if b.y > 0.0 { 1 } else { -1 }).sum()
}

impl RouteCheck {
    /// Lists a rope's links that fail the check, given its island's bodies, and its bends at the start and at the end.
    pub fn add_lost(
        &mut self,
        (member, bodies): (&Member, &[Member]),
        is_on_one_circle: impl Fn(usize) -> bool,
        (old, new): (&[TrialBend], &[TrialBend]),
        search: &CornerSearch,
        trial: &Trial,
        lost: &mut Vec<usize>,
    ) {
        let first_from = |bends: &[TrialBend], link| bends.get(places_of(bends, link).start).map(|next| next.bend.link);
        let next_eye = |link| trial.eye_points.iter().map(|eye| eye.0).find(|&threaded| threaded >= link);
        let next_bent =
            |link| [first_from(old, link), first_from(new, link), next_eye(link)].into_iter().flatten().min();
        // A node that slid round a corner did not go straight, so the links on both its sides are checked as one.
        let joins =
            |node: usize, link: usize| trial.has_detour(node) && search.rope.is_linked(link.wrapping_sub(member.first));
        let mut unchecked = member.first;
        while let Some(bent) = next_bent(unchecked).filter(|link| member.links().contains(link)) {
            let first = (member.first..=bent).rfind(|&link| !joins(link, link.wrapping_sub(1))).unwrap_or(bent);
            let last = (bent..member.links().end).find(|&link| !joins(link + 1, link + 1)).unwrap_or(bent);
            // Its nodes are kept out of the circle, so it can only get past by a move of about that size.
            let is_safe = |link: usize| {
                let bend = new.get(places_of(new, link)).and_then(<[_]>::first).or(old[places_of(old, link)].first());
                let is_slight = |bend: &TrialBend| {
                    [link, link + 1].iter().all(|&node| trial.travel(node).distance(bend.drift()) < 0.5 * bend.margin)
                };
                is_on_one_circle(link) && bend.is_none_or(is_slight)
            };
            let search = &CornerSearch { link: bent - member.first, ..*search };
            if !(first..=last).all(is_safe)
                && self.went_through(first..=last, (member, bodies), (old, new), search, trial)
            {
                lost.extend(first..=last);
            }
            unchecked = last + 1;
        }
    }

    /// Whether some links in a row are in, or have passed over, an obstacle that they started clear of.
    fn went_through(
        &mut self,
        links: RangeInclusive<usize>,
        (member, bodies): (&Member, &[Member]),
        (old, new): (&[TrialBend], &[TrialBend]),
        search: &CornerSearch,
        trial: &Trial,
    ) -> bool {
        let Self { before, after } = self;
        let ends = [*links.start(), links.end() + 1];
        let eyes = || {
            let on_these = trial.eye_points.iter().filter(|eye| links.contains(&eye.0));
            on_these.map(|(link, point)| (*link, trial.motion.track(point)))
        };
        before.clear();
        after.clear();
        for node in ends[0]..=ends[1] {
            let turns = |bends| if links.contains(&node) { places_of(bends, node) } else { 0..0 };
            before.push(trial.points[node].from.plain());
            before.extend(old[turns(old)].iter().map(|old| old.start).flat_map(Turn::points));
            after.push(trial.points[node].at.plain());
            after.extend(new[turns(new)].iter().map(|new| new.bend.turn).flat_map(Turn::points));
            if links.contains(&node) {
                before.extend(search.rope.state.path.eyes_of(node - member.first).iter().map(|eye| eye.at));
                after.extend(eyes().filter(|eye| eye.0 == node).map(|eye| eye.1.to));
            }
        }
        let ends_went_straight = ends.iter().all(|&node| !trial.has_detour(node));
        // A wheel that pinches a link against the level is eased back, and the link may be sunk in until then.
        let is_on_a_wheel = new.iter().any(|it| it.wheel.is_some() && links.contains(&it.bend.link));
        let (mut through, bounds) = (false, BoundingBox::around(before.iter().chain(&*after).copied()));
        let judge = |start: &Solid| {
            let end = start.held_at(1.0, search.substep);
            let corner = start.corner(0);
            let passed_over = || {
                let (out, back) = (before.iter().map(|&at| at - corner.from), after.iter().map(|&at| at - corner.to));
                ends_went_straight && winding_number(out.chain(back.rev())) != 0
            };
            // A pinned node or an eye goes where it is sent, and takes its links along.
            let pinned = ends.iter().filter(|&&node| trial.points[node].free == 0.0).map(|&node| trial.track(node));
            let mut sent = pinned.chain(eyes().map(|eye| eye.1));
            let is_sent_in = |track: Track| end.meets(&[track.from + corner.travel(), track.to]);
            let has_sunk = || !is_on_a_wheel && start.node().is_none() && end.meets(after);
            through |= (passed_over() || has_sunk()) && !start.meets(before) && !sent.any(is_sent_in);
        };
        // The wheels are among the bodies.
        CornerSearch { wheels: bodies, ..*search }.solids_near(bounds, judge);
        through
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_counted_once_for_each_time_round_with_its_sign() {
        let square = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(Vec2::from);
        assert_eq!(winding_number(square.into_iter()), 1);
        assert_eq!(winding_number(square.into_iter().chain(square).rev()), -2);
        assert_eq!(winding_number(square.into_iter().map(|at| at + Vec2::new(3.0, 0.0))), 0);
    }
}
