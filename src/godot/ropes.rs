//! The engine's calls on ropes.

use ::godot::prelude::*;

use super::claims::{are_near, claim, is_near, is_same};
use super::engine::{NONE, RopelabEngine, reported};
use super::tuning;
use super::vectors::{vec2, vector};
use crate::math::Vec2;
use crate::params::Param;
use crate::scene::{NodeId, Rest, Rope, RopeId};
use crate::sim::{Climate, LinkState, NodeState, RopeView};

fn entry<T: FromGodot + Default>(dictionary: &VarDictionary, key: &str) -> T {
    dictionary.get(key).map(|value| value.to()).unwrap_or_default()
}

impl RopelabEngine {
    pub(super) fn view(&self, rope: u32) -> Option<RopeView<'_>> {
        reported(self.world.rope(RopeId::new(rope)))
    }

    /// A node that is counted from the head, or from the end if it is below 0.
    pub(super) fn node_id(&self, rope: u32, node: i64) -> Option<NodeId> {
        let count = self.view(rope)?.node_count() as i64;
        let found = (-count..count).contains(&node).then(|| RopeId::new(rope).node(node.rem_euclid(count) as usize));
        reported(found.ok_or_else(|| format!("a rope of {count} nodes has no node {node}")))
    }

    fn node(&self, rope: u32, node: i64) -> Option<NodeState> {
        self.view(rope)?.node(self.node_id(rope, node)?.node)
    }

    fn link(&self, rope: u32, link: i64) -> Option<LinkState> {
        self.view(rope)?.link(usize::try_from(link).ok()?)
    }

    /// For a rope that has jumped, with all that is attached to it, and must not be seen to travel.
    fn show_at_once(&mut self, rope: u32) {
        self.world.ropes_joined_to(RopeId::new(rope)).into_iter().for_each(|rope| self.frames.forget(rope));
    }

    /// Claims the preset's rope at a place in its list, if the node starts as that does.
    fn claim_listed(&mut self, place: usize, wanted: &Rope, holds: &[(usize, Vec2)]) -> Option<RopeId> {
        let &(ref listed, id) = self.listing.rope(place)?;
        let built = self.world.rope(id).ok()?;
        let is_alike = (listed.nodes, &listed.breaks, listed.rest) == (wanted.nodes, &wanted.breaks, wanted.rest)
            && are_near(&listed.path, &wanted.path)
            && is_near(listed.velocity, wanted.velocity)
            && holds.iter().all(|&(node, at)| {
                (node == 0 && listed.driver.is_some()) || built.node(node).is_some_and(|it| is_near(it.position, at))
            });
        is_alike.then(|| self.unclaimed.ropes.take(&id)).flatten()
    }

    /// Whether the preset has a rope at this place, and no node stands for it.
    fn is_vacant(&self, place: usize) -> bool {
        let is_free = |id| self.unclaimed.ropes.contains(&id) || self.world.rope(id).is_err();
        self.listing.rope(place).is_some_and(|&(_, id)| is_free(id))
    }
}

#[godot_api(secondary)]
impl RopelabEngine {
    /// Adds a rope with a node's material. The layout has its global `path`, and in `holds` a point for each node
    /// that is held. It may have `node_count`, `velocity`, `breaks`, `is_drawn`, and its `place` in the preset.
    #[func]
    fn add_rope(&mut self, node: Gd<Object>, layout: VarDictionary) -> i64 {
        let Some(physics) = reported(tuning::read(&node, *self.world.physics(), Param::is_material)) else {
            return NONE;
        };
        let count = |key: &str| layout.get(key).and_then(|number| usize::try_from(number.to::<i64>()).ok());
        let path: PackedVector2Array = entry(&layout, "path");
        let mut rope = Rope {
            nodes: count("node_count").filter(|&count| count > 0),
            velocity: vec2(entry(&layout, "velocity")),
            rest: if entry(&layout, "is_drawn") { Rest::Drawn } else { Rest::Straight },
            physics: physics.material(),
            ..Rope::along(path.as_slice().iter().map(|&point| self.local(point)))
        };
        let breaks: PackedInt32Array = entry(&layout, "breaks");
        let breaks = breaks.as_slice().iter().filter_map(|&link| usize::try_from(link).ok());
        rope.breaks = breaks.filter(|link| link + 1 < rope.node_count()).collect();
        let holds: VarDictionary = entry(&layout, "holds");
        let holds: Vec<_> =
            holds.iter_shared().map(|(node, at)| (node.to::<u32>() as usize, self.local(at.to()))).collect();
        let place = count("place").filter(|&place| self.is_vacant(place));
        self.are_passes_stale |= place.is_some();
        if let Some(claimed) = place.and_then(|place| self.claim_listed(place, &rope, &holds)) {
            self.retune(claimed.get(), node);
            return claimed.get().into();
        }
        let Some(id) = reported(self.world.add_held_rope(&rope, &holds)) else { return NONE };
        place.and_then(|place| reported(self.listing.replace(place, id, &mut self.world)));
        id.get().into()
    }

    /// Claims a rope of a saved game, and says whether it is there.
    #[func]
    fn claim_rope(&mut self, rope: u32) -> bool {
        claim(&mut self.unclaimed.ropes, |id| id.get() == rope).is_some()
    }

    /// Adds a rope that moves as one in another engine does.
    #[func]
    fn add_copy_of(&mut self, other: Gd<Self>, rope: u32) -> i64 {
        let other = other.bind();
        let copy = self.world.add_copy_of(&other.world, RopeId::new(rope), other.origin - self.origin);
        reported(copy).map_or(NONE, |id| id.get().into())
    }

    #[func]
    fn remove_rope(&mut self, rope: u32) {
        self.frames.forget(RopeId::new(rope));
        reported(self.world.remove_rope(RopeId::new(rope)));
    }

    /// Takes the material keys from a rope's node.
    #[func]
    fn retune(&mut self, rope: u32, node: Gd<Object>) {
        let Some(&old) = self.view(rope).map(|rope| rope.physics()) else { return };
        if let Some(new) = reported(tuning::read(&node, old, Param::is_material)).filter(|new| *new != old) {
            reported(self.world.set_material(RopeId::new(rope), &new.material()));
        }
    }

    /// Gives a rope its own values of these keys. One that differs from the world's only by rounding takes its bits.
    #[func]
    fn set_air(&mut self, rope: u32, gravity: f64, wind: f64, gust: f64, gust_seconds: f64, gust_size: f64) {
        let shared = Climate::of(self.world.physics());
        let kept = |new: f64, old: f64| if is_same(new, old) { old } else { new };
        let air = Climate {
            gravity: kept(gravity, shared.gravity),
            wind: kept(wind, shared.wind),
            gust: kept(gust, shared.gust),
            gust_seconds: kept(gust_seconds, shared.gust_seconds),
            gust_size: kept(gust_size, shared.gust_size),
        };
        self.has_new_air |= air != shared;
        reported(self.world.set_climate(RopeId::new(rope), air));
    }

    #[func]
    fn set_rest_length(&mut self, rope: u32, length: f64) {
        reported(self.world.set_rest_length(RopeId::new(rope), length));
    }

    #[func]
    fn reel(&mut self, rope: u32, speed: f64) {
        reported(self.world.reel(RopeId::new(rope), speed));
    }

    #[func]
    fn cut(&mut self, rope: u32, link: i64) {
        if self.is_intact(rope, link) && reported(self.world.cut(RopeId::new(rope), link as usize)).is_some() {
            let middle = (self.get_node_position(rope, link) + self.get_node_position(rope, link + 1)) / 2.0;
            self.cuts.push((RopeId::new(rope), link as usize));
            self.events.push(varray!["torn", rope, link, middle].to_variant());
        }
    }

    #[func]
    fn apply_impulse(&mut self, rope: u32, along: f64, impulse: Vector2) {
        reported(self.world.apply_impulse(RopeId::new(rope), along, vec2(impulse)));
    }

    #[func]
    fn teleport(&mut self, rope: u32, offset: Vector2) {
        reported(self.world.teleport_rope(RopeId::new(rope), vec2(offset)));
        self.show_at_once(rope);
    }

    #[func]
    fn settle_rope(&mut self, rope: u32) {
        self.catch_up();
        reported(self.world.settle_rope(RopeId::new(rope)));
        self.show_at_once(rope);
    }

    #[func]
    fn is_asleep(&self, rope: u32) -> bool {
        self.view(rope).is_some_and(|rope| rope.is_asleep())
    }

    #[func]
    fn set_load(&mut self, rope: u32, number: u32, along: f64, mass: f64) {
        reported(self.world.set_numbered_load(RopeId::new(rope), number, along, mass));
    }

    #[func]
    fn drives_head(&self, rope: u32) -> bool {
        self.world.drives_head(RopeId::new(rope))
    }

    #[func]
    fn get_node_count(&self, rope: u32) -> i64 {
        self.view(rope).map_or(0, |rope| rope.node_count() as i64)
    }

    #[func]
    fn get_node_position(&self, rope: u32, node: i64) -> Vector2 {
        self.node(rope, node).map_or(Vector2::ZERO, |node| self.global(node.position))
    }

    #[func]
    fn get_node_velocity(&self, rope: u32, node: i64) -> Vector2 {
        self.node(rope, node).map_or(Vector2::ZERO, |node| vector(node.velocity))
    }

    /// A link below 0 counts from the end.
    #[func]
    fn get_tension(&self, rope: u32, link: i64) -> f64 {
        let link = if link < 0 { link + self.get_node_count(rope) - 1 } else { link };
        self.link(rope, link).map_or(0.0, |link| link.tension)
    }

    #[func]
    fn is_intact(&self, rope: u32, link: i64) -> bool {
        self.link(rope, link).is_some_and(|link| link.intact)
    }

    #[func]
    fn get_rest_length(&self, rope: u32) -> f64 {
        self.view(rope).map_or(0.0, |rope| rope.links().map(|link| link.rest_length).sum())
    }

    #[func]
    fn get_bounds(&self, rope: u32, seconds: f64) -> Rect2 {
        self.view(rope).map(|rope| self.bounds(rope, seconds)).unwrap_or_default()
    }
}
