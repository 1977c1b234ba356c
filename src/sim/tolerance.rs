//! Every tolerance of the solvers that has a length in it.
//!
//! They are physical lengths, so a scene behaves the same at any `pixels_per_metre`. At the default
//! scale a centimetre is a pixel.

use crate::params::Physics;

/// A length in cm, or a speed in cm/s, or an acceleration in cm/s².
#[derive(Clone, Copy, Debug)]
pub struct Centimetres(f64);

/// The pixels in a centimetre.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scale(f64);

impl Scale {
    #[inline]
    pub fn of(physics: &Physics) -> Self {
        Self(physics.pixels_per_metre / 100.0)
    }

    #[inline]
    pub fn px(self, Centimetres(length): Centimetres) -> f64 {
        length * self.0
    }

    /// [`SLIGHT_OVERLAP`], or less for a thin thing, which has only `clearance` px to lose before it really meets.
    #[inline]
    pub fn slight_overlap(self, clearance: f64) -> f64 {
        self.px(SLIGHT_OVERLAP).min(0.4 * clearance).max(self.px(CONTACT_ERROR))
    }

    /// [`VIA_ERROR`], or less for a thin rope, which such an error would put through what it touches.
    #[inline]
    pub fn via_error(self, radius: f64) -> f64 {
        self.px(VIA_ERROR).min(0.4 * radius.max(self.px(SKIN)))
    }
}

/// Kept from obstacles even at radius 0, so that a rope's side is never in doubt.
pub const SKIN: Centimetres = Centimetres(0.05);
/// A point this near a surface has no known side and counts as inside. The solver never brings one so near.
pub const ON_SURFACE: Centimetres = Centimetres(1e-4);
/// Obstacles nearer to each other than this are one surface.
pub const SEAM: Centimetres = Centimetres(0.005);
/// The points of an obstacle that are this near to a straight edge are left out.
pub const FLATNESS: Centimetres = Centimetres(0.02);
/// Nothing but rounding.
pub const ROUNDING: Centimetres = Centimetres(1e-9);
/// A shorter link gets the length tolerance of one this long.
pub const SHORT_LINK: Centimetres = Centimetres(1.0);
/// A longer link that runs through an eye gets the tolerances of one this long.
pub const LONG_LINK: Centimetres = Centimetres(20.0);

/// The least slack round a node in a search for pairs. More lists more pairs, and less searches more often.
pub const SLACK: Centimetres = Centimetres(0.5);
/// A pair that ends this near to touching gets a contact, which a solve may then press with no new measurement.
pub const NEAR: Centimetres = Centimetres(0.5);
/// A bend may move this far from where other things were told that it is.
const VIA_ERROR: Centimetres = Centimetres(0.2);
/// How far a solved contact may be from exact. Less takes more iterations.
pub const CONTACT_ERROR: Centimetres = Centimetres(0.01);
/// An overlap up to this is solver error, and is closed at [`MEND_SPEED`].
pub const SLIGHT_OVERLAP: Centimetres = Centimetres(0.1);
pub const MEND_SPEED: Centimetres = Centimetres(0.6);
/// A deeper one is eased out at this speed, and with at most this acceleration beyond three times gravity.
pub const EASE_SPEED: Centimetres = Centimetres(100.0);
pub const EASE_ACCELERATION: Centimetres = Centimetres(2e4);
/// How far friction gives before it slips. Less makes the stick-or-slip choice slower to settle.
pub const STICK_DISTANCE: Centimetres = Centimetres(0.01);
/// A change of force that gives less than 1% of gravity is not worth another solve. These bound that acceleration.
pub const NEGLIGIBLE_ACCELERATION: [Centimetres; 2] = [Centimetres(0.01), Centimetres(10.0)];
/// A bend's radius follows a change in the rope's at this speed.
pub const BEND_GROWTH: Centimetres = Centimetres(10.0);
/// A touch slower than this is no impact.
pub const GENTLE_SPEED: Centimetres = Centimetres(5.0);
/// The height whose energy contacts and friction may store and give back.
pub const WAVER_HEIGHT: Centimetres = Centimetres(0.05);

/// How far a solved attachment's ends may be from where the solve has them.
pub const JOINT_ERROR: Centimetres = Centimetres(0.002);
/// Ends that are found further apart than this are drawn together afresh, and not snapped back.
pub const JOINT_GIVE: Centimetres = Centimetres(0.25);
/// Ends are drawn together with this acceleration. It is under gravity's, so a load that is raised never flies on.
pub const DRAW_ACCELERATION: Centimetres = Centimetres(400.0);

/// What turns a force into the mass that would weigh that much, whatever the scene's own gravity.
pub const STANDARD_GRAVITY: Centimetres = Centimetres(981.0);

/// A part of a `Fine` step may lose the energy that its island would have at this speed.
pub const TREMOR_SPEED: Centimetres = Centimetres(0.7);

/// An object may sleep once no node has passed this speed for a second.
pub const CALM_SPEED: Centimetres = Centimetres(1e-3);
/// Settling ends once nothing gets faster than this on its way to rest.
pub const SETTLED_SPEED: Centimetres = Centimetres(0.05);
/// Contacts never stop trembling. So one that touches something may also sleep once, for a second, no node has
/// passed this speed and it has gone no further than this.
pub const TREMBLE_SPEED: Centimetres = Centimetres(1.0);
pub const TREMBLE_DISTANCE: Centimetres = Centimetres(0.01);
/// Objects this much further apart than their speeds could close still share an island, for a whip-crack's sake.
pub const SPARE_REACH: Centimetres = Centimetres(16.0);
/// A dropped weight is solid to its rope again once they are this far apart.
pub const CLEAR_OF_ROPE: Centimetres = Centimetres(1.0);

/// A hand's greatest pull, as an acceleration of everything on the rope: about 200 g.
pub const PULL_STRENGTH: Centimetres = Centimetres(2e5);
/// A node that the pointer holds hooks on an anchor that it passes this near to, and picks up a weight this near.
pub const HOOK_REACH: Centimetres = Centimetres(14.0);
pub const PICK_REACH: Centimetres = Centimetres(6.0);
/// The pull reaches its limit this far from its target.
pub const PULL_GIVE: Centimetres = Centimetres(1.0);

/// An impulse is a small one if, repeated in every step, it would give its whole object no more than this: about 5 g.
pub const SMOOTH_ACCELERATION: Centimetres = Centimetres(5000.0);

/// The steepest ground on which the player stands, as rise over run.
pub const MAX_SLOPE: f64 = 2.0;
/// The player takes hold of a rope that is this near to the circle round its box.
pub const PLAYER_REACH: Centimetres = Centimetres(10.0);

/// The explicit solvers leave an overlap under this.
pub const PROJECTION_ERROR: Centimetres = Centimetres(1e-6);
/// `Follow` balls may overlap by this much.
pub const FOLLOW_OVERLAP: Centimetres = Centimetres(0.1);
/// A `Classic` rope past its stable limit has blown up once a link's length changes in one substep by
/// this much, or by twice its rest length if that is more.
pub const WILD_CHANGE: Centimetres = Centimetres(40.0);
