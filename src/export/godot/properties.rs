//! Values as Godot's scene and resource files hold them.

use crate::params::{Curves, Kind, PARAMS, Param, Physics, Value};
use crate::scene::Preset;

/// A limit that is off is 0, and a choice is its place in the list.
pub fn stored(param: &Param, physics: &Physics) -> String {
    match (param.kind, (param.get)(physics)) {
        (Kind::Choice(words), Value::Word(word)) => {
            words.iter().take_while(|&&other| other != word).count().to_string()
        }
        (Kind::Limit, Value::Number(limit)) => format!("{:?}", limit.max(Param::LEAST_LIMIT)),
        (Kind::Number | Kind::Limit, value) => format!("{:?}", value.number().unwrap_or(0.0)),
        (_, value) => value.to_string(),
    }
}

/// The name and the value of each curve's property.
fn curves(physics: &Physics) -> impl Iterator<Item = (String, String)> {
    Curves::KEYS.into_iter().zip(physics.curves.all()).map(|(key, curve)| {
        let points = list(curve.points().iter().map(|(along, factor)| format!("{along:?}, {factor:?}")));
        (format!("{key}_curve"), format!("PackedVector2Array({points})"))
    })
}

pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Godot reads any letter between quotes as it is, but cannot hold a zero in a string.
pub(super) fn quoted(text: &str) -> String {
    let escapes = [('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n"), ('\r', "\\r"), ('\0', "\u{fffd}")];
    format!("\"{}\"", escapes.iter().fold(text.to_owned(), |text, (letter, escape)| text.replace(*letter, escape)))
}

/// The file of a `RopelabTuning`.
pub(super) fn resource(preset: &Preset, needs_extension: &[String]) -> String {
    let keys = PARAMS.iter().map(|param| (param.key.to_owned(), stored(param, &preset.physics)));
    let keys: String = keys.chain(curves(&preset.physics)).map(|(key, value)| format!("{key} = {value}\n")).collect();
    let overrides = preset.scene.ropes.iter().map(|rope| {
        let physics = preset.physics.with(&rope.physics);
        let own = PARAMS.iter().filter(|param| param.is_overridden(&rope.physics));
        let own = own.map(|param| (param.key.to_owned(), stored(param, &physics)));
        let own = own.chain(curves(&physics).filter(|_| rope.physics.curves.is_some()));
        format!("{{{}}}", list(own.map(|(key, value)| format!("\"{key}\": {value}"))))
    });
    format!(
        r#"[gd_resource type="Resource" script_class="RopelabTuning" format=3]

[ext_resource type="Script" path="addons/ropelab/tuning.gd" id="tuning"]

[resource]
script = ExtResource("tuning")
{keys}rope_overrides = [{}]
needs_extension = PackedStringArray({})
preset = {}
"#,
        list(overrides),
        list(needs_extension.iter().map(|sentence| quoted(sentence))),
        quoted(&preset.without_variants().to_ron()),
    )
}
