//! Finds the link that tears, and spares its neighbours.

use super::node::Link;
use super::rope::Rope;
use crate::math::Vec2;
use crate::params::Physics;
use crate::sim::event::{Event, TearCause};

impl Rope {
    /// The length and the tension at which a link tears. Reeling moves the first with the rest length.
    pub fn tear_limits(&self) -> (f64, f64) {
        let physics = &self.physics;
        let distance = physics.tear_distance.map_or(f64::INFINITY, |distance| distance * self.reel.scale);
        (distance, physics.tear_force.map_or(f64::INFINITY, |newtons| newtons * physics.pixels_per_metre))
    }

    /// The steady tension that would tear a link. It is infinite if nothing would.
    pub fn strength(&self) -> f64 {
        let (distance, force) = self.tear_limits();
        force.min(self.physics.stiffness * (distance - self.rest())).max(0.0)
    }

    /// Whether a link may be over its limit, when no whole link has more than this length or this tension.
    pub fn may_tear(&self, length: f64, tension: f64) -> bool {
        let (distance, force) = self.tear_limits();
        length > distance || tension > force || (self.has_odd_head_link() && distance.is_finite())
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

    /// Parts a link, and reports it.
    ///
    /// Its neighbours were nearly as loaded, and only learn that the load has gone when a wave
    /// reaches them, `√(m/k)` a link later. Each is spared until then, so a rope snaps and does not shatter.
    pub fn tear(&mut self, link: usize, cause: TearCause, time: f64, events: &mut Vec<Event>) {
        if !self.is_linked(link) {
            return;
        }
        let at = self.middle_of(link);
        events.push(Event::Torn { rope: self.id, link, at, time, cause });
        self.part(link);
        let Physics { node_mass, stiffness, air_friction, spring_damping, .. } = self.physics;
        let spare = |away: usize| {
            let away = away as f64 + 2.0;
            // Air friction and damping both slow the wave.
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

    /// The point half way along a link, round its bends.
    fn middle_of(&self, link: usize) -> Vec2 {
        let pieces = || self.line_of(link).zip(self.line_of(link).skip(1));
        let mut left = 0.5 * pieces().map(|(a, b)| a.distance(b)).sum::<f64>();
        for (a, b) in pieces() {
            if left < a.distance(b) {
                return a.lerp(b, left / a.distance(b));
            }
            left -= a.distance(b);
        }
        self.nodes[link].at
    }

    /// Parts a link, and reports no event.
    pub fn part(&mut self, link: usize) {
        // `shape_hz` lets go of all the rope beyond the tear.
        let last = if self.shaping.springs.is_empty() { link + 1 } else { self.links.len() };
        let stored = |rope: &Self| (link..=last).map(|node| rope.stored_at(node)).sum::<f64>();
        let before = stored(self);
        self.links[link] = Link::default();
        if !self.shaping.springs.is_empty() {
            self.lay_springs();
        }
        let lost = before - stored(self);
        self.state.flow.iter_mut().for_each(|flow| flow.tears += lost);
        self.state.path.bends.retain(|bend| bend.link != link);
        self.state.path.folds.retain(|fold| fold.link != link);
        self.state.disturb();
    }
}
