//! Applies an edit of the preset to a running world.
//!
//! The edited preset is built afresh. Each thing that keeps its id, and whose starting state the edit left alone,
//! then takes over the motion of its old self. So there is one way to build a world, and no list of kinds of edit.
//! A rope whose path has only followed its anchors keeps its motion too, and moves as far as its path did.

use std::collections::BTreeMap;

use super::stepping::World;
use crate::math::Vec2;
use crate::params::Solver;
use crate::scene::{End, NodeId, NodeRef, Preset, Resample, Rope, RopeId, SceneIds};
use crate::sim::dynamics::{BodyId, Holder, Renumbering};
use crate::sim::error::SimError;
use crate::sim::saved::Grip;
use crate::sim::space::{PLAYER_HOLD, Space};

/// (id, as it was, as it is) for each item that is in both lists.
fn in_both<'a, I: Copy + Ord, T>(
    (old_ids, old): (&'a [I], &'a [T]),
    (new_ids, new): (&'a [I], &'a [T]),
) -> impl Iterator<Item = (I, &'a T, &'a T)> {
    new_ids.iter().zip(new).filter_map(|(id, now)| Some((*id, old.get(old_ids.binary_search(id).ok()?)?, now)))
}

/// How far each node's start has moved, if the rope has only followed anchors that moved by up to `pull` px.
///
/// A rope with attachments that has moved as a whole is left out, since its rig starts afresh in the new place.
fn following_anchors(was: &Rope, now: &Rope, pull: f64, is_attached: impl FnOnce() -> bool) -> Option<Vec<Vec2>> {
    const ROUNDING: f64 = 0.01;
    let moves = now.start_positions().into_iter().zip(was.start_positions()).map(|(now, was)| now - was);
    let moves: Vec<_> = moves.collect();
    let is_whole = moves.iter().all(|by| by.distance(moves[0]) <= ROUNDING);
    let follows = was.node_count() == now.node_count() && moves.iter().all(|by| by.length() <= pull + ROUNDING);
    (follows && !(is_whole && is_attached())).then_some(moves)
}

/// Where the nodes went, on each rope that carries on.
struct NodeMap<'a> {
    ropes: BTreeMap<RopeId, Resample>,
    /// From the old preset's numbers to the new one's, and from those to the numbers on a rope that has spooled.
    listed: BTreeMap<RopeId, (Resample, Renumbering)>,
    old_ids: &'a SceneIds,
    new_ids: &'a SceneIds,
}

impl NodeMap<'_> {
    fn node(&self, old: NodeId) -> Option<NodeId> {
        Some(old.rope.node(self.ropes.get(&old.rope)?.node(old.node)))
    }

    /// The node that the new preset names.
    fn named(&self, node: NodeRef) -> Option<NodeId> {
        let NodeId { rope, node } = self.new_ids.node(node)?;
        Some(rope.node(self.listed.get(&rope).map_or(node, |(_, paid_out)| paid_out.nearest_node(node))))
    }

    /// Whether an attachment's end is on the same thing as it was, and that thing is not a rope that starts afresh.
    fn keeps(&self, was: End, now: End) -> bool {
        let (mut was, now) = (self.old_ids.end(was), self.new_ids.end(now));
        let resample = was.rope().map(|rope| self.listed.get(&RopeId::new(rope as u32)));
        if let (End::Node { node, .. }, Some(Some((resample, _)))) = (&mut was, resample) {
            *node = resample.node(*node);
        }
        was == now && !matches!(resample, Some(None))
    }

    /// Whether the edit has left alone the node that something is listed as holding.
    fn is_unedited(&self, was: Option<NodeRef>, now: Option<NodeRef>) -> bool {
        let (was, now) = (was.and_then(|was| self.old_ids.node(was)), now.and_then(|now| self.new_ids.node(now)));
        let relisted = was.and_then(|was| Some(was.rope.node(self.listed.get(&was.rope)?.0.node(was.node))));
        was.is_some() == now.is_some() && relisted == now
    }

    /// The node that a holder holds after the edit: the one that it held while `running`, unless the edit names another.
    fn holds(&self, was: Option<NodeRef>, now: Option<NodeRef>, running: Option<NodeId>) -> Option<NodeId> {
        if self.is_unedited(was, now) { self.node(running?) } else { self.named(now?) }
    }
}

impl World {
    /// Changes a y-down world that was made from `old` to match `new`, keeping the motion of all that is unchanged.
    pub(crate) fn apply_edit(
        &mut self,
        (old, old_ids): (&Preset, &SceneIds),
        (new, new_ids): (&Preset, &SceneIds),
    ) -> Result<(), SimError> {
        if (&old.scene, old_ids) == (&new.scene, new_ids) {
            return self.retune(new);
        }
        new.validate()?;
        self.space.set_physics(&new.physics)?;
        let mut space = Space::new(&new.physics, new.scene.walls, self.space.level.down);
        space.continue_run(&mut self.space);
        let mut next = Self::build(space, &new.scene, new_ids)?;
        let (space, guides, running) = (&mut next.space, &mut next.controls.guides, &self.space);
        let (old, new) = (&old.scene, &new.scene);
        // The player takes hold again once its rope is in place.
        let mut hold = space.player_hold();
        if hold.is_some() {
            space.let_go();
        }

        for (id, was, now) in in_both((&old_ids.obstacles, &old.obstacles), (&new_ids.obstacles, &new.obstacles)) {
            if was == now {
                space.continue_obstacle(running, id);
                guides.continue_obstacle(&self.controls.guides, id);
            }
        }
        let mut moved = NodeMap { ropes: BTreeMap::new(), listed: BTreeMap::new(), old_ids, new_ids };
        let mut pulls = BTreeMap::<RopeId, f64>::new();
        for (_, was, now) in in_both((&old_ids.anchors, &old.anchors), (&new_ids.anchors, &new.anchors)) {
            if let Some(held) = now.holds.and_then(|held| new_ids.node(held)).filter(|_| was.start() != now.start()) {
                let pull = pulls.entry(held.rope).or_default();
                *pull = pull.max(was.start().distance(now.start()));
            }
        }
        for (id, was, now) in in_both((&old_ids.ropes, &old.ropes), (&new_ids.ropes, &new.ropes)) {
            let mut ends = new.attachments.iter().flat_map(|attachment| attachment.ends());
            let is_attached = || ends.any(|end| new_ids.end(end).rope() == Some(id.get() as usize));
            let pull = pulls.get(&id).filter(|_| !was.starts_as(now));
            let moves = pull.and_then(|&pull| following_anchors(was, now, pull, is_attached));
            if was.velocity == now.velocity && (was.starts_as(now) || moves.is_some()) {
                moved.ropes.extend(space.continue_rope(running, id, &was.breaks).map(|resample| (id, resample)));
                moves.into_iter().for_each(|moves| space.displace_rope(id, &moves));
                let listed = Resample { from: was.node_count(), to: now.node_count() };
                moved.listed.extend(space.objects.rope(id).ok().map(|rope| (id, (listed, rope.spool.paid_out))));
                if (&was.driver, was.path[0]) == (&now.driver, now.path[0]) {
                    guides.continue_head(&self.controls.guides, id);
                }
            }
        }
        for (id, was, now) in in_both((&old_ids.anchors, &old.anchors), (&new_ids.anchors, &new.anchors)) {
            // A root on the player's sprite goes on with its strand, wherever it is listed, or else starts afresh with it.
            let is_root = !now.on_sprite.is_empty();
            let strand_goes_on =
                now.holds.and_then(|held| new_ids.node(held)).is_some_and(|it| moved.ropes.contains_key(&it.rope));
            let goes_on = if is_root { strand_goes_on } else { (was.at, &was.driver) == (now.at, &now.driver) };
            if goes_on && is_root != was.on_sprite.is_empty() {
                let held = running.objects.held_by(Holder::Anchor(id));
                space.continue_anchor(running, id, moved.holds(was.holds, now.holds, held));
                guides.continue_anchor(&self.controls.guides, id);
                if !is_root && (was.angle, was.mirrored) != (now.angle, now.mirrored) {
                    guides.turn_anchor(id, now.angle);
                    space.objects.turn_anchor(id, now.angle, now.mirrored);
                }
            }
        }
        let mut kept_weights = Vec::new();
        for (id, was, now) in in_both((&old_ids.weights, &old.weights), (&new_ids.weights, &new.weights)) {
            // Saving a drop gives a held weight an `at`, and saving a pick-up takes it away. Neither moves it.
            if was.holds.or(now.holds).is_some() || (was.at, was.velocity) == (now.at, now.velocity) {
                let held = running.objects.held_by(Holder::Body(BodyId::Weight(id)));
                let ignores =
                    held.map(|held| held.rope).or(running.objects.weight(id).ok().and_then(|body| body.ignores));
                let ignores = ignores.filter(|rope| moved.ropes.contains_key(rope));
                space.continue_body(running, BodyId::Weight(id), moved.holds(was.holds, now.holds, held), ignores);
                kept_weights.push(id);
            }
        }
        let mut kept_bodies = Vec::new();
        for (id, was, now) in in_both((&old_ids.bodies, &old.bodies), (&new_ids.bodies, &new.bodies)) {
            if (was.at, was.angle, was.velocity, was.spin) == (now.at, now.angle, now.velocity, now.spin) {
                space.continue_rigid_body(running, id);
                kept_bodies.push(id);
            }
        }
        let mut keeps_hold = false;
        if let Some((was, now)) = old.player.as_ref().zip(new.player.as_ref()).filter(|(was, now)| was.at == now.at) {
            keeps_hold = moved.is_unedited(was.holds, now.holds)
                && (was.on_rope, was.mass.is_some()) == (now.on_rope, now.mass.is_some());
            let tied = if keeps_hold {
                hold = running.player_hold().filter(|hold| moved.ropes.contains_key(&hold.rope));
                running.objects.held_by(Holder::Body(BodyId::Player)).and_then(|held| moved.node(held))
            } else {
                now.holds.filter(|_| hold.is_none()).and_then(|held| moved.named(held))
            };
            space.continue_body(
                running,
                BodyId::Player,
                tied,
                running.objects.body(BodyId::Player).and_then(|it| it.ignores),
            );
        }
        hold =
            hold.filter(|hold| space.objects.rope(hold.rope).is_ok_and(|rope| rope.physics.solver == Solver::Implicit));
        let attachments = in_both((&old_ids.attachments, &old.attachments), (&new_ids.attachments, &new.attachments));
        let kept_ends: BTreeMap<_, _> =
            attachments.map(|(id, was, now)| (id, [moved.keeps(was.a, now.a), moved.keeps(was.b, now.b)])).collect();
        let is_kept = |id, end: usize| {
            kept_ends.get(&id).map_or(id == PLAYER_HOLD && keeps_hold && hold.is_some(), |ends| ends[end])
        };
        space.continue_attachments(running, is_kept, |rope| moved.ropes.get(&rope).copied());
        hold.map(|hold| space.take_hold(hold)).transpose()?;
        space.finish_continuing(running);

        let mut pointer = std::mem::take(&mut self.controls.pointer);
        pointer.tied.retain(|rope| moved.ropes.contains_key(rope));
        pointer.grip = match pointer.grip {
            Grip::Node { node, armed } => moved.node(node).map_or(Grip::Open, |node| Grip::Node { node, armed }),
            Grip::Weight(weight) if !kept_weights.contains(&weight) => Grip::Open,
            Grip::Body { body, .. } if !kept_bodies.contains(&body) => Grip::Open,
            grip => grip,
        };
        (next.controls.pointer, next.controls.keys) = (pointer, self.controls.keys);
        if let Some((player, old)) = next.controls.player.as_mut().zip(self.controls.player) {
            (player.climbing, player.stance) = (old.climbing, old.stance);
        }
        next.controls.put_on_strands(&mut next.space);
        (next.controls.playback, next.owed) = (self.controls.playback.take(), self.owed);
        next.drawing.reset(self.blend());
        *self = next;
        Ok(())
    }

    /// Whether everything is exactly where it is in another world of the same scene, and moves as it does there.
    pub(crate) fn lies_as(&self, other: &Self) -> bool {
        let motion = |world: &Self| -> Vec<_> {
            let nodes =
                world.space.objects.iter().flat_map(|object| object.places()).map(|node| (node.at, node.velocity));
            let anchors = world.anchors().map(|anchor| (anchor.position, Vec2::ZERO));
            let obstacles = world.obstacles().map(|it| (it.position, Vec2::from_degrees(it.angle)));
            nodes.chain(anchors).chain(obstacles).collect()
        };
        motion(self) == motion(other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Action, Keys, WeightId};

    #[test]
    fn a_new_node_count_keeps_the_shape_and_the_swing() {
        let text = "(physics: (spring_equilibrium: 40, stiffness: 1e5), scene: (ropes: [(path: [(0, 0), (216, 288)], nodes: 10)],
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0))], weights: [(mass: 2, holds: (rope: 0, node: 9))]))";
        let coarse = Preset::from_ron(text).unwrap();
        let mut fine = coarse.clone();
        fine.set_node_count_keeping_feel(0, 40).unwrap();
        let mut kept = World::new(&coarse).unwrap();
        (0..30).for_each(|_| kept.step().unwrap());
        let mut changed = kept.clone();
        changed
            .apply_edit((&coarse, &SceneIds::by_place(&coarse.scene)), (&fine, &SceneIds::by_place(&fine.scene)))
            .unwrap();

        let rope = changed.rope(RopeId::new(0)).unwrap();
        assert_eq!(rope.node_count(), 40);
        assert!(rope.nodes().all(|node| kept.nearest(node.position).unwrap().distance < 1e-9));
        // The weight swings over 300 px in the next second, and the two must agree to about 1% of that.
        for _ in 0..60 {
            let [a, b] =
                [&mut kept, &mut changed].map(|world| world.step().and_then(|()| world.weight(WeightId::new(0))));
            assert!(a.unwrap().position.distance(b.unwrap().position) < 4.0);
        }
    }

    #[test]
    fn a_rope_stays_over_a_small_peg_through_an_edit() {
        let text = "(physics: (accuracy: Fast, spring_equilibrium: 60, stiffness: 1e5, air_friction: 0.3,
            surface_friction: 0.5), scene: (
            ropes: [(path: [(-90, -30), (90, -30)], nodes: 4)], obstacles: [(shape: Circle(radius: 4), at: (0, 0))]))";
        let draped = Preset::from_ron(text).unwrap();
        let ids = SceneIds::by_place(&draped.scene);
        let (mut finer, mut walled) = (draped.clone(), draped.clone());
        finer.set_node_count_keeping_feel(0, 6).unwrap();
        walled.scene.walls.floor = Some(500.0);
        for edited in [finer, walled] {
            let mut world = World::new(&draped).unwrap();
            (0..240).for_each(|_| world.step().unwrap());
            let before = world.energy().kinetic;
            world.apply_edit((&draped, &ids), (&edited, &ids)).unwrap();
            for _ in 0..60 {
                world.step().unwrap();
                assert!(world.energy().kinetic < before + 1e-3, "it is not thrown");
                assert!(world.rope(RopeId::new(0)).unwrap().path().any(|point| point.y < -4.0), "it is over the peg");
            }
        }
    }

    #[test]
    fn a_spooled_rope_keeps_its_length_and_its_load_through_an_edit() {
        let text = "(physics: (accuracy: Fast, reeling: Spool, stiffness: 1e6, spring_damping: 100), scene: (
            ropes: [(path: [(0, 0), (0, 200)], nodes: 11)],
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0))], weights: [(mass: 2, holds: (rope: 0, node: 10))]))";
        let (listed, rope) = (Preset::from_ron(text).unwrap(), RopeId::new(0));
        let ids = SceneIds::by_place(&listed.scene);
        let (mut finer, mut walled) = (listed.clone(), listed.clone());
        finer.set_node_count_keeping_feel(0, 41).unwrap();
        walled.scene.walls.floor = Some(900.0);
        // A new node count leaves whole links, so the length may change by half of one.
        for (edited, tolerance) in [(finer, 2.6), (walled, 0.1)] {
            for speed in [-93.0, 93.0] {
                let mut world = World::new(&listed).unwrap();
                world.reel(rope, speed).unwrap();
                (0..60).for_each(|_| world.step().unwrap());
                world.reel(rope, 0.0).unwrap();
                world.apply_edit((&listed, &ids), (&edited, &ids)).unwrap();
                (0..60).for_each(|_| world.step().unwrap());
                let weight = world.weight(WeightId::new(0)).unwrap();
                assert_eq!(weight.holds, Some(rope.node(world.rope(rope).unwrap().node_count() - 1)));
                assert!((weight.position.y - 200.0 - speed).abs() < tolerance, "{speed}: {weight:?}");
            }
        }
    }

    #[test]
    fn slides_go_on_and_broken_knots_stay_broken_through_an_edit() {
        let text = "(physics: (stiffness: 1e6, spring_damping: 500, node_mass: 0.002, air_friction: 0), scene: (
            ropes: [(path: [(0, 300), (0, 0), (0, 300)], nodes: 31)],
            weights: [(mass: 3, holds: (rope: 0, node: 0)), (mass: 2, holds: (rope: 0, node: 30))],
            attachments: [(a: Slide(rope: 0, along: 0.5), b: World(at: (0, 0))),
                          (a: Node(rope: 0, node: 0), b: World(at: (0, 300)), break_force: 0.01)]))";
        let listed = Preset::from_ron(text).unwrap();
        let ids = SceneIds::by_place(&listed.scene);
        let (mut finer, mut walled) = (listed.clone(), listed.clone());
        finer.set_node_count_keeping_feel(0, 50).unwrap();
        walled.scene.walls.floor = Some(900.0);
        for edited in [finer, walled] {
            let mut kept = World::new(&listed).unwrap();
            (0..40).for_each(|_| kept.step().unwrap());
            let mut changed = kept.clone();
            changed.apply_edit((&listed, &ids), (&edited, &ids)).unwrap();
            assert_eq!(changed.attachments().map(|attachment| attachment.intact).collect::<Vec<_>>(), [true, false]);
            // The heavier weight falls over 100 px in this time.
            let [a, b] = [&mut kept, &mut changed].map(|world| {
                (0..40).for_each(|_| world.step().unwrap());
                world.weight(WeightId::new(0)).unwrap().position
            });
            assert!(a.y > 450.0 && a.distance(b) < 2.0, "{a:?} {b:?}");
        }
    }

    #[test]
    fn the_player_goes_on_climbing_or_riding_through_an_edit() {
        let text = "(physics: (stiffness: 1e6, spring_damping: 500, spring_equilibrium: 19), scene: (
            ropes: [(path: [(0, 0), (480, 360)], nodes: 31)], player: (at: (160, 120), mass: 70),
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (480, 360), holds: (rope: 0, node: 30))]))";
        let listed = Preset::from_ron(text).unwrap();
        let ids = SceneIds::by_place(&listed.scene);
        let (mut finer, mut walled) = (listed.clone(), listed.clone());
        finer.set_node_count_keeping_feel(0, 50).unwrap();
        walled.scene.walls.floor = Some(900.0);
        for edited in [finer, walled] {
            for action in [Action::HoldRope, Action::RideRope] {
                let mut kept = World::new(&listed).unwrap();
                kept.act(&action).unwrap();
                kept.act(&Action::Keys(Keys { down: true, ..Keys::default() })).unwrap();
                (0..20).for_each(|_| kept.step().unwrap());
                let mut changed = kept.clone();
                changed.apply_edit((&listed, &ids), (&edited, &ids)).unwrap();
                let [a, b] = [&mut kept, &mut changed].map(|world| {
                    (0..30).for_each(|_| world.step().unwrap());
                    world.player().unwrap()
                });
                assert!(a.position.x > 220.0 && a.position.distance(b.position) < 2.0, "{a:?} {b:?}");
                assert_eq!((b.along.is_some(), b.rides), (true, action == Action::RideRope));
            }
        }
    }

    #[test]
    fn deleting_one_of_two_equal_ropes_keeps_the_motion_of_the_other() {
        let text = "(scene: (ropes: [(path: [(0, 0), (100, 0)], nodes: 6), (path: [(0, 0), (100, 0)], nodes: 6)]))";
        let both = Preset::from_ron(text).unwrap();
        let (ids, second) = (SceneIds::by_place(&both.scene), RopeId::new(1));
        let mut world = World::with_ids(&both, &ids).unwrap();
        world.apply_impulse(second, 1.0, (0.0, -50.0)).unwrap();
        (0..10).for_each(|_| world.step().unwrap());
        let before: Vec<_> = world.rope(second).unwrap().nodes().collect();

        let (mut one, one_ids) = (both.clone(), SceneIds { ropes: vec![second], ..ids.clone() });
        one.scene.ropes.remove(0);
        world.apply_edit((&both, &ids), (&one, &one_ids)).unwrap();
        assert_eq!(world.ropes().map(|rope| rope.id()).collect::<Vec<_>>(), [second]);
        assert_eq!(world.rope(second).unwrap().nodes().collect::<Vec<_>>(), before);
    }
}
