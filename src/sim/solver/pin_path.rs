//! The curve along which `accuracy: Fine` moves a pinned node during a step.
//!
//! An anchor's place is known only at the end of each step. Straight lines between those places would turn a smooth
//! swing into a jerk at every step, and `Fine` would faithfully report each as a shock. So a pin follows the parabola
//! through its last three places. A sudden start, stop or jump is no curve, and there the line stays straight.

use crate::math::Vec2;
use crate::sim::dynamics::{ObjectMut, Pin, PinPast};

/// A step's change of travel is believed up to this many times that of the step before.
const MAX_GROWTH: f64 = 3.0;

/// Bows the path of each pin, once at the start of a step.
pub fn bow_pins(ObjectMut { nodes, state, .. }: ObjectMut) {
    state.warm.pin_pasts.resize(state.inputs.pins.len(), PinPast::default());
    for (Pin { node, to, bow }, past) in state.inputs.pins.iter_mut().zip(&mut state.warm.pin_pasts) {
        let from = nodes[*node].step_start;
        let travel = *to - from;
        let change = if past.at == from { travel - past.travel } else { Vec2::ZERO };
        if change.dot(past.change) > 0.0 {
            // A rope is given its share of its root's move at a steady speed.
            let own_share = if *node == 0 { 1.0 - state.inputs.inherited.share } else { 1.0 };
            *bow = change * own_share * (-0.5 * (MAX_GROWTH * past.change.length() / change.length()).min(1.0));
        }
        *past = PinPast { at: *to, travel, change };
    }
}
