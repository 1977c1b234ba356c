//! The roots of the strands on the player's sprite, frame by frame, for a game that moves a character of its own.
//!
//! They are JSON, or source for the two languages that cannot read that by themselves.

use serde_json::json;

use super::files::{Export, File};
use super::target::Target;
use super::text::Stem;
use crate::math::Vec2;
use crate::scene::{Animation, Preset, Sprite, root_in_frame};

struct Root {
    rope: usize,
    /// One point for each frame, in the sprite's own pixels.
    frames: Vec<Vec2>,
}

impl Export {
    /// Adds the file of roots beside the preset's own, if any rope is on the sprite.
    pub(super) fn with_roots(mut self, preset: &Preset, target: Target, stem: &Stem) -> Self {
        let Some(sprite) = preset.scene.player.as_ref().and_then(|player| player.sprite.as_ref()) else { return self };
        let roots = Vec::from_iter(preset.scene.anchors.iter().filter_map(|anchor| {
            let frames = (0..sprite.frame_seconds.len()).map(|frame| root_in_frame(&anchor.on_sprite, frame));
            Some(Root { rope: anchor.holds?.rope, frames: frames.collect::<Option<_>>()? })
        }));
        if roots.is_empty() {
            return self;
        }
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
    let root =
        |root: &Root| json!({ "rope": root.rope, "frames": Vec::from_iter(root.frames.iter().copied().map(point)) });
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
    let table = |Root { rope, frames }: &Root| {
        let rows = String::from_iter(frames.iter().map(|Vec2 { x, y }| format!("    {{{x:?}, {y:?}}},\n")));
        (format!("{name}_root_{rope}"), format!("[{}][2] = {{\n{rows}}};\n", frames.len()))
    };
    // A rope that is rooted at both ends has two tables, which need two names.
    let mut seen = std::collections::HashMap::new();
    let tables = roots.iter().map(table).map(|(name, rows)| {
        match *seen.entry(name.clone()).and_modify(|n| *n += 1).or_insert(1) {
            1 => format!("\nstatic const double {name}{rows}"),
            nth => format!("\nstatic const double {name}_{nth}{rows}"),
        }
    });
    format!("/* {MEANING} */\n#pragma once\n{}", String::from_iter(tables))
}

fn lua(roots: &[Root]) -> String {
    let table = |Root { rope, frames }: &Root| {
        let row = |(frame, Vec2 { x, y }): (usize, &Vec2)| format!("    [{frame}] = {{ x = {x:?}, y = {y:?} }},\n");
        format!("  {{ rope = {rope}, frames = {{\n{}  }} }},\n", String::from_iter(frames.iter().enumerate().map(row)))
    };
    format!("-- {MEANING}\nreturn {{\n{}}}\n", String::from_iter(roots.iter().map(table)))
}
