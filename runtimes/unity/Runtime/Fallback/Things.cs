// The things in a world of the fallback. Lengths are px.

#nullable enable

using System;
using System.Collections.Generic;

namespace Ropelab
{
    abstract class Thing
    {
        public int Id;
    }

    /// <summary>Things of one kind, oldest first.</summary>
    sealed class Things<T> : List<T> where T : Thing
    {
        readonly string name;
        int nextId;

        public Things(string name) { this.name = name; }

        public T Numbered(int id)
        {
            foreach (var thing in this)
            {
                if (thing.Id == id) return thing;
            }
            throw new RopelabException(Status.Stale, $"there is no {name} {id}");
        }

        public T Adopt(T thing)
        {
            thing.Id = nextId++;
            Add(thing);
            return thing;
        }
    }

    /// <summary>Something that the game moves, steadily from the start of a frame to its end.</summary>
    abstract class Moved : Thing
    {
        public Pose Start, Goal;

        public static Pose Mix(Pose from, Pose to, double share) => new Pose(
            to.At + (from.At - to.At) * (1 - share), to.Angle + (from.Angle - to.Angle) * (1 - share));
    }

    sealed class FallbackObstacle : Moved
    {
        public readonly Portable.Obstacle Sim;
        /// <summary>Its pose before the latest step and after it.</summary>
        public Pose Before, Now;

        public FallbackObstacle(Portable.Obstacle sim, Pose pose)
        {
            (Sim, Start, Goal, Now) = (sim, pose, pose, pose);
            Sweep(1);
            Sim.Stop();
        }

        public void Sweep(double share)
        {
            (Before, Now) = (Now, Mix(Start, Goal, share));
            var axis = new Vec2(1, 0).Turned(Now.Angle);
            Sim.MoveTo(Now.At.X, Now.At.Y, axis.X, axis.Y);
        }
    }

    sealed class FallbackAnchor : Moved
    {
        public FallbackRope? Rope;
        public int Node;
        public bool Clamps, IsMirrored;

        /// <summary>Pins its node a share of the way through this frame's move.</summary>
        public void Hold(double share)
        {
            if (Rope == null) return;
            var pose = Mix(Start, Goal, share);
            Rope.Sim.Pin(Node, pose.At.X, pose.At.Y);
            if (Node != 0) return;
            var axis = new Vec2(1, 0).Turned(pose.Angle);
            Rope.Sim.TurnRoot(axis.X, axis.Y, IsMirrored);
            (Rope.Sim.IsClamped, Rope.IsMirrored) = (Clamps, IsMirrored);
        }

        /// <summary>In newtons.</summary>
        public Vec2 Force()
        {
            if (Rope == null) return default;
            var sim = Rope.Sim;
            var force = new Vec2(sim.ForceX[Node], sim.ForceY[Node] + sim.Mass[Node] * sim.Tuning.Gravity);
            for (int other = Math.Max(Node - 1, 0); other <= Math.Min(Node + 1, sim.Count - 1); other++)
            {
                force += (Rope.At(other) - Rope.At(Node)).Direction * sim.Tension[Math.Min(Node, other)];
            }
            return force * (1 / sim.Tuning.PixelsPerMetre);
        }
    }

    sealed class FallbackWeight : Thing
    {
        public readonly FallbackRope Rope;
        public readonly int Node;
        public double Mass, Radius, Drag, GravityScale = 1;
        /// <summary>The game's body as it was handed in, and as the latest impulse will leave it.</summary>
        public (Vec2 At, Vec2 Velocity)? Body, Goal;
        public Vec2 Impulse;
        /// <summary>Its steady force, in newtons.</summary>
        public Vec2 Force;

        public FallbackWeight(FallbackRope rope, int node) { (Rope, Node) = (rope, node); }

        /// <summary>Passes on to the node only what the game did that its last impulse does not explain.</summary>
        public void HandIn(Vec2 at, Vec2 velocity, double secondsAhead)
        {
            var expected = Goal ?? (Forecast(secondsAhead), Rope.Velocity(Node));
            Rope.Sim.Shift(Node, at.X - expected.At.X, at.Y - expected.At.Y);
            Rope.Kick(Node, velocity - expected.Velocity);
            Body = (at, velocity);
        }

        /// <summary>Finds the impulse that takes the game's body to its node in so many seconds.</summary>
        public void Answer(double seconds, double secondsAhead, Vec2 gravity)
        {
            var (body, at) = (Body, Forecast(secondsAhead));
            (Body, Goal, Impulse) = (null, null, default);
            if (body == null) return;
            var velocity = (at - body.Value.At) * (1 / seconds);
            (Goal, Impulse) = ((at, velocity), (velocity - body.Value.Velocity - gravity * seconds) * Mass);
        }

        Vec2 Forecast(double seconds) => Rope.At(Node) + Rope.Velocity(Node) * seconds;
    }

    sealed class FallbackRope : Thing
    {
        public readonly Portable.Rope Sim;
        public readonly List<FallbackAnchor> Anchors = new List<FallbackAnchor>();
        public readonly List<FallbackWeight> Weights = new List<FallbackWeight>();
        public readonly Dictionary<int, (double Along, double Mass)> Loads = new Dictionary<int, (double, double)>();
        /// <summary>The steady force on each node, in newtons.</summary>
        public readonly Vec2[] Forces;
        /// <summary>The keys in which it differs from its world.</summary>
        public Keys Own;
        public bool IsMirrored;
        readonly Vec2[] drawn;
        readonly Vec2?[] held;

        public FallbackRope(Portable.Rope sim, Keys own)
        {
            (Sim, Own) = (sim, own);
            (Forces, drawn, held) = (new Vec2[sim.Count], new Vec2[sim.Count], new Vec2?[sim.Count]);
        }

        public int Links => Sim.Count - 1;

        public Vec2 At(int node) => new Vec2(Sim.X[node], Sim.Y[node]);

        public Vec2 Velocity(int node) => new Vec2(Sim.Vx[node], Sim.Vy[node]);

        public void Kick(int node, Vec2 change) => Sim.AddVelocity(node, change.X, change.Y);

        public double RadiusAt(double along) => Sim.Tuning.Radius * Sim.Tuning.Factor(Sim.Tuning.RadiusCurve, along);

        public double RestLength(int link) => Sim.ReelScale * (Sim.Tuning.RestsAsDrawn
            ? new Vec2(Sim.DrawnX[link], Sim.DrawnY[link]).Length
            : Sim.Tuning.SpringEquilibrium);

        /// <summary>A node's share of something that is a share of the way along the rope.</summary>
        public double ShareOf(int node, double along) => Math.Max(1 - Math.Abs(along * Links - node), 0);

        /// <summary>Gives the solver each node's weights, loads and steady forces.</summary>
        public void Weigh(double sideGravity)
        {
            for (int node = 0; node < Sim.Count; node++)
            {
                double mass = 0, radius = 0, drag = 0, lift = 0;
                var force = Forces[node];
                foreach (var weight in Weights)
                {
                    if (weight.Node != node) continue;
                    (mass, radius, drag) = (mass + weight.Mass, Math.Max(radius, weight.Radius), drag + weight.Drag);
                    force += weight.Force;
                    lift += weight.Mass * (weight.GravityScale - 1) * Sim.Tuning.Gravity;
                }
                foreach (var load in Loads.Values) mass += load.Mass * ShareOf(node, load.Along);
                Sim.SetWeight(node, mass, radius, drag);
                Sim.ForceX[node] = force.X * Sim.Tuning.PixelsPerMetre + Sim.Mass[node] * sideGravity;
                Sim.ForceY[node] = force.Y * Sim.Tuning.PixelsPerMetre + lift;
            }
        }

        /// <summary>
        /// Where to draw each node. If it follows the game, a held node is where the game has its anchor or its body,
        /// and that offset fades out toward the next anchor or the end of the piece.
        /// </summary>
        public Vec2[] Drawn(double blend, bool followsGame)
        {
            for (int i = 0; i < Sim.Count; i++)
            {
                (drawn[i], held[i]) = (At(i) + (new Vec2(Sim.LastX[i], Sim.LastY[i]) - At(i)) * (1 - blend), null);
            }
            if (!followsGame) return drawn;
            foreach (var weight in Weights) held[weight.Node] = weight.Goal?.At ?? held[weight.Node];
            foreach (var anchor in Anchors) held[anchor.Node] = anchor.Goal.At;
            var (from, earlier) = (-1, default(Vec2));
            for (int to = 0; to < Sim.Count; to++)
            {
                if (held[to] == null && to > 0 && Sim.Intact[to] && Sim.Intact[to - 1]) continue;
                var offset = (held[to] ?? drawn[to]) - drawn[to];
                var perNode = (offset - earlier) * (1.0 / (to - from));
                for (int i = from + 1; i <= to; i++) drawn[i] += earlier + perNode * (i - from);
                (from, earlier) = (to, offset);
            }
            return drawn;
        }

        public void FindPieces(List<Piece> pieces)
        {
            pieces.Clear();
            for (int node = 0, first = 0; node < Sim.Count; node++)
            {
                if (Sim.Intact[node]) continue;
                if (node > first) pieces.Add(new Piece(first, node - first + 1));
                first = node + 1;
            }
        }

        public void Teleport(Vec2 offset)
        {
            for (int node = 0; node < Sim.Count; node++) Sim.Shift(node, offset.X, offset.Y);
            foreach (var anchor in Anchors)
            {
                anchor.Start = new Pose(anchor.Start.At + offset, anchor.Start.Angle);
                anchor.Goal = new Pose(anchor.Goal.At + offset, anchor.Goal.Angle);
            }
        }

        public void Stop()
        {
            for (int node = 0; node < Sim.Count; node++) Kick(node, Velocity(node) * -1);
        }

        /// <summary>Lets it move until its speed has peaked, stops it, and does that again until it is still.</summary>
        public void Settle(Portable.World world, double time)
        {
            double reelSpeed = Sim.ReelSpeed, still = 0.001 * Sim.Tuning.PixelsPerMetre, peak = 0;
            Anchors.ForEach(anchor => anchor.Hold(1));
            Sim.ReelSpeed = 0;
            for (int step = 0; step < 10 * world.StepHz; step++)
            {
                Sim.Step(1 / world.StepHz, time, world.Obstacles);
                double speed = 0;
                for (int node = 0; node < Sim.Count; node++) speed += Velocity(node).Dot(Velocity(node));
                if (speed <= peak) Stop();
                if (speed <= peak && peak < still * still * Sim.Count) break;
                peak = speed > peak ? speed : 0;
            }
            Stop();
            Sim.ReelSpeed = reelSpeed;
            Sim.X.CopyTo(Sim.LastX, 0);
            Sim.Y.CopyTo(Sim.LastY, 0);
        }
    }
}
