//! A preset for a wrapper that falls back on the `Portable` solver.
//!
//! Such a wrapper has no reader for presets. So the export ends the text with comment lines that list the preset as that
//! solver has it when it starts. Each is `//>`, a word and some numbers, in px with y down. True is 1, and a limit of 0
//! is none. A word in this table opens a section, and any other is a key of the latest section.
//!
//! | Word | Numbers | Keys |
//! |---|---|---|
//! | `world` | | `step_hz`, each wall, and the world's fields of a `Tuning` |
//! | `material` | | its other fields |
//! | `rope` | its root's angle and mirroring, and whether a driver or the player holds its first node | the fields in which it differs, `x`, `y`, `vx`, `vy`, `drawn_x`, `drawn_y`, `torn` |
//! | `anchor` | rope or −1, node, x, y, angle, clamps, mirrored | |
//! | `weight` | rope, node, mass, radius, drag, gravity scale | |
//! | `obstacle` | x, y, angle, radius, closed, soft | its corners, as `x` and `y` |
//!
//! Before those, `checksum` is of the text above, so that an edit cannot go unnoticed, and `lacks` has a message.

use serde_json::{Map, Value};

use super::source;
use super::unsupported::{Feature, Notes};
use crate::params::{Param, Physics};
use crate::scene::{NodeRef, Preset, Rope, Scene};
use crate::sim::{SimError, World, portable};

const MARK: &str =
    "// For the portable solver, which runs where there is no library. Export again after any change above.";

/// The text of a preset, with its listing if the solver can start it and that does not make it too large to read.
pub(super) fn preset_text(preset: &Preset) -> String {
    let text = preset.to_ron();
    let letters = text.bytes().filter(u8::is_ascii_graphic);
    let checksum = letters.fold(0, |sum, letter| (sum * 31 + u32::from(letter)) % 1_000_003);
    let mut listing = Listing(format!("{text}\n{MARK}\n//> checksum {checksum}\n"));
    let Notes { sentences, unsupported } = source::notes(preset);
    let is_the_games = |it| matches!(it, Feature::Take | Feature::Look | Feature::Variant | Feature::Picture);
    let lacks = sentences.iter().zip(unsupported).filter(|&(_, feature)| !is_the_games(feature));
    // Any further sentence is advice on the solver's own calls.
    let lacks: String = lacks.filter_map(|(note, _)| Some(format!(" {}", note.split_inclusive('.').next()?))).collect();
    if !lacks.is_empty() {
        listing.0 += &format!("//> lacks{lacks}\n");
    }
    if listing.scene(preset).is_ok() && Preset::from_ron(&listing.0).is_ok() { listing.0 } else { text }
}

fn fields_of(tuning: &portable::Tuning) -> Map<String, Value> {
    let Ok(Value::Object(fields)) = serde_json::to_value(tuning) else { unreachable!("a tuning is a struct") };
    fields
}

/// The fields of a rope that has no keys of its own.
fn shared_fields(physics: Physics) -> Result<Map<String, Value>, SimError> {
    let scene = Scene { ropes: vec![Rope::along([(0.0, 0.0), (0.0, 1.0)])], ..Scene::default() };
    Ok(fields_of(&World::new(&Preset::new(physics, scene))?.into_portable().0.ropes[0].tuning))
}

struct Listing(String);

impl Listing {
    fn line(&mut self, word: &str, numbers: &[f64]) {
        let numbers: String = numbers.iter().map(|number| format!(" {number:?}")).collect();
        self.0 += &format!("//> {word}{numbers}\n");
    }

    fn fields<'a>(&mut self, fields: impl Iterator<Item = (&'a String, &'a Value)>) {
        let number = |value: &Value| value.as_f64().or(value.as_bool().map(f64::from));
        for (key, value) in fields {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            self.line(key, &Vec::from_iter(values.iter().filter_map(number)));
        }
    }

    fn scene(&mut self, original: &Preset) -> Result<(), SimError> {
        let preset @ Preset { physics, scene, .. } = &original.as_portable();
        let (world, shared) = (World::new(preset)?, shared_fields(*physics)?);
        let is_material = |key: &str| Param::find(key).map_or(true, Param::is_material);
        self.line("world", &[]);
        self.line("step_hz", &[physics.step_hz]);
        let walls = scene.walls;
        let walls = [("left", walls.left), ("right", walls.right), ("floor", walls.floor), ("ceiling", walls.ceiling)];
        walls.into_iter().for_each(|(side, place)| place.into_iter().for_each(|place| self.line(side, &[place])));
        self.fields(shared.iter().filter(|(key, _)| !is_material(key)));
        self.line("material", &[]);
        self.fields(shared.iter().filter(|(key, _)| is_material(key)));

        let roots: Vec<_> = world.ropes().map(|rope| world.anchor(rope.root()?).ok()).collect();
        let (anchors, obstacles): (Vec<_>, Vec<_>) =
            (world.anchors().collect(), world.obstacles().map(|it| (it.position, it.angle, it.soft)).collect());
        let (solver, _) = world.into_portable();
        let on_player = original.scene.player.as_ref().and_then(|player| player.holds);
        for (place, (rope, root)) in solver.ropes.iter().zip(roots).enumerate() {
            let is_held = original.scene.ropes[place].driver.is_some() || on_player == Some(NodeRef::new(place, 0));
            let (angle, mirrored) = root.map_or((0.0, false), |root| (root.angle, root.mirrored));
            self.line("rope", &[angle, mirrored.into(), (root.is_none() && is_held).into()]);
            self.fields(fields_of(&rope.tuning).iter().filter(|&(key, value)| shared[key] != *value));
            self.rope(rope);
        }
        for it in anchors {
            let (rope, node) = it.holds.map_or((-1.0, 0.0), |held| (held.rope.get().into(), held.node as f64));
            let at = it.position;
            self.line("anchor", &[rope, node, at.x, at.y, it.angle, it.clamps.into(), it.mirrored.into()]);
        }
        for (it, held) in scene.weights.iter().filter_map(|weight| Some((weight, weight.holds?))) {
            self.line("weight", &[held.rope as f64, held.node as f64, it.mass, it.radius, it.drag, it.gravity_scale]);
        }
        // The solver lists its walls, then what is solid, and then what is soft.
        let mut outlines =
            [false, true].map(|soft| solver.obstacles.iter().filter(move |it| !it.is_wall && it.is_soft == soft));
        for (at, angle, soft) in obstacles {
            let outline = outlines[usize::from(soft)].next().expect("the solver has every obstacle");
            self.line("obstacle", &[at.x, at.y, angle, outline.radius, outline.is_closed.into(), soft.into()]);
            self.line("x", &outline.own_x);
            self.line("y", &outline.own_y);
        }
        Ok(())
    }

    fn rope(&mut self, rope: &portable::Rope) {
        for (key, values) in [("x", &rope.x), ("y", &rope.y), ("drawn_x", &rope.drawn_x), ("drawn_y", &rope.drawn_y)] {
            self.line(key, values);
        }
        let moving = if rope.vx.iter().chain(&rope.vy).any(|&speed| speed != 0.0) { rope.count } else { 0 };
        self.line("vx", &rope.vx[..moving]);
        self.line("vy", &rope.vy[..moving]);
        let torn = (0..rope.count - 1).filter(|&link| !rope.intact[link]);
        self.line("torn", &Vec::from_iter(torn.map(|link| link as f64)));
    }
}
