//! An early warning, with no Godot, that the simulation has been tuned and its port has not.

use std::fs;
use std::path::Path;

use ropelab::Preset;
use ropelab::export::Target;

/// Each `const NAME … = number` in some Rust or GDScript.
fn constants(source: &str) -> impl Iterator<Item = (&str, f64)> {
    source.lines().filter_map(|line| {
        let (declared, value) = line.split_once("const ")?.1.split_once('=')?;
        Some((declared.split([':', ' ']).next()?, value.trim().trim_end_matches(';').replace('_', "").parse().ok()?))
    })
}

fn source_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn the_godot_solver_has_the_constants_of_the_simulation() {
    let simulation = source_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/sim"));
    let files = crate::export(&Preset::default(), Target::Godot).files;
    let mut shared = 0;
    for file in files.iter().filter(|file| file.path.contains("/solver/")) {
        for (name, value) in constants(&file.text) {
            let twins: Vec<f64> = constants(&simulation).filter(|twin| twin.0 == name).map(|twin| twin.1).collect();
            assert!(twins.is_empty() || twins.contains(&value), "{name} is {value} in {}, not {twins:?}", file.path);
            shared += twins.len();
        }
    }
    assert!(shared > 30, "only {shared} constants were compared");
}
