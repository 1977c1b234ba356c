//! The `unity` target. Unity itself cannot be installed from a package registry, so its package is compiled and played
//! on `unity/StandIn.cs`, which has the few parts of Unity's API that it uses.

use ropelab::export::Target;

use super::Game;
use super::snippets::block;

/// Plays an exported package on the stand-in, with a script for the player.
pub fn play_with(game: &Game, swinger: &str) {
    game.write("Assets/Swinger.cs", swinger);
    game.write("StandIn.cs", include_str!("unity/StandIn.cs"));
    // With no gravity or wind, a strand rests as it was drawn.
    let mut still = ropelab::Preset::from_ron(super::ponytail::STRANDS).unwrap();
    (still.physics.gravity, still.physics.wind, still.physics.gust) = (0.0, 0.0, 0.0);
    still.name = "Still".into();
    let asset = crate::export(&still, Target::Unity).files.remove(0);
    game.write(&asset.path, &asset.text);
    game.write("Strands.cs", include_str!("unity/Strands.cs"));
    game.write("Fallback.cs", include_str!("unity/Fallback.cs"));
    super::fallback::write_scenes(game, Target::Unity);
    game.write("Play.cs", include_str!("unity/Play.cs"));
    game.write("Play.csproj", include_str!("unity/Play.csproj"));
    assert_eq!(game.run("dotnet run --disable-build-servers"), "passed\n");
}

#[test]
#[ignore = "needs .NET"]
fn the_unity_package_plays_on_a_stand_in_for_unity() {
    let game = Game::new();
    let snippet = game.export_with_library("grappling-swing", Target::Unity, ".");
    let page = block(include_str!("../../../docs/unity.md"), "csharp");
    assert!(snippet.ends_with(page));
    let manifest: serde_json::Value = game.read("Packages/com.ropelab.ropes/package.json").parse().unwrap();
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    game.read("Packages/com.ropelab.ropes/Runtime/Ropelab.Runtime.asmdef").parse::<serde_json::Value>().unwrap();

    play_with(&game, &snippet);

    // With no library, the same scenes run on the portable solver.
    assert_eq!(game.run("find . -name libropelab.so -delete && dotnet run --no-build"), "portable\npassed\n");

    // A build that must link its library in declares no call to one, unless it is told that it has one.
    let imports = |symbols: &str| {
        let build = format!("dotnet build --disable-build-servers -o bin/other -p:DefineConstants={symbols} >&2");
        game.run(&format!("{build} && (grep -ac __Internal bin/other/Play.dll || true)"))
    };
    assert_eq!(imports("UNITY_WEBGL"), "0\n");
    assert_eq!(game.run("dotnet bin/other/Play.dll"), "portable\npassed\n");
    assert_eq!(imports("UNITY_IOS%3BROPELAB_NATIVE"), "1\n");
}
