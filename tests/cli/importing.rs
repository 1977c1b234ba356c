//! `import`, and `tune` against a recording or a variant.

use std::fmt::Write;

use ropelab::Preset;

use crate::Folder;

/// A floor in a group, and a background.
pub const CAVE: &str = r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"/>
<layer name="Background" width="2" height="1" offsety="900"><data encoding="csv">1,1</data></layer>
<group name="Walls" offsety="600"><layer name="Floor" width="3" height="1"><data encoding="csv">1,1,1</data></layer></group>
</map>"#;

/// A stiff pendulum of three links, let go from one side. The true one has other `gravity` and `air_friction`.
const SWING: &str = "(physics: (node_mass: 0.2, stiffness: 1e5, spring_damping: 100, accuracy: Fast), scene: (
    ropes: [(path: [(0, 0), (90, 120)], nodes: 4)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]),
    variants: [(name: \"True\", physics: (gravity: 2300, air_friction: 0.07))])";

#[test]
fn a_level_is_added_and_then_replaced_and_nothing_else_changes() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("ropes")).unwrap();
    folder.write("cave.tmx", CAVE);
    let own = "scene: (backdrop: (path: \"sky.png\"), obstacles: [(shape: Circle(radius: 5), at: (90, 0), preview_only: true)],";
    folder.write("spring.ron", &crate::SPRING.replace("scene: (", own));
    let before = folder.contents();
    folder.run(0, "import cave.tmx --into spring.ron --out ropes/a.ron").says(r#"1 obstacle from ["Walls/Floor"]"#);
    let scene = || Preset::load(folder.path("ropes/a.ron")).unwrap().scene;
    let places = || Vec::from_iter(scene().obstacles.iter().map(|it| (it.at.x, it.at.y, it.preview_only)));
    assert_eq!(places(), [(90.0, 0.0, true), (24.0, 608.0, true)]);
    assert_eq!([scene().level.unwrap().path, scene().backdrop.unwrap().path], ["../cave.tmx", "../sky.png"]);

    let again = "import cave.tmx --into ropes/a.ron --out ropes/a.ron";
    folder.run(0, &format!("{again} --layer background --at -10,0 --scale 2"));
    folder.run(0, again);
    assert_eq!((places(), scene().grid), (vec![(90.0, 0.0, true), (22.0, 1816.0, true)], Some(32.0)));
    assert!(folder.read("ropes/a.ron").starts_with("// my spring"));

    folder.run(2, &format!("{again} --layer Roof")).says(r#"those that do are ["Background", "Walls/Floor"]"#);
    folder.run(2, "import cave.tmx --into spring.ron --out cave.tmx").says("would overwrite cave.tmx");
    assert!(before.iter().all(|(path, bytes)| folder.contents()[path] == *bytes));
}

/// The watched node's true path, as a tracker would give it: with noise of 1 px each way, and some samples missing.
fn noisy_trace(folder: &Folder, seed: u64, row: impl Fn(usize, f64, f64, f64) -> String) -> String {
    folder.write("swing.ron", SWING);
    let (trace, mut random) =
        (folder.run(0, "run swing.ron --variant True --seconds 6 --trace -").out, fastrand::Rng::with_seed(seed));
    let mut noise = || (0..12).map(|_| random.f64()).sum::<f64>() - 6.0;
    let mut text = String::new();
    for (frame, line) in trace.lines().skip(4).step_by(4).enumerate().filter(|(frame, _)| !(100..130).contains(frame)) {
        let cells = Vec::from_iter(line.split(',').map(|cell| cell.parse::<f64>().unwrap()));
        writeln!(text, "{}", row(frame, cells[0], cells[3] + noise(), cells[4] + noise())).unwrap();
    }
    text
}

#[track_caller]
fn assert_recovered(found: &serde_json::Value, within: f64) {
    for (key, truth) in [("gravity", 2300.0), ("air_friction", 0.07)] {
        assert!((found["values"][key].as_f64().unwrap() / truth - 1.0).abs() <= within, "{found}");
    }
}

const FIT: &str = "tune swing.ron --vary gravity=50:5000 --vary air_friction=0:1 --json";

#[test]
fn gravity_and_friction_are_recovered_from_a_noisy_trace() {
    let folder = Folder::new();
    folder.write("a.csv", &format!("time,x,y\n{}", noisy_trace(&folder, 1, |_, time, x, y| format!("{time},{x},{y}"))));
    let found = folder.run(0, &format!("{FIT} --match a.csv --out fitted.ron")).json();
    assert_recovered(&found, 0.02);
    // Noise of 1 px each way is √2 px in all, and a right fit leaves only that.
    for key in ["error", "noise"] {
        assert!((found[key].as_f64().unwrap() / 2_f64.sqrt() - 1.0).abs() < 0.2, "{found}");
    }
    assert_eq!(Preset::load(folder.path("fitted.ron")).unwrap().physics.gravity, found["values"]["gravity"]);

    folder
        .run(1, "tune swing.ron --vary gravity=50:500 --match a.csv --seconds 2 --out poor.ron")
        .says("% of the motion");
    assert!(!folder.path("poor.ron").exists());
    folder.run(2, &format!("{FIT} --match a.csv --out a.csv")).says("would overwrite a.csv");
}

#[test]
fn a_trace_from_a_video_is_fitted_once_its_doubts_are_answered() {
    let folder = Folder::new();
    let rows = noisy_trace(&folder, 2, |frame, _, x, y| {
        format!("{frame};{:.2};{:.2}", x + 640.0, 700.0 - y).replace('.', ",")
    });
    folder.write("b.csv", &format!("Rope, second try\nFrame;X;Y\n{rows}"));
    folder.run(2, &format!("{FIT} --match b.csv")).says("give --fps N");
    folder.run(2, &format!("{FIT} --match b.csv --fps 60")).says("give --align");
    assert_recovered(&folder.run(0, &format!("{FIT} --match b.csv --fps 60 --align")).says("pointing up").json(), 0.02);
}

#[test]
fn a_variant_is_matched_and_a_value_with_no_effect_stays() {
    let folder = Folder::new();
    folder.write("swing.ron", SWING);
    let found = folder.run(0, &format!("{FIT} --vary bounce_percent=0:100 --match-variant True --seconds 2")).json();
    assert_recovered(&found, 0.001);
    assert_eq!(found["values"]["bounce_percent"], 50.0);
    folder.run(2, &format!("{FIT} --variant True --match-variant True")).says("names the tuning that is fitted");
}
