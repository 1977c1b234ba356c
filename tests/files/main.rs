//! Preset files: what is read, what is refused, and what saving keeps.

mod bytes;
mod comments;
mod frozen;
mod fuzz;
mod grammar;
mod reading;
mod refusing;
mod rigs;
mod saving;
mod variants;
mod versions;
mod worlds;

/// A file that uses every feature of format version 1. It must never be edited.
const EVERYTHING: &str = include_str!("version-1.ron");
