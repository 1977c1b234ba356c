//! The energy test: a slice is refused if it makes energy that nothing paid for.

use super::chain::{LENGTH_TOLERANCE, Totals};
use crate::math::Vec2;
use crate::sim::strand::Strand;
use crate::sim::surroundings::{Slice, Surroundings};

/// Forces are known only at the ends of a slice, so their work is allowed this much over.
pub(super) const WORK_MARGIN: f64 = 1.5;
/// BDF2's energy wavers. Up to this share of the lively energy may be lost and then come back.
const WAVER: f64 = 0.05;
/// So may this many px of height, which contacts and friction store and return.
const WAVER_HEIGHT: f64 = 0.05;
/// Headroom above that fades by this factor a slice, so that it lasts through the turn of a swing.
const FADE: f64 = 0.98;

/// The energy account of a group of strands over one slice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ledger {
    /// Energy gained.
    pub gain: f64,
    /// The most that drivers, wind, the pointer and reeling can have put in.
    pub work: f64,
    headroom: f64,
    most_headroom: f64,
    rounding: f64,
}

impl Ledger {
    /// Enters a strand, given each of its links' new direction and tension.
    #[inline]
    pub fn enter(
        &mut self,
        strand: &Strand,
        totals: Totals<f64>,
        link_now: impl Fn(usize) -> (Vec2, f64),
        (around, slice): (&Surroundings, Slice),
    ) {
        let (physics, links) = (&strand.physics, strand.links.len() as f64);
        let weight = strand.total_mass * (around.gravity.x.abs() + around.gravity.y.abs());
        let length_error = links * LENGTH_TOLERANCE * strand.rest().max(1.0);
        self.gain += totals.gain;
        self.headroom += strand.memory.headroom;
        self.most_headroom += WAVER_HEIGHT * weight + totals.top_tension * length_error + totals.hidden;
        self.rounding += 1e-9 * (weight + strand.total_mass);
        self.allow_for(totals.lively, (physics.stiffness + physics.spring_damping / slice.seconds) * links);

        let mut work = 0.0;
        for &pin in strand.pins.iter().filter(|pin| pin.to != strand.nodes[pin.node].shown) {
            let travel = strand.pin_at(pin, slice) - strand.nodes[pin.node].at;
            for (link, sign) in [(pin.node.wrapping_sub(1), 1.0), (pin.node, -1.0)] {
                if strand.is_linked(link) {
                    let was = (strand.nodes[link + 1].at - strand.nodes[link].at).direction().unwrap_or_default();
                    let (direction, tension) = link_now(link);
                    let [before, after] = [was * strand.links[link].tension, direction * tension];
                    work += (sign * before.dot(travel)).max(sign * after.dot(travel)).max(0.0);
                }
            }
        }
        if strand.reeled != strand.reeled_before {
            let taken_in = strand.rest_at(slice.from) - strand.rest_at(slice.to);
            for (i, link) in strand.links.iter().enumerate() {
                work += (taken_in * link.tension).max(taken_in * link_now(i).1).max(0.0);
            }
        }
        // Drag's power on a node, c·(wind − v)·v, is greatest at half the wind's speed.
        work += slice.seconds * (links + 1.0) * physics.air_friction * around.wind.dot(around.wind) / 4.0;
        self.work += WORK_MARGIN * work;
    }

    /// Widens the margins for some kinetic or stored energy, held by springs of this total stiffness.
    #[inline]
    pub fn allow_for(&mut self, lively: f64, stiffness: f64) {
        self.most_headroom += WAVER * lively;
        self.rounding += 1e-9 * lively + 1e-18 * stiffness;
    }

    /// How much more energy could have been gained. Negative or NaN if too much was.
    pub fn spare(&self) -> f64 {
        self.headroom + self.work - self.gain
    }

    pub fn balances(&self) -> bool {
        self.spare() + self.rounding >= 0.0 && self.rounding.is_finite()
    }

    /// The headroom to carry on. It only ever comes from losses, so energy never passes its start.
    pub fn headroom_left(&self) -> f64 {
        self.spare().min(self.most_headroom.max(FADE * self.headroom)).max(0.0)
    }
}
