// Plays the scenes of fallback.rs, for a package that has no library.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Ropelab;

static partial class Play
{
    static IEnumerable<double> Read(Rope rope)
    {
        var (points, strip, pose) = (new List<Vec2>(), new Strip(), rope.PoseAt(0.9));
        rope.GetPoints(points);
        rope.GetStrip(strip, new StripStyle(2, 7, 3));
        return points.SelectMany(at => new[] { at.X, at.Y }).Concat(new[] { pose.At.X, pose.At.Y, pose.Angle })
            .Concat(strip.Vertices.SelectMany(it => new double[] { it.X, it.Y, it.U, it.V })).Append(strip.Indices.Count);
    }

    static void Refuses(string words, Action call)
    {
        try { call(); } catch (RopelabException error) when (error.Message.Contains(words)) { return; }
        Expect(false, words);
    }

    static void AnEditThatTheFallbackWouldRefuseIsToldOf()
    {
        new World(File.ReadAllText("scene.ron").Replace("wind: 20", "wind: 30")).Dispose();
        Expect(UnityEngine.Debug.Warnings.Single().Contains("edited after its export"), "the warning");
    }

    static void PlayTheFallback()
    {
        var (preset, found) = (File.ReadAllText("scene.ron"), new List<double>());
        foreach (var options in new[] { WorldOptions.None, WorldOptions.YUp })
        {
            var world = new World(preset, options);
            for (int step = 0; step < 30; step++) world.Step();
            found.AddRange(world.GetRopes().SelectMany(Read));

            world = new World(preset, options | WorldOptions.Empty);
            var hair = world.AddPresetRope(preset, new Ropelab.Pose(new Vec2(5, 6), 20), mirrored: true);
            var (head, ball, strip) = (hair.Root, world.AddCircle(new Vec2(40, 10), 9), new Strip());
            ball.SetSoft(true);
            void Frame(int frame)
            {
                head.Move(new Vec2(5 + frame, 6));
                head.Turn(20 + frame, mirrored: true);
                ball.Move(new Vec2(40 - 0.5 * frame, 10), 0);
                world.Advance(1.0 / 70);
                hair.GetStrip(strip);
            }
            for (int frame = 0; frame < 50; frame++) Frame(frame);
            found.AddRange(Read(hair));
            for (int frame = 0; frame < 500; frame++) Frame(50);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 100; frame++) Frame(50);
            Expect(GC.GetAllocatedBytesForCurrentThread() == before, "a frame makes no garbage");
        }
        var expected = File.ReadAllLines("expected.txt").Select(line => double.Parse(line, CultureInfo.InvariantCulture));
        Expect(found.Count == expected.Count(), found.Count);
        foreach (var pair in found.Zip(expected)) Expect(Math.Abs(pair.First - pair.Second) < 1e-3, pair);

        Refuses("needs ropelab's native library", () => new World(preset).AddCircleBody(default, 1, 1));
        Refuses("must come from", () => new World("()"));
        Refuses("edited after its export", () => new World(preset.Replace("wind: 20", "wind: 30")));
        Refuses("node_mass", () => new World(preset.Replace("\n", "\r\n")).Set("node_mass", "0"));
        Console.WriteLine("portable");
    }
}
