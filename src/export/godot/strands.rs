//! A character's strands as a scene of their own, which goes under the game's sprite.

use super::scene::{Sections, on_node, parent_of, rope_lines, turned_like, vector, vectors};
use crate::export::roots::{Character, Root};
use crate::export::text::Stem;
use crate::math::Vec2;
use crate::scene::{Preset, Rope};

/// Its origin is the middle of a frame. Its root node is scaled and mirrored from the sprite's own pixels to the
/// preset's, in which the character faces right.
pub(super) fn text(preset: &Preset, Character { sprite, roots, .. }: &Character, stem: &Stem) -> String {
    let offset_of = |point: Vec2| sprite.offset_of(point, Vec2::ZERO, false);
    let placed = |&point: &Vec2| offset_of(point) - offset_of(sprite.middle());
    let (mut sections, mut starts) = (Sections::default(), vec![None; preset.scene.ropes.len()]);
    for (number, &Root { anchor, held, ref frames }) in roots.iter().enumerate() {
        let points = Vec::from_iter(frames.iter().map(placed));
        let (start, listed) = (points[sprite.first_frame()], &preset.scene.ropes[held.rope]);
        if starts[held.rope].replace(start).is_none() {
            let end = listed.path[if held.node == 0 { 0 } else { listed.path.len() - 1 }];
            let rope = Rope { path: listed.path.iter().map(|&at| at - end + start).collect(), ..listed.clone() };
            let lines = rope_lines(held.rope, &rope, preset).into_iter().chain(["starts_settled = true".into()]);
            sections.node(&parent_of(held), "Node2D", ".", lines);
        }
        let lines = on_node("anchor", held).into_iter().chain(turned_like(anchor));
        let lines = lines.chain([format!("on_sprite = {}", vectors(&points))]).collect();
        sections.driven_node([&format!("Root{number}"), "Node2D", &parent_of(held)], start, None, lines);
    }
    for (number, weight) in preset.scene.weights.iter().enumerate() {
        if let Some(held) = weight.holds
            && let Some(start) = starts[held.rope]
        {
            sections.weight(&format!("Weight{number}"), held, start, weight);
        }
    }
    let side = if sprite.drawn_facing_left { -1.0 } else { 1.0 };
    let scale = format!("scale = {}", vector(Vec2::new(side, 1.0) / sprite.scale));
    sections.under_root(&format!("{}Strands", stem.pascal()), [scale, "show_behind_parent = true".into()], stem)
}

/// Where to put that scene.
pub(super) fn advice(scene: &str, Character { sprite, .. }: &Character) -> String {
    let scale = if sprite.scale == 1.0 { String::new() } else { format!(", and scale that by {}", sprite.scale) };
    format!("# Drag {scene} under your character's Sprite2D or AnimatedSprite2D{scale}.\n")
}

/// A script that runs a character to and fro.
pub(super) fn usage(Character { player, sprite, .. }: &Character) -> String {
    let (speed, flips_if) = (player.speed, if sprite.drawn_facing_left { '>' } else { '<' });
    format!(
        r#"# The strands follow its frames, and flip with it. To try them, give the CharacterBody2D above it this script.
extends CharacterBody2D

@onready var sprite := find_child("*Sprite2D", false, false)


func _physics_process(_delta: float) -> void:
	velocity.x = Input.get_axis("ui_left", "ui_right") * {speed:?}
	if velocity.x != 0.0:
		sprite.flip_h = velocity.x {flips_if} 0.0
	move_and_slide()
"#
    )
}
