//! The springs that give a rope a shape: bending, clamps and `shape_hz`. All are linear in the positions.
//!
//! Links are taken as complex numbers: e for a link as it is, and t for its rest vector as its root has turned it.
//!
//! ```text
//! shape_hz    ½·k·|e − t|²                          with a damper on the rate of e − t
//! bending     ½·κ·|e − ρ·e₋₁|²     ρ = t/t₋₁        κ = B/|t|², so the moment is B·sin(θ − θ₀)
//! a clamp     ½·2κ·|e − t|²                         twice as stiff as a joint, since it stands for half a link
//! ```

use std::f64::consts::TAU;
use std::sync::Arc;

use super::anchor::Anchor;
use super::id::Holder;
use super::rope::Rope;
use super::shaping::{Mounted, ShapeSpring};
use super::store::Store;
use crate::math::{Track, Vec2};
use crate::params::{Physics, Solver};
use crate::sim::saved::RestShape;

/// Rounds of inverse iteration for the slowest sway. Each cuts the error of its frequency about 80 times.
const SWAY_ROUNDS: usize = 3;

impl Rope {
    /// The drawn links, if the rope rests in that shape.
    fn drawn_links(&self) -> Option<&[Vec2]> {
        match &self.rest_shape {
            RestShape::Drawn { links } if self.physics.solver.carries_strands() => Some(links),
            _ => None,
        }
    }

    /// Rope that a spool has paid out carries on from the first drawn link.
    fn drawn_link(&self, link: usize) -> Option<Vec2> {
        let links = self.drawn_links()?;
        Some(links[link.saturating_add_signed(-self.spool.paid_out.0).min(links.len() - 1)])
    }

    /// A link's drawn length over the mean. A spool needs equal links, and keeps only the drawn angles.
    #[inline]
    pub fn drawn_share(&self, link: usize) -> f64 {
        let mean = self.physics.spring_equilibrium;
        self.drawn_link(link).filter(|_| mean > 0.0 && !self.spools()).map_or(1.0, |drawn| drawn.length() / mean)
    }

    /// The direction of a link at rest, as it was drawn.
    pub fn rest_direction(&self, link: usize) -> Vec2 {
        match &self.rest_shape {
            RestShape::Straight { direction } => *direction,
            RestShape::Drawn { links } => {
                self.drawn_link(link).unwrap_or(links[0]).direction().unwrap_or(Vec2::new(0.0, 1.0))
            }
        }
    }

    /// Whether its root's angle means anything to it.
    pub fn has_a_shape(&self) -> bool {
        let Physics { shape_hz, bend_stiffness, max_bend_degrees, solver, .. } = self.physics;
        solver.carries_strands() && (shape_hz > 0.0 || bend_stiffness > 0.0 || max_bend_degrees.is_some())
    }

    /// Lists its root and its clamps, and says whether they have changed.
    pub fn take_mounts(&mut self, anchors: &Store<Anchor>) -> bool {
        let held = self.holders.iter().map_while(|&holder| match holder {
            Holder::Anchor(id) => anchors.find(id),
            Holder::Body(_) => None,
        });
        let mounts = held.filter_map(|anchor| {
            let node = anchor.holds.map(|held| held.node).filter(|&node| node == 0 || anchor.mount.clamps)?;
            Some(Mounted { node, mount: anchor.mount, angle_before: anchor.angle_before })
        });
        let changed = !mounts.clone().eq(self.shaping.mounts.iter().copied());
        self.shaping.mounts.clear();
        self.shaping.mounts.extend(mounts);
        changed
    }

    /// The anchor on node 0. Without one the rest shape stands as the last one left it.
    pub fn root(&self) -> Mounted {
        let world = Mounted { node: 0, mount: self.last_root, angle_before: self.last_root.angle };
        self.shaping.mounts.iter().find(|mounted| mounted.node == 0).copied().unwrap_or(world)
    }

    /// Call it as the root is mirrored, so that the rope beyond a tear keeps the curl that it has.
    pub fn mirror_loose_rest_shape(&mut self) {
        let first_loose = (self.rooted_links() + 1).saturating_add_signed(-self.spool.paid_out.0);
        if let RestShape::Drawn { links } = &mut self.rest_shape
            && first_loose < links.len()
        {
            Arc::make_mut(links)[first_loose..].iter_mut().for_each(|link| *link = link.mirrored());
        }
    }

    /// The turn from one link to the next at rest, as a unit complex number.
    pub fn rest_turn(&self, joint: usize) -> Vec2 {
        if self.drawn_links().is_none() {
            return Vec2::new(1.0, 0.0);
        }
        let turn = self.rest_direction(joint).rotated(self.rest_direction(joint - 1).flipped());
        if self.root().mount.mirrored { turn.flipped() } else { turn }
    }

    /// (anchor, link) for each intact link that a clamp holds.
    pub fn clamped_links(&self) -> impl Iterator<Item = (Mounted, usize)> {
        let clamps = self.shaping.mounts.iter().filter(|mounted| mounted.mount.clamps);
        let beside = clamps.flat_map(|&mounted| [mounted.node.wrapping_sub(1), mounted.node].map(|it| (mounted, it)));
        beside.filter(|&(_, link)| self.is_linked(link))
    }

    /// The links from the root to the first tear.
    pub fn rooted_links(&self) -> usize {
        self.links.iter().take_while(|link| link.intact).count()
    }

    /// Call it after a change of the tuning, the links, the rest length or the anchors.
    pub fn lay_springs(&mut self) {
        let mut springs = std::mem::take(&mut self.shaping.springs);
        springs.clear();
        let (physics, is_implicit) = (&self.physics, self.physics.solver.is_implicit());
        let has_joints = physics.bend_stiffness > 0.0 && physics.solver != Solver::Follow;
        if has_joints || (is_implicit && (physics.shape_hz > 0.0 || self.drawn_links().is_some())) {
            springs.extend((0..self.links.len()).map(|link| self.joint_spring(link)));
        }
        if is_implicit && !springs.is_empty() {
            self.add_shape_springs(&mut springs);
            self.add_clamps(&mut springs);
        }
        self.shaping.bends = springs.iter().any(|spring| spring.kink_stiffness > 0.0);
        self.shaping.springs = springs;
    }

    /// κ at a node, for a link of so many mean lengths.
    fn kink_stiffness_at(&self, node: usize, length_share: f64) -> f64 {
        let physics = &self.physics;
        let curve = &physics.curves.bend_stiffness;
        let is_even = curve.is_even() || !physics.solver.is_implicit();
        let factor = if is_even { 1.0 } else { curve.at(self.along_at(node as f64)) };
        factor * physics.kink_stiffness_for(physics.spring_equilibrium * length_share)
    }

    fn joint_spring(&self, link: usize) -> ShapeSpring {
        let mut spring = ShapeSpring { length_share: self.drawn_share(link), ..ShapeSpring::default() };
        let share_before = if self.is_joint(link) { self.drawn_share(link - 1) } else { 0.0 };
        // A link that was drawn with no length has no direction to keep.
        if share_before.min(spring.length_share) > 1e-3 {
            spring.kink_stiffness = self.kink_stiffness_at(link, spring.length_share);
            spring.ratio = self.rest_turn(link) * (spring.length_share / share_before);
        }
        spring
    }

    /// t for a link, in the frame of an anchor.
    fn rest_vector(&self, link: usize, frame: &Mounted, length_share: f64) -> Track {
        let Track { from, to } = frame.place(self.rest_direction(link) * length_share);
        let length = |time: f64| self.rest_at(time) * self.share_of(link, time);
        Track { from: from * length(0.0), to: to * length(1.0) }
    }

    fn add_shape_springs(&self, springs: &mut [ShapeSpring]) {
        let Physics { shape_hz, shape_damping, ref curves, .. } = self.physics;
        if shape_hz == 0.0 {
            return;
        }
        let (omega, root, rooted) = (TAU * shape_hz, self.root(), self.rooted_links());
        let stiffness = omega * omega * self.swaying_mass(springs);
        for (link, spring) in springs[..rooted].iter_mut().enumerate() {
            let factor = curves.shape_hz.at(self.along_at(link as f64 + 0.5));
            spring.stiffness = stiffness * factor * factor;
            spring.damping = 2.0 * shape_damping * stiffness * factor / omega;
            spring.target = self.rest_vector(link, &root, spring.length_share);
        }
    }

    /// `k/ω²` for the slowest sway of the rope's own masses, with node 0 fixed and a stiffness k in every link.
    ///
    /// Inverse iteration loads each node with its mass times its sway, and takes the deflection as the next sway. Each
    /// spring's `damping` stands in for the sway of its link's far node meanwhile, and is left at 0.
    fn swaying_mass(&self, springs: &mut [ShapeSpring]) -> f64 {
        springs.iter_mut().zip(1..).for_each(|(spring, node)| spring.damping = f64::from(node));
        let mut quotient = 0.0;
        for _ in 0..SWAY_ROUNDS {
            let (mut shear, mut sway, mut strain, mut motion) = (0.0, 0.0, 0.0, 0.0);
            let scale = 1.0 / springs[springs.len() - 1].damping;
            for (link, spring) in springs.iter_mut().enumerate().rev() {
                shear += self.own_mass(link + 1) * spring.damping * scale;
                spring.damping = shear;
            }
            for (link, spring) in springs.iter_mut().enumerate() {
                strain += spring.damping * spring.damping;
                sway += spring.damping;
                motion += self.own_mass(link + 1) * sway * sway;
                spring.damping = sway;
            }
            quotient = motion / strain;
        }
        springs.iter_mut().for_each(|spring| spring.damping = 0.0);
        quotient
    }

    /// Two springs on one link are one, toward a point between their targets.
    fn add_clamps(&self, springs: &mut [ShapeSpring]) {
        for (clamp, link) in self.clamped_links() {
            let spring = &mut springs[link];
            let stiffness = 2.0 * self.kink_stiffness_at(clamp.node, spring.length_share);
            if stiffness > 0.0 {
                spring.stiffness += stiffness;
                let (Track { from, to }, share) =
                    (self.rest_vector(link, &clamp, spring.length_share), stiffness / spring.stiffness);
                spring.target =
                    Track { from: spring.target.from.lerp(from, share), to: spring.target.to.lerp(to, share) };
            }
        }
    }

    fn link_vector(&self, link: usize) -> Vec2 {
        self.nodes[link + 1].at - self.nodes[link].at
    }

    /// `e − ρ·e₋₁` at a link's first node, times κ.
    fn kink_force(&self, link: usize) -> Vec2 {
        let spring = self.shaping.springs.get(link).filter(|spring| spring.kink_stiffness > 0.0);
        let kink = |spring: &ShapeSpring| self.link_vector(link) - self.link_vector(link - 1).rotated(spring.ratio);
        spring.map_or(Vec2::ZERO, |spring| kink(spring) * spring.kink_stiffness)
    }

    /// The energy in a link's springs, and in the joint at its first node.
    pub(super) fn shape_energy(&self, link: usize) -> [f64; 2] {
        let Some(spring) = self.shaping.springs.get(link) else { return [0.0; 2] };
        let (off, force) = (self.link_vector(link) - spring.target.to, self.kink_force(link));
        let in_joint = if spring.kink_stiffness > 0.0 { force.dot(force) / spring.kink_stiffness } else { 0.0 };
        [0.5 * spring.stiffness * off.dot(off), 0.5 * in_joint]
    }

    /// The force with which the springs pull a link's first node. They pull its second the other way.
    pub fn shape_pull(&self, link: usize) -> Vec2 {
        let Some(spring) = self.shaping.springs.get(link) else { return Vec2::ZERO };
        let next_ratio = self.shaping.springs.get(link + 1).map_or(Vec2::ZERO, |next| next.ratio);
        (self.link_vector(link) - spring.target.to) * spring.stiffness + self.kink_force(link)
            - self.kink_force(link + 1).rotated(next_ratio.flipped())
    }
}
