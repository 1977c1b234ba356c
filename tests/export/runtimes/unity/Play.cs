// Plays scenes with the rope component, in the order in which Unity calls things.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using Ropelab;
using UnityEngine;
using static UnityEngine.PhysicsShapeType2D;

static partial class Play
{
    static void Main()
    {
        var scenes = new Action[]
        {
            ABodySwingsAsAPendulum, TheSnippetTakesHoldWithoutALaunch, EachShapeHoldsARopeUp, ATurningBodyLiftsARope,
            OnlyNearShapesBecomeObstacles, ATornRopeIsTwoLines, TheLiveLinkKeepsUnitysGravity, MistakesAreToldOnce,
            SlowMotionKeepsThePeriod, GravityMayPointAnyWay, AnInterpolatedCarrierIsSteady, EachSimulationModeSteps,
            ALocalPhysicsSceneHasItsOwnColliders, TheMouseDragsWithALimitedForce,
            AStrandFollowsEachWayOfFacingLeft, AStrandTurnsWithItsBoneAndPlacesItsOwn,
            APonytailTrailsARunnerAndStaysOnItsHead, GrassPartsForALayerThatBrushesIt, TheLiveLinkGrowsAStrandAgain,
        };
        foreach (var scene in scenes)
        {
            GameObject.Scene.Clear();
            (Time.fixedDeltaTime, Physics2D.gravity, Physics2D.simulationMode) = (0.02f, V(0, -9.81f), default);
            if (Library.IsPortable && scene.Method.Name.StartsWith("TheLiveLink")) continue;
            scene();
            Expect(Debug.Warnings.Count == 0, Debug.Warnings.FirstOrDefault());
        }
        if (Library.IsPortable) PlayTheFallback();
        else AnEditThatTheFallbackWouldRefuseIsToldOf();
        Console.WriteLine("passed");
    }

    static void Expect(bool holds, object found = null, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"Play.cs:{line} failed: {found}");
    }

    static Vector2 V(float x, float y) => new Vector2(x, y);

    static void Send(MonoBehaviour script, string message) =>
        script.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance)
            .Invoke(script, BindingFlags.DoNotWrapExceptions, null, null, null);

    static void MoveBodies(float seconds)
    {
        foreach (var body in GameObject.Scene.OfType<Rigidbody2D>())
        {
            body.Velocity += Physics2D.gravity * (body.gravityScale * seconds);
            body.position += body.Velocity * seconds;
        }
    }

    static void Run(Rope2D rope, int steps, Action afterEach = null)
    {
        for (int step = 0; step < steps && rope.enabled; step++)
        {
            Send(rope, "FixedUpdate");
            MoveBodies(Time.fixedDeltaTime);
            Time.timeAsDouble = Time.fixedTimeAsDouble + Time.fixedDeltaTime;
            Send(rope, "LateUpdate");
            afterEach?.Invoke();
        }
    }

    static Rope2D NewRope(Vector2? end = null, float slack = 0)
    {
        var rope = new GameObject("Rope").AddComponent<LineRenderer>().gameObject.AddComponent<Rope2D>();
        rope.Preset = new TextAsset(File.ReadAllText("Assets/Ropes/grappling-swing.ron.txt"));
        rope.Slack = slack;
        if (end != null) (rope.End = new GameObject("End").transform).position = end.Value;
        return rope;
    }

    static Rigidbody2D NewBody(Vector2 at, float gravityScale = 1)
    {
        var body = new GameObject("Body").AddComponent<Rigidbody2D>();
        (body.position, body.mass, body.gravityScale) = (at, 70, gravityScale);
        return body;
    }

    static Collider2D AddShape(GameObject owner, PhysicsShapeType2D type, float radius, params Vector2[] vertices)
    {
        var collider = owner.transform.GetComponent<Collider2D>() ?? owner.AddComponent<Collider2D>();
        collider.Shapes.Add(new PhysicsShape2D { shapeType = type, radius = radius, Vertices = vertices });
        return collider;
    }

    static Vector2[] Drawn(LineRenderer line) =>
        Enumerable.Range(0, line.positionCount).Select(i => (Vector2)line.GetPosition(i)).ToArray();

    static Vector2[] Drawn(Rope2D rope) => Drawn(rope.GetComponent<LineRenderer>());

    static float HeightAt(Rope2D rope, float x) => Drawn(rope).OrderBy(point => Math.Abs(point.x - x)).First().y;

    static void ABodySwingsAsAPendulum()
    {
        foreach (float gravityScale in new[] { 1, 3 })
        {
            var rope = NewRope();
            var body = rope.Body = NewBody(V(0.3f, -3), gravityScale);
            AddShape(body.gameObject, Circle, 0.5f, V(0, 0));
            var crossings = new List<int>();
            var (step, before, length) = (0, body.position.x, body.position.magnitude);
            // The preset's links are 15 cm of 200 kN/m. A load that comes on at once stretches them up to twice as far.
            double strain = body.mass * 9.81 * gravityScale / (200e3 * 0.15), hanging = length * (1 + strain);
            Run(rope, 600, () =>
            {
                if (before > 0 && body.position.x <= 0) crossings.Add(step);
                (step, before) = (step + 1, body.position.x);
                Expect(Math.Abs(body.position.magnitude - hanging) < length * strain, body.position.magnitude);
                Expect((Drawn(rope).Last() - body.position).magnitude < 1e-3);
            });
            double period = (crossings.Last() - crossings[0]) * 0.02 / (crossings.Count - 1);
            Expect(Math.Abs(period / (2 * Math.PI * Math.Sqrt(hanging / (9.81 * gravityScale))) - 1) < 0.01, period);
        }
    }

    static void TheSnippetTakesHoldWithoutALaunch()
    {
        var (vine, body) = (NewRope(), NewBody(V(2, -2)));
        var player = body.gameObject.AddComponent<Swinger>();
        player.Vine = vine;
        player.Toggle();
        Expect(vine.Body == null, "out of reach");
        body.position = V(0.45f, -2);
        player.Toggle();
        // Falling from there to the bottom of its swing would give it 1 m/s.
        Run(vine, 200, () => Expect(body.Velocity.magnitude < 2.5, body.Velocity.magnitude));
        Expect(Math.Abs(body.position.magnitude - 2) < 0.1 && vine.World.Nearest(body.position)?.Distance < 0.01);
        player.Toggle();
        Run(vine, 50);
        Expect(body.position.y < -5, "let go");
        UnityEngine.Object.Destroy(vine.Body = NewBody(V(0, -3)));
        Run(vine, 1);
    }

    // Each has its top 0.3 m under the middle of a bridge, which is let out until it would sag over 1 m.
    static void EachShapeHoldsARopeUp()
    {
        var rope = NewRope(V(4, 0));
        bool IsHeldUp()
        {
            Send(rope, "OnDisable");
            rope.Rope.Reel(1);
            Run(rope, 60);
            rope.Rope.Reel(0);
            Run(rope, 100);
            return HeightAt(rope, 2) > -0.31;
        }
        Expect(!IsHeldUp());
        var shapes = new (PhysicsShapeType2D, float, Vector2[])[]
        {
            (Circle, 0.2f, new[] { V(2, -0.5f) }),
            (Capsule, 0.1f, new[] { V(2, -0.4f), V(2, -0.9f) }),
            (Capsule, 0.2f, new[] { V(2, -0.5f), V(2, -0.5f) }),
            (Polygon, 0, new[] { V(1.7f, -0.3f), V(2, -0.6f), V(2.3f, -0.3f) }),
            (Edges, 0, new[] { V(1.7f, -0.3f), V(2, -0.6f), V(2.3f, -0.3f), V(1.7f, -0.3f) }),
        };
        foreach (var (type, radius, vertices) in shapes)
        {
            var collider = AddShape(new GameObject("Ground"), type, radius, vertices);
            Expect(IsHeldUp(), type);
            collider.isTrigger = true;
            Expect(!IsHeldUp(), type);
            (collider.isTrigger, collider.gameObject.layer, rope.CollidesWith) = (false, 3, 1);
            Expect(!IsHeldUp(), type);
            collider.gameObject.layer = 0;
            Expect(IsHeldUp(), type);
            UnityEngine.Object.Destroy(collider);
            Run(rope, 100);
            Expect(HeightAt(rope, 2) < -0.8, type);
        }
    }

    // An arm of 1.8 m turns anticlockwise from level to upright under a bridge, and its angle wraps on the way.
    static void ATurningBodyLiftsARope()
    {
        foreach (var type in new[] { Capsule, Edges })
        {
            GameObject.Scene.Clear();
            var (rope, arm) = (NewRope(V(4, 0), slack: 0.2f), NewBody(V(2, -1.5f), gravityScale: 0));
            AddShape(arm.gameObject, type, 0.02f, V(0, 0), (Vector2)new Vec2(1.8, 0).Turned(-135));
            arm.rotation = 135;
            for (int step = 0; step < 180; step++)
            {
                arm.rotation = (float)Math.IEEERemainder(arm.rotation + 0.5, 360);
                Run(rope, 1);
            }
            Run(rope, 50);
            var top = Drawn(rope).OrderBy(point => point.y).Last();
            Expect((top - V(2, 0.3f)).magnitude < 0.1, (type, top.x, top.y));
        }
    }

    static int ObstacleCount(World world) => world.GetObstacles().Length;

    static void OnlyNearShapesBecomeObstacles()
    {
        var (rope, tiles) = (NewRope(), new GameObject("Tile map"));
        for (int x = -500; x < 500; x++) AddShape(tiles, Polygon, 0, V(x, -5), V(x + 1, -5), V(x + 1, -4), V(x, -4));
        Run(rope, 2);
        Expect(ObstacleCount(rope.World) == 6, ObstacleCount(rope.World));
        rope.Rope.Teleport(new Vec2(100, 0));
        rope.transform.position = V(100, 0);
        Run(rope, 2);
        Expect(ObstacleCount(rope.World) == 6 && rope.World.GetObstacle(6).Pose.At.X > 90);
        AddShape(tiles, Circle, 0.1f, V(101, -1));
        Run(rope, 1);
        Expect(ObstacleCount(rope.World) == 7, "a changed collider is read again");
    }

    static void ATornRopeIsTwoLines()
    {
        var rope = NewRope(V(4, 0), slack: 0.1f);
        rope.GetComponent<LineRenderer>().widthMultiplier = 0.04f;
        rope.Rope.Cut(10);
        Run(rope, 50);
        var lines = GameObject.Scene.OfType<LineRenderer>().ToArray();
        Expect(lines.Length == 2 && lines[0].positionCount == 11 && lines[1].widthMultiplier == 0.04f);
        Expect((Drawn(lines[1]).Last() - V(4, 0)).magnitude < 1e-6);
        Send(rope, "OnDisable");
        Expect(lines[0].positionCount == 0 && lines[1].gameObject == null);
    }

    static void TheLiveLinkKeepsUnitysGravity()
    {
        var rope = NewRope();
        rope.LiveFile = "live.ron";
        File.WriteAllText(rope.LiveFile, "(physics: (node_mass: 1, air_friction: 9, gravity: 5, step_hz: 200))");
        double weight = rope.Rope.NodeCount * 9.81;
        for (int tries = 0; Math.Abs(rope.World.GetAnchor(0).Force.Y / -weight - 1) > 0.01; tries++)
        {
            Expect(tries < 500, rope.World.GetAnchor(0).Force);
            Thread.Sleep(10);
            Run(rope, 20);
        }
        Expect(Math.Abs(rope.World.Clock.StepSeconds - 0.02) < 1e-6);
    }

    /// <summary>Lets a body go on a 3 m rope. It must be at the far side after half a period. `step` gives its time.</summary>
    static void ExpectHalfASwing(Func<Rope2D, float> step)
    {
        GameObject.Scene.Clear();
        var (rope, down) = (NewRope(), (Vec2)Physics2D.gravity * (1 / Physics2D.gravity.magnitude));
        var body = rope.Body = NewBody((Vector2)(down * 3).Turned(6));
        for (double time = 0; time < Math.PI * Math.Sqrt(3.07 / Physics2D.gravity.magnitude);) time += step(rope);
        var miss = (Vec2)body.position - (down * 3.07).Turned(-6);
        Expect(rope.enabled && miss.Length < 0.08 && Math.Abs(miss.X * down.Y - miss.Y * down.X) < 0.02, (miss.X, miss.Y));
    }

    static float FixedStep(Rope2D rope)
    {
        Run(rope, 1);
        return Time.fixedDeltaTime;
    }

    // A game scales fixedDeltaTime with timeScale. These are past each end of the engine's step rates.
    static void SlowMotionKeepsThePeriod()
    {
        foreach (float seconds in new[] { 0.0002f, 0.0001f })
        {
            Time.fixedDeltaTime = seconds;
            ExpectHalfASwing(FixedStep);
        }
        Time.fixedDeltaTime = 0.25f;
        var rope = NewRope();
        Run(rope, 4);
        Expect(Math.Abs(rope.World.Clock.Time - 1) < 1e-6 && Drawn(rope).Length > 2, rope.World.Clock.Time);
    }

    static void GravityMayPointAnyWay()
    {
        foreach (var gravity in new[] { V(6, -8), V(-9.81f, 0) })
        {
            Physics2D.gravity = gravity;
            ExpectHalfASwing(FixedStep);
        }
        GameObject.Scene.Clear();
        var bridge = NewRope(V(0, -4), slack: 0.1f);
        Run(bridge, 500);
        Expect(Drawn(bridge).Min(point => point.x) < -0.6, "it sags to the left");
    }

    // The transform lags its body by a share of a step that differs from one frame to the next.
    static void AnInterpolatedCarrierIsSteady()
    {
        var (rope, random) = (NewRope(), new Random(1));
        var carrier = rope.gameObject.AddComponent<Rigidbody2D>();
        (carrier.interpolation, carrier.gravityScale) = (RigidbodyInterpolation2D.Interpolate, 0);
        carrier.Velocity = V(5, 0);
        var points = new List<Vec2>();
        for (int step = 0; step < 50; step++)
        {
            float x = carrier.position.x;
            Send(rope, "FixedUpdate");
            rope.Rope.GetPoints(points);
            Expect(Math.Abs(points[0].X - x) < 1e-5, (points[0].X, x));
            MoveBodies(0.02f);
            rope.transform.position = carrier.position - carrier.Velocity * (0.02f * (float)random.NextDouble());
            Send(rope, "LateUpdate");
            Expect((Drawn(rope)[0] - (Vector2)rope.transform.position).magnitude < 1e-5, "it is drawn on its holder");
        }
    }

    static void EachSimulationModeSteps()
    {
        var random = new Random(1);
        foreach (var mode in new[] { SimulationMode2D.Update, SimulationMode2D.Script })
        {
            Physics2D.simulationMode = mode;
            ExpectHalfASwing(rope =>
            {
                Time.deltaTime = 0.005f + 0.01f * (float)random.NextDouble();
                Send(rope, "FixedUpdate");
                Send(rope, "Update");
                if (mode == SimulationMode2D.Script) rope.Simulate(Time.deltaTime);
                MoveBodies(Time.deltaTime);
                Send(rope, "LateUpdate");
                return Time.deltaTime;
            });
        }
    }

    static void ALocalPhysicsSceneHasItsOwnColliders()
    {
        var (rope, own) = (NewRope(), new GameObject("In its scene"));
        rope.gameObject.scene = own.scene = new UnityEngine.SceneManagement.Scene { Physics = 1 };
        AddShape(own, Circle, 0.1f, V(1, -1));
        AddShape(new GameObject("In the default scene"), Circle, 0.1f, V(-1, -1));
        Run(rope, 5);
        Expect(rope.World.Clock.Time == 0, "Unity does not step such a scene");
        rope.Simulate(0.02f);
        Expect(ObstacleCount(rope.World) == 1 && rope.World.GetObstacle(0).Pose.At.X == 1);
    }

    static void TheMouseDragsWithALimitedForce()
    {
        var rope = NewRope();
        Expect(rope.World.Grab(V(0.05f, -3), 0.1));
        rope.World.MovePointer(V(6, 0));
        Run(rope, 100);
        Expect(Drawn(rope).Last().x > 2.9 && Drawn(rope).Last().x < 3.6, Drawn(rope).Last().x);
    }

    static void MistakesAreToldOnce()
    {
        AddShape(new GameObject("Bow tie"), Polygon, 0, V(1, 0), V(2, -1), V(2, 0), V(1, -1));
        Run(NewRope(), 5);
        // The portable solver takes an outline that crosses itself.
        Expect(Debug.Warnings.Count == (Library.IsPortable ? 0 : 1), Debug.Warnings.Count);
        Debug.Warnings.Clear();

        var rope = NewRope();
        rope.Preset = null;
        try { Run(rope, 1); } catch (InvalidOperationException error) when (error.Message.Contains("no Preset")) { }
        Expect(!rope.enabled);
    }
}
