//! Whether things are sunk into each other, worked out with no code of the solver's.

use ropelab::{Vec2, World};

use crate::checks::pieces;
use crate::geometry::{Outline, Segment, distance_between};

/// (rope, node)
type Place = (u32, usize);

/// Every intact link, node and weight, as its ends, its radius and where it is on a rope.
fn parts(world: &World) -> Vec<(Segment, f64, Option<Place>)> {
    let mut parts = Vec::new();
    for rope in world.ropes() {
        for (i, node) in rope.nodes().enumerate() {
            let intact = rope.link(i).is_some_and(|link| link.intact);
            let pieces = if intact { pieces(&rope, i) } else { vec![[node.position; 2]] };
            // A link is as thick as its thicker end.
            let radius_of = |node: usize| rope.radius_at(node as f64 / (rope.node_count() - 1).max(1) as f64);
            let radius = radius_of(i).max(radius_of(i + usize::from(intact)));
            parts.extend(pieces.into_iter().map(|ends| (ends, radius, Some((rope.id().get(), i)))));
        }
    }
    let balls = world
        .weights()
        .map(|ball| ([ball.position; 2], ball.radius, ball.holds.map(|held| (held.rope.get(), held.node))));
    parts.extend(balls);
    parts
}

/// Whether anything is sunk into anything else. The solver lifts it out, and that is work.
pub fn overlaps(world: &World) -> bool {
    let (walls, parts, cm) = (world.walls(), parts(world), world.physics().pixels_per_metre / 100.0);
    // An overlap within the solver's error is nothing, unless the links are so short that it is much of one.
    let slight = (0.02 * cm).min(0.1 * world.physics().spring_equilibrium.max(0.01 * cm));
    let sunk = |gap: f64, radius: f64| gap < radius.max(0.05 * cm) - slight;
    let in_wall = |at: Vec2, radius: f64| {
        let gaps = [walls.floor.map(|y| y - at.y), walls.left.map(|x| at.x - x), walls.right.map(|x| x - at.x)];
        gaps.into_iter().flatten().any(|gap| gap < radius - slight)
    };
    let obstacles: Vec<_> = world.obstacles().map(Outline::of).collect();
    let player_is_sunk = world.player().is_some_and(|player| {
        let (body, own_rope) = (Outline::of_player(player), player.holds.map(|held| held.rope.get()));
        let mut others = parts.iter().filter(|(.., place)| place.is_none_or(|(rope, _)| Some(rope) != own_rope));
        body.edges().any(|edge| in_wall(edge[0], 0.0) || obstacles.iter().any(|it| sunk(it.gap(edge), 0.0)))
            || obstacles.iter().any(|it| body.gap([it.line[0]; 2]) <= 0.0)
            || others.any(|&(ends, radius, _)| sunk(body.gap(ends), radius))
    });
    let bodies: Vec<_> = world.rigid_bodies().map(Outline::of_body).collect();
    let player = world.player().map(Outline::of_player);
    let a_body_is_sunk = bodies.iter().enumerate().any(|(i, body)| {
        body.line.iter().any(|&corner| in_wall(corner, body.radius))
            || obstacles.iter().chain(&bodies[..i]).chain(&player).any(|other| sunk(body.gap_to(other), 0.0))
            || parts.iter().any(|&(ends, radius, _)| sunk(body.gap(ends), radius))
    });
    player_is_sunk
        || a_body_is_sunk
        || parts.iter().any(|&(ends, radius, place)| {
            let meets = |other: Option<Place>, reach: f64| match (place, other) {
                (Some((a, i)), Some((b, j))) => {
                    let along = i.abs_diff(j).saturating_sub(1) as f64 * world.physics().spring_equilibrium;
                    world.physics().self_collision
                        && (a != b || (i.abs_diff(j) > 1 && along > reach) || i.abs_diff(j) > 2)
                }
                _ => true,
            };
            in_wall(ends[0], radius)
                || obstacles.iter().any(|obstacle| sunk(obstacle.gap(ends), radius))
                || parts.iter().any(|&(other, reach, other_place)| {
                    (other, other_place) != (ends, place)
                        && meets(other_place, radius + reach)
                        && sunk(distance_between(ends, other), radius + reach)
                })
        })
}
