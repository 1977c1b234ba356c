//! Joins and splits the head link of a rope that spools.

use super::bend::{Bend, length_through};
use super::node::{Link, Node};
use super::rope::Rope;
use crate::math::{Vec2, lay};

impl Rope {
    /// The tension at which the rope's winch slips, if it does.
    pub fn slipping_force(&self) -> Option<f64> {
        let newtons = self.physics.reel_force.filter(|_| self.spools() && self.rest() > 0.0 && self.is_linked(0))?;
        Some(newtons * self.physics.pixels_per_metre)
    }

    /// How much more rope can come off the spool, in px.
    pub fn room_to_pay_out(&self) -> f64 {
        let length = (self.link_span() + self.state.path.slipped) * self.rest();
        self.physics.max_length.map_or(f64::INFINITY, |max| (max - length).max(0.0))
    }

    /// How much more can go on to it.
    pub fn room_to_take_in(&self) -> f64 {
        self.physics.min_length.map_or(f64::INFINITY, |min| (self.link_span() * self.rest() - min).max(0.0))
    }

    /// Makes the rope that has slipped off the winch a part of the head link, and says whether there was any.
    pub fn take_up_slip(&mut self) -> bool {
        let slipped = std::mem::take(&mut self.state.path.slipped);
        (self.spool.share_before, self.spool.share) = (self.spool.share_before + slipped, self.spool.share + slipped);
        slipped > 0.0
    }

    /// Takes node 1 away, and makes one link, with these bends, of the two beside it. A kink there goes on to the
    /// spool with it, so the stretch stays as it was.
    pub fn join_head_links(&mut self, mut bends: Vec<Bend>) {
        let (mut to_last_eye, mut from) = (0.0, self.nodes[0].at);
        for eye in self.state.path.eyes.iter().take_while(|eye| eye.link <= 1) {
            (to_last_eye, from) = (to_last_eye + from.distance(eye.at), eye.at);
            bends.clear();
        }
        let joined = to_last_eye + length_through(from, self.nodes[2].at, &bends);
        let kink = self.length_of(0) + self.length_of(1) - joined;
        let (first, second) = (self.links.remove(0), self.links[0]);
        let shares = [self.spool.share, 1.0];
        self.links[0] = Link {
            stretch: first.stretch + second.stretch,
            stretch_before: first.stretch_before + second.stretch_before,
            tension: (first.tension * shares[0] + second.tension) / (shares[0] + shares[1]),
            ..second
        };
        self.nodes.remove(1);
        self.spool.share = (shares[0] + shares[1] - kink / self.rest()).max(shares[0].min(1.0));
        self.spool.overwound += shares[0] + shares[1] - self.spool.share;
        // Where the rope was doubled back, even the short link that is left is longer than the gap.
        let lacking = (shares[0] + shares[1] - self.spool.share) * self.rest() - kink;
        self.links[0].stretch += lacking;
        self.links[0].stretch_before += lacking;
        self.state.path.bends.retain(|bend| bend.link > 1);
        self.state.path.bends.iter_mut().for_each(|bend| bend.link -= 1);
        self.state.path.bends.splice(..0, bends);
        self.state.path.folds.iter_mut().for_each(|fold| fold.link = fold.link.saturating_sub(1));
        self.state.path.eyes.iter_mut().for_each(|eye| eye.link = eye.link.saturating_sub(1));
        self.aim_strands(0);
    }

    /// Makes a whole link of the far end of the head link. It fails while the new node would be on a bend's arc.
    pub fn split_head_link(&mut self) -> bool {
        let kept = 1.0 - 1.0 / self.spool.share;
        let (mut distance, mut from, mut eyes_kept) = (kept * self.length_of(0), self.nodes[0].at, 0);
        let mut before_an_eye = None;
        for eye in self.state.path.eyes_of(0) {
            if distance < from.distance(eye.at) {
                let direction = (eye.at - from) / from.distance(eye.at);
                before_an_eye = Some((from + direction * distance, direction, 0));
                break;
            }
            (distance, from, eyes_kept) = (distance - from.distance(eye.at), eye.at, eyes_kept + 1);
        }
        let Some((at, direction, bends_kept)) = before_an_eye.or_else(|| self.on_a_run_of_head_link(from, distance))
        else {
            return false;
        };
        // Along the rope the new node moves as node 1 does. Across it, it moves as that place on the link did.
        let ([leaving, arriving], head, next) = (self.directions_of(0), self.nodes[0], self.nodes[1]);
        let motion = |of: fn(&Node) -> Vec2| {
            let (a, b) = (of(&head), of(&next));
            let across = (a - leaving * a.dot(leaving)).lerp(b - arriving * b.dot(arriving), kept);
            across + direction * (b.dot(arriving) - across.dot(direction))
        };
        let node = Node {
            before: at - motion(|node| node.at - node.before),
            velocity_before: motion(|node| node.velocity_before),
            ..Node::new(at, motion(|node| node.velocity))
        };
        self.nodes.insert(1, node);
        let whole = self.links[0];
        let part =
            |share: f64| Link { stretch: whole.stretch * share, stretch_before: whole.stretch_before * share, ..whole };
        self.links.splice(..1, [part(kept), part(1.0 - kept)]);
        self.spool.share -= 1.0;

        let on_head_link = self.state.path.bends_of(0).len();
        self.state.path.bends[bends_kept..].iter_mut().for_each(|bend| bend.link += 1);
        lay(head.at, at, &mut self.state.path.bends[..bends_kept], |bend| &mut bend.turn);
        lay(at, next.at, &mut self.state.path.bends[bends_kept..on_head_link], |bend| &mut bend.turn);
        self.state.path.folds.iter_mut().for_each(|fold| fold.link += 1);
        self.state.path.eyes[eyes_kept..].iter_mut().for_each(|eye| eye.link += 1);
        (0..2).for_each(|link| self.aim_strands(link));
        true
    }

    /// The point a distance on from the head or the head link's last eye, the direction there, and the bends before
    /// it. `None` on an arc.
    fn on_a_run_of_head_link(&self, mut from: Vec2, mut distance: f64) -> Option<(Vec2, Vec2, usize)> {
        let bends = self.state.path.bends_of(0);
        for (passed, Bend { turn, .. }) in bends.iter().enumerate() {
            let run = from.distance(turn.entry());
            if distance < run {
                return Some((from + turn.incoming.0 * distance, turn.incoming.0, passed));
            }
            (distance, from) = (distance - run - turn.arc_length(), turn.exit());
            if distance <= 0.0 {
                return None;
            }
        }
        let direction = self.directions_of(0)[1];
        Some((from + direction * distance, direction, bends.len()))
    }
}
