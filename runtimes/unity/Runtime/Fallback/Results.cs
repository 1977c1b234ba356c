// Constructors for what only the native library would otherwise fill in.

namespace Ropelab
{
    public partial struct Clock
    {
        internal Clock(double time, double stepSeconds, long steps) =>
            (Time, StepSeconds, Steps) = (time, stepSeconds, steps);
    }

    public partial struct Link
    {
        internal Link(double length, double restLength, double tension, bool isIntact) =>
            (Length, RestLength, Tension, intact) = (length, restLength, tension, NativeMethods.Flag(isIntact));
    }

    public partial struct Piece
    {
        internal Piece(int first, int count) => (First, Count) = (first, count);
    }

    public partial struct Place
    {
        internal Place(Vec2 at, double along, double distance, int rope) =>
            (At, Along, Distance, RopeId) = (at, along, distance, rope);
    }

    public partial struct Tear
    {
        internal Tear(Vec2 at, double time, int rope, int link, Cause cause) =>
            (At, Time, RopeId, Link, Cause) = (at, time, rope, link, cause);
    }

    public partial struct Vertex
    {
        internal Vertex(Vec2 at, double u, double v) => (X, Y, U, V) = ((float)at.X, (float)at.Y, (float)u, (float)v);
    }

    public partial struct AnchorState
    {
        internal AnchorState(Pose pose, int? rope, int node, bool isClamp, bool isMirrored)
        {
            (Pose, RopeId, Node, holds) = (pose, rope ?? 0, node, NativeMethods.Flag(rope != null));
            (clamps, mirrored) = (NativeMethods.Flag(isClamp), NativeMethods.Flag(isMirrored));
        }
    }
}
