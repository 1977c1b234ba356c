//! Why there is no library, in words that say what to install.

use std::io;
use std::path::PathBuf;

use crate::export::{Library, Platform};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const RUST: &str = env!("CARGO_PKG_RUST_VERSION");

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    #[error(
        "there is no {} of ropelab {VERSION}{} beside the program, and Cargo cannot be run to build one ({cause}). \
         Either use ropelab's release archive, which has it in the folder `lib`, or install {}",
        library.file_name_on(*platform),
        platform.cross_target().map_or_else(String::new, |_| format!(" for {platform}")),
        what_builds(*library, *platform)
    )]
    NoCargo { library: Library, platform: Platform, cause: io::Error },
    #[error(
        "Cargo could not build {}. It needs {}, and the network for a first build. A release archive needs neither. \
         It said:\n{said}",
        library.title(*platform),
        what_builds(*library, *platform)
    )]
    Build { library: Library, platform: Platform, said: String },
    #[error("the library cannot be built in {}: {cause}", folder.display())]
    Cache { folder: PathBuf, cause: io::Error },
    #[error("the build was cancelled")]
    Cancelled,
}

fn what_builds(library: Library, platform: Platform) -> String {
    let also = match (library, platform.cross_target()) {
        (Library::Wasm, _) => "its WebAssembly target (`rustup target add wasm32-unknown-unknown`)".into(),
        (_, Some(target)) => {
            format!("that target (`rustup target add {target}`) and {}", cross_linker(platform, target))
        }
        _ if cfg!(windows) => "the Visual Studio C++ Build Tools, which its installer offers".into(),
        _ if cfg!(target_os = "macos") => "a linker (`xcode-select --install`)".into(),
        _ => "a linker (the package `gcc`)".into(),
    };
    format!("Rust {RUST} or later from https://rustup.rs, with {also}")
}

fn cross_linker(platform: Platform, target: &str) -> String {
    match platform.system {
        "windows" => "MinGW (the package `mingw-w64`)".into(),
        "macos" => "Xcode's linker, on a Mac".into(),
        _ => format!("a linker for it, named in CARGO_TARGET_{}_LINKER", target.replace('-', "_").to_uppercase()),
    }
}
