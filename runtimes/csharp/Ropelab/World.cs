// A world of ropelab's engine. A refused call throws RopelabException and changes nothing.

// This is C# 7, which cannot mark what may be null. A project that turns on nullable references would warn of that.
#pragma warning disable CS8600, CS8601, CS8603, CS8604, CS8625

using System;
using System.Collections.Generic;
using static Ropelab.NativeMethods;

namespace Ropelab
{
    /// <summary>Everything about a world at one moment.</summary>
    public sealed class Snapshot : IDisposable
    {
        internal readonly SnapshotHandle Handle;

        internal Snapshot(SnapshotHandle handle) { Handle = handle; }

        public void Dispose() => Handle.Dispose();
    }

    /// <summary>Ropes and what they meet, stepped at a fixed rate. Use one from one thread at a time.</summary>
    public sealed partial class World : IDisposable
    {
        internal readonly WorldHandle Handle;
        internal readonly Scratch<Vec2> Points = new Scratch<Vec2>();
        internal readonly Scratch<Link> Links = new Scratch<Link>();
        internal readonly Scratch<Piece> Pieces = new Scratch<Piece>();
        readonly Scratch<Tear> tears = new Scratch<Tear>();

        /// <summary>Starts a world from the text of a preset.</summary>
        public World(string preset, WorldOptions options = WorldOptions.None)
        {
            Library.Require();
            Check(ropelab_world_new(Utf8(preset), (int)options, out Handle));
        }

        World(WorldHandle handle) { Handle = handle; }

        /// <summary>Makes a world from what <see cref="Save"/> gave. It goes on exactly as that one would.</summary>
        public static World Load(byte[] bytes)
        {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            Library.Require();
            Check(ropelab_load(bytes, (UIntPtr)bytes.Length, out var handle));
            return new World(handle);
        }

        /// <summary>Its whole state as bytes, for a saved game or a network.</summary>
        public byte[] Save()
        {
            Check(ropelab_save(Handle, null, UIntPtr.Zero, out var count));
            var bytes = new byte[(int)count];
            Check(ropelab_save(Handle, bytes, count, out count));
            return bytes;
        }

        public Clock Clock { get { Check(ropelab_clock(Handle, out var clock)); return clock; } }

        /// <summary>A digest of every position, velocity and tear: the hash of <c>ropelab run</c>.</summary>
        public ulong Hash { get { Check(ropelab_hash(Handle, out var hash)); return hash; } }

        public void Dispose() => Handle.Dispose();

        /// <summary>Takes one fixed step.</summary>
        public void Step() => Check(ropelab_step(Handle));

        /// <summary>Takes as many steps as fit into a frame's time, and keeps the remainder.</summary>
        public void Advance(double seconds) => Check(ropelab_advance(Handle, seconds));

        /// <summary>
        /// For a game that calls <see cref="Step"/> itself: draws things a share of the way from the state before
        /// the latest step (0) to the latest state (1).
        /// </summary>
        public void SetBlend(double blend) => Check(ropelab_set_blend(Handle, blend));

        /// <summary>Fills a list with the links that parted in the latest step or advance.</summary>
        public void GetTears(ICollection<Tear> list)
        {
            Check(ropelab_tears(Handle, null, UIntPtr.Zero, out var count));
            Check(ropelab_tears(Handle, tears.RoomFor(count), count, out count));
            tears.CopyTo(list, count);
        }

        /// <summary>Takes another preset's tuning without stopping the motion.</summary>
        public void Retune(string preset) => Check(ropelab_retune(Handle, Utf8(preset)));

        /// <summary>Sets one physics key, such as "gravity" to "500".</summary>
        public void Set(string key, string value) => Check(ropelab_set(Handle, Utf8(key), Utf8(value)));

        /// <summary>Gives gravity a part along x.</summary>
        public void SetSideGravity(double acceleration) => Check(ropelab_set_side_gravity(Handle, acceleration));

        /// <summary>
        /// Puts the pointer at a point, takes hold of the nearest weight, body or rope within reach, and says whether
        /// there was one. The pointer pulls with a limited force, which an anchor does not.
        /// </summary>
        public bool Grab(Vec2 at, double reach)
        {
            Check(ropelab_grab(Handle, at, reach, out var holds));
            return holds != 0;
        }

        /// <summary>Says where the pointer is at the end of the next step or advance.</summary>
        public void MovePointer(Vec2 to) => Check(ropelab_move_pointer(Handle, to));

        /// <summary>Lets go of what the pointer holds, which keeps the velocity that it has.</summary>
        public void LetGo() => Check(ropelab_let_go(Handle));

        /// <summary>Replaces the walls. Null means no wall.</summary>
        public void SetWalls(double? left = null, double? right = null, double? floor = null, double? ceiling = null)
        {
            const double None = double.PositiveInfinity;
            Check(ropelab_set_walls(Handle, left ?? None, right ?? None, floor ?? None, ceiling ?? None));
        }

        /// <summary>Starts the live link to a preset file. See <see cref="Poll"/>.</summary>
        public void Watch(string path) => Check(ropelab_watch(Handle, Utf8(path)));

        /// <summary>
        /// Retunes the world if the watched file has changed, and says whether it did. A broken file
        /// does not throw: it gives its error once, and the old values stay in force.
        /// </summary>
        public bool Poll(out string error)
        {
            var status = ropelab_poll(Handle, out var retuned);
            error = status == Status.Preset ? LastError() : null;
            if (error == null) Check(status);
            return error == null && retuned != 0;
        }

        public Snapshot TakeSnapshot()
        {
            Check(ropelab_snapshot_new(Handle, out var snapshot));
            return new Snapshot(snapshot);
        }

        public void Restore(Snapshot snapshot)
        {
            if (snapshot == null) throw new ArgumentNullException(nameof(snapshot));
            Check(ropelab_restore(Handle, snapshot.Handle));
        }

        /// <summary>What a preset lists is numbered by its place, from 0.</summary>
        public Rope GetRope(int id) => new Rope(this, id);

        public Anchor GetAnchor(int id) => new Anchor(this, id);

        public Weight GetWeight(int id) => new Weight(this, id);

        public Obstacle GetObstacle(int id) => new Obstacle(this, id);

        /// <summary>Every rope, oldest first.</summary>
        public Rope[] GetRopes() => GetAll(ropelab_ropes, GetRope);

        public Anchor[] GetAnchors() => GetAll(ropelab_anchors, GetAnchor);

        public Weight[] GetWeights() => GetAll(ropelab_weights, GetWeight);

        public Obstacle[] GetObstacles() => GetAll(ropelab_obstacles, GetObstacle);

        delegate Status Lister(WorldHandle world, int[] ids, UIntPtr capacity, out UIntPtr count);

        T[] GetAll<T>(Lister list, Converter<int, T> getOne)
        {
            Check(list(Handle, null, UIntPtr.Zero, out var count));
            var ids = new int[(int)count];
            Check(list(Handle, ids, count, out count));
            return Array.ConvertAll(ids, getOne);
        }

        /// <summary>Adds a rope of a length, with the world's tuning or that of the preset given as text.</summary>
        public Rope AddRope(Vec2 from, Vec2 to, double length, string material = null)
        {
            Check(ropelab_rope_add(Handle, from, to, length, Utf8(material), out var id));
            return GetRope(id);
        }

        /// <summary>Adds a rope that is longer than the distance by a share of it.</summary>
        public Rope AddSlackRope(Vec2 from, Vec2 to, double slack, string material = null)
        {
            Check(ropelab_rope_add_slack(Handle, from, to, slack, Utf8(material), out var id));
            return GetRope(id);
        }

        /// <summary>Adds a weight that falls, bounces and rests on ropes.</summary>
        public Weight AddLooseWeight(double mass, double radius, Vec2 at)
        {
            Check(ropelab_weight_add_loose(Handle, mass, radius, at, out var id));
            return GetWeight(id);
        }

        public Obstacle AddCircle(Vec2 at, double radius)
        {
            Check(ropelab_obstacle_add_circle(Handle, at, radius, out var id));
            return GetObstacle(id);
        }

        public Obstacle AddRect(Vec2 centre, Vec2 size, double degrees = 0)
        {
            Check(ropelab_obstacle_add_rect(Handle, centre, size, degrees, out var id));
            return GetObstacle(id);
        }

        /// <summary>Adds an obstacle whose corners are given about <paramref name="at"/>.</summary>
        public Obstacle AddPolygon(Vec2 at, params Vec2[] corners)
        {
            Check(ropelab_obstacle_add_polygon(Handle, at, corners, (UIntPtr)(corners?.Length ?? 0), out var id));
            return GetObstacle(id);
        }

        /// <summary>Adds an open line, solid from both sides, with points about <paramref name="at"/>.</summary>
        public Obstacle AddPolyline(Vec2 at, params Vec2[] points)
        {
            Check(ropelab_obstacle_add_polyline(Handle, at, points, (UIntPtr)(points?.Length ?? 0), out var id));
            return GetObstacle(id);
        }

        /// <summary>Adds a bar along x with round ends, whose centres are <paramref name="length"/> apart.</summary>
        public Obstacle AddCapsule(Vec2 centre, double radius, double length, double degrees = 0)
        {
            Check(ropelab_obstacle_add_capsule(Handle, centre, radius, length, degrees, out var id));
            return GetObstacle(id);
        }

        /// <summary>Cuts every link that crosses a line, and returns how many.</summary>
        public int CutAcross(Vec2 from, Vec2 to)
        {
            Check(ropelab_cut_across(Handle, from, to, out var count));
            return (int)count;
        }

        /// <summary>The nearest place on any rope, or null if there is no rope.</summary>
        public Place? Nearest(Vec2 point)
        {
            Check(ropelab_ropes(Handle, null, UIntPtr.Zero, out var ropes));
            if (ropes == UIntPtr.Zero) return null;
            Check(ropelab_nearest(Handle, point, out var place));
            return place;
        }
    }
}
