//! The values of a scene that a key can name, such as `weights.0.mass`.

use super::limits::*;
use super::material::WORDS;
use super::whole_rope::Changed;
use super::{Preset, Scene};
use crate::params::{Field, Kind, Scale, Spec, Value};

/// One of the scene's lists, or its player.
#[derive(Debug)]
pub(super) struct List {
    pub name: &'static str,
    /// What one item is called.
    pub item: &'static str,
    pub count: fn(&Scene) -> usize,
    pub rows: &'static [Row],
}

impl List {
    /// Whether a path has an index after its name.
    pub fn is_numbered(&self) -> bool {
        self.name != "player"
    }
}

/// One value of a list's items. Both functions take the index of an item that exists.
#[derive(Debug)]
pub(super) struct Row {
    pub spec: Spec,
    /// `None` if this item has no such value.
    pub get: fn(&Preset, usize) -> Option<Value>,
    /// Takes a value that has passed [`Spec::check`].
    pub set: fn(&mut Preset, usize, Value) -> Changed,
}

macro_rules! spec {
    ($key:literal, $label:literal, $unit:literal, $kind:expr, $valid:expr, $scale:ident $slider:expr, $help:literal) => {
        Spec {
            key: $key,
            label: $label,
            unit: $unit,
            help: $help,
            kind: $kind,
            valid: $valid,
            slider: $slider,
            scale: Scale::$scale,
        }
    };
}

/// A row for a field that is stored as it is.
macro_rules! field {
    ($list:ident . $($field:ident).+ : $($spec:tt)*) => {
        Row {
            spec: spec!($($spec)*, ""),
            get: |preset, index| Some(preset.scene.$list.as_slice()[index].$($field).+.into()),
            set: |preset, index, value| {
                preset.scene.$list.as_mut_slice()[index].$($field).+ = Field::from_value(value);
                Ok(())
            },
        }
    };
}

/// A row for a coordinate of a loose weight.
macro_rules! loose {
    ($axis:ident, $key:literal, $label:literal) => {
        Row {
            spec: spec!($key, $label, "px", Kind::Number, ANY, Linear - 500.0..=500.0, ""),
            get: |preset, index| {
                let weight = &preset.scene.weights[index];
                weight.at.filter(|_| weight.holds.is_none()).map(|at| at.$axis.into())
            },
            set: |preset, index, value| {
                let weight = &mut preset.scene.weights[index];
                let at =
                    weight.at.as_mut().filter(|_| weight.holds.is_none()).ok_or("is that of the node that it holds")?;
                at.$axis = Field::from_value(value);
                Ok(())
            },
        }
    };
}

#[rustfmt::skip]
static ROPES: &[Row] = &[
    Row {
        spec: spec!("length", "Length", "px", Kind::Number, NOT_NEGATIVE, Log 20.0..=5000.0,
            "Rest length of the whole rope. One of a known material stays that material; any other keeps its mass and stretch."),
        get: |preset, rope| Some(preset.whole_rope(rope).length().into()),
        set: |preset, rope, value| preset.set_rope_length(rope, Field::from_value(value)),
    },
    Row {
        spec: spec!("mass", "Total mass", "kg", Kind::Number, 1e-4..=1e9, Log 0.01..=1000.0,
            "Mass of the whole rope, without what hangs from it."),
        get: |preset, rope| Some(preset.whole_rope(rope).mass().into()),
        set: |preset, rope, value| preset.set_rope_mass(rope, Field::from_value(value)),
    },
    Row {
        spec: spec!("spring_rate", "Spring rate", "N/m", Kind::Number, 1e-9..=1e8, Log 1.0..=1e7,
            "A load over the distance by which it stretches the whole rope."),
        get: |preset, rope| Some(preset.whole_rope(rope).spring_rate().into()),
        set: |preset, rope, value| preset.set_spring_rate(rope, Field::from_value(value)),
    },
    Row {
        spec: spec!("breaking_load", "Breaking load", "kg", Kind::Limit, 0.0..=f64::MAX, Log 1.0..=1e4,
            "The mass that tears the rope when it hangs still from one end. A fall, or a shallow bridge, pulls far harder than the load weighs."),
        get: |preset, rope| Some(preset.whole_rope(rope).breaking_load().into()),
        set: |preset, rope, value| preset.set_breaking_load(rope, value.number()),
    },
    Row {
        spec: spec!("nodes", "Nodes", "", Kind::Count, 1.0..=MAX_NODES as f64, Log 2.0..=200.0,
            "How many nodes the rope has. It keeps its length, mass, stretch and breaking load."),
        get: |preset, rope| Some((preset.scene.ropes[rope].node_count() as f64).into()),
        set: |preset, rope, value| {
            preset.set_node_count_keeping_feel(rope, f64::from_value(value) as usize).map_err(|fault| fault.cause)
        },
    },
    Row {
        spec: spec!("material", "Material", "", Kind::Choice(WORDS), 0.0..=0.0, Linear 0.0..=0.0,
            "Gives the rope the mass, stretch, strength and thickness of a real one."),
        get: |preset, rope| preset.whole_rope(rope).material().map(|(material, _)| Value::Word(material.word)),
        set: Preset::set_rope_material,
    },
    Row {
        spec: spec!("diameter", "Diameter", "mm", Kind::Number, 0.01..=1000.0, Log 0.1..=100.0,
            "Mass, strength and stiffness grow with its square. A chain's is that of its wire."),
        get: |preset, rope| preset.whole_rope(rope).material().map(|(_, diameter)| diameter.into()),
        set: |preset, rope, value| preset.set_rope_diameter(rope, Field::from_value(value)),
    },
];

#[rustfmt::skip]
static WEIGHTS: &[Row] = &[
    field!(weights.mass: "mass", "Mass", "kg", Kind::Number, MASS, Log 0.1..=1000.0),
    field!(weights.drag: "drag", "Drag", "kg/s", Kind::Number, NOT_NEGATIVE, Log 0.01..=100.0),
    field!(weights.radius: "radius", "Radius", "px", Kind::Number, WEIGHT_RADIUS, Linear 0.0..=50.0),
    loose!(x, "at.x", "Position x"),
    loose!(y, "at.y", "Position y"),
    field!(weights.velocity.x: "velocity.x", "Velocity x", "px/s", Kind::Number, ANY, Linear -1000.0..=1000.0),
    field!(weights.velocity.y: "velocity.y", "Velocity y", "px/s", Kind::Number, ANY, Linear -1000.0..=1000.0),
];

#[rustfmt::skip]
static BODIES: &[Row] = &[
    field!(bodies.mass: "mass", "Mass", "kg", Kind::Number, MASS, Log 0.1..=1000.0),
    field!(bodies.drag: "drag", "Drag", "kg/s", Kind::Number, NOT_NEGATIVE, Log 0.01..=100.0),
    field!(bodies.at.x: "at.x", "Position x", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(bodies.at.y: "at.y", "Position y", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(bodies.angle: "angle", "Angle", "°", Kind::Number, ANY, Linear -180.0..=180.0),
    field!(bodies.velocity.x: "velocity.x", "Velocity x", "px/s", Kind::Number, ANY, Linear -1000.0..=1000.0),
    field!(bodies.velocity.y: "velocity.y", "Velocity y", "px/s", Kind::Number, ANY, Linear -1000.0..=1000.0),
    field!(bodies.spin: "spin", "Spin", "°/s", Kind::Number, SPIN_RATE, Linear -720.0..=720.0),
];

#[rustfmt::skip]
static PLAYER: &[Row] = &[
    field!(player.mass: "mass", "Mass", "kg", Kind::Limit, MASS, Log 1.0..=1000.0),
    field!(player.drag: "drag", "Drag", "kg/s", Kind::Number, NOT_NEGATIVE, Log 0.01..=100.0),
    field!(player.speed: "speed", "Top speed", "px/s", Kind::Number, PLAYER_SPEED, Linear 0.0..=1000.0),
    field!(player.jump: "jump", "Jump", "px/s", Kind::Number, PLAYER_SPEED, Linear 0.0..=1000.0),
    field!(player.dash: "dash", "Dash", "px/s", Kind::Limit, PLAYER_SPEED, Log 10.0..=3000.0),
    field!(player.dash_seconds: "dash_seconds", "Dash time", "s", Kind::Number, PLAYER_SECONDS, Linear 0.05..=0.5),
];

#[rustfmt::skip]
static ATTACHMENTS: &[Row] = &[
    field!(attachments.break_force: "break_force", "Break force", "N", Kind::Limit, BREAK_FORCE, Log 1.0..=1e5),
    field!(attachments.friction: "friction", "Friction", "", Kind::Number, SLIDE_FRICTION, Linear 0.0..=2.0),
];

#[rustfmt::skip]
static OBSTACLES: &[Row] = &[
    field!(obstacles.at.x: "at.x", "Position x", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(obstacles.at.y: "at.y", "Position y", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(obstacles.angle: "angle", "Angle", "°", Kind::Number, ANY, Linear -180.0..=180.0),
];

pub(super) static LISTS: [List; 6] = [
    List { name: "ropes", item: "Rope", count: |scene| scene.ropes.len(), rows: ROPES },
    List { name: "weights", item: "Weight", count: |scene| scene.weights.len(), rows: WEIGHTS },
    List { name: "bodies", item: "Body", count: |scene| scene.bodies.len(), rows: BODIES },
    List { name: "player", item: "Player", count: |scene| scene.player.iter().count(), rows: PLAYER },
    List { name: "attachments", item: "Attachment", count: |scene| scene.attachments.len(), rows: ATTACHMENTS },
    List { name: "obstacles", item: "Obstacle", count: |scene| scene.obstacles.len(), rows: OBSTACLES },
];
