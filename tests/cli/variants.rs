//! `--variant`, `--all-variants` and `compare FILE`.

use ropelab::Preset;

use crate::{Folder, SPRING};

fn folder() -> Folder {
    let folder = Folder::new();
    let variants =
        r#"(variants: [(name: "Soft", physics: (stiffness: 10)), (name: "soft!", physics: (gravity: 162))], "#;
    folder.write("three.ron", &SPRING.replacen('(', variants, 1));
    folder
}

#[test]
fn a_variant_runs_as_its_values_would_alone_and_in_compare() {
    let folder = folder();
    let hash = |arguments: &str| folder.run(0, &format!("run {arguments} --seconds 1 --json")).json()["hash"].clone();
    let expected = ["", "--set stiffness=10", "--set gravity=162"].map(|set| hash(&format!("spring.ron {set}")));
    assert_eq!(["Preset", "Soft", "soft!"].map(|name| hash(&format!("three.ron --variant {name}"))), expected);
    assert_eq!(hash("three.ron --variant Soft --set stiffness=40"), expected[0]);

    let runs = folder.run(0, "compare three.ron --seconds 1 --json").json();
    assert_eq!(Vec::from_iter(runs.as_array().unwrap().iter().map(|run| run["hash"].clone())), expected);
    assert_eq!(runs[1]["name"], "Soft");
    let table = folder.run(0, "compare three.ron --seconds 1").out;
    assert!(table.lines().next().unwrap().split_whitespace().eq(["Preset", "Soft", "soft!"]), "{table}");
    for files in ["three.ron", "spring.ron three.ron"] {
        let runs = folder.run(0, &format!("compare {files} --variant soft! --seconds 1 --json")).json();
        assert_eq!([&runs[0]["hash"], &runs[1]["hash"]], [&expected[0], &expected[2]]);
    }
    folder.run(2, "run three.ron --variant Hard").says("three.ron").says("\"Soft\"");
}

#[test]
fn check_warns_of_a_variant() {
    let folder = Folder::new();
    folder.write("wild.ron", r#"(variants: [(name: "Wild", physics: (solver: Classic))])"#);
    folder.run(0, "check wild.ron").says("variant \"Wild\": Classic is unstable");
}

#[test]
fn export_writes_one_variant_or_each_to_a_file_of_its_own() {
    let folder = folder();
    let whole = Preset::load(folder.path("three.ron")).unwrap();
    folder.run(0, "export three.ron --to ron --variant Soft --out one");
    assert_eq!(Preset::load(folder.path("one/three-soft.ron")), Ok(whole.variant("Soft").unwrap()));
    folder.run(0, "export three.ron --to ron --all-variants --out all");
    for (file, name) in [("three", "Preset"), ("three-soft", "Soft"), ("three-soft-2", "soft!")] {
        assert_eq!(Preset::load(folder.path(&format!("all/{file}.ron"))), Ok(whole.variant(name).unwrap()));
    }
    let written = folder.run(0, "export three.ron --to c --all-variants --out c").out;
    assert_eq!((written.matches("_preset.h").count(), written.matches("ropelab.h").count()), (3, 1));
    folder.run(0, "export three.ron --to godot --out godot").says("To use a variant");

    folder.run(0, "export three.ron --to json --metres --y-up --out .");
    let data: serde_json::Value = folder.read("three.metres_y_up.json").parse().unwrap();
    assert_eq!(data["metres_y_up"]["variants"][1]["physics"]["gravity"], -1.62);
}

#[test]
fn tuning_a_variant_in_place_changes_only_that_variant() {
    let folder = folder();
    let mut before = Preset::load(folder.path("three.ron")).unwrap();
    folder.run(0, "tune three.ron --variant Soft --vary stiffness=1:1e3 --target period=1.5 --out three.ron");
    let after = Preset::load(folder.path("three.ron")).unwrap();
    let stiffness = after.variants[0].physics.stiffness.unwrap();
    assert!((std::f64::consts::TAU / stiffness.sqrt() - 1.5).abs() < 0.03, "{stiffness}");
    before.variants[0].physics.stiffness = Some(stiffness);
    assert_eq!(after, before);
}

#[test]
fn tuning_a_length_in_place_leaves_every_other_tuning_as_it_was() {
    let names = ["Preset", "Soft", "soft!"];
    for (tuned, flag) in [("Preset", ""), ("Preset", "--variant Preset"), ("Soft", "--variant Soft")] {
        let folder = folder();
        let tunings = || names.map(|name| Preset::load(folder.path("three.ron")).unwrap().variant(name).unwrap());
        let before = tunings();
        let search = "--vary ropes.0.length=50:100 --target max_tension=17 --json --out three.ron";
        let answer = folder.run(0, &format!("tune three.ron {flag} {search}")).json();
        for ((name, before), after) in names.iter().zip(before).zip(tunings()) {
            assert_eq!(before == after, *name != tuned, "{name}, after tuning {tuned}");
        }
        let run = folder.run(0, &format!("run three.ron --variant {tuned} --json")).json();
        assert_eq!(run["max_tension"], answer["metrics"]["max_tension"]);
    }
}
