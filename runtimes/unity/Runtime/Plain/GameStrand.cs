// One strand on something that a game moves, in metres with y up. Nothing here needs Unity.

#nullable enable

using System;
using System.Collections.Generic;

namespace Ropelab
{
    /// <summary>A place, a turn and a flip, as an anchor takes them: flipped in x first, and then turned.</summary>
    readonly struct Frame
    {
        public readonly Pose Pose;
        public readonly bool IsMirrored;

        /// <summary>From where an object's own x and y axes point.</summary>
        public Frame(Vec2 at, Vec2 right, Vec2 up)
        {
            Pose = new Pose(at, up.Degrees - 90);
            IsMirrored = right.Cross(up) < 0;
        }
    }

    sealed class GameStrand : IDisposable
    {
        readonly List<Vec2> points = new List<Vec2>();
        readonly int index;
        Anchor root;
        Frame frame;
        /// <summary>The root's angle, which counts whole turns where a game's own wraps.</summary>
        double degrees;

        public GameStrand(string preset, int index, Frame frame)
        {
            World = new World(preset, WorldOptions.Empty | WorldOptions.YUp | WorldOptions.Metres);
            (this.index, this.frame) = (index, frame);
            Grow(preset);
        }

        public World World { get; }

        public Rope Rope { get; private set; }

        /// <summary>Where colliders matter.</summary>
        public Area Surroundings => Area.Near(Rope, points);

        public void Dispose() => World.Dispose();

        void Grow(string preset)
        {
            Rope = World.AddPresetRope(preset, frame.Pose, frame.IsMirrored, index);
            degrees = frame.Pose.Angle;
            bool isHeld = Array.Exists(World.GetAnchors(), anchor => anchor.State.Node == 0);
            root = isHeld ? Rope.Root : Rope.AddAnchor(0, frame.Pose.At);
        }

        /// <summary>Grows it again from another preset, whose shape may differ.</summary>
        public void Replace(string preset)
        {
            foreach (var weight in World.GetWeights()) weight.Remove();
            foreach (var anchor in World.GetAnchors()) anchor.Remove();
            Rope.Remove();
            Grow(preset);
            World.Settle();
        }

        public void Advance(Frame to, double seconds)
        {
            frame = to;
            degrees += Math.IEEERemainder(to.Pose.Angle - degrees, 360);
            root.Move(to.Pose.At);
            root.Turn(degrees, to.IsMirrored);
            World.Advance(seconds);
        }
    }
}
