//! Frees a rope that a moving obstacle has caught and left no way out.
//!
//! An obstacle goes wherever it is sent, with any force. So the rope lets it pass through until the two are clear of
//! each other. A rope that has a tear limit also tears there.

use crate::math::{BoundingBox, Vec2};
use crate::scene::ObstacleId;
use crate::sim::collision::{Solid, StepContext, When};
use crate::sim::constraints::force_limit;
use crate::sim::dynamics::{Object, Objects, Rope, SolidId};
use crate::sim::event::{Event, TearCause};
use crate::sim::substep::Substep;

/// A pull that lasts for this long and for this many steps is no impact.
const SNAG_SECONDS: f64 = 0.03;
const SNAG_STEPS: u32 = 2;

/// For a link that is in an obstacle. Only one that moves can have put it there.
pub fn crush(rope: &mut Rope, link: usize, when: When, events: &mut Vec<Event>) {
    let ends = BoundingBox::around(rope.nodes.iter().skip(link).take(2).map(|node| node.at));
    let bounds = ends.union(rope.state.path.bounds(link..link + 1)).grown(rope.state.bulk.reach);
    when.context.obstacles.near(bounds, |obstacle| {
        if obstacle.moved {
            if rope.strength().is_finite() && rope.is_linked(link) {
                rope.tear(link, TearCause::Crushed, when.end_time(), events);
            }
            let_pass(rope, obstacle.id);
        }
    });
}

fn let_pass(rope: &mut Rope, obstacle: ObstacleId) {
    if !rope.state.snag.passes_through.contains(&obstacle) {
        rope.state.snag.passes_through.push(obstacle);
        rope.state.warm.contacts.retain(|contact| contact.key.1.obstacle() != Some(obstacle));
        rope.state.disturb();
    }
}

/// Before a step: makes obstacles solid again to the ropes that are clear of them.
pub fn end_passes(objects: &mut Objects, context: &StepContext) {
    for rope in objects.ropes.iter_mut().filter(|rope| !rope.state.snag.passes_through.is_empty()) {
        let mut passing = std::mem::take(&mut rope.state.snag.passes_through);
        passing.retain(|&obstacle| rope.state.snag.ignored.contains(&obstacle) || is_touching(rope, obstacle, context));
        rope.state.snag.passes_through = passing;
    }
}

/// After a step: lets each snagged rope go.
pub fn release_snags(objects: &mut Objects, context: &StepContext) {
    if context.obstacles.list().is_empty() {
        return;
    }
    for rope in objects.ropes.iter_mut() {
        let snag = if rope.state.is_free() || !context.obstacles.any_moved() { None } else { snag_of(rope, context) };
        let steps = if snag.is_some() { rope.state.snag.steps.saturating_add(1) } else { 0 };
        rope.state.snag.steps = steps;
        if let Some(obstacle) = snag
            && steps >= SNAG_STEPS
            && f64::from(steps) * context.seconds >= SNAG_SECONDS
        {
            let_pass(rope, obstacle);
        }
    }
}

/// The obstacle that is pushing hardest into a rope, if the rope is pulled harder than a hand could.
fn snag_of(rope: &Rope, context: &StepContext) -> Option<ObstacleId> {
    let limit = force_limit(Object::Rope(rope), rope.state.borne_mass());
    if rope.links.iter().all(|link| link.tension <= limit) {
        return None;
    }
    // (obstacle, where, the force along the normal on the rope)
    let of_contacts = rope.state.warm.contacts.iter().filter(|contact| contact.key.0.is_rope()).filter_map(|contact| {
        let (obstacle, node) = (contact.key.1.obstacle()?, rope.nodes.get(contact.key.0.place())?);
        Some((obstacle, node.at, contact.normal * contact.normal.dot(contact.force)))
    });
    let of_bends = rope.state.path.bends.iter().filter_map(|bend| match bend.solid {
        SolidId::Obstacle(obstacle) => Some((obstacle, bend.turn.centre, -bend.force)),
        SolidId::Body(_) => None,
    });
    let work = |(id, at, force): (ObstacleId, Vec2, Vec2)| {
        let obstacle = context.obstacles.list().find(id).filter(|obstacle| obstacle.moved)?;
        let is_round = obstacle.contour.corners().count() == 1;
        let travel = if is_round { obstacle.origin.travel() } else { obstacle.travel_at(at, 1.0) };
        // An obstacle that only slides along the rope, or turns under it, is not caught on it.
        (force.dot(travel) > 0.1 * limit.max(force.length()) * travel.length()).then_some((id, force.dot(travel)))
    };
    let works = of_contacts.chain(of_bends).filter_map(work);
    works.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(obstacle, _)| obstacle)
}

/// Whether any part of a rope is in an obstacle, or nearer to it than a contact would allow, at the start of the step.
fn is_touching(rope: &Rope, obstacle: ObstacleId, context: &StepContext) -> bool {
    let Some(obstacle) = context.obstacles.list().find(obstacle) else { return false };
    let solid = Solid::of_obstacle(obstacle, context, Substep { from: 0.0, to: 0.0, seconds: 0.0 });
    let is_pierced = |link: usize| {
        rope.is_linked(link) && rope.line_of(link).zip(rope.line_of(link).skip(1)).any(|(a, b)| solid.is_pierced(a, b))
    };
    rope.nodes.iter().any(|node| solid.is_within(solid.margin(node.radius) - solid.radius, node.at))
        || (0..rope.links.len()).any(is_pierced)
}
