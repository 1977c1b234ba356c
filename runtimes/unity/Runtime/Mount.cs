// Where an end of a rope is held.

#nullable enable

using UnityEngine;

namespace Ropelab
{
    /// <summary>A transform that holds a rope, and the Rigidbody2D that carries it, if any.</summary>
    sealed class Mount
    {
        public Mount(Transform holder)
        {
            Holder = holder;
            Carrier = holder.GetComponentInParent<Rigidbody2D>();
        }

        public Transform Holder { get; }

        public Rigidbody2D? Carrier { get; }

        /// <summary>Where Unity draws it.</summary>
        public Vec2 Drawn => (Vector2)Holder.position;

        /// <summary>
        /// Where the physics has it. With Interpolate on, a body's transform is wherever the last frame drew it, and
        /// so moves unevenly from one physics step to the next.
        /// </summary>
        public Vec2 Simulated
        {
            get
            {
                if (Carrier == null || Carrier.interpolation == RigidbodyInterpolation2D.None) return Drawn;
                var drawnBody = Carrier.transform;
                var offset = Drawn - (Vec2)(Vector2)drawnBody.position;
                return (Vec2)Carrier.position + offset.Turned(Carrier.rotation - drawnBody.eulerAngles.z);
            }
        }
    }
}
