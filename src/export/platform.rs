//! The systems and processors that a game ships on, and what a library is called on each.

use std::env::consts::{ARCH, OS};
use std::fmt;

/// A system and a processor. Its name, such as `linux-x86_64`, is made of Godot's feature tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Platform {
    pub(crate) system: &'static str,
    pub(crate) processor: &'static str,
}

impl Platform {
    /// Those that an export can bring a library for, each with the target that Rust builds it for on another platform.
    const KNOWN: [(Self, &str); 6] = [
        (Self::new("linux", "x86_64"), "x86_64-unknown-linux-gnu"),
        (Self::new("linux", "arm64"), "aarch64-unknown-linux-gnu"),
        (Self::new("windows", "x86_64"), "x86_64-pc-windows-gnu"),
        (Self::new("macos", "arm64"), "aarch64-apple-darwin"),
        (Self::new("macos", "x86_64"), "x86_64-apple-darwin"),
        (Self::new("android", "arm64"), "aarch64-linux-android"),
    ];

    const fn new(system: &'static str, processor: &'static str) -> Self {
        Self { system, processor }
    }

    /// The one that this program runs on.
    pub fn host() -> Self {
        let processor = match ARCH {
            "aarch64" => "arm64",
            "arm" => "arm32",
            "x86" => "x86_32",
            "riscv64" => "rv64",
            other => other,
        };
        Self::new(OS, processor)
    }

    /// The usual platforms of a game, and the desktop that this program runs on if it is not among them.
    pub fn all() -> impl Iterator<Item = Self> {
        let known = Self::KNOWN.map(|(platform, _)| platform);
        let host = Some(Self::host()).filter(|host| !known.contains(host) && !cfg!(target_family = "wasm"));
        known.into_iter().chain(host)
    }

    /// Rust's target for it. `None` for the host, whose target only Cargo knows.
    #[cfg(all(feature = "program", not(target_family = "wasm")))]
    pub(crate) fn cross_target(self) -> Option<&'static str> {
        Self::KNOWN.iter().find(|(known, _)| *known == self && self != Self::host()).map(|(_, target)| *target)
    }

    /// What goes before and after the name of a shared library.
    pub(super) fn affixes(self) -> (&'static str, &'static str) {
        match self.system {
            "windows" => ("", ".dll"),
            "macos" => ("lib", ".dylib"),
            _ => ("lib", ".so"),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", self.system, self.processor))
    }
}
