//! The `source` export in each language's own runtime. It must give the bits of `ropelab run`.
//!
//! Each program in `source/` steps the worlds that it is given and prints their nodes. It also drives the first one,
//! as [`driven_hash`] does.

use std::sync::OnceLock;

use ropelab::export::{Export, Language, Options, Overwrite, Target};
use ropelab::{Preset, World};

use super::godot::GODOT;
use super::snippets::watch_love;
use super::{Game, built_in, presets};

const SECONDS: f64 = 2.0;

/// Every preset, without what the export leaves to the game.
fn carried() -> Vec<Preset> {
    let carry = |preset: Preset| {
        let mut preset = preset.without_previews().as_portable();
        preset.take = None;
        preset.scene.ropes.iter_mut().for_each(|rope| rope.driver = None);
        preset.scene.anchors.iter_mut().for_each(|anchor| anchor.driver = None);
        preset.scene.obstacles.iter_mut().for_each(|obstacle| obstacle.driver = None);
        preset
    };
    [driven()].into_iter().chain(presets()).map(carry).collect()
}

fn driven() -> Preset {
    Preset::from_ron(include_str!("source/driven.ron")).unwrap()
}

fn driven_hash() -> String {
    let mut world = World::new(&driven()).unwrap();
    let (root, rope) = (world.anchors().next().unwrap().id, world.ropes().nth(1).unwrap().id());
    let obstacles: Vec<_> = world.obstacles().map(|obstacle| obstacle.id).collect();
    world.reel(rope, -30.0).unwrap();
    for step in 0..120 {
        let t = f64::from(step);
        // The jump is sent in short hops, which leaves the teleport to the solver.
        for hop in if step == 80 { 0..=4 } else { 4..=4 } {
            world.move_anchor(root, (2.0 * t + if step < 80 { 0.0 } else { 75.0 * f64::from(hop) }, 0.0)).unwrap();
        }
        world.turn_anchor(root, if step < 20 { 0.0 } else { 90.0 }, step >= 50).unwrap();
        obstacles.iter().for_each(|&obstacle| world.move_obstacle(obstacle, (t, 0.0 - t), 0.0).unwrap());
        if step == 100 {
            world.cut(rope, 2).unwrap();
        }
        world.step().unwrap();
    }
    assert!(world.ropes().nth(3).unwrap().links().any(|link| !link.intact), "the scene has a tear");
    format!("{:016x}", world.hash())
}

/// `World::hash`, from a line that has each rope's x, y, vx and vy for every node, and then 1 or 0 for every link.
fn hash_of(line: &str) -> String {
    let word = |text: &str| match text {
        "torn" | "intact" => u64::from(text == "intact"),
        _ if text.starts_with('#') => (f64::from_bits(text[1..].parse::<i64>().unwrap() as u64) + 0.0).to_bits(),
        _ => (text.parse::<f64>().unwrap() + 0.0).to_bits(),
    };
    let bytes = line.split_whitespace().map(word).flat_map(u64::to_le_bytes);
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    format!("{hash:016x}")
}

impl Game {
    /// Returns the export, and the name of its preset's file.
    fn export_source(&self, preset: &Preset, language: Language, stem: Option<String>) -> (Export, String) {
        let mut options = Options::default();
        (options.language, options.stem) = (Some(language), stem);
        let export = Export::new(preset, Target::Source, &options).unwrap();
        let paths = export.write(self.path("."), Overwrite::OwnFiles).unwrap();
        (export, paths[0].file_stem().unwrap().to_str().unwrap().to_owned())
    }

    /// Writes the program, with `entry` for each world in place of its `WORLDS`, and checks what `command` prints.
    fn prove(&self, language: Language, (file, program): (&str, &str), entry: &str, command: &str) {
        static HASHES: OnceLock<Vec<String>> = OnceLock::new();
        let presets = carried();
        let of_run = |preset: &Preset| {
            self.write("reference.ron", &preset.to_ron());
            let run = self.run(&format!("$ROPELAB run reference.ron --seconds {SECONDS} --json"));
            serde_json::from_str::<serde_json::Value>(&run).unwrap()["hash"].as_str().unwrap().to_owned()
        };
        let hashes =
            HASHES.get_or_init(|| [driven_hash()].into_iter().chain(presets[1..].iter().map(of_run)).collect());
        let name = |(place, preset)| self.export_source(preset, language, Some(format!("p{place}"))).1;
        let entries: Vec<_> = presets.iter().enumerate().map(name).map(|name| entry.replace('@', &name)).collect();
        self.write(file, &program.replace("WORLDS", &entries.join(", ")));
        let printed = self.run(command);
        assert_eq!(printed.lines().count(), presets.len(), "{printed}");
        let outcomes = printed.lines().zip(hashes).zip(&presets);
        let wrong: Vec<_> = outcomes.filter(|((line, hash), _)| hash_of(line) != **hash).map(|it| &it.1.name).collect();
        assert!(wrong.is_empty(), "{language} gives other bits for {wrong:?}");
    }

    /// The snippet that the export of the wrecking ball prints.
    fn usage(&self, language: Language) -> String {
        self.export_source(&built_in("wrecking-ball"), language, None).0.usage
    }
}

#[test]
#[ignore = "needs Node and Chromium"]
fn source_in_javascript() {
    let game = Game::new();
    game.write("package.json", r#"{ "type": "module" }"#);
    // With these, nothing is collected while garbage is being counted, and the count does not depend on timing.
    let node = "node --expose-gc --min-semi-space-size=64 --no-concurrent-recompilation proof.js";
    game.prove(Language::Js, ("proof.js", include_str!("source/proof.js")), "\"@\"", node);
    let tsc = "$CHECKOUT/runtimes/js/node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --module nodenext";
    game.run(&format!("{tsc} p*_world.js"));
    game.write("index.html", &game.usage(Language::Js));
    let lit = game.run("node $CHECKOUT/tests/export/runtimes/source/page.js");
    assert!(lit.trim().parse::<u32>().unwrap() > 200, "only {lit} pixels are lit");
}

#[test]
#[ignore = "needs LuaJIT, Lua 5.1, LÖVE, luacheck and Xvfb"]
fn source_in_lua() {
    let game = Game::new();
    for lua in ["luajit", "lua5.1"] {
        game.prove(
            Language::Lua,
            ("proof.lua", include_str!("source/proof.lua")),
            "\"@\"",
            &format!("{lua} proof.lua"),
        );
    }
    game.run("luacheck --quiet --std lua51 ropelab_portable.lua p*_world.lua");
    watch_love(&game, &game.usage(Language::Lua));
}

#[test]
#[ignore = "needs Godot and gdlint"]
fn source_in_gdscript() {
    let game = Game::new();
    game.write("project.godot", include_str!("../../../runtimes/godot/project.godot"));
    let program = ("proof.gd", include_str!("source/proof.gd"));
    game.write("game.gd", &game.usage(Language::GdScript));
    game.prove(Language::GdScript, program, "\"@\"", &format!("{GODOT} --script proof.gd"));
    game.run("cp $CHECKOUT/runtimes/godot/gdlintrc . && gdlint game.gd p0_preset_world.gd wrecking*.gd");
}

#[test]
#[ignore = "needs .NET"]
fn source_in_csharp() {
    let game = Game::new();
    game.write("Game.csproj", include_str!("source/Game.csproj"));
    let program = ("Proof.cs", include_str!("source/Proof.cs"));
    game.prove(Language::CSharp, program, "@.Create()", "dotnet run --disable-build-servers");
    game.write("RopeLine.cs", &game.usage(Language::CSharp));
    let stand_in = "$CHECKOUT/tests/export/runtimes/unity/StandIn.cs";
    game.run(&format!("rm Proof.cs P*World.cs && cp {stand_in} . && dotnet build --disable-build-servers -p:OutputType=Library -p:NoWarn=CS0649 -p:LangVersion=latest"));
}

#[test]
#[ignore = "needs Python with pygame, mypy and ruff"]
fn source_in_python() {
    let game = Game::new();
    game.prove(Language::Python, ("proof.py", include_str!("source/proof.py")), "\"@\"", "python3 proof.py");
    game.write("game.py", &game.usage(Language::Python));
    game.run("cp $CHECKOUT/runtimes/source/swing.py $CHECKOUT/runtimes/source/ruff.toml . && ruff check --quiet .");
    game.run("mypy --strict p0_preset_world.py game.py swing.py");
    game.run("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy python3 $CHECKOUT/tests/export/runtimes/source/play.py");
}
