//! The moving state of one rope. A loose weight or the player is a strand of one node.

use super::contact::{Remembered, Track};
use super::driver::Mover;
use super::surroundings::{SKIN, Slice};
use super::{Event, ObstacleId, RopeId, TearCause, WeightId};
use crate::math::{Area, Vec2};
use crate::params::{Overrides, Physics, Solver, Spring};

/// A strand sleeps once no node has passed this speed, in px/s, for [`CALM_SECONDS`].
const CALM_SPEED: f64 = 1e-3;
const CALM_SECONDS: f64 = 1.0;

/// Whose strand it is. A world keeps its strands in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Rope(RopeId),
    Weight(WeightId),
    Player,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub at: Vec2,
    pub velocity: Vec2,
    /// Where it was one substep ago.
    pub before: Vec2,
    pub velocity_before: Vec2,
    /// Where it was at the start of the latest step.
    pub shown: Vec2,
    /// With whatever it carries.
    pub mass: f64,
    /// The rope's radius, or that of the weight it carries.
    pub radius: f64,
    /// 1, or 0 while it is pinned.
    pub free: f64,
}

impl Node {
    pub fn new(at: Vec2, velocity: Vec2) -> Self {
        Self { at, velocity, before: at, velocity_before: velocity, shown: at, free: 1.0, ..Self::default() }
    }

    /// Moves it together with its past, so that the move is not motion.
    pub fn shift(&mut self, offset: Vec2) {
        self.at += offset;
        self.before += offset;
        self.shown += offset;
    }

    pub fn inverse_mass(&self) -> f64 {
        self.free / self.mass
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    /// The solver's own length less rest length. On a stiff rope the distance between the nodes
    /// differs from this by the solver's tolerance, which would swamp the true tension.
    pub stretch: f64,
    pub stretch_before: f64,
    /// With the damping part.
    pub tension: f64,
    /// It does not tear before this time: see [`Strand::tear`].
    pub spared_until: f64,
    pub intact: bool,
}

/// A node that goes exactly where it is sent in this step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pin {
    pub node: usize,
    pub to: Vec2,
}

/// A node drawn toward a moving point with limited force, so that obstacles and links can hold it back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pull {
    pub node: usize,
    pub target: Track,
}

/// The player's box, centred on a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hull {
    pub node: usize,
    pub size: Vec2,
    /// Coulomb coefficient.
    pub grip: f64,
}

/// What `Implicit` carries from one substep to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// Length of the last substep, or 0 if the motion since then has not been smooth.
    pub seconds: f64,
    /// Energy that was lately lost to error, and so may come back.
    pub headroom: f64,
    pub contacts: Vec<Remembered>,
    /// The obstacle that it is being eased out of. That has no grip on it, or it could jam half way.
    pub escaping: Option<ObstacleId>,
    calm_seconds: f64,
    /// Squared top speed when the calm began.
    calm_from: f64,
}

impl Memory {
    pub fn forget_contacts(&mut self) {
        self.contacts.clear();
        self.escaping = None;
    }

    pub fn remember(&mut self, contact: Remembered) {
        self.escaping = self.escaping.or(contact.key.1.inside_of());
        self.contacts.push(contact);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Strand {
    pub owner: Owner,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub overrides: Overrides,
    /// The world's tuning with the overrides laid over it.
    pub physics: Physics,
    /// A link's rest length over `spring_equilibrium`, which reeling changes, at the start of this step.
    pub reeled_before: f64,
    /// The same at its end.
    pub reeled: f64,
    /// In px/s, of the whole rope.
    pub reel_speed: f64,
    /// (share of the length, kg)
    pub load: (f64, f64),
    /// Leads node 0.
    pub lead: Option<Mover>,
    /// Node 0 follows the pointer.
    pub tied: bool,
    pub pins: Vec<Pin>,
    pub pulls: Vec<Pull>,
    pub hull: Option<Hull>,
    /// A weight passes through the rope that dropped it until they have parted.
    pub leaving: Option<RopeId>,
    /// It is a player with no mass, which ropes cannot touch or hold back.
    pub glides: bool,
    pub total_mass: f64,
    /// The furthest that any part reaches from its node.
    pub reach: f64,
    pub memory: Memory,
    /// While it sleeps, the area that it covers.
    pub asleep: Option<Area>,
    /// It may touch another strand in this step, so they are stepped together.
    pub coupled: bool,
    pub diverged: bool,
}

impl Strand {
    /// The caller sets the masses.
    pub fn new(owner: Owner, nodes: Vec<Node>, shared: &Physics, overrides: Overrides) -> Self {
        let mut strand = Self {
            owner,
            links: vec![Link { intact: true, ..Link::default() }; nodes.len().saturating_sub(1)],
            nodes,
            overrides,
            physics: shared.with(&overrides),
            reeled_before: 1.0,
            reeled: 1.0,
            reel_speed: 0.0,
            load: (0.0, 0.0),
            lead: None,
            tied: false,
            pins: Vec::new(),
            pulls: Vec::new(),
            hull: None,
            leaving: None,
            glides: false,
            total_mass: 0.0,
            reach: SKIN,
            memory: Memory::default(),
            asleep: None,
            coupled: false,
            diverged: false,
        };
        strand.measure_links();
        strand
    }

    pub fn rope_id(&self) -> Option<RopeId> {
        match self.owner {
            Owner::Rope(id) => Some(id),
            _ => None,
        }
    }

    /// A link's rest length, a share of the way through this step.
    pub fn rest_at(&self, share: f64) -> f64 {
        self.physics.spring_equilibrium * (self.reeled_before + (self.reeled - self.reeled_before) * share)
    }

    pub fn rest(&self) -> f64 {
        self.rest_at(1.0)
    }

    pub fn length_of(&self, link: usize) -> f64 {
        self.nodes[link].at.distance(self.nodes[link + 1].at)
    }

    pub fn is_linked(&self, link: usize) -> bool {
        self.links.get(link).is_some_and(|link| link.intact)
    }

    /// The part of a stretch that pulls or pushes.
    pub fn acting(&self, stretch: f64) -> f64 {
        if self.physics.spring == Spring::Elastic { stretch.max(0.0) } else { stretch }
    }

    /// Takes stretches and tensions from where the nodes are.
    pub fn measure_links(&mut self) {
        let forces = self.physics.solver != Solver::Follow;
        for i in 0..self.links.len() {
            let stretch = if forces && self.links[i].intact { self.length_of(i) - self.rest() } else { 0.0 };
            let tension = self.physics.stiffness * self.acting(stretch);
            self.links[i] = Link { stretch, stretch_before: stretch, tension, ..self.links[i] };
        }
    }

    /// Takes a new tuning without losing the motion. The caller sets the masses.
    pub fn retune(&mut self, shared: &Physics) {
        let (old, old_rest) = (self.physics, self.rest());
        self.physics = shared.with(&self.overrides);
        if self.physics == old {
            return;
        }
        // Only `Implicit` has stretches that are better than the distances between its nodes.
        if old.solver == Solver::Implicit && self.physics.solver == Solver::Implicit {
            for i in 0..self.links.len() {
                let stretch = self.links[i].stretch + (old_rest - self.rest());
                let tension = self.physics.stiffness * self.acting(stretch);
                if self.links[i].intact {
                    self.links[i] = Link { stretch, tension, spared_until: 0.0, ..self.links[i] };
                }
            }
        } else {
            self.measure_links();
        }
        self.memory.forget_contacts();
        self.disturb();
    }

    pub fn wake(&mut self) {
        self.asleep = None;
        self.memory.calm_seconds = 0.0;
    }

    /// Notes a sudden change, across which the solver must not extrapolate, nor give back lost energy.
    pub fn disturb(&mut self) {
        self.wake();
        (self.memory.seconds, self.memory.headroom) = (0.0, 0.0);
        self.diverged = false;
    }

    /// Changes a node's velocity together with its past, for small pushes that come every step.
    pub fn nudge(&mut self, node: usize, change: Vec2) {
        let node = &mut self.nodes[node];
        node.velocity += change;
        node.velocity_before += change;
        node.before -= change * self.memory.seconds;
        if change != Vec2::ZERO {
            self.wake();
        }
    }

    /// Counts time spent nearly still. Motion that is slow but still growing does not count.
    pub fn note_calm(&mut self, top_speed_squared: f64, seconds: f64) {
        let memory = &mut self.memory;
        let growing = memory.calm_seconds > 0.0 && top_speed_squared > 4.0 * memory.calm_from + 1e-12;
        if top_speed_squared > CALM_SPEED * CALM_SPEED || growing {
            memory.calm_seconds = 0.0;
            return;
        }
        if memory.calm_seconds == 0.0 {
            memory.calm_from = top_speed_squared;
        }
        memory.calm_seconds += seconds;
    }

    pub fn is_calm(&self) -> bool {
        self.memory.calm_seconds >= CALM_SECONDS
    }

    pub fn fall_asleep(&mut self) {
        for node in &mut self.nodes {
            (node.velocity, node.shown) = (Vec2::ZERO, node.at);
        }
        self.memory.seconds = 0.0;
        self.asleep = Some(self.area());
    }

    pub fn area(&self) -> Area {
        self.asleep.unwrap_or_else(|| Area::around(self.nodes.iter().map(|node| node.at)).grown(self.reach + SKIN))
    }

    /// Where a pin has got to at the end of a slice.
    pub fn pin_at(&self, pin: Pin, slice: Slice) -> Vec2 {
        self.nodes[pin.node].shown.lerp(pin.to, slice.to)
    }

    /// The node nearest to a share of the length.
    pub fn node_along(&self, along: f64) -> usize {
        (along * self.links.len() as f64).round() as usize
    }

    /// The two nodes about a share of the length, each with its part in whatever acts there.
    pub fn shares_along(&self, along: f64) -> [(usize, f64); 2] {
        let place = along * self.links.len() as f64;
        let link = place as usize;
        if self.is_linked(link) {
            [(link, 1.0 - (place - link as f64)), (link + 1, place - link as f64)]
        } else {
            [(self.node_along(along), 1.0), (0, 0.0)]
        }
    }

    /// The length and the tension at which a link tears. Reeling moves the first with the rest length.
    pub fn tear_limits(&self) -> (f64, f64) {
        let physics = &self.physics;
        let distance = physics.tear_distance.map_or(f64::INFINITY, |distance| distance * self.reeled);
        (distance, physics.tear_force.map_or(f64::INFINITY, |newtons| newtons * physics.pixels_per_metre))
    }

    /// The link furthest over its limit, given each link's (length, tension).
    pub fn overloaded(&self, time: f64, state_of: impl Fn(usize) -> (f64, f64)) -> Option<(usize, TearCause)> {
        self.physics.tear_distance.or(self.physics.tear_force)?;
        let (distance, force) = self.tear_limits();
        let (mut worst, mut found) = (1.0, None);
        for (i, link) in self.links.iter().enumerate() {
            let (length, tension) = state_of(i);
            if (length > distance || tension > force) && link.intact && time >= link.spared_until {
                for (load, cause) in [(length / distance, TearCause::Distance), (tension / force, TearCause::Force)] {
                    if load > worst {
                        (worst, found) = (load, Some((i, cause)));
                    }
                }
            }
        }
        found
    }

    /// Parts a link.
    ///
    /// Its neighbours were nearly as loaded, and only learn that the load has gone when a wave
    /// reaches them, `√(m/k)` a link later. Each is spared until then, so a rope snaps and does not shatter.
    pub fn tear(&mut self, link: usize, cause: TearCause, time: f64, events: &mut Vec<Event>) {
        let (Some(rope), true) = (self.rope_id(), self.is_linked(link)) else { return };
        let at = self.nodes[link].at.lerp(self.nodes[link + 1].at, 0.5);
        events.push(Event::Torn { rope, link, at, time, cause });
        self.part(link);
        let Physics { node_mass, stiffness, air_friction, spring_damping, .. } = self.physics;
        let spare = |away: usize| {
            let away = away as f64 + 2.0;
            // In thick air the news creeps, and damping holds it up further.
            time + 1.5 * away * (node_mass / stiffness).sqrt()
                + (0.25 * away * away * air_friction + spring_damping) / stiffness
        };
        for i in (link + 1..self.links.len()).take_while(|&i| self.nodes[i].free > 0.0) {
            self.links[i].spared_until = self.links[i].spared_until.max(spare(i - link));
        }
        for i in (0..link).rev().take_while(|&i| self.nodes[i + 1].free > 0.0) {
            self.links[i].spared_until = self.links[i].spared_until.max(spare(link - i));
        }
    }

    /// Parts a link without a word.
    pub fn part(&mut self, link: usize) {
        self.links[link] = Link::default();
        self.disturb();
    }
}

/// The place of an owner's strand in a world's list, or the place where it would go.
pub(super) fn place_of(strands: &[Strand], owner: Owner) -> Result<usize, usize> {
    if let Owner::Rope(id) = owner
        && strands.get(id.get() as usize).is_some_and(|strand| strand.owner == owner)
    {
        return Ok(id.get() as usize);
    }
    strands.binary_search_by_key(&owner, |strand| strand.owner)
}
