//! The Knot tool: dragging one thing onto another attaches them.

use super::build::keeping_rigs;
use super::pointer::WorldPointer;
use super::scenery::Brush;
use super::snapping::{point_to_attach, snap};
use crate::document::{Item, ItemId, end_by_index, index_of};
use crate::gui::figure::{Figure, Joint, JointKind, describe};
use crate::gui::request::{Cx, Request};
use crate::gui::view::{Join, Sheet};
use crate::math::Vec2;
use crate::scene::{Attachment, End, NodeRef};

/// How near a rope or a body the pointer must be, in points.
const REACH: f64 = 8.0;
/// A press that moves by no more than this many points is a click.
const CLICK: f64 = 4.0;

/// Something under the pointer that can be attached.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Target {
    /// It names a rope or a body by the number of its id. On a rope, this is the nearest node.
    end: End,
    /// On a rope, the slide that would start under the pointer.
    slide: Option<End>,
    /// The free anchor or the loose weight that is here, which takes a node by holding it.
    holder: Option<ItemId>,
}

/// What is at a point, the likeliest first. The last is always the fixed point there.
fn targets(figure: &Figure, pointer @ WorldPointer { at, zoom, .. }: WorldPointer) -> Vec<Target> {
    let (plain, reach) = (|end| Target { end, slide: None, holder: None }, REACH / zoom);
    let mut hits: Vec<_> = figure.ropes_at(at, reach).collect();
    hits.sort_by(|a, b| a.separation.total_cmp(&b.separation));
    let ropes = hits.into_iter().map(|hit| {
        let (rope, along) = (hit.id.rope.get() as usize, (hit.exactly_along * 1e4).round() / 1e4);
        Target { slide: Some(End::Slide { rope, along }), ..plain(End::Node { rope, node: hit.id.node }) }
    });
    let bodies = figure.bodies.iter().zip(&figure.ids.bodies).rev().filter(|(it, _)| it.0.distance_to(at) <= reach);
    let bodies =
        bodies.map(|((body, _), id)| plain(End::Body { body: id.get() as usize, at: point_to_attach(body, at, zoom) }));
    let anchor = figure.anchor_at(at, 1.5 * reach).and_then(|id| Some((id, index_of(&figure.ids.anchors, id)?)));
    let fixed = match anchor.map(|(id, index)| (id, figure.anchors[index])) {
        Some((id, (at, holds))) => {
            Target { holder: (!holds).then_some(ItemId::Anchor(id)), ..plain(End::World { at }) }
        }
        None => Target {
            holder: figure.weight_at(at, 0.0).map(ItemId::Weight),
            ..plain(End::World { at: pointer.snapped(at) })
        },
    };
    ropes.chain(bodies).chain([fixed]).collect()
}

/// Where an end now is.
fn position(figure: &Figure, end: End) -> Option<Vec2> {
    match end_by_index(end, &figure.ids)? {
        End::World { at } => Some(at),
        End::Node { rope, node } => figure.node(NodeRef::new(rope, node)),
        End::Body { body, at } => Some(figure.bodies[body].0.world_from_own(at)),
        End::Slide { rope, along } => {
            let points = &figure.ropes[rope].points;
            let place = along * (points.len() - 1) as f64;
            Some(points[place as usize].lerp(points[place.ceil() as usize], place.fract()))
        }
    }
}

/// Whether two ends are one node, or are on one body.
fn is_same_thing(a: End, b: End) -> bool {
    a == b || matches!((a, b), (End::Body { body, .. }, End::Body { body: other, .. }) if body == other)
}

/// A drag of the Knot tool, with the two things that letting go would attach.
pub struct Tying {
    join: Join,
    pressed_at: Vec2,
    is_click: bool,
    from: Target,
    to: Target,
}

impl Tying {
    pub fn press(join: Join, pointer: WorldPointer, figure: &Figure) -> Self {
        let from = targets(figure, pointer)[0];
        let mut tying = Self { join, pressed_at: pointer.at, is_click: true, from, to: from };
        tying.drag(pointer, figure);
        tying
    }

    /// A click takes the two things that lie there, of which the second may be the world.
    pub fn drag(&mut self, pointer @ WorldPointer { at, zoom, .. }: WorldPointer, figure: &Figure) {
        self.is_click &= at.distance(self.pressed_at) * zoom <= CLICK;
        let mut found = targets(figure, pointer);
        if !self.is_click && found.len() > 1 {
            found.pop();
        }
        let is_other = |to: &&Target| match self.is_click {
            true => Item::under(to.end) != Item::under(self.from.end),
            false => !is_same_thing(to.end, self.from.end),
        };
        self.to = *found.iter().find(is_other).unwrap_or(&found[0]);
    }

    /// The two ends, as the world names them.
    fn ends(&self, figure: &Figure) -> [End; 2] {
        let Self { join, from, to, .. } = *self;
        let a = from.slide.filter(|_| join != Join::Tied);
        let b = to.slide.filter(|_| join == Join::BothSliding || (join == Join::Sliding && a.is_none()));
        let (a, b) = (a.unwrap_or(from.end), b.unwrap_or(to.end));
        // What is pinned with a click stays exactly where it is.
        match position(figure, a).filter(|_| self.is_click && to.holder.is_none()) {
            Some(at) if matches!(b, End::World { .. }) => [a, End::World { at: snap(at, f64::MAX) }],
            _ => [a, b],
        }
    }

    pub fn finish(self, figure: &Figure, cx: &mut Cx) {
        let content = cx.document.content();
        let [Some(a), Some(b)] = self.ends(figure).map(|end| end_by_index(end, content.ids())) else { return };
        let holder = self.from.holder.or(self.to.holder).and_then(|id| content.find(id));
        let node = [a, b].into_iter().find_map(|end| match end {
            End::Node { rope, node } => Some(NodeRef::new(rope, node)),
            _ => None,
        });
        let rigs: Vec<_> = [a, b].into_iter().filter_map(Item::under).collect();
        let then = match (holder, node) {
            (Some(item @ Item::Anchor(index)), Some(_)) => {
                keeping_rigs(cx, format!("Tie on {item}"), rigs, move |scene| scene.anchors[index].holds = node);
                Request::SelectAdded(item)
            }
            (Some(item @ Item::Weight(index)), Some(_)) => {
                keeping_rigs(cx, format!("Tie on {item}"), rigs, move |scene| {
                    (scene.weights[index].holds, scene.weights[index].at) = (node, None);
                });
                Request::SelectAdded(item)
            }
            (Some(Item::Weight(_)), None) => {
                Request::Refuse("A weight can only be tied to a rope. Use a round body in its place.".to_owned())
            }
            _ if rigs.is_empty() => Request::Refuse("Start or end the drag on a rope or a body.".to_owned()),
            _ if is_same_thing(a, b) => Request::Refuse(format!("Cannot attach {} to itself.", describe(a))),
            _ => {
                let label = format!("Add {:?}", JointKind::of(a, b));
                keeping_rigs(cx, label, rigs, move |scene| scene.attachments.push(Attachment::new(a, b)));
                Request::SelectNewestAttachment
            }
        };
        cx.ask(then);
        cx.view.sheet = Sheet::Scene;
    }

    /// Shows the attachment that letting go would make, and says what it is.
    pub fn paint(&self, brush: &Brush, figure: &Figure, pointer: Vec2) {
        let ends = self.ends(figure);
        let [Some(from), Some(to)] = ends.map(|end| position(figure, end)) else { return };
        let [Some(a), Some(b)] = ends.map(|end| end_by_index(end, &figure.ids)) else { return };
        if is_same_thing(a, b) || Item::under(a).or(Item::under(b)).is_none() {
            return brush.dashed([from, pointer], brush.palette.weak);
        }
        brush.joint(&Joint::between(ends, [from, to]), false, brush.palette.accent);
        let name = |target: Target, end| match target.holder.and_then(|id| id.find(&figure.ids)) {
            Some(holder) => holder.to_string().to_lowercase(),
            None => describe(end),
        };
        brush.tip(pointer, format!("{:?}: {} to {}", JointKind::of(a, b), name(self.from, a), name(self.to, b)));
    }
}

/// Marks what a press would take hold of.
pub fn preview(brush: &Brush, figure: &Figure, join: Join, pointer: Vec2) {
    let pointer = WorldPointer { at: pointer, zoom: brush.projection.zoom, time: 0.0, shift: false, grid: None };
    let target = targets(figure, pointer)[0];
    let end = target.slide.filter(|_| join != Join::Tied).unwrap_or(target.end);
    if let Some(at) = position(figure, end).filter(|_| Item::under(end).is_some()) {
        brush.ring(at, 7.0, brush.palette.accent);
    }
}
