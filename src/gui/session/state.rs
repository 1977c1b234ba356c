//! A run at one moment. A keyframe is a copy of it.

use std::sync::Arc;

use crate::analysis::Recorder;
use crate::scene::{NodeRef, Preset, Scene, SceneIds};
use crate::sim::{NodeId, SimError, World};

/// What a world is built from: a preset without its take, and the ids of its scene's items.
pub struct Setup {
    pub preset: Preset,
    pub ids: SceneIds,
}

impl Setup {
    pub fn new(preset: &Preset, ids: &SceneIds) -> Arc<Self> {
        let scene =
            Scene { view: None, backdrop: None, level: None, grid: None, recording: None, ..preset.scene.clone() };
        let preset = Preset { look: preset.look.clone(), ..Preset::new(preset.physics, scene) };
        Arc::new(Self { preset, ids: ids.clone() })
    }

    pub fn has_scene(&self, preset: &Preset, ids: &SceneIds) -> bool {
        self.preset.scene.runs_like(&preset.scene) && self.ids == *ids
    }

    /// The node that the plots and the metrics follow.
    pub fn watched(&self) -> Option<NodeId> {
        self.ids.node(self.preset.scene.watched()?)
    }
}

/// Everything that decides what a run does next.
#[derive(Clone)]
pub struct State {
    pub world: World,
    /// What the world was built from, or last edited to.
    pub setup: Arc<Setup>,
    /// The index in the script of the next action.
    pub next_action: usize,
    /// How many edits it has been through.
    pub edits: usize,
}

impl State {
    pub fn new(setup: Arc<Setup>) -> Result<Self, SimError> {
        let mut world = World::with_ids(&setup.preset, &setup.ids)?;
        world.measure_energy_flow();
        Ok(Self { world, setup, next_action: 0, edits: 0 })
    }

    /// A measure of the memory that a copy takes, in nodes and obstacles.
    pub fn size(&self) -> usize {
        let Scene { obstacles, bodies, attachments, .. } = &self.setup.preset.scene;
        let nodes: usize = self.world.ropes().map(|rope| rope.node_count()).sum();
        nodes + obstacles.len() + 8 * bodies.len() + attachments.len()
    }

    /// A recorder of metrics that starts at this moment.
    pub fn start_recorder(&self) -> Recorder {
        // A recorder looks the rope up in the world, so it takes the id's number.
        let watched = self.setup.watched().map(|node| NodeRef::new(node.rope.get() as usize, node.node));
        Recorder::new(&self.world, watched)
    }

    pub fn apply_edit(&mut self, new: &Arc<Setup>) -> Result<(), SimError> {
        self.world.apply_edit((&self.setup.preset, &self.setup.ids), (&new.preset, &new.ids))?;
        self.setup = Arc::clone(new);
        self.edits += 1;
        Ok(())
    }
}
