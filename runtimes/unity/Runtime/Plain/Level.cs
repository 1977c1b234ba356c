// Keeps a world's obstacles in step with a game's colliders. Nothing here needs Unity.

#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Ropelab
{
    enum ShapeKind { Circle, Capsule, Polygon, Line }

    /// <summary>One convex part or open line of a collider, in the frame of the body that carries it.</summary>
    sealed class Shape
    {
        readonly ShapeKind kind;
        readonly double radius;
        /// <summary>About <see cref="Centre"/>.</summary>
        readonly Vec2[] points;

        /// <summary>A circle has one point, and a capsule has the centres of its ends.</summary>
        public Shape(ShapeKind kind, double radius, IReadOnlyList<Vec2> points)
        {
            (this.kind, this.radius) = (kind, radius);
            Centre = new Vec2(points.Average(point => point.X), points.Average(point => point.Y));
            this.points = points.Select(point => point - Centre).ToArray();
            Reach = radius + this.points.Max(point => point.Length);
        }

        public Vec2 Centre { get; }

        /// <summary>The radius of a circle about its centre that holds it.</summary>
        public double Reach { get; }

        /// <summary>Adds it, and gives the angle that the new obstacle has in the engine.</summary>
        public (Obstacle, double) AddTo(World world, Vec2 at, double degrees)
        {
            var turned = Array.ConvertAll(points, point => point.Turned(degrees));
            // A capsule that is no longer than it is wide has both ends on one point.
            if (kind == ShapeKind.Circle || Reach == radius) return (world.AddCircle(at, radius), 0);
            if (kind == ShapeKind.Polygon) return (world.AddPolygon(at, turned), 0);
            if (kind == ShapeKind.Line) return (world.AddPolyline(at, turned), 0);
            double angle = turned[1].Degrees;
            return (world.AddCapsule(at, radius, 2 * turned[1].Length, angle), angle);
        }
    }

    /// <summary>
    /// In each step, <see cref="See"/> every collider near the rope, and then <see cref="ForgetUnseen"/>.
    /// Only the shapes near the rope become obstacles, so a large tile map is cheap.
    /// </summary>
    sealed class Level<TCollider> where TCollider : notnull
    {
        sealed class Part
        {
            public readonly Shape Shape;
            public Obstacle? Obstacle;
            public double Degrees;
            public bool WasRefused;

            public Part(Shape shape) { Shape = shape; }

            public void Remove()
            {
                Obstacle?.Remove();
                Obstacle = null;
            }
        }

        sealed class Entry
        {
            public List<Part> Parts = new List<Part>();
            public uint ShapeHash;
            public Pose Pose;
            public bool IsSeen, IsSoft;
        }

        readonly World world;
        readonly Func<TCollider, IEnumerable<Shape>> readShapes;
        readonly Action<TCollider, string> reportRefusal;
        readonly Dictionary<TCollider, Entry> entries = new Dictionary<TCollider, Entry>();
        /// <summary>The keys of <see cref="entries"/>, oldest first.</summary>
        readonly List<TCollider> colliders = new List<TCollider>();

        public Level(
            World world, Func<TCollider, IEnumerable<Shape>> readShapes, Action<TCollider, string> reportRefusal)
        {
            (this.world, this.readShapes, this.reportRefusal) = (world, readShapes, reportRefusal);
        }

        /// <summary>The shapes are read again whenever <paramref name="shapeHash"/> changes.</summary>
        public void See(TCollider collider, uint shapeHash, Pose pose, bool isSoft, Area near)
        {
            if (!entries.TryGetValue(collider, out var entry))
            {
                entries[collider] = entry = new Entry();
                colliders.Add(collider);
            }
            if (entry.Parts.Count == 0 || entry.ShapeHash != shapeHash || entry.IsSoft != isSoft)
            {
                entry.Parts.ForEach(part => part.Remove());
                entry.Parts = readShapes(collider).Select(shape => new Part(shape)).ToList();
            }
            // The short way round, since a game may wrap its angles.
            double turn = Math.IEEERemainder(pose.Angle - entry.Pose.Angle, 360);
            bool hasMoved = turn != 0 || (pose.At - entry.Pose.At).Length > 0;
            (entry.ShapeHash, entry.Pose, entry.IsSoft, entry.IsSeen) = (shapeHash, pose, isSoft, true);
            foreach (var part in entry.Parts)
            {
                var at = pose.At + part.Shape.Centre.Turned(pose.Angle);
                if (!near.Meets(at, part.Shape.Reach)) part.Remove();
                else if (part.Obstacle == null) Add(collider, part, new Pose(at, pose.Angle), isSoft);
                else if (hasMoved) part.Obstacle.Value.Move(at, part.Degrees += turn);
            }
        }

        public void ForgetUnseen()
        {
            for (int i = colliders.Count - 1; i >= 0; i--)
            {
                var entry = entries[colliders[i]];
                if (!entry.IsSeen)
                {
                    entry.Parts.ForEach(part => part.Remove());
                    entries.Remove(colliders[i]);
                    colliders.RemoveAt(i);
                }
                entry.IsSeen = false;
            }
        }

        void Add(TCollider collider, Part part, Pose pose, bool isSoft)
        {
            if (part.WasRefused) return;
            try
            {
                (part.Obstacle, part.Degrees) = part.Shape.AddTo(world, pose.At, pose.Angle);
                if (isSoft) part.Obstacle.Value.SetSoft(true);
            }
            catch (RopelabException error) when (error.Status == Status.Range)
            {
                part.WasRefused = true;
                reportRefusal(collider, error.Message);
            }
        }
    }
}
