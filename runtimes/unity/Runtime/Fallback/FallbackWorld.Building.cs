// The part of the fallback's world that adds things, moves the level, and removes things.

#nullable enable

using System;
using System.Linq;

namespace Ropelab
{
    sealed partial class FallbackWorld
    {
        Vec2 Upright(Vec2 point) => new Vec2(point.X, point.Y * down);

        static Vec2 Posed(Vec2 vector, double degrees, bool isMirrored) =>
            new Vec2(isMirrored ? -vector.X : vector.X, vector.Y).Turned(degrees);

        static Vec2[] Pairs(Keys keys, string x, string y) => keys[x].Zip(keys[y], (a, b) => new Vec2(a, b)).ToArray();

        static double[] Xs(Vec2[] points) => Array.ConvertAll(points, point => point.X);

        static double[] Ys(Vec2[] points) => Array.ConvertAll(points, point => point.Y);

        void AddScene(Listing preset)
        {
            if (preset.Lacks != null) UnityEngine.Debug.LogWarning("ropelab, on its portable solver: " + preset.Lacks);
            double Wall(string side) => (worldKeys.Find(side)?[0] ?? double.PositiveInfinity) / unit;
            SetWalls(Wall("left"), Wall("right"), Wall("floor") * down, Wall("ceiling") * down);
            foreach (var listed in preset["obstacle"])
            {
                var (it, corners) = (listed[""], Array.ConvertAll(Pairs(listed, "x", "y"), Upright));
                var pose = new Pose(Upright(new Vec2(it[0], it[1])), it[2] * down);
                ObstacleSetSoft(AddObstacle(pose, corners, it[3], it[4] != 0), (byte)it[5]);
            }
            preset["rope"].ForEach(listed => AddListedRope(listed, new Keys(listed), Upright, Upright));
            foreach (var it in preset["anchor"].Select(listed => listed[""]))
            {
                var pose = new Pose(Upright(new Vec2(it[2], it[3])), it[4] * down);
                AddListedAnchor(it[0] < 0 ? null : ropes[(int)it[0]], (int)it[1], pose, it[5] != 0, it[6] != 0);
            }
            preset["weight"].ForEach(listed => AddListedWeight(ropes[(int)listed[""][0]], listed[""]));
        }

        FallbackRope AddRope(Keys own, Vec2[] points)
        {
            var filled = Tuned(new Portable.Tuning(), own);
            var rope = new FallbackRope(new Portable.Rope(filled, Xs(points), Ys(points)), own);
            sim.Ropes.Add(rope.Sim);
            rope.Weigh(sideGravity);
            return ropes.Adopt(rope);
        }

        /// <summary>`place` gives each of its points, and `shape` each link of its rest shape.</summary>
        FallbackRope AddListedRope(Keys listed, Keys own, Converter<Vec2, Vec2> place, Converter<Vec2, Vec2> shape)
        {
            var rope = AddRope(own, Array.ConvertAll(Pairs(listed, "x", "y"), place));
            var links = Array.ConvertAll(Pairs(listed, "drawn_x", "drawn_y"), shape);
            var velocities = Array.ConvertAll(Pairs(listed, "vx", "vy"), it => place(it) - place(default));
            Xs(links).CopyTo(rope.Sim.DrawnX, 0);
            Ys(links).CopyTo(rope.Sim.DrawnY, 0);
            Xs(velocities).CopyTo(rope.Sim.Vx, 0);
            Ys(velocities).CopyTo(rope.Sim.Vy, 0);
            foreach (double link in listed["torn"]) rope.Sim.Cut((int)link);
            rope.Sim.Retune();
            rope.Sim.Restart();
            return rope;
        }

        FallbackAnchor AddAnchor(FallbackRope? rope, int node, Pose pose)
        {
            var anchor = anchors.Adopt(new FallbackAnchor { Rope = rope, Node = node, Start = pose, Goal = pose });
            rope?.Anchors.Add(anchor);
            return anchor;
        }

        void AddListedAnchor(FallbackRope? rope, int node, Pose pose, bool clamps, bool isMirrored)
        {
            var anchor = AddAnchor(rope, node, pose);
            (anchor.Clamps, anchor.IsMirrored) = (clamps, isMirrored);
            if (rope == null || node != 0) return;
            var axis = new Vec2(1, 0).Turned(pose.Angle);
            rope.Sim.SetRoot(axis.X, axis.Y, rope.IsMirrored = isMirrored);
        }

        int AddWeight(FallbackWeight weight)
        {
            weight.Rope.Weights.Add(weight);
            weight.Rope.Weigh(sideGravity);
            return weights.Adopt(weight).Id;
        }

        void AddListedWeight(FallbackRope rope, double[] it) => AddWeight(
            new FallbackWeight(rope, (int)it[1]) { Mass = it[2], Radius = it[3], Drag = it[4], GravityScale = it[5] });

        internal override void RopeAddPreset(byte[] text, int index, Pose root, byte mirrored, out int id)
        {
            var (preset, pose, isMirrored) = (Listing.Read(text), In(root.At, root.Angle), mirrored != 0);
            var listed = preset["rope"][(int)Within("rope", index, 0, preset["rope"].Count - 1)];
            var (own, first) = (listed[""], Pairs(listed, "x", "y")[0]);
            Vec2 Place(Vec2 point) => pose.At + Posed(Upright(point - first), pose.Angle, isMirrored);
            // At 0 degrees it stands as it does in the preset, however its root is turned there.
            var keys = new Keys(preset["material"][0], listed);
            var rope = AddListedRope(listed, keys, Place, link => Upright(Posed(link, own[0], own[1] != 0)));
            if (own[2] != 0) AddListedAnchor(rope, 0, pose, false, isMirrored);
            foreach (var it in preset["anchor"].Select(anchor => anchor[""]).Where(it => it[0] == index))
            {
                var placed = new Pose(Place(new Vec2(it[2], it[3])), pose.Angle);
                AddListedAnchor(rope, (int)it[1], placed, it[5] != 0, isMirrored);
            }
            foreach (var it in preset["weight"].Select(weight => weight[""]).Where(it => it[0] == index))
            {
                AddListedWeight(rope, it);
            }
            id = rope.Id;
        }

        internal override void RopeAddSlack(Vec2 from, Vec2 to, double slack, byte[] material, out int id) =>
            RopeAdd(from, to, (to - from).Length * (1 + Within("slack", slack, 0)), material, out id);

        internal override void RopeAdd(Vec2 from, Vec2 to, double length, byte[] material, out int id)
        {
            var (own, chord) = (MaterialOf(material), In(to) - In(from));
            double tuned = Tuned(new Portable.Tuning(), own).SpringEquilibrium;
            double total = Within("length", length, 0) * unit;
            double wanted = Math.Max(Math.Floor(total / (tuned > 0 ? tuned : 20) + 0.5), 1);
            int links = (int)Within("the count of links", wanted, 1, 1e5);
            bool isSlack = total > chord.Length * (1 + 1e-12) && links > 1;
            double turn = isSlack ? ArcDegrees(links, chord.Length * links / total) * down * (chord.X < 0 ? 1 : -1) : 0;
            var (points, link) = (new Vec2[links + 1], new Vec2((isSlack ? total : chord.Length) / links, 0));
            points[0] = In(from);
            for (int i = 0; i < links; i++)
            {
                points[i + 1] = points[i] + link.Turned(chord.Degrees + turn * (i - (links - 1) / 2.0));
            }
            var rope = AddRope(own, points);
            if (tuned > 0) rope.Sim.ReelScale = Math.Max(total, 1e-9) / links / tuned;
            rope.Sim.Restart();
            id = rope.Id;
        }

        /// <summary>The angle of each of so many equal links on an arc whose ends are `span` links apart.</summary>
        static double ArcDegrees(int links, double span)
        {
            double low = 0, high = Math.PI / links;
            for (int round = 0; round < 50; round++)
            {
                double half = (low + high) / 2;
                (low, high) = Math.Sin(links * half) / Math.Sin(half) > span ? (half, high) : (low, half);
            }
            return (low + high) * 180 / Math.PI;
        }

        int NodeOf(int rope, int node) => (int)Within("node", node, 0, ropes.Numbered(rope).Links);

        internal override void AnchorAdd(Vec2 at, int rope, int node, out int id) =>
            id = AddAnchor(ropes.Numbered(rope), NodeOf(rope, node), In(at, 0)).Id;

        internal override void WeightAdd(double mass, double radius, int rope, int node, out int id) =>
            id = AddWeight(new FallbackWeight(ropes.Numbered(rope), NodeOf(rope, node))
            {
                Mass = Within("mass", mass, 1e-9), Radius = Within("radius", radius, 0) * unit,
            });

        internal override void RopeRemove(int id)
        {
            var rope = ropes.Numbered(id);
            rope.Anchors.ForEach(anchor => anchor.Rope = null);
            weights.RemoveAll(weight => weight.Rope == rope);
            sim.Ropes.Remove(rope.Sim);
            ropes.Remove(rope);
        }

        internal override void AnchorRemove(int id)
        {
            var anchor = anchors.Numbered(id);
            anchors.Remove(anchor);
            anchor.Rope?.Anchors.Remove(anchor);
            anchor.Rope?.Sim.Release(anchor.Node);
        }

        internal override void WeightRemove(int id)
        {
            var weight = weights.Numbered(id);
            weights.Remove(weight);
            weight.Rope.Weights.Remove(weight);
            weight.Rope.Weigh(sideGravity);
        }

        void WakeAll() => sim.Ropes.ForEach(rope => rope.Wake());

        /// <summary>The corners are about the pose, and all is in px.</summary>
        int AddObstacle(Pose pose, Vec2[] corners, double radius, bool isClosed)
        {
            Within("the count of points", corners.Length, isClosed ? 3 : 1);
            var outline = new Portable.Obstacle(Xs(corners), Ys(corners), radius, isClosed);
            var obstacle = new FallbackObstacle(outline, pose);
            sim.Obstacles.Add(obstacle.Sim);
            WakeAll();
            return obstacles.Adopt(obstacle).Id;
        }

        int AddOutline(Vec2 at, double angle, double radius, bool isClosed, params Vec2[]? corners)
        {
            var inPixels = Array.ConvertAll(corners ?? Array.Empty<Vec2>(), In);
            return AddObstacle(In(at, angle), inPixels, Within("radius", radius, 0) * unit, isClosed);
        }

        internal override void ObstacleAddCircle(Vec2 at, double radius, out int id) =>
            id = AddOutline(at, 0, radius, false, new Vec2(0, 0));

        internal override void ObstacleAddCapsule(Vec2 at, double radius, double length, double angle, out int id) =>
            id = AddOutline(at, angle, radius, false, new Vec2(-length / 2, 0), new Vec2(length / 2, 0));

        internal override void ObstacleAddRect(Vec2 at, Vec2 size, double angle, out int id)
        {
            Vec2 corner = size * 0.5, other = new Vec2(corner.X, -corner.Y);
            id = AddOutline(at, angle, 0, true, corner * -1, other, corner, other * -1);
        }

        internal override void ObstacleAddPolygon(Vec2 at, Vec2[] corners, UIntPtr count, out int id) =>
            id = AddOutline(at, 0, 0, true, corners);

        internal override void ObstacleAddPolyline(Vec2 at, Vec2[] points, UIntPtr count, out int id) =>
            id = AddOutline(at, 0, 0, false, points);

        internal override void ObstacleMove(int id, Vec2 to, double angle) =>
            obstacles.Numbered(id).Goal = In(to, angle);

        internal override void ObstaclePose(int id, out Pose pose) =>
            pose = Out(Moved.Mix(obstacles.Numbered(id).Before, obstacles.Numbered(id).Now, blend));

        internal override void ObstacleSetSoft(int id, byte soft)
        {
            obstacles.Numbered(id).Sim.IsSoft = soft != 0;
            WakeAll();
        }

        internal override void ObstacleRemove(int id)
        {
            sim.Obstacles.Remove(obstacles.Numbered(id).Sim);
            obstacles.Remove(obstacles.Numbered(id));
            WakeAll();
        }

        internal override void SetWalls(double left, double right, double bottom, double top)
        {
            sim.Obstacles.RemoveAll(obstacle => obstacle.IsWall);
            AddWall(left, -1, isUpright: true);
            AddWall(right, 1, isUpright: true);
            AddWall(bottom, down, isUpright: false);
            AddWall(top, -down, isUpright: false);
            WakeAll();
        }

        void AddWall(double place, double outward, bool isUpright)
        {
            if (double.IsInfinity(place)) return;
            double face = Within("wall", place) * unit, back = face + outward * Far;
            double[] xs = { face, face, back, back }, ys = { -Far, Far, Far, -Far };
            if (!isUpright) (xs, ys) = (ys, xs);
            sim.Obstacles.Add(new Portable.Obstacle(xs, ys, 0, true) { IsWall = true });
        }
    }
}
