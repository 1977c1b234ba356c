use std::fs;
use std::path::Path;

use eframe::egui::{Context, OutputCommand};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::ExportPanel;
use super::writing::LibraryJob;
use crate::document::Document;
use crate::export::{Build, Library, Platform, Target};
use crate::gui::theme;
use crate::scene::Preset;

/// The panel on an unnamed preset that is saved as `vine.ron` in the folder.
fn panel_in(folder: &Path) -> Harness<'static, ExportPanel> {
    panel_on("()", folder)
}

fn panel_on(text: &str, folder: &Path) -> Harness<'static, ExportPanel> {
    let document = Document::from_file(folder.join("vine.ron"), text.into()).unwrap();
    let builder = Harness::builder().with_size([300.0, 900.0]).with_context_setup(theme::install);
    builder.build_ui_state(move |ui, panel| panel.show(ui, &document, &mut 0), ExportPanel::default())
}

fn click(harness: &mut Harness<ExportPanel>, label: &str) {
    harness.get_by_label(label).click();
    harness.run();
}

#[test]
fn writing_asks_before_it_replaces_a_file_that_is_not_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let written = folder.path().join("ropelab-export/vine.ron");
    let mut harness = panel_in(folder.path());
    click(&mut harness, "Write 1 file");
    harness.get_by_label_contains("Wrote 1 file");
    assert_eq!(Preset::load(&written), Ok(Preset::default()));

    fs::write(&written, "mine").unwrap();
    click(&mut harness, "Write 1 file");
    click(&mut harness, "Keep them");
    assert_eq!(fs::read_to_string(&written).unwrap(), "mine");
    click(&mut harness, "Write 1 file");
    click(&mut harness, "Replace them");
    assert_eq!(Preset::load(&written), Ok(Preset::default()));
}

#[test]
fn a_failed_write_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ropelab-export"), "a file where the folder would be").unwrap();
    let mut harness = panel_in(folder.path());
    click(&mut harness, "Write 1 file");
    harness.get_by_label_contains("Cannot write");
}

#[test]
fn the_preview_and_the_copy_follow_the_options() {
    let mut harness = panel_in(Path::new("unused"));
    harness.get_by_label_contains("spring_equilibrium: 20.0");
    harness.get_by_role_and_label(eframe::egui::Role::CheckBox, "In metres").click();
    harness.run();
    harness.get_by_label_contains("spring_equilibrium: 0.2");

    harness.get_by_label("Copy the file").click_accesskit();
    harness.step();
    let commands = &harness.output().platform_output.commands;
    assert!(matches!(&commands[..], [OutputCommand::CopyText(text)] if text.contains("gravity: 9.81")), "{commands:?}");
}

/// The panel on the C target, with this way of getting a library.
fn c_panel_in(
    folder: &Path,
    obtain: fn(&mut LibraryJob, Library, Vec<Platform>, &Context),
) -> Harness<'static, ExportPanel> {
    let mut harness = panel_in(folder);
    (harness.state_mut().target, harness.state_mut().writing.obtain) = (Target::C, obtain);
    harness.run();
    harness
}

fn write(harness: &mut Harness<ExportPanel>) {
    harness.get_by_label_contains("Write ").click();
    harness.run_steps(3);
}

/// Stands in for the libraries, each of which holds its own name.
fn named_builds(job: &mut LibraryJob, library: Library, platforms: Vec<Platform>, _: &Context) {
    let builds = platforms.into_iter().map(|platform| Build::new(platform, format!("{library:?}").into()));
    job.prepare(|| (), Ok)(builds.collect());
}

#[test]
fn each_ticked_platform_gets_its_library_in_its_own_folder() {
    let (folder, host) = (tempfile::tempdir().unwrap(), Platform::host());
    let mut harness = c_panel_in(folder.path(), named_builds);
    click(&mut harness, "android-arm64");
    harness.get_by_label_contains(&format!("The full engine comes for {host}, android-arm64."));
    write(&mut harness);
    let out = folder.path().join("ropelab-export");
    assert!(out.join("android-arm64/libropelab.so").exists());
    assert!(out.join(host.to_string()).join(Library::Native.file_name()).exists());

    click(&mut harness, "android-arm64");
    click(&mut harness, &host.to_string());
    harness.get_by_label_contains("No library comes with this export");
}

#[test]
fn the_library_comes_with_the_export_unless_its_tick_is_cleared() {
    for ticked in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let mut harness = c_panel_in(folder.path(), named_builds);
        if !ticked {
            click(&mut harness, "Bring the library");
        }
        write(&mut harness);
        let out = folder.path().join("ropelab-export");
        assert!(out.join("ropelab.h").exists());
        assert_eq!(fs::read(out.join(Library::Native.file_name())).ok(), ticked.then(|| b"Native".to_vec()));
    }
}

#[test]
fn what_godots_script_solver_lacks_is_listed_only_without_the_library() {
    let mut harness = panel_on("(physics: (accuracy: Fine, tear_force: 100), look: Chain)", Path::new("unused"));
    harness.state_mut().target = Target::Godot;
    harness.run();
    let lacks_fine = |node: &egui_kittest::kittest::AccessKitNode| {
        node.value().is_some_and(|text| text.starts_with("The script solver has no Fine, "))
    };
    harness.get_by_label_contains("drawn as a line");
    assert_eq!(harness.query_all_by(lacks_fine).count(), 0);
    click(&mut harness, "Bring the library");
    assert_ne!(harness.query_all_by(lacks_fine).count(), 0);
}

#[test]
fn nothing_is_written_while_the_library_is_awaited_or_after_cancelling() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = c_panel_in(folder.path(), |job, _, _, _| std::mem::forget(job.prepare(|| (), Ok)));
    write(&mut harness);
    harness.get_by_label("Progress");
    harness.get_by_label("Cancel").click();
    harness.run_steps(3);
    harness.get_by_label_contains("and the library");
    assert!(!folder.path().join("ropelab-export").exists());
}

#[test]
fn with_no_library_to_be_had_it_says_why_and_offers_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = c_panel_in(folder.path(), |job, _, _, _| job.prepare(|| (), Err)("Install Rust.".into()));
    write(&mut harness);
    harness.get_by_label("Install Rust.");
    assert!(!folder.path().join("ropelab-export").exists());
    click(&mut harness, "Go on without it");
    assert!(folder.path().join("ropelab-export/ropelab.h").exists());
}

/// Steps the panel until it shows a text, which background work may take a while to give.
fn wait_for(harness: &mut Harness<ExportPanel>, text: &str) -> String {
    for _ in 0..20_000 {
        harness.step();
        if let Some(node) = harness.query_by_label_contains(text) {
            return node.value().unwrap_or_default();
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never showed {text}");
}

#[test]
fn source_is_compared_with_the_tuned_rope_and_fitted_before_it_is_written() {
    // One sweep of Verlet lets a weight stretch a rope far more than its stiffness says.
    let preset = "(physics: (solver: Verlet, iterations: 1, air_friction: 0.2), scene: (
        ropes: [(path: [(0, 0), (0, 100)], nodes: 6)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
        weights: [(mass: 1, holds: (rope: 0, node: 5))], zones: [(shape: Circle(radius: 1), at: (500, 0))]))";
    let folder = tempfile::tempdir().unwrap();
    let mut harness = panel_on(preset, folder.path());
    (harness.state_mut().target, harness.state_mut().language) = (Target::Source, crate::export::Language::Lua);
    let mean_of = |sentence: String| sentence.split(' ').nth(7).unwrap().parse::<f64>().unwrap();
    let before = mean_of(wait_for(&mut harness, "on average"));
    harness.get_by_label("The Portable rope and the tuned one");
    harness.get_by_label("Zones are left out.");

    harness.get_by_label("Fit it").click();
    wait_for(&mut harness, "The export is fitted");
    let after = mean_of(wait_for(&mut harness, "on average"));
    assert!(before > 5.0 && after < 0.25 * before, "{before} px, and then {after}");

    write(&mut harness);
    let written = fs::read_to_string(folder.path().join("ropelab-export/vine_preset_world.lua")).unwrap();
    let stiffness = written.lines().find_map(|line| line.trim().strip_prefix("tuning.stiffness = ")).unwrap();
    assert!(stiffness.parse::<f64>().unwrap() < 2000.0, "{stiffness}");
    assert!(folder.path().join("ropelab-export/ropelab_portable.lua").exists());
}
