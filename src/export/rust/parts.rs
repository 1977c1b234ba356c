//! The statements that build each part of a preset: its scene, its take and its variants.

use super::code::{Code, driver, list, nonzero, on, other_than, pair, some};
use crate::params::Overrides;
use crate::scene::{
    Action, Animation, Attachment, End, Keys, NodeRef, OnRope, Player, Rest, RigidBody, Rope, Scene, Sprite, Take,
    Variant, usual_density,
};

impl Code {
    pub fn variant(&mut self, variant: &Variant) {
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

    pub fn scene(&mut self, scene: &Scene) {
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
            value.into_iter().for_each(|value| self.line(format!("preset.scene.{field} = {value};")));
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

    pub fn take(&mut self, take: &Take) {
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
