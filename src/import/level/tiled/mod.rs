//! Reads a map of the Tiled editor, as XML or as JSON, with its tilesets and templates.
//!
//! The `tiled` crate reads no JSON, sets no limit on what a layer unpacks to, and needs a C compiler for Zstandard.

mod cells;
mod format;
mod reader;
mod tileset;
mod xml;

pub use reader::read;
