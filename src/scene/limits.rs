//! The ranges of a scene's values. Validation and the JSON Schema both read them.

use std::ops::RangeInclusive;

pub(crate) const MAX_NODES: usize = 250_000;
pub(crate) const MAX_OBSTACLES: usize = 10_000;
pub(crate) const MAX_ZONES: usize = 1000;
pub(crate) const MAX_BODIES: usize = 10_000;
pub(crate) const MAX_ATTACHMENTS: usize = 100_000;
pub(crate) const MAX_VARIANTS: usize = 100;
/// Over a preset and all of its variants.
pub(crate) const MAX_NODES_OF_ALL_TUNINGS: usize = 10 * MAX_NODES;
/// The most anchors, and the most weights.
pub(crate) const MAX_PARTS: usize = 250_000;
/// The largest size of a coordinate in px, or of a speed in px/s. Contacts need a hundredth of a
/// pixel, and beyond this rounding would come near that.
pub(crate) const MAX_COORDINATE: f64 = 1e9;
/// The most links that pass a spool in one step, which bounds a step's cost.
pub(crate) const MAX_LINKS_PER_STEP: f64 = 64.0;
pub(crate) const MIN_CORNERS: usize = 3;
pub(crate) const MAX_CORNERS: usize = 1024;
pub(crate) const MIN_LINE_POINTS: usize = 2;
pub(crate) const MAX_LINE_POINTS: usize = 100_000;
pub(crate) const MAX_SAMPLES: usize = 100_000;
pub(crate) const MAX_RECORDING_SECONDS: f64 = 3600.0;
pub(crate) const MAX_DRIVER_PARTS: usize = 64;
pub(crate) const MASS: RangeInclusive<f64> = 1e-4..=1e6;
pub(crate) const ANY: RangeInclusive<f64> = -MAX_COORDINATE..=MAX_COORDINATE;
pub(crate) const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=MAX_COORDINATE;
pub(crate) const POSITIVE: RangeInclusive<f64> = 1e-3..=MAX_COORDINATE;
pub(crate) const SHARE: RangeInclusive<f64> = 0.0..=1.0;
pub(crate) const PERCENT: RangeInclusive<f64> = 0.0..=100.0;
pub(crate) const WEIGHT_RADIUS: RangeInclusive<f64> = 0.0..=1e4;
pub(crate) const PLAYER_SPEED: RangeInclusive<f64> = 0.0..=1e5;
/// For a dash, a run-up and a frame of a sprite.
pub(crate) const PLAYER_SECONDS: RangeInclusive<f64> = 1e-4..=1e4;
pub(crate) const MAX_FRAMES: usize = 1024;
pub(crate) const FRAME_SIDE: RangeInclusive<f64> = 1.0..=8192.0;
pub(crate) const SPIN_RATE: RangeInclusive<f64> = -1e5..=1e5;
pub(crate) const BREAK_FORCE: RangeInclusive<f64> = 1e-6..=1e15;
pub(crate) const SLIDE_FRICTION: RangeInclusive<f64> = 0.0..=100.0;
pub(crate) const GRAVITY_SCALE: RangeInclusive<f64> = -10.0..=10.0;
pub(crate) const RELATIVE_DENSITY: RangeInclusive<f64> = 1e-3..=1e3;
pub(crate) const ZONE_DENSITY: RangeInclusive<f64> = 0.0..=100.0;
pub(crate) const ZONE_DRAG: RangeInclusive<f64> = 0.0..=1e4;
/// In degrees from a hinge's start.
pub(crate) const HINGE_LIMIT: RangeInclusive<f64> = -36_000.0..=36_000.0;

/// Gives a field its range in the JSON Schema: `#[schemars(transform = number(MASS))]`.
#[cfg(feature = "export")]
pub(crate) mod schema {
    use std::ops::RangeInclusive;

    use schemars::{Schema, json_schema};

    /// Marks a range that is in pixels, and so does not hold for data in metres.
    pub const IN_PIXELS: &str = "x-in-pixels";

    /// A number with no length in its unit.
    pub fn number(valid: RangeInclusive<f64>) -> impl Fn(&mut Schema) {
        move |schema| {
            schema.insert("minimum".into(), (*valid.start()).into());
            schema.insert("maximum".into(), (*valid.end()).into());
        }
    }

    /// A length, a speed or an acceleration.
    pub fn length(valid: RangeInclusive<f64>) -> impl Fn(&mut Schema) {
        move |schema| {
            number(valid.clone())(schema);
            schema.insert(IN_PIXELS.into(), true.into());
        }
    }

    /// A vector, both parts of which are lengths.
    pub fn lengths(valid: RangeInclusive<f64>) -> impl Fn(&mut Schema) {
        move |schema| {
            let mut part = json_schema!({ "type": "number" });
            length(valid.clone())(&mut part);
            schema.insert("items".into(), part.into());
        }
    }

    /// A list of pairs that each begin with a time.
    pub fn timed(schema: &mut Schema) {
        let time = schema.pointer_mut("/items/prefixItems/0").and_then(|time| time.try_into().ok());
        number(crate::scene::limits::NOT_NEGATIVE)(time.expect("the field is a list of pairs"));
    }
}
