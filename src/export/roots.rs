//! The roots of the strands on the player's sprite, frame by frame, for a game that moves a character of its own.
//!
//! They are JSON, or source for the two languages that cannot read that by themselves.

use std::collections::HashMap;

use serde_json::json;

use super::files::{Export, File};
use super::target::Target;
use super::text::Stem;
use crate::math::Vec2;
use crate::scene::{Anchor, Animation, NodeRef, Player, Preset, Sprite, root_in_frame};

/// A player that wears at least one strand on its sprite.
pub(super) struct Character<'a> {
    pub player: &'a Player,
    pub sprite: &'a Sprite,
    pub roots: Vec<Root<'a>>,
    /// Each rope of the scene grows from the sprite by its first node, so all that a game wants of it is the strands.
    pub is_alone: bool,
}

pub(super) struct Root<'a> {
    pub anchor: &'a Anchor,
    pub held: NodeRef,
    /// One point for each frame, in the sprite's own pixels.
    pub frames: Vec<Vec2>,
}

impl<'a> Character<'a> {
    pub fn of(Preset { scene, .. }: &'a Preset) -> Option<Self> {
        let player = scene.player.as_ref()?;
        let sprite = player.sprite.as_ref()?;
        let roots = Vec::from_iter(scene.anchors.iter().filter_map(|anchor| {
            let frames = (0..sprite.frame_seconds.len()).map(|frame| root_in_frame(&anchor.on_sprite, frame));
            Some(Root { anchor, held: anchor.holds?, frames: frames.collect::<Option<_>>()? })
        }));
        let is_alone = roots.len() == scene.ropes.len() && roots.iter().all(|root| root.held.node == 0);
        (!roots.is_empty()).then_some(Self { player, sprite, roots, is_alone })
    }
}

impl Export {
    /// Adds the file of roots beside the preset's own, if any rope is on the sprite.
    pub(super) fn with_roots(mut self, preset: &Preset, target: Target, stem: &Stem) -> Self {
        let Some(Character { sprite, roots, .. }) = Character::of(preset) else { return self };
        let (name, text) = match target {
            Target::C => (format!("{}_roots.h", stem.snake()), c(&roots, &stem.snake())),
            Target::Love => (format!("{}_roots.lua", stem.snake()), lua(&roots)),
            _ => (format!("{}.roots.json", stem.kebab()), json(&roots, sprite)),
        };
        let beside = &self.files[0].path;
        let path = format!("{}{name}", &beside[..beside.rfind('/').map_or(0, |slash| slash + 1)]);
        self.files.insert(1, File::new(path, text));
        self
    }
}

const MEANING: &str = "Each strand's root in each frame, in the sprite's own pixels from the frame's top left corner.";

fn json(roots: &[Root], sprite: &Sprite) -> String {
    let point = |Vec2 { x, y }| json!({ "x": x, "y": y });
    let root = |root: &Root| json!({ "rope": root.held.rope, "frames": Vec::from_iter(root.frames.iter().copied().map(point)) });
    let animations = Animation::ALL.map(|it| (it.key().to_owned(), json!(sprite.animations.get(it))));
    let data = json!({
        "description": MEANING,
        "picture": sprite.path,
        "frame_size": { "x": sprite.frame_size.0, "y": sprite.frame_size.1 },
        "frame_seconds": sprite.frame_seconds,
        "animations": serde_json::Map::from_iter(animations),
        "feet": point(sprite.feet()),
        "scale": sprite.scale,
        "drawn_facing_left": sprite.drawn_facing_left,
        "roots": Vec::from_iter(roots.iter().map(root)),
    });
    format!("{data:#}\n")
}

fn c(roots: &[Root], name: &str) -> String {
    let table = |Root { held: NodeRef { rope, .. }, frames, .. }: &Root| {
        let rows = String::from_iter(frames.iter().map(|Vec2 { x, y }| format!("    {{{x:?}, {y:?}}},\n")));
        (format!("{name}_root_{rope}"), format!("[{}][2] = {{\n{rows}}};\n", frames.len()))
    };
    // A rope that is rooted at both ends has two tables, which need two names.
    let mut seen = HashMap::new();
    let tables = roots.iter().map(table).map(|(name, rows)| {
        match *seen.entry(name.clone()).and_modify(|n| *n += 1).or_insert(1) {
            1 => format!("\nstatic const double {name}{rows}"),
            nth => format!("\nstatic const double {name}_{nth}{rows}"),
        }
    });
    format!("/* {MEANING} */\n#pragma once\n{}", String::from_iter(tables))
}

fn lua(roots: &[Root]) -> String {
    let table = |Root { held: NodeRef { rope, .. }, frames, .. }: &Root| {
        let row = |(frame, Vec2 { x, y }): (usize, &Vec2)| format!("    [{frame}] = {{ x = {x:?}, y = {y:?} }},\n");
        format!("  {{ rope = {rope}, frames = {{\n{}  }} }},\n", String::from_iter(frames.iter().enumerate().map(row)))
    };
    format!("-- {MEANING}\nreturn {{\n{}}}\n", String::from_iter(roots.iter().map(table)))
}
