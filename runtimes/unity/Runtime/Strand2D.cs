// The strand component: hair, a tail, a scarf or a plant.

#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Ropelab
{
    /// <summary>A preset's rope that grows from this object, turns and flips with it, and is drawn as a mesh.</summary>
    [AddComponentMenu("Physics 2D/Strand 2D (ropelab)")]
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    // After the game's own scripts, which may still move its holder in LateUpdate.
    [DefaultExecutionOrder(10000)]
    public sealed class Strand2D : MonoBehaviour
    {
        [Tooltip("An exported preset. The strand is one of its ropes, with that rope's shape and tuning.")]
        public TextAsset? Preset;

        [Tooltip("Which of the preset's ropes, from 0.")]
        [Min(0)]
        public int RopeIndex;

        [Tooltip("Starts at rest, and not as it was drawn.")]
        public bool StartsSettled = true;

        [Tooltip("Flip X and Flip Y of this sprite flip the strand too. By default it is the nearest parent's.")]
        public SpriteRenderer? FlipsWith;

        [Tooltip("Colliders on these layers stop it.")]
        public LayerMask CollidesWith;

        [Tooltip("Colliders on these layers brush it aside, and it slips past them.")]
        public LayerMask BrushedBy;

        [Tooltip("The drawn width, as a multiple of the rope's thickness.")]
        [Min(0.01f)]
        public float WidthScale = 1;

        [Tooltip("The metres that one copy of the texture covers. With 0, one copy covers it all.")]
        [Min(0)]
        public float TileLength;

        [Tooltip("How many pieces of a curve each link is drawn as.")]
        [Range(1, 32)]
        public int Smoothing = 3;

        [Tooltip("For pixel art: puts every corner on a whole pixel of the preset.")]
        public bool WholePixels;

        public string SortingLayerName = "Default";

        public int SortingOrder;

        [Tooltip("Laid evenly along it from the root, each with its x axis toward the next.")]
        public Transform[] Bones = Array.Empty<Transform>();

        [Tooltip("In the editor, a preset file to follow while the workbench saves it.")]
        public string LiveFile = "";

        readonly Strip strip = new Strip();
        readonly List<Vector3> positions = new List<Vector3>();
        readonly List<Vector2> uvs = new List<Vector2>();
        readonly List<int> triangles = new List<int>();
        GameStrand? simulation;
        Colliders? colliders;
        Rigidbody2D? carrier;
        Mesh? mesh;

        /// <summary>The strand's own world, in metres with y up. The component steps it.</summary>
        public World World => Simulation.World;

        /// <summary>To strike, cut or retune it, or to ask for a pose along it.</summary>
        public Rope Rope => Simulation.Rope;

        // Made at first use, so that a script can add the component and then fill it in.
        GameStrand Simulation => simulation ??= Build();

        /// <summary>Where the root is drawn, with its sprite's flips, which Unity does not pass to children.</summary>
        Frame Root
        {
            get
            {
                Vector3 at = transform.position;
                Vector3 right = transform.TransformVector(1, 0, 0), up = transform.TransformVector(0, 1, 0);
                if (FlipsWith != null && (FlipsWith.flipX || FlipsWith.flipY))
                {
                    var pivot = FlipsWith.transform.position;
                    at = pivot + Flipped(at - pivot, FlipsWith);
                    (right, up) = (Flipped(right, FlipsWith), Flipped(up, FlipsWith));
                }
                return new Frame((Vector2)at, (Vector2)right, (Vector2)up);
            }
        }

        static Vector3 Flipped(Vector3 vector, SpriteRenderer sprite)
        {
            var own = sprite.transform.InverseTransformVector(vector);
            float x = sprite.flipX ? -own.x : own.x, y = sprite.flipY ? -own.y : own.y;
            return sprite.transform.TransformVector(x, y, own.z);
        }

        GameStrand Build()
        {
            if (Preset == null) throw new InvalidOperationException($"The strand on {name} has no Preset.");
            if (FlipsWith == null) FlipsWith = GetComponentInParent<SpriteRenderer>();
            carrier = GetComponentInParent<Rigidbody2D>();
            var built = new GameStrand(Preset.text, RopeIndex, Root);
            if (Application.isEditor && !Library.IsPortable && LiveFile.Length > 0) built.World.Watch(LiveFile);
            colliders = new Colliders(built.World);
            MeetColliders(built);
            if (StartsSettled) built.World.Settle();
            return built;
        }

        void MeetColliders(GameStrand strand)
        {
            var near = (CollidesWith.value | BrushedBy.value) == 0 ? default : strand.Surroundings;
            colliders?.Follow(gameObject.scene.GetPhysicsScene2D(), near, CollidesWith, BrushedBy, null, carrier);
        }

        // Not FixedUpdate: a strand pushes nothing, and must stay on a holder that is animated in every frame.
        void LateUpdate()
        {
            try
            {
                var strand = Simulation;
                if (strand.World.Poll(out var problem)) strand.Replace(File.ReadAllText(LiveFile));
                if (problem != null) Debug.LogWarning(problem, this);
                MeetColliders(strand);
                strand.Advance(Root, Time.deltaTime);
                FillMesh();
                PlaceBones();
            }
            catch
            {
                // Or Unity would log the same error in every frame.
                enabled = false;
                throw;
            }
        }

        void FillMesh()
        {
            Rope.GetStrip(strip, new StripStyle(WidthScale, TileLength, Smoothing, WholePixels));
            var (localFromWorld, depth) = (transform.worldToLocalMatrix, transform.position.z);
            positions.Clear();
            uvs.Clear();
            triangles.Clear();
            foreach (var vertex in strip.Vertices)
            {
                positions.Add(localFromWorld.MultiplyPoint3x4(new Vector3(vertex.X, vertex.Y, depth)));
                uvs.Add(new Vector2(vertex.U, vertex.V));
            }
            foreach (int index in strip.Indices) triangles.Add(index);
            // Unity's front faces wind clockwise, except under a negative scale.
            if (localFromWorld.determinant > 0) triangles.Reverse();

            if (mesh == null) GetComponent<MeshFilter>().sharedMesh = mesh = NewMesh();
            mesh.Clear();
            mesh.SetVertices(positions);
            mesh.SetUVs(0, uvs);
            mesh.SetTriangles(triangles, 0);
        }

        Mesh NewMesh()
        {
            var drawer = GetComponent<MeshRenderer>();
            (drawer.sortingLayerName, drawer.sortingOrder) = (SortingLayerName, SortingOrder);
            var made = new Mesh { name = "Strand" };
            made.MarkDynamic();
            return made;
        }

        void PlaceBones()
        {
            for (int i = 0; i < Bones.Length; i++)
            {
                if (Bones[i] == null) continue;
                var (from, to) = (Rope.PoseAt((double)i / Bones.Length).At, Rope.PoseAt((i + 1.0) / Bones.Length).At);
                var bone = Bones[i];
                bone.position = new Vector3((float)from.X, (float)from.Y, bone.position.z);
                // In its parent's frame, which may be flipped.
                Vector3 way = (Vector2)(to - from);
                if (bone.parent != null) way = bone.parent.InverseTransformVector(way);
                bone.localEulerAngles = new Vector3(0, 0, (float)((Vec2)(Vector2)way).Degrees);
            }
        }

        // Unity also calls this before it reloads scripts. Enabling the component again grows a new strand.
        void OnDisable()
        {
            simulation?.Dispose();
            if (mesh != null) Destroy(mesh);
            (simulation, colliders, mesh) = (null, null, null);
        }
    }
}
