//! What the window needs from the machine: files, file dialogs, the clock, background jobs and compiled libraries.
//!
//! `gui` reaches these only through this module. `desktop` and `browser` each have `files`, `library` and `work`,
//! with the same functions.

mod browse;
#[cfg(target_family = "wasm")]
mod browser;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
pub mod job;
pub mod task;

#[cfg(target_family = "wasm")]
pub use browser::{copies, files, library, page, work};
#[cfg(not(target_family = "wasm"))]
use desktop::work;
#[cfg(not(target_family = "wasm"))]
pub use desktop::{dialogs, files, library};

pub use browse::Browse;

/// Whether the window is a web page, which has downloads in place of folders, and no live link.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");
