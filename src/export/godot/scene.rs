//! A preset as a Godot scene file.

use std::f64::consts::FRAC_PI_2;

use super::properties::{list, quoted};
use crate::export::text::Stem;
use crate::math::Vec2;
use crate::scene::{
    Anchor, Driver, Look, Motion, NodeRef, Obstacle, Player, Preset, Rest, Rope, Scene, Shape, Weight, Zone,
};
use crate::sim::World;

/// Sides of the polygon that shows a round obstacle.
const ROUND_SIDES: u32 = 32;
const OBSTACLE_COLOUR: &str = "Color(0.4, 0.45, 0.55, 1)";
const PART_COLOUR: &str = "Color(0.55, 0.6, 0.68, 1)";
const ZONE_COLOUR: &str = "Color(0.3, 0.55, 0.9, 0.25)";
const TUNING: &str = "tuning = ExtResource(\"tuning\")";
/// A soft obstacle is an area, so that it does not stop the game's own bodies.
const SOFT_BODY: &str = "Area2D";
/// The anchor that stands in for the hand that leads a rope's head.
const HEAD: &str = "Head";

/// As `Kind` in `core/part.gd`.
enum Part {
    Body,
    Weight,
    Player,
}

pub(super) fn vector(Vec2 { x, y }: Vec2) -> String {
    format!("Vector2({x:?}, {y:?})")
}

pub(super) fn vectors(points: &[Vec2]) -> String {
    format!("PackedVector2Array({})", list(points.iter().map(|Vec2 { x, y }| format!("{x:?}, {y:?}"))))
}

/// The parts of a scene file, which must come in this order.
#[derive(Default)]
pub(super) struct Sections {
    resources: String,
    nodes: String,
}

fn section(header: &str, lines: impl IntoIterator<Item = String>) -> String {
    format!("\n[{header}]\n{}", lines.into_iter().map(|line| line + "\n").collect::<String>())
}

fn script(name: &str) -> String {
    format!("script = ExtResource(\"{name}\")")
}

pub(super) fn parent_of(held: NodeRef) -> String {
    format!("Rope{}", held.rope)
}

/// The lines that make a rope's child an anchor or a weight.
pub(super) fn on_node(kind: &str, held: NodeRef) -> Vec<String> {
    vec![script(kind), format!("node = {}", held.node)]
}

/// The lines that give a node an anchor's clamp, angle and mirroring.
pub(super) fn turned_like(anchor: &Anchor) -> impl Iterator<Item = String> {
    let clamps = (anchor.clamps && anchor.holds.is_some()).then(|| "clamps = true".into());
    let rotation = (anchor.angle != 0.0).then(|| format!("rotation = {:?}", anchor.angle.to_radians()));
    [rotation, anchor.mirrored.then(|| "scale = Vector2(-1, 1)".into()), clamps].into_iter().flatten()
}

/// `start` is the preset's world before its first step, which knows where each driver puts its thing.
pub(super) fn text(preset: &Preset, start: &World, stem: &Stem) -> String {
    let (scene, mut sections) = (&preset.scene, Sections::default());
    for (number, (obstacle, state)) in scene.obstacles.iter().zip(start.obstacles()).enumerate() {
        sections.obstacle(number, obstacle, state.position);
    }
    scene.zones.iter().enumerate().for_each(|(number, zone)| sections.zone(number, zone));
    scene.ropes.iter().enumerate().for_each(|(number, rope)| sections.rope(number, rope, preset));
    for (number, (anchor, state)) in scene.anchors.iter().zip(start.anchors()).enumerate() {
        let (name, parent) = (format!("Anchor{number}"), anchor.holds.map_or(".".into(), parent_of));
        let (kind, lines) = anchor.holds.map_or(("Marker2D", Vec::new()), |held| ("Node2D", on_node("anchor", held)));
        let lines = lines.into_iter().chain(turned_like(anchor)).collect();
        sections.driven_node([&name, kind, &parent], state.position, anchor.driver.as_ref(), lines);
    }
    for (number, (weight, state)) in scene.weights.iter().zip(start.weights()).enumerate() {
        let (name, radius) = (format!("Weight{number}"), weight.radius);
        match weight.holds {
            Some(held) => sections.weight(&name, held, state.position, weight),
            None => sections.part(&name, (Part::Weight, number), &Shape::Circle { radius }, state.position, 0.0),
        }
    }
    for (number, body) in scene.bodies.iter().enumerate() {
        sections.part(&format!("Body{number}"), (Part::Body, number), &body.shape, body.at, body.angle);
    }
    if let Some(Player { at, size, .. }) = scene.player {
        sections.part("PresetPlayer", (Part::Player, 0), &Shape::Rect { size }, at, 0.0);
    }

    let lines = [
        format!("editor_description = {}", quoted(&preset.description)),
        script("world"),
        TUNING.into(),
        format!("metadata/preset_name = {}", quoted(&preset.name)),
    ];
    sections.under_root(&stem.pascal(), lines, stem)
}

/// The lines of a rope's node, apart from what is round it.
pub(super) fn rope_lines(number: usize, rope: &Rope, preset: &Preset) -> Vec<String> {
    let mut lines = vec![
        script("rope"),
        TUNING.into(),
        format!("preset_rope = {number}"),
        format!("path = {}", vectors(&rope.path)),
        format!("node_count = {}", rope.nodes.unwrap_or(0)),
        format!("rest = {}", u8::from(rope.rest == Rest::Drawn)),
        format!("start_velocity = {}", vector(rope.velocity)),
        format!("breaks = PackedInt32Array({})", list(&rope.breaks)),
        format!("beads = {}", *rope.look.as_ref().unwrap_or(&preset.look) == Look::Beads),
    ];
    let shades = rope.colour.map(|colour| list(<[u8; 3]>::from(colour).map(|part| f32::from(part) / 255.0)));
    lines.extend(shades.map(|shades| format!("colour = Color({shades}, 1)")));
    lines
}

impl Sections {
    /// The whole file, given its root node.
    pub fn under_root(self, name: &str, lines: impl IntoIterator<Item = String>, stem: &Stem) -> String {
        let scripts = ["world", "rope", "anchor", "weight", "driver", "part", "zone"]
            .map(|name| format!("[ext_resource type=\"Script\" path=\"addons/ropelab/{name}_2d.gd\" id=\"{name}\"]\n"));
        let tuning = format!("[ext_resource type=\"Resource\" path=\"{}.tres\" id=\"tuning\"]\n", stem.snake());
        let root = section(&format!("node name=\"{name}\" type=\"Node2D\""), lines);
        format!("[gd_scene format=3]\n\n{}{tuning}{}{root}{}", scripts.concat(), self.resources, self.nodes)
    }

    fn resource(&mut self, kind: &str, id: &str, lines: impl IntoIterator<Item = String>) -> String {
        self.resources += &section(&format!("sub_resource type=\"{kind}\" id=\"{id}\""), lines);
        format!("SubResource(\"{id}\")")
    }

    pub fn node(&mut self, name: &str, kind: &str, parent: &str, lines: impl IntoIterator<Item = String>) {
        let group = match kind {
            SOFT_BODY if name.starts_with("Obstacle") => " groups=[\"rope_obstacles\", \"ropelab_soft\"]",
            "StaticBody2D" => " groups=[\"rope_obstacles\"]",
            _ => "",
        };
        self.nodes += &section(&format!("node name=\"{name}\" type=\"{kind}\" parent=\"{parent}\"{group}"), lines);
    }

    /// Adds a node at a place, with a child that moves it if it has a driver.
    pub fn driven_node(
        &mut self,
        [name, kind, parent]: [&str; 3],
        mut at: Vec2,
        driver: Option<&Driver>,
        lines: Vec<String>,
    ) {
        let (mut path, mut sines, mut spin) = (&[][..], Vec::new(), 0.0);
        if let Some(Driver(motion)) = driver {
            motion.for_each_part(&mut |part| match part {
                Motion::Path { keys } => path = keys,
                Motion::Sine { amplitude, period, phase } => sines.extend([amplitude.x, amplitude.y, *period, *phase]),
                Motion::Spin { rate } => spin += rate,
                _ => {}
            });
        }
        at = path.first().map_or(at, |&(_, first)| first);
        self.node(name, kind, parent, [format!("position = {}", vector(at))].into_iter().chain(lines));
        if driver.is_some() {
            let (times, places): (Vec<f64>, Vec<Vec2>) = path.iter().copied().unzip();
            let values = [
                ("path", vectors(&places)),
                ("times", format!("PackedFloat64Array({})", list(times.iter().map(|time| format!("{time:?}"))))),
                ("sines", format!("PackedVector4Array({})", list(sines.iter().map(|part| format!("{part:?}"))))),
                ("spin", format!("{spin:?}")),
            ];
            let exported = format!("as_exported = [{}]", list(values.iter().map(|(_, value)| value)));
            let lines = values.iter().map(|(key, value)| format!("{key} = {value}"));
            let lines = [script("driver")].into_iter().chain(lines).chain([exported]);
            let lines = lines.chain((name == HEAD).then(|| "leads_head = true".into()));
            self.node("Driver", "Node", format!("{parent}/{name}").trim_start_matches("./"), lines);
        }
    }

    fn part(&mut self, name: &str, (kind, number): (Part, usize), shape: &Shape, at: Vec2, degrees: f64) {
        let outline = outline(shape);
        let lines = vec![
            format!("rotation = {:?}", degrees.to_radians()),
            script("part"),
            format!("kind = {}", kind as u8),
            format!("number = {number}"),
            format!("reach = {:?}", outline.iter().map(|corner| corner.length()).fold(0.0, f64::max).ceil()),
        ];
        self.driven_node([name, "Node2D", "."], at, None, lines);
        let picture = [format!("color = {PART_COLOUR}"), format!("polygon = {}", vectors(&outline))];
        self.node("Picture", "Polygon2D", name, picture);
    }

    pub fn weight(&mut self, name: &str, held: NodeRef, at: Vec2, weight: &Weight) {
        let Weight { mass, radius, gravity_scale, relative_density, .. } = weight;
        let values = vec![
            format!("mass = {mass:?}"),
            format!("radius = {radius:?}"),
            format!("gravity_scale = {gravity_scale:?}"),
            format!("relative_density = {relative_density:?}"),
        ];
        let lines = [on_node("weight", held), values];
        self.driven_node([name, "Node2D", &parent_of(held)], at, None, lines.concat());
    }

    fn rope(&mut self, number: usize, rope: &Rope, preset: &Preset) {
        let name = &format!("Rope{number}");
        let mut lines = rope_lines(number, rope, preset);
        lines.push("collision_mask = 1".into());
        lines.extend(is_bridge(&preset.scene, number).then(|| "platform_layer = 1".into()));
        let walls = preset.scene.walls;
        let walls = [("left", walls.left), ("right", walls.right), ("floor", walls.floor), ("ceiling", walls.ceiling)];
        lines.extend(walls.into_iter().filter_map(|(side, at)| Some(format!("wall_{side} = {:?}", at?))));
        self.node(name, "Node2D", ".", lines);
        if rope.driver.is_some() {
            self.driven_node([HEAD, "Node2D", name], rope.path[0], rope.driver.as_ref(), vec![script("anchor")]);
        }
    }

    fn obstacle(&mut self, number: usize, obstacle: &Obstacle, at: Vec2) {
        let name = format!("Obstacle{number}");
        let rotation = vec![format!("rotation = {:?}", obstacle.angle.to_radians())];
        let kind = if obstacle.soft { SOFT_BODY } else { "StaticBody2D" };
        self.driven_node([&name, kind, "."], at, obstacle.driver.as_ref(), rotation);
        self.collision_shape(&name, &obstacle.shape);
        let (kind, lines) = match &obstacle.shape {
            Shape::Polyline { points } => (
                "Line2D",
                vec![
                    format!("default_color = {OBSTACLE_COLOUR}"),
                    "width = 2.0".into(),
                    format!("points = {}", vectors(points)),
                ],
            ),
            shape => (
                "Polygon2D",
                vec![format!("color = {OBSTACLE_COLOUR}"), format!("polygon = {}", vectors(&outline(shape)))],
            ),
        };
        self.node("Picture", kind, &name, lines);
    }

    fn zone(&mut self, number: usize, zone: &Zone) {
        let name = format!("Zone{number}");
        let lines = vec![
            format!("rotation = {:?}", zone.angle.to_radians()),
            script("zone"),
            format!("density = {:?}", zone.density),
            format!("drag = {:?}", zone.drag),
            format!("flow = {}", vector(zone.flow)),
        ];
        self.driven_node([&name, "Area2D", "."], zone.at, None, lines);
        self.collision_shape(&name, &zone.shape);
        let picture = [format!("color = {ZONE_COLOUR}"), format!("polygon = {}", vectors(&outline(&zone.shape)))];
        self.node("Picture", "Polygon2D", &name, picture);
    }

    fn collision_shape(&mut self, body: &str, shape: &Shape) {
        let (kind, properties) = match shape {
            Shape::Circle { radius } => ("CircleShape2D", vec![format!("radius = {radius:?}")]),
            Shape::Rect { size } => ("RectangleShape2D", vec![format!("size = {}", vector(*size))]),
            Shape::Capsule { radius, length } => (
                "CapsuleShape2D",
                vec![format!("radius = {radius:?}"), format!("height = {:?}", length + 2.0 * radius)],
            ),
            Shape::Polyline { points } => (
                "ConcavePolygonShape2D",
                vec![format!("segments = {}", vectors(&points.windows(2).collect::<Vec<_>>().concat()))],
            ),
            Shape::Polygon { points } => {
                return self.node("Shape", "CollisionPolygon2D", body, [format!("polygon = {}", vectors(points))]);
            }
        };
        // Godot's capsule stands upright, and ours lies along x.
        let turn = matches!(shape, Shape::Capsule { .. }).then(|| format!("rotation = {FRAC_PI_2:?}"));
        let resource = self.resource(kind, body, properties);
        self.node("Shape", "CollisionShape2D", body, turn.into_iter().chain([format!("shape = {resource}")]));
    }
}

/// Whether a rope is held in two places, in a scene whose player is free to walk on it.
fn is_bridge(scene: &Scene, rope: usize) -> bool {
    let anchors = scene.anchors.iter().filter(|anchor| anchor.holds.is_some_and(|held| held.rope == rope));
    anchors.count() >= 2 && scene.player.as_ref().is_some_and(|player| player.holds.is_none())
}

/// The polygon that shows a solid shape.
fn outline(shape: &Shape) -> Vec<Vec2> {
    let rim = |side: u32| Vec2::from_degrees(360.0 * f64::from(side) / f64::from(ROUND_SIDES));
    match *shape {
        Shape::Circle { radius } => (0..ROUND_SIDES).map(|side| rim(side) * radius).collect(),
        Shape::Capsule { radius, length } => {
            let left_half = ROUND_SIDES / 4..=ROUND_SIDES * 3 / 4;
            let left_end = left_half.map(|side| rim(side) * radius - Vec2::new(length / 2.0, 0.0));
            left_end.clone().chain(left_end.map(|point| -point)).collect()
        }
        _ => shape.corners(),
    }
}
