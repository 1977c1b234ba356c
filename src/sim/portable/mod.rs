//! The `Portable` solver: one small source, from which `tests/transpile` writes the same solver in five other languages.
//!
//! These files therefore import nothing from the rest of the crate, and keep to the plain Rust that
//! `docs/source.md` lists. Their comments are copied into each language, and only what is plainly `pub` is public there.

#![allow(dead_code, reason = "some calls serve only the games that use the generated files")]

mod contact;
mod obstacle;
mod tuning;

mod rope;

mod collide;
mod forces;
mod linear;
mod root;
mod search;

mod step;

mod world;

#[cfg(test)]
mod tests;

pub use obstacle::Obstacle;
pub use rope::Rope;
pub use tuning::Tuning;
#[cfg(any(feature = "export", test))]
pub use world::World;
