//! ropelab, through the calls that a game makes.

use ropelab::{Accuracy, Anchor, NodeRef, Physics, Preset, Rope, RopeId, RopeView, Weight, World};

use super::{Engine, Scene, Tuning, energy_of};

pub const PIXELS: f64 = 100.0;
/// A link's stiffness times its length, in N.
pub const AXIAL_STIFFNESS: f64 = 1e6;

struct Ours(World, Scene);

pub fn tuning(accuracy: Accuracy) -> Tuning {
    let build = Box::new(move |scene: &Scene, substeps| build(scene, substeps, accuracy));
    Tuning { engine: "ropelab", note: format!("{accuracy:?}"), build }
}

fn build(scene: &Scene, substeps: u32, accuracy: Accuracy) -> Box<dyn Engine> {
    let mut physics = Physics::default();
    physics.node_mass = scene.link_mass();
    physics.air_friction = 0.0;
    physics.spring_equilibrium = scene.link_length() * PIXELS;
    physics.stiffness = AXIAL_STIFFNESS / scene.link_length();
    (physics.substeps, physics.accuracy) = (substeps, accuracy);
    let mut parts = ropelab::Scene::default();
    for rope in 0..scene.ropes {
        parts.ropes.push(Rope::between((0.0, 0.0), (scene.length * PIXELS, 0.0), scene.links + 1));
        parts.anchors.push(Anchor::holding((0.0, 0.0), NodeRef::new(rope, 0)));
        parts
            .weights
            .extend((scene.load > 0.0).then(|| Weight::holding(scene.load, 20.0, NodeRef::new(rope, scene.links))));
    }
    Box::new(Ours(World::new(&Preset::new(physics, parts)).expect("the scene is valid"), *scene))
}

impl Ours {
    fn first(&self) -> RopeView<'_> {
        self.0.rope(RopeId::new(0)).expect("every scene has a rope")
    }
}

impl Engine for Ours {
    fn step(&mut self) {
        self.0.step().expect("Implicit never diverges");
    }

    fn line(&self) -> Vec<[f64; 2]> {
        self.first().nodes().map(|node| (node.position / PIXELS).into()).collect()
    }

    fn energy(&self) -> f64 {
        let nodes = self.first().nodes().enumerate();
        nodes
            .map(|(i, node)| energy_of(self.1.node_mass(i), node.position.y / PIXELS, (node.velocity / PIXELS).into()))
            .sum()
    }
}
