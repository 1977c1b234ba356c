//! The Godot add-on in headless Godot, on each of its engines. The scripts in `godot/` say what each proves.

use std::sync::LazyLock;

use ropelab::Preset;
use ropelab::export::Target;

use super::libraries::snippet_in;
use super::{Game, built_in, presets, target_folder};
use crate::everything;

/// After an error in a script Godot would wait for ever.
pub const GODOT: &str = "godot --headless --no-header --fixed-fps 60 --quit-after 200000";

const CLASS_CACHE: &str = r#"list=[{
"base": &"RopelabPhysics2D", "class": &"RopelabLook2D", "icon": "", "is_abstract": false, "is_tool": true,
"language": &"GDScript", "path": "res://addons/ropelab/look_2d.gd"
}, {
"base": &"Node2D", "class": &"RopelabPhysics2D", "icon": "", "is_abstract": false, "is_tool": true,
"language": &"GDScript", "path": "res://addons/ropelab/tuning_2d.gd"
}]"#;

/// The folder that has the extension. It is built with the features of this test, so that only linking is left.
pub static EXTENSION: LazyLock<String> = LazyLock::new(|| {
    macro_rules! enabled {
        ($($feature:literal),*) => { [$(if cfg!(feature = $feature) { concat!(",", $feature) } else { "" }),*].concat() };
    }
    let features =
        enabled!("default", "gui", "gui-tests", "cli", "live", "threads", "capi", "peers", "game", "glam", "mint");
    let build = format!("rustc --locked --example ropelab_godot --no-default-features --features godot{features}");
    Game::new().run(&format!("cd $CHECKOUT && $CARGO {build} -- -C strip=debuginfo"));
    target_folder().join("debug/examples").display().to_string()
});

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Script,
    Native,
}

/// A Godot project with the proofs in it. Any of the add-on that is not statically typed is an error there.
pub struct Project {
    pub game: Game,
    engine: Engine,
}

impl Project {
    pub fn empty(engine: Engine) -> Self {
        let game = Game::new();
        let settings = include_str!("../../../runtimes/godot/project.godot");
        game.write("project.godot", &settings.replace("rules={}", r#"rules={"res://": 0, "res://addons": 1}"#));
        game.run("cp $CHECKOUT/tests/export/runtimes/godot/*.gd .");
        Self { game, engine }
    }

    /// With the add-on and the zip line.
    pub fn new(engine: Engine) -> Self {
        let project = Self::empty(engine);
        project.export("zip-line --out .");
        // The proofs need this much of what the editor's slow scan would write.
        project.game.write(".godot/global_script_class_cache.cfg", CLASS_CACHE);
        if engine == Engine::Native {
            project.game.write(".godot/extension_list.cfg", "res://addons/ropelab/bin/ropelab.gdextension\n");
        }
        project
    }

    /// Runs `ropelab export`, with the library if the engine needs it, and returns the snippet that it printed.
    pub fn export(&self, arguments: &str) -> String {
        let export = format!("$ROPELAB export {arguments} --to godot");
        snippet_in(&self.game.run(&match self.engine {
            Engine::Script => format!("{export} 2>&1"),
            Engine::Native => format!("ROPELAB_LIBRARIES='{}' {export} --with-library 2>&1", *EXTENSION),
        }))
    }

    /// The editor's scan, which makes the extension and the add-on's class names known.
    pub fn import(&self) {
        // The editor sometimes aborts as it quits after finding a new extension. The scan is written by then.
        let script = "$CHECKOUT/tests/export/runtimes/godot/scan.gd";
        let output = self.game.run(&format!("godot --headless --editor --script {script} 2>&1 || true"));
        // When a script is its main loop, the editor complains of an empty name, and of its own leaks at the end.
        let (scan, _) = output.split_once("scanned\n").expect("the scan ends");
        assert!(scan.lines().all(|line| !line.contains("ERROR:") || line.contains("p_name.is_empty")), "{output}");
    }

    /// Runs a script that checks things for itself, errors and warnings included, and shows what it measured.
    pub fn check(&self, script: &str) {
        let engine = if self.engine == Engine::Native { "native" } else { "script" };
        let output = self.game.run(&format!("ENGINE={engine} {GODOT} --script {script} 2>&1"));
        println!("{output}");
        // Leaks are reported last. The editor has some of its own when a script is its main loop.
        let (_, rest) = output.rsplit_once("passed\n").expect("it passes");
        assert!((rest.is_empty() || script.contains("--editor")) && !output.contains("SCRIPT ERROR"));
    }
}

/// Makes two tests of a function that takes an engine.
macro_rules! on_each_engine {
    ($($name:ident: $test:expr,)*) => {$(
        mod $name {
            use super::*;

            #[test]
            #[ignore = "needs Godot"]
            fn script() {
                $test(Engine::Script);
            }

            #[test]
            #[ignore = "needs Godot"]
            fn native() {
                $test(Engine::Native);
            }
        }
    )*};
}
pub(super) use on_each_engine;

fn proof(script: &str) -> impl Fn(Engine) {
    move |engine| Project::new(engine).check(script)
}

on_each_engine! {
    solvers_agree_with_closed_forms: proof("closed_forms.gd"),
    ropes_hold_follow_reel_and_tear: proof("ropes.gd"),
    ropes_are_steady_at_any_frame_rate: proof("frames.gd"),
    ropes_meet_what_a_level_is_made_of: proof("shapes.gd"),
    rigid_bodies_hang: proof("bodies.gd"),
    characters_swing_climb_and_stand: proof("characters.gd"),
    ropes_take_steady_forces_and_the_pointer: proof("forces.gd"),
    strands_keep_their_shape_in_air_and_water: proof("strands.gd"),
    crowds_of_ropes_share_rest_and_wait: proof("crowds.gd"),
    ropes_are_knotted: proof("knots.gd"),
    ropes_are_drawn_smoothly: proof("drawing.gd"),
    a_running_game_follows_its_tuning: proof("tunings.gd"),
    a_world_is_saved_and_loaded: proof("saving.gd"),
    ropes_come_and_go_and_refuse_bad_input: proof("lifetimes.gd"),
    ropes_survive_random_calls: proof("soak.gd"),
    the_demo_is_played_to_its_flag: proof("demo.gd"),
    physics_may_have_a_thread_of_its_own: threaded,
    a_presets_walls_and_obstacles_arrive: level,
    every_preset_opens_with_its_text_as_text: opening,
}

fn threaded(engine: Engine) {
    let project = Project::new(engine);
    let settings = project.game.read("project.godot");
    project
        .game
        .write("project.godot", &settings.replace("[physics]\n", "[physics]\n2d/run_on_separate_thread=true\n"));
    for script in ["threads.gd", "shapes.gd", "bodies.gd", "characters.gd", "knots.gd", "saving.gd", "demo.gd"] {
        project.check(script);
    }
}

fn level(engine: Engine) {
    let project = Project::new(engine);
    project.game.export(&ron::from_str(include_str!("godot/level.ron")).unwrap(), Target::Godot, "");
    project.game.export(&built_in("grappling-swing"), Target::Godot, "");
    project.check("level.gd");
}

fn opening(engine: Engine) {
    let project = Project::new(engine);
    let names: Vec<String> = presets().iter().map(|preset| project.game.export(preset, Target::Godot, "").1).collect();
    project.check(&format!("opening.gd -- {}", names.join(" ")));
    let Preset { name, description, .. } = everything();
    assert_eq!(project.game.read(&format!("{}.txt", names[0])), name + &description.replace('\0', "\u{fffd}"));
}
