//! Keeps docs/parameters.md equal to the parameter table.

use crate::params::{Kind, Overrides, PARAMS, Param, Physics, Solver, Spec};

const INTRODUCTION: &str = "\
# Parameters

<!-- Generated from src/params/table.rs by `ROPELAB_UPDATE_DOCS=1 cargo test --lib parameters_page`. -->

These are the keys of a preset's `physics`, and of `--set` and `--vary`. Lengths are pixels, and y points down.
`pixels_per_metre` turns pixels into metres wherever newtons or joules appear.

On each node act gravity `m·g`, air friction `−c·(v − wind)`, and each intact link's tension
`k·(length − equilibrium) + damping·(rate of lengthening)`. A weight adds its mass to its node, and an anchor fixes it.

A file with no `spring_equilibrium` takes it from each rope's `path`. Files of [versions 1 and 2](preset-format.md#versions) keep the defaults that they had.
";

fn row(param: &Param) -> String {
    let valid = match param.kind {
        Kind::Number | Kind::Count => format!("{} to {}", param.valid.start(), param.valid.end()),
        Kind::Limit if *param.valid.end() < f64::MAX => format!("`None`, or 0 to {}", param.valid.end()),
        Kind::Limit => "`None`, or above 0".to_owned(),
        Kind::Switch => "`true`, `false`".to_owned(),
        Kind::Choice(words) => format!("`{}`", words.join("`, `")),
    };
    let solvers = match param.solvers {
        [only] => format!(" `{only:?}` only."),
        [first, second] => format!(" `{first:?}` and `{second:?}` only."),
        several if !several.contains(&Solver::Portable) => " Not for `Follow` or `Portable`.".to_owned(),
        several if !several.contains(&Solver::Follow) => " Not for `Follow`.".to_owned(),
        _ => String::new(),
    };
    let (Spec { key, label, unit, help, .. }, default) = (&**param, (param.get)(&Physics::default()));
    format!("| `{key}` | {label} | {unit} | {valid} | `{default}` | {help}{solvers} |\n")
}

fn page() -> String {
    let table = |material: bool| {
        let rows = PARAMS.iter().filter(|param| Overrides::default().get(param.key).is_ok() == material).map(row);
        format!(
            "| Key | In the window | Unit | Valid | Default | Meaning |\n|---|---|---|---|---|---|\n{}",
            rows.collect::<String>()
        )
    };
    let (material, world) = (table(true), table(false));
    format!(
        "{INTRODUCTION}\n## Material\n\nA rope may override these, and [`curves`](strands.md#curves) vary five of them along it.\n\n{material}\n## World\n\nAll ropes share these.\n\n{world}"
    )
}

#[test]
fn the_parameters_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/parameters.md");
    if std::env::var_os("ROPELAB_UPDATE_DOCS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    let current = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == page();
    assert!(current, "docs/parameters.md is out of date; its third line says how to make it again");
}
