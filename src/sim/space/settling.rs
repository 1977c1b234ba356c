//! Brings things to rest while no time passes.
//!
//! It is kinetic damping (Cundall, 1976): each object moves freely until its kinetic energy has peaked, which is where
//! its slowest motion passes its place of rest, and is then stopped. A few peaks are enough at any friction.

use super::storage::Space;
use crate::scene::RopeId;
use crate::sim::dynamics::{Holder, ObjectId};
use crate::sim::error::SimError;
use crate::sim::tolerance::{SETTLED_SPEED, Scale};

/// What has not come to rest after this long, such as a thing that falls for ever, is stopped where it is.
const MAX_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Default)]
struct Progress {
    /// The mean square of the object's speed, by mass.
    speed_squared: f64,
    is_settled: bool,
}

impl Space {
    /// Anchors and obstacles stay where they are, and winches hold.
    pub fn settle(&mut self) {
        let (clock, account) = (self.clock, self.energy_account.take());
        let reeling: Vec<_> = self.objects.ropes.iter_mut().map(|rope| std::mem::take(&mut rope.reel.speed)).collect();
        let still = Scale::of(&self.physics).px(SETTLED_SPEED);
        let mut progress = vec![Progress::default(); self.objects.iter_mut().count()];
        self.objects.iter_mut().for_each(|mut object| object.stop());
        for _ in 0..(MAX_SECONDS * self.physics.step_hz) as u32 {
            self.step();
            self.clock = clock;
            for (mut object, progress) in self.objects.iter_mut().zip(&mut progress) {
                let energy: f64 = object.nodes.iter().map(|node| node.mass * node.velocity.dot(node.velocity)).sum();
                let speed_squared = energy / object.nodes.iter().map(|node| node.mass).sum::<f64>();
                if speed_squared > progress.speed_squared {
                    progress.speed_squared = speed_squared;
                    progress.is_settled &= speed_squared < still * still;
                } else {
                    *progress = Progress { speed_squared: 0.0, is_settled: progress.speed_squared < still * still };
                    object.stop();
                }
            }
            if progress.iter().all(|it| it.is_settled) || self.check_diverged().is_err() {
                break;
            }
        }
        self.objects.iter_mut().for_each(|mut object| object.stop());
        self.objects.ropes.iter_mut().zip(reeling).for_each(|(rope, speed)| rope.reel.speed = speed);
        self.energy_account = account;
    }

    /// Settles one rope with its weights, against the level alone. One that has attachments needs the whole world.
    pub fn settle_rope(&mut self, id: RopeId) -> Result<(), SimError> {
        self.objects.weigh_changed_ropes();
        let rope = self.objects.rope(id)?;
        if self.attachments.list.iter().any(|it| it.intact && it.is_on(ObjectId::Rope(id))) {
            self.settle();
            return Ok(());
        }
        self.level.index();
        let mut alone = Self::new(&self.physics, self.level.walls, self.level.down);
        (alone.level, alone.inputs, alone.clock) = (self.level.clone(), self.inputs.clone(), self.clock);
        for &holder in &rope.holders {
            match holder {
                Holder::Anchor(id) => alone.objects.anchors.insert(self.objects.anchor(id)?.clone()),
                Holder::Body(id) => {
                    self.objects.body(id).into_iter().for_each(|it| alone.objects.bodies.insert(it.clone()))
                }
            }
        }
        alone.objects.node_count = self.objects.node_count;
        alone.objects.ropes.insert(rope.clone());
        alone.settle();
        alone.objects.anchors.iter().for_each(|anchor| self.objects.anchors.insert(anchor.clone()));
        for body in alone.objects.bodies.iter() {
            self.objects.bodies.find_mut(body.id).into_iter().for_each(|own| own.holds = body.holds);
        }
        self.objects.node_count = alone.objects.node_count;
        alone.objects.ropes.remove(id).into_iter().for_each(|rope| self.objects.ropes.insert(rope));
        self.objects.may_sleep = true;
        self.events.append(&mut alone.events);
        Ok(())
    }
}
