//! What an absent key means in each version, and what saving makes of it.

use ropelab::{Accuracy, Preset, World};

const ROPES: &str = "ropes: [
    (path: [(0, 0), (0, 300)], nodes: 61),
    (path: [(0, 0), (30, 40), (30, 100)]),
    (path: [(0, 0), (0, 100)], nodes: 11, physics: (spring_equilibrium: 7)),
    (path: [(5, 5)], nodes: 3),
]";

fn read(keys: &str) -> Preset {
    Preset::from_ron(&format!("({keys} scene: ({ROPES}))")).unwrap()
}

fn rest_lengths(preset: &Preset) -> Vec<f64> {
    let world = World::new(preset).unwrap();
    world.ropes().map(|rope| rope.links().map(|link| link.rest_length).sum::<f64>().round()).collect()
}

#[test]
fn an_absent_key_means_what_its_version_did_and_saving_spells_that_out() {
    let (by_20, by_path) = ([1200.0, 40.0, 70.0, 40.0], [300.0, 110.0, 70.0, 10.0]);
    for (keys, accuracy, lengths) in [
        ("version: 1,", Accuracy::Fast, by_20),
        ("version: 2,", Accuracy::Fast, by_20),
        ("version: 2, physics: (accuracy: Fine, spring_equilibrium: 1),", Accuracy::Fine, [60.0, 2.0, 70.0, 2.0]),
        ("version: 3,", Accuracy::Fine, by_path),
        ("", Accuracy::Fine, by_path),
        ("physics: (accuracy: Fast, spring_equilibrium: 20),", Accuracy::Fast, by_20),
    ] {
        let preset = read(keys);
        assert_eq!((preset.physics.accuracy, rest_lengths(&preset)), (accuracy, lengths.into()), "{keys}");
        let saved = preset.to_ron();
        assert!(saved.contains("version: 3,") && saved.contains(&format!("accuracy: {accuracy:?},")), "{saved}");
        assert_eq!(ron::from_str(&saved), Ok(preset));
    }
}

#[test]
fn a_variant_keeps_its_ropes_as_long_as_their_paths_unless_it_gives_a_length() {
    let preset = read(
        r#"variants: [
            (name: "Finer", ropes: [(rope: 0, nodes: 7), (rope: 1, physics: (radius: 5)), (rope: 2, physics: ())]),
            (name: "Short", physics: (spring_equilibrium: 1)),
        ],"#,
    );
    for preset in [Preset::from_ron(&preset.to_ron()).unwrap(), preset] {
        assert_eq!(rest_lengths(&preset.variant("Finer").unwrap()), [300.0, 110.0, 100.0, 10.0]);
        assert_eq!(rest_lengths(&preset.variant("Short").unwrap()), [60.0, 2.0, 70.0, 2.0]);
    }
}

#[test]
fn every_built_in_preset_is_fine() {
    for preset in Preset::built_in_names().map(|name| Preset::built_in(name).unwrap()) {
        assert_eq!((preset.version, preset.physics.accuracy), (Preset::VERSION, Accuracy::Fine), "{}", preset.name);
    }
}

#[test]
fn variants_with_too_many_nodes_between_them_are_refused() {
    let with_variants = |count: usize, own: usize, change: &str| {
        let variants: String = (0..count).map(|i| format!("(name: \"{i}\", ropes: [{change}]),")).collect();
        Preset::from_ron(&format!("(scene: (ropes: [(path: [(0, 0), (0, 9)], nodes: {own})]), variants: [{variants}])"))
    };
    for (own, change) in [(250_000, ""), (2, "(rope: 0, nodes: 250000)")] {
        let error = with_variants(100, own, change).unwrap_err().to_string();
        assert!(error.contains("variants: have 25") && error.contains("the limit is 2500000"), "{error}");
        assert!(with_variants(9, own, change).is_ok());
    }
}
