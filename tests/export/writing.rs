//! What a write may and may not replace.

use std::fs;
use std::path::Path;

use ropelab::Preset;
use ropelab::export::{Export, ExportError, Overwrite, Target};

use crate::{everything, export};

fn with_gravity(gravity: f64, target: Target) -> Export {
    let mut preset = Preset::default();
    preset.physics.gravity = gravity;
    export(&preset, target)
}

#[test]
fn every_target_stays_inside_its_folder_and_can_be_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new/öut put");
    let mut preset = everything();
    preset.name = "../../..\\/up".into();
    for gravity in [100.0, 200.0] {
        preset.physics.gravity = gravity;
        for &target in Target::ALL {
            let export = export(&preset, target);
            let paths = export.write(&out, Overwrite::OwnFiles).unwrap();
            for (path, file) in paths.iter().zip(&export.files) {
                assert!(path.canonicalize().unwrap().starts_with(out.canonicalize().unwrap()));
                assert_eq!(fs::read_to_string(path).unwrap(), file.text);
            }
        }
    }
}

#[test]
fn a_strangers_file_stops_the_whole_write_until_it_is_forced() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = folder.path().join("ropelab.schema.json");
    fs::write(&theirs, "mine").unwrap();
    let export = with_gravity(1.0, Target::Json);
    let refused = export.write(&folder, Overwrite::OwnFiles);
    assert!(matches!(refused, Err(ExportError::InTheWay(paths)) if paths == [theirs.clone()]));
    assert_eq!(fs::read_to_string(&theirs).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    export.write(&folder, Overwrite::Anything).unwrap();
    assert_eq!(fs::read_to_string(&theirs).unwrap(), export.files[1].text);
}

#[test]
fn an_edit_protects_a_file_but_new_line_endings_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = with_gravity(1.0, Target::Ron).write(&folder, Overwrite::OwnFiles).unwrap().remove(0);
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace('\n', "\r\n")).unwrap();
    assert!(with_gravity(2.0, Target::Ron).in_the_way(&folder).is_empty());
    fs::write(&path, text + "// my note").unwrap();
    assert_eq!(with_gravity(2.0, Target::Ron).in_the_way(&folder), [path]);
}

#[test]
fn a_file_that_happens_to_match_stays_its_owners() {
    let folder = tempfile::tempdir().unwrap();
    let export = with_gravity(1.0, Target::Ron);
    let path = folder.path().join(&export.files[0].path);
    fs::write(&path, &export.files[0].text).unwrap();
    export.write(&folder, Overwrite::OwnFiles).unwrap();
    assert_eq!(with_gravity(2.0, Target::Ron).in_the_way(&folder), [path]);
}

#[test]
fn a_failed_write_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let not_a_folder = folder.path().join("file");
    fs::write(&not_a_folder, "").unwrap();
    let error = with_gravity(1.0, Target::Ron).write(&not_a_folder, Overwrite::OwnFiles).unwrap_err();
    assert!(matches!(&error, ExportError::Write { path, .. } if path.ends_with("rope.ron")), "{error}");
}

#[test]
fn the_godot_export_has_every_script_and_scene_of_the_add_on() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("runtimes/godot");
    let exported: Vec<_> = with_gravity(1.0, Target::Godot).files.iter().map(|file| project.join(&file.path)).collect();
    let mut paths = vec![project.join("addons")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "gd" || extension == "tscn") {
            assert!(exported.contains(&path), "{} is not listed in src/export/godot/mod.rs", path.display());
        }
    }
}
