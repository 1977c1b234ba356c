//! The unknowns of one try at a substep: where each node is guessed to end up, and what each link then does.
//!
//! The symbols are those of the integrator's equations, in `solver/integrator.rs`.

use super::friction::Leniency;
use super::work::WorkBudget;
use crate::math::{Real, Track, Vec2, Vector};
use crate::sim::collision::{Motion, Point};
use crate::sim::dynamics::{Member, Objects};
use crate::sim::tolerance::{SLACK, Scale};

/// A force on a node that is under this share of the tension beside it is not worth another solve.
pub const NEGLIGIBLE_TENSION: f64 = 1e-3;

/// The integrator's constants for one try.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing<R> {
    /// h
    pub seconds: R,
    /// b
    pub carry: R,
    /// 1/τ
    pub rate: R,
}

/// A node during a substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrialNode<R> {
    /// x
    pub from: Vector<R>,
    /// y, as far as it is known.
    pub at: Vector<R>,
    /// x̂
    pub base: Vector<R>,
    /// Every force that does not depend on y, momentum included.
    pub force: Vector<R>,
    /// `m/τ² + c/τ`
    pub inertia: R,
    pub mass: R,
    pub free: R,
    /// |v|² at the start.
    pub speed_squared: R,
}

impl<R: Real> TrialNode<R> {
    #[inline(always)]
    pub fn travel(&self) -> Vector<R> {
        self.at - self.from
    }
}

/// A link during a substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrialLink<R> {
    /// As it was last assembled.
    pub direction: Vector<R>,
    pub length: R,
    pub tension: R,
    pub stretch: R,
    pub stretch_from: R,
    /// The length at which it has no stretch.
    pub rest: R,
    /// The stretch at which spring and damper together pull with no force.
    pub neutral: R,
    /// 1, or 0 once it is torn.
    pub intact: R,
    /// Its stiffness, as a multiple of that of a plain link of its rope. It is 0 while it is torn or slack.
    pub taut: R,
}

impl<R: Real> TrialLink<R> {
    #[inline(always)]
    pub fn measure(&mut self, a: Vector<R>, b: Vector<R>) {
        self.length = (b - a).dot(b - a).sqrt();
    }
}

/// Sums over a rope or a body at the end of a substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals<R> {
    /// Energy gained over the substep.
    pub gain: R,
    /// Kinetic and spring energy.
    pub free_energy: R,
    /// What the links would store if their length errors were real stretch. It comes back when they are mended.
    pub hidden: R,
    pub top_speed_squared: R,
    pub top_stretch: R,
    pub top_tension: R,
}

impl<R: Real> Totals<R> {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Totals<f64> {
        Totals {
            gain: self.gain.lane(lane),
            free_energy: self.free_energy.lane(lane),
            hidden: self.hidden.lane(lane),
            top_speed_squared: self.top_speed_squared.lane(lane),
            top_stretch: self.top_stretch.lane(lane),
            top_tension: self.top_tension.lane(lane),
        }
    }
}

/// The unknowns of a whole island.
#[derive(Debug, Default)]
pub struct Trial {
    pub timing: Timing<f64>,
    /// The members' nodes, and then any rings that join two slides.
    pub points: Vec<TrialNode<f64>>,
    /// One for each node of a member. The last of each object is unused.
    pub spans: Vec<TrialLink<f64>>,
    /// (node, stiffness) for each constraint that holds a node in every direction, as a hand does.
    pub holds: Vec<(usize, f64)>,
    /// `SHORT_LINK`, in px.
    pub short_link: f64,
    /// An acceleration, in px/s², that is not worth another solve.
    pub negligible: f64,
    /// An overlap that it would take only a negligible force to prevent.
    pub unnoticed: f64,
    pub leniency: Leniency,
    /// The nodes are to be put somewhere with no solve, so the first guess needs no contacts.
    pub is_placed: bool,
    pub scale: Scale,
    pub gravity: Vec2,
    pub work: WorkBudget,
    /// The nodes' tracks as the latest search for contacts or bends saw them. It is empty before the first.
    pub motion: Motion,
    /// A contact takes its nodes to be at least this stiff. It is 0 unless the island has a body that turns.
    pub min_contact_stiffness: f64,
    /// For each node, or for none: how far along its rope its sweep starts, because it has slid round a corner.
    pub detours: Vec<Vec2>,
    /// The bodies that links bend round.
    pub wheels: Vec<Member>,
    /// In order: the links that bend, and those that meet corners as rigid rods.
    pub bent_links: Vec<usize>,
    pub rods: Vec<usize>,
    /// (link, point), in order: the eyes of slides; and the ends of those bends that take a link well off its chord.
    pub eye_points: Vec<(usize, Point)>,
    pub bend_points: Vec<(usize, Point)>,
}

impl Trial {
    /// Brings [`Self::motion`] up to date.
    pub fn sweep(&mut self, objects: &Objects, members: &[Member]) {
        let mut motion = std::mem::take(&mut self.motion);
        if motion.nodes.is_empty() {
            motion.start(objects, members, Some(self.scale.px(SLACK)), |node| self.track(node));
        } else {
            motion.update(|node| self.track(node));
        }
        self.motion = motion;
    }

    /// Merges the eyes and the bends. No link has both.
    pub fn list_via_points(&self, all: &mut Vec<(usize, Point)>) {
        all.clone_from(&self.bend_points);
        for &eye in &self.eye_points {
            all.insert(all.partition_point(|via| via.0 <= eye.0), eye);
        }
    }

    pub fn has_an_eye(&self, link: usize) -> bool {
        self.eye_points.binary_search_by_key(&link, |eye| eye.0).is_ok()
    }

    /// From now to the end of the try, a link meets corners as a rigid rod.
    pub fn add_rod(&mut self, link: usize) {
        if let Err(place) = self.rods.binary_search(&link) {
            self.rods.insert(place, link);
        }
    }

    /// Starts a node's sweep from another point than its own start.
    pub fn set_detour(&mut self, node: usize, start: Vec2) {
        self.detours.resize(self.points.len(), Vec2::ZERO);
        self.detours[node] = start - self.points[node].from.plain();
    }

    /// A node's move so far.
    #[inline]
    pub fn travel(&self, node: usize) -> Vec2 {
        self.points[node].travel().plain()
    }

    /// A free node's velocity at the end.
    pub fn velocity(&self, node: usize) -> Vec2 {
        (self.points[node].at - self.points[node].base).plain() * self.timing.rate
    }

    /// The straight move along which a node is swept for contacts.
    #[inline]
    pub fn track(&self, node: usize) -> Track {
        let (from, to) = (self.points[node].from.plain(), self.points[node].at.plain());
        Track { from: self.detours.get(node).map_or(from, |&detour| from + detour), to }
    }

    pub fn has_detour(&self, node: usize) -> bool {
        self.detours.get(node).is_some_and(|&detour| detour != Vec2::ZERO)
    }

    /// Whether a node is beside a bend, or has just slid round one.
    pub fn is_at_a_bend(&self, node: usize) -> bool {
        self.has_detour(node)
            || [node.wrapping_sub(1), node].iter().any(|link| self.bent_links.binary_search(link).is_ok())
    }

    /// Whether a node follows its rope on to a surface with this normal, which is no impact. One that comes at the
    /// surface steeply lands on it, bend or no bend.
    pub fn slides_on(&self, node: usize, normal: Vec2) -> bool {
        let travel = self.travel(node);
        self.is_at_a_bend(node) && -normal.dot(travel) <= normal.cross(travel).abs()
    }

    /// A force on a node that is not worth another solve, whatever the length of the step.
    #[inline]
    pub fn negligible_force(&self, node: usize) -> f64 {
        let tension = self.spans[node].tension.abs().max(self.spans[node.saturating_sub(1)].tension.abs());
        (self.points[node].mass * self.negligible + NEGLIGIBLE_TENSION * tension) / self.points[node].free
    }

    /// A node's move if it is pinned, and otherwise nothing.
    pub fn forced_travel(&self, node: usize) -> Vec2 {
        self.travel(node) * (1.0 - self.points[node].free)
    }

    /// How stiffly a node resists being moved across its rope. It is infinite for one that is pinned.
    #[inline]
    pub fn sideways_stiffness(&self, node: usize) -> f64 {
        let of_link = |link: usize| {
            self.spans.get(link).map_or(0.0, |span| span.tension.abs() / span.length.max(self.short_link))
        };
        let held: f64 = self.holds.iter().filter(|(held, _)| *held == node).map(|(_, stiffness)| stiffness).sum();
        (self.points[node].inertia + of_link(node) + of_link(node.wrapping_sub(1)) + held) / self.points[node].free
    }
}
