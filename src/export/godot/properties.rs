//! The parameter table as the exported properties of a rope node.

use crate::params::{Kind, PARAMS, Param, Physics, Scale, Solver, Value};

const LINE_WIDTH: usize = 120;

/// The parameters that the add-on has.
fn carried() -> impl Iterator<Item = &'static Param> {
    let is_read =
        |param: &Param| [Solver::Implicit, Solver::Classic].iter().any(|solver| param.solvers.contains(solver));
    PARAMS.iter().filter(move |param| is_read(param) && param.key != "self_collision")
}

/// A value as a scene file holds it. A limit that is off is 0, and a choice is its place in the list.
fn stored(param: &Param, physics: &Physics) -> String {
    match (param.kind, (param.get)(physics)) {
        (_, Value::Word("Verlet" | "Follow")) => "0".into(),
        (Kind::Choice(words), Value::Word(word)) => {
            words.iter().take_while(|&&other| other != word).count().to_string()
        }
        (Kind::Number | Kind::Limit, value) => format!("{:?}", value.number().unwrap_or(0.0)),
        (_, value) => value.to_string(),
    }
}

/// The lines of a scene file that give a rope this tuning.
pub(super) fn settings(physics: &Physics) -> impl Iterator<Item = String> {
    carried().map(|param| format!("{} = {}", param.key, stored(param, physics)))
}

/// The GDScript that declares every property.
pub(super) fn declarations() -> String {
    carried().map(declaration).collect()
}

fn declaration(param: &Param) -> String {
    let (key, (least, most)) = (param.key, param.valid.clone().into_inner());
    let (default, defaults) = (stored(param, &Physics::default()), Physics::default());
    let admitted = format!("_admit(value, {key}, {least:?}, {most:?})");
    let range = |step: f64| {
        let suffix = if param.unit.is_empty() { String::new() } else { format!(", \"suffix:{}\"", param.unit) };
        let exponential = if param.scale == Scale::Log { ", \"exp\"" } else { "" };
        let (most, open) =
            if param.kind == Kind::Limit { (*param.slider.end(), ", \"or_greater\"") } else { (most, "") };
        format!("@export_range({least:?}, {most:?}, {step:?}{open}{exponential}{suffix})")
    };
    let (annotation, typed, setter, remark) = match param.kind {
        Kind::Choice(_) => {
            let name = key[..1].to_ascii_uppercase() + &key[1..];
            let word = (param.get)(&defaults).to_string().to_ascii_uppercase();
            ("@export".into(), format!("{name} = {name}.{word}"), format!("_admit_choice(value, {key}) as {name}"), "")
        }
        Kind::Count => (range(1.0), format!("int = {default}"), format!("int({admitted})"), ""),
        Kind::Limit => {
            (range(1e-4), format!("float = {default}"), format!("_admit(value, {key}, 0.0, INF)"), " 0 is off.")
        }
        _ => (range(1e-4), format!("float = {default}"), admitted, ""),
    };
    let help = if key == "solver" {
        "Implicit holds at any setting. Classic is the textbook spring chain."
    } else {
        param.help
    };
    let comment: String =
        format!("{help}{remark}").split_inclusive(". ").map(|line| format!("## {}\n", line.trim())).collect();
    let line = format!("{annotation} var {key}: {typed}:");
    let line = if line.chars().count() > LINE_WIDTH { line.replacen(" var ", "\nvar ", 1) } else { line };
    format!("{comment}{line}\n\tset(value):\n\t\t{key} = {setter}\n")
}
