// The part of the fallback's world that reads ropes, anchors and weights, and acts on them.

#nullable enable

using System;
using System.Collections.Generic;

namespace Ropelab
{
    sealed partial class FallbackWorld
    {
        readonly List<Piece> pieces = new List<Piece>();
        readonly StripMaker strip = new StripMaker();
        /// <summary>The node that the pointer holds.</summary>
        (FallbackRope Rope, int Node)? hand;

        Vec2[] Drawn(FallbackRope rope) => rope.Drawn(blend, followsGame);

        internal override void RopePoints(int id, Vec2[] points, UIntPtr room, out UIntPtr count)
        {
            var rope = ropes.Numbered(id);
            if (!Fits(rope.Sim.Count, room, out count)) return;
            var drawn = Drawn(rope);
            for (int i = 0; i < drawn.Length; i++) points[i] = Out(drawn[i]);
        }

        internal override void RopePath(int id, Vec2[] points, UIntPtr room, out UIntPtr count) =>
            RopePoints(id, points, room, out count);

        internal override void RopePieces(int id, Piece[] items, UIntPtr room, out UIntPtr count)
        {
            ropes.Numbered(id).FindPieces(pieces);
            Give(pieces, items, room, out count);
        }

        internal override void RopeLinks(int id, Link[] links, UIntPtr room, out UIntPtr count)
        {
            var rope = ropes.Numbered(id);
            if (!Fits(rope.Links, room, out count)) return;
            for (int i = 0; i < rope.Links; i++)
            {
                double length = (rope.At(i + 1) - rope.At(i)).Length;
                double newtons = rope.Sim.Tension[i] / tuning.PixelsPerMetre;
                links[i] = new Link(length / unit, rope.RestLength(i) / unit, newtons, rope.Sim.Intact[i]);
            }
        }

        internal override void RopeStrip(
            int id, StripStyle style, Vertex[] vertices, UIntPtr vertexRoom, out UIntPtr vertexCount,
            int[] indices, UIntPtr indexRoom, out UIntPtr indexCount)
        {
            Within("width_scale", style.WidthScale, 0);
            Within("tile_length", style.TileLength, 0);
            Within("smoothing", style.Smoothing, 0, 32);
            strip.Fill(ropes.Numbered(id), Drawn(ropes.Numbered(id)), style, unit);
            Give(strip.Vertices, vertices, vertexRoom, out vertexCount);
            Give(strip.Indices, indices, indexRoom, out indexCount);
        }

        internal override void RopePose(int id, double along, out Pose pose)
        {
            var rope = ropes.Numbered(id);
            double place = Within("along", along, 0, 1) * rope.Links;
            var (drawn, link) = (Drawn(rope), Math.Max(Math.Min((int)(place + 1e-9), rope.Links - 1), 0));
            var chord = drawn[Math.Min(link + 1, rope.Links)] - drawn[link];
            double share = rope.Sim.Intact[link] ? place - link : Math.Floor(place - link + 0.5);
            pose = new Pose(Out(drawn[link] + chord * share), chord.Degrees);
        }

        internal override void RopeRadius(int id, double along, out double radius) =>
            radius = ropes.Numbered(id).RadiusAt(Within("along", along, 0, 1)) / unit;

        internal override void RopeRoot(int id, out int anchor) =>
            anchor = ropes.Numbered(id).Anchors.Find(it => it.Node == 0)?.Id
                ?? throw new RopelabException(Status.Stale, $"no anchor holds node 0 of rope {id}");

        internal override void RopeNodesPaidOut(int id, out int nodes) => nodes = 0;

        internal override void RopeReel(int id, double speed) =>
            ropes.Numbered(id).Sim.ReelSpeed = Within("speed", speed) * unit;

        internal override void RopeTeleport(int id, Vec2 offset) => ropes.Numbered(id).Teleport(In(offset));

        internal override void RopeApplyImpulse(int id, double along, Vec2 impulse)
        {
            var rope = ropes.Numbered(id);
            for (int node = 0; node < rope.Sim.Count; node++)
            {
                rope.Kick(node, In(impulse) * (rope.ShareOf(node, Within("along", along, 0, 1)) / rope.Sim.Mass[node]));
            }
        }

        internal override void RopeSetLoad(int id, double along, double mass) =>
            RopeSetNumberedLoad(id, 0, along, mass);

        internal override void RopeSetNumberedLoad(int id, int number, double along, double mass)
        {
            ropes.Numbered(id).Loads[number] = (Within("along", along, 0, 1), Within("mass", mass, 0));
            ropes.Numbered(id).Weigh(sideGravity);
        }

        internal override void RopeSetForce(int id, int node, Vec2 force)
        {
            ropes.Numbered(id).Forces[NodeOf(id, node)] = new Vec2(Within("force", force.X), Within("force", force.Y));
            ropes.Numbered(id).Weigh(sideGravity);
        }

        internal override void RopeCut(int id, int link)
        {
            var rope = ropes.Numbered(id);
            if (!rope.Sim.Intact[(int)Within("link", link, 0, rope.Links - 1)]) return;
            rope.Sim.Cut(link);
            cuts.Add(TearOf(rope, link, Cause.Cut));
        }

        internal override void CutAcross(Vec2 from, Vec2 to, out UIntPtr count)
        {
            var (start, way, before) = (In(from), In(to) - In(from), cuts.Count);
            foreach (var rope in ropes)
            {
                for (int i = 0; i < rope.Links; i++)
                {
                    Vec2 offset = rope.At(i) - start, link = rope.At(i + 1) - rope.At(i);
                    double onCut = offset.Cross(link) / way.Cross(link), onLink = offset.Cross(way) / way.Cross(link);
                    if (onCut >= 0 && onCut <= 1 && onLink >= 0 && onLink < 1) RopeCut(rope.Id, i);
                }
            }
            count = (UIntPtr)(cuts.Count - before);
        }

        internal override void Nearest(Vec2 point, out Place place)
        {
            place = new Place(point, 0, double.PositiveInfinity, 0);
            foreach (var rope in ropes)
            {
                for (int i = 0; i < rope.Links; i++)
                {
                    var link = rope.At(i + 1) - rope.At(i);
                    double share = (In(point) - rope.At(i)).Dot(link) / Math.Max(link.Dot(link), 1e-18);
                    share = Math.Clamp(rope.Sim.Intact[i] ? share : Math.Round(share), 0, 1);
                    var at = Out(rope.At(i) + link * share);
                    if ((at - point).Length >= place.Distance) continue;
                    place = new Place(at, (i + share) / rope.Links, (at - point).Length, rope.Id);
                }
            }
        }

        internal override void Grab(Vec2 at, double reach, out byte holds)
        {
            LetGo();
            Nearest(at, out var place);
            if (place.Distance < double.PositiveInfinity)
            {
                var rope = ropes.Numbered(place.RopeId);
                int node = (int)Math.Round(place.Along * rope.Links);
                if (rope.Anchors.Exists(anchor => anchor.Node == node)) node += node < rope.Links ? 1 : -1;
                if (place.Distance <= reach + rope.Sim.Radius[node] / unit) hand = (rope, node);
            }
            MovePointer(at);
            holds = NativeMethods.Flag(hand != null);
        }

        internal override void MovePointer(Vec2 to) => hand?.Rope.Sim.Pull(hand.Value.Node, In(to).X, In(to).Y);

        internal override void LetGo()
        {
            hand?.Rope.Sim.Release(hand.Value.Node);
            hand = null;
        }

        internal override void AnchorMove(int id, Vec2 to)
        {
            var anchor = anchors.Numbered(id);
            var (rope, jump) = (anchor.Rope, In(to) - anchor.Goal.At);
            double limit = anchor.Node == 0 && rope?.Anchors.Count == 1 ? rope.Sim.Tuning.TeleportDistance : 0;
            if (limit > 0 && jump.Length > limit)
            {
                rope?.Teleport(jump);
                rope?.Stop();
            }
            anchor.Goal = In(to, anchor.Goal.Angle);
        }

        internal override void AnchorTurn(int id, double angle, byte mirrored)
        {
            var anchor = anchors.Numbered(id);
            (anchor.Goal, anchor.IsMirrored) = (new Pose(anchor.Goal.At, Within("angle", angle)), mirrored != 0);
        }

        internal override void AnchorClamp(int id, byte clamps) => anchors.Numbered(id).Clamps = clamps != 0;

        internal override void AnchorForce(int id, out Vec2 force) => force = anchors.Numbered(id).Force();

        internal override void AnchorState(int id, out AnchorState state)
        {
            var it = anchors.Numbered(id);
            state = new AnchorState(Out(it.Goal), it.Rope?.Id, it.Node, it.Clamps, it.IsMirrored);
        }

        internal override void WeightPoint(int id, out Vec2 point) =>
            point = Out(Drawn(weights.Numbered(id).Rope)[weights.Numbered(id).Node]);

        internal override void WeightSetForce(int id, Vec2 force)
        {
            var weight = weights.Numbered(id);
            if (Within("force", force.X) == weight.Force.X && Within("force", force.Y) == weight.Force.Y) return;
            weight.Force = new Vec2(force.X, Within("force", force.Y));
            weight.Rope.Weigh(sideGravity);
        }

        internal override void WeightSetBody(int id, double mass, Vec2 position, Vec2 velocity)
        {
            var weight = weights.Numbered(id);
            bool hasChanged = Within("mass", mass, 1e-9) != weight.Mass;
            weight.HandIn(In(position), In(velocity), SecondsAhead);
            weight.Mass = mass;
            if (hasChanged) weight.Rope.Weigh(sideGravity);
        }

        internal override void WeightBodyImpulse(int id, out Vec2 impulse) =>
            impulse = Out(weights.Numbered(id).Impulse);
    }
}
