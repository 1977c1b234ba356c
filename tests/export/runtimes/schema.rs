//! The JSON Schema, in a real validator.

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
    game.run(&format!("{VALIDATE} $(ls *.json | grep -v schema)"));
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
    for (number, (place, value)) in faults.iter().enumerate() {
        let mut preset = json!(everything());
        *preset.pointer_mut(place).unwrap() = value.clone();
        game.write(&format!("fault{number}.json"), &preset.to_string());
    }
    let report: Value = serde_json::from_str(&game.run(&format!("! {VALIDATE} -o json fault*.json"))).unwrap();
    for (number, (place, _)) in faults.iter().enumerate() {
        let is_this_one = |error: &Value| error["filename"] == format!("fault{number}.json");
        assert!(report["errors"].as_array().unwrap().iter().any(is_this_one), "a fault at {place} was accepted");
    }
}
