// The rope component. It passes values between Unity and the plain C# in the folder Plain.

#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Ropelab
{
    /// <summary>A rope that hangs from this object, meets 2D colliders, and can carry a Rigidbody2D.</summary>
    [AddComponentMenu("Physics 2D/Rope 2D (ropelab)")]
    [RequireComponent(typeof(LineRenderer))]
    // After the game's own scripts: one that then set the body's velocity would undo the rope's pull.
    [DefaultExecutionOrder(10000)]
    public sealed class Rope2D : MonoBehaviour
    {
        [Tooltip("An exported preset. The rope takes its tuning, and not its scene.")]
        public TextAsset? Preset;

        [Tooltip("Holds the far end, as for a bridge.")]
        public Transform? End;

        [Tooltip("Hangs from the nearest node. Set or clear it at any time.")]
        public Rigidbody2D? Body;

        [Tooltip("In metres, for a rope that starts with no End and no Body.")]
        [Min(0.01f)]
        public float Length = 3;

        [Tooltip("How much longer the rope is than the straight line, as a share of that.")]
        [Min(0)]
        public float Slack;

        public LayerMask CollidesWith = ~0;

        [Tooltip("Colliders on these layers brush it aside, and it slips past them.")]
        public LayerMask BrushedBy;

        [Tooltip("In the editor, a preset file to follow while the workbench saves it.")]
        public string LiveFile = "";

        readonly List<Vec2> path = new List<Vec2>();
        readonly List<Piece> pieces = new List<Piece>();
        readonly List<LineRenderer> lines = new List<LineRenderer>();
        Vector3[] positions = { };
        GameRope? simulation;
        Colliders? colliders;
        Rigidbody2D? hanging;
        Mount? head, tail;

        /// <summary>The rope's own world, in metres with y up. The component steps it.</summary>
        public World World => Simulation.World;

        /// <summary>To reel, cut, strike or load it.</summary>
        public Rope Rope => Simulation.Rope;

        // Made at first use, so that a script can add the component and then fill it in.
        GameRope Simulation => simulation ??= Build();

        Mount Head => head ??= new Mount(transform);

        Mount? Tail => End == null ? null : tail != null && tail.Holder == End ? tail : tail = new Mount(End);

        PhysicsScene2D Scene => gameObject.scene.GetPhysicsScene2D();

        // Unity steps only the default physics scene by itself.
        SimulationMode2D Mode =>
            Scene == Physics2D.defaultPhysicsScene ? Physics2D.simulationMode : SimulationMode2D.Script;

        GameRope Build()
        {
            if (Preset == null) throw new InvalidOperationException($"The rope on {name} has no Preset.");
            var from = Head.Simulated;
            var to = Tail?.Simulated ?? (Body != null ? (Vec2)Body.worldCenterOfMass : from - new Vec2(0, Length));
            var built = new GameRope(Preset.text, from, to, Slack, holdsEnd: End != null);
            if (Application.isEditor && !Library.IsPortable && LiveFile.Length > 0) built.World.Watch(LiveFile);
            colliders = new Colliders(built.World);
            return built;
        }

        void FixedUpdate()
        {
            if (Mode == SimulationMode2D.FixedUpdate) Simulate(Time.fixedDeltaTime);
        }

        void Update()
        {
            if (Mode == SimulationMode2D.Update) Simulate(Time.deltaTime);
        }

        /// <summary>
        /// Steps the rope. Call it just before each Physics2D.Simulate or PhysicsScene2D.Simulate of your own, with the
        /// same time. Where Unity steps the physics, the component calls it.
        /// </summary>
        public void Simulate(float seconds)
        {
            if (!(seconds > 0)) return;
            try
            {
                Step(Simulation, seconds);
            }
            catch
            {
                // Or Unity would log the same error fifty times a second.
                enabled = false;
                throw;
            }
        }

        void Step(GameRope rope, float seconds)
        {
            if (rope.Poll() is string problem) Debug.LogWarning(problem, this);
            rope.Match(Time.fixedDeltaTime, Physics2D.gravity);
            rope.MoveEnds(Head.Simulated, Tail?.Simulated);
            var near = (CollidesWith.value | BrushedBy.value) == 0 ? default : rope.Surroundings;
            colliders?.Follow(Scene, near, CollidesWith, BrushedBy, Body, Head.Carrier);
            // Unity's == also takes a destroyed body for null.
            if (Body == null)
            {
                hanging = null;
                rope.LetGo();
                rope.Step(seconds);
                return;
            }
            var centre = Body.worldCenterOfMass;
            if (Body != hanging) rope.Hang(Body.mass, centre);
            hanging = Body;
            var impulse = rope.StepWith(
                seconds, Body.mass, centre, Body.GetPointVelocity(centre), Physics2D.gravity * Body.gravityScale);
            Body.AddForce((Vector2)impulse, ForceMode2D.Impulse);
        }

        void LateUpdate()
        {
            if (simulation == null) return;
            if (Mode == SimulationMode2D.FixedUpdate && simulation.IsInStep)
            {
                // As Unity draws a body whose Interpolate is on.
                World.SetBlend(Math.Clamp((Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime, 0, 1));
            }
            Rope.GetPath(path);
            Rope.GetPieces(pieces);
            simulation.DrawEndsAt(path, pieces, Head.Drawn, Tail?.Drawn);
            while (lines.Count < pieces.Count) lines.Add(NewLine());
            if (positions.Length < path.Count) positions = new Vector3[2 * path.Count];
            float depth = transform.position.z;
            for (int i = 0; i < lines.Count; i++)
            {
                var piece = i < pieces.Count ? pieces[i] : default;
                for (int j = 0; j < piece.Count; j++)
                {
                    var point = (Vector2)path[piece.First + j];
                    positions[j] = new Vector3(point.x, point.y, depth);
                }
                lines[i].useWorldSpace = true;
                lines[i].positionCount = piece.Count;
                // Unity ignores those past the count.
                lines[i].SetPositions(positions);
            }
        }

        /// <summary>This object's own line, and after a tear a copy of it for each further piece.</summary>
        LineRenderer NewLine()
        {
            var own = GetComponent<LineRenderer>();
            if (lines.Count == 0) return own;
            var line = new GameObject("Torn piece") { layer = gameObject.layer }.AddComponent<LineRenderer>();
            line.transform.SetParent(transform, false);
            line.sharedMaterial = own.sharedMaterial;
            line.widthCurve = own.widthCurve;
            line.widthMultiplier = own.widthMultiplier;
            line.colorGradient = own.colorGradient;
            line.textureMode = own.textureMode;
            line.sortingLayerID = own.sortingLayerID;
            line.sortingOrder = own.sortingOrder;
            return line;
        }

        // Unity also calls this before it reloads scripts. Enabling the component again lays a new rope.
        void OnDisable()
        {
            simulation?.Dispose();
            (simulation, colliders, hanging, head, tail) = (null, null, null, null, null);
            foreach (var line in lines)
            {
                if (line == null) continue;
                line.positionCount = 0;
                if (line.gameObject != gameObject) Destroy(line.gameObject);
            }
            lines.Clear();
        }
    }
}
