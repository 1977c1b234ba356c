//! Where an attachment's end is during a trial, and how stiffly it is held there.

use crate::math::{Block, Track, Vec2};
use crate::sim::collision::{Jacobian, Point, Term, apply};
use crate::sim::constraints::constraint::Island;
use crate::sim::constraints::matrix::{Matrix, Row};
use crate::sim::constraints::point::BodyPoint;
use crate::sim::constraints::trial::Trial;
use crate::sim::dynamics::Site;

/// A joint is a spring on which all of its island would vibrate at the root of this, in radians a second. So under
/// the island's whole weight it gives by a ten-thousandth of a millimetre.
const FREQUENCY_SQUARED: f64 = 1e8;
/// It is also this many times as stiff as any link.
const OVER_LINK: f64 = 1e3;
/// But a stiffness over this many times a node's mass, in 1/s², would lose that node's inertia in rounding.
const MAX_STIFFNESS_PER_MASS: f64 = 1e15;

#[derive(Clone, Copy, Debug)]
enum Carrier {
    World,
    Node(usize),
    Body(BodyPoint),
    /// A link's first node and a share of the way along it: at the start of the substep, and at its end.
    Link([(usize, f64); 2]),
}

/// A point that moves with a node, with a body or not at all.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    carrier: Carrier,
    /// From its carrier.
    pub shift: Vec2,
}

impl Place {
    pub fn node(node: usize) -> Self {
        Self { carrier: Carrier::Node(node), shift: Vec2::ZERO }
    }

    pub fn at(self, trial: &Trial) -> Vec2 {
        match self.carrier {
            Carrier::World => self.shift,
            Carrier::Node(node) => trial.points[node].at.plain() + self.shift,
            Carrier::Body(point) => point.at(trial) + self.shift,
            Carrier::Link([_, place]) => on_link(trial, place).to + self.shift,
        }
    }

    /// At the start of the substep.
    pub fn start(self, trial: &Trial) -> Vec2 {
        match self.carrier {
            Carrier::World => self.shift,
            Carrier::Node(node) => trial.points[node].from.plain() + self.shift,
            Carrier::Body(point) => point.place(trial, |node| node.from) + self.shift,
            Carrier::Link([place, _]) => on_link(trial, place).from + self.shift,
        }
    }

    /// Its node, or its body's centre.
    pub fn first_node(self) -> Option<usize> {
        match self.carrier {
            Carrier::World => None,
            Carrier::Node(node) | Carrier::Link([_, (node, _)]) => Some(node),
            Carrier::Body(point) => Some(point.centre),
        }
    }

    /// How far an anchor drags it in this substep, or it climbs.
    pub fn forced_travel(self, trial: &Trial) -> f64 {
        if let Carrier::Link([before, place @ (link, _)]) = self.carrier {
            let dragged = trial.forced_travel(link).length() + trial.forced_travel(link + 1).length();
            return dragged + on_link(trial, before).from.distance(on_link(trial, place).from);
        }
        self.first_node().map_or(0.0, |node| trial.forced_travel(node).length())
    }

    /// The same as a vector.
    pub fn forced_move(self, trial: &Trial) -> Vec2 {
        if let Carrier::Link([before, place @ (link, share)]) = self.carrier {
            let dragged = trial.forced_travel(link).lerp(trial.forced_travel(link + 1), share);
            return dragged + on_link(trial, place).from - on_link(trial, before).from;
        }
        self.first_node().map_or(Vec2::ZERO, |node| trial.forced_travel(node))
    }

    #[inline]
    pub fn linearise(self, trial: &Trial) -> Linear {
        let mut terms = Jacobian::default();
        match self.carrier {
            Carrier::World => {}
            Carrier::Node(node) => terms.push(Term::shift(node, 1.0, Term::WORLD)),
            Carrier::Body(point) => point.terms(trial).into_iter().for_each(|term| terms.push(term)),
            Carrier::Link([_, (link, share)]) => {
                terms.push(Term::shift(link, 1.0 - share, Term::WORLD));
                terms.push(Term::shift(link + 1, share, Term::WORLD));
            }
        }
        Linear { at: self.at(trial), terms }
    }

    /// As collisions see it, given where it starts. Only the node of a rope or a body takes their forces, and
    /// only once the place `has_arrived` there.
    pub fn point(self, from: Vec2, has_arrived: bool, trial: &Trial) -> Point {
        match self.first_node().filter(|&node| has_arrived && node < trial.spans.len()) {
            Some(node) => Point::Carried { node, arm: from - trial.points[node].from.plain() },
            None => Point::Fixed(Track { from, to: self.at(trial) }),
        }
    }

    /// See [`BodyPoint::add_turning_stiffness`].
    pub fn add_turning_stiffness(self, trial: &Trial, matrix: &mut Matrix, force: Vec2) {
        if let Carrier::Body(point) = self.carrier {
            point.add_turning_stiffness(trial, matrix, force);
        }
    }
}

/// The move of the point that is a share of the way along a link.
fn on_link(trial: &Trial, (link, share): (usize, f64)) -> Track {
    let [a, b] = [link, link + 1].map(|node| &trial.points[node]);
    Track { from: a.from.plain().lerp(b.from.plain(), share), to: a.at.plain().lerp(b.at.plain(), share) }
}

/// A place at the trial's guess, with its Jacobian.
#[derive(Clone, Copy, Debug, Default)]
pub struct Linear {
    pub at: Vec2,
    terms: Jacobian<2>,
}

impl Linear {
    /// At the start of the substep and at its end.
    pub fn velocity(&self, island: &Island, trial: &Trial) -> Track {
        // A ring is not one of the island's nodes. It coasts to its `base`.
        let of_ring = |node: usize| (trial.points[node].base - trial.points[node].from).plain() / trial.timing.seconds;
        let at_start =
            |node: usize| if node < trial.spans.len() { island.node(node, trial).velocity } else { of_ring(node) };
        Track { from: apply(&self.terms, at_start), to: apply(&self.terms, |node| trial.velocity(node)) }
    }

    #[inline]
    pub fn moved(&self, correction: &[Row<f64>]) -> Vec2 {
        apply(&self.terms, |node| correction[node].value.plain())
    }

    /// The force on each of its nodes, for a force on it.
    pub fn loads(&self, force: Vec2) -> impl Iterator<Item = (usize, Vec2)> + Clone {
        self.terms.iter().map(move |term| (term.node, term.load(force)))
    }

    /// The Jacobian of the vector from it to another place, along a unit axis and across that.
    #[inline]
    pub fn terms_to(&self, other: &Self, axis: Vec2) -> Jacobian<4> {
        let mut terms = Jacobian::default();
        for (place, axis) in [(other, axis), (self, -axis)] {
            for term in place.terms.iter() {
                terms.push(Term { node: term.node, gradients: [term.load(axis), term.load(axis.perp())] });
            }
        }
        terms
    }
}

/// What the attachments of an island need to know about it as a whole.
#[derive(Debug, Default)]
pub struct Layout {
    /// For each object that is in the island, its first node there.
    first_nodes: Vec<usize>,
    pub mass: f64,
    stiffest_link: f64,
}

impl Layout {
    pub fn read(&mut self, island: &Island) {
        self.first_nodes.resize(self.first_nodes.len().max(island.objects.count()), 0);
        (self.mass, self.stiffest_link) = (0.0, 0.0);
        for (member, object) in island.iter() {
            self.first_nodes[member.object] = member.first;
            self.mass += object.state().bulk.total_mass;
            self.stiffest_link = object.as_rope().map_or(0.0, |rope| rope.physics.stiffness).max(self.stiffest_link);
        }
    }

    /// A slide has no place of its own.
    pub fn place(&self, island: &Island, site: Site) -> Option<Place> {
        let object = site.object().and_then(|object| island.objects.index_of(object));
        match site {
            Site::World(at) => Some(Place { carrier: Carrier::World, shift: at }),
            Site::Node(node) => Some(Place::node(self.first_nodes[object?] + node.node)),
            Site::Body { at, .. } => {
                let centre = self.first_nodes[object?];
                Some(match island.objects.get(object?).rigid() {
                    Some(rigid) => {
                        Place { carrier: Carrier::Body(BodyPoint::new(centre, rigid, at)), shift: Vec2::ZERO }
                    }
                    None => Place { carrier: Carrier::Node(centre), shift: at },
                })
            }
            Site::Grasp(grasp) => {
                let (rope, first) = (island.objects.get(object?).as_rope()?, self.first_nodes[object?]);
                let places = [island.substep.from, island.substep.to].map(|time| grasp.place(rope, time));
                Some(Place {
                    carrier: Carrier::Link(places.map(|(link, share)| (first + link, share))),
                    shift: Vec2::ZERO,
                })
            }
            Site::Slide { .. } => None,
        }
    }

    /// The stiffness of a joint between some places.
    pub fn stiffness(&self, trial: &Trial, places: [Place; 2]) -> f64 {
        let masses = places.into_iter().filter_map(Place::first_node).map(|node| trial.points[node].mass);
        let max = (MAX_STIFFNESS_PER_MASS * masses.fold(f64::INFINITY, f64::min)).max(10.0 * self.stiffest_link);
        (FREQUENCY_SQUARED * self.mass).max(OVER_LINK * self.stiffest_link).min(max)
    }
}

/// Adds a force that tries to raise one number, such as a length, and falls by `stiffness` for each unit that it
/// rises. `gradient` is how that number grows as each node moves: the matrix gains `stiffness·g·gᵀ`.
pub fn add_along(
    matrix: &mut Matrix,
    gradient: impl Iterator<Item = (usize, Vec2)> + Clone,
    force: f64,
    stiffness: f64,
) {
    for (i, (node, slope)) in gradient.clone().enumerate() {
        let row = &mut matrix.rows[node];
        row.value = row.value + (slope * force).into();
        row.diagonal = row.diagonal + Block::new(slope.into(), stiffness, 0.0);
        if stiffness > 0.0 {
            for (other, other_slope) in gradient.clone().take(i) {
                let block = Block::symmetric_product(slope, other_slope) * stiffness;
                matrix.add_coupling([node, other], block, 0.5 * stiffness * other_slope.cross(slope));
            }
        }
    }
}
