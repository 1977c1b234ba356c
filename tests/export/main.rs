//! Exports, checked as far as they can be without a game's runtime. `runtimes` has the rest.
#![cfg(feature = "export")]

mod data;
mod godot;
#[cfg(feature = "live")]
mod live;
#[cfg(feature = "peers")]
mod rapier;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod runtimes;
mod unity;
mod unsupported;
mod variants;
mod writing;

use ropelab::Preset;
use ropelab::export::{Export, Options, Target};

/// A preset with every part of the format, and a hostile name and description.
fn everything() -> Preset {
    ron::from_str(include_str!("everything.ron")).unwrap()
}

fn export(preset: &Preset, target: Target) -> Export {
    Export::new(preset, target, &Options::default()).unwrap()
}
