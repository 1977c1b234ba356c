//! The compiled engine that a target runs.

use std::fmt;

use super::platform::Platform;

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

/// A [`Library`] as it was compiled for one platform.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Build {
    /// What it runs on.
    pub platform: Platform,
    /// The library.
    pub bytes: Vec<u8>,
    /// On Windows, what a C program links with in place of the library.
    pub import_library: Option<Vec<u8>>,
}

impl Build {
    /// The name of an import library, in a release archive and in an export.
    pub(crate) const IMPORT_LIBRARY: &str = "ropelab.lib";

    /// A build with no import library.
    pub fn new(platform: Platform, bytes: Vec<u8>) -> Self {
        Self { platform, bytes, import_library: None }
    }

    /// The 34 of the newest symbol version that it names, such as `GLIBC_2.34`.
    fn glibc_minor(&self) -> Option<u32> {
        let minor = |name: &[u8]| str::from_utf8(name.strip_prefix(b"GLIBC_2.")?).ok()?.split('.').next()?.parse().ok();
        self.bytes.split(|&byte| byte == 0).filter_map(minor).max()
    }
}

/// Its platform, with the glibc that it needs if it needs one.
impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.glibc_minor() {
            Some(minor) => write!(f, "{} (glibc 2.{minor} or later)", self.platform),
            None => self.platform.fmt(f),
        }
    }
}

/// Without these, a library for macOS is looked for in the folder where it was built.
const MACOS_ARGUMENTS: &str = "-- -C link-arg=-Wl,-install_name,@rpath/libropelab.dylib";

impl Library {
    /// Its name in a release archive for this platform, such as `libropelab.so`.
    pub fn file_name(self) -> String {
        self.file_name_on(Platform::host())
    }

    pub(crate) fn file_name_on(self, platform: Platform) -> String {
        let (prefix, suffix) = platform.affixes();
        match self {
            Self::Native => format!("{prefix}ropelab{suffix}"),
            Self::Godot => format!("{prefix}ropelab_godot{suffix}"),
            Self::Wasm => "ropelab.wasm".into(),
        }
    }

    /// The platforms whose builds serve those that were chosen, each once. With none chosen, that is this machine.
    #[cfg(feature = "program")]
    pub(crate) fn platforms_to_build(self, chosen: &[Platform]) -> Vec<Platform> {
        if chosen.is_empty() || self == Self::Wasm {
            return vec![Platform::host()];
        }
        Platform::all().filter(|platform| chosen.contains(platform)).collect()
    }

    /// The name that its wrapper looks for. Godot chooses among libraries by the platform in their names.
    pub(super) fn exported_name(self, platform: Platform) -> String {
        match self {
            Self::Godot => {
                format!("libropelab_godot.{}.{}{}", platform.system, platform.processor, platform.affixes().1)
            }
            _ => self.file_name_on(platform),
        }
    }

    /// The arguments with which `cargo` builds it from this crate's source, on any platform.
    fn common_arguments(self) -> String {
        let (profile, features) = (self.profile(), if self == Self::Godot { "godot" } else { "capi" });
        format!(
            "rustc --locked --profile {profile} --lib --crate-type cdylib --no-default-features --features {features}"
        )
    }

    /// The Cargo profile that it is built with, which also names the folder that it is left in.
    pub(crate) fn profile(self) -> &'static str {
        if self == Self::Wasm { "wasm" } else { "release" }
    }

    /// The same for one platform, in the package's own `target` folder and whatever target Cargo is set to prefer.
    #[cfg(all(feature = "program", not(target_family = "wasm")))]
    pub(crate) fn cargo_arguments(self, platform: Platform) -> String {
        let common = self.common_arguments() + " --target-dir target --color never";
        let target = platform.cross_target().unwrap_or("host-tuple");
        match self {
            Self::Wasm => common + " --target wasm32-unknown-unknown -- @src/capi/wasm.args",
            _ if platform.system == "macos" => format!("{common} --target {target} {MACOS_ARGUMENTS}"),
            _ => format!("{common} --target {target}"),
        }
    }

    /// The name that Cargo gives it.
    #[cfg(all(feature = "program", not(target_family = "wasm")))]
    pub(crate) fn built_name(self, platform: Platform) -> String {
        if self == Self::Wasm { self.file_name() } else { Self::Native.file_name_on(platform) }
    }

    /// What a message calls it, such as `ropelab.dll for windows-x86_64`.
    #[cfg(all(feature = "program", not(target_family = "wasm")))]
    pub(crate) fn title(self, platform: Platform) -> String {
        if self == Self::Wasm { self.file_name() } else { format!("{} for {platform}", self.file_name_on(platform)) }
    }

    /// How to build it for a platform other than the one that made the export. `last_step` is the target's own.
    pub(super) fn instructions(self, last_step: &str) -> String {
        let (version, rust, arguments) =
            (env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_RUST_VERSION"), self.common_arguments());
        let row = |platform: Platform| {
            let built = Self::Native.file_name_on(platform);
            let folder = if self == Self::Native { format!("{platform}/") } else { String::new() };
            format!("    {platform:<16}{built:<20}->  {folder}{}\n", self.exported_name(platform))
        };
        let names = Platform::all().map(row).collect::<String>();
        format!(
            "A game needs ropelab's library once for each platform that it ships on. This export is of ropelab {version}.

A release archive has the libraries for Linux and Windows in its folder `lib`, and `--platform` brings them.
To build one instead, install Rust {rust} or later from https://rustup.rs on that platform, and run:

    {GET_SOURCE}
    cd ropelab-source
    cargo {arguments}

{ABOUT_SOURCE}
Copy the library from `target/release` into this folder, under the name on the right:

{names}
{last_step}

For macOS, end the last line with `{MACOS_ARGUMENTS}`.
A library for Linux needs the glibc that it was built on, or a later one. The release archive's needs 2.28.
To build on one platform for another, run `rustup target add TARGET` and add `--target TARGET`; you also need that
target's linker. For iOS, use `--crate-type staticlib`.
"
        )
    }
}
