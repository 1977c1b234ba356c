// Strands, the triangles that ropes are drawn as, and air and water.

// As in Data.cs.
#pragma warning disable CS8600, CS8601, CS8603, CS8604, CS8625

using System;
using static Ropelab.NativeMethods;

namespace Ropelab
{
    public partial struct StripStyle
    {
        /// <summary>With no tile length, one copy of the texture covers the whole rope.</summary>
        public StripStyle(double widthScale = 1, double tileLength = 0, int smoothing = 1, bool wholePixels = false)
        {
            WidthScale = widthScale; TileLength = tileLength; Smoothing = smoothing; whole_pixels = Flag(wholePixels);
        }
    }

    public partial struct Fluid
    {
        public Fluid(double density, double drag, Vec2 flow = default(Vec2))
        {
            Density = density; Drag = drag; Flow = flow;
        }
    }

    /// <summary>Triangles that cover a rope. Keep one, and refill it with <see cref="Rope.GetStrip"/>.</summary>
    public sealed class Strip
    {
        readonly Scratch<Vertex> vertices = new Scratch<Vertex>();
        readonly Scratch<int> indices = new Scratch<int>();
        int vertexCount, indexCount;

        public ArraySegment<Vertex> Vertices => vertices.First(vertexCount);

        /// <summary>Three places in <see cref="Vertices"/> for each triangle, winding from +x toward +y.</summary>
        public ArraySegment<int> Indices => indices.First(indexCount);

        internal void Fill(WorldHandle world, int rope, StripStyle style)
        {
            Vertex[] corners = vertices.RoomFor((UIntPtr)vertexCount);
            int[] places = indices.RoomFor((UIntPtr)indexCount);
            // A call that is refused for another reason than room leaves the counts as they were.
            UIntPtr cornersNeeded = UIntPtr.Zero, placesNeeded = UIntPtr.Zero;
            var status = ropelab_rope_strip(
                world, rope, style, corners, (UIntPtr)corners.Length, out cornersNeeded,
                places, (UIntPtr)places.Length, out placesNeeded);
            vertexCount = (int)cornersNeeded;
            indexCount = (int)placesNeeded;
            if (vertexCount > corners.Length || indexCount > places.Length) Fill(world, rope, style);
            else Check(status);
        }
    }

    public partial struct Rope
    {
        /// <summary>The anchor that holds node 0. It throws if there is none.</summary>
        public Anchor Root
        {
            get { Check(ropelab_rope_root(world.Handle, Id, out var anchor)); return world.GetAnchor(anchor); }
        }

        /// <summary>Refills a strip with triangles that follow its path and its thickness.</summary>
        public void GetStrip(Strip strip, StripStyle style = default(StripStyle))
        {
            if (strip == null) throw new ArgumentNullException(nameof(strip));
            strip.Fill(world.Handle, Id, style);
        }

        /// <summary>Where to draw a bone or a sprite, a share of the way from node 0.</summary>
        public Pose PoseAt(double along)
        {
            Check(ropelab_rope_pose(world.Handle, Id, along, out var pose));
            return pose;
        }

        /// <summary>Half its thickness, a share of the way from node 0.</summary>
        public double RadiusAt(double along)
        {
            Check(ropelab_rope_radius(world.Handle, Id, along, out var radius));
            return radius;
        }

        /// <summary>Brings it to rest at once.</summary>
        public void Settle() => Check(ropelab_rope_settle(world.Handle, Id));

        /// <summary>Sets one material key for this rope alone, such as "shape_hz" to "3".</summary>
        public void Set(string key, string value) => Check(ropelab_rope_set(world.Handle, Id, Utf8(key), Utf8(value)));

        /// <summary>Gives it the tuning of a preset's text, or the world's own with null.</summary>
        public void SetMaterial(string material) => Check(ropelab_rope_set_material(world.Handle, Id, Utf8(material)));

        /// <summary>
        /// Varies a key such as "radius" along it. Each point's X is a share of the way from node 0, and its Y is a
        /// factor on the key. With no points the key is even again.
        /// </summary>
        public void SetCurve(string key, params Vec2[] points) =>
            Check(ropelab_rope_set_curve(world.Handle, Id, Utf8(key), points, (UIntPtr)(points?.Length ?? 0)));
    }

    /// <summary>Water or moving air, which lifts and drags what is inside it.</summary>
    public struct Zone
    {
        readonly World world;

        internal Zone(World world, int id) { this.world = world; Id = id; }

        public int Id { get; }

        /// <summary>Gives it another pose and fluid. It keeps its shape.</summary>
        public void Set(Pose pose, Fluid fluid) => Check(ropelab_zone_set(world.Handle, Id, pose, fluid));

        public void Remove() => Check(ropelab_zone_remove(world.Handle, Id));
    }

    public sealed partial class World
    {
        /// <summary>
        /// Adds a rope of a preset's text, with its tuning, rest shape, weights and <see cref="Rope.Root"/>. Its node 0
        /// goes to the pose. It is flipped in x if it is mirrored, and then turned.
        /// </summary>
        public Rope AddPresetRope(string preset, Pose root, bool mirrored = false, int index = 0)
        {
            Check(ropelab_rope_add_preset(Handle, Utf8(preset), index, root, Flag(mirrored), out var id));
            return GetRope(id);
        }

        /// <summary>Brings everything to rest at once. No time passes.</summary>
        public void Settle() => Check(ropelab_settle(Handle));

        /// <summary>The wind with its gusts at a point, now.</summary>
        public Vec2 WindAt(Vec2 point)
        {
            Check(ropelab_wind_at(Handle, point, out var wind));
            return wind;
        }

        public Zone GetZone(int id) => new Zone(this, id);

        /// <summary>Every zone, oldest first.</summary>
        public Zone[] GetZones() => GetAll(ropelab_zones, GetZone);

        public Zone AddRectZone(Pose centre, Vec2 size, Fluid fluid)
        {
            Check(ropelab_zone_add_rect(Handle, centre, size, fluid, out var id));
            return GetZone(id);
        }

        public Zone AddCircleZone(Pose centre, double radius, Fluid fluid)
        {
            Check(ropelab_zone_add_circle(Handle, centre, radius, fluid, out var id));
            return GetZone(id);
        }

        /// <summary>Adds a zone whose corners are given about <paramref name="pose"/>.</summary>
        public Zone AddPolygonZone(Pose pose, Vec2[] corners, Fluid fluid)
        {
            Check(ropelab_zone_add_polygon(Handle, pose, corners, (UIntPtr)(corners?.Length ?? 0), fluid, out var id));
            return GetZone(id);
        }
    }
}
