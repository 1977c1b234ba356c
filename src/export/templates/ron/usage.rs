let preset = ropelab::Preset::load("__FILE__")?; // ron::from_str reads it too
let mut world = ropelab::World::new(&preset)?;
