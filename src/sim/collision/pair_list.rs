//! The pairs of one try at a substep. They are found once, and each is measured again only when its nodes have moved
//! far enough to change the answer.

use super::broad_phase::max_contacts;
use super::footprint::Footprints;
use super::motion::{Motion, Point};
use super::pair::Pair;
use super::search::{PairSearch, Scope};
use super::separation::Separation;

/// Even one node may be near this many edges of a finely cut level.
const SPARE_PAIRS: usize = 20_000;

#[derive(Debug, Default)]
pub struct PairList {
    pub pairs: Vec<Pair>,
    /// For each pair, how far its nodes may stray in all before it is measured again.
    due: Vec<f64>,
    footprints: Footprints,
    /// What the pairs were found for: the motion's version, the number of rods, and the via points.
    found_for: (u64, usize),
    via_points: Vec<(usize, Point)>,
}

/// How far a pair's point can have strayed from its segment.
#[inline]
fn strayed(pair: &Pair, motion: &Motion) -> f64 {
    let of = |point: &Point| point.node().map_or(0.0, |node| motion.nodes[node].strayed);
    of(&pair.point) + of(&pair.segment[0]).max(of(&pair.segment[1]))
}

impl PairList {
    /// Searches again unless the list still holds, and says whether it did.
    pub fn update(&mut self, search: &PairSearch, scope: Scope) -> bool {
        let (motion, scale) = (search.motion, search.context.scale);
        let is_same = |(old, new): (&(usize, Point), &(usize, Point))| {
            let link = search.place(new.0);
            let allowed = scale.via_error(link.object.link_radius(link.index));
            old.0 == new.0 && motion.track(&old.1).to.distance(motion.track(&new.1).to) <= allowed
        };
        let wanted = (motion.version, search.rods.map_or(0, <[usize]>::len));
        if self.found_for == wanted
            && self.via_points.len() == search.via_points.len()
            && self.via_points.iter().zip(search.via_points).all(is_same)
        {
            return false;
        }
        self.found_for = wanted;
        self.via_points.clear();
        self.via_points.extend(search.via_points);
        self.pairs.clear();
        let (pairs, room) = (&mut self.pairs, 2 * max_contacts(motion.nodes.len()) + SPARE_PAIRS);
        search.find(scope, &mut self.footprints, &mut |pair| {
            if pairs.len() < room {
                pairs.push(*pair);
            }
        });
        self.due.clear();
        self.due.resize(self.pairs.len(), f64::NEG_INFINITY);
        true
    }

    /// Whether a pair has moved too far for its last measurement to stand.
    #[inline]
    pub fn is_due(&self, place: usize, motion: &Motion) -> bool {
        strayed(&self.pairs[place], motion) >= self.due[place]
    }

    /// Makes a pair due, however little it moves.
    pub fn forget(&mut self, place: usize) {
        self.due[place] = f64::NEG_INFINITY;
    }

    /// See [`Pair::measure`].
    #[inline]
    pub fn measure(&mut self, place: usize, search: &PairSearch, mut visit: impl FnMut(&Pair, &mut Separation)) {
        let pair = &self.pairs[place];
        self.due[place] = strayed(pair, search.motion) + pair.measure(search, |separation| visit(pair, separation));
    }
}
