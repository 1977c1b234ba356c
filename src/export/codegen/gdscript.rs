//! The parameter table as the exported properties of Godot's rope node and tuning resource.

use crate::export::godot::properties::stored;
use crate::params::{Curve, Curves, Kind, PARAMS, Param, Physics, Scale};

const LINE_WIDTH: usize = 120;
const START: &str = "#region Generated from the parameter table by runtimes/generate; do not edit.";
const END: &str = "#endregion";

/// `tuning_2d.gd`, with its generated regions written afresh.
pub fn tuning() -> String {
    let script = include_str!("../../../runtimes/godot/addons/ropelab/tuning_2d.gd");
    let properties = properties().map(|(key, declaration)| format!("{declaration}\t\t_report(&\"{key}\")\n"));
    filled(script, [enums(), properties.collect()])
}

/// The same for `tuning.gd`.
pub fn resource() -> String {
    let script = include_str!("../../../runtimes/godot/addons/ropelab/tuning.gd");
    let keys: String = properties().map(|(key, _)| format!("\t\"{key}\",\n")).collect();
    let limits =
        format!("const MAX_CURVE_POINTS := {}\nconst MAX_CURVE_FACTOR := {:?}\n", Curve::MAX_POINTS, Curve::MAX_FACTOR);
    let properties = properties().map(|(_, declaration)| declaration + "\t\temit_changed()\n").collect();
    filled(script, [format!("{}\n{limits}const KEYS: Array[String] = [\n{keys}]\n", enums()), properties])
}

/// The name and the declaration of each property: the keys, and then the curves.
fn properties() -> impl Iterator<Item = (String, String)> {
    let curves = Curves::KEYS.into_iter().zip(Curves::MIN_FACTORS).map(|(key, least)| {
        let name = format!("{key}_curve");
        let comment =
            format!("## Multiplies [member {key}]. In each point, x is a share of the length and y the factor there.");
        let setter = format!("{name} = _admit_curve(value, {name}, {least:?})");
        let declaration =
            format!("{comment}\n@export var {name} := PackedVector2Array():\n\tset(value):\n\t\t{setter}\n");
        (name, declaration)
    });
    PARAMS.iter().map(|param| (param.key.to_owned(), declaration(param))).chain(curves)
}

fn filled(script: &str, regions: [String; 2]) -> String {
    let mut pieces = script.split(START);
    let before = pieces.next().unwrap_or_default().to_owned();
    pieces.zip(regions).fold(before, |text, (piece, region)| {
        let (_, after) = piece.split_once(END).expect("a generated region ends");
        format!("{text}{START}\n{region}{END}{after}")
    })
}

fn enum_name(key: &str) -> String {
    key[..1].to_ascii_uppercase() + &key[1..]
}

fn enums() -> String {
    let declared = PARAMS.iter().filter_map(|param| {
        let Kind::Choice(words) = param.kind else { return None };
        Some(format!("enum {} {{ {} }}\n", enum_name(param.key), words.join(", ").to_ascii_uppercase()))
    });
    declared.collect()
}

fn declaration(param: &Param) -> String {
    let (key, (least, most)) = (param.key, param.valid.clone().into_inner());
    let (default, defaults) = (stored(param, &Physics::default()), Physics::default());
    let admitted = format!("_admit(value, {key}, {least:?}, {most:?})");
    let range = |step: f64| {
        let suffix = if param.unit.is_empty() { String::new() } else { format!(", \"suffix:{}\"", param.unit) };
        let exponential = if param.scale == Scale::Log { ", \"exp\"" } else { "" };
        let (most, open) = if most == f64::MAX { (*param.slider.end(), ", \"or_greater\"") } else { (most, "") };
        format!("@export_range({least:?}, {most:?}, {step:?}{open}{exponential}{suffix})")
    };
    let (annotation, typed, setter, remark) = match param.kind {
        Kind::Choice(_) => {
            let name = enum_name(key);
            let word = (param.get)(&defaults).to_string().to_ascii_uppercase();
            ("@export".into(), format!("{name} = {name}.{word}"), format!("_admit_choice(value, {key}) as {name}"), "")
        }
        Kind::Switch => ("@export".into(), format!("bool = {default}"), format!("_admit_choice(value, {key})"), ""),
        Kind::Count => (range(1.0), format!("int = {default}"), format!("int({admitted})"), ""),
        Kind::Limit => {
            let setter = if most < f64::MAX { admitted } else { format!("_admit(value, {key}, 0.0, INF)") };
            (range(1e-4), format!("float = {default}"), setter, " 0 is off.")
        }
        _ => (range(1e-4), format!("float = {default}"), admitted, ""),
    };
    let comment: String = format!("{}{remark}", param.help).split_inclusive(". ").map(comment_lines).collect();
    let line = format!("{annotation} var {key}: {typed}:");
    let line = if line.chars().count() > LINE_WIDTH { line.replacen(" var ", "\nvar ", 1) } else { line };
    format!("{comment}{line}\n\tset(value):\n\t\t{key} = {setter}\n")
}

/// A sentence as a doc comment. If it is too long for one line, it is broken at the last comma that fits.
fn comment_lines(sentence: &str) -> String {
    let sentence = sentence.trim();
    let fits = |length: usize| "## ".len() + length <= LINE_WIDTH;
    let comma = sentence.rmatch_indices(", ").map(|(at, _)| at + 1).find(|&end| fits(end) && !fits(sentence.len()));
    match comma.map(|end| sentence.split_at(end)) {
        Some((first, rest)) => format!("## {first}\n{}", comment_lines(rest)),
        None => format!("## {sentence}\n"),
    }
}
