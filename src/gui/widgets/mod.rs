//! The widgets that every panel is built from.

mod alike;
#[cfg(not(target_family = "wasm"))]
mod browse;
mod complaint;
mod controls;
mod curve_plot;
mod job;
mod layout;
mod messages;
mod number;
mod param_row;
mod path;
mod rail;
mod swipe;
mod units;

pub use alike::{alike, short_alike};
#[cfg(not(target_family = "wasm"))]
pub use browse::path_field;
pub use controls::{
    background, choice, divider, focus_ring, icon_button, menu_item, primary_button, section, segmented, swatch,
    switch, tabs,
};
pub use curve_plot::{CurvePlot, room_of};
pub use job::{job_row, repainter};
pub use layout::{from_right, rest_of, row, scrolled, strip, within};
pub use messages::{Tone, banner, note, note_with_code};
pub use number::{count, quantity, short};
pub use param_row::{Change, ParamRow};
#[cfg(target_family = "wasm")]
pub use path::path_field;
pub use path::{text_field, typed_path};
pub use rail::{held_at, nudges};
pub use units::Units;
