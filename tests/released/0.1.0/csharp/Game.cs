// A game that uses every public member of release 1's wrapper, with every argument's name. It prints "passed", or throws.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Ropelab;

static class Game
{
    const string Moon = "(physics: (node_mass: 0.1, air_friction: 0.5, stiffness: 100000, gravity: 162))";

    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"Game.cs:{line} failed");
    }

    static void Near(double found, double wanted, double within, [CallerLineNumber] int line = 0) =>
        Check(Math.Abs(found - wanted) <= within, line);

    static void Refused(Status status, Action call, [CallerLineNumber] int line = 0)
    {
        try { call(); }
        catch (RopelabException error) { Check(error.Status == status && error.Message != "", line); return; }
        Check(false, line);
    }

    static Vec2 XY(double x, double y) => new Vec2(x: x, y: y);

    static void Run(World world, double seconds)
    {
        for (int step = 0; step < 60 * seconds; step++) world.Step();
    }

    static List<T> Listed<T>(Action<ICollection<T>> fill)
    {
        var list = new List<T>();
        fill(list);
        return list;
    }

    static double TopTension(World world) => Listed<Link>(list => world.GetRope(0).GetLinks(list: list))[0].Tension;

    static void Numbers()
    {
        var options = new[] { WorldOptions.None, WorldOptions.YUp, WorldOptions.Empty, WorldOptions.PlayTake };
        Check(options.Select(value => (int)value).SequenceEqual(new[] { 0, 1, 2, 4 }));
        var statuses = new[] { Status.Ok, Status.Null, Status.Stale, Status.Range, Status.Preset, Status.Diverged, Status.Internal };
        Check(statuses.Select(value => (int)value).SequenceEqual(Enumerable.Range(0, 7)));
        var causes = new[] { Cause.Distance, Cause.Force, Cause.Cut, Cause.Crushed };
        Check(causes.Select(value => (int)value).SequenceEqual(Enumerable.Range(0, 4)));
        Check(XY(1.5, 2).ToString() == "(1.5, 2)");
    }

    static void HangReelAndCut(World world)
    {
        Rope rope = world.GetRope(id: 0);
        Weight weight = world.GetWeight(id: 0);
        Run(world, 2);
        Clock clock = world.Clock;
        long steps = clock.Steps;
        Check(steps == 120 && rope.NodeCount == 11 && world.GetObstacle(id: 0).Force.Y == 0);
        Near(clock.Time, 2, 1e-9);
        Near(clock.StepSeconds, 1.0 / 60, 1e-12);
        Near(Listed<Vec2>(list => rope.GetPoints(list: list))[10].Y, 200, 1);
        Link link = Listed<Link>(rope.GetLinks)[9];
        Check(link.Intact && link.RestLength == 20);
        Near(link.Length, 20, 0.1);
        // The top link carries 2 kg and ten nodes of 0.1 kg.
        Near(TopTension(world), 3 * 9.81, 1);
        Near(world.GetAnchor(id: 0).Force.Y, 30, 2);
        Place place = world.Nearest(point: XY(30, 100)).Value;
        Check(place.RopeId == rope.Id);
        Near(place.At.Y, 100, 1);
        Near(place.Along, 0.5, 0.01);
        Near(place.Distance, 30, 1);

        rope.SetLoad(along: 0.5, mass: 3);
        Run(world, 2);
        Near(TopTension(world), 6 * 9.81, 2);
        rope.SetLoad(0.5, 0);
        rope.Reel(speed: -50);
        Run(world, 1);
        rope.Reel(0);
        Near(weight.Point.Y, 150, 5);

        rope.Cut(link: 4);
        Check(world.CutAcross(from: XY(800, 50), to: XY(1300, 50)) == 1);
        world.Step();
        List<Tear> tears = Listed<Tear>(list => world.GetTears(list: list));
        Check(tears.Count == 2 && tears[0].Link == 4 && tears[1].RopeId == 1 && tears[1].Cause == Cause.Cut);
        Near(tears[0].At.Y, 67.5, 5);
        Near(tears[0].Time, 5, 0.05);
        world.SetWalls();
        world.SetWalls(left: -2000, right: 2000, floor: 400, ceiling: null);
        Run(world, 5);
        Near(weight.Point.Y, 392, 10);
    }

    static void BuildALevel(World world)
    {
        Check(world.Nearest(XY(0, 0)) == null);
        Rope bridge = world.AddRope(from: XY(0, 0), to: XY(200, 0), length: 240, material: null);
        Anchor hand = bridge.AddAnchor(node: 0, at: XY(0, 0)), post = bridge.AddAnchor(12, XY(200, 0));
        Weight lamp = bridge.AddWeight(node: 6, mass: 1, radius: 5);
        Check(world.AddSlackRope(from: XY(-900, 0), to: XY(-800, 0), slack: 0.2, material: Moon).NodeCount == 7);
        world.AddRope(XY(0, 900), XY(20, 900), 20).Remove();
        world.AddSlackRope(XY(0, 900), XY(20, 900), 0).Remove();
        world.AddRect(XY(0, 900), XY(1, 1)).Remove();
        Rope[] ropes = world.GetRopes();
        Check(ropes.Length == 2 && ropes[0].Id == 0 && ropes[1].Id == 1 && post.Id == 1 && lamp.Id == 0);

        Obstacle shelf = world.AddRect(centre: XY(500, 40), size: XY(20, 100), degrees: 90);
        Check(world.AddPolygon(XY(700, 40), XY(-50, -10), XY(50, -10), XY(0, 30)).Id == shelf.Id + 1);
        world.AddPolygon(at: XY(900, 40), corners: new[] { XY(-50, -10), XY(50, -10), XY(0, 30) });
        world.AddCircle(at: XY(2000, 10030), radius: 10000);
        Weight[] balls = new[] { 500, 700, 2000 }.Select(x => world.AddLooseWeight(mass: 1, radius: 10, at: XY(x, 0))).ToArray();
        Run(world, 3);
        Near(lamp.Point.X, 100, 5);
        Near(lamp.Point.Y, 65, 10);
        foreach (Weight ball in balls) Near(ball.Point.Y, 20, 1);
        Near(shelf.Force.Y, 9.81, 1);

        for (int frame = 1; frame <= 60; frame++)
        {
            hand.Move(to: XY(frame, 0));
            shelf.Move(to: XY(500, 40 - frame), degrees: 90);
            world.Advance(seconds: 1.0 / 60);
        }
        Near(balls[0].Point.Y, -40, 5);
        bridge.Teleport(offset: XY(0, -1000));
        Near(Listed<Vec2>(bridge.GetPoints)[0].X, 60, 2);
        Near(Listed<Vec2>(bridge.GetPoints)[0].Y, -1000, 2);
        foreach (Action remove in new Action[] { post.Remove, lamp.Remove, shelf.Remove, bridge.Remove })
        {
            remove();
            Refused(Status.Stale, remove);
        }
    }

    static void StrikeAndRewind(World world)
    {
        world.GetRope(0).ApplyImpulse(along: 1, impulse: XY(400, 0));
        using (Snapshot snapshot = world.TakeSnapshot())
        {
            Run(world, 0.1);
            Near(world.GetWeight(0).Point.X, 16, 6);
            ulong hash = world.Hash;
            world.Restore(snapshot: snapshot);
            Check(world.Hash != hash);
            Run(world, 0.1);
            Check(world.Hash == hash);
        }
    }

    static void CarryABodyWithYUp(World world)
    {
        double height = -200, speed = 0;
        for (int step = 0; step < 120; step++)
        {
            world.GetWeight(0).SetBody(mass: 5, position: XY(0, height), velocity: XY(0, speed));
            world.Step();
            speed += world.GetWeight(0).BodyImpulse.Y / 5 - 981.0 / 60;
            height += speed / 60;
        }
        Near(height, -200, 5);
    }

    static void Retune(World world)
    {
        world.Retune(preset: Moon);
        Run(world, 2);
        Near(TopTension(world), 3 * 1.62, 0.5);
        world.Set(key: "gravity", value: "500");
        Run(world, 2);
        Near(TopTension(world), 3 * 5.0, 0.5);

        File.WriteAllText("live.ron", SwingPreset.Text);
        world.Watch(path: "live.ron");
        File.WriteAllText("live.ron", Moon);
        for (int tries = 0; Math.Abs(TopTension(world) - 3 * 1.62) > 0.5; tries++)
        {
            Check(tries < 3000);
            System.Threading.Thread.Sleep(20);
            if (world.Poll(error: out string _)) Run(world, 2);
        }

        Refused(Status.Preset, () => world.Retune("(physics: (gravty: 1))"));
        Refused(Status.Range, () => world.GetAnchor(0).Move(XY(double.NaN, 0)));
        world.Set("solver", "Classic");
        world.Set("stiffness", "1e8");
        Refused(Status.Diverged, () => Run(world, 10));
    }

    static void Main()
    {
        Numbers();
        using (var world = new World(SwingPreset.Text)) HangReelAndCut(world);
        using (var world = new World(preset: SwingPreset.Text, options: WorldOptions.Empty)) BuildALevel(world);
        using (var world = new World(SwingPreset.Text, WorldOptions.PlayTake)) StrikeAndRewind(world);
        using (var world = new World(SwingPreset.Text, WorldOptions.YUp)) CarryABodyWithYUp(world);
        using (var world = new World(SwingPreset.Text)) Retune(world);
        Console.WriteLine("passed");
    }
}
