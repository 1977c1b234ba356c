//! The `.meta` files of the Unity package.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use ropelab::Preset;
use ropelab::export::{Build, Overwrite, Platform, Target};

use crate::export;

const PACKAGE: &str = "Packages/com.ropelab.ropes";

fn everything_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| [if path.is_dir() { everything_in(&path) } else { Vec::new() }, vec![path]])
        .flatten()
        .collect()
}

#[test]
fn every_file_and_folder_has_a_meta_file_with_a_guid_of_its_own() {
    for platforms in [0, 1, 6] {
        let (project, mut export) = (tempfile::tempdir().unwrap(), export(&Preset::default(), Target::Unity));
        let builds = Platform::all().take(platforms).map(|platform| Build::new(platform, vec![1]));
        export.add_builds(builds.collect(), platforms > 1);
        export.write(&project, Overwrite::OwnFiles).unwrap();
        let paths = everything_in(&project.path().join(PACKAGE));
        let (metas, assets): (Vec<_>, Vec<_>) =
            paths.iter().partition(|path| path.extension() == Some("meta".as_ref()));
        let guid_of = |asset: &&PathBuf| {
            let text = fs::read_to_string(asset.with_added_extension("meta")).unwrap();
            assert_eq!(text.contains("folderAsset: yes"), asset.is_dir(), "{asset:?}");
            let guid = text.lines().find_map(|line| line.strip_prefix("guid: ")).unwrap();
            assert_eq!(guid.len(), 32);
            u128::from_str_radix(guid, 16).unwrap()
        };
        assert_eq!(assets.iter().map(guid_of).collect::<BTreeSet<_>>().len(), assets.len());
        assert_eq!(metas.len(), assets.len());
    }
}

#[test]
fn a_library_is_enabled_for_its_own_platform_alone() {
    let mut export = export(&Preset::default(), Target::Unity);
    export.add_builds(Platform::all().map(|platform| Build::new(platform, vec![1])).collect(), true);
    for (library, expected) in [
        ("linux-x86_64/libropelab.so", "Editor: Editor, CPU: x86_64, OS: Linux, Standalone: Linux64, CPU: x86_64"),
        ("windows-x86_64/ropelab.dll", "Editor: Editor, CPU: x86_64, OS: Windows, Standalone: Win64, CPU: x86_64"),
        ("macos-arm64/libropelab.dylib", "Editor: Editor, CPU: ARM64, OS: OSX, Standalone: OSXUniversal, CPU: ARM64"),
        ("android-arm64/libropelab.so", "Android: Android, CPU: ARM64"),
    ] {
        let meta = export.files.iter().find(|file| file.path == format!("{PACKAGE}/Plugins/{library}.meta")).unwrap();
        let enabled = meta.text.split("- first:").filter(|entry| entry.contains("enabled: 1"));
        let lines = enabled.flat_map(str::lines).map(str::trim);
        let chosen = lines.filter(|line| line.starts_with(char::is_uppercase) && !line.starts_with("Default"));
        assert_eq!(chosen.collect::<Vec<_>>().join(", "), expected);
    }
}

#[test]
fn a_meta_file_that_unity_made_is_kept_so_that_scenes_still_find_the_component() {
    let project = tempfile::tempdir().unwrap();
    let meta = project.path().join(PACKAGE).join("Runtime/Rope2D.cs.meta");
    fs::create_dir_all(meta.parent().unwrap()).unwrap();
    fs::write(&meta, "Unity's own").unwrap();
    for overwrite in [Overwrite::OwnFiles, Overwrite::Anything] {
        export(&Preset::default(), Target::Unity).write(&project, overwrite).unwrap();
        assert_eq!(fs::read_to_string(&meta).unwrap(), "Unity's own");
    }
}

#[test]
fn every_preset_is_listed_for_the_fallback_and_still_reads_as_itself() {
    let built_in = ropelab::Preset::built_in_names().filter_map(ropelab::Preset::built_in);
    let every_key = ropelab::Preset::from_ron(include_str!("../files/version-3.ron")).unwrap();
    for preset in built_in.chain([every_key, crate::everything()]) {
        let text = export(&preset, Target::Unity).files.remove(0).text;
        assert!(text.contains("\n//> material\n"), "{}", preset.name);
        assert_eq!(ropelab::Preset::from_ron(&text).unwrap(), preset.without_previews());
    }
}
