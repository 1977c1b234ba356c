//! The `rust` target: the preset as statements that build it.
//!
//! `Debug` already writes floats, strings and plain variants as Rust that reads back exactly.

use std::collections::BTreeSet;
use std::fmt::Debug;

use super::files::{Export, File};
use super::library::{ABOUT_SOURCE, GET_SOURCE};
use super::native;
use super::text::Stem;
use crate::math::Vec2;
use crate::params::{Curves, Kind, Overrides, PARAMS, Param, Value};
use crate::scene::{
    Action, Attachment, Driver, End, Keys, Look, NodeRef, OnRope, Preset, Rest, RigidBody, Rope, Scene, Shape, Take,
    Variant, usual_density,
};
use crate::scene::{Animation, Player, Sprite};

/// Unwraps what cannot fail in the exported code.
const CHECKED: &str = "expect(\"checked when it was exported\")";

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let mut code = Code::default();
    for param in PARAMS {
        let value = code.value(param, (param.get)(&preset.physics));
        code.line(format!("physics.{} = {value};", param.key));
    }
    if !preset.physics.curves.are_even() {
        let curves = code.curves(&preset.physics.curves);
        code.line(format!("physics.curves = {curves};"));
    }
    let physics = code.finish();
    code.line(format!("preset.name = {:?}.into();", preset.name));
    code.line(format!("preset.description = {:?}.into();", preset.description));
    let look = code.look(&preset.look);
    code.line(format!("preset.look = {look};"));
    code.scene(&preset.scene);
    preset.take.iter().for_each(|take| code.take(take));
    if !preset.tuning_name.is_empty() {
        code.line(format!("preset.tuning_name = {:?}.into();", preset.tuning_name));
    }
    preset.variants.iter().for_each(|variant| code.variant(variant));
    let rest = code.finish();

    code.names.extend(["Physics", "Preset", "Scene"]);
    let names = Vec::from_iter(code.names).join(", ");
    let module = stem.snake();
    let file = File::new(format!("{module}.rs"), module_text(&names, &physics, &rest));
    let act = "pass the input to `World::act`";
    let notes = native::notes(preset, "the game passes it to `World::play`", act, "World::move_pointer");
    Export::from_parts(vec![file], usage(&module), notes)
}

fn module_text(names: &str, physics: &str, preset: &str) -> String {
    format!(
        r"//! A rope tuned in ropelab. To change it, change the preset and export again.

use ropelab::{{{names}}};

/// The tuning alone, for ropes that the game makes itself.
#[rustfmt::skip]
#[allow(clippy::approx_constant)]
pub fn physics() -> Physics {{
    let mut physics = Physics::default();
    {physics}
    physics
}}

/// The tuning with its scene.
#[rustfmt::skip]
#[allow(dead_code, clippy::approx_constant)]
pub fn preset() -> Preset {{
    let mut preset = Preset::new(physics(), Scene::default());
    {preset}
    preset
}}
"
    )
}

fn usage(module: &str) -> String {
    format!(
        r#"// Save as src/main.rs beside {module}.rs.
// In the crate's folder, run `{GET_SOURCE}`, and add this dependency to Cargo.toml:
//     ropelab = {{ path = "ropelab-source", default-features = false }}
// {ABOUT_SOURCE}
mod {module};

fn main() -> Result<(), ropelab::SimError> {{
    let mut world = ropelab::World::new(&{module}::preset())?; // new_y_up if y points up
    for _ in 0..60 {{
        world.advance(1.0 / 60.0)?; // In a game, once a frame with that frame's seconds.
    }}
    for rope in world.ropes() {{
        // The path is the line to draw.
        if let Some(end) = rope.path().last() {{
            println!("A rope ends at {{:.0}}, {{:.0}}", end.x, end.y);
        }}
    }}
    Ok(())
}}
"#
    )
}

/// The body of a function, and the names that it needs from the crate.
#[derive(Default)]
struct Code {
    lines: Vec<String>,
    names: BTreeSet<&'static str>,
}

fn pair(Vec2 { x, y }: Vec2) -> String {
    format!("({x:?}, {y:?})")
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

impl Code {
    fn line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    fn finish(&mut self) -> String {
        let indent = |line: String| if line.is_empty() { line } else { format!("    {line}") };
        self.lines.drain(..).map(indent).collect::<Vec<_>>().join("\n").trim_start().to_owned()
    }

    fn name(&mut self, name: &'static str) -> &'static str {
        self.names.insert(name);
        name
    }

    fn vector(&mut self, vector: Vec2) -> String {
        format!("{}::new{}", self.name("Vec2"), pair(vector))
    }

    fn velocity(&mut self, velocity: Vec2) -> Option<String> {
        (velocity != Vec2::ZERO).then(|| self.vector(velocity))
    }

    fn node(&mut self, node: Option<NodeRef>) -> Option<String> {
        node.map(|NodeRef { rope, node }| format!("Some({}::new({rope}, {node}))", self.name("NodeRef")))
    }

    fn look(&mut self, look: &Look) -> String {
        match look {
            Look::Sprite { path } => format!("{}::Sprite {{ path: {path:?}.into() }}", self.name("Look")),
            plain => format!("{}::{plain:?}", self.name("Look")),
        }
    }

    fn value(&mut self, param: &Param, value: Value) -> String {
        match (param.kind, value) {
            (Kind::Number, Value::Number(x)) => format!("{x:?}"),
            (Kind::Limit, Value::Number(x)) => format!("Some({x:?})"),
            (_, Value::Word(word)) => {
                let is_its_type = |name: &&str| name.eq_ignore_ascii_case(param.key);
                let name = ["Solver", "Accuracy", "Spring", "Reeling", "Collide"].into_iter().find(is_its_type);
                format!("{}::{word}", self.name(name.expect("a choice's type is named after its key")))
            }
            _ => value.to_string(),
        }
    }

    fn curves(&mut self, curves: &Curves) -> String {
        let made = format!("{}::default()", self.name("Curves"));
        let uneven = Curves::KEYS.into_iter().zip(curves.all()).filter(|(_, curve)| !curve.is_even());
        let sets: String = uneven.map(|(key, curve)| format!("curves.set({key:?}, &{curve:?}).{CHECKED}; ")).collect();
        if sets.is_empty() { made } else { format!("{{ let mut curves = {made}; {sets}curves }}") }
    }

    /// Makes a value, sets those of its fields that are given, and hands it on as `store` says.
    fn item(&mut self, made: &str, fields: impl IntoIterator<Item = (impl AsRef<str>, Option<String>)>, store: &str) {
        let set = |(field, value): (_, Option<String>)| Some(format!("item.{} = {};", AsRef::as_ref(&field), value?));
        let sets: Vec<String> = fields.into_iter().filter_map(set).collect();
        self.line("");
        if sets.is_empty() {
            return self.line(store.replace('_', made));
        }
        self.line(format!("let mut item = {made};"));
        self.lines.extend(sets);
        self.line(store.replace('_', "item"));
    }

    /// A field for each parameter, of a struct in which they are all optional.
    fn optional_keys(
        &mut self,
        under: &str,
        curves: Option<Curves>,
        get: impl Fn(&str) -> Option<Value>,
    ) -> Vec<(String, Option<String>)> {
        let curves = (format!("{under}curves"), curves.map(|curves| format!("Some({})", self.curves(&curves))));
        let mut value = |param: &Param| get(param.key).map(|value| format!("Some({})", self.value(param, value)));
        PARAMS.iter().map(|param| (format!("{under}{}", param.key), value(param))).chain([curves]).collect()
    }

    fn variant(&mut self, variant: &Variant) {
        let mut fields = vec![("name".to_owned(), Some(format!("{:?}.into()", variant.name)))];
        fields.extend(self.optional_keys("physics.", variant.physics.curves, |key| variant.physics.get(key)));
        let made = format!("{}::default()", self.name("Variant"));
        if variant.ropes.is_empty() {
            return self.item(&made, fields, "preset.variants.push(_);");
        }
        self.item(&made, fields, "let mut variant = _;");
        for rope in &variant.ropes {
            let own = rope.physics.map(|_| format!("Some({}::default())", self.name("Overrides")));
            let fields = [("rope", Some(rope.rope.to_string())), ("nodes", some(rope.nodes)), ("physics", own)];
            let mut fields = Vec::from(fields.map(|(field, value)| (field.to_owned(), value)));
            let own: Overrides = rope.physics.unwrap_or_default();
            fields.extend(self.optional_keys("physics.get_or_insert_default().", own.curves, |key| own.get(key).ok()?));
            let made = format!("{}::default()", self.name("VariantRope"));
            self.item(&made, fields, "variant.ropes.push(_);");
        }
        self.line("preset.variants.push(variant);");
    }

    fn rope(&mut self, rope: &Rope) {
        let made = format!("{}::along({})", self.name("Rope"), list(rope.path.iter().copied().map(pair)));
        let fields = [
            ("nodes", some(rope.nodes)),
            ("spacing", (!rope.spacing.is_empty()).then(|| format!("vec!{:?}", rope.spacing))),
            ("rest", (rope.rest != Rest::Straight).then(|| format!("{}::{:?}", self.name("Rest"), rope.rest))),
            ("velocity", self.velocity(rope.velocity)),
            ("breaks", (!rope.breaks.is_empty()).then(|| format!("vec!{:?}", rope.breaks))),
            ("driver", driver(rope.driver.as_ref())),
            ("look", rope.look.as_ref().map(|look| format!("Some({})", self.look(look)))),
            ("colour", some(rope.colour)),
        ];
        let mut fields = Vec::from(fields.map(|(field, value)| (field.to_owned(), value)));
        fields.extend(self.optional_keys("physics.", rope.physics.curves, |key| rope.physics.get(key).ok()?));
        self.item(&made, fields, "preset.scene.ropes.push(_);");
    }

    fn shape(&mut self, shape: &Shape) -> String {
        let variant = match shape {
            Shape::Circle { .. } | Shape::Capsule { .. } => format!("{shape:?}"),
            Shape::Rect { size } => format!("Rect {{ size: {} }}", self.vector(*size)),
            Shape::Polygon { points } => {
                format!("Polygon {{ points: {} }}", self.vectors(points))
            }
            Shape::Polyline { points } => {
                format!("Polyline {{ points: {} }}", self.vectors(points))
            }
        };
        format!("{}::{variant}", self.name("Shape"))
    }

    fn body(&mut self, body: &RigidBody) {
        let (shape, at) = (self.shape(&body.shape), pair(body.at));
        let made = format!("{}::new({shape}, {:?}, {at})", self.name("RigidBody"), body.mass);
        let fields = [
            ("angle", nonzero(body.angle)),
            ("velocity", self.velocity(body.velocity)),
            ("spin", nonzero(body.spin)),
            ("drag", nonzero(body.drag)),
            ("gravity_scale", other_than(1.0, body.gravity_scale)),
            ("relative_density", other_than(usual_density(), body.relative_density)),
        ];
        self.item(&made, fields, "preset.scene.bodies.push(_);");
    }

    /// Makes an attachment, and hands it on as `store` says.
    fn attachment(&mut self, attachment: &Attachment, store: &str) {
        let [a, b] = attachment.ends().map(|end| {
            if matches!(end, End::Body { .. } | End::World { .. }) {
                self.name("Vec2");
            }
            format!("{}::{end:?}", self.name("End"))
        });
        let made = format!("{}::new({a}, {b})", self.name("Attachment"));
        let fields = [
            ("break_force", some(attachment.break_force)),
            ("friction", nonzero(attachment.friction)),
            ("limits", some(attachment.limits)),
            ("damping", nonzero(attachment.damping)),
        ];
        self.item(&made, fields, store);
    }

    fn scene(&mut self, scene: &Scene) {
        let Scene {
            walls,
            ropes,
            anchors,
            weights,
            obstacles,
            bodies,
            attachments,
            zones,
            player,
            watch,
            view,
            backdrop,
            level: _,
            grid: _,
            recording: _,
        } = scene;
        let view = view.map(|area| {
            let (min, max) = (self.vector(area.min), self.vector(area.max));
            format!("Some({} {{ min: {min}, max: {max} }})", self.name("Area"))
        });
        for (field, value) in [
            ("walls.left", some(walls.left)),
            ("walls.right", some(walls.right)),
            ("walls.floor", some(walls.floor)),
            ("walls.ceiling", some(walls.ceiling)),
            ("watch", self.node(*watch)),
            ("view", view),
        ] {
            self.lines.extend(value.map(|value| format!("preset.scene.{field} = {value};")));
        }
        if let Some(backdrop) = backdrop {
            let made = format!("{}::new({:?})", self.name("Backdrop"), backdrop.path);
            let fields = [("at", Some(self.vector(backdrop.at))), ("scale", Some(format!("{:?}", backdrop.scale)))];
            self.item(&made, fields, "preset.scene.backdrop = Some(_);");
        }
        ropes.iter().for_each(|rope| self.rope(rope));
        for anchor in anchors {
            let made = format!("{}::free({})", self.name("Anchor"), pair(anchor.at));
            let fields = [
                ("holds", self.node(anchor.holds)),
                ("driver", driver(anchor.driver.as_ref())),
                ("clamps", on(anchor.clamps)),
                ("angle", nonzero(anchor.angle)),
                ("mirrored", on(anchor.mirrored)),
                ("on_sprite", (!anchor.on_sprite.is_empty()).then(|| self.vectors(&anchor.on_sprite))),
            ];
            self.item(&made, fields, "preset.scene.anchors.push(_);");
        }
        for weight in weights {
            let start = format!("{}::loose({:?}, {:?}", self.name("Weight"), weight.mass, weight.radius);
            let (made, holds) = match (weight.at, weight.holds) {
                (None, Some(NodeRef { rope, node })) => {
                    let start = start.replace("loose", "holding");
                    (format!("{start}, {}::new({rope}, {node}))", self.name("NodeRef")), None)
                }
                (at, holds) => (format!("{start}, {})", pair(at.unwrap_or_default())), self.node(holds)),
            };
            let fields = [
                ("holds", holds),
                ("velocity", self.velocity(weight.velocity)),
                ("drag", nonzero(weight.drag)),
                ("gravity_scale", other_than(1.0, weight.gravity_scale)),
                ("relative_density", other_than(usual_density(), weight.relative_density)),
            ];
            self.item(&made, fields, "preset.scene.weights.push(_);");
        }
        for obstacle in obstacles {
            let made =
                format!("{}::new({}, {})", self.name("Obstacle"), self.shape(&obstacle.shape), pair(obstacle.at));
            let fields = [
                ("angle", nonzero(obstacle.angle)),
                ("driver", driver(obstacle.driver.as_ref())),
                ("soft", on(obstacle.soft)),
                ("preview_only", on(obstacle.preview_only)),
            ];
            self.item(&made, fields, "preset.scene.obstacles.push(_);");
        }
        for zone in zones {
            let made = format!("{}::new({}, {})", self.name("Zone"), self.shape(&zone.shape), pair(zone.at));
            let fields = [
                ("angle", nonzero(zone.angle)),
                ("density", nonzero(zone.density)),
                ("drag", nonzero(zone.drag)),
                ("flow", self.velocity(zone.flow)),
            ];
            self.item(&made, fields, "preset.scene.zones.push(_);");
        }
        bodies.iter().for_each(|body| self.body(body));
        attachments.iter().for_each(|attachment| self.attachment(attachment, "preset.scene.attachments.push(_);"));
        if let Some(player) = player {
            player.sprite.iter().for_each(|sprite| self.sprite(sprite));
            let (made, usual) = (format!("{}::default()", self.name("Player")), Player::default());
            let fields = [
                ("at", Some(self.vector(player.at))),
                ("size", Some(self.vector(player.size))),
                ("speed", Some(format!("{:?}", player.speed))),
                ("mass", some(player.mass)),
                ("jump", Some(format!("{:?}", player.jump))),
                ("drag", nonzero(player.drag)),
                ("run_up_seconds", other_than(usual.run_up_seconds, player.run_up_seconds)),
                ("climb_acceleration", some(player.climb_acceleration)),
                ("dash", some(player.dash)),
                ("dash_seconds", other_than(usual.dash_seconds, player.dash_seconds)),
                ("sprite", player.sprite.as_ref().map(|_| "Some(sprite)".into())),
                ("relative_density", other_than(usual_density(), player.relative_density)),
                ("holds", self.node(player.holds)),
                (
                    "on_rope",
                    (player.on_rope != OnRope::Tied).then(|| format!("{}::{:?}", self.name("OnRope"), player.on_rope)),
                ),
            ];
            self.item(&made, fields, "preset.scene.player = Some(_);");
        }
    }

    fn vectors(&mut self, points: &[Vec2]) -> String {
        format!("vec!{}", list(points.iter().map(|&point| self.vector(point))))
    }

    fn sprite(&mut self, sprite: &Sprite) {
        let made = format!("{}::new({:?}, {:?})", self.name("Sprite"), sprite.path, sprite.frame_size);
        let fields = [
            ("frame_seconds", Some(format!("vec!{:?}", sprite.frame_seconds))),
            ("feet", sprite.feet.map(|feet| format!("Some({})", self.vector(feet)))),
            ("scale", other_than(1.0, sprite.scale)),
            ("drawn_facing_left", on(sprite.drawn_facing_left)),
        ];
        let animations = Animation::ALL.map(|animation| {
            let frames = Some(sprite.animations.get(animation)).filter(|frames| !frames.is_empty());
            (format!("animations.{}", animation.key()), frames.map(|frames| format!("vec!{frames:?}")))
        });
        let fields = fields.map(|(field, value)| (field.to_owned(), value));
        self.item(&made, fields.into_iter().chain(animations), "let sprite = _;");
    }

    fn take(&mut self, take: &Take) {
        let take_type = self.name("Take");
        self.line("");
        self.line(format!("let take = preset.take.insert({take_type}::default());"));
        self.line(format!("take.seconds = {:?};", take.seconds));
        for (time, action) in &take.actions {
            let push = format!("take.actions.push(({time:?}, {}::", self.name("Action"));
            if let Action::Keys(Keys { left, right, up, down, no_gravity }) = *action {
                let keys = [("left", left), ("right", right), ("up", up), ("down", down), ("no_gravity", no_gravity)];
                let made = format!("{}::default()", self.name("Keys"));
                self.item(&made, keys.map(|(key, held)| (key, on(held))), &(push + "Keys(_)));"));
            } else {
                let action = format!("{action:?}");
                if action.contains("Vec2") {
                    self.name("Vec2");
                }
                self.line(format!("{push}{action}));"));
            }
        }
    }
}

fn nonzero(value: f64) -> Option<String> {
    other_than(0.0, value)
}

fn other_than(default: f64, value: f64) -> Option<String> {
    (value != default).then(|| format!("{value:?}"))
}

fn on(switch: bool) -> Option<String> {
    switch.then(|| "true".into())
}

fn some(value: Option<impl Debug>) -> Option<String> {
    value.map(|value| format!("Some({value:?})"))
}

/// A driver's parts are not public, so it is built from its text.
fn driver(driver: Option<&Driver>) -> Option<String> {
    let text = ron::Options::default().without_recursion_limit().to_string(driver?).expect("a driver is plain data");
    Some(format!("Some({text:?}.parse().{CHECKED})"))
}
