//! The lift and the drag of a zone on ropes and bodies.
//!
//! Each thing is taken where it would coast to in the step. Lift fades as it leaves the zone, which for a light or a
//! thin thing is a very stiff spring. So that is solved implicitly, as a spring that would have no force once the
//! thing is right out.

use std::f64::consts::PI;

use crate::math::Vec2;
use crate::sim::collision::{Zone, rounded};
use crate::sim::dynamics::{Ambient, Body, BodyShape, Node, Rigid, Rope, TURN};
use crate::sim::saved::Buoyancy;
use crate::sim::tolerance::{SKIN, Scale};

/// Working memory: a body's outline, and two lists for clipping a zone to it.
#[derive(Clone, Debug, Default)]
pub struct Outlines(Vec<Vec2>, [Vec<Vec2>; 2]);

/// One zone during one step.
pub struct Floating<'a> {
    pub zone: &'a Zone,
    pub gravity: Vec2,
    pub seconds: f64,
}

impl Floating<'_> {
    fn coasting(&self, node: &Node) -> Vec2 {
        node.at + node.velocity * self.seconds
    }

    /// The lift on a thing that is wholly inside.
    fn lift(&self, mass: f64, Buoyancy { gravity_scale, relative_density }: Buoyancy) -> Vec2 {
        self.gravity * (-mass * gravity_scale.abs() * self.zone.listed.density / relative_density)
    }

    /// Adds a thing's drag and lift. `share` of it is inside, and it is out once it has moved by `way_out`.
    fn add(&self, ambient: &mut Ambient, node: &Node, (mass, lift): (f64, Vec2), share: f64, way_out: Vec2) {
        ambient.add_drag(mass * self.zone.listed.drag * share.max(0.0), self.zone.listed.flow);
        let stiffness = (lift.dot(way_out) * share / way_out.dot(way_out)).max(0.0);
        ambient.add_spring(lift * share, stiffness, node.velocity, self.seconds);
    }

    pub fn rope(&self, rope: &Rope, ambient: &mut [Ambient]) {
        let (physics, skin) = (&rope.physics, Scale::of(&rope.physics).px(SKIN));
        let buoyancy = Buoyancy { gravity_scale: physics.gravity_scale, relative_density: physics.relative_density };
        // A thin rope floats less deep than it falls in a step. So the spring reaches that far out, or the rope would hop.
        let fall = self.gravity.length() * self.seconds * self.seconds;
        for (i, (node, ambient)) in rope.nodes.iter().zip(ambient).enumerate() {
            // A node stands for half of each link beside it.
            let beside = |link: usize, other: usize| if rope.is_linked(link) { rope.nodes[other].at } else { node.at };
            let half = (beside(i, i + 1) - beside(i.wrapping_sub(1), i.wrapping_sub(1))) * 0.25;
            let radius = rope.own_radius(i).max(skin);
            let Some((depth, outward)) = self.zone.depth_of(self.coasting(node), radius + half.length() + fall) else {
                continue;
            };
            let (extent, mass) = (radius.max(half.dot(outward).abs()), rope.own_mass(i));
            if depth + extent > (outward.dot(self.gravity) * self.seconds * self.seconds).min(0.0) {
                let share = (0.5 + 0.5 * depth / extent).min(1.0);
                self.add(ambient, node, (mass, self.lift(mass, buoyancy)), share, outward * (depth + extent));
            }
        }
    }

    /// A weight or the player, which moves with `node`. The zone's surface is taken as flat beside it.
    pub fn point_body(&self, body: &Body, node: &Node, ambient: &mut Ambient) {
        let radius = body.radius().max(Scale::of(&body.physics).px(SKIN));
        let half_box = if let BodyShape::Box { size, .. } = body.shape { Some(size * 0.5) } else { None };
        let Some((depth, outward)) = self.zone.depth_of(self.coasting(node), half_box.map_or(radius, Vec2::length))
        else {
            return;
        };
        let extent = half_box.map_or(radius, |half| (half.x * outward.x).abs() + (half.y * outward.y).abs());
        let sunk = (depth / extent).min(1.0);
        if sunk > -1.0 {
            let of_a_disc = || 0.5 + (libm::asin(sunk) + sunk * (1.0 - sunk * sunk).sqrt()) / PI;
            let share = half_box.map_or_else(of_a_disc, |_| 0.5 + 0.5 * sunk);
            let lift = self.lift(body.mass, body.buoyancy);
            self.add(ambient, node, (body.mass, lift), share, outward * (depth + extent));
        }
    }

    /// Lift acts at the centre of the part that is inside, which is what rights a plank.
    pub fn rigid_body(&self, body: &Body, rigid: &Rigid, ambient: &mut [Ambient], outlines: &mut Outlines) {
        let (frame, Outlines(outline, clipped)) = (rigid.frame(body.nodes.map(|node| self.coasting(&node))), outlines);
        outline.clear();
        outline.extend(rounded(&rigid.corners, rigid.radius).map(|corner| frame.place(corner)));
        let Some(immersed) = self.zone.immerse(outline, clipped) else { return };
        let (lift, up) = (self.lift(body.mass, body.buoyancy), (-self.gravity).direction().unwrap_or_default());
        let centre_depth = self.zone.depth_of(frame.centre, 2.0 * rigid.extent()).map_or(0.0, |(depth, _)| depth);
        let heights = clipped[0].iter().map(|corner| corner.dot(up));
        let draught = heights.clone().fold(f64::NEG_INFINITY, f64::max) - heights.fold(f64::INFINITY, f64::min);
        let way_out = draught.max(centre_depth).max(Scale::of(&body.physics).px(SKIN));
        self.add(&mut ambient[0], body.centre(), (body.mass, lift), immersed.share, up * way_out);

        let (turn, force) = (&mut ambient[TURN], lift * immersed.share);
        turn.add_drag(body.mass * self.zone.listed.drag * immersed.share, Vec2::ZERO);
        let torque = Vec2::new((immersed.centroid - frame.centre).cross(force) / rigid.gyration, 0.0);
        turn.add_spring(torque, force.length() / way_out, body.nodes[TURN].velocity, self.seconds);
    }
}
