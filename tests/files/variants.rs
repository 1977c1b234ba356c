//! Variants in a file.

use ropelab::{NodeRef, Preset, Variant};

const SCENE: &str = "physics: (spring_equilibrium: 20, tear_force: 50), scene: (
    ropes: [(path: [(0, 0), (0, 100)], nodes: 6, physics: (radius: 9))],
    weights: [(mass: 1, holds: (rope: 0, node: 5))])";

fn with(variants: &str) -> Result<Preset, ropelab::PresetError> {
    Preset::from_ron(&format!("({SCENE},\nvariants: [{variants}])"))
}

#[test]
fn a_variant_changes_only_what_it_lists() {
    let preset = with(
        r#"(name: "Moon", physics: (gravity: 162, tear_force: None)), (name: "Same"),
        (name: "Fine", ropes: [(rope: 0, nodes: 11, physics: ())])"#,
    )
    .unwrap();
    let own = preset.variant("Preset").unwrap();
    assert_eq!(own, with("").unwrap());
    let mut moon = own.clone();
    (moon.name, moon.physics.gravity, moon.physics.tear_force) = ("Moon".into(), 162.0, None);
    assert_eq!(preset.variant("moon"), Ok(moon));
    let (same, fine) = (preset.variant("Same").unwrap(), preset.variant("Fine").unwrap());
    assert_eq!((same.physics, same.scene), (own.physics, own.scene.clone()));
    assert_eq!(fine.scene.weights[0].holds, Some(NodeRef::new(0, 10)));
    assert!(fine.scene.ropes[0].physics.is_empty());
    for variant in &preset.variants {
        assert_eq!(Variant::between(&variant.name, &own, &preset.variant(&variant.name).unwrap()), *variant);
    }
    assert!(preset.variant("Mars").unwrap_err().to_string().contains(r#"["Moon", "Same", "Fine"]"#));

    let text = preset.to_ron();
    assert_eq!(ron::from_str(&text), Ok(preset));
}

#[test]
fn a_bad_variant_is_refused_at_its_line() {
    let too_many = Vec::from_iter((0..101).map(|number| format!("(name: \"{number}\")"))).join(",");
    for (variants, words) in [
        (r#"(physics: ())"#, "needs the key `name`"),
        (r#"(name: " ")"#, "variants[0].name: is empty"),
        (r#"(name: "A"), (name: "A")"#, "variants[1].name"),
        (r#"(name: "A", stiffness: 5)"#, "inside `physics"),
        (r#"(name: "A", physics: (gravty: 5))"#, "`gravity`"),
        (r#"(name: "A", physics: (node_mass: 0))"#, "variants[0].physics.node_mass"),
        (r#"(name: "A", ropes: [(rope: 1)])"#, "variants[0].ropes[0].rope"),
        (r#"(name: "A", ropes: [(rope: 0), (rope: 0)])"#, "a second time"),
        (r#"(name: "A", ropes: [(rope: 0, nodes: 0)])"#, "variants[0].ropes[0].nodes"),
        (r#"(name: "A", ropes: [(rope: 0, physics: (radius: -1))])"#, "variants[0].ropes[0].physics.radius"),
        (&too_many, "limit is 100"),
    ] {
        let error = with(variants).unwrap_err();
        assert!(error.to_string().contains(words) && error.line() == Some(4), "{error}");
    }
}
