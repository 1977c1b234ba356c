//! Files as people and their editors write them give the same preset as the clean file.

use ropelab::Preset;

use crate::EVERYTHING;

fn clean() -> Preset {
    Preset::from_ron(EVERYTHING).unwrap()
}

#[track_caller]
fn assert_same_with(changes: &[(&str, &str)]) {
    let text = changes.iter().fold(EVERYTHING.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "the file has no {from:?}");
        text.replace(from, to)
    });
    assert_eq!(Preset::from_ron(&text), Ok(clean()));
}

#[test]
fn any_marked_encoding_under_any_file_name() {
    let marked = format!("\u{feff}{EVERYTHING}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let folder = tempfile::tempdir().unwrap();
    for bytes in [marked.as_bytes(), &little, &big] {
        let path = folder.path().join("mein Seil ü 縄.RON");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Preset::load(path), Ok(clean()));
    }
}

#[test]
fn any_line_ends_spacing_and_comments() {
    assert_same_with(&[("\n", "\r\n"), ("    ", "\t")]);
    assert_same_with(&[("\n", "\r"), ("    ", "\u{a0}")]);
    assert_same_with(&[("\\n", "\n"), ("\n", "\r\n")]);
    assert_same_with(&[(",\n", ", // why (\"\n"), (": ", " /* a /* b */ c */ : ")]);
    assert_same_with(&[(", (", ",("), ("(255, 128, 0)", "(255,128,0)")]);
}

#[test]
fn any_spelling_of_a_number() {
    assert_same_with(&[(".0,", ","), (".0)", ")")]);
    assert_same_with(&[("2500.0", "2.5E+3"), ("9000.0", "9_000"), ("0.125", "125e-3"), ("0.4,", ".4,")]);
    assert_same_with(&[("900.0", "+900."), ("substeps: 4", "substeps: 4.0"), ("255", "0xff"), ("64.0", "64f64")]);
}

#[test]
fn keys_in_any_order() {
    assert_same_with(&[("rope: 0, node: 5", "node: 5, rope: 0")]);
}

#[test]
fn struct_names_present_or_not() {
    assert_same_with(&[("Preset(", "(")]);
    assert_same_with(&[("physics: (", "physics: Physics("), ("walls: (", "walls: Walls("), ("(mass", "Weight(mass")]);
    let named = ron::ser::to_string_pretty(&clean(), ron::ser::PrettyConfig::new().struct_names(true)).unwrap();
    assert_eq!(Preset::from_ron(&named), Ok(clean()));
}

#[test]
fn some_present_or_not() {
    assert_same_with(&[
        ("Some(150.0)", "150"),
        ("Some(Chain)", "Chain"),
        ("Some((rope: 0, node: 5))", "(rope: 0, node: 5)"),
    ]);
    assert_same_with(&[("(solver: Classic)", "Some((solver: Some(Classic)))"), ("900.0", "Some(900)")]);
    assert_same_with(&[("tear_distance: None", "tear_distance: Some(None)"), ("[7]", "Some([7])")]);
    assert_eq!(Preset::from_ron("(physics: None, scene: None)"), Ok(Preset::default()));
}

#[test]
fn whatever_stock_ron_writes_with_its_extensions_on() {
    let config = ron::ser::PrettyConfig::new().extensions(ron::extensions::Extensions::all()).escape_strings(false);
    let text = ron::ser::to_string_pretty(&clean(), config).unwrap();
    assert!(text.starts_with("#![enable("));
    assert_eq!(Preset::from_ron(&text), Ok(clean()));
}

#[test]
fn words_in_any_letter_case() {
    assert_same_with(&[("Verlet", "VERLET"), ("Circle", "circle"), ("DropWeights", "dropweights"), ("true", "True")]);
    assert_same_with(&[("Some", "some"), ("None", "NONE"), ("Elastic", "\"elastic\"")]);
}

#[test]
fn every_built_in_preset_loads_by_its_name_and_by_its_title() {
    for name in Preset::built_in_names() {
        let preset = Preset::built_in(name).unwrap_or_else(|| panic!("{name} does not load"));
        assert_eq!(Preset::built_in(&name.to_uppercase().replace('-', "_")).as_ref(), Some(&preset));
        assert_eq!(Preset::built_in(&preset.name), Some(preset));
    }
    assert_eq!(Preset::built_in("Wrecking ball").unwrap().scene.weights[0].mass, 100.0);
    assert_eq!(Preset::built_in("no such rope"), None);
}
