//! Two cliffs and a rope. The near cliff's edge is the origin.

use ropelab::{NodeRef, Overrides, Physics, Preset, Rope, RopeId, RopeLength, SimError, Vec2, World};

/// A player who falls this far starts again.
pub const PIT: f64 = 900.0;
const GAP: f64 = 520.0;
const HOOK: Vec2 = Vec2::new(GAP / 2.0, -360.0);
const ROPE_LENGTH: f64 = 400.0;

pub struct Level {
    pub world: World,
    pub rope: RopeId,
    pub is_bridge: bool,
    pub far_edge: Vec2,
}

/// The tuning of a preset's first rope.
pub fn tuning(preset: &Preset) -> Physics {
    preset.scene.ropes.first().map_or(preset.physics, |rope| preset.physics.with(&rope.physics))
}

/// The preset's first rope and where its ends are, left to right, if they are held about level.
fn bridge(preset: &Preset) -> Option<(Rope, Vec2, Vec2)> {
    let mut rope = preset.scene.ropes.first()?.clone();
    let held_at = |node| preset.scene.anchors.iter().find(|anchor| anchor.holds == Some(NodeRef::new(0, node)));
    let (mut near, mut far) = (held_at(0)?.at, held_at(rope.node_count() - 1)?.at);
    if far.x < near.x {
        rope.path.reverse();
        (near, far) = (far, near);
    }
    (rope.physics, rope.driver) = (Overrides::default(), None);
    (far.x - near.x > 2.0 * (far.y - near.y).abs()).then_some((rope, near, far))
}

impl Level {
    pub fn new(preset: &Preset) -> Result<Self, SimError> {
        let mut world = World::empty(&tuning(preset))?;
        if let Some((spec, near, far)) = bridge(preset) {
            // The gap is as wide as the bridge, so that it sags just as it was tuned to.
            let rope = world.add_rope(&spec)?;
            world.add_anchor(near, Some(rope.node(0)))?;
            world.add_anchor(far, Some(rope.node(spec.node_count() - 1)))?;
            world.teleport_rope(rope, -near)?;
            return Ok(Self { world, rope, is_bridge: true, far_edge: far - near });
        }
        let end = HOOK + Vec2::new(0.0, ROPE_LENGTH);
        let rope = world.add_rope_between(HOOK, end, RopeLength::Slack(0.0), &Overrides::default())?;
        world.add_anchor(HOOK, Some(rope.node(0)))?;
        Ok(Self { world, rope, is_bridge: false, far_edge: Vec2::new(GAP, 0.0) })
    }

    /// The y of the cliff top at an x, unless that is over the gap.
    pub fn cliff_at(&self, x: f64) -> Option<f64> {
        if x <= 0.0 { Some(0.0) } else { (x >= self.far_edge.x).then_some(self.far_edge.y) }
    }

    /// The y of a whole bridge at an x, and how far along it that is.
    pub fn bridge_at(&self, x: f64) -> Option<(f64, f64)> {
        let rope =
            self.world.rope(self.rope).ok().filter(|rope| self.is_bridge && rope.links().all(|link| link.intact))?;
        let nodes = rope.nodes().map(|node| node.position);
        let (link, (a, b)) = nodes.clone().zip(nodes.skip(1)).enumerate().find(|(_, (a, b))| a.x <= x && x < b.x)?;
        let share = (x - a.x) / (b.x - a.x);
        Some((a.lerp(b, share).y, (link as f64 + share) / rope.links().len() as f64))
    }
}
