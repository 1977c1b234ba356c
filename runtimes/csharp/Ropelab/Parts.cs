// The things in a world. Each is only an id: once the thing is removed, calls on it throw.

// As in Data.cs.
#pragma warning disable CS8625

using System;
using System.Collections.Generic;
using static Ropelab.NativeMethods;

namespace Ropelab
{
    /// <summary>A row of nodes joined by links.</summary>
    public partial struct Rope
    {
        // Made once, so that a frame makes no garbage.
        static readonly RopeLister<Vec2> ListPoints = ropelab_rope_points, ListPath = ropelab_rope_path;
        static readonly RopeLister<Piece> ListPieces = ropelab_rope_pieces;
        static readonly RopeLister<Link> ListLinks = ropelab_rope_links;

        readonly World world;

        internal Rope(World world, int id) { this.world = world; Id = id; }

        public int Id { get; }

        public int NodeCount
        {
            get { Check(ropelab_rope_points(world.Handle, Id, null, UIntPtr.Zero, out var count)); return (int)count; }
        }

        /// <summary>Fills a list with where to draw each node, smoothly at any frame rate.</summary>
        public void GetPoints(ICollection<Vec2> list) => world.Points.Read(ListPoints, world.Handle, Id, list);

        /// <summary>
        /// Fills a list with the whole line to draw: the nodes, and the bends of links round corners and pegs.
        /// It runs across a torn link: see <see cref="GetPieces"/>.
        /// </summary>
        public void GetPath(ICollection<Vec2> list) => world.Points.Read(ListPath, world.Handle, Id, list);

        /// <summary>Fills a list with the stretches of <see cref="GetPath"/> that are not torn.</summary>
        public void GetPieces(ICollection<Piece> list) => world.Pieces.Read(ListPieces, world.Handle, Id, list);

        public void GetLinks(ICollection<Link> list) => world.Links.Read(ListLinks, world.Handle, Id, list);

        /// <summary>Adds an anchor that holds a node.</summary>
        public Anchor AddAnchor(int node, Vec2 at)
        {
            Check(ropelab_anchor_add(world.Handle, at, Id, node, out var id));
            return new Anchor(world, id);
        }

        /// <summary>Hangs a weight on a node.</summary>
        public Weight AddWeight(int node, double mass, double radius)
        {
            Check(ropelab_weight_add(world.Handle, mass, radius, Id, node, out var id));
            return new Weight(world, id);
        }

        /// <summary>Lets it out at a speed, or takes it in below 0, until the speed is set to 0.</summary>
        public void Reel(double speed) => Check(ropelab_rope_reel(world.Handle, Id, speed));

        /// <summary>Moves it with its weights and anchors, keeping its shape and speed.</summary>
        public void Teleport(Vec2 offset) => Check(ropelab_rope_teleport(world.Handle, Id, offset));

        /// <summary>Strikes it, a share of the way from node 0, with an impulse in kg px/s.</summary>
        public void ApplyImpulse(double along, Vec2 impulse) =>
            Check(ropelab_rope_apply_impulse(world.Handle, Id, along, impulse));

        /// <summary>Puts a steady force in newtons on a node, in place of its last, until it is set to 0.</summary>
        public void SetForce(int node, Vec2 force) => Check(ropelab_rope_set_force(world.Handle, Id, node, force));

        /// <summary>Rests a mass on it, in place of its last load. A mass of 0 takes it off.</summary>
        public void SetLoad(double along, double mass) => Check(ropelab_rope_set_load(world.Handle, Id, along, mass));

        /// <summary>As <see cref="SetLoad"/>, but replaces only the load that the game gave this number.</summary>
        public void SetNumberedLoad(int number, double along, double mass) =>
            Check(ropelab_rope_set_numbered_load(world.Handle, Id, number, along, mass));

        /// <summary>How many nodes a spool has added after node 0, or taken away if it is below 0.</summary>
        public int NodesPaidOut
        {
            get { Check(ropelab_rope_nodes_paid_out(world.Handle, Id, out var nodes)); return nodes; }
        }

        /// <summary>An attachment's end, on a node.</summary>
        public Endpoint EndAt(int node) => new Endpoint(EndKind.Node, Id, node, 0, default(Vec2));

        /// <summary>An attachment's end that runs along it, starting a share of the way from node 0.</summary>
        public Endpoint SlideAt(double along) => new Endpoint(EndKind.Slide, Id, 0, along, default(Vec2));

        public void Cut(int link) => Check(ropelab_rope_cut(world.Handle, Id, link));

        public void Remove() => Check(ropelab_rope_remove(world.Handle, Id));
    }

    /// <summary>A point that fixes a node.</summary>
    public struct Anchor
    {
        readonly World world;

        internal Anchor(World world, int id) { this.world = world; Id = id; }

        public int Id { get; }

        public Vec2 Force { get { Check(ropelab_anchor_force(world.Handle, Id, out var force)); return force; } }

        public AnchorState State { get { Check(ropelab_anchor_state(world.Handle, Id, out var state)); return state; } }

        /// <summary>Says where it is at the end of the next step or advance.</summary>
        public void Move(Vec2 to) => Check(ropelab_anchor_move(world.Handle, Id, to));

        /// <summary>Flips in x and then turns the rest shape of the rope whose root it is.</summary>
        public void Turn(double degrees, bool mirrored = false) =>
            Check(ropelab_anchor_turn(world.Handle, Id, degrees, Flag(mirrored)));

        /// <summary>Says whether it holds its rope's direction as well as its end.</summary>
        public void Clamp(bool clamps) => Check(ropelab_anchor_clamp(world.Handle, Id, Flag(clamps)));

        public void Remove() => Check(ropelab_anchor_remove(world.Handle, Id));
    }

    /// <summary>A heavy ball, on a rope or loose.</summary>
    public struct Weight
    {
        readonly World world;

        internal Weight(World world, int id) { this.world = world; Id = id; }

        public int Id { get; }

        /// <summary>Where to draw it.</summary>
        public Vec2 Point { get { Check(ropelab_weight_point(world.Handle, Id, out var point)); return point; } }

        /// <summary>The impulse in kg px/s that the rope gave the body in the latest step or advance.</summary>
        public Vec2 BodyImpulse
        {
            get { Check(ropelab_weight_body_impulse(world.Handle, Id, out var impulse)); return impulse; }
        }

        /// <summary>
        /// Makes it stand for the game's own body. In each physics step of the game: call this, call
        /// <see cref="World.Advance"/> with that step's length, and then apply <see cref="BodyImpulse"/>.
        /// </summary>
        public void SetBody(double mass, Vec2 position, Vec2 velocity) =>
            Check(ropelab_weight_set_body(world.Handle, Id, mass, position, velocity));

        /// <summary>Puts a steady force in newtons on it, in place of its last, until it is set to 0.</summary>
        public void SetForce(Vec2 force) => Check(ropelab_weight_set_force(world.Handle, Id, force));

        public void Remove() => Check(ropelab_weight_remove(world.Handle, Id));
    }

    /// <summary>A solid shape that pushes ropes and is not pushed back.</summary>
    public struct Obstacle
    {
        readonly World world;

        internal Obstacle(World world, int id) { this.world = world; Id = id; }

        public int Id { get; }

        public Vec2 Force { get { Check(ropelab_obstacle_force(world.Handle, Id, out var force)); return force; } }

        /// <summary>Where to draw it, so that it meets the ropes and weights as they are drawn.</summary>
        public Pose Pose { get { Check(ropelab_obstacle_pose(world.Handle, Id, out var pose)); return pose; } }

        /// <summary>Sweeps it to a position and an angle during the next step or advance.</summary>
        public void Move(Vec2 to, double degrees) => Check(ropelab_obstacle_move(world.Handle, Id, to, degrees));

        /// <summary>A soft obstacle brushes ropes aside and lets them slip past, as a character does grass.</summary>
        public void SetSoft(bool soft) => Check(ropelab_obstacle_set_soft(world.Handle, Id, Flag(soft)));

        public void Remove() => Check(ropelab_obstacle_remove(world.Handle, Id));
    }
}
