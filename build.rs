//! Lists the source that the program carries, so that it can build its libraries with no checkout.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const CARRIED: [&str; 7] = ["Cargo.toml", "Cargo.lock", "LICENSE-APACHE", "LICENSE-MIT", "build.rs", "presets", "src"];
/// No library needs these.
const LEFT_OUT: [&str; 8] =
    ["src/analysis", "src/cli", "src/document", "src/export", "src/gui", "src/library", "src/platform", "src/sheet"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_PROGRAM").is_none() {
        return Ok(());
    }
    let mut entries = String::new();
    for path in CARRIED {
        println!("cargo::rerun-if-changed={path}");
        list(path, &mut entries)?;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("source.rs"), format!("&[{entries}]"))
}

/// Adds `(path, bytes)` for a file, or for each file in a folder.
fn list(path: &str, entries: &mut String) -> io::Result<()> {
    if Path::new(path).is_file() {
        *entries += &format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n");
        return Ok(());
    }
    let names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name().display().to_string()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    let paths = names.iter().filter(|name| !name.starts_with('.')).map(|name| format!("{path}/{name}"));
    paths.filter(|path| !LEFT_OUT.contains(&path.as_str())).try_for_each(|path| list(&path, entries))
}
