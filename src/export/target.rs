//! The list of targets.

use std::fmt;

/// What an export is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The data as RON.
    Ron,
    /// The data as JSON, with a JSON Schema.
    Json,
    /// The preset as Rust code for this crate.
    Rust,
    /// The header of the C interface, and the preset.
    C,
    /// A C# wrapper of the C interface, and the preset.
    CSharp,
    /// A Lua wrapper of the C interface for LÖVE, and the preset.
    Love,
    /// A Godot 4 add-on, the tuning as a resource, and the preset as a scene.
    Godot,
    /// A JavaScript module that runs the engine as WebAssembly, and the preset.
    Js,
    /// A Unity package with a rope component, and the preset as a text asset.
    Unity,
    /// The `Portable` solver as one file of source in a [`Language`](super::Language), and the preset as a function.
    Source,
    /// A Bevy plug-in, and the preset as an asset.
    Bevy,
}

impl Target {
    /// Every target, in the order in which to offer them.
    pub const ALL: &[Self] = &[
        Self::Ron,
        Self::Json,
        Self::Rust,
        Self::C,
        Self::CSharp,
        Self::Love,
        Self::Godot,
        Self::Js,
        Self::Unity,
        Self::Source,
        Self::Bevy,
    ];

    /// Its name, title and summary.
    fn row(self) -> [&'static str; 3] {
        match self {
            Self::Ron => ["ron", "RON", "The data, for any program that reads RON."],
            Self::Json => ["json", "JSON", "The data, with a JSON Schema."],
            Self::Rust => {
                ["rust", "Rust", "The preset as code for the ropelab crate: macroquad, ggez or your own loop."]
            }
            Self::C => ["c", "C", "A header and the preset, for the same engine as a native library."],
            Self::CSharp => ["csharp", "C#", "A wrapper of the native library, for MonoGame or any .NET."],
            Self::Love => ["love", "LÖVE", "A wrapper of the native library, for LÖVE or any LuaJIT."],
            Self::Godot => ["godot", "Godot", "A Godot 4 add-on, the tuning as a resource, and the preset as a scene."],
            Self::Js => ["js", "JavaScript", "The same engine as WebAssembly, for Phaser, a plain page or Node."],
            Self::Source => {
                ["source", "Source", "A small solver as one file, for any engine and platform. It needs no library."]
            }
            Self::Bevy => ["bevy", "Bevy", "A plug-in, and the preset as an asset. Export into the crate's folder."],
            Self::Unity => ["unity", "Unity", "A package with a rope component. Export into the project's folder."],
        }
    }

    /// Its name on the command line, such as `csharp`.
    pub fn name(self) -> &'static str {
        self.row()[0]
    }

    /// Its name for people, such as `C#`.
    pub fn title(self) -> &'static str {
        self.row()[1]
    }

    /// One sentence on what it gives.
    pub fn summary(self) -> &'static str {
        self.row()[2]
    }

    /// Whether it is plain data, which can be physics only, in metres or y-up.
    pub fn is_data(self) -> bool {
        matches!(self, Self::Ron | Self::Json)
    }

    pub(super) fn names() -> String {
        Self::ALL.iter().map(|target| target.name()).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
