//! Points to Stiffness when a load that the user has added is far too heavy for its rope.

use eframe::egui::Ui;

use super::tuning::set_value;
use crate::document::{Content, Item, ItemId};
use crate::gui::commands::Command;
use crate::gui::request::Cx;
use crate::gui::widgets::{Tone, banner, short};
use crate::params::{Physics, Solver, rounded};
use crate::scene::{End, RigidBodyId};
use crate::sim::{RopeId, World};

/// A rope that its load stretches by more than this share of its length is overloaded.
const MAX_STRAIN: f64 = 0.2;
/// The stretch that the offered stiffness leaves.
const FIXED_STRAIN: f64 = 0.02;

/// Each rope that holds a weight, the player or a body, with that load.
fn loads(world: &World) -> impl Iterator<Item = (RopeId, ItemId)> {
    let weights = world.weights().filter_map(|weight| Some((weight.holds?.rope, ItemId::Weight(weight.id))));
    let player = world.player().and_then(|player| Some((player.holds?.rope, ItemId::Player)));
    let ends = world.attachments().filter(|it| it.intact).flat_map(|it| [(it.a, it.b), (it.b, it.a)]);
    let bodies = ends.filter_map(|(on_rope, other)| match other {
        End::Body { body, .. } => {
            Some((RopeId::new(on_rope.rope()? as u32), ItemId::Body(RigidBodyId::new(body as u32))))
        }
        _ => None,
    });
    weights.chain(player).chain(bodies)
}

fn mass_of(load: ItemId, content: &Content) -> Option<f64> {
    let scene = &content.preset.scene;
    match content.find(load)? {
        Item::Weight(index) => Some(scene.weights[index].mass),
        Item::Body(index) => Some(scene.bodies[index].mass),
        _ => scene.player.as_ref()?.mass,
    }
}

/// A rope and a load that are both as they were opened or saved are taken to be meant so, as a bungee is.
pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (content, saved, slot) = (cx.document.content(), cx.document.saved(), cx.view.slot);
    let preset = content.tuning(slot);
    let overloaded = loads(cx.session.run(slot).world()).find_map(|(id, load)| {
        let (rope, mass) = (content.rope_index(id)?, mass_of(load, content)?);
        let is_new = saved.rope_index(id).is_none() || mass_of(load, saved) != Some(mass);
        let physics = preset.physics.with(&preset.scene.ropes[rope].physics);
        let strain = mass * physics.gravity.abs() / (physics.stiffness * physics.spring_equilibrium);
        let is_plain = physics.solver == Solver::Implicit && physics.stretch_limit_percent.is_none();
        let is_told = is_new && is_plain && !cx.view.stretchy_ropes.contains(&id);
        (is_told && strain.is_finite() && strain > MAX_STRAIN).then_some((id, rope, mass, strain, physics.stiffness))
    });
    let Some((id, rope, mass, strain, stiffness)) = overloaded else { return };
    let text =
        format!("{} kg stretches rope {rope} by {:.0}%. More Stiffness holds it up.", short(mass), 100.0 * strain);
    match banner(ui, Tone::Info, &text, &["Stiffen the rope", "Leave it"]) {
        Some(0) => {
            let is_shared = preset.scene.ropes.len() == 1 && preset.scene.ropes[0].physics.stiffness.is_none();
            let stiffer = Physics::nearest_valid("stiffness", rounded(stiffness * strain / FIXED_STRAIN, 2));
            set_value(cx, slot, (!is_shared).then_some(rope), "stiffness", Some(stiffer));
            // A rope that stiffens while it is stretched would hurl its load.
            cx.ask(Command::Reset);
        }
        Some(_) => cx.view.stretchy_ropes.push(id),
        None => {}
    }
}
