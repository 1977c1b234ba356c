//! The C interface, and the crate's only unsafe code.
//!
//! ```sh
//! cargo rustc --release --lib --crate-type cdylib --no-default-features --features capi
//! ```
//!
//! The comments on the functions become the header. After changing any, write it again:
//!
//! ```sh
//! cbindgen -q --config src/capi/cbindgen.toml --output src/export/templates/c/ropelab.h src/capi/mod.rs
//! ```
#![allow(unsafe_code)]

mod boundary;
mod handles;
mod parts;
mod ropes;
mod types;
mod world;
