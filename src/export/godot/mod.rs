//! The `godot` target: an add-on that ports the `Implicit` and `Classic` solvers, and the preset as a scene.

mod properties;
mod scene;

use super::text::{Stem, fill};
use super::{Export, File, looks, picture_notes};
use crate::params::Solver;
use crate::scene::{Look, Motion, Preset};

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
    "driver_2d.gd",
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
    "solver/joints.gd",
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
    let uses = |solver| scene.ropes.iter().any(|rope| physics.with(&rope.physics).solver == solver);
    let is_ported = |part: &Motion| matches!(part, Motion::Path { .. } | Motion::Sine { .. } | Motion::Spin { .. });
    let lacks = [
        (uses(Solver::Verlet), "`Verlet` solver, so `Implicit` stands in, and stretches less"),
        (uses(Solver::Follow), "`Follow` solver, so `Implicit` stands in, and moves quite differently"),
        (physics.self_collision, "`self_collision`, so ropes pass through themselves and each other"),
        (scene.weights.iter().any(|weight| weight.holds.is_none()), "loose weights, and no body rests on its ropes"),
        (scene.player.is_some(), "player box. Make the game's own body a rope's `end_target`"),
        (scene.ropes.iter().any(|rope| rope.driver.is_some()), "hand to lead a rope's head, so a firm anchor does"),
        (
            !scene.driver_parts().into_iter().all(is_ported),
            "drivers but `Path`, `Sine` and `Spin`; the rest do nothing",
        ),
    ];
    let is_plain = |look: &Look| matches!(look, Look::Beads | Look::Smooth);
    let others = [
        preset.take.as_ref().map(|_| "The recorded take is left out."),
        (!looks(preset).all(is_plain))
            .then_some("The rope is drawn as a line. Draw links or a picture from `get_points()`."),
    ];
    let lacks = lacks.into_iter().filter(|(applies, _)| *applies).map(|(_, what)| format!("The add-on has no {what}."));
    lacks.chain(others.into_iter().flatten().map(Into::into)).chain(picture_notes(preset)).collect()
}
