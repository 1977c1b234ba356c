//! The invariant that nothing passes through a link, worked out from what a game can see and with no code of the solver's.

use std::f64::consts::{PI, TAU};

use ropelab::{AnchorId, Collide, End, RopeId, RopeView, Vec2, WeightId, World};

use crate::geometry::{Outline, Segment, intersect, turn};

/// The straight pieces of a link, round its bends. The world's blend must be 1, since bends are drawn by it.
pub fn pieces(rope: &RopeView, link: usize) -> Vec<Segment> {
    let [a, b] = chord(rope, link);
    let line: Vec<_> = [a].into_iter().chain(rope.link_path(link)).chain([b]).collect();
    line.windows(2).map(|ends| [ends[0], ends[1]]).collect()
}

/// What is known of the things that take a node wherever they go.
#[derive(Default)]
pub struct Pins {
    /// Where the game has lately sent anchors. The steps of one frame may go by way of these.
    pub goals: Vec<(AnchorId, Vec2)>,
    /// The player has no mass, and so holds its node as an anchor does.
    pub player_glides: bool,
    /// (rope, body) for each two that have been attached. They pass through each other until they are well apart.
    pub joined: Vec<(usize, usize)>,
    /// Likewise the ropes that the player has held.
    pub held: Vec<RopeId>,
    /// Likewise the weights that have hung on a rope, and the one that the game's own engine puts where it likes.
    pub excused_weights: Vec<WeightId>,
}

impl Pins {
    pub fn note_attachments(&mut self, world: &World) {
        self.held.extend(world.player().and_then(|player| player.holds).map(|held| held.rope));
        self.held.dedup();
        for weight in world.weights().filter(|weight| weight.holds.is_some()) {
            if !self.excused_weights.contains(&weight.id) {
                self.excused_weights.push(weight.id);
            }
        }
        let direct: Vec<_> = world.attachments().flat_map(|it| [(it.a, it.b), (it.b, it.a)]).collect();
        // Two things that are attached to one node are joined there too.
        let at_nodes = direct.iter().filter(|(_, node)| matches!(node, End::Node { .. }));
        let by_a_node =
            at_nodes.flat_map(|&(a, node)| direct.iter().filter(move |it| it.0 == node).map(move |it| (a, it.1)));
        for (a, b) in direct.iter().copied().chain(by_a_node) {
            if let (Some(rope), End::Body { body, .. }) = (a.rope(), b)
                && !self.joined.contains(&(rope, body))
            {
                self.joined.push((rope, body));
            }
        }
    }
}

/// Looks for a link that went through an obstacle, a body, a weight or the player between two states. Returns how many pieces of
/// rope it could judge, or what went through.
///
/// A piece that began clear must end clear. That misses a clean jump over something thin, so also
/// the angle that the piece wraps about the obstacle may change only as its two ends move round it.
pub fn crossings(before: &World, after: &World, pins: &Pins) -> Result<usize, String> {
    let (mut judged, cm, worlds) = (0, after.physics().pixels_per_metre / 100.0, [before, after]);
    let obstacles = worlds.map(|world| world.obstacles().filter(|it| !it.soft).map(Outline::of).collect::<Vec<_>>());
    // A spool that passes a node gives the others new numbers.
    let can_be_judged = |(old, new): &(RopeView, RopeView)| {
        new.physics().collide == Collide::Links && old.node_count() == new.node_count()
    };
    for (old, new) in before.ropes().zip(after.ropes()).filter(can_be_judged) {
        let speeds = old.nodes().chain(new.nodes()).map(|node| node.velocity.length());
        let speeds = speeds.chain(before.rigid_bodies().chain(after.rigid_bodies()).map(|body| body.velocity.length()));
        let reach = speeds.fold(0.0, f64::max) * (after.time() - before.time());
        let links: Vec<_> = (0..new.node_count() - 1).filter(|&i| new.link(i).unwrap().intact).collect();
        let anchor_paths = anchor_paths(worlds, &new, pins);
        let is_inside = |outlines: &[Outline], ends| outlines.iter().any(|solid| solid.gap(ends) < 2e-4 * cm);
        // An anchor takes its node wherever it goes, and the links beside it follow.
        let is_near_an_anchor = |[was, is]: [&Outline; 2]| {
            let near = is.travel_since(was) + 1.1 * new.physics().radius + 0.1 * cm;
            anchor_paths.iter().any(|&path| is.gap(path) <= near)
        };
        let is_held = |at: Vec2| anchor_paths.iter().any(|path| path[0].distance(at) < 1e-3 * cm);
        let is_held_at_both = |[a, b]: Segment| a.distance(b) > cm && is_held(a) && is_held(b);
        for piece in links.chunk_by(|a, b| a + 1 == *b) {
            let mut judge = |[from, to]: &[Vec<Segment>; 2], [was, is]: [&Outline; 2], solid: String| {
                let (first, last) = (piece[0], piece[piece.len() - 1]);
                let fault = |what| Err(format!("links {first}..={last} of rope {} {what} {solid}", new.id().get()));
                if to.iter().any(|&ends| is.gap(ends) <= 0.0) {
                    return fault("are in");
                }
                let jumped = jumped([from, to], [was, is], reach);
                judged += usize::from(jumped.is_some());
                if jumped == Some(true) { fault("jumped over") } else { Ok(()) }
            };
            let path = [&old, &new].map(|rope| piece.iter().flat_map(|&link| pieces(rope, link)).collect::<Vec<_>>());
            let [were, are] = &obstacles;
            // Obstacles that overlap are one solid, so what starts in one, or follows its anchor in, may go on into another.
            if path[0].iter().any(|&ends| is_inside(were, ends) || is_held_at_both(ends))
                || anchor_paths.iter().any(|&path| is_inside(are, path))
            {
                continue;
            }
            for (id, (was, is)) in after.obstacles().filter(|it| !it.soft).map(|it| it.id).zip(were.iter().zip(are)) {
                // A moving obstacle may be let through. In a long frame that may have begun and ended unseen.
                let is_long = after.steps() > before.steps() + 1;
                let passes = is.travel_since(was) > 0.0 && (is_long || new.passes_through().contains(&id));
                if !passes && !old.passes_through().contains(&id) && !is_near_an_anchor([was, is]) {
                    judge(&path, [was, is], format!("obstacle {}", id.get()))?;
                }
            }
            for (name, whole, centres) in loose_things(worlds, &new, pins) {
                // Sharp tips are blunted and rims give a little, so only the core is judged.
                if !path[0].iter().any(|&ends| is_inside(&whole[..1], ends)) && !is_near_an_anchor(whole.each_ref()) {
                    judge(&path, [0, 1].map(|i| whole[i].core(centres[i])).each_ref(), name)?;
                }
            }
        }
    }
    Ok(judged)
}

/// The bodies, the loose weights and the player that a rope collides with: each one's name, and its outline and
/// centre before and after.
fn loose_things([before, after]: [&World; 2], rope: &RopeView, pins: &Pins) -> Vec<(String, [Outline; 2], [Vec2; 2])> {
    let (mut things, number) = (Vec::new(), rope.id().get() as usize);
    for (was, is) in before.rigid_bodies().zip(after.rigid_bodies()) {
        if !pins.joined.contains(&(number, is.id.get() as usize)) {
            things.push((format!("body {}", is.id.get()), [was, is].map(Outline::of_body), [was.centre, is.centre]));
        }
    }
    for (was, is) in before.weights().zip(after.weights()) {
        if is.holds.is_none() && !pins.excused_weights.contains(&is.id) && is.radius > 0.0 {
            things.push((
                format!("weight {}", is.id.get()),
                [was, is].map(Outline::of_weight),
                [was.position, is.position],
            ));
        }
    }
    if let (Some(was), Some(is), false) =
        (before.player(), after.player(), pins.player_glides || pins.held.contains(&rope.id()))
    {
        things.push(("the player".into(), [was, is].map(Outline::of_player), [was.position, is.position]));
    }
    things
}

fn chord(rope: &RopeView, link: usize) -> Segment {
    [link, link + 1].map(|node| rope.node(node).unwrap().position)
}

/// The moves of all that takes a rope wherever it goes: anchors, fixed points, eyes, and a player with no mass.
pub fn anchor_paths([before, after]: [&World; 2], new: &RopeView, pins: &Pins) -> Vec<Segment> {
    let mut paths = Vec::new();
    for (was, is) in before.anchors().zip(after.anchors()) {
        if is.holds.is_some_and(|held| held.rope == new.id()) {
            let goals = pins.goals.iter().filter(|(anchor, _)| *anchor == is.id);
            paths.extend(goals.flat_map(|&(_, goal)| [[was.position, goal], [goal, is.position]]));
            paths.push([was.position, is.position]);
        }
    }
    for was in before.attachments() {
        let is = after.attachments().find(|it| it.id == was.id).unwrap_or(was);
        let is_its = |end: End| end.rope() == Some(new.id().get() as usize);
        let is_its_eye = |end: End| is_its(end) && matches!(end, End::Slide { .. });
        if (is_its(was.a) && matches!(was.b, End::World { .. })) || is_its_eye(was.a) || is_its_eye(was.b) {
            paths.extend([0, 1].map(|end| [was.points[end], is.points[end]]));
        }
    }
    let held = pins.player_glides.then(|| after.player()?.holds).flatten().filter(|held| held.rope == new.id());
    paths.extend(held.and_then(|_| Some([before.player()?.position, after.player()?.position])));
    paths
}

/// Whether a piece of rope passed over an obstacle. `None` if its ends, which may have strayed by `reach` from
/// a straight course, could have gone round.
fn jumped([from, to]: [&[Segment]; 2], [was, is]: [&Outline; 2], reach: f64) -> Option<bool> {
    let ends = [(from[0][0], to[0][0]), (from[from.len() - 1][1], to[to.len() - 1][1])];
    let seen_from = |old: Vec2, new: Vec2| ends.map(|(a, b)| (a - old, b - new));
    let is_far = |(a, b): (Vec2, Vec2)| a.distance(b) + reach < a.length() * PI / 4.0;
    // Only a point of the solid will do, and the centre of a cup or a line is not one.
    let centre = (is.gap([is.centre; 2]) <= 0.0).then_some((was.centre, is.centre));
    let points = was.line.iter().copied().zip(is.line.iter().copied()).chain(centre);
    let wound = |line: &[Segment], about: Vec2| line.iter().map(|&[a, b]| turn(a - about, b - about)).sum::<f64>();
    let over_a_point = points.filter_map(|(old, new)| {
        let [first, last] = seen_from(old, new);
        (is_far(first) && is_far(last)).then(|| {
            (wound(to, new) - wound(from, old) - turn(last.0, last.1) + turn(first.0, first.1)).abs() > TAU / 2.0
        })
    });
    // A short piece can go through a still line and pass none of its points. Its end then changes sides.
    let tips = [is.line[0], is.line[is.line.len() - 1]];
    let clear_of_tips = tips.into_iter().all(|tip| is_far(seen_from(tip, tip)[0]));
    let through_a_line = (!is.closed && is.line == was.line && clear_of_tips)
        .then(|| is.edges().filter(|&edge| intersect(edge, ends[0].into())).count() % 2 == 1);
    over_a_point.chain(through_a_line).reduce(|a, b| a || b)
}

mod tests {
    use ropelab::Preset;

    use super::*;

    fn moved_down(shape: &str, half: u32, by: f64) -> Result<usize, String> {
        moved_down_to(&format!("obstacles: [(shape: {shape})]"), half, by)
    }

    /// Judges a level rope, from x = −half to half at y = −100, that is moved down with no step.
    fn moved_down_to(solids: &str, half: u32, by: f64) -> Result<usize, String> {
        let rope = format!("(path: [(-{half}, -100), ({half}, -100)], nodes: Some(2))");
        let text = format!("(scene: (ropes: [{rope}], {solids}))");
        let before = World::new(&Preset::from_ron(&text).unwrap()).unwrap();
        let mut after = before.clone();
        after.teleport_rope(RopeId::new(0), (0.0, by)).unwrap();
        crossings(&before, &after, &Pins::default())
    }

    #[test]
    fn a_rope_that_enters_or_jumps_any_shape_is_caught() {
        for shape in [
            "Circle(radius: 9)",
            "Rect(size: (40, 4))",
            "Capsule(radius: 2, length: 40)",
            "Polyline(points: [(-20, -9), (0, 9), (20, -9)])",
            "Polygon(points: [(-20, -9), (0, 5), (20, -9), (0, 9)])",
        ] {
            assert_eq!(moved_down(shape, 500, 50.0), Ok(1), "{shape}");
            assert!(moved_down(shape, 500, 100.0).is_err_and(|fault| fault.contains("are in")), "{shape}");
            assert!(moved_down(shape, 500, 150.0).is_err_and(|fault| fault.contains("jumped")), "{shape}");
        }
    }

    #[test]
    fn so_is_one_that_enters_or_jumps_a_body() {
        for (by, fault) in [(50.0, None), (100.0, Some("are in body")), (150.0, Some("jumped over body"))] {
            let outcome = moved_down_to("bodies: [(shape: Rect(size: (40, 4)), mass: 1)]", 500, by);
            assert_eq!(outcome.is_err(), fault.is_some());
            assert!(outcome.err().zip(fault).is_none_or(|(said, fault)| said.contains(fault)));
        }
    }

    #[test]
    fn so_is_a_short_rope_that_falls_through_a_long_line() {
        let line = "Polyline(points: [(-900, 0), (900, 0)])";
        assert_eq!(moved_down(line, 10, 50.0), Ok(1));
        assert!(moved_down(line, 10, 150.0).is_err());
    }
}
