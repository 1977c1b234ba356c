// Plays the game of ponytail.rs.

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Ropelab;

static class Ponytail
{
    static void Show(params double[] numbers) =>
        Console.Write(string.Concat(numbers.Select(it => it.ToString("G17", CultureInfo.InvariantCulture) + " ")));

    static Vec2 V(double x, double y) => new Vec2(x, y);

    static void Main()
    {
        string preset = File.ReadAllText("strands.ron");
        var world = new World(preset, WorldOptions.Empty);
        var hair = world.AddPresetRope(preset, new Pose(V(100, 50), 10));
        var blade = world.AddPresetRope(preset, new Pose(V(160, 100)), mirrored: true, index: 1);
        var head = hair.Root;
        blade.Set("shape_hz", "2");
        blade.SetCurve("node_mass", V(0, 2), V(1, 0.5));
        var legs = world.AddCircle(V(100, 88), 8);
        legs.SetSoft(true);
        Fluid water = new Fluid(1, 4, V(20, 0)), draught = new Fluid(0, 6, V(0, -200));
        var pool = world.AddRectZone(new Pose(V(210, 70), 5), V(60, 80), water);
        var fan = world.AddCircleZone(new Pose(V(120, 60)), 20, draught);
        world.AddPolygonZone(new Pose(V(160, 100)), new[] { V(-20, 0), V(20, 0), V(0, -40) }, water);
        blade.Settle();
        Show(blade.PoseAt(1).At.X);
        world.Settle();
        var door = world.AddRectBody(new Pose(V(400, 0)), V(40, 4), 2);
        world.AddHinge(Endpoint.InWorld(V(380, 0)), door.EndAt(V(-20, 0)), new Hinge(-10, 30, 0.01));

        for (int frame = 0; frame < 100; frame++)
        {
            double x = 220 - 2 * Math.Abs(frame - 60);
            head.Move(V(x, 50));
            head.Turn(frame % 10, mirrored: frame > 60);
            legs.Move(V(x, 88), 0);
            if (frame == 70)
            {
                pool.Set(new Pose(V(200, 60)), draught);
                fan.Remove();
            }
            world.Advance(1.0 / 50);
        }
        var tip = hair.PoseAt(1);
        Show(tip.At.X, tip.At.Y, tip.Angle, hair.RadiusAt(0.5), world.WindAt(V(30, 40)).X);
        Show(head.State.Pose.At.X, head.State.Mirrored ? head.State.Pose.Angle : 0, door.State.Pose.Angle);
        var strip = new Strip();
        foreach (var style in new[] { new StripStyle(), new StripStyle(2, 6, 4, true), new StripStyle(smoothing: 1) })
        {
            hair.GetStrip(strip, style);
            Show(strip.Vertices.Sum(it => it.X + 2.0 * it.Y + 3.0 * it.U + 5.0 * it.V), strip.Indices.Sum());
        }
        Show(world.GetAnchors().Length, world.GetWeights().Length, world.GetObstacles().Length, world.GetZones().Length);

        blade.Root.Clamp(false);
        blade.SetMaterial(null);
        hair.SetMaterial("(physics: (node_mass: 0.2))");
        for (int step = 0; step < 5; step++) world.Step();
        Console.WriteLine("\n" + world.Hash.ToString("x16"));
    }
}
