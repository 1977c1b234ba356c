//! Making a rope or a strand from a stroke of the pointer.

use std::f64::consts::TAU;

use super::character::root_on_sprite;
use super::play::REACH;
use super::snapping::{point_to_attach, snap};
use crate::document::{Item, ItemId, index_of};
use crate::gui::figure::Figure;
use crate::gui::request::Cx;
use crate::math::{Area, Vec2};
use crate::params::{Collide, Param, Physics, Solver, rounded};
use crate::scene::{Anchor, Attachment, End, Level, NodeRef, Preset, Rest, Rope, Scene, length_of};

/// The most nodes that a drawn rope starts with.
const MOST_NODES: f64 = 2000.0;
/// A strand gets this many links to follow its curl, unless they would be under `SHORTEST_LINK` points long on screen.
const STRAND_LINKS: f64 = 16.0;
const SHORTEST_LINK: f64 = 12.0;
/// About how far the tip of a new strand sags, as a share of its length.
const STRAND_SAG: f64 = 0.015;

/// The length of the links of a new rope.
pub fn link_length(preset: &Preset) -> f64 {
    Some(preset.physics.spring_equilibrium).filter(|&length| length >= 1.0).unwrap_or(20.0)
}

/// Gives a rope the keys with which it holds the shape of its path, where the shared tuning would not.
pub fn hold_shape(rope: &mut Rope, shared: &Physics) {
    let physics = shared.with(&rope.physics);
    rope.rest = Rest::Drawn;
    if Param::find("shape_hz").is_ok_and(|param| !param.solvers.contains(&physics.solver)) {
        rope.physics.solver = Some(Solver::Implicit);
    }
    // Whatever sways at ω sags by about g/ω².
    let sag = STRAND_SAG * length_of(&rope.path).max(1.0);
    let hz = (((physics.gravity * physics.gravity_scale).abs() / sag).sqrt() / TAU).clamp(2.0, 30.0);
    if physics.shape_hz < 0.5 * hz {
        rope.physics.shape_hz = Some(rounded(hz, 2));
    }
}

/// It has a node on each point of its path, so that each has a handle.
fn strand(path: Vec<Vec2>, nodes: usize, shared: &Physics) -> Rope {
    let points = Rope { nodes: Some(nodes), ..Rope::along(path) }.start_positions();
    let mut rope = Rope::along(points.into_iter().map(|point| snap(point, f64::MAX)));
    hold_shape(&mut rope, shared);
    rope
}

/// Moves each point at which a stroke dips into a wall or an obstacle to the nearest surface. The stroke may still start
/// or end in one, as a rope that is fixed in a beam does.
fn keep_out_of_level(path: &mut [Vec2], Preset { physics, scene, .. }: &Preset) {
    let solids = scene.solids().filter(|_| physics.collide != Collide::Off);
    let level = Level::new(scene.walls, 1.0, solids, Area::around(path.iter().copied()).grown(physics.radius));
    let is_clear = |point: &Vec2| level.clearance(*point).distance >= 0.0;
    let Some((first, last)) = path.iter().position(is_clear).zip(path.iter().rposition(is_clear)) else { return };
    for point in path[..last].iter_mut().skip(first + 1) {
        let clearance = level.clearance(*point);
        if clearance.distance < physics.radius {
            *point = snap(*point + clearance.normal * (physics.radius - clearance.distance), f64::MAX);
        }
    }
}

/// Ties each end to any free anchor, loose weight or body that it lies on. A head that finds none gets a new anchor.
///
/// Gives the bodies that it is tied to, and the edit that adds it.
pub fn new_rope(
    mut path: Vec<Vec2>,
    is_strand: bool,
    zoom: f64,
    cx: &Cx,
) -> (Vec<Item>, impl FnOnce(&mut Scene) + use<>) {
    let (preset, ids) = (cx.document.preset(), cx.document.content().ids());
    let (scene, figure, reach) = (&preset.scene, Figure::of(cx.session.lead().world()), REACH / zoom);
    let mut ends = Vec::new();
    for point in [0, path.len() - 1] {
        let end = &mut path[point];
        let anchor = figure.anchor_at(*end, reach).and_then(|id| index_of(&ids.anchors, id));
        let weight = figure.weight_at(*end, reach / 2.0).and_then(|id| index_of(&ids.weights, id));
        let body = figure.body_at(*end, reach / 2.0).map(|(id, _)| id);
        let body = body.and_then(|id| index_of(&ids.bodies, id).zip(figure.body(ItemId::Body(id))));
        let is_free = |item| ends.iter().all(|&(taken, _)| taken != Some(item));
        let mut own = Vec2::ZERO;
        let item = if let Some(i) = anchor.filter(|&i| scene.anchors[i].holds.is_none() && is_free(Item::Anchor(i))) {
            *end = scene.anchors[i].start();
            Some(Item::Anchor(i))
        } else if let Some(i) = weight.filter(|&i| scene.weights[i].holds.is_none() && is_free(Item::Weight(i))) {
            Some(Item::Weight(i))
        } else if let Some((index, body)) = body {
            own = point_to_attach(body, *end, zoom);
            *end = snap(body.world_from_own(own), f64::MAX);
            Some(Item::Body(index))
        } else {
            None
        };
        ends.push((item, own));
    }
    let on_sprite = ends[0].0.is_none().then(|| root_on_sprite(&mut path, cx)).flatten().unwrap_or_default();
    keep_out_of_level(&mut path, preset);
    let length = length_of(&path);
    let fewest = if is_strand { (length * zoom / SHORTEST_LINK).clamp(2.0, STRAND_LINKS) } else { 1.0 };
    let (rope, links) = (scene.ropes.len(), (length / link_length(preset)).clamp(fewest, MOST_NODES).round() as usize);
    let new = match is_strand {
        true => strand(path, links + 1, &preset.physics),
        false => Rope { nodes: Some(links + 1), ..Rope::along(path) },
    };
    let bodies = ends.iter().filter_map(|end| end.0).filter(|item| matches!(item, Item::Body(_))).collect();
    let add = move |scene: &mut Scene| {
        for ((item, at), node) in ends.into_iter().zip([0, links]) {
            let holds = Some(NodeRef::new(rope, node));
            match item {
                Some(Item::Anchor(index)) => scene.anchors[index].holds = holds,
                Some(Item::Weight(index)) => (scene.weights[index].holds, scene.weights[index].at) = (holds, None),
                Some(Item::Body(body)) => {
                    scene.attachments.push(Attachment::new(End::Node { rope, node }, End::Body { body, at }));
                }
                _ if node == 0 => {
                    scene.anchors.push(Anchor { holds, on_sprite: on_sprite.clone(), ..Anchor::free(new.path[0]) })
                }
                _ => {}
            }
        }
        if let Some(root) = scene.anchors.iter_mut().find(|anchor| anchor.holds == Some(NodeRef::new(rope, 0))) {
            // The rope starts as it was drawn, however the anchor was turned for an earlier one.
            (root.clamps, root.angle, root.mirrored) = (is_strand, 0.0, false);
        }
        scene.ropes.push(new);
    };
    (bodies, add)
}
