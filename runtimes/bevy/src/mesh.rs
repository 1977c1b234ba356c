//! A rope's strip as a mesh, in its entity's frame.

use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_math::{DAffine2, Vec2};
use bevy_mesh::{Indices, Mesh, Mesh2d, PrimitiveTopology};
use bevy_transform::helper::TransformHelper;
use ropelab::{RopeView, Strip, StripStyle};

use crate::components::RopeStyle;
use crate::frames::{FLIP, game_from_drawn};
use crate::simulation::Simulations;

/// The mesh that the plug-in made for an entity, and what it shows.
#[derive(Component)]
pub struct Drawn {
    mesh: Handle<Mesh>,
    triangles: Triangles,
}

#[derive(Clone, Default, PartialEq)]
pub struct Triangles {
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    indices: Vec<u32>,
}

impl Triangles {
    fn refill<'a>(
        &mut self,
        ropes: impl Iterator<Item = RopeView<'a>>,
        (style, strip): (&StripStyle, &mut Strip),
        entity_from_world: DAffine2,
    ) {
        self.positions.clear();
        self.uvs.clear();
        self.indices.clear();
        for rope in ropes {
            rope.strip(style, strip);
            let first = self.positions.len() as u32;
            let local = strip.positions.iter().map(|&point| entity_from_world.transform_point2(point.into()));
            self.positions.extend(local.map(|point| point.as_vec2().extend(0.0).to_array()));
            self.uvs.extend(strip.uvs.iter().map(|&uv| Vec2::from(uv).to_array()));
            // Flipping y has turned each triangle over, and reversing its corners turns it back.
            self.indices.extend(strip.indices.iter().rev().map(|corner| first + corner));
        }
        // One triangle with no area stands for nothing, so that the renderer never gets an empty buffer.
        if self.indices.is_empty() {
            *self = Self { positions: vec![[0.0; 3]], uvs: vec![[0.0; 2]], indices: vec![0; 3] };
        }
    }

    fn to_mesh(&self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions.clone())
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs.clone())
            .with_inserted_indices(Indices::U32(self.indices.clone()))
    }
}

/// A mesh is touched only if it changes, so a rope at rest is not sent to the GPU again. An app with no meshes, such as
/// a server, draws nothing.
pub fn draw(
    mut commands: Commands,
    simulations: Res<Simulations>,
    meshes: Option<ResMut<Assets<Mesh>>>,
    transforms: TransformHelper,
    entities: Query<(Entity, &RopeStyle, Option<&mut Drawn>)>,
    mut scratch: Local<(Strip, Triangles)>,
) {
    let Some(mut meshes) = meshes else { return };
    let (strip, triangles) = &mut *scratch;
    for (entity, RopeStyle(style), drawn) in entities {
        let Some(simulation) = simulations.of(entity) else {
            if drawn.is_some() {
                commands.entity(entity).try_remove::<(Mesh2d, Drawn)>();
            }
            continue;
        };
        let Some(frame) = game_from_drawn(&transforms, entity) else { continue };
        let entity_from_world = FLIP * frame.inverse() * simulation.game_from_world;
        triangles.refill(simulation.ropes_of(entity), (style, strip), entity_from_world);
        match drawn {
            Some(drawn) if drawn.triangles == *triangles => {}
            Some(mut drawn) => {
                meshes.insert(&drawn.mesh, triangles.to_mesh()).ok();
                std::mem::swap(&mut drawn.triangles, triangles);
            }
            None => {
                let mesh = meshes.add(triangles.to_mesh());
                commands
                    .entity(entity)
                    .try_insert((Mesh2d(mesh.clone()), Drawn { mesh, triangles: triangles.clone() }));
            }
        }
    }
}
