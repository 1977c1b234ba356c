//! What is saved loads again exactly, and a save that fails harms nothing.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ropelab::{Physics, Preset, Vec2};

use crate::EVERYTHING;

#[test]
fn a_saved_file_is_laid_out_for_reading_and_has_every_physics_key() {
    let text =
        Preset::from_ron("(physics: (accuracy: Fine, stretch_limit_percent: 5, reeling: Spool))").unwrap().to_ron();
    assert!(Physics::keys().all(|key| text.contains(&format!("\n        {key}: "))), "{text}");
    assert!(text.contains("\n        ropes: [(path: [(0.0, 0.0), (0.0, 400.0)], nodes: Some(21))],\n"), "{text}");
    let everything = Preset::from_ron(EVERYTHING).unwrap().to_ron();
    assert!(everything.lines().all(|line| line.len() <= 100), "{everything}");
}

#[test]
fn every_built_in_preset_survives_saving_and_stock_ron() {
    for preset in Preset::built_in_names().map(|name| Preset::built_in(name).unwrap()) {
        assert_eq!(ron::from_str(&preset.to_ron()).as_ref(), Ok(&preset));
        assert_eq!(Preset::from_ron(&preset.to_ron()), Ok(preset));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn floats_and_text_round_trip_exactly(bits in 1..f64::MAX.to_bits(), x in -1e9..1e9, name: Vec<char>) {
        let mut preset = Preset::default();
        preset.physics.tear_force = Some(f64::from_bits(bits));
        preset.scene.anchors[0].at = Vec2::new(x, -0.0);
        preset.name = name.into_iter().chain("\"*/ // \r\n\\".chars()).collect();
        let text = preset.to_ron();
        for loaded in [Preset::from_ron(&text).unwrap(), ron::from_str(&text).unwrap()] {
            prop_assert!(loaded.scene.anchors[0].at.y.is_sign_negative());
            prop_assert_eq!(&loaded, &preset);
        }
    }
}

#[test]
fn a_preset_that_would_not_load_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rope.ron");
    fs::write(&path, "()").unwrap();
    let (mut not_finite, mut too_long) = (Preset::default(), Preset::default());
    not_finite.physics.gravity = f64::NAN;
    too_long.description = "a".repeat(16 << 20);
    assert!(not_finite.save(&path).unwrap_err().cause().contains("gravity"));
    assert!(too_long.save(&path).unwrap_err().cause().contains("16 MiB"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "()");
    assert!(Preset::default().save(folder.path()).is_err());
    assert!(Preset::default().save(folder.path().join("no/such.ron")).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions_and_respects_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [real, link, plain] = ["real.ron", "link.ron", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("real.ron", &link).unwrap();
    Preset::default().save(&link).unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&real), mode(&plain));

    let everything = Preset::from_ron(EVERYTHING).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    everything.save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(mode(&real), 0o640);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(Preset::default().save(&link).unwrap_err().cause().contains("read-only"));
    assert_eq!(Preset::load(&real), Ok(everything));
}

#[test]
fn however_deep_a_driver_is_what_is_saved_loads_with_stock_ron() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rope.ron");
    let nested = |depth| format!("{}Path(keys: [(0, (0, 0))]){}", "All([".repeat(depth), "])".repeat(depth));
    let texts = (0..64).map(|depth| format!("(scene: (anchors: [(at: (0, 0), driver: {})]))", nested(depth)));
    let saved = texts.filter_map(|text| Preset::from_ron(&text).ok()).filter(|preset| preset.save(&path).is_ok());
    let check = |preset| assert_eq!(ron::from_str(&fs::read_to_string(&path).unwrap()), Ok::<Preset, _>(preset));
    assert!(saved.map(check).count() > 4);
}
