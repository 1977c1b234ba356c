//! A plot as plain data, to be saved as CSV or SVG.
#![cfg_attr(
    not(feature = "gui"),
    allow(dead_code, reason = "only the window writes a plot as CSV, or draws a stored sweep")
)]

mod data;
mod grid;
mod svg;
mod sweep;
mod thin;
mod ticks;

pub(crate) use data::{Chart, Series, figure};
#[cfg(feature = "cli")]
pub(crate) use grid::Grid;
#[cfg(feature = "gui")]
pub(crate) use {
    data::{Style, escape_formula},
    sweep::{HeatScale, with_unit},
    thin::thin,
    ticks::round_step,
};
