//! Writes the `Portable` solver, `src/sim/portable`, in JavaScript, Lua, GDScript, C# and Python.
//!
//! The files are committed. The test here fails when one is stale, and `runtimes/generate` runs it to write them again.
//! The translation goes statement by statement, keeps the order of all arithmetic, and refuses Rust that it does not know.

mod classes;
mod expressions;
mod language;
mod source;
mod statements;

use std::path::Path;
use std::{env, fs};

use language::Language::{self, *};
use source::Program;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SOURCES: [&str; 11] =
    ["tuning", "obstacle", "contact", "rope", "root", "step", "forces", "linear", "search", "collide", "world"];
const OUTPUTS: [(Language, &str); 5] = [
    (JavaScript, "source/ropelab_portable.js"),
    (Python, "source/ropelab_portable.py"),
    (Lua, "love/ropelab_portable.lua"),
    (CSharp, "csharp/Ropelab/Portable.cs"),
    (GdScript, "godot/addons/ropelab/portable/ropelab_portable.gd"),
];

/// Each file's name and text.
fn generate() -> [(&'static str, String); 5] {
    let read = |name| fs::read_to_string(Path::new(ROOT).join(format!("src/sim/portable/{name}.rs"))).unwrap();
    let program = Program::parse(&SOURCES.map(read).concat());
    OUTPUTS.map(|(language, name)| (name, classes::write(&program, language)))
}

#[test]
fn portable_sources_are_current() {
    for (name, text) in &generate() {
        let path = Path::new(ROOT).join("runtimes").join(name);
        // By lines, since version control may add carriage returns.
        if !fs::read_to_string(&path).is_ok_and(|found| found.lines().eq(text.lines())) {
            assert!(env::var_os("ROPELAB_GENERATE").is_some(), "runtimes/{name} is stale: run runtimes/generate");
            fs::write(path, text).unwrap();
        }
    }
}

#[test]
fn each_file_is_short_enough_to_read() {
    for (name, text) in generate() {
        let lines = text.lines().count();
        assert!(lines < 1000, "runtimes/{name} has {lines} lines: make the solver simpler");
        let wide = text.lines().find(|line| line.replace('\t', "    ").chars().count() > language::WIDTH);
        assert_eq!(wide, None, "runtimes/{name} has a line that is too long");
    }
}

#[test]
fn rust_that_it_does_not_know_is_refused() {
    let translate = |body: &str| {
        let source = format!("pub struct A {{ pub x: f64 }} impl A {{ fn f(&mut self, n: usize) {{ {body} }} }}");
        let outcome = std::panic::catch_unwind(|| classes::write(&Program::parse(&source), Lua));
        outcome.map_err(|error| *error.downcast::<String>().unwrap())
    };
    assert!(translate("self.x -= 1.0 - self.x;").unwrap().contains("self.x = self.x - (1.0 - self.x)"));
    for (body, cause) in [
        ("self.x = self.x.sin();", "the call of `sin`"),
        ("let half = n / 2;", "division of integers"),
        ("for i in 0..n { continue; }", "this kind of expression"),
        ("let f = || 1.0;", "this kind of expression"),
        ("let (mut a, mut b) = (1.0, 2.0); (a, b) = (b, a);", "reads `a` after"),
        ("let i = self.x as usize;", "this cast"),
        ("let x = 1.0;", "hides a member"),
    ] {
        let message = translate(body).unwrap_err();
        assert!(message.contains(cause) && message.contains("A::f"), "{body}: {message}");
    }
}
