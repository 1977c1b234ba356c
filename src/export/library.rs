//! The compiled engine that a target runs.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

/// The command that makes the folder `ropelab-source`. The user of the page has no `ropelab` program.
pub(super) const GET_SOURCE: &str =
    if cfg!(target_family = "wasm") { "tar -xzf ropelab-source.tar.gz" } else { "ropelab source ropelab-source" };
/// What a reader must know to run that command.
pub(super) const ABOUT_SOURCE: &str = if cfg!(target_family = "wasm") {
    "Download ropelab-source.tar.gz first. It is in the same folder on the web as the page that made this export."
} else {
    "The ropelab program carries that source, so it can write it out on any machine."
};

/// A compiled form of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Library {
    /// The C interface as a shared library, which C, C# and LÖVE load.
    Native,
    /// The native extension of the Godot add-on.
    Godot,
    /// The C interface as WebAssembly, which JavaScript loads.
    Wasm,
}

impl Library {
    /// The name that its wrapper looks for on this platform, such as `libropelab.so`.
    pub fn file_name(self) -> String {
        self.file_name_with(DLL_PREFIX, DLL_SUFFIX)
    }

    fn file_name_with(self, prefix: &str, suffix: &str) -> String {
        match self {
            Self::Native => format!("{prefix}ropelab{suffix}"),
            Self::Godot => format!("{prefix}ropelab_godot{suffix}"),
            Self::Wasm => "ropelab.wasm".into(),
        }
    }

    /// The arguments with which `cargo` builds it from this crate's source.
    pub(crate) fn cargo_arguments(self) -> String {
        let features = match self {
            Self::Native => "capi",
            Self::Godot => "godot",
            Self::Wasm => "capi --target wasm32-unknown-unknown",
        };
        format!("rustc --locked --release --lib --crate-type cdylib --no-default-features --features {features}")
    }

    /// Where that leaves it, within the package.
    #[cfg(all(feature = "program", not(target_family = "wasm")))]
    pub(crate) fn built_path(self) -> String {
        match self {
            Self::Native | Self::Godot => format!("target/release/{}", Self::Native.file_name()),
            Self::Wasm => format!("target/wasm32-unknown-unknown/release/{}", self.file_name()),
        }
    }

    /// How to build it for a platform other than the one that made the export.
    pub(super) fn instructions(self) -> String {
        let (version, rust, arguments) =
            (env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_RUST_VERSION"), self.cargo_arguments());
        let row = |(platform, prefix, suffix)| {
            let built = Self::Native.file_name_with(prefix, suffix);
            format!("    {platform:<16}{built:<20}->  {}\n", self.file_name_with(prefix, suffix))
        };
        let names = [("Linux, Android", "lib", ".so"), ("Windows", "", ".dll"), ("macOS", "lib", ".dylib")].map(row);
        format!(
            "A game needs ropelab's library once for each platform that it ships on. This export is of ropelab {version}.

The release archive for a platform has its libraries, in the folder `lib`.
To build one instead, install Rust {rust} or later from https://rustup.rs on that platform, and run:

    {GET_SOURCE}
    cd ropelab-source
    cargo {arguments}

{ABOUT_SOURCE}
Copy the library from `target/release` into this folder, under the name on the right:

{}
To build on one platform for another, run `rustup target add TARGET` and add `--target TARGET`; you also need that
target's linker. For iOS, use `--crate-type staticlib`.
",
            names.concat()
        )
    }
}
