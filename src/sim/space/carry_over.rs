//! Copies the motion of things from a running space into one that was built afresh, by id.

use super::storage::Space;
use crate::math::Vec2;
use crate::scene::{AnchorId, AttachmentId, MAX_NODES, NodeId, ObstacleId, Resample, RigidBodyId, RopeId, spread};
use crate::sim::dynamics::{Anchor, BodyId, BodyKind, Holder, Link, Node, Renumbering, Rope, Site};
use crate::sim::saved::Mount;
use crate::sim::tolerance::Scale;

impl Space {
    /// Takes over the clock, the events and the energy account. Call it before adding anything.
    pub fn continue_run(&mut self, running: &mut Self) {
        (self.clock, self.level.weightless) = (running.clock, running.level.weightless);
        self.energy_account = running.energy_account;
        (self.events, self.stepper) = (std::mem::take(&mut running.events), std::mem::take(&mut running.stepper));
    }

    /// Carries a rope's shape, speed and tears over, and says where its nodes went.
    ///
    /// `listed_breaks` are the links that the old preset had torn from the start. The new one may have mended them.
    pub fn continue_rope(&mut self, running: &Self, id: RopeId, listed_breaks: &[usize]) -> Option<Resample> {
        let (listed, old) = (self.objects.ropes.find(id)?.links.len(), running.objects.ropes.find(id)?);
        if (old.spool.paid_out.0 != 0 || old.has_odd_head_link()) && listed > 0 {
            let finer = listed as f64 / (old.links.len() as isize - old.spool.paid_out.0) as f64;
            let max = listed + MAX_NODES.saturating_sub(self.objects.node_count);
            let span = if finer == 1.0 { old.links.len() as f64 } else { old.link_span() };
            let links = ((span * finer).round() as usize).clamp(1, max);
            self.respool(id, Renumbering(links as isize - listed as isize));
        }
        let listed_breaks: Vec<_> = listed_breaks.iter().map(|&link| old.spool.paid_out.link(link)).collect();
        let rope = self.objects.ropes.find_mut(id)?;
        let resample = Resample { from: old.nodes.len(), to: rope.nodes.len() };
        copy_motion(rope, old, resample);
        let torn = (0..old.links.len()).filter(|link| !old.links[*link].intact && !listed_breaks.contains(link));
        torn.filter_map(|link| resample.link(link)).for_each(|link| rope.part(link));
        // New nodes placed between the old ones would be inside whatever the rope is bent round.
        if resample.from != resample.to && !(old.state.path.bends.is_empty() && old.state.path.eyes.is_empty()) {
            let mut path: Vec<_> = (0..old.links.len()).flat_map(|link| old.line_of(link)).collect();
            path.dedup();
            if old.links.iter().all(|link| link.intact) {
                rope.nodes
                    .iter_mut()
                    .zip(spread(&path, resample.to, &[]))
                    .for_each(|(node, at)| node.shift(at - node.at));
                rope.measure_links();
                self.drape(id, &path, &[]);
            }
        }
        Some(resample)
    }

    /// Moves each node of a rope that carries on. `moves` has one offset for each node that the scene lists.
    pub fn displace_rope(&mut self, id: RopeId, moves: &[Vec2]) {
        let Some(rope) = self.objects.ropes.find_mut(id) else { return };
        let listed = Resample { from: rope.nodes.len(), to: moves.len() };
        // Bends and eyes go along only as far as the whole rope does.
        let common = moves.iter().copied().min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        rope.teleport(common);
        rope.nodes.iter_mut().enumerate().for_each(|(i, node)| node.shift(moves[listed.node(i)] - common));
        rope.measure_links();
    }

    pub fn continue_anchor(&mut self, running: &Self, id: AnchorId, holds: Option<NodeId>) {
        if let Some((new, old)) = self.objects.anchors.find_mut(id).zip(running.objects.anchors.find(id)) {
            *new = Anchor { holds: new.holds, mount: Mount { clamps: new.mount.clamps, ..old.mount }, ..*old };
        }
        self.hold_instead(Holder::Anchor(id), holds);
    }

    pub fn continue_obstacle(&mut self, running: &Self, id: ObstacleId) {
        if let Ok(obstacle) = running.level.obstacle(id) {
            self.level.obstacles_with(id).list_mut().insert(obstacle.clone());
        }
    }

    /// A body that ends up loose goes on from where it was, through the rope that it `ignores`.
    pub fn continue_body(&mut self, running: &Self, id: BodyId, holds: Option<NodeId>, ignores: Option<RopeId>) {
        let Some(old) = running.objects.body(id).map(|old| running.objects.node_at(old.seat())) else { return };
        self.hold_instead(Holder::Body(id), holds);
        if let Some(body) = self.objects.bodies.find_mut(id).filter(|body| body.kind != BodyKind::Carried) {
            body.restart(Node::new(old.at, old.velocity));
            body.ignores = ignores;
        }
    }

    /// A body keeps the place and angle of its shape, even if an edit has moved its centre of mass.
    pub fn continue_rigid_body(&mut self, running: &Self, id: RigidBodyId) {
        let (Ok((old, was)), Ok((_, now))) = (running.objects.rigid_body(id), self.objects.rigid_body(id)) else {
            return;
        };
        let [centre, turn] = old.nodes;
        let at = was.frame([centre.at, turn.at]).place(now.centroid - was.centroid);
        let ratio = now.gyration / was.gyration;
        let nodes = [Node::new(at, centre.velocity), Node::new(turn.at * ratio, turn.velocity * ratio)];
        if let Some(body) = self.objects.bodies.find_mut(BodyId::Rigid(id)) {
            body.nodes = nodes;
            body.weigh();
        }
    }

    /// Call it once the ropes and bodies have been carried over. `is_kept` says whether the edit has left one end of
    /// an attachment alone, and `resample_of` where the nodes went on a rope that carries on.
    pub fn continue_attachments(
        &mut self,
        running: &Self,
        is_kept: impl Fn(AttachmentId, usize) -> bool,
        resample_of: impl Fn(RopeId) -> Option<Resample>,
    ) {
        for rope in self.objects.ropes.iter_mut().filter(|rope| resample_of(rope.id).is_some()) {
            while let Some(place) = rope.state.path.eyes.iter().position(|eye| !is_kept(eye.attachment, eye.end)) {
                rope.unthread(place);
            }
        }
        for index in 0..self.attachments.list.len() {
            let (id, mut resampled) = (self.attachments.list[index].id, false);
            let old = running.attachments.list.find(id);
            for end in [0, 1] {
                let Site::Slide { rope, along } = &mut self.attachments.list[index].ends[end] else { continue };
                resampled |= resample_of(*rope).is_some_and(|resample| resample.from != resample.to);
                let old_rope = running.objects.ropes.find(*rope).filter(|_| is_kept(id, end));
                *along = old_rope.and_then(|rope| Some(rope.along_of(rope.find_eye(id, end)?))).unwrap_or(*along);
            }
            let old = old.filter(|_| is_kept(id, 0) && is_kept(id, 1));
            if old.is_some_and(|old| !old.intact) {
                self.attachments.part(&mut self.objects, id);
                continue;
            }
            self.attachments.join_ends(&mut self.objects, id, resampled, Scale::of(&self.physics));
            if let Some(old) = old.filter(|_| !resampled) {
                (self.attachments.list[index].force, self.attachments.list[index].draw) = (old.force, old.draw);
            }
        }
    }

    fn hold_instead(&mut self, holder: Holder, node: Option<NodeId>) {
        self.objects.detach(holder);
        // The callers name only nodes of this space.
        let _ = node.map(|node| self.objects.attach(holder, node));
    }

    /// Ends the carrying over. Heights go on counting from the same level, unless a lower one is now needed.
    pub fn finish_continuing(&mut self, running: &Self) {
        self.level.datum = self.level.datum.max(running.level.datum);
        self.objects.weigh_all_ropes();
    }
}

/// Gives a rope the shape and speed of its old self, whatever the node count.
fn copy_motion(rope: &mut Rope, old: &Rope, resample: Resample) {
    for (i, node) in rope.nodes.iter_mut().enumerate() {
        let along = if resample.to > 1 { i as f64 / (resample.to - 1) as f64 } else { 0.0 };
        let shares = if resample.from == resample.to { [(i, 1.0), (i, 0.0)] } else { old.shares_along(along) };
        let [(a, _), (b, share)] = shares.map(|(node, share)| (old.nodes[node], share));
        *node = Node {
            step_start: a.step_start.lerp(b.step_start, share),
            ..Node::new(a.at.lerp(b.at, share), a.velocity.lerp(b.velocity, share))
        };
    }
    (rope.reel, rope.loads) = (old.reel, old.loads.clone());
    rope.reel.scale_before = old.reel.scale;
    rope.state.inputs.inherited = old.state.inputs.inherited;
    if resample.from == resample.to {
        (rope.spool.share_before, rope.spool.share) = (old.share_of(0, 1.0), old.share_of(0, 1.0));
        rope.even_out_unless_it_spools();
    }
    rope.state.path.bends.clear();
    rope.state.path.eyes.clear();
    if resample.from == resample.to && rope.physics.solver == old.physics.solver {
        let links = &rope.links;
        rope.state.path.bends.extend(old.state.path.bends.iter().filter(|bend| links[bend.link].intact));
        rope.state.path.eyes.extend(&old.state.path.eyes);
        rope.state.path.folds.extend(old.state.path.folds.iter().filter(|fold| links[fold.link].intact));
    }
    rope.measure_links();
    // The old tensions are a far better first guess than those of the measured lengths.
    let back = Resample { from: resample.to, to: resample.from };
    let unchanged = resample.from == resample.to && rope.physics == old.physics;
    for (i, link) in rope.links.iter_mut().enumerate().filter(|(_, link)| link.intact) {
        if let Some(&before) = back.link(i).map(|j| &old.links[j]).filter(|before| before.intact) {
            *link = if unchanged { before } else { Link { tension: before.tension, ..*link } };
        }
    }
}
