//! Generates the files in `runtimes/` that repeat something declared elsewhere.
//!
//! The files are committed, so that each runtime opens as it stands. A test here fails when one is
//! stale, and `runtimes/generate` runs the same test to write them again.

mod csharp;
mod gdscript;
mod header;
mod js;
mod lua;

use std::path::{Path, PathBuf};
use std::{env, fs};

use header::Header;

const HEADER: &str = include_str!("../../../runtimes/c/ropelab.h");

fn runtime_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("runtimes").join(name)
}

#[test]
fn generated_files_are_current() {
    let header = Header::parse(HEADER);
    let files = [
        ("csharp/Ropelab/Types.cs", csharp::types(&header)),
        ("csharp/Ropelab/NativeMethods.cs", csharp::calls(&header)),
        ("unity/Runtime/Ropelab/NativeMethods.cs", csharp::unity_calls(&header)),
        ("love/ropelab_cdef.lua", lua::declarations(&header)),
        ("js/ropelab/declarations.js", js::declarations(&header)),
        ("godot/addons/ropelab/tuning_2d.gd", gdscript::tuning()),
        ("godot/addons/ropelab/tuning.gd", gdscript::resource()),
    ];
    for (name, text) in files {
        let path = runtime_path(name);
        // By lines, since version control may add carriage returns.
        if !fs::read_to_string(&path).is_ok_and(|found| found.lines().eq(text.lines())) {
            assert!(env::var_os("ROPELAB_GENERATE").is_some(), "runtimes/{name} is stale: run runtimes/generate");
            fs::write(path, text).unwrap();
        }
    }
}

#[test]
fn each_wrapper_makes_every_call() {
    // WebAssembly has no files to watch, so JavaScript has a live link of its own.
    let live_link: &[&str] = &["ropelab_watch", "ropelab_poll"];
    for (folders, generated, replaced) in [
        (&["csharp/Ropelab"][..], "NativeMethods.cs", &[][..]),
        (&["love"], "ropelab_cdef.lua", &[]),
        (&["js", "js/ropelab"], "declarations.js", live_link),
    ] {
        let entries = folders.iter().flat_map(|folder| fs::read_dir(runtime_path(folder)).unwrap());
        let paths = entries.map(|entry| entry.unwrap().path());
        let sources =
            paths.filter(|path| path.extension() == Path::new(generated).extension() && !path.ends_with(generated));
        let source: String = sources.map(|path| fs::read_to_string(path).unwrap()).collect();
        let is_comment = |line: &str| ["//", "/*", "*", "--"].iter().any(|mark| line.trim_start().starts_with(mark));
        let code = source.lines().filter(|line| !is_comment(line));
        let words: Vec<&str> =
            code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')).collect();
        for name in Header::parse(HEADER).functions.iter().map(|function| function.name) {
            assert!(words.contains(&name) || replaced.contains(&name), "{folders:?} never calls {name}");
        }
    }
}
