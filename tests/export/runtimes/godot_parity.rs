//! An exported scene moves in Godot as it does in ropelab: bit for bit with the extension, and with the script
//! solver as with `Portable`, up to Godot's rounding. Contacts magnify that, so `godot/closed_forms.gd` checks those.

use ropelab::export::{Feature, Target};
use ropelab::{Accuracy, Preset, Solver, Vec2, Walls, World};

use super::godot::{Engine, Project};
use super::{Game, built_in};
use crate::everything;

const SECONDS: f64 = 3.0;
/// Godot rounds a scene to 32 bits, and a calm scene magnifies that to well under this.
const TOLERANCE_PX: f64 = 0.05;

/// The state of one node: where it is, and whether the link after it is whole.
type Node = (Vec2, bool);

/// The scene with nothing left to touch, no take, and the one accuracy that the add-on has.
fn without_contacts(mut preset: Preset) -> Preset {
    (preset.take, preset.scene.walls, preset.physics.self_collision) = (None, Walls::default(), false);
    preset.physics.accuracy = Accuracy::Fast;
    preset.scene.ropes.iter_mut().for_each(|rope| rope.physics.accuracy = None);
    preset.scene.obstacles.clear();
    preset.scene.weights.retain(|weight| weight.holds.is_some());
    preset
}

fn on_portable(mut preset: Preset) -> Preset {
    preset.physics.solver = Solver::Portable;
    preset.scene.ropes.iter_mut().for_each(|rope| rope.physics.solver = None);
    preset
}

fn changes_motion(feature: &Feature) -> bool {
    !matches!(feature, Feature::LinkLook | Feature::Picture)
}

/// How many steps pass before a nudge as small as Godot's rounding has grown to a tenth of the tolerance.
/// A chaotic scene can be compared only that far.
fn predictable_steps(preset: &Preset) -> usize {
    let mut nudged = preset.clone();
    for (i, point) in nudged.scene.ropes.iter_mut().flat_map(|rope| &mut rope.path).enumerate() {
        *point += Vec2::new(3e-5, -2e-5) * (i % 3) as f64;
    }
    let mut worlds = [preset, &nudged].map(|preset| World::new(preset).unwrap());
    let agree = |_: &usize| {
        worlds.iter_mut().for_each(|world| world.step().unwrap());
        let [one, other] = worlds.each_ref().map(|world| world.ropes().flat_map(|rope| rope.points()));
        one.zip(other).all(|(a, b)| a.distance(b) < TOLERANCE_PX / 10.0)
    };
    (0..all_steps(preset)).take_while(agree).count()
}

fn all_steps(preset: &Preset) -> usize {
    (SECONDS * preset.physics.step_hz).round() as usize
}

/// Every node at the start and after each step, from the given columns of a trace.
fn nodes<'a>(rows: impl Iterator<Item = &'a str>, [x, y, linked]: [usize; 3]) -> Vec<Node> {
    let cells = rows.map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>());
    cells.map(|cells| (Vec2::new(cells[x], cells[y]), cells[linked] == 1.0)).collect()
}

/// The furthest that any node in Godot is from where `ropelab run` has it, up to some step. A link
/// that is torn in only one of them counts as infinitely far, and so does a NaN.
fn worst_distance(game: &Game, name: &str, preset: &Preset, steps: usize) -> f64 {
    game.write("preset.ron", &preset.to_ron());
    game.run(&format!("$ROPELAB run preset.ron --seconds {SECONDS} --trace run.csv"));
    let run = nodes(game.read("run.csv").lines().skip(1), [3, 4, 7]);
    let godot = nodes(game.read(&format!("{name}.csv")).lines(), [0, 1, 2]);
    assert_eq!(run.len(), godot.len(), "{name}");
    let distance = |(ours, theirs): (&Node, &Node)| {
        if ours.1 == theirs.1 { ours.0.distance(theirs.0).min(f64::INFINITY) } else { f64::INFINITY }
    };
    let nodes_per_step = run.len() / (all_steps(preset) + 1);
    run.iter().zip(&godot).take(nodes_per_step * (steps + 1)).map(distance).fold(0.0, f64::max)
}

#[test]
#[ignore = "needs Godot"]
fn godot_with_the_extension_gets_the_same_hashes_as_run_and_rolls_back() {
    let project = Project::new(Engine::Native);
    let (rows, hashes) = project.game.export_all(Target::Godot, "", |name, steps| format!("{name} {steps}"));
    project.game.write("presets.txt", &rows);
    project.check("hashes.gd");
    let found = project.game.read("hashes.txt");
    let differing = rows.lines().zip(found.lines().zip(hashes.lines())).filter(|(_, (found, run))| found != run);
    assert_eq!(found, hashes, "{:?}", differing.collect::<Vec<_>>());
    assert_eq!(project.game.read("0.ron"), everything().without_previews().to_ron());
}

#[test]
#[ignore = "needs Godot"]
fn godot_with_the_script_solver_follows_run_in_scenes_without_contacts() {
    let project = Project::new(Engine::Script);
    let game = &project.game;
    let mut scenes = Vec::new();
    for preset in ron::from_str::<Vec<Preset>>(include_str!("godot/cases.ron")).unwrap().into_iter().map(on_portable) {
        let (export, name) = game.export(&preset, Target::Godot, "");
        assert_eq!(export.unsupported, [], "{name}");
        scenes.push((name, all_steps(&preset), preset));
    }
    let mut whole_presets = 0;
    for preset in Preset::built_in_names().map(built_in).map(without_contacts) {
        let (export, name) = game.export(&preset, Target::Godot, "");
        if export.unsupported.iter().any(changes_motion) {
            println!("{name:48} skipped for {:?}", export.unsupported);
        } else {
            let preset = on_portable(preset);
            let steps = predictable_steps(&preset);
            whole_presets += usize::from(steps == all_steps(&preset));
            scenes.push((name, steps, preset));
        }
    }
    assert!(whole_presets >= 8, "only {whole_presets} built-in presets can be compared to the end");

    let names: Vec<&str> = scenes.iter().map(|(name, ..)| name.as_str()).collect();
    project.check(&format!("trace.gd -- {SECONDS} {}", names.join(" ")));
    let mut too_far = Vec::new();
    for (name, steps, preset) in &scenes {
        let worst = worst_distance(game, name, preset, *steps);
        println!("{name:48} {worst:9.5} px in {steps} of {} steps", all_steps(preset));
        too_far.extend((worst > TOLERANCE_PX).then_some(name));
    }
    assert!(too_far.is_empty(), "{too_far:?}");
}
