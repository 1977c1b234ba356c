//! A copy of an island's state, so that stages which were committed can be taken back.

use crate::sim::dynamics::{Attachment, Link, Member, Node, Objects, SolverState};

#[derive(Debug, Default)]
pub struct Checkpoint {
    /// Numbered within the island.
    pub nodes: Vec<Node>,
    /// Numbered as the nodes are, so the last of each object is unused.
    pub links: Vec<Link>,
    /// One for each member, and any spare ones that a larger island left.
    states: Vec<SolverState>,
    /// Each with its place in their list.
    attachments: Vec<(usize, Attachment)>,
}

impl Checkpoint {
    pub fn save(&mut self, objects: &Objects, members: &[Member]) {
        self.nodes.clear();
        self.links.clear();
        self.attachments.clear();
        self.states.resize_with(self.states.len().max(members.len()), SolverState::default);
        for (member, state) in members.iter().zip(&mut self.states) {
            let object = objects.get(member.object);
            self.nodes.extend_from_slice(object.nodes());
            self.links.extend_from_slice(object.links());
            self.links.push(Link::default());
            state.copy_outcome(object.state());
            let places = object.state().inputs.attached.iter().map(|attached| attached.attachment);
            self.attachments.extend(places.map(|place| (place, objects.attachments[place])));
        }
    }

    pub fn restore(&self, objects: &mut Objects, members: &[Member]) {
        self.attachments.iter().for_each(|&(place, attachment)| objects.attachments[place] = attachment);
        for (member, state) in members.iter().zip(&self.states) {
            let object = objects.get_mut(member.object);
            object.nodes.copy_from_slice(&self.nodes[member.nodes()]);
            object.links.copy_from_slice(&self.links[member.links()]);
            object.state.copy_outcome(state);
        }
    }
}
