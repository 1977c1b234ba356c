//! What each format version promises for good.

use ropelab::Preset;

use crate::EVERYTHING;

fn squeezed(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.starts_with("//"));
    lines.flat_map(str::split_whitespace).collect::<String>().replace(",)", ")").replace(",]", "]")
}

#[test]
fn the_file_of_each_version_opens_whole() {
    // Saving spells out the keys that version 1 lacked, at the values that it meant.
    let version_1 = squeezed(EVERYTHING)
        .replacen("version:1", "version:3", 1)
        .replacen("node_mass", "accuracy:Fast,node_mass", 1)
        .replacen("bend_stiffness", "stretch_limit_percent:None,bend_stiffness", 1)
        .replacen("surface_friction", "reeling:Scale,surface_friction", 1);
    let [two, three] = [include_str!("version-2.ron"), include_str!("version-3.ron")];
    let version_2 = squeezed(two).replacen("version:2", "version:3", 1);
    let strand_keys = "shape_hz:0.0,shape_damping:0.3,max_bend_degrees:None,inherit_motion:0.0,teleport_distance:None,\
        gravity_scale:1.0,relative_density:1.1,reel_force:None,min_length:None,max_length:None,gravity:";
    let gust_keys = "gust:0.0,gust_seconds:2.0,gust_size:300.0,self_collision";
    let [version_1, version_2] = [version_1, version_2]
        .map(|text| text.replacen("gravity:", strand_keys, 1).replacen("self_collision", gust_keys, 1));
    for (text, saved) in [(EVERYTHING, version_1), (two, version_2), (three, squeezed(three))] {
        let preset = Preset::from_ron(text).unwrap();
        assert_eq!(squeezed(&preset.to_ron()), saved);
        assert_eq!(ron::from_str::<Preset>(text).unwrap(), preset);
    }
}

/// The JSON Schema lists every key and every kind of thing, since it is made from the types.
#[cfg(feature = "export")]
#[test]
fn the_newest_file_uses_every_key() {
    use ropelab::export::{Export, Options, Target};
    use serde_json::Value;

    fn collect<'a>(schema: &'a Value, keys: &mut Vec<&'a str>) {
        keys.extend(schema["properties"].as_object().into_iter().flat_map(|it| it.keys().map(String::as_str)));
        let inside =
            schema.as_object().into_iter().flat_map(|it| it.values()).chain(schema.as_array().into_iter().flatten());
        inside.for_each(|part| collect(part, keys));
    }
    let export = Export::new(&Preset::default(), Target::Json, &Options::default()).unwrap();
    let schema = &export.files.iter().find(|file| file.path == "ropelab.schema.json").unwrap().text;
    let (schema, mut keys) = (serde_json::from_str(schema).unwrap(), Vec::new());
    collect(&schema, &mut keys);
    let words: Vec<_> = include_str!("version-3.ron").split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    keys.retain(|key| !words.contains(key));
    keys.sort_unstable();
    keys.dedup();
    // Only converted data has these.
    assert_eq!(keys, ["metres_y_down", "metres_y_up", "pixels_y_up"]);
}

#[test]
fn the_defaults_are_frozen() {
    let spelled_out = r#"Preset(version: 1, name: "", description: "", look: Beads, take: None,
        physics: (
            accuracy: Fast, reeling: Scale, stretch_limit_percent: None,
            solver: Implicit, node_mass: 0.05, air_friction: 0.02, spring_equilibrium: 20.0, bounce_percent: 50.0,
            tear_distance: None, stiffness: 10000.0, spring: Spring, spring_damping: 0.0, tear_force: None,
            bend_stiffness: 0.0, surface_friction: 0.0, radius: 2.0, collide: Links, substeps: 1, iterations: 8,
            follow_lag: 1.0, follow_distance: 0.0, gravity: 981.0, wind: 0.0, self_collision: false, step_hz: 60.0,
            pixels_per_metre: 100.0,
        ),
        scene: (
            ropes: [(path: [(0.0, 0.0), (0.0, 400.0)], nodes: Some(21))],
            anchors: [(at: (0.0, 0.0), holds: Some((rope: 0, node: 0)))],
        ),
    )"#;
    let [old, new] = ["Fast", "Fine"].map(|word| Preset::from_ron(&spelled_out.replace("Fast", word)).unwrap());
    for (text, meant) in [("(version: 1)", &old), ("(version: 2)", &old), ("(version: 3)", &new), ("()", &new)] {
        assert_eq!(Preset::from_ron(text).as_ref(), Ok(meant), "{text}");
        assert_eq!(ron::from_str(text).as_ref(), Ok(meant), "{text}");
    }
    assert_eq!((Preset::default(), ropelab::Physics::default()), (new.clone(), new.physics));
}

#[test]
fn the_defaults_of_a_scenes_parts_are_frozen() {
    let area = "(min: (0, 0), max: (1, 1))";
    let short = format!(
        "(scene: (ropes: [(path: [(0, 0)])], weights: [(mass: 1, at: (0, 0))], player: (), obstacles: [
            (shape: Circle(radius: 1), driver: All([
                Jump(every: 1, area: {area}), Walk(speed: 1, every: 1), Kick(speed: 1, radius: 1),
                Swing(centre: (0, 0), pull: 1), Sine(amplitude: (1, 1), period: 1), Edges(area: {area}, rule: Bounce),
            ]))]),
        take: (actions: [(0, Point(to: (0, 0))), (0, Release), (0, Keys())]))"
    );
    let spelled_out = format!(
        "(scene: (
            walls: (left: None, right: None, floor: None, ceiling: None),
            ropes: [(path: [(0, 0)], nodes: None, velocity: (0, 0), breaks: [], physics: ())],
            weights: [(mass: 1, at: (0, 0), radius: 10, velocity: (0, 0))],
            player: (at: (0, 0), size: (28, 40), speed: 240, mass: None, jump: 420),
            obstacles: [(shape: Circle(radius: 1), at: (0, 0), angle: 0, driver: All([
                Jump(every: 1, area: {area}, seed: 0), Walk(speed: 1, every: 1, seed: 0),
                Kick(speed: 1, radius: 1, seed: 0), Swing(centre: (0, 0), pull: 1, friction: 0, dead_zone: 0),
                Sine(amplitude: (1, 1), period: 1, phase: 0), Edges(area: {area}, rule: Bounce(loss_percent: 0)),
            ]))]),
        take: (seconds: 0, actions: [
            (0, Point(to: (0, 0), seconds: 0)), (0, Release(velocity: None)),
            (0, Keys(left: false, right: false, up: false, down: false, no_gravity: false)),
        ]))"
    );
    assert_eq!(Preset::from_ron(&short).unwrap(), Preset::from_ron(&spelled_out).unwrap());
}
