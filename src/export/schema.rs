//! The JSON Schema of the `json` target.
//!
//! The scene's part is derived from its types, whose fields name their ranges from `scene::limits`.
//! The physics comes from the parameter table.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::convert::CONVENTIONS;
use crate::math::Vec2;
use crate::params::{Curve, Curves, Kind, Overrides, PARAMS, Param, Physics, PhysicsChanges};
use crate::scene::Preset;
use crate::scene::limits::ANY;
use crate::scene::limits::schema::{IN_PIXELS, length, lengths, number};

/// The schema of a preset in every form that can be exported.
pub(super) fn schema() -> Value {
    let preset = |metres| json!({ "$ref": reference("Preset", metres) });
    let converted: Map<_, _> = CONVENTIONS.iter().map(|&(key, metres, _)| (key.to_owned(), preset(metres))).collect();
    let mut all = definitions(false);
    let in_metres = "The same definitions for data in metres, where a length's range is not known. \
                     Read m for px in every unit but that of pixels_per_metre.";
    all.insert("in_metres".into(), json!({ "description": in_metres, "$defs": definitions(true) }));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("ropelab preset, format version {}", Preset::VERSION),
        "oneOf": [
            {
                "description": "A preset in pixels, seconds and kilograms, with y down.",
                "$ref": reference("Preset", false),
            },
            {
                "description": "A converted preset, under the one key that names its convention.",
                "type": "object",
                "additionalProperties": false,
                "properties": converted,
                "minProperties": 1,
                "maxProperties": 1,
            },
        ],
        "$defs": all,
    })
}

/// A definition for each type in a preset.
fn definitions(metres: bool) -> Map<String, Value> {
    let tidy = RecursiveTransform(move |schema: &mut Schema| tidy(schema, metres));
    let mut generator = SchemaSettings::draft2020_12().with_transform(tidy).into_generator();
    generator.subschema_for::<Preset>();
    generator.take_definitions(true).into_iter().map(|(name, schema)| (definition_name(&name), schema)).collect()
}

/// What the schema calls a Rust type.
fn definition_name(type_name: &str) -> String {
    if type_name == "NodeRef" { "node".into() } else { type_name.to_ascii_lowercase() }
}

fn reference(type_name: &str, metres: bool) -> String {
    format!("#/$defs/{}{}", if metres { "in_metres/$defs/" } else { "" }, definition_name(type_name))
}

/// Fits one derived subschema to the unit of length, and drops what only suits Rust.
fn tidy(schema: &mut Schema, metres: bool) {
    let Some(keywords) = schema.as_object_mut() else { return };
    if keywords.shift_remove(IN_PIXELS).is_some() && metres {
        keywords.shift_remove("maximum");
        if keywords.shift_remove("minimum").is_some_and(|least| least.as_f64() >= Some(0.0)) {
            keywords.insert("minimum".into(), 0.into());
        }
    }
    // A format names a Rust number type, and a default is in pixels with y down whatever the convention.
    keywords.retain(|keyword, _| keyword != "format" && keyword != "default");
    if let Some(Value::String(target)) = keywords.get_mut("$ref") {
        *target = reference(target.trim_start_matches("#/$defs/"), metres);
    }
    // A doc comment's first paragraph says what the thing is. The rest may be Rust.
    if let Some(Value::String(text)) = keywords.get_mut("description") {
        *text = text.lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    }
}

impl JsonSchema for Vec2 {
    fn schema_name() -> Cow<'static, str> {
        "vector".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let mut schema = json_schema!({ "description": "[x, y]", "type": "array", "minItems": 2, "maxItems": 2 });
        lengths(ANY)(&mut schema);
        schema
    }
}

impl JsonSchema for Physics {
    fn schema_name() -> Cow<'static, str> {
        "physics".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let keys = PARAMS.iter().map(|param| (param.key, parameter(param))).chain([("curves", curves())]);
        object("How ropes behave. Gravity is the acceleration along +y.", keys)
    }
}

impl JsonSchema for Overrides {
    fn schema_name() -> Cow<'static, str> {
        "material".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let keys = Physics::keys().filter(|key| Self::default().get(key).is_ok()).chain(["curves"]);
        object("The keys in which one rope differs from the rest.", keys.map(|key| (key, shared(key))))
    }
}

impl JsonSchema for PhysicsChanges {
    fn schema_name() -> Cow<'static, str> {
        "changes".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let keys = Physics::keys().chain(["curves"]);
        object("The keys in which a variant differs from its preset.", keys.map(|key| (key, shared(key))))
    }
}

/// Refers to a key of the preset's own `physics`.
fn shared(key: &str) -> Schema {
    json_schema!({ "$ref": format!("#/$defs/physics/properties/{key}") })
}

fn object(description: &str, keys: impl Iterator<Item = (&'static str, Schema)>) -> Schema {
    let keys: Map<_, _> = keys.map(|(key, schema)| (key.to_owned(), schema.into())).collect();
    json_schema!({ "description": description, "type": "object", "additionalProperties": false, "properties": keys })
}

fn curves() -> Schema {
    let curve = |min_factor: f64| {
        let between = |min: f64, max: f64| json!({ "type": "number", "minimum": min, "maximum": max });
        let parts = [between(0.0, 1.0), between(min_factor, Curve::MAX_FACTOR)];
        let point = json!({ "type": "array", "prefixItems": parts, "minItems": 2, "maxItems": 2 });
        json_schema!({ "type": "array", "items": point, "maxItems": Curve::MAX_POINTS })
    };
    let keys = Curves::KEYS.into_iter().zip(Curves::MIN_FACTORS.map(curve));
    object("Factors on material keys, as points [along, factor] from the first node to the last.", keys)
}

fn parameter(param: &Param) -> Schema {
    let mut schema = match param.kind {
        Kind::Number => json_schema!({ "type": "number" }),
        Kind::Count => json_schema!({ "type": "integer" }),
        Kind::Limit if *param.valid.end() < f64::MAX => {
            json_schema!({ "type": ["number", "null"], "minimum": 0, "maximum": param.valid.end() })
        }
        Kind::Limit => json_schema!({ "type": ["number", "null"], "exclusiveMinimum": 0 }),
        Kind::Switch => json_schema!({ "type": "boolean" }),
        Kind::Choice(words) => json_schema!({ "enum": words }),
    };
    let unit = if param.unit.is_empty() { String::new() } else { format!(" In {}.", param.unit) };
    schema.insert("description".into(), format!("{}{unit}", param.help).into());
    match param.kind {
        Kind::Number if param.is_length() => length(param.valid.clone())(&mut schema),
        Kind::Number | Kind::Count => number(param.valid.clone())(&mut schema),
        _ => {}
    }
    schema
}
