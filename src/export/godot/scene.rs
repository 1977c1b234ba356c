//! A preset as a Godot scene file.

use super::properties::settings;
use crate::export::text::Stem;
use crate::math::Vec2;
use crate::scene::{Driver, Look, Motion, Obstacle, Preset, Rope, Shape};

/// Sides of the polygon that shows a round obstacle.
const ROUND_SIDES: u32 = 32;

/// The keys of a driver that an animation can stand for.
pub(super) fn path_keys(Driver(motion): &Driver) -> Option<&[(f64, Vec2)]> {
    if let Motion::Path { keys } = motion { Some(keys) } else { None }
}

fn vector(Vec2 { x, y }: Vec2) -> String {
    format!("Vector2({x:?}, {y:?})")
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn vectors(points: &[Vec2]) -> String {
    format!("PackedVector2Array({})", list(points.iter().map(|Vec2 { x, y }| format!("{x:?}, {y:?}"))))
}

/// Godot reads any letter between quotes as it is, but cannot hold a zero in a string.
fn quoted(text: &str) -> String {
    let escapes = [('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n"), ('\r', "\\r"), ('\0', "\u{fffd}")];
    format!("\"{}\"", escapes.iter().fold(text.to_owned(), |text, (letter, escape)| text.replace(*letter, escape)))
}

/// The parts of a scene file, which must come in this order.
#[derive(Default)]
struct Sections {
    resources: String,
    nodes: String,
    /// The properties of the animation that stands for every `Path` driver, and how long it is.
    tracks: Vec<String>,
    seconds: f64,
}

fn section(header: &str, lines: impl IntoIterator<Item = String>) -> String {
    format!("\n[{header}]\n{}", lines.into_iter().map(|line| line + "\n").collect::<String>())
}

fn script(name: &str) -> String {
    format!("script = ExtResource(\"{name}\")")
}

pub(super) fn text(preset: &Preset, stem: &Stem) -> String {
    let mut sections = Sections::default();
    for (number, obstacle) in preset.scene.obstacles.iter().enumerate() {
        sections.obstacle(number, obstacle);
    }
    for (number, rope) in preset.scene.ropes.iter().enumerate() {
        sections.rope(&format!("Rope{number}"), rope, preset);
    }
    for (number, anchor) in preset.scene.anchors.iter().enumerate() {
        let name = format!("Anchor{number}");
        let parent = anchor.holds.map_or(".".into(), |held| format!("Rope{}", held.rope));
        let position = sections.position(&format!("{parent}/{name}"), anchor.at, anchor.driver.as_ref());
        match anchor.holds {
            Some(held) => {
                sections.node(&name, "Node2D", &parent, [position, script("anchor"), format!("node = {}", held.node)])
            }
            None => sections.node(&name, "Marker2D", &parent, [position]),
        }
    }
    for (number, weight) in preset.scene.weights.iter().enumerate() {
        let Some(held) = weight.holds else { continue };
        let position = format!("position = {}", vector(preset.scene.ropes[held.rope].start_positions()[held.node]));
        let values = format!("node = {}\nmass = {:?}\nradius = {:?}", held.node, weight.mass, weight.radius);
        sections.node(
            &format!("Weight{number}"),
            "Node2D",
            &format!("Rope{}", held.rope),
            [position, script("weight"), values],
        );
    }

    let scripts = ["rope", "anchor", "weight"]
        .map(|name| format!("[ext_resource type=\"Script\" path=\"addons/ropelab/{name}_2d.gd\" id=\"{name}\"]\n"));
    let about = [("editor_description", &preset.description), ("metadata/preset_name", &preset.name)];
    let root = format!("node name=\"{}\" type=\"Node2D\"", stem.pascal());
    let root = section(&root, about.map(|(key, text)| format!("{key} = {}", quoted(text))));
    let player = sections.animation_player();
    format!("[gd_scene format=3]\n\n{}{}{root}{player}{}", scripts.concat(), sections.resources, sections.nodes)
}

impl Sections {
    fn resource(&mut self, kind: &str, id: &str, lines: impl IntoIterator<Item = String>) -> String {
        self.resources += &section(&format!("sub_resource type=\"{kind}\" id=\"{id}\""), lines);
        format!("SubResource(\"{id}\")")
    }

    fn node(&mut self, name: &str, kind: &str, parent: &str, lines: impl IntoIterator<Item = String>) {
        let group = if kind == "StaticBody2D" { " groups=[\"rope_obstacles\"]" } else { "" };
        self.nodes += &section(&format!("node name=\"{name}\" type=\"{kind}\" parent=\"{parent}\"{group}"), lines);
    }

    /// The line that places a node. If a path drives it, that becomes a track of the animation.
    fn position(&mut self, node: &str, at: Vec2, driver: Option<&Driver>) -> String {
        let Some(keys) = driver.and_then(path_keys) else { return format!("position = {}", vector(at)) };
        let (times, values) =
            (list(keys.iter().map(|(time, _)| format!("{time:?}"))), list(keys.iter().map(|key| vector(key.1))));
        let keys_text =
            format!("keys = {{\"times\": PackedFloat32Array({times}), \"update\": 0, \"values\": [{values}]}}");
        let lines = ["type = \"value\"".into(), format!("path = NodePath(\"{node}:position\")"), keys_text];
        self.tracks.push(lines.map(|line| format!("tracks/{}/{line}", self.tracks.len())).join("\n"));
        self.seconds = keys.iter().map(|(time, _)| *time).fold(self.seconds, f64::max);
        format!("position = {}", vector(keys[0].1))
    }

    /// It goes ahead of the ropes, so that they see each frame's positions in that frame.
    fn animation_player(&mut self) -> String {
        if self.tracks.is_empty() {
            return String::new();
        }
        let lines = [format!("length = {:?}", self.seconds), self.tracks.join("\n")];
        let animation = self.resource("Animation", "paths", lines);
        let library = self.resource("AnimationLibrary", "library", [format!("_data = {{&\"paths\": {animation}}}")]);
        let lines = format!("callback_mode_process = 0\nlibraries = {{&\"\": {library}}}\nautoplay = \"paths\"");
        section("node name=\"Paths\" type=\"AnimationPlayer\" parent=\".\"", [lines])
    }

    fn rope(&mut self, name: &str, rope: &Rope, preset: &Preset) {
        let mut lines = vec![
            script("rope"),
            format!("path = {}", vectors(&rope.path)),
            format!("node_count = {}", rope.nodes.unwrap_or(0)),
            format!("start_velocity = {}", vector(rope.velocity)),
            format!("breaks = PackedInt32Array({})", list(&rope.breaks)),
            format!("beads = {}", *rope.look.as_ref().unwrap_or(&preset.look) == Look::Beads),
        ];
        let shades = rope.colour.map(|colour| list(<[u8; 3]>::from(colour).map(|part| f32::from(part) / 255.0)));
        lines.extend(shades.map(|shades| format!("colour = Color({shades}, 1)")));
        let walls = preset.scene.walls;
        let walls = [("left", walls.left), ("right", walls.right), ("floor", walls.floor), ("ceiling", walls.ceiling)];
        lines.extend(walls.into_iter().filter_map(|(side, at)| Some(format!("wall_{side} = {:?}", at?))));
        lines.extend(settings(&preset.physics.with(&rope.physics)));
        self.node(name, "Node2D", ".", lines);
        if rope.driver.is_some() {
            self.node("Head", "Node2D", name, [format!("position = {}", vector(rope.path[0])), script("anchor")]);
        }
    }

    fn obstacle(&mut self, number: usize, obstacle: &Obstacle) {
        let name = format!("Obstacle{number}");
        let position = self.position(&name, obstacle.at, obstacle.driver.as_ref());
        self.node(&name, "StaticBody2D", ".", [position, format!("rotation = {:?}", obstacle.angle.to_radians())]);
        let mut outline = obstacle.shape.corners();
        let shape = match obstacle.shape {
            Shape::Circle { radius } => {
                let angles = (0..ROUND_SIDES).map(|side| 360.0 * f64::from(side) / f64::from(ROUND_SIDES));
                outline.extend(angles.map(|angle| Vec2::from_degrees(angle) * radius));
                Some(self.resource("CircleShape2D", &name, [format!("radius = {radius:?}")]))
            }
            Shape::Rect { size } => {
                Some(self.resource("RectangleShape2D", &name, [format!("size = {}", vector(size))]))
            }
            Shape::Polygon { .. } => None,
        };
        let polygon = format!("polygon = {}", vectors(&outline));
        match shape {
            Some(shape) => self.node("Shape", "CollisionShape2D", &name, [format!("shape = {shape}")]),
            None => self.node("Shape", "CollisionPolygon2D", &name, [polygon.clone()]),
        }
        self.node("Picture", "Polygon2D", &name, ["color = Color(0.4, 0.45, 0.55, 1)".into(), polygon]);
    }
}
