//! A scene: the lists of everything that is simulated.

use serde::{Deserialize, Serialize};

use super::{
    Anchor, Attachment, Backdrop, Driver, End, LevelFile, NodeRef, Obstacle, Player, Recording, RigidBody, Rope, Solid,
    Walls, Weight, Zone,
};
#[cfg(feature = "export")]
use super::{
    MAX_ATTACHMENTS, MAX_BODIES, MAX_OBSTACLES, MAX_PARTS, Motion,
    limits::{MAX_ZONES, POSITIVE, schema::length},
};
use crate::math::{Area, Pose, Vec2};

/// The ropes and everything that they meet, as they are at the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scene {
    /// The edges of the world.
    pub walls: Walls,
    /// The ropes. Everything else names them by their place in this list.
    pub ropes: Vec<Rope>,
    /// Fixed or driven points that can hold a node.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "export", schemars(length(max = MAX_PARTS)))]
    pub anchors: Vec<Anchor>,
    /// Heavy balls, on a rope or loose.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "export", schemars(length(max = MAX_PARTS)))]
    pub weights: Vec<Weight>,
    /// Solid shapes, still or driven.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "export", schemars(length(max = MAX_OBSTACLES)))]
    pub obstacles: Vec<Obstacle>,
    /// Solids that move and turn under forces.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "export", schemars(length(max = MAX_BODIES)))]
    pub bodies: Vec<RigidBody>,
    /// Knots, hinges and slides, each of which keeps two ends on one point.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "export", schemars(length(max = MAX_ATTACHMENTS)))]
    pub attachments: Vec<Attachment>,
    /// Regions of water or of moving air.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "export", schemars(length(max = MAX_ZONES)))]
    pub zones: Vec<Zone>,
    /// A box steered by the arrow keys.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    /// The node that plots and the `period` metric follow. See [`Scene::watched`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watch: Option<NodeRef>,
    /// What the workbench shows first. Without it, the whole scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<Area>,
    /// A picture behind the scene. It never changes the simulation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backdrop: Option<Backdrop>,
    /// The file that the `imported` obstacles came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<LevelFile>,
    /// The width of a cell of the workbench's grid, which starts at the level's origin. Without it, the zoom decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(transform = length(POSITIVE)))]
    pub grid: Option<f64>,
    /// A path for the watched node to be compared with and fitted to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recording: Option<Recording>,
}

impl Scene {
    /// Twenty links of the given length, hanging from one anchor: the scene of a file that has none.
    pub(crate) fn hanging_rope(link_length: f64) -> Self {
        let link_length = if (1e-3..=1e4).contains(&link_length) { link_length } else { 20.0 };
        Self {
            ropes: vec![Rope::between(Vec2::ZERO, Vec2::new(0.0, 20.0 * link_length), 21)],
            anchors: vec![Anchor::holding(Vec2::ZERO, NodeRef::new(0, 0))],
            ..Self::default()
        }
    }

    /// Whether a weight or the player has `drag`.
    #[cfg(feature = "export")]
    pub(crate) fn has_drag(&self) -> bool {
        self.weights
            .iter()
            .map(|weight| weight.drag)
            .chain(self.player.iter().map(|player| player.drag))
            .any(|drag| drag != 0.0)
    }

    /// Whether any zone lifts what is in it.
    #[cfg(feature = "gui")]
    pub(crate) fn has_liquid(&self) -> bool {
        self.zones.iter().any(|zone| zone.density > 0.0)
    }

    /// Takes the player away. The anchors that were rooted on its sprite stay where they start.
    pub(crate) fn remove_player(&mut self) -> Option<Player> {
        let player = self.player.take()?;
        for anchor in &mut self.anchors {
            anchor.at = player.start_of_root(&std::mem::take(&mut anchor.on_sprite), 1.0).unwrap_or(anchor.at);
        }
        Some(player)
    }

    /// Each obstacle where it starts.
    pub(crate) fn solids(&self) -> impl Iterator<Item = Solid> {
        self.obstacles.iter().map(|obstacle| {
            let at = obstacle.driver.as_ref().map_or(obstacle.at, |driver| driver.start(obstacle.at));
            Solid::new(&obstacle.shape, Pose { at, angle: obstacle.angle })
        })
    }

    /// The node named by `watch`; else the first rope's free end, or its middle if both are held.
    pub fn watched(&self) -> Option<NodeRef> {
        let rope = self.ropes.first()?;
        let last = rope.node_count().saturating_sub(1);
        let held = |node| {
            (node == 0 && rope.driver.is_some())
                || self.anchors.iter().any(|anchor| anchor.holds == Some(NodeRef::new(0, node)))
        };
        let node = match (held(0), held(last)) {
            (true, true) => last / 2,
            (false, true) => 0,
            (_, false) => last,
        };
        self.watch.or(Some(NodeRef::new(0, node)))
    }

    /// Whether the two differ at most in what the workbench shows of them.
    #[cfg(feature = "gui")]
    pub(crate) fn runs_like(&self, other: &Self) -> bool {
        let Self {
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
            view: _,
            backdrop: _,
            level: _,
            grid: _,
            recording: _,
        } = self;
        (walls, ropes, anchors, weights, obstacles)
            == (&other.walls, &other.ropes, &other.anchors, &other.weights, &other.obstacles)
            && (bodies, attachments, player, watch) == (&other.bodies, &other.attachments, &other.player, &other.watch)
            && *zones == other.zones
    }

    /// Every part of every driver.
    #[cfg(feature = "export")]
    pub(crate) fn driver_parts(&self) -> Vec<&Motion> {
        let (ropes, anchors) = (self.ropes.iter().map(|it| &it.driver), self.anchors.iter().map(|it| &it.driver));
        let mut parts = Vec::new();
        for Driver(motion) in ropes.chain(anchors).chain(self.obstacles.iter().map(|it| &it.driver)).flatten() {
            motion.for_each_part(&mut |part| parts.push(part));
        }
        parts
    }

    /// Every place in the scene that names a node, but for the ends of attachments.
    pub(crate) fn node_refs_mut(&mut self) -> impl Iterator<Item = &mut Option<NodeRef>> {
        let anchors = self.anchors.iter_mut().map(|anchor| &mut anchor.holds);
        let weights = self.weights.iter_mut().map(|weight| &mut weight.holds);
        let player = self.player.iter_mut().map(|player| &mut player.holds);
        anchors.chain(weights).chain(player).chain([&mut self.watch])
    }

    /// Mirrors the scene between y-down and y-up. The floor stays the wall that things fall onto.
    pub(crate) fn flip(&mut self) {
        let flip = |point: &mut Vec2| *point = point.flipped();
        for y in [&mut self.walls.floor, &mut self.walls.ceiling].into_iter().flatten() {
            *y = 0.0 - *y;
        }
        for rope in &mut self.ropes {
            rope.path.iter_mut().chain([&mut rope.velocity]).for_each(flip);
            rope.driver.iter_mut().for_each(Driver::flip);
        }
        for anchor in &mut self.anchors {
            flip(&mut anchor.at);
            anchor.angle = 0.0 - anchor.angle;
            anchor.driver.iter_mut().for_each(Driver::flip);
        }
        for weight in &mut self.weights {
            weight.at.iter_mut().chain([&mut weight.velocity]).for_each(flip);
        }
        for obstacle in &mut self.obstacles {
            flip(&mut obstacle.at);
            obstacle.angle = 0.0 - obstacle.angle;
            obstacle.shape.flip();
            obstacle.driver.iter_mut().for_each(Driver::flip);
        }
        for body in &mut self.bodies {
            [&mut body.at, &mut body.velocity].into_iter().for_each(flip);
            (body.angle, body.spin) = (0.0 - body.angle, 0.0 - body.spin);
            body.shape.flip();
        }
        for zone in &mut self.zones {
            [&mut zone.at, &mut zone.flow].into_iter().for_each(flip);
            zone.angle = 0.0 - zone.angle;
            zone.shape.flip();
        }
        for (low, high) in self.attachments.iter_mut().filter_map(|attachment| attachment.limits.as_mut()) {
            (*low, *high) = (0.0 - *high, 0.0 - *low);
        }
        self.attachments.iter_mut().flat_map(Attachment::ends_mut).filter_map(End::point_mut).for_each(flip);
        self.player.iter_mut().for_each(|player| flip(&mut player.at));
        self.backdrop.iter_mut().for_each(|backdrop| flip(&mut backdrop.at));
        self.level.iter_mut().for_each(|level| flip(&mut level.at));
        self.recording.iter_mut().for_each(|recording| recording.change_points(flip));
        self.view = self.view.map(Area::flipped);
    }
}
