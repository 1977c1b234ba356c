//! The `rust` target: the preset as a module of statements that build it.

mod code;
mod parts;

use self::code::Code;
use super::files::{Export, File};
use super::library::{ABOUT_SOURCE, GET_SOURCE};
use super::native;
use super::text::Stem;
use crate::params::PARAMS;
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let mut code = Code::default();
    for param in PARAMS {
        let value = code.value(param, (param.get)(&preset.physics));
        code.line(format!("physics.{} = {value};", param.key));
    }
    if !preset.physics.curves.are_even() {
        let curves = code.curves(&preset.physics.curves);
        code.line(format!("physics.curves = {curves};"));
    }
    let physics = code.finish();
    code.line(format!("preset.name = {:?}.into();", preset.name));
    code.line(format!("preset.description = {:?}.into();", preset.description));
    let look = code.look(&preset.look);
    code.line(format!("preset.look = {look};"));
    code.scene(&preset.scene);
    preset.take.iter().for_each(|take| code.take(take));
    if !preset.tuning_name.is_empty() {
        code.line(format!("preset.tuning_name = {:?}.into();", preset.tuning_name));
    }
    preset.variants.iter().for_each(|variant| code.variant(variant));
    let rest = code.finish();

    code.names.extend(["Physics", "Preset", "Scene"]);
    let names = Vec::from_iter(code.names).join(", ");
    let module = stem.snake();
    let file = File::new(format!("{module}.rs"), module_text(&names, &physics, &rest));
    let act = "pass the input to `World::act`";
    let notes = native::notes(preset, "the game passes it to `World::play`", act, "World::move_pointer");
    Export::from_parts(vec![file], usage(&module), notes)
}

fn module_text(names: &str, physics: &str, preset: &str) -> String {
    format!(
        r"//! A rope tuned in ropelab. To change it, change the preset and export again.

use ropelab::{{{names}}};

/// The tuning alone, for ropes that the game makes itself.
#[rustfmt::skip]
#[allow(clippy::approx_constant)]
pub fn physics() -> Physics {{
    let mut physics = Physics::default();
    {physics}
    physics
}}

/// The tuning with its scene.
#[rustfmt::skip]
#[allow(dead_code, clippy::approx_constant)]
pub fn preset() -> Preset {{
    let mut preset = Preset::new(physics(), Scene::default());
    {preset}
    preset
}}
"
    )
}

fn usage(module: &str) -> String {
    format!(
        r#"// Save as src/main.rs beside {module}.rs.
// In the crate's folder, run `{GET_SOURCE}`, and add this dependency to Cargo.toml:
//     ropelab = {{ path = "ropelab-source", default-features = false }}
// {ABOUT_SOURCE}
mod {module};

fn main() -> Result<(), ropelab::SimError> {{
    let mut world = ropelab::World::new(&{module}::preset())?; // new_y_up if y points up
    for _ in 0..60 {{
        world.advance(1.0 / 60.0)?; // In a game, once a frame with that frame's seconds.
    }}
    for rope in world.ropes() {{
        // The path is the line to draw.
        if let Some(end) = rope.path().last() {{
            println!("A rope ends at {{:.0}}, {{:.0}}", end.x, end.y);
        }}
    }}
    Ok(())
}}
"#
    )
}
