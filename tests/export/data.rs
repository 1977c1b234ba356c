//! `ron` and `json`.

use ropelab::export::{Converted, Export, ExportError, Options, Target};
use ropelab::{Physics, Preset};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{everything, export};

const DATA: [Target; 2] = [Target::Ron, Target::Json];
const CONVERSIONS: [(bool, bool); 3] = [(true, false), (false, true), (true, true)];

fn options(physics_only: bool, metres: bool, y_up: bool) -> Options {
    let mut options = Options::default();
    (options.physics_only, options.metres, options.y_up) = (physics_only, metres, y_up);
    options
}

/// Exports, and reads the file back with the format's stock reader.
fn read_back<T: DeserializeOwned>(preset: &Preset, target: Target, options: &Options) -> Result<T, String> {
    let text = &Export::new(preset, target, options).unwrap().files[0].text;
    match target {
        Target::Ron => ron::from_str(text).map_err(|error| error.to_string()),
        _ => serde_json::from_str(text).map_err(|error| error.to_string()),
    }
}

/// Every number in a value, with the way to it.
fn numbers(value: &Value, place: &str) -> Vec<(String, f64)> {
    match value {
        Value::Number(number) => vec![(place.to_owned(), number.as_f64().unwrap())],
        Value::Array(items) => items.iter().flat_map(|item| numbers(item, place)).collect(),
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, item)| numbers(item, &format!("{place}.{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn the_whole_preset_comes_back_exactly() {
    for target in DATA {
        assert_eq!(read_back(&everything(), target, &Options::default()), Ok(everything()));
    }
}

#[test]
fn physics_only_is_a_preset_without_its_scene() {
    for (target, metres) in [(Target::Ron, false), (Target::Json, false), (Target::Ron, true)] {
        let options = options(true, metres, false);
        let read: Preset = match metres {
            false => read_back(&everything(), target, &options).unwrap(),
            true => read_back::<Converted>(&everything(), target, &options).unwrap().into_preset().unwrap(),
        };
        assert_eq!((read.physics, &read.name), (everything().physics, &everything().name));
        assert_eq!((read.scene, read.take), (Preset::default().scene, None));
    }
}

#[test]
fn converted_data_comes_back_to_within_rounding() {
    let original = numbers(&json!(everything()), "");
    for (target, (metres, y_up)) in DATA.into_iter().flat_map(|target| CONVERSIONS.map(|choice| (target, choice))) {
        let read: Converted = read_back(&everything(), target, &options(false, metres, y_up)).unwrap();
        let read = read.into_preset().unwrap();
        assert_eq!(read.description, everything().description);
        let read = numbers(&json!(read), "");
        assert_eq!(read.len(), original.len());
        for ((place, before), (_, after)) in original.iter().zip(read) {
            // One division and one multiplication, each good to half a unit in the last place.
            assert!((before - after).abs() <= before.abs() * f64::EPSILON, "{place}: {before} came back as {after}");
        }
    }
}

#[test]
fn metres_change_every_length_and_nothing_else() {
    let lengths = "at path velocity size points min max to from radius speed jump left right floor ceiling centre \
                   pull dead_zone amplitude acceleration gravity wind spring_equilibrium tear_distance length \
                   gust_size";
    let converted: Value = read_back(&everything(), Target::Json, &options(false, true, false)).unwrap();
    let converted = &converted["metres_y_down"];
    assert_eq!(converted["scene"]["anchors"][0]["driver"]["Path"]["keys"][1], json!([1.0, [1.0, 0.5]]));
    let pairs = numbers(&json!(everything()), "").into_iter().zip(numbers(converted, ""));
    for ((place, pixels), (_, metres)) in pairs.filter(|((place, _), _)| !place.ends_with("Path.keys")) {
        let is_length = lengths.split(' ').any(|key| place.rsplit('.').next() == Some(key));
        assert_eq!(metres, if is_length { pixels / 80.0 } else { pixels }, "{place}");
    }
}

#[test]
fn with_y_up_things_still_fall_to_the_floor() {
    let converted: Value = read_back(&everything(), Target::Json, &options(false, false, true)).unwrap();
    let converted = &converted["pixels_y_up"];
    assert_eq!(converted["physics"]["gravity"], -981.0);
    assert_eq!(converted["scene"]["walls"]["floor"], -480.0);
    assert_eq!(converted["scene"]["obstacles"][3]["shape"]["Polyline"]["points"][1], json!([0.0, -16.0]));
    assert_eq!(converted["take"]["actions"][0][1]["Point"]["to"], json!([80.0, -8.0]));
}

#[test]
fn converted_data_cannot_be_taken_for_pixels_with_y_down() {
    /// A game's own reader, which ignores the keys that it does not know.
    #[derive(Debug, serde::Deserialize)]
    struct Lenient {
        #[serde(rename = "physics")]
        _physics: Physics,
    }
    for (target, (metres, y_up)) in DATA.into_iter().flat_map(|target| CONVERSIONS.map(|choice| (target, choice))) {
        for options in [options(false, metres, y_up), options(true, metres, y_up)] {
            assert!(read_back::<Preset>(&everything(), target, &options).is_err());
            assert!(read_back::<Lenient>(&everything(), target, &options).is_err());
        }
        assert!(read_back::<Converted>(&everything(), target, &Options::default()).is_err());
    }
}

#[test]
fn options_for_data_are_refused_for_code() {
    for &target in Target::ALL.iter().filter(|target| !target.is_data()) {
        let refused = Export::new(&everything(), target, &options(false, true, false));
        assert!(matches!(refused, Err(ExportError::DataOption(_))), "{target}");
    }
}

#[test]
fn an_invalid_preset_is_refused() {
    let mut preset = Preset::default();
    preset.physics.gravity = f64::NAN;
    let error = Export::new(&preset, Target::Json, &Options::default()).unwrap_err();
    assert!(error.to_string().starts_with("physics.gravity"), "{error}");
}

#[test]
fn code_targets_name_the_take_and_the_picture_that_they_do_not_carry() {
    for &target in Target::ALL.iter().filter(|target| !target.is_data()) {
        let notes = export(&everything(), target).notes.join("\n");
        assert!(notes.contains("take") && notes.contains("c_d.png"), "{target}: {notes}");
        assert_eq!(export(&Preset::default(), target).notes, [""; 0], "{target}");
        let built_in_picture = Preset::built_in("stretched-sprites").unwrap();
        assert!(!export(&built_in_picture, target).notes.concat().contains("not copied"), "{target}");
    }
}

#[test]
fn source_holds_a_driven_head_where_it_starts_and_only_source_takes_a_language() {
    let mut options = Options::default();
    options.language = Some(ropelab::export::Language::Lua);
    let preset = Preset::from_ron("(scene: (ropes: [(path: [(5, 7), (5, 30)], driver: Pointer)]))").unwrap();
    let text = &Export::new(&preset, Target::Source, &options).unwrap().files[0].text;
    assert!(text.contains("rope:pull(1, 5.0, 7.0)"), "{text}");
    assert!(matches!(Export::new(&preset, Target::Love, &options), Err(ExportError::LanguageOption(_))));
}
