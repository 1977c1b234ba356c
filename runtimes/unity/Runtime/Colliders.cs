// Reads Unity's 2D colliders as the shapes that its own physics uses, so every kind of collider works alike.

#nullable enable

using System.Collections.Generic;
using UnityEngine;

namespace Ropelab
{
    public partial struct Vec2
    {
        public static implicit operator Vec2(Vector2 vector) => new Vec2(vector.x, vector.y);

        public static explicit operator Vector2(Vec2 vector) => new Vector2((float)vector.X, (float)vector.Y);
    }

    /// <summary>Makes the colliders near a rope into obstacles in its world.</summary>
    sealed class Colliders
    {
        readonly Level<Collider2D> level;
        readonly List<Collider2D> found = new List<Collider2D>();

        public Colliders(World world)
        {
            level = new Level<Collider2D>(
                world, Shapes, (collider, why) => Debug.LogWarning($"A rope ignores a shape: {why}", collider));
        }

        /// <summary>Call it before each step. It leaves out triggers, and the colliders of the two bodies.</summary>
        public void Follow(
            PhysicsScene2D scene, Area near, LayerMask solid, LayerMask soft,
            Rigidbody2D? hanging, Rigidbody2D? carrier)
        {
            int layers = solid.value | soft.value;
            var filter = new ContactFilter2D { useLayerMask = true, layerMask = layers, useTriggers = false };
            int count = layers == 0 ? 0 : scene.OverlapArea((Vector2)near.Min, (Vector2)near.Max, filter, found);
            for (int i = 0; i < count; i++)
            {
                var body = found[i].attachedRigidbody;
                if (body != null && (body == hanging || body == carrier)) continue;
                // Shapes are in the frame of their body, or of the world if they have none.
                var pose = body != null ? new Pose(body.position, body.rotation) : default;
                bool isSoft = (soft.value & 1 << found[i].gameObject.layer) != 0;
                level.See(found[i], found[i].GetShapeHash(), pose, isSoft, near);
            }
            level.ForgetUnseen();
        }

        static IEnumerable<Shape> Shapes(Collider2D collider)
        {
            var group = new PhysicsShapeGroup2D();
            var vertices = new List<Vector2>();
            for (int i = 0, count = collider.GetShapes(group); i < count; i++)
            {
                var shape = group.GetShape(i);
                var kind = shape.shapeType switch
                {
                    PhysicsShapeType2D.Circle => ShapeKind.Circle,
                    PhysicsShapeType2D.Capsule => ShapeKind.Capsule,
                    PhysicsShapeType2D.Polygon => ShapeKind.Polygon,
                    _ => ShapeKind.Line,
                };
                group.GetShapeVertices(i, vertices);
                yield return new Shape(kind, shape.radius, vertices.ConvertAll(vertex => (Vec2)vertex));
            }
        }
    }
}
