//! The systems and processors that a game ships on, and what a library is called on each.

use std::env::consts::{ARCH, OS};

/// A system and a processor, as Godot's feature tags name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Platform {
    pub system: &'static str,
    pub processor: &'static str,
}

impl Platform {
    /// Those that the instructions in an export list.
    pub const COMMON: [Self; 6] = [
        Self::new("linux", "x86_64"),
        Self::new("linux", "arm64"),
        Self::new("windows", "x86_64"),
        Self::new("macos", "arm64"),
        Self::new("macos", "x86_64"),
        Self::new("android", "arm64"),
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

    /// Such as `linux-x86_64`.
    pub fn name(self) -> String {
        format!("{}-{}", self.system, self.processor)
    }

    /// What goes before and after the name of a shared library.
    pub fn affixes(self) -> (&'static str, &'static str) {
        match self.system {
            "windows" => ("", ".dll"),
            "macos" => ("lib", ".dylib"),
            _ => ("lib", ".so"),
        }
    }
}
