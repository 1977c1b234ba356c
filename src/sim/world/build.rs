//! Makes a world from a preset.

use super::holds::{Ball, Hook};
use super::player::Walker;
use super::{Clock, World};
use crate::math::Vec2;
use crate::params::Physics;
use crate::scene::{Preset, Rope, Scene};
use crate::sim::driver::Mover;
use crate::sim::solid::Solid;
use crate::sim::strand::{Node, Owner, Strand};
use crate::sim::{NodeId, RopeId, SimError, WeightId};

impl World {
    /// Starts a preset's scene. Its take is not played: see [`World::play`].
    pub fn new(preset: &Preset) -> Result<Self, SimError> {
        preset.validate()?;
        Ok(Self::build(preset, 1.0, Clock::default()))
    }

    /// As [`World::new`], for a game whose y points up. The scene is mirrored and gravity pulls
    /// toward −y. Every point, vector and angle that goes in or out from then on is the game's own.
    pub fn new_y_up(preset: &Preset) -> Result<Self, SimError> {
        preset.validate()?;
        let mut mirrored = preset.clone();
        mirrored.scene.flip();
        Ok(Self::build(&mirrored, -1.0, Clock::default()))
    }

    /// A world with nothing in it.
    pub fn empty(physics: &Physics) -> Result<Self, SimError> {
        Self::new(&Preset::new(*physics, Scene::default()))
    }

    /// A world with nothing in it, whose y points up.
    pub fn empty_y_up(physics: &Physics) -> Result<Self, SimError> {
        Self::new_y_up(&Preset::new(*physics, Scene::default()))
    }

    /// The preset must be valid, and already mirrored if y points up.
    pub(super) fn build(Preset { physics, scene, .. }: &Preset, down: f64, clock: Clock) -> Self {
        let mut world = Self {
            physics: *physics,
            down,
            walls: scene.walls,
            datum: 0.0,
            strands: Vec::with_capacity(scene.ropes.len()),
            next_rope: 0,
            preset_ropes: scene.ropes.len() as u32,
            hooks: Default::default(),
            balls: Default::default(),
            solids: Default::default(),
            walker: scene.player.as_ref().map(Walker::new),
            hand: Default::default(),
            playback: None,
            clock,
            events: Vec::new(),
            pending: Vec::new(),
            effort: Default::default(),
            stepper: Default::default(),
        };
        let time = world.time();
        for rope in &scene.ropes {
            world.start_rope(rope);
        }
        for anchor in &scene.anchors {
            let mover = anchor.driver.as_ref().map(|driver| Mover::new(driver, anchor.at, 0.0, time));
            world.hooks.add(Hook::new(anchor.at, anchor.holds.map(NodeId::from), mover));
        }
        world.bring_ropes_to_their_holds();
        for weight in &scene.weights {
            let id =
                WeightId::new(world.balls.add(Ball::new(weight.mass, weight.radius, weight.holds.map(NodeId::from))));
            if weight.holds.is_none() {
                world.put_loose(Owner::Weight(id), Node::new(weight.at.unwrap_or_default(), weight.velocity));
            }
        }
        for obstacle in &scene.obstacles {
            world.solids.list_mut().add(Solid::new(obstacle, time));
        }
        world.start_player();
        world.reweigh(None);
        world.datum = world.lowest_reach();
        world
    }

    /// Adds a valid rope. The caller sets its masses.
    pub(super) fn start_rope(&mut self, rope: &Rope) -> RopeId {
        let id = RopeId::new(self.next_rope);
        self.next_rope = self.next_rope.saturating_add(1);
        let nodes: Vec<_> = rope.start_positions().into_iter().map(|at| Node::new(at, rope.velocity)).collect();
        let lead = rope.driver.as_ref().map(|driver| Mover::new(driver, nodes[0].at, 0.0, self.time()));
        let mut strand = Strand { lead, ..Strand::new(Owner::Rope(id), nodes, &self.physics, rope.physics) };
        rope.breaks.iter().for_each(|&link| strand.part(link));
        self.put_strand(strand);
        id
    }

    /// Where a path does not quite reach what holds it, spreads the difference along the rope, so
    /// that no one link starts with all of it.
    fn bring_ropes_to_their_holds(&mut self) {
        let anchors = self.hooks.iter().map(|(_, hook)| (hook.holds, hook.at));
        let player = self.walker.iter().map(|walker| (walker.holds, walker.spec.at));
        let mut holds: Vec<_> = anchors.chain(player).filter_map(|(holds, at)| Some((holds?, at))).collect();
        holds.sort_by_key(|(held, _)| (held.rope, held.node));
        for holds in holds.chunk_by(|a, b| a.0.rope == b.0.rope) {
            let Ok(strand) = self.strand_mut(holds[0].0.rope) else { continue };
            let offsets: Vec<_> =
                holds.iter().map(|&(held, at)| (held.node, at - strand.nodes[held.node].at)).collect();
            for (i, node) in strand.nodes.iter_mut().enumerate() {
                let (behind, ahead) = offsets.split_at(offsets.partition_point(|&(held, _)| held <= i));
                node.shift(match (behind.last(), ahead.first()) {
                    (Some(&(a, from)), Some(&(b, to))) => from.lerp(to, (i - a) as f64 / (b - a) as f64),
                    (Some(&(_, offset)), None) | (None, Some(&(_, offset))) => offset,
                    (None, None) => Vec2::ZERO,
                });
            }
            for &(held, at) in holds {
                strand.nodes[held.node] = Node::new(at, Vec2::ZERO);
            }
            strand.measure_links();
        }
    }

    /// A level that no rope will hang below: its lowest point, plus its length, plus the stretch of a
    /// bungee jump. That is rounded up to a multiple of the length, so that similar tunings share it.
    pub(super) fn lowest_reach(&self) -> f64 {
        let down = self.down * if self.physics.gravity < 0.0 { -1.0 } else { 1.0 };
        let depths = self.strands.iter().map(|strand| {
            let lowest = strand.nodes.iter().map(|node| node.at.y * down).fold(f64::NEG_INFINITY, f64::max);
            let links = strand.links.len() as f64;
            let length = (0..strand.links.len()).map(|i| strand.length_of(i)).sum::<f64>().max(links * strand.rest());
            let hanging = strand.total_mass * self.physics.gravity.abs() * links / strand.physics.stiffness;
            let needed = length + 2.0 * hanging + (4.0 * hanging * length).sqrt();
            lowest + if length > 0.0 { (needed / length).ceil() * length } else { needed }
        });
        depths.reduce(f64::max).unwrap_or(0.0) * down
    }
}
