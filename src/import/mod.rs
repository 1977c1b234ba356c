//! Reads the files that a user brings from a game: a level, or a recording of a point over time.
//!
//! Nothing here opens a file. The caller passes a function that does, so the same code serves the disk and a browser.

mod files;
mod level;
mod recording;

pub use files::{ImportError, read_bounded};
#[cfg(feature = "gui")]
pub use level::{Art, Imported, Picture, Sprite, find_open_place, is_beside, is_level, is_main_file};
pub use level::{Map, is_buried};
pub use recording::{Doubt, Reading, Table};
