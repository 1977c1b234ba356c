//! `compare`, `sweep` and `tune`.

use std::f64::consts::TAU;

use ropelab::Preset;
use ropelab::analysis::{Progress, sweep};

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
    let header = "stiffness,node_mass,max_stretch_percent,max_tension,energy_start,energy_end,tears,tear_time,sag,period,settle_time,status,work_done,lost_to_air,lost_to_damping,lost_to_contacts,lost_to_tears,lost_to_solver";
    assert_eq!((rows[0].join(","), rows.len()), (header.to_owned(), 7));
    for row in &rows[1..] {
        let [stiffness, mass, period] = [0, 1, 9].map(|column| row[column].parse::<f64>().unwrap());
        assert!((period / (TAU * (mass / stiffness).sqrt()) - 1.0).abs() < 0.01, "{row:?}");
        assert_eq!(row[7], "");
    }
    assert!(folder.read("grid.svg").contains("Period (s)"));
}

#[test]
fn sweep_takes_a_list_of_numbers_and_says_when_a_comma_could_be_a_decimal_one() {
    let folder = Folder::new();
    for (vary, values, meant) in [
        ("step_hz=30,60", "30 60", Some("step_hz=30.60")),
        ("gravity=1,5", "1 5", Some("gravity=1.5")),
        ("wind=-0,5,1,25", "-0 5 1 25", Some("wind=-0.5,1.25")),
        ("step_hz=144,30,59.94", "144 30 59.94", None),
        ("gravity=1.5,2", "1.5 2", None),
        ("substeps=1,5", "1 5", None),
        ("tear_force=None,500", "None 500", None),
    ] {
        let output = folder.run(0, &format!("sweep spring.ron --seconds 0.1 --vary {vary}"));
        assert!(output.out.lines().skip(1).map(|row| row.split(',').next().unwrap()).eq(values.split(' ')), "{vary}");
        match meant {
            Some(meant) => drop(output.says("decimal comma").says(meant)),
            None => assert_eq!(output.err, ""),
        }
    }
    folder.run(2, "sweep spring.ron --vary node_mass=0,5").says("decimal comma").says("node_mass=0.5");
    folder.run(2, "sweep spring.ron --vary node_mass=1,5;2,5").says("decimal comma");
}

#[test]
fn a_sweep_of_many_batches_has_the_librarys_rows_in_order() {
    let axes = ["gravity=1:999:43", "stiffness=1:1e4:31:log"];
    let (preset, progress) = (Preset::from_ron(SPRING).unwrap(), Progress::new());
    let kept = sweep(&preset, &axes.map(|axis| axis.parse().unwrap()), 0.05, &progress).unwrap();
    assert!(
        kept.points
            .is_sorted_by(|a, b| (a.physics.gravity, a.physics.stiffness) < (b.physics.gravity, b.physics.stiffness))
    );
    assert_eq!(kept.points.len(), 43 * 31);
    let folder = Folder::new();
    let mut command = folder.command(&format!("sweep spring.ron --seconds 0.05 --vary {}", axes.join(" ")));
    assert_eq!(Output::of(command.env("RAYON_NUM_THREADS", "1")).out, kept.to_csv());
}

#[test]
fn tune_keeps_the_headers_of_the_file_that_it_reads_or_replaces() {
    let folder = Folder::new();
    folder.write("spring.ron", &format!("#![enable(implicit_some)]\n{SPRING}"));
    folder.write("other.ron", "#![enable(unwrap_variant_newtypes)]\n()");
    let tune = |out: &str| folder.run(0, &format!("tune spring.ron --vary wind=0:1 --target tears=0 --out {out}")).out;
    let printed = tune("-");
    assert!(printed.starts_with("#![enable(implicit_some)]\n// my spring\nPreset("), "{printed}");
    for out in ["new.ron", "spring.ron", "other.ron"] {
        tune(out);
        assert_eq!(ron::from_str(&folder.read(out)), Ok(Preset::from_ron(SPRING).unwrap()));
    }
    assert_eq!([folder.read("new.ron"), folder.read("spring.ron")], [printed.clone(), printed]);
    assert!(folder.read("other.ron").starts_with("#![enable(unwrap_variant_newtypes)]\nPreset("));
}

#[test]
fn sweep_goes_on_past_runs_that_diverge() {
    let output = Folder::new().run(0, "sweep spring.ron --set stiffness=1e6 --vary solver=Classic,Implicit");
    assert!(output.says("1 of 2 runs diverged").out.contains("\nClassic,,,,,,,,,,diverged,,,,,,\nImplicit,"));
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

#[test]
fn settings_take_paths_and_units_and_each_holds_whatever_their_order() {
    let folder = Folder::new();
    let mut settings =
        ["gravity=9.81m/s^2", "stiffness=2kN/m", "ropes.0.length=3m", "ropes.0.nodes=2*3", "pixels_per_metre=32"];
    for _ in 0..2 {
        folder.run(0, &format!("export spring.ron --to ron --out set --set {}", settings.join(" --set ")));
        let preset = Preset::load(folder.path("set/spring.ron")).unwrap();
        let found =
            ["gravity", "stiffness", "ropes.0.length", "ropes.0.nodes"].map(|path| preset.get(path).unwrap().number());
        assert_eq!(found, [313.92, 2000.0, 96.0, 6.0].map(Some));
        settings.reverse();
    }
    folder.run(2, "run spring.ron --set node_mass=30cm").says("`node_mass` is `30cm`, which is a length");
    folder.run(2, "sweep spring.ron --vary weights.0.mass=1,2,3").says("the scene has none");
    let rows = folder.run(0, "sweep spring.ron --seconds 100ms --vary ropes.0.length=50cm:1m:2").out;
    assert!(rows.lines().map(|row| row.split(',').next().unwrap()).eq(["ropes.0.length", "50", "100"]));
}

#[test]
fn tune_meets_a_pair_of_conditions_and_warns_of_a_doubtful_answer() {
    let folder = Folder::new();
    let pair = "--target tears=0@node_mass=1 tears>0@node_mass=2kg --seconds 2";
    folder.run(0, &format!("tune spring.ron --vary tear_force=1N:1kN {pair} --out pair.ron"));
    let tears = |mass| {
        folder.run(0, &format!("run pair.ron --seconds 2 --set node_mass={mass} --json")).json()["tears"].clone()
    };
    assert_eq!([tears(1), tears(2)], [0, 1]);
    folder.run(2, &format!("tune spring.ron --vary node_mass=1:2 {pair}")).says("is a condition");

    let tune = |range: &str, period| {
        folder.run(0, &format!("tune spring.ron --vary stiffness={range} --target period={period}"))
    };
    assert_eq!(tune("1:1e4", 0.8).err, "");
    tune("1:1e4", 2.5).says("warning: `stiffness` is far from its start");
    tune("30:39", 1.005).says("warning: `stiffness` is at the end of its range");
}

#[test]
fn a_settle_time_is_sought_past_the_end_of_a_short_take() {
    let folder = Folder::new();
    let damped = SPRING.replace("air_friction: 0", "air_friction: 1.5");
    folder.write("short.ron", &damped.replacen('(', "(take: (seconds: 1, actions: []), ", 1));
    let answer = folder.run(0, "tune short.ron --vary air_friction=0.1:5 --target settle_time=4 --json").json();
    assert_eq!(answer["seconds"], 30.0);
    let sweep = "sweep short.ron --vary wind=0:0:1";
    let rows = folder.run(0, &format!("{sweep} --metric settle_time --plot settle.svg")).out;
    assert_eq!(rows, folder.run(0, &format!("{sweep} --seconds 30")).out);
    for command in [sweep, "compare short.ron"] {
        folder.run(0, command).says("nothing settled in the 1 s of the take");
    }
}
