//! Each bad file is refused with its line and its cause.

use ropelab::Preset;

use crate::EVERYTHING;

/// Breaks the clean file in one place, and expects the error on that line.
#[track_caller]
fn assert_refused(from: &str, to: &str, words: &[&str]) {
    let line = EVERYTHING.lines().position(|line| line.contains(from)).expect("the text to change") + 1;
    for line_end in ["\n", "\r\n"] {
        let error = Preset::from_ron(&EVERYTHING.replacen(from, to, 1).replace('\n', line_end)).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(words.iter().all(|word| error.cause().contains(word)), "{error}");
    }
}

#[track_caller]
fn assert_cause(text: &str, words: &str) {
    let error = Preset::from_ron(text).unwrap_err();
    assert!(error.cause().contains(words), "{error}");
}

#[test]
fn a_polyline_has_from_2_to_100_000_points_and_a_capsule_no_negative_size() {
    let preset = |shape: &str| format!("(scene: (obstacles: [(shape: {shape})]))");
    let line = |count: u32| {
        let points: String = (0..count).map(|x| format!("({x}.25, {}),", x % 7)).collect();
        preset(&format!("Polyline(points: [{points}])"))
    };
    assert_cause(&line(1), "shape.points: has 1 points, but a polyline needs at least 2");
    assert_cause(&line(100_001), "the limit is 100000 points");
    assert_cause(&preset("Capsule(radius: 1, length: -2)"), "shape.length: is -2");
    let longest = Preset::from_ron(&line(100_000)).unwrap();
    assert!(Preset::from_ron(&longest.to_ron()).unwrap() == longest);
}

#[test]
fn bad_syntax() {
    assert_refused("wind: -40.0", "wind = -40.0", &["`:`", "`=`"]);
    assert_refused("wind: -40.0", "wind: −40.0", &["minus sign"]);
    assert_refused("wind: -40.0", "wind: 40px", &["physics.wind", "`40px`", "number"]);
    assert_refused("[7]", "[7)", &["`]`"]);
    assert_refused("\"art/chain link.png\"", "“a.png”", &["straight double quotes"]);
    assert_refused("art/chain", "C:\\Users", &["backslash"]);
    assert_refused("breaks", "/* breaks", &["never closed"]);
    assert_cause("(physics: (\n", "bracket on line 1");
    assert_cause("() ()", "nothing after the preset");
}

#[test]
fn a_decimal_comma_is_named_wherever_it_stands() {
    assert_refused("0.125", "0,125", &["decimal comma", "`0.125`"]);
    assert_refused("Some(150.0)", "Some(150,5)", &["decimal comma", "`150.5`"]);
    assert_refused("(5.0, -5.0)", "(5,5, -5,0)", &["decimal comma", "`5.5`"]);
    assert_refused("2500.0", "2,500.0", &["decimal comma", "`2500`"]);
}

#[test]
fn an_unknown_key_comes_with_the_nearest_known_one() {
    assert_refused("gravity: 900", "gravty: 900", &["`gravty`", "`gravity`"]);
    assert_refused("node_mass: 0.125", "mass: 0.125", &["`node_mass`"]);
    assert_refused("period", "perod", &["scene.anchors[3].driver", "`period`"]);
    assert_refused("follow_lag: 4.0", "gravity: 4.0", &["scene.ropes[0].physics", "belongs to the world"]);
    assert_refused("version: 1", "gravity: 1", &["inside `physics"]);
}

#[test]
fn a_repeated_or_missing_key() {
    assert_refused("wind: -40.0", "radius: 1", &["repeated key `radius`"]);
    assert_refused("mass: 2.0, ", "", &["scene.weights[0]", "`mass`"]);
}

#[test]
fn nan_and_infinity() {
    for value in ["NaN", "inf", "-inf", "1e999", "Infinity"] {
        assert_refused("900.0", value, &["physics.gravity", "finite"]);
        assert_refused("150.0", value, &["physics.tear_distance", "finite"]);
        assert_refused("-55.0", value, &["scene.obstacles[0].at", "finite"]);
    }
}

#[test]
fn a_value_out_of_range_comes_with_the_range() {
    assert_refused("35.0", "101", &["physics.bounce_percent", "from 0 to 100"]);
    assert_refused("node_mass: 0.2", "node_mass: 0", &["scene.ropes[0].physics.node_mass", "0.0001 to 10000"]);
    assert_refused("substeps: 4", "substeps: -1", &["from 1 to 1024"]);
    assert_refused("substeps: 4", "substeps: 1.5", &["whole number"]);
    assert_refused("Verlet", "Euler", &["Implicit, Classic, Verlet, Follow"]);
    assert_refused("rate: 0.2", "rate: -1", &["driver[1].rate"]);
    assert_refused("along: 0.25", "along: 2", &["take.actions[8].along", "from 0 to 1"]);
    assert_refused("128", "256", &["colour", "255"]);
}

#[test]
fn a_holds_that_names_no_node() {
    assert_refused("rope: 0, node: 5", "rope: 0, node: 11", &["scene.weights[0].holds", "nodes 0 to 10"]);
    assert_refused("rope: 2, node: 0", "rope: 3, node: 0", &["scene.player.holds", "ropes 0 to 2"]);
}

#[test]
fn a_newer_version_is_reported_before_its_unknown_keys() {
    assert_refused("version: 1", "glow: true, version: 4", &["version", "update ropelab"]);
}

#[test]
fn empty_files_and_other_files() {
    for empty in ["", " \n", "\u{feff}", "// nothing\n"] {
        assert_cause(empty, "empty");
    }
    for other in ["{\"a\": 1}", "[package]", "Window(width: 3)", "(width: 3)", "(1, 2)", "hello", "# Title", "Preset"] {
        assert_cause(other, "not a preset");
    }
}

#[test]
fn errors_from_disk_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rope.ron");
    let error_for = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        Preset::load(&path).unwrap_err().to_string().replace(path.to_str().unwrap(), "FILE")
    };
    assert_eq!(error_for(b"(\n  name: 5)"), "FILE:2:9: name: is `5`, but must be text in double quotes");
    let advice = "a preset is a text file, so save it as UTF-8";
    assert_eq!(error_for(b"(\nname: \"\xe9\")"), format!("FILE:2:8: this character is not UTF-8; {advice}"));
    assert_eq!(error_for(b"\x89PNG\r\n\x1a\n\0\0"), format!("FILE:1:1: this character is not UTF-8; {advice}"));
    assert!(error_for(b"(\0)\0").contains("save the file as UTF-8"), "UTF-16 with no byte-order mark");
    assert!(error_for(b"\xff\xfe\0\0(\0\0\0)\0\0\0").contains("save the file as UTF-8"), "UTF-32");
    assert_eq!(error_for(b"\xff\xfe(\0)"), format!("FILE:1:2: this character is not UTF-16LE; {advice}"));
    let missing = Preset::load(folder.path().join("none.ron")).unwrap_err();
    assert_eq!(missing.io_kind(), Some(std::io::ErrorKind::NotFound));
    assert!(Preset::load(folder.path()).is_err());
}

#[test]
fn each_limit_is_reached_but_not_passed() {
    let padded = |bytes: usize| format!("(){}", " ".repeat(bytes - 2));
    let nodes = |count: usize| format!("(scene: (ropes: [(path: [(0, 0)]), (path: [(0, 0)], nodes: {})]))", count - 1);
    let obstacles = |count: usize| format!("(scene: (obstacles: [{}]))", "(shape: Circle(radius: 1)),".repeat(count));
    let nested = |depth: usize| format!("(version: {}1{})", "Some(".repeat(depth - 1), ")".repeat(depth - 1));
    let cases = [
        (padded as fn(usize) -> String, 16 << 20, "limit is 16 MiB"),
        (nodes, 250_000, "limit is 250000 nodes"),
        (obstacles, 10_000, "limit is 10000 obstacles"),
        (nested, 64, "limit is 64 levels"),
    ];
    for (text, limit, name) in cases {
        assert!(Preset::from_ron(&text(limit)).is_ok(), "{name}");
        assert_cause(&text(limit + 1), name);
    }
    assert_cause(&"(".repeat(1 << 20), "limit is 64 levels");
}

#[test]
fn terminal_colour_codes_are_named_wherever_they_stand() {
    for text in ["\u{1b}[32m()", "(\u{1b}[32mname: \"\")"] {
        assert!(Preset::from_ron(text).unwrap_err().cause().contains("control character"), "{text}");
    }
}
