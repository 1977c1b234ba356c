//! The C interface, and the crate's only unsafe code.
//!
//! ```sh
//! cargo rustc --release --lib --crate-type cdylib --no-default-features --features capi
//! ```
//!
//! These functions and their comments become `runtimes/c/ropelab.h`, and that becomes the C# and Lua
//! declarations. After changing any, run `runtimes/generate`.
#![allow(unsafe_code)]

mod boundary;
mod drawing;
mod forces;
mod handles;
mod parts;
mod player;
mod rig_types;
mod rigs;
mod ropes;
mod saving;
mod strand_types;
mod strands;
#[cfg(test)]
mod tests;
mod tuning;
mod types;
mod unit;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;
mod world;
mod zones;
