//! `compare`, `sweep` and `tune`.

use std::f64::consts::TAU;

use ropelab::Preset;

use crate::{Folder, Output, SPRING};

#[test]
fn compare_runs_each_tuning_on_the_first_scene() {
    let folder = Folder::new();
    folder.write("<stiff>.ron", "(physics: (node_mass: 1, air_friction: 0, spring_equilibrium: 100, stiffness: 160))");
    folder.write("finer.ron", &SPRING.replace("[(0, 0), (0, 100)]", "[(900, 900)], nodes: 3"));
    folder.write("moved.ron", &SPRING.replace("[(0, 0), (0, 100)]", "[(0, 0), (0, 100)], nodes: 3"));
    let runs = folder.run(0, "compare spring.ron <stiff>.ron finer.ron --seconds 4 --json --plot plot.svg").json();
    let hash_of =
        |arguments: &str| folder.run(0, &format!("run {arguments} --seconds 4 --json")).json()["hash"].clone();
    assert_eq!(runs[0]["hash"], hash_of("spring.ron"));
    assert_eq!(runs[1]["hash"], hash_of("spring.ron --set stiffness=160"));
    assert_eq!(runs[2]["hash"], hash_of("moved.ron"));
    assert_eq!(folder.read("plot.svg").matches(">&lt;stiff&gt;<").count(), 4);

    let table = folder.run(0, "compare spring.ron <stiff>.ron --seconds 1").out;
    let differences: Vec<_> = table.lines().skip(1).take_while(|line| !line.is_empty()).collect();
    assert!(
        matches!(differences[..], [only] if only.split_whitespace().eq(["stiffness", "40", "160", "N/m"])),
        "{table}"
    );
}

#[test]
fn compare_still_prints_the_rest_when_one_diverges() {
    let folder = Folder::new();
    folder.write("wild.ron", "(physics: (solver: Classic, stiffness: 1e7))");
    let runs = folder.run(1, "compare spring.ron wild.ron --json").says("wild.ron: rope 0 diverged").json();
    assert_eq!(runs[0]["steps"], 600);
}

#[test]
fn sweep_writes_one_row_a_run_whatever_the_thread_count() {
    let folder = Folder::new();
    let sweep = "sweep spring.ron --vary stiffness=10:40:2 --vary node_mass=1:2:3 --seconds 9";
    folder.run(0, &format!("{sweep} --out grid.csv --plot grid.svg --metric period"));
    let grid = folder.read("grid.csv");
    assert_eq!(Output::of(folder.command(sweep).env("RAYON_NUM_THREADS", "1")).out, grid);
    let rows: Vec<Vec<&str>> = grid.lines().map(|row| row.split(',').collect()).collect();
    let header = "stiffness,node_mass,max_stretch_percent,max_tension,energy_start,energy_end,tears,tear_time,sag,period,settle_time,status";
    assert_eq!((rows[0].join(","), rows.len()), (header.to_owned(), 7));
    for row in &rows[1..] {
        let [stiffness, mass, period] = [0, 1, 9].map(|column| row[column].parse::<f64>().unwrap());
        assert!((period / (TAU * (mass / stiffness).sqrt()) - 1.0).abs() < 0.01, "{row:?}");
        assert_eq!(row[7], "");
    }
    assert!(folder.read("grid.svg").contains("Period (s)"));
}

#[test]
fn sweep_goes_on_past_runs_that_diverge() {
    let output = Folder::new().run(0, "sweep spring.ron --set stiffness=1e6 --vary solver=Classic,Implicit");
    assert!(output.says("1 of 2 runs diverged").out.contains("\nClassic,,,,,,,,,,diverged\nImplicit,"));
}

#[test]
fn tune_writes_a_preset_that_meets_the_targets_and_keeps_comments() {
    let folder = Folder::new();
    let tune = "tune spring.ron --vary stiffness=1:1e4 --target period=0.8 --target max_tension>5 --tolerance 0.5%";
    let answer = folder.run(0, &format!("{tune} --out tuned.ron --json")).json();
    let run = folder.run(0, "run tuned.ron --json").json();
    assert!((run["period"].as_f64().unwrap() - 0.8).abs() <= 0.004, "{run}");
    assert_eq!(answer["metrics"]["period"], run["period"]);
    assert_eq!(answer["values"]["stiffness"], Preset::load(folder.path("tuned.ron")).unwrap().physics.stiffness);
    assert!(folder.read("tuned.ron").starts_with("// my spring\n"));
}

#[test]
fn tune_admits_an_impossible_target_and_writes_nothing() {
    let folder = Folder::new();
    let output = folder.run(1, "tune spring.ron --vary stiffness=20:200 --target period=3 --out spring.ron");
    assert!(output.says("--set stiffness=20").says("end of its range").out.contains("not met"));
    assert_eq!(folder.read("spring.ron"), SPRING);
}
