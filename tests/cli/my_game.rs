//! `rescale` and `wear`, and the roots that go with an export.

use ropelab::Preset;

use crate::Folder;

fn load(folder: &Folder, name: &str) -> Preset {
    Preset::from_ron(&folder.read(name)).unwrap()
}

#[test]
fn a_rescaled_spring_has_the_period_and_the_tension_of_its_size_and_pace() {
    let folder = Folder::new();
    folder.run(0, "rescale spring.ron --size 1/4 --time 2 --out small.ron").says("Size × 0.25, time × 2");
    let [old, new] = ["spring.ron --seconds 10", "small.ron --seconds 20"]
        .map(|run| folder.run(0, &format!("run {run} --json")).json());
    for (metric, factor) in [("period", 2.0), ("max_tension", 0.25)] {
        let ratio = new[metric].as_f64().unwrap() / old[metric].as_f64().unwrap();
        assert!((ratio / factor - 1.0).abs() < 0.005, "{metric}: {ratio}");
    }
    assert!(folder.read("small.ron").starts_with("// my spring"));
}

#[test]
fn a_tile_and_a_gravity_give_the_games_own_and_a_second_time_changes_nothing() {
    let folder = Folder::new();
    folder.run(0, "rescale grappling-swing --tile 16 --gravity 600 --out game.ron");
    let game = load(&folder, "game.ron");
    assert_eq!((game.physics.gravity, game.physics.spring_equilibrium), (600.0, 4.8));
    folder.run(0, "rescale game.ron --tile 16 --gravity 600 --out game.ron");
    assert_eq!(load(&folder, "game.ron"), game);
    folder.run(0, "rescale grappling-swing --tile 16 --from-tile 32 --out half.ron").says("Size × 0.5, time × 1");
    folder.run(0, "rescale ponytail --tile 32 --out twice.ron").says("Size × 2, time × 1");
}

#[test]
fn a_scale_that_cannot_be_is_refused_and_nothing_is_written() {
    let folder = Folder::new();
    let before = folder.contents();
    for (flags, cause) in [
        ("", "--size"),
        ("--size 0", "size: is 0"),
        ("--size -2", "size: is -2"),
        ("--size 0,5", "decimal comma"),
        ("--size 2 --tile 16", "cannot be used with"),
        ("--time 100", "physics.step_hz: at that size and pace, it is 0.6"),
        ("--gravity -900", "must be above 0"),
    ] {
        folder.run(2, &format!("rescale spring.ron {flags} --out new.ron")).says(cause);
    }
    assert_eq!(folder.contents(), before);
}

#[test]
fn a_sheet_is_worn_and_still_found_from_another_folder() {
    let folder = Folder::new();
    ["art", "ropes"].into_iter().for_each(|name| std::fs::create_dir(folder.path(name)).unwrap());
    image::RgbaImage::from_pixel(96, 32, image::Rgba([255; 4])).save(folder.path("art/hero.png")).unwrap();
    let picture = std::fs::read(folder.path("art/hero.png")).unwrap();
    let sprite = |name| load(&folder, name).scene.player.unwrap().sprite.unwrap();

    folder.run(0, "wear art/hero.png --into grappling-swing --out hero.ron").says("3 of 32 × 32 px");
    assert_eq!((&*sprite("hero.ron").path, sprite("hero.ron").scale), ("art/hero.png", 1.0));
    folder.run(0, "rescale hero.ron --size 2 --out ropes/big.ron");
    assert_eq!((&*sprite("ropes/big.ron").path, sprite("ropes/big.ron").scale), ("../art/hero.png", 2.0));
    folder.run(0, "wear art/hero.png --into spring.ron --frame-size 24x32 --out hero.ron").says("4 of 24 × 32 px");

    folder.run(2, "wear art/hero.png --into spring.ron --out art/hero.png").says("the picture itself");
    folder.run(2, "wear art/hero.png --into spring.ron --frame-size 24x33 --out hero.ron").says("only 96 × 32 px");
    folder.run(2, "wear spring.ron --into spring.ron --out hero.ron").says("Cannot use spring.ron as a character");
    assert_eq!(std::fs::read(folder.path("art/hero.png")).unwrap(), picture);
}

#[test]
fn every_export_brings_the_root_of_each_frame() {
    let folder = Folder::new();
    folder.write(
        "hair.ron",
        "(scene: (ropes: [(path: [(0, 0), (-9, 0)])], player: (sprite: (frame_size: (16, 24), frame_seconds: [0.1, 0.2])),
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0), on_sprite: [(4, 5), (4.5, 6.25)])]))",
    );
    for target in ropelab::export::Target::ALL.iter().map(|target| target.name()).filter(|&name| name != "source") {
        let written = folder.run(0, &format!("export hair.ron --to {target} --out {target}")).out;
        let text = folder.read(written.lines().find(|path| path.contains("roots")).unwrap());
        match target {
            "c" => {
                assert!(text.contains("hair_preset_root_0[2][2] = {\n    {4.0, 5.0},\n    {4.5, 6.25},\n};"), "{text}")
            }
            "love" => assert!(text.contains("[0] = { x = 4.0, y = 5.0 },\n    [1] = { x = 4.5, y = 6.25 },"), "{text}"),
            _ => {
                let roots =
                    serde_json::json!([{ "rope": 0, "frames": [{ "x": 4.0, "y": 5.0 }, { "x": 4.5, "y": 6.25 }] }]);
                assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["roots"], roots);
            }
        }
    }
}
