//! Steps the ropes whose solver is `Portable`.

use super::portable_twins::{Portable, Twin};
use super::storage::Space;
use crate::params::Solver;
use crate::sim::dynamics::{Object, Rope};
#[cfg(feature = "export")]
use crate::{math::Vec2, sim::portable};

impl Space {
    pub(super) fn step_portable_ropes(&mut self) {
        let (time, seconds, gravity) = (self.time(), self.step_seconds(), self.gravity().y);
        let level_moves = self.level.obstacles.any_moved() || self.level.soft.any_moved();
        let mut count = 0;
        for place in 0..self.objects.ropes.len() {
            let rope = &self.objects.ropes[place];
            if rope.physics.solver != Solver::Portable {
                continue;
            }
            if count == 0 {
                self.portable.level.follow(&self.level);
            }
            count += 1;
            let energy_before = rope.state.flow.map(|_| self.energy_of(rope));
            let Portable { level, twins } = &mut self.portable;
            twins.resize_with(twins.len().max(count), Twin::default);
            let (twin, rope) = (&mut twins[count - 1], &mut self.objects.ropes[place]);
            twin.load(rope, &self.objects.bodies, gravity);
            level.lend_without(&rope.state.snag.passes_through, |obstacles| twin.rope.step(seconds, time, obstacles));
            twin.store(rope, time + seconds, &mut self.events);
            let solves = twin.rope.solves as u64;
            self.effort.solves += solves;
            self.effort.most_solves = self.effort.most_solves.max(solves.div_ceil(rope.physics.substeps.into()));
            self.effort.last_resorts += u64::from(twin.rope.was_held_back);
            if let Some(before) = energy_before.filter(|_| solves > 0) {
                let inputs = &rope.state.inputs;
                let is_driven = inputs.pins.iter().any(|pin| rope.nodes[pin.node].step_start != pin.to)
                    || !(inputs.pulls.is_empty() && inputs.forces.is_empty())
                    || (level_moves || rope.reel.speed != 0.0 || rope.physics.gust > 0.0);
                let gain = self.energy_of(&self.objects.ropes[place]) - before;
                self.portable.twins[count - 1].account(&mut self.objects.ropes[place], gain, seconds, is_driven);
            }
        }
    }

    fn energy_of(&self, rope: &Rope) -> f64 {
        let joules: f64 = self.energies(Object::Rope(rope)).flatten().sum();
        joules * self.physics.pixels_per_metre * self.physics.pixels_per_metre
    }

    /// A space that has not been stepped, as a game builds it on the generated source. The poses are the obstacles'.
    #[cfg(feature = "export")]
    pub fn into_portable(mut self) -> (portable::World, Vec<[Vec2; 2]>) {
        self.objects.pin_to_anchors();
        let twin_of = |rope| {
            let mut twin = Twin::default();
            twin.load(rope, &self.objects.bodies, self.gravity().y);
            twin.rope
        };
        let mut level = Portable::default().level;
        level.follow(&self.level);
        let (ropes, poses) = (self.objects.ropes.iter().map(twin_of).collect(), &level.poses);
        let poses = poses.iter().map(|pose| pose.map(|track| track.to)).collect();
        (portable::World { ropes, obstacles: level.obstacles, ..portable::World::new(self.physics.step_hz) }, poses)
    }
}
