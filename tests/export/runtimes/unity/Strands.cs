// Plays scenes with the strand component, on the preset of ponytail.rs.

using System;
using System.IO;
using System.Linq;
using Ropelab;
using UnityEngine;
using static UnityEngine.PhysicsShapeType2D;

static partial class Play
{
    /// <summary>From the root of the preset's ponytail to its tip, in metres with y up.</summary>
    static readonly Vec2 DrawnTip = new Vec2(-0.2, -0.17);

    static Strand2D NewStrand(Transform holder, Vector2 at, int ropeIndex = 0)
    {
        var owner = new GameObject("Strand");
        owner.AddComponent<MeshFilter>().gameObject.AddComponent<MeshRenderer>();
        owner.transform.SetParent(holder, false);
        owner.transform.localPosition = at;
        var strand = owner.AddComponent<Strand2D>();
        (strand.Preset, strand.RopeIndex) = (new TextAsset(File.ReadAllText("Assets/Ropes/still.ron.txt")), ropeIndex);
        return strand;
    }

    static void Run(Strand2D strand, int frames, Action beforeEach = null)
    {
        for (int frame = 0; frame < frames; frame++)
        {
            Time.deltaTime = 1f / 90;
            beforeEach?.Invoke();
            Send(strand, "LateUpdate");
        }
    }

    static Mesh MeshOf(Strand2D strand) => strand.GetComponent<MeshFilter>().sharedMesh;

    /// <summary>The corners of its mesh, where Unity draws them.</summary>
    static Vec2[] Corners(Strand2D strand) =>
        MeshOf(strand).Vertices.Select(at => (Vec2)(Vector2)strand.transform.TransformPoint(at)).ToArray();

    static Vec2 DrawnEnd(Strand2D strand, bool isTip)
    {
        var pair = isTip ? Corners(strand)[^2..] : Corners(strand);
        return (pair[0] + pair[1]) * 0.5;
    }

    static void ExpectDrawn(Strand2D strand, Vec2 root, Vec2 toTip)
    {
        Expect((DrawnEnd(strand, false) - root).Length < 1e-4, DrawnEnd(strand, false));
        Expect((DrawnEnd(strand, true) - root - toTip).Length < 0.005, (DrawnEnd(strand, true) - root, toTip));
        // Unity culls a triangle that is anticlockwise on the screen, or clockwise under a negative scale.
        var (corners, triangles) = (Corners(strand), MeshOf(strand).Triangles);
        for (int i = 0; i < triangles.Length; i += 3)
        {
            Vec2 a = corners[triangles[i + 1]] - corners[triangles[i]], b = corners[triangles[i + 2]] - corners[triangles[i]];
            Expect((a.X * b.Y - a.Y * b.X) * strand.transform.worldToLocalMatrix.determinant < 0, i);
        }
    }

    static void AStrandFollowsEachWayOfFacingLeft()
    {
        var flips = new Action<SpriteRenderer>[]
        {
            sprite => sprite.flipX = true,
            sprite => sprite.transform.localScale = new Vector3(-1, 1, 1),
            sprite => sprite.transform.localEulerAngles = new Vector3(0, 180, 0),
        };
        foreach (var flip in flips)
        {
            var sprite = new GameObject("Hero").AddComponent<SpriteRenderer>();
            sprite.transform.position = V(3, 1);
            var hair = NewStrand(sprite.transform, V(-0.1f, 0.5f));
            Run(hair, 1);
            ExpectDrawn(hair, new Vec2(2.9, 1.5), DrawnTip);
            flip(sprite);
            Run(hair, 200);
            ExpectDrawn(hair, new Vec2(3.1, 1.5), new Vec2(-DrawnTip.X, DrawnTip.Y));
            Send(hair, "OnDisable");
            Run(hair, 1);
            ExpectDrawn(hair, new Vec2(3.1, 1.5), new Vec2(-DrawnTip.X, DrawnTip.Y));
        }
    }

    // Past half a turn, where the angle of a transform wraps.
    static void AStrandTurnsWithItsBoneAndPlacesItsOwn()
    {
        foreach (float facing in new[] { 1, -1 })
        {
            var (hero, head) = (new GameObject("Hero").transform, new GameObject("Head").transform);
            hero.localScale = new Vector3(facing, 1, 1);
            head.SetParent(hero, false);
            var hair = NewStrand(head, V(0, 0));
            hair.Bones = new[] { new GameObject("Upper").transform, new GameObject("Lower").transform };
            hair.Bones[0].SetParent(head, false);
            hair.Bones[1].SetParent(hair.Bones[0], false);
            Run(hair, 250, () => head.localEulerAngles.z++);
            Run(hair, 200);
            var turned = DrawnTip.Turned(250);
            ExpectDrawn(hair, default, new Vec2(facing * turned.X, turned.Y));
            var (middle, tip) = (hair.Rope.PoseAt(0.5).At, hair.Rope.PoseAt(1).At);
            var reached = hair.Bones[1].TransformPoint(V((float)(tip - middle).Length, 0));
            Expect(((Vec2)(Vector2)reached - tip).Length < 1e-5, (reached.x, reached.y));
        }
    }

    static void APonytailTrailsARunnerAndStaysOnItsHead()
    {
        var hero = new GameObject("Hero").transform;
        var hair = NewStrand(hero, V(0, 0));
        hair.Rope.Set("air_friction", "0.02");
        for (int frame = 0; frame < 100; frame++)
        {
            Run(hair, 1, () => hero.position = V(frame * 0.05f, 0));
            Expect((DrawnEnd(hair, false) - (Vec2)(Vector2)hero.position).Length < 1e-4, frame);
        }
        Expect(DrawnEnd(hair, true).X - hero.position.x < DrawnTip.X - 0.02, DrawnEnd(hair, true));
    }

    static void GrassPartsForALayerThatBrushesIt()
    {
        foreach (int brushedBy in new[] { 0, 1 << 4 })
        {
            GameObject.Scene.Clear();
            var (blade, legs) = (NewStrand(null, V(0, 0), ropeIndex: 1), NewBody(V(-0.5f, 0.12f)));
            AddShape(legs.gameObject, Circle, 0.1f, V(0, 0));
            (legs.gameObject.layer, blade.BrushedBy) = (4, brushedBy);
            Run(blade, 1);
            var (rest, furthest) = (DrawnEnd(blade, true), 0.0);
            Run(blade, 300, () =>
            {
                legs.position += V(0.01f, 0);
                furthest = Math.Max(furthest, (DrawnEnd(blade, true) - rest).Length);
            });
            Expect(brushedBy == 0 ? furthest < 1e-4 : furthest > 0.03, furthest);
            Expect((DrawnEnd(blade, true) - rest).Length < 0.005, "it stands again");
        }
    }

    static void TheLiveLinkGrowsAStrandAgain()
    {
        var hair = NewStrand(null, V(0, 0));
        hair.LiveFile = "live-strand.ron";
        File.WriteAllText(hair.LiveFile, "(physics: (gravity: 0), scene: (ropes: [(path: [(0, 0), (50, 0)])]))");
        for (int tries = 0; tries < 500 && hair.Rope.NodeCount != 2; tries++)
        {
            System.Threading.Thread.Sleep(10);
            Run(hair, 1);
        }
        ExpectDrawn(hair, default, new Vec2(0.5, 0));
    }
}
