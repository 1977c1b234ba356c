//! The `godot` target: the add-on, the preset's tuning as a resource, and its scene as nodes.

pub(super) mod project;
pub(super) mod properties;
mod scene;
mod strands;

use super::files::{Export, File, runtime_file};
use super::roots::Character;
use super::target::Target;
use super::text::Stem;
use super::unsupported::{Feature, Notes};
use crate::scene::Preset;
use crate::sim::World;

/// What only the extension can do, and the note for each.
const NEEDS_EXTENSION: &[(Feature, &str)] = &[
    (Feature::ClassicSolver, "The script solver has no `Classic`, so `Portable` stands in, and never blows up."),
    (Feature::VerletSolver, "The script solver has no `Verlet`, so `Portable` stands in, and stretches less."),
    (Feature::FollowSolver, "The script solver has no `Follow`, so `Portable` stands in, and moves quite differently."),
    (Feature::FineAccuracy, "The script solver has no `Fine`, so shocks read low and what should tear may hold."),
    (Feature::StretchLimit, "The script solver has no `stretch_limit_percent`, so only `stiffness` holds a link."),
    (Feature::BendLimit, "The script solver has no `max_bend_degrees`, so a joint may fold."),
    (Feature::FarClamp, "The script solver clamps only a rope's first node."),
    (Feature::Zone, "The script solver has no `zones`, so nothing floats or drifts."),
    (Feature::Spool, "The script solver has no `Spool`, so reeling resizes every link and the rope keeps its mass."),
    (Feature::Drag, "The script solver has no `drag`, so a weight feels only the air friction of its node."),
    (Feature::SelfCollision, "The script solver has no `self_collision`, so ropes pass through each other."),
    (Feature::LooseWeight, "The script solver has no loose weights."),
    (Feature::RigidBody, "The script solver has no `bodies`."),
    (Feature::Attachment, "The script solver has no `attachments`, so knots, hinges and slides are left out."),
    (Feature::HeadDriver, "The script solver has no hand to lead a rope's head, so a firm anchor does."),
    (Feature::SimulatedDriver, "The script solver has no drivers but `Path`, `Sine` and `Spin`; the rest do nothing."),
];

/// What a game does not get with either engine, unless it asks.
const LEFT_OUT: &[(Feature, &str)] = &[
    (Feature::Player, "The player box makes way for the game's own. The extension keeps it if `keeps_player` is on."),
    (Feature::Take, "The recorded take is not played. The extension plays it if `plays_take` is on."),
    (Feature::LinkLook, "The rope is drawn as a line. Give it a `texture` for links or a picture."),
];

/// Tells Godot of the libraries. It finds them by the platform in each one's name, so it never asks for an absent one.
const EXTENSION: &str = r#"[configuration]

entry_symbol = "gdext_rust_init"
compatibility_minimum = "4.4"
reloadable = false
autodetect_library_prefix = "libropelab_godot"
"#;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let start = World::new(preset).expect("a valid preset makes a world");
    let mut notes = Notes::default();
    NEEDS_EXTENSION.iter().for_each(|&(feature, sentence)| notes.lacks(preset, feature, sentence));
    // Godot shows these as warnings, and a default must not raise one.
    let lacked =
        notes.unsupported.iter().zip(&notes.sentences).filter(|(feature, _)| **feature != Feature::FineAccuracy);
    let warnings: Vec<_> = lacked.map(|(_, sentence)| sentence.clone()).collect();
    let tuning = File::new(stem.snake() + ".tres", properties::resource(preset, &warnings));
    LEFT_OUT.iter().for_each(|&(feature, sentence)| notes.lacks(preset, feature, sentence));
    notes.lacks_pictures(preset);
    notes.lacks_variants(preset);
    let scene = File::new(stem.snake() + ".tscn", scene::text(preset, &start, stem));
    let (mut usage, mut files) = (usage(&scene.path), vec![scene, tuning]);
    if let Some(character) = Character::of(preset) {
        let worn = File::new(stem.snake() + "_strands.tscn", strands::text(preset, &character, stem));
        let script = if character.is_alone { strands::usage(&character) } else { usage };
        usage = strands::advice(&worn.path, &character) + &script;
        files.push(worn);
    }
    files.extend(add_on());
    let companions = vec![File::new("addons/ropelab/bin/ropelab.gdextension", EXTENSION)];
    Export::from_parts(files, usage, notes)
        .with_slot(Target::Godot, "addons/ropelab/bin/", companions)
        .with_instructions(
            "If there is no ropelab.gdextension here, rename ropelab.gdextension.txt to that. Restart Godot.",
        )
}

pub(super) fn is_about_script_solver(note: &str) -> bool {
    NEEDS_EXTENSION.iter().any(|&(_, sentence)| note == sentence)
}

/// Drops the notes on the script solver from an export that now has the extension.
pub(super) fn forget_script_solver(export: &mut Export) {
    export.notes.retain(|note| !is_about_script_solver(note));
    export.unsupported.retain(|lacked| NEEDS_EXTENSION.iter().all(|(feature, _)| lacked != feature));
}

fn add_on() -> Vec<File> {
    macro_rules! files {
        ($($path:literal,)*) => { vec![$(runtime_file!("godot", concat!("addons/ropelab/", $path))),*] };
    }
    files![
        "anchor_2d.gd",
        "driver_2d.gd",
        "field_2d.gd",
        "grip_2d.gd",
        "knot_2d.gd",
        "look_2d.gd",
        "part_2d.gd",
        "plugin.cfg",
        "plugin.gd",
        "rope_2d.gd",
        "tuning.gd",
        "tuning_2d.gd",
        "weight_2d.gd",
        "world_2d.gd",
        "zone_2d.gd",
        "core/ball.gd",
        "core/binding.gd",
        "core/cell.gd",
        "core/child.gd",
        "core/crowd.gd",
        "core/deck.gd",
        "core/engines.gd",
        "core/footing.gd",
        "core/grasp.gd",
        "core/hanger.gd",
        "core/hold.gd",
        "core/holds.gd",
        "core/hung_body.gd",
        "core/knot.gd",
        "core/layout.gd",
        "core/level.gd",
        "core/look.gd",
        "core/member.gd",
        "core/obstacle.gd",
        "core/obstacles.gd",
        "core/outline.gd",
        "core/part.gd",
        "core/passes.gd",
        "core/patch.gd",
        "core/pin.gd",
        "core/placing.gd",
        "core/pointer.gd",
        "core/preview.gd",
        "core/region.gd",
        "core/rooting.gd",
        "core/saving.gd",
        "core/screen.gd",
        "core/server.gd",
        "core/simulation.gd",
        "core/tenant.gd",
        "core/tie.gd",
        "core/view.gd",
        "core/watch.gd",
        "core/zones.gd",
        "demo/grapple.gd",
        "demo/grapple.tscn",
        "demo/player.gd",
        "portable/ropelab_portable.gd",
        "solver/burdens.gd",
        "solver/hands.gd",
        "solver/nearby.gd",
        "solver/script_engine.gd",
        "solver/script_rope.gd",
        "solver/shapes.gd",
        "solver/strips.gd",
    ]
}

fn usage(scene: &str) -> String {
    format!(
        r#"# Drag {scene} into a level, and give a CharacterBody2D this script.
# Left and right run and swing, up takes hold and climbs, and Space jumps.
# addons/ropelab/demo/grapple.tscn is a whole level.
extends CharacterBody2D

var grip := RopelabGrip2D.new()


func _ready() -> void:
	add_child(grip)


func _physics_process(delta: float) -> void:
	var steer := Input.get_axis("ui_left", "ui_right")
	velocity += get_gravity() * delta
	if is_on_floor():
		velocity.x = steer * 240.0
	else:
		velocity.x += steer * 300.0 * delta
	if Input.is_action_just_pressed("ui_accept") and (is_on_floor() or grip.is_holding()):
		grip.let_go()
		velocity.y -= 400.0
	elif Input.is_action_pressed("ui_up") and not grip.is_holding():
		grip.grab()
	grip.climb_speed = Input.get_axis("ui_down", "ui_up") * 120.0
	move_and_slide()
"#
    )
}
