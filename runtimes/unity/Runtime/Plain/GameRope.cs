// One rope that keeps step with a game's own physics, in metres with y up. Nothing here needs Unity.

#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;

namespace Ropelab
{
    /// <summary>In each physics step: <see cref="Match"/>, <see cref="MoveEnds"/>, then step.</summary>
    sealed class GameRope : IDisposable
    {
        /// <summary>How fast a body is drawn to the node that it has taken hold of, in m/s.</summary>
        const double DrawInSpeed = 1;
        /// <summary>The range of the engine's step_hz.</summary>
        const double MinStepRate = 10, MaxStepRate = 2000;

        readonly Anchor head;
        readonly Anchor? tail;
        readonly List<Vec2> points = new List<Vec2>();
        double stepSeconds;
        Vec2 gravity;
        bool isStepInRange;
        /// <summary>What stands for the game's body.</summary>
        Weight? weight;
        /// <summary>From the body's centre to its node. Closing that at once would throw the body.</summary>
        Vec2 gap;

        public GameRope(string preset, Vec2 from, Vec2 to, double slack, bool holdsEnd)
        {
            World = new World(preset, WorldOptions.Empty | WorldOptions.YUp | WorldOptions.Metres);
            Rope = World.AddSlackRope(from, to, slack);
            head = Rope.AddAnchor(0, from);
            if (holdsEnd) tail = Rope.AddAnchor(Rope.NodeCount - 1, to);
        }

        public World World { get; }

        public Rope Rope { get; }

        /// <summary>Whether the latest of the game's steps was exactly one of the rope's.</summary>
        public bool IsInStep { get; private set; }

        /// <summary>Where colliders matter.</summary>
        public Area Surroundings => Area.Near(Rope, points);

        public void Dispose() => World.Dispose();

        /// <summary>Takes the game's step length, as far as the engine can, and its gravity.</summary>
        public void Match(double gameStepSeconds, Vec2 gameGravity)
        {
            if (gameStepSeconds == stepSeconds && (gameGravity - gravity).Length == 0) return;
            double rate = Math.Clamp(1 / gameStepSeconds, MinStepRate, MaxStepRate);
            isStepInRange = rate == 1 / gameStepSeconds;
            World.Set("step_hz", rate.ToString("R", CultureInfo.InvariantCulture));
            World.Set("gravity", (-gameGravity.Y).ToString("R", CultureInfo.InvariantCulture));
            World.SetSideGravity(gameGravity.X);
            (stepSeconds, gravity) = (gameStepSeconds, gameGravity);
        }

        /// <summary>Follows the live link, and gives what is wrong with its file, if that is new.</summary>
        public string? Poll()
        {
            // A new tuning brings its own step length and gravity, so the next Match must set them again.
            if (World.Poll(out var problem)) stepSeconds = 0;
            return problem;
        }

        public void MoveEnds(Vec2 from, Vec2? to)
        {
            head.Move(from);
            if (to != null) tail?.Move(to.Value);
        }

        /// <summary>Hangs the game's body from the nearest node but the first.</summary>
        public void Hang(double mass, Vec2 centre)
        {
            LetGo();
            World.SetBlend(1);
            Rope.GetPoints(points);
            int node = 1;
            for (int i = 2; i < points.Count; i++)
            {
                if ((points[i] - centre).Length < (points[node] - centre).Length) node = i;
            }
            weight = Rope.AddWeight(node, mass, radius: 0);
            gap = points[node] - centre;
        }

        public void LetGo()
        {
            weight?.Remove();
            weight = null;
        }

        /// <summary>Goes on by one of the game's steps, which may be longer or shorter than the rope's own.</summary>
        public void Step(double seconds)
        {
            IsInStep = isStepInRange && seconds == stepSeconds;
            if (IsInStep) World.Step();
            else World.Advance(seconds);
        }

        /// <summary>Moves the held ends of a path to where their holders are drawn.</summary>
        public void DrawEndsAt(List<Vec2> path, List<Piece> pieces, Vec2 from, Vec2? to)
        {
            if (pieces.Count == 0) return;
            Piece first = pieces[0], last = pieces[pieces.Count - 1];
            if (first.First == 0) Carry(path, 0, first.Count - 1, from);
            if (tail != null && to != null && last.First + last.Count == path.Count)
            {
                Carry(path, path.Count - 1, last.First, to.Value);
            }
        }

        /// <summary>Moves one end of a piece to a point. The offset fades out toward the other end.</summary>
        static void Carry(List<Vec2> path, int end, int otherEnd, Vec2 to)
        {
            var offset = to - path[end];
            if (offset.X == 0 && offset.Y == 0) return;
            for (int i = end; i != otherEnd; i += Math.Sign(otherEnd - end))
            {
                path[i] += offset * ((double)(otherEnd - i) / (otherEnd - end));
            }
        }

        /// <summary>Steps with the body that hangs from it, and gives the impulse to apply to that.</summary>
        public Vec2 StepWith(double seconds, double mass, Vec2 centre, Vec2 velocity, Vec2 bodyGravity)
        {
            var closing = gap * -Math.Min(1 / seconds, DrawInSpeed / Math.Max(gap.Length, double.Epsilon));
            // Where the body's gravity is not the rope's, the weight gets the difference as a force.
            var force = (bodyGravity - gravity) * mass;
            weight?.SetForce(force);
            weight?.SetBody(mass, centre + gap, velocity + closing);
            gap += closing * seconds;
            Step(seconds);
            // The game applies that force itself.
            return weight?.BodyImpulse - force * seconds ?? default;
        }
    }
}
