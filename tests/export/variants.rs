//! `Export::all_variants`.

use std::collections::BTreeSet;

use ropelab::Preset;
use ropelab::export::{Export, Options, Target};

#[test]
fn a_variant_gets_every_file_that_it_would_get_alone() {
    let preset = Preset::from_ron(r#"(name: "Rope", variants: [(name: "Soft", physics: (stiffness: 20))])"#).unwrap();
    let mut named = Options::default();
    named.stem = Some("Rope Soft".into());
    for &target in Target::ALL {
        let all = Export::all_variants(&preset, target, &Options::default()).unwrap().files;
        assert_eq!(all.iter().map(|file| &file.path).collect::<BTreeSet<_>>().len(), all.len(), "{target}");
        for file in Export::new(&preset.variant("Soft").unwrap(), target, &named).unwrap().files {
            assert!(all.contains(&file), "{target} lacks {}", file.path);
        }
    }
}
