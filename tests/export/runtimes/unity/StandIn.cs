// The parts of Unity's API that the package uses, declared as Unity's scripting reference gives them, with just enough
// behind them to play a scene. Bodies fall and take impulses, and collide with nothing. It is not Unity.

using System;
using System.Collections.Generic;
using System.Linq;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type requiredComponent, Type other = null) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    // Unused, but the package has a Pose of its own, and must compile beside this one.
    public struct Pose { }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public float magnitude => MathF.Sqrt(x * x + y * y);
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => a + b * -1;
        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
    }

    public struct Matrix4x4
    {
        internal Numerics.Matrix4x4 Rows;
        public float determinant => Rows.GetDeterminant();
        public Vector3 MultiplyPoint3x4(Vector3 point) => Times(point, 1);

        internal Vector3 Times(Vector3 v, float w)
        {
            var product = Numerics.Vector4.Transform(new Numerics.Vector4(v.x, v.y, v.z, w), Rows);
            return new Vector3(product.X, product.Y, product.Z);
        }
    }

    public struct LayerMask
    {
        public int value;
        public static implicit operator LayerMask(int mask) => new LayerMask { value = mask };
    }

    public class Object
    {
        public string name = "";
        bool isDestroyed;
        public static void Destroy(Object obj) => obj.isDestroyed = true;
        static object Living(Object obj) => obj is null || obj.isDestroyed ? null : obj;
        public static bool operator ==(Object a, Object b) => Living(a) == Living(b);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) { this.text = text; }
        public string text { get; }
    }

    namespace SceneManagement
    {
        public struct Scene { internal int Physics; }
    }

    public class GameObject : Object
    {
        public SceneManagement.Scene scene { get; internal set; }
        internal static readonly List<Component> Scene = new List<Component>();
        public int layer;
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); }
        public Transform transform { get; }

        public T AddComponent<T>() where T : Component
        {
            var component = Activator.CreateInstance<T>();
            component.gameObject = this;
            Scene.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() =>
            GameObject.Scene.Where(one => one.gameObject == gameObject).OfType<T>().FirstOrDefault();
        public T GetComponentInParent<T>() =>
            GetComponent<T>() ?? (transform.parent is null ? default : transform.parent.GetComponentInParent<T>());
    }

    public class Transform : Component
    {
        public Vector3 localPosition, localEulerAngles, localScale = new Vector3(1, 1, 1);
        public Transform parent { get; private set; }
        public void SetParent(Transform parent, bool worldPositionStays) => this.parent = parent;
        // Right only with no parent.
        public Vector3 eulerAngles => localEulerAngles;

        public Vector3 position
        {
            get => TransformPoint(default);
            set => localPosition = parent is null ? value : parent.worldToLocalMatrix.Times(value, 1);
        }

        Numerics.Matrix4x4 ToWorld =>
            Numerics.Matrix4x4.CreateScale(localScale.x, localScale.y, localScale.z)
            * Numerics.Matrix4x4.CreateRotationZ(localEulerAngles.z * MathF.PI / 180)
            * Numerics.Matrix4x4.CreateRotationY(localEulerAngles.y * MathF.PI / 180)
            * Numerics.Matrix4x4.CreateTranslation(localPosition.x, localPosition.y, localPosition.z)
            * (parent?.ToWorld ?? Numerics.Matrix4x4.Identity);

        public Matrix4x4 worldToLocalMatrix =>
            Numerics.Matrix4x4.Invert(ToWorld, out var inverse) ? new Matrix4x4 { Rows = inverse } : default;

        public Vector3 TransformPoint(Vector3 position) => new Matrix4x4 { Rows = ToWorld }.Times(position, 1);
        public Vector3 TransformVector(float x, float y, float z) =>
            new Matrix4x4 { Rows = ToWorld }.Times(new Vector3(x, y, z), 0);
        public Vector3 InverseTransformVector(Vector3 vector) => worldToLocalMatrix.Times(vector, 0);
    }

    public class SpriteRenderer : Component { public bool flipX, flipY; }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class MeshRenderer : Component { public string sortingLayerName; public int sortingOrder; }

    public class Mesh : Object
    {
        internal Vector3[] Vertices = { };
        internal int[] Triangles = { };
        public void MarkDynamic() { }
        public void Clear() => (Vertices, Triangles) = (new Vector3[0], new int[0]);
        public void SetVertices(List<Vector3> inVertices) => Vertices = inVertices.ToArray();

        public void SetUVs(int channel, List<Vector2> uvs)
        {
            if (uvs.Count != Vertices.Length) throw new ArgumentException("there must be one for each vertex");
        }

        public void SetTriangles(List<int> triangles, int submesh) => Triangles = triangles.ToArray();
    }

    public class MonoBehaviour : Component { public bool enabled = true; }
    public class Material : Object { }
    public class AnimationCurve { }
    public class Gradient { }
    public enum LineTextureMode { Stretch, Tile }

    public class LineRenderer : Component
    {
        Vector3[] positions = { };
        public bool useWorldSpace;
        public int positionCount, sortingLayerID, sortingOrder;
        public float widthMultiplier;
        public Material sharedMaterial;
        public AnimationCurve widthCurve;
        public Gradient colorGradient;
        public LineTextureMode textureMode;
        public Vector3 GetPosition(int index) => positions[index];

        public void SetPosition(int index, Vector3 position)
        {
            Array.Resize(ref positions, positionCount);
            positions[index] = position;
        }

        // Points past positionCount are ignored.
        public void SetPositions(Vector3[] positions)
        {
            Array.Resize(ref this.positions, positionCount);
            Array.Copy(positions, this.positions, positionCount);
        }
    }

    public static class Application { public static bool isEditor => true; }

    public static class Time
    {
        public static float fixedDeltaTime = 0.02f, deltaTime;
        public static double timeAsDouble, fixedTimeAsDouble;
    }

    public static class Debug
    {
        internal static readonly List<string> Warnings = new List<string>();
        public static void Log(object message) { }
        public static void LogWarning(object message, Object context = null) => Warnings.Add(message.ToString());
    }

    public enum ForceMode2D { Force, Impulse }
    public enum RigidbodyInterpolation2D { None, Interpolate, Extrapolate }
    public enum SimulationMode2D { FixedUpdate, Update, Script }

    public class Rigidbody2D : Component
    {
        internal Vector2 Velocity;
        public RigidbodyInterpolation2D interpolation;
        public Vector2 position;
        public float rotation, mass = 1, gravityScale = 1;
        public Vector2 worldCenterOfMass => position;
        public Vector2 GetPointVelocity(Vector2 point) => Velocity;
        public void AddForce(Vector2 force, ForceMode2D mode) =>
            Velocity += force * ((mode == ForceMode2D.Impulse ? 1 : Time.fixedDeltaTime) / mass);
    }

    public enum PhysicsShapeType2D { Circle, Capsule, Polygon, Edges }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType;
        public float radius;
        internal Vector2[] Vertices;
    }

    public class PhysicsShapeGroup2D
    {
        internal List<PhysicsShape2D> Shapes;
        public PhysicsShape2D GetShape(int shapeIndex) => Shapes[shapeIndex];

        public void GetShapeVertices(int shapeIndex, List<Vector2> vertices)
        {
            vertices.Clear();
            vertices.AddRange(Shapes[shapeIndex].Vertices);
        }
    }

    public class Collider2D : Component
    {
        internal readonly List<PhysicsShape2D> Shapes = new List<PhysicsShape2D>();
        public bool isTrigger;
        public Rigidbody2D attachedRigidbody => GetComponent<Rigidbody2D>();
        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup) => (physicsShapeGroup.Shapes = Shapes).Count;
        public uint GetShapeHash() => (uint)Shapes.Count;
    }

    public struct ContactFilter2D
    {
        public bool useTriggers, useLayerMask;
        public LayerMask layerMask;
    }

    public static class Physics2D
    {
        public static Vector2 gravity = new Vector2(0, -9.81f);
        public static SimulationMode2D simulationMode;
        public static PhysicsScene2D defaultPhysicsScene => default;
    }

    public static class PhysicsSceneExtensions2D
    {
        public static PhysicsScene2D GetPhysicsScene2D(this SceneManagement.Scene scene) =>
            new PhysicsScene2D { Handle = scene.Physics };
    }

    public struct PhysicsScene2D
    {
        internal int Handle;
        public static bool operator ==(PhysicsScene2D a, PhysicsScene2D b) => a.Handle == b.Handle;
        public static bool operator !=(PhysicsScene2D a, PhysicsScene2D b) => !(a == b);
        public override bool Equals(object other) => other is PhysicsScene2D scene && this == scene;
        public override int GetHashCode() => Handle;

        // It takes every collider of the scene to be in the area.
        public int OverlapArea(Vector2 pointA, Vector2 pointB, ContactFilter2D filter, List<Collider2D> results)
        {
            int handle = Handle;
            results.Clear();
            results.AddRange(GameObject.Scene.OfType<Collider2D>().Where(collider =>
                collider != null
                && collider.gameObject.scene.Physics == handle
                && (filter.useTriggers || !collider.isTrigger)
                && (!filter.useLayerMask || (filter.layerMask.value & 1 << collider.gameObject.layer) != 0)));
            return results.Count;
        }
    }
}
