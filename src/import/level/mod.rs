//! A game's level as obstacles, and as art to draw behind them.
//!
//! [`tiled`], [`ldtk`] and [`mask`] each read one kind of file into a [`Map`]. [`solids`] merges the layers that
//! were picked into outlines, and [`cutting`] makes valid polygons of those.

#[cfg(feature = "gui")]
mod art;
mod cutting;
mod geometry;
mod ldtk;
mod map;
mod mask;
mod open;
mod placing;
mod smoothing;
mod solids;
#[cfg(test)]
mod tests;
mod tiled;

pub use map::Map;
pub use placing::is_buried;
#[cfg(feature = "gui")]
pub use {
    art::Art,
    map::{Picture, Sprite},
    open::{Imported, is_level, is_main_file},
    placing::{find_open_place, is_beside},
};
