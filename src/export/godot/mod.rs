//! The `godot` target: an add-on that ports the `Implicit` and `Classic` solvers, and the preset as a scene.

mod properties;
mod scene;

use super::text::{Stem, fill};
use super::{Export, File, drivers, looks, picture_notes};
use crate::params::Solver;
use crate::scene::{Look, Preset};

macro_rules! add_on {
    ($($path:literal),* $(,)?) => {
        [$((concat!("addons/ropelab/", $path), include_str!(concat!("../templates/godot/addons/ropelab/", $path)))),*]
    };
}

const ADD_ON: &[(&str, &str)] = &add_on![
    "rope_2d.gd",
    "tuning_2d.gd",
    "anchor_2d.gd",
    "weight_2d.gd",
    "demo/grapple.gd",
    "demo/grapple.tscn",
    "solver/body.gd",
    "solver/chain.gd",
    "solver/classic.gd",
    "solver/contact.gd",
    "solver/contacts.gd",
    "solver/gap.gd",
    "solver/holds.gd",
    "solver/implicit.gd",
    "solver/layout.gd",
    "solver/ledger.gd",
    "solver/obstacles.gd",
    "solver/rebound.gd",
    "solver/resort.gd",
    "solver/rows.gd",
    "solver/search.gd",
    "solver/solid.gd",
    "solver/stepper.gd",
    "solver/strand.gd",
    "solver/sweep.gd",
];

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let (path, properties) = (stem.snake() + ".tscn", properties::declarations());
    let add_on = ADD_ON.iter().map(|&(path, text)| File::new(path, fill(text, &[("PROPERTIES", &properties)])));
    Export {
        usage: fill(include_str!("../templates/godot/usage.gd"), &[("SCENE", &path)]),
        files: [File::new(path, scene::text(preset, stem))].into_iter().chain(add_on).collect(),
        notes: notes(preset),
    }
}

fn notes(preset @ Preset { physics, scene, .. }: &Preset) -> Vec<String> {
    let tunings: Vec<_> = scene.ropes.iter().map(|rope| physics.with(&rope.physics)).collect();
    let uses = |solver| tunings.iter().any(|tuning| tuning.solver == solver);
    let is_led = scene.ropes.iter().any(|rope| rope.driver.is_some());
    let left_out = [
        (uses(Solver::Verlet), "The add-on has no `Verlet` solver, so `Implicit` stands in, and stretches less."),
        (
            uses(Solver::Follow),
            "The add-on has no `Follow` solver, so `Implicit` stands in, and moves quite differently.",
        ),
        (
            tunings.iter().any(|tuning| tuning.bend_stiffness > 0.0),
            "The add-on has no `bend_stiffness`, so the rope is limp.",
        ),
        (
            physics.self_collision,
            "The add-on has no `self_collision`, so ropes pass through themselves and each other.",
        ),
        (
            scene.weights.iter().any(|weight| weight.holds.is_none()),
            "The add-on has no loose weights, so they are left out, and a RigidBody2D does not rest on a rope.",
        ),
        (scene.player.is_some(), "The add-on has no player box. Make the game's own body a rope's `end_target`."),
        (is_led, "The add-on has no driver for a rope's head, so an anchor holds it still. Move that anchor."),
        (
            drivers(preset).any(|driver| scene::path_keys(driver).is_none()),
            "The add-on has no driver but `Path`, which becomes an animation. Whatever the others move stands still.",
        ),
        (preset.take.is_some(), "The recorded take is left out."),
        (
            looks(preset).any(|look| !matches!(look, Look::Beads | Look::Smooth)),
            "The rope is drawn as a plain line. Draw chain links or a picture from `get_points()`.",
        ),
    ];
    let left_out = left_out.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned());
    left_out.chain(picture_notes(preset)).collect()
}
