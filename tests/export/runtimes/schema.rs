//! The JSON Schema, in a real validator.

use std::collections::BTreeSet;

use ropelab::Preset;
use ropelab::export::{Export, Options, Overwrite, Target};
use serde_json::{Value, json};

use super::{Game, presets};
use crate::everything;

const VALIDATE: &str = "check-jsonschema --schemafile ropelab.schema.json";

#[test]
#[ignore = "needs check-jsonschema"]
fn the_schema_accepts_every_preset_in_every_form() {
    let game = Game::new();
    for (preset, form) in presets().iter().flat_map(|preset| (0..8).map(move |form| (preset, form))) {
        let mut options = Options::default();
        [options.physics_only, options.metres, options.y_up] = [1, 2, 4].map(|bit| form & bit != 0);
        Export::new(preset, Target::Json, &options).unwrap().write(game.path(""), Overwrite::OwnFiles).unwrap();
    }
    game.run("check-jsonschema --check-metaschema ropelab.schema.json");
    game.run(&format!("{VALIDATE} $(ls *.json | grep -v -e schema -e roots)"));
}

#[test]
#[ignore = "needs check-jsonschema"]
fn the_schema_refuses_what_is_not_a_preset() {
    let game = Game::new();
    game.export(&everything(), Target::Json, "");
    let faults = [
        ("/physics/node_mass", json!(0)),
        ("/physics/gravity", json!(1e6)),
        ("/physics/substeps", json!(1.5)),
        ("/physics/tear_distance", json!(0)),
        ("/physics/solver", json!("Euler")),
        ("/physics", json!({ "gravty": 1 })),
        ("/scene/ropes/1/physics", json!({ "gravity": 1 })),
        ("/scene/ropes/0/path/0", json!([1, 2, 3])),
        ("/scene/anchors/0/driver", json!({ "Path": {} })),
        ("/take/actions/0/1", json!("Jump")),
        ("", json!({ "metres_y_up": {}, "physics": {} })),
    ];
    let refused = refusals(&game, &faults.each_ref().map(|(place, value)| with(place, value.clone())));
    for ((place, _), refused) in faults.iter().zip(refused) {
        assert!(refused, "a fault at {place} was accepted");
    }
}

/// The preset that has everything, with one value replaced.
fn with(place: &str, value: Value) -> Value {
    let mut preset = json!(everything());
    *preset.pointer_mut(place).unwrap() = value;
    preset
}

/// Whether the validator refuses each document. It must refuse at least one.
fn refusals(game: &Game, documents: &[Value]) -> Vec<bool> {
    let name = |number| format!("case{number}.json");
    documents.iter().enumerate().for_each(|(number, document)| game.write(&name(number), &document.to_string()));
    let report: Value = serde_json::from_str(&game.run(&format!("! {VALIDATE} -o json case*.json"))).unwrap();
    let errors = report["errors"].as_array().unwrap();
    (0..documents.len()).map(|number| errors.iter().any(|error| error["filename"] == name(number))).collect()
}

/// The JSON pointer of every real number in a value.
fn real_numbers(value: &Value, place: &str) -> Vec<String> {
    let below = |key: &str, item| real_numbers(item, &format!("{place}/{key}"));
    match value {
        Value::Number(number) if number.is_f64() => vec![place.to_owned()],
        Value::Array(items) => items.iter().enumerate().flat_map(|(i, item)| below(&i.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().flat_map(|(key, item)| below(key, item)).collect(),
        _ => Vec::new(),
    }
}

/// For each number in a preset, finds the ends of its range from `Preset::validate`'s own message. The schema must
/// accept each end and refuse the next number beyond it. This fails for a new field that is given no range.
#[test]
#[ignore = "needs check-jsonschema"]
fn the_schema_has_the_ranges_that_validation_has() {
    let game = Game::new();
    game.export(&everything(), Target::Json, "");
    let (mut cases, mut fields) = (Vec::new(), BTreeSet::new());
    for place in real_numbers(&json!(everything()), "") {
        // The items of a list share one range, so one of them will do.
        if !fields.insert(place.replace(|letter: char| letter.is_ascii_digit(), "")) {
            continue;
        }
        let preset: Preset = serde_json::from_value(with(&place, json!(-1e300))).unwrap();
        let cause = preset.validate().expect_err(&place).cause;
        // A tear limit has no upper end.
        let Some((_, range)) = cause.split_once("must be from ") else { continue };
        let ends: Vec<f64> = range.split(' ').filter_map(|word| word.parse().ok()).collect();
        let values = [(ends[0].next_down(), true), (ends[0], false), (ends[1], false), (ends[1].next_up(), true)];
        cases.extend(values.map(|(value, is_outside)| (place.clone(), value, is_outside)));
    }
    assert!(cases.len() > 4 * 60, "only {} values were tried", cases.len());
    let documents: Vec<Value> = cases.iter().map(|(place, value, _)| with(place, json!(value))).collect();
    let wrong =
        cases.iter().zip(refusals(&game, &documents)).filter(|((.., is_outside), refused)| is_outside != refused);
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
#[ignore = "needs check-jsonschema"]
fn in_metres_only_the_ranges_of_lengths_are_lifted() {
    let game = Game::new();
    game.export(&everything(), Target::Json, "");
    let documents = [
        json!({ "metres_y_up": with("/scene/player/size/0", json!(1e-5)) }),
        json!({ "pixels_y_up": with("/scene/player/size/0", json!(1e-5)) }),
        json!({ "metres_y_up": with("/scene/player/size/0", json!(-1.0)) }),
        json!({ "metres_y_up": with("/scene/player/mass", json!(1e-5)) }),
    ];
    assert_eq!(refusals(&game, &documents), [false, true, true, true]);
}
