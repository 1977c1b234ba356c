//! The `json` target, and the JSON Schema that describes it.

use serde::Serialize;
use serde_json::{Value, json};

use super::convert::Data;
use super::text::{Stem, fill};
use super::{Export, File, Options};
use crate::params::{Kind, Overrides, PARAMS, Param};
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem, options: &Options) -> Export {
    let data = Data::new(preset, stem, options);
    let text = data.marked().map_or_else(|| pretty(&data.body()), |marked| pretty(&marked));
    let path = format!("{}.json", data.name);
    let under = data.convention.map(|key| format!(".{key}")).unwrap_or_default();
    let usage = fill(include_str!("templates/json/usage.js"), &[("FILE", &path), ("UNDER", &under)]);
    let files = vec![File::new(path, text), File::new("ropelab.schema.json", pretty(&schema()))];
    Export { files, usage, notes: data.notes }
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("a preset is plain data") + "\n"
}

/// The template describes the scene. The physics comes from the parameter table.
fn schema() -> Value {
    let template = include_str!("templates/json/ropelab.schema.json");
    let mut schema: Value = serde_json::from_str(template).expect("the template is JSON");
    let definitions = &mut schema["$defs"];
    for param in PARAMS {
        let mut rule = type_of(param);
        let unit = if param.unit.is_empty() { String::new() } else { format!(" In {}.", param.unit) };
        rule["description"] = format!("{}{unit}", param.help).into();
        if matches!(param.kind, Kind::Number | Kind::Count) {
            // A length's range holds only while it is in pixels.
            let is_length = param.unit.starts_with("px") && param.unit != "px/m";
            let in_pixels = &mut definitions["ranges_in_pixels"]["properties"];
            let range = if is_length { &mut in_pixels[param.key] } else { &mut rule };
            range["minimum"] = (*param.valid.start()).into();
            range["maximum"] = (*param.valid.end()).into();
        }
        definitions["physics"]["properties"][param.key] = rule;
        if Overrides::default().get(param.key).is_ok() {
            let shared = format!("#/$defs/physics/properties/{}", param.key);
            definitions["material"]["properties"][param.key] = json!({ "$ref": shared });
        }
    }
    schema
}

fn type_of(param: &Param) -> Value {
    match param.kind {
        Kind::Number => json!({ "type": "number" }),
        Kind::Count => json!({ "type": "integer" }),
        Kind::Limit => json!({ "type": ["number", "null"], "exclusiveMinimum": 0 }),
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Choice(words) => json!({ "enum": words }),
    }
}
