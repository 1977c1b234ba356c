//! Puts a rope through a slide's eye, and takes it out again.

use super::bend::Fold;
use super::rigging::{Eye, Strand};
use super::rope::Rope;
use crate::math::Vec2;
use crate::scene::AttachmentId;

/// A point that is this share of a link from an eye is in it.
const IN_THE_EYE: f64 = 1e-3;

impl Rope {
    /// The index of the eye that belongs to one end of an attachment.
    pub fn find_eye(&self, attachment: AttachmentId, end: usize) -> Option<usize> {
        self.state.path.eyes.iter().position(|eye| (eye.attachment, eye.end) == (attachment, end))
    }

    /// The points before and after an eye on its link.
    fn beside_eye(&self, place: usize) -> [Vec2; 2] {
        let (eyes, link) = (&self.state.path.eyes, self.state.path.eyes[place].link);
        [(place.wrapping_sub(1), link), (place + 1, link + 1)].map(|(other, node)| {
            eyes.get(other).filter(|eye| eye.link == link).map_or(self.nodes[node].at, |eye| eye.at)
        })
    }

    /// How far along the rope an eye is, from 0 to 1.
    pub fn along_of(&self, place: usize) -> f64 {
        let (eyes, link) = (&self.state.path.eyes, self.state.path.eyes[place].link);
        let passed = (0..=place).rev().take_while(|&other| eyes[other].link == link);
        let behind: f64 = passed.map(|other| self.beside_eye(other)[0].distance(eyes[other].at)).sum();
        let share = if behind > 0.0 { (behind / self.length_of(link)).min(1.0) } else { 0.0 };
        self.along_at(link as f64 + share)
    }

    /// Adds an eye at a share of the length, without moving the rope. It must have a link. Returns the eye's place.
    pub fn thread(&mut self, attachment: AttachmentId, end: usize, along: f64) -> usize {
        let place = self.place_along(along);
        let mut link = (place as usize).min(self.links.len() - 1);
        if !self.is_linked(link) && place == link as f64 && self.is_linked(link.wrapping_sub(1)) {
            link -= 1;
        }
        self.state.path.bends.retain(|bend| bend.link != link);
        let mut left = (place - link as f64) * self.length_of(link);
        let (mut index, mut from) = (self.state.path.eyes.partition_point(|eye| eye.link < link), self.nodes[link].at);
        for eye in self.state.path.eyes_of(link) {
            if left <= from.distance(eye.at) {
                break;
            }
            (left, from, index) = (left - from.distance(eye.at), eye.at, index + 1);
        }
        let next = self.state.path.eyes.get(index).filter(|eye| eye.link == link);
        let ahead = (next.map_or(self.nodes[link + 1].at, |eye| eye.at) - from).direction();
        let ahead =
            ahead.or((self.nodes[link + 1].at - self.nodes[link].at).direction()).unwrap_or(Vec2::new(0.0, 1.0));
        let (at, strands) =
            (from + ahead * left, [-ahead, ahead].map(|direction| Strand { direction, ..Strand::default() }));
        let eye = Eye { attachment, end, link, at, velocity: Vec2::ZERO, step_start: at, strands, friction_used: 0.0 };
        self.state.path.eyes.insert(index, eye);
        self.aim_strands(link);
        index
    }

    /// Points a link's strands where they now lie, and opens any that was closed.
    pub fn aim_strands(&mut self, link: usize) {
        let eyes = &self.state.path.eyes;
        let places = eyes.partition_point(|eye| eye.link < link)..eyes.partition_point(|eye| eye.link <= link);
        for place in places.clone() {
            let (beside, at) = (self.beside_eye(place), self.state.path.eyes[place].at);
            for (side, beyond) in [link.wrapping_sub(1), link + 2].into_iter().enumerate() {
                // A node that is in the eye will leave it toward the next.
                let is_in_eye = at.distance(beside[side]) <= IN_THE_EYE * self.rest();
                let next = self.nodes.get(beyond).filter(|_| is_in_eye).map_or(beside[side], |node| node.at);
                let strand = &mut self.state.path.eyes[place].strands[side];
                (strand.direction, strand.closed) = ((next - at).direction().unwrap_or(strand.direction), false);
                strand.length = at.distance(beside[side]);
            }
            if place > places.start {
                self.state.path.eyes[place].strands[0].direction =
                    -self.state.path.eyes[place - 1].strands[1].direction;
            }
        }
    }

    /// Moves a new eye toward a point, for as far as its link has length to spare. So a rope whose path turns a
    /// corner between two nodes starts with its eye on that corner.
    pub fn take_up_slack(&mut self, place: usize, toward: Vec2) {
        let (Eye { link, at, .. }, [before, after]) = (self.state.path.eyes[place], self.beside_eye(place));
        let neighbours = [link.wrapping_sub(1), link + 1].into_iter().filter(|&other| self.is_linked(other));
        let usual = neighbours.map(|other| self.length_of(other)).fold(self.rest_of(link), f64::max);
        let through = |point: Vec2| before.distance(point) + point.distance(after);
        let max = through(at) + (usual - self.length_of(link)).max(0.0);
        let (mut fits, mut too_far) = (0.0, 1.0);
        for _ in 0..54 {
            let share = 0.5 * (fits + too_far);
            *(if through(at.lerp(toward, share)) <= max { &mut fits } else { &mut too_far }) = share;
        }
        let eye = &mut self.state.path.eyes[place];
        (eye.at, eye.step_start) = (at.lerp(toward, fits), at.lerp(toward, fits));
        self.aim_strands(link);
    }

    /// Removes an eye. The length that its link loses becomes a fold, which opens out gently.
    pub fn unthread(&mut self, place: usize) {
        let link = self.state.path.eyes[place].link;
        let length = self.length_of(link);
        self.state.path.eyes.remove(place);
        self.aim_strands(link);
        let shortfall = length - self.length_of(link);
        if self.is_linked(link) && shortfall > 0.0 {
            self.state.path.folds.push(Fold { link, shortfall });
        }
    }
}
