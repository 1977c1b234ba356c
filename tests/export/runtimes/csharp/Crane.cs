// Plays the game of crane.rs.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using Ropelab;

static class Crane
{
    static void Show(params double[] numbers)
    {
        foreach (var number in numbers) Console.Write(number.ToString("G17", CultureInfo.InvariantCulture) + " ");
    }

    static void Expect(bool holds)
    {
        if (!holds) throw new InvalidOperationException("not as expected");
    }

    static void Refuses(Status status, Action call)
    {
        try { call(); } catch (RopelabException error) when (error.Status == status) { return; }
        Expect(false);
    }

    static void Run(World world, int steps)
    {
        var breaks = new List<Breakage>();
        for (int step = 0; step < steps; step++)
        {
            world.Step();
            world.GetBreaks(breaks);
            foreach (var one in breaks)
            {
                Expect(!one.CameOff);
                Show(one.AttachmentId, one.Time, one.At.X);
            }
        }
    }

    static void Main()
    {
        using (var world = new World(File.ReadAllText("level.ron"))) Play(world);
    }

    static void Play(World world)
    {
        world.Set("reeling", "Spool");
        world.Set("stretch_limit_percent", "0.1");
        Rope hoist = world.GetRope(0), line = world.GetRope(1);

        var load = world.AddRectBody(new Pose(new Vec2(10, 215), 5), new Vec2(40, 30), 200, 0.5);
        var trolley = world.AddCapsuleBody(new Pose(new Vec2(340, 20)), 5, 20, 5, 0.5);
        var lamp = world.AddCircleBody(new Pose(new Vec2(150, -100)), 10, 2, 0.5);
        var corners = new[] { new Vec2(0, 0), new Vec2(30, 0), new Vec2(0, 20) };
        var wedge = world.AddPolygonBody(new Pose(new Vec2(200, -900)), corners, 3, 0.5);
        var hook = world.Attach(hoist.EndAt(10), load.EndAt(new Vec2(-10, -15)));
        var eye = world.Attach(line.SlideAt(0.1), trolley.EndAt(new Vec2(0, -10)), friction: 0.05);
        var nail = world.Attach(Endpoint.InWorld(new Vec2(150, -120)), lamp.EndAt(new Vec2(0, -20)), breakForce: 5);

        wedge.Push(new Vec2(300, 0), new Vec2(200, -890));
        wedge.Spin(500);
        line.SetNumberedLoad(3, 0.5, 4);
        line.SetNumberedLoad(4, 0.7, 6);
        hoist.Reel(-50);
        line.SetForce(15, new Vec2(3, -20));
        wedge.SetForce(new Vec2(2, -1), 0.05);
        world.AddLooseWeight(1, 5, new Vec2(-900, 0)).SetForce(new Vec2(-4, 0));
        world.SetSideGravity(20);
        Expect(!world.Grab(new Vec2(0, -500), 10) && world.Grab(new Vec2(660, 92), 10));
        world.MovePointer(new Vec2(660, 95));
        world.Player.Hold();
        world.Player.Steer(-1, 1);
        Run(world, 60);
        world.SetBlend(0.5);

        var turned = wedge.State;
        Show(load.Pose.At.Y, load.Pose.Angle, turned.Pose.At.X, turned.Pose.Angle, turned.Centre.Y, turned.Velocity.X);
        Show(turned.Spin, turned.Mass, turned.Inertia, hoist.NodesPaidOut);
        AttachmentState hooked = hook.State, slid = eye.State;
        Expect(hooked.Intact && !nail.State.Intact && slid.A.Kind == EndKind.Slide && slid.B.Id == trolley.Id);
        Show(hooked.A.Node, slid.A.Along, slid.B.At.Y, hooked.Force.Y, slid.PointA.X, slid.PointB.Y);
        var player = world.Player.State;
        Expect(player.Holds && !player.Rides && player.RopeId == 2);
        Show(player.Point.Y, player.Velocity.X, player.Size.Y, player.Along);

        world.LetGo();
        world.Player.Ride();
        Run(world, 5);
        Expect(world.Player.State.Rides);
        world.Player.LetGo();
        wedge.Remove();
        nail.Remove();
        Refuses(Status.Stale, () => wedge.Spin(1));
        Refuses(Status.Null, () => world.AddPolygonBody(default(Pose), null, 1));
        Refuses(Status.Range, () => world.Attach(hoist.EndAt(99), line.EndAt(0)));
        Run(world, 5);
        var own = trolley.State;
        trolley.HandIn(6, 300, new Pose(own.Centre, own.Pose.Angle), own.Velocity, 90);
        Run(world, 1);
        Show(trolley.Impulse.Linear.X, trolley.Impulse.Linear.Y, trolley.Impulse.Angular);
        Show(world.GetBodies().Length, world.GetAttachments().Length);
        Console.WriteLine("\n" + world.Hash.ToString("x16", CultureInfo.InvariantCulture));
    }
}
