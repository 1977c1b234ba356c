//! Command lines as a script has them: every flag, exit status, JSON key and CSV column.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::{BUILT_IN, METRIC_KEYS, assert_near};

/// A folder with `swing.ron` in it.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("swing.ron", include_str!("../swing.ron"));
        shell
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    /// Runs `ropelab` with these arguments, checks its exit status, and returns its standard output.
    #[track_caller]
    fn run(&self, status: i32, line: &str) -> String {
        let output = crate::ropelab().args(line.split(' ')).current_dir(&self.0).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "`{line}`: {}", String::from_utf8_lossy(&output.stderr));
        assert!(status == 0 || !output.stderr.is_empty(), "`{line}` failed in silence");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, status: i32, line: &str) -> Value {
        self.run(status, line).parse().unwrap()
    }
}

/// The rows of a CSV text, which must begin with these columns.
#[track_caller]
fn rows<'a>(csv: &'a str, columns: &str) -> Vec<Vec<&'a str>> {
    let mut rows: Vec<Vec<&str>> = csv.lines().map(|row| row.split(',').collect()).collect();
    let header = rows.remove(0);
    assert!(header.starts_with(&columns.split(',').collect::<Vec<_>>()), "{header:?}");
    assert!(rows.iter().all(|row| row.len() == header.len()));
    rows
}

fn assert_metrics(object: &Value) {
    for key in METRIC_KEYS {
        assert!(object.get(key).is_some_and(|value| value.is_number() || value.is_null()), "{key} in {object}");
    }
}

fn assert_run(run: &Value, file: &str, steps: u64) {
    assert_metrics(run);
    assert_eq!((run["file"].as_str(), run["steps"].as_u64()), (Some(file), Some(steps)));
    assert_near(run["seconds"].as_f64().unwrap(), steps as f64 / 60.0, 1e-9);
    let hash = run["hash"].as_str().unwrap();
    assert!(hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok());
    assert!(run["name"].is_string() && run["step_micros"].is_number());
    assert_eq!(run.get("diverged"), Some(&Value::Null));
}

#[test]
fn list_check_and_help() {
    let shell = Shell::new();
    let list = shell.run(0, "list");
    for name in BUILT_IN {
        assert!(list.lines().any(|line| line.split(' ').next() == Some(name)), "{name}");
    }
    shell.run(0, &format!("check {} WRECKING-BALL", BUILT_IN.join(" ")));
    assert_eq!(shell.run(0, "check swing.ron"), "swing.ron: ok\n");
    shell.run(0, "check swing.ron --set solver=Classic --set stiffness=1e8");
    shell.write("broken.ron", "(physics: (gravity: 7");
    assert_eq!(shell.run(2, "check broken.ron swing.ron"), "swing.ron: ok\n");

    for flag in ["--version", "-V"] {
        assert!(shell.run(0, flag).starts_with("ropelab "));
    }
    for line in ["--help", "-h", "help", "help run", "sweep --help"] {
        assert!(shell.run(0, line).contains("ropelab"));
    }
    for name in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(shell.run(0, &format!("completions {name}")).contains("sweep"));
    }
    for line in ["missing.ron", "run", "run missing.ron", "run swing.ron --no-such-flag", "run swing.ron --set gravty=1"] {
        assert_eq!(shell.run(2, line), "");
    }
}

#[test]
fn run() {
    let shell = Shell::new();
    let run = shell.json(0, "run swing.ron --seconds 1 --set gravity=162 --set tear_distance=None --json --trace t.csv");
    assert_run(&run, "swing.ron", 60);
    assert_eq!((run["name"].as_str(), run["tears"].as_u64()), (Some("Swing"), Some(0)));
    let trace = shell.read("t.csv");
    assert_eq!(trace.lines().next(), Some("time,rope,node,x,y,vx,vy,linked"));
    let rows = rows(&trace, "time");
    assert_eq!(rows.len(), 61 * 17);
    let numbers = |row: usize| rows[row].iter().map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    assert_eq!(numbers(1), [0.0, 0.0, 1.0, 0.0, 20.0, 0.0, 0.0, 1.0]);
    assert_eq!(numbers(10), [0.0, 0.0, 10.0, 0.0, 200.0, 0.0, 0.0, 0.0]);
    assert_eq!(shell.run(0, "run swing.ron --seconds 1 --set gravity=162 --trace -"), trace);

    assert_run(&shell.json(0, "run swing.ron --json"), "swing.ron", 600);
    let table = shell.run(0, "run wrecking-ball --seconds 0.1");
    assert!(METRIC_KEYS.iter().all(|key| table.contains(key)));
    let torn = shell.json(0, "run swing.ron --seconds 1 --set tear_force=10 --json");
    assert!(torn["tears"].as_u64() >= Some(1) && torn["tear_time"].is_number());
    assert!(shell.json(1, "run swing.ron --set solver=Classic --set stiffness=1e8 --json")["diverged"].is_string());
    shell.run(1, "run swing.ron --seconds 0.1 --trace swing.ron/t.csv");
    shell.run(2, "run swing.ron --seconds -1");
}

#[test]
fn compare() {
    let shell = Shell::new();
    shell.write("soft.ron", "(physics: (node_mass: 0.1, stiffness: 500))");
    let runs = shell.json(0, "compare swing.ron soft.ron --seconds 1 --set wind=0 --json --plot both.svg");
    assert_eq!(runs.as_array().unwrap().len(), 2);
    assert_run(&runs[0], "swing.ron", 60);
    assert_run(&runs[1], "soft.ron", 60);
    assert!(runs[1]["max_stretch_percent"].as_f64() > runs[0]["max_stretch_percent"].as_f64());
    assert!(shell.read("both.svg").contains("<svg"));
    assert!(shell.run(0, "compare swing.ron soft.ron vine --seconds 0.1").contains("stiffness"));
}

#[test]
fn sweep() {
    let (shell, metrics) = (Shell::new(), METRIC_KEYS.join(","));
    shell.run(0, "sweep swing.ron --vary stiffness=1e4:1e6:3:log --vary gravity=500:1500:2 --set wind=0 --seconds 0.2 \
        --out grid.csv --plot grid.svg --metric max_tension");
    let grid = shell.read("grid.csv");
    let grid = rows(&grid, &format!("stiffness,gravity,{metrics},status"));
    assert_eq!(grid.len(), 6);
    for (i, row) in grid.iter().enumerate() {
        assert_near(row[0].parse().unwrap(), [1e4, 1e5, 1e6][i / 2], 1e-3);
        assert_near(row[1].parse().unwrap(), [500.0, 1500.0][i % 2], 1e-9);
        assert_eq!((row[7], row[11]), ("", "ok"));
    }
    assert!(shell.read("grid.svg").contains("<svg"));

    let words = shell.run(0, "sweep swing.ron --vary solver=Implicit,Classic stiffness=1e7:1e8:2 --seconds 1");
    let words = rows(&words, &format!("solver,stiffness,{metrics},status"));
    assert_eq!([words[0][0], words[0][11], words[3][0], words[3][11]], ["Implicit", "ok", "Classic", "diverged"]);
    let torn = shell.run(0, "sweep swing.ron --vary tear_force=5:10:2 --seconds 1 --out -");
    assert_eq!(rows(&torn, "tear_force")[0][10], "torn");
    shell.run(2, "sweep swing.ron --vary gravity=1:2:2 --plot grid.svg --metric no_such_metric");
}

#[test]
fn tune() {
    let shell = Shell::new();
    // The energy at the start is in proportion to gravity.
    let start = shell.json(0, "run swing.ron --seconds 0.1 --json")["energy_start"].as_f64().unwrap();
    let tuned = shell.json(0, &format!(
        "tune swing.ron --vary gravity=100:5000 --target energy_start={} --target tears<1 max_tension>0 --tolerance 2 \
        --seconds 0.1 --set wind=0 --out tuned.ron --json", 2.0 * start));
    assert_eq!(tuned["met"], true);
    assert_metrics(&tuned["metrics"]);
    let gravity = tuned["values"]["gravity"].as_f64().unwrap();
    assert_near(gravity, 2.0 * 981.0, 50.0);
    assert_eq!(ropelab::Preset::from_ron(&shell.read("tuned.ron")).unwrap().physics.gravity, gravity);

    let missed = shell.json(1, "tune swing.ron --vary gravity=1:2 --target tears>5 --seconds 0.1 --out no.ron --json");
    assert!(missed["met"] == false && !shell.has("no.ron"));
}

#[test]
fn export() {
    let shell = Shell::new();
    let targets: [(&str, &[&str]); 7] = [
        ("ron", &["swing.ron"]),
        ("json", &["swing.json", "ropelab.schema.json"]),
        ("rust", &["swing_preset.rs"]),
        ("c", &["swing_preset.h", "ropelab.h"]),
        ("CSharp", &["SwingPreset.cs"]),
        ("love", &["swing_preset.lua", "ropelab.lua"]),
        ("godot", &["swing_preset.tscn", "addons/ropelab/rope_2d.gd", "addons/ropelab/demo/grapple.tscn"]),
    ];
    for (target, files) in targets {
        let printed = shell.run(0, &format!("export swing.ron --to {target} --out {target}")).replace('\\', "/");
        for path in files.iter().map(|file| format!("{target}/{file}")) {
            assert!(shell.has(&path) && printed.lines().any(|line| line == path), "{path}");
        }
    }
    for metres in ["--metres", "--meters"] {
        shell.run(0, &format!("export swing.ron --to json --out . --name moon --set gravity=162 --physics-only {metres} --y-up"));
        let data: Value = shell.read("moon.physics.metres_y_up.json").parse().unwrap();
        assert_near(data["metres_y_up"]["physics"]["gravity"].as_f64().unwrap(), -1.62, 1e-9);
    }
    shell.run(2, "export swing.ron --to c --out c --metres");
    shell.run(2, "export swing.ron --to no-such-target --out .");
    shell.write("c/ropelab.h", "edited");
    shell.run(1, "export swing.ron --to c --out c");
    assert_eq!(shell.read("c/ropelab.h"), "edited");
    shell.run(0, "export swing.ron --to c --out c --force");
    assert!(shell.read("c/ropelab.h").contains("ropelab_step"));
}
