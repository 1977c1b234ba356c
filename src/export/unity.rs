//! The `unity` target: a package to embed in a project, and the preset as a text asset.

use std::collections::BTreeSet;
use std::path::Path;

use super::files::{Export, File, runtime_file};
use super::platform::Platform;
use super::roots::Character;
use super::target::Target;
use super::text::{Stem, fingerprint};
use super::unsupported::{Feature, Notes};
use super::{csharp, fallback};
use crate::scene::Preset;

const PACKAGE: &str = "Packages/com.ropelab.ropes/";
const PLUGINS: &str = "Packages/com.ropelab.ropes/Plugins/";
const LAST_STEP: &str =
    "In Unity, select a library that you brought by hand, and set its platform and CPU in the inspector.";

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    // Unity imports text only under a few extensions.
    let asset = File::new(format!("Assets/Ropes/{}.ron.txt", stem.kebab()), fallback::preset_text(preset));
    let mut manifest = runtime_file!("unity", "package.json");
    manifest.text = manifest.text.replace("\"0.0.0\"", concat!("\"", env!("CARGO_PKG_VERSION"), "\""));
    let own = [
        manifest,
        runtime_file!("unity", "Runtime/Ropelab.Runtime.asmdef"),
        runtime_file!("unity", "Runtime/Rope2D.cs"),
        runtime_file!("unity", "Runtime/Strand2D.cs"),
        runtime_file!("unity", "Runtime/Colliders.cs"),
        runtime_file!("unity", "Runtime/Mount.cs"),
        runtime_file!("unity", "Runtime/Plain/GameRope.cs"),
        runtime_file!("unity", "Runtime/Plain/GameStrand.cs"),
        runtime_file!("unity", "Runtime/Plain/Geometry.cs"),
        runtime_file!("unity", "Runtime/Plain/Level.cs"),
        runtime_file!("unity", "Runtime/Fallback/Choosing.cs"),
        runtime_file!("unity", "Runtime/Fallback/FallbackWorld.cs"),
        runtime_file!("unity", "Runtime/Fallback/FallbackWorld.Building.cs"),
        runtime_file!("unity", "Runtime/Fallback/FallbackWorld.Ropes.cs"),
        runtime_file!("unity", "Runtime/Fallback/Listing.cs"),
        runtime_file!("unity", "Runtime/Fallback/Results.cs"),
        runtime_file!("unity", "Runtime/Fallback/StripMaker.cs"),
        runtime_file!("unity", "Runtime/Fallback/Things.cs"),
        runtime_file!("unity", "Runtime/Ropelab/NativeMethods.cs"),
    ];
    let wrapper = csharp::wrapper().into_iter().chain([runtime_file!("csharp", "Ropelab/Portable.cs")]);
    let wrapper = wrapper.map(|file| File::new(format!("Runtime/{}", file.path), file.text));
    let package = own.into_iter().chain(wrapper).map(|file| File::new(format!("{PACKAGE}{}", file.path), file.text));
    let character = Character::of(preset).filter(|character| character.is_alone);
    let usage = character.as_ref().map_or_else(|| usage(&asset.path), |it| character_usage(&asset.path, it, preset));
    let files = [asset].into_iter().chain(package).collect();
    let mut export = Export::from_parts(files, usage, notes(preset, character.is_some()))
        .with_slot(Target::Unity, PLUGINS, Vec::new())
        .with_instructions(LAST_STEP);
    let metas: Vec<_> = assets_in_package(&export.files).into_iter().map(meta_file).collect();
    export.files.extend(metas);
    export
}

/// The path of every file and folder within the package.
fn assets_in_package(files: &[File]) -> BTreeSet<&str> {
    let paths = files.iter().map(|file| file.path.as_str()).filter(|path| path.starts_with(PACKAGE));
    let with_folders = paths.flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]));
    with_folders.filter(|path| path.starts_with(PACKAGE)).collect()
}

/// Unity cannot add these to a package from a git URL, and ignores an asset that has none. Scenes refer to a script by
/// the GUID in it, which here follows from the path. Unity fills in the settings that are left out.
pub(super) fn meta_file(asset: &str) -> File {
    let [high, low] = [asset.to_owned(), asset.chars().rev().collect()].map(|text| fingerprint(text.as_bytes()));
    let folder = if Path::new(asset).extension().is_none() { "folderAsset: yes\n" } else { "" };
    File::new(format!("{asset}.meta"), format!("fileFormatVersion: 2\nguid: {high:016x}{low:016x}\n{folder}"))
}

/// The `.meta` file of a library, which gives it to its own platform's player and editor alone.
pub(super) fn plugin_meta_file(path: &str, platform: Platform) -> File {
    let cpu = if platform.processor == "arm64" { "ARM64" } else { platform.processor };
    let (player, editor) = match platform.system {
        "windows" => ("Standalone: Win64", Some("Windows")),
        "macos" => ("Standalone: OSXUniversal", Some("OSX")),
        "android" => ("Android: Android", None),
        _ if platform.processor == "x86_64" => ("Standalone: Linux64", Some("Linux")),
        _ => ("EmbeddedLinux: EmbeddedLinux", None),
    };
    let entry = |name: &str, enabled: bool, settings: String| {
        format!(
            "  - first:\n      {name}\n    second:\n      enabled: {}\n      settings:{settings}\n",
            u8::from(enabled)
        )
    };
    let cpu = format!("\n        CPU: {cpu}");
    let in_editor = format!("{cpu}\n        DefaultValueInitialized: true\n        OS: {}", editor.unwrap_or("AnyOS"));
    let entries = [
        entry("Any:", false, " {}".into()),
        entry("Editor: Editor", editor.is_some(), in_editor),
        entry(player, true, cpu),
    ];
    let mut meta = meta_file(path);
    meta.text += &format!("PluginImporter:\n  serializedVersion: 2\n  platformData:\n{}", entries.concat());
    meta
}

/// Whether a file is Unity's once it exists. Replacing it would lose its settings, and every reference to its asset.
pub(super) fn is_unitys_to_keep(path: &str) -> bool {
    path.starts_with(PACKAGE) && path.ends_with(".meta")
}

fn notes(preset: &Preset, is_character: bool) -> Notes {
    let [look, player] = if is_character {
        [
            "The look is not drawn for you: set the material of each strand's Mesh Renderer.",
            "The strand component has no player box: it follows your own sprite.",
        ]
    } else {
        [
            "The look is not drawn for you: set the width and material of the rope's Line Renderer.",
            "The rope component has no player box: make your own Rigidbody2D its Body.",
        ]
    };
    let mut notes = Notes::default();
    notes.lacks_pictures(preset);
    notes.lacks_variants(preset);
    for (feature, sentence) in [
        (Feature::Look, look),
        (Feature::Take, "The recorded take plays only in a `World` made with `WorldOptions.PlayTake`."),
        (Feature::Player, player),
        (Feature::Zone, "The components leave out zones: add them to a component's `World`, with `AddRectZone`."),
        (Feature::Pointer, "No mouse moves the pointer: pass its position to `World.MovePointer`."),
    ] {
        notes.lacks(preset, feature, sentence.to_owned());
    }
    notes
}

fn usage(asset: &str) -> String {
    format!(
        r"// Export into a Unity project's folder. Add Rope 2D (ropelab) to an object, and set its Preset to
// {asset}. It takes the preset's tuning; the level is your own 2D colliders.
// For hair, a tail or a plant, add Strand 2D (ropelab) in its place, which needs no script.
// Save this as Swinger.cs, put it on a player that has a Rigidbody2D, and call Toggle from your input.
using UnityEngine;

public class Swinger : MonoBehaviour
{{
    public Ropelab.Rope2D Vine;

    public void Toggle()
    {{
        var body = GetComponent<Rigidbody2D>();
        if (Vine.Body == body) Vine.Body = null;
        else if (Vine.World.Nearest(body.worldCenterOfMass)?.Distance < 0.5) Vine.Body = body;
    }}
}}
"
    )
}

fn character_usage(asset: &str, Character { sprite, roots, .. }: &Character, preset: &Preset) -> String {
    let pixels_per_unit = preset.physics.pixels_per_metre / sprite.scale;
    let middle = sprite.middle();
    let turn = if sprite.drawn_facing_left { ", with a scale of -1 in x" } else { "" };
    let places = String::from_iter(roots.iter().map(|root| {
        let at = root.frames[sprite.first_frame()];
        let (x, y) = ((at.x - middle.x) / pixels_per_unit, (middle.y - at.y) / pixels_per_unit);
        format!("//     Rope Index {}, at {x:.4}, {y:.4}{turn}\n", root.held.rope)
    }));
    format!(
        r"// Export into a Unity project's folder. Give your sprite {pixels_per_unit} pixels per unit, and its pivot in the centre.
// For each strand, add Strand 2D (ropelab) to a child of it, and set the Preset to {asset}:
{places}// A strand flips with the sprite. To follow an animation, move that child in each frame.
// The .roots.json file beside the preset has those points.
"
    )
}
